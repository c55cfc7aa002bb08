//! The verdict on a dialogue, in the judges' order:
//!
//! 1. The interactor failed or rejected, before it could know that the solver had ended.
//! 2. The solver passed a limit, or crashed.
//! 3. The solver ended, and then the interactor crashed: a wrong answer.
//! 4. The interactor's verdict, and then the checker's on what a testlib interactor wrote.

use anyhow::Result;
use itertools::Itertools;

use crate::judge::examiner::{self, Examiner};
use crate::judge::verdict::{self, Judgement, Outcome, Verdict};
use crate::judge::{compare, diff};
use crate::process::dialogue::{self, Dialogue, Ending, Speaker};
use crate::process::{Job, Limits, Resource};
use crate::settings::{Spacing, TextRule};

/// How many of the dialogue's last lines are shown.
const SHOWN_LINES: usize = 12;

const BOTH_WAITED: &str = "both sides were waiting: did the solver end its line, and flush?";

const SOLVER_DEAF: &str = "the solver is not reading: the judge's replies have filled its input";

const ENDED_EARLY: &str = "the solver ended while the interactor was waiting, which then crashed:";

const NEEDS_CHECKER: &str = "what the interactor wrote is not the answer: name the problem's \
                             `checker`, or give no answer if it has none";

pub fn judge(
    solver: Job,
    interactor: &Examiner,
    checker: Option<&Examiner>,
    input: &[u8],
    answer: Option<&[u8]>,
) -> Result<Judgement> {
    let (call, limits) = (interactor.call(input, b"", answer.unwrap_or_default())?, solver.limits);
    let dialogue = match dialogue::run(solver, call.job(), |status| interactor.objects(status)) {
        Ok(dialogue) => dialogue,
        Err(error) => return interactor.blame_if_unstarted(error).map(Judgement::unrun),
    };
    let mut outcome = in_order(&dialogue, call.ruling(&dialogue.interactor), limits);
    if outcome.is_ok() {
        outcome = match (checker, answer) {
            (Some(checker), Some(answer)) => checker.check(input, &call.output()?, answer)?,
            (Some(_), None) => Err(Verdict::NotJudged.because("the checker needs an answer")),
            (None, Some(answer)) => without_checker(&call.output()?, answer),
            (None, None) => Ok(()),
        };
    }
    let outcome = outcome.map_err(|failure| match failure.verdict.is_undecided() {
        true => failure,
        false => failure.and(&last_words(&dialogue.transcript)),
    });
    Ok(Judgement::of(dialogue.solver, outcome))
}

/// A testlib interactor may accept any dialogue, and leave the verdict to a checker of what it has
/// `written`. Or that is only a note, such as a count of queries.
fn without_checker(written: &[u8], answer: &[u8]) -> Outcome {
    if written.trim_ascii().is_empty() || answer.trim_ascii().is_empty() {
        return Ok(());
    }
    compare::texts(TextRule::strict(Spacing::Tokens), answer, written)
        .map_err(|difference| Verdict::NotJudged.because(NEEDS_CHECKER).and(&difference.detail))
}

fn in_order(dialogue: &Dialogue, ruling: Outcome, limits: Limits) -> Outcome {
    let solver = verdict::succeeded(&dialogue.solver, limits);
    let is_late = dialogue.solver.exceeded == Some(Resource::Time);
    match dialogue.ending {
        Ending::ByInteractor => ruling,
        Ending::BothWaited if is_late => solver.map_err(|failure| failure.and(BOTH_WAITED)),
        Ending::SolverDeaf if is_late => solver.map_err(|failure| failure.and(SOLVER_DEAF)),
        Ending::BothWaited | Ending::SolverDeaf | Ending::SolverStopped => solver,
        Ending::BySolver => solver.and(ruling.map_err(|failure| {
            match failure.verdict.blames_the_judge() && examiner::crashed(&dialogue.interactor) {
                true => Verdict::WrongAnswer.because(ENDED_EARLY).and(&failure.detail),
                false => failure,
            }
        })),
    }
}

/// The last lines of the dialogue, each after its speaker.
fn last_words(transcript: &[(Speaker, Vec<u8>)]) -> String {
    if transcript.is_empty() {
        return "neither side said anything".into();
    }
    let turns = transcript.chunk_by(|a, b| a.0 == b.0).map(|pieces| {
        let speaker = if pieces[0].0 == Speaker::Solver { "solver:" } else { "judge: " };
        let said = pieces.iter().map(|(_, piece)| &piece[..]).collect_vec().concat();
        let lines = diff::abridged(&said, 0, SHOWN_LINES);
        let mut turn = lines.split('\n').map(|line| format!("{speaker} {line}")).join("\n");
        if !said.ends_with(b"\n") {
            turn += " (no line end)";
        }
        turn
    });
    let shown = diff::abridged(turns.collect_vec().join("\n").as_bytes(), 0, SHOWN_LINES);
    format!("the end of the dialogue:\n{}", diff::indent(&shown))
}
