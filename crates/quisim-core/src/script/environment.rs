//! All that code can reach outside itself.

use std::sync::Arc;

use crate::base::value::{Pool, Value};
use crate::host::console::Level;
use crate::script::watchdog::Author;

/// What code does with an attribute of `entity`.
#[derive(Clone, Copy)]
pub(crate) enum Access {
    Read,
    /// Whether the entity has it.
    Ask,
    Write(Value),
}

pub(crate) trait Environment {
    /// `Math.random()`.
    fn random(&self) -> f64;

    /// Calls the library at one of the program's sites. An argument in quotes may come as `undefined`.
    fn call(&self, site: usize, arguments: &[Value]) -> Result<Value, String>;

    /// `name` is a text. A write answers with its value.
    fn attribute(&self, name: Value, access: Access) -> Result<Value, String>;

    /// The names of the attributes that `entity` has.
    fn attribute_names(&self) -> Result<Vec<String>, String>;

    /// Assigns the Variable whose bare name is at a site, and answers with the value.
    fn assign(&self, site: usize, value: Value) -> Result<Value, String>;

    /// `self`, or `undefined`. Asking has no effect.
    fn oneself(&self) -> Value;

    /// Reads a property of the agent that a reference means, or writes it. `name` is a text.
    fn property(&self, agent: Value, name: Value, written: Option<Value>) -> Result<Value, String>;

    /// `console.log` and its like. The fast machine runs no code that has them, so boa repeats no line.
    fn print(&self, level: Level, text: &str);

    /// Holds the texts and lists that go in and out.
    fn pool(&self) -> &Pool;

    /// Who is to blame if the code never comes back.
    fn author(&self) -> Option<&Arc<Author>> {
        None
    }
}
