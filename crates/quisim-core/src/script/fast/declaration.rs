//! Compiles declarations, and the patterns that take arrays and objects apart.

use boa_ast::declaration::{self, LexicalDeclaration, Variable, VariableList};
use boa_ast::expression::Identifier;
use boa_ast::pattern::{ArrayPatternElement, ObjectPatternElement, Pattern};
use boa_ast::property::PropertyName;
use boa_interner::Sym;

use super::builtins;
use super::compiler::{Binding, Compiler, Scope};
use super::plan::{Op, Operands, Slot};
use crate::base::value::Value;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Keyword {
    Const,
    Let,
    /// Or none at all: the name is assigned.
    Var,
}

pub(super) fn simple_name(variable: &Variable) -> Option<Sym> {
    match variable.binding() {
        declaration::Binding::Identifier(name) => Some(name.sym()),
        declaration::Binding::Pattern(_) => None,
    }
}

impl<'a> Compiler<'a> {
    pub(super) fn pending(&self, names: Vec<Sym>) -> Option<Scope<'a>> {
        names.into_iter().map(|name| Some((self.unreserved(name)?, Binding::Pending))).collect()
    }

    pub(super) fn lexical(&mut self, lexical: &'a LexicalDeclaration) -> Option<()> {
        let (LexicalDeclaration::Const(variables) | LexicalDeclaration::Let(variables)) = lexical else { return None };
        for variable in variables.as_ref() {
            if let Some(closure) = variable.init().and_then(|value| self.closure(value)) {
                self.declare(simple_name(variable)?, Binding::Function(closure))?;
                continue;
            }
            let slot = self.temporary()?;
            match (variable.init(), variable.binding()) {
                (Some(value), declaration::Binding::Pattern(_)) => {
                    self.holder(value, 0).and_then(|from| self.copy(from, slot))?
                }
                (Some(value), _) => self.value_into(value, slot)?,
                (None, _) => self.put(Value::UNDEFINED, slot)?,
            }
            self.bind(variable.binding(), slot, if lexical.is_const() { Keyword::Const } else { Keyword::Let })?;
        }
        Some(())
    }

    pub(super) fn vars(&mut self, variables: &'a VariableList) -> Option<()> {
        variables.as_ref().iter().try_for_each(|variable| self.var(variable))
    }

    pub(super) fn var(&mut self, variable: &'a Variable) -> Option<()> {
        match (simple_name(variable), variable.init()) {
            (Some(name), value) => {
                self.writable(name).and_then(|slot| value.map_or(Some(()), |it| self.value_into(it, slot)))
            }
            (None, value) => {
                let from = self.holder(value?, 0).and_then(|from| self.saved(from))?;
                self.bind(variable.binding(), from, Keyword::Var)
            }
        }
    }

    fn declare(&mut self, name: Sym, binding: Binding<'a>) -> Option<()> {
        matches!(self.innermost_scope().insert(name, binding)?, Binding::Pending).then_some(())
    }

    /// The slot is given up to the name.
    pub(super) fn bind(&mut self, binding: &'a declaration::Binding, slot: Slot, keyword: Keyword) -> Option<()> {
        match binding {
            declaration::Binding::Identifier(name) => self.bind_name(name, slot, keyword),
            declaration::Binding::Pattern(pattern) => self.destructure(pattern, slot, keyword),
        }
    }

    pub(super) fn bind_name(&mut self, name: &Identifier, slot: Slot, keyword: Keyword) -> Option<()> {
        match keyword {
            Keyword::Const => self.declare(name.sym(), Binding::Constant(slot)),
            Keyword::Let => self.declare(name.sym(), Binding::Variable(slot)),
            Keyword::Var => self.named_place(name).and_then(|place| self.assign_slot(place, slot)),
        }
    }

    pub(super) fn destructure(&mut self, pattern: &'a Pattern, from: Slot, keyword: Keyword) -> Option<()> {
        match pattern {
            Pattern::Array(pattern) => {
                let a = self.builtin(builtins::require_array, &[from])?;
                pattern.bindings().iter().enumerate().try_for_each(|(index, element)| {
                    let place = match element {
                        ArrayPatternElement::PropertyAccess { access, default_init: None } => {
                            Some(self.place_within(access)?)
                        }
                        _ => None,
                    };
                    let b = self.slot(index.into())?;
                    let item = self.produce(|to| Op::Item(Operands { to, a, b }))?;
                    match element {
                        ArrayPatternElement::Elision => Some(()),
                        ArrayPatternElement::SingleName { ident, default_init: None } => {
                            self.bind_name(ident, item, keyword)
                        }
                        ArrayPatternElement::Pattern { pattern, default_init: None } => {
                            self.destructure(pattern, item, keyword)
                        }
                        _ => self.assign_slot(place?, item),
                    }
                })
            }
            Pattern::Object(pattern) if pattern.bindings().is_empty() => None,
            Pattern::Object(pattern) => pattern.bindings().iter().try_for_each(|element| {
                let ObjectPatternElement::SingleName { name: PropertyName::Literal(name), ident, default_init: None } =
                    element
                else {
                    return None;
                };
                let is_word = |name: &&str| name.starts_with(char::is_alphabetic) && *name != "Infinity";
                let value = self.member_of(from, self.text(name.sym()).filter(is_word)?)?;
                self.bind_name(ident, value, keyword)
            }),
        }
    }
}
