//! Refuses a solver that can print both through gridcore's `out` and through std. Each has a buffer
//! of its own, so the lines would come out of order.
//!
//! What counts is whether `main` can reach both, through whatever crate or macro. Most linkers have
//! worked that out already, and left only those functions in the program. Where the linker has kept
//! more, or has removed the names, the crates are compiled once more, to LLVM's text form, and the
//! calls are followed there.

use std::collections::{HashMap, HashSet};

use anyhow::{ensure, Context, Result};
use bundler::llvm_symbols;
use cargo_metadata::{Artifact, Target};
use itertools::Itertools;
use memchr::{memchr, memmem, memrchr};

use super::fresh::Unit;
use super::{artifact, command, compile, Profile};
use crate::workspace::{Problem, Workspace};

/// Parts of symbols, which are the names that a linker sees. Where rustc's two ways of making those
/// differ, both are here.
const GRIDCORE_RUN: &str = "8gridcore5local11run_program";
const GRIDCORE_TEXT: [&str; 2] =
    ["8gridcore2io6output9send_text", "8gridcore2io6output10send_bytes"];
const STD_PRINT: [&str; 2] = ["3std2io5stdio6_print", "3std2io5stdio6__print"];
const STD_STREAMS: [&str; 2] = ["3std2io5stdio", "std..io..stdio"];
/// If this is missing, the linker has removed the names.
const IN_EVERY_PROGRAM: &str = "4core3fmt";
/// If this is there, the linker has most likely kept all of std.
const IN_NO_SOLVER: &str = "11TcpListener";

/// `built` is all that went into the problem's solver.
pub fn refuse_two_buffers(
    workspace: &Workspace,
    problem: &Problem,
    built: &[Artifact],
    profile: Profile,
) -> Result<()> {
    // With an output file, `print!` goes elsewhere.
    if problem.judging.files.output.is_some() || built.iter().all(|it| it.target.name != "gridcore")
    {
        return Ok(());
    }
    let solver = artifact(built, problem.binary()?)?;
    // Microsoft's linker keeps the symbols in a file beside the program.
    let database = solver.filenames.iter().find(|file| file.extension() == Some("pdb"));
    let file = database.or(solver.executable.as_ref()).context("the solver is no program")?;
    let mut symbols = fs_err::read(file)?;
    let lacks_names = !has(&symbols, IN_EVERY_PROGRAM);
    if lacks_names || has(&symbols, IN_NO_SOLVER) && prints_twice(&symbols) {
        symbols = reachable_symbols(workspace, problem, &solver.target, profile)?.into();
    }
    ensure!(
        !prints_twice(&symbols),
        "{} prints through `out`, and it or a crate that it calls also uses `print!`, `println!` \
         or `stdout()`, so its lines would come out of order: use `writeln!(out, …)` for all \
         answers, and `eprintln!` for debug text",
        solver.target.name
    );
    Ok(())
}

/// Each of the `symbols` ends with a NUL. Other bytes may stand between them.
fn prints_twice(symbols: &[u8]) -> bool {
    let has_any = |text: &[u8], parts: [&str; 2]| parts.iter().any(|part| has(text, part));
    // A `write` method of `Stdout` or `StdoutLock`. A flush prints nothing new, and std's own
    // clean-up uses `StdoutRaw`.
    let is_a_write = |at: usize| {
        let before = &symbols[memrchr(0, &symbols[..at]).unwrap_or(0)..at];
        let after = &symbols[at..][..memchr(0, &symbols[at..]).unwrap_or(0)];
        has_any(before, STD_STREAMS) && has(after, "write") && !after.starts_with(b"StdoutRaw")
    };
    (has_any(symbols, STD_PRINT) || memmem::find_iter(symbols, "Stdout").any(is_a_write))
        && has(symbols, GRIDCORE_RUN)
        && has_any(symbols, GRIDCORE_TEXT)
}

fn has(text: &[u8], part: &str) -> bool {
    memmem::find(text, part.as_bytes()).is_some()
}

/// The symbols that the solver's `main` leads to, each with a NUL after it.
fn reachable_symbols(
    workspace: &Workspace,
    problem: &Problem,
    solver: &Target,
    profile: Profile,
) -> Result<String> {
    let mut cargo = command();
    cargo.args(["build", "--profile=calls", "--config=profile.calls.inherits='release'"]);
    cargo.arg("--config=profile.calls.lto=false");
    cargo.arg(format!("--config=profile.calls.debug-assertions={}", profile.debug));
    // One file for each crate, optimised just enough to lose the branches that are never taken.
    let flags = ["--emit=llvm-ir", "-Ccodegen-units=1", "-Copt-level=1", "--cap-lints=allow"];
    cargo.env("CARGO_ENCODED_RUSTFLAGS", flags.join("\x1f"));
    let built = compile(workspace, cargo, problem, [solver])?;

    let code_of = |it: &Artifact| -> Result<String> {
        Ok(fs_err::read_to_string(Unit::of(it, workspace)?.dep_info.with_extension("ll"))?)
    };
    let mut texts = vec![code_of(artifact(&built, solver)?)?];
    // A library that only a macro or a build script uses may have no such file.
    let libraries = built.iter().filter(|it| it.target.is_lib() || it.target.is_rlib());
    texts.extend(libraries.flat_map(code_of));
    let crates = texts.iter().map(|text| definitions(text)).collect_vec();

    let (mut reached, mut waiting) = (HashSet::new(), vec![(0, "main")]);
    while let Some((user, symbol)) = waiting.pop() {
        // Several crates may have a private symbol of one name, so the user's own goes first.
        let owner =
            [user].into_iter().chain(0..crates.len()).find(|&it| crates[it].contains_key(symbol));
        if let (true, Some(owner)) = (reached.insert((owner, symbol)), owner) {
            waiting.extend(llvm_symbols(crates[owner][symbol]).map(|next| (owner, next)));
        }
    }
    Ok(reached.into_iter().flat_map(|(_, symbol)| [symbol, "\0"]).collect())
}

/// The text of each function, `define … @name(…) { … }`, and of each value, `@name = …`.
fn definitions(llvm: &str) -> HashMap<&str, &str> {
    let functions = llvm.split("\ndefine ").skip(1).filter_map(|it| Some(it.split_once("\n}")?.0));
    let values = llvm.lines().filter(|it| it.starts_with('@') && !it.contains(" = external "));
    functions.chain(values).filter_map(|text| Some((llvm_symbols(text).next()?, text))).collect()
}
