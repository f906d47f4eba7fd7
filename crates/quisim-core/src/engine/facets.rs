//! The things that a block can be. No method has a default, so a forgotten one does not compile.
//!
//! Sockets are given by their index on their side.

use std::any::Any;
use std::cell::Cell;

use super::Clause;
use super::{Activity, Entity, Entry, Hold, HoldUp, Next, Sim, UnitChange, Verdict};
use crate::base::value::{Survivors, Value};
use crate::math::stats;
use crate::results::View;
use crate::results::overview::{Figure, GroupFigures, Occupancy};

macro_rules! declare_facets {
    ($($accessor:ident: $facet:ident,)*) => {
        /// Which facets a block has. A test holds them against its declaration.
        pub(crate) trait Facets {
            $(#[inline(always)]
            fn $accessor(&self) -> Option<&dyn $facet> {
                None
            })*
        }

        /// Gives the accessor of one facet.
        macro_rules! facet {
            $(($facet) => {
                #[inline(always)]
                fn $accessor(&self) -> Option<&dyn crate::engine::$facet> {
                    Some(self)
                }
            };)*
        }

        pub(crate) use facet;
    };
}

declare_facets! {
    listener: Listener,
    computer: Computer,
    reactive: Reactive,
    integrand: Integrand,
    editable: Editable,
    assignable: Assignable,
    stateful: Stateful,
    timed: Timed,
    marker: Marker,
    resumer: Resumer,
    entrance: Entrance,
    passage: Passage,
    gate: Gate,
    receiver: Receiver,
    sender: Sender,
    server: Server,
    supplier: Supplier,
    worker: Worker,
    tender: Tender,
    gauged: Gauged,
    grouped: Grouped,
    keeper: Keeper,
    buffered: Buffered,
    recorder: Recorder,
    charted: Charted,
    recaller: Recaller,
}

/// Lists the facets of a block: `facets!(Leave: Entrance, Receiver)`.
macro_rules! facets {
    ($block:ty $(: $($facet:ident),+)?) => {
        impl crate::engine::Facets for $block {
            $($(crate::engine::facet!($facet);)+)?
        }
    };
}

pub(crate) use facets;

/// A block that minds the values sent to it. An input that is only ever read needs no listener.
pub(crate) trait Listener {
    /// A value was sent to an input.
    fn receive(&self, sim: &Sim, input: usize, value: Value);

    /// A value arrived that must trigger nothing.
    fn store(&self, sim: &Sim, input: usize, value: Value);
}

/// A block that works out a measure when that is read.
pub(crate) trait Computer {
    /// A measure is read over the link `wire`. `None` answers with its current value.
    fn answer(&self, sim: &Sim, measure: usize, wire: u32) -> Option<Value>;

    /// What a read would give, with nothing stored or sent. `None` if that takes a draw, or is the current value.
    fn preview(&self, sim: &Sim, measure: usize) -> Option<Value>;
}

/// A block whose code depends on names or on the time.
pub(crate) trait Reactive {
    /// Something that it depends on other than by a wire has changed.
    fn wake_up(&self, sim: &Sim);
}

/// A Stock or a Flow.
pub(crate) trait Integrand {
    /// The level that it starts with, or the rate that it asks for.
    fn formula(&self, sim: &Sim) -> Value;
}

/// A block that the user can set while it runs.
pub(crate) trait Editable {
    fn edit(&self, sim: &Sim, value: f64);
}

/// A block whose measure an Assign's code writes.
pub(crate) trait Assignable {
    /// The value that its measure now holds is there to stay.
    fn announce(&self, sim: &Sim);
}

/// A block with state that a reset or a clone may not reach, such as that of its code.
pub(crate) trait Stateful {
    /// Whether a run may depend on the one before, so that replications have to run in order.
    fn carries_state(&self) -> bool;

    /// Whether a clone goes on exactly as the original would.
    fn is_cloneable(&self) -> bool;
}

/// A block that schedules events.
pub(crate) trait Timed {
    /// One of its events is due.
    fn event(&self, sim: &Sim, token: u32);

    /// What that event does, in words.
    fn describe_event(&self, sim: &Sim, token: u32) -> String;
}

/// A block that calls [`Sim::add_mark`].
pub(crate) trait Marker {
    /// A time that it marked has come.
    fn mark(&self, sim: &Sim);
}

/// A block that puts work off until other moves have settled.
pub(crate) trait Resumer {
    fn resume(&self, sim: &Sim);
}

/// A block with an inlet.
pub(crate) trait Entrance {
    /// The first stage of a handover: whatever the entity, and without any effect.
    fn is_open(&self, sim: &Sim, inlet: usize) -> bool;

    /// Whether it is open just when something behind any of its outlets is.
    fn is_transparent(&self) -> bool {
        false
    }

    /// The second stage. A passage is only asked when it is open; a refusal leaves the entity as it was.
    fn accept(&self, sim: &Sim, inlet: usize, entity: Entity) -> Verdict;

    /// What an entity meets at an inlet, for an explanation. It has no effects.
    fn entry(&self, sim: &Sim, inlet: usize, entity: Entity) -> Entry;
}

/// A block that can answer [`Verdict::Passes`].
pub(crate) trait Passage {
    /// The third stage of a handover: the entity goes through.
    fn pass(&self, sim: &Sim, entity: Entity);
}

/// A passage with a condition of its own. Any other is open whenever something behind it is.
pub(crate) trait Gate {
    /// Whether it would still let through an entity that it has already accepted.
    fn still_passes(&self, sim: &Sim, inlet: usize) -> bool;
}

/// A block that a move can end in.
pub(crate) trait Receiver {
    /// The third stage of a handover: the entity comes in.
    fn take(&self, sim: &Sim, inlet: usize, entity: Entity) -> Next;
}

/// A block that holds entities and offers them.
pub(crate) trait Sender {
    /// The block was woken: it moves at most one entity. After a move it is woken again, if it is waiting.
    fn offer(&self, sim: &Sim);

    /// How many entities it holds, and the first `limit` in the order they would leave.
    fn held(&self, sim: &Sim, limit: usize) -> (usize, Vec<(Entity, Activity)>);

    /// Why an entity that it holds is still there. It has no effects.
    fn hold_up(&self, sim: &Sim, entity: Entity) -> HoldUp;
}

/// A block with places for jobs, or with units. It calls [`Sim::touch`] when they change without its load.
pub(crate) trait Server {
    fn occupancy(&self, sim: &Sim) -> Occupancy;
}

/// A Resource, or a Perform whose places can fail.
pub(crate) trait Supplier {
    /// Units were taken, freed, lost or mended. `wait` is that of a claim which has just got some.
    fn supply_changed(&self, sim: &Sim, wait: Option<f64>);
}

/// A block whose jobs are halted when they lose a Resource or their unit fails.
pub(crate) trait Worker {
    /// The job may be halted already.
    fn halt(&self, sim: &Sim, entity: Entity);

    /// The job has all its units again.
    fn go_on(&self, sim: &Sim, entity: Entity);
}

/// A block that calls [`Sim::tend`].
pub(crate) trait Tender {
    fn unit_changed(&self, sim: &Sim, change: UnitChange);

    fn capacity_changed(&self, sim: &Sim);

    /// The claim for a repair has been granted these units.
    fn start_repair(&self, sim: &Sim, token: u32, crew: Vec<Hold>);
}

/// A Population, a Space or a Transition.
pub(crate) trait Charted {
    /// Runs code, or reads an input, for the agent whose turn it is.
    fn work_out(&self, sim: &Sim, clause: Clause) -> Value;
}

/// A block that gives up the entity of an agent which has left its State.
pub(crate) trait Recaller {
    /// Deletes it. `false` if the block does not hold it.
    fn recall(&self, sim: &Sim, entity: Entity) -> bool;
}

/// A block with a part in the overview.
pub(crate) trait Gauged {
    /// Its figures for the run so far, always the same ones.
    fn figures(&self, sim: &Sim) -> Vec<(Figure, f64)>;
}

/// A block whose figures the overview splits by Steering's `groupBy`.
pub(crate) trait Grouped {
    fn groups(&self, sim: &Sim) -> GroupFigures;
}

/// A block that holds values from event to event which may be texts or lists.
pub(crate) trait Keeper {
    /// Names them, since all others may be freed.
    fn keep_values(&self, survivors: &mut Survivors);
}

/// A block that may only record, each input apart from the others, so that its values can come late.
pub(crate) trait Buffered {
    /// `None` if its settings have it act on each value at once.
    fn bulk_receiver(&self) -> Option<&dyn BulkReceiver>;
}

pub(crate) trait BulkReceiver {
    /// Numbers that were sent while the run was under way.
    fn receive_all(&self, input: usize, records: &[Cell<stats::Record>]);
}

pub(crate) type RunRecord = Box<dyn Any + Send>;

/// A block that gathers results. It keeps the current run's data apart from what it has merged: a run may take place
/// on another thread's `Sim`, and earlier replications may be merged while this `Sim`'s own run is under way.
pub(crate) trait Recorder {
    /// Gives up the data of the run that has just closed.
    fn take_record(&self, sim: &Sim) -> RunRecord;

    /// Called on the experiment's own `Sim`, in the order of the replications.
    fn merge(&self, sim: &Sim, replication: u64, record: RunRecord);

    /// What there is to show of the current edition: at its end, or in the middle of a run.
    fn view(&self, sim: &Sim) -> View;

    /// Whether what it has merged makes it fail as the next run starts, or as the edition ends.
    fn is_past_limit(&self) -> bool {
        false
    }
}
