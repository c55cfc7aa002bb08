//! The part of `check-all` that tests each problem's bundle, as many at once as there are cores.

use std::num::NonZero;
use std::sync::Mutex;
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
    let queue = Mutex::new(problems.iter().enumerate());
    let next = || queue.lock().ok()?.next();
    let work = || Vec::from_iter(iter::from_fn(next).map(|(at, problem)| (at, test(problem))));
    let cores = thread::available_parallelism().map_or(1, NonZero::get);
    let mut results: Vec<_> = thread::scope(|scope| {
        let workers: Vec<_> = (0..cores).map(|_| scope.spawn(work)).collect();
        let ends = workers.into_iter().map(|worker| worker.join());
        ends.flat_map(|end| end.unwrap_or_else(|panic| panic::resume_unwind(panic))).collect()
    });
    results.sort_by_key(|(at, _)| *at);
    results.into_iter().map(|(_, tested)| tested).collect()
}
