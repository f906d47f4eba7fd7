use super::expression::Expression;
use super::mixture::{self, COMPONENTS};
use crate::base::diagnostic::Diagnostic;
use crate::base::value::{Survivors, Value};
use crate::blocks::continuous::dimension::DIMENSIONS;
use crate::blocks::parts::SEED;
use crate::blocks::{BlockType, Check};
use crate::declaration::{Attribute, Declaration, Group, Kind, Look, Role, Socket};
use crate::dynamics::Dynamics;
use crate::engine::{Behaviour, BlockId, Computer, Integrand, Keeper, Measure, Parts, Sim, Stage, Stateful, facets};
use crate::graph::Attributes;

const LOOK: Look = Look { size: [140, 100], lines: "M2.5 1.5V14H13.5V1.5 M2.5 7Q5.2 4.5 8 7T13.5 7", dots: &[] };

pub(crate) static TYPE: BlockType = BlockType {
    declaration: Declaration {
        summary: "A level that Flows fill and drain, such as a tank or a budget.",
        help: "Pipe Flows into it and out of it. At a bound it scales down the Flows that push past it, all alike. It \
               sends its level at each step, whose length is Steering's dt. Wired to a Perform's capacity it is a \
               pool of servers.",
        keywords: &["level", "tank", "reservoir", "inventory", "accumulator", "integrator", "system dynamics"],
        attributes: &[
            Attribute::number("init", Kind::Expression, 0.0, "The level at the start: a number or a formula."),
            Attribute::number("lower", Kind::Real, f64::NEG_INFINITY, "The level never falls below this."),
            Attribute::number("upper", Kind::Real, f64::INFINITY, "The level never rises above this."),
            DIMENSIONS,
            COMPONENTS,
            Attribute::text(
                "shares",
                Kind::Numbers,
                "",
                "Each component's share at the start. The Stock mixes perfectly.",
            ),
            SEED,
        ],
        sockets: &[
            Socket::inlet("inlet", "I", "The Flows that fill it."),
            Socket::outlet("outlet", "O", "The Flows that drain it."),
            Socket::input("parameterInit", "init", "init").on_request(),
            Socket::measure("measureLevel", "L", "level", "How much it holds.").level(),
        ],
        ..Declaration::new("Stock", Group::Value, Role::Stock, LOOK)
    },
    check,
    build,
};

fn check(check: &mut Check) {
    let block = check.block;
    let (id, [init, lower, upper]) = (&block.id, ["init", "lower", "upper"].map(|name| block.number(name)));
    if lower > upper || lower == f64::INFINITY || upper == f64::NEG_INFINITY {
        let error = Diagnostic::error(format!("lower and upper of {id} leave no room for a level"));
        check.report("lower", error.help("make lower the smaller of the two"));
    } else if (init < lower || init > upper) && block.wire_into("init").is_none() {
        let warning = Diagnostic::warning(format!(
            "init of {id} is beyond its bounds, so it starts at {}",
            init.clamp(lower, upper)
        ));
        check.report("init", warning.help("set init to a level from lower to upper"));
    }
    mixture::check(check);
    Expression::check(check, "init");
}

#[derive(Clone)]
struct Stock {
    me: BlockId,
    init: Expression,
    level: Measure,
}

fn build(parts: &mut Parts) -> Box<dyn Behaviour> {
    Box::new(Stock {
        me: parts.me,
        init: Expression::new(parts, "init", "parameterInit"),
        level: parts.measure("measureLevel"),
    })
}

facets!(Stock: Computer, Integrand, Stateful, Keeper);

impl Behaviour for Stock {
    fn stage(&self, sim: &Sim, stage: Stage) {
        if stage == Stage::Reset {
            self.init.reset();
            // The value is only known after the Functions' init.
            sim.set_initial(self.me, self.level, Value::NAN);
        }
    }
}

impl Computer for Stock {
    fn answer(&self, sim: &Sim, measure: usize, _: u32) -> Option<Value> {
        self.preview(sim, measure)
    }

    fn preview(&self, sim: &Sim, measure: usize) -> Option<Value> {
        Dynamics::expect(sim).measure(sim, self.me, measure)
    }
}

impl Integrand for Stock {
    fn formula(&self, sim: &Sim) -> Value {
        self.init.evaluate(sim, Dynamics::expect(sim))
    }
}

impl Stateful for Stock {
    fn carries_state(&self) -> bool {
        self.init.carries_state()
    }

    fn is_cloneable(&self) -> bool {
        self.init.is_cloneable()
    }
}

impl Keeper for Stock {
    fn keep_values(&self, survivors: &mut Survivors) {
        self.init.keep_values(survivors);
    }
}
