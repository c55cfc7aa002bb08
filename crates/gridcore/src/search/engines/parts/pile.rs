//! A list that takes or declines an item without a branch.
//!
//! Every candidate is written at the end, and the end moves by 0 or 1.

use std::mem;

use crate::memory;

/// The slots that a pile starts with: enough that a small board never needs more.
const FIRST_SLOTS: usize = 32;

#[derive(Clone, Default)]
pub struct Pile<T> {
    slots: Vec<T>,
    len: usize,
}

impl<T: Copy + Default> Pile<T> {
    #[inline(always)]
    pub fn push_if(&mut self, item: T, is_wanted: bool) {
        if self.len >= self.slots.len() {
            // The slots go by value. A borrow would keep the whole pile out of registers.
            self.slots = lengthened(mem::take(&mut self.slots));
        }
        self.slots[self.len] = item;
        self.len += usize::from(is_wanted);
    }

    /// Lets `write` fill up to `most` slots, and keeps as many as it returns.
    #[inline(always)]
    pub fn add_up_to(&mut self, most: usize, write: impl FnOnce(&mut [T]) -> usize) {
        while self.slots.len() < self.len + most {
            self.slots = lengthened(mem::take(&mut self.slots));
        }
        self.len += write(&mut self.slots[self.len..][..most]);
    }

    /// Keeps the items that pass `test`, which may change them.
    #[inline(always)]
    pub fn retain(&mut self, mut test: impl FnMut(&mut T) -> bool) {
        let (items, mut kept) = (&mut self.slots[..self.len], 0);
        for at in 0..items.len() {
            let mut item = items[at];
            let is_kept = test(&mut item);
            items[kept] = item;
            kept += usize::from(is_kept);
        }
        self.len = kept;
    }

    #[inline(always)]
    pub fn items(&self) -> &[T] {
        &self.slots[..self.len]
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    #[inline(always)]
    pub fn clear(&mut self) {
        self.len = 0;
    }
}

#[cold]
fn lengthened<T: Copy + Default>(mut slots: Vec<T>) -> Vec<T> {
    let len = slots.len() + slots.len() / 2 + FIRST_SLOTS;
    memory::grow(&mut slots, len, T::default());
    slots
}
