//! The attributes and sockets that report blocks have in common.

use crate::base::diagnostic::Diagnostic;
use crate::base::value::rounded;
use crate::blocks::Check;
use crate::declaration::{Attribute, Kind, Socket};
use crate::graph::{Attributes, Block};
use crate::results::Confidence;

pub const INPUT_COUNT: Attribute =
    Attribute::number("numParameters", Kind::PositiveInt, 1.0, "How many inputs it has.");
pub const ACTIVE: Attribute = Attribute::flag("active", true, "It records only while this is true.");
pub const INPUTS: Socket =
    Socket::wire_input("parameters", "P", "input", "Every value sent here is recorded.").counted_by("numParameters");

pub const TIME_AVERAGE: Attribute = Attribute::flag(
    "timeAverage",
    false,
    "A value counts for as long as it lasted. That is right for a level, such as a queue's length.",
)
.recalculates();
pub const LOG_SCALE: Attribute =
    Attribute::flag("logScale", false, "Equal steps up the plot are equal factors.").recalculates();
pub const SAME_SCALE: Attribute =
    Attribute::flag("sameScale", false, "Draws all inputs against one y axis, not each to its own scale.")
        .recalculates();

pub const fn clears_replications(preset: bool) -> Attribute {
    Attribute::flag("clearBetweenReplications", preset, "Starts afresh with each replication after an edition's first.")
}

pub const fn clears_editions(preset: bool) -> Attribute {
    Attribute::flag("clearBetweenEditions", preset, "Starts afresh with each edition.")
}

pub const CONFIDENCE: Attribute = Attribute::number(
    "confidence",
    Kind::Real01,
    0.05,
    "The chance that the interval misses the true mean. For a 95% interval set 0.05, not 0.95.",
)
.recalculates();
pub const AR1: Attribute = Attribute::flag(
    "ar1Correction",
    false,
    "Makes the interval wider if each value of a replication tends to resemble the one before.",
)
.recalculates();

/// Catches a coverage written where the chance of a miss belongs.
pub fn check_confidence(check: &mut Check) {
    let alpha = check.block.number("confidence");
    if alpha > 0.5 {
        let (id, rest) = (&check.block.id, 1.0 - alpha);
        let warning =
            Diagnostic::warning(format!("a confidence of {alpha} gives {id} a {}% interval", rounded(100.0 * rest)));
        check.report(
            "confidence",
            warning.help(format!("for a {}% interval set {}", rounded(100.0 * alpha), rounded(rest))),
        );
    }
}

pub fn confidence(block: &Block) -> Confidence {
    Confidence { alpha: block.number("confidence"), ar1: block.flag("ar1Correction") }
}

/// `None` for a number that is left to be derived.
pub fn optional(block: &Block, attribute: &str) -> Option<f64> {
    Some(block.number(attribute)).filter(|number| !number.is_nan())
}
