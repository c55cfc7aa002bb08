//! Runs a solver and an interactor with their standard streams crossed.
//!
//! ```text
//! solver ──pipe──▶ relay ──pipe──▶ interactor        each relay is a thread,
//! solver ◀──pipe── relay ◀──pipe── interactor        and notes what passes
//! ```
//!
//! Neither program sees the other's output end until the other has been reaped, and the interactor
//! not until it has also dealt with all that the solver said. So there is no race over who ended
//! first. Nor does either meet a closed pipe: a relay reads on regardless.
//!
//! Passing messages takes time that is nobody's fault. So the solver is charged its CPU time or,
//! if that is more, the silences during which the interactor was not at work. A dialogue in
//! which both do little ends at twice the solver's limit, with the interactor's added.

use std::collections::VecDeque;
use std::io::{self, PipeReader, PipeWriter, Read, Write};
use std::process::ExitStatus;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use anyhow::Result;

use crate::process::{probe, Job, Run, Running, TICK};

/// How many of the last reads from the pipes are kept, and the most bytes in one.
const KEPT_PIECES: usize = 256;
const PIECE_BYTES: usize = 8192;

/// The longest that the solver's end is kept from an interactor which is not seen to wait for more.
/// Only Linux tells when it does.
const GRACE: Duration = Duration::from_millis(if cfg!(target_os = "linux") { 2000 } else { 200 });

/// How long the relays get to finish. A process that has left its group could hold one for ever.
const LAST_WORDS: Duration = Duration::from_millis(100);

#[derive(Clone, Copy, PartialEq)]
pub enum Speaker {
    Solver,
    Interactor,
}

/// A finished dialogue.
pub struct Dialogue {
    pub solver: Run,
    pub interactor: Run,
    pub ending: Ending,
    /// The end of what was said, in order. A piece may hold several lines, or part of one.
    pub transcript: Vec<(Speaker, Vec<u8>)>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Ending {
    /// The solver ended by itself, and that may be why the interactor objects.
    BySolver,
    /// The interactor objected on its own, or passed a limit. How the solver ended tells nothing.
    ByInteractor,
    /// The solver passed a limit. How the interactor ended tells nothing.
    SolverStopped,
    /// The solver passed its time limit while it was waiting, and so was the interactor.
    BothWaited,
    /// The same, but the solver's input was full.
    SolverDeaf,
}

#[derive(Default)]
struct Transcript {
    pieces: VecDeque<(Speaker, Vec<u8>)>,
    /// Whether a piece has come since this was last cleared.
    has_news: bool,
    /// Whether the solver's input has yet to take the interactor's last piece.
    solver_lags: bool,
}

/// One of the two programs.
struct Party {
    running: Running,
    /// A second write end of its input, which hides the other's end while it is held.
    held_input: Option<PipeWriter>,
    /// The silences that it is charged for.
    silence: Duration,
}

/// Runs both jobs to the end. An interactor that ends with a status that `objects` ends it early.
pub fn run(solver: Job, interactor: Job, objects: impl Fn(ExitStatus) -> bool) -> Result<Dialogue> {
    let (mut interactor, to_interactor, from_interactor) = Party::start(interactor)?;
    let (mut solver, to_solver, from_solver) = Party::start(solver)?;
    let transcript = Arc::default();
    let relays = [
        relay(Speaker::Solver, from_solver, to_interactor, Arc::clone(&transcript)),
        relay(Speaker::Interactor, from_interactor, to_solver, Arc::clone(&transcript)),
    ];

    let ending = watch(&mut solver, &mut interactor, &relays[0], &transcript, objects)?;
    let (solver, interactor) = (solver.finish()?, interactor.finish()?);
    let deadline = Instant::now() + LAST_WORDS;
    while !relays.iter().all(JoinHandle::is_finished) && Instant::now() < deadline {
        thread::yield_now();
    }
    let transcript = lock(&transcript).pieces.drain(..).collect();
    Ok(Dialogue { solver, interactor, ending, transcript })
}

fn watch(
    solver: &mut Party,
    interactor: &mut Party,
    solvers_relay: &JoinHandle<()>,
    transcript: &Mutex<Transcript>,
    objects: impl Fn(ExitStatus) -> bool,
) -> Result<Ending> {
    let started = Instant::now();
    let (mut last_look, mut solvers_end) = (started, None);
    loop {
        thread::park_timeout(TICK);
        let solver_ended = solver.running.ends_within(Duration::ZERO)?;
        let interactor_ended = interactor.running.ends_within(Duration::ZERO)?;
        let is_hidden = interactor.held_input.is_some();
        if is_hidden && interactor.running.status().is_some_and(&objects) {
            return Ok(Ending::ByInteractor);
        }
        if solver_ended && interactor_ended {
            return Ok(Ending::BySolver);
        }

        let waited = std::mem::replace(&mut last_look, Instant::now()).elapsed();
        let is_silent = !std::mem::take(&mut lock(transcript).has_news);
        if solver_ended || (is_silent && interactor.is_busy() && !solver.is_busy()) {
            interactor.silence += waited;
        } else if is_silent {
            solver.silence += waited;
        }

        if interactor_ended {
            solver.held_input = None;
        } else {
            interactor.running.enforce_limits(interactor.silence);
        }
        if solver_ended {
            let has_caught_up = solvers_relay.is_finished() && interactor.waits();
            if has_caught_up || solvers_end.get_or_insert(last_look).elapsed() > GRACE {
                interactor.held_input = None;
            }
        } else {
            let if_stopped = match is_silent && !interactor_ended && !solver.is_busy() {
                true if lock(transcript).solver_lags => Ending::SolverDeaf,
                true => Ending::BothWaited,
                false => Ending::SolverStopped,
            };
            let overtime = started.elapsed().saturating_sub(interactor.running.limits.time);
            solver.running.enforce_limits(solver.time_taken(started).max(overtime / 2));
            if solver.running.was_stopped() {
                return Ok(if_stopped);
            }
        }
        if interactor.running.was_stopped() {
            return Ok(if is_hidden { Ending::ByInteractor } else { Ending::BySolver });
        }
    }
}

impl Party {
    /// Also returns the far ends of its input and its output.
    fn start(job: Job) -> Result<(Self, PipeWriter, PipeReader)> {
        let ((stdin, to_it), (from_it, stdout)) = (io::pipe()?, io::pipe()?);
        let running = Running::start(job, stdin.into(), Some(stdout.into()))?;
        let held_input = Some(to_it.try_clone()?);
        Ok((Self { running, held_input, silence: Duration::ZERO }, to_it, from_it))
    }

    fn is_busy(&self) -> bool {
        self.running.status().is_none() && probe::is_busy(self.running.id())
    }

    /// It is seen to wait for input, with nothing else to do.
    fn waits(&self) -> bool {
        probe::awaits_input(self.running.id()) && !self.is_busy()
    }

    fn time_taken(&self, started: Instant) -> Duration {
        // Where CPU time is not known, the clock may run to twice the limit.
        let cpu = probe::cpu_time(self.running.id()).unwrap_or(started.elapsed() / 2);
        cpu.max(self.silence)
    }

    fn finish(self) -> Result<Run> {
        // Where CPU time is not known the clock's stands in, and the watch has seen to that.
        self.running.finish(|usage| if cfg!(unix) { usage.cpu } else { Duration::ZERO })
    }
}

fn relay(
    speaker: Speaker,
    mut from: PipeReader,
    mut to: PipeWriter,
    transcript: Arc<Mutex<Transcript>>,
) -> JoinHandle<()> {
    thread::spawn(move || {
        let mut buffer = [0; PIECE_BYTES];
        while let Ok(len @ 1..) = from.read(&mut buffer) {
            lock(&transcript).note(speaker, &buffer[..len]);
            // It fails once the listener has ended, which the speaker is not to suffer for.
            let _ = to.write_all(&buffer[..len]);
            if speaker == Speaker::Interactor {
                lock(&transcript).solver_lags = false;
            }
        }
    })
}

impl Transcript {
    fn note(&mut self, speaker: Speaker, piece: &[u8]) {
        if self.pieces.len() == KEPT_PIECES {
            self.pieces.pop_front();
        }
        self.pieces.push_back((speaker, piece.to_vec()));
        self.has_news = true;
        self.solver_lags |= speaker == Speaker::Interactor;
    }
}

fn lock(transcript: &Mutex<Transcript>) -> MutexGuard<'_, Transcript> {
    transcript.lock().unwrap_or_else(PoisonError::into_inner)
}
