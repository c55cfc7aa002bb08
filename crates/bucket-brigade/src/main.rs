//! Bucket Brigade (USACO 2019 US Open, Bronze; P1699 on Luogu).
//!
//! A 10 by 10 farm has a barn `B`, a lake `L` and a rock `R`. Cows stand on the other cells and pass
//! buckets up, down, left and right. How few of them can link the lake to the barn?
//!
//! The cows are the inner cells of a shortest way round the rock, which a breadth-first search
//! finds. So there is one cow fewer than there are steps.

#[cfg(feature = "show")]
mod show;

use std::process::ExitCode;

use gridcore::{Input, Legend, Output, Result};

const FARM: Legend<2> = Legend { open: ".", wall: "Rr", marks: ["Ll", "Bb"] };

fn solve(input: &mut Input, out: &mut Output) -> Result<()> {
    let (field, [lake, barn]) = input.grid([10, 10], &FARM)?;
    let Some(route) = field.route(lake, barn) else {
        return Err(input.error("found the lake cut off by rocks, expected a way to the barn"));
    };
    input.end()?;
    writeln!(out, "{}", route.distance - 1)?;
    #[cfg(feature = "show")]
    show::farm(out, &field, &route.path)?;
    Ok(())
}

fn main() -> ExitCode {
    gridcore::run("bucket-brigade", solve)
}

#[cfg(test)]
mod tests;
