//! Skipping cycles, against taking every step.

use std::hash::{Hash, Hasher};

use crate::random::for_seeds;

/// All states have one hash, so only a full comparison tells them apart.
#[derive(Clone, Debug, PartialEq, Eq)]
struct State(u64);

impl Hash for State {
    fn hash<H: Hasher>(&self, _: &mut H) {}
}

#[test]
fn skipping_cycles_ends_in_the_same_state() {
    for_seeds(500, |rng| {
        let (lead, cycle) = (rng.u64(..200), rng.u64(1..60));
        let next = |at| if at + 1 < lead + cycle { at + 1 } else { lead };
        let few = rng.u64(..600);
        let many = u64::MAX - rng.u64(..100);
        let ends =
            [(few, (0..few).fold(0, |at, _| next(at))), (many, lead + (many - lead) % cycle)];
        for (rounds, end) in ends {
            let mut steps = 0;
            let step = |State(at)| {
                steps += 1;
                State(next(at))
            };
            assert_eq!(gridcore::repeat(State(0), rounds, step), State(end));
            assert!(steps <= rounds.min(9 * lead / 8 + 2 * cycle), "{steps}");
        }
    });
}
