//! The agents that a run starts with.

use super::Agents;
use super::population::Agent;
use crate::base::diagnostic::Diagnostic;
use crate::engine::{BlockId, Clause, Sim};
use crate::graph::Attributes;
use crate::math::random::{SmallStream, Stream};

impl Agents {
    pub(super) fn make_the_first(&self, sim: &Sim) {
        let (spaces, others): (Vec<usize>, Vec<usize>) =
            (0..self.plan.populations.len()).partition(|&it| self.plan.populations[it].is_space);
        spaces
            .into_iter()
            .chain(others)
            .take_while(|_| !sim.has_failed())
            .for_each(|population| self.make(sim, population));
        let counts = Vec::from_iter(self.world().populations.iter().map(|population| population.born));
        for ((population, plan), count) in
            self.plan.populations.iter().enumerate().zip(counts).filter(|((_, plan), _)| plan.has_init)
        {
            for index in (0..count).take_while(|_| !sim.has_failed()) {
                let Some(slot) = self.world().populations[population].slot_of(index) else { continue };
                self.world().begin_turn(Agent { population, slot });
                sim.work_out(plan.block, Clause::Init);
                self.apply_changes(sim);
                sim.free_unused_values();
            }
        }
        let world = &mut *self.world();
        world.turn = Default::default();
        self.store_counts(world, sim, |_| {});
    }

    fn make(&self, sim: &Sim, number: usize) {
        let plan = &self.plan.populations[number];
        let count = if plan.is_space {
            plan.geometry.cell_count()
        } else {
            sim.work_out(plan.block, Clause::Count).number() as usize
        };
        let (block, world) = (&sim.graph.blocks[plan.block], &mut *self.world());
        if !self.has_room(world, sim, number, count) {
            return;
        } else if let Some(Err((complaint, help))) = plan.network.map(|network| network.check(count)) {
            let error = Diagnostic::error(format!("the network of {} {complaint}", block.id));
            return sim.fail(BlockId::new(plan.block), error.at(block.span_of("degree")).help(help));
        }
        let (replication, reseed) = (sim.replication(), sim.options.reseed);
        let source = SmallStream::from(match block.own_seed(block.number("seed") as u64) {
            0 => Stream::keyed(sim.plan.get().seed, replication, reseed, Stream::key(&block.id)),
            seed => Stream::own(seed, replication, reseed),
        });
        if block.number("seed") == 0.0 && (!plan.is_space || plan.has_init || !block.text("step").is_empty()) {
            sim.note_seed_matters();
        }
        let [seed, placement, shuffle, mut network] = [0, 1, 2, 3].map(|purpose| source.child(purpose));
        let population = &mut world.populations[number];
        (population.seed, population.placement, population.shuffle, population.born) =
            (seed, placement, shuffle, count as u32);
        if plan.is_space {
            world.open_space(number);
        }
        for index in 0..count {
            world.add(number, index as u32, plan.start, plan.is_space.then(|| plan.geometry.place_of(index)));
        }
        plan.network.into_iter().for_each(|it| it.weave(&mut world.populations[number].links, count, &mut network));
    }

    pub(super) fn arm_the_first(&self, sim: &Sim) {
        self.world().is_armed = true;
        self.world().will_refresh = true;
        for (population, _) in self.plan.populations.iter().enumerate().filter(|(_, plan)| !plan.states.is_empty()) {
            let slots = Vec::from_iter(self.world().populations[population].roll().map(|[_, slot]| slot as usize));
            slots
                .into_iter()
                .take_while(|_| !sim.has_failed())
                .for_each(|slot| self.enter(sim, Agent { population, slot }));
        }
        let offers = std::mem::take(&mut self.world().pending.offers);
        offers.into_iter().for_each(|state| sim.schedule(BlockId::new(state), 0.0, 0));
        crate::names::Names::expect(sim).act_on_changes(sim);
        self.refresh(sim);
    }
}
