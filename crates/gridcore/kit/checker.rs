//! Answers must be the same, except that any shortest route is right, and real lengths may be near.

use stresskit::{Cells, UDLR};

use crate::maps::distances;

/// Lengths are printed to six places, and two sums of the same steps may round apart.
const TOLERANCE: f64 = 2e-6;

pub fn check(input: &str, output: &str, answer: &str) -> Result<(), String> {
    let [ours, theirs] = [output, answer].map(|text| text.lines().collect::<Vec<_>>());
    let is_same =
        |(ours, theirs): (&&str, &&str)| match (ours.parse::<f64>(), theirs.parse::<f64>()) {
            (Ok(ours), Ok(theirs)) if input.starts_with("type octile") => {
                (ours - theirs).abs() <= TOLERANCE
            }
            _ => ours == theirs,
        };
    match (&ours[..], &theirs[..]) {
        (["YES", length, route], ["YES", shortest, _])
            if length == shortest && route.len().to_string() == *length =>
        {
            check_route(input, route)
        }
        _ if answer.contains(['^', 'v', '<', '>']) => check_arrows(&ours, &theirs),
        _ if ours.len() == theirs.len() && ours.iter().zip(&theirs).all(is_same) => Ok(()),
        _ => Err(format!("found {output:.60}, expected {answer:.60}")),
    }
}

/// A route leads from `A` to `B`. Where there is no `B`, it leads to the edge before any monster.
fn check_route(input: &str, route: &str) -> Result<(), String> {
    let maze = Cells::from_rows(input.lines().skip(1));
    let start = maze.find(b'A').expect("a labyrinth has a start");
    let end @ [row, column] = maze.walk(start, route, &UDLR, b"#")?;
    let [rows, columns] = maze.size;
    let arrives = match maze.find(b'B') {
        Some(goal) => end == goal,
        None => [0, rows - 1].contains(&row) || [0, columns - 1].contains(&column),
    };
    if !arrives {
        return Err(format!("the route ends at {end:?}, which is no goal"));
    }
    // A monster that can meet the walker on the way can also go on to the end with them.
    let nearest = distances(&maze, row * columns + column).find(|&(at, _)| maze.cells[at] == b'M');
    match nearest {
        Some((_, far)) if far <= route.len() => Err("a monster can catch the walker".into()),
        _ => Ok(()),
    }
}

/// Two right maps of arrows have the same other symbols, and the same steps from each cell to an exit.
fn check_arrows(ours: &[&str], theirs: &[&str]) -> Result<(), String> {
    let without_arrows = |rows: &[&str]| rows.join("\n").replace(['^', 'v', '<'], ">");
    if without_arrows(ours) != without_arrows(theirs) {
        return Err("the arrows are not on the cells that reach an exit".into());
    }
    match steps_to_exits(ours) == steps_to_exits(theirs) {
        true => Ok(()),
        false => Err("some arrows do not lead to the nearest exit".into()),
    }
}

fn steps_to_exits(rows: &[&str]) -> Vec<Option<usize>> {
    let (cells, width) = (rows.join("\n").into_bytes(), rows[0].len() as isize + 1);
    let mut steps = vec![None; cells.len()];
    let exits = (0..cells.len()).filter(|&at| cells[at] == b'E');
    let mut stack: Vec<_> = exits.map(|at| (at, 0)).collect();
    // A cell has one arrow, so following them backwards reaches it once.
    while let Some((to, far)) = stack.pop() {
        steps[to] = Some(far);
        for (arrow, back) in b"^v<>".iter().zip([width, -width, 1, -1]) {
            let from = to.wrapping_add_signed(back);
            stack.extend((cells.get(from) == Some(arrow)).then_some((from, far + 1)));
        }
    }
    steps
}

#[test]
fn any_arrows_are_right_if_they_lead_to_a_nearest_exit() {
    let is_right = |output| check("", output, "E<<\n^^^\n").is_ok();
    assert!(is_right("E<<\n^<<\n"));
    assert!(["Ev<\n^<<\n", "E><\n^<<\n", "E<.\n^<<\n", ""].into_iter().all(|it| !is_right(it)));
}

#[test]
fn any_shortest_route_is_right_if_it_arrives_safely() {
    let is_right =
        |maze, route: &str| check(maze, &format!("YES\n2\n{route}\n"), "YES\n2\nRR\n").is_ok();
    let monsters = "5 5\n##.##\n##.##\n..A..\nM#.##\n#####";
    assert!(is_right(monsters, "UU"));
    assert!(["LL", "DU", "DD", "UUDU"].iter().all(|route| !is_right(monsters, route)));
    assert!(is_right("2 3\nA.B\n...", "RR") && !is_right("2 3\nA.B\n...", "RD"));
}

#[test]
fn only_real_lengths_have_a_tolerance() {
    let is_right = |input, output| check(input, output, "1.414214\n").is_ok();
    assert!(is_right("type octile", "1.414213\n"));
    assert!(["1.414200\n", "NaN\n", ""].iter().all(|output| !is_right("type octile", output)));
    assert!(!is_right("1 1", "1.414213\n"));
}
