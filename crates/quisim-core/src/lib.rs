//! Loads and runs Quisim models.
//!
//! ```
//! use quisim_core::{Datum, Model, Options};
//!
//! let text = "
//!     Arrive { id: door; duration: 10 }
//!     Leave { id: exit }
//!     Steering { duration: 100 }
//!     Pipe { from: door.outlet; to: exit.inlet }";
//! let model = Model::load(text).map_err(|mut diagnostics| diagnostics.remove(0))?;
//! let outcome = model.run(&Options::default())?;
//!
//! let exit = &outcome.editions[0].blocks[1];
//! assert_eq!(exit.measures[0], ("measureNumPassed".to_owned(), Datum::Number(10.0)));
//! # Ok::<(), quisim_core::Diagnostic>(())
//! ```
//!
//! A study changes attributes, reads means with their intervals, and may cancel a run:
//!
//! ```
//! use std::ops::ControlFlow;
//!
//! use quisim_core::{Model, Options};
//!
//! let text = r#"
//!     Arrive { id: door; duration: "EXPO(10)" }
//!     Queue { id: line }
//!     Perform { id: teller; duration: "EXPO(8)" }
//!     Leave { id: exit }
//!     Statistics { id: wait }
//!     Steering { duration: 5000; replications: 20; seed: 1 }
//!     Pipe { from: door.outlet; to: line.inlet }
//!     Pipe { from: line.outlet; to: teller.inlet }
//!     Pipe { from: teller.outlet; to: exit.inlet }
//!     Wire { from: line.measureWait; to: wait.parameters[0] }"#;
//! let one = Model::load(text).map_err(|mut diagnostics| diagnostics.remove(0))?;
//! let two = one.with_attribute("teller", "capacity", 2.0)?;
//!
//! let options = Options::default();
//! let before = one.run(&options)?.estimate("wait").unwrap();
//! let after = two.run(&options)?.estimate("wait").unwrap();
//! println!("the wait falls from {} ± {} to {} ± {}", before.mean, before.half_width, after.mean, after.half_width);
//! assert!(after.interval().end() < before.interval().start());
//!
//! let endless = one.with_attribute("door", "duration", 1e-3)?;
//! let cancelled = endless.run_watched(&options, |_done| ControlFlow::Break(()))?;
//! assert!(cancelled.is_partial);
//! # Ok::<(), quisim_core::Diagnostic>(())
//! ```
//!
//! What this documentation shows keeps working in every later release. The hidden modules serve Quisim's other crates
//! and may change at any time.

pub use base::diagnostic::{Diagnostic, Severity};
pub use base::value::Datum;
pub use engine::options::Options;
pub use math::stats::Estimate;
pub use model::Model;
pub use results::{BlockResult, EditionResult, Outcome};

#[doc(hidden)]
pub mod agents;
#[doc(hidden)]
pub mod base;
#[doc(hidden)]
pub mod blocks;
#[doc(hidden)]
pub mod declaration;
mod dynamics;
mod engine;
#[doc(hidden)]
pub mod experiment;
#[doc(hidden)]
pub mod graph;
#[doc(hidden)]
pub mod host;
#[doc(hidden)]
pub mod io;
#[doc(hidden)]
pub mod lang;
#[doc(hidden)]
pub mod math;
#[doc(hidden)]
pub mod model;
mod names;
#[doc(hidden)]
pub mod results;
#[doc(hidden)]
pub mod script;
#[cfg(test)]
mod testing;
