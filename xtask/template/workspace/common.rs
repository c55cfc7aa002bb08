//! Your own code that several problems share. A submission holds only the parts that it uses.
//!
//! To call it from a problem, add `common.workspace = true` to that problem's `[dependencies]`.
