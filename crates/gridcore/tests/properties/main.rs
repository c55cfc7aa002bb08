//! Seeded property tests of the public API, against the naive models in `naive`.

mod boxes;
mod files;
mod grids;
mod input;
mod naive;
mod pictures;
mod random;
mod repeats;
mod rows;
mod searches;
mod shifts;
mod unions;
mod waiting;
mod walks;
mod wordwise;
