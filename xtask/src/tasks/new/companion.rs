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
    pub time_limit: Option<f64>,
    /// In megabytes.
    pub memory_limit: Option<f64>,
    pub tests: Vec<Sample>,
    pub input: Option<Channel>,
    pub output: Option<Channel>,
    pub interactive: Option<bool>,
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

/// Reads one problem, or a list of them.
pub fn parse(json: Vec<u8>) -> Result<Vec<Page>> {
    let json = text::decoded(json);
    let pages = match json.trim_ascii_start() {
        [b'[', ..] => serde_json::from_slice(&json),
        _ => serde_json::from_slice(&json).map(|page| vec![page]),
    };
    let pages = pages.context("this is not a problem in Competitive Companion's JSON")?;
    ensure!(!pages.is_empty(), "the list of problems is empty");
    Ok(pages)
}
