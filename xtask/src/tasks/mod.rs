//! One module for each command.

pub mod bench;
pub mod bundle;
pub mod check;
pub mod init;
pub mod listen;
pub mod new;
pub mod stress;
pub mod submit;
