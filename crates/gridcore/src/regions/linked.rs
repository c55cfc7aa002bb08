//! Regions in which a rule may part two neighbours.
//!
//! For each offset, a grid holds the cells that are linked to their neighbour at that offset. The
//! grid for the step to the left gives the runs. Those for the other offsets give the unions.

use super::runs::{backward_offsets, moved_left, Runs};
use crate::grid::bits::ones;
use crate::grid::{size, Grid};

impl<const N: usize> Runs<N> {
    /// The runs of `open`, joined by each step that `links`, given its two ends and the place of its
    /// offset in `offsets`.
    pub fn linked_by(
        open: &Grid<N>,
        offsets: &[[isize; N]],
        links: impl Fn([usize; N], [usize; N], usize) -> bool,
    ) -> Self {
        let linked = |offset: [isize; N]| {
            let ways_by = |by| (0..offsets.len()).filter(|&way| offsets[way] == by).collect();
            let [there, back]: [Vec<_>; 2] = [offset, offset.map(|by| -by)].map(ways_by);
            Grid::from_stretches(open.size(), |first, _| {
                let ends = |bit| {
                    let mut cell = first;
                    cell[N - 1] += bit;
                    (cell, size::moved(cell, offset))
                };
                let mut linked = 0;
                let both_open = open.stretch_at(first, [0; N]) & open.stretch_at(first, offset);
                for &way in &there {
                    for (bit, (from, to)) in ones(both_open & !linked).map(|bit| (bit, ends(bit))) {
                        linked |= u64::from(links(from, to, way)) << bit;
                    }
                }
                for &way in &back {
                    for (bit, (to, from)) in ones(both_open & !linked).map(|bit| (bit, ends(bit))) {
                        linked |= u64::from(links(from, to, way)) << bit;
                    }
                }
                linked
            })
        };
        let (left, mut backward) = (moved_left([0; N]), backward_offsets(open, offsets));
        let goes_on = linked(left);
        let mut runs = Runs::new(open, Some(&goes_on));
        backward.remove(&left);
        for offset in backward {
            let unions = linked(offset);
            let unions = Grid::from_stretches(open.size(), |first, _| {
                let contacts = unions.stretch_at(first, [0; N]);
                let same_runs =
                    goes_on.stretch_at(first, [0; N]) & goes_on.stretch_at(first, offset);
                // A contact adds nothing if the one on its left joins the same two runs.
                contacts & !(contacts << 1 & same_runs)
            });
            unions.iter().for_each(|cell| runs.join_cells(cell, size::moved(cell, offset)));
        }
        runs
    }
}
