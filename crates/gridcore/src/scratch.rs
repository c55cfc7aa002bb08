//! Arrays of zeros that cost a search only what it writes to them.
//!
//! Clearing an array as large as the grid would take longer than a search for a near goal. So an
//! array notes its first writes. If there were no more, it undoes them and waits for the next search.

use std::any::Any;
use std::cell::RefCell;

use crate::memory;

/// An array this short is quicker to allocate than to keep.
const NOT_WORTH_KEEPING: usize = 1 << 11;
/// Undoing one write takes about as long as clearing this many values.
const VALUES_PER_UNDO: usize = 64;

thread_local!(static SPARE: RefCell<Vec<Box<dyn Any>>> = RefCell::default());

pub struct Scratch<T: Copy + Default + 'static> {
    values: Vec<T>,
    written: Vec<usize>,
    /// How many more writes will be noted.
    notes_left: usize,
}

impl<T: Copy + Default + 'static> Scratch<T> {
    pub fn new(len: usize) -> Self {
        let notes_left = len.saturating_sub(NOT_WORTH_KEEPING) / VALUES_PER_UNDO;
        let spare = if notes_left > 0 { Self::take_spare(len) } else { None };
        let values = spare.unwrap_or_else(|| memory::filled(T::default(), len));
        Scratch { values, written: Vec::new(), notes_left }
    }

    fn take_spare(len: usize) -> Option<Vec<T>> {
        let found = SPARE.with_borrow_mut(|spare| {
            Some(spare.remove(spare.iter().position(|it| it.is::<Vec<T>>())?))
        });
        let values: Vec<T> = *found?.downcast().ok()?;
        (values.len() >= len).then_some(values)
    }

    #[inline]
    pub fn get(&self, index: usize) -> T {
        self.values[index]
    }

    #[inline]
    pub fn set(&mut self, index: usize, value: T) {
        self.values[index] = value;
        if self.notes_left > 0 {
            self.note(index);
        }
    }

    #[cold]
    fn note(&mut self, index: usize) {
        self.notes_left -= 1;
        self.written.push(index);
    }
}

impl<T: Copy + Default + 'static> Drop for Scratch<T> {
    fn drop(&mut self) {
        if self.notes_left > 0 {
            let mut values = std::mem::take(&mut self.values);
            for &index in &self.written {
                values[index] = T::default();
            }
            // A thread that is ending keeps no spares.
            let _ = SPARE.try_with(|spare| spare.borrow_mut().push(Box::new(values)));
        }
    }
}

/// A set of numbers, a bit each.
pub struct Marks(Scratch<u64>);

impl Marks {
    /// An empty set for the numbers below `bound`.
    pub fn new(bound: usize) -> Self {
        Marks(Scratch::new(bound / 64 + 1))
    }

    pub fn words(&self) -> &[u64] {
        &self.0.values
    }

    #[inline]
    pub fn get(&self, number: usize) -> bool {
        self.0.get(number / 64) >> (number % 64) & 1 != 0
    }

    /// Adds `number`, and tells whether it is new.
    #[inline]
    pub fn insert(&mut self, number: usize) -> bool {
        let is_new = !self.get(number);
        if is_new {
            self.0.set(number / 64, self.0.get(number / 64) | 1 << (number % 64));
        }
        is_new
    }

    pub fn remove(&mut self, number: usize) {
        self.0.set(number / 64, self.0.get(number / 64) & !(1 << (number % 64)));
    }
}
