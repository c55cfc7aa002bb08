//! Tells whether a program may end by `exit`, which runs no destructor.
//!
//! A library names its `exit-features` in its manifest. They guard against such an end, so a bundle
//! that cannot have one goes without them. Only words are read, and a doubt counts as an exit.

use anyhow::Result;

use crate::crates::{Crate, Role};
use crate::part::{all_tokens, Part};
use crate::tokens::{RustToken, Tokens};

/// Whether one of `parts` lacks its exit features and needs them. A library is trusted with its
/// own exits. The code of the `provided` crates cannot be read, so it may do anything.
pub fn need_features(parts: &[Part], provided: &[&Crate]) -> Result<bool> {
    for guard in parts.iter().filter(|part| !part.origin.exit_features.is_empty()) {
        let is_other = |it: &&Part| it.module != guard.module || it.origin.role != Role::Library;
        if !provided.is_empty() || may_exit(&all_tokens(parts.iter().filter(is_other))?) {
            return Ok(true);
        }
    }
    Ok(false)
}

fn may_exit(code: &[RustToken]) -> bool {
    let runs = code.runs();
    let anywhere = |test: fn(&[RustToken], usize) -> bool| {
        runs.iter().any(|run| (0..run.len()).any(|at| test(run, at)))
    };
    let calls_other_language = anywhere(|run, at| {
        run.text(at) == "extern" && run.text(at + 1) != "crate"
            || matches!(run.name(at), Some("asm" | "global_asm" | "naked_asm"))
    });
    let has_path_to_exit = anywhere(|run, at| {
        run.before(at, 1) == "::" && run[at..=at].flat().iter().any(|it| it.name() == Some("exit"))
    });
    // Otherwise `exit` is a variable or a field, unless a glob or a macro joins it to its module.
    let names_exit = anywhere(|run, at| run.name(at) == Some("exit"));
    let names_whole_module = anywhere(|run, at| {
        run.name(at) == Some("process") && (run.text(at + 1) != "::" || run.name(at + 2).is_none())
    });
    let has_open_path = anywhere(|run, at| {
        let is_open = |it: &&RustToken| ["*", "$"].contains(&&*it.text);
        run.text(at) == "::"
            && run.get(at + 1..=at + 1).is_none_or(|it| it.flat().iter().any(is_open))
    });
    // When `main` returns, that is an exit for each thread that has not been joined.
    let leaves_a_thread = anywhere(|run, at| {
        run.name(at) == Some("spawn") && run.text(run.seek(at, &["join", ";"])) != "join"
    });
    calls_other_language
        || leaves_a_thread
        || has_path_to_exit
        || names_exit && names_whole_module && has_open_path
}
