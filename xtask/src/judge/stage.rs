//! Where a program runs on its own: under a problem's limits, and with its files.

use std::fs::File;

use anyhow::Result;

use crate::judge::verdict::{self, Outcome, Verdict};
use crate::process::{Job, Limits, Program, Run, ScratchDir, Stdout};
use crate::settings::DataFiles;

#[derive(Clone)]
pub struct Stage {
    pub limits: Limits,
    pub files: DataFiles,
}

impl Stage {
    /// If the input is a named file, standard input is empty.
    pub fn run_solver(&self, solver: &Program, input: &File) -> Result<Run> {
        let stdin = self.files.input.is_none().then_some(input);
        self.run(solver, input, Job { stdin, ..Job::new(solver.command(), self.limits) })
    }

    /// With ample limits, and free to use either the problem's files or the standard streams.
    pub fn run_trusted(&self, program: &Program, input: &File, stdout: Stdout) -> Result<Run> {
        let job = Job { stdin: Some(input), stdout, ..Job::new(program.command(), Limits::AMPLE) };
        let run = self.run(program, input, job)?;
        verdict::finished(&run, Limits::AMPLE)?;
        Ok(run)
    }

    /// A run of the solver must end well, and leave the output file if there is to be one.
    pub fn finished(&self, run: &Run) -> Outcome {
        verdict::succeeded(run, self.limits)?;
        match (&self.files.output, &run.output_file) {
            (Some(name), None) => {
                Err(Verdict::WrongAnswer.because(format!("{} was not written", name.as_str())))
            }
            _ => Ok(()),
        }
    }

    /// What a run of the solver answered, in the place where the problem asks for it.
    pub fn output<'a>(&self, run: &'a Run) -> &'a [u8] {
        match self.files.output {
            Some(_) => run.output_file.as_deref().unwrap_or_default(),
            None => &run.stdout,
        }
    }

    /// Runs `job`, in a scratch folder if the problem names files.
    fn run(&self, program: &Program, input: &File, job: Job) -> Result<Run> {
        if self.files == DataFiles::default() {
            return job.run();
        }
        let folder = ScratchDir::new()?;
        if let Some(name) = &self.files.input {
            folder.copy(name.as_str(), input)?;
        }
        let output_file = self.files.output.as_ref().map(|name| folder.path().join(name.as_str()));
        Job { command: program.command_in(folder.path()), output_file, ..job }.run()
    }
}
