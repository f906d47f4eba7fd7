//! Runs the numeric subset of JavaScript on a register machine. Formulas and Assigns have texts and lists too.
//!
//! It reports no errors. On anything out of the ordinary it undoes the evaluation and gives up, and boa runs that
//! evaluation again, so the two cannot disagree about what is hard.

mod array;
mod assign;
mod call;
mod compiler;
mod expression;
mod library;
mod machine;
mod math;
mod model;
mod plan;
mod pooled;
mod statement;
mod texts;

pub(super) use machine::{Answers, GaveUp, Machine};
pub(super) use math::power;
pub(super) use plan::Plan;
pub(super) use statement::compile;
