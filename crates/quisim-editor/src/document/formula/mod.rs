//! The few shapes of formula that forms can show as fields. Anything else is edited as text.

mod law;
mod piece;
pub(crate) mod shares;
mod statements;

use std::fmt;

pub(crate) use law::{Draw, LAWS, Law, Outcomes};
pub(crate) use piece::Piece;
use quisim_core::lang;
pub(crate) use statements::Statement;

/// The trimmed parts between the separators that stand outside brackets and quotes. `None` if those are not closed.
pub(crate) fn split<'a>(text: &'a str, separators: &[char]) -> Option<Vec<&'a str>> {
    let (mut parts, mut start, mut depth, mut quote) = (Vec::new(), 0, 0_usize, None);
    let mut letters = text.char_indices();
    while let Some((offset, letter)) = letters.next() {
        match (quote, letter) {
            (Some(_), '\\') => drop(letters.next()),
            (Some(open), _) => quote = quote.filter(|_| letter != open),
            (None, '"' | '\'' | '`') => quote = Some(letter),
            (None, '(' | '[' | '{') => depth += 1,
            (None, ')' | ']' | '}') => depth = depth.checked_sub(1)?,
            (None, _) if depth == 0 && separators.contains(&letter) => {
                parts.push(text[start..offset].trim());
                start = offset + letter.len_utf8();
            }
            _ => {}
        }
    }
    parts.push(text[start..].trim());
    (depth == 0 && quote.is_none()).then_some(parts)
}

/// A formula that is one call and nothing else.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Call {
    pub function: String,
    pub arguments: Vec<String>,
}

impl Call {
    pub fn read(formula: &str) -> Option<Self> {
        let (function, rest) = formula.trim().split_once('(')?;
        let arguments = split(rest.strip_suffix(')')?, &[','])?.into_iter().map(str::to_owned).collect();
        lang::is_id(function.trim()).then(|| Self { function: function.trim().to_owned(), arguments })
    }
}

impl fmt::Display for Call {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}({})", self.function, self.arguments.join(", "))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_one_whole_call_is_taken_apart() {
        let arguments = |formula| Call::read(formula).map(|call| call.arguments.join("|"));
        assert_eq!(arguments(" TRIA(1,MAX(2, 3), TS('a,\\')')) ").unwrap(), "1|MAX(2, 3)|TS('a,\\')')");
        assert!(
            ["EXPO(1) + EXPO(2)", "2 * EXPO(1)", "EXPO((1)", "EXPO(1", "(1)"].iter().all(|it| arguments(it).is_none())
        );
    }
}
