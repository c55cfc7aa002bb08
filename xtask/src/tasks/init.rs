//! `cargo gridcore init`: a workspace of the user's own, which takes the libraries from git.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{ensure, Context, Result};
use url::Url;

use crate::files::{self, Creation};
use crate::process::cleanup::{self, ScratchDir};
use crate::workspace::LOCK_FILE;
use crate::{cargo, version};

const MANIFEST: &str = "Cargo.toml";

/// Each file's path and text, in which `REPOSITORY` stands for the libraries' URL. The manifest
/// makes a folder a workspace, so it comes last.
const FILES: [(&str, &str); 8] = [
    (".cargo/config.toml", include_str!("../../template/workspace/config.toml")),
    (".gitattributes", include_str!("../../template/workspace/gitattributes")),
    (".gitignore", include_str!("../../template/workspace/gitignore")),
    ("README.md", include_str!("../../template/workspace/README.md")),
    ("crates/common/Cargo.toml", include_str!("../../template/workspace/common.toml.in")),
    ("crates/common/src/lib.rs", include_str!("../../template/workspace/common.rs")),
    ("docs/tutorial.json", include_str!("../../../docs/tutorial.json")),
    (MANIFEST, include_str!("../../template/workspace/Cargo.toml.in")),
];

#[derive(clap::Args)]
pub struct InitArgs {
    /// The workspace's folder, which may exist already
    folder: PathBuf,
    /// gridcore's git repository: a URL, or a folder
    #[arg(long, value_name = "REPOSITORY", value_parser = repository_url)]
    git: Url,
}

pub fn run(InitArgs { folder, git }: &InitArgs) -> Result<ExitCode> {
    for path in [MANIFEST, LOCK_FILE].map(|file| folder.join(file)) {
        ensure!(!path.exists(), "{} exists already, so nothing was written", path.display());
    }
    // Escaped so, a URL has nothing that could end a string in TOML.
    let repository = git.as_str().replace('\\', "%5C").replace('"', "%22");
    let mut files =
        FILES.map(|(path, text)| (path, text.replace("REPOSITORY", &repository))).to_vec();
    let lock = lock_file(&files).with_context(|| format!("cannot take gridcore from {git}"))?;
    files.insert(files.len() - 1, (LOCK_FILE, lock));
    cleanup::uninterrupted(|| write(folder, &files))?;
    version::warn_of_misfit(folder);
    println!(
        "\
Created a workspace in {}, which is ready to commit. Next, in that folder:

    cargo xtask check-all    # compile the library, once, before your first round
    cargo xtask listen       # import problems from the browser",
        folder.display()
    );
    Ok(ExitCode::SUCCESS)
}

fn repository_url(text: &str) -> Result<Url> {
    let folder = Path::new(text).canonicalize().ok();
    let url = folder.and_then(|it| Url::from_file_path(it).ok()).or(Url::parse(text).ok());
    url.context("this is no folder, and no URL such as https://host/path or ssh://git@host/path")
}

/// Lets cargo pin and download the libraries. It works in a scratch folder, so that a wrong URL
/// leaves nothing behind.
fn lock_file(files: &[(&str, String)]) -> Result<String> {
    let scratch = ScratchDir::new()?;
    write(scratch.path(), files)?;
    let mut cargo = cargo::command();
    cargo.args(["fetch", "--manifest-path"]).arg(scratch.path().join(MANIFEST));
    ensure!(cargo.status().context("cannot run cargo")?.success(), "nothing was written");
    Ok(fs_err::read_to_string(scratch.path().join(LOCK_FILE))?)
}

/// Keeps any file that is there, such as the README of a new repository.
fn write(folder: &Path, files: &[(&str, String)]) -> Result<()> {
    for (name, text) in files {
        let path = folder.join(name);
        fs_err::create_dir_all(path.with_file_name(""))?;
        if files::create(&path, text)? == Creation::Taken {
            eprintln!("note: {name} exists already, and was left as it is.");
            let is_settings = name.starts_with('.');
            if is_settings {
                eprintln!("Add to it what it lacks of this:\n\n{text}");
            }
        }
    }
    Ok(())
}
