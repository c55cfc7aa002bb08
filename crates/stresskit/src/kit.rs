//! A kit's parts, and the `main` that serves them to xtask.

use std::io::{self, Write};
use std::{env, fs, process};

use crate::dice::InputRules;
use crate::shrink::{self, Generate};
use crate::{wire, Dialogue, Dice, Workload};

type Answer = fn(&str) -> String;
type Check = fn(&str, &str, &str) -> Result<(), String>;
type Interact = fn(&str, &mut Dialogue) -> Result<(), String>;

/// To xtask a kit is a checker or an interactor in testlib's style, which has these exit statuses.
const WRONG_ANSWER: i32 = 1;
const OWN_FAILURE: i32 = 3;

/// A generator, with whichever other parts the problem needs.
///
/// ```no_run
/// use stresskit::{Dice, Kit};
///
/// fn generate(dice: &mut Dice) -> String {
///     format!("{}\n", 2 * dice.range(2..=500))
/// }
///
/// /// Any divisor of the input but 1 is right.
/// fn check(input: &str, output: &str, _answer: &str) -> Result<(), String> {
///     let number: usize = input.trim().parse().unwrap();
///     match output.trim().parse::<usize>() {
///         Ok(divisor) if divisor > 1 && number % divisor == 0 => Ok(()),
///         _ => Err(format!("{output:?} is no divisor of {number}")),
///     }
/// }
///
/// fn main() {
///     Kit::new(generate).oracle(|_| "2\n".to_owned()).checker(check).run();
/// }
/// ```
#[derive(Clone, Debug)]
#[must_use = "a kit does nothing until it is run"]
pub struct Kit {
    generate: Generate,
    oracle: Option<Answer>,
    check: Option<Check>,
    interact: Option<Interact>,
    workloads: Vec<Workload>,
}

impl Kit {
    /// `generate` makes one valid input, and must take all its randomness from the dice.
    pub fn new(generate: fn(&mut Dice) -> String) -> Self {
        Self { generate, oracle: None, check: None, interact: None, workloads: Vec::new() }
    }

    /// `oracle` returns a right output for an input. Without one, `stress` needs `--against`
    /// or an interactor.
    pub fn oracle(self, oracle: fn(&str) -> String) -> Self {
        Self { oracle: Some(oracle), ..self }
    }

    /// For a problem with several right answers, whose `Cargo.toml` says `compare = "kit"`.
    ///
    /// `check` takes the input, the solver's output and a right answer, and returns why the output
    /// is wrong, if it is. A panic counts as the checker's failure, and says nothing of the solver.
    pub fn checker(self, check: fn(&str, &str, &str) -> Result<(), String>) -> Self {
        Self { check: Some(check), ..self }
    }

    /// For an interactive problem, whose `Cargo.toml` says `interactor = "kit"`.
    ///
    /// `interact` takes the input, which the solver never sees, and talks with the solver. It
    /// returns why the solver is wrong, if it is. A panic counts as the interactor's failure. The
    /// solver reads its standard output, so debug text must go through `eprintln!`.
    pub fn interactor(self, interact: fn(&str, &mut Dialogue) -> Result<(), String>) -> Self {
        Self { interact: Some(interact), ..self }
    }

    /// The inputs that `bench` times. Without any, it times the fixtures.
    pub fn workloads(self, workloads: &[Workload]) -> Self {
        Self { workloads: workloads.to_vec(), ..self }
    }

    /// The whole `main` of a kit: it does what xtask asks.
    ///
    /// # Panics
    /// If one of the parts does.
    pub fn run(self) {
        let args: Vec<String> = env::args().skip(1).collect();
        match args.iter().map(String::as_str).collect::<Vec<_>>()[..] {
            ["parts"] => self.list_parts(),
            ["generate", rules, seed, first, last] => {
                let cases = number(first)..=number(last);
                let inputs =
                    shrink::inputs(self.generate, number(seed), InputRules::named(rules), cases);
                inputs.for_each(|input| send(&input));
            }
            ["shrink", rules, seed, case] => {
                shrink::shrink(
                    self.generate,
                    number(seed),
                    InputRules::named(rules),
                    number(case),
                    fails,
                );
            }
            ["oracle"] => {
                let oracle = self.oracle.expect("xtask asks only for an oracle that is listed");
                loop {
                    send(&oracle(&receive()));
                }
            }
            ["check", input, output, answer] => {
                let check = self.check.unwrap_or_else(|| lacks(wire::CHECKER));
                rule(check(&read(input), &read(output), &read(answer)));
            }
            ["interact", input, _output, _answer] => {
                let interact = self.interact.unwrap_or_else(|| lacks(wire::INTERACTOR));
                rule(interact(&read(input), &mut Dialogue::new()));
            }
            ["workloads"] => self.workloads.iter().for_each(|(name, _)| println!("{name}")),
            ["workload", index, seed, scale] => {
                let (_, make) = self.workloads[number(index) as usize];
                let input = make(&mut Dice::new(number(seed)), number(scale) as usize);
                io::stdout().write_all(input.as_bytes()).expect("the workload can be written");
            }
            _ => {
                eprintln!("This program is run by `cargo xtask stress`, `check` and `bench`.");
                process::exit(2);
            }
        }
    }

    fn list_parts(&self) {
        let oracle = self.oracle.map(|_| wire::ORACLE);
        let checker = self.check.map(|_| wire::CHECKER);
        let interactor = self.interact.map(|_| wire::INTERACTOR);
        [oracle, checker, interactor].into_iter().flatten().for_each(send);
    }
}

fn lacks(part: &str) -> ! {
    eprintln!("the kit has no {part}: give it one with `Kit::{part}`");
    process::exit(OWN_FAILURE);
}

fn read(path: &str) -> String {
    String::from_utf8_lossy(&fs::read(path).expect("xtask wrote this file")).into_owned()
}

/// Tells xtask the verdict on the solver.
fn rule(verdict: Result<(), String>) {
    if let Err(reason) = verdict {
        eprintln!("{reason}");
        process::exit(WRONG_ANSWER);
    }
}

fn number(text: &str) -> u64 {
    text.parse().expect("xtask passes a number")
}

/// Has xtask try the solver on `input`.
fn fails(input: &str) -> bool {
    send(input);
    receive() == wire::FAILED
}

fn send(text: &str) {
    if wire::write(&mut io::stdout().lock(), text).is_err() {
        process::exit(0); // xtask has gone.
    }
}

fn receive() -> String {
    wire::read(&mut io::stdin().lock()).unwrap_or_else(|_| process::exit(0))
}
