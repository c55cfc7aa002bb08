//! The files of a new problem, from our templates or from the user's own in `template/`. `PROBLEM`
//! stands in them for its name.

use std::path::Path;

use anyhow::Result;
use cargo_metadata::Edition;
use serde::Serialize;

use crate::settings::{CompareKey, FileName, JudgeTable, LimitsTable, ProblemTable};
use crate::tasks::new::companion::Sample;
use crate::tasks::new::dependencies;
use crate::text;

/// The folders that get a subfolder of the problem's name. The crate makes it a problem, so that
/// comes last.
pub const PARENTS: [&str; 2] = ["fixtures", "crates"];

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

/// What a new problem's `Cargo.toml` says.
pub struct Manifest {
    /// `None` for the workspace's.
    pub edition: Option<Edition>,
    pub problem: Option<ProblemTable>,
    pub limits: LimitsTable,
    pub judge: JudgeTable,
}

impl Default for Manifest {
    fn default() -> Self {
        let judge = JudgeTable { compare: Some(CompareKey::Tokens), ..JudgeTable::default() };
        Self { edition: None, problem: None, limits: LimitsTable::default(), judge }
    }
}

/// A problem that is yet to be written to disk.
pub struct Draft {
    pub files: Vec<DraftFile>,
}

pub struct DraftFile {
    /// From the workspace's root.
    pub path: String,
    pub text: String,
}

impl Draft {
    /// A working solver of mazes, with its sample and its kit.
    pub fn maze(root: &Path, name: &str) -> Result<Self> {
        let mut files = vec![Manifest::default().file(root, name)?];
        files.extend(MAZE.map(|(path, text)| DraftFile {
            path: path.replace("PROBLEM", name),
            text: text.replace("PROBLEM", name),
        }));
        Ok(Self { files })
    }

    /// A solver and a kit that are yet to be filled in, with the given samples.
    pub fn imported(
        root: &Path,
        name: &str,
        manifest: &Manifest,
        samples: &[Sample],
    ) -> Result<Self> {
        let template = |file: &str, ours: &str| -> Result<String> {
            let path = root.join("template").join(file);
            let theirs = text::parse_if_there(&path, |text| Ok(text.to_owned()))?;
            Ok(theirs.as_deref().unwrap_or(ours).replace("PROBLEM", name))
        };
        let mut solver =
            with_data_files(template("solver.rs", EMPTY_SOLVER)?, name, &manifest.judge);
        let mut kit = template("kit.rs", EMPTY_KIT)?;
        if manifest.edition == Some(Edition::E2015) {
            declare_crate(&mut solver, "gridcore");
            declare_crate(&mut kit, "stresskit");
        }
        let mut files = vec![
            manifest.file(root, name)?,
            DraftFile { path: format!("crates/{name}/src/main.rs"), text: solver },
            DraftFile { path: format!("crates/{name}/kit/main.rs"), text: kit },
        ];
        files.extend((1..).zip(samples).flat_map(|(number, it)| sample_files(name, number, it)));
        Ok(Self { files })
    }
}

/// The path of a sample's files, without their extension.
pub fn sample_stem(name: &str, number: usize) -> String {
    format!("fixtures/{name}/sample-{number}")
}

/// The answer and then the input, so that an input never lacks its answer.
pub fn sample_files(name: &str, number: usize, sample: &Sample) -> [DraftFile; 2] {
    let stem = sample_stem(name, number);
    [("out", &sample.output), ("in", &sample.input)]
        .map(|(end, text)| DraftFile { path: format!("{stem}.{end}"), text: text.clone() })
}

impl Manifest {
    fn file(&self, root: &Path, name: &str) -> Result<DraftFile> {
        let edition = match self.edition {
            None => "edition.workspace = true\nrust-version.workspace = true".into(),
            // The workspace's `rust-version` is older than these editions.
            Some(year) if year >= Edition::E2024 => format!("edition = \"{year}\""),
            Some(year) => format!("edition = \"{year}\"\nrust-version.workspace = true"),
        };
        let mut tables = Vec::new();
        if let Some(problem) = &self.problem {
            tables.push(table("problem", problem)?);
        }
        tables.extend([table("limits", &self.limits)?, table("judge", &self.judge)?]);
        tables.extend(dependencies::tables(root)?);

        // Each text goes in where no later replacement can reach it.
        let template = MANIFEST.replace("EDITION", &edition);
        let (head, tail) = template.split_once("TABLES").expect("the template marks the place");
        let [head, tail] = [head, tail].map(|part| part.replace("PROBLEM", name));
        let text = [head, tables.join("\n"), tail].concat();
        Ok(DraftFile { path: format!("crates/{name}/Cargo.toml"), text })
    }
}

fn table(key: &str, values: &impl Serialize) -> Result<String> {
    Ok(format!("[package.metadata.{key}]\n{}", toml::to_string(values)?))
}

/// Makes the solver's call of `run` open the files that the problem names.
fn with_data_files(solver: String, name: &str, judge: &JudgeTable) -> String {
    if judge.input_file.is_none() && judge.output_file.is_none() {
        return solver;
    }
    // To gridcore, `-` is the standard stream.
    let input = judge.input_file.as_ref().map_or("-", FileName::as_str);
    let output = judge.output_file.as_ref().map_or("-", FileName::as_str);
    // `{:?}` writes any text as one string literal.
    let with_files = format!("gridcore::run_with_files({name:?}, {input:?}, {output:?},");
    solver.replace(&format!("gridcore::run({name:?},"), &with_files)
}

/// In edition 2015, `use` finds only a crate that the source declares.
fn declare_crate(source: &mut String, library: &str) {
    let declaration = format!("extern crate {library};");
    // With a line end put first, each match is at the start of its line in `source`.
    let first_use = format!("\n{source}").find(&format!("\nuse {library}"));
    if let Some(place) = first_use.filter(|_| !source.contains(&declaration)) {
        source.insert_str(place, &format!("{declaration}\n\n"));
    }
}
