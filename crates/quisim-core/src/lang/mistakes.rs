//! Words for syntax errors, above all for what people paste from slides or bring from other languages.

use super::lexer::{Token, TokenKind};
use super::literal::{loose_keyword, write_constant};
use crate::base::diagnostic::Diagnostic;

pub(super) const ITEM_HELP: &str = "a model is a list of items such as `Queue { id: line; capacity: 5 }`";
pub(super) const PROPERTY_HELP: &str = "a property is written `name: value`";
pub(super) const VALUE_HELP: &str = "write a number, a text in quotes, true, false or a list such as [1, 2]";
pub(super) const SOCKET_HELP: &str = "a socket is written `line.outlet` or `chart.parameters[0]`";

/// Enough of a token to recognise it by.
pub(super) fn quoted(written: &str) -> String {
    const LONGEST: usize = 40;
    let shown: String = written.chars().take_while(|letter| !letter.is_control()).take(LONGEST).collect();
    format!("`{shown}{}`", if shown.len() < written.len() { "…" } else { "" })
}

/// The error for a token that is wrong wherever it stands.
pub(super) fn misfit(text: &str, token: &Token) -> Option<Diagnostic> {
    let (message, help) = match token.kind {
        TokenKind::UnclosedText => {
            ("this text has no closing quote".into(), "close it; a quote of the same kind inside it needs a backslash")
        }
        TokenKind::UnclosedComment => ("this comment is never closed".into(), "end it with `*/`"),
        TokenKind::Unknown => stray(text[token.span.clone()].chars().next()?)?,
        _ => return None,
    };
    Some(Diagnostic::error(message).at(token.span.clone()).help(help))
}

fn stray(letter: char) -> Option<(String, &'static str)> {
    Some(match letter {
        '“' | '”' | '„' | '‘' | '’' | '‚' | '«' | '»' | '″' | '´' => {
            (format!("{letter} is a typographic quote"), "use the straight quote \" or ' at both ends of a text")
        }
        '−' | '–' | '—' | '‐' | '‑' => {
            (format!("{letter} is a typographic dash"), "use the plain minus sign -")
        }
        '=' => ("`=` does not set a property".into(), "write `:` between the name and the value"),
        '#' => ("`#` stands outside a text".into(), "a comment begins with `//`, and a color needs quotes: \"#f80\""),
        '+' | '-' | '*' | '/' | '^' | '%' | '(' => (
            format!("`{letter}` cannot be part of a value or a name"),
            "write the number itself or compute it in a Function; join the words of an id with `_`",
        ),
        _ if letter.is_ascii_graphic() => return None,
        _ => {
            let shown = if letter.is_control() { String::new() } else { format!("{letter} ") };
            let message = format!("the character {shown}(U+{:04X}) stands outside a text", u32::from(letter));
            (message, "remove it, or put it in quotes")
        }
    })
}

/// The error for `inf`, `TRUE` and the like.
pub(super) fn misspelt_keyword(written: &str) -> Option<Diagnostic> {
    let meant = write_constant(&loose_keyword(written)?);
    Some(Diagnostic::error(format!("`{written}` is not a value")).help(format!("write `{meant}`")))
}

pub(super) fn malformed_number(written: &str) -> Diagnostic {
    Diagnostic::error(format!("{} is not a number", quoted(written)))
        .help("numbers look like 12, -0.5 or 1e6 and have no unit; a name begins with a letter")
}

pub(super) fn decimal_comma(written: &str) -> Diagnostic {
    Diagnostic::error(format!("the number {} has a comma", quoted(written)))
        .help("write a decimal point, and nothing between thousands; a list needs brackets: [1, 5]")
}

pub(super) fn malformed_escape() -> Diagnostic {
    Diagnostic::error("this escape is not the code of a character")
        .help(r"write `\\` for a backslash, or a code such as `\xb5` or `\u00b5`")
}

pub(super) fn binary_file() -> Diagnostic {
    Diagnostic::error("this is not a text file in UTF-8: it contains a NUL byte")
        .help("choose a .qml model; if this is one, save it with the encoding UTF-8")
}
