//! The syntax tree. It is lossless through its spans: the text stays the document, and the tree points into it.

use crate::base::diagnostic::{Diagnostic, Span};
use crate::base::value::Datum;

#[derive(Clone, Debug, Default)]
pub struct Syntax {
    /// In the order of the text, including what could be recovered of broken items.
    pub items: Vec<Item>,
    pub errors: Vec<Diagnostic>,
}

/// `Type { key: value; ... }`
#[derive(Clone, Debug)]
pub struct Item {
    pub kind: Name,
    pub properties: Vec<Property>,
    /// From the type's name through the closing brace.
    pub span: Span,
}

#[derive(Clone, Debug)]
pub struct Name {
    pub text: String,
    pub span: Span,
}

/// `key: value`
#[derive(Clone, Debug)]
pub struct Property {
    pub key: Name,
    pub value: Expression,
    pub value_span: Span,
}

#[derive(Clone, Debug)]
pub enum Expression {
    Constant(Datum),
    Reference(Reference),
    /// A syntax error has been reported for it.
    Broken,
}

/// `id`, `id.socket` or `id.socket[index]`
#[derive(Clone, Debug)]
pub struct Reference {
    pub id: Name,
    pub socket: Option<Name>,
    pub index: Option<usize>,
}

impl Item {
    pub fn property(&self, key: &str) -> Option<&Property> {
        self.properties.iter().find(|property| property.key.text == key)
    }
}
