//! The blocks that hold and compute values.

pub(super) mod aggregate;
pub(super) mod brent_optimize;
pub(super) mod explorer;
pub(super) mod function;
pub(super) mod note;
pub(super) mod number;
pub(super) mod number_input;
pub(super) mod variable;
