use crate::base::diagnostic::Diagnostic;
use crate::blocks::{BlockType, Check};
use crate::declaration::{Attribute, Declaration, Group, Kind, Look, Role, Socket};
use crate::engine::{Behaviour, BlockId, Editable, Measure, Parts, Sim, Stage, facets};
use crate::graph::Attributes;

const LOOK: Look = Look { size: [110, 60], lines: "M1 5H15 M1 11H15", dots: &[[10.5, 5.0, 2.3], [5.5, 11.0, 2.3]] };

pub(crate) static TYPE: BlockType = BlockType {
    declaration: Declaration {
        summary: "A number that you can change while the model runs.",
        help: "Edit it on the canvas and watch the model react. The new value holds for the rest of the experiment; \
               the model's text keeps initValue.",
        keywords: &["slider", "control", "knob", "live", "interactive"],
        attributes: &[
            Attribute::number("initValue", Kind::Real, 1.0, "The value that an experiment starts with."),
            Attribute::number("lower", Kind::Real, f64::NEG_INFINITY, "An edit cannot go below this."),
            Attribute::number("upper", Kind::Real, f64::INFINITY, "An edit cannot go above this."),
        ],
        sockets: &[Socket::measure("measureValue", "N", "value", "The number.")],
        ..Declaration::new("NumberInput", Group::Value, Role::Constant, LOOK)
    },
    check,
    build,
};

fn check(check: &mut Check) {
    let block = check.block;
    if block.number("lower") > block.number("upper") {
        let error = Diagnostic::error(format!("lower of {} is above its upper", block.id));
        check.report("lower", error.help("swap them"));
    }
}

#[derive(Clone)]
struct NumberInput {
    me: BlockId,
    measure: Measure,
    initial: f64,
    lower: f64,
    upper: f64,
}

fn build(parts: &mut Parts) -> Box<dyn Behaviour> {
    let [initial, lower, upper] = ["initValue", "lower", "upper"].map(|name| parts.block.number(name));
    let measure = parts.lasting(parts.measure("measureValue"));
    Box::new(NumberInput { me: parts.me, measure, initial, lower, upper })
}

facets!(NumberInput: Editable);

impl Behaviour for NumberInput {
    fn stage(&self, sim: &Sim, stage: Stage) {
        match stage {
            Stage::FirstEdition => sim.store(self.measure, self.initial.into()),
            Stage::Reset => sim.set_initial(self.me, self.measure, sim.value(self.measure)),
            _ => {}
        }
    }
}

impl Editable for NumberInput {
    fn edit(&self, sim: &Sim, value: f64) {
        if !value.is_nan() {
            sim.emit(self.measure, value.clamp(self.lower, self.upper).into());
        }
    }
}
