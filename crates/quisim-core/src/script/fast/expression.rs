//! Compiles operators and conditions.

use boa_ast::expression::Identifier;
use std::ops::ControlFlow;

use boa_ast::Expression;
use boa_ast::expression::literal::LiteralKind;
use boa_ast::expression::operator::Binary;
use boa_ast::expression::operator::binary::{ArithmeticOp, BinaryOp, BitwiseOp, LogicalOp, RelationalOp};
use boa_ast::expression::operator::unary::UnaryOp;
use boa_ast::visitor::{VisitWith, Visitor};
use boa_interner::Sym;

use super::assign::Place;
use super::builtins;
use super::compiler::{Binding, Compiler};
use super::heap::null;
use super::math::{self, bits};
use super::plan::{Op, Operands, Slot, Target, Test};
use crate::base::value::Value;

impl<'a> Compiler<'a> {
    pub(super) fn constant(&self, expression: &Expression) -> Option<Value> {
        match expression.flatten() {
            Expression::Literal(literal) => match literal.kind() {
                LiteralKind::Num(number) => Some((*number).into()),
                LiteralKind::Int(number) => Some(f64::from(*number).into()),
                LiteralKind::Bool(truth) => Some((*truth).into()),
                LiteralKind::Undefined => Some(Value::UNDEFINED),
                LiteralKind::Null => Some(null()),
                LiteralKind::String(_) | LiteralKind::BigInt(_) => None,
            },
            Expression::Identifier(name) => match self.name(name.sym()) {
                "NaN" => Some(Value::NAN),
                "Infinity" => Some(f64::INFINITY.into()),
                "undefined" => Some(Value::UNDEFINED),
                _ => None,
            },
            Expression::Unary(unary) if unary.op() == UnaryOp::Minus => {
                Some((-self.constant(unary.target()).filter(|it| !it.is_opaque())?.number()).into())
            }
            other => math::constant(self.math_member(other)?).map(Value::from),
        }
    }

    /// The slot that holds the value. It may be a variable's own.
    pub(super) fn value(&mut self, expression: &'a Expression) -> Option<Slot> {
        if let Some(constant) = self.constant(expression) {
            return self.slot(constant);
        }
        self.within(expression, |this| match expression.flatten() {
            Expression::Identifier(name) => this.named_value(name),
            Expression::PropertyAccess(access) => this.access(access, 0),
            Expression::Optional(chain) => this.optional(chain),
            literal if let Some(text) = this.constant_text(literal) => this.pooled(text),
            Expression::TemplateLiteral(template) => this.template(template),
            literal @ Expression::ArrayLiteral(items) => this.array_literal(literal, items.as_ref()),
            Expression::ObjectLiteral(literal) => this.object_literal(literal),
            Expression::New(new) => this.construction(new),
            Expression::Assign(assign) => this.assign(assign),
            Expression::Update(update) => this.update(update, true),
            other => {
                let to = this.temporary()?;
                this.operation(other, to).map(|()| to)
            }
        })
    }

    pub(super) fn named_value(&mut self, name: &Identifier) -> Option<Slot> {
        match self.site(name) {
            Some(site) => self.library_value(site),
            None => self.variable(name.sym()),
        }
    }

    pub(super) fn variable(&mut self, name: Sym) -> Option<Slot> {
        match self.lookup(name)? {
            Binding::Constant(slot) | Binding::Variable(slot) => Some(slot),
            Binding::Undeclared(slot) => self.emit(Op::Require(slot)).map(|()| slot),
            Binding::Pending | Binding::Function(_) => None,
        }
    }

    /// A slot that still holds the value after `later` has been evaluated.
    pub(super) fn value_before(&mut self, expression: &'a Expression, later: &Expression) -> Option<Slot> {
        let slot = self.value(expression)?;
        self.keep_during(slot, later)
    }

    pub(super) fn keep_during(&mut self, slot: Slot, later: &Expression) -> Option<Slot> {
        let is_safe = Some(slot) == self.oneself || FindEffect(self).visit_expression(later).is_continue();
        if is_safe { Some(slot) } else { self.saved(slot) }
    }

    /// Writes `to` last, so the expression may read it.
    pub(super) fn value_into(&mut self, expression: &'a Expression, to: Slot) -> Option<()> {
        match expression.flatten() {
            operation @ (Expression::Binary(_)
            | Expression::Unary(_)
            | Expression::Conditional(_)
            | Expression::Call(_))
                if self.constant(operation).is_none() =>
            {
                self.within(operation, |this| this.operation(operation, to))
            }
            other => {
                let from = self.value(other)?;
                self.copy(from, to)
            }
        }
    }

    fn operation(&mut self, expression: &'a Expression, to: Slot) -> Option<()> {
        if self.is_test(expression) {
            return self.either(expression, |this| this.put(Value::TRUE, to), |this| this.put(Value::FALSE, to));
        }
        match expression {
            Expression::Binary(binary) => self.binary(binary, to),
            Expression::Unary(unary) if unary.op() == UnaryOp::TypeOf => self.type_of(unary.target(), to),
            Expression::Unary(unary) if unary.op() == UnaryOp::Delete => {
                let Expression::PropertyAccess(access) = unary.target().flatten() else { return None };
                let (Place::Member { holder, name: key } | Place::Item { holder, key }) = self.place_within(access)?
                else {
                    return None;
                };
                self.builtin(builtins::delete, &[holder, key]).and_then(|from| self.copy(from, to))
            }
            Expression::Unary(unary) => {
                let function: math::Function = match unary.op() {
                    UnaryOp::Minus => |x, _| -x,
                    UnaryOp::Plus => |x, _| x,
                    UnaryOp::Tilde => |x, _| (!bits(x)).into(),
                    _ => return None,
                };
                let a = self.value(unary.target())?;
                self.emit(Op::Apply(Operands { to, a, b: a }, function))
            }
            Expression::Conditional(choice) => self.either(
                choice.condition(),
                |this| this.value_into(choice.if_true(), to),
                |this| this.value_into(choice.if_false(), to),
            ),
            Expression::Call(call) => self.call(call, to),
            _ => None,
        }
    }

    fn type_of(&mut self, operand: &'a Expression, to: Slot) -> Option<()> {
        let value = match operand.flatten() {
            Expression::Identifier(name)
                if self.site(name).is_none()
                    && self.constant(operand).is_none()
                    && let Binding::Undeclared(slot) = self.lookup(name.sym())? =>
            {
                slot
            }
            _ => self.value(operand)?,
        };
        let arguments = self.items(1 + builtins::TYPE_NAMES.len())?;
        self.constants.extend((arguments.first + 1..).zip(builtins::TYPE_NAMES.map(Into::into)));
        self.copy(value, arguments.first)?;
        self.emit(Op::Builtin { to, arguments, function: builtins::type_of })
    }

    fn binary(&mut self, binary: &'a Binary, to: Slot) -> Option<()> {
        match binary.op() {
            BinaryOp::Comma => {
                self.value(binary.lhs())?;
                self.value_into(binary.rhs(), to)
            }
            BinaryOp::Logical(op) => {
                let left = self.value(binary.lhs())?;
                self.short_circuit(op, left, to, |this| this.value_into(binary.rhs(), to))
            }
            op => {
                let (a, b) = self.operands(binary)?;
                self.emit(arithmetic(op, Operands { to, a, b })?)
            }
        }
    }

    fn operands(&mut self, binary: &'a Binary) -> Option<(Slot, Slot)> {
        Some((self.value_before(binary.lhs(), binary.rhs())?, self.value(binary.rhs())?))
    }

    /// Copies `left` to `to` if that settles `op`, and runs `right` otherwise.
    pub(super) fn short_circuit(
        &mut self,
        op: LogicalOp,
        left: Slot,
        to: Slot,
        right: impl FnOnce(&mut Self) -> Option<()>,
    ) -> Option<()> {
        let (target, end) = (self.label()?, self.label()?);
        let settled = match op {
            LogicalOp::And => Op::IfTruthy { a: left, when: false, target },
            LogicalOp::Or => Op::IfTruthy { a: left, when: true, target },
            LogicalOp::Coalesce => Op::IfNullish { a: left, when: false, target },
        };
        self.emit(settled)?;
        right(self)?;
        self.emit(Op::Jump(end))?;
        self.place(target);
        self.copy(left, to)?;
        self.place(end);
        Some(())
    }

    pub(super) fn either(
        &mut self,
        condition: &'a Expression,
        if_true: impl FnOnce(&mut Self) -> Option<()>,
        if_false: impl FnOnce(&mut Self) -> Option<()>,
    ) -> Option<()> {
        let (other, end) = (self.label()?, self.label()?);
        self.jump_if(condition, false, other)?;
        if_true(self)?;
        self.emit(Op::Jump(end))?;
        self.place(other);
        if_false(self)?;
        self.place(end);
        Some(())
    }

    /// Whether the expression gives a truth value, which [`Self::jump_if`] then works out.
    fn is_test(&self, expression: &Expression) -> bool {
        match expression {
            Expression::Binary(binary) => matches!(binary.op(), BinaryOp::Relational(_)),
            Expression::Unary(unary) => unary.op() == UnaryOp::Not,
            Expression::Call(call) => self.predicate(call).is_some(),
            _ => false,
        }
    }

    /// Jumps if the condition's truth is `when`.
    pub(super) fn jump_if(&mut self, condition: &'a Expression, when: bool, target: Target) -> Option<()> {
        self.within(condition, |this| match condition.flatten() {
            Expression::Unary(unary) if unary.op() == UnaryOp::Not => this.jump_if(unary.target(), !when, target),
            Expression::Binary(binary) if binary.op() == BinaryOp::Relational(RelationalOp::In) => {
                let a = this.has_key(binary)?;
                this.emit(Op::IfTruthy { a, when, target })
            }
            Expression::Binary(binary) if let BinaryOp::Relational(op) = binary.op() => {
                let (a, b) = this.operands(binary)?;
                this.emit(comparison(op, Test { a, b, when, target })?)
            }
            Expression::Binary(binary)
                if let BinaryOp::Logical(op @ (LogicalOp::And | LogicalOp::Or)) = binary.op() =>
            {
                let (settles, end) = (op == LogicalOp::Or, this.label()?);
                this.jump_if(binary.lhs(), settles, if settles == when { target } else { end })?;
                this.jump_if(binary.rhs(), when, target)?;
                this.place(end);
                Some(())
            }
            Expression::Call(call) if let Some(function) = this.predicate(call) => {
                let a = this.temporary()?;
                this.apply(function, 1, call.args(), a)?;
                this.emit(Op::IfTruthy { a, when, target })
            }
            other => {
                let a = this.value(other)?;
                this.emit(Op::IfTruthy { a, when, target })
            }
        })
    }
}

pub(super) fn arithmetic(op: BinaryOp, operands: Operands) -> Option<Op> {
    let function: math::Function = match op {
        BinaryOp::Arithmetic(op) => match op {
            ArithmeticOp::Add => return Some(Op::Add(operands)),
            ArithmeticOp::Sub => return Some(Op::Subtract(operands)),
            ArithmeticOp::Mul => return Some(Op::Multiply(operands)),
            ArithmeticOp::Div => return Some(Op::Divide(operands)),
            ArithmeticOp::Mod => math::remainder,
            ArithmeticOp::Exp => math::power,
        },
        BinaryOp::Bitwise(op) => match op {
            BitwiseOp::And => |a, b| (bits(a) & bits(b)).into(),
            BitwiseOp::Or => |a, b| (bits(a) | bits(b)).into(),
            BitwiseOp::Xor => |a, b| (bits(a) ^ bits(b)).into(),
            BitwiseOp::Shl => |a, b| bits(a).wrapping_shl(bits(b) as u32).into(),
            BitwiseOp::Shr => |a, b| bits(a).wrapping_shr(bits(b) as u32).into(),
            BitwiseOp::UShr => |a, b| (bits(a) as u32).wrapping_shr(bits(b) as u32).into(),
        },
        _ => return None,
    };
    Some(Op::Apply(operands, function))
}

fn comparison(op: RelationalOp, test: Test) -> Option<Op> {
    let (swapped, negated) = (Test { a: test.b, b: test.a, ..test }, Test { when: !test.when, ..test });
    Some(match op {
        RelationalOp::Equal => Op::IfEqual(test),
        RelationalOp::NotEqual => Op::IfEqual(negated),
        RelationalOp::StrictEqual => Op::IfIdentical(test),
        RelationalOp::StrictNotEqual => Op::IfIdentical(negated),
        RelationalOp::LessThan => Op::IfLess(test),
        RelationalOp::LessThanOrEqual => Op::IfAtMost(test),
        RelationalOp::GreaterThan => Op::IfLess(swapped),
        RelationalOp::GreaterThanOrEqual => Op::IfAtMost(swapped),
        RelationalOp::In | RelationalOp::InstanceOf => return None,
    })
}

/// Breaks at what may assign a variable.
struct FindEffect<'c, 'a>(&'c Compiler<'a>);

impl<'ast> Visitor<'ast> for FindEffect<'_, '_> {
    type BreakTy = ();

    fn visit_expression(&mut self, expression: &'ast Expression) -> ControlFlow<()> {
        match expression {
            Expression::Assign(_) | Expression::Update(_) => ControlFlow::Break(()),
            Expression::Call(call) => match call.function() {
                Expression::Identifier(name) if self.0.site(name).is_some() => expression.visit_with(self),
                function if self.0.math_member(function).is_some() => expression.visit_with(self),
                _ => ControlFlow::Break(()),
            },
            _ => expression.visit_with(self),
        }
    }
}
