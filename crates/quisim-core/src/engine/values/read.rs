//! Asks an input's source for a value.

use std::hint::cold_path;

use super::NO_WIRE;
use crate::base::value::Value;
use crate::engine::handles::{Feed, Tap};
use crate::engine::{Detail, Entity, Happening, Input, Measure, Sim};

impl Sim {
    /// Asks the input's wire for a value, or gives its constant.
    #[inline(always)]
    pub fn read(&self, input: &Input) -> Value {
        match input.feed {
            Feed::Pulled(source) => self.pull(source),
            Feed::Constant(value) => value,
            Feed::Held { input, source } => self.read_held(input, source),
        }
    }

    /// Reads inputs for an entity, which their formulas know as `entity`.
    #[inline(always)]
    pub fn handling<T>(&self, entity: Entity, read: impl FnOnce() -> T) -> T {
        self.with_handled(Some(entity), read)
    }

    pub fn without_entity<T>(&self, read: impl FnOnce() -> T) -> T {
        self.with_handled(None, read)
    }

    #[inline(always)]
    fn with_handled<T>(&self, entity: Option<Entity>, read: impl FnOnce() -> T) -> T {
        let outer = self.handled.replace(entity);
        let outcome = read();
        self.handled.set(outer);
        outcome
    }

    /// The entity for which an input is being read.
    #[inline]
    pub fn handled(&self) -> Option<Entity> {
        self.handled.get()
    }

    /// Reads a measure as if over a wire.
    pub fn ask_measure(&self, block: usize, port: usize) -> Value {
        self.nodes[block]
            .behaviour
            .on_read(self, port, NO_WIRE)
            .unwrap_or_else(|| self.value(self.measure(block, port)))
    }

    /// What a read of a measure would give, if its block works something out for a read.
    pub fn preview_measure(&self, block: usize, port: usize) -> Option<Value> {
        self.nodes[block].behaviour.computer()?.preview(self, port)
    }

    /// What a read would give; see [`super::Computer::preview`].
    pub fn preview(&self, input: &Input) -> Option<Value> {
        match input.feed {
            Feed::Pulled(Tap { block, port, .. }) | Feed::Held { source: Some(Tap { block, port, .. }), .. } => {
                self.preview_measure(block.index(), port as usize)
            }
            _ => Some(self.peek(input)),
        }
    }

    #[inline(always)]
    fn pull(&self, Tap { block, port, measure, wire }: Tap) -> Value {
        let answer = self.node(block).behaviour.on_read(self, port as usize, wire);
        answer.unwrap_or_else(|| {
            cold_path();
            self.board.measures[measure as usize].value.get()
        })
    }

    #[cold]
    fn read_held(&self, input: u32, source: Option<Tap>) -> Value {
        let held = &self.board.inputs[input as usize];
        source.inspect(|&source| held.set(self.pull(source)));
        held.get()
    }

    /// Reads an input, and tells whether a variate was drawn for the answer.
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

    /// As JavaScript has it.
    #[inline]
    pub fn is_true(&self, value: Value) -> bool {
        self.pool.is_true(value)
    }

    /// A negative duration counts as 0.
    #[inline(always)]
    pub fn read_duration(&self, input: &Input) -> f64 {
        let duration = self.read_number(input);
        if duration < 0.0 {
            self.note_negative_duration(input);
        }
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
        if self.detail() == Detail::All && wire != NO_WIRE {
            self.note(Detail::All, move |sim| Happening::Drawn {
                wire: sim.graph.written_link(wire as usize),
                value: sim.pool.datum(value),
            });
        }
        self.store_draw(measure, value);
        self.send_aside(measure, wire, true);
    }

    /// Enough where the measure has no other wire, and the journal does not want to hear of it.
    #[inline(always)]
    pub fn store_draw(&self, measure: Measure, value: Value) {
        self.count_draw();
        self.store(measure, value);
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
