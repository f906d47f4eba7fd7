use super::expression::Expression;
use super::mixture::{self, COMPONENTS};
use crate::base::value::{Survivors, Value};
use crate::blocks::continuous::dimension::DIMENSIONS;
use crate::blocks::parts::{SEED, Switch};
use crate::blocks::{BlockType, Check};
use crate::declaration::{Attribute, Declaration, Group, Kind, Look, Role, Socket};
use crate::dynamics::Dynamics;
use crate::engine::{
    Behaviour, BlockId, Computer, Integrand, Keeper, Listener, Measure, Parts, Sim, Stage, Stateful, facets,
};
use crate::names::Names;

const LOOK: Look = Look { size: [150, 80], lines: "M2 6V14L14 6V14Z M8 10V2.5 M5 2.5H11", dots: &[] };

pub(crate) static TYPE: BlockType = BlockType {
    declaration: Declaration {
        summary: "Moves an amount per unit of time from one Stock to another.",
        help: "Pipe it between two Stocks; an end without a pipe supplies or takes any amount. The rate is worked out \
               at each step and holds until the next, and a negative one runs backwards. With the rate \
               EVENTFLOW(\"id\", quantity) it moves a quantity each time an entity leaves that block.",
        keywords: &["rate", "valve", "pump", "inflow", "outflow", "derivative", "system dynamics"],
        attributes: &[
            Attribute::number(
                "rate",
                Kind::Expression,
                0.0,
                "The amount per unit of time: a number, or a formula such as LEVEL(\"tank\") / 10.",
            ),
            Attribute::number("numParameters", Kind::NonNegativeInt, 0.0, "How many inputs the formula finds in P."),
            Attribute::text("tag", Kind::Text, "", "FLOWSUM adds up the Flows with the same tag."),
            Attribute::number(
                "priority",
                Kind::Real,
                0.0,
                "Of the EVENTFLOWs of one event the lowest moves first. FLOWSUM can choose by it.",
            ),
            Attribute::text("curve", Kind::Text, "", "For CONV: the id of a Table of the product per unit, by age."),
            DIMENSIONS,
            COMPONENTS,
            Attribute::text("shares", Kind::Numbers, "", "Each component's share, where no Stock feeds the Flow."),
            SEED,
            Attribute::flag("active", true, "While it is off, the Flow moves nothing."),
        ],
        sockets: &[
            Socket::inlet("inlet", "I", "The Stock that it drains."),
            Socket::outlet("outlet", "O", "The Stock that it fills."),
            Socket::input("parameterRate", "R", "rate"),
            Socket::wire_input("parameters", "P", "parameter", "Is read whenever the formula is worked out.")
                .counted_by("numParameters"),
            Socket::ACTIVE,
            Socket::measure("measureRate", "R", "rate", "The rate, after the bounds of its Stocks have cut it.")
                .level(),
            Socket::measure("measureTotal", "N", "total", "How much it has moved.").counter(),
        ],
        ..Declaration::new("Flow", Group::Value, Role::Flow, LOOK)
    },
    check,
    build,
};

fn check(check: &mut Check) {
    mixture::check(check);
    Expression::check(check, "rate");
}

#[derive(Clone)]
struct Flow {
    me: BlockId,
    rate: Expression,
    active: Switch,
    measures: [Measure; 2],
}

fn build(parts: &mut Parts) -> Box<dyn Behaviour> {
    Box::new(Flow {
        me: parts.me,
        rate: Expression::new(parts, "rate", "parameterRate"),
        active: Switch::new(parts),
        measures: ["measureRate", "measureTotal"].map(|name| parts.measure(name)),
    })
}

facets!(Flow: Listener, Computer, Integrand, Stateful, Keeper);

impl Behaviour for Flow {
    fn stage(&self, sim: &Sim, stage: Stage) {
        match stage {
            Stage::Reset => {
                self.rate.reset();
                self.active.reset();
                self.measures.iter().for_each(|&measure| sim.set_initial(self.me, measure, Value::ZERO));
            }
            Stage::ReadStart => drop(self.active.read(sim)),
            _ => {}
        }
    }
}

impl Listener for Flow {
    fn receive(&self, sim: &Sim, input: usize, value: Value) {
        if self.active.input.is(input) {
            self.store(sim, input, value);
        } else if self.active.is_on() && self.rate.is_outdated_by(input, value) {
            Names::expect(sim).note_new_input(sim, self.me);
        }
    }

    fn store(&self, sim: &Sim, input: usize, value: Value) {
        if self.active.input.is(input) && self.active.set(value) {
            Names::expect(sim).wake(sim, self.me.index());
        }
    }
}

impl Computer for Flow {
    fn answer(&self, sim: &Sim, measure: usize, _: u32) -> Option<Value> {
        self.preview(sim, measure)
    }

    fn preview(&self, sim: &Sim, measure: usize) -> Option<Value> {
        Dynamics::expect(sim).measure(sim, self.me, measure)
    }
}

impl Integrand for Flow {
    fn formula(&self, sim: &Sim) -> Value {
        let dynamics = Dynamics::expect(sim);
        if self.active.is_on() {
            self.rate.evaluate(sim, dynamics)
        } else {
            dynamics.evaluate(sim, self.me, || Value::ZERO)
        }
    }
}

impl Stateful for Flow {
    fn carries_state(&self) -> bool {
        self.rate.carries_state()
    }

    fn is_cloneable(&self) -> bool {
        self.rate.is_cloneable()
    }
}

impl Keeper for Flow {
    fn keep_values(&self, survivors: &mut Survivors) {
        self.rate.keep_values(survivors);
    }
}
