//! The state of compiled code from one evaluation to the next.

use std::cell::Cell;
use std::sync::Arc;

use super::compiler::Construct;
use super::execute::{Loan, Run};
use super::heap::{Heap, Object, is_local};
use super::plan::{Plan, assigned, unassigned};
use super::store::Store;
use crate::base::value::{Datum, Pool, Survivors, Value};
use crate::script::environment::Environment;
use crate::script::error::Part;

/// What the environment has answered during one evaluation.
#[derive(Clone, Default)]
pub(in crate::script) struct Answers {
    pub values: Vec<Value>,
    /// It came after the values.
    pub error: Option<String>,
}

/// The state is as it was before the evaluation, as far as running it again can tell.
pub(in crate::script) struct GaveUp;

#[derive(Clone)]
pub(in crate::script) struct Machine {
    plan: Arc<Plan>,
    slots: Box<[Value]>,
    heap: Heap,
    /// For each measure, and for `A`: what the model gets if the slot holds an array or `null`.
    exports: Box<[Value]>,
    answers: Answers,
    loans: Vec<Loan>,
    /// boa needs them if it takes over, as it runs `context` again for its functions.
    context_answers: Vec<Value>,
    obstacle: Construct,
}

impl Machine {
    /// `constants` are those of the plan, in the pool.
    pub fn new(plan: Arc<Plan>, constants: &[Value]) -> Self {
        let mut slots = plan.slots.clone();
        plan.constants.iter().zip(constants).for_each(|((slot, _), value)| slots[usize::from(*slot)] = *value);
        let (exports, obstacle) = (vec![Value::UNDEFINED; plan.measures].into(), Construct::RESULT);
        let (heap, answers, loans, context_answers) = Default::default();
        Self { plan, slots, heap, exports, answers, loans, context_answers, obstacle }
    }

    #[inline]
    pub fn measure(&self, index: usize) -> Option<Value> {
        let (export, value) = (self.exports.get(index)?, self.slots[index]);
        if !value.raw().is_nan() {
            Some(value)
        } else if is_local(value) {
            Some(*export)
        } else {
            assigned(value)
        }
    }

    /// The items of `M`, as the code has them.
    pub fn measure_slots(&self) -> &[Value] {
        &self.slots[..self.plan.measures]
    }

    /// The globals that have a value, each with whether it can be given another.
    pub fn globals(&self) -> impl Iterator<Item = (&str, Value, bool)> {
        let globals = self.plan.globals.iter();
        globals.filter_map(|(name, slot, is_variable)| {
            Some((&**name, assigned(self.slots[usize::from(*slot)])?, *is_variable))
        })
    }

    pub fn objects(&self) -> &[Object] {
        self.heap.objects()
    }

    /// What the environment answered during the evaluation that was given up.
    pub fn take_answers(&mut self) -> Answers {
        std::mem::take(&mut self.answers)
    }

    pub fn context_answers(&self) -> Answers {
        Answers { values: self.context_answers.clone(), error: None }
    }

    /// What it has given up on.
    pub fn obstacle(&self) -> Construct {
        self.obstacle
    }

    pub fn keep_values(&self, survivors: &mut Survivors) {
        self.slots.iter().chain(&self.exports).chain(&self.context_answers).for_each(|&value| survivors.keep(value));
        self.heap.keep_values(survivors);
    }

    pub fn run_context(&mut self, environment: &impl Environment) -> Result<(), GaveUp> {
        self.run(environment, Part::Context)?;
        self.context_answers = std::mem::take(&mut self.answers.values);
        self.commit();
        Ok(())
    }

    /// First makes `P` and `M` unassigned.
    pub fn run_init(&mut self, environment: &impl Environment) -> Result<(), GaveUp> {
        let (measures, rest) = self.slots.split_at_mut(self.plan.measures);
        measures.fill(unassigned());
        rest[..self.plan.parameters].fill(Value::UNDEFINED);
        self.run(environment, Part::Init).map(|()| self.commit())
    }

    #[inline(always)]
    pub fn evaluate(&mut self, environment: &impl Environment, parameters: &[Cell<Value>]) -> Result<(), GaveUp> {
        for (slot, parameter) in (self.plan.measures..).zip(parameters) {
            self.set(slot, parameter.get(), environment)?;
        }
        self.run(environment, Part::Code).map(|()| self.commit())
    }

    /// Code that only appends to a list `a` gets an empty one in its place.
    #[inline]
    pub fn aggregate(
        &mut self,
        environment: &impl Environment,
        [a, v]: [Value; 2],
        only_appends: bool,
    ) -> Result<Value, GaveUp> {
        let size = only_appends.then(|| environment.pool().extent(a)).flatten().map(|(_, size)| size);
        self.set(0, if size.is_some() { environment.pool().value(&Datum::List([].into())) } else { a }, environment)?;
        self.set(1, v, environment)?;
        self.run(environment, Part::Code)?;
        let (result, mut store) = (self.slots[0], Store { heap: &mut self.heap, pool: environment.pool() });
        let result = match size {
            Some(mut size) => match store.datum(result, 0, &mut size) {
                Some(Datum::List(more)) => Some(store.pool.append(a, &more)),
                _ => None,
            },
            None if is_local(result) => store.export(result),
            None => Some(result),
        };
        result.ok_or_else(|| self.undo(Part::Code)).inspect(|_| self.commit())
    }

    #[inline]
    fn set(&mut self, slot: usize, value: Value, environment: &impl Environment) -> Result<(), GaveUp> {
        self.slots[slot] = if value.is_list() { self.import(value, environment.pool()).ok_or(GaveUp)? } else { value };
        Ok(())
    }

    #[cold]
    #[inline(never)]
    fn import(&mut self, list: Value, pool: &Pool) -> Option<Value> {
        Store { heap: &mut self.heap, pool }.import(list)
    }

    #[inline(never)]
    fn run(&mut self, environment: &impl Environment, part: Part) -> Result<(), GaveUp> {
        let Self { plan, slots, heap, exports, answers, loans, .. } = self;
        let routine = &plan.routines[part as usize];
        for &(slot, copy) in &routine.saved {
            slots[usize::from(copy)] = slots[usize::from(slot)];
        }
        if let Some(slot) = plan.oneself {
            slots[usize::from(slot)] = environment.oneself();
        }
        let mut run = Run { plan, slots, heap, answers, loans, environment };
        match run.execute(&routine.ops) {
            Ok(()) if run.finish(exports).is_some() => return Ok(()),
            Ok(()) => {}
            Err(op) => self.obstacle = routine.origins[op],
        }
        Err(self.undo(part))
    }

    #[inline(always)]
    fn commit(&mut self) {
        self.answers.values.clear();
        if self.heap.is_touched() {
            self.heap.commit(&mut self.slots);
        }
    }

    #[cold]
    fn undo(&mut self, part: Part) -> GaveUp {
        for &(slot, copy) in &self.plan.routines[part as usize].saved {
            self.slots[usize::from(slot)] = self.slots[usize::from(copy)];
        }
        self.heap.undo();
        GaveUp
    }
}
