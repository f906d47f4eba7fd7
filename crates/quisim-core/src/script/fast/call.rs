//! Compiles calls: of `Math`, and of the functions of `context`, which are inlined.

use boa_ast::Expression;
use boa_ast::expression::Call;
use boa_ast::function::{FormalParameterList, FunctionBody};

use super::compiler::{Binding, Compiler, Scope};
use super::math::{self, Function};
use super::plan::{Op, Operands, Slot};
use super::statement::simple_name;
use crate::script::syntax::member;

impl<'a> Compiler<'a> {
    /// The `name` of `Math.name`.
    pub(super) fn math_member(&self, expression: &Expression) -> Option<&'a str> {
        let Expression::PropertyAccess(access) = expression else { return None };
        member(access).filter(|(object, _)| self.is_named(object, "Math")).map(|(_, name)| self.name(name))
    }

    /// For a call that gives a truth value: a function that gives it as 1 or 0.
    pub(super) fn predicate(&self, call: &Call) -> Option<Function> {
        let Expression::Identifier(name) = call.function() else { return None };
        match self.name(name.sym()) {
            "isNaN" => Some(|x, _| x.is_nan().into()),
            "isFinite" => Some(|x, _| x.is_finite().into()),
            _ => None,
        }
    }

    pub(super) fn call(&mut self, call: &'a Call, to: Slot) -> Option<()> {
        let arguments = call.args();
        if let Expression::Identifier(name) = call.function() {
            if let Some(site) = self.site(name) {
                return site.1.arguments.as_ref().and_then(|_| self.library_call(site, arguments, to));
            }
            let Binding::Function(parameters, body) = self.lookup(name.sym())? else { return None };
            return self.inline(parameters, body, arguments, to);
        }
        let Some(method) = self.math_member(call.function()) else { return self.search(call, to) };
        match method {
            "random" if arguments.is_empty() => self.emit(Op::Random { to }),
            "min" => self.fold(Op::Min, arguments, to),
            "max" => self.fold(Op::Max, arguments, to),
            name => {
                let (function, count) = math::method(name)?;
                self.apply(function, count, arguments, to)
            }
        }
    }

    pub(super) fn apply(
        &mut self,
        function: Function,
        count: usize,
        arguments: &'a [Expression],
        to: Slot,
    ) -> Option<()> {
        let (a, b) = match (count, arguments) {
            (1, [only]) => self.value(only).map(|slot| (slot, slot))?,
            (2, [first, second]) => (self.value_before(first, second)?, self.value(second)?),
            _ => return None,
        };
        self.emit(Op::Apply(Operands { to, a, b }, function))
    }

    fn fold(&mut self, op: fn(Operands) -> Op, arguments: &'a [Expression], to: Slot) -> Option<()> {
        let [first, middle @ .., last] = arguments else { return None };
        let mut a = self.value_before(first, &arguments[1])?;
        for argument in middle {
            let operands = Operands { to: self.temporary()?, a, b: self.value(argument)? };
            self.emit(op(operands))?;
            a = operands.to;
        }
        let b = self.value(last)?;
        self.emit(op(Operands { to, a, b }))
    }

    fn inline(
        &mut self,
        parameters: &'a FormalParameterList,
        body: &'a FunctionBody,
        arguments: &'a [Expression],
        to: Slot,
    ) -> Option<()> {
        if !parameters.is_simple() || parameters.has_duplicates() || arguments.len() > parameters.as_ref().len() {
            return None;
        }
        let mut locals = Scope::new();
        for (index, parameter) in parameters.as_ref().iter().enumerate() {
            let slot = self.temporary()?;
            self.value_or_undefined_into(arguments.get(index), slot)?;
            locals.insert(self.unreserved(simple_name(parameter.variable())?)?, Binding::Variable(slot));
        }
        self.emit(Op::Step)?;
        self.function_body(body.statement_list(), locals, Some(to))
    }
}
