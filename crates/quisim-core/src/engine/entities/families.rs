//! Which entities came out of one Split, so that a Join can bring them together again.
//!
//! An entity knows only its latest family. The original's place in the one before is kept by that family, and is
//! given back when it is joined.

use super::{Entities, Entity};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Kinship {
    /// Tells the family from all others that have a member in the model.
    pub family: u32,
    /// 0 for the original; the copies follow.
    pub place: u32,
}

#[derive(Clone, Copy)]
pub(crate) struct Family {
    pub size: usize,
    /// The number of an entity that has left the model, without which the family cannot be joined.
    pub lost: Option<u64>,
    original: u64,
    first_copy: u64,
    members_left: usize,
    before: Option<Kinship>,
    /// How many more Splits in a row have made no copy of the original.
    repeats: u64,
}

impl Family {
    /// The number of the entity that the Split gave this place.
    pub fn number(&self, place: u32) -> u64 {
        if place == 0 { self.original } else { self.first_copy + u64::from(place) - 1 }
    }
}

#[derive(Clone, Default)]
pub(super) struct Families {
    all: Vec<Family>,
    vacant: Vec<u32>,
}

impl Families {
    fn add(&mut self, family: Family) -> u32 {
        let Some(index) = self.vacant.pop() else {
            self.all.push(family);
            return self.all.len() as u32 - 1;
        };
        self.all[index as usize] = family;
        index
    }

    /// The original can never get back to its earlier families either, so nothing piles up for one that circles.
    pub fn lose(&mut self, kinship: Kinship, number: u64) {
        let mut next = Some(kinship);
        while let Some(Kinship { family: index, .. }) = next {
            let family = &mut self.all[index as usize];
            family.lost.get_or_insert(number);
            family.members_left -= 1;
            self.vacant.extend((family.members_left == 0).then_some(index));
            next = family.before.take();
        }
    }
}

impl Entities {
    /// Of its latest Split that has not been joined.
    pub fn kinship(&self, entity: Entity) -> Option<Kinship> {
        self.slab.borrow().slots[entity.0 as usize].extras.as_ref()?.kinship
    }

    pub fn family(&self, kinship: Kinship) -> Family {
        self.slab.borrow().families.all[kinship.family as usize]
    }

    /// The copies have been created in this order, and no entity between them.
    pub fn found_family(&self, original: Entity, copies: &[Entity]) {
        let (before, size) = (self.kinship(original), copies.len() + 1);
        if let Some(alone) = before.filter(|&before| size == 1 && self.family(before).size == 1) {
            self.slab.borrow_mut().families.all[alone.family as usize].repeats += 1;
            return;
        }
        let (number, first_copy) = (self.number(original), copies.first().map_or(0, |&copy| self.number(copy)));
        let family = Family { size, lost: None, original: number, first_copy, members_left: size, before, repeats: 0 };
        let family = self.slab.borrow_mut().families.add(family);
        for (place, &member) in (0..).zip([original].iter().chain(copies)) {
            self.extras(member, |extras| extras.kinship = Some(Kinship { family, place }));
        }
    }

    /// If these are a whole family, it ends, and `heir` takes the original's place in the family before.
    pub fn reunite(&self, heir: Entity, members: impl ExactSizeIterator<Item = Entity> + Clone) {
        let Some(kinship) = self.kinship(heir) else { return };
        let family = self.family(kinship);
        let is_kin = |member| self.kinship(member).is_some_and(|other| other.family == kinship.family);
        if members.len() != family.size || !members.clone().all(is_kin) {
            return;
        }
        if family.repeats > 0 {
            self.slab.borrow_mut().families.all[kinship.family as usize].repeats -= 1;
        } else {
            members.for_each(|member| self.extras(member, |extras| extras.kinship = None));
            self.extras(heir, |extras| extras.kinship = family.before);
            self.slab.borrow_mut().families.vacant.push(kinship.family);
        }
    }
}
