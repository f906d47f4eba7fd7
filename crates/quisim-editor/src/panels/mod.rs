//! The panels around the canvas.

pub(crate) mod code;
pub(crate) mod gallery;
pub(crate) mod info;
pub(crate) mod manual;
pub(crate) mod palette;
pub(crate) mod problems;
pub(crate) mod properties;
pub(crate) mod study;
