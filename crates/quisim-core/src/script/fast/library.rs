//! Compiles uses of the function library.

use boa_ast::Expression;
use boa_ast::expression::Identifier;

use super::compiler::Compiler;
use super::plan::{Items, Op, Request, Slot, Test};

use crate::base::value::{Datum, Value};
use crate::script::library::Action;
use crate::script::library::{AgentCall, Law, Section};
use crate::script::sites::Site;

impl<'a> Compiler<'a> {
    /// The site that a name stands for, with its number.
    pub(super) fn site(&self, name: &Identifier) -> Option<(u16, &'a Site)> {
        let index = *self.site_numbers.get(&std::ptr::from_ref(name))?;
        Some((index.try_into().ok()?, &self.sites[index]))
    }

    /// A value such as `TIME`, or a bare name.
    pub(super) fn library_value(&mut self, site: (u16, &'a Site)) -> Option<Slot> {
        if site.1.function.agent_call() == Some(AgentCall::Oneself) {
            return self.oneself();
        } else if let Some(site) = self.variable_site(site.1) {
            return self.request(Request::Variable { site });
        }
        let to = self.temporary().filter(|_| site.1.function.is_value())?;
        self.library_call(site, &[], to).map(|()| to)
    }

    pub(super) fn library_call(
        &mut self,
        (number, site): (u16, &'a Site),
        arguments: &'a [Expression],
        to: Slot,
    ) -> Option<()> {
        match (site.function.action, arguments) {
            (Action::Entity, _) => None,
            // The environment is given term after term, and answers `undefined` while it wants another.
            (_, [term]) if site.may_run => {
                let (result, again, given) = (self.temporary()?, self.label()?, self.items(1)?);
                self.emit(Op::Call { to: result, site: number, arguments: Items { first: 0, length: 0 } })?;
                self.place(again);
                self.value_into(term, given.first)?;
                self.emit(Op::Call { to: result, site: number, arguments: given })?;
                let b = self.slot(Value::UNDEFINED)?;
                self.emit(Op::IfIdentical(Test { a: result, b, when: true, target: again }))?;
                self.copy(result, to)
            }
            (Action::If, [condition, then, otherwise]) => {
                self.either(condition, |this| this.value_into(then, to), |this| this.value_into(otherwise, to))
            }
            (Action::ActiveInitial, [active, initial]) => {
                let (is_starting, target, end) = (self.temporary()?, self.label()?, self.label()?);
                self.emit(Op::Call { to: is_starting, site: number, arguments: Items { first: 0, length: 0 } })?;
                self.emit(Op::IfTruthy { a: is_starting, when: true, target })?;
                self.value_into(active, to)?;
                self.emit(Op::Jump(end))?;
                self.place(target);
                self.value_into(initial, to)?;
                self.place(end);
                Some(())
            }
            (Action::Fold(function), [array]) if self.is_row(array) => {
                let arguments = self.row(array)?;
                self.emit(Op::Pure { to, arguments, function })
            }
            (Action::Fold(function), [array]) => {
                self.value(array).and_then(|from| self.emit(Op::Fold { to, from, function }))
            }
            (Action::Pure(function) | Action::Fold(function), _) => {
                let arguments = self.arguments(site, arguments)?;
                self.emit(Op::Pure { to, arguments, function })
            }
            (action, _) => {
                if let Action::Draw(chance) = action {
                    let constants: Option<Vec<_>> = arguments.iter().map(|argument| self.constant(argument)).collect();
                    self.laws[usize::from(number)] = constants.and_then(|constants| Law::new(chance, &constants));
                }
                let arguments = self.arguments(site, arguments)?;
                self.emit(Op::Call { to, site: number, arguments })
            }
        }
    }

    /// The environment finds the quoted names of blocks in the site, so their slots stay `undefined`.
    fn arguments(&mut self, site: &Site, arguments: &'a [Expression]) -> Option<Items> {
        let items = self.items(arguments.len())?;
        for ((index, argument), slot) in arguments.iter().enumerate().zip(items.first..) {
            match self.constant(argument) {
                Some(constant) => self.slots[usize::from(slot)] = constant,
                None if let Some(text) = site.text(index).filter(|_| site.function.agent_call().is_some()) => {
                    self.constants.push((slot, Datum::Text(text.clone())));
                }
                None if (site.function.subject.is_some() || site.function.section == Section::Subscripts)
                    && site.text(index).is_some() => {}
                None => self.initialise(argument, slot)?,
            }
        }
        Some(items)
    }
}
