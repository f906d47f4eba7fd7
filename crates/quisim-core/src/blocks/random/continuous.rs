use super::{generator, recipe, shared};
use crate::blocks::{BlockType, Check};
use crate::declaration::{Attribute, Declaration, Group, Kind, Look, Role};
use crate::graph::Attributes;
use crate::math::random::Pieces;

const LOOK: Look = Look { size: [120, 80], lines: "M1.5 14V9H5.5V3H9.5V7H14.5V14", dots: &[] };

pub(crate) static TYPE: BlockType = BlockType {
    declaration: Declaration {
        other_name: Some("ContinuousDistribution"),
        short_name: Some("Contin"),
        summary: "Numbers like those you have measured.",
        help: "Give it your measurements as values, in any order: each gap between two neighbours is then equally \
               likely, and no variate lies outside their range. For grouped data, give the edges of the groups as \
               values and their sizes as frequencies.",
        keywords: &["random", "empirical", "data", "measured", "histogram"],
        attributes: &[
            Attribute::text(
                "values",
                Kind::Numbers,
                "0,1",
                "The measurements or, with frequencies, the edges of the groups in rising order.",
            ),
            Attribute::text(
                "frequencies",
                Kind::Numbers,
                "",
                "A weight for each group, so one fewer than values. Leave it empty for raw measurements.",
            ),
            shared::lower(Kind::Real, f64::NEG_INFINITY),
            shared::upper(Kind::Real),
            shared::SEED,
        ],
        sockets: &[
            shared::LOWER_CUT,
            shared::UPPER_CUT,
            shared::SEED_INPUT,
            shared::VARIATE,
            shared::MEAN,
            shared::DEVIATION,
        ],
        ..Declaration::new("RandomContinuous", Group::Random, Role::Random, LOOK)
    },
    check,
    build: generator::build,
};

fn check(check: &mut Check) {
    let pieces = Pieces::empirical(&check.block.numbers("values"), &check.block.numbers("frequencies"));
    recipe::keep_listed(check, pieces);
}
