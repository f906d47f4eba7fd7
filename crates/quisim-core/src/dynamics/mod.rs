//! What Stocks, Flows and the functions of time need of a run: steps, patterns, memories and history.
//!
//! A [`StepPlan`] is made at load. [`Dynamics`] is the engine's stepper; a model that needs none has none.

mod caller;
mod calls;
mod divergence;
mod dues;
mod grid;
mod history;
mod limiting;
mod memories;
mod network;
mod plan;
mod rates;
mod reading;
mod release;
mod rounds;
mod silent;
mod steps;
#[cfg(test)]
mod tests;
mod transfer;

use std::cell::{Cell, RefCell};
use std::collections::VecDeque;
use std::sync::Arc;

pub(crate) use plan::{StepPlan, check_pipes};

use self::caller::Caller;
use self::dues::Dues;
use self::history::History;
use self::network::Network;
use self::silent::Mode;
use self::steps::Steps;
use crate::base::value::Survivors;
use crate::engine::options::Options;
use crate::engine::{BlockId, Sim, Stepper};
use crate::graph::Graph;
use crate::names::{Bindings, Continuum};

#[derive(Clone)]
pub(crate) struct Dynamics {
    bindings: Arc<Bindings>,
    plan: Arc<StepPlan>,
    /// A caller for each block.
    callers: Box<[Caller]>,
    network: Network,
    steps: Steps,
    dues: Dues,
    rounds: rounds::Rounds,
    /// The EVENTFLOWs that an entity has set off.
    transfers: RefCell<VecDeque<usize>>,
    history: RefCell<History>,
    mode: Cell<Mode>,
    /// Counts the silent passes. Each evaluates a Function once.
    pass: Cell<u64>,
    /// A block that was asked for its value while it was working that out.
    loop_at: Cell<Option<usize>>,
}

impl Dynamics {
    pub fn new(bindings: Arc<Bindings>, plan: Arc<StepPlan>, graph: &Graph, options: &Options) -> Self {
        Self {
            callers: (0..graph.blocks.len()).map(|block| Caller::new(graph, &bindings, block)).collect(),
            network: Network::new(graph, &bindings, &plan),
            steps: Steps::default(),
            dues: Dues::default(),
            rounds: rounds::Rounds::new(plan.rounds.len()),
            transfers: RefCell::default(),
            history: RefCell::new(History::new(graph, &plan, options)),
            mode: Cell::new(Mode::Real),
            pass: Cell::new(0),
            loop_at: Cell::new(None),
            bindings,
            plan,
        }
    }

    #[inline]
    pub fn of(sim: &Sim) -> Option<&Self> {
        sim.stepper()
    }

    /// The run's dynamics, for a Stock, a Flow or a function that no model has without dynamics.
    #[inline]
    pub fn expect(sim: &Sim) -> &Self {
        Self::of(sim).expect("the step plan asks for dynamics wherever they are used")
    }

    pub fn continuum(sim: &Sim) -> &dyn Continuum {
        Self::expect(sim)
    }
}

impl Stepper for Dynamics {
    fn reset(&self) {
        self.callers.iter().for_each(Caller::reset);
        self.network.reset();
        self.steps.reset();
        self.dues.reset();
        self.rounds.reset();
        self.transfers.borrow_mut().clear();
        self.history.borrow_mut().reset();
    }

    fn keep_values(&self, survivors: &mut Survivors) {
        self.callers.iter().for_each(|caller| caller.keep_values(survivors));
    }

    fn start(&self, sim: &Sim) {
        self.find_starting_values(sim);
    }

    fn end_start_up(&self, sim: &Sim) {
        self.require_an_end(sim);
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
        if self.plan.has_steps {
            self.take_step(sim, true);
        }
    }

    fn conclude(&self, sim: &Sim) -> bool {
        self.conclude_step(sim)
    }

    fn pass_time(&self, sim: &Sim, until: f64) {
        self.take_samples(sim, until);
    }

    fn watches_moves(&self) -> bool {
        self.plan.event_flows.iter().any(|flows| !flows.is_empty())
    }

    fn notice_move(&self, sim: &Sim, block: BlockId, is_entering: bool) {
        self.note_move(sim, block.index(), is_entering);
    }
}
