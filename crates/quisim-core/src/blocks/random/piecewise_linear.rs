use super::{generator, recipe, shared};
use crate::blocks::{BlockType, Check};
use crate::declaration::{Attribute, Declaration, Group, Kind, Look, Role};
use crate::graph::Attributes;
use crate::math::random::Pieces;

const LOOK: Look = Look { size: [120, 80], lines: "M1 13.5L5.5 3L9.5 9.5L12 7L15 13.5", dots: &[] };

pub(crate) static TYPE: BlockType = BlockType {
    declaration: Declaration {
        short_name: Some("PwLinear"),
        summary: "A density drawn from straight lines.",
        help: "The density joins the points given by values and densities, at any scale. Values [2, 3, 10] with \
               densities [0, 1, 0] make a triangular distribution. Write a value twice for a step.",
        keywords: &["random", "trapezoid", "polygon"],
        attributes: &[
            Attribute::text("values", Kind::Numbers, "0,1", "Where the corners are, in rising order."),
            Attribute::text("densities", Kind::Numbers, "1,1", "The height, 0 or more, at each of the values."),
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
        ..Declaration::new("RandomPiecewiseLinear", Group::Random, Role::Random, LOOK)
    },
    check,
    build: generator::build,
};

fn check(check: &mut Check) {
    let pieces = Pieces::linear(&check.block.numbers("values"), &check.block.numbers("densities"));
    recipe::keep_listed(check, pieces);
}
