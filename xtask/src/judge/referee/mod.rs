//! Runs programs as a problem's judge would, and judges what they answer.

use std::fs::File;
use std::path::Path;

use anyhow::{Context, Result};

use crate::judge::examiner::{self, Examiner};
use crate::judge::fixture::{Fixture, Origin};
use crate::judge::stage::Stage;
use crate::judge::verdict::{self, Failure, Judgement, Outcome, Verdict};
use crate::judge::{compare, diff, interaction};
use crate::process::{self, Job, Limits, Program, Run, Stdout, Usage};
use crate::settings::{CheckerStyle, Comparison, JudgeProgram, Judging};
use crate::settings::{Spacing, TextRule};
use crate::workspace::{Problem, Workspace};
use crate::{cargo, text};

/// How many of the first lines, and of the last, are shown of an output that cannot be judged.
const SHOWN_LINES: usize = 20;

/// A problem's limits, files, comparison and interactor, ready to use.
#[derive(Clone)]
pub struct Referee {
    stage: Stage,
    arbiter: Arbiter,
    interactor: Option<Examiner>,
    inputs: InputForm,
}

/// What has the last word on an output.
#[derive(Clone)]
enum Arbiter {
    Text(TextRule),
    Checker(Examiner),
}

/// How a fixture's input reaches the solver.
#[derive(Clone, Copy)]
enum InputForm {
    AsSaved,
    /// As a judge would hold it.
    Plain,
}

impl Referee {
    /// The problem's own. If its kit is the checker or the interactor, this builds the kit.
    pub fn of(workspace: &Workspace, problem: &Problem) -> Result<Self> {
        let kit = problem.judging.needs_kit().then(|| cargo::build_kit(workspace, problem));
        Self::with_kit(problem, kit.transpose()?.flatten().as_deref())
    }

    /// As [`Referee::of`], given the problem's kit if it has one.
    pub fn with_kit(problem: &Problem, kit: Option<&Path>) -> Result<Self> {
        let Problem { name, judging, limits, dir, .. } = problem;
        problem.require_interactor()?;
        Self::new(judging, *limits, dir, kit).with_context(|| {
            format!(
                "to be judged by its kit, {name} needs an example `{name}-kit` (see docs/kits.md \
                 in gridcore's repository)"
            )
        })
    }

    /// `None` if it needs a kit, and has none.
    fn new(judging: &Judging, limits: Limits, dir: &Path, kit: Option<&Path>) -> Option<Self> {
        let examiner = |source: &JudgeProgram, kit_part: &str, failed| {
            let (program, style, flags) = match source {
                JudgeProgram::Command { program, style, flags } => {
                    (program.clone(), *style, flags.clone())
                }
                JudgeProgram::Kit => {
                    let program = Program { executable: kit?.into(), args: vec![kit_part.into()] };
                    (program, CheckerStyle::Testlib, Vec::new())
                }
            };
            let (dir, limits) = (dir.to_owned(), examiner::LIMITS);
            Some(Examiner { program, style, flags, dir, limits, failed })
        };
        let arbiter = match &judging.comparison {
            Comparison::Text(rule) => Arbiter::Text(*rule),
            Comparison::Checker(source) => {
                Arbiter::Checker(examiner(source, "check", Verdict::CheckerFailed)?)
            }
        };
        let interactor = match &judging.interactor {
            Some(source) => Some(examiner(source, "interact", Verdict::InteractorFailed)?),
            None => None,
        };
        let stage = Stage { limits, files: judging.files.clone() };
        Some(Self { stage, arbiter, interactor, inputs: InputForm::AsSaved })
    }

    pub fn with_limits(self, limits: Limits) -> Self {
        Self { stage: Stage { limits, ..self.stage }, ..self }
    }

    /// Gives each fixture's input as a judge would hold it, which is all that a bundle reads.
    pub fn with_plain_inputs(self) -> Self {
        Self { inputs: InputForm::Plain, ..self }
    }

    /// Whether a verdict takes a right answer. An interactor on its own does without.
    pub fn needs_answers(&self) -> bool {
        self.interactor.is_none() || self.checker().is_some()
    }

    /// Runs the solver on a fixture, and judges the run.
    pub fn judge_fixture(&self, solver: &Program, fixture: &Fixture) -> Result<Judgement> {
        let (mut input, answers) = match self.read(fixture) {
            Ok(texts) => texts,
            Err(failure) => return Ok(Judgement::unrun(failure)),
        };
        if let InputForm::Plain = self.inputs {
            input = process::input(&plaintext::plain(&process::contents(&input)?))?;
        }
        let mut referee = self.clone();
        let most_output = &mut referee.stage.limits.output;
        *most_output = answers.iter().map(|it| 2 * it.len() as u64).fold(*most_output, u64::max);
        match fixture.is_invalid() {
            true => referee.judge_refusal(solver, &input, &answers),
            false => referee.judge_input(solver, &input, &answers),
        }
    }

    /// Runs the solver on a valid input. Its output must match each of the `answers`.
    pub fn judge_input(
        &self,
        solver: &Program,
        input: &File,
        answers: &[Vec<u8>],
    ) -> Result<Judgement> {
        if let Some(interactor) = &self.interactor {
            let job = Job::new(solver.command(), self.stage.limits);
            let input = text::cleaned(&process::contents(input)?);
            let answer = answers.first().map(|saved| text::cleaned(saved));
            return interaction::judge(job, interactor, self.checker(), &input, answer.as_deref());
        }
        let run = self.stage.run_solver(solver, input)?;
        let mut outcome = self.stage.finished(&run);
        if outcome.is_ok() && answers.is_empty() {
            outcome = Err(unjudged(self.output(&run)));
        }
        for answer in answers {
            if outcome.is_ok() {
                outcome = self.compare(input, self.output(&run), answer)?;
            }
        }
        Ok(Judgement::of(run, outcome))
    }

    /// Runs the solver on an invalid input. The `answers` are those that come before its refusal.
    fn judge_refusal(
        &self,
        solver: &Program,
        input: &File,
        answers: &[Vec<u8>],
    ) -> Result<Judgement> {
        let rule = match self.arbiter {
            Arbiter::Text(rule) => rule,
            // A checker is written for valid inputs and whole answers.
            Arbiter::Checker(_) => TextRule::strict(Spacing::Tokens),
        };
        let run = self.stage.run_solver(solver, input)?;
        let outcome = verdict::refused(&run, self.stage.limits).and_then(|()| {
            answers.iter().try_for_each(|answer| compare_saved(rule, answer, self.output(&run)))
        });
        Ok(Judgement::of(run, outcome))
    }

    /// What a run of the solver answered, in the place where the problem asks for it.
    pub fn output<'a>(&self, run: &'a Run) -> &'a [u8] {
        self.stage.output(run)
    }

    /// The answer of a program that is trusted, such as an oracle or a baseline.
    pub fn reference_answer(&self, program: &Program, input: &File) -> Result<Vec<u8>> {
        let run = self.stage.run_trusted(program, input, Stdout::Keep)?;
        Ok(text::without_crlf(run.output_file.unwrap_or(run.stdout)))
    }

    /// What a program uses, once its answer has been checked.
    pub fn time(&self, program: &Program, input: &File) -> Result<Usage> {
        Ok(self.stage.run_trusted(program, input, Stdout::Discard)?.usage)
    }

    fn checker(&self) -> Option<&Examiner> {
        match &self.arbiter {
            Arbiter::Text(_) => None,
            Arbiter::Checker(checker) => Some(checker),
        }
    }

    /// The fixture's input and answers. Only a problem's own fixtures may lack an answer.
    fn read(&self, fixture: &Fixture) -> Result<(File, Vec<Vec<u8>>), Failure> {
        let bad = |fault: String| Verdict::BadFixture.because(text::escaped(&fault));
        let input = fixture.open().map_err(|failure| bad(failure.detail))?;
        if fixture.lacks_answer() && fixture.origin == Origin::User && self.needs_answers() {
            return Err(verdict::no_answer(&fixture.name));
        }
        let answers: Result<_, _> = fixture.expected.iter().map(fs_err::read).collect();
        Ok((input, answers.map_err(|error| bad(error.to_string()))?))
    }

    fn compare(&self, input: &File, output: &[u8], answer: &[u8]) -> Result<Outcome> {
        match &self.arbiter {
            Arbiter::Text(rule) => Ok(compare_saved(*rule, answer, output)),
            Arbiter::Checker(checker) => {
                let input = text::cleaned(&process::contents(input)?);
                checker.check(&input, output, &text::cleaned(answer))
            }
        }
    }
}

/// The answer is cleaned as an input is. A solver may also print the very bytes that were saved.
fn compare_saved(rule: TextRule, saved: &[u8], output: &[u8]) -> Outcome {
    compare::texts(rule, saved, output)
        .or_else(|_| compare::texts(rule, &text::cleaned(saved), output))
}

fn unjudged(output: &[u8]) -> Failure {
    let shown = match output.trim_ascii() {
        b"" => "(nothing)".into(),
        _ => diff::abridged(output, SHOWN_LINES, SHOWN_LINES),
    };
    Verdict::NotJudged.because("no answer is known; the output is:").and(&diff::indent(&shown))
}

#[cfg(all(test, unix))]
mod tests;
