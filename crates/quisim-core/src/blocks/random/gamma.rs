use super::{generator, recipe, shared};
use crate::blocks::{BlockType, Check};
use crate::declaration::{Attribute, Declaration, Group, Kind, Socket};
use crate::random::{Bounds, Distribution};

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
        ..Declaration::new("RandomGamma", Group::Random)
    },
    check,
    build: generator::build,
};

fn check(check: &mut Check) {
    recipe::keep(check, |[shape, scale, lower, upper]| Distribution::gamma(shape, scale, Bounds::new(lower, upper)));
}
