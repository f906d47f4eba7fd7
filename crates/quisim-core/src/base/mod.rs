//! Values, messages and limits, which all else is built on.

pub mod diagnostic;
pub mod limits;
pub mod setting;
pub mod value;
pub mod wording;
