//! A throwaway workspace, in a path with a space, and the real `xtask` run inside it.
//!
//! Building is what these tests spend their time on. So nothing is optimised, and a workspace that
//! needs the libraries starts from a copy of one build of them.

use std::collections::BTreeMap;
use std::io::{Cursor, Write};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::OnceLock;
use std::time::Duration;
use std::{fs, thread};

use tempfile::TempDir;
use walkdir::WalkDir;
use zip::write::SimpleFileOptions;
use zip::ZipWriter;

/// A solver that copies its input to its output, and refuses one that starts with `bad`.
pub const ECHO: &str = r#"
    fn main() {
        let input = std::io::read_to_string(std::io::stdin()).unwrap();
        if input.starts_with("bad") {
            eprintln!("line 1: {}", input.trim());
            std::process::exit(1);
        }
        print!("{input}");
    }"#;

/// Each scratch workspace's target folder.
const TARGET: &str = "build output";

/// A manifest's end that gives a solver all that `new` gives it.
const LIBRARIES: &str = "[dependencies]\ngridcore.workspace = true\n\
    [dev-dependencies]\nitertools.workspace = true\nstresskit.workspace = true";

pub struct Scratch(TempDir);

/// What a finished command printed.
pub struct Outcome {
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

/// The root of this project's own workspace.
pub fn repository() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap()
}

/// Every file under `dir`, by its path from there.
pub fn files(dir: &Path) -> BTreeMap<PathBuf, Vec<u8>> {
    let mut found = BTreeMap::new();
    for entry in fs::read_dir(dir).unwrap().map(Result::unwrap) {
        let name = PathBuf::from(entry.file_name());
        if entry.path().is_dir() {
            found.extend(files(&entry.path()).into_iter().map(|(f, bytes)| (name.join(f), bytes)));
        } else {
            found.insert(name, fs::read(entry.path()).unwrap());
        }
    }
    found
}

/// Copies a folder. The files keep their times, by which cargo knows that a build is current.
fn copy_folder(from: &Path, to: &Path) {
    for entry in WalkDir::new(from).into_iter().map(Result::unwrap) {
        let copy = to.join(entry.path().strip_prefix(from).unwrap());
        if entry.file_type().is_dir() {
            fs::create_dir_all(copy).unwrap();
        } else {
            fs::copy(entry.path(), &copy).unwrap();
            let time = entry.metadata().unwrap().modified().unwrap();
            fs::File::options().write(true).open(copy).unwrap().set_modified(time).unwrap();
        }
    }
}

/// Polls until `is_done`, for up to a minute.
#[track_caller]
pub fn wait_until(what: &str, is_done: impl Fn() -> bool) {
    let mut tries = (0..6000).inspect(|_| thread::sleep(Duration::from_millis(10)));
    assert!(tries.any(|_| is_done()), "gave up waiting until {what}");
}

/// Sends the signal of this name, of which the process must die.
#[cfg(unix)]
pub fn signal(child: &mut std::process::Child, name: &str) {
    let kill = format!("kill -{name} {}", child.id());
    assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
    assert_eq!(child.wait().unwrap().code(), None);
}

/// Whether the process runs. One that only waits to be reaped does not.
#[cfg(unix)]
pub fn is_alive(id: &str) -> bool {
    let state = Outcome::of(Command::new("ps").args(["-o", "stat=", "-p", id.trim()])).stdout;
    !state.trim().is_empty() && !state.contains('Z')
}

impl Scratch {
    /// A workspace of whatever is put under `crates/`.
    pub fn new() -> Self {
        let scratch = Self(TempDir::with_prefix("scratch space ").unwrap());
        scratch.write("Cargo.toml", "[workspace]\nmembers = [\"crates/*\"]\nresolver = \"2\"\n");
        scratch
    }

    /// A copy of this workspace that has the libraries, but no problem.
    pub fn with_libraries() -> Self {
        static BUILD: OnceLock<PathBuf> = OnceLock::new();
        let build = BUILD.get_or_init(|| {
            Self::with_library_sources().add_seed(LIBRARIES).build_once("libraries")
        });
        let scratch = Self::with_library_sources();
        copy_folder(build, &scratch.path(TARGET));
        scratch
    }

    /// The same, with nothing built.
    pub fn with_library_sources() -> Self {
        let scratch = Self::new();
        for file in ["Cargo.toml", "Cargo.lock", ".rustfmt.toml"] {
            let text = fs::read_to_string(repository().join(file)).unwrap();
            scratch.write(file, text.replace(r#"["crates/*", "xtask"]"#, r#"["crates/*"]"#));
        }
        for dir in ["crates/gridcore", "crates/plaintext", "crates/stresskit"] {
            copy_folder(&repository().join(dir), &scratch.path(dir));
        }
        scratch
    }

    /// Adds a solver and a kit that do nothing, but have the dependencies in `manifest`.
    fn add_seed(&self, manifest: &str) -> &Self {
        self.solver("seed", manifest, "fn main() {}")
            .write("crates/seed/examples/seed-kit.rs", "fn main() {}")
    }

    /// Builds the seed in a target folder that later runs of the tests find again, and returns it.
    fn build_once(&self, name: &str) -> PathBuf {
        let target = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
        // xtask trusts only a build of its own. `stress` builds the solver and the kit, and stops.
        let mut xtask = self.command(env!("CARGO_BIN_EXE_xtask"));
        xtask.args(["stress", "seed"]).env("CARGO_TARGET_DIR", &target);
        Outcome::of(&mut xtask).says("the kit has no oracle");
        target
    }

    /// Adds the binary crate `crates/<name>`. `manifest` follows its `[package]` table.
    pub fn solver(&self, name: &str, manifest: &str, main: &str) -> &Self {
        let package = format!("name = \"{name}\"\nversion = \"0.1.0\"\nedition = \"2021\"");
        self.write(
            &format!("crates/{name}/Cargo.toml"),
            format!("[package]\n{package}\n{manifest}"),
        )
        .write(&format!("crates/{name}/src/main.rs"), main)
    }

    /// As [`Scratch::solver`], with `kit` as its example `<name>-kit`.
    pub fn solver_with_kit(&self, name: &str, manifest: &str, main: &str, kit: &str) -> &Self {
        static BUILD: OnceLock<PathBuf> = OnceLock::new();
        let stresskit = repository().join("crates/stresskit");
        let stresskit = format!("[dev-dependencies]\nstresskit.path = {stresskit:?}");
        if !self.path(TARGET).exists() {
            let lock = fs::read(repository().join("Cargo.lock")).unwrap();
            let build = BUILD.get_or_init(|| {
                Self::new().write("Cargo.lock", &lock).add_seed(&stresskit).build_once("stresskit")
            });
            copy_folder(build, &self.write("Cargo.lock", lock).path(TARGET));
        }
        self.solver(name, &format!("{manifest}\n{stresskit}"), main)
            .write(&format!("crates/{name}/examples/{name}-kit.rs"), kit)
    }

    /// Writes `<stem>.in` and `<stem>.out`.
    pub fn fixture(&self, stem: &str, input: &str, expected: &str) -> &Self {
        self.write(&format!("{stem}.in"), input).write(&format!("{stem}.out"), expected)
    }

    /// Writes a compressed archive of these names and texts.
    pub fn zip(&self, path: &str, entries: &[(&str, &str)]) -> &Self {
        let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
        for (name, text) in entries {
            archive.start_file(*name, SimpleFileOptions::default()).unwrap();
            archive.write_all(text.as_bytes()).unwrap();
        }
        self.write(path, archive.finish().unwrap().into_inner())
    }

    /// Writes a file, and the folders above it. One that is unchanged causes no new build.
    pub fn write(&self, path: &str, contents: impl AsRef<[u8]>) -> &Self {
        let path = self.path(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        if !fs::read(&path).is_ok_and(|old| old == contents.as_ref()) {
            fs::write(path, contents).unwrap();
        }
        self
    }

    #[track_caller]
    pub fn read(&self, path: &str) -> String {
        fs::read_to_string(self.path(path)).unwrap()
    }

    pub fn path(&self, path: &str) -> PathBuf {
        self.0.path().join(path)
    }

    pub fn xtask(&self, args: &[&str]) -> Outcome {
        Outcome::of(self.command(env!("CARGO_BIN_EXE_xtask")).args(args))
    }

    /// A command in the workspace's root, with a target folder of its own and no network.
    pub fn command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command.current_dir(self.path("")).env("CARGO_TARGET_DIR", self.path(TARGET));
        command.env("CARGO_PROFILE_RELEASE_OPT_LEVEL", "0");
        command.env("CARGO_NET_OFFLINE", "true").env_remove("CLICOLOR_FORCE");
        command
    }
}

impl Outcome {
    pub fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        let text = |bytes| String::from_utf8_lossy(bytes).into_owned();
        let (stdout, stderr) = (text(&output.stdout), text(&output.stderr));
        Self { code: output.status.code(), stdout, stderr }
    }

    #[track_caller]
    pub fn passes(self) -> Self {
        assert_eq!(self.code, Some(0), "{}{}", self.stdout, self.stderr);
        self
    }

    /// With exit status 1, so that a panic does not count.
    #[track_caller]
    pub fn fails(self) -> Self {
        assert_eq!(self.code, Some(1), "{}{}", self.stdout, self.stderr);
        self
    }

    /// On either stream.
    #[track_caller]
    pub fn says(self, text: &str) -> Self {
        let all = format!("{}{}", self.stdout, self.stderr);
        assert!(all.contains(text), "no {text:?} in:\n{all}");
        self
    }

    /// The line of a check's report that ends with `name` starts with `verdict`.
    #[track_caller]
    pub fn gives(self, name: &str, verdict: &str) -> Self {
        let line = self.stdout.lines().find(|line| line.ends_with(&format!("  {name}")));
        let found = line.is_some_and(|line| line.starts_with(verdict));
        assert!(found, "{name} is not {verdict:?} in:\n{}{}", self.stdout, self.stderr);
        self
    }
}
