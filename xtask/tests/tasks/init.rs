//! A workspace of one's own, from `cargo gridcore init` to a submission.
//!
//! The libraries come from a scratch git repository, and cargo has a scratch home folder in which
//! copies of their dependencies stand in for the registry. So no network is used.

use std::path::Path;
use std::process::Command;
use std::{env, fs};

use serde_json::json;

use crate::import::page;
use crate::scratch::{files, repository, Outcome, Scratch};
use crate::tutorial::code_blocks;

/// A machine with the tool installed, and the libraries' repository in `library`.
struct Machine {
    library: Scratch,
    disk: Scratch,
}

impl Machine {
    fn new() -> Self {
        let machine = Self { library: Scratch::with_library_sources(), disk: Scratch::new() };
        fs::remove_file(machine.disk.path("Cargo.toml")).unwrap();
        let mut vendor = machine.library.command(env!("CARGO"));
        vendor.args(["vendor", "--respect-source-config"]).arg(machine.disk.path("registry"));
        Outcome::of(&mut vendor).passes();
        let sources = "[source]\ncrates-io.replace-with = 'copies'\ncopies.directory = 'registry'";
        machine.disk.write("cargo/config.toml", sources).write("my solutions/README.md", "Mine");
        machine.git("init");
        machine.commit();
        machine
    }

    /// The user's own settings of git play no part.
    fn git(&self, line: &str) {
        let mut git = Command::new("git");
        git.current_dir(self.library.path("")).env_clear();
        git.envs(env::vars_os().filter(|(name, _)| !name.to_string_lossy().starts_with("GIT_")));
        git.envs(["GIT_CONFIG_GLOBAL", "GIT_CONFIG_SYSTEM"].map(|it| (it, self.disk.path("none"))));
        git.args(["-c", "user.name=test", "-c", "user.email=test@example.org"]);
        Outcome::of(git.args(line.split(' '))).passes();
    }

    fn commit(&self) {
        self.git("add --all");
        self.git("commit --message=test");
    }

    fn cargo_in(&self, folder: &str, args: &[&str]) -> Outcome {
        let tools = Path::new(env!("CARGO_BIN_EXE_cargo-gridcore")).parent().unwrap().to_owned();
        let usual = env::var_os("PATH").unwrap();
        let path = env::join_paths([tools].into_iter().chain(env::split_paths(&usual))).unwrap();
        let mut cargo = self.disk.command(env!("CARGO"));
        cargo.current_dir(self.disk.path(folder)).env("PATH", path);
        // An offline cargo fetches no repository, not even a local one.
        cargo.env("CARGO_HOME", self.disk.path("cargo")).env("CARGO_NET_OFFLINE", "false");
        Outcome::of(cargo.args(args))
    }

    fn init(&self, library: &Path) -> Outcome {
        self.cargo_in("", &["gridcore", "init", "my solutions", "--git", library.to_str().unwrap()])
    }

    fn cargo(&self, line: &str) -> Outcome {
        self.cargo_in("my solutions", &Vec::from_iter(line.split(' ')))
    }

    fn read(&self, path: &str) -> String {
        self.disk.read(&format!("my solutions/{path}"))
    }

    fn write(&self, path: &str, text: impl AsRef<[u8]>) {
        self.disk.write(&format!("my solutions/{path}"), text);
    }
}

#[test]
fn a_round_is_played_in_a_new_workspace() {
    let machine = Machine::new();
    make_the_workspace(&machine);

    // The pin holds when the repository moves on.
    let version = format!("\"{}\"", env!("CARGO_PKG_VERSION"));
    let manifest = machine.library.read("Cargo.toml");
    machine.library.write("Cargo.toml", manifest.replace(&version, "\"0.99.0\""));
    machine.commit();
    move_in_a_problem_from_a_clone(&machine);
    solve_the_tutorials_problem(&machine);
    use_shared_code_and_an_allocator(&machine);

    machine.cargo("update gridcore").passes();
    let warned = machine.cargo("xtask new maze").passes().stderr;
    assert!(warned.ends_with("does not fit gridcore 0.99.0: install the tool again\n"), "{warned}");
    assert_eq!(warned.lines().count(), 1, "{warned}");
}

fn make_the_workspace(machine: &Machine) {
    let stored = || files(&machine.disk.path("my solutions"));
    machine.init(&machine.disk.path("registry")).fails().says("nothing was written");
    assert_eq!(stored().len(), 1);

    machine.init(&machine.library.path("")).passes().says("README.md exists already");
    assert_eq!(machine.read("README.md"), "Mine");
    let before = stored();
    let disk = machine.disk.path("");
    let suffix = disk.file_name().unwrap().to_str().unwrap().rsplit(' ').next().unwrap();
    assert!(before.values().all(|text| !String::from_utf8_lossy(text).contains(suffix)));

    machine.init(&machine.library.path("")).fails().says("Cargo.toml exists already");
    machine.cargo("xtask check-all").passes().says("no problem yet");
    machine.cargo("xtask check a").fails().says("no problem yet");
    machine.cargo("xtask help submit").passes().says("--no-proof");
    assert!(stored() == before);
}

fn move_in_a_problem_from_a_clone(machine: &Machine) {
    for (path, bytes) in files(&repository().join("xtask/tests/stored/v4")) {
        machine.write(path.to_str().unwrap(), bytes);
    }
    let (manifest, old) = ("crates/sums/Cargo.toml", "stresskit.path = \"../stresskit\"");
    machine.write(manifest, machine.read(manifest).replace(old, "stresskit.workspace = true"));
    machine.cargo("xtask check-all").passes().gives("sums/sample", "accepted");
}

fn solve_the_tutorials_problem(machine: &Machine) {
    let [solver, kit, _] = code_blocks();
    machine.cargo("xtask new way-out --from docs/tutorial.json").passes();
    machine.write("crates/way-out/src/main.rs", solver);
    machine.write("crates/way-out/kit/main.rs", kit);
    let manifest = machine.read("crates/way-out/Cargo.toml");
    machine.write("crates/way-out/Cargo.toml", manifest.replace("\"tokens\"", "\"kit\""));

    let checked = machine.cargo("xtask check out").passes().says("2 passed");
    assert!(!checked.stderr.contains("warning"), "{}", checked.stderr);
    machine.cargo("xtask stress out --cases 50").passes();
    machine.cargo("xtask submit out --judge codeforces").passes().says("way-out.rs into");
}

/// With the lines that docs/workspace.md shows.
fn use_shared_code_and_an_allocator(machine: &Machine) {
    let page_of_docs = fs::read_to_string(repository().join("docs/workspace.md")).unwrap();
    let line = page_of_docs.lines().find(|line| line.starts_with("gridcore = ")).unwrap();
    let root: toml::Table = toml::from_str(&machine.read("Cargo.toml")).unwrap();
    let url = root["workspace"]["dependencies"]["gridcore"]["git"].as_str().unwrap();
    let line = line.replace("<repository>", url);
    let solver = "
        #[global_allocator]
        static OWN: std::alloc::System = std::alloc::System;
        fn main() -> std::process::ExitCode {
            gridcore::run(\"PROBLEM\", |input, out| writeln!(out, \"{}\", common::twice(input.read()?)))
        }";
    machine.write("template/solver.rs", solver);
    machine.write(
        "template/dependencies.toml",
        format!("[dependencies]\ncommon.workspace = true\n{line}"),
    );
    let common = "crates/common/Cargo.toml";
    machine.write(common, machine.read(common).replace("gridcore.workspace = true", &line));
    machine.write("crates/common/src/lib.rs", "pub fn twice(n: u32) -> u32 { 2 * n }");
    machine.write("page.json", page("A", json!({})).to_string());
    machine.cargo("xtask new --from page.json").passes();
    machine.cargo("xtask check a").passes().says("2 passed");
}

#[test]
fn a_new_workspace_gives_solvers_the_stack_that_the_clone_does() {
    let targets = |text| toml::from_str::<toml::Table>(text).unwrap().remove("target").unwrap();
    assert_eq!(
        targets(include_str!("../../template/workspace/config.toml")),
        targets(include_str!("../../../.cargo/config.toml"))
    );
}
