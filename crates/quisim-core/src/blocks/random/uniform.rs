use super::{generator, recipe, shared};
use crate::blocks::{BlockType, Check};
use crate::declaration::{Attribute, Declaration, Group, Kind, Look, Role};
use crate::graph::Attributes;
use crate::math::random::{Bounds, Distribution};

const LOOK: Look = Look { size: [120, 80], lines: "M.5 13H3.5V5H12.5V13H15.5", dots: &[] };

pub(crate) static TYPE: BlockType = BlockType {
    declaration: Declaration {
        short_name: Some("Uniform"),
        summary: "Any number in a range, all equally likely.",
        help: "Variates reach from lower up to, but not including, upper. With floor they are whole numbers: lower \
               1 and upper 7 make a die.",
        keywords: &["random", "range", "die", "between", "flat"],
        attributes: &[
            Attribute::number("lower", Kind::FiniteReal, 0.0, "The least possible variate."),
            Attribute::number("upper", Kind::FiniteReal, 1.0, "All variates are below this."),
            shared::FLOOR,
            shared::SEED,
        ],
        sockets: &[
            shared::LOWER_INPUT,
            shared::UPPER_INPUT,
            shared::SEED_INPUT,
            shared::VARIATE,
            shared::MEAN,
            shared::DEVIATION,
        ],
        ..Declaration::new("RandomUniform", Group::Random, Role::Random, LOOK)
    },
    check,
    build: generator::build,
};

fn check(check: &mut Check) {
    let floor = check.block.flag("floor");
    recipe::keep(check, move |[lower, upper, ..]| Distribution::uniform(Bounds::new(lower, upper), floor));
}
