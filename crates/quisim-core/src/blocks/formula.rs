//! A formula in an attribute. Loading makes a block of each, which no text can name and no picture shows.

use std::cell::Cell;

use super::parts::Code;
use super::{BlockType, Check};
use crate::base::value::{Survivors, Value};
use crate::declaration::{Attribute, Declaration, Evaluation, Group, Kind, Look, Role, Socket};
use crate::dynamics::Dynamics;
use crate::engine::{
    Behaviour, BlockId, Computer, Detail, Keeper, Measure, Name, Parts, Reactive, Sim, Stage, Stateful, facets,
};
use crate::graph::{Attributes, Origin};
use crate::names::Names;
use crate::script::{Program, Shortcut};

pub(crate) static TYPE: BlockType = BlockType {
    declaration: Declaration {
        attributes: &[Attribute::text("code", Kind::Code, "", "")],
        sockets: &[Socket::measure("measureValue", "V", "value", "")],
        ..Declaration::new("(formula)", Group::Value, Role::Function, Look { size: [0, 0], lines: "", dots: &[] })
    },
    check,
    build,
};

fn check(check: &mut Check) {
    let compile = if check.is_of_transition() { Program::agent_formula } else { Program::formula };
    Code::check(check, |block, ids| compile(&block.text("code"), ids));
}

#[derive(Clone)]
struct Formula {
    me: BlockId,
    origin: Origin,
    code: Code,
    shortcut: Option<Shortcut<Name>>,
    measure: Measure,
    is_busy: Cell<bool>,
    has_value: Cell<bool>,
    /// From the last silent evaluation.
    preview: Cell<Value>,
}

fn build(parts: &mut Parts) -> Box<dyn Behaviour> {
    let (origin, code) = (parts.block.origin.expect("only flattening makes such a block"), Code::new(parts));
    let is_only_read = matches!(origin.evaluation, Evaluation::PerUse | Evaluation::PerEntity | Evaluation::PerOffer);
    Box::new(Formula {
        me: parts.me,
        origin,
        shortcut: code.shortcut(parts).filter(|_| is_only_read),
        code,
        measure: parts.measure("measureValue"),
        is_busy: Cell::new(false),
        has_value: Cell::new(false),
        preview: Cell::new(Value::UNDEFINED),
    })
}

impl Formula {
    /// What it reads may read it in turn, and then gets the value from before.
    #[inline]
    fn evaluate(&self, sim: &Sim) -> Value {
        if !self.is_busy.replace(true) {
            let has_run = sim.nested(self.me, || self.code.evaluate(sim, &[])) == Some(true);
            let value = self.code.script().measure(0).filter(|_| has_run);
            sim.store(self.measure, value.unwrap_or(Value::UNDEFINED));
            self.is_busy.set(false);
        }
        sim.value(self.measure)
    }

    #[inline(never)]
    fn answer_with_code(&self, sim: &Sim) -> Option<Value> {
        let Origin { block, attribute, evaluation, .. } = self.origin;
        let value = if evaluation == Evaluation::Followed {
            Dynamics::of(sim).iter().for_each(|dynamics| dynamics.wake_if_due(sim, self.me.index()));
            self.has_value.set(true);
            let value = sim.without_entity(|| self.evaluate(sim));
            Names::of(sim).iter().for_each(|names| names.note_sending(self.me));
            value
        } else {
            self.evaluate(sim)
        };
        if evaluation != Evaluation::KeptUp {
            sim.say(BlockId::new(block), move || {
                format!("works out {attribute} = {}", sim.pool.datum(value).rounded())
            });
        }
        Some(value)
    }

    fn follow(&self, sim: &Sim) -> Value {
        let (before, had_value) = (sim.value(self.measure), self.has_value.replace(true));
        let value = sim.without_entity(|| self.evaluate(sim));
        Names::of(sim).iter().for_each(|names| names.note_sending(self.me));
        if !(had_value && value.same(before)) {
            sim.send(self.measure);
        }
        value
    }
}

facets!(Formula: Computer, Keeper, Reactive, Stateful);

impl Behaviour for Formula {
    fn stage(&self, sim: &Sim, stage: Stage) {
        match stage {
            Stage::Reset => {
                self.code.reset();
                self.has_value.set(false);
            }
            // A block that never reads the input still has to hear of its value.
            Stage::ReadStart if self.origin.evaluation == Evaluation::Followed && !self.has_value.get() => {
                self.follow(sim);
            }
            _ => {}
        }
    }
}

impl Computer for Formula {
    fn answer(&self, sim: &Sim, _: usize, _: u32) -> Option<Value> {
        if let Some(shortcut) = &self.shortcut
            && sim.detail() != Detail::All
            && let Some(value) = self.code.take_shortcut(sim, shortcut)
        {
            sim.store(self.measure, value);
            return Some(value);
        }
        self.answer_with_code(sim)
    }

    /// For starting levels and Runge-Kutta's stages.
    fn preview(&self, sim: &Sim, _: usize) -> Option<Value> {
        let dynamics =
            Dynamics::of(sim).filter(|it| !it.is_real() && self.origin.evaluation == Evaluation::Followed)?;
        if self.is_busy.replace(true) {
            dynamics.note_loop(self.me);
            return None;
        }
        dynamics.preview(sim, self.me, || {
            let has_run = sim.without_entity(|| self.code.evaluate(sim, &[]));
            self.preview.set(self.code.script().measure(0).filter(|_| has_run).unwrap_or(Value::UNDEFINED));
            // Its first value is to come from the same draws.
            if !self.has_value.get() {
                self.code.reset();
            }
        });
        self.is_busy.set(false);
        Some(self.preview.get())
    }
}

impl Keeper for Formula {
    fn keep_values(&self, survivors: &mut Survivors) {
        survivors.keep(self.preview.get());
    }
}

impl Reactive for Formula {
    fn wake_up(&self, sim: &Sim) {
        match self.origin.evaluation {
            Evaluation::Followed => drop(self.follow(sim)),
            Evaluation::KeptUp => sim.react(self.origin.block),
            _ => sim.may_have_opened(BlockId::new(self.origin.block)),
        }
    }
}

impl Stateful for Formula {
    fn carries_state(&self) -> bool {
        self.code.carries_state()
    }

    fn is_cloneable(&self) -> bool {
        self.code.is_cloneable()
    }
}
