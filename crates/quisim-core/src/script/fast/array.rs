//! Compiles `P`, `M`, array literals and their items.

use boa_ast::Expression;
use boa_ast::expression::access::PropertyAccess;
use boa_ast::expression::literal::ArrayLiteral;

use super::compiler::{Array, Binding, Compiler};
use super::plan::{Items, Op, Slot};
use crate::script::syntax::{indexing, member};

impl<'a> Compiler<'a> {
    /// For a reserved name, which nothing can hide.
    pub(super) fn is_named(&self, expression: &Expression, name: &str) -> bool {
        matches!(expression.flatten(), Expression::Identifier(identifier) if self.name(identifier.sym()) == name)
    }

    /// `array[index]` or `array.length`.
    pub(super) fn item_of(&mut self, access: &'a PropertyAccess) -> Option<Slot> {
        if let Some((array, _)) = member(access).filter(|(_, name)| self.name(*name) == "length") {
            let length = self.array(array)?.items.length;
            return self.slot(f64::from(length).into());
        }
        let (array, index) = indexing(access)?;
        if self.is_named(array, "M") {
            let index = self.value(index)?;
            return self.load_measure(index);
        }
        let Array { items, width: None } = self.array(array)? else { return None };
        self.constant_item(items, index).or_else(|| {
            let index = self.value(index)?;
            self.load(items, index)
        })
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
        let to = self.temporary()?;
        self.emit(Op::Load { to, items, index }).map(|()| to)
    }

    /// `M = value`, for a new array with one item for each measure.
    pub(super) fn replace_measures(&mut self, value: &'a Expression) -> Option<()> {
        let outermost = match value.flatten() {
            Expression::PropertyAccess(access) => indexing(access)?.0,
            other => other,
        };
        // The caller of a function may be about to assign an item of the old `M`.
        if self.frame.result.is_some() || !matches!(outermost.flatten(), Expression::ArrayLiteral(_)) {
            return None;
        }
        let Array { items, width: None } = self.array(value)? else { return None };
        (items.length == self.measures.length).then_some(())?;
        (0..items.length).try_for_each(|index| self.copy(items.first + index, index))
    }

    pub(super) fn is_array(&self, expression: &Expression) -> bool {
        match expression.flatten() {
            Expression::Identifier(name) if !self.is_named(expression, "P") => {
                matches!(self.local(name.sym()).or(self.globals.get(&name.sym()).copied()), Some(Binding::Array(_)))
            }
            other => matches!(other, Expression::Identifier(_) | Expression::ArrayLiteral(_)),
        }
    }

    pub(super) fn array(&mut self, expression: &'a Expression) -> Option<Array> {
        match expression.flatten() {
            name if self.is_named(name, "P") => Some(Array { items: self.parameters, width: None }),
            Expression::Identifier(name) if let Binding::Array(array) = self.lookup(name.sym())? => Some(array),
            Expression::ArrayLiteral(literal) => self.array_literal(literal),
            Expression::PropertyAccess(access) => {
                let (table, index) = indexing(access)?;
                let Array { items: rows, width } = self.nested(|this| this.array(table))?;
                let (to, index) = (self.items(width?.into())?, self.value(index)?);
                self.emit(Op::LoadRow { to, rows, index })?;
                Some(Array { items: to, width: None })
            }
            _ => None,
        }
    }

    pub(super) fn array_literal(&mut self, literal: &'a ArrayLiteral) -> Option<Array> {
        let length = literal.as_ref().len().try_into().ok()?;
        let rows: Option<Vec<&[Option<Expression>]>> = literal.as_ref().iter().map(row).collect();
        let (width, cells): (_, Vec<_>) = match rows {
            Some(rows) if !rows.is_empty() && rows.iter().all(|row| row.len() == rows[0].len()) => {
                (Some(rows[0].len().try_into().ok()?), rows.into_iter().flatten().collect())
            }
            _ => (None, literal.as_ref().iter().collect()),
        };
        let first = self.items(cells.len())?.first;
        for (cell, slot) in cells.into_iter().zip(first..) {
            let cell = cell.as_ref()?;
            match self.constant(cell) {
                Some(constant) => self.slots[usize::from(slot)] = constant,
                None => self.value_into(cell, slot)?,
            }
        }
        Some(Array { items: Items { first, length }, width })
    }
}

fn row(item: &Option<Expression>) -> Option<&[Option<Expression>]> {
    if let Some(Expression::ArrayLiteral(row)) = item { Some(row.as_ref()) } else { None }
}
