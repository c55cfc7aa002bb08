//! Goes through a file's tokens for its attributes, the macros that look outside it, and the crates
//! that it names.

use std::ops::Range;
use std::ptr;

use anyhow::{Context, Result};
use itertools::Itertools;

use super::site::{Site, Within};
use super::{place, Loader};
use crate::edits::Edits;
use crate::load::cfg::{self, Truth};
use crate::load::modules::ModuleFile;
use crate::load::{attributes, builtins};
use crate::tokens::{RustToken, Tokens, INNER_ATTRIBUTE_TOKENS};

impl Loader<'_> {
    pub(super) fn walk(
        &mut self,
        tokens: &[RustToken],
        site: Site,
        edits: &mut Edits,
    ) -> Result<()> {
        let features = &site.compiler.features;
        let mut exported = false;
        let mut next = 0;
        while let Some(token) = tokens.get(next) {
            let at = next;
            next += 1;
            let bracket = at + 1 + usize::from(tokens.text(at + 1) == "!");
            if token.text == "#" && tokens.text(bracket) == "[" {
                if let Some(disabled) = around(token, &site.outline.disabled) {
                    next = at
                        + tokens[at..]
                            .partition_point(|it| it.span.byte_range().start < disabled.end);
                    continue;
                }
                let meta = &tokens[bracket].inner;
                exported |=
                    cfg::expand(meta, features).iter().any(|it| it.meta.text(0) == "macro_export");
                if self.attribute(&tokens[at..=bracket], site, edits) {
                    next = bracket + 1;
                }
            } else if token.text == "stringify" && tokens.macro_arguments(at).is_some() {
                next = at + 3;
            } else if let Some(call) = standard_macro_call(tokens, at) {
                if self.builtin(call, site, edits)? {
                    next = at + 3;
                }
            } else if site.within != Within::Code && is_feature_test(tokens, at) {
                next = at + 3;
                // The bundle is compiled with no features, so a test that fails can stay.
                if cfg::evaluate(&tokens[at..next], features) == Truth::Known(true) {
                    edits.replace(tokens[at..next].range(), "all()");
                }
            } else if token.is_group() {
                let is_exported = tokens.is_macro_rules(at) && std::mem::take(&mut exported);
                let compiler = if is_exported { self.visit.solver } else { site.compiler };
                let within = site.within.enter(tokens, at);
                self.walk(&token.inner, Site { compiler, within, ..site }, edits)?;
            } else if self.visit.owner.dependencies.contains_key(&token.text)
                && names_a_crate(tokens, at)
            {
                self.uses.entry(token.text.clone()).or_insert_with(|| place(site.file, token.span));
            }
        }
        Ok(())
    }

    /// Rewrites one whole attribute, and returns whether it changed.
    fn attribute(&self, tokens: &[RustToken], site: Site, edits: &mut Edits) -> bool {
        let meta = &tokens[tokens.len() - 1].inner;
        let may_be_read = match site.within {
            Within::Code => false,
            // The compiler ignores a doc comment here, and would not ignore it as `#[doc]`.
            Within::Pattern => !cfg::source(tokens).starts_with('/'),
            Within::Template => meta.text(0) == "cfg",
            Within::Arguments => true,
        };
        if may_be_read {
            return false;
        }
        // The code of an exported macro lands in its caller, outside the module that allows all.
        if meta.text(0) == "allow" && !ptr::eq(site.compiler, self.visit.owner) {
            return false;
        }
        let opening = if tokens.len() == INNER_ATTRIBUTE_TOKENS { "#![" } else { "#[" };
        match &attributes::rewrite(meta, self.visit.owner.role, &site.compiler.features)[..] {
            [] => edits.remove(tokens.range()),
            [only] if *only == cfg::source(meta) => return false,
            metas => edits.replace(
                tokens.range(),
                metas.iter().map(|it| format!("{opening}{it}]")).join(" "),
            ),
        }
        true
    }

    /// Puts its value in the place of a macro `call` that looks outside the source, and returns
    /// whether it was one.
    fn builtin(&mut self, call: &[RustToken], site: Site, edits: &mut Edits) -> Result<bool> {
        let [.., name, _, arguments] = call else { return Ok(false) };
        let (mut range, mut end) = (call.range(), "");
        if ["include_str", "include_bytes"].contains(&&*name.text) {
            self.files.extend(builtins::path(&arguments.inner, site.file, site.compiler));
        }
        let text = if name.text != "include" {
            match builtins::expand(&name.text, &arguments.inner, site.file, site.compiler)
                .transpose()
            {
                Some(value) => value,
                None => return Ok(false),
            }
        } else {
            let file =
                builtins::path(&arguments.inner, site.file, site.compiler).map(ModuleFile::root);
            match around(name, &site.outline.includes) {
                Some(item) => {
                    (range, end) = (item.clone(), ";");
                    file.and_then(|file| self.read(&file))
                }
                None => file.and_then(|file| self.read_value(&file)),
            }
        };
        let text = text.with_context(|| place(site.file, name.span));
        edits.replace(range, self.or_marker(text, end)?);
        Ok(true)
    }
}

/// The whole call of the macro named at `at`, unless it has a path outside `std`.
fn standard_macro_call(tokens: &[RustToken], at: usize) -> Option<&[RustToken]> {
    tokens.macro_arguments(at)?;
    let start = match [3, 2, 1].map(|steps| tokens.before(at, steps)) {
        ["::", "std" | "core", "::"] if tokens.name(at.wrapping_sub(4)).is_none() => at - 3,
        ["::", _, "::"] => return None,
        [_, "std" | "core", "::"] => at - 2,
        [_, _, "::" | "$"] => return None,
        _ => at,
    };
    Some(&tokens[start..at + 3])
}

/// The one of `ranges` that holds `token`.
fn around<'a>(token: &RustToken, ranges: &'a [Range<usize>]) -> Option<&'a Range<usize>> {
    let start = token.span.byte_range().start;
    ranges.iter().find(|range| range.contains(&start))
}

/// Whether `feature = "name"` starts at `at`. A macro may pass it on to a `cfg` of its own.
fn is_feature_test(tokens: &[RustToken], at: usize) -> bool {
    tokens.text(at) == "feature"
        && tokens.text(at + 1) == "="
        && tokens.text(at + 2).starts_with('"')
        && ["", ","].contains(&tokens.before(at, 1))
}

/// Whether the word at `at` starts a path or an import, as a variable of that name does not.
fn names_a_crate(tokens: &[RustToken], at: usize) -> bool {
    let before = tokens.before(at, 1 + usize::from(tokens.before(at, 1) == "::"));
    tokens.text(at + 1) == "::"
        || tokens.text(at + 1) == "as"
        || before == "use"
        || before == "crate"
}
