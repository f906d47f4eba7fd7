//! Runs a [`Plan`].

use std::cell::Cell;
use std::sync::Arc;

use super::plan::{Items, Op, Operands, Plan, Request, Test, assigned, unassigned};
use super::pooled;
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
        if let Some(slot) = self.plan.oneself {
            self.slots[usize::from(slot)] = environment.oneself();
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

/// Texts, lists and references are for boa.
#[inline]
fn plain(value: Value) -> Result<Value, GaveUp> {
    if value.is_opaque() { Err(GaveUp) } else { Ok(value) }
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
            Op::Add(ref operands) => slots.compute(operands, |a, b| a + b)?,
            Op::Subtract(ref operands) => slots.compute(operands, |a, b| a - b)?,
            Op::Multiply(ref operands) => slots.compute(operands, |a, b| a * b)?,
            Op::Divide(ref operands) => slots.compute(operands, |a, b| a / b)?,
            Op::Min(ref operands) => slots.compute(operands, lesser)?,
            Op::Max(ref operands) => slots.compute(operands, greater)?,
            Op::Apply(Operands { to, a, b }, function) => {
                slots.set(to, function(slots.number(a)?, slots.number(b)?).into());
            }
            Op::Random { to } => slots.set(to, answers.log(|| Ok(environment.random().into()))?),
            Op::Pure { to, arguments, function } => {
                let arguments = Some(slots.items(arguments)).filter(|all| !all.iter().any(|it| it.is_opaque()))?;
                slots.set(to, function(arguments).into());
            }
            Op::Call { to, site, arguments } => {
                slots.set(to, answers.log(|| environment.call(site.into(), slots.items(arguments)))?);
            }
            Op::Request { request: Request::Get { agent, .. } | Request::Put { agent, .. }, .. }
                if slots.get(agent).as_agent().is_none() =>
            {
                return None;
            }
            Op::Request { to, request } => slots.set(to, answers.log(|| slots.request(request, environment))?),
            Op::Pooled(operation) => operation.run(slots.0, environment.pool())?,
            Op::Load { to, items, index } => {
                slots.number(index)?;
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
            Op::IfTruthy { a, when, target } => {
                let holds =
                    slots.number(a).map_or_else(|| environment.pool().is_true(slots.get(a)), |it| it.abs() > 0.0);
                jump_if(holds, when, target);
            }
            Op::IfLess(Test { a, b, when, target }) => jump_if(slots.number(a)? < slots.number(b)?, when, target),
            Op::IfAtMost(Test { a, b, when, target }) => jump_if(slots.number(a)? <= slots.number(b)?, when, target),
            Op::IfEqual(Test { a, b, when, target }) => {
                let (a, b) = (slots.get(a), slots.get(b));
                let are_numbers = !(a.raw() - b.raw()).is_nan();
                jump_if(
                    if are_numbers { a.raw() == b.raw() } else { pooled::are_equal(a, b, environment.pool())? },
                    when,
                    target,
                );
            }
            Op::IfIdentical(Test { a, b, when, target }) => {
                jump_if(pooled::are_identical(slots.get(a), slots.get(b))?, when, target)
            }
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
            Request::Get { agent, name } => environment.property(self.get(agent), self.get(name), None),
            Request::Put { agent, name, from } => {
                environment.property(self.get(agent), self.get(name), Some(self.get(from)))
            }
        }
    }

    /// For a function that is NaN whenever an operand is: one look at the result then finds all that is no number.
    #[inline]
    fn compute(&mut self, operands: &Operands, function: impl Fn(f64, f64) -> f64) -> Option<()> {
        let (a, b) = (self.get(operands.a), self.get(operands.b));
        let result = function(a.raw(), b.raw());
        self.set(
            operands.to,
            if result.is_nan() { convert_and_compute(a, b, function)? } else { Value::plain(result) },
        );
        Some(())
    }

    /// `None` for a text, a list or a reference.
    #[inline]
    fn number(&self, slot: u16) -> Option<f64> {
        let value = self.get(slot);
        if value.raw().is_nan() {
            (!value.is_opaque()).then(|| value.as_bool().map_or(f64::NAN, f64::from))
        } else {
            Some(value.raw())
        }
    }

    #[inline]
    fn position(&self, items: Items, index: u16) -> Option<u16> {
        items.position(self.get(index))
    }
}

#[cold]
#[inline(never)]
fn convert_and_compute(a: Value, b: Value, function: impl Fn(f64, f64) -> f64) -> Option<Value> {
    (!a.is_opaque() && !b.is_opaque()).then(|| function(a.number(), b.number()).into())
}
