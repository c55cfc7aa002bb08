//! Large grids: searches that hand their arrays on, and work that must stay in step with the cells.

use std::cell::Cell;
use std::collections::BTreeMap;

use fastrand::Rng;
use gridcore::{Grid, Table};
use itertools::{iproduct, Itertools};

use crate::naive;
use crate::random::{self, Case};
use crate::wordwise::check_ways;

/// A large grid with a wall on every fourth cell or so.
fn scattered<const N: usize>(rng: &mut Rng, size: [usize; N]) -> Grid<N> {
    Grid::from_fn(size, |_| rng.u8(..) >= 64)
}

/// An open cell, and the distance from it to each cell within `reach`.
fn surroundings<const N: usize>(
    rng: &mut Rng,
    grid: &Grid<N>,
    reach: usize,
) -> ([usize; N], BTreeMap<[usize; N], usize>) {
    let start = std::iter::repeat_with(|| random::cell(rng, grid.size())).find(|&it| grid.get(it));
    let near = naive::timed_costs(start.map(|start| (start, 0)), |from, distance| {
        let next = grid.neighbours(from).filter(|_| distance < reach);
        next.map(|to| (to, distance + 1)).collect()
    });
    (start.unwrap(), near)
}

fn near_questions_match<const N: usize>(sizes: [[usize; N]; 3]) {
    let rng = &mut Rng::with_seed(1);
    let grids = sizes.map(|size| scattered(rng, size));
    let walks = grids.iter().map(|grid| (grid, grid.walk())).collect_vec();
    for _ in 0..300 {
        let ((grid, walk), reach) = (rng.choice(&walks).unwrap(), rng.usize(1..[25, 9][N - 2]));
        let (start, near) = surroundings(rng, grid, reach);
        for (&goal, &distance) in (0..3).filter_map(|_| rng.choice(&near)) {
            let found = [
                grid.distance(start, goal),
                walk.distance(start, goal),
                walk.distance_until(start, |cell, _| cell == goal),
                walk.route(start, goal).map(|route| route.path.len() - 1),
                grid.route(start, goal).filter(|it| it.path[0] == start).map(|it| it.distance),
            ];
            assert_eq!(found, [Some(distance); 5], "{start:?} to {goal:?} in {:?}", grid.size());
        }
    }
}

#[test]
fn near_questions_in_a_row_on_several_grids_match_the_oracle() {
    near_questions_match([[1000, 1000], [700, 900], [40_000, 9]]);
    near_questions_match([[90, 90, 130], [70, 70, 70], [3, 20_000, 5]]);
}

#[test]
fn searches_that_are_nested_or_take_turns_do_not_meet() {
    let rng = &mut Rng::with_seed(2);
    let grid = scattered(rng, [1000, 1000]);
    let walk = grid.walk();
    for _ in 0..50 {
        let (start, near) = surroundings(rng, &grid, 5);
        let asks_again = |cell, _| {
            assert_eq!(walk.route(start, cell).map(|it| it.distance), near.get(&cell).copied());
            near[&cell] == 5
        };
        let farthest = *near.values().max().unwrap();
        assert_eq!(walk.distance_until(start, asks_again), (farthest == 5).then_some(5));

        let mut searches = [(); 3].map(|()| walk.layers(start));
        for (distance, turn) in (0..=farthest).cartesian_product(0..3) {
            let expected = near.iter().filter(|it| *it.1 == distance).map(|it| *it.0).collect_vec();
            let cells = searches[turn].next().unwrap().cells;
            assert_eq!(cells.into_iter().sorted().collect_vec(), expected);
        }
    }
}

/// To make every slide in full would take about 10^11 steps.
#[test]
fn long_slides_take_work_in_step_with_the_cells() {
    let hall = Grid::full([1, 300_000]);
    let (rook, ring) = (hall.walk().slide(1..), hall.walk().wrap_around().slide(1..));
    let (ice, far) = (hall.walk().slide_until_blocked(), hall.walk().slide(2..));
    assert_eq!([&rook, &ice, &far].map(|walk| walk.regions().count()), [1; 3]);
    assert_eq!(ring.regions().count(), 1);
    assert_eq!([&rook, &ice].map(|walk| walk.flood(&hall).count()), [300_000; 2]);
    assert_eq!(rook.flood([0, 0]).count(), 300_000);
}

#[test]
fn a_group_is_expanded_once() {
    let (field, steps) = (Grid::full([40, 50]), Cell::new(0));
    let walk = field.walk().moves([]).join(|_| Some(())).cost_by_cell(|_| {
        steps.set(steps.get() + 1);
        1_u8
    });
    assert_eq!(walk.distances([0, 0]).iter().map(|(_, distance)| distance).sum::<usize>(), 1999);
    assert!(steps.get() <= 3 * 2000, "{steps:?}");
}

#[test]
fn a_group_is_expanded_once_where_ties_count() {
    let (town, asked) = (Grid::full([30, 30]), Cell::new(0));
    let walk = town.walk().moves([]).join(|_| Some(())).closes_at(|_| {
        asked.set(asked.get() + 1);
        None
    });
    assert_eq!(walk.count_routes(town.iter().take(450), [29, 29], 1000), 450);
    assert!(asked.get() <= 2 * 900, "{asked:?}");
}

#[test]
fn a_new_walk_on_a_table_has_its_size_and_its_own_moves() {
    let rng = &mut Rng::with_seed(3);
    for _ in 0..200 {
        let (size, axes) = ([rng.usize(1..4), rng.usize(1..4)], rng.usize(1..=2));
        let walk = Table::filled(size, ()).walk().moves(naive::offsets(axes));
        let corner = size.map(|side| side - 1);
        let steps = if axes == 1 { corner[0] + corner[1] } else { corner[0].max(corner[1]) };
        assert_eq!(walk.distances([0, 0]).get(corner), Some(steps));
    }
}

/// With walls in the way, a window round near ends may hold only a longer way than the grid does.
#[test]
fn a_way_that_leaves_a_window_beats_a_longer_one_inside() {
    // The first window reaches 8 cells round the ends, which here is just to the start of a word.
    let (row, left, right) = (136, 136, 140);
    for (depth, rise, swing) in iproduct!(6..12, 6..10, 0..4) {
        // One way goes down and back. The other swings out to the left, and then goes over the top.
        let (bottom, top, side) = (row + depth, row - rise, left - swing);
        let lines = [
            (row..=bottom, left..=left),
            (bottom..=bottom, left..=right),
            (top..=bottom, right..=right),
            (top..=top, side..=right),
            (top..=row, side..=side),
            (row..=row, side..=left),
        ];
        let cells = lines.into_iter().flat_map(|(rows, columns)| rows.cartesian_product(columns));
        let cells = cells.collect_vec();
        for (is_flipped, is_transposed) in iproduct!([false, true], [false, true]) {
            let placed = |(down, across)| {
                let down = if is_flipped { 2 * row - down } else { down };
                if is_transposed {
                    [across, down]
                } else {
                    [down, across]
                }
            };
            let case = Case::new([400, 400], cells.iter().copied().map(placed).collect());
            check_ways(&case, placed((row, left)), [placed((row, right))]);
        }
    }
}

/// In a cargo build with debug assertions, the whole grid is searched to check the estimate.
#[cfg(not(all(feature = "local", debug_assertions)))]
#[test]
fn an_estimate_saves_work_and_bears_rounding() {
    let (field, goal, steps) = (Grid::full([300, 300]), [20, 299], Cell::new(0));
    let straight = |[rows, columns]: [f64; 2]| {
        (rows - columns).abs() + std::f64::consts::SQRT_2 * rows.min(columns)
    };
    let walk = field.walk().moves(naive::offsets(2)).real_cost(|step| {
        steps.set(steps.get() + 1);
        straight(step.offset.map(|by| by.abs() as f64))
    });
    let walk = walk.estimate(|at| straight([0, 1].map(|i| at[i].abs_diff(goal[i]) as f64)));
    let distance = walk.distance([0, 0], goal).unwrap();
    assert!((distance - straight([20.0, 299.0])).abs() < 1e-9, "{distance}");
    // Only the first 21 rows have cells on a best route.
    assert!(steps.get() <= 8 * 21 * 300, "{steps:?}");
}
