//! What an observer sees of agents. Looking changes nothing.

use serde::{Deserialize, Serialize};

use super::Agents;
use super::plan::Kind;
use super::population::{Agent, Population};
use super::properties::{BUILT_IN, Property};
use super::world::World;
use crate::base::value::{Datum, rounded};
use crate::engine::{BlockId, Sim};

/// Of more agents or links than these, an even share is shown.
const MOST_DOTS: usize = 200_000;
const MOST_LINKS: usize = 4_000;

/// A larger grid is shown by every second cell, or every third, and so on.
const MOST_SHADES_ACROSS: usize = 512;

/// A Space as it is drawn.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct SpaceView {
    pub agents: Vec<Dot>,
    /// For each kind of dot, the block of its Population and that of its State, or else of the Population again.
    pub kinds: Vec<[usize; 2]>,
    pub has_headings: bool,
    /// The places at their ends.
    pub links: Vec<[[f32; 2]; 2]>,
    /// The first attribute of the cells, from its least to its greatest, row by row from the bottom.
    pub shades: Vec<u8>,
    pub shades_across: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Dot {
    pub at: [f32; 2],
    /// In 256ths of a turn.
    pub heading: u8,
    pub kind: u16,
    pub index: u32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct AgentDetails {
    /// Such as `people#3`.
    pub name: String,
    /// The block of its Space, and where it is in that.
    pub place: Option<(usize, [f32; 2])>,
    pub properties: Vec<(String, Datum)>,
    /// Each Transition that it waits for, with when that fires in words.
    pub waits: Vec<(usize, String)>,
    /// The number of the entity that stands for it.
    pub entity: Option<u64>,
}

impl Agents {
    pub fn space_view(&self, block: usize) -> SpaceView {
        let (world, space, mut view) = (self.world(), self.plan.population_of(block), SpaceView::default());
        let inhabitants = || world.populations.iter().filter(|it| it.space == Some(space) && !it.is_cells);
        let every = inhabitants().map(|it| it.count).sum::<usize>().div_ceil(MOST_DOTS).max(1);
        let every_link = inhabitants().map(|it| it.links.count).sum::<usize>().div_ceil(MOST_LINKS).max(1);
        for all in inhabitants() {
            let (plan, first_kind) = (&self.plan.populations[all.number], view.kinds.len() as u16);
            let states =
                plan.states.iter().map(|state| state.block).chain(plan.states.is_empty().then_some(plan.block));
            view.kinds.extend(states.map(|state| [plan.block, state]));
            let at = |slot: usize| all.places[slot].map(|it| it as f32);
            for [index, slot] in all.roll() {
                let slot = slot as usize;
                if (index as usize).is_multiple_of(every) {
                    view.has_headings |= all.headings[slot] != 0.0;
                    let (heading, kind) =
                        ((all.headings[slot] * 256.0 / 360.0) as u8, first_kind.saturating_add(all.states[slot]));
                    view.agents.push(Dot { at: at(slot), heading, kind, index });
                }
                if (index as usize).is_multiple_of(every_link) {
                    let once = all.links.from(slot).iter().filter(|&&other| plan.is_directed || slot < other as usize);
                    view.links.extend(once.map(|&other| [at(slot), at(other as usize)]).take(MOST_LINKS));
                }
            }
        }
        view.kinds.truncate(usize::from(u16::MAX));
        shade(&world.populations[space], &mut view);
        view
    }

    /// For the agent with an index in the Population or the grid of a block. `None` if it is not alive.
    pub fn details(&self, sim: &Sim, block: usize, index: u32) -> Option<AgentDetails> {
        let (world, population) = (self.world(), self.plan.population_of(block));
        let (plan, all) = (&self.plan.populations[population], &world.populations[population]);
        let agent = Agent { population, slot: all.slot_of(index)? };
        let names = BUILT_IN[..4].iter().map(|it| it.0).chain(plan.attributes.iter().map(|it| &**it));
        let shown = |name: &str| {
            Some((name.to_owned(), sim.pool.datum(all.value(agent.slot, plan.property(name).ok()?, [0.0; 2]))))
        };
        let links =
            (all.links.count > 0).then(|| ("links".to_owned(), Datum::Number(all.links.from(agent.slot).len() as f64)));
        let exits = self.plan.state_of(population, world.state(agent)).into_iter().flat_map(|state| &state.exits);
        Some(AgentDetails {
            name: sim.pool.datum(world.reference(agent)).to_string(),
            place: plan
                .space
                .map(|space| (self.plan.populations[space].block, all.places[agent.slot].map(|it| it as f32))),
            properties: names.filter_map(shown).chain(links).collect(),
            waits: exits
                .map(|it| {
                    (self.plan.transitions[it.transition].block, self.wait(&world, sim, it.transition, agent.slot))
                })
                .collect(),
            entity: all.tickets.get(agent.slot).copied().flatten().map(|(_, number)| number),
        })
    }

    /// The indexes of the first few agents in a State or a Population, and the block of that Population.
    pub fn first_in(&self, block: usize, limit: usize) -> Option<(usize, Vec<u32>)> {
        let (world, (population, state)) = (self.world(), self.plan.members_of(block)?);
        let all = &world.populations[population];
        let mut indexes = Vec::from_iter(all.slots(state).take(limit).map(|slot| all.indexes[slot]));
        indexes.sort_unstable();
        Some((self.plan.populations[population].block, indexes))
    }

    fn wait(&self, world: &World, sim: &Sim, number: usize, slot: usize) -> String {
        let (trigger, plan) = (&world.triggers[number], &self.plan.transitions[number]);
        let due = trigger.timetable.get(slot).map(|entry| entry.due);
        let at_rate = |rate: f64, due: Option<f64>| match due.filter(|due| due.is_finite()) {
            Some(due) => format!("at rate {}, and so at {} if that holds", rounded(rate), sim.when(due)),
            None => "not while its rate is 0".to_owned(),
        };
        let when = match (&plan.kind, due) {
            (Kind::Rate(None), _) => at_rate(trigger.shared, due.map(|mark| trigger.time_of_mark(mark))),
            (Kind::Rate(Some(_)), _) => at_rate(trigger.hazards.get(slot).map_or(0.0, |it| it.rate), due),
            (Kind::Timeout, Some(due)) => format!("at {}", sim.when(due)),
            (Kind::Timeout, None) => return "never, as its timeout is over or endless".to_owned(),
            (Kind::Condition(_), Some(_)) => "now".to_owned(),
            (Kind::Condition(_), None) => "as soon as its condition holds".to_owned(),
            (Kind::Message(name), _) => format!("on the message {name}"),
            (Kind::Entity, _) => format!("when its entity reaches {}", sim.title(BlockId::new(plan.block))),
        };
        when + if plan.has_guard { ", if the condition allows" } else { "" }
    }
}

fn shade(cells: &Population, view: &mut SpaceView) {
    if cells.columns.is_empty() || cells.count == 0 {
        return;
    }
    let [width, height] = cells.geometry.size.map(|side| side as usize);
    let every = width.max(height).div_ceil(MOST_SHADES_ACROSS);
    let shown = (0..height).step_by(every).flat_map(|y| (0..width).step_by(every).map(move |x| y * width + x));
    // Each category gets some shade of its own.
    let level = |value: crate::base::value::Value| value.pool_index().map_or(value.number(), f64::from);
    let levels = Vec::from_iter(shown.map(|cell| level(cells.value(cell, Property::Attribute(0), [0.0; 2]))));
    let finite = || levels.iter().copied().filter(|level| level.is_finite());
    let (least, most) = (finite().fold(f64::INFINITY, f64::min), finite().fold(f64::NEG_INFINITY, f64::max));
    let least = if least == most { least.min(0.0) } else { least };
    view.shades = levels.iter().map(|level| (255.0 * (level - least) / (most - least)) as u8).collect();
    view.shades_across = width.div_ceil(every);
}
