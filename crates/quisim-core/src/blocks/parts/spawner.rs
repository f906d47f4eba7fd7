//! Makes entities and holds one at a time: the heart of Arrive and Provide.

use std::cell::Cell;

use crate::base::value::Value;
use crate::declaration::{Attribute, Kind, Socket};
use crate::engine::{Activity, BlockId, Door, Entity, HoldUp, Measure, Outlet, Parts, Sim, Way};
use crate::graph::Attributes;

#[derive(Clone)]
pub(crate) struct Spawner {
    pub me: BlockId,
    color: Value,
    symbol: Value,
    outlet: Outlet,
    passed: Measure,
    entity: Cell<Option<Entity>>,
    limit: f64,
    /// How many more it may create.
    left: Cell<f64>,
}

impl Spawner {
    pub const COLOR: Attribute = Attribute::text("color", Kind::Color, "#000000", "The colour of its entities.");
    pub const SYMBOL: Attribute = Attribute::text(
        "symbol",
        Kind::Symbol,
        "",
        "What its entities look like: a built-in picture such as truck, a letter or an emoji.",
    );
    pub const LIMIT: Attribute = Attribute::number(
        "limit",
        Kind::NonNegativeIntWithInfinity,
        f64::INFINITY,
        "The most entities that it creates in a run.",
    );
    pub const PASSED: Socket =
        Socket::measure("measureNumPassed", "N", "count", "How many entities have gone on from here.").counter();

    pub fn new(parts: &mut Parts) -> Self {
        Self {
            me: parts.me,
            color: parts.constant("color"),
            symbol: parts.constant("symbol"),
            outlet: parts.outlet("outlet"),
            passed: parts.measure("measureNumPassed"),
            entity: Cell::new(None),
            limit: parts.block.number("limit"),
            left: Cell::new(0.0),
        }
    }

    pub fn reset(&self, sim: &Sim) {
        self.entity.set(None);
        self.left.set(self.limit);
        sim.set_state(self.me, Door::Closed, false);
        sim.set_initial(self.me, self.passed, Value::ZERO);
    }

    #[inline]
    pub fn entity(&self) -> Option<Entity> {
        self.entity.get()
    }

    /// How many more it may create.
    #[inline]
    pub fn left(&self) -> f64 {
        self.left.get()
    }

    pub fn create(&self, sim: &Sim) {
        self.left.set(self.left() - 1.0);
        self.entity.set(Some(sim.create(self.me, self.color, self.symbol)));
    }

    /// Creates an entity and offers it. It must have none, and no limit.
    #[inline(always)]
    pub fn create_and_offer(&self, sim: &Sim) {
        let entity = sim.create(self.me, self.color, self.symbol);
        match sim.offer(self.outlet, entity) {
            Some(way) => self.release(sim, entity, way, false),
            None => {
                self.entity.set(Some(entity));
                sim.set_waiting(self.me, true);
            }
        }
    }

    /// Offers its entity, if it has one. `has_more` says whether it wants to be woken once that has gone.
    pub fn offer(&self, sim: &Sim, has_more: bool) {
        let Some(entity) = self.entity() else { return };
        let way = sim.offer(self.outlet, entity);
        sim.set_waiting(self.me, has_more || way.is_none());
        if let Some(way) = way {
            self.entity.set(None);
            self.release(sim, entity, way, has_more);
        }
    }

    #[inline(always)]
    fn release(&self, sim: &Sim, entity: Entity, way: Way, has_more: bool) {
        sim.count(self.passed);
        sim.send(self.passed);
        sim.deliver_and(self.me, way, entity, || has_more);
    }

    pub fn held(&self, activity: Activity) -> (usize, Vec<(Entity, Activity)>) {
        let held: Vec<_> = self.entity().map(|entity| (entity, activity)).into_iter().collect();
        (held.len(), held)
    }

    pub fn hold_up(&self) -> HoldUp {
        HoldUp::Outlets(vec![self.outlet])
    }
}
