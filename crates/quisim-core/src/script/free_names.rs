//! Finds the uses of names that the code itself neither declares nor assigns.

use std::collections::HashSet;
use std::convert::Infallible;
use std::ops::ControlFlow::{self, Continue};

use boa_ast::expression::literal::PropertyDefinition;
use boa_ast::expression::operator::Update;
use boa_ast::expression::operator::assign::AssignTarget;
use boa_ast::expression::operator::update::UpdateTarget;
use boa_ast::expression::{Call, Identifier};
use boa_ast::function::{FormalParameterList, FunctionBody, FunctionExpression};
use boa_ast::operations::{bound_names, lexically_declared_names, var_declared_names};
use boa_ast::pattern::{ArrayPatternElement, ObjectPatternElement};
use boa_ast::statement::Catch;
use boa_ast::statement::iteration::{ForLoopInitializer, IterableLoopInitializer};
use boa_ast::visitor::{VisitWith, Visitor};
use boa_ast::{Expression, Statement, StatementList};
use boa_interner::Sym;

pub(super) struct Use<'a> {
    pub name: &'a Identifier,
    /// If it is called.
    pub arguments: Option<&'a [Expression]>,
    pub is_in_function: bool,
    pub is_shorthand: bool,
}

/// The uses of the `wanted` names in `context`, `init` and `code`.
pub(super) fn uses<'a>(parts: &'a [StatementList; 3], wanted: &HashSet<Sym>) -> [Vec<Use<'a>>; 3] {
    let mut finder = Finder {
        wanted,
        bound: Vec::new(),
        parameters: Vec::new(),
        assigned: HashSet::new(),
        depth: 0,
        uses: Vec::new(),
    };
    // What `context` declares is global.
    finder.bind(var_declared_names(&parts[0]).into_iter().chain(lexically_declared_names(&parts[0])));
    let mut uses = parts.each_ref().map(|part| {
        let Continue(()) = finder.scoped(var_declared_names(part), |finder| finder.visit_statement_list(part));
        std::mem::take(&mut finder.uses)
    });
    uses.iter_mut().for_each(|uses| uses.retain(|used| !finder.assigned.contains(&used.name.sym())));
    uses
}

type Walk = ControlFlow<Infallible>;

struct Finder<'a, 'w> {
    wanted: &'w HashSet<Sym>,
    /// Those of the wanted names that the scopes around declare.
    bound: Vec<Sym>,
    /// Of the function whose body comes next.
    parameters: Vec<Sym>,
    /// Globals that come about by assignment.
    assigned: HashSet<Sym>,
    depth: usize,
    uses: Vec<Use<'a>>,
}

impl<'a> Finder<'a, '_> {
    fn bind(&mut self, names: impl IntoIterator<Item = Sym>) {
        self.bound.extend(names.into_iter().filter(|name| self.wanted.contains(name)));
    }

    fn scoped(&mut self, names: impl IntoIterator<Item = Sym>, walk: impl FnOnce(&mut Self) -> Walk) -> Walk {
        let outer = self.bound.len();
        self.bind(names);
        walk(self)?;
        self.bound.truncate(outer);
        Continue(())
    }

    fn is_free(&self, name: &Identifier) -> bool {
        self.wanted.contains(&name.sym()) && !self.bound.contains(&name.sym())
    }

    fn note(&mut self, name: &'a Identifier, arguments: Option<&'a [Expression]>, is_shorthand: bool) -> Walk {
        if self.is_free(name) {
            self.uses.push(Use { name, arguments, is_in_function: self.depth > 0, is_shorthand });
        }
        Continue(())
    }

    fn assign(&mut self, name: &Identifier) {
        if self.is_free(name) {
            self.assigned.insert(name.sym());
        }
    }
}

fn loop_names(variable: &IterableLoopInitializer) -> Vec<Sym> {
    match variable {
        IterableLoopInitializer::Let(binding) | IterableLoopInitializer::Const(binding) => bound_names(binding),
        _ => Vec::new(),
    }
}

impl<'a> Visitor<'a> for Finder<'a, '_> {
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

    fn visit_assign_target(&mut self, target: &'a AssignTarget) -> Walk {
        if let AssignTarget::Identifier(name) = target {
            self.assign(name);
        }
        target.visit_with(self)
    }

    fn visit_update(&mut self, update: &'a Update) -> Walk {
        if let UpdateTarget::Identifier(name) = update.target() {
            self.assign(name);
        }
        update.visit_with(self)
    }

    fn visit_iterable_loop_initializer(&mut self, variable: &'a IterableLoopInitializer) -> Walk {
        if let IterableLoopInitializer::Identifier(name) = variable {
            self.assign(name);
        }
        variable.visit_with(self)
    }

    fn visit_array_pattern_element(&mut self, element: &'a ArrayPatternElement) -> Walk {
        if let ArrayPatternElement::SingleName { ident, .. } | ArrayPatternElement::SingleNameRest { ident } = element {
            self.assign(ident);
        }
        element.visit_with(self)
    }

    fn visit_object_pattern_element(&mut self, element: &'a ObjectPatternElement) -> Walk {
        if let ObjectPatternElement::SingleName { ident, .. } | ObjectPatternElement::RestProperty { ident } = element {
            self.assign(ident);
        }
        element.visit_with(self)
    }
}
