//! Why a Perform keeps a job, or lets none in.

use super::Perform;
use crate::engine::{Activity, Entity, Entry, HoldUp, Sender, Server, Sim};

impl Perform {
    /// Such as "it finishes #36 at 5161.2".
    fn next_end(&self, sim: &Sim) -> Option<String> {
        let (time, token) = sim.events_of(self.me, 1).pop()?;
        let number = sim.entities.number(Entity(token));
        Some(match time.is_finite() {
            true => format!("it finishes #{number} at {}", sim.when(time)),
            false => format!("it never finishes #{number}"),
        })
    }

    pub(super) fn explain_hold_up(&self, sim: &Sim, entity: Entity) -> HoldUp {
        let (id, held) = (sim.title(self.me), self.held(sim, usize::MAX).1);
        match held.iter().find(|(other, _)| *other == entity).map(|(_, activity)| *activity) {
            Some(Activity::Running { ends, .. }) => {
                HoldUp::Because(format!("{id} works on it until {}", sim.when(ends)))
            }
            Some(Activity::Halted { remaining, .. }) if self.staffing().is_some() && sim.is_job_stopped(entity) => {
                let text = format!("it is halted with {} of work left", sim.graph.span(remaining));
                match sim.explain_claim(entity, self.me) {
                    Some((lack, tenants)) => HoldUp::Claim(format!("{text}, and {lack}"), tenants),
                    None => HoldUp::Because(format!("{text}, until its unit is repaired")),
                }
            }
            Some(Activity::Halted { remaining, .. }) => {
                let full = self.capacity.explain_full(&id, self.load.get() - self.halted());
                let text = format!("it is halted with {} of work left: {full}", sim.graph.span(remaining));
                match (self.next_end(sim), held[0]) {
                    (Some(next_end), _) => HoldUp::Because(format!("{text}; {next_end}")),
                    (None, (first, Activity::Blocked)) => HoldUp::Behind(text, first),
                    (None, _) => HoldUp::Because(text),
                }
            }
            _ if held[0].0 == entity => HoldUp::Outlets(vec![self.outlet]),
            _ => HoldUp::Behind(format!("#{} finished first in {id}", sim.entities.number(held[0].0)), held[0].0),
        }
    }

    pub(super) fn explain_entry(&self, sim: &Sim, entity: Entity) -> Entry {
        let places = self.occupancy(sim);
        if Some(self.load.get()) < self.capacity.known() && self.jobs.iter().all(|jobs| jobs.has_working_place(sim)) {
            let claimant = self.staffing().and_then(|staffing| staffing.claimant.as_ref());
            return claimant.and_then(|claimant| claimant.entry(sim, entity)).unwrap_or(Entry::Open);
        } else if places.down > 0 || Some(self.load.get()) < self.capacity.known() {
            return Entry::Closed(match places.down {
                0 => format!("{} is about to go down", sim.title(self.me)),
                down if Some(down) < places.capacity => {
                    format!("{} is full, with {down} of its places down", sim.title(self.me))
                }
                _ => format!("{} is down", sim.title(self.me)),
            });
        }
        let excess = self.load.get().saturating_sub(self.capacity.known().unwrap_or(0));
        let aside = excess.min(self.halted());
        let mut text = self.capacity.explain_full(&sim.title(self.me), self.load.get() - aside);
        text.extend((aside > 0).then(|| format!(", with {aside} more halted")));
        if self.capacity.known() < Some(1) {
            return Entry::Closed(text);
        } else if excess > aside {
            text += ", as its capacity has fallen";
        }
        if self.is_preemptive && self.load.get() > self.idle.get() {
            text += ", and no running job ranks lower";
        }
        match (self.finished.borrow().front(), self.next_end(sim)) {
            (Some(&first), _) => {
                Entry::Occupied(format!("{text}; #{} is finished but cannot go on", sim.entities.number(first)), first)
            }
            (None, Some(next_end)) => Entry::Closed(format!("{text}; {next_end}")),
            (None, None) => {
                match self.jobs.iter().flat_map(|jobs| jobs.first_interrupted(1)).find(|_| self.stopped() > 0) {
                    Some(job) => {
                        Entry::Occupied(format!("{text}; #{} is halted", sim.entities.number(job.entity)), job.entity)
                    }
                    None => Entry::Closed(text),
                }
            }
        }
    }
}
