//! What cannot be bundled gets an error that names the cause and its place, and no file.

use cargo_metadata::Edition;

use crate::workspace::CaseWorkspace;

const PLAIN: &str = "\n--- solver/Cargo.toml\n--- solver/src/main.rs\n";

#[track_caller]
fn refused(archive: &str, reasons: &[&str]) {
    refused_in(Edition::E2021, archive, reasons);
}

#[track_caller]
fn refused_in(edition: Edition, archive: &str, reasons: &[&str]) {
    let error =
        CaseWorkspace::new(archive).bundle(|options| options.edition = edition).unwrap_err();
    let message = format!("{error:#}");
    for reason in reasons {
        assert!(message.contains(reason), "no {reason:?} in:\n{message}");
    }
}

#[track_caller]
fn compiles(archive: &str) {
    let workspace = CaseWorkspace::new(archive);
    workspace.bundle(|_| {}).unwrap().compile().unwrap();
}

#[test]
fn faults_in_the_source() {
    for (source, cause) in [
        ("mod missing;", "missing.rs"),
        ("#[path = \"main.rs\"] mod again;", "includes itself"),
        ("fn main() { let = 1; }", "expected"),
        ("fn main() { (1 }", "left open"),
        ("const A: &str = include_str!(\"missing.txt\");", "missing.txt"),
        ("const A: &str = env!(\"CARGO_MANIFEST_DIR\");", "belongs to this machine"),
        ("macro_rules! m { ($f:expr) => { include_str!($f) } }", "only a fixed string"),
    ] {
        refused(&format!("{PLAIN}\n{source}"), &["main.rs:2: ", cause]);
    }
}

#[test]
fn a_procedural_macro() {
    let archive = r#"
--- solver/Cargo.toml
[dependencies]
magic = { path = "../magic" }
--- solver/src/main.rs
fn main() {}
#[derive(magic::Magic)]
struct Thing;
--- magic/Cargo.toml
[lib]
proc-macro = true
--- magic/src/lib.rs"#;
    refused(archive, &["main.rs:2: cannot bundle the crate `magic`", "procedural macro"]);
    compiles(&archive.replace("magic::Magic", "Clone"));
}

#[test]
fn what_a_build_script_makes() {
    let with = |main: &str, script: &str| format!("{PLAIN}{main}\n--- solver/build.rs\n{script}");
    let output = with("include!(concat!(env!(\"OUT_DIR\"), \"/made.rs\"));", "fn main() {}");
    refused(&output, &["main.rs:1: ", "a build script's output"]);
    let flags = with("fn main() {}", "fn main() {\nprintln!(\"cargo:rustc-cfg=fast\") }");
    refused(&flags, &["build.rs:2: ", "a build script's flags"]);
    compiles(&with("fn main() {}", "fn main() {}"));
}

#[test]
fn code_that_means_something_else_in_an_older_edition() {
    let archive = format!("{PLAIN}fn main() {{ [1u8].into_iter().for_each(drop) }}");
    refused_in(Edition::E2018, &archive, &["means something else in 2018", "[1u8].into_iter()"]);
}

#[test]
fn code_that_the_lints_cannot_carry_forward_draws_a_warning() {
    let archive = "
--- solver/Cargo.toml
[dependencies]
tools.path = '../tools'
--- solver/src/main.rs
fn main() { tools::run(Some(1)); }
--- tools/Cargo.toml
edition = '2024'
--- tools/src/lib.rs
pub fn run(step: Option<u8>) { if let Some(step) = step && step > 0 {} }";
    let bundle = CaseWorkspace::new(archive).bundle(|options| options.edition = Edition::E2024);
    let warnings = bundle.unwrap().warnings.concat();
    assert!(warnings.starts_with("solver may mean something else in edition 2024"), "{warnings}");
    assert!(warnings.contains("let chains"), "{warnings}");
}

#[test]
fn a_feature_to_leave_out_that_does_not_exist() {
    let archive = "
--- solver/Cargo.toml
[package.metadata.bundle]
without-features = ['typo']
--- solver/src/main.rs";
    refused(archive, &["Cargo.toml", "`typo`"]);
}

/// A solver that calls `tools::run`, in a library whose root holds `code`.
fn with_library(code: &str) -> String {
    format!(
        r#"
--- solver/Cargo.toml
[dependencies]
tools.path = "../tools"
--- solver/src/main.rs
fn main() {{ tools::run(); }}
--- threads/Cargo.toml
--- threads/build.rs
fn main() {{ println!("cargo:rustc-cfg=many_cores"); }}
--- threads/src/lib.rs
pub trait Spread {{ fn spread(&self) {{}} }}
impl Spread for u8 {{}}
--- tools/Cargo.toml
[dependencies]
threads.path = "../threads"
--- tools/src/lib.rs
{code}"#
    )
}

#[test]
fn what_the_solver_reaches_through_a_library() {
    let script = "build.rs:1: cannot bundle a build script's flags";
    for (code, cause) in [
        ("pub fn run() { threads::Spread::spread(&1u8) }", script),
        ("use threads::Spread; pub fn run() { 1u8.spread() }", script),
        ("use threads::*; pub fn run() { 1u8.spread() }", script),
        ("pub fn run() -> &'static str { env!(\"HOME\") }", "belongs to this machine"),
        ("mod gone; pub use gone::run;", "gone.rs"),
    ] {
        refused(&with_library(code), &["main.rs:1: ", "lib.rs:1: ", cause]);
    }
}

#[test]
fn a_module_that_a_macro_declares_and_that_cannot_be_loaded() {
    let days = "macro_rules! days { ($name:ident) => { mod $name; } }\nfn main() {}\n";
    for (call, reasons) in [
        ("days!(gone);", ["main.rs:3: ", "gone.rs"]),
        ("days!(1);", ["main.rs:3: ", "no rule of the macro matches"]),
        ("use days as other; other!(here);", ["main.rs:1: ", "every call of `days!`"]),
        ("macro_rules! m { () => { m!(); days!(here); } } m!();", ["main.rs:3: ", "too deeply"]),
        (
            "macro_rules! m { ($e:expr) => { mod here; fn f() { let x = 1; $e; } } } m!(x);",
            ["main.rs:3: ", "use the name `x`"],
        ),
    ] {
        refused(&format!("{PLAIN}{days}{call}\n--- solver/src/here.rs"), &reasons);
    }
}
