//! What Seize and Perform share: the attributes of a claim, and making it for an entity.

use super::{await_change, whole};
use crate::base::diagnostic::Diagnostic;
use crate::base::limits;
use crate::base::value::Value;
use crate::blocks::Check;
use crate::declaration::{Attribute, Evaluation, Kind, Preset, Role};
use crate::engine::Needs;
use crate::engine::{BlockId, Claim, Entity, Entry, Input, Name, Need, Parts, Sim};
use crate::graph::Attributes;
use std::cell::RefCell;

pub(crate) const RESOURCES: Kind =
    Kind::Blocks(&[Role::Resource], "a list of the ids of Resources, such as [\"nurses\"]");

/// A computed amount that misses 0 by no more than this is meant to be 0.
const ROUNDING: f64 = 1e-9;

#[derive(Clone)]
pub(crate) struct Claimant {
    me: BlockId,
    wants: Box<[Want]>,
    /// Those of the last claim.
    needs: RefCell<Needs>,
    has_amounts: bool,
    priority: Input,
    /// `None` if a claim has a formula to work out.
    fixed_priority: Option<f64>,
    is_any: bool,
    /// The entity attribute that tells which Resource an `any` claim got.
    chosen: Name,
}

#[derive(Clone)]
struct Want {
    supply: BlockId,
    id: Value,
    amount: Option<Input>,
    /// Its units are told apart, so each one taken costs time and memory.
    can_fail: bool,
}

impl Claimant {
    pub const AMOUNTS: Attribute = Attribute::new(
        "amounts",
        Kind::Formulas,
        Preset::Derived("1 of each"),
        "How many units it needs of each Resource.",
    )
    .evaluated(Evaluation::PerOffer);
    pub const ANY: Attribute = Attribute::flag(
        "any",
        false,
        "The first listed Resource that has enough will do; entity.resource tells which. Otherwise it needs all at once.",
    );
    pub const PRIORITY: Attribute = Attribute::number(
        "priority",
        Kind::Real,
        0.0,
        "Of the claims that wait for a Resource, the lowest goes first.",
    )
    .evaluated(Evaluation::PerOffer);

    /// `list` is the attribute that names the Resources.
    pub fn check(check: &mut Check, list: &str) {
        let (block, count) = (check.block, check.block.list(list).len());
        let amounts = block.list("amounts");
        if block.setting("amounts").is_some() && amounts.len() != count {
            let message = format!("{} has {} amounts for the {count} Resources in {list}", block.id, amounts.len());
            check.report("amounts", Diagnostic::error(message).help("give one amount for each, or none"));
        } else if amounts.iter().any(|amount| amount.number() < 0.0 || amount.number().fract() > 0.0) {
            let error =
                Diagnostic::error(format!("amounts of {} must be whole numbers from 0 up, or formulas", block.id));
            check.report("amounts", error.help("count in smaller units"));
        }
    }

    /// `None` if the list is empty.
    pub fn new(parts: &Parts, list: &str) -> Option<Self> {
        let amounts = parts.formulas("amounts");
        let want = |(index, supply): (usize, usize)| Want {
            supply: BlockId::new(supply),
            id: parts.pool.value(&parts.graph.blocks[supply].id.as_str().into()),
            amount: amounts.get(index).copied(),
            can_fail: parts.graph.can_fail(supply),
        };
        let wants: Box<[Want]> = parts.block.named(list).enumerate().map(want).collect();
        let priority = parts.formula("priority");
        (!wants.is_empty()).then(|| Self {
            me: parts.me,
            needs: RefCell::new(wants.iter().map(|want| Need { supply: want.supply, amount: 1 }).collect()),
            has_amounts: !amounts.is_empty(),
            wants,
            priority,
            fixed_priority: Some(priority.initial().raw()).filter(|it| amounts.is_empty() && !it.is_nan()),
            is_any: parts.block.flag("any"),
            chosen: parts.name("resource"),
        })
    }

    #[inline(always)]
    pub fn claim(&self, sim: &Sim, entity: Entity) -> Claim {
        let ready = sim.ready_since(entity);
        let (needs, priority) = match self.fixed_priority {
            Some(priority) => (self.needs.borrow().clone(), priority),
            None => self.work_out(sim, entity),
        };
        Claim { at: self.me, needs, is_any: self.is_any, priority, ready }
    }

    #[inline(never)]
    fn work_out(&self, sim: &Sim, entity: Entity) -> (Needs, f64) {
        sim.handling(entity, || {
            let needs = if self.has_amounts { self.work_out_needs(sim) } else { self.needs.borrow().clone() };
            (needs, sim.read_number(&self.priority))
        })
    }

    fn work_out_needs(&self, sim: &Sim) -> Needs {
        let mut needs = self.needs.borrow().clone();
        for (place, want) in self.wants.iter().enumerate() {
            let amount = want.amount(sim);
            if amount != needs[place].amount {
                Needs::make_mut(&mut needs)[place].amount = amount;
            }
        }
        self.needs.replace(needs.clone());
        needs
    }

    /// Has a refused claim wait for its units, and for a change in what its formulas have read.
    #[inline(never)]
    pub fn wait(&self, sim: &Sim, entity: Entity, claim: Claim, lacks_room: bool) {
        sim.file_claim(entity, claim, lacks_room);
        if self.fixed_priority.is_none() {
            let amounts = self.wants.iter().filter_map(|want| want.amount.as_ref());
            amounts.chain([&self.priority]).for_each(|input| await_change(sim, input));
        }
    }

    /// What to write on an entity that gets its units from this supply. `None` unless any would have done.
    #[inline]
    pub fn choice(&self, supply: BlockId) -> Option<(Name, Value)> {
        self.is_any.then(|| self.wants.iter().find(|want| want.supply == supply))?.map(|want| (self.chosen, want.id))
    }

    /// `None` unless the entity waits for units.
    pub fn entry(&self, sim: &Sim, entity: Entity) -> Option<Entry> {
        let (text, tenants) = sim.explain_claim(entity, self.me)?;
        Some(Entry::Claimed(format!("{} {text}", sim.title(self.me)), tenants))
    }
}

impl Want {
    fn amount(&self, sim: &Sim) -> usize {
        let Some(input) = &self.amount else { return 1 };
        let computed = sim.read_number(input);
        let amount = whole(computed.into());
        // Rounding down would turn these into a claim for nothing, which is always met.
        if amount < 1.0 && computed.abs() > ROUNDING {
            sim.reject(input, computed.into(), "0 or a number from 1 up");
            return 0;
        }
        let limit = if self.can_fail { limits::UNITS_THAT_FAIL } else { limits::UNITS_IN_A_CLAIM };
        if amount > limit as f64 {
            sim.reject(input, amount.into(), &format!("a number within the limit of {limit} units in a claim"));
            return 0;
        }
        amount as usize
    }
}
