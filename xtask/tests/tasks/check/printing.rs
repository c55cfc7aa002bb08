//! A solver is refused just when it can print both through `out` and past it.

use crate::scratch::Scratch;

const HELPERS: &str = r#"
    pub fn say() { println!("second") }
    pub fn say_any(text: impl std::fmt::Display) { println!("{text}") }
    pub fn first() -> &'static str { "first" }
    pub static ACTIONS: [fn(); 2] = [|| {}, say];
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

/// Pairs of `always` and `rarely`.
const MIXED: [(&str, &str); 7] = [
    ("writeln!(out, \"first\")?", "println!()"),
    ("out.write_list([1])?", "mine::say()"),
    ("out.write_yes_no(true)?", "mine::say_any(2)"),
    ("writeln!(out)?", "mine::shout!()"),
    ("writeln!(out)?", "mine::ACTIONS[input.read::<usize>()?]()"),
    ("writeln!(out)?", "_ = std::io::Write::write(&mut std::io::stdout().lock(), b\"2\")"),
    ("writeln!(out)?", "writeln!(gridcore::Output::new(std::io::stdout()))?"),
];
const UNMIXED: [(&str, &str); 4] = [
    ("println!(\"first\")", "mine::say()"),
    ("writeln!(out, \"{}\", mine::first())?", "eprintln!(\"println!\"); dbg!(1)"),
    ("writeln!(out, \"first\")?", "fn _unused() { println!() } if false { println!() }"),
    ("writeln!(out, \"first\")?", "_ = std::io::Write::flush(&mut std::io::stdout())"),
];

#[test]
fn every_way_past_out_is_refused() {
    let scratch = workspace();
    for (always, rarely) in MIXED {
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
    for (always, rarely) in UNMIXED {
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

    let main = r#"#![no_main]
        #[no_mangle]
        extern "C" fn main() -> i32 { println!("{}", gridcore::answer("", |_, out| write!(out, "first")).unwrap()); 0 }"#;
    write_main(&scratch, main);
    assert_eq!(scratch.xtask(&["check", "p"]).passes().stderr, "");
    if cfg!(target_os = "linux") {
        assert!(!scratch.path("build output/calls").exists(), "a second build was needed");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn it_makes_no_difference_what_the_linker_keeps() {
    let scratch = workspace();
    let check = |flag: &str, (always, rarely)| {
        write_solver(&scratch, always, rarely);
        let mut xtask = scratch.command(env!("CARGO_BIN_EXE_xtask"));
        crate::scratch::Outcome::of(xtask.args(["check", "p"]).env("RUSTFLAGS", flag))
    };
    let (whole_std, no_names) = ("-Clink-arg=-Wl,--no-gc-sections", "-Cstrip=symbols");
    for solver in MIXED {
        check(whole_std, solver).fails().says(REFUSAL);
    }
    for solver in UNMIXED {
        check(whole_std, solver).passes();
    }
    check(no_names, MIXED[1]).fails().says(REFUSAL);
    assert_eq!(check(no_names, UNMIXED[0]).passes().stderr, "");
}
