//! The three stages of a handover: open, accept, move.
//!
//! Take a Queue that is piped through a Set to a free Perform.
//!
//! 1. The Queue calls [`Sim::offer`] for its first entity. The Set is a passage, so [`Sim::ask_passage`] first finds
//!    out whether the way is open, which the Perform's [`Door`] tells without a call.
//! 2. The Set's `accept` writes its attribute tentatively and offers onward. The Perform's open door stands for
//!    [`Verdict::Takes`], and the Set answers [`Verdict::Passes`]. Each verdict stays with its pipe, so that the
//!    [`Way`] which the Queue gets back leads from one pipe to the next.
//! 3. The Queue lets go of the entity, sends its measures and calls [`Sim::deliver`]. That calls the Set's `pass` and
//!    the Perform's `take`, and leaves what follows from the move to [`super::wake`].

use std::hint::cold_path;
use std::num::NonZeroU64;
use std::ops::Range;

use super::entities::Saved;
use super::node::{Node, Pipe};
use super::{BlockId, Detail, Door, Entity, Happening, Name, Next, Outlet, Sim, Stepper, Verdict};
use crate::base::value::{Survivors, Value};

/// The way that an entity was accepted along, known by its first pipe. It is good until the next offer.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Way(NonZeroU64);

/// A way fits a register, also within an `Option`.
impl Way {
    const MARK: NonZeroU64 = NonZeroU64::new(1 << 31).unwrap();

    /// `direct` is the receiver, where the pipe leads straight to an open door.
    #[inline(always)]
    fn new(pipe: u32, direct: BlockId) -> Self {
        Self(Self::MARK | ((direct.index() as u64) << 32 | u64::from(pipe)))
    }

    #[inline(always)]
    fn pipe(self) -> u32 {
        (self.0.get() & (Self::MARK.get() - 1)) as u32
    }

    #[inline(always)]
    fn direct(self) -> BlockId {
        BlockId::new((self.0.get() >> 32) as usize)
    }
}

/// A way that outlives other offers, with what it would write on the entity.
#[derive(Clone)]
pub(crate) struct Booking {
    pipes: Vec<(Way, Verdict)>,
    attributes: Saved,
}

impl Booking {
    pub fn keep_values(&self, survivors: &mut Survivors) {
        self.attributes.keep_values(survivors);
    }
}

impl Sim {
    #[inline(always)]
    pub fn create(&self, block: BlockId, color: Value, symbol: Value) -> Entity {
        let (entity, has_grown) = self.entities.create(self.now(), color, symbol);
        if has_grown {
            cold_path();
            self.check_population(block);
        }
        self.entities.set_origin(entity, block);
        self.note(Detail::Moves, move |sim| Happening::Created { entity: sim.tag(entity), block: block.index() });
        entity
    }

    /// Takes an entity out of the model, and tells how long it was in it.
    #[inline(always)]
    pub fn dispose(&self, block: BlockId, entity: Entity) -> f64 {
        self.note(Detail::Moves, move |sim| Happening::Left { entity: sim.tag(entity), block: block.index() });
        if self.claims.are_used {
            self.close_ledgers(entity);
        }
        self.now() - self.entities.remove(entity)
    }

    /// A holder keeps this up to date, whenever its room or its entities change.
    #[inline(always)]
    pub fn set_state(&self, block: BlockId, door: Door, is_waiting: bool) {
        let node = self.node(block);
        node.door.set(door);
        node.is_waiting.set(is_waiting);
    }

    /// Sets the state for a holder that always wants to be asked.
    pub fn set_waiting(&self, block: BlockId, is_waiting: bool) {
        self.node(block).is_waiting.set(is_waiting);
    }

    #[inline(always)]
    fn pipe(&self, way: Way) -> &Pipe {
        &self.pipes[way.pipe() as usize]
    }

    #[inline(always)]
    fn verdict_along(&self, way: Way) -> Verdict {
        if way.direct() == BlockId::NONE { self.pipe(way).verdict.get() } else { Verdict::Takes }
    }

    /// What can be said of an outlet without asking anybody. A detailed journal wants to hear every offer.
    #[inline(always)]
    fn door_behind(&self, outlet: Outlet) -> Door {
        match self.nodes.get(outlet.only.index()) {
            Some(receiver) if self.detail() != Detail::All => receiver.door.get(),
            _ => {
                cold_path();
                Door::Ask
            }
        }
    }

    /// The way that any entity would be accepted along, if that is known without an offer.
    #[inline(always)]
    pub fn open_door(&self, outlet: Outlet) -> Option<Way> {
        (self.door_behind(outlet) == Door::Open).then(|| Way::new(outlet.start, outlet.only))
    }

    /// Whether an offer would be pointless. `false` promises nothing.
    #[inline(always)]
    pub fn is_surely_closed(&self, outlet: Outlet) -> bool {
        match self.door_behind(outlet) {
            Door::Ask => self.is_closed_further_on(outlet.only),
            door => door == Door::Closed,
        }
    }

    #[inline(always)]
    fn is_closed_further_on(&self, receiver: BlockId) -> bool {
        let receiver = self.nodes.get(receiver.index()).filter(|_| self.detail() != Detail::All);
        receiver.is_some_and(|receiver| self.door_past(receiver) == Door::Closed)
    }

    /// What can be said of a passage from the door of the holder that it leads to.
    #[inline]
    fn door_past(&self, passage: &Node) -> Door {
        self.nodes.get(passage.leads_to.index()).map_or(Door::Ask, |holder| holder.door.get())
    }

    /// Whether anything behind these outlets of `block` is open, for [`super::Entrance::is_open`]. One search visits
    /// each block once, so cycles end and lattices stay linear.
    #[inline]
    pub fn is_open_behind(&self, block: BlockId, outlets: &[Outlet]) -> bool {
        self.drains(self.node(block)) || self.search_behind(block, outlets)
    }

    #[inline(always)]
    fn drains(&self, passage: &Node) -> bool {
        self.nodes.get(passage.drains_into.index()).is_some_and(|sink| sink.door.get() == Door::Open)
    }

    #[inline(never)]
    fn search_behind(&self, block: BlockId, outlets: &[Outlet]) -> bool {
        let node = self.node(block);
        self.search(|search| {
            let is_open = |pipe: &Pipe| {
                let receiver = self.node(pipe.to);
                match receiver.door.get() {
                    Door::Ask => receiver.behaviour.on_search(self, pipe.inlet as usize),
                    door => door == Door::Open,
                }
            };
            let pipes = |outlet: &Outlet| &self.pipes[outlet.start as usize..outlet.end as usize];
            node.last_search.replace(search) != search
                && self.nested(block, || outlets.iter().flat_map(pipes).any(is_open)).unwrap_or(false)
        })
    }

    /// Offers an entity along each open pipe of an outlet, in priority order.
    #[inline(always)]
    pub fn offer(&self, outlet: Outlet, entity: Entity) -> Option<Way> {
        self.offer_with(outlet, entity, false)
    }

    #[inline(always)]
    fn offer_with(&self, outlet: Outlet, entity: Entity, is_known_open: bool) -> Option<Way> {
        let way = Way::new(outlet.start, BlockId::NONE);
        match self.nodes.get(outlet.only.index()) {
            Some(receiver) if self.detail() != Detail::All => match receiver.door.get() {
                Door::Open => Some(Way::new(outlet.start, outlet.only)),
                Door::Closed => None,
                Door::Ask if receiver.is_passage => {
                    self.ask_passage(receiver, way, entity, is_known_open).then_some(way)
                }
                Door::Ask => self.ask_holder(receiver, way, entity).then_some(way),
            },
            _ => {
                cold_path();
                self.ask(outlet.start..outlet.end, entity, is_known_open)
            }
        }
    }

    /// Offers onward for a passage that has sent no value: its only pipe is open, or it would not have been asked
    /// itself.
    #[inline(always)]
    pub fn offer_onward(&self, outlet: Outlet, entity: Entity) -> Option<Way> {
        self.offer_with(outlet, entity, outlet.only != BlockId::NONE)
    }

    /// Makes an offer with an attribute written; a refusal undoes the write.
    #[inline(always)]
    pub fn with_tentative(
        &self,
        entity: Entity,
        name: Name,
        value: Value,
        offer: impl FnOnce() -> Option<Way>,
    ) -> Option<Way> {
        let before = self.entities.set(entity, name, value);
        let way = offer();
        if way.is_none() {
            self.entities.set(entity, name, before);
        }
        way
    }

    /// Makes the offer for a holder that tries to pass an entity straight through. `None` if that would close a cycle.
    #[inline(always)]
    pub fn offer_through(&self, block: BlockId, outlet: Outlet, entity: Entity) -> Option<Option<Way>> {
        match self.door_behind(outlet) {
            Door::Ask => self.ask_through(block, outlet, entity),
            _ => Some(self.open_door(outlet)),
        }
    }

    #[inline(never)]
    fn ask_through(&self, block: BlockId, outlet: Outlet, entity: Entity) -> Option<Option<Way>> {
        self.on_path((block, self.node(block)), || self.offer(outlet, entity))
    }

    #[inline(never)]
    fn ask(&self, pipes: Range<u32>, entity: Entity, is_known_open: bool) -> Option<Way> {
        pipes.map(|pipe| Way::new(pipe, BlockId::NONE)).find(|&way| {
            let link = self.pipe(way).link as usize;
            self.note(Detail::All, move |sim| Happening::Offered { entity: sim.tag(entity), pipe: link });
            let accepts = self.ask_one(way, entity, is_known_open);
            if !accepts {
                self.note(Detail::All, move |sim| Happening::Refused { entity: sim.tag(entity), pipe: link });
            }
            accepts
        })
    }

    fn ask_one(&self, way: Way, entity: Entity, is_known_open: bool) -> bool {
        let node = self.node(self.pipe(way).to);
        match node.door.get() {
            Door::Ask if node.is_passage => self.ask_passage(node, way, entity, is_known_open),
            Door::Ask => self.ask_holder(node, way, entity),
            door => self.ask_along(way, |_| Verdict::takes_if(door == Door::Open)),
        }
    }

    /// Leaves the verdict with the pipe, unless it is a refusal.
    #[inline(always)]
    fn ask_along(&self, way: Way, ask: impl FnOnce(&Pipe) -> Verdict) -> bool {
        let pipe = self.pipe(way);
        if self.claims.are_used && !self.agenda.is_on_a_path() {
            self.claims.first_pipe.set(way.pipe());
        }
        let verdict = ask(pipe);
        let accepts = !matches!(verdict, Verdict::Refuses);
        if accepts {
            pipe.verdict.set(verdict);
        }
        accepts
    }

    #[inline(never)]
    fn ask_holder(&self, holder: &Node, way: Way, entity: Entity) -> bool {
        self.ask_along(way, |pipe| holder.behaviour.on_offer(self, pipe.inlet as usize, entity))
    }

    #[inline(never)]
    fn ask_passage(&self, passage: &Node, way: Way, entity: Entity, is_known_open: bool) -> bool {
        self.ask_along(way, |pipe| {
            let (behaviour, inlet) = (&passage.behaviour, pipe.inlet as usize);
            let is_open = match self.door_past(passage) {
                Door::Ask => is_known_open || self.drains(passage) || behaviour.on_search(self, inlet),
                door => door == Door::Open,
            };
            let offer = || behaviour.on_offer(self, inlet, entity);
            is_open.then(|| self.on_path((pipe.to, passage), offer)).flatten().unwrap_or(Verdict::Refuses)
        })
    }

    /// Finds a way now for a move later, and leaves the entity as it was.
    pub fn book(&self, entity: Entity, offer: impl FnOnce() -> Option<Way>) -> Option<Booking> {
        let before = self.entities.save(entity);
        let indirect = |way: Way| Way::new(way.pipe(), BlockId::NONE);
        let hop = |way| match self.verdict_along(way) {
            Verdict::Passes(next) => (indirect(way), Verdict::Passes(indirect(next))),
            verdict => (indirect(way), verdict),
        };
        let pipes = self.hops(offer()?).map(hop).collect();
        let attributes = self.entities.save(entity);
        self.entities.restore(entity, before);
        Some(Booking { pipes, attributes })
    }

    /// The booked way, without asking anybody again.
    pub fn redeem(&self, entity: Entity, booking: Booking) -> Way {
        for &(way, verdict) in &booking.pipes {
            self.pipe(way).verdict.set(verdict);
        }
        self.entities.restore(entity, booking.attributes);
        booking.pipes[0].0
    }

    /// The booked way, unless it has closed since.
    pub fn redeem_if_open(&self, entity: Entity, booking: Booking) -> Option<Way> {
        let (&(last, _), passed) = booking.pipes.split_last()?;
        let still_passes = |pipe: &Pipe| {
            self.node(pipe.to).behaviour.gate().is_none_or(|gate| gate.still_passes(self, pipe.inlet as usize))
        };
        if !passed.iter().all(|&(way, _)| still_passes(self.pipe(way))) {
            return None;
        }
        // The receiver's answer may depend on who has entered it since.
        let before = self.entities.save(entity);
        let way = self.redeem(entity, booking);
        if !self.ask_one(last, entity, false) {
            self.entities.restore(entity, before);
            return None;
        }
        Some(way)
    }

    fn hops(&self, way: Way) -> impl Iterator<Item = Way> {
        std::iter::successors(Some(way), |&way| match self.verdict_along(way) {
            Verdict::Passes(next) => Some(next),
            _ => None,
        })
    }

    #[cold]
    fn announce_move(&self, stepper: &dyn Stepper, sender: BlockId, way: Way) {
        stepper.notice_move(self, sender, false);
        for way in self.hops(way) {
            stepper.notice_move(self, self.pipe(way).to, !matches!(self.verdict_along(way), Verdict::Passes(_)));
        }
    }

    /// Moves an entity that `sender` has just let go of, and lines up what the move causes.
    #[inline(always)]
    pub fn deliver(&self, sender: BlockId, way: Way, entity: Entity) {
        self.deliver_and(sender, way, entity, || self.node(sender).is_waiting.get());
    }

    /// Delivers for a sender that can tell after the move whether another offer has any point.
    #[inline(always)]
    pub fn deliver_and(&self, sender: BlockId, way: Way, entity: Entity, offers_again: impl FnOnce() -> bool) {
        let (receiver, next) = match self.nodes.get(way.direct().index()) {
            Some(node) if !self.are_moves_watched.get() => {
                self.forget_wait(entity);
                (way.direct(), node.behaviour.on_take(self, 0, entity))
            }
            _ => self.move_along(sender, way, entity),
        };
        self.after_move(sender, offers_again(), receiver, next);
    }

    /// Drops what an entity that has moved kept while it was waiting: its draws and its claims.
    #[inline(always)]
    fn forget_wait(&self, entity: Entity) {
        if self.entities.may_have_kept() {
            self.entities.forget_all(entity);
            if self.claims.are_used {
                self.withdraw_claims(entity);
            }
        }
    }

    #[inline(never)]
    fn forget_passages(&self, way: Way, entity: Entity) {
        if self.claims.are_used {
            self.withdraw_claims(entity);
        }
        if matches!(self.verdict_along(way), Verdict::Passes(_)) {
            // The passages are marked first, so that a long way takes one look at each kept value.
            self.search(|search| {
                for way in self.hops(way).filter(|&way| matches!(self.verdict_along(way), Verdict::Passes(_))) {
                    self.node(self.pipe(way).to).last_search.set(search);
                }
                self.entities.forget(entity, |block| self.node(block).last_search.get() == search);
            });
        }
    }

    #[cold]
    #[inline(never)]
    fn report_move(&self, sender: BlockId, way: Way, entity: Entity) {
        self.note(Detail::Moves, move |sim| Happening::Moved {
            entity: sim.tag(entity),
            pipes: sim.hops(way).map(|way| sim.pipe(way).link as usize).collect(),
        });
        self.with_stepper(|stepper| self.announce_move(stepper, sender, way));
    }

    #[inline(never)]
    fn move_along(&self, sender: BlockId, first: Way, entity: Entity) -> (BlockId, Next) {
        if self.detail() > Detail::Nothing || self.stepper.is_some() {
            self.report_move(sender, first, entity);
        }
        let mut way = first;
        loop {
            let pipe = self.pipe(way);
            let behaviour = &self.node(pipe.to).behaviour;
            match self.verdict_along(way) {
                Verdict::Passes(next) => {
                    behaviour.on_pass(self, entity);
                    way = next;
                    continue;
                }
                Verdict::Parks if self.entities.may_have_kept() => self.forget_passages(first, entity),
                _ => self.forget_wait(entity),
            }
            return (pipe.to, behaviour.on_take(self, pipe.inlet as usize, entity));
        }
    }
}
