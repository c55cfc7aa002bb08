//! One module for each command.

pub mod bench;
pub mod bundle;
pub mod check;
pub mod new;
pub mod stress;
