//! Refuses code that compiles on both sides of an edition, and means something else on each.
//!
//! rustc's lints miss some of these cases, so they are not asked. Each change of meaning needs
//! certain words. Code that has them is compiled in both editions, and its MIR must agree.

use std::collections::{BTreeSet, HashMap};

use anyhow::{bail, Result};
use cargo_metadata::semver::Version;
use cargo_metadata::Edition::{self, E2018, E2021, E2024};
use itertools::Itertools;

use super::excerpt::{excerpt, with_callers, HERALD};
use crate::compiler::both;
use crate::crates::{Crate, SOLVER};
use crate::mir;
use crate::part::{all_tokens, draft, Part};
use crate::rustc::{Checked, Rustc};
use crate::tokens::{lex, RustToken, Tokens};

/// What changed its meaning from the first of two editions to the second.
struct Shift {
    editions: [Edition; 2],
    change: Change,
    /// Tokens in a row, without which code cannot be touched by it.
    sign: &'static [&'static str],
    /// What must agree in the MIR of a function.
    view: fn(&str) -> String,
}

#[derive(Clone, Copy, PartialEq)]
enum Change {
    /// `into_iter` takes an array, and later a boxed slice, by value.
    Iteration,
    /// A closure takes only the fields that it uses, and so the others are dropped elsewhere.
    Captures,
    /// The temporaries of an `if let` and of a block's last expression are dropped earlier.
    Temporaries,
    /// A kind of macro variable matches more. Older code has been rewritten for that.
    Fragment,
}

#[rustfmt::skip]
const SHIFTS: [Shift; 6] = [
    Shift { editions: [E2018, E2021], change: Change::Iteration, sign: &[".", "into_iter"], view: iterations },
    Shift { editions: [E2018, E2021], change: Change::Captures, sign: &["|"], view: dropped_types },
    Shift { editions: [E2018, E2021], change: Change::Fragment, sign: &[":", "pat"], view: str::to_owned },
    Shift { editions: [E2021, E2024], change: Change::Iteration, sign: &[".", "into_iter"], view: iterations },
    Shift { editions: [E2021, E2024], change: Change::Temporaries, sign: &["{"], view: str::to_owned },
    Shift { editions: [E2021, E2024], change: Change::Fragment, sign: &[":", "expr"], view: str::to_owned },
];

/// The modules of std with a type whose destructor does more than free memory, or that can watch one.
const EFFECTFUL_MODULES: &[&str] =
    &["alloc", "cell", "fs", "io", "net", "os", "process", "rc", "sync", "thread"];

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
    let unsworn = || parts.iter().filter(|part| !part.origin.suits_any_edition);
    if unsworn().all(|part| part.origin.edition() == target) {
        return Ok(());
    }
    // A published crate's own destructors are its authors' affair. What counts there is the user's.
    let users = unsworn().filter(|part| !part.origin.is_published());
    let user_sees_drops = !provided.is_empty() || can_see_drops(&all_tokens(users)?);
    let any_sees_drops = user_sees_drops || can_see_drops(&all_tokens(unsworn())?);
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
        let examined = with_callers(parts, &crossing, |rules| shift.has_sign(rules))?;
        let key = (excerpt(parts, &examined).source, shift.editions);
        if !lowered.contains_key(&key) {
            lowered.insert(key.clone(), shift.lower(&key.0, rustc)?);
        }
        let [old, new] = &lowered[&key];
        let (culprit, reason) = if old.errors.is_empty() && new.errors.is_empty() {
            let [old, new] = [old, new].map(|it| shift.views(&it.mir, &examined));
            let Some((part, function, _)) = old.symmetric_difference(&new).next() else { continue };
            let culprit = if crossing.contains(part) { *part } else { first };
            (culprit, format!("`{function}` {}", shift.change.consequence()))
        } else if rustc.check(&draft(parts), target)?.errors.is_empty() {
            (first, format!("it cannot be compared in both:\n{}{}", old.errors, new.errors))
        } else {
            // What does not compile at all is left to the compiler's own message.
            return Ok(());
        };
        let origin = parts[culprit].origin;
        let (name, own, manifest) =
            (origin.name(), origin.edition(), &origin.package.manifest_path);
        let remedy = match origin.package.source {
            None => format!("Set `edition = \"{target}\"` in {manifest}"),
            Some(_) => format!("Do without that part of {name}, or choose another edition"),
        };
        bail!(
            "{name} is of edition {own}, and may mean something else in {target}: {}\n{remedy}",
            reason.trim_end()
        );
    }
    Ok(())
}

impl Shift {
    fn may_touch(&self, origin: &Crate, target: Edition, sees_drops: bool) -> bool {
        let [was_new, is_new] = [origin.edition(), target].map(|it| it >= self.editions[1]);
        let matters = match self.change {
            Change::Iteration => true,
            // The user's values are generic there, and migration keeps each such capture whole.
            Change::Captures if origin.is_published() && !was_new => false,
            Change::Captures | Change::Temporaries => sees_drops,
            Change::Fragment => was_new,
        };
        matters && was_new != is_new && !origin.suits_any_edition
    }

    fn has_sign(&self, code: &[RustToken]) -> bool {
        let tokens = code.flat();
        tokens.windows(self.sign.len()).any(|run| run.iter().map(|it| &it.text).eq(self.sign))
    }

    fn lower(&self, source: &str, rustc: &Rustc) -> Result<[Checked; 2]> {
        let ([old, new], usual) = (self.editions, rustc.or_usual_before(&NEWEST_EDITION_SINCE)?);
        let rustc = if new == E2024 { &usual } else { rustc };
        let (old, new) = both(|| rustc.lower(source, old), || rustc.lower(source, new));
        Ok([old?, new?])
    }

    /// The part, the name and the view of each function in the `examined` parts that has a view.
    fn views<'a>(&self, mir: &'a str, examined: &[usize]) -> BTreeSet<(usize, &'a str, String)> {
        let mut part = SOLVER;
        let views = mir::items(mir).map(|item| {
            let name = item.split(['(', '\n']).next().unwrap_or_default().trim_start_matches("fn ");
            part = name.strip_prefix(HERALD).and_then(|index| index.parse().ok()).unwrap_or(part);
            (part, name, (self.view)(item))
        });
        views.filter(|(part, _, view)| examined.contains(part) && !view.is_empty()).collect()
    }
}

impl Change {
    fn consequence(self) -> &'static str {
        match self {
            Self::Iteration => "would call another `into_iter`",
            Self::Captures => "would drop what a closure captures at another time",
            Self::Temporaries => "would drop its temporaries in another order",
            Self::Fragment => "differs, and a macro may match another rule",
        }
    }
}

/// Whether a program with this `code` could tell when a value is dropped. Nothing in the prelude can.
fn can_see_drops(code: &[RustToken]) -> bool {
    code.flat().into_iter().tuple_windows().any(|(word, next, item)| {
        let is_module =
            EFFECTFUL_MODULES.contains(&&*word.text) && ["::", "as"].contains(&&*next.text);
        // Every solver's `main` names this one, which has no destructor.
        let is_exit_code = next.text == "::" && item.text == "ExitCode";
        ["Drop", "unsafe"].contains(&&*word.text) || is_module && !is_exit_code
    })
}

/// The type that each `into_iter` in a `function` is called on.
fn iterations(function: &str) -> String {
    function
        .lines()
        .filter_map(|line| Some(line.split_once("::into_iter(")?.0.split_once(" = ")?.1))
        .join("\n")
}

/// The type of each value that a `function` drops, other than while it panics.
fn dropped_types(function: &str) -> String {
    let blocks = function.split("\n    bb").filter(|block| !block.contains("(cleanup)"));
    let places =
        blocks.filter_map(|block| Some(block.split_once(" drop(")?.1.split_once(") ->")?.0));
    // A drop through a pointer is an assignment's.
    let places = places.filter(|place| !place.contains("(*"));
    let declared = |place: &str| function.split_once(&format!("{place}: "))?.1.lines().next();
    // A field is printed with its type, and a variable by its number.
    places
        .map(|place| place.split_once(": ").map(|it| it.1).or(declared(place)).unwrap_or("?"))
        .join("\n")
}
