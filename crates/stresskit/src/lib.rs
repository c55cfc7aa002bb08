//! What a problem needs for `cargo xtask stress` and `cargo xtask bench`.
//!
//! A problem's *kit* is a cargo example named `<problem>-kit`. It holds a generator, a naive
//! oracle and any workloads, and hands them to [`main`]:
//!
//! ```no_run
//! use stresskit::Dice;
//!
//! fn generate(dice: &mut Dice) -> String {
//!     let [rows, cols] = [dice.side(1..=50), dice.side(1..=50)];
//!     format!("{rows} {cols}\n{}", dice.maze([rows, cols], b""))
//! }
//!
//! fn oracle(input: &str) -> String {
//!     format!("{}\n", input.matches('#').count())
//! }
//!
//! fn main() {
//!     stresskit::main(generate, oracle, &[]);
//! }
//! ```
//!
//! Nobody writes a shrinker. The [`Dice`] record their draws, and a failing input is shrunk by
//! running the generator again on simpler draws, so whatever comes out is a valid input.

mod cells;
mod dice;
mod maze;
mod shrink;
#[doc(hidden)]
pub mod wire;

use std::io::{self, Write};
use std::{env, process};

pub use cells::Cells;
pub use dice::Dice;
use dice::Rules;

/// A name, and the maker of a large input for `cargo xtask bench`. Its second argument is the
/// scale: 1 unless the input is to be that many times as large.
pub type Workload = (&'static str, fn(&mut Dice, usize) -> String);

/// The whole `main` of a kit: it does what xtask asks.
///
/// `generate` makes one valid input, and must take all its randomness from the dice. `oracle`
/// returns the exact output for it, line ends included.
pub fn main(generate: fn(&mut Dice) -> String, oracle: fn(&str) -> String, workloads: &[Workload]) {
    let args: Vec<String> = env::args().skip(1).collect();
    let number = |text: &str| text.parse::<u64>().expect("xtask passes a number");
    match args.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["generate", seed] => offer_cases(generate, number(seed), Rules::Any),
        ["generate-within-statement", seed] => {
            offer_cases(generate, number(seed), Rules::Statement);
        }
        ["oracle"] => loop {
            send(&oracle(&receive()));
        },
        ["workloads"] => workloads.iter().for_each(|(name, _)| println!("{name}")),
        ["workload", index, seed, scale] => {
            let (_, make) = workloads[number(index) as usize];
            let input = make(&mut Dice::new(number(seed)), number(scale) as usize);
            io::stdout().write_all(input.as_bytes()).expect("the workload can be written");
        }
        _ => {
            eprintln!("This program is run by `cargo xtask stress` and `cargo xtask bench`.");
            process::exit(2);
        }
    }
}

/// Offers random inputs until xtask says that one fails, then ever simpler ones, then returns.
fn offer_cases(generate: fn(&mut Dice) -> String, seed: u64, rules: Rules) {
    shrink::search(generate, seed, rules, |input| {
        send(input);
        receive() == wire::FAILED
    });
}

fn send(text: &str) {
    if wire::write(&mut io::stdout().lock(), text).is_err() {
        process::exit(0); // xtask has gone.
    }
}

fn receive() -> String {
    wire::read(&mut io::stdin().lock()).unwrap_or_else(|_| process::exit(0))
}
