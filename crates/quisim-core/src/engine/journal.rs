//! What the engine tells an observer. While nobody listens, each report costs one comparison.

use std::cell::{Cell, OnceCell, Ref, RefCell};
use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{BlockId, Driver, Entity, Name, Phase, Sim, Stepper};
use crate::base::value::{Datum, Value};
use crate::host::console::{Console, Level, Line};
use crate::results::overview::{Class, Colours};

/// The journal holds this much of a single step; a crowd or a stalled clock could otherwise fill the memory.
const LONGEST_ACCOUNT: usize = 20_000;
const MOST_MOVES: usize = 2_000_000;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Detail {
    #[default]
    Nothing,
    /// Entities created, moved and gone, and the units that they take and free.
    Moves,
    All,
}

/// An entity as it is drawn.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct EntityTag {
    pub number: u64,
    pub color: Arc<str>,
    pub symbol: Arc<str>,
    /// The colour of its group under Steering's `groupBy`, as a place among a theme's series.
    pub group: Option<usize>,
    /// How many are packed into it.
    pub inner: usize,
    /// The block that has created it or its original, if the model has several sources.
    pub origin: Option<usize>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Scheduled {
    pub time: f64,
    pub block: usize,
    /// The event in words, such as "service of #36 ends".
    pub what: String,
}

/// Blocks, pipes and wires are indices into the model's graph.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Happening {
    Event(Scheduled),
    Created {
        entity: EntityTag,
        block: usize,
    },
    Offered {
        entity: EntityTag,
        pipe: usize,
    },
    Refused {
        entity: EntityTag,
        pipe: usize,
    },
    /// An entity has moved from one holder to the next, along these pipes.
    Moved {
        entity: EntityTag,
        pipes: Vec<usize>,
    },
    Left {
        entity: EntityTag,
        block: usize,
    },
    /// A Transition has fired for an agent, or a Population has got one. The pipes lead to the block and on from it.
    Fired {
        agent: String,
        block: usize,
        pipes: Vec<usize>,
    },
    /// Units of a Resource were taken or freed by the entity with this number, or else by a repair.
    Units {
        resource: usize,
        amount: usize,
        entity: Option<u64>,
        is_taken: bool,
    },
    /// The source of `wire` drew a variate for its target.
    Drawn {
        wire: usize,
        value: Datum,
    },
    Sent {
        wire: usize,
        value: Datum,
    },
    Scheduled(Scheduled),
    /// Something within a block, in words that follow its id: "halts #3".
    Did {
        block: usize,
        what: String,
    },
    /// From here on, happenings of this detail are left out until the journal is next taken.
    Overflow(Detail),
}

#[derive(Clone, Default)]
pub(super) struct Journal {
    detail: Cell<Detail>,
    entries: RefCell<Vec<(f64, Happening)>>,
    has_overflown: Cell<[bool; 3]>,
    console: RefCell<Console>,
    /// Steering's `groupBy`, looked up for the first tag.
    grouping: OnceCell<Option<(Arc<str>, Colours)>>,
    /// For each colour that a tag has had, the first class that had it.
    classes: RefCell<BTreeMap<usize, Class>>,
}

impl Sim {
    #[inline(always)]
    pub fn detail(&self) -> Detail {
        self.journal.detail.get()
    }

    #[inline(always)]
    pub(super) fn note(&self, detail: Detail, happening: impl FnOnce(&Self) -> Happening) {
        if self.detail() >= detail {
            self.write_note(detail, happening);
        }
    }

    #[cold]
    #[inline(never)]
    fn write_note(&self, detail: Detail, happening: impl FnOnce(&Self) -> Happening) {
        let room = if detail == Detail::All { LONGEST_ACCOUNT } else { MOST_MOVES };
        let happening = if self.journal.entries.borrow().len() < room {
            happening(self)
        } else {
            let mut has_overflown = self.journal.has_overflown.get();
            if std::mem::replace(&mut has_overflown[detail as usize], true) {
                return;
            }
            self.journal.has_overflown.set(has_overflown);
            Happening::Overflow(detail)
        };
        self.journal.entries.borrow_mut().push((self.now(), happening));
    }

    /// Tells a listener what a block did, in words that follow its id.
    #[inline]
    pub fn say(&self, block: BlockId, what: impl FnOnce() -> String) {
        self.note(Detail::All, move |sim| Happening::Did { block: sim.graph.owner(block.index()), what: what() });
    }

    /// The wire from a formula is in no picture.
    pub(super) fn describe_send(&self, wire: usize, value: Value) -> Happening {
        let value = self.pool.datum(value);
        match self.graph.source(wire).0.origin {
            Some(it) => Happening::Did {
                block: self.graph.owner(it.block),
                what: format!("follows {} = {}", it.attribute, value.rounded()),
            },
            None => Happening::Sent { wire: self.graph.written_link(wire), value },
        }
    }

    /// Tells a listener what a block did to an entity: `verb` is "halts" in "teller halts #3".
    #[inline]
    pub fn tell(&self, block: BlockId, verb: &'static str, entity: Entity) {
        self.say(block, || format!("{verb} #{}", self.entities.number(entity)));
    }

    /// A listener hears of the line even when the console is full.
    pub fn print(&self, block: BlockId, level: Level, text: &str) {
        let (block, edition, replication) = (self.graph.owner(block.index()), self.edition(), self.replication());
        let line = Line { block, edition, replication, time: self.now(), level, text: text.into() };
        let what = || format!("prints {}", line.message().replace(char::is_control, " "));
        self.note(Detail::All, |_| Happening::Did { block, what: what() });
        self.journal.console.borrow_mut().add(line);
    }

    pub fn console(&self) -> Ref<'_, Console> {
        self.journal.console.borrow()
    }

    pub fn tag(&self, entity: Entity) -> EntityTag {
        let text = |name| match self.pool.datum(self.entities.get(entity, name)) {
            Datum::Text(text) => text,
            Datum::Undefined => "".into(),
            other => other.to_string().into(),
        };
        EntityTag {
            number: self.entities.number(entity),
            color: text(Name::COLOR),
            symbol: text(Name::SYMBOL),
            origin: self.entities.origin(entity).map(BlockId::index),
            group: self.group_colour(entity),
            inner: self.entities.get(entity, Name::INNER_LENGTH).raw() as usize,
        }
    }

    fn group_colour(&self, entity: Entity) -> Option<usize> {
        let grouping = self.journal.grouping.get_or_init(|| Some((self.graph.group_by()?, Colours::of(&self.graph))));
        let (attribute, colours) = grouping.as_ref()?;
        let name = Name::of(self.pool.value(&Datum::Text(attribute.clone())))?;
        let class = Class::of(&self.pool.datum(self.entities.get(entity, name)))?;
        let colour = colours.of_class(&class);
        self.journal.classes.borrow_mut().entry(colour).or_insert(class);
        Some(colour)
    }

    pub(super) fn describe(&self, time: f64, block: BlockId, token: u32) -> Scheduled {
        let what = self.node(block).behaviour.timed().map(|timed| timed.describe_event(self, token));
        Scheduled { time, block: self.graph.owner(block.index()), what: what.unwrap_or_default() }
    }

    pub(super) fn describe_step(&self, stepper: &dyn Stepper, time: f64) -> Scheduled {
        let (block, what) = stepper.describe_step(self, time);
        Scheduled { time, block: self.graph.owner(block.index()), what }
    }
}

impl Driver {
    pub fn set_detail(&self, detail: Detail) {
        self.journal.detail.set(detail);
        self.update_care();
        self.update_horizon();
    }

    pub fn classes_seen(&self) -> BTreeMap<usize, Class> {
        self.journal.classes.borrow().clone()
    }

    /// What has happened since the last call, with its times.
    pub fn take_journal(&self) -> Vec<(f64, Happening)> {
        self.journal.has_overflown.take();
        self.journal.entries.take()
    }

    /// The first `limit` events, in the order they will run.
    pub fn scheduled(&self, limit: usize) -> Vec<Scheduled> {
        let events = self.events.first(&self.entities, limit, |event| event.time < f64::INFINITY);
        let mut scheduled: Vec<_> = events.iter().map(|it| self.describe(it.time, it.block, it.token)).collect();
        self.with_stepper(|stepper| {
            let time = stepper.next_step(self, events.first().map_or(f64::INFINITY, |event| event.time));
            if time < f64::INFINITY && self.phase() == Phase::Running {
                scheduled
                    .insert(scheduled.partition_point(|event| event.time < time), self.describe_step(stepper, time));
                scheduled.truncate(limit);
            }
        });
        scheduled
    }
}
