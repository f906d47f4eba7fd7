//! Runs the JavaScript that models are made of on a register machine: numbers, texts, arrays, plain objects, and
//! functions that can be inlined.
//!
//! It reports no errors. On anything out of the ordinary it undoes the evaluation and gives up, and boa runs that
//! evaluation again, so the two cannot disagree about what is hard.

mod access;
mod assign;
mod builtins;
mod call;
mod callbacks;
mod compiler;
mod declaration;
mod execute;
mod expression;
mod heap;
mod library;
mod literal;
mod loops;
mod machine;
mod math;
mod model;
mod plan;
mod statement;
mod store;

pub(super) use compiler::{Construct, Form};
pub(super) use heap::{Object, is_null, object_index};
pub(super) use machine::{Answers, GaveUp, Machine};
pub(super) use math::power;
pub(super) use plan::{Plan, assigned};
pub(super) use statement::compile;
