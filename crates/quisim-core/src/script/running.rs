//! One block's code at work.

use std::cell::Cell;
use std::sync::Arc;

use super::boa::Interpreter;
use super::error::{Part, ScriptError};
use super::host::Host;
use super::program::Program;
use crate::value::Value;

type Outcome<T> = Result<T, Box<ScriptError>>;

/// One block's state on one thread.
pub(crate) struct Script {
    program: Arc<Program>,
    interpreter: Option<Box<Interpreter>>,
}

impl Script {
    pub fn new(program: Arc<Program>) -> Self {
        Self { program, interpreter: None }
    }

    /// Once per experiment.
    pub fn run_context(&mut self, host: &dyn Host) -> Outcome<()> {
        self.interpreter = None;
        self.interpreter()?.run_context(host)
    }

    /// Once per run. First makes `P` and `M` unassigned.
    pub fn run_init(&mut self, host: &dyn Host) -> Outcome<()> {
        self.interpreter()?.run_init(host)
    }

    pub fn evaluate(&mut self, host: &dyn Host, parameters: &[Cell<Value>]) -> Outcome<()> {
        self.interpreter()?.evaluate(host, parameters)
    }

    /// `None` while the code has never assigned it in this run.
    #[inline]
    pub fn measure(&self, index: usize) -> Option<Value> {
        self.interpreter.as_ref()?.measure(index)
    }

    /// The new `A`.
    pub fn aggregate(&mut self, host: &dyn Host, a: Value, v: Value) -> Outcome<Value> {
        self.interpreter()?.aggregate(host, a, v)
    }

    /// Runs an Explorer to its next `yield` (true) or its end (false). The pending `yield` evaluates to `more`.
    pub fn resume(&mut self, host: &dyn Host, parameters: &[Cell<Value>], more: bool) -> Outcome<bool> {
        self.interpreter()?.resume(host, parameters, more)
    }

    /// `None` where the state is boa's.
    pub fn try_clone(&self) -> Option<Self> {
        self.interpreter.is_none().then(|| Self::new(self.program.clone()))
    }

    fn interpreter(&mut self) -> Outcome<&mut Interpreter> {
        let interpreter = match self.interpreter.take() {
            Some(interpreter) => interpreter,
            None => Box::new(
                Interpreter::new(self.program.clone())
                    .map_err(|error| self.program.sources[Part::Code as usize].error(None, error.to_string()))?,
            ),
        };
        Ok(self.interpreter.insert(interpreter))
    }
}
