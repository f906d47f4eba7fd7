//! The house style. An item written on one line stays on one; any other gets a line for each property.

use super::lexer::{Token, TokenKind, tokens};
use super::lines::{BYTE_ORDER_MARK, INDENT, count_breaks, line_end, with_line_ends};
use super::parser::parse;
use super::syntax::Item;
use crate::base::diagnostic::Diagnostic;

/// Changes only white space and semicolons. A text with syntax errors gives those instead.
pub fn format(text: &str) -> Result<String, Vec<Diagnostic>> {
    let errors = parse(text).errors;
    if !errors.is_empty() {
        return Err(errors);
    }
    let words = words(text);
    let mut writer = Writer::default();
    for (index, word) in words.iter().enumerate() {
        writer.write(word, &words[index + 1..]);
    }
    let mark = if text.starts_with(BYTE_ORDER_MARK) { &text[..BYTE_ORDER_MARK.len_utf8()] } else { "" };
    let last_break = if words.is_empty() { "" } else { "\n" };
    Ok(with_line_ends(&format!("{mark}{}{last_break}", writer.text), line_end(text)))
}

/// A token other than a semicolon.
#[derive(Clone, Copy)]
struct Word<'a> {
    kind: TokenKind,
    text: &'a str,
    breaks_before: usize,
}

fn words(text: &str) -> Vec<Word<'_>> {
    let mut words = Vec::new();
    let (mut end, mut breaks_before) = (0, 0);
    for Token { kind, span } in tokens(text) {
        breaks_before = count_breaks(&text[end..span.start]).max(breaks_before);
        end = span.end;
        if kind != TokenKind::Semicolon {
            words.push(Word { kind, text: text[span].trim_end(), breaks_before });
            breaks_before = 0;
        }
    }
    words
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Place {
    #[default]
    BetweenItems,
    InOneLineItem,
    InTallItem,
    /// Between the items of a Submodel, whose id stays beside its brace.
    InSubmodel,
}

enum Gap {
    None,
    Space,
    Line,
    /// A line break, and an empty line if the author left any.
    Group,
}

#[derive(Default)]
struct Writer<'a> {
    text: String,
    previous: Option<Word<'a>>,
    place: Place,
    /// Open braces and brackets.
    depth: usize,
    /// Open brackets alone.
    list_depth: usize,
    /// Where the last property ends, once the item has one.
    property_end: Option<usize>,
}

impl<'a> Writer<'a> {
    fn write(&mut self, word: &Word<'a>, following: &[Word]) {
        if matches!(word.kind, TokenKind::CloseBrace | TokenKind::CloseBracket) {
            self.depth -= 1;
            self.list_depth -= usize::from(word.kind == TokenKind::CloseBracket);
        }
        let opens_submodel = self.previous.is_some_and(|previous| previous.text == Item::SUBMODEL);
        if let (TokenKind::Key, Place::InOneLineItem, Some(end)) = (word.kind, self.place, self.property_end) {
            self.text.insert(end, ';');
        }
        if let Some(previous) = self.previous.replace(*word) {
            self.write_gap(&previous, word);
        }
        self.text.push_str(word.text);
        match word.kind {
            TokenKind::OpenBrace => {
                self.place = match () {
                    () if opens_submodel => Place::InSubmodel,
                    () if is_tall(following) => Place::InTallItem,
                    () => Place::InOneLineItem,
                };
                self.depth += 1;
                self.property_end = None;
            }
            TokenKind::OpenBracket => (self.depth, self.list_depth) = (self.depth + 1, self.list_depth + 1),
            TokenKind::CloseBrace if self.depth > 0 => self.place = Place::InSubmodel,
            TokenKind::CloseBrace => self.place = Place::BetweenItems,
            TokenKind::Comment => {}
            _ => self.property_end = Some(self.text.len()),
        }
    }

    fn write_gap(&mut self, previous: &Word, word: &Word) {
        match self.gap(previous, word) {
            Gap::None => return,
            Gap::Space => return self.text.push(' '),
            Gap::Group if word.breaks_before > 1 && previous.kind != TokenKind::OpenBrace => self.text.push_str("\n\n"),
            Gap::Group | Gap::Line => self.text.push('\n'),
        }
        self.text.push_str(&INDENT.repeat(self.depth));
    }

    fn gap(&self, previous: &Word, word: &Word) -> Gap {
        use TokenKind::*;
        let is_tall = matches!(self.place, Place::InTallItem | Place::InSubmodel);
        let is_in_list = self.list_depth > 0 || word.kind == CloseBracket;
        match (previous.kind, word.kind) {
            (_, Type) => Gap::Group,
            (OpenBrace, Key) if self.place == Place::InSubmodel => Gap::Space,
            (_, Key) if is_tall => Gap::Group,
            (_, CloseBrace) if is_tall => Gap::Line,
            (_, Comment) if word.breaks_before > 0 => Gap::Group,
            (Comment, _) if previous.text.starts_with("//") => Gap::Line,
            _ if is_in_list && word.breaks_before > 0 => Gap::Line,
            (_, Comment) => Gap::Space,
            (OpenBrace, CloseBrace) | (Name, OpenBracket) | (OpenBracket | Dot, _) => Gap::None,
            (_, Colon | Comma | Dot | CloseBracket) => Gap::None,
            _ => Gap::Space,
        }
    }
}

/// Whether a line breaks before the closing brace.
fn is_tall(inside: &[Word]) -> bool {
    let decisive = inside.iter().find(|word| word.breaks_before > 0 || word.kind == TokenKind::CloseBrace);
    decisive.is_some_and(|word| word.breaks_before > 0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[track_caller]
    fn check(before: &str, after: &str) {
        assert_eq!(format(before).unwrap(), after);
        assert_eq!(format(after).unwrap(), after);
    }

    #[test]
    fn one_line_items_stay_on_one_line() {
        check("A{a:2.50e1;b:'x';}B{to:a . b [ 0 ]} C { }", "A { a: 2.50e1; b: 'x' }\nB { to: a.b[0] }\nC {}\n");
        check("A { a: [ 1,[2] ] /* c */ ; b: 1 }", "A { a: [1, [2]]; /* c */ b: 1 }\n");
    }

    #[test]
    fn other_items_get_a_line_for_each_property() {
        check(
            "A\n{\n\n\ta: 1; b: 2;   // c  \n\n\n// d\nc:\n3 }",
            "A {\n    a: 1\n    b: 2 // c\n\n    // d\n    c: 3\n}\n",
        );
        check("A { a: [\n1,2, // c\n3,\n] }", "A {\n    a: [\n        1, 2, // c\n        3,\n    ]\n}\n");
    }

    #[test]
    fn comments_groups_and_line_ends_are_kept() {
        check("\n\n// a\n\n\n\nA {} // b\n  // c\nB {}\n\n", "// a\n\nA {} // b\n// c\nB {}\n");
        check("\u{feff}A {}\r\n\r\nB {a:'x\r\n y'}", "\u{feff}A {}\r\n\r\nB { a: 'x\r\n y' }\r\n");
        check(" \n", "");
    }

    #[test]
    fn a_broken_text_is_refused() {
        assert_eq!(format("A { a: }").unwrap_err().len(), 1);
    }
}
