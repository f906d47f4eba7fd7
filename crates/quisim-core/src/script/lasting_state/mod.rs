//! Decides whether a run can depend on an earlier one. In doubt it can.
//!
//! A global carries state if something changes it and something reads it before the run has assigned it. Objects are
//! followed by name only: changing one is harmless if that name is only ever given new objects.

mod walk;

use std::collections::HashSet;
use std::ops::ControlFlow::{self, Break, Continue};

use boa_ast::expression::Call;
use boa_ast::expression::access::{PropertyAccess, PropertyAccessField};
use boa_ast::expression::operator::binary::BinaryOp;
use boa_ast::operations::{lexically_declared_names, var_declared_names};
use boa_ast::visitor::{VisitWith, Visitor};
use boa_ast::{Declaration, Expression, StatementList, StatementListItem};
use boa_interner::{Interner, Sym};

/// Methods that change no object.
const PURE_METHODS: &str = "at charAt concat endsWith every filter find findIndex findLast findLastIndex flat flatMap \
    forEach from get has hasOwnProperty includes indexOf isArray isFinite isInteger isNaN join lastIndexOf map padEnd \
    padStart parse reduce repeat slice some split startsWith stringify substring toFixed toLowerCase toPrecision \
    toReversed toSorted toString toUpperCase trim";
/// Methods that change only the object they are called on.
const CHANGING_METHODS: &str = "add clear delete fill pop push reverse set shift sort splice unshift";
/// Ways to reach or change an object that following names would miss.
const BACK_DOORS: &str = "Function Promise Proxy Reflect Symbol __proto__ arguments constructor globalThis prototype";

/// `Break` means that state may be carried.
type Walk = ControlFlow<()>;
type Names = HashSet<Sym>;

/// `given` names the globals that the caller sets. `context_asks` says that `context` has library functions that draw
/// or read the model.
pub(super) fn carries_state(
    [context, init, code]: &[StatementList; 3],
    interner: &Interner,
    given: &[Sym],
    context_asks: bool,
) -> bool {
    let mut walker = Walker::new(interner, Facts { helpers_draw: context_asks, ..Facts::default() });
    walker.parts(context, init, code, given).is_break() || walker.facts.carry_state()
}

/// Whether one evaluation plainly depends on the one before: `code` changes a global that it reads first.
pub(super) fn remembers([context, _, code]: &[StatementList; 3], interner: &Interner, given: &[Sym]) -> bool {
    let mut walker = Walker::new(interner, Facts::default());
    let is_followed = walker.parts(context, &StatementList::default(), code, given).is_continue();
    is_followed && !walker.facts.inherited.is_disjoint(&walker.facts.changed)
}

#[derive(Default)]
struct Facts {
    /// The globals that the run has surely assigned by now.
    assigned: Names,
    /// Globals that may be read before that.
    inherited: Names,
    /// Globals that a run may assign, or whose object it may change.
    changed: Names,
    /// Names of any scope whose object may be changed.
    mutated: Names,
    /// Names of any scope that may be given an object that existed before.
    aliases: Names,
    /// Globals that `context` sets to what may be or hold a function.
    helpers: Names,
    /// Globals that the functions of `context` read.
    helpers_read: Names,
    helpers_draw: bool,
    context_calls: bool,
}

impl Facts {
    fn carry_state(&self) -> bool {
        (self.helpers_draw && self.context_calls)
            || !self.inherited.is_disjoint(&self.changed)
            || !self.mutated.is_disjoint(&self.aliases)
    }
}

struct Walker<'a> {
    interner: &'a Interner,
    facts: Facts,
    /// Local names, with the depth of the function they belong to.
    scopes: Vec<(Names, usize)>,
    depth: usize,
    /// Of the function whose body comes next.
    parameters: Vec<Sym>,
    in_context: bool,
    /// Whether `init` or `code` itself has a `return`.
    may_return: bool,
}

impl<'a> Walker<'a> {
    fn new(interner: &'a Interner, facts: Facts) -> Self {
        let (scopes, parameters) = (Vec::new(), Vec::new());
        Self { interner, facts, scopes, depth: 0, parameters, in_context: true, may_return: false }
    }

    fn parts(&mut self, context: &StatementList, init: &StatementList, code: &StatementList, given: &[Sym]) -> Walk {
        self.facts.helpers.extend(context.statements().iter().flat_map(function_name));
        context.visit_with(self)?;
        self.in_context = false;
        self.facts.assigned = given.iter().copied().collect();
        let at_start = self.facts.assigned.clone();
        self.body(init, Vec::new())?;
        if self.may_return {
            self.facts.assigned = at_start;
        }
        self.body(code, Vec::new())
    }

    fn body(&mut self, body: &StatementList, parameters: Vec<Sym>) -> Walk {
        let names = parameters.into_iter().chain(var_declared_names(body)).collect();
        self.scoped(names, |this| this.statements(body))
    }

    fn statements(&mut self, list: &StatementList) -> Walk {
        self.scoped(lexically_declared_names(list), |this| {
            // A declared function can be called before its declaration.
            let (functions, others): (Vec<_>, Vec<_>) =
                list.statements().iter().partition(|item| function_name(item).is_some());
            functions.into_iter().chain(others).try_for_each(|item| match item {
                StatementListItem::Statement(statement) => this.statement(statement),
                StatementListItem::Declaration(declaration) => this.visit_declaration(declaration),
            })
        })
    }

    fn scoped(&mut self, names: Vec<Sym>, walk: impl FnOnce(&mut Self) -> Walk) -> Walk {
        self.scopes.push((names.into_iter().collect(), self.depth));
        walk(self)?;
        self.scopes.pop();
        Continue(())
    }

    /// Walks code that may not run. Returns what would be assigned if it did.
    fn perhaps(&mut self, walk: impl FnOnce(&mut Self) -> Walk) -> ControlFlow<(), Names> {
        let before = self.facts.assigned.clone();
        walk(self)?;
        Continue(std::mem::replace(&mut self.facts.assigned, before))
    }

    fn is_among(&self, name: Sym, list: &str) -> bool {
        let name = self.interner.resolve_expect(name).utf8();
        name.is_some_and(|name| list.contains(name) && list.split(' ').any(|listed| listed == name))
    }

    fn is_named(&self, expression: &Expression, list: &str) -> bool {
        matches!(expression, Expression::Identifier(name) if self.is_among(name.sym(), list) && self.owner(name.sym()).is_none())
    }

    /// The depth of the function that a local name belongs to.
    fn owner(&self, name: Sym) -> Option<usize> {
        self.scopes.iter().rev().find(|(names, _)| names.contains(&name)).map(|(_, depth)| *depth)
    }

    fn runs_only_once(&self) -> bool {
        self.in_context && self.depth == 0
    }

    fn read(&mut self, name: Sym) -> Walk {
        // Passed around, `Math` may draw and `Object` may change things unseen.
        if self.is_among(name, BACK_DOORS) || self.is_among(name, "Math Object") {
            return Break(());
        }
        if self.owner(name).is_some() || self.runs_only_once() {
            return Continue(());
        }
        let Facts { assigned, inherited, helpers, helpers_read, .. } = &mut self.facts;
        if !self.in_context && helpers.contains(&name) {
            inherited.extend(helpers_read.difference(assigned));
        }
        if !assigned.contains(&name) {
            if self.in_context { helpers_read } else { inherited }.insert(name);
        }
        Continue(())
    }

    fn change(&mut self, name: Sym) -> Walk {
        match self.owner(name) {
            _ if self.runs_only_once() => {}
            // What a function of `context` has captured outlives the run.
            Some(depth) if self.in_context && depth < self.depth => return Break(()),
            Some(_) => {}
            None => drop(self.facts.changed.insert(name)),
        }
        Continue(())
    }

    fn bind(&mut self, name: Sym, value: Option<&Expression>) -> Walk {
        if self.runs_only_once() {
            if !value.is_some_and(is_plain_data) {
                self.facts.helpers.insert(name);
            }
        } else if !value.is_some_and(|value| self.is_new(value)) {
            self.facts.aliases.insert(name);
        }
        self.change(name)
    }

    /// Whether the value is no object that existed before.
    fn is_new(&self, value: &Expression) -> bool {
        match value.flatten() {
            Expression::Literal(_) | Expression::ArrayLiteral(_) | Expression::ObjectLiteral(_) => true,
            Expression::New(new) => self.is_named(new.constructor(), "Array Map Set"),
            Expression::Call(call) => method_of(call).is_some_and(|(target, method)| {
                self.is_among(method, "concat filter map slice split")
                    || (self.is_among(method, "fill") && self.is_new(target))
            }),
            _ => false,
        }
    }

    /// `object` has a property changed.
    fn mutate(&mut self, object: &Expression) -> Walk {
        match object.flatten() {
            Expression::Identifier(name) if self.runs_only_once() && !self.is_among(name.sym(), "Math") => {
                // It may be given a function.
                self.facts.helpers.insert(name.sym());
                Continue(())
            }
            Expression::Identifier(name) => {
                self.facts.mutated.insert(name.sym());
                self.read(name.sym())?;
                self.change(name.sym())
            }
            other if self.is_new(other) => Continue(()),
            _ => Break(()),
        }
    }

    fn mutate_through(&mut self, access: &PropertyAccess) -> Walk {
        let PropertyAccess::Simple(access) = access else { return Break(()) };
        self.mutate(access.target())?;
        self.visit_simple_property_access(access)
    }
}

fn function_name(item: &StatementListItem) -> Option<Sym> {
    let StatementListItem::Declaration(declaration) = item else { return None };
    let Declaration::FunctionDeclaration(function) = &**declaration else { return None };
    Some(function.name().sym())
}

fn method_of(call: &Call) -> Option<(&Expression, Sym)> {
    let Expression::PropertyAccess(PropertyAccess::Simple(access)) = call.function().flatten() else { return None };
    let PropertyAccessField::Const(method) = access.field() else { return None };
    Some((access.target(), method.sym()))
}

/// Whether the value surely is and holds no function.
fn is_plain_data(value: &Expression) -> bool {
    match value.flatten() {
        Expression::Literal(_) | Expression::Unary(_) => true,
        Expression::Binary(binary) => matches!(binary.op(), BinaryOp::Arithmetic(_)),
        Expression::ArrayLiteral(array) => array.as_ref().iter().flatten().all(is_plain_data),
        _ => false,
    }
}
