use super::{generator, recipe, shared};
use crate::blocks::{BlockType, Check};
use crate::declaration::{Attribute, Declaration, Group, Kind, Look, Role, Socket};
use crate::math::random::{Bounds, Distribution};

const LOOK: Look = Look { size: [120, 80], lines: "M.5 13.5C5.5 13.5 5.2 3 8 3C10.8 3 10.5 13.5 15.5 13.5", dots: &[] };

pub(crate) static TYPE: BlockType = BlockType {
    declaration: Declaration {
        short_name: Some("Normal"),
        summary: "The bell curve.",
        help: "Variates can be negative, so for a duration set lower to 0. That raises their average above mean; EV \
               shows by how much.",
        keywords: &["random", "gauss", "gaussian", "bell", "tolerance"],
        attributes: &[
            Attribute::number("mean", Kind::Real, 0.0, "Where the bell has its top."),
            Attribute::number("stddev", Kind::NonNegativeReal, 1.0, "The standard deviation without bounds."),
            shared::lower(Kind::Real, f64::NEG_INFINITY),
            shared::upper(Kind::Real),
            shared::SEED,
        ],
        sockets: &[
            Socket::input("parameterMean", "µ", "mean"),
            Socket::input("parameterStddev", "σ", "stddev"),
            shared::LOWER_CUT,
            shared::UPPER_CUT,
            shared::SEED_INPUT,
            shared::VARIATE,
            shared::MEAN,
            shared::DEVIATION,
        ],
        ..Declaration::new("RandomNormal", Group::Random, Role::Random, LOOK)
    },
    check,
    build: generator::build,
};

fn check(check: &mut Check) {
    recipe::keep(check, |[mean, stddev, lower, upper]| Distribution::normal(mean, stddev, Bounds::new(lower, upper)));
}
