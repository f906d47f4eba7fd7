//! Compiles `a[b]`, `a.b` and `a?.b`, with `P` and `M`, whose items have slots of their own.

use boa_ast::Expression;
use boa_ast::expression::access::{PropertyAccess, PropertyAccessField};
use boa_ast::expression::{Optional, OptionalOperationKind};

use super::builtins;
use super::compiler::Compiler;
use super::literal::is_plain_list;
use super::plan::{Items, Op, Operands, Slot, unassigned};
use super::store::is_plain_name;
use crate::base::value::Value;
use crate::script::syntax::{indexing, member};

impl<'a> Compiler<'a> {
    /// For a reserved name, which nothing can hide.
    pub(super) fn is_named(&self, expression: &Expression, name: &str) -> bool {
        matches!(expression.flatten(), Expression::Identifier(identifier) if self.name(identifier.sym()) == name)
    }

    /// `depth` counts the accesses that are made to its result at once.
    pub(super) fn access(&mut self, access: &'a PropertyAccess, depth: usize) -> Option<Slot> {
        if let Some(site) = self.bare_name(access) {
            return self.library_value(site);
        } else if let Some(name) = self.attribute_name(access) {
            return self.request(super::plan::Request::Read { name });
        } else if member(access).is_some_and(|(array, name)| self.is_named(array, "P") && self.name(name) == "length") {
            return self.slot(f64::from(self.parameters.length).into());
        }
        let PropertyAccess::Simple(simple) = access else { return None };
        match indexing(access) {
            Some((array, index)) if self.is_named(array, "M") => {
                self.value(index).and_then(|index| self.load_measure(index))
            }
            Some((array, index)) if self.is_row(array) => {
                let items = self.row(array)?;
                self.constant_item(items, index).or_else(|| self.value(index).and_then(|index| self.load(items, index)))
            }
            _ => {
                let holder = self.holder(simple.target(), depth + 1)?;
                self.field(holder, simple.field())
            }
        }
    }

    /// What is only looked into. A table of constants is made once, if no part of it can get out as an object.
    pub(super) fn holder(&mut self, expression: &'a Expression, depth: usize) -> Option<Slot> {
        match expression.flatten() {
            name if self.is_named(name, "P") => {
                let arguments = self.parameters;
                self.produce(|to| Op::Builtin { to, arguments, function: builtins::array })
            }
            table if self.constant_depth(table, depth).is_some_and(|levels| levels > 0) => {
                let (a, target) = (self.slot(unassigned())?, self.label()?);
                self.emit(Op::IfAssigned { a, target })?;
                self.value_into(table, a)?;
                self.place(target);
                Some(a)
            }
            inner @ Expression::PropertyAccess(access) if self.constant(inner).is_none() => {
                self.within(inner, |this| this.access(access, depth))
            }
            other => self.value(other),
        }
    }

    fn field(&mut self, holder: Slot, field: &'a PropertyAccessField) -> Option<Slot> {
        match field {
            PropertyAccessField::Expr(key) => {
                let (a, b) = (self.keep_during(holder, key)?, self.value(key)?);
                self.produce(|to| Op::Item(Operands { to, a, b }))
            }
            PropertyAccessField::Const(name) => self.member_of(holder, self.text(name.sym())?),
        }
    }

    pub(super) fn member_of(&mut self, a: Slot, name: &str) -> Option<Slot> {
        let (op, b): (fn(Operands) -> Op, _) =
            (if name == "length" { Op::Length } else { Op::Member }, self.member_name(name)?);
        self.produce(|to| op(Operands { to, a, b }))
    }

    pub(super) fn member_name(&mut self, name: &str) -> Option<Slot> {
        is_plain_name(name).then(|| self.pooled(name.into()))?
    }

    pub(super) fn optional(&mut self, optional: &'a Optional) -> Option<Slot> {
        // A bare name may go on through the chain, which only boa's form of it follows.
        if matches!(optional.target(), Expression::Identifier(name) if self.site(name).is_some_and(|it| !it.1.members.is_empty()))
        {
            return None;
        }
        let (result, target, mut a) = (self.temporary()?, self.label()?, self.value(optional.target())?);
        self.put(Value::UNDEFINED, result)?;
        for link in optional.chain() {
            let OptionalOperationKind::SimplePropertyAccess { field } = link.kind() else { return None };
            if link.shorted() {
                self.emit(Op::IfNullish { a, when: true, target })?;
            }
            a = self.field(a, field)?;
        }
        self.copy(a, result)?;
        self.place(target);
        Some(result)
    }

    /// Whether an array needs no place on the heap when it is only looked into where it is written.
    pub(super) fn is_row(&self, array: &Expression) -> bool {
        let is_flat = |items: &[Option<Expression>]| {
            is_plain_list(items)
                && items
                    .iter()
                    .flatten()
                    .all(|item| !matches!(item, Expression::ArrayLiteral(_) | Expression::ObjectLiteral(_)))
        };
        self.is_named(array, "P") || matches!(array.flatten(), Expression::ArrayLiteral(list) if is_flat(list.as_ref()))
    }

    pub(super) fn row(&mut self, array: &'a Expression) -> Option<Items> {
        match array.flatten() {
            Expression::ArrayLiteral(list) => self.in_a_row(list.as_ref().iter().flatten()),
            _ => Some(self.parameters),
        }
    }

    pub(super) fn constant_item(&self, items: Items, index: &Expression) -> Option<Slot> {
        items.position(self.constant(index)?).map(|position| items.first + position)
    }

    /// Code that never reads `M` writes it just the same when run again; other code needs it saved.
    pub(super) fn load_measure(&mut self, index: Slot) -> Option<Slot> {
        self.overwritten.extend(0..self.measures.length);
        self.load(self.measures, index)
    }

    fn load(&mut self, items: Items, index: Slot) -> Option<Slot> {
        self.produce(|to| Op::Load { to, items, index })
    }

    /// `M = value`, for a new array with one item for each measure.
    pub(super) fn replace_measures(&mut self, value: &'a Expression) -> Option<()> {
        // The caller of a function may be about to assign an item of the old `M`.
        (self.frame.result.is_none() && self.is_new_array(value)).then_some(())?;
        match value.flatten() {
            Expression::ArrayLiteral(list) if is_plain_list(list.as_ref()) => {
                let items = self.row(value).filter(|items| items.length == self.measures.length)?;
                (0..items.length).try_for_each(|index| self.copy(items.first + index, index))
            }
            _ => self.value(value).and_then(|from| self.emit(Op::Unpack { to: self.measures, from })),
        }
    }

    /// Whether nothing else can hold the array that it gives.
    fn is_new_array(&self, value: &Expression) -> bool {
        match value.flatten() {
            Expression::ArrayLiteral(_) => true,
            Expression::Conditional(choice) => {
                self.is_new_array(choice.if_true()) && self.is_new_array(choice.if_false())
            }
            Expression::PropertyAccess(access) if let Some((Expression::ArrayLiteral(rows), _)) = indexing(access) => {
                rows.as_ref().iter().all(|row| matches!(row, Some(Expression::ArrayLiteral(_))))
            }
            Expression::Call(call) if let Expression::PropertyAccess(method) = call.function() => member(method)
                .is_some_and(|(_, name)| matches!(self.name(name), "map" | "filter" | "slice" | "concat" | "from")),
            _ => false,
        }
    }
}
