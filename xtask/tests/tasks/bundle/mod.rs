//! `cargo xtask bundle`.
