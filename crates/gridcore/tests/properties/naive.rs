//! Oracles that share nothing with the library: ordered sets and maps, and no queue.

use std::collections::{BTreeMap, BTreeSet};

use itertools::Itertools;

pub type Cells<const N: usize> = BTreeSet<[usize; N]>;

/// Every cell of a grid of this size, in reading order.
pub fn cells<const N: usize>(size: [usize; N]) -> impl Iterator<Item = [usize; N]> {
    size.iter().map(|&side| 0..side).multi_cartesian_product().map(|cell| cell.try_into().unwrap())
}

/// The offsets of at most one step along each axis, and along at most `axes` of them.
pub fn offsets<const N: usize>(axes: usize) -> Vec<[isize; N]> {
    let cube = cells([3; N]).map(|cell| cell.map(|place| place as isize - 1));
    cube.filter(|offset| (1..=axes).contains(&offset.iter().filter(|&&by| by != 0).count()))
        .collect()
}

/// The open cells at `offsets` from `from`.
pub fn around<const N: usize>(
    open: &Cells<N>,
    from: [usize; N],
    offsets: &[[isize; N]],
) -> Vec<[usize; N]> {
    let moved = |by: &[isize; N]| std::array::from_fn(|i| from[i].wrapping_add_signed(by[i]));
    offsets.iter().map(moved).filter(|to| open.contains(to)).collect()
}

/// The least cost of each state. `steps` gives the next states, and what each step costs.
pub fn costs<S: Ord + Copy>(
    sources: impl IntoIterator<Item = S>,
    steps: impl Fn(S) -> Vec<(S, usize)>,
) -> BTreeMap<S, usize> {
    timed_costs(sources.into_iter().map(|source| (source, 0)), |from, so_far| {
        steps(from).into_iter().map(|(to, cost)| (to, so_far + cost)).collect()
    })
}

/// The same where sources have costs, and `steps` is given the cost so far and gives the whole cost
/// of each next state. It lowers costs until none changes.
pub fn timed_costs<S: Ord + Copy>(
    sources: impl IntoIterator<Item = (S, usize)>,
    steps: impl Fn(S, usize) -> Vec<(S, usize)>,
) -> BTreeMap<S, usize> {
    let mut costs: BTreeMap<S, usize> = sources.into_iter().collect();
    let mut changed: BTreeSet<S> = costs.keys().copied().collect();
    while !changed.is_empty() {
        for from in std::mem::take(&mut changed) {
            for (to, cost) in steps(from, costs[&from]) {
                if costs.get(&to).map_or(true, |&known| cost < known) {
                    costs.insert(to, cost);
                    changed.insert(to);
                }
            }
        }
    }
    costs
}

/// The steps between face neighbours from `sources` to each cell within reach.
pub fn distances<const N: usize>(
    open: &Cells<N>,
    sources: &[[usize; N]],
) -> BTreeMap<[usize; N], usize> {
    let faces = offsets(1);
    let sources = sources.iter().copied().filter(|source| open.contains(source));
    costs(sources, |from| around(open, from, &faces).into_iter().map(|to| (to, 1)).collect())
}
