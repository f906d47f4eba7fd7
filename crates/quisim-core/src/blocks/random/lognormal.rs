use super::{generator, recipe, shared};
use crate::blocks::{BlockType, Check};
use crate::declaration::{Attribute, Declaration, Group, Kind, Look, Role, Socket};
use crate::math::random::{Bounds, Distribution};

const LOOK: Look =
    Look { size: [120, 80], lines: "M.5 13.5C3 13.5 2 2 3.6 2C5.2 2 4 11.5 15.5 12 M8 14.5H15.5", dots: &[] };

pub(crate) static TYPE: BlockType = BlockType {
    declaration: Declaration {
        short_name: Some("LogN"),
        summary: "Positive durations with a long tail.",
        help: "The logarithm of a variate is normal, and mean and stddev describe that logarithm. The variates \
               themselves average exp(mean + stddev²/2), which EV shows.",
        keywords: &["random", "skewed", "repair time", "long tail"],
        attributes: &[
            Attribute::number("mean", Kind::Real, 1.0, "The mean of the variates' logarithm, not of the variates."),
            Attribute::number(
                "stddev",
                Kind::NonNegativeReal,
                1.0,
                "The standard deviation of the variates' logarithm.",
            ),
            shared::lower(Kind::Real, f64::NEG_INFINITY),
            shared::upper(Kind::NonNegativeReal),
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
        ..Declaration::new("RandomLognormal", Group::Random, Role::Random, LOOK)
    },
    check,
    build: generator::build,
};

fn check(check: &mut Check) {
    recipe::keep(check, |[mean, stddev, lower, upper]| {
        Distribution::lognormal(mean, stddev, Bounds::new(lower, upper))
    });
}
