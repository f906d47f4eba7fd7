//! Setting attributes.

use quisim_core::base::diagnostic::Splice;
use quisim_core::base::limits;
use quisim_core::base::value::Datum;
use quisim_core::declaration::Side;
use quisim_core::graph::{Attributes, Block, Port};
use quisim_core::lang;

use super::Refusal;
use crate::document::{Document, Part};

/// Sets an attribute or, with `None`, gives it back its default.
pub(crate) fn set(document: &mut Document, part: Part, name: &str, value: Option<&Datum>) -> Result<(), Refusal> {
    let diagram = document.diagram();
    let attribute = match part {
        Part::Block(block) => diagram.blocks[block].attribute(name),
        Part::Link(link) => diagram.links[link].attribute(name),
    };
    if let Part::Block(block) = part
        && diagram.blocks[block].instance.as_ref().is_some_and(|it| it.parameter(name).is_some())
    {
        write(document, diagram.blocks[block].item, name, value);
        return Ok(());
    }
    let attribute = attribute.ok_or_else(|| format!("There is no attribute {name}."))?;
    let accept = |value| match part {
        Part::Block(block) => diagram.blocks[block].declaration.accept(attribute, value),
        Part::Link(_) => attribute.accept(value),
    };
    let value = value.map(accept).transpose();
    let value = value.map_err(|wanted| format!("{name} must be {wanted}."))?;

    let item = document.item(part);
    let written = item.properties.iter().find(|property| attribute.answers_to(&property.key.text));
    let key = written.map_or(attribute.name, |property| &property.key.text);
    let mut splices = match &value {
        Some(value) => lang::set_property(document.text(), item, key, &lang::write_constant(value)),
        None => lang::remove_property(document.text(), item, key),
    };
    if let Part::Block(block) = part {
        let count = value.unwrap_or_else(|| attribute.default_value()).number() as usize;
        splices.extend(follow_count(document, &diagram.blocks[block], attribute.name, count)?);
    }
    document.edit(&splices);
    Ok(())
}

/// Sets or removes a property of any item, by its index in the syntax tree, whether the value fits or not.
pub(crate) fn write(document: &mut Document, item: usize, key: &str, value: Option<&Datum>) {
    let (text, item) = (document.text(), &document.draft().syntax.items[item]);
    document.edit(&match value {
        Some(value) => lang::set_property(text, item, key, &lang::write_constant(value)),
        None => lang::remove_property(text, item, key),
    });
}

/// Sets an attribute so that the value counts: wires into it go.
pub(crate) fn set_unwired(
    document: &mut Document,
    block: usize,
    name: &str,
    value: Option<&Datum>,
) -> Result<(), Refusal> {
    let wires = document.diagram().blocks[block].input_for(name).into_iter().flat_map(|(_, port)| &port.links);
    let splices = lang::remove_items(document.text(), wires.map(|&wire| document.item(Part::Link(wire))));
    document.edit(&splices);
    set(document, Part::Block(block), name, value)
}

/// Sets lengths on the canvas, which are kept whole.
pub(crate) fn set_numbers(document: &mut Document, part: Part, numbers: &[(&str, f32)]) {
    document.edit(&number_splices(document, part, numbers));
}

pub(super) fn number_splices(document: &Document, part: Part, numbers: &[(&str, f32)]) -> Vec<Splice> {
    // A Parameter may be called x or width, and then the property is its value.
    let instance =
        if let Part::Block(block) = part { document.diagram().blocks[block].instance.as_ref() } else { None };
    let finite = numbers
        .iter()
        .filter(|(name, number)| number.is_finite() && instance.is_none_or(|it| it.parameter(name).is_none()));
    let properties: Vec<_> = finite.map(|&(name, number)| (name, whole(number))).collect();
    lang::set_properties(document.text(), document.item(part), &properties)
}

pub(super) fn whole(number: f32) -> String {
    // Adding zero turns -0 into 0.
    lang::write_constant(&Datum::Number(f64::from(number.round()) + 0.0))
}

/// Keeps each link on its socket when `attribute` counts sockets, which may renumber those after them.
fn follow_count(document: &Document, block: &Block, attribute: &str, count: usize) -> Result<Vec<Splice>, Refusal> {
    let mut splices = Vec::new();
    if block.declaration.sockets.iter().all(|socket| socket.count != Some(attribute)) {
        return Ok(splices);
    }
    if count > limits::SOCKETS_ON_A_BLOCK {
        return Err(format!("A block has at most {} sockets of one kind.", limits::SOCKETS_ON_A_BLOCK));
    }
    let count_of = |name: &str| if name == attribute { count } else { block.count(name) };
    for side in Side::ALL {
        for port in block.ports(side).iter().filter(|port| port.index.is_some() && !port.links.is_empty()) {
            let index = index_with_counts(block, port, count_of)
                .ok_or_else(|| format!("{} is still linked. Remove its link first.", port.label()))?;
            if port.index != Some(index) {
                let key = if side.is_source() { "from" } else { "to" };
                let end = format!("{}.{}[{index}]", block.id, port.socket.name);
                let items = port.links.iter().map(|&link| document.item(Part::Link(link)));
                splices.extend(items.flat_map(|item| lang::set_property(document.text(), item, key, &end)));
            }
        }
    }
    Ok(splices)
}

/// The index of the socket with this port's label.
fn index_with_counts(block: &Block, port: &Port, count_of: impl Fn(&str) -> usize) -> Option<usize> {
    let is_namesake = |other: &&Port| other.socket.name == port.socket.name && other.socket.label == port.socket.label;
    let namesakes = block.ports(port.socket.side).iter().filter(is_namesake);
    let ordinal = namesakes.take_while(|other| other.index != port.index).count();
    let labels = (block.declaration.sockets.iter().filter(|socket| socket.name == port.socket.name))
        .flat_map(|socket| std::iter::repeat_n(socket.label, socket.count.map_or(0, &count_of)));
    labels.enumerate().filter(|(_, label)| *label == port.socket.label).nth(ordinal).map(|(index, _)| index)
}
