//! Decides `cfg` tests as cargo's release build would, and leaves the rest to the judge.
//!
//! With the feature `fast` on, `all(feature = "fast", unix)` becomes `unix`.

use std::collections::BTreeSet;
use std::fmt;

use itertools::Itertools;

use crate::tokens::{RustToken, Tokens};

/// What is left of a `cfg` predicate.
#[derive(PartialEq)]
pub enum Truth {
    Known(bool),
    /// It depends on the judge's machine or flags.
    Open(String),
}

/// An attribute with the `cfg_attr` around it resolved.
pub struct Attribute<'a> {
    /// The open predicates that it depends on.
    pub conditions: Vec<String>,
    /// What stands between the brackets.
    pub meta: &'a [RustToken],
}

pub fn evaluate(predicate: &[RustToken], features: &BTreeSet<String>) -> Truth {
    let operands = || predicate[1].inner.parts().into_iter().map(|part| evaluate(part, features));
    match predicate.iter().map(|token| token.text.as_str()).collect_vec()[..] {
        [.., ","] => evaluate(&predicate[..predicate.len() - 1], features),
        ["test" | "debug_assertions" | "doc" | "doctest" | "docsrs" | "miri" | "false"] => {
            Truth::Known(false)
        }
        ["true"] => Truth::Known(true),
        ["feature", "=", _] => {
            Truth::Known(predicate[2].string().is_some_and(|name| features.contains(&name)))
        }
        ["not", "("] => match evaluate(&predicate[1].inner, features) {
            Truth::Known(value) => Truth::Known(!value),
            Truth::Open(operand) => Truth::Open(format!("not({operand})")),
        },
        // With a macro's `$(…),*` inside, the commas do not tell where the operands end.
        [operator @ ("all" | "any"), "("]
            if !predicate[1].inner.iter().any(|it| it.text == "$") =>
        {
            let neutral = operator == "all";
            let rest = operands().filter(|it| *it != Truth::Known(neutral)).collect_vec();
            match &rest[..] {
                [] => Truth::Known(neutral),
                _ if rest.contains(&Truth::Known(!neutral)) => Truth::Known(!neutral),
                [only] => Truth::Open(only.to_string()),
                _ => Truth::Open(format!("{operator}({})", rest.iter().join(", "))),
            }
        }
        _ => Truth::Open(source(predicate)),
    }
}

/// The attributes that `meta` stands for: itself, or those inside a `cfg_attr` that may hold.
pub fn expand<'a>(meta: &'a [RustToken], features: &BTreeSet<String>) -> Vec<Attribute<'a>> {
    let is_plain = meta.text(0) != "cfg_attr" || meta.flat().iter().any(|it| it.text == "$");
    let parts = meta.get(1).map_or(Vec::new(), |group| group.inner.parts());
    let Some((predicate, inner)) = parts.split_first().filter(|_| !is_plain) else {
        return vec![Attribute { conditions: Vec::new(), meta }];
    };
    let mut attributes = inner.iter().flat_map(|meta| expand(meta, features)).collect_vec();
    match evaluate(predicate, features) {
        Truth::Known(true) => {}
        Truth::Known(false) => attributes.clear(),
        Truth::Open(open) => attributes.iter_mut().for_each(|it| it.conditions.push(open.clone())),
    }
    attributes
}

/// The attributes, outer or inner, that `tokens` start with.
pub fn leading<'a>(mut tokens: &'a [RustToken], features: &BTreeSet<String>) -> Vec<Attribute<'a>> {
    let mut attributes = Vec::new();
    while tokens.text(0) == "#" {
        let group = tokens.seek(0, &["["]);
        attributes.extend(expand(&tokens[group].inner, features));
        tokens = &tokens[group + 1..];
    }
    attributes
}

/// Whether the attributes at the start of `tokens` keep what follows out of a release build.
pub fn is_disabled(tokens: &[RustToken], features: &BTreeSet<String>) -> bool {
    leading(tokens, features).iter().filter(|it| it.conditions.is_empty()).any(|it| match it.meta {
        [name] => name.text == "test" || name.text == "bench",
        [name, group] => {
            name.text == "cfg" && evaluate(&group.inner, features) == Truth::Known(false)
        }
        _ => false,
    })
}

/// The text that `tokens` were read from.
pub fn source(tokens: &[RustToken]) -> String {
    let span =
        tokens.first().zip(tokens.last()).and_then(|(first, last)| first.span.join(last.span));
    span.and_then(|span| span.source_text()).unwrap_or_default()
}

impl fmt::Display for Truth {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Truth::Known(true) => "all()",
            Truth::Known(false) => "any()",
            Truth::Open(predicate) => predicate,
        })
    }
}
