//! What a solver can reach, as the linker saw it: it keeps a function only if `main` leads there,
//! through whatever crate or macro.

use anyhow::{ensure, Result};
use cargo_metadata::Artifact;
use memchr::memmem;

/// Functions, as their paths stand in symbols. Where rustc's two manglings differ, both are here.
const GRIDCORE_RUN: &str = "8gridcore5local11run_program";
const GRIDCORE_TEXT: [&str; 2] =
    ["8gridcore2io6output9send_text", "8gridcore2io6output10send_bytes"];
const IN_EVERY_PROGRAM: &str = "3std2rt19lang_start_internal";
const STD_STDOUT: [&str; 3] =
    ["3std2io5stdio6stdout", "3std2io5stdio6_print", "3std2io5stdio6__print"];

/// Refuses a solver that can print both through gridcore's `out` and through std. Each has a buffer
/// of its own, and std has no way to share one or to tell that it was used.
pub fn refuse_two_buffers(solver: &Artifact) -> Result<()> {
    // Microsoft's linker keeps the symbols in a file beside the program.
    let database = solver.filenames.iter().find(|file| file.extension() == Some("pdb"));
    let Some(file) = database.or(solver.executable.as_ref()) else { return Ok(()) };
    let symbols = fs_err::read(file)?;
    let has = |symbol: &str| memmem::find(&symbols, symbol.as_bytes()).is_some();
    if !has(IN_EVERY_PROGRAM) {
        eprintln!("warning: the solver is stripped, so `print!` beside `out` cannot be seen");
    }
    ensure!(
        !(has(GRIDCORE_RUN)
            && GRIDCORE_TEXT.into_iter().any(has)
            && STD_STDOUT.into_iter().any(has)),
        "{} prints through `out`, and it or a crate that it calls also uses `print!`, `println!` \
         or `stdout()`, so its lines would come out of order: use `writeln!(out, …)` for all \
         answers, and `eprintln!` for debug text",
        solver.target.name
    );
    Ok(())
}
