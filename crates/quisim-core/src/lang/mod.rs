//! The model's text: its syntax, edits of it, and its formatter. Knows no block type.

mod syntax;

pub use syntax::{Expression, Item, Name, Property, Reference, Syntax};

pub fn parse(_text: &str) -> Syntax {
    unimplemented!()
}
