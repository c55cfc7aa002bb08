//! Reads MIR, the compiler's own form of each function.
//!
//! In it every call, field and type is resolved, and every drop is spelled out. So two texts that
//! have the same MIR mean the same, whatever their modules, imports or editions.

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

/// The words of `line`, less its positions and modules. They are sorted, since `<T as Trait>::f` is
/// printed as `module::<impl Trait for T>::f` if the impl stands apart from both.
fn without_places(line: &str, own: &HashSet<&str>) -> String {
    let is_position = |it: char| it.is_ascii_digit() || it == ':' || it == ' ';
    let line = line.split(SOURCE).map(|rest| rest.trim_start_matches(is_position)).join(" ");
    let line = line.replace("::<impl ", "::impl ");
    let mut words = Vec::new();
    for path in line.split(|it: char| !it.is_alphanumeric() && !"_:&*".contains(it)) {
        let mut rest = path.trim_start_matches(['&', '*']);
        words.push(&path[..path.len() - rest.len()]);
        let is_standard = rest.starts_with("std::") || rest.starts_with("core::");
        while let Some((_, inner)) =
            rest.split_once("::").filter(|(module, inner)| is_place(module) && !inner.is_empty())
        {
            rest = inner;
        }
        let names = rest.split(':');
        words.extend(
            names.clone().take(1).filter(|it| is_standard && own.contains(it)).map(|_| "std"),
        );
        words.extend(names.filter(|name| name.trim_end_matches(char::is_numeric) != "alloc"));
    }
    words.retain(|word| !["", "as", "for", "impl"].contains(word));
    words.sort_unstable();
    words.join(" ")
}
