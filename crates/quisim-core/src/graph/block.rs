//! One block, with its settings and its ports.

use std::ops::Range;
use std::sync::Arc;

use super::Instance;
use super::{Attributes, Setting};
use crate::base::diagnostic::Span;
use crate::base::value::Datum;
use crate::declaration::{Attribute, Declaration, Evaluation, Role, Shown, Side, Socket};
use crate::math::random::Stream;
use crate::script::library::Calendar;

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
    /// The blocks that its attributes name, in the order of the text.
    pub namings: Vec<Naming>,
    /// The blocks whose attributes name it.
    pub named_by: Vec<usize>,
    /// The instance that it is in.
    pub scope: Option<usize>,
    /// Only if it is one.
    pub instance: Option<Arc<Instance>>,
    /// Only in the diagram of a [`super::Level`], for a block of the top level that is seen from inside an instance.
    pub is_outside: bool,
    pub(crate) ports: [Vec<Port>; 4],
    /// Only in a graph, for the block that runs a formula. That has the id and the item of the block it is written in.
    pub(crate) origin: Option<Origin>,
    /// Only in a graph, for a block with dimensions. Its copies run in its place, and it keeps no more than its sockets.
    pub(crate) copies: Option<Range<usize>>,
    /// Only in a graph: the block of the diagram that this is a copy of, or a stand-in for.
    pub(crate) original: Option<usize>,
}

/// A block that an attribute names, as `uses` does a Resource.
#[derive(Clone, Debug)]
pub struct Naming {
    pub attribute: &'static str,
    pub block: usize,
    /// For each part of the id, its block and its place in the model's text.
    pub(crate) places: Vec<(usize, Option<Span>)>,
}

/// Where a formula is written.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Origin {
    pub block: usize,
    pub attribute: &'static str,
    /// Its place among the [`Datum::leaves`] of the attribute's value.
    pub leaf: usize,
    pub evaluation: Evaluation,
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
    /// Only in the diagram of a [`super::Level`], on an instance: the id of the Port that this is.
    pub alias: Option<Arc<str>>,
    /// Only there, too: the id of a Port that leads to this socket.
    pub exposed_as: Option<Arc<str>>,
}

impl Attributes for Block {
    fn settings(&self) -> &[Setting] {
        &self.settings
    }

    fn attribute(&self, name: &str) -> Option<&'static Attribute> {
        self.declaration.attribute(name)
    }

    fn default_of(&self, name: &str) -> Datum {
        let implied = (self.declaration.implied)(name, &|other| self.setting(other).map(|setting| &setting.value));
        implied.or_else(|| self.attribute(name).map(Attribute::default_value)).unwrap_or_default()
    }
}

impl Block {
    /// It has no id and no ports yet.
    pub(crate) fn new(
        (type_number, declaration): (usize, &'static Declaration),
        item: usize,
        span: Span,
        settings: Vec<Setting>,
    ) -> Self {
        let (id, namings, named_by, ports) = Default::default();
        Self {
            declaration,
            type_number,
            id,
            has_id: false,
            item,
            span,
            settings,
            namings,
            named_by,
            ports,
            scope: None,
            instance: None,
            is_outside: false,
            origin: None,
            copies: None,
            original: None,
        }
    }

    /// For what concerns one type alone. Otherwise ask [`Block::role`].
    pub fn is(&self, declaration: &Declaration) -> bool {
        self.declaration == declaration
    }

    /// What people call it: its label, or else its id.
    pub fn name(&self) -> &str {
        self.label().unwrap_or(&self.id)
    }

    pub fn label(&self) -> Option<&str> {
        match &self.setting("label")?.value {
            Datum::Text(label) if !label.trim().is_empty() => Some(label),
            _ => None,
        }
    }

    /// Without the ids of the instances that it is in.
    pub fn own_id(&self) -> &str {
        self.id.rsplit_once('.').map_or(&self.id, |(_, own)| own)
    }

    /// Its label, or else its own id.
    pub fn own_name(&self) -> &str {
        self.label().unwrap_or(self.own_id())
    }

    /// As in the text.
    pub fn type_name(&self) -> &str {
        self.instance.as_ref().map_or(self.declaration.name, |instance| &instance.submodel)
    }

    /// An instance is named by the code inside it, also if its id is made up.
    pub(crate) fn can_be_named(&self) -> bool {
        self.has_id || self.instance.is_some()
    }

    /// What a `seed` of its own stands for. Each instance draws other numbers from the same seed.
    pub(crate) fn own_seed(&self, seed: u64) -> u64 {
        match self.id.split('[').next().and_then(|id| id.rsplit_once('.')) {
            Some((instance, _)) if seed > 0 => Stream::key(&format!("{instance}:{seed}")).max(1),
            _ => seed,
        }
    }

    pub fn has_dimensions(&self) -> bool {
        self.named("dimensions").next().is_some()
    }

    /// Whether the canvas of its level has it.
    pub fn is_on_canvas(&self) -> bool {
        !self.is_outside && self.role() != Role::Scenery
    }

    pub fn role(&self) -> Role {
        if self.copies.is_some() { Role::Note } else { self.declaration.role }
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

    /// The index of a measure by either of its names, or else of the first one.
    pub fn measure(&self, name: Option<&str>) -> Option<usize> {
        self.ports(Side::Measure)
            .iter()
            .position(|port| name.is_none_or(|name| port.name() == name || port.short_name() == name))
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

    /// The formula that an attribute is set to, unless a wire wins over it.
    pub fn formula(&self, attribute: &str) -> Option<&Arc<str>> {
        let setting =
            self.setting(attribute).filter(|setting| self.declaration.is_formula(setting.attribute, &setting.value))?;
        let Datum::Text(formula) = &setting.value else { return None };
        self.wire_into(attribute).is_none().then_some(formula)
    }

    /// Whether an attribute gets its value in the run, from a wire or a formula.
    pub fn varies(&self, attribute: &str) -> bool {
        self.wire_into(attribute).is_some() || self.formula(attribute).is_some()
    }

    /// The blocks that an attribute names.
    pub fn named(&self, attribute: &str) -> impl Iterator<Item = usize> {
        self.namings.iter().filter(move |naming| naming.attribute == attribute).map(|naming| naming.block)
    }

    /// Whether the port is drawn without the user asking for it.
    pub fn shows(&self, port: &Port) -> bool {
        let is_used = |name: &&str| {
            let changed = self.setting(name).is_some_and(|setting| setting.value != setting.attribute.default_value());
            changed || self.wire_into(name).is_some()
        };
        !port.links.is_empty()
            || port.alias.is_some()
            || port.exposed_as.is_some()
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
    pub(crate) fn new(socket: &'static Socket, index: Option<usize>, ordinal: usize) -> Self {
        Self { socket, index, ordinal, links: Vec::new(), alias: None, exposed_as: None }
    }

    /// As in the text: `outlet`, `parameters[2]`.
    pub fn name(&self) -> String {
        match self.index {
            Some(index) => format!("{}[{index}]", self.socket.name),
            None => self.alias.as_deref().unwrap_or(self.socket.name).to_owned(),
        }
    }

    /// As code may also spell a measure: `load` for `measureLoad`.
    pub fn short_name(&self) -> String {
        let name = self.name();
        match name.strip_prefix("measure").filter(|rest| rest.starts_with(|it: char| it.is_ascii_uppercase())) {
            Some(rest) => rest[..1].to_lowercase() + &rest[1..],
            None => name,
        }
    }

    /// As on the canvas: `O`, `O1`, `P[2]`.
    pub fn label(&self) -> String {
        let label = self.alias.as_deref().filter(|alias| *alias != self.socket.name).unwrap_or(self.socket.label);
        match self.index {
            Some(_) if self.socket.side.carries_entities() => format!("{label}{}", self.ordinal),
            Some(_) => format!("{label}[{}]", self.ordinal),
            None => label.to_owned(),
        }
    }
}
