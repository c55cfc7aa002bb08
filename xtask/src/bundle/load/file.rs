//! Loads one source file, and through it those that it names.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{anyhow, ensure, Context, Result};
use itertools::Itertools;
use proc_macro2::{Literal, Span};

use super::cfg::{self, Truth};
use super::modules::{self, Declaration, ModuleFile, Outline};
use super::{attributes, env};
use crate::bundle::crates::Crate;
use crate::bundle::edits::Edits;
use crate::bundle::tokens::{lex, Token, Tokens};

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
        for declaration in &outline.modules {
            self.inline(declaration, &mut edits).with_context(|| {
                place(path, declaration.tokens[declaration.tokens.len() - 1].span)
            })?;
        }
        let site = Site { file: path, outline: &outline, compiler: self.owner, in_macro: false };
        self.walk(&tokens, site, &mut edits)?;
        self.open.pop();
        Ok(edits.apply())
    }

    /// Turns `mod name;` into `mod name { … }`, once for each file that the judge may choose.
    fn inline(&mut self, declaration: &Declaration, edits: &mut Edits) -> Result<()> {
        let Declaration { tokens, files } = declaration;
        let name = tokens.len() - 2;
        let start = tokens[..name].iter().rposition(|it| it.text == "[").map_or(0, |at| at + 1);
        let head = cfg::source(&tokens[start..=name]);
        let is_open = |it: &cfg::Attribute| it.meta.text(0) == "cfg" && it.meta.len() == 2;
        let guards = cfg::leading(tokens, &self.owner.features).into_iter().filter(is_open);
        let guards = guards.map(|it| cfg::evaluate(&it.meta[1].inner, &self.owner.features));
        let mut guards =
            guards.filter(|it| *it != Truth::Known(true)).map(|it| it.to_string()).collect_vec();

        let mut copies = Vec::new();
        for (condition, file) in files {
            if guards.is_empty() || file.path.exists() {
                let all = guards.iter().chain(condition).join(", ");
                let guard =
                    if files.len() > 1 { format!("#[cfg(all({all}))]\n") } else { String::new() };
                copies.push(format!("{guard}{head} {{\n{}}}", self.read(file)?));
            }
            guards.extend(condition.iter().map(|condition| format!("not({condition})")));
        }
        if !copies.is_empty() {
            edits.replace(tokens[start..].range(), copies.join("\n"));
        }
        Ok(())
    }

    fn walk(&mut self, tokens: &[Token], site: Site, edits: &mut Edits) -> Result<()> {
        let features = &site.compiler.features;
        let mut exported = false;
        let mut next = 0;
        while let Some(token) = tokens.get(next) {
            let at = next;
            next += 1;
            let start = || token.span.byte_range().start;
            let bracket = at + 1 + usize::from(tokens.text(at + 1) == "!");
            if site.outline.disabled.iter().any(|range| range.contains(&start())) {
                continue;
            } else if token.text == "#" && tokens.text(bracket) == "[" {
                let meta = &tokens[bracket].inner;
                exported |=
                    cfg::expand(meta, features).iter().any(|it| it.meta.text(0) == "macro_export");
                if self.attribute(&tokens[at..=bracket], site, edits) {
                    next = bracket + 1;
                }
            } else if let Some(text) =
                self.builtin(tokens, at, site).with_context(|| place(site.file, token.span))?
            {
                let qualified = 2 * usize::from(tokens.before(at, 1) == "::");
                let first =
                    at - qualified - usize::from(qualified > 0 && tokens.before(at, 3) == "::");
                let item = site.outline.includes.iter().find(|range| range.contains(&start()));
                edits.replace(item.cloned().unwrap_or(tokens[first..at + 3].range()), text);
                next = at + 3;
            } else if site.in_macro && is_feature_test(tokens, at) {
                next = at + 3;
                // A feature that is off is off for the judge too, and needs no change.
                if cfg::evaluate(&tokens[at..next], features) == Truth::Known(true) {
                    edits.replace(tokens[at..next].range(), "all()");
                }
            } else if token.is_group() {
                let is_exported =
                    tokens.before(at, 3) == "macro_rules" && std::mem::take(&mut exported);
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
        let opening = if tokens.len() == 3 { "#![" } else { "#[" };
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

    /// What stands for the call at `at`, if it is to a macro that looks outside the source.
    fn builtin(&mut self, tokens: &[Token], at: usize, site: Site) -> Result<Option<String>> {
        let is_ours = match tokens.before(at, 1) {
            "::" => !["std", "core"].contains(&tokens.before(at, 2)),
            other => other == "$",
        };
        let Some(arguments) = tokens.macro_arguments(at).filter(|_| !is_ours) else {
            return Ok(None);
        };
        let path =
            || env::path(arguments, site.compiler).map(|it| site.file.with_file_name("").join(it));
        let bytes = |path: PathBuf| {
            fs::read(&path).with_context(|| format!("cannot read {}", path.display()))
        };
        Ok(match tokens.text(at) {
            "cfg" => match cfg::evaluate(arguments, &site.compiler.features) {
                Truth::Known(value) => Some(value.to_string()),
                Truth::Open(_) => None,
            },
            "env" => Some(format!("{:?}", env::required(arguments, site.compiler)?)),
            "option_env" => {
                env::optional(arguments, site.compiler).map(|it| format!("Some({it:?})"))
            }
            "include_str" => {
                Some(Literal::string(&String::from_utf8(bytes(path()?)?)?).to_string())
            }
            "include_bytes" => Some(Literal::byte_string(&bytes(path()?)?).to_string()),
            "include" => {
                let file = ModuleFile::root(path()?);
                let start = tokens[at].span.byte_range().start;
                if site.outline.includes.iter().any(|range| range.contains(&start)) {
                    return self.read(&file).map(Some);
                }
                // A value is read as part of an item, so that it parses as a file.
                let item = self.read_as(&file, |value| format!("const _: () = ({value});"))?;
                Some(item["const _: () = ".len()..item.len() - 1].into())
            }
            _ => None,
        })
    }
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
