//! A library's `exit-features` stay in a bundle exactly when other code may end it by `exit`.

use bundler::Offer;

use crate::workspace::CaseWorkspace;

const CRATES: &str = r#"
--- solver/Cargo.toml
[dependencies]
guard = { path = "../guard" }
tools = { path = "../tools" }
--- solver/src/main.rs
--- guard/Cargo.toml
[package.metadata.bundle]
exit-features = ["hook"]
[features]
default = ["hook"]
hook = []
--- guard/src/lib.rs
pub fn start() {
    #[cfg(feature = "hook")]
    println!("HOOKED");
}
--- tools/Cargo.toml
--- tools/src/lib.rs
pub fn quit() { std::process::exit(0) }
pub fn stay() {}
pub use std::process::exit as leave;
pub mod all { pub use std::process::*; }
#[macro_export]
macro_rules! die { () => { ::std::process::exit(0) } }
"#;

/// Whether the hook is in the bundle of a `main` with this `body`.
fn has_hook(workspace: &CaseWorkspace, body: &str, tools_are_provided: bool) -> bool {
    workspace
        .write("crates/solver/src/main.rs", &format!("fn main() {{ guard::start(); {body} }}"));
    let offer = Offer { version: "1.2.3".parse().unwrap(), features: Vec::new() };
    let provided = tools_are_provided.then(|| ("tools".into(), offer));
    let bundle = workspace.bundle(|options| options.provided.extend(provided)).unwrap();
    bundle.compile().unwrap();
    bundle.source.contains("HOOKED")
}

#[test]
fn every_way_to_exit_keeps_the_features() {
    let workspace = CaseWorkspace::new(CRATES);
    for body in [
        "std::process::exit(0)",
        "std::process::r#exit(0)",
        "use std::process::{exit as quit}; quit(0)",
        "use std::{process::{self as p}}; let end: fn(i32) -> ! = p::exit; end(0)",
        "use std::process::*; exit(0)",
        "use std::process as p; use p::{*}; Some(0).map(exit);",
        "macro_rules! call { ($f:ident) => { std::process::$f(0) } } call!(exit)",
        "macro_rules! call { ($($word:ident)*) => { $($word)::*(0) } } call!(std process exit)",
        r#"extern "C" { #[link_name = "exit"] fn end(status: i32); } unsafe { end(0) }"#,
        "#[cfg(ONLINE_JUDGE)] std::process::exit(0);",
        "let _worker = std::thread::spawn(|| ());",
        "tools::quit()",
        "tools::leave(0)",
        "tools::die!()",
        "use tools::all::*; exit(0)",
    ] {
        assert!(has_hook(&workspace, body, false), "{body}");
    }
    assert!(has_hook(&workspace, "tools::quit()", true));
}

#[test]
fn a_program_that_cannot_exit_goes_without() {
    let workspace = CaseWorkspace::new(CRATES);
    for body in [
        "use std::{collections::*, process::ExitCode}; let [start, exit] = [1, 2]; dbg!(start, exit);",
        "use std::process; struct Maze { exit: process::ExitCode } let _ = |it: Maze| it.exit;",
        r#"tools::stay(); println!("process::exit"); // std::process::exit(0)
        "#,
        "std::thread::Builder::new().spawn(|| ()).unwrap().join().unwrap();",
        "#[cfg(test)] std::process::exit(0);",
    ] {
        assert!(!has_hook(&workspace, body, false), "{body}");
    }
    assert!(!has_hook(&workspace, "", true));
}
