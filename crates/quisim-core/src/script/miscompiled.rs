//! Rewords the expressions that boa 0.22 gets wrong, by insertions into their text.

use std::convert::Infallible;
use std::ops::ControlFlow::{self, Break, Continue};

use boa_ast::expression::access::{PropertyAccess, PropertyAccessField, SimplePropertyAccess};
use boa_ast::expression::operator::assign::{AssignOp, AssignTarget};
use boa_ast::expression::operator::binary::{ArithmeticOp, BinaryOp};
use boa_ast::expression::operator::update::{UpdateOp, UpdateTarget};
use boa_ast::expression::operator::{Assign, Binary, Update};
use boa_ast::statement::ForLoop;
use boa_ast::visitor::{VisitWith, Visitor};
use boa_ast::{Expression, Position, Spanned, Statement, StatementList};

use super::rewrite::Insertions;
use super::tokens::{Kind, Token};

/// Stands in for `**`, whose `1 ** NaN` is 1 in boa, and whose whole exponents are rounded at every factor.
pub(super) const POWER: &str = "$quisimPower";
/// Globals for the object and the key of a `**=`, each of which may be evaluated only once.
pub(super) const HELD: [&str; 2] = ["$quisimObject", "$quisimKey"];

/// `positions` are those of the tokens in the tree. `thins_prototypes` says that the code may delete from a prototype.
pub(super) fn rewordings(
    tree: &StatementList,
    tokens: &[Token],
    positions: &[Position],
    thins_prototypes: bool,
) -> Insertions {
    let mut rewording = Rewording { tokens, positions, thins_prototypes, unused: None, insertions: Vec::new() };
    let Continue(()) = tree.visit_with(&mut rewording);
    // boa loses an exception from a `catch` if the `finally` catches another, unless each has a `try` of its own.
    for (index, token) in tokens.iter().enumerate().filter(|(_, token)| token.text == "try") {
        if let Some(finally) = finally_after_catch(&tokens[index + 1..]) {
            rewording.insertions.extend([(token.end(), "{try".into()), (finally.start, "}".into())]);
        }
    }
    rewording.insertions
}

/// Where `tokens` go `{…} catch (…) {…} finally {`.
fn finally_after_catch<'a>(tokens: &[Token<'a>]) -> Option<Token<'a>> {
    let mut depth = 0;
    let outermost = tokens.iter().filter(|token| {
        let is_outermost = depth == 0;
        depth += i32::from(token.kind == Kind::Open) - i32::from(token.kind == Kind::Close);
        is_outermost
    });
    let parts: Vec<&Token> = outermost.take(6).filter(|token| token.text != "(").take(5).collect();
    (tokens.first()?.text == "{" && parts.iter().map(|token| token.text).eq(["{", "catch", "{", "finally", "{"]))
        .then(|| *parts[3])
}

type Walk = ControlFlow<Infallible>;

/// Insertions at one offset keep their order, so an expression opens before its parts and closes after them.
struct Rewording<'a> {
    tokens: &'a [Token<'a>],
    positions: &'a [Position],
    thins_prototypes: bool,
    /// An expression whose value nothing reads.
    unused: Option<&'a Expression>,
    insertions: Insertions,
}

impl<'a> Rewording<'a> {
    /// The tokens can be out of step with the tree after a pattern that they mistook for a division.
    fn token(&self, index: usize) -> Token<'a> {
        self.tokens[index.min(self.tokens.len() - 1)]
    }

    fn token_at(&self, position: Position) -> usize {
        self.positions.partition_point(|start| *start < position)
    }

    /// The indices of an expression's first and last token.
    fn extent(&self, expression: &Expression) -> (usize, usize) {
        let mut start = Start(expression.span().start());
        let Continue(()) = start.visit_expression(expression);
        let (first, end) = (self.token_at(start.0), self.token_at(expression.span().end()));
        // The span of `(a) = 1` starts after the `(`, and that of `a[i]` ends before the `]`.
        let first = match self.token(first).kind {
            Kind::Word if first + 1 < end => first.saturating_sub(self.brackets_after(first)),
            _ => first,
        };
        let mut depth = 0;
        let last = (first..self.tokens.len()).find(|&index| {
            let kind = self.tokens[index].kind;
            depth += i32::from(kind == Kind::Open) - i32::from(kind == Kind::Close);
            let template_goes_on = kind == Kind::Close && self.tokens[index].ends_substitution;
            depth == 0 && index + 1 >= end && !template_goes_on
        });
        (first, last.unwrap_or(self.tokens.len() - 1))
    }

    fn before(&mut self, token: usize, text: impl Into<String>) {
        self.insertions.push((self.token(token).start, text.into()));
    }

    fn after(&mut self, token: usize, text: impl Into<String>) {
        self.insertions.push((self.token(token).end(), text.into()));
    }

    /// At the start of a statement, a bare `(` would call what the line before ends with.
    fn open_bracket(&mut self, token: usize) {
        let is_first = self.insertions.last().is_none_or(|(offset, _)| *offset != self.token(token).start);
        let follows_statement = token > 0 && self.token(token - 1).ends_operand();
        self.before(token, if is_first && follows_statement { ";(" } else { "(" });
    }

    /// Nothing can be taken out of the text, so the token ends up in a comment.
    fn replace(&mut self, token: usize, text: &str) {
        self.before(token, " /*");
        self.after(token, format!("*/{text}"));
    }

    /// How many `)` follow a token, as they do in `(x) = 1`.
    fn brackets_after(&self, token: usize) -> usize {
        self.tokens.iter().skip(token + 1).take_while(|token| token.text == ")").count()
    }

    /// Makes `a["b"]` of `a.b`, for which boa would remember where it found `b`. That goes wrong once a prototype has
    /// lost a property, and in setting `length`, where it then leaves the items beyond in the list.
    fn access(&mut self, access: &'a SimplePropertyAccess, is_written: bool) -> Walk {
        access.visit_with(self)?;
        if let PropertyAccessField::Const(name) = access.field() {
            let token = self.token_at(name.span().start());
            let is_misled = self.thins_prototypes || (is_written && self.token(token).text == "length");
            if is_misled && token > 0 && self.token(token - 1).text == "." {
                self.replace(token - 1, "[");
                self.before(token, "'");
                self.after(token, "']");
            }
        }
        Continue(())
    }

    fn binary(&mut self, binary: &'a Binary) -> Walk {
        match (binary.op(), binary.lhs()) {
            (BinaryOp::Logical(_) | BinaryOp::Comma, _) => {}
            (BinaryOp::Arithmetic(ArithmeticOp::Exp), base) => {
                let (first, last) = self.extent(base);
                self.before(first, format!(" {POWER}("));
                self.visit_expression(base)?;
                self.replace(last + 1, ",");
                return self.close_after(binary.rhs());
            }
            // boa reads a local variable after the right operand, unless it is in brackets.
            (_, Expression::Identifier(name)) if Assigns(name.sym()).visit_expression(binary.rhs()).is_break() => {
                let token = self.token_at(name.span().start());
                self.open_bracket(token);
                self.after(token, ")");
            }
            _ => {}
        }
        self.visit_expression(binary.lhs())?;
        if matches!(binary.op(), BinaryOp::Arithmetic(ArithmeticOp::Div | ArithmeticOp::Mod)) {
            self.before(self.extent(binary.rhs()).0, AS_FLOAT);
        }
        self.visit_expression(binary.rhs())
    }

    fn close_after(&mut self, expression: &'a Expression) -> Walk {
        self.visit_expression(expression)?;
        self.after(self.extent(expression).1, ")");
        Continue(())
    }

    fn assign(&mut self, assign: &'a Assign) -> Walk {
        match (assign.op(), assign.lhs()) {
            (AssignOp::Div | AssignOp::Mod, target) => {
                self.visit_assign_target(target)?;
                self.before(self.extent(assign.rhs()).0, format!("{AS_FLOAT}("));
                self.close_after(assign.rhs())
            }
            (AssignOp::Exp, target) if let Some(base) = self.hold(target) => {
                self.replace(self.extent(assign.rhs()).0 - 1, &format!("={POWER}({base},"));
                self.close_after(assign.rhs())
            }
            // Where these leave a variable alone, boa sends the next assignment to it. So they never get to.
            (op @ (AssignOp::BoolAnd | AssignOp::BoolOr | AssignOp::Coalesce), AssignTarget::Identifier(name)) => {
                let token = self.token_at(name.span().start());
                let name = self.token(token).text;
                let is_settled = match op {
                    AssignOp::BoolAnd => format!("!{name}"),
                    AssignOp::BoolOr => name.to_owned(),
                    _ => format!("{name}!=null"),
                };
                self.before(token.saturating_sub(self.brackets_after(token)), format!(" {is_settled}?{name}:"));
                self.visit_expression(assign.rhs())
            }
            _ => assign.visit_with(self),
        }
    }

    /// Rewords a target so that the text which it gives can read it again.
    fn hold(&mut self, target: &'a AssignTarget) -> Option<String> {
        let (object, key) = match target {
            AssignTarget::Identifier(name) => return Some(self.token(self.token_at(name.span().start())).text.into()),
            AssignTarget::Access(PropertyAccess::Simple(access)) => match access.field() {
                PropertyAccessField::Const(_) => (access.target(), None),
                PropertyAccessField::Expr(key) => (access.target(), Some(key)),
            },
            AssignTarget::Access(PropertyAccess::Private(access)) => (access.target(), None),
            AssignTarget::Access(PropertyAccess::Super(_)) | AssignTarget::Pattern(_) => return None,
        };
        let ([held_object, held_key], (first, last)) = (HELD, self.extent(object));
        self.open_bracket(first);
        self.before(first, format!("{held_object}="));
        let Continue(()) = self.close_after(object);
        let Some(key) = key else { return Some(format!("{held_object}.{}", self.token(last + 2).text)) };
        // The key may run a `**=` of its own, so the object waits in a list meanwhile.
        self.before(last + 2, format!("([{held_object},{held_key}]=[{held_object},("));
        let Continue(()) = self.visit_expression(key);
        self.after(self.extent(key).1, ")])[1]");
        Some(format!("{held_object}[{held_key}]"))
    }

    /// For a local variable, boa gives the old value without making a number of it.
    fn update(&mut self, update: &'a Update, is_used: bool) -> Walk {
        let name = match (update.op(), update.target()) {
            (_, UpdateTarget::PropertyAccess(PropertyAccess::Simple(access))) => return self.access(access, true),
            (UpdateOp::IncrementPost | UpdateOp::DecrementPost, UpdateTarget::Identifier(name)) if is_used => name,
            _ => return update.visit_with(self),
        };
        let token = self.token_at(name.span().start());
        let brackets = self.brackets_after(token);
        self.open_bracket(token.saturating_sub(brackets));
        self.before(token.saturating_sub(brackets), AS_FLOAT);
        self.after(token + brackets + 1, ")");
        // A line may follow that only the `++` kept apart, such as one that starts with `[`.
        let goes_on = |next: &Token| next.begins_line && matches!(next.text.as_bytes()[0], b'(' | b'[' | b'`');
        if self.tokens.get(token + brackets + 2).is_some_and(goes_on) {
            self.before(token + brackets + 2, ";");
        }
        Continue(())
    }
}

/// boa has short cuts for two integers, in which 0 / -1 loses its sign and a remainder can panic. It holds a negated
/// number as a float.
const AS_FLOAT: &str = " - - ";

impl<'a> Visitor<'a> for Rewording<'a> {
    type BreakTy = Infallible;

    fn visit_statement(&mut self, statement: &'a Statement) -> Walk {
        if let Statement::Expression(expression) = statement {
            self.unused = Some(expression);
        }
        statement.visit_with(self)
    }

    fn visit_simple_property_access(&mut self, access: &'a SimplePropertyAccess) -> Walk {
        self.access(access, false)
    }

    fn visit_assign_target(&mut self, target: &'a AssignTarget) -> Walk {
        match target {
            AssignTarget::Access(PropertyAccess::Simple(access)) => self.access(access, true),
            _ => target.visit_with(self),
        }
    }

    fn visit_for_loop(&mut self, repeat: &'a ForLoop) -> Walk {
        repeat.init().map_or(Continue(()), |init| self.visit_for_loop_initializer(init))?;
        repeat.condition().map_or(Continue(()), |condition| self.visit_expression(condition))?;
        self.unused = repeat.final_expr();
        repeat.final_expr().map_or(Continue(()), |update| self.visit_expression(update))?;
        self.visit_statement(repeat.body())
    }

    fn visit_expression(&mut self, expression: &'a Expression) -> Walk {
        match expression {
            Expression::Binary(binary) => self.binary(binary),
            Expression::Assign(assign) => self.assign(assign),
            Expression::Update(update) => {
                self.update(update, !self.unused.is_some_and(|unused| std::ptr::eq(unused, expression)))
            }
            _ => expression.visit_with(self),
        }
    }
}

/// Finds where an expression starts: the span of a call holds only its arguments.
struct Start(Position);

impl<'a> Visitor<'a> for Start {
    type BreakTy = Infallible;

    fn visit_expression(&mut self, expression: &'a Expression) -> Walk {
        self.0 = self.0.min(expression.span().start());
        match expression {
            Expression::Binary(binary) => self.visit_expression(binary.lhs()),
            Expression::Call(call) => self.visit_expression(call.function()),
            Expression::Parenthesized(_) | Expression::ArrayLiteral(_) | Expression::ObjectLiteral(_) => Continue(()),
            _ => expression.visit_with(self),
        }
    }
}

/// Breaks at what may assign this name. A function that does makes it no local variable in the eyes of boa.
struct Assigns(boa_interner::Sym);

impl<'a> Visitor<'a> for Assigns {
    type BreakTy = ();

    fn visit_assign_target(&mut self, target: &'a AssignTarget) -> ControlFlow<()> {
        match target {
            AssignTarget::Identifier(name) if name.sym() == self.0 => Break(()),
            AssignTarget::Pattern(_) => Break(()),
            _ => target.visit_with(self),
        }
    }

    fn visit_update(&mut self, update: &'a Update) -> ControlFlow<()> {
        match update.target() {
            UpdateTarget::Identifier(name) if name.sym() == self.0 => Break(()),
            _ => update.visit_with(self),
        }
    }
}
