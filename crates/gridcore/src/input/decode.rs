//! From a file as people save it to plain text: no byte-order mark, no UTF-16, no closing Ctrl-Z,
//! and an LF at the end of every line. Nothing after this step knows of the other forms.
//!
//! Bytes are held back only while their meaning depends on the next ones.

use std::io::{self, ErrorKind, Read};

use crate::grid::size::MAX_CELLS;
use crate::input::line_ends::LineEnds;

/// The most bytes to ask the source for at a time.
const PIECE: usize = 1 << 16;
/// The room that [`Decoder::decode`] needs. UTF-16 can grow by half on its way to UTF-8.
pub const ROOM: usize = PIECE + PIECE / 2 + 2 * LONGEST_ENDING;

const CTRL_Z: u8 = 0x1a;
/// The most bytes that a closing Ctrl-Z and the white space after it may take.
const LONGEST_ENDING: usize = 256;

pub struct Decoder<'a> {
    source: Box<dyn Read + 'a>,
    has_ended: bool,
    encoding: Encoding,
    /// The start of a byte-order mark or of a UTF-16 character, whose rest has not arrived.
    partial: Vec<u8>,
    line_ends: LineEnds,
    /// A Ctrl-Z and the white space after it, which are dropped if they turn out to end the input.
    ending: Vec<u8>,
    /// How long the unfinished line is, at least.
    line_bytes: usize,
}

#[derive(Clone, Copy)]
enum Encoding {
    Unknown,
    Bytes,
    /// With the function that makes a code unit of two bytes.
    Utf16(fn([u8; 2]) -> u16),
}

impl<'a> Decoder<'a> {
    pub fn new(source: Box<dyn Read + 'a>) -> Self {
        Decoder {
            source,
            has_ended: false,
            encoding: Encoding::Unknown,
            partial: Vec::new(),
            line_ends: LineEnds::default(),
            ending: Vec::new(),
            line_bytes: 0,
        }
    }

    /// Puts more text into `text`, which has [`ROOM`] bytes, and returns how much: 0 only at the end.
    pub fn decode(&mut self, text: &mut [u8]) -> io::Result<usize> {
        while !self.has_ended {
            let held = self.ending.as_slice().read(text)?;
            let fresh = self.read_utf8(&mut text[held..])?;
            let len = held + self.line_ends.make_lf(&mut text[held..], fresh);
            let ready = before_ending(&text[..len]);
            self.ending = text[ready..len].to_vec();
            if ready > 0 {
                self.measure_line(&text[..ready])?;
                return Ok(ready);
            }
        }
        // The last line gets its LF, if it has none.
        text[0] = b'\n';
        Ok(usize::from(std::mem::take(&mut self.line_bytes) > 0))
    }

    /// Reads once, and returns the length of the text that this completes, which may be 0.
    fn read_utf8(&mut self, text: &mut [u8]) -> io::Result<usize> {
        let held = self.partial.as_slice().read(text)?;
        let fresh = loop {
            match self.source.read(&mut text[held..PIECE]) {
                Err(cause) if cause.kind() == ErrorKind::Interrupted => {}
                outcome => break outcome?,
            }
        };
        self.has_ended = fresh == 0;
        if let Encoding::Bytes = self.encoding {
            return Ok(fresh);
        }
        let mut raw = &text[..held + fresh];
        if let Encoding::Unknown = self.encoding {
            (self.encoding, raw) = match raw {
                [0xef, 0xbb, 0xbf, rest @ ..] => (Encoding::Bytes, rest),
                [0xff, 0xfe, rest @ ..] => (Encoding::Utf16(u16::from_le_bytes), rest),
                [0xfe, 0xff, rest @ ..] => (Encoding::Utf16(u16::from_be_bytes), rest),
                [0xef | 0xfe | 0xff] | [0xef, 0xbb] if !self.has_ended => (Encoding::Unknown, raw),
                _ => (Encoding::Bytes, raw),
            };
        }
        let (utf8, used) = match self.encoding {
            Encoding::Unknown => (Vec::new(), 0),
            Encoding::Bytes => (raw.to_vec(), raw.len()),
            Encoding::Utf16(unit) => from_utf16(raw, unit, self.has_ended),
        };
        self.partial = raw[used..].to_vec();
        utf8.as_slice().read(text)
    }

    /// Refuses an endless line.
    fn measure_line(&mut self, piece: &[u8]) -> io::Result<()> {
        self.line_bytes = match piece {
            [.., b'\n'] => 0,
            _ if piece.contains(&b'\n') => 1,
            _ if self.line_bytes + piece.len() <= MAX_CELLS => self.line_bytes + piece.len(),
            _ => return Err(io::Error::other("the line is past the limit of 2^30 bytes")),
        };
        Ok(())
    }
}

/// The whole characters of `raw` as UTF-8, and how many of its bytes they took.
fn from_utf16(raw: &[u8], unit: fn([u8; 2]) -> u16, is_last: bool) -> (Vec<u8>, usize) {
    let mut units: Vec<u16> = raw.chunks_exact(2).map(|pair| unit([pair[0], pair[1]])).collect();
    if is_last {
        // A tool that knows no UTF-16 may have added a lone byte, such as a line end.
        units.extend(raw.get(2 * units.len()).map(|&byte| u16::from(byte)));
    } else if let Some(0xd800..=0xdbff) = units.last() {
        // The first half of a surrogate pair waits for the second.
        units.pop();
    }
    (String::from_utf16_lossy(&units).into_bytes(), raw.len().min(2 * units.len()))
}

/// The length of `text` without a last Ctrl-Z and the white space after it.
fn before_ending(text: &[u8]) -> usize {
    let is_filler = |&at: &usize| matches!(text[at], CTRL_Z | b'\n' | b'\t' | b' ');
    let filler = (0..text.len()).rev().take(LONGEST_ENDING).take_while(is_filler);
    filler.filter(|&at| text[at] == CTRL_Z).last().unwrap_or(text.len())
}
