//! What a user stored with a release opens whole in every later one.
//!
//! Each folder of `tests/stored` is a workspace as the release of that format wrote it. Never edit
//! one: a new format gets a new folder.

use crate::scratch::{files, repository, Outcome, Scratch};

/// Checks and bundles the stored problem `sums`, which must leave its files as they are.
fn open(scratch: Scratch, version: &str, judge: &str) -> Scratch {
    let stored = files(&repository().join("xtask/tests/stored").join(version));
    for (path, bytes) in &stored {
        scratch.write(path.to_str().unwrap(), bytes);
    }
    let checked = scratch.xtask(&["check-all"]).passes();
    let cases = ["sample", "more/saved-on-windows", "invalid/word"];
    cases.iter().fold(checked, |it, case| it.gives(&format!("sums/{case}"), "accepted"));
    scratch.xtask(&["bundle", "sums", "--no-proof", "--judge", judge]).passes().says("2024");
    for (path, bytes) in &stored {
        assert!(std::fs::read(scratch.path("").join(path)).unwrap() == *bytes, "{path:?} changed");
    }
    scratch
}

/// The snapshots are really compared, and not only left alone.
fn assert_a_new_message_fails(scratch: &Scratch) {
    let main = "crates/sums/src/main.rs";
    scratch.write(main, scratch.read(main).replace("no number", "not a number"));
    scratch.xtask(&["check-all"]).fails().gives("sums/invalid/word", "snapshot changed");
}

#[test]
fn version_1_opens() {
    assert_a_new_message_fails(&open(Scratch::new(), "v1", "atcoder"));
}

#[test]
fn version_2_opens() {
    assert_a_new_message_fails(&open(Scratch::new(), "v2", "luogu"));
}

#[test]
fn version_3_opens() {
    assert_a_new_message_fails(&open(Scratch::new(), "v3", "luogu"));
}

/// Its manifest is an import's, which inherits the workspace's lints.
#[test]
fn version_4_opens_and_is_held_to_no_lint() {
    let scratch = open(Scratch::with_libraries(), "v4", "luogu");
    let main = "crates/sums/src/main.rs";
    let start = "unsafe { std::mem::zeroed::<f64>() }";
    scratch.write(main, scratch.read(main).replace("sum = 0.0", &format!("sum = {start}")));
    scratch.xtask(&["check", "sums"]).passes();
    let clippy = ["clippy", "--package=sums", "--no-deps", "--", "-Dwarnings"];
    Outcome::of(scratch.command(env!("CARGO")).args(clippy)).passes();
    assert_a_new_message_fails(&scratch);
}

/// A solver that uses an unlisted crate with a procedural macro gets no bundle.
#[test]
fn todays_table_lists_the_judges_less_common_crates() {
    let judges: toml::Table = toml::from_str(include_str!("../../judges.toml")).unwrap();
    let atcoder = ["argio", "easy-ext", "libm", "num-derive", "primal", "thiserror"];
    for (judge, crates) in [("atcoder", &atcoder[..]), ("yukicoder", &["num", "proconio"])] {
        for name in crates {
            assert!(judges[judge]["crates"].get(name).is_some(), "{judge} lacks {name}");
        }
    }
}
