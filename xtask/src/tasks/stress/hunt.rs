//! The search for an input on which the solver fails, and then for a smaller one.
//!
//! ```text
//! generator ──inputs──▶ oracle ──inputs and answers──▶ solver and referee
//! ```
//!
//! The three work at once, each on its own case. Cases reach the solver in order, so a seed always
//! gives the same first failure. Shrinking goes in turns, since each input depends on the verdict
//! on the last.

use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use indicatif::ProgressBar;
use stresskit::wire;

use crate::judge::verdict::Verdict;
use crate::judge::Referee;
use crate::process::{self, cleanup, Program};
use crate::tasks::stress::finding::Finding;
use crate::tasks::stress::kit::{KitProcess, LOOK_AHEAD};
use crate::tasks::stress::oracle::{blame, Answers, Oracle, Solved};

/// It matters for time-outs, where every failing candidate costs the whole time limit.
const TIME_TO_SHRINK: Duration = Duration::from_secs(20);

/// How often to ask whether the generator and the oracle have stopped.
const STOP_POLL: Duration = Duration::from_millis(1);

pub struct Hunt {
    pub solver: Program,
    pub referee: Referee,
    pub kit: PathBuf,
    pub answers: Answers,
    pub seed: u64,
    pub bar: ProgressBar,
    /// How many runs got a score, and so were neither right nor wrong.
    pub scored: AtomicU64,
}

impl Hunt {
    /// The first of the seed's cases up to `last` that fails, with its number.
    pub fn first_failure(&self, last: u64) -> Result<Option<(u64, Finding)>> {
        let mut first = 1;
        while let Some((case, finding)) = self.try_cases(first..=last)? {
            if !matches!(finding.failure.verdict, Verdict::TimeLimit | Verdict::MemoryLimit) {
                return Ok(Some((case, finding)));
            }
            // The solver shared the machine with the kit, so it gets a run of its own.
            match self.try_solver(finding.case).with_context(|| self.place(case))? {
                Some(finding) => return Ok(Some((case, finding))),
                None => first = case + 1,
            }
        }
        Ok(None)
    }

    /// The simplest failure that the kit finds in time, starting from that of `case`.
    pub fn shrink(&self, case: u64, mut smallest: Finding) -> Finding {
        if let Err(error) = self.try_simpler(case, &mut smallest) {
            self.bar.suspend(|| eprintln!("warning: shrinking stopped early: {error:#}"));
        }
        smallest
    }

    pub fn place(&self, case: u64) -> String {
        format!("case {case} of seed {}", self.seed)
    }

    fn try_cases(&self, cases: RangeInclusive<u64>) -> Result<Option<(u64, Finding)>> {
        let (sender, solved) = mpsc::sync_channel(LOOK_AHEAD);
        thread::scope(|scope| {
            let supplier = scope.spawn(|| {
                let sender = sender;
                if let Err(error) = self.supply(&cases, &sender) {
                    // It takes its place in the queue, since an earlier case may yet fail.
                    let _ = sender.send(Err(error));
                }
            });
            let found = self.consume(cases.clone(), solved);
            // The oracle may be hanging on a case that no longer matters.
            while !supplier.is_finished() {
                cleanup::kill_children();
                thread::sleep(STOP_POLL);
            }
            found
        })
    }

    fn supply(
        &self,
        cases: &RangeInclusive<u64>,
        solved: &SyncSender<Result<Solved>>,
    ) -> Result<()> {
        let mut oracle = self.oracle()?;
        let mut generator = self.generator("generate", &[*cases.start(), *cases.end()])?;
        while let Some(input) = generator.receive().context("the generator failed")? {
            if solved.send(Ok(oracle.solve(input)?)).is_err() {
                break;
            }
        }
        Ok(())
    }

    fn consume(
        &self,
        cases: RangeInclusive<u64>,
        solved: Receiver<Result<Solved>>,
    ) -> Result<Option<(u64, Finding)>> {
        let receive = || solved.recv().ok().context("the generator ended")?;
        let try_next = || self.try_solver(receive()?);
        for case in cases {
            if let Some(finding) = try_next().with_context(|| self.place(case))? {
                return Ok(Some((case, finding)));
            }
            self.bar.set_position(case);
        }
        Ok(None)
    }

    /// The kit offers ever simpler inputs, and is told of each whether the solver failed.
    fn try_simpler(&self, case: u64, smallest: &mut Finding) -> Result<()> {
        let started = Instant::now();
        let (mut oracle, mut generator) = (self.oracle()?, self.generator("shrink", &[case])?);
        while started.elapsed() < TIME_TO_SHRINK {
            let size = smallest.case.input.len();
            self.bar.set_message(format!("shrinking a failure: {size} bytes"));
            let Some(input) = generator.receive().context("the generator failed")? else { break };
            match self.try_solver(oracle.solve(input)?)? {
                Some(smaller) => {
                    *smallest = smaller;
                    generator.send(wire::FAILED)?;
                }
                None => generator.send(wire::PASSED)?,
            }
        }
        Ok(())
    }

    fn try_solver(&self, case: Solved) -> Result<Option<Finding>> {
        let input = process::input(case.input.as_bytes())?;
        let judged = self.referee.judge_input(&self.solver, &input, case.expected.as_slice())?;
        let Err(failure) = judged.outcome else { return Ok(None) };
        match failure.verdict {
            Verdict::CheckerFailed => Err(failure).context(blame("checker", &case.input)),
            Verdict::InteractorFailed => Err(failure).context(blame("interactor", &case.input)),
            Verdict::NotJudged => Err(failure.into()),
            Verdict::Score => {
                self.scored.fetch_add(1, Ordering::Relaxed);
                Ok(None)
            }
            _ => {
                let actual = judged.run.map(|run| self.referee.output(&run).into());
                Ok(Some(Finding { case, actual: actual.unwrap_or_default(), failure }))
            }
        }
    }

    fn oracle(&self) -> Result<Oracle<'_>> {
        Oracle::start(&self.kit, &self.answers, &self.referee)
    }

    fn generator(&self, mode: &str, cases: &[u64]) -> Result<KitProcess> {
        // Another person's program owes nothing to inputs beyond the statement.
        let rules = match self.answers {
            Answers::From(_) => wire::WITHIN_STATEMENT,
            _ => wire::ANY_INPUT,
        };
        let numbers: Vec<_> = [self.seed].iter().chain(cases).map(u64::to_string).collect();
        let args = [mode, rules].into_iter().chain(numbers.iter().map(String::as_str));
        KitProcess::start(&self.kit, &args.collect::<Vec<_>>())
    }
}
