use std::cell::Cell;

use crate::base::value::Value;
use crate::blocks::parts::Gauge;
use crate::blocks::{BlockType, Check};
use crate::declaration::{Attribute, Declaration, Evaluation, Group, Kind, Look, Role, Socket};
use crate::engine::{
    Assignable, Behaviour, BlockId, Computer, Gauged, Input, Measure, Parts, Phase, Reactive, Sim, Stage, facets,
};
use crate::names::Names;
use crate::results::overview::{Figure, LevelGauge};

const LOOK: Look = Look {
    size: [110, 60],
    lines: "M4 2C1 5 1 11 4 14 M12 2C15 5 15 11 12 14 M5.5 5.5L10.5 10.5 M10.5 5.5L5.5 10.5",
    dots: &[],
};

pub(crate) static TYPE: BlockType = BlockType {
    declaration: Declaration {
        summary: "A value of the whole model, which Assign blocks change.",
        help: "It starts each run at init. An Assign changes it by its id, as in stock -= 2, and all code and formulas \
               read it so. It is a level: its mean is taken over time.",
        keywords: &["global", "state", "counter", "inventory", "level"],
        attributes: &[
            Attribute::number("init", Kind::Real, 0.0, "Its value as each run starts.").evaluated(Evaluation::PerUse)
        ],
        sockets: &[Socket::measure("measureValue", "V", "value", "Its value, sent when an Assign writes it.").level()],
        figures: &[Figure::Mean],
        ..Declaration::new("Variable", Group::Value, Role::Variable, LOOK)
    },
    check: Check::nothing,
    build,
};

#[derive(Clone)]
struct Variable {
    me: BlockId,
    init: Input,
    measure: Measure,
    has_started: Cell<bool>,
    gauge: Gauge<LevelGauge>,
}

fn build(parts: &mut Parts) -> Box<dyn Behaviour> {
    Box::new(Variable {
        me: parts.me,
        init: parts.formula("init"),
        measure: parts.measure("measureValue"),
        has_started: Cell::new(false),
        gauge: Gauge::new(parts.options.overview, LevelGauge::new),
    })
}

impl Variable {
    /// Whoever needs the value first has it worked out, so that one `init` may read another.
    fn start(&self, sim: &Sim) {
        if self.has_started.replace(true) {
            return;
        }
        let value = sim.nested(self.me, || sim.without_entity(|| sim.read(&self.init))).unwrap_or(Value::UNDEFINED);
        // Before a run, what it reads may have no value yet.
        if value.is_missing() && sim.phase() != Phase::Planning {
            sim.reject(&self.init, value, "a number");
        }
        sim.store(self.measure, value);
    }
}

facets!(Variable: Assignable, Computer, Reactive, Gauged);

impl Behaviour for Variable {
    fn stage(&self, sim: &Sim, stage: Stage) {
        match stage {
            Stage::Reset => {
                self.gauge.reset(sim, LevelGauge::new);
                self.has_started.set(!self.init.is_wired());
                sim.store(self.measure, if self.init.is_wired() { Value::UNDEFINED } else { self.init.initial() });
            }
            Stage::Announce => {
                self.start(sim);
                self.announce(sim);
            }
            _ => {}
        }
    }
}

impl Assignable for Variable {
    fn announce(&self, sim: &Sim) {
        self.gauge.with(|gauge| gauge.set(sim.now(), sim.value(self.measure).number()));
        Names::as_jump(sim, || sim.send(self.measure));
    }
}

impl Computer for Variable {
    fn answer(&self, sim: &Sim, _: usize, _: u32) -> Option<Value> {
        self.start(sim);
        Some(sim.value(self.measure))
    }

    fn preview(&self, _: &Sim, _: usize) -> Option<Value> {
        None
    }
}

impl Reactive for Variable {
    fn wake_up(&self, sim: &Sim) {
        self.start(sim);
    }
}

impl Gauged for Variable {
    fn figures(&self, sim: &Sim) -> Vec<(Figure, f64)> {
        self.gauge.with(|gauge| gauge.figures(sim.now()))
    }
}
