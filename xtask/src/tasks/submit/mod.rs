//! `cargo xtask submit`: hands a tested bundle to the judge's own client, or says where to paste it.
//!
//! The client holds the password and makes the connection. xtask does neither.

mod client;
mod kattisrc;

use std::process::ExitCode;

use anyhow::{ensure, Context, Result};
use url::Url;

use crate::judges;
use crate::tasks::bundle::{self, Proof};
use crate::workspace::{ends_inside_a_word, Wanted, Workspace};

#[derive(clap::Args)]
pub struct SubmitArgs {
    #[command(flatten)]
    wanted: Wanted,
    /// A judge in xtask/judges.toml [default: the one that has the problem's page]
    #[arg(long, value_name = "NAME")]
    judge: Option<String>,
    /// Send the file untested, as when several answers are right and there is no checker
    #[arg(long)]
    no_proof: bool,
    /// Send it to the host in .kattisrc, even if the problem's page is on another
    #[arg(long)]
    any_host: bool,
}

pub fn run(args: &SubmitArgs) -> Result<ExitCode> {
    let workspace = Workspace::find()?;
    let (root, problem) = (&workspace.root, workspace.problem(&args.wanted.problem)?);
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

    // Each problem has a file of its own, so that two commands at once cannot swap theirs.
    let file = workspace.target.join("submissions").join(format!("{name}.rs"));
    fs_err::create_dir_all(file.with_file_name(""))?;
    let proof = if args.no_proof { Proof::Skipped } else { Proof::Fixtures };
    let answers = bundle::write_for_judge(&workspace, &problem, &judge, proof, &file)?;
    if args.no_proof {
        println!("This submission is untested.");
    }

    let place =
        page.as_ref().map_or(format!("the problem's page on {}", judge.name), Url::to_string);
    let by_hand = format!("Paste {} into {place}", file.display());
    let Some(client) = &judge.client else {
        println!("{by_hand}");
        return Ok(ExitCode::SUCCESS);
    };
    let prepare = || {
        ensure!(
            answers > 0 || args.no_proof,
            "no fixture has tested an answer of the bundle; --no-proof sends it untested"
        );
        let command = client::command(client, root, page.as_ref(), &file)?;
        if let Some(page) = page.as_ref().filter(|_| client.kattisrc && !args.any_host) {
            kattisrc::require_host_of(page, command.get_program().as_ref())?;
        }
        Ok(command)
    };
    let command = prepare().inspect_err(|_| println!("{by_hand}")).context("nothing was sent")?;
    client::run(client, command)?;
    Ok(ExitCode::SUCCESS)
}
