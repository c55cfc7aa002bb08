//! Seeded property tests of the public API, against the naive models in `naive`.

mod files;
mod grids;
mod input;
mod naive;
mod pictures;
mod random;
mod rows;
mod searches;
mod waiting;
mod walks;
mod wordwise;
