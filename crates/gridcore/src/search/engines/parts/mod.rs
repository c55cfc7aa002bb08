//! What several engines share.

pub mod board;
pub mod buckets;
pub mod frame;
pub mod goals;
pub mod link;
pub mod marks;
pub mod pile;
mod radix;
