//! Text from outside: files as people save them, and names on their way to a terminal.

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
