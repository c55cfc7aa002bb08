//! One run of `cargo build`: what it has built, what it has to say, and whether it is kept waiting.

use std::io::{BufRead, BufReader, Read};
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;

use anyhow::{Context, Result};
use cargo_metadata::diagnostic::DiagnosticLevel;
use cargo_metadata::{Artifact, CompilerMessage, Message};

use crate::files::PATIENCE;
use crate::process;
use crate::workspace::Workspace;

/// The words with which cargo starts a line when it may have to wait, for a lock or the network.
const WAITING: [&str; 4] = ["Blocking", "Updating", "Downloading", "Downloaded"];

#[derive(Default)]
pub struct Outcome {
    pub artifacts: Vec<Artifact>,
    /// The compiler's warnings and errors, and why cargo failed if it did.
    pub messages: String,
    /// The files that those name, absolute or from the workspace's root.
    pub blamed: Vec<PathBuf>,
    /// The names of the crates that do not compile.
    pub failed: Vec<String>,
}

/// Adds what [`build`] needs to a `cargo build`.
pub fn prepare(cargo: &mut Command, workspace: &Workspace) {
    let format =
        if console::colors_enabled_stderr() { "json-diagnostic-rendered-ansi" } else { "json" };
    cargo.args(["--keep-going", "--color=never", "--message-format", format]);
    cargo.env("CARGO_TERM_QUIET", "false").env("CARGO_TERM_VERBOSE", "false");
    // rustc's own files must lie beside the programs, whatever the user's settings say.
    cargo.env("CARGO_BUILD_BUILD_DIR", &workspace.target);
}

pub fn build(cargo: &mut Command) -> Result<Outcome> {
    let json = process::input(b"")?;
    cargo.stdout(json.try_clone()?).stderr(Stdio::piped());
    let mut child = cargo.spawn().context("cannot run cargo")?;
    let complaints = listen(child.stderr.take().expect("it is piped"));
    child.wait()?;

    let mut outcome = Outcome::default();
    for message in Message::parse_stream(&process::contents(&json)?[..]) {
        match message? {
            Message::CompilerArtifact(built) => outcome.artifacts.push(built),
            Message::CompilerMessage(CompilerMessage { message: said, target, .. }) => {
                let missing = said.message.strip_prefix("couldn't read `");
                outcome.blamed.extend(missing.and_then(|it| it.split('`').next()).map(Into::into));
                outcome.blamed.extend(said.spans.into_iter().map(|span| span.file_name.into()));
                outcome.messages.extend(said.rendered);
                if said.level == DiagnosticLevel::Error {
                    outcome.failed.push(target.name.replace('-', "_"));
                }
            }
            _ => {}
        }
    }
    outcome.messages += &complaints;
    Ok(outcome)
}

/// Shows a line of [`WAITING`] if the wait lasts. Returns cargo's errors, if it has any.
fn listen(stderr: impl Read + Send + 'static) -> String {
    let (sender, lines) = mpsc::channel();
    let read = BufReader::new(stderr).split(b'\n').map_while(Result::ok);
    let mut read = read.map(|line| String::from_utf8_lossy(&line).into_owned());
    thread::spawn(move || read.try_for_each(|line| sender.send(line)));
    let (mut complaints, mut wait) = (String::new(), None);
    loop {
        match lines.recv_timeout(PATIENCE) {
            Ok(line) => match line.split_whitespace().next().unwrap_or_default() {
                word if WAITING.contains(&word) => wait = Some(line),
                "Compiling" | "Finished" => wait = None,
                word if word == "error:" || !complaints.is_empty() => {
                    complaints.extend([&line, "\n"]);
                }
                _ => {}
            },
            Err(RecvTimeoutError::Timeout) => {
                wait.take().inspect(|line| eprintln!("cargo: {}", line.trim()));
            }
            Err(RecvTimeoutError::Disconnected) => return complaints,
        }
    }
}
