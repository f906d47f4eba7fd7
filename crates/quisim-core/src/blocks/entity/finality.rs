//! Whether a Decide's S can ever change for an entity that waits before it. In doubt it can.

use crate::blocks::types;
use crate::declaration::{Role, Side};
use crate::engine::Parts;
use crate::graph::{Attributes, Block, End, Graph};
use crate::names::Compiled;
use crate::script::Program;
use crate::script::library::Action;

/// The most blocks that are looked at for one Decide, which keeps loading linear.
const REACH: usize = 200;

/// Attributes that change while their entity waits.
const RESTLESS: [&str; 4] = ["lastWait", "meterTime", "remainingDuration", "innerEntitiesLength"];

/// Which answers to a read of S are the last word on an entity, that has no other way to go.
#[derive(Clone, Copy, Default)]
pub(super) struct Finality {
    drawn: bool,
    read: bool,
}

/// What a value may depend on, from the least to the most changeable.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Origin {
    Constant,
    /// The waiting entity's attributes, or a draw that stays with it.
    Entity,
    /// Something that changes, but is only found out by a new read.
    Read,
    /// Something that may be sent at any time.
    Send,
}

struct Search<'a> {
    parts: &'a Parts<'a>,
    /// The blocks that an offer passes on its way to the Decide.
    passages: Vec<usize>,
    steps: usize,
}

impl Finality {
    pub fn of(parts: &Parts) -> Self {
        let Some(passages) = only_way_in(parts.graph, parts.me.index()) else { return Self::default() };
        let mut search = Search { parts, passages: passages.clone(), steps: 0 };
        let mut earlier_choices = passages.iter().map(|&block| &parts.graph.blocks[block]);
        let chooses = |block: &Block| block.is(types::DECIDE) || block.is(types::ROUTE);
        if earlier_choices.any(|block| chooses(block) && search.inputs(block) > Origin::Entity) {
            return Self::default();
        }
        let origin = search.inputs(parts.block);
        Self { drawn: origin < Origin::Send, read: origin == Origin::Entity }
    }

    pub fn holds(self, is_drawn: bool) -> bool {
        if is_drawn { self.drawn } else { self.read }
    }
}

/// The passages before a Decide. `None` if an entity that it refuses may have another way out of its holder.
fn only_way_in(graph: &Graph, decide: usize) -> Option<Vec<usize>> {
    let (mut passages, mut open) = (Vec::new(), vec![decide]);
    while let Some(block) = open.pop() {
        for pipe in graph.blocks[block].links(Side::Inlet) {
            let (index, (sender, outlet)) = (graph.links[pipe].from.block, graph.source(pipe));
            let has_side_exit = sender.is_linked("outRenege") || sender.is_linked("outEvict");
            if outlet.links.len() > 1 || has_side_exit || passages.len() > REACH {
                return None;
            }
            let may_lack_room = sender.wire_into("capacity").is_some() || sender.number("capacity") == 0.0;
            let passes = sender.role() == Role::Passage || sender.role() == Role::Line && may_lack_room;
            if passes && index != decide && !passages.contains(&index) {
                passages.push(index);
                open.push(index);
            }
        }
    }
    Some(passages)
}

impl Search<'_> {
    fn inputs(&mut self, block: &Block) -> Origin {
        let graph = self.parts.graph;
        block.links(Side::Input).map(|wire| self.measure(graph.links[wire].from)).max().unwrap_or(Origin::Constant)
    }

    fn measure(&mut self, end: End) -> Origin {
        let block = &self.parts.graph.blocks[end.block];
        self.steps += 1;
        if self.steps > REACH {
            Origin::Send
        } else if block.role() == Role::Random {
            if end.port == 0 { Origin::Entity } else { self.inputs(block) }
        } else if block.is(types::NUMBER) {
            self.inputs(block)
        } else if block.is(types::GET) && self.passages.contains(&end.block) {
            self.attribute(block)
        } else if block.is(types::FUNCTION)
            && let Some(compiled) = self.parts.prepared_of::<Compiled>(end.block)
        {
            self.inputs(block).max(code(block, &compiled.program))
        } else {
            Origin::Send
        }
    }

    /// A Get's value, which a Set on the same way may write anew at each offer.
    fn attribute(&mut self, get: &Block) -> Origin {
        let (graph, name) = (self.parts.graph, get.text("attribute"));
        if get.wire_into("attribute").is_some() || RESTLESS.contains(&&*name) {
            return Origin::Send;
        }
        if self.passages.iter().any(|&block| graph.blocks[block].is(types::ASSIGN)) {
            return Origin::Send;
        }
        let may_write = |block: &&Block| {
            block.is(types::SET) && (block.wire_into("attribute").is_some() || block.text("attribute") == name)
        };
        let writers: Vec<&Block> = self.passages.iter().map(|&block| &graph.blocks[block]).filter(may_write).collect();
        let is_rewritten = writers.into_iter().any(|writer| self.inputs(writer) > Origin::Entity);
        if is_rewritten { Origin::Send } else { Origin::Entity }
    }
}

fn code(function: &Block, program: &Program) -> Origin {
    let of_site = program.sites().iter().map(|site| match site.function.action {
        _ if site.function.is_constant() => Origin::Constant,
        Action::Draw(_) => Origin::Entity,
        Action::Time => Origin::Read,
        _ => Origin::Send,
    });
    let may_remember = program.carries_state() || !function.text("init").trim().is_empty();
    let own = match () {
        () if function.flag("deferredEvaluation") => Origin::Send,
        () if may_remember => Origin::Read,
        () => Origin::Constant,
    };
    of_site.fold(own, Origin::max)
}
