//! `cargo xtask submit`: hands a tested bundle to the judge's own client, or says where to paste it.
//!
//! The client holds the password and makes the connection. xtask does neither.

use std::io::ErrorKind;
use std::path::Path;
use std::process::{Command, ExitCode, ExitStatus};

use anyhow::{anyhow, ensure, Context, Result};
use itertools::Itertools;
use url::{Position, Url};

use crate::judges::{self, Client};
use crate::tasks::bundle;
use crate::workspace::Workspace;

#[derive(clap::Args)]
pub struct SubmitArgs {
    /// The crate under crates/ to submit
    problem: String,
    /// A judge in xtask/judges.toml [default: the one that has the problem's page]
    #[arg(long, value_name = "NAME")]
    judge: Option<String>,
}

pub fn run(args: &SubmitArgs) -> Result<ExitCode> {
    let workspace = Workspace::find()?;
    let (root, problem) = (&workspace.root, workspace.problem(&args.problem)?);
    let name = &problem.name;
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
    let judged = bundle::write_tested(&workspace, &problem, &judge, &file)?;

    let place =
        page.as_ref().map_or(format!("the problem's page on {}", judge.name), Url::to_string);
    let by_hand = format!("Paste {} into {place}", file.display());
    let Some(client) = &judge.client else {
        println!("{by_hand}");
        return Ok(ExitCode::SUCCESS);
    };
    let status = if judged == 0 {
        Err(anyhow!("no fixture has tested the bundle"))
    } else {
        run_client(client, root, page.as_ref(), &file)
    };
    let status = status.inspect_err(|_| println!("{by_hand}")).context("nothing was sent")?;
    ensure!(status.success(), "`{}` ended with {status}", client.program);
    Ok(ExitCode::SUCCESS)
}

/// Runs it once, in `root`, with xtask's own streams. It is an error if it does not start.
fn run_client(client: &Client, root: &Path, page: Option<&Url>, file: &Path) -> Result<ExitStatus> {
    let args: Vec<_> = client.args.iter().map(|it| filled(it, client, page, file)).try_collect()?;
    let program = &client.program;
    Command::new(program).args(args).current_dir(root).status().map_err(|error| {
        match (error.kind(), &client.from) {
            (ErrorKind::NotFound, Some(from)) => {
                anyhow!("`{program}` is not installed: get it at {from}, and put it on your PATH")
            }
            _ => anyhow!("cannot run `{program}`: {error}"),
        }
    })
}

/// One of the client's arguments. No shell reads it, so it stays one whatever is filled in.
fn filled(template: &str, client: &Client, page: Option<&Url>, file: &Path) -> Result<String> {
    let page = || page.context("[package.metadata.problem] has no `url` on this judge");
    let mut argument = template.to_owned();
    if template.contains("{id}") {
        argument = argument.replace("{id}", id(client, page()?)?);
    }
    if template.contains("{url}") {
        argument = argument.replace("{url}", page()?.as_str());
    }
    if template.contains("{file}") {
        argument = argument.replace("{file}", &file.to_string_lossy());
    }
    Ok(argument)
}

fn id<'a>(client: &Client, page: &'a Url) -> Result<&'a str> {
    let marker = client.id_after.as_deref().context("`{id}` needs `id-after` in judges.toml")?;
    let rest = page[Position::BeforePath..Position::AfterQuery].split_once(marker);
    let id = rest.and_then(|(_, rest)| rest.split(['/', '?', '&']).next());
    // The client would take a leading `-` for a flag.
    id.filter(|id| !id.is_empty() && !id.starts_with('-'))
        .with_context(|| format!("{page} has no problem's id after `{marker}`"))
}
