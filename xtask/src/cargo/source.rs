//! A crate's code as one list of words: all its modules, but no comment, literal or test.

use std::fs;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use proc_macro2::{Delimiter, TokenStream, TokenTree};

/// A name, one sign of punctuation, or a bracket.
pub struct Word {
    pub text: String,
    pub file: Rc<Path>,
    pub line: usize,
}

#[derive(Default)]
pub struct Source {
    pub words: Vec<Word>,
    files: Vec<PathBuf>,
}

/// Where some tokens stand.
#[derive(Clone)]
struct Place {
    file: Rc<Path>,
    /// The folder with the files of the modules that they declare.
    modules: PathBuf,
    /// The folder from which a `#[path]` starts.
    paths: PathBuf,
}

impl Source {
    /// Adds a crate. A file that is missing or is no Rust is left for the compiler to report.
    pub fn add_crate(&mut self, root: &Path) {
        self.add_file(root, root.with_file_name(""));
    }

    fn add_file(&mut self, file: &Path, modules: PathBuf) {
        // A module may name itself.
        let Some(real) = fs::canonicalize(file).ok().filter(|it| !self.files.contains(it)) else {
            return;
        };
        self.files.push(real);
        if let Ok(Ok(tokens)) = fs::read_to_string(file).map(|text| text.parse()) {
            self.add(tokens, &Place { file: file.into(), modules, paths: file.with_file_name("") });
        }
    }

    fn add(&mut self, tokens: TokenStream, place: &Place) {
        use TokenTree::{Group, Ident, Literal, Punct};
        let tokens: Vec<_> = tokens.into_iter().collect();
        let (mut rest, mut path) = (&tokens[..], None);
        while let [first, after_first @ ..] = rest {
            rest = match rest {
                [Punct(hash), Punct(_), Group(inner), ..]
                    if hash.as_char() == '#' && is_test_only(&inner.stream()) =>
                {
                    return
                }
                [Punct(hash), Group(attribute), after @ ..] if hash.as_char() == '#' => {
                    path = path_in(&attribute.stream()).or(path);
                    if is_test_only(&attribute.stream()) {
                        path = None;
                        after_item(after)
                    } else {
                        after
                    }
                }
                [Ident(keyword), Ident(name), body, after @ ..] if keyword == "mod" => {
                    self.add_module(&name.to_string(), path.take(), body, place);
                    after
                }
                [Group(group), ..] => {
                    let [open, close] = match group.delimiter() {
                        Delimiter::Brace => ["{", "}"],
                        Delimiter::Bracket => ["[", "]"],
                        Delimiter::Parenthesis | Delimiter::None => ["(", ")"],
                    };
                    self.push(open.into(), first, place);
                    self.add(group.stream(), place);
                    self.push(close.into(), first, place);
                    after_first
                }
                [Literal(_), ..] => after_first,
                _ => {
                    self.push(first.to_string(), first, place);
                    after_first
                }
            };
        }
    }

    fn add_module(&mut self, name: &str, path: Option<String>, body: &TokenTree, place: &Place) {
        let folder = place.modules.join(name.trim_start_matches("r#"));
        let path = path.map(|path| place.paths.join(path));
        match (body, path) {
            (TokenTree::Group(inline), path) => {
                let modules = path.unwrap_or(folder);
                self.add(
                    inline.stream(),
                    &Place { paths: modules.clone(), modules, ..place.clone() },
                );
            }
            (_, Some(file)) => self.add_crate(&file),
            (_, None) => {
                self.add_file(&folder.with_extension("rs"), folder.clone());
                self.add_file(&folder.join("mod.rs"), folder);
            }
        }
    }

    fn push(&mut self, text: String, token: &TokenTree, place: &Place) {
        self.words.push(Word { text, file: place.file.clone(), line: token.span().start().line });
    }
}

/// For `test`, `cfg(test)` and `cfg(all(test, …))`.
fn is_test_only(attribute: &TokenStream) -> bool {
    let text = attribute.to_string().replace(' ', "");
    let conditions = text.strip_prefix("cfg(all(").and_then(|rest| rest.strip_suffix("))"));
    matches!(&*text, "test" | "cfg(test)")
        || conditions.is_some_and(|all| all.split(',').any(|it| it == "test"))
}

/// For `path = "…"`.
fn path_in(attribute: &TokenStream) -> Option<String> {
    Some(attribute.to_string().strip_prefix("path = ")?.trim_matches('"').to_owned())
}

/// What follows the first item or statement.
fn after_item(tokens: &[TokenTree]) -> &[TokenTree] {
    let end = tokens.iter().position(|token| match token {
        TokenTree::Group(group) => group.delimiter() == Delimiter::Brace,
        other => other.to_string() == ";",
    });
    end.map_or(&[], |end| &tokens[end + 1..])
}
