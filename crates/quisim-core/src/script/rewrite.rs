//! What is inserted into the user's text before boa runs it. None of it changes what the code means.

use super::tokens::{Kind, Token};

/// In every name that we add.
pub(super) const OUR_MARK: &str = "$quisim";

/// Counts a step. boa's own limits hold for one call only, so branching recursion would escape them, and a
/// long-lived generator would use them up.
pub(super) const STEP_COUNTER: &str = "$quisimStep";

/// What to insert at which offset. Those at one offset go in in their order.
pub(super) type Insertions = Vec<(usize, String)>;

/// Every loop round and every call counts a step; the counter returns `undefined`.
pub(super) fn insertions(tokens: &[Token]) -> Insertions {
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
