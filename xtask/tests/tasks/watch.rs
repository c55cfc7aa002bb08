//! `check --watch`: which saves it follows, and how it ends.

use std::fs::{self, File};
use std::process::Child;

use crate::scratch::{wait_until, Scratch};

const SOLVER: &str = "fn main() { print!(\"{}\", helper::ANSWER) }";

const SUBMISSION: &str = "build output/submissions/p.rs";

/// Dropping it ends the process.
struct Watch<'a> {
    scratch: &'a Scratch,
    child: Child,
    /// How much of the log has been looked at.
    seen: usize,
}

impl<'a> Watch<'a> {
    fn start(scratch: &'a Scratch, flags: &[&str]) -> Self {
        Self::start_in(scratch, "", flags)
    }

    fn start_in(scratch: &'a Scratch, folder: &str, flags: &[&str]) -> Self {
        fs::create_dir(scratch.path("temporary")).unwrap();
        let log = File::create(scratch.path("log")).unwrap();
        let mut xtask = scratch.command(env!("CARGO_BIN_EXE_xtask"));
        xtask.current_dir(scratch.path(folder));
        xtask.args(["check", "p", "--watch"]).args(flags).env("TMPDIR", scratch.path("temporary"));
        let child = xtask.stdout(log.try_clone().unwrap()).stderr(log).spawn().unwrap();
        Self { scratch, child, seen: 0 }
    }

    /// Waits for a new check that says `text`, and for its end.
    #[track_caller]
    fn reports(&mut self, text: &str) {
        let news = || self.scratch.read("log").split_off(self.seen);
        wait_until(text, || news().split_once(text).is_some_and(|(_, it)| it.contains("Waiting")));
        self.seen += news().len();
    }

    /// Waits until the submission is ready, and returns it.
    #[track_caller]
    fn gets_ready(&mut self) -> String {
        let news = || self.scratch.read("log").split_off(self.seen);
        wait_until("it is ready", || news().contains("The submission is ready: "));
        self.seen += news().len();
        self.scratch.read(SUBMISSION)
    }
}

impl Drop for Watch<'_> {
    fn drop(&mut self) {
        self.child.kill().unwrap();
        self.child.wait().unwrap();
    }
}

fn save_by_rename(scratch: &Scratch, path: &str, text: &str) {
    fs::rename(scratch.write("draft", text).path("draft"), scratch.path(path)).unwrap();
}

#[test]
fn each_save_of_the_solver_a_library_or_a_fixture_is_judged() {
    let (main, library) = ("crates/p/src/main.rs", "elsewhere/src/lib.rs");
    let manifest = "[dependencies]\nhelper.path = '../../elsewhere'";
    let scratch = Scratch::new();
    scratch.write("elsewhere/Cargo.toml", "[package]\nname = 'helper'\nedition = '2021'");
    scratch.write(library, "pub const ANSWER: u8 = 1;").solver("p", manifest, SOLVER);
    let mut watch = Watch::start(&scratch, &[]);
    watch.reports("no fixtures");

    scratch.fixture("fixtures/p/a", "", "1");
    watch.reports("1 passed, 0 failed");
    scratch.write(main, "fn main() { oops }");
    watch.reports("compile error");
    save_by_rename(&scratch, main, SOLVER);
    watch.reports("1 passed, 0 failed");
    save_by_rename(&scratch, library, "pub const ANSWER: u8 = 2;");
    watch.reports("wrong answer");
    save_by_rename(&scratch, "fixtures/p/a.out", "2");
    watch.reports("1 passed, 0 failed");
    scratch.solver("p", "no manifest", SOLVER);
    watch.reports("error");
    scratch.solver("p", manifest, SOLVER);
    watch.reports("1 passed, 0 failed");
}

#[test]
fn a_source_is_seen_wherever_it_lies_with_events_or_without() {
    let solver = r#"#[path = "../../../shared/part.rs"] mod part;
        fn main() { print!("{}{}", part::FIRST, include_str!("../../../texts/last.txt")) }"#;
    for flags in [&[][..], &["--poll"]] {
        let scratch = Scratch::new();
        scratch.solver("p", "", solver).fixture("fixtures/p/a", "", "12");
        let mut watch = Watch::start(&scratch, flags);
        watch.reports("couldn't read");
        scratch.write("shared/part.rs", "pub const FIRST: u8 = 1;");
        watch.reports("last.txt");
        scratch.write("texts/last.txt", "2");
        watch.reports("1 passed, 0 failed");
        scratch.write("texts/last.txt", "3");
        watch.reports("wrong answer");
        // No message names this file.
        scratch.write("shared/other.rs", "").solver(
            "p",
            "",
            &solver.replace("part.rs", "other.rs"),
        );
        watch.reports("cannot find value");
        scratch.write("shared/other.rs", "pub const FIRST: u8 = 1;");
        watch.reports("wrong answer");
    }
}

#[cfg(unix)]
#[test]
fn a_link_is_followed_and_a_folder_may_go_and_come_back() {
    let solver = "mod helper; fn main() { print!(\"{}\", helper::ANSWER) }";
    let scratch = Scratch::new();
    let make_crate = || {
        let link = scratch.solver("p", "", solver).path("crates/p/src/helper.rs");
        std::os::unix::fs::symlink(scratch.path("shared/helper.rs"), link).unwrap();
    };
    scratch.write("shared/helper.rs", "pub const ANSWER: u8 = 1;").fixture("fixtures/p/a", "", "1");
    make_crate();
    let mut watch = Watch::start_in(&scratch, "crates/p", &[]);
    watch.reports("1 passed, 0 failed");
    scratch.write("shared/helper.rs", "pub const ANSWER: u8 = 2;");
    watch.reports("wrong answer");

    fs::remove_dir_all(scratch.path("crates")).unwrap();
    watch.reports("error");
    make_crate();
    watch.reports("wrong answer");
    scratch.solver("p", "", "fn main() { print!(\"1\") }");
    watch.reports("1 passed, 0 failed");
}

#[test]
fn the_submission_is_there_only_while_it_is_of_the_present_sources() {
    // It hangs only as a bundle, whose program is called `main`.
    let slow = r#"fn main() {
        if std::env::current_exe().unwrap().file_stem().unwrap() == "main" {
            std::fs::write("hangs", "").unwrap();
            std::thread::sleep(std::time::Duration::from_secs(100));
        }
        print!("1")
    }"#;
    let manifest = "[package.metadata]\nlimits.time-ms = 100000\nproblem.url = 'atcoder.jp/a'";
    let scratch = Scratch::new();
    let save = |main: &str| scratch.solver("p", manifest, main);
    save("fn main() { print!(\"1\") } // first").fixture("fixtures/p/a", "", "1");
    let mut watch = Watch::start(&scratch, &[]);
    assert!(watch.gets_ready().contains("// first"));
    scratch.xtask(&["submit", "p"]).passes().says("nothing has changed").says("Paste ");

    save("fn main() { print!(\"2\") }");
    watch.reports("wrong answer");
    assert!(!scratch.path(SUBMISSION).exists());

    save(slow);
    wait_until("the bundle runs", || scratch.path("hangs").exists());
    save("fn main() { print!(\"1\") } // last");
    assert!(watch.gets_ready().contains("// last"));
}

#[test]
fn an_unknown_problem_is_not_waited_for() {
    let scratch = Scratch::new();
    scratch.solver("p", "", "").xtask(&["check", "q", "--watch"]).fails().says("no problem");
}

#[cfg(unix)]
#[test]
fn ctrl_c_leaves_nothing_behind() {
    use crate::scratch::{is_alive, signal};

    let solver = r#"
        fn main() {
            if std::io::stdin().lines().count() > 0 {
                std::fs::write("pid.new", std::process::id().to_string()).unwrap();
                std::fs::rename("pid.new", "pid").unwrap();
                std::thread::sleep(std::time::Duration::from_secs(100));
            }
        }"#;
    let scratch = Scratch::new();
    scratch.solver("p", "[package.metadata.limits]\ntime-ms = 100000", solver);
    scratch.zip("a.zip", &[("1.in", ""), ("1.out", "")]);
    let mut watch = Watch::start(&scratch, &["--fixtures", "a.zip"]);
    watch.reports("1 passed");
    scratch.zip("a.zip", &[("1.in", "hang"), ("1.out", "")]);
    wait_until("the solver runs", || scratch.path("pid").exists());

    let temporary = || fs::read_dir(scratch.path("temporary")).unwrap().count();
    assert!(temporary() > 0);
    // A shell starts its background jobs with SIGINT ignored, and the two take one path in xtask.
    signal(&mut watch.child, "TERM");
    assert_eq!(temporary(), 0);
    wait_until("the solver dies", || !is_alive(&scratch.read("pid")));
}
