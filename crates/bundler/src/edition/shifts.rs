//! Refuses code that compiles on both sides of an edition, and means something else on each.
//!
//! rustc's lints miss some of these cases, so they are not asked. Each change of meaning needs
//! certain words. Code that has them is compiled in both editions, and then the two forms of each
//! function's MIR are compared in what that change could touch.

use std::collections::{BTreeMap, HashMap};

use anyhow::{bail, Result};
use cargo_metadata::semver::Version;
use cargo_metadata::Edition::{self, E2018, E2021, E2024};
use itertools::Itertools;

use super::destructors::{can_see_drops, trusted, Program};
use super::excerpt::{excerpt, with_callers, PART_MARKER};
use super::views::{drop_order, dropped_types, iterations, IsVisible};
use crate::compiler::both;
use crate::crates::{Crate, SOLVER};
use crate::macro_set::MacroSet;
use crate::mir;
use crate::part::{all_tokens, draft, Part};
use crate::rustc::{Checked, Rustc};
use crate::tokens::{lex, words_in, RustToken, Tokens};

/// What changed its meaning from the first of two editions to the second.
struct Shift {
    editions: [Edition; 2],
    change: Change,
}

#[derive(Clone, Copy, PartialEq)]
enum Change {
    /// `into_iter` takes an array, and later a boxed slice, by value.
    Iteration,
    /// A closure takes only the fields that it uses, and so the others are dropped elsewhere.
    Captures,
    /// The temporaries of an `if let` and of a block's last expression are dropped earlier.
    Temporaries,
    /// This kind of macro variable matches more. Older code has been rewritten for that.
    Fragment(&'static str),
}

const SHIFTS: [Shift; 6] = [
    Shift { editions: [E2018, E2021], change: Change::Iteration },
    Shift { editions: [E2018, E2021], change: Change::Captures },
    Shift { editions: [E2018, E2021], change: Change::Fragment("pat") },
    Shift { editions: [E2021, E2024], change: Change::Iteration },
    Shift { editions: [E2021, E2024], change: Change::Temporaries },
    Shift { editions: [E2021, E2024], change: Change::Fragment("expr") },
];

/// The first compiler with edition 2024.
const NEWEST_EDITION_SINCE: Version = Version::new(1, 85, 0);

/// Fails if one of the migrated `parts` would do something else in edition `target` than in its
/// own. They may use the `provided` crates, whose code is out of sight.
pub fn refuse_shifts(
    parts: &[Part],
    provided: &[&Crate],
    target: Edition,
    rustc: &Rustc,
) -> Result<()> {
    let checked = || parts.iter().filter(|part| !part.origin.suits_any_edition);
    if checked().all(|part| part.origin.edition() == target) {
        return Ok(());
    }
    // A published crate's authors answer for its own destructors, so there only the user's count.
    let users = checked().filter(|part| !part.origin.is_published());
    let user_sees_drops = !provided.is_empty() || can_see_drops(&all_tokens(users)?);
    let any_sees_drops = user_sees_drops || can_see_drops(&all_tokens(checked())?);
    let mut lowered = HashMap::new();
    for shift in &SHIFTS {
        let mut crossing = Vec::new();
        for (index, part) in parts.iter().enumerate() {
            let sees_drops =
                if part.origin.is_published() { user_sees_drops } else { any_sees_drops };
            if shift.may_touch(part.origin, target, sees_drops) && shift.has_sign(&lex(&part.code)?)
            {
                crossing.push(index);
            }
        }
        let Some(&first) = crossing.first() else { continue };
        let examined = with_callers(parts, &crossing, |rules| shift.is_in_rules(rules))?;
        let key = (excerpt(parts, &examined).source, shift.editions);
        if !lowered.contains_key(&key) {
            lowered.insert(key.clone(), shift.lower(&key.0, rustc)?);
        }
        let [old, new] = &lowered[&key];
        let errors = format!("{}{}", old.errors, new.errors);
        // A macro's caller may have syntax that the old edition lacks. Its old MIR is then empty,
        // so each temporary counts as moved.
        let needs_only_new = shift.change == Change::Temporaries && first != SOLVER;
        let is_comparable = errors.is_empty() || needs_only_new && new.errors.is_empty();
        let mut changed = shift.changed_functions(&old.mir, &new.mir);
        changed.retain(|it| examined.contains(&it.part));
        if is_comparable && changed.is_empty() {
            continue;
        }
        let llvm = rustc.survey(&draft(parts), target)?.map(|(_, llvm)| llvm);
        // What does not compile at all is left to the compiler's own message.
        if llvm.is_none() && !rustc.check(&draft(parts), target)?.errors.is_empty() {
            return Ok(());
        }
        let Some(llvm) = llvm.filter(|_| is_comparable) else {
            let reason = format!("it cannot be compared in both:\n{errors}");
            return refuse(parts[first].origin, target, &reason);
        };
        let (program, all) = (Program::parse(&llvm), all_tokens(parts)?);
        let macros = MacroSet::whose_rules(&all, |rules| shift.is_in_rules(rules));
        for function in changed {
            // A part whose edition stays is touched only through the macros that it calls.
            let is_crossing = crossing.contains(&function.part);
            let culprit = &parts[if is_crossing { function.part } else { first }];
            if (is_crossing || may_use(&all, function.short_name(), &macros))
                && shift.is_seen(&function, &program, &trusted(parts, culprit, target))
            {
                let reason = format!("`{}` {}", function.name, shift.change.consequence());
                return refuse(culprit.origin, target, &reason);
            }
        }
    }
    Ok(())
}

fn refuse(origin: &Crate, target: Edition, reason: &str) -> Result<()> {
    let (name, own, manifest) = (origin.name(), origin.edition(), &origin.package.manifest_path);
    let remedy = match origin.package.source {
        None => format!("Set `edition = \"{target}\"` in {manifest}, and check the solver again"),
        Some(_) => {
            format!("Do without that part of {name}, or use a release of it in edition {target}")
        }
    };
    let reason = reason.trim_end();
    bail!("{name} is of edition {own}, and may mean something else in {target}: {reason}\n{remedy}")
}

/// Whether the function `name` may hold code from one of `macros`. It may if it calls one, if some
/// macro writes it or is given it, and if `code` has no such function.
fn may_use(code: &[RustToken], name: &str, macros: &MacroSet) -> bool {
    let places = || code.runs().into_iter().flat_map(|run| (0..run.len()).map(move |at| (run, at)));
    let in_macros = places().filter(|&(run, at)| run.is_macro_body(at));
    let mut pairs = in_macros.flat_map(|(run, at)| run[at].inner.flat()).tuple_windows();
    if pairs
        .any(|(word, next)| word.text == "fn" && (next.text == "$" || next.name() == Some(name)))
    {
        return true;
    }
    let starts = places().map(|(run, at)| &run[at..]);
    let functions = starts.filter(|rest| rest.text(0) == "fn" && rest.name(1) == Some(name));
    let bodies = functions.filter_map(|rest| rest.get(rest.seek(0, &["{"])));
    bodies.map(|body| macros.is_named_in(&body.inner)).max().unwrap_or(true)
}

/// A function whose MIR is not the same in two editions.
struct Changed<'a> {
    part: usize,
    name: &'a str,
    mir: [&'a str; 2],
}

impl Changed<'_> {
    /// Its name without the path. A closure has that of the function around it.
    fn short_name(&self) -> &str {
        let path = self.name.split("::{").next().unwrap_or_default();
        words_in(path).last().unwrap_or_default()
    }
}

impl Shift {
    fn may_touch(&self, origin: &Crate, target: Edition, sees_drops: bool) -> bool {
        let [was_new, is_new] = [origin.edition(), target].map(|it| it >= self.editions[1]);
        let matters = match self.change {
            Change::Iteration => true,
            // The user's values are generic there, and migration keeps each such capture whole.
            Change::Captures if origin.is_published() && !was_new => false,
            Change::Captures | Change::Temporaries => sees_drops,
            Change::Fragment(_) => was_new,
        };
        matters && was_new != is_new && !origin.suits_any_edition
    }

    /// Whether `code` has the tokens without which it cannot be touched.
    fn has_sign(&self, code: &[RustToken]) -> bool {
        let is_sign = |run: &[RustToken], at: usize| match self.change {
            Change::Iteration => run.text(at) == "into_iter" && run.before(at, 1) == ".",
            Change::Captures => run.text(at) == "|",
            Change::Temporaries if run.text(at) == "{" => {
                // A last expression of one word has no temporaries.
                let last = run[at].inner.rsplit(|it| it.text == ";").next().unwrap_or_default();
                last.flat().len() > 1
            }
            Change::Temporaries => {
                run.text(at) == "let" && ["if", "&"].contains(&run.before(at, 1))
            }
            Change::Fragment(kind) => run.text(at) == kind && run.before(at, 1) == ":",
        };
        code.runs().into_iter().any(|run| (0..run.len()).any(|at| is_sign(run, at)))
    }

    /// The same for the `rules` of a macro, whose outer braces make no block.
    fn is_in_rules(&self, rules: &[RustToken]) -> bool {
        rules.iter().any(|side| self.has_sign(&side.inner))
    }

    fn lower(&self, source: &str, rustc: &Rustc) -> Result<[Checked; 2]> {
        let ([old, new], usual) = (self.editions, rustc.or_usual_before(&NEWEST_EDITION_SINCE)?);
        let rustc = if new == E2024 { &usual } else { rustc };
        let (old, new) = both(|| rustc.lower(source, old), || rustc.lower(source, new));
        Ok([old?, new?])
    }

    /// The functions that would differ if every drop could be seen.
    fn changed_functions<'a>(&self, old: &'a str, new: &'a str) -> Vec<Changed<'a>> {
        let mut functions = BTreeMap::<_, [&str; 2]>::new();
        for (side, mir) in [old, new].into_iter().enumerate() {
            let (mut part, mut namesakes) = (SOLVER, HashMap::new());
            for item in mir::items(mir) {
                let name = mir::name(item);
                part =
                    name.strip_prefix(PART_MARKER).and_then(|it| it.parse().ok()).unwrap_or(part);
                // The functions that one macro makes can share a name.
                let number = *namesakes.entry(name).and_modify(|count| *count += 1).or_insert(0);
                functions.entry((part, name, number)).or_default()[side] = item;
            }
        }
        let pairs = functions.into_iter().map(|((part, name, _), mir)| Changed { part, name, mir });
        pairs.filter(|it| self.differ(it.mir, &|_| true)).collect()
    }

    /// Whether the change in `function` can be seen, with the types that it has in `program`.
    fn is_seen(&self, function: &Changed, program: &Program, trusted: &[String]) -> bool {
        // A closure may take its captures to any other function.
        let name = (self.change != Change::Captures).then(|| function.short_name());
        // Even freed memory can be seen through a raw pointer.
        ["::as_ptr(", "::as_mut_ptr("].iter().any(|call| function.mir[1].contains(call))
            || self.differ(function.mir, &program.visible_drops(name, trusted))
    }

    fn differ(&self, [old, new]: [&str; 2], is_visible: IsVisible) -> bool {
        old != new
            && match self.change {
                Change::Iteration => iterations(old) != iterations(new),
                Change::Captures => {
                    dropped_types(old, is_visible) != dropped_types(new, is_visible)
                }
                Change::Temporaries => drop_order(old, is_visible) != drop_order(new, is_visible),
                Change::Fragment(_) => true,
            }
    }
}

impl Change {
    fn consequence(self) -> &'static str {
        match self {
            Self::Iteration => "would call another `into_iter`",
            Self::Captures => "would drop what a closure captures at another time",
            Self::Temporaries => {
                "would drop a temporary value at another time, and its destructor does more than \
                 free memory. If you name that value with `let`, every edition treats it alike"
            }
            Self::Fragment(_) => "differs, and a macro may match another rule",
        }
    }
}
