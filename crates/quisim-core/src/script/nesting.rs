//! Refuses code whose syntax tree would be too deep: boa parses and compiles by recursion, without a limit.

use super::limits::{BRACKETS, CHAIN};
use super::tokens::{Kind, Token};

/// The inside of one pair of brackets.
#[derive(Default)]
struct Level {
    /// Its commas separate items and are no operators.
    is_list: bool,
    /// Of the current statement or item: its operators and keywords, and the depth of its deepest bracket.
    chain: usize,
    inner: usize,
    /// The depth of the deepest statement or item before.
    deepest: usize,
}

impl Level {
    fn end_item(&mut self) {
        self.deepest = self.deepest.max(self.chain + self.inner);
        (self.chain, self.inner) = (0, 0);
    }
}

/// An error has the offset of its token.
pub(super) fn check(tokens: &[Token]) -> Result<(), (usize, String)> {
    let mut level = Level::default();
    let mut outer: Vec<Level> = Vec::new();
    let mut outer_chains = 0;
    for (index, token) in tokens.iter().enumerate() {
        let previous = tokens[..index].last();
        if previous.is_some_and(|previous| starts_item(previous, token, level.is_list)) {
            level.end_item();
        }
        level.chain += weight(token);
        if token.kind == Kind::Open {
            let is_list = opens_list(previous, token);
            outer_chains += level.chain;
            outer.push(std::mem::replace(&mut level, Level { is_list, ..Level::default() }));
        } else if token.kind == Kind::Close {
            let Some(parent) = outer.pop() else {
                return Err((token.start, format!("this `{}` closes nothing; remove it or open it", token.text)));
            };
            level.end_item();
            outer_chains -= parent.chain;
            level = Level { inner: parent.inner.max(level.deepest), ..parent };
        }
        if outer.len() > BRACKETS {
            let message = format!("brackets nest more than {BRACKETS} deep; move the inner part into a variable");
            return Err((token.start, message));
        }
        if outer_chains + level.chain + level.inner > CHAIN {
            let message = format!("this statement nests more than the limit of {CHAIN} operations; split it up");
            return Err((token.start, message));
        }
    }
    Ok(())
}

/// How many levels the token may add, counted generously where they take much stack.
fn weight(token: &Token) -> usize {
    match token.kind {
        Kind::Word | Kind::Close => 0,
        Kind::Regex => token.text.matches(['(', '[', '|']).count(),
        Kind::Operator if token.text == "=>" => 10,
        // These get brackets before boa sees them.
        Kind::Operator if matches!(token.text, "**" | "**=" | "/=" | "%=") => CHAIN / BRACKETS,
        Kind::Keyword | Kind::Open | Kind::Operator | Kind::Text => 1,
    }
}

fn starts_item(previous: &Token, token: &Token, in_list: bool) -> bool {
    if previous.text == "," {
        return in_list;
    }
    let continues = matches!(token.text, "else" | "catch" | "finally" | "in" | "instanceof" | "of" | "extends");
    let is_word = matches!(token.kind, Kind::Word | Kind::Keyword);
    let after_statement = previous.text == "}" || (token.begins_line && previous.ends_operand());
    !continues && (previous.text == ";" || (is_word && after_statement))
}

fn opens_list(previous: Option<&Token>, bracket: &Token) -> bool {
    match bracket.text {
        "(" => previous.is_some_and(|previous| previous.kind == Kind::Word),
        "[" => previous.is_none_or(|previous| !previous.ends_operand()),
        _ => bracket.holds_properties,
    }
}
