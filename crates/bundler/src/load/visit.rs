//! How much of a crate may be missing, which depends on who names it.

use crate::crates::{Crate, Role};

/// A crate that is being loaded.
pub struct Visit<'a> {
    pub owner: &'a Crate,
    pub solver: &'a Crate,
    /// The places that led to it, as the start of a message.
    pub trail: String,
    pub is_named_by_solver: bool,
}

impl Visit<'_> {
    /// Whether a fault inside the crate matters only if pruning keeps it. The solver is never pruned.
    pub fn tolerates_faults(&self) -> bool {
        self.owner.role != Role::Solver && self.is_taken_in_part()
    }

    /// Whether the crate is of use without a dependency that cannot be bundled. A published crate
    /// that only a library names, such as rayon, is taken whole or not at all: pruning it by name
    /// would keep much that nothing calls.
    pub fn is_taken_in_part(&self) -> bool {
        !self.owner.is_published() || self.is_named_by_solver
    }
}
