//! Bundles small workspaces, and holds each bundle against the build that cargo makes.

mod cases;
mod exits;
mod refusals;
mod workspace;
