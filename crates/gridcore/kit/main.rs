//! What `cargo xtask bench gridcore` needs to time the examples: their inputs, and a checker.

mod workloads;

use stresskit::{Cells, Kit, UDLR};

/// Answers must be the same, but that any shortest route through a labyrinth is right.
fn check(input: &str, output: &str, answer: &str) -> Result<(), String> {
    let [ours, theirs] = [output, answer].map(|text| text.lines().collect::<Vec<_>>());
    match (&ours[..], &theirs[..]) {
        (["YES", length, route], ["YES", shortest, _]) if length == shortest => {
            let maze = Cells::from_rows(input.lines().skip(1));
            let start = maze.find(b'A').expect("a labyrinth has a start");
            let arrives = Some(maze.walk(start, route, &UDLR, b"#")?) == maze.find(b'B');
            match arrives && route.len().to_string() == *length {
                true => Ok(()),
                false => Err(format!("the route does not end at B after {length} steps")),
            }
        }
        _ if ours == theirs => Ok(()),
        _ => Err(format!("found {output:.60}, expected {answer:.60}")),
    }
}

fn main() {
    let generate = |_: &mut _| unreachable!("`stress` takes only problems");
    Kit::new(generate).checker(check).workloads(workloads::ALL).run();
}
