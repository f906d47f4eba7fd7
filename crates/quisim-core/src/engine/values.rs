//! Sending and reading values over wires.

use std::cell::{Cell, RefCell};
use std::hint::cold_path;

use super::bulk::Buffer;
use super::wiring::{Feed, Node, Source};
use super::{BlockId, Detail, Happening, Input, Measure, Phase, Sim, Stage};
use crate::declaration::Side;
use crate::graph::{Attributes, Graph, Port};
use crate::value::{Datum, Value};

/// Stands for no wire where one can be left out.
const NO_WIRE: u32 = u32::MAX;

/// The value of every measure, and the wires that leave it.
#[derive(Clone)]
pub(super) struct Board {
    measures: Box<[Slot]>,
    first_measure: Box<[u32]>,
    /// The measures that have a buffer.
    buffered: Box<[usize]>,
    /// Kept up only for the inputs that need it; see [`holds_value`].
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
    /// Its block, if the companion is told of its sends.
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
            is_alone && nodes[wire.block.index()].behaviour.bulk_receiver().is_some()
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

    /// `None` for an input without a wire.
    pub fn feed(&self, graph: &Graph, block: BlockId, port: usize) -> Option<Feed> {
        let input = self.first_input[block.index()] + port as u32;
        let port = &graph.blocks[block.index()].ports(Side::Input)[port];
        let wire = *port.links.first()?;
        let link = &graph.links[wire];
        let (block, from) = (BlockId::new(link.from.block), link.from.port);
        let source = Source { block, port: from as u32, measure: self.measure(block, from).slot, wire: wire as u32 };
        Some(match holds_value(graph, port) {
            true => Feed::Held { input, source: Some(source).filter(|_| !link.flag("noPull")) },
            false => Feed::Pulled(source),
        })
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

    /// Sends a measure's stored value.
    #[inline(always)]
    pub fn send(&self, measure: Measure) {
        if measure.is_wired {
            let slot = self.board.slot(measure);
            self.send_slot(slot, slot.value.get());
        }
    }

    /// Stores two measures, then sends them.
    #[inline(always)]
    pub fn emit_both(&self, first: (Measure, Value), second: (Measure, Value)) {
        let slot = self.board.slot(second.0);
        slot.value.set(second.1);
        self.emit(first.0, first.1);
        if second.0.is_wired {
            self.send_slot(slot, second.1);
        }
    }

    /// Stores and sends.
    #[inline(always)]
    pub fn emit(&self, measure: Measure, value: Value) {
        let slot = self.board.slot(measure);
        slot.value.set(value);
        if measure.is_wired {
            self.send_slot(slot, value);
        }
    }

    #[inline(always)]
    fn send_slot(&self, slot: &Slot, value: Value) {
        if value.raw().is_nan() || !slot.buffer.push(self.now(), value.raw()) {
            cold_path();
            self.send_now(slot);
        }
    }

    #[inline(always)]
    fn hand_over(&self, slot: &Slot) {
        if slot.buffer.has_records() {
            self.drain_buffer(slot);
        }
    }

    #[inline(never)]
    fn drain_buffer(&self, slot: &Slot) {
        slot.buffer.drain(|records| {
            for wire in &slot.wires {
                if let Some(receiver) = self.node(wire.block).behaviour.bulk_receiver() {
                    receiver.receive_all(wire.port as usize, records);
                }
            }
        });
    }

    /// Hands over what the buffers hold, and says whether they are used from now on.
    pub(super) fn set_buffering(&self, is_on: bool) {
        for slot in self.board.buffered.iter().map(|&slot| &self.board.measures[slot]) {
            self.hand_over(slot);
            slot.buffer.switch(is_on && !self.board.is_careful.get());
        }
    }

    #[inline(never)]
    fn send_now(&self, slot: &Slot) {
        if !slot.is_plain || self.board.is_careful.get() {
            return self.send_carefully(slot, NO_WIRE);
        }
        self.hand_over(slot);
        let value = slot.value.get();
        for wire in &slot.wires {
            self.node(wire.block).behaviour.receive(self, wire.port as usize, value);
        }
    }

    #[inline(never)]
    fn send_carefully(&self, slot: &Slot, except: u32) {
        self.hand_over(slot);
        slot.watched.into_iter().for_each(|block| self.touch(block));
        let value = slot.value.get();
        for wire in slot.wires.iter().filter(|wire| wire.link != except) {
            let input = self.board.input(wire);
            if self.is_outranked(wire) || wire.no_repeats && input.get().same(value) {
                continue;
            }
            input.set(value);
            self.note(Detail::All, |sim| Happening::Sent { wire: wire.link as usize, value: sim.pool.datum(value) });
            let receiver = &self.node(wire.block).behaviour;
            if wire.no_push {
                receiver.store(self, wire.port as usize, value);
            } else {
                receiver.receive(self, wire.port as usize, value);
            }
        }
    }

    /// Of the initial values for one input, the priority wire's wins.
    fn is_outranked(&self, wire: &Wire) -> bool {
        self.phase() <= Phase::Starting && {
            let rivals = &self.graph.blocks[wire.block.index()].ports(Side::Input)[wire.port as usize].links;
            let mut ahead = rivals.iter().take_while(|&&link| link as u32 != wire.link);
            ahead.any(|&link| {
                let from = self.graph.links[link].from;
                !self.value(self.board.measure(BlockId::new(from.block), from.port)).is_missing()
            })
        }
    }

    pub(super) fn update_care(&self) {
        self.board.is_careful.set(self.phase() <= Phase::Starting || self.detail() == Detail::All);
        self.are_moves_watched.set(self.detail() > Detail::Nothing || self.companion.is_some());
    }

    /// Asks the input's wire for a value, or gives its constant.
    #[inline(always)]
    pub fn read(&self, input: &Input) -> Value {
        match input.feed {
            Feed::Pulled(source) => self.pull(source),
            Feed::Constant(value) => value,
            Feed::Held { input, source } => self.read_held(input, source),
        }
    }

    #[inline]
    pub fn measure(&self, block: usize, port: usize) -> Measure {
        self.board.measure(BlockId::new(block), port)
    }

    /// Reads a measure as if over a wire.
    pub fn ask_measure(&self, block: usize, port: usize) -> Value {
        self.behaviour(block).answer(self, port, NO_WIRE).unwrap_or_else(|| self.value(self.measure(block, port)))
    }

    /// What a read would give; see [`super::Behaviour::preview`].
    pub fn preview(&self, input: &Input) -> Option<Value> {
        match input.feed {
            Feed::Pulled(Source { block, port, .. }) | Feed::Held { source: Some(Source { block, port, .. }), .. } => {
                self.node(block).behaviour.preview(self, port as usize)
            }
            _ => Some(self.peek(input)),
        }
    }

    #[inline(always)]
    fn pull(&self, Source { block, port, measure, wire }: Source) -> Value {
        let answer = self.node(block).behaviour.answer(self, port as usize, wire);
        answer.unwrap_or_else(|| {
            cold_path();
            self.board.measures[measure as usize].value.get()
        })
    }

    #[cold]
    fn read_held(&self, input: u32, source: Option<Source>) -> Value {
        let held = &self.board.inputs[input as usize];
        source.inspect(|&source| held.set(self.pull(source)));
        held.get()
    }

    /// Also tells whether a variate was drawn for the answer.
    #[inline]
    pub fn read_noting_draws(&self, input: &Input) -> (Value, bool) {
        let before = self.draws();
        let value = self.read(input);
        (value, self.draws() != before)
    }

    /// Stops the run if the answer is no number, and then gives NaN.
    #[inline(always)]
    pub fn read_number(&self, input: &Input) -> f64 {
        let value = self.read(input);
        if value.raw().is_nan() { self.number_or_fail(input, value) } else { value.raw() }
    }

    /// A negative duration counts as 0.
    #[inline(always)]
    pub fn read_duration(&self, input: &Input) -> f64 {
        let duration = self.read_number(input);
        if duration > 0.0 { duration } else { 0.0 }
    }

    /// Counts up with every variate.
    #[inline]
    pub fn draws(&self) -> u64 {
        self.board.draws.get()
    }

    /// Says that a variate was drawn other than by [`Sim::answer_with_draw`].
    #[inline]
    pub fn count_draw(&self) {
        self.board.draws.set(self.draws() + 1);
    }

    /// Stores a variate that was drawn for a read over `wire`, and sends it on the measure's other wires.
    #[inline(always)]
    pub fn answer_with_draw(&self, measure: Measure, value: Value, wire: u32) {
        self.answer_only_reader(measure, value, wire);
        self.send_aside(measure, wire, true);
    }

    /// The same for a measure that has no other wire.
    #[inline(always)]
    pub fn answer_only_reader(&self, measure: Measure, value: Value, wire: u32) {
        self.count_draw();
        if self.detail() == Detail::All && wire != NO_WIRE {
            self.note(Detail::All, move |sim| Happening::Drawn { wire: wire as usize, value: sim.pool.datum(value) });
        }
        self.store(measure, value);
    }

    /// Sends what a read over `wire` has produced to everybody but the reader.
    #[inline(always)]
    pub fn send_aside(&self, measure: Measure, wire: u32, is_drawn: bool) {
        let slot = self.board.slot(measure);
        if !matches!(&*slot.wires, [only] if only.link == wire && slot.is_plain) {
            self.send_to_others(slot, wire, is_drawn);
        }
    }

    #[inline(never)]
    fn send_to_others(&self, slot: &Slot, reader: u32, is_drawn: bool) {
        let was_echo = self.board.is_echo.replace(is_drawn || self.is_echo());
        self.send_carefully(slot, reader);
        self.board.is_echo.set(was_echo);
    }

    /// Whether the value now arriving stems from a draw made for another reader.
    pub fn is_echo(&self) -> bool {
        self.board.is_echo.get()
    }

    /// In [`Stage::Reset`]: stores a value that is sent at the block's turn during start-up.
    pub fn set_initial(&self, block: BlockId, measure: Measure, value: Value) {
        self.store(measure, value);
        if measure.is_wired {
            self.board.initials.borrow_mut().push((block, measure));
        }
    }

    pub(super) fn store_initials(&self) {
        for &(_, measure) in self.board.initials.borrow().iter() {
            let slot = self.board.slot(measure);
            for wire in slot.wires.iter().filter(|wire| !self.is_outranked(wire)) {
                // Or else the initial send would look like a repeat.
                if !wire.no_repeats {
                    self.board.input(wire).set(slot.value.get());
                }
                self.node(wire.block).behaviour.store(self, wire.port as usize, slot.value.get());
            }
        }
    }

    pub(super) fn send_initials(&self) {
        let initials = self.board.initials.borrow();
        let mut initials = initials.iter().peekable();
        for (index, node) in self.nodes.iter().enumerate() {
            while let Some(&(_, measure)) = initials.next_if(|(block, _)| block.index() == index) {
                self.send(measure);
            }
            node.behaviour.stage(self, Stage::Announce);
        }
    }

    /// The initial values that are known before an edition has been planned.
    pub(super) fn send_lasting_initials(&self) {
        for &(_, measure) in self.board.initials.borrow().iter() {
            if self.board.slot(measure).is_lasting {
                self.send(measure);
            }
        }
    }

    pub fn lasting_values(&self) -> Vec<Datum> {
        let lasting = self.board.measures.iter().filter(|slot| slot.is_lasting);
        lasting.map(|slot| self.pool.datum(slot.value.get())).collect()
    }

    pub fn set_lasting_values(&self, values: &[Datum]) {
        for (slot, value) in self.board.measures.iter().filter(|slot| slot.is_lasting).zip(values) {
            slot.value.set(self.pool.value(value));
        }
    }

    /// For looking only: a measure's stored value.
    pub fn measure_value(&self, block: usize, port: usize) -> Datum {
        self.pool.datum(self.value(self.measure(block, port)))
    }

    /// What an input holds, without reading it.
    pub fn peek(&self, input: &Input) -> Value {
        match input.feed {
            Feed::Constant(value) => value,
            Feed::Held { input, .. } => self.board.inputs[input as usize].get(),
            Feed::Pulled(source) => self.board.measures[source.measure as usize].value.get(),
        }
    }
}
