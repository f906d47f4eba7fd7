use super::{generator, recipe, shared};
use crate::blocks::{BlockType, Check};
use crate::declaration::{Attribute, Declaration, Group, Kind, Look, Role, Socket};
use crate::math::random::{Bounds, Distribution};

const LOOK: Look = Look { size: [120, 80], lines: "M1 13.5C2 8 2.5 3 4.5 3C7 3 7 13 15.5 13.5", dots: &[] };

pub(crate) static TYPE: BlockType = BlockType {
    declaration: Declaration {
        short_name: Some("Gamma"),
        summary: "Durations made of several steps.",
        help: "Its mean is shape times scale. A whole shape k gives the Erlang distribution: the sum of k \
               exponential steps, each with the mean scale.",
        keywords: &["random", "erlang", "service time", "skewed"],
        attributes: &[
            Attribute::number(
                "shape",
                Kind::NonNegativeReal,
                1.0,
                "The larger it is, the less the variates spread about their mean. 1 is exponential.",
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
        ..Declaration::new("RandomGamma", Group::Random, Role::Random, LOOK)
    },
    check,
    build: generator::build,
};

fn check(check: &mut Check) {
    recipe::keep(check, |[shape, scale, lower, upper]| Distribution::gamma(shape, scale, Bounds::new(lower, upper)));
}
