use super::{generator, recipe, shared};
use crate::blocks::{BlockType, Check};
use crate::declaration::{Attribute, Declaration, Group, Kind, Look, Role, Socket};
use crate::math::random::{Bounds, Distribution};

const LOOK: Look = Look { size: [120, 80], lines: "M2 14V9 M5 14V3 M8 14V5 M11 14V9.5 M14 14V12", dots: &[] };

pub(crate) static TYPE: BlockType = BlockType {
    declaration: Declaration {
        short_name: Some("Poisson"),
        summary: "A count of independent events.",
        help: "Gives whole numbers, such as the orders of one day. Both bounds are possible values. For the time \
               between events use RandomExponential.",
        keywords: &["random", "count", "demand", "batch size"],
        attributes: &[
            Attribute::number("mean", Kind::NonNegativeReal, 1.0, "The average count without bounds."),
            shared::lower(Kind::Real, f64::NEG_INFINITY),
            shared::upper(Kind::NonNegativeReal),
            shared::SEED,
        ],
        sockets: &[
            Socket::input("parameterMean", "µ", "mean"),
            shared::LOWER_CUT,
            shared::UPPER_CUT,
            shared::SEED_INPUT,
            shared::VARIATE,
            shared::MEAN,
            shared::DEVIATION,
        ],
        ..Declaration::new("RandomPoisson", Group::Random, Role::Random, LOOK)
    },
    check,
    build: generator::build,
};

fn check(check: &mut Check) {
    recipe::keep(check, |[mean, lower, upper, _]| Distribution::poisson(mean, Bounds::new(lower, upper)));
}
