//! Changes to source text that leave the rest of it, comments and layout included, as written.

use std::cmp::Reverse;
use std::ops::Range;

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

    /// Removes `range`, and the lines that it had to itself.
    pub fn remove(&mut self, range: Range<usize>) {
        let before = self.source[..range.start].trim_end_matches([' ', '\t']);
        let after = self.source[range.end..].trim_start_matches([' ', '\t']);
        let (mut start, mut end) = (range.start, self.source.len() - after.len());
        if (before.is_empty() || before.ends_with('\n')) && after.starts_with('\n') {
            let is_between_blank_lines = before.ends_with("\n\n") && after.starts_with("\n\n");
            (start, end) = (before.len(), end + 1 + usize::from(is_between_blank_lines));
        }
        self.replace(start..end, "");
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
