//! What a block's code has read by name, and who has read the block.

use std::cell::{Cell, RefCell};

use super::Bindings;
use crate::base::value::{Survivors, Value};
use crate::declaration::{Evaluation, Role};
use crate::graph::{End, Graph};
use crate::script::library::Reading;

/// Reads in a loop repeat themselves, so from this many on they are thinned out now and then.
const MANY_READS: usize = 1024;

/// What a block does when something that it has read changes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Reaction {
    /// The block evaluates and sends.
    Sends,
    /// The Flow's rate is worked out again, in a step.
    Steps,
    /// While an entity that it has refused is waiting, it has that offered again. A trigger is worked out for all anew.
    Reopens,
    None,
}

impl Reaction {
    pub fn of(graph: &Graph, bindings: &Bindings, block: usize) -> Self {
        match graph.blocks[block].role() {
            _ if let Some(origin) = graph.blocks[block].origin => match origin.evaluation {
                Evaluation::Followed => Self::Sends,
                Evaluation::PerOffer | Evaluation::KeptUp => Self::Reopens,
                Evaluation::PerUse | Evaluation::PerEntity | Evaluation::PerAgent => Self::None,
            },
            Role::Passage if bindings.programs[block].is_some() => Self::Reopens,
            Role::Function => Self::Sends,
            Role::Flow if !bindings.is_event_flow(block) => Self::Steps,
            _ => Self::None,
        }
    }
}

/// One value that code can read by name. For a fraction, `port` is the component, and for a census the question.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Probe {
    pub block: usize,
    pub port: usize,
    pub reading: Reading,
    /// The bits of the category or the reference that a census is about.
    pub about: u64,
}

impl Probe {
    pub fn new(reading: Reading, End { block, port }: End) -> Self {
        Self { block, port, reading, about: 0 }
    }

    pub(super) fn about(self) -> Value {
        Value::plain(f64::from_bits(self.about))
    }
}

#[derive(Clone)]
pub(super) struct Reader {
    pub reaction: Reaction,
    /// What the last evaluation read. The one under way overwrites it from the start.
    reads: RefCell<Vec<(Probe, Value)>>,
    read_count: Cell<usize>,
    /// The blocks that have read this one by name.
    pub watchers: RefCell<Vec<usize>>,
    pub is_woken: Cell<bool>,
    /// An entity that it has refused is waiting, so its reads add up until one of them changes.
    pub has_refused: Cell<bool>,
    pub has_sent: Cell<bool>,
    pub is_evaluating: Cell<bool>,
}

impl Reader {
    pub fn new(reaction: Reaction) -> Self {
        Self {
            reaction,
            reads: RefCell::default(),
            read_count: Cell::new(0),
            watchers: RefCell::default(),
            is_woken: Cell::new(false),
            has_refused: Cell::new(false),
            has_sent: Cell::new(false),
            is_evaluating: Cell::new(false),
        }
    }

    pub fn reset(&self) {
        self.forget_reads();
        self.is_woken.set(false);
        self.has_refused.set(false);
        self.has_sent.set(false);
    }

    pub fn keep_values(&self, survivors: &mut Survivors) {
        self.reads
            .borrow()
            .iter()
            .for_each(|&(probe, value)| [value, probe.about()].into_iter().for_each(|it| survivors.keep(it)));
    }

    pub fn forget_reads(&self) {
        self.read_count.set(0);
    }

    /// Whether the block that is read may not have been read before.
    pub fn note_read(&self, probe: Probe, value: Value) -> bool {
        let (reads, count) = (&mut *self.reads.borrow_mut(), self.read_count.get());
        // Reads that add up are mostly the same few over again.
        if self.has_refused.get()
            && reads[..count].iter().rev().take(8).any(|read| read.0 == probe && read.1.same(value))
        {
            return false;
        }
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
}
