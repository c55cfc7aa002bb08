//! The names that every module of a crate can use with no import: other crates, and the macros
//! of `#[macro_use] extern crate`.

use std::collections::BTreeMap;

use super::macros;
use super::unit::Unit;
use crate::crates::{Role, SOLVER};
use crate::edits::Edits;
use crate::tokens::{RustToken, Tokens};

/// Each map leads from a name to the path, in the bundle, of the crate that it comes from.
#[derive(Default)]
pub struct Externs {
    pub crates: BTreeMap<String, String>,
    pub macros: BTreeMap<String, String>,
}

/// The externs of `unit`. Each `extern crate` of an inlined crate becomes a `use` on the way.
pub fn externs(unit: &Unit, units: &BTreeMap<usize, Unit>, edits: &mut Edits) -> Externs {
    let dependency = |name: &str| units.get(unit.origin.dependencies.get(name)?);
    let mut externs = Externs::default();
    if unit.origin.role != Role::Solver {
        // `std` has all that these have, and is in scope in every edition.
        externs.crates.extend(["core", "alloc"].map(|name| (name.into(), "std".into())));
    }
    let named = unit.origin.dependencies.keys();
    externs.crates.extend(named.filter_map(|name| Some((name.clone(), dependency(name)?.path()))));
    if unit.origin.role != Role::Solver {
        // The solver comes first in the file, so if it defines, say, its own `println!`, that would
        // hide the one that this library means. Such a macro is called by its path.
        for name in macros::defined(&units[&SOLVER].tokens) {
            let mut sources = unit.origin.dependencies.keys().filter_map(|name| dependency(name));
            let source = sources.find(|source| source.macros.contains(&name));
            externs.macros.insert(name, source.map_or("::std".into(), Unit::path));
        }
    }

    for tokens in unit.tokens.runs() {
        let is_extern_crate =
            |&at: &usize| tokens.text(at) == "extern" && tokens.text(at + 1) == "crate";
        for at in (0..tokens.len()).filter(is_extern_crate) {
            let start =
                macros::attributes_before(tokens, at - usize::from(tokens.before(at, 1) == "pub"));
            let end = tokens.seek(at, &[";"]);
            let (name, alias) = (tokens.text(at + 2), tokens.before(end, 1));
            match if name == "self" { Some(unit) } else { dependency(name) } {
                Some(target) => {
                    let is_top =
                        unit.origin.role == Role::Solver && std::ptr::eq(tokens, &unit.tokens[..]);
                    externs.declare(&tokens[start..=end], target, is_top, edits);
                }
                None if unit.origin.role == Role::Solver => {}
                None => {
                    remove_macro_use(&tokens[start..=end], edits);
                    externs.crates.insert(alias.into(), "std".into());
                }
            }
        }
    }
    // A macro of the crate's own hides any other.
    for name in macros::defined(&unit.tokens) {
        externs.macros.remove(&name);
    }
    externs
}

impl Externs {
    /// Records and rewrites `item`, an `extern crate` that names `target`. `is_top` says that it
    /// stands at the top level of the file, beside the module that `target` becomes.
    fn declare(&mut self, item: &[RustToken], target: &Unit, is_top: bool, edits: &mut Edits) {
        let (keyword, semicolon) = (item.seek(0, &["extern"]), item.len() - 1);
        let (head, alias) = (item[keyword..semicolon].range(), item.before(semicolon, 1));
        self.crates.insert(alias.into(), target.path());
        if target.origin.role == Role::Provided {
            if item.text(keyword + 2) != target.module {
                edits.replace(head, format!("extern crate {} as {alias}", target.module));
            }
            return;
        }
        if remove_macro_use(item, edits) {
            self.macros.extend(target.macros.iter().map(|name| (name.clone(), target.path())));
        }
        if is_top && alias == target.module {
            edits.remove(item.range());
        } else {
            edits.insert(item.range().start, "#[allow(unused_imports)]\n");
            edits.replace(head, format!("use {} as {alias}", target.path()));
        }
    }
}

/// Takes `#[macro_use]` off `item`, and returns whether it was there.
fn remove_macro_use(item: &[RustToken], edits: &mut Edits) -> bool {
    let flag = item.iter().position(|token| token.inner.text(0) == "macro_use");
    flag.inspect(|&flag| edits.remove(item[flag - 1..=flag].range())).is_some()
}
