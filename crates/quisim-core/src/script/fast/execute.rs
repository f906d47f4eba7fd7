//! Carries out the operations of one evaluation. Throughout, `None` gives up.

use super::builtins::numbers;
use super::heap::{Heap, is_local, is_nullish};
use super::machine::Answers;
use super::plan::{Items, Op, Operands, Plan, Request, Slot, Test, assigned};
use super::store::{Store, are_identical, index, is_plain_name, number, present};
use crate::base::value::Value;
use crate::script::environment::{Access, Environment};
use crate::script::library::{Pure, greater, lesser};
use crate::script::limits::STEPS;

/// An evaluation that asks the environment more often is left to boa, which need not remember the answers.
const MOST_ANSWERS: usize = 1 << 20;

/// What holds a value outside the code.
#[derive(Clone, Copy, PartialEq)]
enum Place {
    /// By the bits of its name.
    Attribute(u64),
    Variable(u16),
}

/// A list that the code got as an array, and may change in place.
#[derive(Clone)]
pub(super) struct Loan {
    place: Place,
    list: Value,
    array: Value,
}

pub(super) struct Run<'a, E> {
    pub plan: &'a Plan,
    pub slots: &'a mut [Value],
    pub heap: &'a mut Heap,
    pub answers: &'a mut Answers,
    pub loans: &'a mut Vec<Loan>,
    pub environment: &'a E,
}

impl<E: Environment> Run<'_, E> {
    /// The error is the number of the operation that gave up.
    #[inline(always)]
    pub fn execute(&mut self, ops: &[Op]) -> Result<(), usize> {
        let (mut next, mut steps_left) = (0, STEPS);
        while let Some(op) = ops.get(next) {
            next += 1;
            if self.perform(op, &mut next, &mut steps_left).is_none() {
                return Err(next - 1);
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn perform(&mut self, op: &Op, next: &mut usize, steps_left: &mut u32) -> Option<()> {
        let mut jump_if = |holds: bool, when: bool, target: u16| {
            if holds == when {
                *next = target.into();
            }
            Some(())
        };
        let (to, value) = match *op {
            Op::Move { to, from } => (to, self.get(from)),
            Op::Add(Operands { to, a, b }) => {
                let (a, b) = (self.get(a), self.get(b));
                let sum = a.raw() + b.raw();
                (to, if sum.is_nan() { self.store().add(a, b)? } else { Value::plain(sum) })
            }
            Op::Subtract(ref operands) => self.compute(operands, |a, b| a - b)?,
            Op::Multiply(ref operands) => self.compute(operands, |a, b| a * b)?,
            Op::Divide(ref operands) => self.compute(operands, |a, b| a / b)?,
            Op::Min(ref operands) => self.compute(operands, lesser)?,
            Op::Max(ref operands) => self.compute(operands, greater)?,
            Op::Apply(Operands { to, a, b }, function) => {
                (to, function(number(self.get(a))?, number(self.get(b))?).into())
            }
            Op::Call { to, site, arguments } => (to, self.call(site.into(), arguments)?),
            Op::Request { to, request: Request::Read { name } } => (to, self.read(self.get(name))?),
            Op::Length(Operands { to, a, .. }) if let Some(items) = self.heap.array(self.get(a)) => {
                (to, items.len().into())
            }
            Op::Member(Operands { to, a, b }) | Op::Length(Operands { to, a, b })
                if self.get(a).as_agent().is_some() =>
            {
                (to, self.property(self.get(a), self.get(b))?)
            }
            Op::Item(Operands { to, a, b })
                if let Some(items) = self.heap.array(self.get(a))
                    && let Some(index) = index(self.get(b)) =>
            {
                (to, present(items.get(index).copied()))
            }
            Op::Item(Operands { to, a, b }) if self.get(a).as_agent().is_some() => {
                (to, self.property_name(self.get(b)).and_then(|name| self.property(self.get(a), name))?)
            }
            Op::SetItem { holder, key, from } if self.get(holder).as_agent().is_some() => {
                return self
                    .property_name(self.get(key))
                    .and_then(|name| self.set_property(self.get(holder), name, self.get(from)));
            }
            Op::Item(Operands { to, a, b }) | Op::Member(Operands { to, a, b }) | Op::Length(Operands { to, a, b }) => {
                let (holder, key) = (self.get(a), self.get(b));
                (to, self.store().item(holder, key)?)
            }
            Op::SetMember { holder, name, from } if self.get(holder).as_agent().is_some() => {
                return self.set_property(self.get(holder), self.get(name), self.get(from));
            }
            Op::SetItem { holder, key, from } | Op::SetMember { holder, name: key, from } => {
                let (holder, key, value) = (self.get(holder), self.get(key), self.get(from));
                return self.store().set_item(holder, key, value);
            }
            Op::Random { to } => (to, self.random()?),
            Op::Pure { to, arguments, function } => (to, pure(function, items(self.slots, arguments))?),
            Op::Fold { to, from, function } => (to, self.fold(function, self.get(from))?),
            Op::Builtin { to, arguments, function } => (
                to,
                function(&mut Store { heap: self.heap, pool: self.environment.pool() }, items(self.slots, arguments))?,
            ),
            Op::Request { to, request } => (to, self.request(request)?),
            Op::Unpack { to, from } => return self.unpack(to, self.get(from)),
            Op::Load { to, items, index } => {
                let index = Some(self.get(index)).filter(|index| !index.is_opaque())?;
                (to, present(items.position(index).map(|position| self.get(items.first + position))))
            }
            Op::Store { items, index, from } => (items.first + items.position(self.get(index))?, self.get(from)),
            Op::Jump(target) => return jump_if(true, true, target),
            Op::IfTruthy { a, when, target } => {
                let value = self.get(a);
                return jump_if(
                    number(value).map_or_else(|| self.store().is_true(value), |it| it.abs() > 0.0),
                    when,
                    target,
                );
            }
            Op::IfNullish { a, when, target } => return jump_if(is_nullish(self.get(a)), when, target),
            Op::IfAssigned { a, target } => return jump_if(assigned(self.get(a)).is_some(), true, target),
            Op::IfLess(ref test) => return jump_if(self.compare(test, |a, b| a < b)?, test.when, test.target),
            Op::IfAtMost(ref test) => return jump_if(self.compare(test, |a, b| a <= b)?, test.when, test.target),
            Op::IfEqual(Test { a, b, when, target }) => {
                let (a, b) = (self.get(a), self.get(b));
                let are_numbers = !(a.raw() - b.raw()).is_nan();
                return jump_if(
                    if are_numbers { a.raw() == b.raw() } else { self.store().are_equal(a, b)? },
                    when,
                    target,
                );
            }
            Op::IfIdentical(Test { a, b, when, target }) => {
                return jump_if(are_identical(self.get(a), self.get(b))?, when, target);
            }
            Op::Require(slot) => return assigned(self.get(slot)).map(drop),
            Op::Step => return steps_left.checked_sub(1).map(|left| *steps_left = left),
            Op::Steps(count) => {
                return steps_left.checked_sub(self.get(count).raw() as u32).map(|left| *steps_left = left);
            }
            Op::GiveUp => return None,
        };
        self.slots[usize::from(to)] = value;
        Some(())
    }

    /// Gives the model the measures, and the lists that were changed in place.
    #[inline(always)]
    pub fn finish(&mut self, exports: &mut [Value]) -> Option<()> {
        let are_numbers = self.slots.iter().zip(&*exports).all(|(measure, _)| !measure.raw().is_nan());
        if are_numbers && self.loans.is_empty() { Some(()) } else { self.hand_out(exports) }
    }

    #[inline(never)]
    fn hand_out(&mut self, exports: &mut [Value]) -> Option<()> {
        for (slot, export) in exports.iter_mut().enumerate() {
            if is_local(self.slots[slot]) {
                *export = self.outward(self.slots[slot])?;
            }
        }
        if self.loans.is_empty() { Some(()) } else { self.return_loans() }
    }

    #[inline(never)]
    fn return_loans(&mut self) -> Option<()> {
        for Loan { place, list, array } in std::mem::take(self.loans).into_iter().filter(|_| self.plan.returns_loans) {
            let value = self.outward(array)?;
            if !value.same(list) {
                self.write(place, value)?;
            }
        }
        Some(())
    }

    #[inline(always)]
    fn get(&self, slot: Slot) -> Value {
        self.slots[usize::from(slot)]
    }

    #[inline(always)]
    fn store(&mut self) -> Store<'_> {
        Store { heap: self.heap, pool: self.environment.pool() }
    }

    #[inline(always)]
    fn outward(&mut self, value: Value) -> Option<Value> {
        if is_local(value) { self.store().export(value) } else { Some(value) }
    }

    /// For a function that is NaN whenever an operand is: one look at the result then finds all that is no number.
    #[inline(always)]
    fn compute(&self, operands: &Operands, function: impl Fn(f64, f64) -> f64) -> Option<(Slot, Value)> {
        let (a, b) = (self.get(operands.a), self.get(operands.b));
        let result = function(a.raw(), b.raw());
        Some((operands.to, if result.is_nan() { convert_and_compute(a, b, function)? } else { Value::plain(result) }))
    }

    #[inline(always)]
    fn compare(&mut self, test: &Test, holds: impl Fn(f64, f64) -> bool) -> Option<bool> {
        let (a, b) = (self.get(test.a), self.get(test.b));
        match (number(a), number(b)) {
            (Some(a), Some(b)) => Some(holds(a, b)),
            _ => Some(holds(f64::from(self.store().order(a, b)? as i8), 0.0)),
        }
    }

    // Whatever asks the environment stays out of the loop, which would otherwise prepare for all of it at each start.
    #[inline(never)]
    fn random(&mut self) -> Option<Value> {
        self.answers.log(Ok(self.environment.random().into()))
    }

    #[inline(never)]
    fn fold(&mut self, function: Pure, value: Value) -> Option<Value> {
        Some(if value.is_opaque() { function(&numbers(&mut self.store(), value)?) } else { function(&[value]) }.into())
    }

    #[inline(never)]
    fn property_name(&mut self, key: Value) -> Option<Value> {
        self.store().text(key).filter(|name| is_plain_name(name)).map(|_| key)
    }

    #[inline(never)]
    fn property(&mut self, agent: Value, name: Value) -> Option<Value> {
        self.answers.log(self.environment.property(agent, name, None))
    }

    #[inline(never)]
    fn set_property(&mut self, agent: Value, name: Value, value: Value) -> Option<()> {
        let value = self.outward(value)?;
        self.answers.log(self.environment.property(agent, name, Some(value))).map(drop)
    }

    #[inline(never)]
    fn read(&mut self, name: Value) -> Option<Value> {
        let answer = self.answers.log(self.environment.attribute(name, Access::Read))?;
        if answer.is_list() { self.borrow(Place::Attribute(name.bits()), answer) } else { Some(answer) }
    }

    #[inline(never)]
    fn call(&mut self, site: usize, arguments: Items) -> Option<Value> {
        let given = items(self.slots, arguments);
        let answer = match given.iter().any(|&it| is_local(it)) {
            true => self.call_with_arrays(site, arguments)?,
            false => self.answers.log(self.environment.call(site, given))?,
        };
        if answer.is_list() && self.plan.copies_lists { self.store().import(answer) } else { Some(answer) }
    }

    #[inline(never)]
    fn call_with_arrays(&mut self, site: usize, arguments: Items) -> Option<Value> {
        let given = (arguments.first..arguments.first + arguments.length).map(|slot| self.outward(self.get(slot)));
        let given = given.collect::<Option<Vec<_>>>()?;
        self.answers.log((self.environment as &dyn Environment).call(site, &given))
    }

    #[inline(never)]
    fn request(&mut self, request: Request) -> Option<Value> {
        match request {
            Request::Read { name } => self.read(self.get(name)),
            Request::Variable { site } => {
                let answer = self.answers.log(self.environment.call(site.into(), &[]))?;
                if answer.is_list() { self.borrow(Place::Variable(site), answer) } else { Some(answer) }
            }
            Request::Ask { name } => self.answers.log(self.environment.attribute(self.get(name), Access::Ask)),
            Request::Write { name, from } => self.write(Place::Attribute(self.get(name).bits()), self.get(from)),
            Request::Assign { site, from } => self.write(Place::Variable(site), self.get(from)),
        }
    }

    #[inline(never)]
    fn borrow(&mut self, place: Place, list: Value) -> Option<Value> {
        if !self.plan.copies_lists {
            return Some(list);
        } else if let Some(loan) = self.loans.iter().find(|loan| loan.place == place) {
            return Some(loan.array);
        }
        self.store().import(list).inspect(|&array| self.loans.push(Loan { place, list, array }))
    }

    #[inline(never)]
    fn write(&mut self, place: Place, value: Value) -> Option<Value> {
        let value = self.outward(value)?;
        self.loans.retain(|loan| loan.place != place);
        self.answers.log(match place {
            Place::Attribute(name) => {
                self.environment.attribute(Value::plain(f64::from_bits(name)), Access::Write(value))
            }
            Place::Variable(site) => self.environment.assign(site.into(), value),
        })
    }

    #[inline(never)]
    fn unpack(&mut self, to: Items, array: Value) -> Option<()> {
        let items = self.heap.array(array).filter(|items| items.len() == usize::from(to.length))?;
        items.iter().all(|&item| assigned(item).is_some()).then_some(())?;
        self.slots[to.first.into()..].iter_mut().zip(items).for_each(|(slot, &item)| *slot = item);
        Some(())
    }
}

impl Answers {
    #[inline(always)]
    fn log(&mut self, answer: Result<Value, String>) -> Option<Value> {
        match answer {
            Ok(value) if self.values.len() < self.values.capacity() => {
                self.values.push(value);
                Some(value)
            }
            other => self.log_rare(other),
        }
    }

    #[cold]
    fn log_rare(&mut self, answer: Result<Value, String>) -> Option<Value> {
        let value = answer.map_err(|error| self.error = Some(error)).ok()?;
        self.values.push(value);
        (self.values.len() <= MOST_ANSWERS).then_some(value)
    }
}

#[inline(always)]
fn items(slots: &[Value], items: Items) -> &[Value] {
    &slots[items.first.into()..][..items.length.into()]
}

#[inline(never)]
fn pure(function: Pure, arguments: &[Value]) -> Option<Value> {
    (!arguments.iter().any(|it| it.is_opaque())).then(|| function(arguments).into())
}

#[cold]
#[inline(never)]
fn convert_and_compute(a: Value, b: Value, function: impl Fn(f64, f64) -> f64) -> Option<Value> {
    Some(function(number(a)?, number(b)?).into())
}
