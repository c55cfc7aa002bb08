//! The speed baseline for some of gridcore's examples: what a contestant types with std alone.
//! Flat arrays, a `VecDeque` or a `BinaryHeap`, and an early stop. It trusts its input.
//! Build: rustc --edition 2021 -O plain.rs    Run: plain <example> < input

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap, VecDeque};
use std::f64::consts::SQRT_2;
use std::io::{self, BufWriter, Write};
use std::str::SplitAsciiWhitespace;

type Words<'a> = SplitAsciiWhitespace<'a>;

const UNSEEN: u32 = u32::MAX;

fn number(words: &mut Words) -> usize {
    words.next().unwrap().parse().unwrap()
}

/// Rows of characters inside a border of `#`, so that a step is an addition.
struct Grid {
    cells: Vec<u8>,
    width: usize,
}

impl Grid {
    fn new<'a>(rows: impl Iterator<Item = &'a str>, columns: usize) -> Self {
        let width = columns + 2;
        let mut cells = vec![b'#'; width];
        for row in rows {
            cells.push(b'#');
            cells.extend(row.as_bytes());
            cells.push(b'#');
        }
        cells.resize(cells.len() + width, b'#');
        Self { cells, width }
    }

    fn find(&self, mark: u8) -> usize {
        self.cells.iter().position(|&cell| cell == mark).unwrap()
    }

    /// Up, right, down and left.
    fn around(&self, at: usize) -> [usize; 4] {
        [at - self.width, at + 1, at + self.width, at - 1]
    }
}

fn jumps(mut words: Words) {
    let (rows, columns) = (number(&mut words), number(&mut words));
    let digits: Vec<_> = words.map(str::as_bytes).collect();
    let mut distance = vec![-1; rows * columns];
    distance[0] = 0;
    let mut queue = VecDeque::from([(0_usize, 0_usize)]);
    while let Some((r, c)) = queue.pop_front() {
        if (r, c) == (rows - 1, columns - 1) {
            break;
        }
        let far = usize::from(digits[r][c] - b'0');
        let (up, left) = (r.wrapping_sub(far), c.wrapping_sub(far));
        for (y, x) in [(up, c), (r + far, c), (r, left), (r, c + far)] {
            if y < rows && x < columns && distance[y * columns + x] < 0 {
                distance[y * columns + x] = distance[r * columns + c] + 1;
                queue.push_back((y, x));
            }
        }
    }
    println!("{}", distance[rows * columns - 1]);
}

fn avenue(mut words: Words) {
    let (_, columns) = (number(&mut words), number(&mut words));
    let town = Grid::new(words, columns);
    let mut portals = vec![Vec::new(); 256];
    for (at, &cell) in town.cells.iter().enumerate() {
        if cell.is_ascii_lowercase() {
            portals[usize::from(cell)].push(at);
        }
    }
    let (start, goal) = (town.find(b'S'), town.find(b'G'));
    let mut distance = vec![-1; town.cells.len()];
    distance[start] = 0;
    let mut queue = VecDeque::from([start]);
    while let Some(from) = queue.pop_front().filter(|_| distance[goal] < 0) {
        let mut visit = |to: usize| {
            if town.cells[to] != b'#' && distance[to] < 0 {
                distance[to] = distance[from] + 1;
                queue.push_back(to);
            }
        };
        town.around(from).into_iter().for_each(&mut visit);
        if town.cells[from].is_ascii_lowercase() {
            portals[usize::from(town.cells[from])].drain(..).for_each(visit);
        }
    }
    println!("{}", distance[goal]);
}

fn reindeer(words: Words) {
    let maze = Grid::new(words.clone(), words.clone().next().unwrap().len());
    let (start, end) = (maze.find(b'S'), maze.find(b'E'));
    // The steps from a cell and a facing, or with a `turn` of 2 those that lead to them.
    let steps = |at: usize, way: usize, turn: usize| {
        let next = maze.around(at)[(way + turn) % 4];
        [(next, way, 1), (at, (way + 1) % 4, 1000), (at, (way + 3) % 4, 1000)]
    };
    let mut score = vec![[UNSEEN; 4]; maze.cells.len()];
    score[start][1] = 0;
    let mut heap = BinaryHeap::from([Reverse((0, start, 1))]);
    while let Some(Reverse((cost, at, way))) = heap.pop().filter(|top| top.0 .1 != end) {
        if cost > score[at][way] {
            continue;
        }
        for (to, facing, price) in steps(at, way, 0) {
            if maze.cells[to] != b'#' && cost + price < score[to][facing] {
                score[to][facing] = cost + price;
                heap.push(Reverse((cost + price, to, facing)));
            }
        }
    }
    let best = *score[end].iter().min().unwrap();
    if best == UNSEEN {
        return println!("no way");
    }
    let mut on_route = vec![[false; 4]; maze.cells.len()];
    let mut stack: Vec<_> =
        (0..4).filter(|&way| score[end][way] == best).map(|way| (end, way)).collect();
    while let Some((at, way)) = stack.pop() {
        if std::mem::replace(&mut on_route[at][way], true) {
            continue;
        }
        for (from, facing, price) in steps(at, way, 2) {
            if score[at][way].checked_sub(price) == Some(score[from][facing]) {
                stack.push((from, facing));
            }
        }
    }
    println!("{best}\n{}", on_route.iter().filter(|ways| ways.contains(&true)).count());
}

fn routes(mut words: Words) {
    let side = number(&mut words);
    let floor = Grid::new(words, side);
    let (start, goal) = (floor.width + 1, side * floor.width + side);
    let mut distance = vec![UNSEEN; floor.cells.len()];
    let mut count = vec![0_u32; floor.cells.len()];
    (distance[start], count[start]) = (0, u32::from(floor.cells[start] == b'.'));
    let mut queue = VecDeque::from([start]);
    while let Some(from) = queue.pop_front().filter(|&from| from != goal) {
        for to in floor.around(from) {
            if floor.cells[to] == b'.' && distance[to] == UNSEEN {
                distance[to] = distance[from] + 1;
                queue.push_back(to);
            }
            if distance[to] == distance[from] + 1 {
                count[to] = (count[to] + count[from]) % 1_000_000_007;
            }
        }
    }
    println!("{}", count[goal]);
}

fn effort(mut words: Words) {
    let (rows, columns) = (number(&mut words), number(&mut words));
    let height: Vec<u32> = words.map(|word| word.parse().unwrap()).collect();
    let mut least = vec![UNSEEN; rows * columns];
    least[0] = 0;
    let mut heap = BinaryHeap::from([Reverse((0, 0))]);
    while let Some(Reverse((effort, from))) = heap.pop() {
        if from == rows * columns - 1 {
            return println!("{effort}");
        }
        if effort > least[from] {
            continue;
        }
        let (r, c) = (from / columns, from % columns);
        for (y, x) in [(r.wrapping_sub(1), c), (r + 1, c), (r, c.wrapping_sub(1)), (r, c + 1)] {
            if y < rows && x < columns {
                let to = y * columns + x;
                let effort = effort.max(height[from].abs_diff(height[to]));
                if effort < least[to] {
                    least[to] = effort;
                    heap.push(Reverse((effort, to)));
                }
            }
        }
    }
}

/// A* for each trip. Only the cells that a trip touched are cleared after it.
fn octile(mut words: Words) {
    let mut header = || words.nth(1).unwrap().parse::<usize>();
    let (_type, rows, columns) = (header(), header().unwrap(), header().unwrap());
    let map = Grid::new(words.by_ref().skip(1).take(rows), columns);
    let open: Vec<_> = map.cells.iter().map(|cell| b".GS".contains(cell)).collect();
    let mut length = vec![f64::INFINITY; open.len()];
    let mut done = vec![false; open.len()];
    let (mut heap, mut touched) = (BinaryHeap::new(), Vec::new());
    let mut out = BufWriter::new(io::stdout().lock());
    let _version = words.nth(1);
    while let Some(_bucket_map_and_size) = words.nth(3) {
        let [x, y, u, v] = [(); 4].map(|()| number(&mut words) + 1);
        let _published_length = words.next();
        let (start, goal) = (y * map.width + x, v * map.width + u);
        length[start] = 0.0;
        touched.push(start);
        heap.push(Reverse((0, start)));
        while let Some(Reverse((_, from))) = heap.pop().filter(|top| top.0 .1 != goal) {
            if std::mem::replace(&mut done[from], true) {
                continue;
            }
            let mut offer = |to: usize, step: f64| {
                if open[to] && !done[to] && length[from] + step < length[to] {
                    length[to] = length[from] + step;
                    touched.push(to);
                    let (dy, dx) = ((to / map.width).abs_diff(v), (to % map.width).abs_diff(u));
                    let estimate = dy.abs_diff(dx) as f64 + SQRT_2 * dy.min(dx) as f64;
                    // The bits of a positive float are in the order of its value.
                    heap.push(Reverse(((length[to] + estimate).to_bits(), to)));
                }
            };
            let around = map.around(from);
            for way in 0..4 {
                let (ahead, beside) = (around[way], around[(way + 1) % 4]);
                offer(ahead, 1.0);
                if open[ahead] && open[beside] {
                    offer(ahead + beside - from, SQRT_2);
                }
            }
        }
        let found = if length[goal].is_finite() { length[goal] } else { -1.0 };
        writeln!(out, "{found:.6}").unwrap();
        heap.clear();
        for at in touched.drain(..) {
            (length[at], done[at]) = (f64::INFINITY, false);
        }
    }
}

fn storm(words: Words) {
    let valley: Vec<_> = words.map(str::as_bytes).collect();
    let (rows, columns) = (valley.len(), valley[0].len());
    let period = (1..).map(|laps| laps * rows).find(|time| time % columns == 0).unwrap();
    let mut seen = vec![false; period * rows * columns];
    let mut front = vec![(0_usize, 0_usize)];
    let mut time = 0;
    while !front.is_empty() {
        if front.contains(&(rows - 1, columns - 1)) {
            return println!("{time}");
        }
        time += 1;
        let (down, across) = (time % rows, time % columns);
        let seen = &mut seen[time % period * rows * columns..];
        for (r, c) in std::mem::take(&mut front) {
            let (up, left) = (r.wrapping_sub(1), c.wrapping_sub(1));
            for (y, x) in [(r, c), (up, c), (r + 1, c), (r, left), (r, c + 1)] {
                if y < rows
                    && x < columns
                    && !std::mem::replace(&mut seen[y * columns + x], true)
                    && valley[y][(x + columns - across) % columns] != b'>'
                    && valley[y][(x + across) % columns] != b'<'
                    && valley[(y + rows - down) % rows][x] != b'v'
                    && valley[(y + down) % rows][x] != b'^'
                {
                    front.push((y, x));
                }
            }
        }
    }
    println!("-1");
}

/// One search, with the monsters first in the queue. A cell takes the mark of who gets there first.
fn monsters(mut words: Words) {
    let (rows, columns) = (number(&mut words), number(&mut words));
    let mut map = Grid::new(words, columns);
    let (start, width) = (map.find(b'A'), map.width);
    let mut queue: VecDeque<_> = (0..map.cells.len()).filter(|&at| map.cells[at] == b'M').collect();
    queue.push_back(start);
    let mut entered_by = vec![0_u8; map.cells.len()];
    let is_edge =
        |at: usize| [1, rows].contains(&(at / width)) || [1, columns].contains(&(at % width));
    while let Some(mut at) = queue.pop_front() {
        if map.cells[at] == b'A' && is_edge(at) {
            let mut route = Vec::new();
            while at != start {
                let way = usize::from(entered_by[at]);
                route.push(b"URDL"[way]);
                at = map.around(at)[(way + 2) % 4];
            }
            route.reverse();
            return println!("YES\n{}\n{}", route.len(), String::from_utf8_lossy(&route));
        }
        for (way, to) in (0..).zip(map.around(at)) {
            if map.cells[to] == b'.' {
                (map.cells[to], entered_by[to]) = (map.cells[at], way);
                queue.push_back(to);
            }
        }
    }
    println!("NO");
}

fn perimeter(mut words: Words) {
    let side = number(&mut words);
    let mut ice = Grid::new(words, side);
    // Here `#` is ice cream, so the border is made empty.
    for at in 0..ice.width {
        for border in [at, at * ice.width, at * ice.width + side + 1, (side + 1) * ice.width + at] {
            ice.cells[border] = b'.';
        }
    }
    let (mut best, mut stack) = ((0, Reverse(0)), Vec::new());
    for first in 0..ice.cells.len() {
        if ice.cells[first] != b'#' {
            continue;
        }
        let (mut area, mut perimeter) = (0, 0);
        ice.cells[first] = b'o';
        stack.push(first);
        while let Some(from) = stack.pop() {
            area += 1;
            for to in ice.around(from) {
                perimeter += u32::from(ice.cells[to] == b'.');
                if ice.cells[to] == b'#' {
                    ice.cells[to] = b'o';
                    stack.push(to);
                }
            }
        }
        best = best.max((area, Reverse(perimeter)));
    }
    let (area, Reverse(perimeter)) = best;
    println!("{area} {perimeter}");
}

/// The cells that share a side with one of a `rows` by `columns` map.
fn beside(r: usize, c: usize, rows: usize, columns: usize) -> impl Iterator<Item = (usize, usize)> {
    let all = [(r.wrapping_sub(1), c), (r, c + 1), (r + 1, c), (r, c.wrapping_sub(1))];
    all.into_iter().filter(move |&(y, x)| y < rows && x < columns)
}

fn players(mut words: Words) {
    let side = number(&mut words);
    let map = Grid::new(words, side);
    let (area, one) = (map.cells.len(), map.find(b'P'));
    let other = map.cells.iter().rposition(|&cell| cell == b'P').unwrap();
    let mut seen = vec![false; area * area];
    let mut queue = VecDeque::from([(one, other, 0)]);
    while let Some((one, other, steps)) = queue.pop_front() {
        if one == other {
            return println!("{steps}");
        }
        for (a, b) in map.around(one).into_iter().zip(map.around(other)) {
            let a = if map.cells[a] == b'#' { one } else { a };
            let b = if map.cells[b] == b'#' { other } else { b };
            if !std::mem::replace(&mut seen[a * area + b], true) {
                queue.push_back((a, b, steps + 1));
            }
        }
    }
    println!("-1");
}

fn beam(words: Words) {
    let (rows, columns) = (words.clone().count(), words.clone().next().unwrap().len());
    let map = Grid::new(words, columns);
    let lit_by = |r: usize, c: usize, way: usize| {
        let (mut seen, mut stack) = (vec![0_u8; map.cells.len()], vec![(r * map.width + c, way)]);
        while let Some((at, way)) = stack.pop() {
            if map.cells[at] == b'#' || seen[at] & 1 << way != 0 {
                continue;
            }
            seen[at] |= 1 << way;
            let mut go = |way: usize| stack.push((map.around(at)[way], way));
            match (map.cells[at], way % 2) {
                (b'/', _) => go(way ^ 1),
                (b'\\', _) => go(3 - way),
                (b'|', 1) | (b'-', 0) => [way ^ 1, 3 - way].into_iter().for_each(go),
                _ => go(way),
            }
        }
        seen.iter().filter(|&&ways| ways != 0).count()
    };
    let across = (1..=rows).map(|r| lit_by(r, 1, 1).max(lit_by(r, columns, 3)));
    let upright = (1..=columns).map(|c| lit_by(1, c, 2).max(lit_by(rows, c, 0)));
    println!("{}\n{}", lit_by(1, 1, 1), across.chain(upright).max().unwrap());
}

fn shark(mut words: Words) {
    let side = number(&mut words);
    let mut sea: Vec<_> = (0..side * side).map(|_| number(&mut words)).collect();
    let mut shark = sea.iter().position(|&cell| cell == 9).unwrap();
    let (mut size, mut eaten, mut time) = (2, 0, 0);
    loop {
        sea[shark] = 0;
        let (mut seen, mut meal) = (vec![false; sea.len()], (usize::MAX, 0));
        let mut queue = VecDeque::from([(shark / side, shark % side, 0)]);
        while let Some((r, c, steps)) = queue.pop_front().filter(|it| it.2 <= meal.0) {
            if (1..size).contains(&sea[r * side + c]) {
                meal = meal.min((steps, r * side + c));
            }
            for (y, x) in beside(r, c, side, side) {
                if sea[y * side + x] <= size && !std::mem::replace(&mut seen[y * side + x], true) {
                    queue.push_back((y, x, steps + 1));
                }
            }
        }
        if meal.0 == usize::MAX {
            return println!("{time}");
        }
        (time, shark, eaten) = (time + meal.0, meal.1, eaten + 1);
        if eaten == size {
            (size, eaten) = (size + 1, 0);
        }
    }
}

fn donut(text: &str) {
    const LEVELS: usize = 200;
    let width = text.find('\n').unwrap() + 1;
    let map = Grid { cells: text.into(), width };
    let (area, mut named) = (map.cells.len(), HashMap::<_, Vec<_>>::new());
    for at in (0..area).filter(|&at| map.cells[at] == b'.') {
        for near in map.around(at).into_iter().filter(|&it| map.cells[it].is_ascii_uppercase()) {
            let far = 2 * near - at;
            named.entry([map.cells[near.min(far)], map.cells[near.max(far)]]).or_default().push(at);
        }
    }
    let mut exit = vec![0; area];
    for ends in named.values().filter(|ends| ends.len() == 2) {
        (exit[ends[0]], exit[ends[1]]) = (ends[1], ends[0]);
    }
    let is_outer = |at: usize| {
        [2, area / width - 3].contains(&(at / width)) || [2, width - 4].contains(&(at % width))
    };
    for descent in [0, 1] {
        let (mut seen, mut answer) = (vec![false; area * LEVELS], -1);
        let mut queue = VecDeque::from([(named[b"AA"][0], 0_usize, 0)]);
        let end = named[b"ZZ"][0];
        while let Some((at, level, steps)) = queue.pop_front() {
            if (at, level) == (end, 0) {
                answer = steps;
                break;
            }
            let mut visit = |to: usize, level: usize| {
                let is_open = map.cells[to] == b'.' && level < LEVELS;
                if is_open && !std::mem::replace(&mut seen[level * area + to], true) {
                    queue.push_back((to, level, steps + 1));
                }
            };
            map.around(at).into_iter().for_each(|to| visit(to, level));
            if exit[at] != 0 {
                let level =
                    if is_outer(at) { level.wrapping_sub(descent) } else { level + descent };
                visit(exit[at], level);
            }
        }
        println!("{answer}");
    }
}

/// For each cell, the first of those that it reaches over equal values.
fn zones(map: &[u8], rows: usize, columns: usize) -> Vec<u32> {
    let (mut zone, mut stack) = (vec![UNSEEN; map.len()], Vec::new());
    for first in 0..map.len() {
        if zone[first] == UNSEEN {
            zone[first] = first as u32;
            stack.push((first / columns, first % columns));
        }
        while let Some((r, c)) = stack.pop() {
            for (y, x) in beside(r, c, rows, columns) {
                if map[y * columns + x] == map[first] && zone[y * columns + x] == UNSEEN {
                    zone[y * columns + x] = first as u32;
                    stack.push((y, x));
                }
            }
        }
    }
    zone
}

fn bridge(mut words: Words) {
    let side = number(&mut words);
    let map: Vec<_> = words.map(|word| word.as_bytes()[0]).collect();
    let mut island = zones(&map, side, side);
    let mut distance: Vec<_> =
        map.iter().map(|&cell| if cell == b'1' { 0 } else { UNSEEN }).collect();
    let land = (0..map.len()).filter(|&at| map[at] == b'1');
    let mut queue: VecDeque<_> = land.map(|at| (at / side, at % side)).collect();
    let mut shortest = UNSEEN;
    while let Some((r, c)) = queue.pop_front() {
        for (y, x) in beside(r, c, side, side) {
            let (from, to) = (r * side + c, y * side + x);
            if distance[to] == UNSEEN {
                (distance[to], island[to]) = (distance[from] + 1, island[from]);
                queue.push_back((y, x));
            } else if island[to] != island[from] {
                shortest = shortest.min(distance[from] + distance[to]);
            }
        }
    }
    println!("{}", shortest as i32);
}

fn hex(mut words: Words) {
    let (columns, rows) = (number(&mut words) + 2, number(&mut words) + 2);
    let mut map = vec![b'0'; rows * columns];
    for r in 1..rows - 1 {
        for c in 1..columns - 1 {
            map[r * columns + c] = words.next().unwrap().as_bytes()[0];
        }
    }
    let (mut stack, mut walls) = (vec![(0_usize, 0_usize)], 0);
    map[0] = b'o';
    while let Some((r, c)) = stack.pop() {
        let (up, left) = (r.wrapping_sub(1), c.wrapping_sub(1));
        let slant = if r % 2 == 1 { c + 1 } else { left };
        for (y, x) in [(up, c), (up, slant), (r, left), (r, c + 1), (r + 1, c), (r + 1, slant)] {
            if y < rows && x < columns {
                walls += u32::from(map[y * columns + x] == b'1');
                if map[y * columns + x] == b'0' {
                    map[y * columns + x] = b'o';
                    stack.push((y, x));
                }
            }
        }
    }
    println!("{walls}");
}

fn kinds(mut words: Words) {
    let (rows, columns) = (number(&mut words), number(&mut words));
    let map: Vec<_> = words.by_ref().take(rows).flat_map(str::bytes).collect();
    let (zone, mut out) = (zones(&map, rows, columns), BufWriter::new(io::stdout().lock()));
    for _ in 0..number(&mut words) {
        let [from, to] =
            [(); 2].map(|()| (number(&mut words) - 1) * columns + number(&mut words) - 1);
        let kind = if map[from] == b'0' { "binary" } else { "decimal" };
        writeln!(out, "{}", if zone[from] == zone[to] { kind } else { "neither" }).unwrap();
    }
}

fn cactus(mut words: Words) {
    let mut out = BufWriter::new(io::stdout().lock());
    for _ in 0..number(&mut words) {
        let (rows, columns) = (number(&mut words), number(&mut words));
        let map: Vec<_> = words.by_ref().take(rows).flat_map(str::bytes).collect();
        let (mut seen, mut queue) = (vec![false; map.len()], VecDeque::new());
        let mut enter = |queue: &mut VecDeque<_>, r: usize, c: usize, planted: usize| {
            if r < rows
                && c < columns
                && !std::mem::replace(&mut seen[r * columns + c], true)
                && beside(r, c, rows, columns).all(|(y, x)| map[y * columns + x] == b'.')
            {
                match map[r * columns + c] {
                    b'#' => queue.push_front((r, c, planted)),
                    _ => queue.push_back((r, c, planted + 1)),
                }
            }
        };
        (0..rows).for_each(|r| enter(&mut queue, r, 0, 0));
        while queue.front().is_some_and(|&(_, c, _)| c + 1 < columns) {
            let (r, c, planted) = queue.pop_front().unwrap();
            for y in [r.wrapping_sub(1), r + 1] {
                enter(&mut queue, y, c.wrapping_sub(1), planted);
                enter(&mut queue, y, c + 1, planted);
            }
        }
        let old = map.iter().filter(|&&cell| cell == b'#').count();
        match queue.front() {
            Some((_, _, planted)) => writeln!(out, "YES\n{}", old + planted).unwrap(),
            None => writeln!(out, "NO").unwrap(),
        }
    }
}

fn main() {
    let text = io::read_to_string(io::stdin()).unwrap();
    let solve = match std::env::args().nth(1).as_deref() {
        Some("jumps") => jumps,
        Some("avenue") => avenue,
        Some("reindeer") => reindeer,
        Some("routes") => routes,
        Some("effort") => effort,
        Some("octile") => octile,
        Some("storm") => storm,
        Some("monsters") => monsters,
        Some("perimeter") => perimeter,
        Some("players") => players,
        Some("beam") => beam,
        Some("shark") => shark,
        Some("bridge") => bridge,
        Some("hex") => hex,
        Some("kinds") => kinds,
        Some("cactus") => cactus,
        Some("donut") => return donut(&text),
        other => panic!("there is no baseline for {other:?}"),
    };
    solve(text.split_ascii_whitespace());
}
