//! Loads one source file, and through it those that it names.

use std::collections::BTreeMap;
use std::fs;
use std::ops::Range;
use std::path::{Path, PathBuf};

use anyhow::{anyhow, ensure, Context, Result};
use itertools::Itertools;
use proc_macro2::Span;

use super::cfg::{self, Truth};
use super::modules::{self, Declaration, ModuleFile, Outline};
use super::{attributes, builtins};
use crate::crates::Crate;
use crate::edits::Edits;
use crate::tokens::{lex, Token, Tokens, INNER_ATTRIBUTE_TOKENS};

/// Reads the files of one crate.
pub struct Loader<'a> {
    /// The dependencies that the files name, each with the first place that does.
    pub uses: BTreeMap<String, String>,
    owner: &'a Crate,
    solver: &'a Crate,
    /// The files being read, outermost first.
    open: Vec<PathBuf>,
}

/// Where a run of tokens stands.
#[derive(Clone, Copy)]
struct Site<'a> {
    file: &'a Path,
    outline: &'a Outline,
    /// The crate that compiles them: an exported macro sees the features and name of its caller.
    compiler: &'a Crate,
    in_macro: bool,
}

impl<'a> Loader<'a> {
    pub fn new(owner: &'a Crate, solver: &'a Crate) -> Self {
        Self { uses: BTreeMap::new(), owner, solver, open: Vec::new() }
    }

    /// The text of `file`, standing alone.
    pub fn read(&mut self, file: &ModuleFile) -> Result<String> {
        self.read_as(file, |source| source)
    }

    fn read_as(&mut self, file: &ModuleFile, wrap: fn(String) -> String) -> Result<String> {
        let path = &file.path;
        let cannot_read = || format!("cannot read {}", path.display());
        let real = path.canonicalize().with_context(cannot_read)?;
        ensure!(!self.open.contains(&real), "{} includes itself", path.display());
        let source = wrap(normalize(&fs::read_to_string(path).with_context(cannot_read)?));
        let located = |error: syn::Error| anyhow!("{}: {error}", place(path, error.span()));
        let tokens = lex(&source).map_err(located)?;
        if cfg::is_disabled(tokens.inner_attributes(), &self.owner.features) {
            return Ok("#![cfg(any())]\n".into());
        }
        let outline =
            modules::outline(&syn::parse_str(&source).map_err(located)?, file, self.owner);

        self.open.push(real);
        let mut edits = Edits::new(&source);
        for range in &outline.disabled {
            let comma = usize::from(source[range.end..].starts_with(','));
            edits.remove(range.start..range.end + comma);
        }
        for Declaration { tokens, files } in
            outline.modules.iter().filter(|it| !it.files.is_empty())
        {
            let head = cfg::source(&tokens[..tokens.len() - 1]);
            let copies = files
                .iter()
                .map(|(guard, file)| Ok(format!("{guard}{head} {{\n{}}}", self.read(file)?)));
            let copies: Result<Vec<_>> = copies.collect();
            edits.replace(
                tokens.range(),
                copies.with_context(|| place(path, tokens[0].span))?.join("\n"),
            );
        }
        let site = Site { file: path, outline: &outline, compiler: self.owner, in_macro: false };
        self.walk(&tokens, site, &mut edits)?;
        self.open.pop();
        Ok(edits.apply())
    }

    fn walk(&mut self, tokens: &[Token], site: Site, edits: &mut Edits) -> Result<()> {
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
            } else if let Some(call) = standard_macro_call(tokens, at) {
                if self.builtin(call, site, edits).with_context(|| place(site.file, token.span))? {
                    next = at + 3;
                }
            } else if site.in_macro && is_feature_test(tokens, at) {
                next = at + 3;
                // The bundle is compiled with no features, so a test that fails can stay.
                if cfg::evaluate(&tokens[at..next], features) == Truth::Known(true) {
                    edits.replace(tokens[at..next].range(), "all()");
                }
            } else if token.is_group() {
                let is_exported = tokens.is_macro_rules(at) && std::mem::take(&mut exported);
                let compiler = if is_exported { self.solver } else { site.compiler };
                let in_macro = site.in_macro || tokens.is_macro_body(at);
                self.walk(&token.inner, Site { compiler, in_macro, ..site }, edits)?;
            } else if self.owner.dependencies.contains_key(&token.text) && names_a_crate(tokens, at)
            {
                self.uses.entry(token.text.clone()).or_insert_with(|| place(site.file, token.span));
            }
        }
        Ok(())
    }

    /// Rewrites one whole attribute, and returns whether it changed.
    fn attribute(&self, tokens: &[Token], site: Site, edits: &mut Edits) -> bool {
        let meta = &tokens[tokens.len() - 1].inner;
        // A macro may match on the `cfg` attributes that it is given, so they keep their form.
        if site.in_macro && meta.text(0) == "cfg" {
            return false;
        }
        let opening = if tokens.len() == INNER_ATTRIBUTE_TOKENS { "#![" } else { "#[" };
        match &attributes::rewrite(meta, self.owner.role, &site.compiler.features)[..] {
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
    fn builtin(&mut self, call: &[Token], site: Site, edits: &mut Edits) -> Result<bool> {
        let [.., name, _, arguments] = call else { return Ok(false) };
        if name.text != "include" {
            let value = builtins::expand(&name.text, &arguments.inner, site.file, site.compiler)?;
            return Ok(value.map(|value| edits.replace(call.range(), value)).is_some());
        }
        let file = ModuleFile::root(builtins::path(&arguments.inner, site.file, site.compiler)?);
        if let Some(item) = around(name, &site.outline.includes) {
            edits.replace(item.clone(), self.read(&file)?);
        } else {
            // A value is read as part of an item, so that it parses as a file.
            let item = self.read_as(&file, |value| format!("const _: () = ({value});"))?;
            edits.replace(call.range(), &item["const _: () = ".len()..item.len() - 1]);
        }
        Ok(true)
    }
}

/// The whole call of the macro named at `at`, unless it has a path outside `std`.
fn standard_macro_call(tokens: &[Token], at: usize) -> Option<&[Token]> {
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
fn around<'a>(token: &Token, ranges: &'a [Range<usize>]) -> Option<&'a Range<usize>> {
    let start = token.span.byte_range().start;
    ranges.iter().find(|range| range.contains(&start))
}

/// Whether `feature = "name"` starts at `at`. A macro may pass it on to a `cfg` of its own.
fn is_feature_test(tokens: &[Token], at: usize) -> bool {
    tokens.text(at) == "feature"
        && tokens.text(at + 1) == "="
        && tokens.text(at + 2).starts_with('"')
        && ["", ","].contains(&tokens.before(at, 1))
}

/// Whether the word at `at` starts a path or an import, as a variable of that name does not.
fn names_a_crate(tokens: &[Token], at: usize) -> bool {
    let before = tokens.before(at, 1 + usize::from(tokens.before(at, 1) == "::"));
    tokens.text(at + 1) == "::"
        || tokens.text(at + 1) == "as"
        || before == "use"
        || before == "crate"
}

/// Drops what rustc drops before it reads a file, and ends the last line.
fn normalize(source: &str) -> String {
    let mut source = source.trim_start_matches('\u{feff}').replace("\r\n", "\n");
    if source.starts_with("#!/") {
        source.insert_str(0, "// ");
    }
    if !source.ends_with('\n') {
        source.push('\n');
    }
    source
}

fn place(file: &Path, span: Span) -> String {
    format!("{}:{}", file.display(), span.start().line)
}
