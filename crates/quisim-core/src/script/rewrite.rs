//! What is inserted into the user's text before boa runs it. None of it changes what the code means.

use super::tokens::{Kind, Token};

/// In every name that we add.
pub(super) const OUR_MARK: &str = "$quisim";

/// Counts a step. boa's own limits hold for one call only, so branching recursion would escape them, and a
/// long-lived generator would use them up.
pub(super) const STEP_COUNTER: &str = "$quisimStep";

/// What to insert at which offset. Every loop round and every call counts a step; the counter returns `undefined`.
pub(super) fn insertions(tokens: &[Token]) -> Vec<(usize, String)> {
    let mut insertions = Vec::new();
    let mut in_class_head = false;
    for (index, token) in tokens.iter().enumerate() {
        let previous = tokens[..index].last();
        let next = tokens.get(index + 1);
        match token.text {
            "class" => in_class_head = token.kind == Kind::Keyword && next.is_some_and(|next| next.text != ":"),
            "(" if token.head == "while" => insertions.push((token.end(), format!("{STEP_COUNTER}(),"))),
            ")" if token.head == "for" => insertions.push((token.end(), format!("if({STEP_COUNTER}());else "))),
            "=>" if next.is_some_and(|next| next.text != "{") => {
                insertions.push((token.end(), format!("{STEP_COUNTER}()?0:")));
            }
            // boa has short cuts for two integers, in which 0 / -1 loses its sign, powers round differently and a
            // remainder can panic. It holds a negated number as a float.
            "/" | "%" | "**" if token.kind == Kind::Operator && !is_base_of_power(&tokens[index + 1..]) => {
                insertions.push((token.end(), " - - ".into()));
            }
            "{" if in_class_head => in_class_head = false,
            "{" if previous.is_some_and(precedes_function_body) => {
                let directive = next.filter(|next| matches!(next.text, "'use strict'" | "\"use strict\""));
                insertions.push((directive.unwrap_or(token).end(), format!(";{STEP_COUNTER}();")));
            }
            _ => {}
        }
    }
    insertions
}

fn precedes_function_body(token: &Token) -> bool {
    token.text == "=>" || (token.text == ")" && !matches!(token.head, "if" | "for" | "while" | "switch"))
}

/// Whether the operand that `tokens` start with is followed by `**`, and so may take no sign.
fn is_base_of_power(tokens: &[Token]) -> bool {
    let mut depth = 0;
    for (index, token) in tokens.iter().enumerate() {
        let follows_operand = depth == 0 && tokens[..index].last().is_some_and(Token::ends_operand);
        match token.kind {
            Kind::Open => depth += 1,
            Kind::Close if depth == 0 => return false,
            Kind::Close => depth -= 1,
            Kind::Operator if matches!(token.text, "." | "?.") => {}
            Kind::Operator if matches!(token.text, "++" | "--") && !token.begins_line => {}
            Kind::Operator | Kind::Word | Kind::Keyword if follows_operand => return token.text == "**",
            _ => {}
        }
    }
    false
}
