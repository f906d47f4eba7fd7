//! Constants, as they are read and written.

use std::str::Chars;

use super::lines::BYTE_ORDER_MARK;
use crate::base::diagnostic::Span;
use crate::base::value::Datum;

pub(super) fn keyword(name: &str) -> Option<Datum> {
    match name {
        "true" => Some(Datum::Bool(true)),
        "false" => Some(Datum::Bool(false)),
        "Infinity" => Some(Datum::Number(f64::INFINITY)),
        "NaN" => Some(Datum::Number(f64::NAN)),
        "undefined" => Some(Datum::Undefined),
        _ => None,
    }
}

/// What people mean by `inf`, `TRUE` and the like.
pub(super) fn loose_keyword(written: &str) -> Option<Datum> {
    match written.to_lowercase().as_str() {
        "true" => Some(Datum::Bool(true)),
        "false" => Some(Datum::Bool(false)),
        "inf" | "+inf" | "infinity" | "+infinity" | "∞" => Some(Datum::Number(f64::INFINITY)),
        "-inf" | "-infinity" => Some(Datum::Number(f64::NEG_INFINITY)),
        "nan" => Some(Datum::Number(f64::NAN)),
        _ => None,
    }
}

pub(super) fn read_number(written: &str) -> Option<f64> {
    let unsigned = written.trim_start_matches(['+', '-']);
    let is_loose = unsigned.starts_with(char::is_alphabetic) && unsigned != "Infinity";
    if is_loose { None } else { written.parse().ok() }
}

/// The text of a string with its quotes, or the offset of a malformed escape in it.
pub(super) fn read_string(literal: &str) -> Result<String, usize> {
    letters(literal).map(|(offset, letter)| letter.ok_or(offset)).collect()
}

/// The places of the strings within a value, in their order.
pub(crate) fn strings_in(text: &str, value_span: Span) -> impl Iterator<Item = Span> {
    let tokens = super::tokens(&text[value_span.clone()]).into_iter();
    let strings = tokens.filter(|token| token.kind == super::TokenKind::Text);
    strings.map(move |token| value_span.start + token.span.start..value_span.start + token.span.end)
}

/// Where in the model's text a byte of the string at `value_span` was written.
pub(crate) fn offset_in_string(text: &str, value_span: Span, offset_in_decoded_string: usize) -> usize {
    let Some(literal) = text.get(value_span.clone()).filter(|literal| is_quoted(literal)) else {
        return value_span.start;
    };
    let mut decoded = 0;
    let found = letters(literal).find(|(_, letter)| {
        decoded += letter.map_or(0, char::len_utf8);
        decoded > offset_in_decoded_string
    });
    found.map_or(value_span.end - 1, |(offset, _)| value_span.start + offset)
}

fn is_quoted(literal: &str) -> bool {
    literal.len() >= 2 && ['"', '\''].iter().any(|&quote| literal.starts_with(quote) && literal.ends_with(quote))
}

/// Each letter of a string with the offset of its spelling; `None` for a malformed escape.
fn letters(literal: &str) -> impl Iterator<Item = (usize, Option<char>)> {
    let end = literal.len() - 1;
    let mut rest = literal[1..end].chars();
    std::iter::from_fn(move || {
        loop {
            let offset = end - rest.as_str().len();
            match next_letter(&mut rest)? {
                '\\' => match next_letter(&mut rest)? {
                    '\n' => {}
                    mark => return Some((offset, escape(mark, &mut rest))),
                },
                letter => return Some((offset, Some(letter))),
            }
        }
    })
}

/// Reads every kind of line end as `\n`.
fn next_letter(rest: &mut Chars) -> Option<char> {
    let letter = rest.next()?;
    if letter == '\r' {
        skip(rest, "\n");
        return Some('\n');
    }
    Some(letter)
}

fn skip(rest: &mut Chars, prefix: &str) -> Option<()> {
    *rest = rest.as_str().strip_prefix(prefix)?.chars();
    Some(())
}

fn escape(mark: char, rest: &mut Chars) -> Option<char> {
    match mark {
        'n' => Some('\n'),
        'r' => Some('\r'),
        't' => Some('\t'),
        'b' => Some('\u{8}'),
        'f' => Some('\u{c}'),
        'v' => Some('\u{b}'),
        '0' => Some('\0'),
        'x' => char::from_u32(hexadecimal(rest, 2)?),
        'u' => unicode_escape(rest),
        other => Some(other),
    }
}

fn unicode_escape(rest: &mut Chars) -> Option<char> {
    if skip(rest, "{").is_some() {
        let digits = rest.clone().take_while(char::is_ascii_hexdigit).count();
        let code = hexadecimal(rest, digits.clamp(1, 6))?;
        skip(rest, "}")?;
        return char::from_u32(code);
    }
    let first = hexadecimal(rest, 4)?;
    char::from_u32(first).or_else(|| {
        skip(rest, "\\u")?;
        char::decode_utf16([first as u16, hexadecimal(rest, 4)? as u16]).next()?.ok()
    })
}

fn hexadecimal(rest: &mut Chars, digits: usize) -> Option<u32> {
    (0..digits).try_fold(0, |code, _| Some(code * 16 + rest.next()?.to_digit(16)?))
}

/// On one line, and such that parsing gives exactly `datum` again.
pub fn write_constant(datum: &Datum) -> String {
    match datum {
        Datum::Text(text) => write_string(text),
        Datum::List(items) => format!("[{}]", items.iter().map(write_constant).collect::<Vec<_>>().join(", ")),
        _ => datum.to_string(),
    }
}

fn write_string(text: &str) -> String {
    let quote = if text.contains('"') && !text.contains('\'') { '\'' } else { '"' };
    let mut written = String::from(quote);
    for letter in text.chars() {
        match letter {
            '\n' => written.push_str("\\n"),
            '\r' => written.push_str("\\r"),
            '\t' => written.push_str("\\t"),
            _ if letter == quote || letter == '\\' => written.extend(['\\', letter]),
            _ if letter.is_control() || matches!(letter, '\u{2028}' | '\u{2029}' | BYTE_ORDER_MARK) => {
                written.push_str(&format!("\\u{:04x}", u32::from(letter)));
            }
            _ => written.push(letter),
        }
    }
    written.push(quote);
    written
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn escapes_are_those_of_javascript() {
        assert_eq!(read_string(r#""\n\t\x41\u00b5\u{1F642}\ud83d\ude42\'\q\\""#).unwrap(), "\n\tAµ🙂🙂'q\\");
        assert_eq!(read_string("'a\r\nb\\\r\nc\rd'").unwrap(), "a\nbc\nd");
        for malformed in [r"'C:\users'", r"'C:\x'", r"'C:\u{}'", r"'C:\ud83d'", r"'C:\u{110000}'"] {
            assert_eq!(read_string(malformed), Err(3), "{malformed}");
        }
    }

    #[test]
    fn a_place_in_a_string_is_found_in_the_file() {
        let text = "code: 'a\\n\\u00b5\r\nz'";
        let place = |offset| offset_in_string(text, 6..text.len(), offset);
        assert_eq!([0, 1, 2, 4, 5, 99].map(place), [7, 8, 10, 16, 18, 19]);
        assert_eq!(offset_in_string(text, 0..4, 2), 0);
    }
}
