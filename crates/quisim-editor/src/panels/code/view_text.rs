//! The code view shows every line end as `\n` and hides a byte-order mark, while the document keeps both.

use quisim_core::base::diagnostic::Splice;

use crate::document::difference;

/// Each shown character with its offset in the document.
fn letters(text: &str) -> impl Iterator<Item = (usize, char)> {
    text.char_indices().filter_map(|(offset, letter)| match letter {
        '\u{feff}' if offset == 0 => None,
        '\n' if text[..offset].ends_with('\r') => None,
        '\r' => Some((offset, '\n')),
        _ => Some((offset, letter)),
    })
}

pub(super) fn shown(text: &str) -> String {
    letters(text).map(|(_, letter)| letter).collect()
}

/// The offset in the document of each shown character, and of the end.
pub(super) fn offsets(text: &str) -> Vec<usize> {
    letters(text).map(|(offset, _)| offset).chain([text.len()]).collect()
}

/// The edit of the document that makes it show as `typed`.
pub(super) fn splice(text: &str, typed: &str) -> Splice {
    let (before, offsets) = (shown(text), offsets(text));
    let change = difference(&before, typed);
    let offset = |shown_offset: usize| offsets[before[..shown_offset].chars().count()];
    let line_end = ["\r\n", "\n", "\r"].into_iter().find(|line_end| text.contains(line_end)).unwrap_or("\n");
    Splice {
        span: offset(change.span.start)..offset(change.span.end),
        text: shown(&change.text).replace('\n', line_end),
    }
}

#[cfg(test)]
mod tests {
    use quisim_core::lang;

    use super::*;

    #[test]
    fn typing_keeps_line_ends_and_the_byte_order_mark() {
        let text = "\u{feff}µ\r\nb\r\n";
        assert_eq!(shown(text), "µ\nb\n");
        assert_eq!(lang::apply(text, &[splice(text, "a\nµ\nb\n")]), "\u{feff}a\r\nµ\r\nb\r\n");
        assert_eq!(lang::apply(text, &[splice(text, "µb\n")]), "\u{feff}µb\r\n");
    }
}
