//! Some of the parts as one source, since the others may not build in the edition that is tried.

use std::ops::Range;

use anyhow::Result;
use itertools::Itertools;

use crate::crates::SOLVER;
use crate::macro_set::MacroSet;
use crate::part::{all_tokens, Part};
use crate::tokens::{lex, RustToken};

/// An empty function stands before each library, to show in MIR where that starts. Its name is this,
/// and then the library's index.
pub const PART_MARKER: &str = "start_of_part_";

pub struct Excerpt {
    pub source: String,
    /// The bytes of each part in it. Empty for one that is left out.
    pub places: Vec<Range<usize>>,
}

/// The `chosen` parts and all that they use.
pub fn excerpt(parts: &[Part], chosen: &[usize]) -> Excerpt {
    let is_needed = |index: &usize| {
        chosen.contains(index)
            || *index != SOLVER
                && chosen.iter().any(|&user| parts[user].needs.contains(&parts[*index].module))
    };
    let wider = (0..parts.len()).filter(is_needed).collect_vec();
    if wider.len() > chosen.len() {
        return excerpt(parts, &wider);
    }
    let (mut source, mut places) = (String::new(), vec![0..0; parts.len()]);
    for index in wider {
        let Part { module, code, .. } = &parts[index];
        if index != SOLVER {
            source += &format!("fn {PART_MARKER}{index}() {{}}\nmod {module} {{\n");
        }
        places[index] = source.len()..source.len() + code.len();
        source += code;
        source += if index == SOLVER { "" } else { "}\n" };
    }
    Excerpt { source, places }
}

/// The `chosen` parts, and those that call a macro of theirs whose rules pass `test`. The compiler
/// sees a macro only where it is called.
pub fn with_callers(
    parts: &[Part],
    chosen: &[usize],
    test: impl Fn(&[RustToken]) -> bool,
) -> Result<Vec<usize>> {
    let macros = MacroSet::whose_rules(&all_tokens(chosen.iter().map(|&it| &parts[it]))?, test);
    let mut wider = Vec::new();
    for (index, part) in parts.iter().enumerate() {
        if chosen.contains(&index) || macros.is_named_in(&lex(&part.code)?) {
            wider.push(index);
        }
    }
    Ok(wider)
}
