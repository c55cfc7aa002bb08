//! Reads MIR, the compiler's own form of each function.
//!
//! In it every call, field and type is resolved, and every drop is spelled out. So it shows when a
//! change of modules, imports or edition has changed what some code does.

use std::collections::{HashMap, HashSet};

use itertools::Itertools;

use crate::rustc::SOURCE;

/// The text of each function, constant and static, in the order of the source.
pub fn items(mir: &str) -> impl Iterator<Item = &str> {
    let starts_item =
        |&at: &usize| mir[at..].starts_with(|it: char| !it.is_whitespace() && it != '}');
    let starts = mir.match_indices('\n').map(|(at, _)| at + 1).filter(starts_item);
    let blocks =
        starts.chain([mir.len()]).tuple_windows().map(|(start, end)| mir[start..end].trim_end());
    blocks.filter(|block| !block.starts_with("//") && !block.starts_with("alloc"))
}

/// The path of an `item`. That of a constant still has its keyword and its type.
pub fn name(item: &str) -> &str {
    item.split(['(', '\n']).next().unwrap_or_default().trim_start_matches("fn ")
}

/// Whether each item of `part` is one of `whole`, wherever it stands. `own` are the names that the
/// libraries in `part` define, which must not be taken for their namesakes in std.
pub fn is_part_of(part: &str, whole: &str, own: &HashSet<&str>) -> bool {
    // Most lines come many times, so each gets the number of its gist once.
    let (mut lines, mut gists) = (HashMap::new(), HashMap::new());
    let mut number = |line| {
        *lines.entry(line).or_insert_with(|| {
            let next = gists.len();
            *gists.entry(without_places(line, own)).or_insert(next)
        })
    };
    let [part, whole] = [part, whole].map(|mir| {
        items(mir).map(|item| item.lines().map(&mut number).collect_vec()).collect::<HashSet<_>>()
    });
    part.is_subset(&whole)
}

/// Whether a path's `segment` is a module, a function or a static, and not a type or a trait.
fn is_place(segment: &str) -> bool {
    segment.starts_with(char::is_lowercase)
        || segment.len() > 1 && !segment.contains(char::is_lowercase)
}

/// The words and marks of `line` in their order, without positions, modules and angle brackets.
fn without_places(line: &str, own: &HashSet<&str>) -> String {
    let is_position = |it: char| it.is_ascii_digit() || it == ':' || it == ' ';
    let line = line.split(SOURCE).map(|rest| rest.trim_start_matches(is_position)).join(" ");
    let line = line.replace("::<impl ", "::impl<").replace("->", "-");
    let is_mark = |it: char| !it.is_alphanumeric() && !"_:".contains(it);
    // For each open `<`, how many words came before it, and how many before a `for` inside it.
    let (mut words, mut open) = (Vec::new(), Vec::new());
    for piece in line.split_inclusive(is_mark) {
        let (path, mark) = piece.split_at(piece.trim_end_matches(is_mark).len());
        match open.last_mut() {
            Some((_, middle)) if piece == "for " => *middle = words.len(),
            _ => words.extend(names(path, own)),
        }
        match mark {
            "<" => open.push((words.len(), words.len())),
            // `<T as Trait>` is printed as `<impl Trait for T>` if the impl stands apart from both.
            ">" => open
                .pop()
                .into_iter()
                .for_each(|(start, middle)| words[start..].rotate_left(middle - start)),
            "" | " " => {}
            _ => words.push(mark),
        }
    }
    words.join(" ")
}

/// The names in `path` after its modules. A name of std that is also among `own` keeps its `std`.
fn names<'a>(path: &'a str, own: &HashSet<&str>) -> impl Iterator<Item = &'a str> {
    let mut rest = path;
    while let Some((_, inner)) =
        rest.split_once("::").filter(|(module, inner)| is_place(module) && !inner.is_empty())
    {
        rest = inner;
    }
    let is_standard = path.starts_with("std::") || path.starts_with("core::");
    let is_namesake = is_standard && rest.split(':').take(1).any(|name| own.contains(name));
    let is_noise = |name: &str| {
        ["", "as", "impl"].contains(&name) || name.trim_end_matches(char::is_numeric) == "alloc"
    };
    is_namesake.then_some("std").into_iter().chain(rest.split(':').filter(move |it| !is_noise(it)))
}

#[cfg(test)]
mod tests;
