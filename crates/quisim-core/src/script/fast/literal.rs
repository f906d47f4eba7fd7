//! Compiles the literals of texts, arrays and objects.

use boa_ast::Expression;
use boa_ast::expression::literal::{LiteralKind, ObjectLiteral, PropertyDefinition, TemplateElement, TemplateLiteral};
use boa_ast::property::PropertyName;

use super::builtins;
use super::compiler::Compiler;
use super::heap::is_null;
use super::plan::{Items, Op, Operands, Slot};
use crate::base::value::{Datum, Pool};
use crate::script::limits::DATA_DEPTH;

/// A larger array of constants comes from the pool, since there are only so many slots.
const MOST_CONSTANT_SLOTS: usize = 64;

/// Whether an array has neither holes nor `...`.
pub(super) fn is_plain_list(items: &[Option<Expression>]) -> bool {
    items.iter().all(|item| !matches!(item, None | Some(Expression::Spread(_))))
}

impl<'a> Compiler<'a> {
    /// A constant, which may be a text or a list.
    pub(super) fn datum(&self, expression: &Expression, depth: usize) -> Option<Datum> {
        match expression.flatten() {
            Expression::Literal(literal) if let LiteralKind::String(text) = literal.kind() => {
                Some(self.text(*text)?.into())
            }
            Expression::ArrayLiteral(list) if depth < DATA_DEPTH => list
                .as_ref()
                .iter()
                .map(|item| self.datum(item.as_ref()?, depth + 1))
                .collect::<Option<_>>()
                .map(Datum::List),
            other => self.constant(other).filter(|value| !is_null(*value)).map(|value| Pool::default().datum(value)),
        }
    }

    pub(super) fn constant_text(&self, expression: &Expression) -> Option<Datum> {
        matches!(expression.flatten(), Expression::Literal(_))
            .then(|| self.datum(expression, 0))?
            .filter(|it| matches!(it, Datum::Text(_)))
    }

    /// How deeply arrays and objects are nested in a constant. `None` for anything else, and beyond `most`.
    pub(super) fn constant_depth(&self, expression: &Expression, most: usize) -> Option<usize> {
        let deepest = |items: Vec<Option<&Expression>>| {
            let inner = most.checked_sub(1)?;
            items.into_iter().try_fold(1, |deepest, item| Some(deepest.max(1 + self.constant_depth(item?, inner)?)))
        };
        match expression.flatten() {
            Expression::ArrayLiteral(list) => deepest(list.as_ref().iter().map(Option::as_ref).collect()),
            Expression::ObjectLiteral(object) => {
                deepest(Vec::from_iter(object.properties().iter().map(|property| match property {
                    PropertyDefinition::Property(PropertyName::Computed(key), _) if self.constant(key).is_none() => {
                        None
                    }
                    PropertyDefinition::Property(_, value) => Some(value),
                    _ => None,
                })))
            }
            other => (self.constant(other).is_some() || self.constant_text(other).is_some()).then_some(0),
        }
    }

    /// Evaluates into consecutive slots.
    pub(super) fn in_a_row(&mut self, values: impl Iterator<Item = &'a Expression> + Clone) -> Option<Items> {
        let items = self.items(values.clone().count())?;
        values.zip(items.first..).try_for_each(|(value, slot)| self.initialise(value, slot)).map(|()| items)
    }

    /// For a slot that nothing else writes.
    pub(super) fn initialise(&mut self, value: &'a Expression, slot: Slot) -> Option<()> {
        match (self.constant(value), self.constant_text(value)) {
            (Some(constant), _) => self.slots[usize::from(slot)] = constant,
            (_, Some(text)) => self.constants.push((slot, text)),
            _ => self.value_into(value, slot)?,
        }
        Some(())
    }

    pub(super) fn array_literal(&mut self, literal: &'a Expression, items: &'a [Option<Expression>]) -> Option<Slot> {
        if let Some(list) = self.datum(literal, 0).filter(|list| list.leaves().len() > MOST_CONSTANT_SLOTS) {
            let list = self.pooled(list)?;
            return self.builtin(|store, all| store.import(all[0]), &[list]);
        }
        items.iter().all(Option::is_some).then(|| self.array_of(items.iter().flatten()))?
    }

    /// Some of the items may have `...` before them.
    pub(super) fn array_of(&mut self, items: impl Iterator<Item = &'a Expression> + Clone) -> Option<Slot> {
        let is_single = |item: &&Expression| !matches!(item, Expression::Spread(_));
        let arguments = self.in_a_row(items.clone().take_while(is_single))?;
        let array = self.produce(|to| Op::Builtin { to, arguments, function: builtins::array })?;
        for item in items.skip_while(is_single) {
            let (function, more): (builtins::Builtin, _) = match item {
                Expression::Spread(spread) => (builtins::extend, self.holder(spread.target(), 0)?),
                single => (builtins::push, self.value(single)?),
            };
            self.builtin(function, &[array, more])?;
        }
        Some(array)
    }

    pub(super) fn object_literal(&mut self, literal: &'a ObjectLiteral) -> Option<Slot> {
        let arguments = self.items(2 * literal.properties().len())?;
        for (property, key) in literal.properties().iter().zip((arguments.first..).step_by(2)) {
            match property {
                PropertyDefinition::IdentifierReference(name)
                | PropertyDefinition::Property(PropertyName::Literal(name), _) => {
                    self.constants.push((key, self.text(name.sym())?.into()));
                }
                PropertyDefinition::Property(PropertyName::Computed(computed), _) => self.initialise(computed, key)?,
                _ => return None,
            }
            match property {
                PropertyDefinition::IdentifierReference(name) => {
                    self.named_value(name).and_then(|from| self.copy(from, key + 1))?
                }
                PropertyDefinition::Property(_, value) => self.initialise(value, key + 1)?,
                _ => return None,
            }
        }
        self.produce(|to| Op::Builtin { to, arguments, function: builtins::object })
    }

    pub(super) fn template(&mut self, template: &'a TemplateLiteral) -> Option<Slot> {
        let start = self.pooled("".into())?;
        template.elements().iter().try_fold(start, |a, element| {
            let b = match element {
                TemplateElement::String(text) if self.text(*text)?.is_empty() => return Some(a),
                TemplateElement::String(text) => self.pooled(self.text(*text)?.into())?,
                TemplateElement::Expr(value) => self.value(value)?,
            };
            self.produce(|to| Op::Add(Operands { to, a, b }))
        })
    }
}
