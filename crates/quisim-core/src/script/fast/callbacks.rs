//! Compiles the methods of arrays that take a function, as loops with that function inlined.

use boa_ast::Expression;
use boa_ast::expression::literal::PropertyDefinition;
use boa_ast::expression::operator::binary::{ArithmeticOp, BinaryOp};
use boa_ast::property::PropertyName;
use boa_ast::{Statement, StatementListItem};
use boa_interner::Sym;

use super::builtins;
use super::compiler::{Binding, Closure, Compiler};
use super::declaration::simple_name;
use super::plan::{Op, Operands, Slot, Test};
use crate::base::value::Value;
use crate::script::syntax::{indexing, member};

pub(super) const METHODS: [&str; 9] =
    ["forEach", "map", "filter", "reduce", "some", "every", "find", "findIndex", "sort"];

impl<'a> Compiler<'a> {
    /// A function that is written in place, or named.
    fn callback(&mut self, expression: &'a Expression) -> Option<Closure<'a>> {
        match expression.flatten() {
            Expression::Identifier(name) if let Binding::Function(closure) = self.lookup(name.sym())? => Some(closure),
            other => self.closure(other),
        }
    }

    pub(super) fn method_with_callback(
        &mut self,
        receiver: &'a Expression,
        name: &str,
        arguments: &'a [Expression],
    ) -> Option<Slot> {
        let (callback, start) = match (name, arguments) {
            ("sort", [comparison]) => return self.sort(receiver, comparison),
            (_, [callback]) => (self.callback(callback)?, None),
            ("reduce", [callback, start]) => (self.callback(callback)?, Some(start)),
            _ => return None,
        };
        // The array itself, as a further argument, would let a copy of `P` be changed.
        (callback.parameters.as_ref().len() <= 2 + usize::from(name == "reduce")).then_some(())?;
        let array = self.holder(receiver, 0).and_then(|array| self.builtin(builtins::require_array, &[array]))?;
        let (result, end, mut first) = (self.temporary()?, self.label()?, 0.0);
        let initial = match (name, start) {
            (_, Some(start)) => self.value(start)?,
            ("reduce", None) => {
                first = 1.0;
                let (zero, length, target) = (self.slot(Value::ZERO)?, self.member_of(array, "length")?, self.label()?);
                self.emit(Op::IfTruthy { a: length, when: true, target })?;
                self.emit(Op::GiveUp)?;
                self.place(target);
                self.builtin(builtins::dense_item, &[array, zero])?
            }
            ("map" | "filter", _) => self.builtin(builtins::array, &[])?,
            ("some" | "every", _) => self.slot((name == "every").into())?,
            ("findIndex", _) => self.slot(Value::plain(-1.0))?,
            _ => self.slot(Value::UNDEFINED)?,
        };
        self.copy(initial, result)?;
        let length = self.member_of(array, "length")?;
        self.count_up(first, length, |this, index| {
            let (item, answer, next) =
                (this.builtin(builtins::dense_item, &[array, index])?, this.temporary()?, this.label()?);
            let given = [result, item, index];
            this.inline(callback, &given[usize::from(name != "reduce")..], answer)?;
            if !matches!(name, "forEach" | "map" | "reduce") {
                this.emit(Op::IfTruthy { a: answer, when: name == "every", target: next })?;
            }
            match name {
                "forEach" => {}
                "reduce" => this.copy(answer, result)?,
                "map" | "filter" => {
                    _ = this.builtin(builtins::push, &[result, if name == "map" { answer } else { item }])?
                }
                _ => {
                    let truth = this.slot((name == "some").into())?;
                    this.copy(
                        match name {
                            "find" => item,
                            "findIndex" => index,
                            _ => truth,
                        },
                        result,
                    )?;
                    this.emit(Op::Jump(end))?;
                }
            }
            this.place(next);
            Some(())
        })?;
        self.place(end);
        Some(result)
    }

    /// `Array.from({ length: n }, make)`.
    pub(super) fn array_from(&mut self, arguments: &'a [Expression]) -> Option<Slot> {
        let [Expression::ObjectLiteral(shape), make] = arguments else { return None };
        let [PropertyDefinition::Property(PropertyName::Literal(key), length)] = shape.properties() else {
            return None;
        };
        let (make, length) = (self.callback(make).filter(|_| self.name(key.sym()) == "length")?, self.value(length)?);
        let array = self.builtin(builtins::function("", "Array")?, &[length])?;
        let (length, nothing) = (self.member_of(array, "length")?, self.slot(Value::UNDEFINED)?);
        self.count_up(0.0, length, |this, key| {
            let from = this.temporary()?;
            this.inline(make, &[nothing, key], from)?;
            this.emit(Op::SetItem { holder: array, key, from })
        })?;
        Some(array)
    }

    /// Runs `round` for each index from `first` to below `end`.
    fn count_up(&mut self, first: f64, end: Slot, round: impl FnOnce(&mut Self, Slot) -> Option<()>) -> Option<()> {
        let (index, one, start, done) =
            (self.temporary()?, self.slot(Value::plain(1.0))?, self.label()?, self.label()?);
        self.put(first.into(), index)?;
        self.place(start);
        self.emit(Op::IfLess(Test { a: index, b: end, when: false, target: done }))?;
        round(self, index)?;
        self.emit(Op::Add(Operands { to: index, a: index, b: one }))?;
        self.emit(Op::Jump(start))?;
        self.place(done);
        Some(())
    }

    /// Only by a difference such as `a.due - b.due`: with any other comparison the order may depend on the algorithm.
    fn sort(&mut self, receiver: &'a Expression, comparison: &'a Expression) -> Option<Slot> {
        let Closure { parameters, body, .. } = self.callback(comparison).filter(|it| it.parameters.is_simple())?;
        let ([a, b], [StatementListItem::Statement(statement)]) = (parameters.as_ref(), body.statements()) else {
            return None;
        };
        let Statement::Return(result) = &**statement else { return None };
        let Expression::Binary(difference) = result.target()?.flatten() else { return None };
        let ((left, path), (right, other_path)) = (self.path(difference.lhs())?, self.path(difference.rhs())?);
        let names = (simple_name(a.variable())?, simple_name(b.variable())?);
        let is_by_key =
            difference.op() == BinaryOp::Arithmetic(ArithmeticOp::Sub) && path == other_path && left != right;
        (is_by_key && (names == (left, right) || names == (right, left))).then_some(())?;

        self.changes_objects = true;
        let array = self.value(receiver).and_then(|array| self.builtin(builtins::require_array, &[array]))?;
        let (keys, length) = (self.builtin(builtins::array, &[])?, self.member_of(array, "length")?);
        let sign = self.slot(Value::plain(if names.0 == left { 1.0 } else { -1.0 }))?;
        self.count_up(0.0, length, |this, index| {
            let item = this.builtin(builtins::dense_item, &[array, index])?;
            let key = path.iter().try_fold(item, |a, step| match *step {
                Step::Member(name) => this.member_of(a, this.text(name)?),
                Step::Index(index) => {
                    this.slot(index.into()).and_then(|b| this.produce(|to| Op::Item(Operands { to, a, b })))
                }
            })?;
            let key = this.produce(|to| Op::Multiply(Operands { to, a: key, b: sign }))?;
            this.builtin(builtins::push, &[keys, key]).map(drop)
        })?;
        let comparisons = self.builtin(builtins::sort_by_keys, &[array, keys])?;
        self.emit(Op::Steps(comparisons)).map(|()| array)
    }

    /// The name that a chain such as `a.times[0]` begins with, and the steps from there.
    fn path(&self, expression: &Expression) -> Option<(Sym, Vec<Step>)> {
        let access = match expression.flatten() {
            Expression::Identifier(name) => return Some((name.sym(), Vec::new())),
            Expression::PropertyAccess(access) => access,
            _ => return None,
        };
        let (holder, step) = match indexing(access) {
            Some((holder, index)) => {
                (holder, Step::Index(Some(self.constant(index)?.raw()).filter(|it| !it.is_nan())?))
            }
            None => member(access).map(|(holder, name)| (holder, Step::Member(name)))?,
        };
        let (name, mut steps) = self.path(holder)?;
        steps.push(step);
        Some((name, steps))
    }
}

#[derive(PartialEq)]
enum Step {
    Member(Sym),
    Index(f64),
}
