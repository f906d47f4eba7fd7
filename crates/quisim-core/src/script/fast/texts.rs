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
    pub(super) fn pooled(&mut self, datum: Datum) -> Option<Slot> {
        self.takes_texts.then(|| self.name_slot(datum))?
    }

    /// For a text that only the environment gets to see.
    pub(super) fn name_slot(&mut self, datum: Datum) -> Option<Slot> {
        let slot = self.temporary()?;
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
