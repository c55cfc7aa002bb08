//! The guard against a walk in which it pays to wait.
//!
//! A wait that keeps the state leads to a node that has been reached, so a search never takes it.
//! That is wrong if a closure gives a better answer later. So a walk that may wait notes each step
//! that was refused or dear, and asks about it again.

use super::rules::{Pricing, Rules, Step};
use super::search::{Link, Search};

/// A step is asked about after each of this many waits, and after more in a search's first doubts.
const NEAR_WAITS: usize = 16;
const EARLY_WAITS: usize = 1024;
/// It is also asked about after this many, for a door that opens late and stays open.
const FAR_WAITS: usize = 1 << 20;

impl<const N: usize, R: Rules<N>, L: Link> Search<'_, N, R, L> {
    /// Notes a fault if `step`, which starts at `key`, would end sooner after some waits.
    pub fn check_waiting(&mut self, key: u64, step: Step<N>) {
        let wait = Step { to: step.from, offset: [0; N], way: self.wait.unwrap_or(0), ..step };
        if let Some((_, waited)) = self.take(key, wait).filter(|&(state, _)| state == step.state) {
            self.doubts_checked += 1;
            let pause = self.rules.cost.distance(waited, step.from, 0) - step.distance;
            let waits = (1..NEAR_WAITS + EARLY_WAITS / self.doubts_checked).chain([FAR_WAITS]);
            let mut arrival = |delay: usize| {
                let distance = step.distance.saturating_add(delay);
                let (_, key) = self.take(key, Step { distance, ..step })?;
                Some(self.rules.cost.distance(key, step.to, 0).saturating_add(delay))
            };
            let now = arrival(0).unwrap_or(usize::MAX);
            let delays = waits.map(|waits| pause.saturating_mul(waits));
            let mut delays = delays.take_while(|&delay| 0 < delay && delay < now - step.distance);
            if delays.any(|delay| arrival(delay).is_some_and(|later| later < now)) {
                self.fault =
                    Some("waiting would pay: make the time the state, with `timed` or `states`");
            }
        }
    }
}
