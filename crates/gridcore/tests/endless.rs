//! Input with no end is refused at the stated limit. That is too far for a debug build, so run
//! `cargo test --release -p gridcore --test endless`.

use std::io::{self, Read};

use gridcore::{Error, Input, Until};

#[track_caller]
fn assert_names_the_limit(error: Error, line: usize) {
    let message = error.to_string();
    assert!(
        message.starts_with(&format!("line {line}: ")) && message.contains("2^30"),
        "{message}"
    );
}

#[test]
#[cfg_attr(debug_assertions, ignore = "reads a gigabyte: run it with --release")]
fn one_line() {
    assert_names_the_limit(Input::new(io::repeat(b' ')).read::<u64>().unwrap_err(), 1);
}

#[test]
#[cfg_attr(debug_assertions, ignore = "reads a gigabyte: run it with --release")]
fn blank_lines_in_a_picture() {
    let error = Input::new(io::repeat(b'\n')).picture(Until::LineStarting('_')).unwrap_err();
    assert_names_the_limit(error, (1 << 30) + 1);
}

#[test]
#[cfg_attr(debug_assertions, ignore = "reads a gigabyte: run it with --release")]
fn rows_with_no_size() {
    const COLUMNS: usize = 1 << 15;
    struct Rows;
    impl Read for Rows {
        fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
            buffer[..COLUMNS].fill(b'.');
            buffer[COLUMNS] = b'\n';
            Ok(COLUMNS + 1)
        }
    }
    assert_names_the_limit(Input::new(Rows).map().unwrap_err(), (1 << 30) / COLUMNS + 1);
}
