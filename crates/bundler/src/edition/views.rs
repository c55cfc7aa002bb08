//! What must agree in the MIR of a function, between two editions.

use std::collections::{BTreeSet, HashMap, HashSet};

use itertools::Itertools;

use crate::tokens::words_in;

/// Says whether dropping a type does more than free memory.
pub type IsVisible<'a> = &'a dyn Fn(&str) -> bool;

/// The type that each `into_iter` in a `function` is called on.
pub fn iterations(function: &str) -> Vec<&str> {
    let calls = function.lines().filter_map(|line| line.split_once("::into_iter("));
    calls.filter_map(|(start, _)| Some(start.split_once(" = ")?.1)).collect()
}

/// The type of each visible drop in a `function`.
pub fn dropped_types<'a>(function: &'a str, is_visible: IsVisible) -> Vec<&'a str> {
    let lines = blocks(function).flat_map(|(_, code)| code.lines());
    // A drop through a pointer is an assignment's.
    let types =
        lines.filter(|line| !line.contains("(*")).filter_map(|it| dropped_type(function, it));
    types.filter(|it| is_visible(it)).collect()
}

/// Each visible drop of a temporary in a `function`, paired with each event that can come next. An
/// event is a call, a use of a pointer, a visible drop or the return. So the pairs stay the same if
/// only a drop that is not visible moves.
pub fn drop_order<'a>(function: &'a str, is_visible: IsVisible) -> BTreeSet<[&'a str; 2]> {
    let blocks: HashMap<_, _> = blocks(function).collect();
    let is_event = |line: &&str| match dropped_type(function, line) {
        Some(dropped) => is_visible(dropped),
        None if line.starts_with("goto ->") || line.starts_with("switchInt(") => false,
        None => line.contains(" -> ") || line.contains("(*") || *line == "return;",
    };
    let without_jumps = |line: &'a str| line.rsplit_once(" -> ").map_or(line, |it| it.0);
    let mut pairs = BTreeSet::new();
    for code in blocks.values() {
        let last = code.lines().next_back().unwrap_or_default().trim();
        let Some(place) = dropped_place(last) else { continue };
        // MIR lists each variable that has a name as `debug name => place;`.
        let is_temporary = || !function.contains(&format!(" => {place};"));
        if is_event(&last) && is_temporary() {
            let (mut seen, mut waiting) = (HashSet::new(), jumps(code).collect_vec());
            while let Some(name) = waiting.pop() {
                let Some(code) = blocks.get(name).filter(|_| seen.insert(name)) else { continue };
                match code.lines().map(str::trim).find(is_event) {
                    Some(event) => _ = pairs.insert([last, event].map(without_jumps)),
                    None => waiting.extend(jumps(code)),
                }
            }
        }
    }
    pairs
}

/// The number and the code of each block, except those that run only during a panic.
fn blocks(function: &str) -> impl Iterator<Item = (&str, &str)> {
    let blocks = function.split("\n    bb").skip(1);
    let blocks = blocks.filter_map(|block| block.split("\n    }").next()?.split_once(": {\n"));
    blocks.filter(|(number, _)| !number.ends_with("(cleanup)"))
}

/// The numbers of the blocks that can follow the one with this `code`.
fn jumps(code: &str) -> impl Iterator<Item = &str> {
    let targets = code.lines().next_back().and_then(|line| line.rsplit_once(" -> "));
    words_in(targets.unwrap_or_default().1).filter_map(|word| word.strip_prefix("bb"))
}

fn dropped_place(line: &str) -> Option<&str> {
    Some(line.trim_start().strip_prefix("drop(")?.rsplit_once(") -> ")?.0)
}

/// The type that a `line` of `function` drops, if it is a drop.
fn dropped_type<'a>(function: &'a str, line: &'a str) -> Option<&'a str> {
    let place = dropped_place(line)?;
    // A field is printed with its type, and a variable by the number that it was declared with.
    let field = place.rsplit_once('.').and_then(|(_, field)| field.split_once(": "));
    let (_, rest) = field.or(function.split_once(&format!("{place}: "))).unwrap_or_default();
    let ends = [";\n", ", _", ") -> "].iter().filter_map(|end| rest.find(end));
    Some(&rest[..ends.min().unwrap_or(rest.len())])
}
