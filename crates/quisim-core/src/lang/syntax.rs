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
    /// The index of the Submodel that it stands in. That comes before it among the items.
    pub parent: Option<usize>,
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

impl Syntax {
    /// The items inside a Submodel.
    pub fn inside(&self, submodel: usize) -> &[Item] {
        let rest = &self.items[submodel + 1..];
        &rest[..rest.partition_point(|item| item.parent == Some(submodel))]
    }

    /// The innermost item that a place in the text belongs to.
    pub fn item_at(&self, offset: usize) -> Option<usize> {
        let last = self.items.partition_point(|item| item.span.start <= offset).checked_sub(1)?;
        [last].into_iter().chain(self.items[last].parent).find(|&item| offset <= self.items[item].span.end)
    }
}

impl Item {
    /// The words in its texts, by which it may name a block or a Parameter.
    pub fn words(&self) -> impl Iterator<Item = &str> {
        let values = self.properties.iter().filter_map(|property| match &property.value {
            Expression::Constant(value) => Some(value),
            _ => None,
        });
        let texts = values.flat_map(Datum::leaves).filter_map(|leaf| match leaf {
            Datum::Text(text) => Some(text),
            _ => None,
        });
        texts.flat_map(|text| text.split(|letter: char| !letter.is_alphanumeric() && !matches!(letter, '_' | '$')))
    }

    pub fn mentions(&self, word: &str) -> bool {
        self.words().any(|it| it == word)
    }

    /// The only type of item that holds others.
    pub const SUBMODEL: &str = "Submodel";
    pub const PARAMETER: &str = "Parameter";
    pub const PORT: &str = "Port";
    /// An item of any other type is a block or an instance.
    pub const NOT_BLOCKS: [&str; 5] = ["Pipe", "Wire", Self::SUBMODEL, Self::PARAMETER, Self::PORT];

    /// `None` unless it is written, and is a name.
    pub fn id(&self) -> Option<&Name> {
        match &self.property("id")?.value {
            Expression::Reference(reference) if reference.socket.is_none() => Some(&reference.id),
            _ => None,
        }
    }

    /// `None` unless the property is written, and is a constant.
    pub fn constant(&self, key: &str) -> Option<&Datum> {
        if let Expression::Constant(value) = &self.property(key)?.value { Some(value) } else { None }
    }

    pub fn property(&self, key: &str) -> Option<&Property> {
        self.properties.iter().find(|property| property.key.text == key)
    }
}
