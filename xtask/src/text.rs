//! Text from outside: files as people save them, and names on their way to a terminal.

use std::io::ErrorKind::{NotADirectory, NotFound};
use std::path::Path;

use anyhow::{ensure, Context, Result};

/// The end-of-file mark of DOS, which some editors still write.
const CTRL_Z: &[u8] = b"\x1a";

/// A saved file as a program would have printed it: plain, with LF, and with no closing Ctrl-Z.
pub fn cleaned(saved: &[u8]) -> Vec<u8> {
    let mut text = without_crlf(plaintext::plain(saved));
    if let Some(content) = text.trim_ascii_end().strip_suffix(CTRL_Z) {
        text.truncate(content.len());
    }
    text
}

/// The text of a file that was saved as UTF-8 or UTF-16.
pub fn decoded(saved: &[u8]) -> Result<String> {
    // A byte-order mark overrides the encoding.
    let (text, _, is_malformed) = encoding_rs::UTF_8.decode(saved);
    ensure!(!is_malformed, "this is not UTF-8, nor UTF-16 with a byte-order mark");
    Ok(text.replace("\r\n", "\n"))
}

/// What `parse` makes of a file that a user may have written, or `None` if there is no such file.
pub fn parse_if_there<T>(path: &Path, parse: impl Fn(&str) -> Result<T>) -> Result<Option<T>> {
    let saved = match fs_err::read(path) {
        Err(error) if matches!(error.kind(), NotFound | NotADirectory) => return Ok(None),
        saved => saved?,
    };
    let parsed = decoded(&saved).and_then(|text| parse(&text));
    parsed.map(Some).with_context(|| format!("bad {}", path.display()))
}

/// The text with each CRLF as LF.
pub fn without_crlf(text: Vec<u8>) -> Vec<u8> {
    if !text.contains(&b'\r') {
        return text;
    }
    let mut plain = Vec::with_capacity(text.len());
    for line in lines(&text) {
        match line.strip_suffix(b"\r\n") {
            Some(content) => plain.extend(content.iter().chain(b"\n")),
            None => plain.extend(line),
        }
    }
    plain
}

/// The lines of a text, each with its line end.
pub fn lines(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.split_inclusive(|&byte| byte == b'\n')
}

/// The text as one line that cannot steer a terminal: control characters are spelt out.
pub fn escaped(text: &str) -> String {
    let mut shown = String::new();
    for character in text.chars() {
        // Unicode's own line ends, and its marks that turn the direction of writing.
        let is_layout = matches!(character, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
        match is_layout || (character.is_control() && character != '\t') {
            true => shown.extend(character.escape_default()),
            false => shown.push(character),
        }
    }
    shown
}
