//! What `[package.metadata.judge]` means, and which of its keys go together.

use std::path::Path;

use anyhow::{bail, ensure, Context, Result};

use crate::process::{self, Program};
use crate::settings::{CheckerStyle, CompareKey, FileName, JudgeTable};

pub struct Judging {
    pub comparison: Comparison,
    pub files: DataFiles,
    /// The solver talks with the judge, whether or not an `interactor` can play that part.
    pub is_interactive: bool,
    pub interactor: Option<JudgeProgram>,
}

/// What decides whether an output is right.
pub enum Comparison {
    Text(TextRule),
    Checker(JudgeProgram),
}

/// A checker or an interactor.
pub enum JudgeProgram {
    /// A function in the problem's kit.
    Kit,
    /// The `flags` come after all other arguments.
    Command { program: Program, style: CheckerStyle, flags: Vec<String> },
}

/// How an output must match the expected text.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TextRule {
    pub spacing: Spacing,
    pub ignores_case: bool,
    pub tolerance: Option<Tolerance>,
}

/// Which white space counts.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Spacing {
    Exact,
    /// All of it, except at the end of a line or of the text.
    Lines,
    /// Only which tokens share a line.
    TokensByLine,
    Tokens,
}

/// A number passes if it is within either of these.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tolerance {
    pub absolute: f64,
    pub relative: f64,
}

/// The files that a solver uses in place of the standard streams.
#[derive(Clone, Default, PartialEq)]
pub struct DataFiles {
    pub input: Option<FileName>,
    pub output: Option<FileName>,
}

impl Judging {
    /// `dir` is the package's folder.
    pub fn new(table: &JudgeTable, dir: &Path) -> Result<Self> {
        let styles = [table.checker_style, table.interactor_style];
        ensure!(
            table.validator_flags.is_none() || styles.contains(&Some(CheckerStyle::Kattis)),
            "`validator-flags` needs a checker or an interactor in the style \"kattis\""
        );
        let (comparison, interactor) = (table.comparison(dir)?, table.interactor(dir)?);
        let files =
            DataFiles { input: table.input_file.clone(), output: table.output_file.clone() };
        if let Some(interactor) = &interactor {
            ensure!(files == DataFiles::default(), "an `interactor` needs the standard streams");
            let writes_a_file =
                matches!(interactor, JudgeProgram::Command { style: CheckerStyle::Testlib, .. });
            ensure!(
                writes_a_file || matches!(comparison, Comparison::Text(_)),
                "this interactor has the last word: only a testlib program can have a checker"
            );
        }
        let is_interactive = interactor.is_some() || table.interactive == Some(true);
        Ok(Self { comparison, files, is_interactive, interactor })
    }

    /// Whether nothing can be run, since nobody plays the judge's part of the dialogue.
    pub fn lacks_interactor(&self) -> bool {
        self.is_interactive && self.interactor.is_none()
    }

    pub fn checker_is_kit(&self) -> bool {
        matches!(self.comparison, Comparison::Checker(JudgeProgram::Kit))
    }

    pub fn interactor_is_kit(&self) -> bool {
        matches!(self.interactor, Some(JudgeProgram::Kit))
    }

    pub fn needs_kit(&self) -> bool {
        self.checker_is_kit() || self.interactor_is_kit()
    }
}

impl TextRule {
    /// One in which case counts, and numbers are text like any other.
    pub const fn strict(spacing: Spacing) -> Self {
        Self { spacing, ignores_case: false, tolerance: None }
    }
}

impl JudgeTable {
    fn comparison(&self, dir: &Path) -> Result<Comparison> {
        if let Some(line) = &self.checker {
            let checker = self.command(line, self.checker_style, dir);
            return Ok(Comparison::Checker(checker.context("`checker` is no command")?));
        }
        ensure!(self.checker_style.is_none(), "`checker-style` needs a `checker`");
        let tolerance = self.tolerance()?;
        let spacing = match (self.compare, tolerance) {
            (Some(CompareKey::Exact) | None, None) => Spacing::Exact,
            (Some(CompareKey::Tokens) | None, _) => Spacing::Tokens,
            (Some(CompareKey::TokensByLine), _) => Spacing::TokensByLine,
            (Some(CompareKey::Lines), _) => Spacing::Lines,
            (Some(CompareKey::Kit), None) => return Ok(Comparison::Checker(JudgeProgram::Kit)),
            (Some(CompareKey::Exact | CompareKey::Kit), Some(_)) => {
                bail!("`tolerance` needs `compare` to go by tokens or by lines")
            }
        };
        let ignores_case = self.ignore_case == Some(true);
        Ok(Comparison::Text(TextRule { spacing, ignores_case, tolerance }))
    }

    fn tolerance(&self) -> Result<Option<Tolerance>> {
        let tolerance = match (self.tolerance, self.absolute_tolerance, self.relative_tolerance) {
            (None, None, None) => return Ok(None),
            (Some(either), None, None) => Tolerance { absolute: either, relative: either },
            (None, absolute, relative) => {
                Tolerance { absolute: absolute.unwrap_or(0.0), relative: relative.unwrap_or(0.0) }
            }
            _ => bail!("`tolerance` is absolute and relative at once, so it stands alone"),
        };
        for size in [tolerance.absolute, tolerance.relative] {
            ensure!(
                (0.0..1.0).contains(&size),
                "a tolerance must be 0 or more and below 1, not {size}: six decimals are 1e-6"
            );
        }
        Ok(Some(tolerance))
    }

    fn interactor(&self, dir: &Path) -> Result<Option<JudgeProgram>> {
        let style = self.interactor_style;
        Ok(match (self.interactor.as_deref(), style) {
            (None, None) => None,
            (Some("kit"), None) => Some(JudgeProgram::Kit),
            (None | Some("kit"), Some(_)) => {
                bail!("`interactor-style` needs an `interactor` that is a command")
            }
            (Some(line), _) => {
                Some(self.command(line, style, dir).context("`interactor` is no command")?)
            }
        })
    }

    fn command(&self, line: &str, style: Option<CheckerStyle>, dir: &Path) -> Result<JudgeProgram> {
        let flags = process::words(self.validator_flags.as_deref().unwrap_or_default());
        let flags = flags.context("bad `validator-flags`")?;
        let (program, style) = (Program::parse(line, dir)?, style.unwrap_or_default());
        Ok(JudgeProgram::Command { program, style, flags })
    }
}

#[cfg(test)]
mod tests {
    use std::path::Path;

    use crate::settings::{JudgeTable, Judging};

    fn read(table: &str) -> anyhow::Result<Judging> {
        Judging::new(&toml::from_str::<JudgeTable>(table)?, Path::new(""))
    }

    #[test]
    fn senseless_settings_are_refused() {
        let mistakes = [
            ("compare = 'words'", "unknown variant `words`"),
            ("tolerence = 0.1", "unknown field `tolerence`"),
            ("tolerance = -0.1", "0 or more"),
            ("tolerance = 1e6", "below 1"),
            ("tolerance = 6", "below 1"),
            ("tolerance = nan", "below 1"),
            ("absolute-tolerance = inf", "below 1"),
            ("relative-tolerance = 1", "below 1"),
            ("tolerance = 0.1\nabsolute-tolerance = 0.1", "stands alone"),
            ("compare = 'exact'\ntolerance = 0.1", "`tolerance` needs"),
            ("checker-style = 'kattis'", "needs a `checker`"),
            ("checker = ''", "the command is empty"),
            ("checker = 'c'\nvalidator-flags = 'x'", "in the style \"kattis\""),
            ("interactor-style = 'kattis'", "needs an `interactor`"),
            ("interactor = 'i'\ninput-file = 'a'", "the standard streams"),
            ("interactor = 'kit'\ncompare = 'kit'", "the last word"),
            ("interactor = 'i'\ninteractor-style = 'kattis'\nchecker = 'c'", "the last word"),
            ("input-file = '../in.txt'", "not a plain file name"),
        ];
        for (table, message) in mistakes {
            let error = format!("{:#}", read(table).err().expect(table));
            assert!(error.contains(message), "{table}: {error}");
        }
    }

    #[test]
    fn an_interactive_problem_opens_with_or_without_its_interactor() {
        assert!(read("interactive = true").unwrap().lacks_interactor());
        for table in ["interactor = 'kit'", "interactive = true\ninteractor = './i'"] {
            let judging = read(table).unwrap();
            assert!(judging.is_interactive && !judging.lacks_interactor());
        }
    }
}
