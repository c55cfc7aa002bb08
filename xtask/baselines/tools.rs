//! The speed baseline for gridcore's examples that are no plain walk: what a contestant types with
//! std alone. It uses flat arrays, and trusts its input.
//! Build: rustc --edition 2021 -O tools.rs    Run: tools <example> < input

use std::collections::{HashMap, VecDeque};
use std::io::{self, BufWriter, Write};
use std::mem;
use std::str::SplitAsciiWhitespace;

type Words<'a> = SplitAsciiWhitespace<'a>;

fn numbers<const N: usize>(words: &mut Words) -> [usize; N] {
    [(); N].map(|()| words.next().unwrap().parse().unwrap())
}

/// Rows inside a border of line ends, so that a step is an addition. A row takes `columns + 1`.
fn framed(words: &mut Words, rows: usize, columns: usize) -> Vec<u8> {
    let mut cells = vec![b'\n'; columns + 2];
    for row in words.take(rows) {
        cells.extend(row.as_bytes());
        cells.push(b'\n');
    }
    cells.resize(cells.len() + columns + 2, b'\n');
    cells
}

fn life(mut words: Words) {
    let [rows, columns, rounds] = numbers(&mut words);
    let (map, width) = (framed(&mut words, rows, columns), columns + 1);
    let mut lit: Vec<u8> = map.iter().map(|&cell| u8::from(cell == b'#')).collect();
    let mut next = lit.clone();
    for _ in 0..rounds {
        for row in 1..=rows {
            let [up, here, down] = [row - 1, row, row + 1].map(|r| &lit[r * width..][..width + 1]);
            for (c, cell) in next[row * width + 1..][..columns].iter_mut().enumerate() {
                let three = |row: &[u8]| row[c] + row[c + 1] + row[c + 2];
                let count = three(up) + three(here) + three(down) - here[c + 1];
                *cell = u8::from((count == 3) | (count == 2) & (here[c + 1] == 1));
            }
        }
        mem::swap(&mut lit, &mut next);
    }
    println!("{}", lit.iter().filter(|&&cell| cell == 1).count());
}

fn words(mut words: Words) {
    let columns = words.clone().next().unwrap().len();
    let (map, width) = (framed(&mut words, usize::MAX, columns), columns as isize + 1);
    let mut count = 0;
    for start in (0..map.len()).filter(|&at| map[at] == b'X') {
        for step in [-width - 1, -width, 1 - width, -1, 1, width - 1, width, width + 1] {
            let holds = |far: usize| map[start.wrapping_add_signed(step * far as isize)];
            count += u32::from((1..4).all(|far| holds(far) == b"XMAS"[far]));
        }
    }
    println!("{count}");
}

fn lamp(mut words: Words) {
    let [rows, columns] = numbers(&mut words);
    let map = framed(&mut words, rows, columns);
    let (mut lit, mut run) = (vec![0; map.len()], vec![0_i32; map.len()]);
    let open = || (0..map.len()).filter(|&at| map[at] == b'.');
    for step in [1, columns + 1] {
        for at in open() {
            run[at] = run[at - step] + 1;
        }
        for at in open().rev() {
            run[at] = run[at].max(run[at + step]);
            lit[at] += run[at];
        }
    }
    println!("{}", (lit.iter().max().unwrap() - 1).max(0));
}

fn forest(mut words: Words) {
    let [side, questions] = numbers(&mut words);
    let (mut sums, width) = (vec![0; (side + 1) * (side + 1)], side + 1);
    for (row, trees) in words.by_ref().take(side).enumerate() {
        let mut in_row = 0;
        for (at, cell) in (row * width + 1..).zip(trees.bytes()) {
            in_row += u32::from(cell == b'*');
            sums[at + width] = sums[at] + in_row;
        }
    }
    let mut out = BufWriter::new(io::stdout().lock());
    for _ in 0..questions {
        let [top, left, bottom, right] = numbers(&mut words);
        let strip = |row: usize| sums[row * width + right] - sums[row * width + left - 1];
        writeln!(out, "{}", strip(bottom) - strip(top - 1)).unwrap();
    }
}

fn barn(mut words: Words) {
    const WIDTH: usize = 1001;
    let [rectangles, wanted] = numbers(&mut words);
    let mut changes = vec![0_i32; WIDTH * WIDTH];
    for _ in 0..rectangles {
        let [x1, y1, x2, y2] = numbers(&mut words);
        for (x, y, change) in [(x1, y1, 1), (x1, y2, -1), (x2, y1, -1), (x2, y2, 1)] {
            changes[x * WIDTH + y] += change;
        }
    }
    let (mut coats, mut area) = ([0; WIDTH], 0);
    for row in changes.chunks(WIDTH) {
        let mut in_row = 0;
        for (coats, change) in coats.iter_mut().zip(row) {
            in_row += change;
            *coats += in_row;
            area += u32::from(*coats == wanted as i32);
        }
    }
    println!("{area}");
}

fn ski(mut words: Words) {
    let [rows, columns, least] = numbers(&mut words);
    let cells = rows * columns;
    let mut table = || Vec::from_iter((0..cells).map(|_| numbers::<1>(&mut words)[0]));
    let (height, mut unrated) = (table(), table());
    let across = (1..cells).filter(|at| at % columns != 0).map(|at| (at - 1, at));
    let pairs = across.chain((columns..cells).map(|at| (at - columns, at)));
    let mut edges: Vec<_> = pairs.map(|(a, b)| (height[a].abs_diff(height[b]), [a, b])).collect();
    edges.sort_unstable_by_key(|edge| edge.0);
    let (mut parent, mut size, mut total) = (Vec::from_iter(0..cells), vec![1; cells], 0);
    for (rating, ends) in edges.into_iter().filter(|_| least > 1) {
        let [a, b] = ends.map(|mut at| {
            while parent[at] != at {
                parent[at] = parent[parent[at]];
                at = parent[at];
            }
            at
        });
        if a != b {
            let (kept, gone) = if size[a] < size[b] { (b, a) } else { (a, b) };
            parent[gone] = kept;
            size[kept] += size[gone];
            unrated[kept] += unrated[gone];
            if size[kept] >= least {
                total += rating * mem::take(&mut unrated[kept]);
            }
        }
    }
    println!("{total}");
}

fn component(mut words: Words) {
    let mut out = BufWriter::new(io::stdout().lock());
    for _ in 0..numbers::<1>(&mut words)[0] {
        let [rows, columns] = numbers(&mut words);
        let (mut map, width) = (framed(&mut words, rows, columns), columns + 1);
        let (mut by_row, mut by_column) = (vec![0; rows + 2], vec![0; columns + 2]);
        let mut stack = Vec::new();
        for (row, column) in (1..=rows).flat_map(|row| (1..=columns).map(move |c| (row, c))) {
            let first = &mut map[row * width + column];
            if *first == b'.' {
                by_row[row] += 1;
                by_column[column] += 1;
            } else if mem::take(first) == b'#' {
                let (mut size, mut bottom, mut left, mut right) = (0, row, column, column);
                stack.push((row, column));
                while let Some((r, c)) = stack.pop() {
                    size += 1;
                    (bottom, left, right) = (bottom.max(r), left.min(c), right.max(c));
                    for (r, c) in [(r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)] {
                        if map[r * width + c] == b'#' {
                            map[r * width + c] = 0;
                            stack.push((r, c));
                        }
                    }
                }
                by_row[row - 1..bottom + 2].iter_mut().for_each(|score| *score += size);
                by_column[left - 1..right + 2].iter_mut().for_each(|score| *score += size);
            }
        }
        let best = by_row[1..=rows].iter().chain(&by_column[1..=columns]).max();
        writeln!(out, "{}", best.unwrap()).unwrap();
    }
}

fn dish(mut words: Words) {
    let (rows, columns) = (words.clone().count(), words.clone().next().unwrap().len());
    let (mut map, width) = (framed(&mut words, rows, columns), columns + 1);
    // The first cell of each line, the step along it, and its length: up, left, down and right.
    let tilts: [(Vec<_>, _, _); 4] = [
        ((1..=columns).map(|c| width + c).collect(), width as isize, rows),
        ((1..=rows).map(|r| r * width + 1).collect(), 1, columns),
        ((1..=columns).map(|c| rows * width + c).collect(), -(width as isize), rows),
        ((1..=rows).map(|r| r * width + columns).collect(), -1, columns),
    ];
    let tilt = |map: &mut [u8], way: usize| {
        let (firsts, step, len) = &tilts[way];
        for &first in firsts {
            let (mut at, mut free) = (first, first);
            for _ in 0..*len {
                if map[at] == b'#' {
                    free = at.wrapping_add_signed(*step);
                } else if map[at] == b'O' {
                    map.swap(at, free);
                    free = free.wrapping_add_signed(*step);
                }
                at = at.wrapping_add_signed(*step);
            }
        }
    };
    let load = |map: &[u8]| -> usize {
        (0..map.len()).filter(|&at| map[at] == b'O').map(|at| rows + 1 - at / width).sum()
    };
    tilt(&mut map, 0);
    println!("{}", load(&map));
    let (mut seen, mut left) = (HashMap::new(), 1_000_000_000);
    while left > 0 {
        (0..4).for_each(|way| tilt(&mut map, way));
        left -= 1;
        if let Some(before) = seen.insert(map.clone(), left) {
            left %= before - left;
        }
    }
    println!("{}", load(&map));
}

fn arrows(mut words: Words) {
    let [rows, columns] = numbers(&mut words);
    let (mut map, width) = (framed(&mut words, rows, columns), columns + 1);
    let mut queue: VecDeque<_> = (0..map.len()).filter(|&at| map[at] == b'E').collect();
    while let Some(to) = queue.pop_front() {
        for (from, arrow) in [to + width, to - width, to + 1, to - 1].into_iter().zip(*b"^v<>") {
            if map[from] == b'.' {
                map[from] = arrow;
                queue.push_back(from);
            }
        }
    }
    io::stdout().write_all(&map[width + 1..][..rows * width]).unwrap();
}

fn main() {
    let text = io::read_to_string(io::stdin()).unwrap();
    let solve = match std::env::args().nth(1).as_deref() {
        Some("life") => life,
        Some("words") => words,
        Some("lamp") => lamp,
        Some("forest") => forest,
        Some("barn") => barn,
        Some("ski") => ski,
        Some("component") => component,
        Some("dish") => dish,
        Some("arrows") => arrows,
        other => panic!("there is no baseline for {other:?}"),
    };
    solve(text.split_ascii_whitespace());
}
