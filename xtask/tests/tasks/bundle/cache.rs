//! `check-all` builds a bundle again exactly when something behind it has changed.

use std::cell::Cell;
use std::fs;
use std::path::PathBuf;
use std::process::Command;

use super::{script, workspace};
use crate::scratch::{Outcome, Scratch};

const ARCHIVE: &str = r#"
--- solver/Cargo.toml
[dependencies]
tools.path = "../tools"
--- solver/src/main.rs
fn main() { println!("{}", option_env!("GREETING").unwrap_or(tools::text::TEXT).len().min(1)); }
--- tools/Cargo.toml
[features]
extra = []
--- tools/src/lib.rs
pub mod text;
#[cfg(target_os = "none")]
mod bare;
--- tools/src/text.rs
pub const TEXT: &str = include_str!("../text.txt");
--- tools/text.txt
hello"#;

/// A workspace whose compiler leaves a line in a log each time that it builds a bundle.
struct Watched {
    scratch: Scratch,
    compiler: PathBuf,
    builds_seen: Cell<usize>,
}

impl Watched {
    fn new() -> Self {
        let scratch = workspace(ARCHIVE);
        scratch
            .fixture("fixtures/solver/one", "", "1\n")
            .write("builds.log", "")
            .write("patch", "");
        let root = scratch.path("");
        let body = format!(
            r#"case "$*" in
                "main.rs "*" -O "*) echo built >>'{0}/builds.log' ;;
                -vV) rustc -vV; exec cat '{0}/patch' ;;
            esac
            exec rustc "$@""#,
            root.display()
        );
        let compiler = script(&scratch, "watched-rustc", &body);
        let watched = Self { scratch, compiler, builds_seen: Cell::new(0) };
        assert!(watched.builds(&mut watched.check_all()));
        watched
    }

    fn check_all(&self) -> Command {
        self.check_all_with(env!("CARGO_BIN_EXE_xtask"))
    }

    fn check_all_with(&self, xtask: &str) -> Command {
        let mut command = self.scratch.command(xtask);
        command.args(["check-all", "--accept"]).env("RUSTC", &self.compiler);
        command
    }

    /// Whether `command`, which must pass, builds the bundle.
    #[track_caller]
    fn builds(&self, command: &mut Command) -> bool {
        Outcome::of(command).passes().says("solver as a bundle");
        let count = self.scratch.read("builds.log").lines().count();
        self.builds_seen.replace(count) < count
    }
}

#[test]
fn a_change_to_any_file_is_noticed() {
    let watched = Watched::new();
    for (file, addition) in [
        ("crates/solver/src/main.rs", "\n"),
        ("crates/tools/src/text.rs", "\n"),
        ("crates/tools/text.txt", "!"),
        ("crates/tools/src/bare.rs", ""),
        ("crates/tools/build.rs", "fn main() {}"),
        ("crates/tools/Cargo.toml", "\nother = []"),
        ("crates/solver/Cargo.toml", "\ntools.features = ['extra']"),
        ("Cargo.toml", "\n"),
        (".cargo/config.toml", "\n"),
        ("patch", "commit-date: tomorrow\n"),
    ] {
        let old = fs::read_to_string(watched.scratch.path(file)).unwrap_or_default();
        watched.scratch.write(file, old + addition);
        assert!(watched.builds(&mut watched.check_all()), "{file}");
        assert!(!watched.builds(&mut watched.check_all()), "{file}, again");
    }
    // To the solver, a new neighbour is only a change of the lock file.
    let manifest = "[package]\nname = 'neighbour'\nversion = '1.0.0'\nedition = '2021'";
    watched.scratch.write("crates/neighbour/Cargo.toml", manifest);
    watched.scratch.write("crates/neighbour/src/lib.rs", "");
    assert!(watched.builds(&mut watched.check_all()), "Cargo.lock");
}

#[test]
fn a_change_to_the_environment_the_judge_or_the_bundler_is_noticed() {
    let watched = Watched::new();
    assert!(!watched.builds(watched.check_all().env("UNREAD", "1")));
    for (name, value) in [("GREETING", "hi"), ("RUSTFLAGS", "--cfg=other")] {
        assert!(watched.builds(watched.check_all().env(name, value)), "{name}");
        assert!(watched.builds(&mut watched.check_all()), "{name} is unset");
    }
    watched
        .scratch
        .write("xtask/judges.toml", "[mine]\neditions = ['2021']\nsites = ['mine.test']");
    let manifest = watched.scratch.read("crates/solver/Cargo.toml");
    let imported = manifest + "\n[package.metadata.problem]\nurl = 'https://mine.test/1'";
    watched.scratch.write("crates/solver/Cargo.toml", imported);
    assert!(watched.builds(&mut watched.check_all()));
    let judges = watched.scratch.read("xtask/judges.toml") + "\ncfg = ['mine']";
    watched.scratch.write("xtask/judges.toml", judges);
    assert!(watched.builds(&mut watched.check_all()), "the judge's flags");

    let copy = watched.scratch.path("newer-xtask");
    Outcome::of(Command::new("cp").arg(env!("CARGO_BIN_EXE_xtask")).arg(&copy)).passes();
    assert!(watched.builds(&mut watched.check_all_with(copy.to_str().unwrap())));
}

#[test]
fn a_reused_bundle_still_runs_every_fixture() {
    let watched = Watched::new();
    watched.scratch.fixture("fixtures/solver/two", "", "1\n");
    assert!(!watched.builds(&mut watched.check_all()));
    script(&watched.scratch, "build output/bundles/solver/main", "echo 2");
    Outcome::of(&mut watched.check_all()).fails().says("the bundle fails 2 of 2 fixtures");
}
