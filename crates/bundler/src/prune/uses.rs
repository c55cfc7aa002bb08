//! Which methods and impls each piece of code needs in order to compile, as its MIR shows.
//!
//! Code that never runs needs them too. A wrong answer here costs only bytes or another try.

use itertools::{iproduct, Itertools};

use super::tree::{Id, ItemNode, Kind, Tree};
use crate::rustc::SOURCE;
use crate::tokens::words_in;

/// A type, and the name of a method or a trait of it.
pub type Use = [String; 2];

/// The methods that the MIR of a `function` calls.
pub fn methods(function: &str) -> impl Iterator<Item = Use> + '_ {
    let lines = function.lines().filter(|line| line.contains("::") && !is_declaration(line));
    lines.flat_map(|line| {
        let names = line.split("::").skip(1).filter_map(|rest| words_in(rest).next());
        iproduct!(capitals(line), names.collect_vec()).map(|(of, name)| [of.into(), name.into()])
    })
}

/// The impls that it may need: those of each trait that it names, for each type of its variables.
pub fn impls(function: &str) -> Vec<Use> {
    let (declarations, code): (Vec<_>, Vec<_>) =
        function.lines().partition(|it| is_declaration(it));
    let formats = [("new_display", "Display"), ("new_debug", "Debug")];
    let formats = formats.into_iter().filter(|(call, _)| function.contains(call)).map(|it| it.1);
    let traits = code.into_iter().flat_map(capitals).chain(formats).unique().collect_vec();
    let types = declarations.into_iter().flat_map(capitals).unique();
    iproduct!(types, traits).map(|(of, name)| [of.into(), name.into()]).collect()
}

/// The nodes that may hold the function with this `heading`, whose impl lies in the node `around`.
pub fn owners(tree: &Tree, heading: &str, around: Option<Id>) -> Vec<Id> {
    let names = words_in(heading).collect_vec();
    let is_named = |&id: &Id| {
        let ItemNode { kind, name, .. } = &tree.nodes[id];
        (kind.is_member() || matches!(kind, Kind::Value))
            && name.as_deref().is_some_and(|it| names.contains(&it))
    };
    let is_in_impl = |id: &Id| {
        matches!(tree.nodes[tree.nodes[*id].parent].kind, Kind::InherentImpl | Kind::TraitImpl)
    };
    match around.map(|id| (id, &tree.nodes[id].children[..])) {
        Some((id, [])) => vec![id],
        Some((_, members)) => members.iter().copied().filter(is_named).collect(),
        None => (0..tree.nodes.len()).filter(|id| is_named(id) && !is_in_impl(id)).collect(),
    }
}

/// The byte of `source` at which the impl starts that the `heading` of a function names.
pub fn impl_position(heading: &str, source: &str) -> Option<usize> {
    let mut numbers =
        words_in(heading.split_once(&format!("<impl at {SOURCE}"))?.1).map(str::parse::<usize>);
    let (line, column) = (numbers.next()?.ok()?, numbers.next()?.ok()?);
    let start: usize = source.split_inclusive('\n').take(line - 1).map(str::len).sum();
    Some(start + source[start..].char_indices().nth(column - 1)?.0)
}

fn is_declaration(line: &str) -> bool {
    line.starts_with("fn ") || line.trim_start().starts_with("let ")
}

fn capitals(line: &str) -> impl Iterator<Item = &str> {
    words_in(line).filter(|word| word.starts_with(char::is_uppercase))
}
