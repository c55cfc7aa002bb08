//! From a text file as people save it to the plain bytes that a judge would hold.
//!
//! | Saved | Plain |
//! | --- | --- |
//! | A byte-order mark | dropped |
//! | UTF-16 after its mark | UTF-8 |
//! | A lone CR, or CR CR LF | one line end |
//! | A no-break space, in UTF-8 or as the lone byte `A0` | a space |
//!
//! A line then ends in LF or CRLF. Every other byte stays, so text in a code page passes through.

#![warn(missing_docs)]

mod tidy;

use std::collections::VecDeque;
use std::io::{self, Read};

use encoding_rs::{Decoder, Encoding, UTF_8};

use crate::tidy::Tidy;

/// The whole of a saved file as plain bytes.
///
/// ```
/// assert_eq!(plaintext::plain(b"\xff\xfe4\0\r\0"), b"4\n");
/// ```
pub fn plain(saved: &[u8]) -> Vec<u8> {
    let mut text = Vec::with_capacity(saved.len());
    Plain::new(saved).read_to_end(&mut text).expect("a slice can always be read");
    text
}

/// Reads a saved file as plain bytes. It waits for more only while what has arrived ends inside a
/// character, so it suits a pipe that stays open.
pub struct Plain<R> {
    source: R,
    form: Form,
    tidy: Tidy,
    /// Plain bytes that have not been handed over yet.
    ready: VecDeque<u8>,
    has_ended: bool,
}

enum Form {
    /// All that has arrived, while it may yet become a byte-order mark.
    Unknown(Vec<u8>),
    Bytes,
    Utf16(Decoder),
}

impl<R: Read> Plain<R> {
    /// Wraps `source`, and reads nothing yet.
    pub fn new(source: R) -> Self {
        let form = Form::Unknown(Vec::new());
        Plain { source, form, tidy: Tidy::default(), ready: VecDeque::new(), has_ended: false }
    }

    fn accept(&mut self, piece: &[u8]) {
        match &mut self.form {
            Form::Bytes => self.tidy.append(piece, &mut self.ready),
            Form::Utf16(decoder) => {
                let room = decoder.max_utf8_buffer_length(piece.len()).expect("a piece is small");
                let mut text = String::with_capacity(room);
                let _ = decoder.decode_to_string(piece, &mut text, self.has_ended);
                self.tidy.append(text.as_bytes(), &mut self.ready);
            }
            Form::Unknown(earlier) => {
                let start = [earlier, piece].concat();
                if matches!(start[..], [0xef | 0xfe | 0xff] | [0xef, 0xbb]) && !self.has_ended {
                    *earlier = start;
                    return;
                }
                let (encoding, mark) = Encoding::for_bom(&start).unwrap_or((UTF_8, 0));
                self.form = if encoding == UTF_8 {
                    Form::Bytes
                } else {
                    Form::Utf16(encoding.new_decoder_without_bom_handling())
                };
                self.accept(&start[mark..]);
            }
        }
    }
}

impl<R: Read> Read for Plain<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while self.ready.is_empty() && !self.has_ended && !buffer.is_empty() {
            let len = self.source.read(buffer)?;
            let piece = &buffer[..len];
            self.has_ended = piece.is_empty();
            let is_bytes = match &self.form {
                Form::Unknown(earlier) => earlier.is_empty(),
                Form::Bytes => true,
                Form::Utf16(_) => false,
            };
            if is_bytes && self.tidy.leaves_alone(piece) {
                self.form = Form::Bytes;
                return Ok(len);
            }
            self.accept(piece);
            if self.has_ended {
                self.tidy.finish(&mut self.ready);
            }
        }
        self.ready.read(buffer)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// What `saved` reads as when it arrives `step` bytes at a time, with LF for CRLF.
    fn read_in_steps(saved: &[u8], step: usize) -> Vec<u8> {
        let (mut reader, mut piece, mut text) = (Plain::new(saved), vec![0; step], Vec::new());
        while let Ok(len @ 1..) = reader.read(&mut piece) {
            text.extend(&piece[..len]);
        }
        let is_in_crlf = |at: usize| text[at..].starts_with(b"\r\n");
        (0..text.len()).filter(|&at| !is_in_crlf(at)).map(|at| text[at]).collect()
    }

    #[test]
    fn saved_forms_become_plain_in_pieces_of_any_size() {
        let cases: [(&[u8], &[u8]); 11] = [
            (b"\xef\xbb\xbf1 2\n", b"1 2\n"),
            (b"\xff\xfea\0\r\0\n\0\x3d\xd8\x00\xde", "a\n\u{1f600}".as_bytes()),
            (b"\xfe\xff\0a\0\xa0\0b", b"a b"),
            (b"a\r\nb\rc\n\r\nd\r\re\r\r", b"a\nb\nc\n\nd\n\ne\n\n"),
            (b"a\r\r\n\r\r\nb\r\r\n", b"a\n\nb\n"),
            (b"a\xc2\xa0b\xa0c", b"a b c"),
            ("■à╠£".as_bytes(), "■à╠£".as_bytes()),
            (b"\xdb\xdb \xc2\xc4\xc2", b"\xdb\xdb \xc2\xc4\xc2"),
            (b"\xdb \xa0", b"\xdb  "),
            (b"\xef\xbb", b"\xef\xbb"),
            (b"", b""),
        ];
        for (saved, expected) in cases {
            for step in 1..=saved.len() + 1 {
                assert_eq!(read_in_steps(saved, step), expected, "{saved:?} by {step}");
            }
        }
    }

    #[test]
    fn a_short_first_line_is_handed_over_at_once() {
        struct Silent;
        impl Read for Silent {
            fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
                panic!("waited for more input");
            }
        }
        for line in [b"4\n", b"4\r"] {
            let mut text = [0; 8];
            assert_eq!(Plain::new(line.chain(Silent)).read(&mut text).unwrap(), 2);
            assert_eq!(&text[..2], b"4\n");
        }
    }
}
