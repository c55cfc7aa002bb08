//! A table of characters as one string, which is far faster to print than a value at a time.

#![allow(unsafe_code)]

use std::any::TypeId;
use std::marker::PhantomData;

use super::table::Table;

/// `TypeId::of` for a type that may hold references.
trait Typed {
    fn id(&self) -> TypeId
    where
        Self: 'static;
}

impl<T> Typed for PhantomData<T> {
    fn id(&self) -> TypeId
    where
        Self: 'static,
    {
        TypeId::of::<T>()
    }
}

impl<T, const N: usize> Table<T, N> {
    /// This table, if `T` is `char`.
    pub(crate) fn as_chars(&self) -> Option<&Table<char, N>> {
        // SAFETY: the marker holds no value that could outlive a reference. `char` has no lifetime,
        // so a type with its id is `char`.
        unsafe {
            let marker: &(dyn Typed + 'static) =
                std::mem::transmute(&PhantomData::<T> as &dyn Typed);
            (marker.id() == TypeId::of::<char>()).then(|| &*(self as *const Self).cast())
        }
    }

    /// The `symbol` of each value: a row a line, with a blank line between levels.
    pub(crate) fn text(&self, symbol: impl Fn(&T) -> char) -> String {
        let mut text = Vec::with_capacity(self.values.len() + self.rows().len());
        for (done, row) in self.rows().enumerate() {
            if N == 3 && done > 0 && done % self.size[1] == 0 {
                text.push(b'\n');
            }
            // Neither loop for ASCII has a branch, so the compiler turns them into vector code.
            // A row is ASCII if all its symbols together have only the seven lowest bits.
            if row.iter().fold(0, |all, value| all | u32::from(symbol(value))) < 128 {
                text.extend(row.iter().map(|value| symbol(value) as u8));
            } else {
                text.extend(row.iter().map(&symbol).collect::<String>().bytes());
            }
            text.push(b'\n');
        }
        String::from_utf8(text).expect("each row is UTF-8")
    }
}
