//! Making and changing pipes and wires.

use super::branches::{Rule, SELECTOR, set_rule};
use quisim_core::base::value::Datum;
use quisim_core::declaration::{Aggregation, Declaration, Group, Role, Side, Socket};
use quisim_core::graph::{Attributes, Block, Diagram, LinkKind, Port};
use quisim_core::lang;

use super::Refusal;
use super::attributes::set;
use super::blocks::MEND_FIRST;
use super::names::ensure_id;
use crate::document::{Document, Part};

/// A place where a link can end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Plug {
    pub block: usize,
    pub side: Side,
    pub slot: Slot,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Slot {
    Port(usize),
    /// One more indexed socket, which comes with the link.
    New,
}

impl Plug {
    /// The source and the target of a link.
    pub fn ends(diagram: &Diagram, link: usize) -> [Self; 2] {
        let link = &diagram.links[link];
        [(link.from, link.kind.source_side()), (link.to, link.kind.target_side())].map(|(end, side)| Self {
            block: end.block,
            side,
            slot: Slot::Port(end.port),
        })
    }

    pub fn port(self, diagram: &Diagram) -> Option<&Port> {
        match self.slot {
            Slot::Port(port) => diagram.blocks[self.block].ports(self.side).get(port),
            Slot::New => None,
        }
    }

    /// The socket's name, such as `line.outlet`.
    pub fn name(self, diagram: &Diagram) -> String {
        let id = &diagram.blocks[self.block].id;
        match self.port(diagram) {
            Some(port) => format!("{id}.{}", port.name()),
            None if self.side.is_source() => format!("new output of {id}"),
            None => format!("new input of {id}"),
        }
    }
}

/// A link's name, such as `Pipe from door.outlet to line.inlet`.
pub(crate) fn link_name(diagram: &Diagram, link: usize) -> String {
    let [from, to] = Plug::ends(diagram, link).map(|end| end.name(diagram));
    format!("{} from {from} to {to}", diagram.links[link].kind.name())
}

/// The indexed socket of which a side can get one more.
pub(crate) fn growing_socket(block: &Block, side: Side) -> Option<&'static Socket> {
    if block.instance.is_some() {
        return None;
    }
    let sockets = block.declaration.sockets;
    let last = block.ports(side).iter().rev().map(|port| port.socket).find(|socket| socket.count.is_some());
    let socket = last.or_else(|| sockets.iter().find(|socket| socket.side == side && socket.count.is_some()))?;
    let follows_inputs = sockets.iter().any(|input| input.side == Side::Input && input.count == socket.count);
    (side != Side::Measure || !follows_inputs).then_some(socket)
}

/// Where a link goes that is dropped on the block as a whole.
pub(crate) fn best_slot(block: &Block, side: Side) -> Option<Slot> {
    let shown = || block.ports(side).iter().enumerate().filter(|(_, port)| block.shows(port));
    let free = || shown().filter(|(_, port)| port.links.is_empty());
    let slot = |(index, _): (usize, &Port)| Slot::Port(index);
    if growing_socket(block, side).is_some() {
        return Some(free().find(|(_, port)| port.index.is_some()).map_or(Slot::New, slot));
    }
    match side {
        Side::Input => free().find(|(_, port)| port.socket.attribute == Some("duration")).or_else(|| free().next()),
        _ => None,
    }
    .or_else(|| shown().next())
    .map(slot)
}

/// Why a link dragged from `start` cannot end at `end`.
pub(crate) fn misfit(diagram: &Diagram, start: Plug, end: Plug) -> Option<Refusal> {
    let wanted = start.side.counterpart();
    if end.side.carries_entities() != wanted.carries_entities() {
        return Some(if wanted.carries_entities() {
            "A pipe carries entities, so it joins two green sockets. This silver one is for values.".into()
        } else {
            "A wire carries values, so it joins two silver sockets. This green one is for entities.".into()
        });
    }
    if end.side != wanted {
        let (both, edge) = if end.side.is_source() { ("outputs", "left") } else { ("inputs", "right") };
        return Some(format!("These are both {both}. Drop it on {}, on the {edge} of a block.", wanted.noun()));
    }
    let roles = [start, end].map(|plug| diagram.blocks[plug.block].role());
    let is_continuous = roles.iter().any(|role| role.is_continuous());
    let is_pair = matches!(roles, [Role::Stock, Role::Flow] | [Role::Flow, Role::Stock]);
    if wanted.carries_entities() && is_continuous && !is_pair && !roles.contains(&Role::Instance) {
        return Some("A pipe joins a Stock to a Flow. For entities that fill a Stock, see EVENTFLOW in Info.".into());
    }
    let is_linked = start.port(diagram)?.links.iter().any(|&link| Plug::ends(diagram, link).contains(&end));
    is_linked.then(|| "These two are linked already.".into())
}

/// Makes a new link, or moves the loose end of one that stays at `start`.
pub(crate) fn link(document: &mut Document, loosened: Option<usize>, start: Plug, end: Plug) -> Result<(), Refusal> {
    match loosened {
        Some(link) => reconnect(document, link, start, end),
        None => connect(document, start, end).map(drop),
    }
}

/// Gives the new link, which has the highest priority at both its sockets.
pub(super) fn connect(document: &mut Document, start: Plug, end: Plug) -> Result<usize, Refusal> {
    let [from, to] = prepare(document, start, end)?;
    let links = &document.diagram().links;
    let kind = if from.side.carries_entities() { LinkKind::Pipe } else { LinkKind::Wire };
    let last = links.iter().rposition(|link| link.kind == kind).or(links.len().checked_sub(1));
    insert_link(document, last, kind, [from, to])
}

/// Moves the end of a link that is not `kept`.
pub(super) fn reconnect(document: &mut Document, link: usize, kept: Plug, end: Plug) -> Result<(), Refusal> {
    if Plug::ends(document.diagram(), link).contains(&end) && end != kept {
        return Ok(());
    }
    let key = document.key(Part::Link(link));
    let [from, to] = prepare(document, kept, end)?;
    let diagram = document.diagram();
    let moved = if kept.side.is_source() { ("to", to.name(diagram)) } else { ("from", from.name(diagram)) };
    let item = document.item(document.part(key).ok_or(MEND_FIRST)?);
    document.edit(&lang::set_properties(document.text(), item, &[moved]));
    Ok(())
}

pub(crate) fn can_splice(declaration: &Declaration) -> bool {
    declaration.group == Group::Entity
        && [Side::Inlet, Side::Outlet].iter().all(|&side| declaration.sockets.iter().any(|socket| socket.side == side))
}

/// As [`can_splice`], for a block that is there, which may be an instance.
pub(crate) fn lets_through(block: &Block) -> bool {
    block.declaration.group == Group::Entity
        && [Side::Inlet, Side::Outlet].iter().all(|&side| !block.ports(side).is_empty())
}

/// Leads a pipe through a block. Its priority stays the same at both its old ends.
pub(crate) fn splice_in(document: &mut Document, pipe: usize, block: usize) -> Result<(), Refusal> {
    let spliced = &document.diagram().blocks[block];
    if !lets_through(spliced) {
        return Err(format!("Entities do not pass through {}, so it cannot go into a pipe.", spliced.type_name()));
    }
    let key = document.key(Part::Link(pipe));
    let [source, target] = Plug::ends(document.diagram(), pipe);
    let first = |side| Plug { block, side, slot: Slot::Port(0) };
    reconnect(document, pipe, source, first(Side::Inlet))?;
    let Some(Part::Link(pipe)) = document.part(key) else { return Err(MEND_FIRST.into()) };
    insert_link(document, Some(pipe), LinkKind::Pipe, [first(Side::Outlet), target]).map(drop)
}

/// Exchanges the priorities of two links.
pub(crate) fn swap(document: &mut Document, first: usize, second: usize) {
    let [first, second] = [first, second].map(|link| document.item(Part::Link(link)));
    document.edit(&lang::swap_items(document.text(), first, second));
}

fn insert_link(
    document: &mut Document,
    after: Option<usize>,
    kind: LinkKind,
    ends: [Plug; 2],
) -> Result<usize, Refusal> {
    let diagram = document.diagram();
    let count = diagram.links.len();
    let item = lang::write_item(kind.name(), &[("from", ends[0].name(diagram)), ("to", ends[1].name(diagram))]);
    let behind = |link| lang::insert_after(document.text(), Some(document.item(Part::Link(link))), &item);
    document.edit(&[after.map_or_else(|| document.appending(&item), behind)]);
    if document.diagram().links.len() > count { Ok(after.map_or(0, |link| link + 1)) } else { Err(MEND_FIRST.into()) }
}

/// Gives both blocks what a link between them needs, and returns its source and its target.
fn prepare(document: &mut Document, start: Plug, end: Plug) -> Result<[Plug; 2], Refusal> {
    if let Some(refusal) = misfit(document.diagram(), start, end) {
        return Err(refusal);
    }
    let [from, to] = if start.side.is_source() { [start, end] } else { [end, start] };
    // The target first: more inputs may renumber its own measures.
    let label = from.port(document.diagram()).map(|port| (port.socket.name, port.label()));
    let to = realise(document, to)?;
    let ports = document.diagram().blocks[from.block].ports(from.side);
    let moved = ports.iter().position(|port| Some((port.socket.name, port.label())) == label);
    let from = realise(document, Plug { slot: moved.map_or(from.slot, Slot::Port), ..from })?;
    let is_selector = to.port(document.diagram()).is_some_and(|port| port.socket.attribute == Some(SELECTOR));
    if let Some(rule) = Rule::of(&document.diagram().blocks[to.block]).filter(|_| is_selector) {
        set_rule(document, to.block, &Rule::Selector(rule.outlets()))?;
    }
    if let Some(attribute) = suiting_average(document.diagram(), from, to) {
        set(document, Part::Block(to.block), attribute, Some(&Datum::Bool(true)))?;
    }
    Ok([from, to])
}

/// Makes sure that the socket exists and that a link can name it.
fn realise(document: &mut Document, plug: Plug) -> Result<Plug, Refusal> {
    let count = document.diagram().blocks.len();
    ensure_id(document, plug.block)?;
    if document.diagram().blocks.len() != count {
        return Err(MEND_FIRST.into());
    }
    if plug.slot != Slot::New {
        return Ok(plug);
    }
    let block = &document.diagram().blocks[plug.block];
    let attribute = growing_socket(block, plug.side).and_then(|socket| socket.count);
    let attribute = attribute.ok_or_else(|| format!("{} cannot have more sockets.", block.id))?;
    let more = Datum::Number(block.number(attribute) + 1.0);
    match Rule::of(block) {
        Some(rule) => set_rule(document, plug.block, &rule.with_another_outlet())?,
        None => set(document, Part::Block(plug.block), attribute, Some(&more))?,
    }
    let ports = document.diagram().blocks[plug.block].ports(plug.side);
    let port = ports.iter().rposition(|port| port.socket.count == Some(attribute)).ok_or(MEND_FIRST)?;
    Ok(Plug { slot: Slot::Port(port), ..plug })
}

/// The flag that a report block which nobody has set up yet needs for this measure.
fn suiting_average(diagram: &Diagram, from: Plug, to: Plug) -> Option<&'static str> {
    let attribute = match from.port(diagram)?.socket.aggregation {
        Aggregation::Arithmetic => return None,
        Aggregation::TimeWeighted => "timeAverage",
        Aggregation::Cumulative => "cumulative",
    };
    let block = &diagram.blocks[to.block];
    let is_fresh = block.ports(Side::Input).iter().all(|port| port.index.is_none() || port.links.is_empty())
        && ["timeAverage", "cumulative"].iter().all(|flag| block.setting(flag).is_none());
    (is_fresh && to.port(diagram)?.index.is_some() && block.attribute(attribute).is_some()).then_some(attribute)
}
