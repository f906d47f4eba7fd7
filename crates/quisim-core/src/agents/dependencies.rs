//! Whose triggers a change concerns.
//!
//! A trigger notes what kinds of thing it has read for any agent: own properties, those of linked agents, those of agents
//! within some reach. A change then outdates just the agents that could have read it so. Only what is read through a
//! reference is noted agent by agent. Names and counts are left to [`crate::names`].

use super::population::Agent;
use super::properties::Property;
use super::world::World;
use crate::base::value::Value;

/// Properties are sets of [`Property::bit`].
#[derive(Clone, Default)]
pub(super) struct Reads {
    own: u64,
    linked: u64,
    nearby: Vec<Nearby>,
}

#[derive(Clone, Copy)]
struct Nearby {
    population: usize,
    properties: u64,
    reach: f64,
}

impl World {
    /// The agent that the reference means need not be alive.
    #[inline]
    pub fn depend_on(&mut self, trigger: usize, reference: Value, property: Property) {
        let (Some(reader), Some((population, _))) = (self.turn.agent, reference.as_agent()) else { return };
        self.populations[population].watched |= property.bit();
        if reference.same(self.turn.reference) {
            self.triggers[trigger].reads.own |= property.bit();
        } else {
            self.subscriptions.insert((reference.bits(), trigger as u32, reader.slot as u32));
            self.depend_on_own_place(trigger, matches!(property, Property::Offset(_)));
        }
    }

    #[inline]
    fn depend_on_own_place(&mut self, trigger: usize, does: bool) {
        let (trigger, place) = (&mut self.triggers[trigger], if does { Property::PLACE } else { 0 });
        trigger.reads.own |= place;
        self.populations[trigger.population].watched |= place;
    }

    #[inline]
    pub fn depend_on_links(&mut self, trigger: usize, property: Property) {
        let properties = property.bit() | Property::STATE;
        self.triggers[trigger].reads.linked |= properties;
        self.populations[self.triggers[trigger].population].watched |= properties;
        self.depend_on_own_place(trigger, matches!(property, Property::Offset(_)));
    }

    pub fn depend_on_nearby(&mut self, trigger: usize, population: usize, property: Property, reach: f64) {
        let (properties, nearby) =
            (property.bit() | Property::STATE | Property::PLACE, &mut self.triggers[trigger].reads.nearby);
        match nearby.iter_mut().find(|it| it.population == population) {
            Some(known) => (known.properties, known.reach) = (known.properties | properties, known.reach.max(reach)),
            None => nearby.push(Nearby { population, properties, reach }),
        }
        self.populations[population].watched |= properties;
        self.depend_on_own_place(trigger, true);
    }

    /// A link between two slots has come or gone.
    pub fn outdate_linked(&mut self, population: usize, slots: [usize; 2]) {
        for trigger in 0..self.triggers.len() {
            if self.triggers[trigger].population == population && self.triggers[trigger].reads.linked != 0 {
                slots.into_iter().for_each(|slot| self.outdate(trigger, slot));
            }
        }
    }

    #[inline(never)]
    pub fn outdate_readers(&mut self, agent: Agent, properties: u64) {
        for number in 0..self.triggers.len() {
            let (trigger, all) = (&mut self.triggers[number], &self.populations[agent.population]);
            if trigger.population == agent.population {
                let own = (trigger.reads.own & properties != 0).then_some(agent.slot);
                let linked = if trigger.reads.linked & properties != 0 { all.links.to(agent.slot) } else { &[] };
                own.into_iter().for_each(|slot| trigger.outdate(slot, all.states[slot]));
                linked.iter().for_each(|&slot| trigger.outdate(slot as usize, all.states[slot as usize]));
            }
            let is_read = |it: &&Nearby| it.population == agent.population && it.properties & properties != 0;
            if let Some(&Nearby { reach, .. }) =
                trigger.reads.nearby.iter().find(is_read).filter(|_| !trigger.is_all_stale)
            {
                let (center, geometry) = (all.places[agent.slot], all.geometry);
                trigger.is_all_stale = reach >= geometry.size[0].max(geometry.size[1]);
                let bound = super::neighbours::squared(reach);
                self.populations[trigger.population].for_each_candidate(center, reach, |readers, slot| {
                    if geometry.squared_distance(center, readers.places[slot]) <= bound {
                        trigger.outdate(slot, readers.states[slot]);
                    }
                });
            }
            if self.triggers[number].has_stale() {
                self.touch(number);
            }
        }
        let bits = self.reference(agent).bits();
        while let Some(&subscription) = self.subscriptions.range((bits, 0, 0)..(bits + 1, 0, 0)).next() {
            self.subscriptions.remove(&subscription);
            self.outdate(subscription.1 as usize, subscription.2 as usize);
        }
    }

    fn outdate(&mut self, number: usize, slot: usize) {
        let trigger = &mut self.triggers[number];
        trigger.outdate(slot, self.populations[trigger.population].states[slot]);
        self.touch(number);
    }
}
