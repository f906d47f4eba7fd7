//! Looking into a run under way. Only [`Experiment::edit`] and [`Experiment::restart_run`] change it.

use std::cell::Ref;
use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Activity, Cause, Detail, EntityTag, Experiment, Happening, Holding, Scheduled, State, UnitStates};
use crate::agents::{AgentDetails, Agents, SpaceView};
use crate::base::value::Datum;
use crate::declaration::{Role, Side};
use crate::dynamics::Dynamics;
use crate::engine::{BlockId, Entity};
use crate::host::console::Console;
use crate::results::overview::Class;
use crate::results::saved_run::SavedRun;
use crate::results::{EditionResult, View};

const DEEPEST_PACKET: usize = 8;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct EntityDetails {
    pub tag: EntityTag,
    pub activity: Activity,
    pub created: f64,
    /// The block that it is in, if that is not the one that lists it.
    pub whereabouts: Option<usize>,
    /// Each Resource that it holds units of, and how many.
    pub holds: Vec<(usize, usize)>,
    pub attributes: Vec<(String, Datum)>,
    /// The first of those that the tag counts.
    pub contents: Vec<EntityDetails>,
}

/// Blocks and ports are indices into the model's diagram.
impl Experiment {
    /// What the journal takes down from now on. Any detail makes replications run one after another.
    pub fn set_detail(&self, detail: Detail) {
        self.sim.set_detail(detail);
    }

    /// What has happened since the last call, with its times.
    pub fn take_journal(&self) -> Vec<(f64, Happening)> {
        self.sim.take_journal()
    }

    /// What the model's code has printed so far.
    pub fn console(&self) -> Ref<'_, Console> {
        self.sim.console()
    }

    /// When the next step of the run under way happens.
    pub fn next_time(&self) -> f64 {
        self.sim.next_time()
    }

    pub fn scheduled(&self, limit: usize) -> Vec<Scheduled> {
        self.sim.scheduled(limit)
    }

    /// An instance only counts what its blocks hold.
    pub fn holding(&self, block: usize, limit: usize) -> Holding {
        let mut holding = self.sim.holding(block, limit);
        holding.count += self.sim.graph.holders_in(block).map(|inner| self.sim.held(inner, 0).0).sum::<usize>();
        holding
    }

    /// The units of a Resource, or the places of a Perform that can fail, the first `limit` one by one.
    pub fn units(&self, block: usize, limit: usize) -> Option<UnitStates> {
        self.sim.unit_states(block, limit)
    }

    /// For each Resource, the numbers of the entities on its first `limit` held units.
    pub fn tenant_numbers(&self, limit: usize) -> BTreeMap<usize, Vec<u64>> {
        self.sim.tenant_numbers(limit)
    }

    /// What an input's priority wire or formula last gave. `None` if it has neither.
    pub fn input(&self, block: usize, port: usize) -> Option<Datum> {
        let graph = &self.sim.graph;
        let source = graph.links[*graph.blocks[block].ports(Side::Input)[port].links.first()?].from;
        Some(self.measure(source.block, source.port))
    }

    /// The entities in a block or an instance, or those that hold units of a Resource: `limit` at most with all that is
    /// packed in them.
    pub fn entities(&self, block: usize, limit: usize) -> Vec<EntityDetails> {
        if self.sim.graph.blocks[block].role() == Role::Resource {
            let tenant = |(entity, place): (Entity, Option<(usize, Activity)>)| EntityDetails {
                whereabouts: place.map(|place| place.0),
                ..self.details(entity, place.map_or(Activity::Standing, |place| place.1), 0, &mut 0)
            };
            return self.sim.tenants_of(block, limit).into_iter().map(tenant).collect();
        }
        let held_by = |holder| self.sim.held(holder, limit).1.into_iter().map(move |held| (holder, held));
        let held: Vec<_> =
            [block].into_iter().chain(self.sim.graph.holders_in(block)).flat_map(held_by).take(limit).collect();
        let mut room = limit - held.len();
        let listed = |(holder, (entity, activity))| EntityDetails {
            whereabouts: Some(holder).filter(|&holder| holder != block),
            ..self.details(entity, activity, 0, &mut room)
        };
        held.into_iter().map(listed).collect()
    }

    fn details(&self, entity: Entity, activity: Activity, depth: usize, room: &mut usize) -> EntityDetails {
        let entities = &self.sim.entities;
        let shown = if depth < DEEPEST_PACKET { *room } else { 0 };
        let items = entities.contents(entity, |items| items[..items.len().min(shown)].to_vec());
        *room -= items.len();
        let item_details = |item: &crate::engine::Stay| {
            self.details(item.entity, Activity::Waiting { since: item.since }, depth + 1, room)
        };
        EntityDetails {
            tag: self.sim.tag(entity),
            activity,
            created: entities.created(entity),
            whereabouts: None,
            holds: self.sim.units_held_by(entity),
            attributes: entities.attributes(entity, &self.sim.pool),
            contents: items.iter().map(item_details).collect(),
        }
    }

    /// Why the entity with this number is still in the block. Empty if it is not there.
    pub fn explain(&self, block: usize, number: u64) -> Vec<Cause> {
        let sim = &self.sim;
        let held = sim.held(block, usize::MAX).1;
        let entity = held.into_iter().map(|(entity, _)| entity).find(|&entity| sim.entities.number(entity) == number);
        entity.map_or_else(Vec::new, |entity| sim.explain(BlockId::new(block), entity))
    }

    /// The blocks whose entities wait for each other and for nothing else, and a sentence that says so.
    pub fn deadlock(&self) -> Option<(Vec<usize>, String)> {
        let deadlock = self.sim.deadlock()?;
        let claims = deadlock.claims(&self.sim).map(|claims| format!(": {claims}")).unwrap_or_default();
        Some((deadlock.blocks.iter().map(|block| block.index()).collect(), deadlock.summary(&self.sim) + &claims))
    }

    /// Works out the measures that are only computed on demand: Steering's T, and EV and ESD, while they have no wire.
    pub fn refresh_measures(&self) {
        self.sim.inspect();
    }

    pub fn measure(&self, block: usize, port: usize) -> Datum {
        self.sim.measure_value(block, port)
    }

    /// What a report block shows of the edition under way, or else of the last one.
    pub fn view(&self, block: usize) -> Option<View> {
        match self.totals {
            Some(_) => self.sim.behaviour(block).recorder().map(|recorder| recorder.view(&self.sim)),
            None => self.finished.last()?.blocks[block].view.clone(),
        }
    }

    /// The latest run as far as it has got, if the options say that it is to be saved.
    pub fn saved_run(&self) -> Option<SavedRun> {
        Dynamics::of(&self.sim)?.saved_run(&self.sim)
    }

    pub fn finished_editions(&self) -> &[EditionResult] {
        &self.finished
    }

    pub fn warnings(&self) -> Vec<crate::base::diagnostic::Diagnostic> {
        self.sim.warnings()
    }

    /// The groups that tags have had so far, by their colours.
    pub fn classes_seen(&self) -> BTreeMap<usize, Class> {
        self.sim.classes_seen()
    }

    /// A copy whose run ends here and now, for reading its Results. `None` where no copy can be had.
    pub fn cut_short(&self) -> Option<Self> {
        let copy = (self.state() == State::Running).then(|| self.snapshot())??;
        copy.sim.stop();
        copy.sim.finish_run();
        Some(copy)
    }

    /// How many entities are inside the model, but for those that stand ready in a supply.
    pub fn entities_inside(&self) -> usize {
        self.sim.entities.live().saturating_sub(self.sim.entities.spare.get())
    }

    /// How many entities, agents and cells a copy of it would hold.
    pub fn population(&self) -> usize {
        self.sim.entities.live() + self.sim.agent_count()
    }

    /// `None` for a block that is no Space.
    pub fn space(&self, block: usize) -> Option<SpaceView> {
        Some(Agents::of(&self.sim).filter(|_| self.sim.graph.blocks[block].role() == Role::Space)?.space_view(block))
    }

    /// The living agent with an index in a Population, or the cell with one in a Space.
    pub fn agent(&self, block: usize, index: u32) -> Option<AgentDetails> {
        let has_agents = matches!(self.sim.graph.blocks.get(block)?.role(), Role::Population | Role::Space);
        Agents::of(&self.sim).filter(|_| has_agents)?.details(&self.sim, block, index)
    }

    /// The Population of a State or of itself, and the indexes of the first `limit` agents in that block.
    pub fn agents_in(&self, block: usize, limit: usize) -> Option<(usize, Vec<u32>)> {
        Agents::of(&self.sim)?.first_in(block, limit)
    }

    /// Whether a run is under way and all before it are merged, which other threads may not have let happen yet.
    pub fn is_in_turn(&self) -> bool {
        self.state() == State::Running && self.merged() == self.sim.replication()
    }

    /// Takes the run under way back to its start. It cannot if a run may depend on the one before.
    pub fn restart_run(&mut self) -> bool {
        let can = self.is_in_turn() && !self.sim.carries_state();
        if can {
            self.sim.start_run(self.merged());
        }
        can
    }

    /// Gives a NumberInput a new value, within its bounds, between two steps of a run.
    pub fn edit(&mut self, block: usize, value: f64) {
        if self.state() == State::Running {
            self.sim.edit(block, value);
        }
    }
}
