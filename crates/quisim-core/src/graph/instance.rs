//! What an instance of a Submodel has beyond an ordinary block.

use super::End;
use crate::base::value::Datum;
use crate::declaration::{Declaration, Side};

#[derive(Clone, Debug)]
pub struct Instance {
    /// The id of its Submodel.
    pub submodel: String,
    /// The Submodel's index in the syntax tree.
    pub definition: usize,
    pub parameters: Vec<Parameter>,
    pub ports: Vec<Opening>,
    /// The blocks inside, at any depth, by their indices in the whole diagram.
    pub contents: std::ops::Range<usize>,
    /// The types of its own blocks, in their order.
    pub types: Vec<&'static Declaration>,
}

#[derive(Clone, Debug)]
pub struct Parameter {
    pub name: String,
    /// Its index in the syntax tree.
    pub item: usize,
    pub default: Option<Datum>,
    /// As the instance writes it.
    pub value: Option<Datum>,
}

/// What the language calls a Port: a socket inside, which links reach under another name.
#[derive(Clone, Debug)]
pub struct Opening {
    pub name: String,
    /// Its index in the syntax tree.
    pub item: usize,
    pub side: Side,
    pub end: WrittenEnd,
}

/// A socket as the text names it, which may be a Port, and the socket that this comes down to.
#[derive(Clone, Copy, Debug)]
pub struct WrittenEnd {
    /// For an instance, the port is an index into [`Instance::ports_on`].
    pub named: End,
    pub real: End,
}

impl Instance {
    pub fn ports_on(&self, side: Side) -> impl Iterator<Item = &Opening> {
        self.ports.iter().filter(move |port| port.side == side)
    }

    pub fn parameter(&self, name: &str) -> Option<&Parameter> {
        self.parameters.iter().find(|parameter| parameter.name == name)
    }
}

impl Parameter {
    pub fn present(&self) -> Datum {
        self.value.clone().or(self.default.clone()).unwrap_or_default()
    }
}
