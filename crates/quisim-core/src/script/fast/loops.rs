//! Compiles loops.

use boa_ast::operations::bound_names;
use boa_ast::statement::ForLoop;
use boa_ast::statement::iteration::{ForLoopInitializer, IterableLoopInitializer};
use boa_ast::{Expression, Statement};

use super::builtins;
use super::compiler::Compiler;
use super::declaration::Keyword;
use super::plan::{Op, Operands, Target, Test};
use crate::base::value::Value;

impl<'a> Compiler<'a> {
    pub(super) fn while_loop(
        &mut self,
        condition: &'a Expression,
        body: &'a Statement,
        tests_first: bool,
    ) -> Option<()> {
        let (start, test, end) = (self.label()?, self.label()?, self.label()?);
        if tests_first {
            self.emit(Op::Jump(test))?;
        }
        self.place(start);
        self.loop_body(body, test, end)?;
        self.emit(Op::Step)?;
        self.jump_if(condition, true, start)?;
        self.place(end);
        Some(())
    }

    pub(super) fn for_loop(&mut self, repeat: &'a ForLoop) -> Option<()> {
        let names = match repeat.init() {
            Some(ForLoopInitializer::Lexical(lexical)) => bound_names(lexical.declaration()),
            _ => Vec::new(),
        };
        self.scoped(names, |this| {
            match repeat.init() {
                Some(ForLoopInitializer::Lexical(lexical)) => this.lexical(lexical.declaration())?,
                Some(ForLoopInitializer::Var(variables)) => this.vars(&variables.0)?,
                Some(ForLoopInitializer::Expression(expression)) => this.effect(expression)?,
                None => {}
            }
            let (test, next, end) = (this.label()?, this.label()?, this.label()?);
            this.place(test);
            repeat.condition().map_or(Some(()), |condition| this.jump_if(condition, false, end))?;
            this.emit(Op::Step)?;
            this.loop_body(repeat.body(), next, end)?;
            repeat.final_expr().map_or(Some(()), |update| this.effect(update))?;
            this.emit(Op::Jump(test))?;
            this.place(end);
            Some(())
        })
    }

    /// Places `next` after the body.
    fn loop_body(&mut self, body: &'a Statement, next: Target, end: Target) -> Option<()> {
        self.frame.loops.push((Some(next), end));
        self.statement(body)?;
        self.frame.loops.pop();
        self.place(next);
        Some(())
    }

    /// `for…of`, or over keys `for…in`.
    pub(super) fn for_each_loop(
        &mut self,
        head: &'a IterableLoopInitializer,
        source: &'a Expression,
        body: &'a Statement,
        over_keys: bool,
    ) -> Option<()> {
        use IterableLoopInitializer::{Const, Identifier, Let, Var};
        let names = if let Let(binding) | Const(binding) = head { bound_names(binding) } else { Vec::new() };
        self.scoped(names, |this| {
            let holder = this.holder(source, usize::from(!over_keys)).and_then(|holder| this.saved(holder))?;
            let array = this.builtin(if over_keys { builtins::keys } else { builtins::require_array }, &[holder])?;
            let (index, one) = (this.temporary()?, this.slot(Value::plain(1.0))?);
            let (start, next, end) = (this.label()?, this.label()?, this.label()?);
            this.put(Value::ZERO, index)?;
            this.place(start);
            let length = this.member_of(array, "length")?;
            this.emit(Op::IfLess(Test { a: index, b: length, when: false, target: end }))?;
            let item = this.produce(|to| Op::Item(Operands { to, a: array, b: index }))?;
            if over_keys {
                let a = this.builtin(builtins::has_key, &[item, holder])?;
                this.emit(Op::IfTruthy { a, when: false, target: next })?;
            }
            match head {
                Identifier(name) => this.bind_name(name, item, Keyword::Var)?,
                Var(variable) if variable.init().is_none() => this.bind(variable.binding(), item, Keyword::Var)?,
                Let(binding) => this.bind(binding, item, Keyword::Let)?,
                Const(binding) => this.bind(binding, item, Keyword::Const)?,
                _ => return None,
            }
            this.emit(Op::Step)?;
            this.loop_body(body, next, end)?;
            this.emit(Op::Add(Operands { to: index, a: index, b: one }))?;
            this.emit(Op::Jump(start))?;
            this.place(end);
            Some(())
        })
    }
}
