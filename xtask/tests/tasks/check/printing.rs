//! A solver is refused just when it can print both through `out` and past it.

use crate::scratch::Scratch;

const HELPERS: &str = r#"
    pub fn say() { println!("second") }
    pub fn say_any(text: impl std::fmt::Display) { println!("{text}") }
    pub fn first() -> &'static str { "first" }
    #[macro_export] macro_rules! shout { () => { print!("second") } }"#;

const REFUSAL: &str = "out of order";

/// A workspace whose fixture holds a 0 and expects `first`.
fn workspace() -> Scratch {
    let scratch = Scratch::with_libraries();
    let manifest = "[package]\nname = \"mine\"\nversion = \"0.1.0\"\nedition = \"2021\"";
    scratch.write("crates/mine/Cargo.toml", manifest).write("crates/mine/src/lib.rs", HELPERS);
    scratch.fixture("fixtures/p/a", "0\n", "first\n");
    scratch
}

fn write_main(scratch: &Scratch, main: &str) {
    scratch.solver("p", "[dependencies]\ngridcore.workspace = true\nmine.path = '../mine'", main);
}

/// The solver runs `always`, and `rarely` on an input that no fixture has.
fn write_solver(scratch: &Scratch, always: &str, rarely: &str) {
    let solve = format!("{always}; if input.read::<u8>()? > 0 {{ {rarely}; }} out.flush()");
    write_main(
        scratch,
        &format!("fn main() {{ gridcore::run(\"p\", |input, out| {{ {solve} }}); }}"),
    );
}

#[test]
fn every_way_past_out_is_refused() {
    let scratch = workspace();
    for (always, rarely) in [
        ("writeln!(out, \"first\")?", "println!()"),
        ("out.write_list([1])?", "mine::say()"),
        ("out.write_yes_no(true)?", "mine::say_any(2)"),
        ("writeln!(out)?", "mine::shout!()"),
        ("writeln!(out)?", "_ = std::io::Write::write(&mut std::io::stdout().lock(), b\"2\")"),
        ("writeln!(out)?", "writeln!(gridcore::Output::new(std::io::stdout()))?"),
    ] {
        write_solver(&scratch, always, rarely);
        scratch.xtask(&["check", "p"]).fails().says(REFUSAL);
    }
    // A profile that would hide the symbols changes nothing.
    let manifest = scratch.read("Cargo.toml") + "[profile.release]\nstrip = true\n";
    scratch.write("Cargo.toml", manifest);
    let tasks: [&[&str]; 3] = [&["check-all"], &["stress", "p"], &["bundle", "p", "--no-proof"]];
    for task in tasks {
        scratch.xtask(task).fails().says(REFUSAL);
    }
}

#[test]
fn printing_in_one_way_passes() {
    let scratch = workspace();
    for (always, rarely) in [
        ("println!(\"first\")", "mine::say()"),
        ("writeln!(out, \"{}\", mine::first())?", "eprintln!(\"println!\"); dbg!(1)"),
        ("writeln!(out, \"first\")?", "fn _unused() { println!() } if false { println!() }"),
    ] {
        write_solver(&scratch, always, rarely);
        scratch.xtask(&["check", "p"]).passes();
    }
    // An `Output` of the solver's own has no buffer.
    let main = r#"fn main() {
        let mut out = gridcore::Output::new(std::io::stdout());
        write!(out, "fir").unwrap();
        println!("st");
    }"#;
    write_main(&scratch, main);
    scratch.xtask(&["check", "p"]).passes();
}
