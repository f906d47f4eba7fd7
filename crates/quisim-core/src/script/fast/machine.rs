//! Runs a [`Plan`].

use std::cell::Cell;
use std::sync::Arc;

use super::plan::{Items, Op, Operands, Plan, Request, Test, assigned, unassigned};
use crate::base::value::Value;
use crate::script::environment::{Access, Environment};
use crate::script::error::Part;
use crate::script::library::{greater, lesser};
use crate::script::limits::STEPS;

/// An evaluation that asks the environment more often is left to boa, which need not remember the answers.
const MOST_ANSWERS: usize = 1 << 20;

/// What the environment has answered during one evaluation.
#[derive(Clone, Default)]
pub(in crate::script) struct Answers {
    pub values: Vec<Value>,
    /// It came after the values.
    pub error: Option<String>,
    takes_texts: bool,
}

/// The state is as it was before the evaluation, as far as running it again can tell.
pub(in crate::script) struct GaveUp;

#[derive(Clone)]
pub(in crate::script) struct Machine {
    plan: Arc<Plan>,
    slots: Box<[Value]>,
    answers: Answers,
}

impl Machine {
    /// `constants` are those of the plan, in the pool.
    pub fn new(plan: Arc<Plan>, constants: &[Value]) -> Self {
        let mut slots = plan.slots.clone();
        plan.constants.iter().zip(constants).for_each(|((slot, _), value)| slots[usize::from(*slot)] = *value);
        let answers = Answers { takes_texts: plan.takes_texts, ..Answers::default() };
        Self { slots, plan, answers }
    }

    #[inline]
    pub fn measure(&self, index: usize) -> Option<Value> {
        self.slots.get(index).filter(|_| index < self.plan.measures).copied().and_then(assigned)
    }

    /// The globals that have a value and can be given another.
    pub fn variables(&self) -> impl Iterator<Item = (&str, Value)> {
        self.plan
            .variables
            .iter()
            .filter_map(|(name, slot)| Some((name.as_str(), assigned(self.slots[usize::from(*slot)])?)))
    }

    /// What the environment answered during the evaluation that was given up.
    pub fn take_answers(&mut self) -> Answers {
        std::mem::take(&mut self.answers)
    }

    /// Makes `P` and `M` unassigned.
    pub fn reset(&mut self) {
        let (measures, rest) = self.slots.split_at_mut(self.plan.measures);
        measures.fill(unassigned());
        rest[..self.plan.parameters].fill(Value::UNDEFINED);
    }

    #[inline(never)]
    pub fn evaluate(&mut self, environment: &dyn Environment, parameters: &[Cell<Value>]) -> Result<(), GaveUp> {
        for (slot, parameter) in self.slots[self.plan.measures..][..self.plan.parameters].iter_mut().zip(parameters) {
            *slot = plain(parameter.get())?;
        }
        self.run_inline(environment, Part::Code)
    }

    #[inline]
    pub fn aggregate(&mut self, environment: &dyn Environment, a: Value, v: Value) -> Result<Value, GaveUp> {
        self.slots[..2].copy_from_slice(&[plain(a)?, plain(v)?]);
        self.run(environment, Part::Code)?;
        Ok(self.slots[0])
    }

    pub fn run(&mut self, environment: &dyn Environment, part: Part) -> Result<(), GaveUp> {
        self.run_inline(environment, part)
    }

    #[inline(always)]
    fn run_inline(&mut self, environment: &dyn Environment, part: Part) -> Result<(), GaveUp> {
        let routine = &self.plan.routines[part as usize];
        for &(slot, copy) in &routine.saved {
            self.slots[usize::from(copy)] = self.slots[usize::from(slot)];
        }
        let outcome = execute(&routine.ops, Slots(&mut self.slots), environment, &mut self.answers);
        if outcome.is_none() {
            return Err(self.undo(part));
        }
        self.answers.values.clear();
        Ok(())
    }

    #[cold]
    fn undo(&mut self, part: Part) -> GaveUp {
        for &(slot, copy) in &self.plan.routines[part as usize].saved {
            self.slots[usize::from(slot)] = self.slots[usize::from(copy)];
        }
        GaveUp
    }
}

/// Texts and lists are for boa.
#[inline]
fn plain(value: Value) -> Result<Value, GaveUp> {
    if value.pool_index().is_some() { Err(GaveUp) } else { Ok(value) }
}

/// `None` gives up.
#[inline(always)]
fn execute(ops: &[Op], mut slots: Slots, environment: &dyn Environment, answers: &mut Answers) -> Option<()> {
    let mut next = 0;
    let mut steps_left = STEPS;
    while let Some(op) = ops.get(next) {
        next += 1;
        let mut jump_if = |holds: bool, when: bool, target: u16| {
            if holds == when {
                next = target.into();
            }
        };
        match *op {
            Op::Move { to, from } => slots.set(to, slots.get(from)),
            Op::Add(ref operands) => slots.compute(operands, |a, b| a + b),
            Op::Subtract(ref operands) => slots.compute(operands, |a, b| a - b),
            Op::Multiply(ref operands) => slots.compute(operands, |a, b| a * b),
            Op::Divide(ref operands) => slots.compute(operands, |a, b| a / b),
            Op::Min(ref operands) => slots.compute(operands, lesser),
            Op::Max(ref operands) => slots.compute(operands, greater),
            Op::Apply(Operands { to, a, b }, function) => {
                slots.set(to, function(slots.get(a).number(), slots.get(b).number()).into());
            }
            Op::Random { to } => slots.set(to, answers.log(|| Ok(environment.random().into()))?),
            Op::Pure { to, arguments, function } => slots.set(to, function(slots.items(arguments)).into()),
            Op::Call { to, site, arguments } => {
                slots.set(to, answers.log(|| environment.call(site.into(), slots.items(arguments)))?);
            }
            Op::Request { to, request } => slots.set(to, answers.log(|| slots.request(request, environment))?),
            Op::Pooled(operation) => operation.run(slots.0, environment.pool())?,
            Op::Load { to, items, index } => {
                let item =
                    slots.position(items, index).and_then(|position| assigned(slots.get(items.first + position)));
                slots.set(to, item.unwrap_or(Value::UNDEFINED));
            }
            Op::LoadRow { to, rows, index } => {
                let first = usize::from(rows.first + slots.position(rows, index)? * to.length);
                slots.0.copy_within(first..first + usize::from(to.length), to.first.into());
            }
            Op::Store { items, index, from } => slots.set(items.first + slots.position(items, index)?, slots.get(from)),
            Op::Jump(target) => jump_if(true, true, target),
            Op::IfTruthy { a, when, target } => jump_if(slots.get(a).number().abs() > 0.0, when, target),
            Op::IfLess(ref test) => jump_if(slots.test(test, |a, b| a.number() < b.number()), test.when, test.target),
            Op::IfAtMost(ref test) => {
                jump_if(slots.test(test, |a, b| a.number() <= b.number()), test.when, test.target)
            }
            Op::IfEqual(ref test) => jump_if(slots.test(test, equal), test.when, test.target),
            Op::IfIdentical(ref test) => jump_if(slots.test(test, identical), test.when, test.target),
            Op::RequirePlain(slot) => drop(plain(slots.get(slot)).ok()?),
            Op::Require(slot) => drop(assigned(slots.get(slot))?),
            Op::Step => steps_left = steps_left.checked_sub(1)?,
        }
    }
    Some(())
}

impl Answers {
    #[inline(never)]
    fn log(&mut self, ask: impl FnOnce() -> Result<Value, String>) -> Option<Value> {
        let answer = (self.values.len() < MOST_ANSWERS).then(ask)?.map_err(|error| self.error = Some(error)).ok()?;
        self.values.push(answer);
        (self.takes_texts || plain(answer).is_ok()).then_some(answer)
    }
}

#[inline]
pub(super) fn equal(a: Value, b: Value) -> bool {
    a.number() == b.number() || (a.is_undefined() && b.is_undefined())
}

#[inline]
pub(super) fn identical(a: Value, b: Value) -> bool {
    a.same(b) && (a.is_undefined() || !a.number().is_nan())
}

struct Slots<'a>(&'a mut [Value]);

impl Slots<'_> {
    #[inline]
    fn get(&self, slot: u16) -> Value {
        self.0[usize::from(slot)]
    }

    #[inline]
    fn items(&self, items: Items) -> &[Value] {
        &self.0[items.first.into()..][..items.length.into()]
    }

    #[inline]
    fn set(&mut self, slot: u16, value: Value) {
        self.0[usize::from(slot)] = value;
    }

    fn request(&self, request: Request, environment: &dyn Environment) -> Result<Value, String> {
        match request {
            Request::Read { name } => environment.attribute(self.get(name), Access::Read),
            Request::Ask { name } => environment.attribute(self.get(name), Access::Ask),
            Request::Write { name, from } => environment.attribute(self.get(name), Access::Write(self.get(from))),
            Request::Assign { site, from } => environment.assign(site.into(), self.get(from)),
        }
    }

    /// For a function that is NaN whenever an operand is: one look at the result then finds all that is no number.
    #[inline]
    fn compute(&mut self, operands: &Operands, function: impl Fn(f64, f64) -> f64) {
        let (a, b) = (self.get(operands.a), self.get(operands.b));
        let result = function(a.raw(), b.raw());
        self.set(operands.to, if result.is_nan() { convert_and_compute(a, b, function) } else { Value::plain(result) });
    }

    #[inline]
    fn test(&self, test: &Test, holds: impl Fn(Value, Value) -> bool) -> bool {
        holds(self.get(test.a), self.get(test.b))
    }

    #[inline]
    fn position(&self, items: Items, index: u16) -> Option<u16> {
        items.position(self.get(index))
    }
}

#[cold]
#[inline(never)]
fn convert_and_compute(a: Value, b: Value, function: impl Fn(f64, f64) -> f64) -> Value {
    function(a.number(), b.number()).into()
}
