//! The clock, the event list, the handover of entities and the sending of values. Knows no block type.
//!
//! Blocks call back into the engine and the engine into blocks, to any depth. So everything takes `&Sim`, state lives
//! in cells, and no borrow is held across such a call. A failure is recorded in the `Sim` and ends the run at the next
//! check, which keeps `Result` off the hot path.

mod behaviour;
mod bulk;
mod claims;
mod cursor;
mod entities;
mod events;
mod explain;
mod facets;
mod failure;
mod freeing;
mod handles;
mod handover;
mod journal;
mod node;
pub mod options;
mod populace;
mod run;
mod stepper;
mod symptoms;
mod values;
mod wake;
mod watcher;
mod wiring;

use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::ops::Deref;
use std::sync::Arc;

pub(crate) use behaviour::{Behaviour, Door, Next, Stage, Verdict};
pub(crate) use claims::{Claim, Hold, Need, Needs, Rules, Tenure, UnitChange, Units, Usage};
pub use claims::{UnitState, UnitStates};
pub(crate) use cursor::Cursor;
pub(crate) use entities::{Berth, Entities, Entity, Kinship, Likeness, Name, Stay};
pub use explain::{Activity, Cause, Holding};
pub(crate) use explain::{Entry, HoldUp};
pub(crate) use facets::{
    Assignable, Buffered, BulkReceiver, Charted, Computer, Editable, Entrance, Facets, Gate, Gauged, Grouped,
    Integrand, Keeper, Listener, Marker, Passage, Reactive, Recaller, Receiver, Recorder, Resumer, RunRecord, Sender,
    Server, Stateful, Supplier, Tender, Timed, Worker, facet, facets,
};
pub(crate) use handles::{BlockId, Input, Measure, Outlet};
pub(crate) use handover::{Booking, Way};
pub use journal::{Detail, EntityTag, Happening, Scheduled};
pub(crate) use populace::{Clause, Populace};
pub(crate) use run::{Pause, Phase, Plan};
pub(crate) use stepper::Stepper;
pub(crate) use symptoms::{Count, Symptoms};
pub(crate) use watcher::Watcher;
pub(crate) use wiring::Parts;

use crate::base::diagnostic::Diagnostic;
use crate::base::value::Pool;
use crate::engine::options::Options;
use crate::graph::Graph;
use crate::math::random::Stream;

/// The state of one run of a model, with all that a block may do to it. It is reset in place for the next run.
#[derive(Clone)]
pub(crate) struct Sim {
    pub graph: Arc<Graph>,
    pub options: Options,
    pub pool: Pool,
    pub entities: Entities,
    pub plan: Cell<Plan>,
    pub cursor: Cursor,
    nodes: Box<[node::Node]>,
    pipes: Box<[node::Pipe]>,
    /// Whether pipes form a cycle, or units can be claimed. Otherwise there is no deadlock to look for.
    has_loop: bool,
    watcher: Option<Box<dyn Watcher>>,
    stepper: Option<Box<dyn Stepper>>,
    populace: Option<Box<dyn Populace>>,
    does_stepper_watch_moves: bool,
    are_moves_watched: Cell<bool>,
    board: values::Board,
    clock: run::Clock,
    events: events::EventList,
    agenda: wake::Agenda,
    claims: claims::Claims,
    /// The entity for which an input is being read.
    handled: Cell<Option<Entity>>,
    journal: journal::Journal,
    trouble: failure::Trouble,
    stream: RefCell<Stream>,
    has_used_stream: Cell<bool>,
    /// Those that the copies of a block with a seed share, by that block.
    shared_streams: RefCell<HashMap<usize, Stream>>,
    warnings: RefCell<Vec<Diagnostic>>,
    run_warnings: RefCell<Vec<Diagnostic>>,
}

impl Sim {
    #[inline(always)]
    fn node(&self, block: BlockId) -> &node::Node {
        &self.nodes[block.index()]
    }

    pub fn id(&self, block: BlockId) -> &str {
        &self.graph.blocks[block.index()].id
    }

    /// What explanations call a block. Errors name its id, as they lead to the text.
    pub fn title(&self, block: BlockId) -> String {
        self.graph.title(block.index())
    }

    #[inline(always)]
    pub fn with_global_stream<T>(&self, draw: impl FnOnce(&mut Stream) -> T) -> T {
        draw(&mut self.global_stream().borrow_mut())
    }

    #[inline(always)]
    pub fn global_stream(&self) -> &RefCell<Stream> {
        self.note_seed_matters();
        &self.stream
    }

    /// A number in `[0, 1)` from the stream that all copies of a block share.
    pub fn draw_for_copies(&self, block: usize, start: impl FnOnce() -> Stream) -> f64 {
        self.shared_streams.borrow_mut().entry(block).or_insert_with(start).uniform()
    }

    /// Says that a draw depends on Steering's seed.
    #[inline(always)]
    pub fn note_seed_matters(&self) {
        self.has_used_stream.set(true);
    }

    /// A time of the run, as an explanation gives it.
    pub fn when(&self, time: f64) -> String {
        self.graph.moment(time, self.now())
    }

    /// Adds a warning to the experiment's outcome, unless it is already there. It belongs in a merge or at an edition's
    /// end: those run on the experiment's own `Sim`, whatever the number of threads.
    pub fn warn(&self, warning: Diagnostic) {
        add_once(&mut self.warnings.borrow_mut(), warning);
    }

    /// A warning from within a run, which may be on any thread. It joins the others when the run is merged.
    pub fn warn_in_run(&self, warning: Diagnostic) {
        add_once(&mut self.run_warnings.borrow_mut(), warning);
    }
}

/// A run as its owner sees it. Only the owner starts it, advances it and looks into it; blocks are handed the [`Sim`].
#[derive(Clone)]
pub(crate) struct Driver(Sim);

impl Deref for Driver {
    type Target = Sim;

    #[inline(always)]
    fn deref(&self) -> &Sim {
        &self.0
    }
}

impl Driver {
    pub fn options_mut(&mut self) -> &mut Options {
        &mut self.0.options
    }

    pub fn behaviour(&self, block: usize) -> &dyn Behaviour {
        &*self.nodes[block].behaviour
    }

    pub fn behaviours(&self) -> impl Iterator<Item = &dyn Behaviour> {
        self.nodes.iter().map(|node| &*node.behaviour)
    }

    /// Whether a run may depend on the one before, so that replications have to run in order.
    pub fn carries_state(&self) -> bool {
        self.behaviours().filter_map(Facets::stateful).any(Stateful::carries_state)
    }

    /// Whether a clone goes on exactly as the original would.
    pub fn is_cloneable(&self) -> bool {
        self.nodes.iter().all(node::Node::is_cloneable)
    }

    pub fn has_used_global_stream(&self) -> bool {
        self.has_used_stream.get()
    }

    pub fn take_run_warnings(&self) -> Vec<Diagnostic> {
        self.run_warnings.take()
    }

    pub fn warnings(&self) -> Vec<Diagnostic> {
        let mut all = self.warnings.borrow().clone();
        self.run_warnings.borrow().iter().for_each(|warning| add_once(&mut all, warning.clone()));
        all
    }
}

/// The help may have the particulars of one run, so it does not make a warning a new one.
fn add_once(warnings: &mut Vec<Diagnostic>, warning: Diagnostic) {
    let is_same = |known: &Diagnostic| known.message == warning.message && known.span == warning.span;
    if warnings.len() < crate::base::limits::DIAGNOSTICS && !warnings.iter().any(is_same) {
        warnings.push(warning);
    }
}
