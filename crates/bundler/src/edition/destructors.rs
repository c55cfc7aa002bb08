//! Finds the drops that do more than free memory. Only these can show in what order they run.
//!
//! MIR does not say what a `T`, a closure or a struct holds. The LLVM code of the program does: it
//! has a copy of each function for each `T`, and each drop there calls the destructors of that type.

use std::collections::{HashMap, HashSet};

use cargo_metadata::Edition::{self, E2024};
use itertools::Itertools;

use crate::compiler::llvm_symbols;
use crate::part::Part;
use crate::tokens::{words_in, RustToken, Tokens};

/// How the path of each item of the program starts.
const CRATE_PATH: &str = "main::";

/// How a symbol spells the trait `Error`, and `core::ptr`, which has the function that drops each
/// type. Every name there follows its length.
const ERROR_TRAIT: &str = "5Error";
const DROP_MODULE: &str = "4core3ptr";

/// The parts of std whose destructors only free memory, and drop what the memory holds.
#[rustfmt::skip]
const CONTAINERS: &[&str] = &[
    "alloc::boxed::", "alloc::collections::", "alloc::ffi::", "alloc::raw_vec::", "alloc::string::",
    "alloc::vec::", "core::array::", "hashbrown::", "std::io::error::",
];

/// The destructors that unlock the standard streams. To run them earlier changes nothing.
const STREAM_LOCKS: [&str; 2] = [
    "std::sync::poison::mutex::MutexGuard<std::io::buffered::bufreader::BufReader<std::io::stdio::",
    "std::sync::reentrant_lock::",
];

/// The modules of std with a type whose destructor does more than free memory, or that can watch one.
const EFFECTFUL_MODULES: &[&str] =
    &["alloc", "cell", "fs", "io", "net", "os", "process", "rc", "sync", "thread"];

/// The LLVM code of a program.
pub struct Program<'a> {
    /// The path and the code of each function, by its symbol.
    functions: HashMap<&'a str, (&'a str, &'a str)>,
    /// The tables of methods that `dyn` values point to.
    vtables: Vec<&'a str>,
}

impl<'a> Program<'a> {
    /// In `llvm` each function follows a blank line, and a comment with its path.
    pub fn parse(llvm: &'a str) -> Self {
        let functions = llvm.split("\n\n; ").filter_map(|text| {
            let (path, code) = text.split("\n}\n").next()?.split_once('\n')?;
            Some((llvm_symbols(code).next()?, (path, code)))
        });
        let vtables = llvm.lines().filter(|line| line.starts_with("@vtable")).collect();
        Self { functions: functions.collect(), vtables }
    }

    /// A test of whether a type, as MIR writes it, does more than free memory when it is dropped
    /// by a function of this `name`, or by any function if there is no name. A destructor whose
    /// path starts with one of `trusted` does not count.
    pub fn visible_drops(
        &self,
        name: Option<&str>,
        trusted: &[String],
    ) -> impl Fn(&str) -> bool + 'a {
        let is_caller = |path: &str| match name {
            Some(name) => without_generics(path).split("::").skip(1).contains(name),
            None => path.contains(CRATE_PATH),
        };
        let callers = self.functions.values().filter(|(path, _)| is_caller(path));
        let callees = callers.flat_map(|(_, code)| llvm_symbols(code)).unique();
        let drops = callees.filter_map(|symbol| {
            let dropped = self.functions.get(symbol)?.0.strip_prefix("core::ptr::drop_")?;
            Some((words_in(dropped).collect::<HashSet<_>>(), self.has_effect(symbol, trusted)))
        });
        let drops = drops.collect_vec();
        move |dropped| {
            // From one of these marks on, the two languages spell a type differently.
            let marks = [" as ", "impl ", "fn("].iter().filter_map(|mark| dropped.find(mark));
            let names = words_in(&dropped[..marks.min().unwrap_or(dropped.len())]);
            // A name that no dropped type has is a generic parameter, and may stand for any of them.
            let is_type = |name: &&str| {
                (name.starts_with(char::is_uppercase) || *name == "closure")
                    && drops.iter().any(|it| it.0.contains(name))
            };
            let types: HashSet<_> = names.filter(is_type).collect();
            drops.iter().any(|(names, has_effect)| *has_effect && types.is_subset(names))
        }
    }

    /// Whether the function `start` leads to a destructor that counts.
    fn has_effect(&self, start: &'a str, trusted: &[String]) -> bool {
        let (mut seen, mut waiting) = (HashSet::from([start]), vec![start]);
        while let Some(symbol) = waiting.pop() {
            let Some(&(path, code)) = self.functions.get(symbol) else { continue };
            if let Some(owner) = path.trim_start_matches('<').strip_suffix("::Drop>::drop") {
                if trusted.iter().any(|start| owner.starts_with(start)) {
                    continue;
                } else if !CONTAINERS.iter().any(|start| owner.starts_with(start)) {
                    return true;
                }
            }
            // A `dyn` value may have the destructor in any table. Every `io::Error` can hold a
            // `dyn Error`, so for that trait only its own tables count.
            let tables = self.vtables.iter().filter(|table| match path.split_once("<dyn ") {
                Some((_, bounds)) => {
                    !bounds.starts_with("core::error") || table.contains(ERROR_TRAIT)
                }
                None => false,
            });
            let hidden =
                tables.flat_map(|table| llvm_symbols(table)).filter(|it| it.contains(DROP_MODULE));
            waiting.extend(llvm_symbols(code).chain(hidden).filter(|it| seen.insert(it)));
        }
        false
    }
}

/// A quick first test of whether `code` could tell when a value is dropped. The prelude cannot.
pub fn can_see_drops(code: &[RustToken]) -> bool {
    code.flat().into_iter().tuple_windows().any(|(word, next, item)| {
        let is_module =
            EFFECTFUL_MODULES.contains(&&*word.text) && ["::", "as"].contains(&&*next.text);
        // Every solver's `main` names this one, which has no destructor.
        let is_exit_code = next.text == "::" && item.text == "ExitCode";
        ["Drop", "unsafe"].contains(&&*word.text) || is_module && !is_exit_code
    })
}

/// The destructors that do not count in the code of `culprit`, each as the start of a path.
pub fn trusted(parts: &[Part], culprit: &Part, target: Edition) -> Vec<String> {
    let is_published = culprit.origin.is_published();
    let is_trusted =
        |it: &&Part| it.origin.suits_any_edition || is_published && it.origin.is_published();
    let libraries =
        parts.iter().filter(is_trusted).map(|it| format!("{CRATE_PATH}{}::", it.module));
    // A `RefCell` or an `Rc` that the user never names is the published crate's own.
    let user_names =
        |name| parts.iter().any(|it| !is_trusted(&it) && words_in(&it.code).contains(name));
    let unnamed = [("RefCell", "core::cell::"), ("Rc", "alloc::rc::")].into_iter();
    let unnamed = unnamed.filter(|(name, _)| is_published && !user_names(*name)).map(|it| it.1);
    let locks = STREAM_LOCKS.into_iter().filter(|_| target == E2024);
    libraries.chain(unnamed.chain(locks).map(String::from)).collect()
}

/// `path` without all that stands between `<` and `>`.
fn without_generics(path: &str) -> String {
    let mut depth = 0;
    let is_outside = |&mark: &char| {
        depth += i32::from(mark == '<') - i32::from(mark == '>');
        depth == 0 && mark != '>'
    };
    path.replace("->", "").chars().filter(is_outside).collect()
}
