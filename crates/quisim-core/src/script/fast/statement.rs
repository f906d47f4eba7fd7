//! Compiles whole parts, the bodies of functions, and statements.

use boa_ast::expression::operator::assign::{AssignOp, AssignTarget};
use boa_ast::operations::lexically_declared_names;
use boa_ast::statement::{If, Switch};
use boa_ast::{Declaration, Expression, Statement, StatementList, StatementListItem};
use boa_interner::{Interner, Sym};

use super::compiler::{Binding, Closure, Compiler, Construct, Form, Frame, Scope};
use super::declaration::simple_name;
use super::plan::{Op, Plan, Routine, Slot, Test};
use crate::base::value::Value;
use crate::script::error::Part;
use crate::script::ids::is_javascript_name;
use crate::script::sites::{Numbers, Site};
use crate::script::syntax::declared_with_var;

/// The error is the first thing that the machine cannot run.
pub(in crate::script) fn compile(
    trees: &[StatementList; 3],
    interner: &Interner,
    sites: (&[Site], &Numbers),
    form: Form,
) -> Result<Plan, Construct> {
    let mut compiler = Compiler::new(interner, sites, form).ok_or(Construct::Described("so many sockets"))?;
    let routines =
        compiler.routines(trees).ok_or(compiler.obstacle.unwrap_or(Construct::Described("a declaration")))?;
    let globals = compiler.globals.iter().filter_map(|(name, binding)| match *binding {
        Binding::Variable(slot) | Binding::Undeclared(slot) => Some((compiler.name(*name).to_owned(), slot, true)),
        Binding::Constant(slot) => Some((compiler.name(*name).to_owned(), slot, false)),
        _ => None,
    });
    Ok(Plan {
        globals: globals.collect(),
        slots: compiler.slots.into(),
        constants: compiler.constants,
        laws: compiler.laws.into(),
        copies_lists: compiler.changes_objects || !form.is_stateless,
        returns_loans: form.may_assign,
        oneself: compiler.oneself,
        routines,
        measures: form.measures,
        parameters: form.parameters,
    })
}

impl<'a> Compiler<'a> {
    fn routines(&mut self, [context, init, code]: &'a [StatementList; 3]) -> Option<[Routine; 3]> {
        for name in self.form.given {
            let slot = self.temporary()?;
            self.globals.insert(*name, Binding::Variable(slot));
        }
        Some([self.context(context)?, self.routine(Part::Init, init)?, self.routine(Part::Code, code)?])
    }

    fn context(&mut self, script: &'a StatementList) -> Option<Routine> {
        self.globals.extend(self.pending(lexically_declared_names(script))?);
        self.hoisted =
            declared_with_var(script).into_iter().map(|name| self.unreserved(name)).collect::<Option<_>>()?;
        for item in self.hoist_functions(script) {
            let StatementListItem::Statement(statement) = item else {
                self.item(item)?;
                continue;
            };
            match &**statement {
                Statement::Var(variables) => variables.0.as_ref().iter().try_for_each(|variable| {
                    match variable.init().and_then(|value| self.closure(value)) {
                        Some(closure) => self.name_function(simple_name(variable)?, closure),
                        None => self.var(variable),
                    }
                })?,
                Statement::Expression(Expression::Assign(assign))
                    if let (AssignOp::Assign, AssignTarget::Identifier(name)) = (assign.op(), assign.lhs())
                        && let Some(closure) = self.closure(assign.rhs()) =>
                {
                    self.name_function(name.sym(), closure)?;
                }
                other => self.statement(other)?,
            }
        }
        self.finish_routine()
    }

    /// For a global that the top of `context` gives a function, and nothing else ever assigns.
    fn name_function(&mut self, name: Sym, closure: Closure<'a>) -> Option<()> {
        self.unreserved(name).filter(|_| !is_javascript_name(self.name(name)))?;
        self.globals.insert(name, Binding::Function(closure)).is_none().then_some(())
    }

    /// Binds the functions that are declared at the top of a body, and gives all else that is in it.
    fn hoist_functions(&mut self, body: &'a StatementList) -> Vec<&'a StatementListItem> {
        let (depth, part) = (self.frame.scopes.len(), self.part);
        Vec::from_iter(body.statements().iter().filter(|item| match item {
            StatementListItem::Declaration(declaration)
                if let Declaration::FunctionDeclaration(it) = &**declaration =>
            {
                let closure = Closure { parameters: it.parameters(), body: it.body(), depth, part };
                self.innermost_scope().insert(it.name().sym(), Binding::Function(closure));
                false
            }
            _ => true,
        }))
    }

    fn routine(&mut self, part: Part, body: &'a StatementList) -> Option<Routine> {
        self.part = part;
        self.in_frame(vec![Scope::new()], None, body, |_| Some(()))?;
        self.finish_routine()
    }

    /// Compiles a function's body. `enter` binds its parameters, in the last of the scopes.
    pub(super) fn in_frame(
        &mut self,
        scopes: Vec<Scope<'a>>,
        result: Option<Slot>,
        body: &'a StatementList,
        enter: impl FnOnce(&mut Self) -> Option<()>,
    ) -> Option<()> {
        let exit = self.label()?;
        let caller = std::mem::replace(&mut self.frame, Frame { scopes, loops: Vec::new(), exit, result });
        enter(self)?;
        for name in declared_with_var(body) {
            let name = self.unreserved(name)?;
            if !self.innermost_scope().contains_key(&name) {
                let slot = self.temporary()?;
                self.put(Value::UNDEFINED, slot)?;
                self.innermost_scope().insert(name, Binding::Variable(slot));
            }
        }
        self.scoped(lexically_declared_names(body), |this| {
            this.hoist_functions(body).into_iter().try_for_each(|item| this.item(item))
        })?;
        if let Some(result) = result {
            self.put(Value::UNDEFINED, result)?;
        }
        self.frame = caller;
        self.place(exit);
        Some(())
    }

    pub(super) fn scoped(&mut self, names: Vec<Sym>, compile: impl FnOnce(&mut Self) -> Option<()>) -> Option<()> {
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
                Declaration::Lexical(lexical) => {
                    self.nested(Construct::Described("a declaration"), |this| this.lexical(lexical))
                }
                Declaration::ClassDeclaration(_) => self.nested(Construct::Described("a class"), |_| None),
                _ => self.nested(Construct::Described("a generator, or a function declared inside braces"), |_| None),
            },
        }
    }

    pub(super) fn statement(&mut self, statement: &'a Statement) -> Option<()> {
        let words = match statement {
            Statement::Try(_) => "try and catch",
            Statement::Throw(_) => "throw",
            Statement::Labelled(_) => "a label",
            Statement::ForOfLoop(_) | Statement::ForInLoop(_) => {
                "a loop over something that is no plain array or object"
            }
            Statement::WhileLoop(_) | Statement::DoWhileLoop(_) | Statement::ForLoop(_) => "a very long loop",
            _ => "an unusual statement",
        };
        self.nested(Construct::Described(words), |this| match statement {
            Statement::Empty => Some(()),
            Statement::Expression(expression) => this.effect(expression),
            Statement::Block(block) => this.block(block.statement_list()),
            Statement::Var(variables) => this.vars(&variables.0),
            Statement::If(choice) => this.choice(choice),
            Statement::Switch(switch) => this.switch(switch),
            Statement::WhileLoop(repeat) => this.while_loop(repeat.condition(), repeat.body(), true),
            Statement::DoWhileLoop(repeat) => this.while_loop(repeat.cond(), repeat.body(), false),
            Statement::ForLoop(repeat) => this.for_loop(repeat),
            Statement::ForOfLoop(it) if !it.r#await() => {
                this.for_each_loop(it.initializer(), it.iterable(), it.body(), false)
            }
            Statement::ForInLoop(it) => this.for_each_loop(it.initializer(), it.target(), it.body(), true),
            Statement::Continue(jump) if jump.label().is_none() => {
                this.emit(Op::Jump(this.frame.loops.iter().rev().find_map(|it| it.0)?))
            }
            Statement::Break(jump) if jump.label().is_none() => this.emit(Op::Jump(this.frame.loops.last()?.1)),
            Statement::Return(exit) => {
                let result = this.frame.result.or_else(|| this.temporary())?;
                match exit.target() {
                    Some(value) => this.value_into(value, result)?,
                    None => this.put(Value::UNDEFINED, result)?,
                }
                this.emit(Op::Jump(this.frame.exit))
            }
            Statement::Throw(_) => this.emit(Op::GiveUp),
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

    /// A case may not use what another declares, since that need not have run.
    fn switch(&mut self, switch: &'a Switch) -> Option<()> {
        let (a, end) = (self.value(switch.val()).and_then(|it| self.saved(it))?, self.label()?);
        let cases = switch.cases().iter().map(|case| Some((case, self.label()?))).collect::<Option<Vec<_>>>()?;
        self.scoped(cases.iter().flat_map(|(case, _)| lexically_declared_names(case.body())).collect(), |this| {
            for (value, target) in cases.iter().filter_map(|&(case, target)| Some((case.condition()?, target))) {
                let b = this.value(value)?;
                this.emit(Op::IfIdentical(Test { a, b, when: true, target }))?;
            }
            this.emit(Op::Jump(
                cases.iter().find(|(case, _)| case.condition().is_none()).map_or(end, |default| default.1),
            ))?;
            this.frame.loops.push((None, end));
            for &(case, target) in &cases {
                this.place(target);
                this.block(case.body())?;
            }
            this.frame.loops.pop();
            this.place(end);
            Some(())
        })
    }
}
