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
//! What this documentation shows keeps working in every later release. The hidden modules serve Quisim's other crates
//! and may change at any time.

pub use base::diagnostic::{Diagnostic, Severity};
pub use base::value::Datum;
pub use engine::options::Options;
pub use model::Model;
pub use results::{BlockResult, EditionResult, Outcome};

#[doc(hidden)]
pub mod base;
mod dynamics;
mod engine;
#[doc(hidden)]
pub mod host;
#[doc(hidden)]
pub mod io;
#[doc(hidden)]
pub mod math;
mod names;
#[doc(hidden)]
pub mod script;
#[cfg(test)]
mod testing;

#[doc(hidden)]
pub mod blocks;
#[doc(hidden)]
pub mod declaration;
#[doc(hidden)]
pub mod experiment;
#[doc(hidden)]
pub mod graph;
#[doc(hidden)]
pub mod lang;
#[doc(hidden)]
pub mod model;
#[doc(hidden)]
pub mod results;
#[doc(hidden)]
pub mod warmup;
