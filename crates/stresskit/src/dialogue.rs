//! An interactor's side of the talk with a solver.

use std::any;
use std::fmt::Display;
use std::io::{self, BufRead, StdinLock};
use std::str::FromStr;

/// The line to the solver, for [`Kit::interactor`](crate::Kit::interactor).
///
/// ```no_run
/// use stresskit::{Dialogue, Kit};
///
/// /// The solver has ten guesses at the number in the input.
/// fn interact(input: &str, solver: &mut Dialogue) -> Result<(), String> {
///     let secret: u32 = input.trim().parse().unwrap();
///     for _ in 0..10 {
///         let guess: u32 = solver.receive()?;
///         if guess == secret {
///             solver.send("right");
///             return Ok(());
///         }
///         solver.send(if guess < secret { "higher" } else { "lower" });
///     }
///     Err("ten guesses were wrong".into())
/// }
///
/// Kit::new(|dice| format!("{}\n", dice.range(1..=1000))).interactor(interact).run();
/// ```
#[derive(Debug)]
pub struct Dialogue {
    from_solver: StdinLock<'static>,
}

impl Dialogue {
    pub(crate) fn new() -> Self {
        Self { from_solver: io::stdin().lock() }
    }

    /// Sends `message` and a line end to the solver at once.
    pub fn send(&mut self, message: impl Display) {
        println!("{message}");
    }

    /// Waits for the solver's next line that is not blank, and parses it without its outer blanks.
    /// As a `String`, any line will do.
    ///
    /// # Errors
    /// If the solver has ended, or the line is no `T`. Passed on with `?`, that is a wrong answer.
    pub fn receive<T: FromStr>(&mut self) -> Result<T, String> {
        for line in (&mut self.from_solver).lines() {
            let line = line.map_err(|error| format!("cannot read the solver's line: {error}"))?;
            let text = line.trim();
            if !text.is_empty() {
                let kind = any::type_name::<T>();
                return text.parse().map_err(|_| format!("the solver's {text:?} is no {kind}"));
            }
        }
        Err("the solver ended before the dialogue did".into())
    }
}
