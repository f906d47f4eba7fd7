//! Takes property accesses apart.

use boa_ast::Expression;
use boa_ast::StatementList;
use boa_ast::expression::Call;
use boa_ast::expression::Identifier;
use boa_ast::expression::access::{PropertyAccess, PropertyAccessField};
use boa_ast::operations::var_scoped_declarations;
use boa_ast::{Position, Spanned};
use boa_interner::Sym;

/// The parts of `array[index]`.
pub(super) fn indexing(access: &PropertyAccess) -> Option<(&Expression, &Expression)> {
    let PropertyAccess::Simple(access) = access else { return None };
    let PropertyAccessField::Expr(index) = access.field() else { return None };
    Some((access.target(), index))
}

/// The parts of `object.name`.
pub(super) fn member(access: &PropertyAccess) -> Option<(&Expression, Sym)> {
    let PropertyAccess::Simple(access) = access else { return None };
    let PropertyAccessField::Const(name) = access.field() else { return None };
    Some((access.target(), name.sym()))
}

/// The name that a chain such as `a.b[0]` begins with, and how many accesses follow it.
pub(super) fn root(mut access: &PropertyAccess) -> Option<(&Identifier, usize)> {
    let mut depth = 1;
    loop {
        let PropertyAccess::Simple(simple) = access else { return None };
        match simple.target().flatten() {
            Expression::Identifier(name) => return Some((name, depth)),
            Expression::PropertyAccess(inner) => (access, depth) = (inner, depth + 1),
            _ => return None,
        }
    }
}

/// Whether a call is `receiver.name(…)` for such a receiver.
pub(super) fn is_method_of(call: &Call, is_receiver: impl FnOnce(&Expression) -> bool) -> bool {
    matches!(call.function(), Expression::PropertyAccess(access) if member(access).is_some_and(|(it, _)| is_receiver(it)))
}

/// boa has a call begin at its bracket, and so all that begins with a call.
pub(super) fn start(expression: &Expression) -> Position {
    match expression {
        Expression::Call(call) => start(call.function()),
        Expression::PropertyAccess(PropertyAccess::Simple(access)) => start(access.target()),
        Expression::Binary(binary) => start(binary.lhs()),
        Expression::Conditional(choice) => start(choice.condition()),
        other => other.span().start(),
    }
}

/// boa's `var_declared_names` would include the parameters of a function in a `case`.
pub(super) fn declared_with_var(body: &StatementList) -> Vec<Sym> {
    var_scoped_declarations(body).iter().flat_map(|it| it.bound_names()).collect()
}
