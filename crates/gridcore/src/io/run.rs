//! Joining an input, a solver and an output.

use std::cell::RefCell;

use super::error::{Error, Result};
use super::input::Input;
use super::output::Output;

// The program's output lives here so that it is dropped, and so written, by `process::exit` too.
// std runs such destructors where the platform lets it. That is tested only on Linux with glibc.
thread_local!(static OUTPUT: RefCell<Option<Output<'static>>> = RefCell::default());

/// Calls `solve`, and writes out what it has printed, whether or not it fails.
pub fn solve_into(
    input: &mut Input,
    out: Output<'static>,
    solve: impl FnOnce(&mut Input, &mut Output) -> Result<()>,
) -> Result<()> {
    OUTPUT.with_borrow_mut(|kept| {
        let out = kept.insert(out);
        with_line(solve(input, out), input).and(out.flush())
    })
}

/// Writes what a solver printed before it unwound.
#[cfg(feature = "local")]
pub fn drop_output() {
    OUTPUT.take();
}

/// Gives the line last read to an error that has none.
fn with_line(outcome: Result<()>, input: &Input) -> Result<()> {
    match outcome {
        Err(Error::Parse(message)) => Err(input.error(message)),
        _ => outcome,
    }
}

/// What `solve` prints for `input`: a solver's unit test in one line.
///
/// ```
/// let double = gridcore::answer("21", |input, out| {
///     writeln!(out, "{}", 2 * input.read::<u32>()?)
/// });
/// assert_eq!(double?, "42\n");
/// # Ok::<(), gridcore::Error>(())
/// ```
pub fn answer(
    input: impl AsRef<[u8]>,
    solve: impl FnOnce(&mut Input, &mut Output) -> Result<()>,
) -> Result<String> {
    let (mut input, mut text) = (Input::new(input.as_ref()), Vec::new());
    let outcome = solve(&mut input, &mut Output::new(&mut text));
    with_line(outcome, &input)?;
    Ok(String::from_utf8_lossy(&text).into_owned())
}
