//! What is kept for a block from one evaluation of its code to the next.

use std::cell::{Cell, RefCell};

use super::survey::Survey;
use crate::graph::{End, Graph};
use crate::library::{Memory, Reading};
use crate::value::{Survivors, Value};

/// Reads in a loop repeat themselves, so from this many on they are thinned out now and then.
const MANY_READS: usize = 1024;

/// What a change of something that it reads does to a block.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    /// It evaluates and sends.
    Function,
    /// Its rate is worked out again, in a step.
    Flow,
    Passive,
}

/// One value that code can read by name. For a fraction, `port` is the component.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Probe {
    pub block: usize,
    pub port: usize,
    pub reading: Reading,
}

impl Probe {
    pub fn new(reading: Reading, End { block, port }: End) -> Self {
        Self { block, port, reading }
    }
}

#[derive(Clone, Default)]
pub(super) struct SiteState {
    /// In the evaluation under way.
    pub visits: Cell<usize>,
    /// By visit.
    pub memories: RefCell<Vec<Option<Memory>>>,
    /// The last answer of `TIMETOTARGET`, after what it was worked out from.
    pub journey: Cell<Option<([f64; 2], f64)>>,
}

#[derive(Clone)]
pub(super) struct Caller {
    pub role: Role,
    pub sites: Box<[SiteState]>,
    /// What the last evaluation read. The one under way overwrites it from the start.
    reads: RefCell<Vec<(Probe, Value)>>,
    read_count: Cell<usize>,
    /// The blocks that have read this one by name.
    pub watchers: RefCell<Vec<usize>>,
    /// When a pattern or a pipeline next wakes it: as filed, and as the evaluation under way finds.
    pub due: Cell<f64>,
    pub next_due: Cell<f64>,
    pub is_sloping: Cell<bool>,
    pub is_woken: Cell<bool>,
    pub has_sent: Cell<bool>,
    pub is_evaluating: Cell<bool>,
    /// A memory found nothing to start from in the last evaluation.
    pub lacks_start: Cell<bool>,
    /// The last silent pass that evaluated it.
    pub pass: Cell<u64>,
    /// The step's random numbers, for Runge-Kutta's stages to use again.
    pub draws: RefCell<Vec<f64>>,
    pub draws_used: Cell<usize>,
}

impl Caller {
    pub fn new(graph: &Graph, survey: &Survey, block: usize) -> Self {
        let role = match graph.blocks[block].declaration.name {
            "Function" => Role::Function,
            "Flow" if !survey.is_event_flow(block) => Role::Flow,
            _ => Role::Passive,
        };
        Self {
            role,
            sites: vec![SiteState::default(); survey.sites(block).len()].into(),
            reads: RefCell::default(),
            read_count: Cell::new(0),
            watchers: RefCell::default(),
            due: Cell::new(f64::INFINITY),
            next_due: Cell::new(f64::INFINITY),
            is_sloping: Cell::new(false),
            is_woken: Cell::new(false),
            has_sent: Cell::new(false),
            is_evaluating: Cell::new(false),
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
        self.is_woken.set(false);
        self.has_sent.set(false);
    }

    pub fn keep_values(&self, survivors: &mut Survivors) {
        self.reads.borrow().iter().for_each(|&(_, value)| survivors.keep(value));
        self.for_each_memory(|memory| memory.keep_values(survivors));
    }

    pub fn forget_evaluation(&self) {
        self.read_count.set(0);
        self.next_due.set(f64::INFINITY);
        self.is_sloping.set(false);
        self.draws.borrow_mut().clear();
    }

    /// Whether the block that is read may not have been read before.
    pub fn note_read(&self, probe: Probe, value: Value) -> bool {
        let (reads, count) = (&mut *self.reads.borrow_mut(), self.read_count.get());
        self.read_count.set(count + 1);
        if let Some(old) = reads.get_mut(count) {
            return std::mem::replace(old, (probe, value)).0.block != probe.block;
        }
        reads.push((probe, value));
        if reads.len() >= MANY_READS && reads.len().is_power_of_two() {
            let mut distinct = reads.clone();
            distinct.reverse();
            distinct.sort_by_key(|read| read.0);
            distinct.dedup_by_key(|read| read.0);
            if distinct.len() <= reads.len() / 2 {
                self.read_count.set(distinct.len());
                *reads = distinct;
            }
        }
        true
    }

    /// Holds no borrow between two items.
    pub fn reads(&self) -> impl Iterator<Item = (Probe, Value)> {
        (0..).map_while(|index| (index < self.read_count.get()).then(|| self.reads.borrow()[index]))
    }

    pub fn for_each_memory(&self, mut visit: impl FnMut(&mut Memory)) {
        for site in &self.sites {
            site.memories.borrow_mut().iter_mut().flatten().for_each(&mut visit);
        }
    }
}
