//! One block's code at work: on the fast machine for as long as that copes, and on boa from then on.

use std::cell::{Cell, RefCell};
use std::collections::VecDeque;
use std::sync::Arc;

use super::boa::Interpreter;
use super::environment::{Access, Environment};
use super::error::{Outcome, Part};
use super::fast::{Answers, GaveUp, Machine};
use super::program::Program;
use crate::base::value::{Pool, Survivors, Value};
use crate::host::console::Level;
use crate::script::watchdog;

/// One block's state on one thread.
pub(crate) struct Script {
    program: Arc<Program>,
    /// The texts and lists that the fast machine starts with.
    constants: Arc<[Value]>,
    /// At most one of the two is there.
    machine: Option<Machine>,
    interpreter: Option<Box<Interpreter>>,
}

impl Script {
    /// What it puts into the pool has to stay there.
    pub fn new(program: Arc<Program>, pool: &Pool) -> Self {
        let constants = program.plan.iter().flat_map(|plan| plan.constants()).map(|it| pool.value(it)).collect();
        Self { program, constants, machine: None, interpreter: None }.afresh()
    }

    /// As it was before anything ran.
    pub fn afresh(&self) -> Self {
        let machine = self.program.plan.clone().ok().map(|plan| Machine::new(plan, &self.constants));
        Self { program: self.program.clone(), constants: self.constants.clone(), machine, interpreter: None }
    }

    #[cfg(test)]
    pub fn obstacle(&self) -> Option<String> {
        self.program.obstacle()
    }

    /// Once per experiment. Forgets everything before.
    pub fn run_context(&mut self, environment: &impl Environment) -> Outcome<()> {
        *self = self.afresh();
        if self.machine.as_mut().is_some_and(|machine| machine.run_context(environment).is_ok()) {
            return Ok(());
        }
        let answers = self.give_up();
        self.machine = None;
        self.on_boa(environment, answers, |interpreter, environment| interpreter.run_context(environment))
    }

    /// Once per run. First makes `P` and `M` unassigned.
    pub fn run_init(&mut self, environment: &impl Environment) -> Outcome<()> {
        let attempt = self.machine.as_mut().map(|machine| machine.run_init(environment));
        self.finish(environment, attempt, |interpreter, environment| interpreter.run_init(environment))
    }

    #[inline(always)]
    pub fn evaluate(&mut self, environment: &impl Environment, parameters: &[Cell<Value>]) -> Outcome<()> {
        let attempt = self.machine.as_mut().map(|machine| machine.evaluate(environment, parameters));
        self.finish(environment, attempt, |interpreter, environment| interpreter.evaluate(environment, parameters))
    }

    /// `None` while the code has never assigned it in this run.
    #[inline]
    pub fn measure(&self, index: usize) -> Option<Value> {
        match &self.machine {
            Some(machine) => machine.measure(index),
            None => self.interpreter.as_ref()?.measure(index),
        }
    }

    /// The new `A`.
    #[inline]
    pub fn aggregate(&mut self, environment: &impl Environment, a: Value, v: Value) -> Outcome<Value> {
        let attempt =
            self.machine.as_mut().map(|machine| machine.aggregate(environment, [a, v], self.program.only_appends));
        self.finish(environment, attempt, |interpreter, environment| interpreter.aggregate(environment, a, v))
    }

    /// Runs an Explorer to its next `yield` (true) or its end (false). The pending `yield` evaluates to `more`.
    pub fn resume(&mut self, environment: &impl Environment, parameters: &[Cell<Value>], more: bool) -> Outcome<bool> {
        self.on_boa(environment, Answers::default(), |interpreter, environment| {
            interpreter.resume(environment, parameters, more)
        })
    }

    pub fn keep_values(&self, survivors: &mut Survivors) {
        (0..self.program.measures).filter_map(|index| self.measure(index)).for_each(|value| survivors.keep(value));
        self.machine.iter().for_each(|machine| machine.keep_values(survivors));
    }

    /// `None` where the state is boa's.
    pub fn try_clone(&self) -> Option<Self> {
        self.interpreter.is_none().then(|| Self {
            program: self.program.clone(),
            constants: self.constants.clone(),
            machine: self.machine.clone(),
            interpreter: None,
        })
    }

    /// The machine's result if it has one, and otherwise boa's.
    #[inline(always)]
    fn finish<T>(
        &mut self,
        environment: &impl Environment,
        attempt: Option<Result<T, GaveUp>>,
        work: impl FnOnce(&mut Interpreter, &dyn Environment) -> Outcome<T>,
    ) -> Outcome<T> {
        match attempt {
            Some(Ok(result)) => Ok(result),
            _ => {
                let answers = self.give_up();
                self.on_boa(environment, answers, work)
            }
        }
    }

    /// What the machine had been answered, if it has only just given up.
    #[cold]
    fn give_up(&mut self) -> Answers {
        let Some(machine) = &mut self.machine else { return Answers::default() };
        self.program.given_up_on.get_or_init(|| machine.obstacle());
        machine.take_answers()
    }

    #[cold]
    #[inline(never)]
    fn on_boa<T>(
        &mut self,
        environment: &dyn Environment,
        answers: Answers,
        work: impl FnOnce(&mut Interpreter, &dyn Environment) -> Outcome<T>,
    ) -> Outcome<T> {
        watchdog::announce(environment.author(), || {
            let interpreter = match self.interpreter.take() {
                Some(interpreter) => interpreter,
                None => self.hand_over(environment)?,
            };
            work(self.interpreter.insert(interpreter), &Replay::new(environment, answers))
        })
    }

    fn hand_over(&mut self, environment: &dyn Environment) -> Outcome<Box<Interpreter>> {
        let mut interpreter = Interpreter::new(self.program.clone())
            .map_err(|error| self.program.sources[Part::Code as usize].error(None, error.to_string()))?;
        if let Some(machine) = self.machine.take().filter(|_| !self.program.kind.is_stateless()) {
            interpreter.run_context(&Replay::new(environment, machine.context_answers()))?;
            interpreter.adopt(environment, &machine)?;
        }
        Ok(Box::new(interpreter))
    }
}

/// Gives boa the answers that the machine had already been given.
struct Replay<'a> {
    environment: &'a dyn Environment,
    answers: RefCell<VecDeque<Result<Value, String>>>,
}

impl<'a> Replay<'a> {
    fn new(environment: &'a dyn Environment, Answers { values, error }: Answers) -> Self {
        Self { environment, answers: RefCell::new(values.into_iter().map(Ok).chain(error.map(Err)).collect()) }
    }
}

impl Environment for Replay<'_> {
    fn random(&self) -> f64 {
        self.answers.borrow_mut().pop_front().and_then(Result::ok).map_or_else(|| self.environment.random(), Value::raw)
    }

    fn call(&self, site: usize, arguments: &[Value]) -> Result<Value, String> {
        self.answers.borrow_mut().pop_front().unwrap_or_else(|| self.environment.call(site, arguments))
    }

    fn attribute(&self, name: Value, access: Access) -> Result<Value, String> {
        self.answers.borrow_mut().pop_front().unwrap_or_else(|| self.environment.attribute(name, access))
    }

    fn attribute_names(&self) -> Result<Vec<String>, String> {
        self.environment.attribute_names()
    }

    fn assign(&self, site: usize, value: Value) -> Result<Value, String> {
        self.answers.borrow_mut().pop_front().unwrap_or_else(|| self.environment.assign(site, value))
    }

    fn oneself(&self) -> Value {
        self.environment.oneself()
    }

    fn property(&self, agent: Value, name: Value, written: Option<Value>) -> Result<Value, String> {
        self.answers.borrow_mut().pop_front().unwrap_or_else(|| self.environment.property(agent, name, written))
    }

    fn print(&self, level: Level, text: &str) {
        self.environment.print(level, text);
    }

    fn pool(&self) -> &Pool {
        self.environment.pool()
    }
}
