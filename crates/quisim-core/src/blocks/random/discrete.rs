use super::{generator, recipe, shared};
use crate::blocks::{BlockType, Check};
use crate::declaration::{Attribute, Declaration, Group, Kind, Look, Preset, Role};
use crate::graph::Attributes;
use crate::math::random::Pieces;

const LOOK: Look =
    Look { size: [130, 80], lines: "M2 2H14V14H2Z", dots: &[[5.2, 10.8, 1.25], [8.0, 8.0, 1.25], [10.8, 5.2, 1.25]] };

pub(crate) static TYPE: BlockType = BlockType {
    declaration: Declaration {
        short_name: Some("Discrete"),
        summary: "One of a few outcomes, each with its weight.",
        help: "Without values the outcomes are 0, 1, 2 and so on, which is what a Decide needs to pick an outlet. \
               The weights need not add up to 1, so observed counts will do.",
        keywords: &["random", "choice", "probability", "coin", "routing", "category"],
        attributes: &[
            Attribute::text("probabilities", Kind::Numbers, "0.5,0.5", "A weight of 0 or more for each outcome."),
            Attribute::new(
                "values",
                Kind::Numbers,
                Preset::Derived("0, 1, 2, ..."),
                "What each outcome yields, in the order of the probabilities.",
            ),
            Attribute::text("labels", Kind::Labels, "", "A name for each outcome. It has no effect on the run.")
                .repaints(),
            shared::SEED,
        ],
        sockets: &[shared::SEED_INPUT, shared::VARIATE, shared::MEAN, shared::DEVIATION],
        ..Declaration::new("RandomDiscrete", Group::Random, Role::Random, LOOK)
    },
    check,
    build: generator::build,
};

fn check(check: &mut Check) {
    let pieces = Pieces::discrete(&check.block.numbers("probabilities"), &check.block.numbers("values"));
    recipe::keep_listed(check, pieces);
}
