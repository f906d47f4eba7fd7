//! Lines, however they end: LF, CRLF or CR.

use crate::base::diagnostic::Span;

pub(super) const BYTE_ORDER_MARK: char = '\u{feff}';
pub(super) const BREAKS: [char; 2] = ['\n', '\r'];
pub(super) const INDENT: &str = "    ";

/// Both count from 1, the column in characters.
pub fn line_and_column(text: &str, offset: usize) -> (usize, usize) {
    let offset = text.floor_char_boundary(offset);
    let start = line_around(text, offset).start.min(offset);
    (count_breaks(&text[..start]) + 1, text[start..offset].chars().count() + 1)
}

/// The line that `offset` is on, without its line end or a byte-order mark.
pub fn line_around(text: &str, offset: usize) -> Span {
    let first = text.len() - text.trim_start_matches(BYTE_ORDER_MARK).len();
    let mut offset = text.floor_char_boundary(offset).max(first);
    if text[..offset].ends_with('\r') && text[offset..].starts_with('\n') {
        offset -= 1;
    }
    text[..offset].rfind(BREAKS).map_or(first, |at| at + 1)..end_of_line(text, offset)
}

pub(super) fn end_of_line(text: &str, offset: usize) -> usize {
    text[offset..].find(BREAKS).map_or(text.len(), |at| offset + at)
}

pub(super) fn count_breaks(text: &str) -> usize {
    text.matches(BREAKS).count() - text.matches("\r\n").count()
}

pub(super) fn leading_break(text: &str) -> Option<&'static str> {
    ["\r\n", "\n", "\r"].into_iter().find(|line_end| text.starts_with(line_end))
}

/// How the first line ends, and so how new lines should.
pub(super) fn line_end(text: &str) -> &'static str {
    leading_break(&text[end_of_line(text, 0)..]).unwrap_or("\n")
}

/// Changes no meaning: in a string every kind of line end reads as `\n`.
pub(super) fn with_line_ends(text: &str, line_end: &str) -> String {
    text.replace("\r\n", "\n").replace(BREAKS, line_end)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn places_count_characters_and_every_kind_of_line_end() {
        let text = "\u{feff}aµb\r\nc\rd\ne";
        let place = |letter| line_and_column(text, text.find(letter).unwrap());
        assert_eq!(['a', 'b', 'c', 'd', 'e'].map(place), [(1, 1), (1, 3), (2, 1), (3, 1), (4, 1)]);
        assert_eq!(line_and_column(text, 0), (1, 1));
        assert_eq!(line_and_column(text, 999), (4, 2));
        assert_eq!(&text[line_around(text, text.find('\n').unwrap())], "aµb");
    }
}
