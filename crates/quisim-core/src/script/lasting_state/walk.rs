//! What each kind of syntax reads, assigns and changes.

use std::ops::ControlFlow::{Break, Continue};

use boa_ast::declaration::{Binding, Variable};
use boa_ast::expression::access::{PropertyAccessField, SimplePropertyAccess};
use boa_ast::expression::literal::PropertyDefinition;
use boa_ast::expression::operator::assign::{AssignOp, AssignTarget};
use boa_ast::expression::operator::binary::BinaryOp;
use boa_ast::expression::operator::unary::UnaryOp;
use boa_ast::expression::operator::update::UpdateTarget;
use boa_ast::expression::operator::{Assign, Update};
use boa_ast::expression::{Call, OptionalOperationKind};
use boa_ast::function::{FormalParameterList, FunctionBody};
use boa_ast::operations::bound_names;
use boa_ast::statement::iteration::{ForLoopInitializer, IterableLoopInitializer};
use boa_ast::visitor::{VisitWith, Visitor};
use boa_ast::{Declaration, Expression, Statement, StatementList};

use super::{BACK_DOORS, CHANGING_METHODS, PURE_METHODS, Walk, Walker, method_of};

impl Walker<'_> {
    /// A statement that is sure to run.
    pub(super) fn statement(&mut self, statement: &Statement) -> Walk {
        self.may_return |= self.depth == 0 && matches!(statement, Statement::Return(_));
        match statement {
            Statement::Expression(expression) => self.statement_expression(expression),
            Statement::Block(block) => self.statements(block.statement_list()),
            Statement::If(choice) => {
                self.statement_expression(choice.cond())?;
                let one = self.perhaps(|this| this.statement(choice.body()))?;
                let other =
                    self.perhaps(|this| choice.else_node().map_or(Continue(()), |other| this.statement(other)))?;
                self.facts.assigned = &one & &other;
                Continue(())
            }
            Statement::ForLoop(repeat) => match repeat.init() {
                Some(ForLoopInitializer::Lexical(lexical)) => {
                    self.scoped(bound_names(lexical.declaration()), |this| repeat.visit_with(this))
                }
                Some(ForLoopInitializer::Expression(start)) => {
                    self.statement_expression(start)?;
                    repeat.visit_with(self)
                }
                _ => repeat.visit_with(self),
            },
            Statement::ForInLoop(repeat) => self.each(repeat.initializer(), repeat.target(), repeat.body()),
            Statement::ForOfLoop(repeat) => self.each(repeat.initializer(), repeat.iterable(), repeat.body()),
            Statement::With(_) => Break(()),
            _ => statement.visit_with(self),
        }
    }

    fn each(&mut self, variable: &IterableLoopInitializer, items: &Expression, body: &Statement) -> Walk {
        self.visit_expression(items)?;
        match variable {
            IterableLoopInitializer::Let(binding) | IterableLoopInitializer::Const(binding) => {
                self.scoped(bound_names(binding), |this| {
                    this.visit_binding(binding)?;
                    this.visit_statement(body)
                })
            }
            IterableLoopInitializer::Var(variable) => {
                self.visit_binding(variable.binding())?;
                self.visit_statement(body)
            }
            IterableLoopInitializer::Identifier(name) => {
                self.bind(name.sym(), None)?;
                self.visit_statement(body)
            }
            IterableLoopInitializer::Access(_) | IterableLoopInitializer::Pattern(_) => Break(()),
        }
    }

    /// An expression that is sure to be evaluated.
    fn statement_expression(&mut self, expression: &Expression) -> Walk {
        self.visit_expression(expression)?;
        self.note_assigned(expression);
        Continue(())
    }

    fn note_assigned(&mut self, expression: &Expression) {
        match expression.flatten() {
            Expression::Assign(assign) if assign.op() == AssignOp::Assign => {
                if let AssignTarget::Identifier(name) = assign.lhs()
                    && self.owner(name.sym()).is_none()
                    && !self.runs_only_once()
                {
                    self.facts.assigned.insert(name.sym());
                }
                self.note_assigned(assign.rhs());
            }
            Expression::Binary(binary) if binary.op() == BinaryOp::Comma => {
                self.note_assigned(binary.lhs());
                self.note_assigned(binary.rhs());
            }
            _ => {}
        }
    }
}

/// Whatever is reached through these may not run.
impl<'ast> Visitor<'ast> for Walker<'_> {
    type BreakTy = ();

    fn visit_statement(&mut self, statement: &'ast Statement) -> Walk {
        self.perhaps(|this| this.statement(statement)).map_continue(drop)
    }

    fn visit_statement_list(&mut self, list: &'ast StatementList) -> Walk {
        self.perhaps(|this| this.statements(list)).map_continue(drop)
    }

    fn visit_declaration(&mut self, declaration: &'ast Declaration) -> Walk {
        match declaration {
            Declaration::FunctionDeclaration(_) | Declaration::Lexical(_) => declaration.visit_with(self),
            _ => Break(()),
        }
    }

    fn visit_formal_parameter_list(&mut self, parameters: &'ast FormalParameterList) -> Walk {
        let names = bound_names(parameters);
        self.depth += 1;
        self.scoped(names.clone(), |this| parameters.visit_with(this))?;
        self.depth -= 1;
        self.facts.aliases.extend(&names);
        self.parameters = names;
        Continue(())
    }

    fn visit_function_body(&mut self, body: &'ast FunctionBody) -> Walk {
        let parameters = std::mem::take(&mut self.parameters);
        self.depth += 1;
        self.perhaps(|this| this.body(body.statement_list(), parameters))?;
        self.depth -= 1;
        Continue(())
    }

    fn visit_variable(&mut self, variable: &'ast Variable) -> Walk {
        match (variable.binding(), variable.init()) {
            (Binding::Identifier(_), None) => Continue(()),
            (Binding::Identifier(name), Some(value)) => {
                self.visit_expression(value)?;
                self.bind(name.sym(), Some(value))
            }
            (Binding::Pattern(_), _) => variable.visit_with(self),
        }
    }

    fn visit_binding(&mut self, binding: &'ast Binding) -> Walk {
        bound_names(binding).into_iter().try_for_each(|name| self.bind(name, None))?;
        binding.visit_with(self)
    }

    fn visit_expression(&mut self, expression: &'ast Expression) -> Walk {
        match expression {
            Expression::Identifier(name) => self.read(name.sym()),
            Expression::Unary(unary) if unary.op() == UnaryOp::Delete => match unary.target().flatten() {
                Expression::PropertyAccess(access) => self.mutate_through(access),
                _ => Break(()),
            },
            Expression::Optional(optional)
                if optional.chain().iter().any(|link| matches!(link.kind(), OptionalOperationKind::Call { .. })) =>
            {
                Break(())
            }
            Expression::This(_) | Expression::Yield(_) | Expression::ClassExpression(_) => Break(()),
            Expression::TaggedTemplate(_) => Break(()),
            _ => expression.visit_with(self),
        }
    }

    fn visit_property_definition(&mut self, property: &'ast PropertyDefinition) -> Walk {
        match property {
            PropertyDefinition::IdentifierReference(name) => self.read(name.sym()),
            _ => property.visit_with(self),
        }
    }

    fn visit_assign(&mut self, assign: &'ast Assign) -> Walk {
        self.visit_expression(assign.rhs())?;
        match assign.lhs() {
            AssignTarget::Identifier(name) => {
                if assign.op() != AssignOp::Assign {
                    self.read(name.sym())?;
                }
                self.bind(name.sym(), Some(assign.rhs()))
            }
            AssignTarget::Access(access) => self.mutate_through(access),
            AssignTarget::Pattern(_) => Break(()),
        }
    }

    fn visit_update(&mut self, update: &'ast Update) -> Walk {
        match update.target() {
            UpdateTarget::Identifier(name) => {
                self.read(name.sym())?;
                self.change(name.sym())
            }
            UpdateTarget::PropertyAccess(access) => self.mutate_through(access),
        }
    }

    fn visit_call(&mut self, call: &'ast Call) -> Walk {
        let method = method_of(call);
        let is_math = method.is_some_and(|(target, _)| self.is_named(target, "Math"));
        self.facts.context_calls |= self.runs_only_once() && !is_math;
        match method {
            Some((target, name)) if self.is_named(target, "Object") && self.is_among(name, "entries keys values") => {}
            Some((target, name)) if self.is_among(name, PURE_METHODS) => self.visit_expression(target)?,
            Some((target, name)) if self.is_among(name, CHANGING_METHODS) => {
                self.mutate(target)?;
                self.visit_expression(target)?;
            }
            _ if !is_math && matches!(call.function().flatten(), Expression::PropertyAccess(_)) => return Break(()),
            _ => self.visit_expression(call.function())?,
        }
        call.args().iter().try_for_each(|argument| self.visit_expression(argument))
    }

    fn visit_simple_property_access(&mut self, access: &'ast SimplePropertyAccess) -> Walk {
        let PropertyAccessField::Const(field) = access.field() else { return access.visit_with(self) };
        if self.is_among(field.sym(), BACK_DOORS) || self.is_among(field.sym(), CHANGING_METHODS) {
            return Break(());
        }
        if !self.is_named(access.target(), "Math") {
            return self.visit_expression(access.target());
        }
        if self.in_context && self.is_among(field.sym(), "random") {
            self.facts.helpers_draw = true;
            self.facts.context_calls |= self.runs_only_once();
        }
        Continue(())
    }
}
