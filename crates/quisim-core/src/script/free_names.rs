//! Finds the uses of names that the code itself does not declare.

use std::collections::HashMap;
use std::convert::Infallible;
use std::ops::ControlFlow::{self, Continue};

use boa_ast::expression::access::PropertyAccess;
use boa_ast::expression::literal::PropertyDefinition;
use boa_ast::expression::operator::assign::{AssignOp, AssignTarget};
use boa_ast::expression::operator::unary::UnaryOp;
use boa_ast::expression::operator::update::UpdateTarget;
use boa_ast::expression::operator::{Assign, Update};
use boa_ast::expression::{Call, Identifier};
use boa_ast::function::{FormalParameterList, FunctionBody, FunctionExpression};
use boa_ast::operations::{bound_names, lexically_declared_names, var_declared_names};
use boa_ast::pattern::{ArrayPatternElement, ObjectPatternElement};
use boa_ast::statement::Catch;
use boa_ast::statement::iteration::{ForLoopInitializer, IterableLoopInitializer};
use boa_ast::visitor::{VisitWith, Visitor};
use boa_ast::{Expression, Statement, StatementList};
use boa_interner::Sym;

use super::syntax::root;

pub(super) struct Use<'a> {
    pub name: &'a Identifier,
    /// If it is called.
    pub arguments: Option<&'a [Expression]>,
    pub is_in_function: bool,
    pub is_shorthand: bool,
    pub write: Option<Write>,
}

/// An assignment to a name, or to a part of what it holds.
#[derive(Clone, Copy)]
pub(super) struct Write {
    /// 0 for `a = 1`, and 2 for `a.b[0] = 1`.
    pub depth: usize,
    /// As `+=` does.
    pub reads_first: bool,
}

impl Use<'_> {
    pub fn is_assigned(&self) -> bool {
        self.write.is_some_and(|write| write.depth == 0)
    }
}

/// The uses in `context`, `init` and `code`.
pub(super) fn uses(parts: &[StatementList; 3]) -> [Vec<Use<'_>>; 3] {
    Finder::default().search(parts)
}

/// The names that any scope of the code declares.
pub(super) fn declared(parts: &[StatementList; 3]) -> impl Iterator<Item = Sym> {
    let mut finder = Finder::default();
    finder.search(parts);
    finder.bound.into_keys()
}

type Walk = ControlFlow<Infallible>;

#[derive(Default)]
struct Finder<'a> {
    /// How many of the scopes around declare each name.
    bound: HashMap<Sym, usize>,
    /// Of the function whose body comes next.
    parameters: Vec<Sym>,
    /// For the names further down in an assignment's target.
    writes: HashMap<*const Identifier, Write>,
    depth: usize,
    uses: Vec<Use<'a>>,
}

impl<'a> Finder<'a> {
    fn search(&mut self, parts: &'a [StatementList; 3]) -> [Vec<Use<'a>>; 3] {
        // What `context` declares is global.
        self.bind(var_declared_names(&parts[0]).into_iter().chain(lexically_declared_names(&parts[0])));
        parts.each_ref().map(|part| {
            let Continue(()) = self.scoped(var_declared_names(part), |finder| finder.visit_statement_list(part));
            std::mem::take(&mut self.uses)
        })
    }

    fn bind(&mut self, names: impl IntoIterator<Item = Sym>) {
        names.into_iter().for_each(|name| *self.bound.entry(name).or_default() += 1);
    }

    fn scoped(&mut self, names: impl IntoIterator<Item = Sym>, walk: impl FnOnce(&mut Self) -> Walk) -> Walk {
        let names: Vec<Sym> = names.into_iter().collect();
        self.bind(names.iter().copied());
        walk(self)?;
        names.into_iter().for_each(|name| *self.bound.entry(name).or_default() -= 1);
        Continue(())
    }

    fn note(&mut self, name: &'a Identifier, arguments: Option<&'a [Expression]>, is_shorthand: bool) -> Walk {
        let write = self.writes.remove(&std::ptr::from_ref(name));
        if self.bound.get(&name.sym()).is_none_or(|&scopes| scopes == 0) {
            self.uses.push(Use { name, arguments, is_in_function: self.depth > 0, is_shorthand, write });
        }
        Continue(())
    }

    fn assign(&mut self, name: &'a Identifier, reads_first: bool) -> Walk {
        self.writes.insert(name, Write { depth: 0, reads_first });
        self.note(name, None, false)
    }

    fn assign_part(&mut self, access: &'a PropertyAccess, reads_first: bool) {
        if let Some((name, depth)) = root(access) {
            self.writes.insert(name, Write { depth, reads_first });
        }
    }
}

fn loop_names(variable: &IterableLoopInitializer) -> Vec<Sym> {
    match variable {
        IterableLoopInitializer::Let(binding) | IterableLoopInitializer::Const(binding) => bound_names(binding),
        _ => Vec::new(),
    }
}

impl<'a> Visitor<'a> for Finder<'a> {
    type BreakTy = Infallible;

    fn visit_statement_list(&mut self, list: &'a StatementList) -> Walk {
        self.scoped(lexically_declared_names(list), |this| list.visit_with(this))
    }

    fn visit_statement(&mut self, statement: &'a Statement) -> Walk {
        let names = match statement {
            Statement::ForLoop(repeat) if let Some(ForLoopInitializer::Lexical(lexical)) = repeat.init() => {
                bound_names(lexical.declaration())
            }
            Statement::ForInLoop(repeat) => loop_names(repeat.initializer()),
            Statement::ForOfLoop(repeat) => loop_names(repeat.initializer()),
            Statement::Switch(switch) => lexically_declared_names(switch),
            _ => Vec::new(),
        };
        self.scoped(names, |this| statement.visit_with(this))
    }

    fn visit_catch(&mut self, catch: &'a Catch) -> Walk {
        self.scoped(catch.parameter().map(bound_names).unwrap_or_default(), |this| catch.visit_with(this))
    }

    fn visit_function_expression(&mut self, function: &'a FunctionExpression) -> Walk {
        let name = function.name().filter(|_| function.has_binding_identifier());
        self.scoped(name.map(Identifier::sym), |this| function.visit_with(this))
    }

    fn visit_formal_parameter_list(&mut self, parameters: &'a FormalParameterList) -> Walk {
        self.scoped(bound_names(parameters), |this| parameters.visit_with(this))?;
        self.parameters = bound_names(parameters);
        Continue(())
    }

    fn visit_function_body(&mut self, body: &'a FunctionBody) -> Walk {
        let names = std::mem::take(&mut self.parameters).into_iter().chain(var_declared_names(body));
        self.depth += 1;
        self.scoped(names, |this| this.visit_statement_list(body.statement_list()))?;
        self.depth -= 1;
        Continue(())
    }

    fn visit_expression(&mut self, expression: &'a Expression) -> Walk {
        match expression {
            Expression::Identifier(name) => self.note(name, None, false),
            Expression::Unary(unary)
                if let (UnaryOp::Delete, Expression::PropertyAccess(access)) =
                    (unary.op(), unary.target().flatten()) =>
            {
                self.assign_part(access, false);
                expression.visit_with(self)
            }
            _ => expression.visit_with(self),
        }
    }

    fn visit_call(&mut self, call: &'a Call) -> Walk {
        let Expression::Identifier(name) = call.function() else { return call.visit_with(self) };
        self.note(name, Some(call.args()), false)?;
        call.args().iter().try_for_each(|argument| self.visit_expression(argument))
    }

    fn visit_property_definition(&mut self, property: &'a PropertyDefinition) -> Walk {
        match property {
            PropertyDefinition::IdentifierReference(name) => self.note(name, None, true),
            _ => property.visit_with(self),
        }
    }

    fn visit_assign(&mut self, assign: &'a Assign) -> Walk {
        let reads_first = assign.op() != AssignOp::Assign;
        match assign.lhs() {
            AssignTarget::Identifier(name) => self.assign(name, reads_first)?,
            AssignTarget::Access(access) => self.assign_part(access, reads_first),
            AssignTarget::Pattern(_) => {}
        }
        assign.visit_with(self)
    }

    fn visit_update(&mut self, update: &'a Update) -> Walk {
        match update.target() {
            UpdateTarget::Identifier(name) => self.assign(name, true)?,
            UpdateTarget::PropertyAccess(access) => self.assign_part(access, true),
        }
        update.visit_with(self)
    }

    fn visit_iterable_loop_initializer(&mut self, variable: &'a IterableLoopInitializer) -> Walk {
        match variable {
            IterableLoopInitializer::Identifier(name) => self.assign(name, false)?,
            IterableLoopInitializer::Access(access) => self.assign_part(access, false),
            _ => {}
        }
        variable.visit_with(self)
    }

    fn visit_array_pattern_element(&mut self, element: &'a ArrayPatternElement) -> Walk {
        use ArrayPatternElement::{PropertyAccess, PropertyAccessRest, SingleName, SingleNameRest};
        match element {
            SingleName { ident, .. } | SingleNameRest { ident } => self.assign(ident, false)?,
            PropertyAccess { access, .. } | PropertyAccessRest { access } => self.assign_part(access, false),
            _ => {}
        }
        element.visit_with(self)
    }

    fn visit_object_pattern_element(&mut self, element: &'a ObjectPatternElement) -> Walk {
        use ObjectPatternElement::{AssignmentPropertyAccess, AssignmentRestPropertyAccess, RestProperty, SingleName};
        match element {
            SingleName { ident, .. } | RestProperty { ident } => self.assign(ident, false)?,
            AssignmentPropertyAccess { access, .. } | AssignmentRestPropertyAccess { access } => {
                self.assign_part(access, false);
            }
            ObjectPatternElement::Pattern { .. } => {}
        }
        element.visit_with(self)
    }
}
