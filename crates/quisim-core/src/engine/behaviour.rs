//! What the engine asks of a block.

use std::any::Any;
use std::cell::Cell;

use dyn_clone::DynClone;

use super::{Activity, Entity, Entry, HoldUp, Route, Sim};
use crate::overview::{Figure, Occupancy};
use crate::results::View;
use crate::stats;
use crate::value::{Survivors, Value};

/// The moments at which every block is called, in the order they come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stage {
    /// Once for each `Sim`, also for those of other threads.
    Experiment,
    /// Before the first edition is set up.
    FirstEdition,
    /// Store the lasting measures for this edition, and clear what the last one gathered.
    BeginEdition,
    /// Fix the edition's [`super::Plan`].
    Plan,
    /// Forget the last run and store initial values. Sends nothing.
    Reset,
    Init,
    /// The block's turn among the initial sends, right after those it stored with [`Sim::set_initial`].
    Announce,
    /// Read the inputs marked "start".
    ReadStart,
    /// Schedule first events and marks. The block defined last goes first.
    Schedule,
    /// Every few million events: fail if past a limit that would cost too much to check at each. Sends nothing.
    Audit,
    /// The run is over.
    Finish,
    /// Close the last batch.
    Close,
    /// Every replication is merged: send the edition's results.
    Summarise,
    /// Read the edition's results.
    Conclude,
    /// No edition follows.
    LastEdition,
    /// Store the measures that are only worked out on demand: somebody is about to look.
    Inspect,
}

/// What a holder of entities would answer to any offer, at any of its inlets, so that the engine need not ask.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Door {
    Open,
    Closed,
    Ask,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Verdict {
    Refuses,
    Takes,
    /// Takes an entity that it failed to pass on, so what was drawn for that attempt stays with the entity.
    Parks,
    Passes(Route),
}

impl From<Option<Route>> for Verdict {
    #[inline]
    fn from(route: Option<Route>) -> Self {
        route.map_or(Self::Refuses, Self::Passes)
    }
}

/// What a block does once it has taken an entity.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Next {
    Nothing,
    /// [`Behaviour::offer`], before anybody else.
    Offer,
    /// [`Behaviour::resume`], when nothing else moves.
    Resume,
}

/// A block's part in a run. Sockets are given by their index on their side.
pub(crate) trait Behaviour: DynClone {
    fn stage(&self, _sim: &Sim, _stage: Stage) {}

    /// An event that the block scheduled is due.
    fn event(&self, _sim: &Sim, _token: u32) {}

    /// What that event does, in words.
    fn describe_event(&self, _sim: &Sim, _token: u32) -> String {
        String::new()
    }

    /// A time that the block marked has come.
    fn mark(&self, _sim: &Sim) {}

    /// A value was sent to an input.
    fn receive(&self, sim: &Sim, input: usize, value: Value) {
        self.store(sim, input, value);
    }

    /// For a block that only records, and each input apart from the others: its values may then come late.
    fn bulk_receiver(&self) -> Option<&dyn BulkReceiver> {
        None
    }

    /// A value arrived that must trigger nothing.
    fn store(&self, _sim: &Sim, _input: usize, _value: Value) {}

    /// A measure is read over the link `wire`. `None` answers with its current value.
    fn answer(&self, _sim: &Sim, _measure: usize, _wire: u32) -> Option<Value> {
        None
    }

    /// What a read would give, with nothing stored or sent. `None` if the block works nothing out for a read, or draws.
    fn preview(&self, _sim: &Sim, _measure: usize) -> Option<Value> {
        None
    }

    /// For the companion: the level that it starts with, or the rate that it asks for.
    fn formula(&self, _sim: &Sim) -> Value {
        Value::UNDEFINED
    }

    /// Something that it depends on other than by a wire has changed.
    fn wake_up(&self, _sim: &Sim) {}

    /// For a block with places for jobs. It calls [`Sim::touch`] when this changes without its load.
    fn occupancy(&self) -> Option<Occupancy> {
        None
    }

    /// Whether it only lets entities through and never holds one.
    fn is_passage(&self) -> bool {
        false
    }

    /// For a passage: whether it is open whenever something behind it is.
    fn is_unconditional(&self) -> bool {
        false
    }

    /// First stage of a handover: whatever the entity, and without any effect.
    fn is_open(&self, _sim: &Sim, _inlet: usize) -> bool {
        false
    }

    /// Second stage. A passage is only asked when it is open; a refusal leaves the entity as it was.
    fn accept(&self, sim: &Sim, inlet: usize, _entity: Entity) -> Verdict {
        if self.is_open(sim, inlet) { Verdict::Takes } else { Verdict::Refuses }
    }

    /// Whether it would still let through an entity that it has already accepted.
    fn still_passes(&self, _sim: &Sim, _inlet: usize) -> bool {
        true
    }

    /// Third stage, for a block that answered [`Verdict::Passes`].
    fn pass(&self, _sim: &Sim, _entity: Entity) {}

    /// Third stage, for the receiver.
    fn take(&self, _sim: &Sim, _inlet: usize, _entity: Entity) -> Next {
        Next::Nothing
    }

    /// The block was woken: it moves at most one entity. After a move it is woken again, if it is waiting.
    fn offer(&self, _sim: &Sim) {}

    /// Goes on with what it put off.
    fn resume(&self, _sim: &Sim) {}

    /// How many entities it holds, and the first `limit` in the order they would leave.
    fn held(&self, _sim: &Sim, _limit: usize) -> (usize, Vec<(Entity, Activity)>) {
        (0, Vec::new())
    }

    /// Why an entity that it holds is still there. No effects.
    fn hold_up(&self, _sim: &Sim, _entity: Entity) -> HoldUp {
        HoldUp::Outlets(Vec::new())
    }

    /// What an entity meets at an inlet. No effects.
    fn entry(&self, _sim: &Sim, _inlet: usize, _entity: Entity) -> Entry {
        Entry::Open
    }

    /// The user typed a new value into the running block.
    fn edit(&self, _sim: &Sim, _value: f64) {}

    /// Whether a run may depend on the one before, so that replications have to run in order.
    fn carries_state(&self) -> bool {
        false
    }

    /// Names the values that it holds from event to event. Other texts and lists may be freed.
    fn keep_values(&self, _survivors: &mut Survivors) {}

    /// Whether a clone goes on exactly as the original would.
    fn is_cloneable(&self) -> bool {
        true
    }

    /// Its figures of the overview for the run so far, always the same ones.
    fn figures(&self, _sim: &Sim) -> Vec<(Figure, f64)> {
        Vec::new()
    }

    fn recorder(&self) -> Option<&dyn Recorder> {
        None
    }
}

dyn_clone::clone_trait_object!(Behaviour);

pub(crate) trait BulkReceiver {
    /// Numbers that were sent while the run was under way.
    fn receive_all(&self, input: usize, records: &[Cell<stats::Record>]);
}

pub(crate) type Record = Box<dyn Any + Send>;

/// A block that gathers results. It keeps the current run's data apart from what it has merged: a run may take place
/// on another thread's `Sim`, and earlier replications may be merged while this `Sim`'s own run is under way.
pub(crate) trait Recorder {
    /// Gives up the data of the run that has just closed.
    fn take_record(&self, sim: &Sim) -> Record;

    /// Called on the experiment's own `Sim`, in the order of the replications.
    fn merge(&self, sim: &Sim, replication: u64, record: Record);

    /// What there is to show of the current edition: at its end, or in the middle of a run.
    fn view(&self, sim: &Sim) -> View;

    /// Whether what it has merged makes it fail as the next run starts, or as the edition ends.
    fn is_past_limit(&self) -> bool {
        false
    }
}
