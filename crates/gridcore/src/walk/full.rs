//! A walk over all the cells of a table.
//!
//! Its grid and frame depend only on the size and the moves, so a thread keeps the last few. A new
//! walk for each question, on a table that changes between them, then costs nothing by the cell.

use std::any::Any;
use std::cell::RefCell;
use std::sync::Arc;

use super::{Open, Walk};
use crate::grid::frame::Frame;
use crate::grid::table::Table;
use crate::grid::Grid;

/// How many grids and frames a thread keeps, the two kinds together.
const MOST_RECENT: usize = 8;

thread_local!(static RECENT: RefCell<Vec<Arc<dyn Any + Send + Sync>>> = RefCell::default());

/// A recent value that `fits`, or else a new one.
fn recent<T: Any + Send + Sync>(fits: impl Fn(&T) -> bool, make: impl FnOnce() -> T) -> Arc<T> {
    RECENT.with_borrow_mut(|recent| {
        let found = recent.iter().position(|it| it.downcast_ref().is_some_and(&fits));
        let value = found.map_or_else(|| Arc::new(make()) as _, |at| recent.remove(at));
        recent.truncate(MOST_RECENT - 1);
        recent.insert(0, Arc::clone(&value));
        value.downcast().expect("it was chosen by its type")
    })
}

impl<T, const N: usize> Table<T, N> {
    /// A [`Walk`] over all the cells, with steps to face neighbours that cost 1 each.
    pub fn walk(&self) -> Walk<'static, N> {
        let full = recent(|grid: &Grid<N>| grid.size() == self.size, || Grid::full(self.size));
        Walk::over(Open::Shared(full), |full, moves| {
            let fits = |frame: &Frame<N>| {
                frame.size == full.size() && frame.ways.iter().map(|way| &way.offset).eq(moves)
            };
            recent(fits, || Frame::new(full, moves))
        })
    }
}
