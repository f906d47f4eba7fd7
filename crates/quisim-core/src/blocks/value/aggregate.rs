use std::cell::{Cell, RefCell};
use std::collections::VecDeque;

use crate::base::value::{Survivors, Value};
use crate::blocks::parts::{Code, ResetInput, SEED, Switch};
use crate::blocks::{BlockType, Check};
use crate::declaration::{ACTIVE, Attribute, Declaration, Group, Kind, Look, Preset, Role, Socket};
use crate::engine::{Behaviour, BlockId, Input, Keeper, Listener, Measure, Parts, Phase, Sim, Stage, Stateful, facets};
use crate::graph::Attributes;
use crate::names::Names;
use crate::script::Program;

const LOOK: Look = Look { size: [130, 60], lines: "M12.5 4.8V2.5H3.5L8.5 8L3.5 13.5H12.5V11.2", dots: &[] };

pub(crate) static TYPE: BlockType = BlockType {
    declaration: Declaration {
        summary: "Folds the values it is sent into one, such as their sum.",
        help: "For each value V the code updates the aggregate A: A += V with init 0 is a sum, and \
               A = Math.max(A, V) a maximum. The values that blocks send as a run starts are left out.",
        keywords: &["sum", "total", "accumulate", "reduce", "maximum", "memory"],
        attributes: &[
            Attribute::text("code", Kind::Code, "A=V??A", "Updates A from V."),
            Attribute::new("init", Kind::Variant, Preset::None, "What A is at the start and after a reset."),
            Attribute::new("value", Kind::Variant, Preset::None, "The values to fold. Only a wire supplies any."),
            Attribute::flag("ignoreNaN", true, "Pass over NaN and undefined."),
            SEED,
            ACTIVE,
        ],
        sockets: &[
            Socket::input("parameterValue", "V", "value"),
            Socket::input("parameterInit", "I", "init"),
            Socket::wire_input("parameterReset", "R", "reset", "A change to anything but 0 puts A back to init."),
            Socket::ACTIVE,
            Socket::measure("measureAggregate", "A", "aggregate", "The aggregate so far."),
        ],
        ..Declaration::new("Aggregate", Group::Value, Role::Accumulator, LOOK)
    },
    check: |check: &mut Check| Code::check(check, |block, ids| Program::aggregate(&block.text("code"), ids)),
    build,
};

#[derive(Clone)]
struct Aggregate {
    me: BlockId,
    code: Code,
    value: Input,
    init: Input,
    initial: Cell<Value>,
    reset: ResetInput,
    active: Switch,
    ignores_nan: bool,
    measure: Measure,
    is_busy: Cell<bool>,
    /// What came back while it was sending.
    backlog: RefCell<VecDeque<Update>>,
}

#[derive(Clone, Copy)]
enum Update {
    Fold(Value),
    Reset,
}

fn build(parts: &mut Parts) -> Box<dyn Behaviour> {
    Box::new(Aggregate {
        me: parts.me,
        code: Code::new(parts),
        value: parts.input("parameterValue"),
        init: parts.input("parameterInit"),
        initial: Cell::new(Value::UNDEFINED),
        reset: ResetInput::new(parts),
        active: Switch::new(parts),
        ignores_nan: parts.block.flag("ignoreNaN"),
        measure: parts.measure("measureAggregate"),
        is_busy: Cell::new(false),
        backlog: RefCell::default(),
    })
}

impl Aggregate {
    fn update(&self, sim: &Sim, update: Update) {
        if self.is_busy.replace(true) {
            return self.backlog.borrow_mut().push_back(update);
        }
        let mut next = Some(update);
        while let Some(update) = next {
            let aggregate = match update {
                Update::Fold(value) => self
                    .code
                    .run(sim, |script, environment| script.aggregate(environment, sim.value(self.measure), value)),
                Update::Reset => sim.spend(self.me, 1).then(|| self.initial.get()),
            };
            if let Some(aggregate) = aggregate {
                sim.nested(self.me, || Names::as_jump(sim, || sim.emit(self.measure, aggregate)));
            }
            next = self.backlog.borrow_mut().pop_front();
        }
        self.is_busy.set(false);
    }
}

facets!(Aggregate: Listener, Stateful, Keeper);

impl Behaviour for Aggregate {
    fn stage(&self, sim: &Sim, stage: Stage) {
        match stage {
            Stage::Reset => {
                self.code.reset();
                self.active.reset();
                self.reset.reset();
                self.initial.set(self.init.initial());
                sim.store(self.measure, self.initial.get());
                if self.active.is_on() && !self.initial.get().is_undefined() {
                    sim.set_initial(self.me, self.measure, self.initial.get());
                }
            }
            Stage::ReadStart => {
                self.active.read(sim);
                self.reset.fires(sim.read(&self.reset.input));
                if self.init.is_wired() {
                    self.initial.set(sim.read(&self.init));
                    self.update(sim, Update::Reset);
                }
            }
            _ => {}
        }
    }
}

impl Listener for Aggregate {
    fn receive(&self, sim: &Sim, input: usize, value: Value) {
        if self.value.is(input) {
            // A variate counts even if it is drawn during start-up.
            let counts = sim.phase() > Phase::Starting || sim.phase() == Phase::Starting && sim.is_echo();
            if counts && self.active.is_on() && !(self.ignores_nan && value.is_missing()) {
                self.update(sim, Update::Fold(value));
            }
        } else if !self.reset.input.is(input) {
            self.store(sim, input, value);
        } else if self.reset.fires(value) && sim.phase() > Phase::Starting {
            self.update(sim, Update::Reset);
        }
    }

    fn store(&self, sim: &Sim, input: usize, value: Value) {
        if self.active.input.is(input) {
            self.active.set(value);
        } else if self.reset.input.is(input) {
            self.reset.fires(value);
        } else if self.init.is(input) {
            self.initial.set(value);
            if sim.phase() <= Phase::Starting {
                sim.store(self.measure, value);
            }
        }
    }
}

impl Stateful for Aggregate {
    fn carries_state(&self) -> bool {
        self.code.carries_state()
    }

    fn is_cloneable(&self) -> bool {
        self.code.is_cloneable()
    }
}

impl Keeper for Aggregate {
    fn keep_values(&self, survivors: &mut Survivors) {
        survivors.keep(self.initial.get());
        self.code.script().keep_values(survivors);
    }
}
