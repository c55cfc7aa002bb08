//! Sums over boxes, additions to boxes, and the boxes of regions.

use std::ops::{Bound, Range};
use std::panic::catch_unwind;

use fastrand::Rng;
use gridcore::{BoxAdditions, Table};
use itertools::{assert_equal, Itertools};

use crate::naive;
use crate::random::{self, for_seeds, Case};

/// A box, which may be empty, and its cells.
fn any_box<const N: usize>(
    rng: &mut Rng,
    size: [usize; N],
) -> ([Range<usize>; N], Vec<[usize; N]>) {
    let ranges = size.map(|side| {
        let [one, other] = [rng.usize(..=side), rng.usize(..=side)];
        one.min(other)..one.max(other)
    });
    let cells = naive::cells(size).filter(|cell| (0..N).all(|i| ranges[i].contains(&cell[i])));
    (ranges.clone(), cells.collect())
}

fn sums<const N: usize>(rng: &mut Rng) {
    let size = random::size::<N>(rng);
    let (Case { grid, open }, table) =
        (random::case(rng, size), Table::from_fn(size, |_| rng.i32(..)));
    let (counts, sums) = (grid.box_sums(), table.box_sums());
    assert_eq!(counts.sum([..; N]), open.len() as i64);
    let (mut additions, mut added) = (BoxAdditions::new(size), Table::filled(size, 0));
    for _ in 0..8 {
        let ((ranges, cells), amount) = (any_box(rng, size), i64::from(rng.i32(..)));
        let sum: i64 = cells.iter().map(|&cell| i64::from(table[cell])).sum();
        assert_eq!(sums.sum(ranges.clone()), sum);
        if !cells.is_empty() {
            assert_eq!(sums.sum(ranges.clone().map(|range| range.start..=range.end - 1)), sum);
        }
        let count = cells.iter().filter(|cell| open.contains(*cell)).count();
        assert_eq!(counts.sum(ranges.clone()), count as i64);
        additions.add(ranges, amount);
        cells.iter().for_each(|&cell| added[cell] += amount);
    }
    assert_eq!(additions.into_table(), added);
}

#[test]
fn a_box_is_summed_and_added_to_cell_by_cell() {
    for_seeds(150, sums::<2>);
    for_seeds(150, sums::<3>);
}

#[test]
fn thousands_of_additions_all_count() {
    let mut additions = BoxAdditions::new([3, 3]);
    (1..=3000).for_each(|amount| additions.add([1..2, 0..2], amount));
    let expected = |[row, column]: [usize; 2]| i64::from(row == 1 && column < 2) * 1500 * 3001;
    assert_eq!(additions.into_table(), Table::from_fn([3, 3], expected));
}

fn refusal<T>(call: impl FnOnce() -> T + std::panic::UnwindSafe) -> String {
    *catch_unwind(call).err().expect("the call is refused").downcast().unwrap()
}

#[test]
fn a_sum_never_wraps() {
    let row = |values: [i64; 3]| Table::from_fn([1, 3], |[_, column]| values[column]);
    let added = |[first, second]: [Range<usize>; 2]| {
        let mut additions = BoxAdditions::new([1, 3]);
        additions.add([0..1, first], i64::MAX);
        additions.add([0..1, second], 1);
        additions.into_table()
    };
    assert_eq!(Table::filled([9, 9], u8::MAX).box_sums().sum([.., ..]), 81 * 255);
    assert_eq!(added([0..1, 2..3]), row([i64::MAX, 0, 1]));
    for said in [
        refusal(|| Table::filled([1, 1], u64::MAX).box_sums()),
        refusal(|| row([i64::MAX, 1, 0]).box_sums()),
        refusal(|| row([i64::MIN, i64::MAX, 1]).box_sums().sum([0..1, 1..3])),
        refusal(|| added([0..3, 0..3])),
        refusal(|| added([0..3, 1..3])),
    ] {
        assert!(said.contains("does not fit in an i64"), "{said}");
    }
}

#[test]
fn a_box_lies_inside_and_does_not_run_backwards() {
    let sums = Table::filled([2, 3], 1).box_sums();
    assert_eq!(sums.sum([(Bound::Excluded(0), Bound::Unbounded); 2]), 2);
    assert_eq!(
        refusal(|| sums.sum([0..=1, 0..=3])),
        "the range of axis 1 ends past a table of size [2, 3]"
    );
    let backwards = Range { start: 2, end: 1 };
    assert_eq!(refusal(|| sums.sum([backwards, 0..1])), "the range of axis 0 runs backwards");
}

fn region_boxes<const N: usize>(rng: &mut Rng) {
    let size = random::size::<N>(rng);
    let Case { grid, mut open } = random::case(rng, size);
    // With the last of these, no move goes along a row.
    let moves = match rng.usize(..3) {
        0 => naive::offsets(1),
        1 => naive::offsets(N),
        _ => naive::offsets(N).into_iter().filter(|by| by[0] != 0).collect(),
    };
    let mut expected = Vec::new();
    while let Some(&first) = open.first() {
        let steps = |from| naive::around(&open, from, &moves).into_iter().map(|to| (to, 0));
        let region = naive::costs([first], |from| steps(from).collect());
        expected.push(std::array::from_fn::<_, N, _>(|axis| {
            let (low, high) = region.keys().map(|cell| cell[axis]).minmax().into_option().unwrap();
            low..high + 1
        }));
        region.keys().for_each(|cell| _ = open.remove(cell));
    }
    assert_equal(grid.walk().moves(moves).regions().boxes(), expected);
}

#[test]
fn each_region_has_its_smallest_box() {
    for_seeds(200, region_boxes::<2>);
    for_seeds(80, region_boxes::<3>);
}
