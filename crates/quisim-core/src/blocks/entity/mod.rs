//! The blocks that entities pass through.

mod arrival_rate;
pub(super) mod arrive;
pub(super) mod assign;
pub(super) mod batch;
mod belt;
mod branching;
pub(super) mod conveyor;
pub(super) mod decide;
mod eviction;
mod finality;
pub(super) mod get;
pub(super) mod join;
pub(super) mod leave;
pub(super) mod lineup;
pub(super) mod meter;
pub(super) mod pack;
pub(super) mod perform;
pub(super) mod provide;
pub(super) mod queue;
pub(super) mod route;
pub(super) mod select;
pub(super) mod set;
pub(super) mod split;
pub(super) mod unpack;
