use super::{generator, recipe, shared};
use crate::blocks::{BlockType, Check};
use crate::declaration::{Attribute, Declaration, Group, Kind};
use crate::graph::Attributes;
use crate::random::{Bounds, Distribution};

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
        ..Declaration::new("RandomUniform", Group::Random)
    },
    check,
    build: generator::build,
};

fn check(check: &mut Check) {
    let floor = check.block.flag("floor");
    recipe::keep(check, move |[lower, upper, ..]| Distribution::uniform(Bounds::new(lower, upper), floor));
}
