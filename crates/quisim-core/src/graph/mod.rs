//! A model's blocks and links with their names resolved: as written, in a [`Diagram`], and as run, in a [`Graph`].

mod block;
mod instance;
mod level;
mod setting;
mod subscripts;
pub mod walk;

use std::ops::Deref;
use std::sync::Arc;

pub(crate) use block::Origin;
pub use block::{Block, Naming, Port};
pub use instance::{Instance, Opening, Parameter, WrittenEnd};
pub use level::Level;
use serde::{Deserialize, Serialize};
pub(crate) use setting::Pieced;
pub use setting::{Expansion, Setting};
pub(crate) use subscripts::{Axes, Index, Subscripts};

use crate::base::diagnostic::Span;
use crate::base::value::{Datum, rounded};
use crate::declaration::{Attribute, LINK_ATTRIBUTES, Role, Side, WIRE_ATTRIBUTES};
use crate::script::library::{Calendar, Unit};

/// Blocks and links are in the order of the text, and are known by their indices.
#[derive(Clone, Debug, Default)]
pub struct Structure {
    pub blocks: Vec<Block>,
    pub links: Vec<Link>,
}

/// The blocks and links that the text stands for: each instance is followed by its own, with ids such as `triage.desk`.
/// Advice, theory and results refer to this. The editor and the pictures show a [`Level`] of it.
#[derive(Clone, Debug, Default)]
pub struct Diagram(pub(crate) Structure);

/// What the engine runs. It begins with the blocks and links of the diagram, under the same indices. Those of
/// the copies for subscripts follow, and then those of the formulas.
#[derive(Debug, Default)]
pub(crate) struct Graph {
    structure: Structure,
    written_blocks: usize,
    written_links: usize,
    /// For each link of a copy, the one in the diagram.
    copied_links: Vec<usize>,
    pub subscripts: Subscripts,
    /// Whether a State can take an entity out of a Queue.
    pub has_recall: bool,
    pub has_downtime: bool,
}

impl Graph {
    pub fn new(structure: Structure, diagram: &Diagram, subscripts: Subscripts, copied_links: Vec<usize>) -> Self {
        let has_downtime = diagram.blocks.iter().any(|block| block.role() == Role::Downtime);
        let has_recall = diagram.blocks.iter().any(|block| block.flag("recall") && block.is_linked("outEntity"));
        let (written_blocks, written_links) = (diagram.blocks.len(), diagram.links.len());
        Self { structure, written_blocks, written_links, copied_links, subscripts, has_recall, has_downtime }
    }

    /// The blocks that the diagram has too.
    pub fn written(&self) -> &[Block] {
        &self.blocks[..self.written_blocks]
    }

    /// Whether a link is in the text, or a copy of one that is.
    pub fn is_written(&self, link: usize) -> bool {
        link < self.written_links + self.copied_links.len()
    }

    /// The link of the diagram that a link is, or is a copy of.
    pub fn written_link(&self, link: usize) -> usize {
        link.checked_sub(self.written_links).and_then(|copy| self.copied_links.get(copy)).copied().unwrap_or(link)
    }

    /// The block that a block is, or is a formula of. That may be a copy.
    pub fn host(&self, block: usize) -> usize {
        self.blocks[block].origin.map_or(block, |origin| origin.block)
    }

    /// The block of the diagram that a block is, or is a formula or a copy of.
    pub fn owner(&self, block: usize) -> usize {
        self.blocks[self.host(block)].original.unwrap_or(self.host(block))
    }

    /// The formulas that run in a block, each with the wire from it.
    pub fn formulas_of(&self, block: usize) -> impl Iterator<Item = (usize, Origin)> {
        self.blocks[block].links(Side::Input).filter_map(|wire| Some((wire, self.source(wire).0.origin?)))
    }
}

impl Deref for Diagram {
    type Target = Structure;

    fn deref(&self) -> &Structure {
        &self.0
    }
}

impl Deref for Graph {
    type Target = Structure;

    fn deref(&self) -> &Structure {
        &self.structure
    }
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
    /// The ends as the text names them; see [`WrittenEnd`].
    pub named: [End; 2],
    /// The instance that it is in.
    pub scope: Option<usize>,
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
            None => self.default_of(name),
        }
    }

    /// What an attribute is while the text does not set it.
    fn default_of(&self, name: &str) -> Datum {
        self.attribute(name).map(Attribute::default_value).unwrap_or_default()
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

impl Attributes for Link {
    fn settings(&self) -> &[Setting] {
        &self.settings
    }

    fn attribute(&self, name: &str) -> Option<&'static Attribute> {
        self.kind.attributes().find(|attribute| attribute.name == name)
    }
}

impl LinkKind {
    pub fn named(name: &str) -> Option<Self> {
        [Self::Pipe, Self::Wire].into_iter().find(|kind| kind.name() == name)
    }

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

    /// The instances of the Submodel that has this index in the syntax tree.
    pub fn instances_of(&self, definition: usize) -> impl Iterator<Item = usize> {
        let is_one = move |block: &Block| block.instance.as_ref().is_some_and(|it| it.definition == definition);
        (0..self.blocks.len()).filter(move |&block| is_one(&self.blocks[block]))
    }

    /// The blocks inside an instance, at any depth, that hold entities. Another block has none.
    pub fn holders_in(&self, block: usize) -> impl Iterator<Item = usize> {
        let inside = self.blocks[block].instance.iter().flat_map(|instance| instance.contents.clone());
        inside.filter(|&inner| self.blocks[inner].role().holds_entities())
    }

    /// The parts of a block's dotted id from the last to the first: each with its block, and its offset in the id.
    pub(crate) fn id_parts(&self, block: usize) -> impl Iterator<Item = (usize, usize, &str)> {
        std::iter::successors(Some(block), |&block| self.blocks[block].scope).map(|part| {
            let block = &self.blocks[part];
            (part, block.id.len() - block.own_id().len(), block.own_id())
        })
    }

    /// What tables call a block: its name, after those of the instances that it is in. Without labels that is its id.
    pub fn title(&self, block: usize) -> String {
        self.title_within(block, usize::MAX)
    }

    /// For sentences: the same, with the innermost instance alone.
    pub fn short_title(&self, block: usize) -> String {
        self.title_within(block, 2)
    }

    fn title_within(&self, block: usize, most_parts: usize) -> String {
        let parts: Vec<&Block> = self.id_parts(block).take(most_parts).map(|(part, ..)| &self.blocks[part]).collect();
        if parts.iter().all(|part| part.label().is_none()) {
            return self.blocks[block].id.clone();
        }
        parts.iter().rev().map(|part| part.own_name()).collect::<Vec<_>>().join(" › ").replace(char::is_control, " ")
    }

    /// The Population whose chart a State or a Transition is in.
    pub fn population_of(&self, block: usize) -> Option<usize> {
        let before = |block: usize| {
            self.blocks[block]
                .port("inlet")
                .into_iter()
                .flat_map(|(_, inlet)| &inlet.links)
                .map(|&pipe| self.links[pipe].from.block)
        };
        walk::breadth_first([block], before).find(|&block| self.blocks[block].role() == Role::Population)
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

    /// A time of a run that stands at `now`: on the clock if Steering has a unit.
    pub fn moment(&self, time: f64, now: f64) -> String {
        self.calendar().and_then(|calendar| calendar.moment(time, now)).unwrap_or_else(|| rounded(time))
    }

    /// A length of time, with Steering's unit.
    pub fn span(&self, length: f64) -> String {
        rounded(length) + &self.unit().map(|unit| format!(" {}", unit.symbol())).unwrap_or_default()
    }

    /// The entity attribute by which the overview is split.
    pub fn group_by(&self) -> Option<std::sync::Arc<str>> {
        Some(self.steering()?.1.text("groupBy")).filter(|name| !name.is_empty())
    }

    /// Whether an active Downtime has the block as its target.
    pub fn can_fail(&self, block: usize) -> bool {
        let mut users = self.blocks[block].named_by.iter().map(|&user| &self.blocks[user]);
        users.any(|user| user.role() == Role::Downtime && user.flag("active") && user.named("target").eq([block]))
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

    /// The blocks at the far ends of the links on one side of a block, socket by socket.
    pub fn neighbours(&self, block: usize, side: Side) -> impl Iterator<Item = usize> {
        let is_source = matches!(side, Side::Outlet | Side::Measure);
        let links = self.blocks[block].links(side).map(|link| &self.links[link]);
        links.map(move |link| if is_source { link.to.block } else { link.from.block })
    }

    pub(crate) fn has_pipe_cycle(&self) -> bool {
        walk::first_loop(self.blocks.len(), |block| self.neighbours(block, Side::Outlet)).is_some()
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
