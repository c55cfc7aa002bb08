//! The system's allocator, but where memory runs out the program ends as it does on bad input: with
//! its earlier answers, one line and status 1. Rust's own way is to abort, which loses the answers.

#![allow(unsafe_code)]

use std::alloc::{GlobalAlloc, Layout, System};

use crate::io::buffer::fail_at_once;

struct Reporting;

#[global_allocator]
static ALLOCATOR: Reporting = Reporting;

// SAFETY: each call goes to `System` as it came, and none unwinds.
unsafe impl GlobalAlloc for Reporting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        or_report(System.alloc(layout), layout.size())
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        or_report(System.alloc_zeroed(layout), layout.size())
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, bytes: usize) -> *mut u8 {
        or_report(System.realloc(block, layout, bytes), bytes)
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        System.dealloc(block, layout);
    }
}

#[inline]
fn or_report(block: *mut u8, bytes: usize) -> *mut u8 {
    if block.is_null() {
        out_of_memory(bytes);
    }
    block
}

#[cold]
fn out_of_memory(bytes: usize) -> ! {
    fail_at_once(|| super::report(format_args!("a block of {bytes} bytes does not fit in memory")))
}
