//! What the engine asks of a block.

use dyn_clone::DynClone;

use super::Clause;
use super::{Entity, Facets, Sim, Way};
use crate::base::value::Value;

/// The moments at which every block is called, in the order they come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stage {
    /// Once for each `Sim`, also for those of other threads.
    Experiment,
    /// This stage comes before the first edition is set up.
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
    Passes(Way),
}

impl Verdict {
    /// The answer of a block to which one entity is like another.
    #[inline]
    pub fn takes_if(is_open: bool) -> Self {
        if is_open { Self::Takes } else { Self::Refuses }
    }
}

impl From<Option<Way>> for Verdict {
    #[inline]
    fn from(way: Option<Way>) -> Self {
        way.map_or(Self::Refuses, Self::Passes)
    }
}

/// What a block does once it has taken an entity.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Next {
    Nothing,
    /// [`super::Sender::offer`], before anybody else.
    Offer,
    /// [`super::Resumer::resume`], when nothing else moves.
    Resume,
}

/// A block's part in a run. All else that it can do is a facet, which it implements and lists with [`facets`].
pub(crate) trait Behaviour: Facets + Dispatch + DynClone {
    fn stage(&self, sim: &Sim, stage: Stage);
}

dyn_clone::clone_trait_object!(Behaviour);

/// The calls that every event makes. Each finds its facet at compile time, and so costs a single dynamic call.
pub(crate) trait Dispatch {
    fn on_event(&self, sim: &Sim, token: u32);
    fn on_receive(&self, sim: &Sim, input: usize, value: Value);
    fn on_read(&self, sim: &Sim, measure: usize, wire: u32) -> Option<Value>;
    fn on_search(&self, sim: &Sim, inlet: usize) -> bool;
    fn on_offer(&self, sim: &Sim, inlet: usize, entity: Entity) -> Verdict;
    fn on_pass(&self, sim: &Sim, entity: Entity);
    fn on_take(&self, sim: &Sim, inlet: usize, entity: Entity) -> Next;
    fn on_turn(&self, sim: &Sim);
    fn on_clause(&self, sim: &Sim, clause: Clause) -> Value;
}

impl<T: Facets> Dispatch for T {
    fn on_event(&self, sim: &Sim, token: u32) {
        self.timed().expect("a block that schedules events is Timed").event(sim, token);
    }

    fn on_receive(&self, sim: &Sim, input: usize, value: Value) {
        if let Some(listener) = self.listener() {
            listener.receive(sim, input, value);
        }
    }

    fn on_read(&self, sim: &Sim, measure: usize, wire: u32) -> Option<Value> {
        self.computer()?.answer(sim, measure, wire)
    }

    fn on_search(&self, sim: &Sim, inlet: usize) -> bool {
        self.entrance().is_some_and(|entrance| entrance.is_open(sim, inlet))
    }

    fn on_offer(&self, sim: &Sim, inlet: usize, entity: Entity) -> Verdict {
        self.entrance().map_or(Verdict::Refuses, |entrance| entrance.accept(sim, inlet, entity))
    }

    fn on_pass(&self, sim: &Sim, entity: Entity) {
        self.passage().expect("a block that lets an entity through is a Passage").pass(sim, entity);
    }

    fn on_take(&self, sim: &Sim, inlet: usize, entity: Entity) -> Next {
        self.receiver().expect("a block that takes an entity is a Receiver").take(sim, inlet, entity)
    }

    fn on_clause(&self, sim: &Sim, clause: Clause) -> Value {
        self.charted().map_or(Value::UNDEFINED, |charted| charted.work_out(sim, clause))
    }

    fn on_turn(&self, sim: &Sim) {
        if let Some(sender) = self.sender() {
            sender.offer(sim);
        }
    }
}
