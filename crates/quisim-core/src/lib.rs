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

pub use diagnostic::{Diagnostic, Severity};
pub use model::Model;
pub use options::Options;
pub use results::{BlockResult, EditionResult, Outcome};
pub use value::Datum;

mod dynamics;
mod engine;
mod names;
mod options;
mod script;
#[cfg(test)]
mod testing;

#[doc(hidden)]
pub mod blocks;
#[doc(hidden)]
pub mod console;
#[doc(hidden)]
pub mod data;
#[doc(hidden)]
pub mod declaration;
#[doc(hidden)]
pub mod diagnostic;
#[doc(hidden)]
pub mod experiment;
#[doc(hidden)]
pub mod files;
#[doc(hidden)]
pub mod fit;
#[doc(hidden)]
pub mod folder;
#[doc(hidden)]
pub mod graph;
#[doc(hidden)]
pub mod interpreting;
#[doc(hidden)]
pub mod lang;
#[doc(hidden)]
pub mod library;
#[doc(hidden)]
pub mod limits;
#[doc(hidden)]
pub mod model;
#[doc(hidden)]
pub mod overview;
#[doc(hidden)]
pub mod precision;
#[doc(hidden)]
pub mod program;
#[doc(hidden)]
pub mod random;
#[doc(hidden)]
pub mod results;
#[doc(hidden)]
pub mod saved_run;
#[doc(hidden)]
pub mod stack;
#[doc(hidden)]
pub mod stats;
#[doc(hidden)]
pub mod study;
#[doc(hidden)]
pub mod table;
#[doc(hidden)]
pub mod theory;
#[doc(hidden)]
pub mod value;
#[doc(hidden)]
pub mod warmup;
