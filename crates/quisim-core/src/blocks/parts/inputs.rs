//! Inputs with rules of their own.

use std::cell::Cell;

use crate::base::limits::UNLIMITED_PLACES;
use crate::base::value::Value;
use crate::dynamics::Dynamics;
use crate::engine::{BlockId, Entity, Input, Name, Parts, Sim};
use crate::names::Names;

/// A wired number as a whole one. It is rounded down, unless only rounding errors keep it from the next.
#[inline]
pub(crate) fn whole(value: Value) -> f64 {
    let number = value.number();
    if number as i64 as f64 == number {
        return number;
    }
    let next = number.ceil();
    if next - number <= 1e-9 * next.abs().max(1.0) { next } else { number.floor() }
}

/// A number of places: rounded down, at least 0, and an error only when a value that is no number gets used.
#[derive(Clone)]
pub(crate) struct Capacity {
    pub input: Input,
    places: Cell<isize>,
    value: Cell<Value>,
}

const NO_NUMBER: isize = -1;

impl Capacity {
    pub fn new(input: Input) -> Self {
        Self { input, places: Cell::new(NO_NUMBER), value: Cell::new(Value::UNDEFINED) }
    }

    pub fn reset(&self) {
        self.set(self.input.initial());
    }

    /// Whether it has changed.
    pub fn set(&self, value: Value) -> bool {
        let number = whole(value);
        let places = if number.is_nan() { NO_NUMBER } else { (number as isize).max(0) };
        self.value.set(value);
        self.places.replace(places) != places
    }

    pub fn read(&self, sim: &Sim) {
        self.set(sim.read(&self.input));
    }

    /// `None` while it is no number.
    #[inline(always)]
    pub fn known(&self) -> Option<usize> {
        usize::try_from(self.places.get()).ok()
    }

    /// Stops the run if it is no number, and then gives 0.
    #[inline]
    pub fn get(&self, sim: &Sim) -> usize {
        self.known().unwrap_or_else(|| {
            sim.reject(&self.input, self.value.get(), "a number");
            0
        })
    }

    /// Like [`Self::get`], where claims can add up to more than a browser counts.
    pub fn get_exactly(&self, sim: &Sim) -> usize {
        let value = self.value.get();
        if usize::BITS < 64 && self.known() == Some(UNLIMITED_PLACES) && whole(value).is_finite() {
            sim.reject(&self.input, value, "Infinity or, in a browser, a number up to 2,000,000,000");
        }
        self.get(sim)
    }

    /// Such as "teller is full, 1 of 1".
    pub fn explain_full(&self, id: &str, load: usize) -> String {
        match self.known() {
            Some(0) => format!("{id} has a capacity of 0"),
            Some(places) => format!("{id} is full, {load} of {places}"),
            None => format!("{id} has no number for its capacity"),
        }
    }
}

/// An `active` input. It keeps its state until its wire supplies a value.
#[derive(Clone)]
pub(crate) struct Switch {
    pub input: Input,
    is_on: Cell<bool>,
}

impl Switch {
    pub fn new(parts: &Parts) -> Self {
        Self { input: parts.input("parameterActive"), is_on: Cell::new(true) }
    }

    pub fn reset(&self) {
        self.is_on.set(true);
        self.set(self.input.initial());
    }

    /// Whether it has changed.
    pub fn set(&self, value: Value) -> bool {
        let is_on = value.number() != 0.0;
        !value.is_missing() && self.is_on.replace(is_on) != is_on
    }

    /// Whether it has changed.
    pub fn read(&self, sim: &Sim) -> bool {
        self.set(sim.read(&self.input))
    }

    #[inline]
    pub fn is_on(&self) -> bool {
        self.is_on.get()
    }
}

/// An input that resets its block when it changes to a whole number other than 0.
#[derive(Clone)]
pub(crate) struct ResetInput {
    pub input: Input,
    last: Cell<f64>,
}

impl ResetInput {
    pub fn new(parts: &Parts) -> Self {
        Self { input: parts.input("parameterReset"), last: Cell::new(0.0) }
    }

    pub fn reset(&self) {
        self.last.set(0.0);
    }

    pub fn fires(&self, value: Value) -> bool {
        let whole = whole(value);
        !whole.is_nan() && self.last.replace(whole) != whole && whole != 0.0
    }
}

/// An input that is read for each offer, without a second throw of the dice: a drawn value stays with its entity until
/// that moves or a new value is sent to the input.
#[derive(Clone)]
pub(crate) struct Kept {
    pub input: Input,
    me: BlockId,
    version: Cell<u64>,
    has_kept: Cell<bool>,
}

/// The version of a value that is only remembered to explain a refusal.
const NOT_DRAWN: u64 = u64::MAX;

impl Kept {
    pub fn new(parts: &Parts, input: &'static str) -> Self {
        Self { input: parts.input(input), me: parts.me, version: Cell::new(0), has_kept: Cell::new(false) }
    }

    /// The value for this entity, and whether a draw is behind it.
    #[inline(always)]
    pub fn read(&self, sim: &Sim, entity: Entity) -> (Value, bool) {
        if !self.input.is_wired() {
            return (self.input.initial(), false);
        }
        if let Some((version, value)) = sim.entities.kept(entity, self.me)
            && version == self.version.get()
        {
            return (value, true);
        }
        let (value, is_drawn) = sim.handling(entity, || sim.read_noting_draws(&self.input));
        if is_drawn {
            self.has_kept.set(true);
            sim.entities.keep(entity, self.me, self.version.get(), value);
        }
        (value, is_drawn)
    }

    pub fn has_kept(&self) -> bool {
        self.has_kept.get()
    }

    /// Voids the kept values, and tells whether there may have been any.
    pub fn void(&self) -> bool {
        self.version.set(self.version.get() + 1);
        self.has_kept.replace(false)
    }

    pub fn remember_refusal(&self, sim: &Sim, entity: Entity, value: Value) {
        sim.entities.keep(entity, self.me, NOT_DRAWN, value);
    }

    /// What this entity got when it was last offered, and whether that was drawn.
    pub fn last_for(&self, sim: &Sim, entity: Entity) -> Option<(Value, bool)> {
        sim.entities.kept(entity, self.me).map(|(version, value)| (value, version != NOT_DRAWN))
    }
}

/// The socket that a selector picks out of `count`.
#[inline]
pub(crate) fn selection(selector: Value, count: usize) -> Option<usize> {
    let number = whole(selector);
    (number >= 0.0 && number < count as f64).then_some(number as usize)
}

/// Reads the name of an entity attribute. `None`, and the run stops, if it is no text.
#[inline(always)]
pub(crate) fn attribute_name(sim: &Sim, input: &Input) -> Option<Name> {
    let value = sim.read(input);
    let name = Name::of(value);
    if name.is_none() {
        sim.reject(input, value, "a name");
    }
    name
}

/// After a refusal: has the block's senders woken when something changes that this input's formula has read.
#[inline]
pub(crate) fn await_change(sim: &Sim, input: &Input) {
    let formula = input.source().filter(|source| sim.graph.blocks[source.index()].origin.is_some());
    formula.into_iter().for_each(|formula| await_change_in(sim, formula));
}

/// The same for a block with code of its own, which is then told as a [`crate::engine::Reactive`].
pub(crate) fn await_change_in(sim: &Sim, block: BlockId) {
    if let Some(names) = Names::of(sim) {
        names.note_refusal(block);
        Dynamics::of(sim).iter().for_each(|dynamics| dynamics.await_next_step(sim, block.index()));
    }
}
