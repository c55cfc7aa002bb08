//! Runs programs as a problem's judge would, and judges what they answer.

use std::fs::File;
use std::path::Path;

use anyhow::{ensure, Context, Result};

use crate::judge::checker::Checker;
use crate::judge::compare;
use crate::judge::fixture::{Fixture, Origin};
use crate::judge::verdict::{self, Failure, Verdict};
use crate::process::{Job, Limits, Program, Run, ScratchDir, Start, Stdout, Usage};
use crate::settings::{CheckerStyle, Comparison, DataFiles, TextRule};
use crate::workspace::Problem;
use crate::{cargo, text};

/// A problem's limits, files and comparison, ready to use.
#[derive(Clone)]
pub struct Referee {
    limits: Limits,
    start: Start,
    files: DataFiles,
    arbiter: Arbiter,
}

/// What has the last word on an output.
#[derive(Clone)]
enum Arbiter {
    Text(TextRule),
    Checker(Checker),
}

/// How a solver did on one fixture.
pub struct Judgement {
    /// `None` for a bad fixture.
    pub run: Option<Run>,
    pub outcome: Result<(), Failure>,
}

impl Referee {
    /// One that compares bytes, for programs that use the standard streams.
    pub fn exact(limits: Limits) -> Self {
        let arbiter = Arbiter::Text(TextRule::Exact);
        Self { limits, start: Start::Clean, files: DataFiles::default(), arbiter }
    }

    /// The problem's own. If its kit is the checker, this builds the kit.
    pub fn of(problem: &Problem) -> Result<Self> {
        let Problem { name, judging, .. } = problem;
        ensure!(!judging.is_interactive, "{name} is interactive, so xtask cannot run it");
        let checker = |program, style| Checker {
            program,
            style,
            dir: problem.dir.clone(),
            start: Start::Clean,
        };
        let arbiter = match &judging.comparison {
            Comparison::Text(rule) => Arbiter::Text(*rule),
            Comparison::Command(program, style) => {
                Arbiter::Checker(checker(program.clone(), *style))
            }
            Comparison::Kit => {
                let executable = cargo::build_kit(problem)?.with_context(|| {
                    format!("`compare = \"kit\"` needs an example `{name}-kit` (see docs/kits.md)")
                })?;
                let program = Program { executable, args: vec!["check".into()] };
                Arbiter::Checker(checker(program, CheckerStyle::Testlib))
            }
        };
        Ok(Self { files: judging.files.clone(), arbiter, ..Self::exact(problem.limits) })
    }

    pub fn with_limits(self, limits: Limits) -> Self {
        Self { limits, ..self }
    }

    /// For the solver and the checker.
    pub fn with_start(mut self, start: Start) -> Self {
        if let Arbiter::Checker(checker) = &mut self.arbiter {
            checker.start = start;
        }
        Self { start, ..self }
    }

    /// Runs the solver on a fixture, and judges the run.
    pub fn judge_fixture(&self, solver: &Program, fixture: &Fixture) -> Result<Judgement> {
        let input = match fixture.open() {
            Ok(input) => input,
            Err(failure) => return Ok(Judgement { run: None, outcome: Err(failure) }),
        };
        let mut referee = self.clone();
        for file in &fixture.expected {
            referee.limits.output = referee.limits.output.max(2 * fs_err::metadata(file)?.len());
        }
        let run = referee.run_solver(solver, &input)?;

        let mut outcome = match fixture.is_invalid() {
            true => verdict::refused(&run, referee.limits),
            false => referee.finished(&run),
        };
        if fixture.is_invalid() && matches!(self.arbiter, Arbiter::Checker(_)) {
            // A checker is written for valid inputs and whole answers.
            referee.arbiter = Arbiter::Text(TextRule::Tokens { tolerance: None });
        }
        let output = self.output(&run);
        for file in &fixture.expected {
            let expected = self.read_expected(file, fixture.origin, output)?;
            outcome = outcome.and_then(|()| referee.compare(&input, output, &expected));
        }
        Ok(Judgement { run: Some(run), outcome })
    }

    /// Runs the solver under the limits. If the input is a named file, standard input is empty.
    pub fn run_solver(&self, solver: &Program, input: &File) -> Result<Run> {
        let stdin = self.files.input.is_none().then_some(input);
        let job = Job { stdin, start: self.start, ..Job::new(solver.command(), self.limits) };
        self.run(solver, input, job)
    }

    /// Judges a run of the solver on a valid input.
    pub fn judge(&self, input: &File, run: &Run, expected: &[u8]) -> Result<(), Failure> {
        self.finished(run)?;
        self.compare(input, self.output(run), expected)
    }

    /// What a run of the solver answered, in the place where the problem asks for it.
    pub fn output<'a>(&self, run: &'a Run) -> &'a [u8] {
        match self.files.output {
            Some(_) => run.output_file.as_deref().unwrap_or_default(),
            None => &run.stdout,
        }
    }

    /// The answer of a program that is trusted, such as an oracle or a baseline.
    pub fn reference_answer(&self, program: &Program, input: &File) -> Result<Vec<u8>> {
        let run = self.run_trusted(program, input, Stdout::Keep)?;
        Ok(text::without_crlf(run.output_file.unwrap_or(run.stdout)))
    }

    /// What a program uses, once its answer has been checked.
    pub fn time(&self, program: &Program, input: &File) -> Result<Usage> {
        Ok(self.run_trusted(program, input, Stdout::Discard)?.usage)
    }

    /// With ample limits, and free to use either the problem's files or the standard streams.
    fn run_trusted(&self, program: &Program, input: &File, stdout: Stdout) -> Result<Run> {
        let job = Job { stdin: Some(input), stdout, ..Job::new(program.command(), Limits::AMPLE) };
        let run = self.run(program, input, job)?;
        verdict::finished(&run, Limits::AMPLE)?;
        Ok(run)
    }

    /// Runs `job`, in a scratch folder if the problem names files.
    fn run(&self, program: &Program, input: &File, job: Job) -> Result<Run> {
        if self.files == DataFiles::default() {
            return job.run();
        }
        let folder = ScratchDir::new()?;
        if let Some(name) = &self.files.input {
            folder.copy(name.as_str(), input)?;
        }
        let output_file = self.files.output.as_ref().map(|name| folder.path().join(name.as_str()));
        Job { command: program.command_in(folder.path()), output_file, ..job }.run()
    }

    /// The run must end well, and leave the output file if there is to be one.
    fn finished(&self, run: &Run) -> Result<(), Failure> {
        verdict::finished(run, self.limits)?;
        match (&self.files.output, &run.output_file) {
            (Some(name), None) => {
                Err(Verdict::WrongAnswer.because(format!("{} was not written", name.as_str())))
            }
            _ => Ok(()),
        }
    }

    fn compare(&self, input: &File, output: &[u8], expected: &[u8]) -> Result<(), Failure> {
        match &self.arbiter {
            Arbiter::Text(rule) => compare::texts(*rule, expected, output),
            Arbiter::Checker(checker) => checker.check(input, output, expected),
        }
    }

    /// The file's text, without the byte-order mark and CRLF that it may have been saved with.
    /// Those count in the project's own exact fixtures, and where the solver prints them too.
    fn read_expected(&self, file: &Path, origin: Origin, output: &[u8]) -> Result<Vec<u8>> {
        let bytes = fs_err::read(file)?;
        let is_exact = matches!(self.arbiter, Arbiter::Text(TextRule::Exact));
        if is_exact && (origin == Origin::Project || bytes == output) {
            return Ok(bytes);
        }
        Ok(text::without_crlf(text::decoded(bytes)))
    }
}
