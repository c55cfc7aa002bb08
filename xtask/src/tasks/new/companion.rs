//! What the Competitive Companion browser extension reads off a problem's page, as JSON.

use anyhow::{ensure, Context, Result};
use serde::Deserialize;

use crate::settings::FileName;
use crate::text;

/// One problem. The fields that are of no use here are ignored.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Page {
    #[serde(rename = "name")]
    pub title: String,
    /// `judge - contest`, or the judge alone.
    pub group: Option<String>,
    pub url: Option<String>,
    /// In milliseconds.
    time_limit: Option<f64>,
    /// In megabytes.
    memory_limit: Option<f64>,
    tests: Vec<Sample>,
    pub input: Option<Channel>,
    pub output: Option<Channel>,
    interactive: Option<bool>,
}

#[derive(Deserialize)]
pub struct Sample {
    pub input: String,
    pub output: String,
}

/// Where a solver reads or writes.
#[derive(Deserialize)]
#[serde(tag = "type", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum Channel {
    #[serde(rename = "stdin", alias = "stdout")]
    Standard,
    File {
        file_name: FileName,
    },
    /// Such as a file that is known only by a pattern.
    #[serde(other)]
    Unsupported,
}

impl Page {
    pub fn time_ms(&self) -> Option<u32> {
        whole(self.time_limit)
    }

    pub fn memory_mb(&self) -> Option<u32> {
        whole(self.memory_limit)
    }

    pub fn input_file(&self) -> Option<FileName> {
        self.input.as_ref()?.file()
    }

    pub fn output_file(&self) -> Option<FileName> {
        self.output.as_ref()?.file()
    }

    pub fn is_interactive(&self) -> bool {
        self.interactive == Some(true)
    }

    /// An interactive problem gets none: its samples are dialogues, which are no input to run on.
    pub fn samples(&self) -> &[Sample] {
        if self.is_interactive() {
            &[]
        } else {
            &self.tests
        }
    }
}

impl Channel {
    fn file(&self) -> Option<FileName> {
        match self {
            Self::File { file_name } => Some(file_name.clone()),
            Self::Standard | Self::Unsupported => None,
        }
    }
}

/// A limit as a whole number. A page that states none may give 0.
fn whole(limit: Option<f64>) -> Option<u32> {
    limit.filter(|&limit| limit >= 1.0).map(|limit| limit.round() as u32)
}

/// Reads one problem, or a list of them.
pub fn parse(json: &[u8]) -> Result<Vec<Page>> {
    let json = text::decoded(json)?;
    let pages = if json.trim_start().starts_with('[') {
        serde_json::from_str(&json)
    } else {
        serde_json::from_str(&json).map(|page| vec![page])
    };
    let pages = pages.context("this is not a problem in Competitive Companion's JSON")?;
    ensure!(!pages.is_empty(), "the list of problems is empty");
    Ok(pages)
}
