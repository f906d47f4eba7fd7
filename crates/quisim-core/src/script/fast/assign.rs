//! Compiles assignments, `++` and `--`.

use boa_ast::Expression;
use boa_ast::expression::Identifier;
use boa_ast::expression::access::PropertyAccess;
use boa_ast::expression::operator::assign::{AssignOp, AssignTarget};
use boa_ast::expression::operator::binary::{ArithmeticOp, BinaryOp, BitwiseOp, LogicalOp};
use boa_ast::expression::operator::update::{UpdateOp, UpdateTarget};
use boa_ast::expression::operator::{Assign, Update};
use boa_interner::Sym;

use super::compiler::{Binding, Compiler};
use super::declaration::Keyword;
use super::expression::arithmetic;
use super::plan::{Op, Operands, Request, Slot};
use crate::script::syntax::{indexing, is_method_of, member};

/// What can be assigned.
#[derive(Clone, Copy)]
pub(super) enum Place {
    Name(Sym),
    /// At a constant index.
    Measure(Slot),
    MeasureAt {
        index: Slot,
    },
    Attribute {
        name: Slot,
    },
    Member {
        holder: Slot,
        name: Slot,
    },
    Item {
        holder: Slot,
        key: Slot,
    },
    /// A block of that type.
    Variable {
        site: u16,
    },
}

impl<'a> Compiler<'a> {
    /// An expression whose value is not needed.
    pub(super) fn effect(&mut self, expression: &'a Expression) -> Option<()> {
        match expression.flatten() {
            Expression::Assign(assign)
                if let AssignTarget::Identifier(name) = assign.lhs()
                    && self.name(name.sym()) == "M"
                    && assign.op() == AssignOp::Assign =>
            {
                self.within(expression, |this| this.replace_measures(assign.rhs()))
            }
            Expression::Update(update) => self.within(expression, |this| this.update(update, false)).map(drop),
            Expression::Call(call) if self.form.only_appends && is_method_of(call, |it| self.is_named(it, "A")) => {
                self.within(expression, |this| this.method(call, false)).map(drop)
            }
            other => self.value(other).map(drop),
        }
    }

    pub(super) fn writable(&mut self, name: Sym) -> Option<Slot> {
        let (Binding::Variable(slot) | Binding::Undeclared(slot)) = self.lookup(name)? else { return None };
        if self.local(name).is_none() {
            self.overwritten.insert(slot);
        }
        Some(slot)
    }

    pub(super) fn assign(&mut self, assign: &'a Assign) -> Option<Slot> {
        let value = assign.rhs();
        let place = match assign.lhs() {
            AssignTarget::Identifier(name) => self.named_place(name)?,
            AssignTarget::Access(access) => match self.place_within(access)? {
                Place::MeasureAt { index } => Place::MeasureAt { index: self.keep_during(index, value)? },
                Place::Member { holder, name } => Place::Member { holder: self.keep_during(holder, value)?, name },
                Place::Item { holder, key } => {
                    Place::Item { holder: self.keep_during(holder, value)?, key: self.keep_during(key, value)? }
                }
                place => place,
            },
            AssignTarget::Pattern(pattern) => {
                let from = self.value(value).and_then(|from| self.saved(from))?;
                return self.destructure(pattern, from, Keyword::Var).map(|()| from);
            }
        };
        let to = self.destination(place)?;
        match operator(assign.op()) {
            None => self.value_into(value, to)?,
            Some(BinaryOp::Logical(op)) => {
                let (old, result) = (self.read(place)?, self.temporary()?);
                self.short_circuit(op, old, result, |this| {
                    this.value_into(value, result)?;
                    this.copy(result, to)?;
                    this.store(place, to)
                })?;
                return Some(result);
            }
            Some(op) => {
                let old = self.read(place)?;
                let operands = Operands { to, a: self.keep_during(old, value)?, b: self.value(value)? };
                self.emit(arithmetic(op, operands)?)?;
            }
        }
        self.store(place, to).map(|()| to)
    }

    pub(super) fn update(&mut self, update: &'a Update, needs_value: bool) -> Option<Slot> {
        let place = match update.target() {
            UpdateTarget::Identifier(name) => self.named_place(name)?,
            UpdateTarget::PropertyAccess(access) => self.place_within(access)?,
        };
        let (old, to) = (self.read(place)?, self.destination(place)?);
        let mut result = to;
        if needs_value && matches!(update.op(), UpdateOp::IncrementPost | UpdateOp::DecrementPost) {
            result = self.temporary()?;
            self.emit(Op::Apply(Operands { to: result, a: old, b: old }, |number, _| number))?;
        }
        // Subtracting gives up on a text, where adding would join it.
        let change = if matches!(update.op(), UpdateOp::IncrementPost | UpdateOp::IncrementPre) { -1.0 } else { 1.0 };
        let b = self.slot(change.into())?;
        self.emit(Op::Subtract(Operands { to, a: old, b }))?;
        self.store(place, to).map(|()| result)
    }

    pub(super) fn assign_slot(&mut self, place: Place, from: Slot) -> Option<()> {
        let to = self.destination(place)?;
        self.copy(from, to)?;
        self.store(place, to)
    }

    pub(super) fn named_place(&self, name: &Identifier) -> Option<Place> {
        self.site(name)
            .map_or(Some(Place::Name(name.sym())), |site| Some(Place::Variable { site: self.variable_site(site.1)? }))
    }

    pub(super) fn place_within(&mut self, access: &'a PropertyAccess) -> Option<Place> {
        if let Some(name) = self.attribute_name(access) {
            return Some(Place::Attribute { name });
        } else if let Some((_, site)) = self.bare_name(access) {
            return Some(Place::Variable { site: self.variable_site(site)? });
        } else if let Some((holder, name)) = member(access) {
            let holder = self.value(holder)?;
            self.changes_objects |= Some(holder) != self.oneself;
            return Some(Place::Member { holder, name: self.member_name(self.text(name)?)? });
        }
        let (holder, index) = indexing(access)?;
        if !self.is_named(holder, "M") {
            self.changes_objects = true;
            return Some(Place::Item { holder: self.value_before(holder, index)?, key: self.value(index)? });
        }
        match self.constant_item(self.measures, index) {
            Some(slot) => Some(Place::Measure(slot)),
            None => Some(Place::MeasureAt { index: self.value(index)? }),
        }
    }

    fn read(&mut self, place: Place) -> Option<Slot> {
        match place {
            Place::Name(name) => self.variable(name),
            Place::Measure(slot) => {
                let index = self.slot(f64::from(slot).into())?;
                self.load_measure(index)
            }
            Place::MeasureAt { index } => self.load_measure(index),
            Place::Attribute { name } => self.request(Request::Read { name }),
            Place::Member { holder: a, name: b } => self.produce(|to| Op::Member(Operands { to, a, b })),
            Place::Item { holder: a, key: b } => self.produce(|to| Op::Item(Operands { to, a, b })),
            Place::Variable { site } => self.request(Request::Variable { site }),
        }
    }

    /// Where to compute the new value, before [`Self::store`].
    fn destination(&mut self, place: Place) -> Option<Slot> {
        match place {
            Place::Name(name) => self.writable(name),
            Place::Measure(slot) => Some(slot),
            _ => self.temporary(),
        }
    }

    fn store(&mut self, place: Place, from: Slot) -> Option<()> {
        match place {
            Place::Name(_) | Place::Measure(_) => Some(()),
            Place::MeasureAt { index } => self.emit(Op::Store { items: self.measures, index, from }),
            Place::Attribute { name } => self.request(Request::Write { name, from }).map(drop),
            Place::Member { holder, name } => self.emit(Op::SetMember { holder, name, from }),
            Place::Item { holder, key } => self.emit(Op::SetItem { holder, key, from }),
            Place::Variable { site } => self.request(Request::Assign { site, from }).map(drop),
        }
    }
}

/// `None` for a plain `=`.
fn operator(op: AssignOp) -> Option<BinaryOp> {
    Some(match op {
        AssignOp::Assign => return None,
        AssignOp::Add => ArithmeticOp::Add.into(),
        AssignOp::Sub => ArithmeticOp::Sub.into(),
        AssignOp::Mul => ArithmeticOp::Mul.into(),
        AssignOp::Div => ArithmeticOp::Div.into(),
        AssignOp::Mod => ArithmeticOp::Mod.into(),
        AssignOp::Exp => ArithmeticOp::Exp.into(),
        AssignOp::And => BitwiseOp::And.into(),
        AssignOp::Or => BitwiseOp::Or.into(),
        AssignOp::Xor => BitwiseOp::Xor.into(),
        AssignOp::Shl => BitwiseOp::Shl.into(),
        AssignOp::Shr => BitwiseOp::Shr.into(),
        AssignOp::Ushr => BitwiseOp::UShr.into(),
        AssignOp::BoolAnd => LogicalOp::And.into(),
        AssignOp::BoolOr => LogicalOp::Or.into(),
        AssignOp::Coalesce => LogicalOp::Coalesce.into(),
    })
}
