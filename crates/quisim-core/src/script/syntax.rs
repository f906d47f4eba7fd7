//! Takes property accesses apart.

use boa_ast::Expression;
use boa_ast::expression::Identifier;
use boa_ast::expression::access::{PropertyAccess, PropertyAccessField};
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
