//! Compiles calls: of what JavaScript has built in, and of the code's own functions, which are inlined.

use boa_ast::Expression;
use boa_ast::expression::{Call, New};

use super::builtins::{self, Builtin};
use super::callbacks;
use super::compiler::{Binding, Closure, Compiler, Construct};
use super::heap::Object;
use super::math::{self, Function};
use super::plan::{Op, Operands, Slot, Test};
use crate::base::value::Value;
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
            if let Some(function) = builtins::function("", self.name(name.sym())) {
                return self.call_builtin(function, arguments).and_then(|from| self.copy(from, to));
            }
            let Binding::Function(closure) = self.lookup(name.sym())? else { return None };
            let given = self.in_a_row(arguments.iter())?;
            return self.inline(closure, &Vec::from_iter(given.first..given.first + given.length), to);
        }
        let Some(method) = self.math_member(call.function()) else {
            return self.method(call, true).and_then(|from| self.copy(from, to));
        };
        match method {
            "random" if arguments.is_empty() => self.emit(Op::Random { to }),
            "min" | "max" if arguments.iter().any(|it| matches!(it, Expression::Spread(_))) => {
                let all = self.array_of(arguments.iter())?;
                let from = self.builtin(if method == "min" { builtins::least } else { builtins::greatest }, &[all])?;
                self.copy(from, to)
            }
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
        let mut a = self.value(first)?;
        a = arguments[1..].iter().try_fold(a, |a, later| self.keep_during(a, later))?;
        for argument in middle {
            let operands = Operands { to: self.temporary()?, a, b: self.value(argument)? };
            self.emit(op(operands))?;
            a = operands.to;
        }
        let b = self.value(last)?;
        self.emit(op(Operands { to, a, b }))
    }

    fn call_builtin(&mut self, function: Builtin, arguments: &'a [Expression]) -> Option<Slot> {
        let [argument] = arguments else { return None };
        self.holder(argument, 0).and_then(|argument| self.builtin(function, &[argument]))
    }

    pub(super) fn method(&mut self, call: &'a Call, needs_value: bool) -> Option<Slot> {
        let Expression::PropertyAccess(access) = call.function() else { return None };
        let ((receiver, name), given) =
            (member(access).map(|(receiver, name)| (receiver, self.name(name)))?, call.args());
        if let Some(owner) = ["Array", "Object", "Number"].into_iter().find(|owner| self.is_named(receiver, owner)) {
            return if (owner, name) == ("Array", "from") {
                self.array_from(given)
            } else {
                self.call_builtin(builtins::function(owner, name)?, given)
            };
        } else if callbacks::METHODS.contains(&name) {
            return self.method_with_callback(receiver, name, given);
        }
        let (function, changes) = builtins::method(name)?;
        let fits = match name {
            "set" => given.len() == 2,
            "add" => given.len() == 1,
            _ => !(needs_value && self.form.only_appends && self.is_named(receiver, "A")),
        };
        self.changes_objects |= changes;
        let arguments = self.items(1 + given.len()).filter(|_| fits)?;
        let receiver = if changes { self.value(receiver)? } else { self.holder(receiver, 1)? };
        self.copy(receiver, arguments.first)?;
        given.iter().zip(arguments.first + 1..).try_for_each(|(argument, slot)| self.initialise(argument, slot))?;
        self.produce(|to| Op::Builtin { to, arguments, function })
    }

    pub(super) fn construction(&mut self, new: &'a New) -> Option<Slot> {
        let Expression::Identifier(name) = new.constructor() else { return None };
        match (self.name(name.sym()), new.arguments()) {
            ("Map", []) => self.builtin(|store, _| store.heap.add(Object::Map(Default::default())), &[]),
            ("Set", []) => self.builtin(|store, _| store.heap.add(Object::Set(Default::default())), &[]),
            ("Array", []) => self.builtin(builtins::array, &[]),
            ("Array", length) => self.call_builtin(builtins::function("", "Array")?, length),
            _ => None,
        }
    }

    /// A function that is written here.
    pub(super) fn closure(&self, expression: &'a Expression) -> Option<Closure<'a>> {
        let (parameters, body) = match expression.flatten() {
            Expression::ArrowFunction(arrow) => (arrow.parameters(), arrow.body()),
            Expression::FunctionExpression(it) if !it.has_binding_identifier() => (it.parameters(), it.body()),
            _ => return None,
        };
        Some(Closure { parameters, body, depth: self.frame.scopes.len(), part: self.part })
    }

    pub(super) fn inline(&mut self, closure: Closure<'a>, arguments: &[Slot], to: Slot) -> Option<()> {
        if self.callers.iter().any(|&body| std::ptr::eq(body, closure.body)) {
            return self.nested(Construct::Described("a function that calls itself"), |_| None);
        }
        self.callers.push(closure.body);
        let (parameters, caller) = (closure.parameters, std::mem::replace(&mut self.part, closure.part));
        (!parameters.has_duplicates() && !parameters.has_rest_parameter()).then_some(())?;
        let mut scopes = self.frame.scopes[..closure.depth].to_vec();
        scopes.push(self.pending(boa_ast::operations::bound_names(parameters))?);
        self.in_frame(scopes, Some(to), closure.body.statement_list(), |this| {
            for (index, parameter) in parameters.as_ref().iter().enumerate() {
                let (slot, nothing) = (this.temporary()?, this.slot(Value::UNDEFINED)?);
                this.copy(arguments.get(index).copied().unwrap_or(nothing), slot)?;
                if let Some(default) = parameter.init() {
                    let target = this.label()?;
                    this.emit(Op::IfIdentical(Test { a: slot, b: nothing, when: false, target }))?;
                    this.value_into(default, slot)?;
                    this.place(target);
                }
                this.bind(parameter.variable().binding(), slot, super::declaration::Keyword::Let)?;
            }
            this.emit(Op::Step)
        })?;
        self.part = caller;
        self.callers.pop();
        Some(())
    }
}
