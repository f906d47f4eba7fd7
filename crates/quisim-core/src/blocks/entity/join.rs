use std::cell::RefCell;
use std::collections::{HashSet, VecDeque};

use crate::base::diagnostic::Diagnostic;
use crate::base::value::{Survivors, Value};
use crate::base::wording::listed;
use crate::blocks::parts::{Gathering, GroupId, Headcount};
use crate::blocks::{BlockType, Check};
use crate::declaration::{Attribute, Declaration, Evaluation, Group, Kind, Look, Preset, Role, Socket};
use crate::engine::{
    Activity, Behaviour, BlockId, Entity, Entrance, Entry, Gauged, HoldUp, Keeper, Kinship, Next, Outlet, Parts,
    Receiver, Sender, Sim, Stage, Stay, Verdict, facets,
};
use crate::graph::Attributes;
use crate::results::overview::Figure;

const LOOK: Look = Look {
    size: [160, 90],
    lines: "M13 8H10L6 3.5H3 M10 8L6 12.5H3",
    dots: &[[13.4, 8.0, 1.9], [2.6, 3.5, 1.9], [2.6, 12.5, 1.9]],
};

/// An explanation names no more of those that are missing.
const MOST_NAMED: usize = 3;

pub(crate) static TYPE: BlockType = BlockType {
    declaration: Declaration {
        summary: "Waits for entities that belong together, and lets one go on for all.",
        help: "It waits for an original and the copies that its latest Split made; then the original goes on and the \
               copies are deleted. With a key it waits for count entities with equal keys instead, and the first of \
               them goes on. Pipe all the branches into its one inlet. To keep the members, use a Batch.",
        keywords: &["match", "assemble", "combine", "synchronize", "merge", "wait for all", "rendezvous"],
        attributes: &[
            Attribute::new(
                "key",
                Kind::Expression,
                Preset::None,
                "Entities for which this formula is equal belong together, such as entity.order.",
            )
            .evaluated(Evaluation::PerEntity),
            Attribute::number(
                "count",
                Kind::PositiveInt,
                2.0,
                "With a key: how many make a group. A formula is worked out for the group's first.",
            )
            .evaluated(Evaluation::PerEntity),
        ],
        sockets: &[Socket::INLET, Socket::OUTLET, Gathering::LOAD, Gathering::WAIT],
        figures: &[Figure::Length, Figure::Wait],
        ..Declaration::new("Join", Group::Entity, Role::Store, LOOK)
    },
    check,
    build,
};

fn check(check: &mut Check) {
    Headcount::check(check, "count");
    let block = check.block;
    if block.setting("count").is_some() && block.setting("key").is_none() {
        let warning = Diagnostic::warning(format!("count of {} has no effect without a key", block.id));
        check.report("count", warning.help("set key to what the members have in common, or to 0 to join any"));
    }
}

#[derive(Clone)]
struct Join {
    me: BlockId,
    gathering: Gathering<Notes>,
    count: Headcount,
    outlet: Outlet,
    /// Each complete group with the member that goes on, in the order they leave.
    complete: RefCell<VecDeque<(GroupId, Entity)>>,
}

#[derive(Clone, Default)]
struct Notes {
    needed: usize,
    /// The member that goes on, once it has come.
    heir: Option<Entity>,
}

fn build(parts: &mut Parts) -> Box<dyn Behaviour> {
    Box::new(Join {
        me: parts.me,
        gathering: Gathering::new(parts),
        count: Headcount::new(parts, "count"),
        outlet: parts.outlet("outlet"),
        complete: RefCell::default(),
    })
}

impl Join {
    fn next(&self) -> Option<(GroupId, Entity)> {
        self.complete.borrow().front().copied()
    }

    /// What makes an entity belong to a group, unless a key does.
    fn kinship(&self, sim: &Sim, entity: Entity) -> Option<Kinship> {
        sim.entities.kinship(entity).filter(|_| !self.gathering.has_key())
    }

    fn warn_of_lost_members(&self, sim: &Sim) {
        let lost = self.gathering.find(|group| sim.entities.family(self.kinship(sim, group.members[0].entity)?).lost);
        if lost.is_some() {
            let block = &sim.graph.blocks[self.me.index()];
            let message = format!("a group in {} waits for an entity which has left the model", block.id);
            let help = "lead the original and all copies of its latest Split here, or join them by a key";
            sim.warn_in_run(Diagnostic::warning(message).at(block.span.clone()).help(help));
        }
    }

    fn describe_missing(&self, sim: &Sim, kinship: Kinship, members: &VecDeque<Stay>) -> String {
        let (id, family) = (sim.title(self.me), sim.entities.family(kinship));
        if let Some(lost) = family.lost {
            return format!("{id} waits in vain: #{lost} has left the model");
        }
        let here: HashSet<u32> =
            members.iter().filter_map(|member| Some(sim.entities.kinship(member.entity)?.place)).collect();
        let missing = (0..family.size as u32).filter(|place| !here.contains(place));
        let mut named: Vec<String> =
            missing.take(MOST_NAMED).map(|place| format!("#{}", family.number(place))).collect();
        let others = family.size - members.len() - named.len();
        named.extend((others > 0).then(|| format!("{others} more")));
        format!("{id} waits for {}, from the split of #{}", listed(&named), family.number(0))
    }
}

facets!(Join: Entrance, Receiver, Sender, Gauged, Keeper);

impl Behaviour for Join {
    fn stage(&self, sim: &Sim, stage: Stage) {
        match stage {
            Stage::Reset => {
                self.gathering.reset(sim);
                self.complete.borrow_mut().clear();
            }
            Stage::Finish => self.warn_of_lost_members(sim),
            _ => {}
        }
    }
}

impl Entrance for Join {
    fn is_open(&self, _: &Sim, _: usize) -> bool {
        true
    }

    fn accept(&self, _: &Sim, _: usize, _: Entity) -> Verdict {
        Verdict::Takes
    }

    fn entry(&self, _: &Sim, _: usize, _: Entity) -> Entry {
        Entry::Open
    }
}

impl Receiver for Join {
    fn take(&self, sim: &Sim, _: usize, entity: Entity) -> Next {
        let (gathering, kinship) = (&self.gathering, self.kinship(sim, entity));
        let key = gathering.read_key(sim, entity).or(kinship.map(|kinship| Value::from(kinship.family as usize)));
        let id = gathering.admit(sim, entity, key);
        let (here, is_first) = gathering.with(id, |group| (group.members.len(), group.members.len() == 1));
        let needed = is_first.then(|| match kinship {
            Some(kinship) => sim.entities.family(kinship).size,
            None if gathering.has_key() => sim.handling(entity, || self.count.read(sim)),
            None => 1,
        });
        let is_heir = kinship.map_or(is_first, |kinship| kinship.place == 0);
        let heir = gathering.with(id, |group| {
            let notes = &mut group.notes;
            *notes = Notes { needed: needed.unwrap_or(notes.needed), heir: notes.heir.or(is_heir.then_some(entity)) };
            notes.heir.filter(|_| here >= notes.needed)
        });
        if let Some(heir) = heir {
            gathering.close(id);
            self.complete.borrow_mut().push_back((id, heir));
            sim.mark_ready(heir);
            sim.set_waiting(self.me, true);
        }
        gathering.send_load(sim);
        // A group that was refused is offered again only when the way may have opened.
        if heir.is_some() && self.complete.borrow().len() == 1 { Next::Offer } else { Next::Nothing }
    }
}

impl Sender for Join {
    fn offer(&self, sim: &Sim) {
        let Some((id, heir)) = self.next() else { return };
        let Some(way) = sim.offer(self.outlet, heir) else { return };
        self.complete.borrow_mut().pop_front();
        sim.set_waiting(self.me, self.next().is_some());
        let (gone, _) = self.gathering.remove(sim, id, usize::MAX);
        let members = gone.iter().map(|member| member.entity);
        sim.entities.reunite(heir, members.clone());
        self.gathering.send_exits(sim, &gone);
        sim.deliver(self.me, way, heir);
        for other in members.filter(|&member| member != heir) {
            sim.dispose(self.me, other);
        }
    }

    fn held(&self, _: &Sim, limit: usize) -> (usize, Vec<(Entity, Activity)>) {
        self.gathering.held(self.complete.borrow().iter().map(|(id, _)| *id), |group| group.key.is_none(), limit)
    }

    fn hold_up(&self, sim: &Sim, entity: Entity) -> HoldUp {
        let (id, _) = self.gathering.place_of(sim, entity);
        let lack = self.gathering.with(id, |group| {
            group.key?;
            Some(match self.kinship(sim, entity) {
                Some(kinship) => self.describe_missing(sim, kinship, &group.members),
                None => {
                    let (here, key) = (group.members.len(), self.gathering.describe_key(sim, group.key));
                    format!("{} has {here} of the {} it needs{key}", sim.title(self.me), group.notes.needed)
                }
            })
        });
        match (lack, self.next()) {
            (Some(lack), _) => HoldUp::Because(lack),
            (None, Some((first, heir))) if heir != entity => {
                let how = if first == id { "goes on for it" } else { "goes first" };
                HoldUp::Behind(format!("its group is complete, and #{} {how}", sim.entities.number(heir)), heir)
            }
            _ => HoldUp::Outlets(vec![self.outlet]),
        }
    }
}

impl Gauged for Join {
    fn figures(&self, sim: &Sim) -> Vec<(Figure, f64)> {
        self.gathering.figures(sim)
    }
}

impl Keeper for Join {
    fn keep_values(&self, survivors: &mut Survivors) {
        self.gathering.keep_values(survivors);
    }
}
