//! From a file as people save it to plain text: no byte-order mark, no UTF-16, no closing Ctrl-Z,
//! and an LF at the end of every line. Nothing after this step knows of those forms.

use std::io::{self, Read};
use std::mem;

use crate::simd::with_lanes;
use crate::size::MAX_CELLS;

const CTRL_Z: u8 = 0x1a;

pub struct Decoder<'a> {
    source: Box<dyn Read + 'a>,
    encoding: Encoding,
    /// A Ctrl-Z and the blanks after it, which are dropped if they turn out to end the input.
    held: Vec<u8>,
    after_cr: bool,
    /// How long the unfinished line is, at least.
    line_bytes: usize,
}

enum Encoding {
    Unknown,
    Bytes,
    Utf16(fn([u8; 2]) -> u16),
    Ended,
}

impl<'a> Decoder<'a> {
    pub fn new(source: Box<dyn Read + 'a>) -> Self {
        let encoding = Encoding::Unknown;
        Decoder { source, encoding, held: Vec::new(), after_cr: false, line_bytes: 0 }
    }

    /// Puts some more text into `text`, and returns how much: 0 only at the end.
    pub fn decode(&mut self, text: &mut [u8]) -> io::Result<usize> {
        loop {
            let held = self.held.len();
            let got = match self.read_utf8(&mut text[held..]) {
                Err(cause) if cause.kind() == io::ErrorKind::Interrupted => continue,
                other => other?,
            };
            if got == 0 {
                self.encoding = Encoding::Ended;
                text[0] = b'\n';
                return Ok(mem::take(&mut self.line_bytes).min(1));
            }
            text[..held].copy_from_slice(&self.held);
            let len = held + self.unify_line_ends(&mut text[held..held + got]);
            let (ready, rest) = text[..len].split_at(before_ctrl_z(&text[..len]));
            self.held = rest.to_vec();
            if let Some(&last) = ready.last() {
                self.line_bytes = match ready.contains(&b'\n') {
                    true => usize::from(last != b'\n'),
                    false => self.line_bytes + ready.len(),
                };
                if self.line_bytes > MAX_CELLS {
                    return Err(io::Error::other("the line is past the limit of 2^30 bytes"));
                }
                return Ok(ready.len());
            }
        }
    }

    fn read_utf8(&mut self, text: &mut [u8]) -> io::Result<usize> {
        let mut raw = Vec::new();
        match self.encoding {
            Encoding::Bytes => self.source.read(text),
            Encoding::Ended => Ok(0),
            Encoding::Unknown => {
                self.source.by_ref().take(3).read_to_end(&mut raw)?;
                let (mark, encoding) = match raw[..] {
                    [0xef, 0xbb, 0xbf] => (3, Encoding::Bytes),
                    [0xff, 0xfe, ..] => (2, Encoding::Utf16(u16::from_le_bytes)),
                    [0xfe, 0xff, ..] => (2, Encoding::Utf16(u16::from_be_bytes)),
                    _ => (0, Encoding::Bytes),
                };
                let rest = mem::replace(&mut self.source, Box::new(io::empty()));
                self.source = Box::new(io::Cursor::new(raw.split_off(mark)).chain(rest));
                self.encoding = encoding;
                self.read_utf8(text)
            }
            Encoding::Utf16(unit) => {
                self.source.by_ref().take(text.len() as u64 / 4 * 2).read_to_end(&mut raw)?;
                if matches!(raw[..], [.., a, b] if unit([a, b]) & 0xfc00 == 0xd800) {
                    // Keep a surrogate pair together.
                    self.source.by_ref().take(2).read_to_end(&mut raw)?;
                }
                let units = raw.chunks(2).map(|pair| match *pair {
                    [a, b] => unit([a, b]),
                    [CTRL_Z] => CTRL_Z.into(),
                    _ => 0xfffd,
                });
                String::from_utf16_lossy(&units.collect::<Vec<_>>()).as_bytes().read(text)
            }
        }
    }

    /// Turns each CRLF and lone CR into LF, and returns the new length.
    fn unify_line_ends(&mut self, text: &mut [u8]) -> usize {
        let has_cr = with_lanes(
            #[inline(always)]
            |_| text.iter().fold(0, |found, &byte| found | u8::from(byte == b'\r')) != 0,
        );
        if !has_cr && !self.after_cr {
            return text.len();
        }
        let mut len = 0;
        for at in 0..text.len() {
            let byte = text[at];
            text[len] = if byte == b'\r' { b'\n' } else { byte };
            len += usize::from(!(self.after_cr & (byte == b'\n')));
            self.after_cr = byte == b'\r';
        }
        len
    }
}

/// The length of `text` without a Ctrl-Z that only a few blanks follow.
fn before_ctrl_z(text: &[u8]) -> usize {
    let tail = (0..text.len()).rev().take(256).take_while(|&at| b"\x1a\n\t ".contains(&text[at]));
    tail.filter(|&at| text[at] == CTRL_Z).last().unwrap_or(text.len())
}
