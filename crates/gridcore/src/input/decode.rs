//! From a file as people save it to plain text: no byte-order mark, no UTF-16, no closing Ctrl-Z,
//! and an LF at the very end. Nothing after this step knows of those forms.

use self::Encoding::*;
use super::*;

const CTRL_Z: u8 = 0x1a;

pub struct Decoder<'a> {
    source: Box<dyn Read + 'a>,
    encoding: Encoding,
    /// A Ctrl-Z and the blanks after it, which are dropped if they turn out to end the input.
    held: Vec<u8>,
    /// How long the unfinished line is, at least.
    line_bytes: usize,
}

enum Encoding {
    Unknown,
    Bytes,
    Utf16(fn([u8; 2]) -> u16),
}

impl<'a> Decoder<'a> {
    pub fn new(source: Box<dyn Read + 'a>) -> Self {
        Decoder { source, encoding: Unknown, held: Vec::new(), line_bytes: 0 }
    }

    /// Puts some more text into `text`, and returns how much: 0 only at the end.
    pub fn decode(&mut self, text: &mut [u8]) -> io::Result<usize> {
        let held = self.held.as_slice().read(text)?;
        let len = held + self.read_utf8(&mut text[held..])?;
        if len == held {
            // A terminal would wait for more if it were asked again.
            self.source = Box::new(io::empty());
            text[0] = b'\n';
            return Ok(std::mem::take(&mut self.line_bytes).min(1));
        }
        let blanks = (0..len).rev().take(256).take_while(|&at| b"\x1a\r\n\t ".contains(&text[at]));
        let ready = blanks.filter(|&at| text[at] == CTRL_Z).last().unwrap_or(len);
        self.held = text[ready..len].to_vec();
        self.line_bytes = match &text[..ready] {
            [] => return Err(ErrorKind::Interrupted.into()),
            [.., b'\n'] => 0,
            piece if piece.contains(&b'\n') || piece.contains(&b'\r') => 1,
            _ if self.line_bytes + ready <= MAX_CELLS => self.line_bytes + ready,
            _ => return Err(io::Error::other("the line is past the limit of 2^30 bytes")),
        };
        Ok(ready)
    }

    fn read_utf8(&mut self, text: &mut [u8]) -> io::Result<usize> {
        let (source, mut raw) = (&mut self.source, Vec::new());
        match self.encoding {
            Bytes => source.read(text),
            Unknown => {
                source.take(2).read_to_end(&mut raw)?;
                source.take((raw == b"\xef\xbb").into()).read_to_end(&mut raw)?;
                self.encoding = Bytes;
                match raw[..] {
                    [0xef, 0xbb, 0xbf] => {}
                    [0xff, 0xfe] => self.encoding = Utf16(u16::from_le_bytes),
                    [0xfe, 0xff] => self.encoding = Utf16(u16::from_be_bytes),
                    _ => return raw.as_slice().read(text),
                }
                self.read_utf8(text)
            }
            Utf16(unit) => {
                source.take(4096).read_to_end(&mut raw)?;
                if matches!(raw[..], [.., a, b] if unit([a, b]) & 0xfc00 == 0xd800) {
                    // Keep a surrogate pair together.
                    source.take(2).read_to_end(&mut raw)?;
                }
                let units = raw.chunks(2).map(|pair| match *pair {
                    [a, b] => unit([a, b]),
                    _ => pair[0].into(),
                });
                String::from_utf16_lossy(&units.collect::<Vec<_>>()).as_bytes().read(text)
            }
        }
    }
}
