use super::{generator, recipe, shared};
use crate::blocks::{BlockType, Check};
use crate::declaration::{Attribute, Declaration, Group, Kind, Look, Preset, Role, Socket};
use crate::math::random::{Bounds, Distribution};

const LOOK: Look = Look { size: [120, 80], lines: "M1.5 13.5L6 2.5L14.5 13.5Z", dots: &[] };

pub(crate) static TYPE: BlockType = BlockType {
    declaration: Declaration {
        short_name: Some("Tria"),
        summary: "Straight flanks from the least over the likeliest to the most.",
        help: "A triangle between lower and upper with its top at mode. Its mean is (lower + mode + upper) / 3, so it \
               gives the ends more weight than RandomPERT does.",
        keywords: &["random", "triangle", "estimate", "three point", "expert"],
        attributes: &[
            Attribute::number("lower", Kind::Real, 0.0, "The least possible variate."),
            Attribute::new(
                "mode",
                Kind::Real,
                Preset::Derived("midway between lower and upper"),
                "The likeliest variate.",
            ),
            Attribute::number("upper", Kind::Real, 1.0, "The greatest possible variate."),
            shared::SEED,
        ],
        sockets: &[
            Socket::input("parameterLower", "lower", "lower"),
            Socket::input("parameterMode", "mode", "mode"),
            Socket::input("parameterUpper", "upper", "upper"),
            shared::SEED_INPUT,
            shared::VARIATE,
            shared::MEAN,
            shared::DEVIATION,
        ],
        ..Declaration::new("RandomTriangular", Group::Random, Role::Random, LOOK)
    },
    check,
    build: generator::build,
};

fn check(check: &mut Check) {
    recipe::keep(check, |[lower, mode, upper, _]| {
        Distribution::triangular(Bounds::new(lower, upper), Some(mode).filter(|mode| !mode.is_nan()))
    });
}
