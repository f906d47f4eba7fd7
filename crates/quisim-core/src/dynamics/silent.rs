//! Evaluations that send nothing: for starting values, for Runge-Kutta's stages and for `TIMETOTARGET`.

use super::Dynamics;
use super::network::{Place, Stock};
use crate::base::diagnostic::Diagnostic;
use crate::base::value::Value;
use crate::engine::{BlockId, Input, Sim};
use crate::names::{Names, Reaction};
use crate::script::library::Section;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Mode {
    Real,
    Starting,
    /// `middle` is that of the step.
    Stage {
        time: f64,
        middle: f64,
    },
    Supposing {
        stock: usize,
        level: f64,
    },
}

impl Dynamics {
    #[inline]
    pub fn is_real(&self) -> bool {
        matches!(self.mode.get(), Mode::Real)
    }

    pub(super) fn in_mode<T>(&self, sim: &Sim, mode: Mode, work: impl FnOnce() -> T) -> T {
        let (outer, is_silent) = (self.mode.replace(mode), &Names::expect(sim).is_silent);
        is_silent.set(!self.is_real());
        self.pass.set(self.pass.get() + 1);
        let outcome = work();
        self.pass.set(self.pass.get() + 1);
        self.mode.set(outer);
        is_silent.set(!self.is_real());
        outcome
    }

    /// Does the `work`, and also gives a block whose value it needed while that was still being worked out.
    pub(super) fn noting_loops<T>(&self, work: impl FnOnce() -> T) -> (T, Option<usize>) {
        let outer = self.loop_at.take();
        let outcome = work();
        let inner = self.loop_at.get();
        self.loop_at.set(inner.or(outer));
        (outcome, inner)
    }

    /// A block is asked for its value while it is working that out.
    pub fn note_loop(&self, block: BlockId) {
        self.loop_at.set(Some(block.index()));
    }

    /// Has a Function work out its results, unless it has in this pass.
    pub fn preview(&self, sim: &Sim, block: BlockId, work: impl FnOnce()) {
        let (caller, pass) = (&self.callers[block.index()], self.pass.get());
        if caller.pass.get() != pass {
            let is_unsound =
                self.noting_loops(|| sim.nested(block, work)).1.is_some() && self.mode.get() == Mode::Starting;
            caller.pass.set(if is_unsound { 0 } else { pass });
        }
    }

    /// Reads an input as the evaluation under way may. `last` is what it got the time before.
    pub fn read(&self, sim: &Sim, input: &Input, last: Value) -> Value {
        match self.mode.get() {
            Mode::Real => sim.read(input),
            Mode::Stage { .. } => sim.preview(input).unwrap_or(last),
            Mode::Starting | Mode::Supposing { .. } => sim.preview(input).unwrap_or_else(|| sim.read(input)),
        }
    }

    /// A number in `[0, 1)` for a block's code. Runge-Kutta's stages get those of the step again.
    pub fn draw(&self, block: BlockId, draw: impl FnOnce() -> f64) -> f64 {
        let caller = &self.callers[block.index()];
        if !self.plan.is_rk4 || caller.reaction == Reaction::None || self.mode.get() == Mode::Starting {
            return draw();
        }
        let (draws, index) = (&mut *caller.draws.borrow_mut(), caller.draws_used.get());
        let index = if self.is_real() { draws.len() } else { index };
        caller.draws_used.set(index + 1);
        if index >= draws.len() {
            draws.push(draw());
        }
        draws[index.min(draws.len() - 1)]
    }

    pub(super) fn find_starting_values(&self, sim: &Sim) {
        self.in_mode(sim, Mode::Starting, || {
            for &block in &self.bindings.order {
                self.loop_at.take();
                let caller = &self.callers[block];
                match self.network.places[block] {
                    Place::Stock(stock) => self.start_stock(sim, &self.network.stocks[stock]),
                    _ if caller.reaction == Reaction::None || !self.bindings.uses(block, |it| it.section == Section::Memory) => continue,
                    Place::Flow(flow) => self.refresh_wish(sim, flow),
                    Place::Elsewhere => drop(sim.preview_measure(block, 0)),
                }
                let lacks_level = matches!(self.network.places[block], Place::Stock(it) if self.network.stocks[it].start.get().is_nan());
                if let Some(other) = self.loop_at.get().filter(|_| lacks_level || caller.lacks_start.get()) {
                    return self.refuse_loop(sim, block, other);
                }
            }
        });
        for stock in &self.network.stocks {
            sim.store(sim.measure(stock.block, 0), stock.start.get().into());
        }
    }

    fn refuse_loop(&self, sim: &Sim, block: usize, other: usize) {
        let (id, other) = (&sim.graph.blocks[block].id, &sim.graph.blocks[other].id);
        let error =
            Diagnostic::error(format!("{id} cannot start: in a loop of starting values, that of {other} needs itself"));
        sim.fail(
            BlockId::new(block),
            error.help("give a Stock or a memory in the loop a number as its init, or use ACTIVE_INITIAL"),
        );
    }

    /// Leaves it as it is if that needs a value which is still being worked out.
    pub(super) fn start_stock(&self, sim: &Sim, stock: &Stock) {
        let me = BlockId::new(stock.block);
        if !stock.start.get().is_nan() {
            return;
        } else if stock.is_starting.replace(true) {
            return self.note_loop(me);
        }
        let formula = || sim.nested(me, || sim.integrand(stock.block)).unwrap_or(Value::NAN);
        let (level, loop_at) = self.noting_loops(|| {
            if self.mode.get() == Mode::Starting { formula() } else { self.in_mode(sim, Mode::Starting, formula) }
        });
        stock.is_starting.set(false);
        if level.number().is_finite() {
            stock.start_at(level.number());
        } else if loop_at.is_none() {
            self.refuse_value(sim, stock.block, "init", level);
        }
    }

    #[cold]
    pub(super) fn refuse_value(&self, sim: &Sim, index: usize, attribute: &str, value: Value) {
        let block = &sim.graph.blocks[index];
        let found: String = sim.pool.datum(value).to_string().chars().take(40).collect();
        let error = Diagnostic::error(format!("the {attribute} of {} is {found}, not a finite number", block.id));
        let error = match block.wire_into(attribute) {
            Some(wire) => error.at(sim.graph.links[wire].span.clone()),
            None => error.at(block.span_of(attribute)),
        };
        let help = "look for a division by 0, which ZIDZ avoids, or for a measure that has no value yet";
        sim.fail(BlockId::new(index), error.help(help));
    }
}
