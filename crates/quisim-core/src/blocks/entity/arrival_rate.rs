//! Times the arrivals of a Poisson process whose rate may change: one comes when the rate's integral reaches a draw.

use std::cell::Cell;

use crate::base::value::Value;
use crate::blocks::parts::Dice;
use crate::engine::{BlockId, Input, Parts, Sim};
use crate::graph::Attributes;

#[derive(Clone)]
pub(super) struct ArrivalRate {
    me: BlockId,
    pub input: Input,
    dice: Dice,
    value: Cell<Value>,
    /// `None` while no arrival is awaited.
    gap: Cell<Option<Gap>>,
}

#[derive(Clone, Copy)]
struct Gap {
    since: f64,
    rate: f64,
    /// What the integral still lacked at `since`.
    lacking: f64,
}

impl ArrivalRate {
    /// `None` for an Arrive that goes by its duration.
    pub fn new(parts: &Parts) -> Option<Self> {
        let input = parts.input("parameterRate");
        (input.is_wired() || parts.block.setting("rate").is_some()).then(|| Self {
            me: parts.me,
            input,
            dice: Dice::for_attribute(parts, "rate", false),
            value: Cell::new(Value::UNDEFINED),
            gap: Cell::new(None),
        })
    }

    pub fn reset(&self) {
        self.dice.reset();
        self.value.set(self.input.initial());
        self.gap.set(None);
    }

    /// The rate from the next gap on.
    pub fn store(&self, value: Value) {
        self.value.set(value);
    }

    /// The rate from now on.
    pub fn follow(&self, sim: &Sim, value: Value) {
        self.store(value);
        if let Some(gap) = self.gap.get().filter(|gap| gap.rate != value.number().max(0.0) || value.number().is_nan()) {
            self.await_integral(sim, (gap.lacking - gap.rate * (sim.now() - gap.since)).max(0.0));
        }
    }

    pub fn begin_gap(&self, sim: &Sim) {
        self.await_integral(sim, -(-self.dice.uniform(sim)).ln_1p());
    }

    pub fn end_gap(&self) {
        self.gap.set(None);
    }

    fn await_integral(&self, sim: &Sim, lacking: f64) {
        let rate = self.value.get().number();
        if rate.is_nan() || rate == f64::INFINITY {
            return sim.reject(&self.input, self.value.get(), "a finite number");
        }
        self.gap.set(Some(Gap { since: sim.now(), rate: rate.max(0.0), lacking }));
        sim.set_alarm(self.me, if rate > 0.0 { lacking / rate } else { f64::INFINITY });
    }
}
