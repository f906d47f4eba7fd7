//! Turns the diagram into the graph that is run.
//!
//! Each formula becomes a block of its own, wired to the block that it is written in. So one that is followed sends as
//! a Function would, and one that is read for each use answers as a Function would.

use super::copies::Copier;
use crate::agents;
use crate::base::diagnostic::Diagnostic;
use crate::base::value::Datum;
use crate::blocks::{self, types};
use crate::declaration::Role;
use crate::declaration::{Evaluation, Side, Socket};
use crate::graph::Subscripts;
use crate::graph::{Attributes, Block, Diagram, End, Graph, Link, LinkKind, Origin, Port, Setting, Structure};
use crate::script::Program;

/// The input that a block gets for a formula whose attribute has none.
static FORMULA_INPUT: Socket = Socket::wire_input("formula", "", "formula", "");

pub(super) fn flatten(text: &str, diagram: &Diagram, errors: &mut Vec<Diagnostic>) -> Graph {
    let (mut structure, subscripts) = (diagram.0.clone(), Subscripts::of(diagram));
    let copied_links = Copier { text, subscripts: &subscripts, model: &mut structure, errors }.expand();
    for owner in 0..structure.blocks.len() {
        let block = &structure.blocks[owner];
        let has_formula = |it: &Setting| {
            block.declaration.evaluation(it.attribute).is_some()
                && it.value.leaves().iter().any(|leaf| matches!(leaf, Datum::Text(_)))
        };
        if block.copies.is_none() && block.settings.iter().any(has_formula) {
            add_formulas(text, &block.clone(), owner, &mut structure);
        }
    }
    Graph::new(structure, diagram, subscripts, copied_links)
}

fn add_formulas(text: &str, block: &Block, owner: usize, structure: &mut Structure) {
    for setting in &block.settings {
        let attribute = setting.attribute.name;
        let Some(evaluation) = evaluation(block, setting) else { continue };
        let input = block.input_for(attribute);
        if input.is_some() && matches!(setting.value, Datum::Text(_)) {
            structure.blocks[owner].settings.retain(|it| it.attribute.name != attribute);
        }
        let texts = setting.value.leaves().into_iter().enumerate().filter(|(_, leaf)| matches!(leaf, Datum::Text(_)));
        for ((leaf, formula), code) in texts.zip(setting.split(text, &blocks::formula_type().1.attributes[0])) {
            if block.declaration.is_formula(setting.attribute, formula) && block.wire_into(attribute).is_none() {
                let origin = Origin { block: owner, attribute, leaf, evaluation };
                add_formula(structure, origin, input.map(|(port, _)| port), code);
            }
        }
    }
}

fn evaluation(block: &Block, setting: &Setting) -> Option<Evaluation> {
    let (usual, name) = (block.declaration.evaluation(setting.attribute)?, setting.attribute.name);
    Some(match block.role() {
        _ if block.is(types::RESULT) && block.flag("timeAverage") => Evaluation::Followed,
        // A trigger that is the same for all agents is followed as any formula is.
        Role::Transition if name != "timeout" && agents::triggers(block) == [name] => {
            if Program::mentions_self(&setting.value.to_string()) { Evaluation::KeptUp } else { Evaluation::Followed }
        }
        _ => usual,
    })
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
