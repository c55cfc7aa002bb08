//! The part of `check-all` that tests each problem's bundle, as many at once as there are cores.

use std::num::NonZero;
use std::time::{Duration, Instant};
use std::{iter, panic, thread};

use anyhow::Result;

use crate::tasks::bundle;
use crate::tasks::check::report::{Fault, Report};
use crate::workspace::{Problem, Workspace};

/// A bundle's size, and how long it took to make and test.
type Tested = Result<(usize, Duration)>;

pub fn check(workspace: &Workspace, problems: &[Problem], report: &mut Report) {
    let test = |problem: &Problem| -> Tested {
        let began = Instant::now();
        Ok((bundle::check(workspace, problem)?, began.elapsed()))
    };
    for (problem, tested) in iter::zip(problems, side_by_side(problems, test)) {
        let name = format!("{} as a bundle", problem.name);
        // It may have passed its time limit only because it shared the machine.
        match tested.or_else(|error| if problems.len() > 1 { test(problem) } else { Err(error) }) {
            Ok((size, time)) => report.pass(&format!("{name} of {size} bytes"), Some(time)),
            Err(error) => report.fault(&name, Fault::BadBundle, error),
        }
    }
}

/// The results come in the order of the problems.
fn side_by_side(problems: &[Problem], test: impl Fn(&Problem) -> Tested + Sync) -> Vec<Tested> {
    let cores = thread::available_parallelism().map_or(1, NonZero::get);
    let shares = problems.chunks(problems.len().div_ceil(cores).max(1));
    thread::scope(|scope| {
        let workers =
            Vec::from_iter(shares.map(|it| scope.spawn(|| Vec::from_iter(it.iter().map(&test)))));
        let ends = workers.into_iter().map(|worker| worker.join());
        ends.flat_map(|end| end.unwrap_or_else(|panic| panic::resume_unwind(panic))).collect()
    })
}
