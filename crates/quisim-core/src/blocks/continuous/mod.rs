//! The blocks for levels and rates. [`crate::dynamics`] keeps their numbers, since a step moves them all together.

pub(super) mod dimension;
mod expression;
pub(super) mod flow;
mod mixture;
pub(super) mod stock;
pub(super) mod table;
mod table_file;
