use super::{generator, recipe, shared};
use crate::blocks::{BlockType, Check};
use crate::declaration::{Attribute, Declaration, Group, Kind, Look, Preset, Role, Socket};
use crate::math::random::{Bounds, Distribution};

const LOOK: Look = Look {
    size: [120, 80],
    lines: "M2 13C3 1 9 -1 14 13",
    dots: &[[2.0, 13.0, 1.6], [6.6, 3.4, 1.6], [14.0, 13.0, 1.6]],
};

pub(crate) static TYPE: BlockType = BlockType {
    declaration: Declaration {
        short_name: Some("PERT"),
        summary: "From a guess at the least, the likeliest and the most.",
        help: "A smooth hump between lower and upper with its top at mode, for when there are estimates but no \
               data. Its mean is (lower + shape · mode + upper) / (shape + 2).",
        keywords: &["random", "beta", "estimate", "three point", "expert"],
        attributes: &[
            Attribute::number("lower", Kind::Real, 0.0, "The least possible variate."),
            Attribute::new(
                "mode",
                Kind::Real,
                Preset::Derived("midway between lower and upper"),
                "The likeliest variate.",
            ),
            Attribute::number("upper", Kind::Real, 1.0, "The greatest possible variate."),
            Attribute::number(
                "shape",
                Kind::NonNegativeReal,
                4.0,
                "How closely the variates gather around the mode. With 0 they are uniform.",
            ),
            shared::SEED,
        ],
        sockets: &[
            Socket::input("parameterLower", "lower", "lower"),
            Socket::input("parameterMode", "mode", "mode"),
            Socket::input("parameterUpper", "upper", "upper"),
            Socket::input("parameterShape", "λ", "shape"),
            shared::SEED_INPUT,
            shared::VARIATE,
            shared::MEAN,
            shared::DEVIATION,
        ],
        ..Declaration::new("RandomPERT", Group::Random, Role::Random, LOOK)
    },
    check,
    build: generator::build,
};

fn check(check: &mut Check) {
    recipe::keep(check, |[lower, mode, upper, shape]| {
        Distribution::pert(Bounds::new(lower, upper), Some(mode).filter(|mode| !mode.is_nan()), shape)
    });
}
