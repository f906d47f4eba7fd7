//! Populations: agents in columns, their state charts, their places and their links.
//!
//! An [`AgentPlan`] is made at load. [`Agents`] is the engine's populace; a model without agents has none. All that
//! changes in a run is in its [`World`], which is never borrowed while the model's code runs.

mod bins;
mod calls;
mod census;
mod changes;
mod dependencies;
mod firing;
mod geometry;
mod links;
mod neighbours;
mod plan;
mod population;
mod post;
mod properties;
mod start;
mod timetable;
mod triggers;
mod vacancies;
mod view;
mod world;

use std::cell::{RefCell, RefMut};
use std::sync::Arc;

pub(crate) use self::plan::{AgentPlan, triggers};
pub use self::view::{AgentDetails, Dot, SpaceView};
use self::world::World;
use crate::base::value::{Pool, Survivors, Value};
use crate::engine::{Name, Populace, Sim};

#[derive(Clone)]
pub(crate) struct Agents {
    plan: Arc<AgentPlan>,
    world: RefCell<World>,
    /// The attribute of an entity that holds its agent.
    agent: Name,
    /// Two that nobody is shown: the agent that can recall an entity, and the number by which it does.
    ticket: [Name; 2],
}

impl Agents {
    /// The pool has yet to pin its constants.
    pub fn new(plan: Arc<AgentPlan>, pool: &Pool) -> Self {
        pool.name_populations(plan.populations.iter().map(|it| it.id.clone()).collect());
        Self {
            world: RefCell::new(World::new(&plan, pool)),
            agent: Name::of(pool.value(&"agent".into())).expect("a text is pooled"),
            ticket: ["holder", "ticket"].map(|key| Name::private(pool, key)),
            plan,
        }
    }

    #[inline]
    pub fn of(sim: &Sim) -> Option<&Self> {
        (sim.populace()? as &dyn std::any::Any).downcast_ref()
    }

    /// For a block or a function that no model has without agents.
    #[inline]
    pub fn expect(sim: &Sim) -> &Self {
        Self::of(sim).expect("the plan asks for agents wherever they are used")
    }

    #[inline(always)]
    fn world(&self) -> RefMut<'_, World> {
        self.world.borrow_mut()
    }

    /// `self`, or `undefined`.
    #[inline]
    pub fn oneself(&self) -> Value {
        self.world().turn.reference
    }

    /// A number in `[0, 1)` from the stream of the agent whose turn it is.
    #[inline]
    pub fn uniform(&self) -> f64 {
        self.world().own_stream().map_or(0.0, |stream| stream.uniform())
    }
}

impl Populace for Agents {
    fn reset(&self) {
        self.world().reset();
    }

    fn populate(&self, sim: &Sim) {
        self.make_the_first(sim);
    }

    fn end_start_up(&self, sim: &Sim) {
        self.arm_the_first(sim);
    }

    fn round(&self, sim: &Sim, block: usize) {
        sim.cursor.during(crate::engine::BlockId::new(block), || self.take_round(sim, self.plan.population_of(block)));
    }

    fn recount(&self, block: usize, question: usize, about: Value) -> Value {
        self.world().recount(self.plan.population_of(block), question, about)
    }

    fn count(&self) -> usize {
        self.world().count
    }

    fn keep_values(&self, survivors: &mut Survivors) {
        self.world().keep_values(survivors);
    }
}
