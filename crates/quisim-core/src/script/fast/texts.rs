//! Compiles texts and lists as values, which only formulas and Assigns have.

use boa_ast::Expression;
use boa_ast::expression::Call;
use boa_ast::expression::access::PropertyAccess;
use boa_ast::expression::literal::{ArrayLiteral, LiteralKind};

use super::compiler::Compiler;
use super::plan::{Op, Operands, Slot, Test};
use super::pooled::Pooled;
use crate::base::value::{Datum, Pool, Value};
use crate::script::limits::DATA_DEPTH;
use crate::script::syntax::{indexing, member};

impl<'a> Compiler<'a> {
    /// Emits what has to come before an operation whose operands may be texts or lists, and gives what is left to do.
    pub(super) fn guard(&mut self, op: Op) -> Option<Op> {
        match op {
            Op::Add(it) | Op::Subtract(it) | Op::Multiply(it) | Op::Divide(it) | Op::Min(it) | Op::Max(it) => {
                self.require_plain([it.a, it.b])?;
            }
            Op::Apply(it, _) => self.require_plain([it.a, it.b])?,
            Op::IfLess(test) | Op::IfAtMost(test) => self.require_plain([test.a, test.b])?,
            Op::Pure { arguments, .. } => self.require_plain(arguments.first..arguments.first + arguments.length)?,
            Op::Load { index, .. } | Op::LoadRow { index, .. } => self.require_plain([index])?,
            Op::IfTruthy { a: from, when, target } => {
                let to = self.temporary()?;
                self.emit(Op::Pooled(Pooled::Truth { to, from }))?;
                return Some(Op::IfTruthy { a: to, when, target });
            }
            Op::IfEqual(test) if self.is_number(test.a) || self.is_number(test.b) => {
                self.require_plain([test.a, test.b])?;
            }
            Op::IfEqual(test) => return self.compare(Pooled::Equal, test),
            Op::IfIdentical(test) if !self.is_number(test.a) && !self.is_number(test.b) => {
                return self.compare(Pooled::Identical, test);
            }
            _ => {}
        }
        Some(op)
    }

    /// Only a constant's slot starts with a number.
    fn is_number(&self, slot: Slot) -> bool {
        !self.slots[usize::from(slot)].raw().is_nan()
    }

    fn require_plain(&mut self, slots: impl IntoIterator<Item = Slot>) -> Option<()> {
        slots
            .into_iter()
            .try_for_each(|slot| if self.is_number(slot) { Some(()) } else { self.emit(Op::RequirePlain(slot)) })
    }

    fn compare(&mut self, comparison: fn(Operands) -> Pooled, Test { a, b, when, target }: Test) -> Option<Op> {
        let to = self.temporary()?;
        self.emit(Op::Pooled(comparison(Operands { to, a, b })))?;
        Some(Op::IfTruthy { a: to, when, target })
    }

    pub(super) fn pooled(&mut self, datum: Datum) -> Option<Slot> {
        let slot = self.temporary().filter(|_| self.takes_texts)?;
        self.constants.push((slot, datum));
        Some(slot)
    }

    /// A constant, which may be a text or a list.
    pub(super) fn datum(&self, expression: &Expression, depth: usize) -> Option<Datum> {
        match expression.flatten() {
            Expression::Literal(literal) if let LiteralKind::String(text) = literal.kind() => {
                Some(Datum::Text(self.text(*text)?.into()))
            }
            Expression::ArrayLiteral(list) if depth < DATA_DEPTH => {
                let items = list.as_ref().iter().map(|item| self.datum(item.as_ref()?, depth + 1));
                items.collect::<Option<_>>().map(Datum::List)
            }
            other => self.constant(other).map(|value| Pool::default().datum(value)),
        }
    }

    pub(super) fn list(&mut self, literal: &'a ArrayLiteral) -> Option<Slot> {
        let (items, to) = (self.items(literal.as_ref().len())?, self.temporary().filter(|_| self.takes_texts)?);
        for (item, slot) in literal.as_ref().iter().zip(items.first..) {
            self.value_into(item.as_ref()?, slot)?;
        }
        self.emit(Op::Pooled(Pooled::List { to, items })).map(|()| to)
    }

    /// Whether an array needs no place in the pool, since it is only looked into where it is written.
    pub(super) fn is_row_of_slots(&self, array: &Expression) -> bool {
        let is_row = |item: &Option<Expression>| matches!(item, Some(Expression::ArrayLiteral(_)));
        matches!(array.flatten(), Expression::ArrayLiteral(literal) if !literal.as_ref().iter().any(is_row))
    }

    /// `list[index]` or `list.length`.
    pub(super) fn item_of_list(&mut self, access: &'a PropertyAccess) -> Option<Slot> {
        let to = self.temporary()?;
        let operation = match (indexing(access), member(access)) {
            (Some((array, _)), _) if self.is_row_of_slots(array) => return self.item_of(access),
            (Some((list, index)), _) => {
                Pooled::Item(Operands { to, a: self.value_before(list, index)?, b: self.value(index)? })
            }
            (_, Some((list, name))) if self.name(name) == "length" => Pooled::Length { to, from: self.value(list)? },
            _ => return None,
        };
        self.emit(Op::Pooled(operation)).map(|()| to)
    }

    /// `list.indexOf(x)` or `list.includes(x)`.
    pub(super) fn search(&mut self, call: &'a Call, to: Slot) -> Option<()> {
        let (Expression::PropertyAccess(access), [sought]) = (call.function(), call.args()) else { return None };
        let (list, method) = member(access).filter(|_| self.takes_texts)?;
        let (a, b, position) = (self.value_before(list, sought)?, self.value(sought)?, self.temporary()?);
        self.emit(Op::Pooled(Pooled::Position(Operands { to: position, a, b })))?;
        match self.name(method) {
            "indexOf" => self.copy(position, to),
            "includes" => {
                let (b, target) = (self.slot(Value::ZERO)?, self.label()?);
                self.put(Value::FALSE, to)?;
                self.emit(Op::IfLess(Test { a: position, b, when: true, target }))?;
                self.put(Value::TRUE, to)?;
                self.place(target);
                Some(())
            }
            _ => None,
        }
    }
}
