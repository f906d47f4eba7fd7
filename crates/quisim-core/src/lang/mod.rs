//! The model's text: its syntax, edits of it, and its formatter. Knows no block type.

mod edit;
mod format;
mod lexer;
mod lines;
mod literal;
mod mistakes;
mod parser;
#[cfg(test)]
mod property_tests;
mod syntax;

pub use edit::{
    apply, edited, edited_with_comments, insert_after, insert_before, insert_into, remove_items, remove_properties,
    remove_property, replace_item, set_properties, set_property, swap_items, write_item, write_submodel,
};
pub use format::format;
pub use lexer::{Token, TokenKind, is_id, tokens};
pub use lines::{line_and_column, line_around};
pub use literal::write_constant;
pub(crate) use literal::{offset_in_string, strings_in};
pub use parser::{parse, parse_constant};
pub use syntax::{Expression, Item, Name, Property, Reference, Syntax};
