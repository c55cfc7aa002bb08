//! Reads `use` declarations, each as the list of names that it brings in.

use crate::tokens::{RustToken, Tokens};

/// One name that a `use` declaration brings in.
pub struct Import {
    /// Starts with an empty segment after a leading `::`.
    pub path: Vec<String>,
    /// `*` for a glob.
    pub name: String,
}

/// What the `use` declarations among `tokens` bring in, in order. Groups are not searched.
pub fn imports(tokens: &[RustToken]) -> Vec<Import> {
    let starts = (0..tokens.len()).filter(|&at| tokens.text(at) == "use");
    // `use<…>` lists what an `impl Trait` captures.
    let declarations = starts.filter(|&at| tokens.text(at + 1) != "<");
    declarations
        .flat_map(|at| leaves(&tokens[at + 1..tokens.seek(at, &[";"])], Vec::new()))
        .collect()
}

/// The imports of one `use` tree, which stands after the segments `path`.
fn leaves(tree: &[RustToken], mut path: Vec<String>) -> Vec<Import> {
    for (at, token) in tree.iter().enumerate() {
        match token.text.as_str() {
            "{" => {
                return token.inner.parts().iter().flat_map(|p| leaves(p, path.clone())).collect()
            }
            "*" => return vec![Import { path, name: "*".into() }],
            "as" => return vec![Import { path, name: tree.name(at + 1).unwrap_or("_").into() }],
            "::" if at == 0 => path.push(String::new()),
            "self" if !path.is_empty() => {}
            _ => path.extend(token.name().map(String::from)),
        }
    }
    Vec::from_iter(path.last().cloned().map(|name| Import { path, name }))
}
