mod behaviour;
mod carried;
mod collections;
mod differential;
mod formulas;
mod hostile;
mod language;

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::sync::Arc;

use super::{Access, Environment, Ids, Program, Script, ScriptError};
use crate::base::value::{Datum, Pool, Value};
use crate::host::console::Level;

/// Draws 0.25, 0.5, 0.75 and so on, so that a result tells which draw it was.
#[derive(Default)]
struct TestEnvironment {
    pool: Pool,
    draws: Cell<u32>,
    printed: RefCell<Vec<String>>,
    attributes: RefCell<BTreeMap<String, Datum>>,
    /// Every write, in order.
    written: RefCell<Vec<String>>,
}

impl Environment for TestEnvironment {
    fn random(&self) -> f64 {
        self.draws.set(self.draws.get() + 1);
        f64::from(self.draws.get()) / 4.0
    }

    /// Tells which site it was, how many arguments it had, and which question.
    fn call(&self, site: usize, arguments: &[Value]) -> Result<Value, String> {
        Ok((100.0 * site as f64 + 10.0 * arguments.len() as f64 + self.random()).into())
    }

    fn oneself(&self) -> Value {
        Value::UNDEFINED
    }

    fn property(&self, _: Value, _: Value, _: Option<Value>) -> Result<Value, String> {
        Err("there are no agents".to_owned())
    }

    fn attribute(&self, name: Value, access: Access) -> Result<Value, String> {
        let (name, attributes) = (self.pool.datum(name).to_string(), &mut *self.attributes.borrow_mut());
        match access {
            Access::Read => attributes.get(&name).map(|datum| self.pool.value(datum)).ok_or(format!("no {name}")),
            Access::Ask => Ok(attributes.contains_key(&name).into()),
            Access::Write(value) => {
                self.written.borrow_mut().push(format!("{name} = {:?}", self.pool.datum(value)));
                attributes.insert(name, self.pool.datum(value));
                Ok(value)
            }
        }
    }

    fn attribute_names(&self) -> Result<Vec<String>, String> {
        Ok(self.attributes.borrow().keys().cloned().collect())
    }

    fn assign(&self, _: usize, value: Value) -> Result<Value, String> {
        self.written.borrow_mut().push(format!("variable = {:?}", self.pool.datum(value)));
        Ok(value)
    }

    fn print(&self, _: Level, text: &str) {
        self.printed.borrow_mut().push(text.into());
    }

    fn pool(&self) -> &Pool {
        &self.pool
    }
}

/// A script with two parameters and two measures, and its environment.
struct Rig {
    environment: TestEnvironment,
    script: Script,
}

impl Rig {
    fn new(program: Program) -> Self {
        let environment = TestEnvironment::default();
        Self { script: Script::new(Arc::new(program), &environment.pool), environment }
    }

    fn function(context: &str, init: &str, code: &str) -> Result<Self, ScriptError> {
        let mut rig = Self::new(Program::function(context, init, code, 2, 2, &Ids::default())?);
        rig.start()?;
        Ok(rig)
    }

    fn start(&mut self) -> Result<(), ScriptError> {
        self.script
            .run_context(&self.environment)
            .and_then(|()| self.script.run_init(&self.environment))
            .map_err(|error| *error)
    }

    fn cells(&self, parameters: [Datum; 2]) -> [Cell<Value>; 2] {
        parameters.map(|datum| Cell::new(self.environment.pool.value(&datum)))
    }

    fn evaluate(&mut self, first: impl Into<Datum>, second: impl Into<Datum>) -> Result<String, ScriptError> {
        let parameters = self.cells([first.into(), second.into()]);
        self.script.evaluate(&self.environment, &parameters).map_err(|error| *error)?;
        Ok(self.measures())
    }

    /// An unassigned measure shows as `_`.
    fn measures(&self) -> String {
        let show = |index| match self.script.measure(index).map(|value| self.environment.pool.datum(value)) {
            Some(Datum::Text(text)) => format!("'{text}'"),
            Some(datum) => datum.to_string(),
            None => "_".into(),
        };
        format!("{} {}", show(0), show(1))
    }
}

/// The measures after one evaluation of 3 and 4.
fn result(context: &str, code: &str) -> Result<String, ScriptError> {
    Rig::function(context, "", code)?.evaluate(3.0, 4.0)
}

fn on_large_stack(test: fn()) {
    std::thread::Builder::new().stack_size(64 << 20).spawn(test).unwrap().join().unwrap();
}
