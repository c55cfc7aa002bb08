//! Joining an input, a solver and an output.

use super::error::Result;
use super::input::Input;
use super::output::Output;

/// Calls `solve`, and writes out what it has printed, whether or not it fails.
pub fn solve_into(
    input: &mut Input,
    mut out: Output,
    solve: impl FnOnce(&mut Input, &mut Output) -> Result<()>,
) -> Result<()> {
    let outcome = solve(input, &mut out);
    #[cfg(feature = "local")]
    let outcome = outcome.map_err(|error| input.with_line(error));
    outcome.and(out.flush())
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
    let mut text = Vec::new();
    solve_into(&mut Input::new(input.as_ref()), Output::new(&mut text), solve)?;
    Ok(String::from_utf8_lossy(&text).into_owned())
}
