//! Compiles whole parts, declarations and statements.

use boa_ast::declaration::{self, LexicalDeclaration, Variable, VariableList};
use boa_ast::operations::{bound_names, lexically_declared_names, var_declared_names};
use boa_ast::statement::iteration::ForLoopInitializer;
use boa_ast::statement::{ForLoop, If};
use boa_ast::{Declaration, Expression, Statement, StatementList, StatementListItem};
use boa_interner::{Interner, Sym};

use super::compiler::{Binding, Compiler, Frame, Scope};
use super::plan::{Op, Plan, Routine, Slot, Target};
use crate::base::value::Value;
use crate::script::sites::{Numbers, Site};

/// `None` if any of the code is outside the subset. `given` names the globals that the caller sets.
pub(in crate::script) fn compile(
    [context, init, code]: &[StatementList; 3],
    interner: &Interner,
    sites: (&[Site], &Numbers),
    given: &[Sym],
    [parameters, measures]: [usize; 2],
    takes_texts: bool,
) -> Option<Plan> {
    let mut compiler = Compiler::new(interner, sites, [parameters, measures], takes_texts)?;

    for name in given {
        let slot = compiler.temporary()?;
        compiler.globals.insert(*name, Binding::Variable(slot));
    }
    let routines = [compiler.context(context)?, compiler.routine(init)?, compiler.routine(code)?];
    let variables = compiler.globals.iter().filter_map(|(name, binding)| match binding {
        Binding::Variable(slot) | Binding::Undeclared(slot) => Some((compiler.name(*name).to_owned(), *slot)),
        _ => None,
    });
    let (variables, slots, constants) = (variables.collect(), compiler.slots.into(), compiler.constants);
    Some(Plan { variables, slots, constants, takes_texts, oneself: compiler.oneself, routines, measures, parameters })
}

impl<'a> Compiler<'a> {
    fn context(&mut self, script: &'a StatementList) -> Option<Routine> {
        self.globals.extend(self.pending(lexically_declared_names(script))?);
        self.hoisted =
            var_declared_names(script).into_iter().map(|name| self.unreserved(name)).collect::<Option<_>>()?;
        let mut rest = Vec::new();
        for item in script.statements() {
            match item {
                StatementListItem::Declaration(declaration)
                    if let Declaration::FunctionDeclaration(function) = &**declaration =>
                {
                    self.globals
                        .insert(function.name().sym(), Binding::Function(function.parameters(), function.body()));
                }
                _ => rest.push(item),
            }
        }
        for item in rest {
            match item {
                StatementListItem::Statement(statement) if let Statement::Var(variables) = &**statement => {
                    variables.0.as_ref().iter().try_for_each(|variable| self.global_var(variable))?;
                }
                _ => self.item(item)?,
            }
        }
        // When boa takes over it runs `context` again, to get the functions and arrays.
        if self.ops.iter().any(|op| matches!(op, Op::Random { .. } | Op::Call { .. })) {
            return None;
        }
        self.finish_routine()
    }

    fn routine(&mut self, body: &'a StatementList) -> Option<Routine> {
        self.function_body(body, Scope::new(), None)?;
        self.finish_routine()
    }

    pub(super) fn function_body(
        &mut self,
        body: &'a StatementList,
        mut locals: Scope<'a>,
        result: Option<Slot>,
    ) -> Option<()> {
        for name in var_declared_names(body) {
            if !locals.contains_key(&self.unreserved(name)?) {
                let slot = self.temporary()?;
                self.put(Value::UNDEFINED, slot)?;
                locals.insert(name, Binding::Variable(slot));
            }
        }
        let exit = self.label()?;
        let caller =
            std::mem::replace(&mut self.frame, Frame { scopes: vec![locals], loops: Vec::new(), exit, result });
        self.block(body)?;
        if let Some(result) = result {
            self.put(Value::UNDEFINED, result)?;
        }
        self.frame = caller;
        self.place(exit);
        Some(())
    }

    fn pending(&self, names: Vec<Sym>) -> Option<Scope<'a>> {
        names.into_iter().map(|name| Some((self.unreserved(name)?, Binding::Pending))).collect()
    }

    fn scoped(&mut self, names: Vec<Sym>, compile: impl FnOnce(&mut Self) -> Option<()>) -> Option<()> {
        self.frame.scopes.push(self.pending(names)?);
        compile(self)?;
        self.frame.scopes.pop().map(drop)
    }

    fn block(&mut self, list: &'a StatementList) -> Option<()> {
        self.scoped(lexically_declared_names(list), |this| {
            list.statements().iter().try_for_each(|item| this.item(item))
        })
    }

    fn item(&mut self, item: &'a StatementListItem) -> Option<()> {
        match item {
            StatementListItem::Statement(statement) => self.statement(statement),
            StatementListItem::Declaration(declaration) => match &**declaration {
                Declaration::Lexical(lexical) => self.lexical(lexical),
                _ => None,
            },
        }
    }

    fn lexical(&mut self, lexical: &'a LexicalDeclaration) -> Option<()> {
        let (LexicalDeclaration::Const(variables) | LexicalDeclaration::Let(variables)) = lexical else { return None };
        for variable in variables.as_ref() {
            let binding = match variable.init() {
                Some(value) if is_array_or_function(value) && !self.takes_texts => self.array_or_function(value)?,
                value => {
                    let slot = self.temporary()?;
                    self.value_or_undefined_into(value, slot)?;
                    if lexical.is_const() { Binding::Constant(slot) } else { Binding::Variable(slot) }
                }
            };
            let Binding::Pending = self.innermost_scope().insert(simple_name(variable)?, binding)? else { return None };
        }
        Some(())
    }

    /// A `var` at the very top of `context`.
    fn global_var(&mut self, variable: &'a Variable) -> Option<()> {
        let Some(value) = variable.init().filter(|value| is_array_or_function(value)) else {
            return self.var(variable);
        };
        let binding = self.array_or_function(value)?;
        self.globals.insert(simple_name(variable)?, binding).is_none().then_some(())
    }

    fn vars(&mut self, variables: &'a VariableList) -> Option<()> {
        variables.as_ref().iter().try_for_each(|variable| self.var(variable))
    }

    fn var(&mut self, variable: &'a Variable) -> Option<()> {
        let slot = self.writable(simple_name(variable)?)?;
        variable.init().map_or(Some(()), |value| self.value_into(value, slot))
    }

    /// Only a global function, since it can capture nothing.
    fn array_or_function(&mut self, value: &'a Expression) -> Option<Binding<'a>> {
        match value {
            Expression::ArrayLiteral(literal) => self.array_literal(literal).map(Binding::Array),
            _ if !self.frame.scopes.is_empty() => None,
            Expression::ArrowFunction(arrow) => Some(Binding::Function(arrow.parameters(), arrow.body())),
            Expression::FunctionExpression(function) if !function.has_binding_identifier() => {
                Some(Binding::Function(function.parameters(), function.body()))
            }
            _ => None,
        }
    }

    pub(super) fn value_or_undefined_into(&mut self, value: Option<&'a Expression>, to: Slot) -> Option<()> {
        match value {
            Some(value) => self.value_into(value, to),
            None => self.put(Value::UNDEFINED, to),
        }
    }

    fn statement(&mut self, statement: &'a Statement) -> Option<()> {
        self.nested(|this| match statement {
            Statement::Empty => Some(()),
            Statement::Expression(expression) => this.effect(expression),
            Statement::Block(block) => this.block(block.statement_list()),
            Statement::Var(variables) => this.vars(&variables.0),
            Statement::If(choice) => this.choice(choice),
            Statement::WhileLoop(repeat) => this.while_loop(repeat.condition(), repeat.body(), true),
            Statement::DoWhileLoop(repeat) => this.while_loop(repeat.cond(), repeat.body(), false),
            Statement::ForLoop(repeat) => this.for_loop(repeat),
            Statement::Continue(jump) if jump.label().is_none() => this.emit(Op::Jump(this.frame.loops.last()?.0)),
            Statement::Break(jump) if jump.label().is_none() => this.emit(Op::Jump(this.frame.loops.last()?.1)),
            Statement::Return(exit) => {
                let result = this.frame.result.or_else(|| this.temporary())?;
                this.value_or_undefined_into(exit.target(), result)?;
                this.emit(Op::Jump(this.frame.exit))
            }
            _ => None,
        })
    }

    fn choice(&mut self, choice: &'a If) -> Option<()> {
        match choice.else_node() {
            Some(other) => {
                self.either(choice.cond(), |this| this.statement(choice.body()), |this| this.statement(other))
            }
            None => {
                let end = self.label()?;
                self.jump_if(choice.cond(), false, end)?;
                self.statement(choice.body())?;
                self.place(end);
                Some(())
            }
        }
    }

    fn while_loop(&mut self, condition: &'a Expression, body: &'a Statement, tests_first: bool) -> Option<()> {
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

    fn for_loop(&mut self, repeat: &'a ForLoop) -> Option<()> {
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
        self.frame.loops.push((next, end));
        self.statement(body)?;
        self.frame.loops.pop();
        self.place(next);
        Some(())
    }
}

pub(super) fn simple_name(variable: &Variable) -> Option<Sym> {
    match variable.binding() {
        declaration::Binding::Identifier(name) => Some(name.sym()),
        declaration::Binding::Pattern(_) => None,
    }
}

fn is_array_or_function(value: &Expression) -> bool {
    matches!(value, Expression::ArrayLiteral(_) | Expression::ArrowFunction(_) | Expression::FunctionExpression(_))
}
