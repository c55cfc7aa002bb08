//! Runs the real `xtask` binary on scratch workspaces.

mod bench;
mod bundle;
mod check;
mod comparisons;
mod formats;
mod import;
mod init;
mod layouts;
#[cfg(target_os = "linux")]
mod leftovers;
mod listen;
mod names;
mod new;
mod scratch;
mod snapshots;
mod stress;
mod submit;
mod templates;
mod tutorial;
mod verdicts;
mod watch;
