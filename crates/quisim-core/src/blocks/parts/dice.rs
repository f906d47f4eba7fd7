//! Where a block's code gets its random numbers.

use std::cell::{Cell, RefCell};

use crate::agents::Agents;
use crate::base::value::{Datum, Value};
use crate::blocks::types;
use crate::declaration::Evaluation;
use crate::engine::{BlockId, Entity, Parts, Sim};
use crate::graph::Attributes;
use crate::math::random::Stream;

#[derive(Clone, Copy)]
enum Seed {
    /// It draws from the global stream.
    None,
    /// The block's own `seed`, which `Math.random()` does not follow.
    Own(u64),
    /// Steering's seed, together with this key for a block's id and an attribute.
    Keyed(u64),
    /// The `seed` of a block with dimensions, and that block. All its copies draw from one stream.
    Shared(u64, usize),
    /// It draws from the stream of the agent whose turn it is.
    Agent,
}

#[derive(Clone)]
pub(crate) struct Dice {
    me: BlockId,
    seed: Seed,
    stream: RefCell<Option<Box<Stream>>>,
    /// For what an offer evaluates: the block with which the entity keeps its draws until it moves.
    keeper: Option<BlockId>,
    /// For each place in the code: the last evaluation in which it has drawn, and how often.
    throws: RefCell<Vec<(u64, u32)>>,
    evaluation: Cell<u64>,
    pub(super) is_outside_runs: Cell<bool>,
    /// Stands in for the global stream outside the runs, from the first draw there on.
    lasting_stream: RefCell<Option<Box<Stream>>>,
}

impl Dice {
    /// The dice of a formula, or else those that the block's `seed` sets.
    pub(super) fn new(parts: &Parts) -> Self {
        let seed = parts.block.own_seed(parts.block.number("seed") as u64);
        match parts.block.origin {
            Some(origin) if matches!(origin.evaluation, Evaluation::PerAgent | Evaluation::KeptUp) => {
                Self::of_agents(parts)
            }
            None if let Some(original) = parts.block.original.filter(|_| seed > 0) => {
                Self::with(parts, Seed::Shared(seed, original), None)
            }
            Some(origin) => {
                let keeper = (origin.evaluation == Evaluation::PerOffer).then(|| BlockId::new(origin.block));
                let key = Stream::key(&format!("{}.{}[{}]", parts.block.id, origin.attribute, origin.leaf));
                Self::with(parts, Seed::Keyed(key), keeper)
            }
            None => Self::with(parts, if seed > 0 { Seed::Own(seed) } else { Seed::None }, None),
        }
    }

    /// A stream of its own for an attribute that is no formula. With `is_kept`, an entity that is offered again gets
    /// the same draws.
    pub fn for_attribute(parts: &Parts, attribute: &str, is_kept: bool) -> Self {
        Self::with(
            parts,
            Seed::Keyed(Stream::key(&format!("{}.{attribute}", parts.block.id))),
            is_kept.then_some(parts.me),
        )
    }

    pub fn of_agents(parts: &Parts) -> Self {
        Self::with(parts, Seed::Agent, None)
    }

    pub fn is_of_agents(&self) -> bool {
        matches!(self.seed, Seed::Agent)
    }

    fn with(parts: &Parts, seed: Seed, keeper: Option<BlockId>) -> Self {
        let (stream, throws, evaluation, is_outside_runs, lasting_stream) = Default::default();
        Self { me: parts.me, seed, stream, keeper, throws, evaluation, is_outside_runs, lasting_stream }
    }

    /// Starts its stream anew for a run.
    pub fn reset(&self) {
        self.stream.take();
    }

    /// Begins an evaluation, whose draws are matched with those of the entity's last offer.
    #[inline]
    pub fn begin(&self) {
        if self.keeper.is_some() {
            self.evaluation.set(self.evaluation.get() + 1);
        }
    }

    /// A number in `[0, 1)`.
    #[inline(always)]
    pub fn uniform(&self, sim: &Sim) -> f64 {
        if let Some(stream) = &mut *self.stream.borrow_mut() {
            sim.count_draw();
            return stream.uniform();
        }
        self.uniform_without_stream(sim)
    }

    /// For dice that have no stream of their own, or none yet.
    #[inline(never)]
    fn uniform_without_stream(&self, sim: &Sim) -> f64 {
        sim.count_draw();
        match self.seed {
            Seed::None => self.global_uniform(sim),
            Seed::Agent => Agents::expect(sim).uniform(),
            Seed::Shared(_, original) => sim.draw_for_copies(original, || *self.start_stream(sim)),
            _ => self.stream.borrow_mut().insert(self.start_stream(sim)).uniform(),
        }
    }

    /// For `Math.random()`.
    #[inline]
    pub(super) fn uniform_without_own_seed(&self, sim: &Sim) -> f64 {
        if matches!(self.seed, Seed::Keyed(_) | Seed::Agent) {
            return self.uniform(sim);
        }
        sim.count_draw();
        self.global_uniform(sim)
    }

    #[inline(always)]
    fn global_uniform(&self, sim: &Sim) -> f64 {
        if self.is_outside_runs.get() { self.draw_outside_runs(sim) } else { sim.with_global_stream(Stream::uniform) }
    }

    /// What `work` gives at a numbered place in the code. If it draws for that, an entity that is offered again gets
    /// the same once more.
    #[inline]
    pub fn kept(&self, sim: &Sim, place: usize, work: impl FnOnce() -> Value) -> Value {
        let (Some(keeper), Some(entity)) = (self.keeper, sim.handled()) else { return work() };
        let throw = {
            let throws = &mut *self.throws.borrow_mut();
            if throws.len() <= place {
                throws.resize(place + 1, (0, 0));
            }
            let (evaluation, count) = throws[place];
            throws[place] = (self.evaluation.get(), if evaluation == self.evaluation.get() { count + 1 } else { 1 });
            throws[place].1
        };
        self.kept_with(sim, (keeper, entity), (place, throw), work)
    }

    /// The same for the number of code that draws just once.
    #[inline(always)]
    pub fn sole_uniform(&self, sim: &Sim, place: usize) -> f64 {
        let (Some(keeper), Some(entity)) = (self.keeper, sim.handled()) else { return self.uniform(sim) };
        self.kept_with(
            sim,
            (keeper, entity),
            (place, 1),
            #[inline(always)]
            || Value::plain(self.uniform(sim)),
        )
        .raw()
    }

    #[inline(always)]
    fn kept_with(
        &self,
        sim: &Sim,
        (keeper, entity): (BlockId, Entity),
        (place, throw): (usize, u32),
        work: impl FnOnce() -> Value,
    ) -> Value {
        let key = (self.me.index() as u64) << 40 ^ (place as u64) << 24 ^ u64::from(throw);
        if let Some(value) = sim.entities.kept_under(entity, keeper, key) {
            return value;
        }
        let (draws, value) = (sim.draws(), work());
        if sim.draws() != draws {
            sim.entities.keep_under(entity, keeper, key, value);
        }
        value
    }

    #[cold]
    fn start_stream(&self, sim: &Sim) -> Box<Stream> {
        let (replication, reseed) = (sim.replication(), sim.options.reseed);
        Box::new(match self.seed {
            Seed::Keyed(key) => {
                sim.note_seed_matters();
                Stream::keyed(sim.plan.get().seed, replication, reseed, key)
            }
            Seed::Own(seed) | Seed::Shared(seed, _) => Stream::own(seed, replication, reseed),
            Seed::None | Seed::Agent => unreachable!("such dice have no stream of their own"),
        })
    }

    #[cold]
    fn draw_outside_runs(&self, sim: &Sim) -> f64 {
        sim.note_seed_matters();
        let start = || {
            let earlier = sim.graph.blocks[..self.me.index()].iter();
            let earlier = earlier.filter(|it| it.is(types::FUNCTION) || it.is(types::EXPLORER));
            // No experiment has so many replications, so each block gets a stream that no run has.
            Box::new(Stream::global(experiment_seed(sim), u64::MAX - earlier.count() as u64, sim.options.reseed))
        };
        self.lasting_stream.borrow_mut().get_or_insert_with(start).uniform()
    }
}

/// The seed as far as it is known before the first edition is planned. One that code works out is not, and counts as 0.
fn experiment_seed(sim: &Sim) -> u64 {
    let Some((_, steering)) = sim.graph.steering().filter(|_| sim.options.seed.is_none()) else {
        return sim.plan.get().seed;
    };
    match steering.wire_into("seed").map(|wire| sim.graph.source(wire).0) {
        Some(source) if source.is(types::NUMBER) => source.number("value") as u64,
        Some(source) if source.is(types::NUMBER_INPUT) => source.number("initValue") as u64,
        Some(_) => 0,
        None if steering.constant("seed") == Datum::Undefined => sim.plan.get().seed,
        None => steering.number("seed") as u64,
    }
}
