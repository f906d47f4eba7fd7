//! The functions that need nothing but their arguments and, for some, a random number.

use crate::script::library::arithmetic::{greatest, least, logarithm, numbers, quotient, round, sum};
use crate::script::library::chance::Chance;
use crate::script::library::function::Action::{self, Draw, Fold, If, Pure};
use crate::script::library::function::{Function, Section, Text};

const fn arithmetic(name: Text, parameters: Text, action: Action, help: Text, example: Text) -> Function {
    Function::new(Section::Arithmetic, name, Some(parameters), action, help, example)
}

pub(super) static ARITHMETIC: &[Function] = &[
    arithmetic(
        "IF",
        "condition, then, otherwise",
        If,
        "One of two values. The other is not evaluated.",
        "IF(TIME < 480, 2, 5)",
    ),
    arithmetic("min", "x, …", Fold(least), "The least of the arguments, or of one array.", "min(3, 1, 2)")
        .also(&["MIN"]),
    arithmetic(
        "max",
        "x, …",
        Fold(greatest),
        "The greatest of the arguments, or of one array.",
        r#"max(0, 20 - LEVEL("tank"))"#,
    )
    .also(&["MAX"]),
    arithmetic("SUM", "array", Fold(sum), "The sum of the items.", "SUM(P)"),
    arithmetic("MEAN", "array", Fold(|items| sum(items) / items.len() as f64), "The mean of the items.", "MEAN(P)"),
    arithmetic("PROD", "array", Fold(|items| numbers(items).product()), "The product of the items.", "PROD([2, 3, 7])"),
    arithmetic("VMIN", "array", Fold(least), "The least item.", "VMIN(P)"),
    arithmetic("VMAX", "array", Fold(greatest), "The greatest item.", "VMAX(P)"),
    arithmetic(
        "XIDZ",
        "a, b, [otherwise]",
        Pure(quotient),
        "a / b, unless b is 0: then otherwise, or 0.",
        "XIDZ(10, TIME, 1)",
    ),
    arithmetic("ZIDZ", "a, b", Pure(quotient), "a / b, or 0 if b is 0.", r#"ZIDZ(VAR("exit"), TIME)"#),
    arithmetic(
        "MODULO",
        "a, b",
        Pure(|x| x[0].number() % x[1].number()),
        "What is left of a after dividing by b. It has the sign of a.",
        "MODULO(TIME, 24)",
    ),
    arithmetic(
        "round",
        "x, [digits]",
        Pure(round),
        "Rounds to so many decimals, or to a whole number. An exact half goes to the even neighbour.",
        "round(2.345, 1)",
    ),
    arithmetic("floor", "x", Pure(|x| x[0].number().floor()), "Rounds down.", "floor(TIME / 60)"),
    arithmetic("ceil", "x", Pure(|x| x[0].number().ceil()), "Rounds up.", "ceil(7 / 2)"),
    arithmetic("int", "x", Pure(|x| x[0].number().trunc() + 0.0), "Drops the decimals.", "int(-2.7)"),
    arithmetic("float", "x", Pure(|x| x[0].number()), "Makes a number of a text or a truth value.", r#"float("1.5")"#),
    arithmetic("abs", "x", Pure(|x| x[0].number().abs()), "The value without its sign.", "abs(-3)"),
    arithmetic("sqrt", "x", Pure(|x| x[0].number().sqrt()), "The square root.", r#"sqrt(LEVEL("tank"))"#)
        .also(&["SQRT"]),
    arithmetic("exp", "x", Pure(|x| x[0].number().exp()), "e to the power of x.", "exp(-0.1 * TIME)"),
    arithmetic("log", "x, [base]", Pure(logarithm), "The logarithm; the natural one if no base is given.", "log(8, 2)"),
    arithmetic("log10", "x", Pure(|x| x[0].number().log10()), "The logarithm to base 10.", "log10(1000)"),
    arithmetic("PI", "", Pure(|_| std::f64::consts::PI), "Half a turn in radians.", "2 * PI()"),
    arithmetic("DEG", "x", Pure(|x| x[0].number().to_degrees()), "Radians as degrees.", "DEG(PI())"),
    arithmetic("RAD", "x", Pure(|x| x[0].number().to_radians()), "Degrees as radians.", "RAD(60)"),
    arithmetic("SIN", "x", Pure(|x| libm::sin(x[0].number())), "The sine.", "SIN(2 * PI() * TIME / 24)"),
    arithmetic("COS", "x", Pure(|x| libm::cos(x[0].number())), "The cosine.", "COS(RAD(60))"),
    arithmetic("TAN", "x", Pure(|x| libm::tan(x[0].number())), "The tangent.", "TAN(RAD(45))"),
    arithmetic("ASIN", "x", Pure(|x| libm::asin(x[0].number())), "The angle with this sine.", "ASIN(0.5)"),
    arithmetic("ACOS", "x", Pure(|x| libm::acos(x[0].number())), "The angle with this cosine.", "ACOS(0.5)"),
    arithmetic("ATAN", "x", Pure(|x| libm::atan(x[0].number())), "The angle with this tangent.", "ATAN(1)"),
    arithmetic(
        "ATAN2",
        "y, x",
        Pure(|x| libm::atan2(x[0].number(), x[1].number())),
        "The angle from the x axis to the point, between -π and π.",
        "ATAN2(1, -1)",
    ),
    arithmetic("SINH", "x", Pure(|x| libm::sinh(x[0].number())), "The hyperbolic sine.", "SINH(1)"),
    arithmetic("COSH", "x", Pure(|x| libm::cosh(x[0].number())), "The hyperbolic cosine.", "COSH(1)"),
    arithmetic("TANH", "x", Pure(|x| libm::tanh(x[0].number())), "The hyperbolic tangent.", "TANH(1)"),
];

const fn chance(name: Text, parameters: Text, action: Action, help: Text, example: Text) -> Function {
    Function::new(Section::Chance, name, Some(parameters), action, help, example)
}

pub(super) static CHANCE: &[Function] = &[
    chance("RAND", "", Draw(Chance::Unit), "Evenly spread from 0 up to, but not including, 1.", "RAND() < 0.3"),
    chance("UNIF", "low, high", Draw(Chance::Uniform), "Evenly spread between low and high.", "UNIF(2, 6)"),
    chance(
        "EXPO",
        "mean",
        Draw(Chance::Exponential),
        "Exponential, as the gaps between independent arrivals.",
        "EXPO(10)",
    ),
    chance("NORM", "mean, deviation", Draw(Chance::Normal), "Normal. It may be negative.", "NORM(10, 2)"),
    chance(
        "TRIA",
        "low, mode, high",
        Draw(Chance::Triangular),
        "Triangular: between low and high, and most likely near the mode.",
        "TRIA(1, 2, 5)",
    ),
    chance(
        "LOGN",
        "mean, deviation",
        Draw(Chance::Lognormal),
        "Lognormal, by the mean and deviation of the values themselves.",
        "LOGN(10, 5)",
    ),
    chance("WEIB", "shape, scale", Draw(Chance::Weibull), "Weibull, as the times until a failure.", "WEIB(2, 10)"),
    chance("GAMM", "shape, scale", Draw(Chance::Gamma), "Gamma. Its mean is shape times scale.", "GAMM(2, 3)"),
    chance(
        "ERLA",
        "k, mean",
        Draw(Chance::Erlang),
        "Erlang: the sum of k exponential stages. The mean is that of the sum.",
        "ERLA(3, 12)",
    ),
    chance(
        "PERT",
        "low, mode, high",
        Draw(Chance::Pert),
        "As TRIA, but rounded, and closer to the mode.",
        "PERT(1, 2, 9)",
    ),
    chance(
        "POIS",
        "mean",
        Draw(Chance::Poisson),
        "Poisson: a whole number, as the count of independent arrivals.",
        "POIS(2)",
    ),
    chance(
        "DISC",
        "value, probability, …",
        Draw(Chance::Discrete),
        "One of the values, each with its probability. These must sum to 1.",
        "DISC(1, 0.25, 5, 0.75)",
    ),
];
