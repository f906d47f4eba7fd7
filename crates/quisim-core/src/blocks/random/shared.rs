//! The attributes and sockets that random blocks have in common.

use crate::declaration::{Attribute, Kind, Socket};

pub const SEED: Attribute = Attribute::number(
    "seed",
    Kind::NonNegativeInt,
    0.0,
    "Gives the block a stream of its own, which changes elsewhere in the model leave alone. With 0 it draws from the \
     global stream.",
);
pub const FLOOR: Attribute =
    Attribute::flag("floor", false, "Drops each variate's fraction, rounding towards minus infinity.");

pub const fn lower(kind: Kind, preset: f64) -> Attribute {
    Attribute::number("lower", kind, preset, "No variate is below this. Cutting a tail off shifts the mean: see EV.")
}

pub const fn upper(kind: Kind) -> Attribute {
    Attribute::number(
        "upper",
        kind,
        f64::INFINITY,
        "No variate is above this. Cutting a tail off shifts the mean: see EV.",
    )
}

pub const SEED_INPUT: Socket = Socket::input("parameterSeed", "S", "seed").on_request();
pub const LOWER_INPUT: Socket = Socket::input("parameterLower", "min", "lower");
pub const UPPER_INPUT: Socket = Socket::input("parameterUpper", "max", "upper");
pub const LOWER_CUT: Socket = LOWER_INPUT.shown_with(&["lower"]);
pub const UPPER_CUT: Socket = UPPER_INPUT.shown_with(&["upper"]);

pub const VARIATE: Socket = Socket::measure(
    "measureRandomVariate",
    "V",
    "variate",
    "Each read draws a new number, which also goes out on the other wires.",
);
pub const MEAN: Socket = Socket::measure(
    "measureExpectedValue",
    "EV",
    "expected value",
    "The exact mean of the variates, with bounds and rounding.",
)
.on_request();
pub const DEVIATION: Socket = Socket::measure(
    "measureExpectedStdDev",
    "ESD",
    "standard deviation",
    "The exact standard deviation of the variates, with bounds and rounding.",
)
.on_request();
