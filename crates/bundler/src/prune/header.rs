//! What an impl is for, read off its tokens.

use super::mentions::{paths, Segments};
use crate::tokens::{RustToken, Tokens};

/// The paths in `impl<T> Trait<A> for Type<B>`, without its own parameters such as `T`.
pub struct Header {
    /// `Trait` and `A`. An inherent impl has none.
    pub of_trait: Vec<Segments>,
    /// `Type` and `B`.
    pub of_type: Vec<Segments>,
}

impl Header {
    /// `Trait` and `Type`, without their paths.
    pub fn names(&self) -> [Option<String>; 2] {
        [&self.of_trait, &self.of_type].map(|paths| paths.first()?.last().cloned())
    }
}

/// The header of the first impl among `tokens`.
pub fn header(tokens: &[RustToken]) -> Header {
    let generics = tokens.seek(0, &["impl"]) + 1;
    let start =
        if tokens.text(generics) == "<" { tokens.after_generics(generics) } else { generics };
    let (mut parameters, mut at) = (Vec::new(), generics + 1);
    while at < start {
        parameters
            .extend(["<", ",", "const"].contains(&tokens.before(at, 1)).then(|| tokens.text(at)));
        // The arguments of a bound, as in `G: Borrow<Grid>`, are no parameters.
        at = if tokens.text(at) == "<" { tokens.after_generics(at) } else { at + 1 };
    }
    let is_parameter = |name: &str| parameters.contains(&name);
    let named = |side| paths(side).into_iter().filter(|path| !is_parameter(&path[0])).collect();
    let sides = &tokens[start..tokens.seek(start, &["where", "{"])];
    match sides.iter().position(|token| token.text == "for") {
        Some(at) => Header { of_trait: named(&sides[..at]), of_type: named(&sides[at + 1..]) },
        None => Header { of_trait: Vec::new(), of_type: named(sides) },
    }
}
