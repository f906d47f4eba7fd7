//! Where values come from and where they go, through the blocks that only work them out.

use std::collections::HashSet;

use super::Subject;
use crate::blocks::types;
use crate::declaration::{Group, Side};
use crate::graph::{Attributes, Block, Port};
use crate::names::Compiled;
use crate::script::{Program, Site};

/// A value is followed through no more blocks, so that a huge model is still checked quickly.
const MOST_FOLLOWED: usize = 200;

/// An input that is read anew for each entity.
pub(super) struct Use<'a> {
    pub block: &'a Block,
    pub attribute: &'static str,
    /// The wire by which the value sets out, unless it is read by name.
    pub first_wire: Option<usize>,
}

pub(super) fn is_constant(block: &Block) -> bool {
    block.is(types::NUMBER_INPUT) || (block.is(types::NUMBER) && !block.varies("value"))
}

impl<'a> Subject<'a> {
    pub(super) fn index(&self, block: &Block) -> usize {
        self.diagram.blocks.element_offset(block).expect("advice looks at the blocks of the diagram")
    }

    pub(super) fn program(&self, block: &Block) -> Option<&'a Program> {
        let index = self.index(block);
        let first = self.draft.graph.blocks[index].copies.as_ref().map_or(index, |copies| copies.start);
        let prepared = self.draft.prepared.get(first)?.as_ref()?;
        Some(&prepared.downcast_ref::<Compiled>()?.program)
    }

    pub(super) fn sites(&self, block: &Block) -> &'a [Site] {
        self.program(block).map_or(&[], Program::sites)
    }

    /// The measure that a function of the library or a bare name stands for.
    pub(super) fn named(&self, site: &Site) -> Option<(&'a Block, &'a Port)> {
        let name = site.text(0).filter(|_| site.function.subject.is_some())?;
        let (bindings, blocks) = (&self.draft.bindings, &self.diagram.blocks);
        let (block, measure) = (&blocks[bindings.block_of(name)?], bindings.split(name).1);
        Some((block, &block.ports(Side::Measure)[block.measure(measure)?]))
    }

    /// Whether it hands on what it works out from its inputs, and keeps nothing.
    pub(super) fn is_formula(&self, block: &Block) -> bool {
        block.is(types::NUMBER) || (block.is(types::FUNCTION) && self.program(block).is_some_and(|it| !it.remembers()))
    }

    /// The inputs for each entity whose reads get to a block.
    pub(super) fn uses(&self, block: usize) -> Vec<Use<'a>> {
        let (diagram, mut uses) = (self.diagram, Vec::new());
        let users = self.users.get_or_init(|| {
            let mut users = vec![Vec::new(); diagram.blocks.len()];
            self.draft.readings().for_each(|reference| users[reference.used].push(reference.user));
            users
        });
        let hands_on = |block: &Block| self.is_formula(block) || block.declaration.group == Group::Random;
        let (mut open, mut seen) = (vec![(block, None)], HashSet::from([block]));
        while let Some((source, first_wire)) = open.pop().filter(|_| seen.len() < MOST_FOLLOWED) {
            for wire in diagram.blocks[source].links(Side::Measure) {
                let ((target, input), index) = (diagram.target(wire), diagram.links[wire].to.block);
                let first_wire = if source == block { Some(wire) } else { first_wire };
                match input.socket.attribute {
                    _ if input.links[0] != wire => {}
                    Some(attribute @ ("duration" | "renegeDuration" | "selectedOutlet" | "value"))
                        if target.declaration.group == Group::Entity =>
                    {
                        uses.push(Use { block: target, attribute, first_wire });
                    }
                    _ => open.extend((hands_on(target) && seen.insert(index)).then_some((index, first_wire))),
                }
            }
            let named = users[source].iter().filter(|&&user| hands_on(&diagram.blocks[user]) && seen.insert(user));
            open.extend(named.map(|&user| (user, first_wire)));
        }
        uses
    }

    /// A block, and those whose values have a part in what it gives when it is read.
    pub(super) fn contributors(&self, block: &'a Block) -> Vec<&'a Block> {
        let (mut open, mut seen, mut found) = (vec![block], HashSet::new(), Vec::new());
        while let Some(block) = open.pop().filter(|_| found.len() < MOST_FOLLOWED) {
            if seen.insert(&block.id) {
                found.push(block);
                if block.declaration.group == Group::Value {
                    open.extend(block.links(Side::Input).map(|wire| self.diagram.source(wire).0));
                    open.extend(self.sites(block).iter().filter_map(|site| Some(self.named(site)?.0)));
                }
            }
        }
        found
    }

    pub(super) fn draws(&self, block: &Block) -> bool {
        block.declaration.group == Group::Random || self.program(block).is_some_and(Program::may_draw)
    }

    /// Whether it makes its target's code run or its value go on.
    pub(super) fn triggers(&self, wire: usize) -> bool {
        let (block, input) = self.diagram.target(wire);
        let is_triggering = input.index.is_some_and(|index| index < block.count("numParameters"));
        (block.is(types::NUMBER) || (block.is(types::FUNCTION) && is_triggering))
            && !self.diagram.links[wire].flag("noPush")
    }
}
