use super::{generator, recipe, shared};
use crate::blocks::{BlockType, Check};
use crate::declaration::{Attribute, Declaration, Group, Kind, Look, Role, Socket};
use crate::math::random::{Bounds, Distribution};

const LOOK: Look = Look { size: [120, 80], lines: "M.5 13.5C7.5 13 8 3 11 3C13.3 3 13.3 12 15.5 13.5", dots: &[] };

pub(crate) static TYPE: BlockType = BlockType {
    declaration: Declaration {
        short_name: Some("Weibull"),
        summary: "Lifetimes and times to failure.",
        help: "With a shape above 1 failure grows likelier with age, below 1 less likely, and at 1 it is \
               exponential. About 63% of the variates are below scale.",
        keywords: &["random", "failure", "lifetime", "reliability", "breakdown"],
        attributes: &[
            Attribute::number(
                "shape",
                Kind::NonNegativeReal,
                1.0,
                "How the risk of failure changes with age. It must be above 0.",
            ),
            Attribute::number("scale", Kind::NonNegativeReal, 1.0, "Stretches all variates by this factor."),
            shared::lower(Kind::Real, f64::NEG_INFINITY),
            shared::upper(Kind::NonNegativeReal),
            shared::SEED,
        ],
        sockets: &[
            Socket::input("parameterShape", "k", "shape"),
            Socket::input("parameterScale", "θ", "scale"),
            shared::LOWER_CUT,
            shared::UPPER_CUT,
            shared::SEED_INPUT,
            shared::VARIATE,
            shared::MEAN,
            shared::DEVIATION,
        ],
        ..Declaration::new("RandomWeibull", Group::Random, Role::Random, LOOK)
    },
    check,
    build: generator::build,
};

fn check(check: &mut Check) {
    recipe::keep(check, |[shape, scale, lower, upper]| Distribution::weibull(shape, scale, Bounds::new(lower, upper)));
}
