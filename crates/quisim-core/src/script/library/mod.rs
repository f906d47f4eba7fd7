//! The functions that all code can call: their declarations and their mathematics. Knows no engine and no JavaScript.

mod agents;
mod arithmetic;
mod calendar;
mod catalogue;
mod chance;
mod function;
mod integral;
mod manual;
mod memory;
mod normal;
mod pattern;
mod samples;
mod short_stages;
mod table;
mod travel;

pub use crate::io::data::Unit;
pub(crate) use agents::{AgentCall, Among, Gist};
pub(crate) use arithmetic::{greater, lesser};
pub use calendar::Calendar;
pub(crate) use catalogue::{BARE_AUX, BARE_VAR, MENTION, hides_id};
pub use catalogue::{find, functions};
pub(crate) use chance::Law;
pub(crate) use function::{Action, Lookup, Past, Pure, Reading, Subject};
pub use function::{Function, Section};
pub(crate) use integral::Integral;
pub use manual::manual;
pub(crate) use memory::{Memory, Moment, Recall};
pub(crate) use pattern::{Pattern, Piece};
pub(crate) use samples::{Samples, Statistic};
pub(crate) use table::{Contents, Key, Rules};
pub use table::{Interpolation, LookupTable};
pub(crate) use travel::travel_time;
