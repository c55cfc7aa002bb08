//! `cargo xtask submit`: hands a tested bundle to the judge's own client, or says where to paste it.
//!
//! The client holds the password and makes the connection. xtask does neither.

mod client;
mod kattisrc;

use std::process::ExitCode;

use anyhow::{ensure, Context, Result};
use url::Url;

use crate::judges;
use crate::tasks::bundle::{IfMadeMeanwhile, Proof, Submission};
use crate::workspace::{ends_inside_a_word, Problem, Wanted, Workspace};

#[derive(clap::Args)]
pub struct SubmitArgs {
    #[command(flatten)]
    wanted: Wanted,
    /// A judge, such as codeforces [default: the one that has the problem's page]
    #[arg(long, value_name = "NAME")]
    judge: Option<String>,
    /// Send the file untested, as when several answers are right and there is no checker
    #[arg(long)]
    no_proof: bool,
    /// Send it to the host in .kattisrc, even if the problem's page is on another
    #[arg(long)]
    any_host: bool,
    /// Only make and test the file. `check --watch` runs this
    #[arg(long, hide = true)]
    prepare: bool,
}

pub fn run(args: &SubmitArgs) -> Result<ExitCode> {
    let workspace = Workspace::find()?;
    let (root, problem) = (&workspace.root, workspace.problem_exactly(&args.wanted.problem)?);
    if args.prepare {
        return prepare(&workspace, &problem).context("the submission is not ready");
    }
    let name = &problem.name;
    // A submission cannot be taken back, and `e` should not send `maze` for want of a problem E.
    ensure!(
        !ends_inside_a_word(name, &args.wanted.problem),
        "to submit {name}, type its last word whole"
    );
    let judge = match &args.judge {
        Some(judge) => judges::named(root, judge, &problem)?,
        None => judges::home_of(root, &problem)?.with_context(|| {
            format!(
                "no judge is known for {name}: give its page on one that takes Rust as `url` in \
                 [package.metadata.problem], or pass --judge"
            )
        })?,
    };
    let page = problem.url.as_deref().and_then(judges::address).filter(|url| judge.serves(url));

    let submission = Submission::of(&workspace, &problem);
    let file = &submission.file;
    let proof = if args.no_proof { Proof::Skipped } else { Proof::Fixtures };
    let passed = submission.make(Some(&judge), proof, IfMadeMeanwhile::Replace)?;
    if passed.is_none() {
        println!("This submission is untested.");
    }

    let place =
        page.as_ref().map_or(format!("the problem's page on {}", judge.name), Url::to_string);
    let by_hand = format!("Paste {} into {place}", file.display());
    let Some(client) = &judge.client else {
        println!("{by_hand}");
        return Ok(ExitCode::SUCCESS);
    };
    let command = || {
        ensure!(
            passed.is_some_and(|count| count > 0) || args.no_proof,
            "no fixture has tested an answer of the bundle; --no-proof sends it untested"
        );
        let command = client::command(client, root, page.as_ref(), file)?;
        if let Some(page) = page.as_ref().filter(|_| client.kattisrc && !args.any_host) {
            kattisrc::require_host_of(page, command.get_program().as_ref())?;
        }
        Ok(command)
    };
    let command = command().inspect_err(|_| println!("{by_hand}")).context("nothing was sent")?;
    client::run(client, command)?;
    Ok(ExitCode::SUCCESS)
}

fn prepare(workspace: &Workspace, problem: &Problem) -> Result<ExitCode> {
    let submission = Submission::of(workspace, problem);
    let judge = judges::home_of(&workspace.root, problem)?;
    // The user may have asked for another judge meanwhile, and be about to paste that file.
    let passed = submission.make(judge.as_ref(), Proof::Fixtures, IfMadeMeanwhile::Keep)?;
    let untested = if passed.is_some_and(|count| count > 0) { "" } else { ", but untested" };
    println!("The submission is ready{untested}: {}", submission.file.display());
    Ok(ExitCode::SUCCESS)
}
