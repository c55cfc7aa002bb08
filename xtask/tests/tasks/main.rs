//! Runs the real `xtask` binary on scratch workspaces.

mod bundle;
