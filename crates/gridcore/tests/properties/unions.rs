//! Union-find, against a list of groups, and the pairs of neighbours.

use fastrand::Rng;
use gridcore::{Table, UnionFind};
use itertools::Itertools;

use crate::naive;
use crate::random::{self, for_seeds};

/// A group's value is the list of its cells, so the order of each merge shows too.
fn joins<const N: usize>(rng: &mut Rng) {
    let size = [0; N].map(|_| rng.usize(1..7));
    let mut lists = naive::cells(size).map(|cell| vec![cell]).collect_vec();
    let mut valued = UnionFind::with_values(Table::from_fn(size, |cell| vec![cell]));
    let mut plain = UnionFind::new(size);
    for _ in 0..2 * lists.len() {
        let [one, other, asked] = [0; 3].map(|_| random::cell(rng, size));
        let place = |cell| lists.iter().position(|list| list.contains(&cell)).unwrap();
        let (kept, gone, list) = (place(one), place(other), &lists[place(asked)]);
        assert_eq!((plain.size_of(asked), &*valued.value(asked)), (list.len(), list));
        assert!(list.contains(&naive::cells(size).nth(plain.group_of(asked)).unwrap()));
        assert_eq!((plain.same(one, other), plain.count()), (kept == gone, lists.len()));
        assert_eq!(plain.join(one, other), kept != gone);
        assert_eq!(valued.join_with(one, other, |a, b| [a, b].concat()), kept != gone);
        if kept != gone {
            lists[kept] = [&lists[kept][..], &lists[gone]].concat();
            lists.remove(gone);
        }
    }
}

#[test]
fn groups_merge_as_lists_do() {
    for_seeds(100, joins::<2>);
    for_seeds(40, joins::<3>);
}

#[test]
#[should_panic(expected = "cell [0, 3] is outside")]
fn a_cell_outside_joins_nothing() {
    UnionFind::new([2, 3]).join([0, 0], [0, 3]);
}

fn pairs<const N: usize>(rng: &mut Rng) {
    let size = [0; N].map(|_| rng.usize(1..6));
    let table = Table::from_fn(size, |_| rng.i32(0..9));
    let found = table.pairs_by(|one, other| one - other).collect_vec();
    assert!(found.windows(2).all(|two| two[0].0 <= two[1].0));
    let cells = naive::cells(size).collect_vec();
    let touching = cells.iter().tuple_combinations().filter(|(one, other): &(_, &[usize; N])| {
        (0..N).map(|axis| one[axis].abs_diff(other[axis])).sum::<usize>() == 1
    });
    let expected = touching.map(|(&one, &other)| (table[one] - table[other], one, other));
    itertools::assert_equal(found.into_iter().sorted(), expected.sorted());
}

#[test]
fn each_pair_of_neighbours_comes_once_in_order() {
    for_seeds(60, pairs::<2>);
    for_seeds(60, pairs::<3>);
}
