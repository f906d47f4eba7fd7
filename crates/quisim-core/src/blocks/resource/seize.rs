use crate::blocks::parts::{Claimant, RESOURCES};
use crate::blocks::{BlockType, Check};
use crate::declaration::{Attribute, Declaration, Group, Look, Preset, Role, Socket, Writes};
use crate::engine::{
    Behaviour, BlockId, Claim, Entity, Entrance, Entry, Gate, Outlet, Parts, Passage, Sim, Stage, Tenure, Verdict, Way,
    facets,
};

const LOOK: Look =
    Look { size: [120, 80], lines: "M3 7.5H13V14.5H3Z M5 7.5V5A3 3 0 0 1 11 5V7.5", dots: &[[8.0, 11.0, 1.3]] };

pub(crate) static TYPE: BlockType = BlockType {
    declaration: Declaration {
        summary: "Takes units of Resources for an entity to keep over several steps.",
        help: "The entity goes through when the units are free and the next block takes it. Until then it waits where \
               it is, so put a Queue in front. It holds the units until a Release frees them, or it leaves the model. \
               For a single step, a Perform's uses is simpler.",
        keywords: &["request", "acquire", "claim", "allocate", "hold", "reserve"],
        attributes: &[
            Attribute::new("resources", RESOURCES, Preset::None, "The Resources that it takes units of."),
            Claimant::AMOUNTS,
            Claimant::ANY,
            Claimant::PRIORITY,
        ],
        sockets: &[Socket::INLET, Socket::OUTLET],
        writes: &[Writes::With("resource", "any")],
        ..Declaration::new("Seize", Group::Entity, Role::Passage, LOOK)
    },
    check,
    build,
};

fn check(check: &mut Check) {
    Claimant::check(check, "resources");
}

#[derive(Clone)]
struct Seize {
    me: BlockId,
    claimant: Option<Claimant>,
    outlet: Outlet,
}

fn build(parts: &mut Parts) -> Box<dyn Behaviour> {
    Box::new(Seize { me: parts.me, claimant: Claimant::new(parts, "resources"), outlet: parts.outlet("outlet") })
}

impl Seize {
    fn offer_with_units(&self, sim: &Sim, claimant: &Claimant, entity: Entity, met: Claim) -> Option<Way> {
        let offer = || sim.reserving(&met, || sim.offer(self.outlet, entity));
        let way = match claimant.choice(met.needs[0].supply) {
            Some((name, id)) => sim.with_tentative(entity, name, id, offer),
            None => offer(),
        }?;
        sim.promise(entity, met);
        Some(way)
    }
}

facets!(Seize: Entrance, Passage, Gate);

impl Behaviour for Seize {
    fn stage(&self, _: &Sim, _: Stage) {}
}

impl Entrance for Seize {
    /// It has to see an entity that only lacks room too, since that one's claim keeps others from overtaking it.
    fn is_open(&self, _: &Sim, _: usize) -> bool {
        true
    }

    fn accept(&self, sim: &Sim, _: usize, entity: Entity) -> Verdict {
        let Some(claimant) = &self.claimant else { return sim.offer(self.outlet, entity).into() };
        let (claim, has_room) = (claimant.claim(sim, entity), sim.is_open_behind(self.me, &[self.outlet]));
        let share = if has_room { sim.meet_claim(entity, &claim) } else { None };
        let met = share.map(|share| claim.clone().narrowed(share));
        // A refused `any` claim stays a candidate, because a later grant may pick another Resource.
        let lacks_room = !has_room || met.is_some() && !claim.is_any;
        let way = met.and_then(|met| self.offer_with_units(sim, claimant, entity, met));
        if way.is_none() {
            claimant.wait(sim, entity, claim, lacks_room);
        }
        way.into()
    }

    fn entry(&self, sim: &Sim, _: usize, entity: Entity) -> Entry {
        let lacking = self.claimant.as_ref().and_then(|claimant| claimant.entry(sim, entity));
        lacking.unwrap_or_else(|| Entry::Leads(None, vec![self.outlet]))
    }
}

impl Passage for Seize {
    fn pass(&self, sim: &Sim, entity: Entity) {
        if self.claimant.is_some() {
            sim.redeem_claim(entity, self.me, Tenure::Seized);
        }
    }
}

impl Gate for Seize {
    /// Another entity may have taken the units since, which only a new offer finds out.
    fn still_passes(&self, _: &Sim, _: usize) -> bool {
        self.claimant.is_none()
    }
}
