use super::{generator, recipe, shared};
use crate::blocks::{BlockType, Check};
use crate::declaration::{Attribute, Declaration, Group, Kind, Look, Role, Socket};
use crate::graph::Attributes;
use crate::math::random::{Bounds, Distribution};

const LOOK: Look = Look { size: [120, 80], lines: "M2.5 2C3.5 10 7 13 15 13.5", dots: &[] };

pub(crate) static TYPE: BlockType = BlockType {
    declaration: Declaration {
        short_name: Some("Exp"),
        summary: "Gaps between independent arrivals.",
        help: "Short gaps are the most common, and the time already waited says nothing about the time to come. \
               Wired to an Arrive it makes a Poisson process. It takes the mean gap, not the rate: for 4 an hour, \
               in minutes, set 15.",
        keywords: &["random", "interarrival", "markov", "memoryless", "poisson process"],
        attributes: &[
            Attribute::number(
                "mean",
                Kind::NonNegativeReal,
                1.0,
                "The average variate without bounds; one over the rate.",
            ),
            shared::lower(Kind::NonNegativeReal, 0.0),
            shared::upper(Kind::NonNegativeReal),
            shared::FLOOR,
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
        ..Declaration::new("RandomExponential", Group::Random, Role::Random, LOOK)
    },
    check,
    build: generator::build,
};

fn check(check: &mut Check) {
    let floor = check.block.flag("floor");
    recipe::keep(check, move |[mean, lower, upper, _]| {
        Distribution::exponential(mean, Bounds::new(lower, upper), floor)
    });
}
