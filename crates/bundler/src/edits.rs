//! Changes to source text that leave the rest of it, comments and layout included, as written.

use std::cmp::Reverse;
use std::ops::Range;

use itertools::Itertools;

/// Replacements of byte ranges in one text. Where two overlap, the outer or earlier one wins.
pub struct Edits<'a> {
    pub source: &'a str,
    changes: Vec<Edit>,
}

/// New text for a range of bytes.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Edit {
    pub range: Range<usize>,
    pub text: String,
}

impl<'a> Edits<'a> {
    pub fn new(source: &'a str) -> Self {
        Self { source, changes: Vec::new() }
    }

    pub fn replace(&mut self, range: Range<usize>, text: impl Into<String>) {
        self.changes.push(Edit { range, text: text.into() });
    }

    pub fn insert(&mut self, at: usize, text: impl Into<String>) {
        self.replace(at..at, text);
    }

    /// Removes `range`. If it has lines to itself they go too, and so do the blank lines that would
    /// be left over.
    pub fn remove(&mut self, range: Range<usize>) {
        let before = self.source[..range.start].trim_end_matches([' ', '\t']);
        let after = self.source[range.end..].trim_start_matches([' ', '\t']);
        let (mut start, mut end) = (range.start, self.source.len() - after.len());
        if (before.is_empty() || before.ends_with('\n')) && after.starts_with('\n') {
            let opens = before.is_empty() || before.ends_with("\n\n") || before.ends_with("{\n");
            let closes = after.trim_start().starts_with('}') && before.ends_with("\n\n");
            start = before.len() - usize::from(closes);
            end += 1 + usize::from(opens && after.starts_with("\n\n"));
        }
        self.replace(start..end, "");
    }

    /// Removes the items or statements at `ranges`, which are in order, each with its comma and its
    /// comments.
    pub fn remove_with_comments(&mut self, ranges: &[Range<usize>]) {
        let source = self.source;
        let whole = ranges.iter().map(|range| with_comments(source, range));
        let runs = whole.coalesce(|first, next| match source.get(first.end..next.start) {
            Some(gap) if !gap.trim().is_empty() => Err((first, next)),
            _ => Ok(first.start..next.end),
        });
        runs.for_each(|run| self.remove(run));
    }

    /// The text with every change made.
    pub fn apply(mut self) -> String {
        // At one place, insertions come first, and then the longest replacement.
        self.changes
            .sort_by_key(|Edit { range, .. }| (range.start, !range.is_empty(), Reverse(range.end)));
        let mut text = String::new();
        let mut done = 0;
        for Edit { range, text: replacement } in &self.changes {
            if range.start >= done {
                text += &self.source[done..range.start];
                text += replacement;
                done = range.end;
            }
        }
        text + &self.source[done..]
    }
}

/// `range` with the comma after it and, if it has lines to itself, the comments above and beside it.
fn with_comments(source: &str, range: &Range<usize>) -> Range<usize> {
    // With a quote or `*/` in it, a line may be the end of a string or of a longer comment.
    let is_comment =
        |line: &&str| line.trim_start().starts_with("// ") && !line.contains(['"', '*']);
    let end = range.end + usize::from(source[range.end..].starts_with(','));
    let above = source[..range.start].trim_end_matches([' ', '\t']);
    let beside = source[end..].lines().next().unwrap_or_default();
    if !above.is_empty() && !above.ends_with('\n') || !beside.is_empty() && !is_comment(&beside) {
        return range.start..end;
    }
    let comments = above.split_inclusive('\n').rev().take_while(is_comment);
    above.len() - comments.map(str::len).sum::<usize>()..end + beside.len()
}
