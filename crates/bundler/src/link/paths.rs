//! Rewrites the start of each path that leads to a crate.

use std::collections::{BTreeMap, BTreeSet};

use cargo_metadata::Edition;

use super::externs::{externs, Externs};
use super::macros::is_prefixed;
use super::scope::{Scope, Within};
use super::unit::Unit;
use crate::crates::Role;
use crate::edits::Edits;
use crate::imports::imports;
use crate::tokens::{RustToken, Tokens};

/// The text of `unit`, with paths that hold in a file of all `units`, from `edition` on.
pub fn rewrite(unit: &Unit, units: &BTreeMap<usize, Unit>, edition: Edition) -> String {
    let mut edits = Edits::new(unit.text);
    let words = unit.tokens.iter().filter_map(RustToken::name).map(String::from);
    let root = Scope::root(&unit.tokens);
    let mut linker = Linker {
        unit,
        root: &root,
        edition,
        externs: externs(unit, units, &mut edits),
        any_macro_moves: units
            .values()
            .any(|it| it.origin.role != Role::Solver && !it.macros.is_empty()),
        any_macro_matches_pub_crate: units.values().any(|it| matches_pub_crate(&it.tokens)),
        top_level: words.chain(imports(&unit.tokens).into_iter().map(|it| it.name)).collect(),
        edits,
    };
    linker.walk(&unit.tokens, &root);
    linker.edits.apply()
}

struct Linker<'a> {
    unit: &'a Unit<'a>,
    root: &'a Scope,
    edition: Edition,
    externs: Externs,
    /// Whether any library exports a macro, which [`super::macros::hoist`] will move.
    any_macro_moves: bool,
    /// Whether a rule of any macro asks for the very words `pub(crate)`, which must then stay.
    any_macro_matches_pub_crate: bool,
    /// Every name that the root of the crate may declare.
    top_level: BTreeSet<String>,
    edits: Edits<'a>,
}

#[derive(Clone, Copy, PartialEq)]
enum PathPosition {
    Import,
    Code,
}

impl Linker<'_> {
    fn walk(&mut self, tokens: &[RustToken], scope: &Scope) {
        let mut next = 0;
        while let Some(token) = tokens.get(next) {
            let at = next;
            next += 1;
            if token.text == "use" && tokens.text(next) != "<" {
                next = tokens.seek(at, &[";"]);
                self.import(&tokens[at + 1..next], scope);
                if tokens.before(at, 1) == "pub" && self.may_be_less_public(&tokens[at..next]) {
                    self.edits.replace(tokens[at - 1..at].range(), "pub(crate)");
                }
            } else if is_pub_crate(tokens, at) {
                self.crate_visibility(&tokens[at - 1..=at], scope);
            } else if tokens.before(at, 2) == "stringify" && tokens.before(at, 1) == "!" {
                // These tokens are text, and lead nowhere.
            } else if token.is_group() {
                self.walk(&token.inner, &scope.enter(tokens, at, self.root));
            } else if tokens.macro_arguments(at).is_some()
                && !["::", "$"].contains(&tokens.before(at, 1))
            {
                self.macro_call(token, scope);
            } else if starts_path(tokens, at) {
                self.path(&tokens[at..], scope, PathPosition::Code);
            }
        }
    }

    fn import(&mut self, tree: &[RustToken], scope: &Scope) {
        match tree {
            [group] if group.text == "{" => {
                group.inner.parts().iter().for_each(|tree| self.import(tree, scope))
            }
            _ => self.path(tree, scope, PathPosition::Import),
        }
    }

    /// Rewrites the path that `tokens` start with.
    fn path(&mut self, tokens: &[RustToken], scope: &Scope, position: PathPosition) {
        let first = usize::from(tokens.text(0) == "::");
        let Some(start) = self.start(tokens, scope, position) else { return };
        let name = tokens.text(first);
        if position == PathPosition::Import && start.rsplit("::").next() != Some(name) {
            // `use name;` and `use name::{self}` must still bind that name.
            let group = tokens.get(first + 2).map_or(Vec::new(), |group| group.inner.parts());
            let selves = group.into_iter().filter(|part| part.len() == 1 && part.text(0) == "self");
            for whole in selves.chain((tokens.len() == first + 1).then_some(tokens)) {
                self.edits.insert(whole.range().end, format!(" as {name}"));
            }
        }
        self.edits.replace(tokens[..=first].range(), start);
    }

    /// What must stand for the first segment of the path in `tokens`, if not itself.
    fn start(&self, tokens: &[RustToken], scope: &Scope, position: PathPosition) -> Option<String> {
        let is_global = tokens.text(0) == "::";
        let (first, name) = (tokens.text(is_global.into()), tokens.name(is_global.into())?);
        let (own, is_import) = (self.unit.path(), position == PathPosition::Import);
        // Edition 2015 reads such paths from the root of the crate, and later ones do not.
        let from_root = self.unit.origin.edition() == Edition::E2015 && (is_import || is_global);
        let is_local =
            if from_root { self.root.declares(name) } else { !is_global && scope.declares(name) };
        match (first, self.externs.crates.get(name).filter(|_| !is_local)) {
            ("self" | "super" | "std", _) => None,
            ("$crate", _) => Some(format!("${own}")),
            ("crate", _) if self.is_shortened(scope) && tokens.text(1) == "::" => {
                Some(if scope.depth == 0 { "self" } else { "super" }.into())
            }
            // In an exported macro, `crate` is the caller's crate. It is taken for this one only
            // if the next segment is a name at this crate's root.
            ("crate", _) => {
                let is_ours = scope.within != Within::ExportedMacro
                    || self.top_level.contains(tokens.text(2));
                is_ours.then_some(own)
            }
            // Another crate.
            (_, Some(path)) => {
                let is_in_scope = self.is_solver()
                    && scope.is_top()
                    && !is_global
                    && *path == format!("crate::{name}");
                (!is_in_scope && *path != format!("::{name}")).then(|| path.clone())
            }
            _ if from_root => self.top_level.contains(name).then(|| format!("{own}::{first}")),
            _ if !is_import || is_global || scope.within != Within::Code => None,
            _ if tokens.text(1) != "::" => {
                self.is_moved_macro(name).then(|| format!("{own}::{first}"))
            }
            _ => {
                // Edition 2015 needs `self::` before a local name. A library always gets it, so that
                // it builds in any edition.
                let is_for_2015 = !self.is_solver() || self.edition == Edition::E2015;
                (is_for_2015 && is_local && !scope.locals.contains(name))
                    .then(|| format!("self::{first}"))
            }
        }
    }

    /// Puts a path before the `name` of a macro that is no longer in scope where it is called.
    fn macro_call(&mut self, name: &RustToken, scope: &Scope) {
        let needs_path =
            scope.within == Within::ExportedMacro || is_prefixed(&name.text, self.edition);
        let own = (needs_path && self.is_moved_macro(&name.text)).then(|| self.unit.path());
        if let Some(path) = own.as_ref().or(self.externs.macros.get(&name.text)) {
            self.edits.insert(name.span.byte_range().start, format!("{path}::"));
        }
    }

    /// Whether a `use` declaration may bring in something that is now `pub(crate)`, and so cannot
    /// be `pub` itself: a moved macro, or whatever was imported along with one.
    fn may_be_less_public(&self, declaration: &[RustToken]) -> bool {
        let is_foreign =
            |name: &String| self.externs.crates.contains_key(name) || self.is_moved_macro(name);
        let is_library = self.unit.origin.role == Role::Library;
        self.any_macro_moves
            && (is_library || imports(declaration).iter().flat_map(|it| &it.path).any(is_foreign))
    }

    /// Keeps a `pub(crate)` item out of the solver's sight, where it could hide another.
    fn crate_visibility(&mut self, tokens: &[RustToken], scope: &Scope) {
        let visibility = match (scope.within, scope.depth) {
            _ if self.is_solver() => return,
            (Within::Code, 0) => String::new(),
            (Within::Code, 1) => "pub(super)".into(),
            (Within::ExportedMacro, _) => return,
            (Within::MacroCall | Within::MacroRules, _) if self.any_macro_matches_pub_crate => {
                return
            }
            _ => format!("pub(in {})", self.unit.path()),
        };
        self.edits.replace(tokens.range(), visibility);
    }

    /// Whether `self` or `super` is the shortest way to the root of a library.
    fn is_shortened(&self, scope: &Scope) -> bool {
        self.unit.origin.role == Role::Library && scope.within == Within::Code && scope.depth <= 1
    }

    fn is_moved_macro(&self, name: &str) -> bool {
        !self.is_solver() && self.unit.macros.contains(name)
    }

    fn is_solver(&self) -> bool {
        self.unit.origin.role == Role::Solver
    }
}

/// Whether `at` is the group of `pub(crate)`.
fn is_pub_crate(tokens: &[RustToken], at: usize) -> bool {
    let inner = &tokens[at].inner;
    tokens.before(at, 1) == "pub" && inner.len() == 1 && inner.text(0) == "crate"
}

/// Whether `pub(crate)` stands left of a `=>` in `tokens`, as it does in the pattern of a rule.
fn matches_pub_crate(tokens: &[RustToken]) -> bool {
    let holds_it =
        |group: &&RustToken| (0..group.inner.len()).any(|at| is_pub_crate(&group.inner, at));
    tokens.iter().enumerate().any(|(at, token)| {
        let is_pattern = tokens.text(at + 1) == "=" && tokens.text(at + 2) == ">";
        is_pattern && tokens[at..=at].flat().iter().any(holds_it) || matches_pub_crate(&token.inner)
    })
}

/// Whether a path of several segments starts at `at`.
pub fn starts_path(tokens: &[RustToken], at: usize) -> bool {
    if tokens.text(at) == "::" {
        let previous = tokens.get(at.wrapping_sub(1));
        let touches =
            |it: &RustToken| it.span.byte_range().end == tokens[at].span.byte_range().start;
        return !previous.is_some_and(|it| it.name().is_some() || it.text == ">" && touches(it));
    }
    let is_qualifier = tokens.text(at + 1) == "::" && tokens.text(at + 2) != "<";
    is_qualifier && !["::", ".", "$"].contains(&tokens.before(at, 1))
}
