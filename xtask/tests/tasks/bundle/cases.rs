//! Each archive under `cases/` holds a crate `solver` that must print the same bundled as under
//! cargo. Before its files come a description and these lines:
//!
//! ```text
//! bundle: FLAGS   make and prove a bundle, with no warning; the lines below are about it
//! has: TEXT
//! lacks: TEXT
//! under: BYTES
//! ```

use super::workspace;
use crate::scratch::Outcome;

macro_rules! cases {
    ($($name:ident),*) => {$(
        #[test]
        fn $name() {
            check(include_str!(concat!("cases/", stringify!($name), ".txt")));
        }
    )*};
}

cases!(
    modules,
    builtins,
    features,
    names,
    macros,
    pruning,
    namesakes,
    unused_caller,
    unnamed,
    compacting,
    newer,
    older,
    statics,
    own_library,
    itertools_few,
    itertools_many
);

fn check(archive: &str) {
    let scratch = workspace(archive);
    let mut cargo = scratch.command(env!("CARGO"));
    cargo.args(["run", "--release", "--quiet", "--package", "solver"]);
    let expected = Outcome::of(&mut cargo).passes().stdout;
    assert!(!expected.is_empty());
    scratch.fixture("fixtures/solver/only", "", &expected);

    // A compacted line may break anywhere.
    let has = |file: &str, text: &str| file.replace('\n', "").contains(text);
    let mut bundle = None;
    for line in archive.lines().take_while(|line| !line.starts_with("--- ")) {
        match (line.split_once(':').map(|(key, value)| (key, value.trim())), &bundle) {
            (Some(("bundle", flags)), _) => {
                let args: Vec<_> =
                    ["bundle", "solver"].into_iter().chain(flags.split_whitespace()).collect();
                let made = scratch.xtask(&args).passes().says("passes 1 of 1 fixtures");
                assert!(!made.stderr.contains("warning"), "{line}\n{}", made.stderr);
                assert!(
                    !made.stdout.contains("scratch space"),
                    "a local path in:\n{}",
                    made.stdout
                );
                bundle = Some(made.stdout);
            }
            (Some(("has", text)), Some(file)) => assert!(has(file, text), "{line}\n{file}"),
            (Some(("lacks", text)), Some(file)) => assert!(!has(file, text), "{line}\n{file}"),
            (Some(("under", size)), Some(file)) => {
                assert!(file.len() < size.parse().unwrap(), "{} bytes", file.len());
            }
            _ => assert!(line.is_empty() || line.starts_with("# "), "cannot read `{line}`"),
        }
    }
    assert!(bundle.is_some());
}
