//! What the function library, Stocks and Flows need of a run: steps, reads by name, wakes, memories and history.
//!
//! A [`Survey`] resolves the names at load. [`Dynamics`] is the engine's companion; a model that needs none has none.

mod caller;
mod calls;
mod compiled;
mod divergence;
mod grid;
mod history;
mod limiting;
mod memories;
mod network;
mod rates;
mod reading;
mod release;
mod silent;
mod steps;
mod survey;
#[cfg(test)]
mod tests;
mod transfer;
mod wakes;

use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::sync::Arc;

pub(crate) use compiled::{Compiled, diagnose};
pub use survey::Reference;
pub(crate) use survey::Survey;

use self::caller::Caller;
use self::history::History;
use self::network::Network;
use self::silent::Mode;
use self::steps::Stepper;
use self::survey::Target;
use self::wakes::Wakes;
use crate::engine::{BlockId, Companion, Sim};
use crate::graph::Graph;
use crate::library::Subject;
use crate::options::Options;
use crate::value::Survivors;

#[derive(Clone)]
pub(crate) struct Dynamics {
    survey: Arc<Survey>,
    /// By block.
    callers: Box<[Caller]>,
    network: Network,
    stepper: Stepper,
    wakes: Wakes,
    history: RefCell<History>,
    mode: Cell<Mode>,
    /// Counts the silent passes. Each evaluates a Function once.
    pass: Cell<u64>,
    /// A block that was asked for its value while it was working that out.
    loop_at: Cell<Option<usize>>,
    /// What the names that code has put together stand for, by their place in the pool.
    computed_names: RefCell<HashMap<(Subject, u32), Arc<Target>>>,
}

impl Dynamics {
    pub fn new(survey: Arc<Survey>, graph: &Graph, options: &Options) -> Self {
        let network = Network::new(graph, &survey);
        Self {
            callers: (0..graph.blocks.len()).map(|block| Caller::new(graph, &survey, block)).collect(),
            network,
            stepper: Stepper::default(),
            wakes: Wakes::default(),
            history: RefCell::new(History::new(graph, &survey, options)),
            mode: Cell::new(Mode::Real),
            pass: Cell::new(0),
            loop_at: Cell::new(None),
            computed_names: RefCell::default(),
            survey,
        }
    }

    #[inline]
    pub fn of(sim: &Sim) -> Option<&Self> {
        sim.companion()
    }

    /// For a Stock or a Flow, which no model has without dynamics.
    pub fn expect(sim: &Sim) -> &Self {
        Self::of(sim).expect("a model with Stocks or Flows is surveyed")
    }
}

impl Companion for Dynamics {
    fn watched(&self) -> &[usize] {
        &self.survey.watched
    }

    fn reset(&self) {
        self.callers.iter().for_each(Caller::reset);
        self.network.reset();
        self.stepper.reset();
        self.wakes.reset();
        self.history.borrow_mut().reset();
    }

    fn keep_values(&self, survivors: &mut Survivors) {
        self.callers.iter().for_each(|caller| caller.keep_values(survivors));
        self.computed_names.borrow_mut().clear();
    }

    fn start(&self, sim: &Sim) {
        self.find_starting_values(sim);
    }

    fn end_start_up(&self, sim: &Sim) {
        self.require_an_end(sim);
        self.wake_the_silent(sim);
    }

    fn next_step(&self, sim: &Sim, next_event: f64) -> f64 {
        self.time_of_next_step(sim, next_event)
    }

    fn describe_step(&self, _: &Sim, time: f64) -> (BlockId, String) {
        let (block, what) = self.reason_for_step(time);
        (BlockId::new(block), what)
    }

    fn step(&self, sim: &Sim) {
        self.take_step(sim, false);
    }

    fn last_step(&self, sim: &Sim) {
        if self.survey.has_steps {
            self.take_step(sim, true);
        }
    }

    fn conclude(&self, sim: &Sim) -> bool {
        self.conclude_step(sim)
    }

    fn pass_time(&self, sim: &Sim, until: f64) {
        self.take_samples(sim, until);
    }

    fn notice_change(&self, sim: &Sim, block: BlockId) {
        self.note_change(sim, block.index());
    }

    fn notice_move(&self, sim: &Sim, block: BlockId, is_entering: bool) {
        self.note_move(sim, block.index(), is_entering);
    }

    fn catch_up(&self, sim: &Sim) {
        self.act_on_changes(sim);
    }
}
