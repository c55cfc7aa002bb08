//! Loads one source file, and through it those that it names.

mod site;
mod walk;

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{anyhow, ensure, Context, Result};
use itertools::Itertools;
use proc_macro2::Span;
use quote::quote;
use syn::spanned::Spanned;

use self::site::{Site, Within};
use super::cfg;
use super::expand::expand;
use super::macros::{Macro, Macros};
use super::modules::{self, Call, Choice, Declaration, Entry, ModuleFile};
use super::visit::Visit;
use crate::crates::Role;
use crate::edits::Edits;
use crate::obstacles::Obstacles;
use crate::tokens::{stream, tokens, Tokens};

/// How deep macros may call macros. It is the compiler's own default limit.
const MACRO_DEPTH: usize = 128;

/// Reads the files of one crate.
pub struct Loader<'a> {
    /// The dependencies that the files name, each with the first place that does.
    pub uses: BTreeMap<String, String>,
    pub macros: Macros,
    /// Each file that was read, or that could not be.
    pub files: Vec<PathBuf>,
    visit: &'a Visit<'a>,
    obstacles: &'a mut Obstacles,
    /// The files being read, outermost first.
    open: Vec<PathBuf>,
    /// How many macro calls are being expanded.
    macro_depth: usize,
}

impl<'a> Loader<'a> {
    /// `macros` are known before any file is read.
    pub fn new(visit: &'a Visit, macros: Macros, obstacles: &'a mut Obstacles) -> Self {
        let (uses, open) = (BTreeMap::new(), Vec::new());
        Self { uses, macros, files: Vec::new(), visit, obstacles, open, macro_depth: 0 }
    }

    /// The text of `file`, with all that it takes from other files written in place.
    pub fn read(&mut self, file: &ModuleFile) -> Result<String> {
        self.read_as(file, |source| source)
    }

    fn read_as(&mut self, file: &ModuleFile, wrap: fn(String) -> String) -> Result<String> {
        let path = &file.path;
        self.files.push(path.clone());
        let cannot_read = || format!("cannot read {}", path.display());
        let source = wrap(normalize(&fs::read_to_string(path).with_context(cannot_read)?));
        let real = path.canonicalize().with_context(cannot_read)?;
        ensure!(!self.open.contains(&real), "{} includes itself", path.display());
        self.open.push(real);
        let text = self.fill_in(&source, file);
        self.open.pop();
        text
    }

    /// The same for `source`, which is a part or the whole of `file`.
    fn fill_in(&mut self, source: &str, file: &ModuleFile) -> Result<String> {
        let (owner, path) = (self.visit.owner, &file.path);
        let located = |error: syn::Error| anyhow!("{}: {error}", place(path, error.span()));
        let stream = stream(source).map_err(located)?;
        let tokens = tokens(stream.clone());
        if cfg::is_disabled(tokens.inner_attributes(), &owner.features) {
            return Ok("#![cfg(any())]\n".into());
        }
        let syntax = syn::parse2(stream).map_err(located)?;
        let outline = modules::outline(&syntax, &tokens, file, owner);

        let mut edits = Edits::new(source);
        edits.remove_with_comments(&outline.disabled);
        self.entries(&outline.entries, path, &mut edits)?;
        let site = Site { file: path, outline: &outline, compiler: owner, within: Within::Code };
        self.walk(&tokens, site, &mut edits)?;
        Ok(edits.apply())
    }

    /// Writes in place the modules that `entries` of the file at `path` declare.
    fn entries(&mut self, entries: &[Entry], path: &Path, edits: &mut Edits) -> Result<()> {
        for entry in entries {
            match entry {
                Entry::Module(declaration) => self.module(declaration, path, edits)?,
                Entry::Macro(definition, start) => self.define(definition, *start, path, edits),
                Entry::Call(call) => {
                    let name = call.item.mac.path.segments.last().map(|it| it.ident.to_string());
                    match self.macros.declaring_modules(&name.unwrap_or_default()).cloned() {
                        Some(definition) => {
                            let (name, span) = (&definition.name, call.item.span());
                            let items = self.expand(call, &definition).with_context(|| {
                                format!("{}: cannot expand `{name}!`", place(path, span))
                            });
                            edits.replace(span.byte_range(), self.or_marker(items, ";")?);
                        }
                        None => self.entries(&call.inner, path, edits)?,
                    }
                }
            }
        }
        Ok(())
    }

    fn module(&mut self, declaration: &Declaration, path: &Path, edits: &mut Edits) -> Result<()> {
        let Declaration { tokens, choices } = declaration;
        let head = cfg::source(&tokens[..tokens.len() - 1]);
        let mut copies = Vec::new();
        for Choice { guard, file } in choices {
            let text = self.read(file).with_context(|| place(path, tokens[0].span));
            copies.push(format!("{guard}{head} {{\n{}}}", self.or_marker(text, ";")?));
        }
        if !copies.is_empty() {
            edits.replace(tokens.range(), copies.join("\n"));
        }
        Ok(())
    }

    /// Takes in the macro whose `definition` has its `start` in the file at `path`.
    fn define(&mut self, definition: &Macro, start: Span, path: &Path, edits: &mut Edits) {
        let name = &definition.name;
        self.macros.define(definition.clone());
        if self.macros.declaring_modules(name).is_some() {
            // A call may be out of sight: under another name, or made by another macro.
            let reason = format!("cannot follow every call of `{name}!`, which declares modules");
            self.obstacles.note_unmarked(format!(
                "{}{}: {reason}",
                self.visit.trail,
                place(path, start)
            ));
            if self.visit.owner.role == Role::Solver {
                edits.insert(start.byte_range().start, "#[allow(unused_macros)]\n");
            }
        }
    }

    /// The items that `call` stands for, each under the call's own attributes.
    fn expand(&mut self, call: &Call, definition: &Macro) -> Result<String> {
        ensure!(self.macro_depth < MACRO_DEPTH, "macros call each other too deeply");
        let syn::ItemMacro { attrs, mac, .. } = &call.item;
        let is_own = definition.home == self.visit.owner.name();
        let home = if is_own { "crate" } else { &definition.home };
        let expansion: syn::File = syn::parse2(expand(&definition.rules, &mac.tokens, home)?)?;
        self.macros.refuse_quoting(&tokens(quote!(#expansion)))?;
        let items = expansion.items.iter().map(|item| quote!(#(#attrs)* #item)).join(" ");
        // Empty lines put the items on the line of the call, for the places in messages.
        let source = "\n".repeat(mac.span().start().line - 1) + &items;
        self.macro_depth += 1;
        let text = self.fill_in(&source, &call.file);
        self.macro_depth -= 1;
        Ok(text?.trim_start().into())
    }

    /// The `text`. If that is an error which pruning may remove, an obstacle's marker and `end`.
    fn or_marker(&mut self, text: Result<String>, end: &str) -> Result<String> {
        match text {
            Err(error) if self.visit.tolerates_faults() => {
                Ok(self.obstacles.mark(format!("{}{error:#}", self.visit.trail)) + end)
            }
            text => text,
        }
    }

    /// The text of a `file` that holds an expression. It is read as part of an item, so that it
    /// parses as any file does.
    fn read_value(&mut self, file: &ModuleFile) -> Result<String> {
        const HEAD: &str = "const _: () = ";
        let item = self.read_as(file, |value| format!("{HEAD}({value});"))?;
        Ok(item[HEAD.len()..item.len() - ";".len()].into())
    }
}

/// Drops what rustc drops before it reads a file, and ends the last line.
fn normalize(source: &str) -> String {
    let mut source = source.trim_start_matches('\u{feff}').replace("\r\n", "\n");
    if source.strip_prefix("#!").is_some_and(|rest| !rest.trim_start().starts_with('[')) {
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
