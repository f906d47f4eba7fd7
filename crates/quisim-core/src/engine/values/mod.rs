//! The values of the measures, and the wires between blocks.

mod initial;
mod read;
mod send;

use std::cell::{Cell, RefCell};

use super::bulk::Buffer;
use super::handles::{Feed, Tap};
use super::node::Node;
use super::{BlockId, Driver, Measure, Sim, Stage};
use crate::base::value::{Datum, Survivors, Value};
use crate::declaration::Side;
use crate::graph::{Attributes, Graph, Port};

/// Stands for no wire where one can be left out.
const NO_WIRE: u32 = u32::MAX;

/// The value of every measure, and the wires that leave it.
#[derive(Clone)]
pub(in crate::engine) struct Board {
    measures: Box<[Slot]>,
    first_measure: Box<[u32]>,
    /// The measures that have a buffer.
    buffered: Box<[usize]>,
    /// The inputs' latest values, kept up only for the inputs that need it; see [`holds_value`].
    inputs: Box<[Cell<Value>]>,
    first_input: Box<[u32]>,
    initials: RefCell<Vec<(BlockId, Measure)>>,
    draws: Cell<u64>,
    is_echo: Cell<bool>,
    /// Start-up and a detailed journal need more of a send than calling the receivers.
    is_careful: Cell<bool>,
}

#[derive(Clone)]
struct Slot {
    value: Cell<Value>,
    wires: Box<[Wire]>,
    is_plain: bool,
    is_lasting: bool,
    /// The measure's block, if the watcher is told of its sends.
    watched: Option<BlockId>,
    buffer: Buffer,
}

#[derive(Clone)]
struct Wire {
    block: BlockId,
    port: u32,
    link: u32,
    no_push: bool,
    no_repeats: bool,
}

fn holds_value(graph: &Graph, input: &Port) -> bool {
    input.links.iter().map(|&link| &graph.links[link]).any(|wire| wire.flag("noPull") || wire.flag("noPushRepeats"))
}

impl Board {
    pub fn new(graph: &Graph) -> Self {
        let firsts = |side| -> Box<[u32]> {
            let ends = graph.blocks.iter().scan(0, |end, block| {
                *end += block.ports(side).len() as u32;
                Some(*end)
            });
            std::iter::once(0).chain(ends).collect()
        };
        let ports = |side| graph.blocks.iter().flat_map(move |block| block.ports(side));
        let first_input = firsts(Side::Input);
        let holds: Vec<bool> = ports(Side::Input).map(|input| holds_value(graph, input)).collect();
        let wire = |&link: &usize| {
            let wire = &graph.links[link];
            let (no_push, no_repeats) = (wire.flag("noPush"), wire.flag("noPushRepeats"));
            Wire {
                block: BlockId::new(wire.to.block),
                port: wire.to.port as u32,
                link: link as u32,
                no_push,
                no_repeats,
            }
        };
        let slot = |port: &Port| {
            let wires: Box<[Wire]> = port.links.iter().map(wire).collect();
            let is_plain =
                |wire: &Wire| !wire.no_push && !holds[(first_input[wire.block.index()] + wire.port) as usize];
            Slot {
                value: Cell::new(Value::NAN),
                is_plain: wires.iter().all(is_plain),
                wires,
                is_lasting: false,
                watched: None,
                buffer: Buffer::none(),
            }
        };
        Self {
            measures: ports(Side::Measure).map(slot).collect(),
            buffered: Box::default(),
            first_measure: firsts(Side::Measure),
            inputs: holds.iter().map(|_| Cell::new(Value::UNDEFINED)).collect(),
            first_input,
            initials: RefCell::default(),
            draws: Cell::new(0),
            is_echo: Cell::new(false),
            is_careful: Cell::new(false),
        }
    }

    pub fn measure(&self, block: BlockId, port: usize) -> Measure {
        let slot = self.first_measure[block.index()] + port as u32;
        let Slot { wires, watched, .. } = &self.measures[slot as usize];
        Measure { slot, is_wired: !wires.is_empty() || watched.is_some() }
    }

    pub fn watch(&mut self, block: usize) {
        for slot in &mut self.measures[self.first_measure[block] as usize..self.first_measure[block + 1] as usize] {
            (slot.watched, slot.is_plain) = (Some(BlockId::new(block)), false);
        }
    }

    /// Gives a buffer to each measure that only recorders hear, on inputs that it has to itself.
    pub fn add_buffers(&mut self, graph: &Graph, nodes: &[Node]) {
        let can_wait = |wire: &Wire| {
            let is_alone = graph.target(wire.link as usize).1.links.len() == 1;
            is_alone && nodes[wire.block.index()].behaviour.buffered().and_then(|it| it.bulk_receiver()).is_some()
        };
        let has_buffer = |slot: &Slot| slot.is_plain && !slot.wires.is_empty() && slot.wires.iter().all(can_wait);
        self.buffered = (0..self.measures.len()).filter(|&slot| has_buffer(&self.measures[slot])).collect();
        self.buffered.iter().for_each(|&slot| self.measures[slot].buffer = Buffer::new());
    }

    pub fn only_wire(&self, measure: Measure) -> Option<u32> {
        let slot = self.slot(measure);
        slot.wires.first().filter(|_| slot.is_plain && slot.wires.len() == 1).map(|wire| wire.link)
    }

    pub fn make_lasting(&mut self, measure: Measure) {
        self.measures[measure.slot as usize].is_lasting = true;
    }

    /// Gives `None` for an input without a wire.
    pub fn feed(&self, graph: &Graph, block: BlockId, port: usize) -> Option<Feed> {
        let input = self.first_input[block.index()] + port as u32;
        let port = &graph.blocks[block.index()].ports(Side::Input)[port];
        let wire = *port.links.first()?;
        let link = &graph.links[wire];
        let (block, from) = (BlockId::new(link.from.block), link.from.port);
        let source = Tap { block, port: from as u32, measure: self.measure(block, from).slot, wire: wire as u32 };
        Some(match holds_value(graph, port) {
            true => Feed::Held { input, source: Some(source).filter(|_| !link.flag("noPull")) },
            false => Feed::Pulled(source),
        })
    }

    pub fn keep_values(&self, survivors: &mut Survivors) {
        self.measures.iter().for_each(|slot| survivors.keep(slot.value.get()));
        survivors.keep_cells(&self.inputs);
    }

    pub fn reset(&self) {
        for slot in self.measures.iter().filter(|slot| !slot.is_lasting) {
            slot.value.set(Value::NAN);
        }
        for input in &self.inputs {
            input.set(Value::UNDEFINED);
        }
        self.initials.borrow_mut().clear();
    }

    #[inline(always)]
    fn slot(&self, measure: Measure) -> &Slot {
        &self.measures[measure.slot as usize]
    }

    fn input(&self, wire: &Wire) -> &Cell<Value> {
        &self.inputs[(self.first_input[wire.block.index()] + wire.port) as usize]
    }
}

impl Sim {
    #[inline(always)]
    pub fn value(&self, measure: Measure) -> Value {
        self.board.slot(measure).value.get()
    }

    /// Changes a measure without telling anybody.
    #[inline(always)]
    pub fn store(&self, measure: Measure, value: Value) {
        self.board.slot(measure).value.set(value);
    }

    /// Adds 1 to a counter, without telling anybody, and gives the new count.
    #[inline(always)]
    pub fn count(&self, measure: Measure) -> f64 {
        let counter = &self.board.slot(measure).value;
        counter.set(Value::plain(counter.get().raw() + 1.0));
        counter.get().raw()
    }

    #[inline]
    pub fn measure(&self, block: usize, port: usize) -> Measure {
        self.board.measure(BlockId::new(block), port)
    }
}

impl Driver {
    /// A measure's stored value, or a list of those of its copies. Looking at it changes nothing.
    pub fn measure_value(&self, block: usize, port: usize) -> Datum {
        let value = |block: usize| {
            // A supply that nothing heeds stores its counts only for those who look.
            if self.behaviour(block).supplier().is_some() {
                self.behaviour(block).stage(self, Stage::Inspect);
            }
            self.pool.datum(self.value(self.measure(block, port)))
        };
        self.graph.blocks[block]
            .copies
            .clone()
            .map_or_else(|| value(block), |copies| Datum::List(copies.map(value).collect()))
    }
}
