//! Every task judges the sources as they are, whatever their file times.

use std::fs::{self, File};
use std::process::Stdio;
use std::time::{Duration, SystemTime};

use crate::scratch::{wait_until, Outcome, Scratch};

const SOLVER: &str = r#"
    #[path = "../../../shared.rs"]
    mod shared;
    fn main() { print!("{}{}{}{}", 1, shared::N, helper::N, include_str!("n.txt")) }"#;

/// Gives a file a new text, and a time before any build.
fn move_in(scratch: &Scratch, path: &str, text: &str) {
    let file = File::options().write(true).open(scratch.write(path, text).path(path)).unwrap();
    file.set_modified(SystemTime::UNIX_EPOCH + Duration::from_secs(1_000_000_000)).unwrap();
}

/// Each source adds a 1 to the answer.
fn workspace() -> Scratch {
    let scratch = Scratch::new();
    scratch.write("else where/Cargo.toml", "[package]\nname = 'helper'\nedition = '2021'");
    scratch.write("else where/src/lib.rs", "pub const N: u8 = 1;");
    scratch.write("shared.rs", "pub const N: u8 = 1;").write("crates/p/src/n.txt", "1");
    scratch.solver("p", "[dependencies]\nhelper.path = '../../else where'", SOLVER);
    scratch.fixture("fixtures/p/a", "", "1111");
    scratch
}

fn build_with_cargo(scratch: &Scratch) {
    Outcome::of(scratch.command(env!("CARGO")).args(["build", "--release"])).passes();
}

#[test]
fn any_source_may_be_replaced_by_an_older_file() {
    let scratch = workspace();
    scratch.xtask(&["check", "p"]).passes();
    for path in ["crates/p/src/main.rs", "crates/p/src/n.txt", "shared.rs", "else where/src/lib.rs"]
    {
        let right = scratch.read(path);
        move_in(&scratch, path, &right.replace('1', "2"));
        scratch.xtask(&["check", "p"]).fails().gives("p/a", "wrong answer");
        move_in(&scratch, path, &right);
        scratch.xtask(&["check", "p"]).passes();
    }
    // An old library would fail the build, and its error must not show.
    move_in(&scratch, "else where/src/lib.rs", "pub const M: u8 = 1;");
    scratch.write("crates/p/src/main.rs", SOLVER.replace("helper::N", "helper::M"));
    assert_eq!(scratch.xtask(&["check", "p"]).passes().stderr, "");
}

#[test]
fn no_task_trusts_an_earlier_build_by_plain_cargo_or_by_another_task() {
    let scratch = workspace();
    let library = "else where/src/lib.rs";
    let tasks: [&[&str]; 4] =
        [&["bench", "p"], &["check", "p"], &["check", "p", "--debug"], &["check-all", "--accept"]];
    for task in tasks {
        scratch.write(library, "pub const N: u8 = 2;");
        build_with_cargo(&scratch);
        move_in(&scratch, library, "pub const N: u8 = 1;");
        scratch.xtask(task).passes();
        move_in(&scratch, library, "pub const N: u8 = 3;");
        scratch.xtask(task).fails().says("wrong answer");
    }
}

#[test]
fn cargos_own_error_is_shown_and_its_progress_is_not() {
    let scratch = Scratch::new();
    scratch.solver("p", "[dependencies]\nhelper.path = '../helper'\nhelper.version = '2'", "");
    scratch.write("crates/helper/Cargo.toml", "[package]\nname = 'helper'\nversion = '1.0.0'");
    scratch.write("crates/helper/src/lib.rs", "");
    scratch.xtask(&["check", "p"]).fails().says("failed to select a version").says("1.0.0");
    let said = scratch.solver("p", "unused = 1", "oops").xtask(&["check", "p"]).fails().stderr;
    assert!(said.starts_with("error") && !said.contains("Compiling"), "{said}");
}

#[test]
fn nothing_is_built_twice() {
    let scratch = workspace();
    let built = || {
        let solver = format!("build output/release/p{}", std::env::consts::EXE_SUFFIX);
        fs::metadata(scratch.path(&solver)).unwrap().modified().unwrap()
    };
    scratch.xtask(&["check-all", "--accept"]).passes();
    let first = built();
    scratch.xtask(&["check", "p"]).passes();
    assert_eq!(built(), first);
}

#[test]
fn a_kit_is_a_source_too() {
    let kit = |answer| {
        format!("fn main() {{ stresskit::main(|_| \"x\".into(), |_| \"{answer}\".into(), &[]) }}")
    };
    let scratch = Scratch::new();
    scratch.solver_with_kit("p", "", "fn main() { print!(\"1\") }", &kit(1));
    scratch.xtask(&["stress", "p", "--cases=1"]).passes();
    move_in(&scratch, "crates/p/examples/p-kit.rs", &kit(2));
    scratch.xtask(&["stress", "p", "--cases=1"]).fails().says("wrong answer");
}

#[test]
fn what_a_build_script_reads_is_a_source_too() {
    let script = r#"fn main() {
        println!("cargo:rerun-if-changed=n.txt");
        std::fs::copy("n.txt", std::env::var("OUT_DIR").unwrap() + "/n.rs").unwrap();
    }"#;
    let solver = r#"fn main() { print!("{}", include!(concat!(env!("OUT_DIR"), "/n.rs"))) }"#;
    let scratch = Scratch::new();
    scratch.solver("p", "", solver).write("crates/p/build.rs", script).write("crates/p/n.txt", "1");
    scratch.fixture("fixtures/p/a", "", "1").xtask(&["check", "p"]).passes();
    move_in(&scratch, "crates/p/n.txt", "2");
    scratch.xtask(&["check", "p"]).fails().gives("p/a", "wrong answer");
}

#[cfg(unix)]
#[test]
fn a_file_that_is_moved_in_during_the_build_is_built_too() {
    let wrapper = r#""$@" || exit
        case "$*" in *main.rs*) [ ! -e next ] || mv next "$(cat place)" ;; esac"#;
    let scratch = workspace();
    let wrapper = crate::bundle::script(&scratch, "wrapper", wrapper);
    // The first is not yet known to be a source, and the second is.
    for (number, answer) in [(2, "1211"), (3, "1311")] {
        move_in(&scratch, "next", &format!("pub const N: u8 = {number};"));
        scratch.write("place", "shared.rs").write("fixtures/p/a.out", answer);
        scratch.write("crates/p/src/main.rs", format!("{SOLVER} // {number}"));
        let mut xtask = scratch.command(env!("CARGO_BIN_EXE_xtask"));
        Outcome::of(xtask.args(["check", "p"]).env("RUSTC_WRAPPER", &wrapper)).passes();
    }
}

#[test]
fn a_wait_for_cargo_or_for_another_task_is_told() {
    let scratch = workspace();
    scratch.xtask(&["check", "p"]).passes();
    for lock in ["build output/release/.cargo-lock", "build output/xtask/build.lock"] {
        let (held, log) = (File::create(scratch.path(lock)), File::create(scratch.path("log")));
        let held = held.unwrap();
        held.lock().unwrap();
        let mut xtask = scratch.command(env!("CARGO_BIN_EXE_xtask"));
        let mut child =
            xtask.args(["check", "p"]).stdout(Stdio::null()).stderr(log.unwrap()).spawn().unwrap();
        wait_until("it says that it waits", || scratch.read("log").contains("waiting for"));
        drop(held);
        assert!(child.wait().unwrap().success());
    }
}
