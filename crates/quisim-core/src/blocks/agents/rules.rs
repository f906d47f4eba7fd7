//! What a Population and a Space share: attributes, and the code that each agent or cell runs.

use crate::base::value::Value;
use crate::blocks::Check;
use crate::blocks::parts::{Code, Dice};
use crate::declaration::{Attribute, Kind};
use crate::engine::{Clause, Parts, Sim};
use crate::graph::Attributes;
use crate::script::Program;

pub const INTERVAL: Attribute =
    Attribute::number("interval", Kind::PositiveFiniteReal, 1.0, "The time from one round of step to the next.");

pub const SEED: Attribute = Attribute::number(
    "seed",
    Kind::NonNegativeInt,
    0.0,
    "Sets the stream that each has of its own. With 0, Steering's seed and the id do.",
);

/// `act` is the attribute with the code proper.
pub fn check(check: &mut Check, act: &str) {
    Code::check(check, |block, ids| Program::agent(&block.text("init"), &block.text(act), ids));
}

#[derive(Clone)]
pub struct Rules(pub Code);

impl Rules {
    pub fn new(parts: &Parts) -> Self {
        Self(Code::with_dice(parts, Dice::of_agents(parts)))
    }

    #[inline]
    pub fn run(&self, sim: &Sim, clause: Clause) -> Value {
        match clause {
            Clause::Init => self.0.run(sim, |script, environment| script.run_init(environment)),
            _ => self.0.run(sim, |script, environment| script.evaluate(environment, &[])),
        };
        Value::UNDEFINED
    }
}

/// The facets of a block with a field `rules`, whose code boa may have to run.
macro_rules! keeps_rules {
    ($block:ty) => {
        impl crate::engine::Stateful for $block {
            fn carries_state(&self) -> bool {
                self.rules.0.carries_state()
            }

            fn is_cloneable(&self) -> bool {
                self.rules.0.is_cloneable()
            }
        }
    };
}
pub(super) use keeps_rules;

/// The facets of a block with a field `me` whose `inEntity` takes every entity.
macro_rules! takes_entities {
    ($block:ty) => {
        impl crate::engine::Entrance for $block {
            fn is_open(&self, _: &Sim, _: usize) -> bool {
                true
            }

            fn accept(&self, _: &Sim, _: usize, _: crate::engine::Entity) -> crate::engine::Verdict {
                crate::engine::Verdict::Takes
            }

            fn entry(&self, _: &Sim, _: usize, _: crate::engine::Entity) -> crate::engine::Entry {
                crate::engine::Entry::Open
            }
        }

        impl crate::engine::Receiver for $block {
            fn take(&self, sim: &Sim, _: usize, entity: crate::engine::Entity) -> crate::engine::Next {
                Agents::expect(sim).take_entity(sim, self.me, entity);
                crate::engine::Next::Nothing
            }
        }
    };
}
pub(super) use takes_entities;
