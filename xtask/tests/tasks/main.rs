//! Runs the real `xtask` binary on scratch workspaces.

mod bench;
mod bundle;
mod check;
mod new;
mod scratch;
mod snapshots;
mod stress;
mod verdicts;
