//! A new problem is whole or absent, whatever else happens meanwhile.

use std::path::Path;
use std::thread;

use serde_json::json;

use crate::import::{hollow_workspace, page};
use crate::scratch::{files, Scratch};

/// A workspace with the problem `first`, and so with a `Cargo.lock`.
fn used_workspace() -> Scratch {
    let scratch = hollow_workspace();
    scratch.xtask(&["new", "first"]).passes();
    scratch
}

#[test]
fn of_the_files_that_are_there_only_the_lock_file_changes() {
    let scratch = used_workspace();
    let before = files(&scratch.path(""));
    scratch.xtask(&["new", "second"]).passes();
    let after = files(&scratch.path(""));
    let changed: Vec<_> = before.keys().filter(|&file| before[file] != after[file]).collect();
    assert_eq!(changed, [Path::new("Cargo.lock")]);
    assert!(!scratch.path(".new-problem").exists());
}

#[test]
fn bad_and_taken_names_are_refused_with_nothing_written() {
    let scratch = used_workspace();
    scratch.write("fixtures/two-words/a.in", "");
    let locked = "\n[[package]]\nname = 'locked'\nversion = '1.0.0'\n";
    scratch.write("Cargo.lock", scratch.read("Cargo.lock") + locked);
    let before = files(&scratch.path(""));
    scratch.xtask(&["new", "../up"]).fails().says("cannot name a problem");
    for name in ["first", "Two_Words", "locked"] {
        scratch.xtask(&["new", name]).fails().says("is taken");
    }
    assert!(files(&scratch.path("")) == before);
}

#[test]
fn commands_at_once_each_get_a_problem_of_their_own() {
    let scratch = hollow_workspace();
    thread::scope(|scope| {
        // All three pages have one URL, and so ask for one name.
        for title in ["one", "two", "three"] {
            let tests = json!([{"input": title, "output": title}]);
            scratch.write(title, page("A", json!({"name": title, "tests": tests})).to_string());
            scope.spawn(|| scratch.xtask(&["new", "--from", title]).passes());
        }
    });
    for name in ["example-1-a", "example-1-a-2", "example-1-a-3"] {
        let title = scratch.read(&format!("fixtures/{name}/sample-1.in"));
        let manifest = scratch.read(&format!("crates/{name}/Cargo.toml"));
        assert!(manifest.contains(&format!("title = {title:?}")), "{manifest}");
        assert!(scratch.read("Cargo.lock").contains(&format!("{name:?}")));
    }
}

#[cfg(unix)]
mod mishaps {
    use std::fs;

    use serde_json::json;

    use super::used_workspace;
    use crate::bundle::script;
    use crate::import::page;
    use crate::scratch::{files, Outcome, Scratch};

    const IMPORT: [&str; 4] = ["new", "big", "--from", "big.json"];

    fn big_page() -> Scratch {
        let scratch = used_workspace();
        let tests =
            json!([{"input": "1", "output": "1"}, {"input": "2".repeat(99_999), "output": "2"}]);
        scratch.write("big.json", page("A", json!({"tests": tests})).to_string());
        scratch
    }

    /// Imports after `setup`, which is a line for the shell.
    fn import_after(scratch: &Scratch, setup: &str) -> Outcome {
        let line = format!("{setup}; exec \"$@\"");
        let xtask = env!("CARGO_BIN_EXE_xtask");
        Outcome::of(scratch.command("sh").args(["-c", &line, "sh", xtask]).args(IMPORT))
    }

    /// Writes `./cargo`, which does `instead` of updating the lock file.
    fn sabotage_cargo(scratch: &Scratch, instead: &str) {
        let cargo = env!("CARGO");
        script(scratch, "cargo", &format!("[ $1 = update ] || exec '{cargo}' \"$@\"\n{instead}"));
    }

    fn assert_next_import_leaves_it_whole(scratch: &Scratch) {
        scratch.xtask(&IMPORT).passes();
        assert_eq!(files(&scratch.path("fixtures/big")).len(), 4);
        assert_eq!(scratch.read("fixtures/big/sample-2.in").len(), 99_999);
        assert!(scratch.read("Cargo.lock").contains("\"big\""));
        assert!(!scratch.path(".new-problem").exists());
    }

    #[test]
    fn a_full_disk_leaves_everything_as_it_was() {
        let scratch = big_page();
        sabotage_cargo(&scratch, ": > Cargo.lock; exit 101");
        let before = files(&scratch.path(""));
        for setup in ["trap '' XFSZ; ulimit -f 16", "export CARGO=./cargo"] {
            import_after(&scratch, setup).fails().says("cannot import");
            assert!(files(&scratch.path("")) == before && !scratch.path("crates/big").exists());
        }
    }

    #[test]
    fn a_command_that_is_killed_while_it_writes_leaves_no_problem() {
        let scratch = big_page();
        // The system kills it at the large sample.
        assert_eq!(import_after(&scratch, "ulimit -c 0; ulimit -f 16").code, None);
        assert!(!scratch.path("crates/big").exists() && !scratch.path("fixtures/big").exists());
        assert_next_import_leaves_it_whole(&scratch);
    }

    #[test]
    fn sigterm_waits_until_the_problem_is_whole() {
        let scratch = big_page();
        sabotage_cargo(&scratch, "kill -TERM $PPID; sleep 0.1");
        import_after(&scratch, "export CARGO=./cargo");
        assert_eq!(files(&scratch.path("fixtures/big")).len(), 4);
        assert!(!scratch.path(".new-problem").exists());
    }

    #[test]
    fn a_command_that_is_killed_later_is_finished_by_the_next() {
        let scratch = big_page();
        sabotage_cargo(&scratch, "kill -KILL $PPID");
        assert_eq!(import_after(&scratch, "export CARGO=./cargo").code, None);
        // As if it had died between its two folders.
        let staged = scratch.path(".new-problem/ready/crates/big");
        fs::rename(scratch.path("crates/big"), staged).unwrap();
        assert_next_import_leaves_it_whole(&scratch);
    }
}
