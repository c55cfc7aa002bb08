//! The ways in which a text reaches a solver: saved in some form, damaged, and cut into pieces.

use std::io::{self, Read};

use fastrand::Rng;

/// Whether this is the cargo build, which reads every saved form and checks the layout of lines.
pub const IS_STRICT: bool = cfg!(feature = "local");

/// `text` as some editor or shell might save it.
pub fn saved(rng: &mut Rng, text: &str) -> Vec<u8> {
    // A lone CR and a CRLF in a row are one line end, so those two are not mixed.
    let ends = [&["\n"][..], &["\r\n"], &["\r\n", "\n"], &["\r"], &["\r\r\n"]];
    let ends = ends[rng.usize(..if IS_STRICT { 5 } else { 3 })];
    let tail = rng.choice(["", "\n", "\n\n \n", "\x1a", "\n\x1a", "\n\x1a\n"]).unwrap();
    let text = text.strip_suffix('\n').unwrap_or(text).to_owned() + tail;
    let mut saved = String::new();
    for symbol in text.chars() {
        match symbol {
            '\n' => saved += *rng.choice(ends).unwrap(),
            '\u{a0}' if !IS_STRICT => saved.push(' '),
            _ => saved.push(symbol),
        }
    }
    let marked = format!("\u{feff}{saved}");
    match rng.usize(..5) {
        0 => marked.into_bytes(),
        1 if IS_STRICT => marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        2 if IS_STRICT => marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        _ => saved.into_bytes(),
    }
}

/// `bytes` with a few of them changed, added or lost.
pub fn damaged(rng: &mut Rng, mut bytes: Vec<u8>) -> Vec<u8> {
    for _ in 0..rng.usize(1..4) {
        let at = rng.usize(..=bytes.len());
        let likely = *rng.choice(b"\n\r\t 019.#SE*_\x1a\0\xa0\xc2\xe2\xff\xd8").unwrap();
        match rng.usize(..8) {
            0 => bytes.truncate(at),
            1 => bytes.insert(at, rng.u8(..)),
            2..=3 if at < bytes.len() => drop(bytes.remove(at)),
            4..=5 if at < bytes.len() => bytes[at] = likely,
            _ => bytes.insert(at, likely),
        }
    }
    bytes
}

/// A pipe that gives `bytes` in pieces of random size, and in the cargo build is sometimes interrupted.
pub fn in_pieces<'a>(rng: &mut Rng, bytes: &'a [u8]) -> impl Read + 'a {
    struct Pipe<'a>(&'a [u8], Rng, usize);
    impl Read for Pipe<'_> {
        fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
            let Pipe(bytes, rng, most) = self;
            match rng.usize(usize::from(!IS_STRICT)..=*most).min(buffer.len()) {
                0 => Err(io::ErrorKind::Interrupted.into()),
                len => bytes.read(&mut buffer[..len]),
            }
        }
    }
    Pipe(bytes, rng.fork(), rng.choice([1, 3, 70, 1000]).unwrap())
}
