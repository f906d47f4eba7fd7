//! The blocks of populations. They hold code and sockets; [`crate::agents`] has the agents.

pub(super) mod population;
mod rules;
pub(super) mod space;
pub(super) mod state;
pub(super) mod transition;
