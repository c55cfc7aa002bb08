//! Calls a judge's client as `judges.toml` says, and reads how that went.

use std::io::{self, PipeReader, Read, Write};
use std::path::Path;
use std::process::Command;
use std::thread;

use anyhow::{bail, ensure, Context, Result};
use url::{Position, Url};

use crate::judges::{Client, Success};
use crate::process;

/// The command that sends `file` to the problem at `page`. It runs in `root`.
pub fn command(client: &Client, root: &Path, page: Option<&Url>, file: &Path) -> Result<Command> {
    let name = &client.program;
    let mut command =
        Command::new(process::find(name, root).with_context(|| match &client.from {
            Some(from) => {
                format!("`{name}` is not installed: get it at {from}, and put it on your PATH")
            }
            None => format!("`{name}` is not installed"),
        })?);
    for template in &client.args {
        command.args(filled(template, client, page, &file.to_string_lossy())?);
    }
    command.current_dir(root);
    Ok(command)
}

/// One argument, or none if it takes a part that the page lacks. What is filled in stays text.
fn filled(
    template: &str,
    client: &Client,
    page: Option<&Url>,
    file: &str,
) -> Result<Option<String>> {
    let page = || page.context("[package.metadata.problem] has no `url` on this judge");
    let mut argument = String::new();
    for piece in template.split_inclusive('}') {
        let (text, key) =
            piece.strip_suffix('}').and_then(|it| it.rsplit_once('{')).unwrap_or_default();
        let (text, value) = match (key, client.after.get(key)) {
            ("file", _) => (text, file),
            ("url", _) => (text, page()?.as_str()),
            ("id", _) => (text, split_at_id(client, page()?)?.1),
            (_, Some(marker)) => match word_after(marker, split_at_id(client, page()?)?.0) {
                Some(word) => (text, word),
                None => return Ok(None),
            },
            (_, None) => (piece, ""),
        };
        argument.extend([text, value]);
    }
    Ok(Some(argument))
}

/// What leads to the problem in the page's path, and the problem's id.
fn split_at_id<'a>(client: &Client, page: &'a Url) -> Result<(&'a str, &'a str)> {
    let marker =
        client.id_after.as_deref().context("the client needs `id-after` in judges.toml")?;
    let path = &page[Position::BeforePath..Position::AfterQuery];
    // The client would take a leading `-` for a flag.
    let id = word_after(marker, path).filter(|id| !id.starts_with('-'));
    (path.split(marker).next().zip(id))
        .with_context(|| format!("{page} has no problem's id after `{marker}`"))
}

fn word_after<'a>(marker: &str, path: &'a str) -> Option<&'a str> {
    path.split_once(marker)?.1.split(['/', '?', '&']).next().filter(|word| !word.is_empty())
}

/// Runs the client once. It is an error unless both its status and its words tell of a success.
pub fn run(client: &Client, mut command: Command) -> Result<()> {
    let name = &client.program;
    let (words, writer) = io::pipe()?;
    let has_telling_words =
        client.success.is_some() || !client.failures.is_empty() || client.receipt.is_some();
    // Any other client keeps the terminal, and the pipe is closed at once.
    if let Some(writer) = has_telling_words.then_some(writer) {
        command.stdout(writer);
    }
    let listener = thread::spawn(|| pass_on(words));
    let status = process::run_attended(command).with_context(|| format!("cannot run `{name}`"))?;
    let said = listener.join().expect("it does not panic");
    ensure!(status.success(), "`{name}` ended with {status}");
    if !has_telling_words {
        eprintln!(
            "note: only the status of `{name}` was checked, as judges.toml sets no `success`"
        );
    }

    let said = said.with_context(|| format!("cannot show what `{name}` said"))?;
    require_success(client, &console::strip_ansi_codes(&said))
        .with_context(|| format!("`{name}` reports no success"))
}

fn require_success(client: &Client, said: &str) -> Result<()> {
    match &client.success {
        Some(Success::Words(words)) => ensure!(said.contains(words), "it did not say `{words}`"),
        Some(Success::Verdict(wanted)) => {
            let label = wanted.split(' ').next().unwrap_or_default();
            let verdict = said.lines().rfind(|line| line.starts_with(label)).map(str::trim_end);
            ensure!(verdict == Some(wanted), "it did not end with `{wanted}`");
        }
        None => {
            let was_said = |words: &&String| said.to_lowercase().contains(&words.to_lowercase());
            if let Some(failure) = client.failures.iter().find(was_said) {
                bail!("it said `{failure}`");
            }
            if let Some(receipt) = &client.receipt {
                ensure!(was_said(&receipt), "it did not say `{receipt}`");
            }
        }
    }
    Ok(())
}

/// Shows the client's words as they come, since a prompt has no line end, and returns them all.
fn pass_on(mut words: PipeReader) -> io::Result<String> {
    let (mut said, mut chunk) = (Vec::new(), [0; 4096]);
    while let count @ 1.. = words.read(&mut chunk)? {
        said.extend(&chunk[..count]);
        io::stdout().write_all(&chunk[..count]).and_then(|()| io::stdout().flush())?;
    }
    Ok(String::from_utf8_lossy(&said).into_owned())
}
