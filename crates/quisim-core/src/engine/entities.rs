//! The entities of a run, in a slab.

mod copies;
mod families;

use std::cell::{Cell, RefCell};
use std::hint::cold_path;

use self::families::Families;
pub(crate) use self::families::Kinship;
use super::BlockId;
use crate::base::value::{Datum, Pool, Survivors, Value};
use crate::declaration::ENTITY_ATTRIBUTES as BUILT_IN;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Entity(pub u32);

/// An attribute's name: its index in the pool, where the built-in ones come first.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Name(u32);

const FIELDS: usize = 6;

impl Name {
    pub const NUMBER: Self = Self(0);
    pub const COLOR: Self = Self(1);
    pub const SYMBOL: Self = Self(2);
    pub const LAST_WAIT: Self = Self(3);
    pub const LAST_DURATION: Self = Self(4);
    pub const METER_TIME: Self = Self(5);
    pub const INNER_LENGTH: Self = Self(6);

    /// Begins the name of an attribute that a block keeps for itself, and that nobody is shown.
    const PRIVATE: char = '\0';

    pub(super) fn pool() -> Pool {
        let pool = Pool::default();
        for name in BUILT_IN {
            pool.value(&name.into());
        }
        pool
    }

    #[inline]
    pub fn of(text: Value) -> Option<Self> {
        text.pool_index().map(Self)
    }

    /// One that nobody is shown.
    pub fn private(pool: &Pool, key: &str) -> Self {
        Self::of(pool.value(&(*format!("{}{key}", Self::PRIVATE)).into())).expect("a text is pooled")
    }

    pub fn text(self, pool: &Pool) -> String {
        pool.datum(pool.at(self.0)).to_string()
    }

    pub fn is_read_only(self) -> bool {
        self == Self::NUMBER || self == Self::INNER_LENGTH
    }
}

/// An entity in a line or a packet, and when it got there.
#[derive(Clone, Copy)]
pub(crate) struct Stay {
    pub entity: Entity,
    pub since: f64,
}

/// Where the holder has filed an entity, so that it finds it again when its timer is due.
#[derive(Clone, Copy, Default)]
pub(crate) struct Berth {
    pub rank: (u64, u64),
    /// Its turn among those out of patience; 0 while it has patience left.
    pub overdue: u64,
}

/// One cache line.
#[derive(Clone)]
struct Slot {
    fields: [Value; FIELDS],
    created: f64,
    extras: Option<Box<Extras>>,
}

/// What plain queueing does without. A slot keeps the allocation for its next entity.
#[derive(Clone, Default)]
struct Extras {
    own: Vec<(Name, Value)>,
    kept: Vec<Kept>,
    contents: Vec<Stay>,
    berth: Berth,
    timer: u64,
    kinship: Option<Kinship>,
    /// It was made only to hold a batch.
    is_wrapper: bool,
}

#[derive(Clone, Copy)]
struct Kept {
    block: BlockId,
    version: u64,
    value: Value,
}

/// An entity's attributes, to put back later.
#[derive(Clone)]
pub(super) struct Saved([Value; FIELDS], Vec<(Name, Value)>);

impl Saved {
    pub fn keep_values(&self, survivors: &mut Survivors) {
        keep_attributes(&self.0, &self.1, survivors);
    }
}

/// What is known of an entity that has left the model.
#[derive(Clone)]
pub(crate) struct Likeness {
    attributes: Saved,
    pub created: f64,
}

impl Likeness {
    pub fn get(&self, name: Name) -> Value {
        let Saved(fields, own) = &self.attributes;
        let own = || own.iter().find(|own| own.0 == name).map(|own| &own.1);
        fields.get(name.0 as usize).or_else(own).copied().unwrap_or(Value::UNDEFINED)
    }

    pub fn keep_values(&self, survivors: &mut Survivors) {
        self.attributes.keep_values(survivors);
    }
}

fn keep_attributes(fields: &[Value], own: &[(Name, Value)], survivors: &mut Survivors) {
    fields.iter().for_each(|&value| survivors.keep(value));
    for &(name, value) in own {
        survivors.keep_place(name.0);
        survivors.keep(value);
    }
}

#[derive(Clone, Default)]
struct Slab {
    slots: Vec<Slot>,
    free: Vec<u32>,
    created: i64,
    /// Slots that hold a packet which has yet to be made.
    drafts: usize,
    families: Families,
}

#[derive(Clone, Default)]
pub(crate) struct Entities {
    slab: RefCell<Slab>,
    has_kept: Cell<bool>,
    /// For each slot, the block that has created its entity. Only a watched model with several sources keeps them.
    origins: Option<RefCell<Vec<BlockId>>>,
    /// Entities that stand ready in a supply and have not entered the model proper.
    pub spare: Cell<usize>,
}

impl Entities {
    /// With claims, every move has something to forget.
    pub(super) fn new(has_claims: bool, keeps_origins: bool) -> Self {
        Self { has_kept: Cell::new(has_claims), origins: keeps_origins.then(RefCell::default), ..Self::default() }
    }

    #[inline(always)]
    pub(super) fn set_origin(&self, entity: Entity, block: BlockId) {
        if let Some(origins) = &self.origins {
            cold_path();
            let (origins, slot) = (&mut *origins.borrow_mut(), entity.0 as usize);
            origins.resize(origins.len().max(slot + 1), block);
            origins[slot] = block;
        }
    }

    pub(super) fn origin(&self, entity: Entity) -> Option<BlockId> {
        self.origins.as_ref()?.borrow().get(entity.0 as usize).copied()
    }

    pub(super) fn reset(&self) {
        let slab = &mut *self.slab.borrow_mut();
        slab.slots.clear();
        slab.free.clear();
        (slab.created, slab.drafts, slab.families) = Default::default();
        self.spare.set(0);
    }

    pub(super) fn keep_values(&self, survivors: &mut Survivors) {
        for slot in &self.slab.borrow().slots {
            let (own, kept) = slot.extras.as_ref().map_or((&[][..], &[][..]), |it| (&it.own[..], &it.kept[..]));
            keep_attributes(&slot.fields, own, survivors);
            kept.iter().for_each(|kept| survivors.keep(kept.value));
        }
    }

    pub fn live(&self) -> usize {
        let slab = self.slab.borrow();
        slab.slots.len() - slab.free.len() - slab.drafts
    }

    /// The entity, and whether the slab had to grow for it.
    #[inline(always)]
    pub(super) fn create(&self, now: f64, color: Value, symbol: Value) -> (Entity, bool) {
        let slab = &mut *self.slab.borrow_mut();
        slab.created += 1;
        let Some(index) = slab.free.pop() else { return (slab.grow(now, color, symbol), true) };
        let slot = &mut slab.slots[index as usize];
        (slot.fields, slot.created) = (fresh_fields(slab.created, color, symbol), now);
        (Entity(index), false)
    }

    /// Removes it with all that is packed in it, and tells when it was created.
    #[inline(always)]
    pub(super) fn remove(&self, entity: Entity) -> f64 {
        let slab = &mut *self.slab.borrow_mut();
        let slot = &slab.slots[entity.0 as usize];
        let (created, has_extras) = (slot.created, slot.extras.is_some());
        slab.free.push(entity.0);
        if has_extras {
            cold_path();
            slab.clear_last_freed();
        }
        created
    }

    #[inline(always)]
    pub fn created(&self, entity: Entity) -> f64 {
        self.slab.borrow().slots[entity.0 as usize].created
    }

    /// Starts an entity's sojourn anew.
    pub fn set_created(&self, entity: Entity, time: f64) {
        self.slab.borrow_mut().slots[entity.0 as usize].created = time;
    }

    #[inline(always)]
    pub fn number(&self, entity: Entity) -> u64 {
        // By way of a signed number, which converts more quickly.
        self.get(entity, Name::NUMBER).raw() as i64 as u64
    }

    #[inline(always)]
    pub fn get(&self, entity: Entity, name: Name) -> Value {
        let slot = &self.slab.borrow().slots[entity.0 as usize];
        let extras = slot.extras.as_deref();
        match slot.fields.get(name.0 as usize) {
            Some(value) => *value,
            None if name == Name::INNER_LENGTH => Value::plain(extras.map_or(0, |it| it.contents.len()) as f64),
            None => extras.and_then(|it| it.own.iter().find(|own| own.0 == name)).map_or(Value::UNDEFINED, |own| own.1),
        }
    }

    /// Writes an attribute and gives its old value.
    #[inline(always)]
    pub fn set(&self, entity: Entity, name: Name, value: Value) -> Value {
        let slot = &mut self.slab.borrow_mut().slots[entity.0 as usize];
        match slot.fields.get_mut(name.0 as usize) {
            Some(field) => std::mem::replace(field, value),
            None => slot.set_own(name, value),
        }
    }

    /// An entity's attributes that have a value, built-in ones first.
    pub fn attributes(&self, entity: Entity, pool: &Pool) -> Vec<(String, Datum)> {
        let own = self.save(entity).1.into_iter().map(|(name, _)| name);
        ((0..BUILT_IN.len() as u32).map(Name).chain(own))
            .map(|name| (name.text(pool), pool.datum(self.get(entity, name))))
            .filter(|(name, value)| *value != Datum::Undefined && !name.starts_with(Name::PRIVATE))
            .collect()
    }

    pub(super) fn save(&self, entity: Entity) -> Saved {
        let slot = &self.slab.borrow().slots[entity.0 as usize];
        Saved(slot.fields, slot.extras.as_ref().map(|extras| extras.own.clone()).unwrap_or_default())
    }

    pub fn likeness(&self, entity: Entity) -> Likeness {
        let mut attributes = self.save(entity);
        attributes.1.push((Name::INNER_LENGTH, self.get(entity, Name::INNER_LENGTH)));
        Likeness { attributes, created: self.created(entity) }
    }

    pub(super) fn restore(&self, entity: Entity, Saved(fields, own): Saved) {
        let slot = &mut self.slab.borrow_mut().slots[entity.0 as usize];
        slot.fields = fields;
        if let Some(extras) = &mut slot.extras {
            extras.own = own;
        }
    }

    #[inline(always)]
    fn extras<T>(&self, entity: Entity, access: impl FnOnce(&mut Extras) -> T) -> T {
        access(self.slab.borrow_mut().slots[entity.0 as usize].extras())
    }

    /// `access` must not call back into the engine.
    pub fn contents<T>(&self, packet: Entity, access: impl FnOnce(&mut Vec<Stay>) -> T) -> T {
        self.extras(packet, |extras| access(&mut extras.contents))
    }

    pub(super) fn for_each_inside(&self, packet: Entity, visit: impl FnMut(Entity)) {
        let extras = &self.slab.borrow().slots[packet.0 as usize].extras;
        extras.iter().flat_map(|extras| &extras.contents).map(|stay| stay.entity).for_each(visit);
    }

    #[inline(always)]
    pub fn berth(&self, entity: Entity) -> Berth {
        self.extras(entity, |extras| extras.berth)
    }

    #[inline(always)]
    pub fn set_berth(&self, entity: Entity, berth: Berth) {
        self.extras(entity, |extras| extras.berth = berth);
    }

    pub(super) fn timer(&self, entity: Entity) -> u64 {
        self.slab.borrow().slots[entity.0 as usize].extras.as_ref().map_or(0, |extras| extras.timer)
    }

    #[inline(always)]
    pub(super) fn replace_timer(&self, entity: Entity, timer: u64) -> u64 {
        self.extras(entity, |extras| std::mem::replace(&mut extras.timer, timer))
    }

    /// `false` if the entity no longer has this timer.
    #[inline]
    pub(super) fn spend_timer(&self, entity: Entity, timer: u64) -> bool {
        let extras = &mut self.slab.borrow_mut().slots[entity.0 as usize].extras;
        extras.as_mut().filter(|extras| extras.timer == timer).map(|extras| extras.timer = 0).is_some()
    }

    /// Leaves a block's value with an entity until that moves.
    #[inline(always)]
    pub fn keep(&self, entity: Entity, block: BlockId, version: u64, value: Value) {
        self.has_kept.set(true);
        self.extras(entity, |extras| {
            if extras.kept.iter().any(|kept| kept.block == block) {
                cold_path();
                extras.kept.retain(|kept| kept.block != block);
            }
            extras.kept.push(Kept { block, version, value });
        });
    }

    /// What a block left with an entity, and under which version.
    #[inline(always)]
    pub fn kept(&self, entity: Entity, block: BlockId) -> Option<(u64, Value)> {
        let slab = self.slab.borrow();
        let kept = slab.slots[entity.0 as usize].extras.as_ref()?.kept.iter().find(|kept| kept.block == block)?;
        Some((kept.version, kept.value))
    }

    /// Leaves one of several values of a block with an entity until that moves. It has none under that key.
    #[inline(always)]
    pub fn keep_under(&self, entity: Entity, block: BlockId, key: u64, value: Value) {
        self.has_kept.set(true);
        self.slab.borrow_mut().slots[entity.0 as usize].extras().kept.push(Kept { block, version: key, value });
    }

    #[inline(always)]
    pub fn kept_under(&self, entity: Entity, block: BlockId, key: u64) -> Option<Value> {
        let slab = self.slab.borrow();
        let mut kept = slab.slots[entity.0 as usize].extras.as_ref()?.kept.iter();
        kept.find(|kept| kept.block == block && kept.version == key).map(|kept| kept.value)
    }

    /// Whether an entity that moves may have something to forget.
    #[inline(always)]
    pub(super) fn may_have_kept(&self) -> bool {
        self.has_kept.get()
    }

    /// Drops what every block left with an entity.
    #[inline(always)]
    pub(super) fn forget_all(&self, entity: Entity) {
        self.with_kept(entity, Vec::clear);
    }

    /// Drops what some blocks left with an entity.
    #[inline(always)]
    pub(super) fn forget(&self, entity: Entity, is_meant: impl Fn(BlockId) -> bool) {
        self.with_kept(entity, |kept| kept.retain(|kept| !is_meant(kept.block)));
    }

    #[inline(always)]
    fn with_kept(&self, entity: Entity, change: impl FnOnce(&mut Vec<Kept>)) {
        if let Some(extras) = &mut self.slab.borrow_mut().slots[entity.0 as usize].extras {
            change(&mut extras.kept);
        }
    }
}

impl Slot {
    #[inline(always)]
    fn extras(&mut self) -> &mut Extras {
        #[cold]
        #[inline(never)]
        fn allocate() -> Box<Extras> {
            Box::default()
        }
        self.extras.get_or_insert_with(allocate)
    }

    #[inline(always)]
    fn set_own(&mut self, name: Name, value: Value) -> Value {
        let own = &mut self.extras().own;
        match own.iter_mut().find(|own| own.0 == name) {
            Some(own) => std::mem::replace(&mut own.1, value),
            None => {
                own.push((name, value));
                Value::UNDEFINED
            }
        }
    }
}

#[inline(always)]
fn fresh_fields(number: i64, color: Value, symbol: Value) -> [Value; FIELDS] {
    let unset = Value::UNDEFINED;
    [Value::plain(number as f64), color, symbol, unset, unset, unset]
}

impl Slab {
    #[inline(never)]
    fn grow(&mut self, now: f64, color: Value, symbol: Value) -> Entity {
        self.slots.push(Slot { fields: fresh_fields(self.created, color, symbol), created: now, extras: None });
        Entity(self.slots.len() as u32 - 1)
    }

    /// The free list doubles as the work list, so that packets may nest to any depth.
    #[inline(never)]
    fn clear_last_freed(&mut self) {
        let mut next = self.free.len() - 1;
        while let Some(&index) = self.free.get(next) {
            let slot = &mut self.slots[index as usize];
            if let Some(extras) = &mut slot.extras {
                if let Some(kinship) = extras.kinship.take() {
                    self.families.lose(kinship, slot.fields[0].raw() as u64);
                }
                extras.is_wrapper = false;
                extras.own.clear();
                extras.kept.clear();
                self.free.extend(extras.contents.drain(..).map(|stay| stay.entity.0));
            }
            next += 1;
        }
    }
}
