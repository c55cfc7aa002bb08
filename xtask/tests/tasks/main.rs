//! Runs the real `xtask` binary on scratch workspaces.

mod bundle;
mod check;
mod scratch;
mod snapshots;
mod verdicts;
