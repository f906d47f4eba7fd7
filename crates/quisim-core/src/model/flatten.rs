//! Turns the diagram into the graph that is run.
//!
//! Each formula becomes a block of its own, wired to the block that it is written in. So one that is followed sends as
//! a Function would, and one that is read for each use answers as a Function would.

use crate::base::diagnostic::Span;
use crate::base::value::Datum;
use crate::blocks::{self, types};
use crate::declaration::{Evaluation, Side, Socket};
use crate::graph::{Attributes, Block, Diagram, End, Graph, Link, LinkKind, Origin, Port, Setting, Structure};
use crate::lang;

/// The input that a block gets for a formula whose attribute has none.
static FORMULA_INPUT: Socket = Socket::wire_input("formula", "", "formula", "");

pub(super) fn flatten(text: &str, diagram: &Diagram) -> Graph {
    let mut structure = diagram.0.clone();
    for (owner, block) in diagram.blocks.iter().enumerate() {
        for setting in &block.settings {
            let attribute = setting.attribute.name;
            let Some(evaluation) = block.declaration.evaluation(setting.attribute) else { continue };
            let evaluation =
                if block.is(types::RESULT) && block.flag("timeAverage") { Evaluation::Followed } else { evaluation };
            let input = block.input_for(attribute);
            if input.is_some() && matches!(setting.value, Datum::Text(_)) {
                structure.blocks[owner].settings.retain(|it| it.attribute.name != attribute);
            }
            let leaves = setting.value.leaves().into_iter().enumerate();
            let formulas = leaves.filter(|(_, leaf)| {
                block.declaration.is_formula(setting.attribute, leaf) && block.wire_into(attribute).is_none()
            });
            for ((leaf, formula), span) in formulas.zip(lang::strings_in(text, setting.span.clone())) {
                let origin = Origin { block: owner, attribute, leaf, evaluation };
                add_formula(&mut structure, origin, input.map(|(port, _)| port), formula.clone(), span);
            }
        }
    }
    Graph::new(structure, diagram)
}

fn add_formula(structure: &mut Structure, origin: Origin, input: Option<usize>, formula: Datum, span: Span) {
    let (type_number, declaration) = blocks::formula_type();
    let (index, wire) = (structure.blocks.len(), structure.links.len());
    let owner = &mut structure.blocks[origin.block];
    let inputs = &mut owner.ports[Side::Input as usize];
    let port = input.unwrap_or_else(|| {
        inputs.push(Port { socket: &FORMULA_INPUT, index: None, ordinal: 0, links: Vec::new() });
        inputs.len() - 1
    });
    inputs[port].links.push(wire);
    let settings = vec![Setting { attribute: &declaration.attributes[0], value: formula, span: span.clone() }];
    let mut block = Block::new((type_number, declaration), owner.item, span.clone(), settings);
    (block.id, block.origin) = (owner.id.clone(), Some(origin));
    block.ports[Side::Measure as usize] =
        vec![Port { socket: &declaration.sockets[0], index: None, ordinal: 0, links: vec![wire] }];
    let (from, to) = (End { block: index, port: 0 }, End { block: origin.block, port });
    structure.links.push(Link { kind: LinkKind::Wire, from, to, item: block.item, span, settings: Vec::new() });
    structure.blocks.push(block);
}
