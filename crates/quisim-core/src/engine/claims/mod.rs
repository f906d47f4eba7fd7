//! Units that entities and repairs claim, hold and give back: those of Resources, and the places of a Perform that
//! can fail.
//!
//! A claim that is refused goes on the one waiting list, while its entity stays where it is. Units that come free
//! while a claim waits make their supply *contested*: it refuses everybody until the event has settled. Then the best
//! claims are granted one by one, each by having its holder offer the entity again.
//!
//! The [`Books`] are plain data. What blocks have to hear of a change is lined up as an [`Effect`], and told once no
//! borrow is held.

#[cfg(test)]
mod audit;
mod explain;
mod granting;
mod inspect;
mod supply;
mod tenure;
mod upkeep;
mod waiting;

use std::cell::{Cell, RefCell};
use std::collections::VecDeque;

pub use inspect::{UnitState, UnitStates};
pub(crate) use supply::{Rules, UnitChange, Usage};
pub(crate) use tenure::{Hold, Tenure};
pub(crate) use upkeep::Units;

use self::inspect::Transfer;
use self::supply::Supply;
use self::tenure::Ledger;
use self::waiting::WaitingList;
use super::{BlockId, Detail, Entity, Sim};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Need {
    pub supply: BlockId,
    pub amount: usize,
}

/// Most claims of a block have the same, and share them.
pub(crate) type Needs = std::rc::Rc<[Need]>;

#[derive(Clone)]
pub(crate) struct Claim {
    /// The block that makes it.
    pub at: BlockId,
    pub needs: Needs,
    /// The first of the needs that can be met will do.
    pub is_any: bool,
    /// The lowest goes first.
    pub priority: f64,
    /// Since when its entity or its repair has been ready.
    pub ready: f64,
}

/// Which of a claim's needs are met.
#[derive(Clone, Copy)]
pub(crate) enum Share {
    All,
    Only(Need),
}

impl Claim {
    /// `false` promises nothing, as equal needs may have been worked out apart.
    #[inline(always)]
    fn is_same(&self, other: &Self) -> bool {
        (self.at, self.priority, self.ready) == (other.at, other.priority, other.ready)
            && Needs::ptr_eq(&self.needs, &other.needs)
    }

    /// With just the needs that are met.
    #[inline(always)]
    pub fn narrowed(self, share: Share) -> Self {
        match share {
            Share::All => self,
            Share::Only(need) => Self { needs: [need].into(), ..self },
        }
    }
}

#[derive(Clone)]
enum Effect {
    /// A supply's counts have changed, perhaps for a claim that had waited so long.
    Changed(BlockId, Option<f64>),
    /// For a Downtime.
    Unit(BlockId, UnitChange),
    /// For a Downtime whose target has a new capacity.
    Resized(BlockId),
    Halt(BlockId, Entity),
    GoOn(BlockId, Entity),
    Repair(BlockId, u32, Vec<Hold>),
    /// These two are only for the journal.
    Transfer(Transfer),
    Granted(Entity, Box<Claim>),
}

#[derive(Clone, Default)]
struct Books {
    /// By block.
    supplies: Vec<Supply>,
    /// By entity.
    ledgers: Vec<Ledger>,
    waiting: WaitingList,
    contested: Vec<BlockId>,
    /// The claim that is being granted, by its entity and the block that makes it.
    granting: Option<(Entity, BlockId)>,
    /// The grants since the last move, none of which came to anything.
    vain_grants: Vec<(Entity, BlockId)>,
    /// The holders whose granted entity met another contested supply further on.
    cut_short: Vec<BlockId>,
    jobs_started: u64,
    /// Somebody reads the journal.
    has_listener: bool,
    effects: VecDeque<Effect>,
}

#[derive(Clone, Default)]
pub(super) struct Claims {
    /// Without a supply in the model, nothing here is touched.
    pub are_used: bool,
    pub is_contested: Cell<bool>,
    /// The first pipe of the offer under way.
    pub first_pipe: Cell<u32>,
    books: RefCell<Books>,
    is_telling: Cell<bool>,
}

impl Claims {
    pub fn new(are_used: bool) -> Self {
        Self { are_used, ..Self::default() }
    }

    pub fn reset(&self, blocks: usize, pipes: usize) {
        if self.are_used {
            let (supplies, waiting) = (vec![Supply::default(); blocks], WaitingList::new(pipes));
            self.books.replace(Books { supplies, waiting, ..Books::default() });
            self.is_contested.set(false);
        }
    }
}

impl Books {
    #[inline(always)]
    fn supply(&mut self, block: BlockId) -> &mut Supply {
        &mut self.supplies[block.index()]
    }

    #[inline(always)]
    fn ledger(&mut self, entity: Entity) -> &mut Ledger {
        if entity.0 as usize >= self.ledgers.len() {
            self.open_ledgers(entity);
        }
        &mut self.ledgers[entity.0 as usize]
    }

    #[cold]
    fn open_ledgers(&mut self, last: Entity) {
        self.ledgers.resize_with(last.0 as usize + 1, Ledger::default);
    }

    #[inline(always)]
    fn note_change(&mut self, block: BlockId, wait: Option<f64>) {
        if !self.supply(block).rules.is_unheeded {
            self.effects.push_back(Effect::Changed(block, wait));
        }
    }

    /// Says that a supply's counts have changed, and that this may help a waiting claim.
    #[inline(always)]
    fn note_gain(&mut self, block: BlockId) {
        let supply = self.supply(block);
        if (supply.claimers > 0 || supply.has_excess()) && !std::mem::replace(&mut supply.is_contested, true) {
            self.contested.push(block);
        }
        self.note_change(block, None);
    }
}

impl Sim {
    /// Changes the books, and then tells the blocks what has come of it.
    #[inline(always)]
    fn with_books<T>(&self, change: impl FnOnce(&mut Books) -> T) -> T {
        let (outcome, is_contested, has_effects) = {
            let books = &mut *self.claims.books.borrow_mut();
            books.has_listener = self.detail() > Detail::Nothing;
            (change(books), !books.contested.is_empty(), !books.effects.is_empty())
        };
        self.claims.is_contested.set(is_contested);
        if is_contested {
            self.agenda.look_below();
        }
        if has_effects && !self.claims.is_telling.replace(true) {
            self.tell_of_effects();
        }
        outcome
    }

    #[inline(never)]
    fn tell_of_effects(&self) {
        let next = || self.claims.books.borrow_mut().effects.pop_front();
        while let Some(effect) = next() {
            self.tell_of(effect);
        }
        self.claims.is_telling.set(false);
    }

    /// A block that is switched off has none of these facets.
    #[inline(always)]
    fn tell_of(&self, effect: Effect) -> Option<()> {
        let behaviour = |block: BlockId| &self.node(block).behaviour;
        match effect {
            Effect::Changed(block, wait) => behaviour(block).supplier()?.supply_changed(self, wait),
            Effect::Unit(block, change) => behaviour(block).tender()?.unit_changed(self, change),
            Effect::Resized(block) => behaviour(block).tender()?.capacity_changed(self),
            Effect::Halt(block, entity) => behaviour(block).worker()?.halt(self, entity),
            Effect::GoOn(block, entity) => behaviour(block).worker()?.go_on(self, entity),
            Effect::Repair(block, token, holds) => behaviour(block).tender()?.start_repair(self, token, holds),
            Effect::Transfer(transfer) => self.report_transfer(transfer),
            Effect::Granted(entity, met) => self.say(met.at, || {
                format!("is granted {} for #{}", self.name_needs(&met.needs, false), self.entities.number(entity))
            }),
        }
        Some(())
    }
}
