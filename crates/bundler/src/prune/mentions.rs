//! The names that a piece of code may refer to. With no types to go by, it errs on the side of
//! too many.

use std::collections::BTreeSet;

use crate::imports::{imports, Import};
use crate::tokens::{RustToken, Tokens, PLAIN_MACROS};

/// A path, such as `a::b::name`.
pub type Segments = Vec<String>;

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum Mention {
    /// `name` or `a::b::name`.
    Path(Segments, PathUsage),
    /// `.name()` or `<…>::name`: a member of any type or trait.
    Member(String),
    /// `fn name` or `const name`, which may implement a trait's member.
    Override(String),
    /// `$module::name` in a macro: any item of that name.
    Anywhere(String),
    /// `a::b::$name` in a macro: any item in that module or type.
    Everything(Segments),
    /// `use path::*` in a block, which brings the traits there into scope.
    Glob(Segments),
}

/// What a path can stand for, by where it is written.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum PathUsage {
    /// A value or a type.
    Code,
    /// `path!`.
    Macro,
    /// Any of those, or a module: the path is imported, or handed to a macro.
    Any,
}

/// What `tokens` mention, with the imports among them applied.
pub fn mentions(tokens: &[RustToken]) -> BTreeSet<Mention> {
    let mut found = MentionScan::default();
    if tokens.flat().iter().any(|token| token.text == "mod") {
        // For a module inside a function or macro, `super` is where this code stands.
        found.imports.push(Import { path: vec!["self".into()], name: "super".into() });
    }
    found.scan(tokens, PathUsage::Code);
    let mut all: BTreeSet<_> = found.mentions.into_iter().collect();
    for Import { path: target, name } in found.imports.iter().rev() {
        let through_import = all.iter().filter_map(|mention| match mention {
            Mention::Path(path, usage) if name == "*" || *name == path[0] => {
                Some(Mention::Path([target, &path[usize::from(name != "*")..]].concat(), *usage))
            }
            _ => None,
        });
        let through_import: Vec<_> = through_import.collect();
        all.extend(through_import);
        all.insert(Mention::Path(target.clone(), PathUsage::Any));
        all.extend((name == "*").then(|| Mention::Glob(target.clone())));
    }
    let through_alias = all.iter().filter_map(|mention| match mention {
        Mention::Path(path, _) if found.aliases.contains(&path[0]) => path.get(1).cloned(),
        _ => None,
    });
    let through_alias: Vec<_> = through_alias.map(Mention::Member).collect();
    all.extend(through_alias);
    all
}

/// The paths in `tokens`, in order.
pub fn paths(tokens: &[RustToken]) -> Vec<Segments> {
    let mut found = MentionScan::default();
    found.scan(tokens, PathUsage::Code);
    let paths = found.mentions.into_iter().filter_map(|mention| match mention {
        Mention::Path(path, _) => Some(path),
        _ => None,
    });
    paths.collect()
}

#[derive(Default)]
struct MentionScan {
    mentions: Vec<Mention>,
    imports: Vec<Import>,
    /// The names of the `type` aliases in function bodies.
    aliases: Vec<String>,
}

impl MentionScan {
    fn scan(&mut self, tokens: &[RustToken], usage: PathUsage) {
        self.imports.extend(imports(tokens).into_iter().filter(|it| !it.path.is_empty()));
        let mut next = 0;
        while let Some(token) = tokens.get(next) {
            let at = next;
            next += 1;
            if token.is_group() {
                let is_call = tokens.macro_arguments(at.wrapping_sub(2)).is_some();
                let is_opaque = is_call && !PLAIN_MACROS.contains(&tokens.before(at, 2));
                self.scan(&token.inner, if is_opaque { PathUsage::Any } else { usage });
            } else if let Some(name) = token.name() {
                next = self.name(tokens, at, name.into(), usage);
            } else {
                let paths = token.placeholders().map(|name| vec![name.into()]);
                self.mentions.extend(paths.map(|path| Mention::Path(path, PathUsage::Code)));
            }
        }
    }

    /// Notes the name at `at`, and returns the index after all that belongs to it.
    fn name(&mut self, tokens: &[RustToken], at: usize, name: String, usage: PathUsage) -> usize {
        if usage == PathUsage::Any {
            // The macro may put a dot before it.
            self.mentions.push(Mention::Member(name.clone()));
        }
        if ["write", "writeln"].contains(&name.as_str()) && tokens.text(at + 1) == "!" {
            self.mentions.push(Mention::Member("write_fmt".into()));
        }
        let is_call = ["(", "::", "$"].contains(&tokens.text(at + 1));
        match (tokens.before(at, 2), tokens.before(at, 1)) {
            (_, ".") if is_call => self.mentions.push(Mention::Member(name)),
            (_, ".") => {}
            (_, "fn") => self.mentions.push(Mention::Override(name)),
            // It may also be the type in `*const name`.
            (_, "const") => {
                self.mentions.push(Mention::Override(name));
                return self.path(tokens, at, usage);
            }
            (_, "type") => self.aliases.push(name),
            (_, "$") if tokens.text(at + 1) == "::" => {
                let rest = (at + 2..).step_by(2).take_while(|&at| tokens.before(at, 1) == "::");
                let rest = rest.filter_map(|at| tokens.name(at)).map(String::from);
                self.mentions.extend(rest.map(Mention::Anywhere));
            }
            (_, "$") => {}
            (">", "::") => {
                self.mentions.push(Mention::Member(name));
                return self.path(tokens, at, usage);
            }
            _ => return self.path(tokens, at, usage),
        }
        at + 1
    }

    fn path(&mut self, tokens: &[RustToken], start: usize, usage: PathUsage) -> usize {
        let mut path = Vec::from_iter(tokens.name(start).map(String::from));
        let mut generics = Vec::new();
        let mut end = start + 1;
        while tokens.text(end) == "::" {
            if let Some(name) = tokens.name(end + 1) {
                path.push(name.into());
                end += 2;
            } else if tokens.text(end + 1) == "<" {
                let close = tokens.after_generics(end + 1);
                generics.push(&tokens[end + 1..close]);
                end = close;
            } else {
                if tokens.text(end + 1) == "$" {
                    self.mentions.push(Mention::Everything(path.clone()));
                }
                break;
            }
        }
        let is_macro = tokens.macro_arguments(end - 1).is_some();
        self.mentions.push(Mention::Path(path, if is_macro { PathUsage::Macro } else { usage }));
        generics.into_iter().for_each(|arguments| self.scan(arguments, usage));
        end
    }
}
