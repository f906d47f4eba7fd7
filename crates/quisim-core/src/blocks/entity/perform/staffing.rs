//! A Perform's dealings with the Resources that it uses, and with Downtimes on its own places.

use crate::blocks::parts::Claimant;
use crate::engine::{BlockId, Entity, Parts, Sim, Tenure};

#[derive(Clone)]
pub(super) struct Staffing {
    me: BlockId,
    pub claimant: Option<Claimant>,
    /// A Downtime has it as its target, so its places are told apart.
    pub can_fail: bool,
}

impl Staffing {
    /// `None` for a Perform that has no such dealings.
    pub fn new(parts: &Parts) -> Option<Self> {
        let (claimant, can_fail) = (Claimant::new(parts, "uses"), parts.graph.can_fail(parts.me.index()));
        (claimant.is_some() || can_fail).then_some(Self { me: parts.me, claimant, can_fail })
    }

    pub fn has_working_place(&self, sim: &Sim) -> bool {
        !self.can_fail || sim.has_free_unit(self.me)
    }

    /// Whether an entity on offer gets what it needs. If not, its claim waits.
    #[inline(never)]
    pub fn admits(&self, sim: &Sim, entity: Entity, has_room: bool) -> bool {
        let Some(claimant) = &self.claimant else { return has_room };
        let claim = claimant.claim(sim, entity);
        let share = if has_room { sim.meet_claim(entity, &claim) } else { None };
        match share {
            Some(share) => sim.promise(entity, claim.narrowed(share)),
            None => claimant.wait(sim, entity, claim, !has_room),
        }
        share.is_some()
    }

    /// Gives a job that enters the units that it was promised.
    #[inline(never)]
    pub fn equip(&self, sim: &Sim, entity: Entity) {
        let supply = sim.redeem_claim(entity, self.me, Tenure::Job);
        if let Some((name, id)) = self.claimant.as_ref().zip(supply).and_then(|(it, supply)| it.choice(supply)) {
            sim.entities.set(entity, name, id);
        }
    }

    pub fn seat(&self, sim: &Sim, entity: Entity) {
        if self.can_fail {
            sim.take_place(entity, self.me);
        }
    }
}
