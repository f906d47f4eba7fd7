//! Reading by name: what the names in code stand for, and evaluating that code again when what it read has changed.
//!
//! [`Bindings`] resolve the names at load. [`Names`] is the engine's watcher; a model that reads no name has none.

mod aggregates;
mod bindings;
mod calls;
mod compiled;
mod figures;
mod reader;
mod reading;
mod wakes;

use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::sync::Arc;

pub use bindings::Reference;
pub(crate) use bindings::{Bindings, ONLY_IN_A_RUN, Target, reach, site_error};
pub(crate) use calls::Call;
pub(crate) use compiled::{Compiled, diagnose};
pub(crate) use reader::{Probe, Reaction};

use self::reader::Reader;
use self::wakes::Wakes;
use crate::base::value::{Survivors, Value};
use crate::engine::{BlockId, Sim, Watcher};
use crate::graph::{End, Graph};
use crate::script::library::Subject;

/// The values that move on between events, and so are not those that their measures hold: levels and rates.
pub(crate) trait Continuum {
    /// `None` leaves the answer to the block.
    fn probe(&self, sim: &Sim, probe: Probe) -> Option<Value>;

    /// Stands in for a read as over a wire while evaluations are silent. `None` takes the value as it stands.
    fn ask_silently(&self, sim: &Sim, measure: End) -> Option<Value>;

    /// Has the rate of a Flow worked out again.
    fn outdate(&self, flow: usize);

    fn is_outdated(&self, flow: usize) -> bool;

    /// Makes one of the jumps that have to come before any evaluation. `false` if there was none.
    fn jump(&self, sim: &Sim) -> bool;
}

/// What is wanted, the instance in which it is asked for, and the name's index in the pool.
type ComputedName = (Subject, Option<usize>, u32);

#[derive(Clone)]
pub(crate) struct Names {
    bindings: Arc<Bindings>,
    /// A reader for each block.
    readers: Box<[Reader]>,
    wakes: Wakes,
    /// Finds the continuum of a model that has one.
    continuum: Option<fn(&Sim) -> &dyn Continuum>,
    /// Evaluations only try something out: they send nothing, and nobody is woken for what they read.
    pub is_silent: Cell<bool>,
    /// What the names that code has put together stand for, by their place in the pool.
    computed: RefCell<HashMap<ComputedName, Arc<Target>>>,
    aggregations: RefCell<Vec<aggregates::Aggregation>>,
}

impl Names {
    pub fn new(bindings: Arc<Bindings>, graph: &Graph, continuum: Option<fn(&Sim) -> &dyn Continuum>) -> Self {
        Self {
            readers: (0..graph.blocks.len()).map(|block| Reader::new(Reaction::of(graph, &bindings, block))).collect(),
            wakes: Wakes::default(),
            continuum,
            is_silent: Cell::new(false),
            computed: RefCell::default(),
            aggregations: RefCell::default(),
            bindings,
        }
    }

    #[inline]
    pub fn of(sim: &Sim) -> Option<&Self> {
        sim.watcher()
    }

    /// The run's names, for code that reads by name, and for a model with dynamics.
    #[inline]
    pub fn expect(sim: &Sim) -> &Self {
        Self::of(sim).expect("a model with names or dynamics has a watcher")
    }

    #[inline]
    fn continuum<'a>(&self, sim: &'a Sim) -> Option<&'a dyn Continuum> {
        self.continuum.map(|find| find(sim))
    }
}

impl Watcher for Names {
    fn watched(&self) -> &[usize] {
        &self.bindings.watched
    }

    fn reset(&self) {
        self.readers.iter().for_each(Reader::reset);
        self.wakes.reset();
        self.aggregations.borrow_mut().clear();
    }

    fn keep_values(&self, survivors: &mut Survivors) {
        self.readers.iter().for_each(|reader| reader.keep_values(survivors));
        self.computed.borrow_mut().clear();
    }

    fn end_start_up(&self, sim: &Sim) {
        self.wake_the_silent(sim);
    }

    fn notice_change(&self, sim: &Sim, block: BlockId) {
        self.note_change(sim, block.index());
    }

    fn catch_up(&self, sim: &Sim) {
        self.act_on_changes(sim);
    }
}
