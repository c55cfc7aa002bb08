//! Grids and tables as containers.

use fastrand::Rng;
use gridcore::{moves, Grid, Table};
use itertools::{assert_equal, Itertools};

use crate::naive::{self, Cells};
use crate::random::{self, for_seeds, Case};

fn behaves_like_a_set<const N: usize>(rng: &mut Rng) {
    let size = random::size::<N>(rng);
    let Case { mut grid, mut open } = random::case(rng, size);
    for cell in random::cells(rng, size) {
        assert_eq!(grid.get(cell), open.contains(&cell));
        let value = rng.bool();
        grid.set(cell, value);
        _ = if value { open.insert(cell) } else { open.remove(&cell) };
        assert_equal(grid.neighbours(cell), naive::around(&open, cell, &naive::offsets(1)));
    }
    assert_eq!(grid.count(), open.len());
    assert_equal(&grid, open.iter().copied());
    assert_eq!(Grid::from_fn(size, |cell| open.contains(&cell)), grid);
    assert_equal(Grid::full(size).iter(), naive::cells(size));

    let is_inside = |cell: &&[usize; N]| (0..N).all(|i| 0 < cell[i] && cell[i] + 1 < size[i]);
    assert_equal(grid.edge(), open.iter().filter(|cell| !is_inside(cell)).copied());

    let other = random::case(rng, size);
    assert_equal(grid.union(&other.grid).iter(), &open | &other.open);
    assert_equal(grid.intersection(&other.grid).iter(), &open & &other.open);
    assert_equal(grid.difference(&other.grid).iter(), &open - &other.open);
    assert_equal(&(&grid | &other.grid), &open | &other.open);
    assert_equal(&(grid.clone() & &other.grid), &open & &other.open);
    assert_equal(&(&grid ^ other.grid), &open ^ &other.open);
    assert_eq!(!&grid, Grid::from_fn(size, |cell| !open.contains(&cell)));
    assert_eq!(!!grid.clone(), grid);
    assert_eq!(grid.is_empty(), open.is_empty());
    assert!((&grid & !&grid).is_empty());

    let symbols = Table::from_fn(size, |cell| if open.contains(&cell) { '.' } else { '#' });
    assert_equal(symbols.find('.'), open.iter().copied());
    assert_eq!(symbols.select(|symbol| symbol == '.'), grid);

    let is_open = rng.bool();
    let outer = size.map(|side| side + 2);
    let is_border = |cell: &[usize; N]| (0..N).any(|i| cell[i] == 0 || cell[i] > size[i]);
    let mut bordered: Cells<N> = open.iter().map(|cell| cell.map(|place| place + 1)).collect();
    bordered.extend(naive::cells(outer).filter(|cell| is_open && is_border(cell)));
    assert_eq!(grid.with_border(is_open), Grid::from_cells(outer, bordered.iter().copied()));
    assert_equal(symbols.with_border(if is_open { '.' } else { '#' }).find('.'), bordered);

    let rows = symbols.values().chunks(size[N - 1]);
    let levels = rows.into_iter().map(|mut row| row.join("") + "\n").chunks(size[N - 2]);
    let printed = levels.into_iter().map(|mut level| level.join("")).join("\n");
    assert_eq!(grid.to_string(), printed);
    assert_eq!(symbols.to_string(), printed);
    assert_eq!(symbols.map(String::from).to_string(), printed);

    let wall = rng.choice(['x', 'é', '█']).unwrap();
    let table = symbols.map(|symbol| if symbol == '#' { wall } else { symbol });
    let written = gridcore::answer("", |_, out| {
        out.write_table(&table)?;
        out.write_grid(&grid, ['.', wall])
    });
    assert_eq!(written.unwrap(), printed.replace('#', &wall.to_string()).repeat(2));
}

#[test]
fn a_grid_behaves_like_a_set() {
    for_seeds(150, behaves_like_a_set::<2>);
    for_seeds(150, behaves_like_a_set::<3>);
}

fn looks_around<const N: usize>(rng: &mut Rng) {
    let size = [0; N].map(|_| rng.usize(1..5));
    let (all, table): (Cells<N>, _) = (naive::cells(size).collect(), Table::from_fn(size, |at| at));
    assert_eq!(Table::filled(size, 7), table.map(|_| 7));
    for cell in naive::cells(size.map(|side| side + 1)) {
        assert_eq!(table.get(cell), all.get(&cell));
    }
    let Case { grid, open } = random::case(rng, size);
    for &cell in &all {
        assert_equal(table.neighbours(cell), naive::around(&all, cell, &naive::offsets(1)));
        let mut neighbours = table.neighbours(cell);
        let mut seen = Vec::from_iter(neighbours.by_ref().take(rng.usize(..4)));
        neighbours.for_each(|next| seen.push(next));
        assert_eq!(seen, naive::around(&all, cell, &naive::offsets(1)));
        let offset = [0; N].map(|_| rng.choice([-2, -1, 0, 0, 1, 2, isize::MIN]).unwrap());
        assert_equal(table.step(cell, offset), naive::around(&all, cell, &[offset]));
        assert_equal(grid.step_inside(cell, offset), naive::around(&all, cell, &[offset]));
        assert_equal(grid.step(cell, offset), naive::around(&open, cell, &[offset]));
    }
    let start = random::cell(rng, size);
    assert_equal(table.walk().distances(start).iter(), naive::distances(&all, &[start]));
    for (cell, steps) in naive::distances(&all, &[start]) {
        assert_eq!(gridcore::manhattan(start, cell), steps);
    }
}

#[test]
fn a_table_looks_around_as_a_full_grid_does() {
    for_seeds(50, looks_around::<2>);
    for_seeds(50, looks_around::<3>);
}

fn numbers_its_cells<const N: usize>(rng: &mut Rng) {
    let size = random::size::<N>(rng);
    let mut table = Table::filled(size, 0);
    for (number, cell) in table.cells().enumerate() {
        table[cell] = number;
    }
    for (number, cell) in naive::cells(size).enumerate() {
        assert_eq!((table[cell], table.number_of(cell)), (number, number));
        assert_eq!(table.cell_of(number), cell);
    }
    let cell = random::cell(rng, size);
    assert_eq!(table.find_one(table[cell]), cell);
    table.rows_mut().for_each(|row| row.reverse());
    let numbers = (0..size.iter().product()).rev().collect_vec();
    assert_equal(table.rows().rev(), numbers.chunks(size[N - 1]));
}

#[test]
fn a_table_has_cells_rows_and_numbers() {
    for_seeds(30, numbers_its_cells::<2>);
    for_seeds(30, numbers_its_cells::<3>);
}

#[test]
fn format_options_apply_to_each_value() {
    let table = Table::from_fn([2, 2], |[row, column]| row as f64 - column as f64 / 4.0);
    assert_eq!(format!("{table:#}"), "0 -0.25\n1 0.75\n");
    assert_eq!(format!("{table:+#}"), "+0 -0.25\n+1 +0.75\n");
    assert_eq!(format!("{table:#.3}"), "0.000 -0.250\n1.000 0.750\n");
    assert_eq!(format!("{table:_<5}"), "0____-0.25\n1____0.75_\n");
    let (letters, word) = (Table::filled([1, 2], 'a'), String::from("ab"));
    assert_eq!(format!("{letters:#}{letters:2}{letters:.0}"), "a a\na a \n\n");
    // Neither a borrowed value nor a number as wide as a `char` is taken for one.
    assert_eq!(Table::filled([1, 2], word.as_str()).to_string(), "abab\n");
    assert_eq!(Table::filled([1, 2], 97_u32).to_string(), "9797\n");
}

#[test]
#[should_panic(expected = "no cell holds 'S'")]
fn the_one_cell_must_exist() {
    _ = Table::filled([2, 2], '.').find_one('S');
}

#[test]
#[should_panic(expected = "both [0, 0] and [1, 0] hold 'S'")]
fn the_one_cell_must_be_alone() {
    let mut input = gridcore::Input::new("S.\nS\n".as_bytes());
    _ = input.picture(gridcore::Until::Rows(2)).unwrap().unwrap().find_one('S');
}

#[test]
#[should_panic(expected = "no cell has the number 6")]
fn a_number_past_the_last_cell_is_refused() {
    _ = Table::filled([2, 3], 0).cell_of(6);
}

#[test]
#[should_panic(expected = "differ in size")]
fn an_operator_refuses_grids_of_different_sizes() {
    _ = Grid::full([2, 3]) ^ Grid::full([2, 4]);
}

#[test]
fn turns_and_flips_rearrange_the_rows() {
    type Rows = Vec<Vec<bool>>;
    let transposed = |rows: Rows| -> Rows {
        (0..rows[0].len()).map(|column| rows.iter().map(|row| row[column]).collect()).collect()
    };
    let upside_down = |rows: Rows| -> Rows { rows.into_iter().rev().collect() };
    for_seeds(30, |rng| {
        let [height, width] = random::size(rng);
        let rows: Rows = (0..height).map(|_| (0..width).map(|_| rng.bool()).collect()).collect();
        let table_of =
            |rows: &Rows| Table::from_fn([rows.len(), rows[0].len()], |[a, b]| rows[a][b]);
        let (table, grid) = (table_of(&rows), table_of(&rows).select(|it| it));
        let check = |table: Table<bool, 2>, grid: Grid<2>, rows: Rows| {
            assert_eq!((&table, grid), (&table_of(&rows), table.select(|it| it)));
        };
        check(table.transposed(), grid.transposed(), transposed(rows.clone()));
        check(table.flipped_up_down(), grid.flipped_up_down(), upside_down(rows.clone()));
        let mirrored = transposed(upside_down(transposed(rows.clone())));
        check(table.flipped_left_right(), grid.flipped_left_right(), mirrored);
        let mut turned = rows;
        for turns in -4..=4 {
            check(table.rotated(turns), grid.rotated(turns), turned.clone());
            turned = transposed(upside_down(turned));
        }
    });
}

fn equal_values_make_regions<const N: usize>(rng: &mut Rng) {
    let (size, kinds) = (random::size::<N>(rng), rng.u8(1..4));
    let table = Table::from_fn(size, |_| rng.u8(..kinds));
    let (regions, cell) = (table.regions(), random::cell(rng, size));
    let alike = naive::cells(size).filter(|&other| table[other] == table[cell]).collect();
    let expected = naive::distances(&alike, &[cell]).into_keys();
    assert_equal(regions.cells().swap_remove(regions.of(cell).unwrap()), expected);
}

#[test]
fn a_table_has_regions_of_equal_values() {
    for_seeds(200, equal_values_make_regions::<2>);
    for_seeds(100, equal_values_make_regions::<3>);
}

#[test]
fn the_moves_within_a_reach_are_complete() {
    for reach in 0..4 {
        let along = || -(reach as isize)..=reach as isize;
        let cube = itertools::iproduct!(along(), along(), along()).map(<[_; 3]>::from);
        assert_equal(moves::square(reach), cube.clone());
        let is_near = |by: &[isize; 3]| (by[0].abs() + by[1].abs() + by[2].abs()) as usize <= reach;
        assert_equal(moves::within(reach), cube.filter(is_near));
    }
}

#[test]
fn the_named_moves_are_complete() {
    assert_eq!(moves::CLOCKWISE, [[-1, 0], [0, 1], [1, 0], [0, -1]]);
    assert_eq!(moves::UDLR, [([-1, 0], 'U'), ([1, 0], 'D'), ([0, -1], 'L'), ([0, 1], 'R')]);
    let clockwise = moves::CLOCKWISE.map(Some);
    assert_equal("^>v<URDL".chars().map(moves::of), clockwise.into_iter().chain(clockwise));
    assert_eq!(moves::of('.'), None);
    assert_equal(moves::faces::<3>(), naive::offsets(1));
    assert_equal(moves::around::<3>(), naive::offsets(3));
    let near = (-2..=2_isize).cartesian_product(-2..=2);
    assert_equal(moves::KNIGHT, near.filter(|(a, b)| (a * b).abs() == 2).map(<[_; 2]>::from));
}

#[test]
fn a_grid_with_a_side_of_zero_has_no_cells() {
    for size in [[0, 3, 3], [3, 0, 3], [3, 3, 0]] {
        let grid = Grid::full(size);
        assert_eq!(
            (grid.count(), grid.flood(&grid).count(), grid.to_string()),
            (0, 0, String::new())
        );
        assert_eq!(grid.walk().regions().count(), 0);
        assert_eq!((!&grid, grid.shifted_wrapping([1, 1, 1])), (grid.clone(), grid.clone()));
        assert_eq!(grid.neighbour_counts_wrapping(moves::faces()).select(|_| true), grid);
        assert_eq!(grid.sight_counts(moves::faces()).rows().count(), 0);
        assert_eq!(grid.box_sums().sum([.., .., ..]), 0);
    }
}

#[test]
#[should_panic(expected = "cell [0, 3] is outside a grid of size [2, 3]")]
fn a_cell_outside_the_grid_is_refused() {
    _ = Grid::full([2, 3]).get([0, 3]);
}

#[test]
#[should_panic(expected = "differ in size")]
fn grids_of_different_sizes_do_not_combine() {
    _ = Grid::full([2, 3]).union(&Grid::full([2, 4]));
}

#[test]
#[should_panic(expected = "at most 2^30 cells")]
fn a_side_of_zero_does_not_excuse_huge_ones() {
    _ = Grid::empty([1 << 20, 1 << 20, 0]);
}
