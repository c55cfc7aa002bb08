//! What an impl is for, read off its tokens.

use super::mentions::{paths, Segments};
use crate::tokens::{RustToken, Tokens};

/// The paths in `impl<T> Trait<A> for Type<B>`, less its own parameters such as `T`.
pub struct Header {
    /// `Trait` and `A`. An inherent impl has none.
    pub of_trait: Vec<Segments>,
    /// `Type` and `B`.
    pub of_type: Vec<Segments>,
}

/// The header of the first impl among `tokens`.
pub fn header(tokens: &[RustToken]) -> Header {
    let generics = tokens.seek(0, &["impl"]) + 1;
    let start =
        if tokens.text(generics) == "<" { tokens.after_generics(generics) } else { generics };
    let is_parameter = |name: &str| {
        (generics..start).any(|at| {
            tokens.text(at) == name && ["<", ",", "const"].contains(&tokens.before(at, 1))
        })
    };
    let named = |side| paths(side).into_iter().filter(|path| !is_parameter(&path[0])).collect();
    let sides = &tokens[start..tokens.seek(start, &["where", "{"])];
    match sides.iter().position(|token| token.text == "for") {
        Some(at) => Header { of_trait: named(&sides[..at]), of_type: named(&sides[at + 1..]) },
        None => Header { of_trait: Vec::new(), of_type: named(sides) },
    }
}
