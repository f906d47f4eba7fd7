//! Turns the diagram into the graph that is run.
//!
//! Each formula becomes a block of its own, wired to the block that it is written in. So one that is followed sends as
//! a Function would, and one that is read for each use answers as a Function would.

use crate::base::value::Datum;
use crate::blocks::{self, types};
use crate::declaration::{Evaluation, Side, Socket};
use crate::graph::{Attributes, Block, Diagram, End, Graph, Link, LinkKind, Origin, Port, Setting, Structure};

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
            let texts =
                setting.value.leaves().into_iter().enumerate().filter(|(_, leaf)| matches!(leaf, Datum::Text(_)));
            for ((leaf, formula), code) in texts.zip(setting.split(text, &blocks::formula_type().1.attributes[0])) {
                if block.declaration.is_formula(setting.attribute, formula) && block.wire_into(attribute).is_none() {
                    let origin = Origin { block: owner, attribute, leaf, evaluation };
                    add_formula(&mut structure, origin, input.map(|(port, _)| port), code);
                }
            }
        }
    }
    Graph::new(structure, diagram)
}

fn add_formula(structure: &mut Structure, origin: Origin, input: Option<usize>, code: Setting) {
    let (type_number, declaration) = blocks::formula_type();
    let (index, wire) = (structure.blocks.len(), structure.links.len());
    let owner = &mut structure.blocks[origin.block];
    let inputs = &mut owner.ports[Side::Input as usize];
    let port = input.unwrap_or_else(|| {
        inputs.push(Port::new(&FORMULA_INPUT, None, 0));
        inputs.len() - 1
    });
    inputs[port].links.push(wire);
    let (span, scope) = (code.span.clone(), owner.scope);
    let mut block = Block::new((type_number, declaration), owner.item, span.clone(), vec![code]);
    (block.id, block.scope, block.origin) = (owner.id.clone(), scope, Some(origin));
    block.ports[Side::Measure as usize] =
        vec![Port { links: vec![wire], ..Port::new(&declaration.sockets[0], None, 0) }];
    let (from, to) = (End { block: index, port: 0 }, End { block: origin.block, port });
    structure.links.push(Link {
        kind: LinkKind::Wire,
        from,
        to,
        named: [from, to],
        scope,
        item: block.item,
        span,
        settings: Vec::new(),
    });
    structure.blocks.push(block);
}
