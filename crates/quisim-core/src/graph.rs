//! A model's blocks and links with their names resolved: as written, in a [`Diagram`], and as run, in a [`Graph`].

use std::ops::Deref;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::base::diagnostic::Span;
use crate::base::value::Datum;
use crate::declaration::{Attribute, Declaration, LINK_ATTRIBUTES, Role, Shown, Side, Socket, WIRE_ATTRIBUTES};
use crate::script::library::{Calendar, Unit};

/// Blocks and links are in the order of the text, and are known by their indices.
#[derive(Clone, Debug, Default)]
pub struct Structure {
    pub blocks: Vec<Block>,
    pub links: Vec<Link>,
}

/// One block or link for each item of the text. The editor, the pictures, advice and theory work on this.
#[derive(Clone, Debug, Default)]
pub struct Diagram(pub(crate) Structure);

/// What the engine runs. It begins with the blocks and links of the diagram, under the same indices.
#[derive(Debug, Default)]
pub(crate) struct Graph(pub Structure);

impl Deref for Diagram {
    type Target = Structure;

    fn deref(&self) -> &Structure {
        &self.0
    }
}

impl Deref for Graph {
    type Target = Structure;

    fn deref(&self) -> &Structure {
        &self.0
    }
}

/// An attribute that the text sets to a value that fits.
#[derive(Clone, Debug)]
pub struct Setting {
    pub attribute: &'static Attribute,
    pub value: Datum,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub struct Block {
    pub declaration: &'static Declaration,
    /// Its type's place in the list of all types.
    pub(crate) type_number: usize,
    /// Unique in the model. Made up if the text gives none, or one that is taken.
    pub id: String,
    pub has_id: bool,
    /// Its index in the syntax tree.
    pub item: usize,
    /// Its type's name in the text.
    pub span: Span,
    pub settings: Vec<Setting>,
    pub(crate) ports: [Vec<Port>; 4],
}

/// One socket of one block.
#[derive(Clone, Debug)]
pub struct Port {
    pub socket: &'static Socket,
    /// The index in `name[index]`.
    pub index: Option<usize>,
    /// The number in its label.
    pub(crate) ordinal: usize,
    /// In priority order: the link defined last comes first.
    pub links: Vec<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LinkKind {
    Pipe,
    Wire,
}

/// `port` is an index into [`Block::ports`] of the side that the link's kind and direction imply.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct End {
    pub block: usize,
    pub port: usize,
}

#[derive(Clone, Debug)]
pub struct Link {
    pub kind: LinkKind,
    pub from: End,
    pub to: End,
    /// Its index in the syntax tree.
    pub item: usize,
    pub span: Span,
    pub settings: Vec<Setting>,
}

/// Typed access to attributes, with their defaults. An attribute that does not exist is `undefined`.
pub trait Attributes {
    fn settings(&self) -> &[Setting];

    fn attribute(&self, name: &str) -> Option<&'static Attribute>;

    fn setting(&self, name: &str) -> Option<&Setting> {
        self.settings().iter().find(|setting| setting.attribute.name == name)
    }

    fn constant(&self, name: &str) -> Datum {
        match self.setting(name) {
            Some(setting) => setting.value.clone(),
            None => self.attribute(name).map(Attribute::default_value).unwrap_or_default(),
        }
    }

    /// NaN where there is neither a value nor a fixed default.
    fn number(&self, name: &str) -> f64 {
        self.constant(name).number()
    }

    fn count(&self, name: &str) -> usize {
        self.number(name) as usize
    }

    fn flag(&self, name: &str) -> bool {
        self.constant(name) == Datum::Bool(true)
    }

    fn text(&self, name: &str) -> Arc<str> {
        match self.constant(name) {
            Datum::Text(text) => text,
            _ => "".into(),
        }
    }

    fn list(&self, name: &str) -> Arc<[Datum]> {
        match self.constant(name) {
            Datum::List(items) => items,
            _ => [].into(),
        }
    }

    fn numbers(&self, name: &str) -> Vec<f64> {
        self.list(name).iter().map(Datum::number).collect()
    }
}

impl Attributes for Block {
    fn settings(&self) -> &[Setting] {
        &self.settings
    }

    fn attribute(&self, name: &str) -> Option<&'static Attribute> {
        self.declaration.attribute(name)
    }
}

impl Attributes for Link {
    fn settings(&self) -> &[Setting] {
        &self.settings
    }

    fn attribute(&self, name: &str) -> Option<&'static Attribute> {
        self.kind.attributes().find(|attribute| attribute.name == name)
    }
}

impl Block {
    /// For what concerns one type alone. Otherwise ask [`Block::role`].
    pub fn is(&self, declaration: &Declaration) -> bool {
        self.declaration == declaration
    }

    pub fn role(&self) -> Role {
        self.declaration.role
    }

    /// Every socket of a side, indexed ones one by one, shown or not.
    pub fn ports(&self, side: Side) -> &[Port] {
        &self.ports[side as usize]
    }

    /// The links on a side, port by port.
    pub(crate) fn links(&self, side: Side) -> impl Iterator<Item = usize> + Clone {
        self.ports(side).iter().flat_map(|port| &port.links).copied()
    }

    /// The first port of this name, with its index on its side.
    pub fn port(&self, name: &str) -> Option<(usize, &Port)> {
        self.ports.iter().find_map(|ports| ports.iter().enumerate().find(|(_, port)| port.socket.name == name))
    }

    pub(crate) fn is_linked(&self, socket: &str) -> bool {
        self.port(socket).is_some_and(|(_, port)| !port.links.is_empty())
    }

    /// The input that drives an attribute, with its index among the inputs.
    pub fn input_for(&self, attribute: &str) -> Option<(usize, &Port)> {
        self.ports(Side::Input).iter().enumerate().find(|(_, port)| port.socket.attribute == Some(attribute))
    }

    /// The priority wire into the input that drives an attribute.
    pub fn wire_into(&self, attribute: &str) -> Option<usize> {
        self.input_for(attribute)?.1.links.first().copied()
    }

    /// Whether the port is drawn without the user asking for it.
    pub fn shows(&self, port: &Port) -> bool {
        let is_used = |name: &&str| {
            let changed = self.setting(name).is_some_and(|setting| setting.value != setting.attribute.default_value());
            changed || self.wire_into(name).is_some()
        };
        !port.links.is_empty()
            || match port.socket.shown {
                Shown::Always => true,
                Shown::OnRequest => false,
                Shown::With(attributes) => attributes.iter().any(is_used),
            }
    }

    pub fn port_help(&self, port: &Port) -> &'static str {
        port.socket.attribute.and_then(|name| self.attribute(name)).map_or(port.socket.help, |attribute| attribute.help)
    }

    /// That of a Steering block with a unit.
    pub fn calendar(&self) -> Option<Calendar> {
        Calendar::new(&self.text("unit"), &self.text("start"))
    }

    /// Where the text sets an attribute, or else where the block begins.
    pub fn span_of(&self, attribute: &str) -> Span {
        self.setting(attribute).map_or(&self.span, |setting| &setting.span).clone()
    }
}

impl Port {
    /// As in the text: `outlet`, `parameters[2]`.
    pub fn name(&self) -> String {
        match self.index {
            Some(index) => format!("{}[{index}]", self.socket.name),
            None => self.socket.name.to_owned(),
        }
    }

    /// As on the canvas: `O`, `O1`, `P[2]`.
    pub fn label(&self) -> String {
        let label = self.socket.label;
        match self.index {
            Some(_) if self.socket.side.carries_entities() => format!("{label}{}", self.ordinal),
            Some(_) => format!("{label}[{}]", self.ordinal),
            None => label.to_owned(),
        }
    }
}

impl LinkKind {
    pub fn name(self) -> &'static str {
        match self {
            Self::Pipe => "Pipe",
            Self::Wire => "Wire",
        }
    }

    pub fn source_side(self) -> Side {
        match self {
            Self::Pipe => Side::Outlet,
            Self::Wire => Side::Measure,
        }
    }

    pub fn target_side(self) -> Side {
        self.source_side().counterpart()
    }

    pub fn attributes(self) -> impl Iterator<Item = &'static Attribute> {
        LINK_ATTRIBUTES.iter().chain(if self == Self::Wire { WIRE_ATTRIBUTES } else { &[] })
    }
}

impl Structure {
    pub fn find(&self, id: &str) -> Option<usize> {
        self.blocks.iter().position(|block| block.id == id)
    }

    /// The Steering block, with its index. A model without errors has at most one.
    pub fn steering(&self) -> Option<(usize, &Block)> {
        self.blocks.iter().enumerate().find(|(_, block)| block.role() == Role::Steering)
    }

    /// `None` unless Steering has a unit.
    pub fn calendar(&self) -> Option<Calendar> {
        self.steering()?.1.calendar()
    }

    pub fn unit(&self) -> Option<Unit> {
        self.calendar().map(|calendar| calendar.unit)
    }

    pub fn source(&self, link: usize) -> (&Block, &Port) {
        let link = &self.links[link];
        self.end(link.from, link.kind.source_side())
    }

    pub fn target(&self, link: usize) -> (&Block, &Port) {
        let link = &self.links[link];
        self.end(link.to, link.kind.target_side())
    }

    fn end(&self, end: End, side: Side) -> (&Block, &Port) {
        let block = &self.blocks[end.block];
        (block, &block.ports(side)[end.port])
    }

    pub(crate) fn has_pipe_cycle(&self) -> bool {
        let pipes = |block: usize, side| self.blocks[block].links(side);
        let mut feeders: Vec<usize> = (0..self.blocks.len()).map(|block| pipes(block, Side::Inlet).count()).collect();
        let mut unfed: Vec<usize> = (0..feeders.len()).filter(|&block| feeders[block] == 0).collect();
        while let Some(block) = unfed.pop() {
            for receiver in pipes(block, Side::Outlet).map(|pipe| self.links[pipe].to.block) {
                feeders[receiver] -= 1;
                unfed.extend((feeders[receiver] == 0).then_some(receiver));
            }
        }
        feeders.iter().any(|&count| count > 0)
    }

    /// What feeds an input, in words such as "line wait"; `None` without a wire.
    pub(crate) fn input_name(&self, input: &Port) -> Option<String> {
        let names: Vec<String> = (input.links.iter().map(|&link| self.source(link)))
            .map(|(block, port)| match port.index {
                Some(_) => format!("{} {}", block.id, port.label()),
                None => format!("{} {}", block.id, port.socket.meaning),
            })
            .collect();
        (!names.is_empty()).then(|| names.join(", "))
    }
}
