//! The last line of a bundle, whose checksum shows that nobody has edited the rest.

/// `source`, which ends with a line end, and then its stamp.
pub fn stamped(source: &str) -> String {
    let checksum = crc32fast::hash(source.as_bytes());
    format!("{source}\n// Made by `cargo xtask bundle`. Checksum: {checksum:08x}\n")
}

/// Whether `text` is a bundle as it was stamped. Git or an editor may have changed its line ends
/// or added a byte-order mark, since that is nobody's work.
pub fn is_unedited(text: &str) -> bool {
    let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n");
    let text = text.trim_end();
    text.rsplit_once('\n').is_some_and(|(source, _)| stamped(source).trim_end() == text)
}
