//! Cuts the text into tokens.

use unicode_ident::{is_xid_continue, is_xid_start};

use super::lines::{BREAKS, BYTE_ORDER_MARK, end_of_line};
use super::literal::keyword;
use crate::base::diagnostic::Span;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TokenKind {
    /// A name before `{`.
    Type,
    /// A name before `:`.
    Key,
    /// `true`, `false`, `Infinity`, `NaN` or `undefined`.
    Keyword,
    /// Any other name: an id or a socket.
    Name,
    /// What begins like a number. It may be malformed.
    Number,
    Text,
    /// A string that is never closed, up to the end of its line.
    UnclosedText,
    Comment,
    /// A `/*` that is never closed, up to the end of its line.
    UnclosedComment,
    OpenBrace,
    CloseBrace,
    OpenBracket,
    CloseBracket,
    Colon,
    Semicolon,
    Comma,
    Dot,
    /// One character that has no place in the language.
    Unknown,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Token {
    pub kind: TokenKind,
    pub span: Span,
}

impl Token {
    pub fn is_comment(&self) -> bool {
        matches!(self.kind, TokenKind::Comment | TokenKind::UnclosedComment)
    }
}

/// Everything but white space, in order.
pub fn tokens(text: &str) -> Vec<Token> {
    let mut tokens: Vec<Token> = Lexer::new(text, 0).collect();
    let mut significant = tokens.iter_mut().filter(|token| !token.is_comment()).peekable();
    let mut follows_dot = false;
    while let Some(token) = significant.next() {
        if token.kind == TokenKind::Name {
            token.kind = match significant.peek().map(|next| next.kind) {
                Some(TokenKind::OpenBrace) => TokenKind::Type,
                Some(TokenKind::Colon) => TokenKind::Key,
                _ if !follows_dot && keyword(&text[token.span.clone()]).is_some() => TokenKind::Keyword,
                _ => TokenKind::Name,
            };
        }
        follows_dot = token.kind == TokenKind::Dot;
    }
    tokens
}

/// Whether a block can have this id.
pub fn is_id(text: &str) -> bool {
    text.starts_with(starts_name) && text.chars().all(continues_name) && keyword(text).is_none()
}

fn starts_name(letter: char) -> bool {
    is_xid_start(letter) || matches!(letter, '_' | '$')
}

fn continues_name(letter: char) -> bool {
    is_xid_continue(letter) || letter == '$'
}

fn is_space(letter: char) -> bool {
    letter.is_whitespace() || matches!(letter, BYTE_ORDER_MARK | '\u{200b}')
}

/// Gives every name as [`TokenKind::Name`].
pub(super) struct Lexer<'a> {
    text: &'a str,
    offset: usize,
    /// For each kind of quote, the last search for a closing one. Unclosed strings share it, to keep the time linear.
    closers: [Closer; 2],
    has_comment_end: bool,
}

#[derive(Clone, Copy, Default)]
struct Closer {
    /// The length of the text, if there is none.
    offset: usize,
    ends_value: bool,
}

impl<'a> Lexer<'a> {
    pub fn new(text: &'a str, offset: usize) -> Self {
        Self { text, offset, closers: Default::default(), has_comment_end: true }
    }

    fn block_comment(&mut self, start: usize) -> (TokenKind, usize) {
        if self.has_comment_end
            && let Some(length) = self.text[start + 2..].find("*/")
        {
            return (TokenKind::Comment, start + length + 4);
        }
        self.has_comment_end = false;
        (TokenKind::UnclosedComment, end_of_line(self.text, start))
    }

    /// A quote on a later line closes a string only where a value can end. Otherwise it opens the next string, and
    /// this one lacks its quote.
    fn string(&mut self, start: usize, quote: u8) -> (TokenKind, usize) {
        let closer = &mut self.closers[usize::from(quote == b'"')];
        if closer.offset <= start {
            *closer = find_closer(self.text, start, quote);
        }
        let first_break = self.text[start..closer.offset].find(BREAKS);
        match first_break {
            None if closer.offset == self.text.len() => (TokenKind::UnclosedText, closer.offset),
            Some(length) if !closer.ends_value => (TokenKind::UnclosedText, start + length),
            _ => (TokenKind::Text, closer.offset + 1),
        }
    }
}

fn find_closer(text: &str, start: usize, quote: u8) -> Closer {
    let mut offset = start + 1;
    while let Some(&byte) = text.as_bytes().get(offset) {
        if byte == quote {
            let rest = text[offset + 1..].trim_start_matches(|letter| is_space(letter) && !BREAKS.contains(&letter));
            let ends_value = rest.is_empty() || rest.starts_with([';', '}', ',', ']', '/', '\n', '\r']);
            return Closer { offset, ends_value };
        }
        offset += if byte == b'\\' { 2 } else { 1 };
    }
    Closer { offset: text.len(), ends_value: false }
}

/// Takes in whatever sticks to the number, so that `10min` or `1.2.3` is refused as a whole.
fn number_length(text: &str) -> usize {
    let is_part = |at: usize, letter: char| match letter {
        '+' | '-' => at == 0 || text[..at].ends_with(['e', 'E']),
        _ => letter == '.' || continues_name(letter),
    };
    text.char_indices().find(|&(at, letter)| !is_part(at, letter)).map_or(text.len(), |(at, _)| at)
}

fn punctuation(letter: char) -> TokenKind {
    match letter {
        '{' => TokenKind::OpenBrace,
        '}' => TokenKind::CloseBrace,
        '[' => TokenKind::OpenBracket,
        ']' => TokenKind::CloseBracket,
        ':' => TokenKind::Colon,
        ';' => TokenKind::Semicolon,
        ',' => TokenKind::Comma,
        '.' => TokenKind::Dot,
        _ => TokenKind::Unknown,
    }
}

impl Iterator for Lexer<'_> {
    type Item = Token;

    fn next(&mut self) -> Option<Token> {
        let rest = self.text[self.offset..].trim_start_matches(is_space);
        let start = self.text.len() - rest.len();
        let mut letters = rest.chars();
        let (kind, end) = match (letters.next()?, letters.next().unwrap_or(' ')) {
            ('/', '/') => (TokenKind::Comment, end_of_line(self.text, start)),
            ('/', '*') => self.block_comment(start),
            (quote @ ('"' | '\''), _) => self.string(start, quote as u8),
            ('0'..='9', _) | ('.', '0'..='9') | ('+' | '-', '0'..='9' | '.' | 'I' | 'i') => {
                (TokenKind::Number, start + number_length(rest))
            }
            (letter, _) if starts_name(letter) => {
                (TokenKind::Name, self.text.len() - rest.trim_start_matches(continues_name).len())
            }
            (letter, _) => (punctuation(letter), start + letter.len_utf8()),
        };
        self.offset = end;
        Some(Token { kind, span: start..end })
    }
}

#[cfg(test)]
mod tests {
    use super::TokenKind::*;
    use super::*;

    #[test]
    fn names_are_told_apart_by_their_neighbours() {
        let kinds: Vec<_> = tokens("A /* c */ { k: a.NaN; m: true }").iter().map(|token| token.kind).collect();
        assert_eq!(
            kinds,
            [Type, Comment, OpenBrace, Key, Colon, Name, Dot, Name, Semicolon, Key, Colon, Keyword, CloseBrace]
        );
    }

    #[test]
    fn ids_are_names_in_any_script() {
        for id in ["a", "_out2", "Kasse_ü", "cafe\u{301}", "窓口", "पंक्ति"] {
            assert!(is_id(id), "{id}");
        }
        for other in ["", "1st", "a b", "a.b", "a-b", "true", "Infinity", "🙂"] {
            assert!(!is_id(other), "{other}");
        }
    }
}
