//! What a block's patterns and memories keep from one evaluation of its code to the next.

use std::cell::{Cell, RefCell};

use crate::base::value::Survivors;
use crate::declaration::Evaluation;
use crate::graph::Graph;
use crate::names::{Bindings, Reaction};
use crate::script::library::Memory;

#[derive(Clone, Default)]
pub(super) struct SiteState {
    /// How often the site was reached in the evaluation under way.
    pub visits: Cell<usize>,
    /// A memory for each visit.
    pub memories: RefCell<Vec<Option<Memory>>>,
    /// The last answer of `TIMETOTARGET`, after what it was worked out from.
    pub journey: Cell<Option<([f64; 2], f64)>>,
}

#[derive(Clone)]
pub(super) struct Caller {
    pub reaction: Reaction,
    /// It is the trigger of many agents, so that what one evaluation waits for adds to the others.
    pub is_for_many: bool,
    pub sites: Box<[SiteState]>,
    /// When a pattern or a pipeline next wakes it: as filed, and as the evaluation under way finds.
    pub due: Cell<f64>,
    pub next_due: Cell<f64>,
    pub is_sloping: Cell<bool>,
    /// A memory found nothing to start from in the last evaluation.
    pub lacks_start: Cell<bool>,
    /// The last silent pass that evaluated it.
    pub pass: Cell<u64>,
    /// The step's random numbers, for Runge-Kutta's stages to use again.
    pub draws: RefCell<Vec<f64>>,
    pub draws_used: Cell<usize>,
}

impl Caller {
    pub fn new(graph: &Graph, bindings: &Bindings, block: usize) -> Self {
        Self {
            reaction: Reaction::of(graph, bindings, block),
            is_for_many: graph.blocks[block].origin.is_some_and(|origin| origin.evaluation == Evaluation::KeptUp),
            sites: vec![SiteState::default(); bindings.sites(block).len()].into(),
            due: Cell::new(f64::INFINITY),
            next_due: Cell::new(f64::INFINITY),
            is_sloping: Cell::new(false),
            lacks_start: Cell::new(false),
            pass: Cell::new(0),
            draws: RefCell::default(),
            draws_used: Cell::new(0),
        }
    }

    pub fn reset(&self) {
        for site in &self.sites {
            site.memories.borrow_mut().clear();
            site.journey.take();
        }
        self.forget_evaluation();
        self.due.set(f64::INFINITY);
    }

    pub fn keep_values(&self, survivors: &mut Survivors) {
        self.for_each_memory(|memory| memory.keep_values(survivors));
    }

    pub fn forget_evaluation(&self) {
        self.next_due.set(f64::INFINITY);
        self.is_sloping.set(false);
        self.draws.borrow_mut().clear();
    }

    pub fn for_each_memory(&self, mut visit: impl FnMut(&mut Memory)) {
        for site in &self.sites {
            site.memories.borrow_mut().iter_mut().flatten().for_each(&mut visit);
        }
    }
}
