//! What cannot be bundled gets an error that names the cause and its place, and no file.

use bundler::Offer;
use cargo_metadata::Edition::{self, E2018, E2021, E2024};

use crate::workspace::CaseWorkspace;

const PLAIN: &str = "\n--- solver/Cargo.toml\n--- solver/src/main.rs\n";

#[track_caller]
fn refused(archive: &str, reasons: &[&str]) {
    refused_in(E2021, archive, reasons);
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

/// A solver of one edition, with a library `tools` of another.
fn in_editions([own, library]: [u16; 2], main: &str, tools: &str) -> String {
    format!(
        "
--- solver/Cargo.toml
edition = '{own}'
[dependencies]
tools.path = '../tools'
--- solver/src/main.rs
fn main() {{ {main} }}
--- tools/Cargo.toml
edition = '{library}'
--- tools/src/lib.rs
pub struct Loud;
impl Drop for Loud {{ fn drop(&mut self) {{ println!(\"dropped\") }} }}
impl Loud {{ pub fn get(&self) -> Option<u8> {{ None }} }}
{tools}"
    )
}

#[test]
fn temporaries_that_the_edition_drops_in_another_order() {
    let tail = "fn run() -> Option<u8> { let _first = Loud; Loud.get() }";
    let in_solver = format!("use tools::Loud; {tail} run();");
    let amid = r#"println!("{:?}", { tools::Loud.get() })"#;
    let in_macro = "#[macro_export]
        macro_rules! run { () => {{ let _first = $crate::Loud; $crate::Loud.get() }} }";
    let writes_function = "#[macro_export] macro_rules! define { () => {
        fn run() -> Option<u8> { let _first = $crate::Loud; $crate::Loud.get() } } }";
    let wraps_function = "#[macro_export] macro_rules! wrap { (fn $name:ident() $body:block) => {
        fn $name() -> Option<u8> { let _first = $crate::Loud; $body; $crate::Loud.get() } } }";
    let own_drop = "struct Own; impl Drop for Own { fn drop(&mut self) {} } tools::run(|| Own);";
    let generic =
        "pub fn run<T>(make: fn() -> T) -> usize { let _first = make(); size_of_val(&make()) }";
    let if_let = "if let Some(_) = tools::Loud.get() {} else { println!() }";
    let writer = "use std::io::*; fn then(_: bool) {}";
    let flushed = "writeln!(BufWriter::new(stdout())).is_ok()";
    let in_body =
        format!("{writer} macro_rules! say {{ () => {{{{ {flushed} }}}} }} then(say!());");
    let in_repeat = format!("{writer} then(vec![{{ {flushed} }}; 1][0]);");
    let counted = "let rc = std::rc::Rc::new(1); let count = |_| std::rc::Rc::strong_count(&rc);
        count({ *rc.clone() });";
    let captured = "let pair = (std::rc::Rc::new(1), 2); let _second = move || pair.1;";
    let with_new_syntax = "if let 1 = 1 && true { tools::run!(); }";
    let hidden = |value: &str| {
        format!(
            "use tools::Loud; struct Holder(Loud); trait Look {{ fn look(&self) -> u8 {{ 0 }} }}
            impl<T> Look for T {{}} println!(\"{{}}\", {{ ({value}).look() }});"
        )
    };
    let [field, element, closure, object] = [
        "Holder(Loud)",
        "std::collections::BTreeMap::from([(1, vec![Loud])])",
        "{ let it = Loud; move || it.get() }",
        "Box::new(Loud) as Box<dyn Send>",
    ]
    .map(hidden);
    let borrowed = "let cell = std::cell::RefCell::new(None::<u8>);
        if let Some(_) = *cell.borrow() {} else { println!(\"{}\", cell.try_borrow_mut().is_ok()) };";
    let locked =
        "if let Some(_) = std::io::stdin().lines().next() {} else { std::io::stdin().lines(); }";
    let dangling = "unsafe { println!(\"{}\", *{ vec![1].as_ptr() }) }";
    let given_away = "let pair = (tools::Loud, 2); fn call(f: impl FnOnce() -> u8) { f(); }
        call(move || pair.1); println!();";
    for (file, editions, main, tools, culprit) in [
        (E2024, [2021, 2024], &*in_body, "", "Set `edition = \"2024\"` in"),
        (E2024, [2021, 2024], &in_repeat, "", "solver is of edition 2021"),
        (E2024, [2021, 2024], &field, "", "solver is of edition 2021"),
        (E2024, [2021, 2024], &element, "", "solver is of edition 2021"),
        (E2024, [2021, 2024], &closure, "", "solver is of edition 2021"),
        (E2024, [2021, 2024], &object, "", "solver is of edition 2021"),
        (E2021, [2024, 2021], borrowed, "", "solver is of edition 2024"),
        (E2021, [2024, 2021], locked, "", "solver is of edition 2024"),
        (E2024, [2021, 2024], dangling, "", "solver is of edition 2021"),
        (E2018, [2021, 2018], given_away, "", "solver is of edition 2021"),
        (E2024, [2021, 2024], counted, "", "solver is of edition 2021"),
        (E2021, [2018, 2021], captured, "", "solver is of edition 2018"),
        (E2018, [2021, 2018], captured, "", "solver is of edition 2021"),
        (E2024, [2021, 2024], &in_solver, "", "solver is of edition 2021"),
        (E2021, [2024, 2021], &in_solver, "", "solver is of edition 2024"),
        (E2024, [2021, 2024], amid, "", "solver is of edition 2021"),
        (E2021, [2024, 2021], if_let, "", "solver is of edition 2024"),
        (E2024, [2024, 2021], "tools::run();", &format!("pub {tail}"), "tools is of edition 2021"),
        (E2024, [2024, 2021], own_drop, generic, "tools is of edition 2021"),
        (E2024, [2024, 2021], with_new_syntax, in_macro, "tools is of edition 2021"),
        (E2024, [2024, 2021], "tools::define!(); run();", writes_function, "tools is of edition"),
        (
            E2024,
            [2024, 2021],
            "tools::wrap!(fn f() {}); f();",
            wraps_function,
            "tools is of edition",
        ),
        (E2024, [2024, 2021], "tools::run!();", in_macro, "tools is of edition 2021"),
    ] {
        refused_in(file, &in_editions(editions, main, tools), &[culprit, "drop"]);
    }

    // What a library promises is not questioned, and no reason to doubt the solver.
    let promised =
        in_editions([2021; 2], "use std::io::stdin; tools::run();", &format!("pub {tail}"))
            .replace(
                "--- tools/src",
                "[package.metadata.bundle]\nany-edition = true\n--- tools/src",
            );
    CaseWorkspace::new(&promised).bundle(|options| options.edition = E2024).unwrap();
}

#[test]
fn code_that_means_something_else_in_an_older_edition() {
    let array = "[1u8].into_iter().for_each(drop)";
    refused_in(E2018, &in_editions([2021; 2], array, ""), &["in 2018", "another `into_iter`"]);
    let boxed = "Box::<[u8]>::from([1]).into_iter().for_each(drop)";
    refused_in(E2021, &in_editions([2024; 2], boxed, ""), &["in 2021", "another `into_iter`"]);
    for (file, own, fragment, call) in [
        (E2018, 2021, "pat", "tools::pick!(1 | 2)"),
        (E2021, 2024, "expr", "tools::pick!(_)"),
        (E2021, 2024, "expr", "tools::pick!(const { 1 })"),
    ] {
        let rules = format!("($one:{fragment}) => {{ () }}; ($($any:tt)*) => {{ panic!() }}");
        let tools = format!("#[macro_export] macro_rules! pick {{ {rules} }}");
        refused_in(file, &in_editions([own; 2], call, &tools), &["is of edition", "`main`"]);
    }
}

#[test]
fn older_code_that_cannot_be_compared() {
    let chain = "if let Some(step) = Some(1) && step > 0 {}";
    let archive = in_editions(
        [2021, 2024],
        "use std::io::stdin; tools::run()",
        &format!("pub fn run() {{ {chain} }}"),
    );
    refused_in(E2024, &archive, &["solver is of edition 2021", "let chains"]);

    let first = "#[macro_export] macro_rules! first { ($all:expr) => { $all.into_iter().next() } }";
    let archive = in_editions([2024, 2018], &format!("{chain} tools::first!([1]);"), first);
    refused_in(E2024, &archive, &["tools is of edition 2018", "let chains"]);
}

#[test]
fn a_feature_that_the_provided_crate_lacks() {
    let bundle = |wish: &str, offer: &str| {
        let workspace = CaseWorkspace::new(&format!(
            "
--- solver/Cargo.toml
{wish}
--- solver/src/main.rs
fn main() {{ dice::roll() }}
--- dice/Cargo.toml
[features]
default = ['std']
std = []
small = []
all = ['small']
--- dice/src/lib.rs
pub fn roll() {{}}"
        ));
        let offer: Offer = serde_json::from_str(offer).unwrap();
        workspace.bundle(|options| _ = options.provided.insert("dice".into(), offer))?.compile()
    };
    let direct = "[dependencies]\ndice = { path = '../dice', features = ['std', 'small'] }";
    let implied = "[dependencies]\ndice.path = '../dice'\n[features]\ndefault = ['dice/small']";
    for wish in [direct, implied] {
        let error = bundle(wish, r#""1.2.3""#).unwrap_err().to_string();
        assert!(error.contains("dice lacks the feature `small`"), "{error}");
    }
    bundle(direct, r#"{ "version": "1.2.3", "features": ["all"] }"#).unwrap();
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
        (
            "macro_rules! m { ($e:expr) => { mod here; const A: &str = stringify!($e); } } m!(1+2);",
            ["main.rs:3: ", "would space its text otherwise"],
        ),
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
