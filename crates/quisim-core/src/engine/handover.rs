//! The three stages of a handover: open, accept, move.

use super::entities::Saved;
use super::wiring::Pipe;
use super::{BlockId, Companion, Detail, Door, Entity, Happening, Name, Outlet, Sim, Verdict};
use crate::value::Value;

/// The way that an entity was accepted along, known by its first pipe. It is good until the next offer.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Route(u32);

/// A route that outlives other offers, with what it would write on the entity.
#[derive(Clone)]
pub(crate) struct Booking {
    pipes: Vec<(Route, Verdict)>,
    attributes: Saved,
}

/// What the doors alone say about an outlet.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Glance {
    Closed,
    Open(Route),
    Ask,
}

impl Sim {
    #[inline]
    pub fn create(&self, block: BlockId, color: Value, symbol: Value) -> Entity {
        let (entity, has_grown) = self.entities.create(self.now(), color, symbol);
        if has_grown {
            self.check_population(block);
        }
        self.note(Detail::Moves, move |sim| Happening::Created { entity: sim.tag(entity), block: block.index() });
        entity
    }

    /// Takes an entity out of the model, and tells how long it was in it.
    #[inline]
    pub fn dispose(&self, block: BlockId, entity: Entity) -> f64 {
        self.note(Detail::Moves, move |sim| Happening::Left { entity: sim.tag(entity), block: block.index() });
        self.now() - self.entities.remove(entity)
    }

    /// A holder keeps this up to date, whenever its room or its entities change.
    #[inline]
    pub fn set_state(&self, block: BlockId, door: Door, is_waiting: bool) {
        let node = self.node(block);
        node.door.set(door);
        node.is_waiting.set(is_waiting);
    }

    /// For a holder that always wants to be asked.
    pub fn set_waiting(&self, block: BlockId, is_waiting: bool) {
        self.node(block).is_waiting.set(is_waiting);
    }

    #[inline]
    fn pipe(&self, route: Route) -> &Pipe {
        &self.pipes[route.0 as usize]
    }

    #[inline]
    fn glance(&self, outlet: Outlet) -> Glance {
        for route in (outlet.start..outlet.end).map(Route) {
            let pipe = self.pipe(route);
            match self.node(pipe.to).door.get() {
                Door::Closed => {}
                Door::Ask => return Glance::Ask,
                Door::Open => {
                    pipe.verdict.set(Verdict::Takes);
                    return Glance::Open(route);
                }
            }
        }
        Glance::Closed
    }

    /// Whether an offer would be pointless. `false` promises nothing.
    #[inline]
    pub fn is_surely_closed(&self, outlet: Outlet) -> bool {
        let is_closed = |route| self.node(self.pipe(Route(route)).to).door.get() == Door::Closed;
        (outlet.start..outlet.end).all(is_closed) && self.detail() != Detail::All
    }

    /// For [`super::Behaviour::is_open`]: whether anything behind these outlets of `block` is open. One search visits
    /// each block once, so cycles end and lattices stay linear.
    pub fn is_open_behind(&self, block: BlockId, outlets: &[Outlet]) -> bool {
        let node = self.node(block);
        self.search(|search| {
            let is_open = |pipe: &Pipe| {
                let receiver = self.node(pipe.to);
                match receiver.door.get() {
                    Door::Ask => receiver.behaviour.is_open(self, pipe.inlet as usize),
                    door => door == Door::Open,
                }
            };
            let pipes = |outlet: &Outlet| &self.pipes[outlet.start as usize..outlet.end as usize];
            node.last_search.replace(search) != search
                && self.nested(block, || outlets.iter().flat_map(pipes).any(is_open)).unwrap_or(false)
        })
    }

    /// Offers an entity along each open pipe of an outlet, in priority order.
    #[inline]
    pub fn offer(&self, outlet: Outlet, entity: Entity) -> Option<Route> {
        match self.glance(outlet) {
            _ if self.detail() == Detail::All => self.ask(outlet, entity, false),
            Glance::Closed => None,
            Glance::Open(route) => Some(route),
            Glance::Ask => self.ask(outlet, entity, false),
        }
    }

    /// For a passage that has sent no value: its only pipe is open, or it would not have been asked itself.
    #[inline]
    pub fn offer_onward(&self, outlet: Outlet, entity: Entity) -> Option<Route> {
        self.ask(outlet, entity, outlet.end - outlet.start == 1)
    }

    /// Makes an offer with an attribute written; a refusal undoes the write.
    #[inline]
    pub fn with_tentative(
        &self,
        entity: Entity,
        name: Name,
        value: Value,
        offer: impl FnOnce() -> Option<Route>,
    ) -> Option<Route> {
        let before = self.entities.set(entity, name, value);
        let route = offer();
        if route.is_none() {
            self.entities.set(entity, name, before);
        }
        route
    }

    /// For a holder that tries to pass an entity straight through. `None` if that would close a cycle.
    #[inline]
    pub fn offer_through(&self, block: BlockId, outlet: Outlet, entity: Entity) -> Option<Option<Route>> {
        match self.glance(outlet) {
            Glance::Open(route) if self.detail() != Detail::All => Some(Some(route)),
            Glance::Closed => Some(None),
            _ => self.on_path(block, || self.ask(outlet, entity, false)),
        }
    }

    fn ask(&self, outlet: Outlet, entity: Entity, is_known_open: bool) -> Option<Route> {
        for route in (outlet.start..outlet.end).map(Route) {
            let pipe = self.pipe(route);
            let verdict = self.verdict(pipe, entity, is_known_open);
            if verdict != Verdict::Refuses {
                pipe.verdict.set(verdict);
                return Some(route);
            }
            self.note(Detail::All, |sim| Happening::Refused { entity: sim.tag(entity), pipe: pipe.link as usize });
        }
        None
    }

    #[inline]
    fn verdict(&self, pipe: &Pipe, entity: Entity, is_known_open: bool) -> Verdict {
        self.note(Detail::All, |sim| Happening::Offered { entity: sim.tag(entity), pipe: pipe.link as usize });
        let (node, inlet) = (self.node(pipe.to), pipe.inlet as usize);
        match node.door.get() {
            Door::Open => Verdict::Takes,
            Door::Closed => Verdict::Refuses,
            Door::Ask if !node.is_passage => node.behaviour.accept(self, inlet, entity),
            Door::Ask if is_known_open || node.behaviour.is_open(self, inlet) => {
                self.on_path(pipe.to, || node.behaviour.accept(self, inlet, entity)).unwrap_or(Verdict::Refuses)
            }
            Door::Ask => Verdict::Refuses,
        }
    }

    /// Finds a route now for a move later, and leaves the entity as it was.
    pub fn book(&self, entity: Entity, offer: impl FnOnce() -> Option<Route>) -> Option<Booking> {
        let before = self.entities.save(entity);
        let pipes = self.hops(offer()?).map(|route| (route, self.pipe(route).verdict.get())).collect();
        let attributes = self.entities.save(entity);
        self.entities.restore(entity, before);
        Some(Booking { pipes, attributes })
    }

    /// The booked route, without asking anybody again.
    pub fn redeem(&self, entity: Entity, booking: Booking) -> Route {
        for &(route, verdict) in &booking.pipes {
            self.pipe(route).verdict.set(verdict);
        }
        self.entities.restore(entity, booking.attributes);
        booking.pipes[0].0
    }

    /// The booked route, unless it has closed since.
    pub fn redeem_if_open(&self, entity: Entity, booking: Booking) -> Option<Route> {
        let (&(last, _), passed) = booking.pipes.split_last()?;
        let still_passes = |pipe: &Pipe| self.node(pipe.to).behaviour.still_passes(self, pipe.inlet as usize);
        if !passed.iter().all(|&(route, _)| still_passes(self.pipe(route))) {
            return None;
        }
        // The receiver's answer may depend on who has entered it since.
        let before = self.entities.save(entity);
        let route = self.redeem(entity, booking);
        let verdict = self.verdict(self.pipe(last), entity, false);
        if verdict == Verdict::Refuses {
            self.entities.restore(entity, before);
            return None;
        }
        self.pipe(last).verdict.set(verdict);
        Some(route)
    }

    fn hops(&self, route: Route) -> impl Iterator<Item = Route> {
        std::iter::successors(Some(route), |&route| match self.pipe(route).verdict.get() {
            Verdict::Passes(next) => Some(next),
            _ => None,
        })
    }

    #[cold]
    fn announce_move(&self, companion: &dyn Companion, sender: BlockId, route: Route) {
        companion.notice_move(self, sender, false);
        for pipe in self.hops(route).map(|route| self.pipe(route)) {
            companion.notice_move(self, pipe.to, !matches!(pipe.verdict.get(), Verdict::Passes(_)));
        }
    }

    /// Moves an entity that `sender` has just let go of, and lines up what the move causes.
    #[inline]
    pub fn deliver(&self, sender: BlockId, route: Route, entity: Entity) {
        self.note(Detail::Moves, move |sim| Happening::Moved {
            entity: sim.tag(entity),
            pipes: sim.hops(route).map(|route| sim.pipe(route).link as usize).collect(),
        });
        self.accompany(|companion| self.announce_move(companion, sender, route));
        let mut pipe = self.pipe(route);
        loop {
            match pipe.verdict.get() {
                Verdict::Passes(next) => {
                    self.entities.forget(entity, Some(pipe.to));
                    self.node(pipe.to).behaviour.pass(self, entity);
                    pipe = self.pipe(next);
                }
                Verdict::Parks => break,
                _ => break self.entities.forget(entity, None),
            }
        }
        let next = self.node(pipe.to).behaviour.take(self, pipe.inlet as usize, entity);
        self.after_move(sender, pipe.to, next);
    }
}
