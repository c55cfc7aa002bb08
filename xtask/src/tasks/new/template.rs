//! The files of a new problem, from `xtask/template/`. `PROBLEM` stands there for its name.

use std::fs;
use std::path::Path;

use anyhow::{ensure, Result};
use serde::Serialize;

use crate::cargo;
use crate::settings::{CompareKey, FileName, JudgeTable, LimitsTable, ProblemTable};
use crate::tasks::new::companion::Sample;

/// The folders that get a subfolder of the problem's name.
pub const PARENTS: [&str; 2] = ["crates", "fixtures"];

const MANIFEST: &str = include_str!("../../../template/Cargo.toml.in");
const EMPTY_SOLVER: &str = include_str!("../../../template/empty/solver.rs");
const EMPTY_KIT: &str = include_str!("../../../template/empty/kit.rs");

/// The path and the text of each file of the working problem, beside its manifest.
const MAZE: [(&str, &str); 5] = [
    ("crates/PROBLEM/src/main.rs", include_str!("../../../template/maze/solver.rs")),
    ("crates/PROBLEM/kit/main.rs", include_str!("../../../template/maze/kit.rs")),
    ("crates/PROBLEM/snapshots/sample.snap", include_str!("../../../template/maze/sample.snap")),
    ("fixtures/PROBLEM/sample.in", include_str!("../../../template/maze/sample.in")),
    ("fixtures/PROBLEM/sample.out", include_str!("../../../template/maze/sample.out")),
];

/// The `[package.metadata]` of a new problem.
pub struct Tables {
    pub problem: Option<ProblemTable>,
    pub limits: LimitsTable,
    pub judge: JudgeTable,
}

impl Default for Tables {
    fn default() -> Self {
        let judge = JudgeTable { compare: Some(CompareKey::Tokens), ..JudgeTable::default() };
        Self { problem: None, limits: LimitsTable::default(), judge }
    }
}

/// A problem that is yet to be written to disk.
pub struct Draft {
    name: String,
    files: Vec<DraftFile>,
}

struct DraftFile {
    /// From the workspace's root.
    path: String,
    text: String,
}

impl Draft {
    /// A working solver of mazes, with its sample and its kit.
    pub fn maze(name: &str) -> Result<Self> {
        let mut draft = Self::with_manifest(name, &Tables::default())?;
        for (path, text) in MAZE {
            draft.add(path, text.replace("PROBLEM", name));
        }
        Ok(draft)
    }

    /// An empty solver and an empty kit, with the given samples.
    pub fn empty(name: &str, tables: &Tables, samples: &[Sample]) -> Result<Self> {
        let mut draft = Self::with_manifest(name, tables)?;
        draft.add("crates/PROBLEM/src/main.rs", empty_solver(name, &tables.judge));
        draft.add("crates/PROBLEM/kit/main.rs", EMPTY_KIT.into());
        for (number, sample) in (1..).zip(samples) {
            draft.add(&format!("fixtures/PROBLEM/sample-{number}.in"), sample.input.clone());
            draft.add(&format!("fixtures/PROBLEM/sample-{number}.out"), sample.output.clone());
        }
        Ok(draft)
    }

    /// Writes all of it or none. Its name must be free.
    pub fn create(&self, root: &Path) -> Result<()> {
        self.write(root).inspect_err(|_| {
            // Half a crate would break every cargo command.
            for parent in PARENTS {
                let _ = fs::remove_dir_all(root.join(parent).join(&self.name));
            }
        })
    }

    fn with_manifest(name: &str, tables: &Tables) -> Result<Self> {
        let mut settings = Vec::new();
        if let Some(problem) = &tables.problem {
            settings.push(table("problem", problem)?);
        }
        settings.extend([table("limits", &tables.limits)?, table("judge", &tables.judge)?]);

        // Each text goes in where no later replacement can reach it.
        let (head, tail) = MANIFEST.split_once("SETTINGS").expect("the template marks the place");
        let [head, tail] = [head, tail].map(|part| part.replace("PROBLEM", name));
        let mut draft = Self { name: name.to_owned(), files: Vec::new() };
        draft.add("crates/PROBLEM/Cargo.toml", [head, settings.join("\n"), tail].concat());
        Ok(draft)
    }

    fn add(&mut self, path: &str, text: String) {
        self.files.push(DraftFile { path: path.replace("PROBLEM", &self.name), text });
    }

    fn write(&self, root: &Path) -> Result<()> {
        for file in &self.files {
            let path = root.join(&file.path);
            fs_err::create_dir_all(path.with_file_name(""))?;
            fs_err::write(path, &file.text)?;
        }
        let status = cargo::command().args(["update", "--workspace", "--quiet"]).status()?;
        ensure!(status.success(), "cannot add {} to Cargo.lock", self.name);
        Ok(())
    }
}

fn table(key: &str, values: &impl Serialize) -> Result<String> {
    Ok(format!("[package.metadata.{key}]\n{}", toml::to_string(values)?))
}

fn empty_solver(name: &str, judge: &JudgeTable) -> String {
    let solver = EMPTY_SOLVER.replace("PROBLEM", name);
    if judge.input_file.is_none() && judge.output_file.is_none() {
        return solver;
    }
    let input = judge.input_file.as_ref().map_or("-", FileName::as_str);
    let output = judge.output_file.as_ref().map_or("-", FileName::as_str);
    // `{:?}` writes any text as one string literal.
    let with_files = format!("run_with_files({name:?}, {input:?}, {output:?}, solve)");
    solver.replace(&format!("run({name:?}, solve)"), &with_files)
}
