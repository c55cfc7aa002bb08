//! Where the right answers come from: the kit, or the program that `--against` names.

use std::path::Path;

use anyhow::{Context, Result};

use crate::judge::{diff, Referee};
use crate::process::{self, Program};
use crate::tasks::stress::kit::KitProcess;

/// The most lines that are shown of an input on which something other than the solver failed.
const INPUT_LINES: usize = 40;

/// Who is to give the answers.
pub enum Answers {
    FromKit,
    From(Program),
    /// An interactor can judge without.
    NotNeeded,
}

pub enum Oracle<'a> {
    Kit(KitProcess),
    Other(&'a Program, &'a Referee),
    Absent,
}

/// An input, with the oracle's answer if there is an oracle.
pub struct Solved {
    pub input: String,
    pub expected: Option<Vec<u8>>,
}

impl<'a> Oracle<'a> {
    pub fn start(kit: &Path, answers: &'a Answers, referee: &'a Referee) -> Result<Self> {
        Ok(match answers {
            Answers::FromKit => Self::Kit(KitProcess::start(kit, &["oracle"])?),
            Answers::From(program) => Self::Other(program, referee),
            Answers::NotNeeded => Self::Absent,
        })
    }

    pub fn solve(&mut self, input: String) -> Result<Solved> {
        let expected = self.answer(&input).with_context(|| blame("oracle", &input))?;
        Ok(Solved { input, expected })
    }

    fn answer(&mut self, input: &str) -> Result<Option<Vec<u8>>> {
        Ok(match self {
            Self::Kit(kit) => {
                kit.send(input)?;
                Some(kit.receive()?.context("it ended without an answer")?.into_bytes())
            }
            Self::Other(program, referee) => {
                Some(referee.reference_answer(program, &process::input(input.as_bytes())?)?)
            }
            Self::Absent => None,
        })
    }
}

/// Says that `part` failed on `input`, so that nobody looks for the fault in the solver.
pub fn blame(part: &str, input: &str) -> String {
    let input = diff::indent(&diff::abridged(input.as_bytes(), INPUT_LINES, 0));
    format!("on the input\n{input}\nthe {part} failed, not the solver")
}
