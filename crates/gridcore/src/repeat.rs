//! Skipping ahead in a process that comes round to an earlier state.

use std::collections::HashMap;
use std::hash::Hash;

use crate::hash::Quick;

/// The state after `rounds` calls of `step`. Once a state comes round again, the whole cycles that
/// are left are skipped. So the result of `step` must depend on the state alone.
///
/// ```
/// assert_eq!(gridcore::repeat(1, 1_000_000_000_000, |power| power * 2 % 100), 76);
/// ```
///
/// If a cycle of length c starts after s steps, this makes at most 9s / 8 + 2c steps. It keeps
/// O(log(s + c)) states, and compares them in full.
pub fn repeat<S: Clone + Eq + Hash>(mut state: S, rounds: u64, mut step: impl FnMut(S) -> S) -> S {
    let (mut kept, mut next_to_keep) = (HashMap::<S, u64, Quick>::default(), 0);
    for round in 0..rounds {
        if let Some(earlier) = kept.get(&state) {
            let left = (rounds - round) % (round - earlier);
            return (0..left).fold(state, |state, _| step(state));
        }
        // Any one state of the cycle reveals it, so the kept ones can be ever further apart.
        // Each gap is an eighth of the rounds so far, which gives the 9s / 8 above.
        if round == next_to_keep {
            kept.insert(state.clone(), round);
            next_to_keep += round / 8 + 1;
        }
        state = step(state);
    }
    state
}
