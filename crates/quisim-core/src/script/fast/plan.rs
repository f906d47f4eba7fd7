//! Compiled code.

use super::pooled::Pooled;
use crate::base::value::{Datum, Value};
use crate::script::library::Pure;

/// Every measure, parameter, variable, constant and intermediate result has a slot of its own. The measures come
/// first, then the parameters or an Aggregate's `A` and `V`.
pub(super) type Slot = u16;

/// An index into a routine's operations; while compiling, the number of a label.
pub(super) type Target = u16;

/// In the slot of a measure or of an undeclared global before its first assignment. Like the other tags, a NaN.
const UNASSIGNED: u64 = 0x7ffc << 48;

#[inline]
pub(super) fn unassigned() -> Value {
    Value::plain(f64::from_bits(UNASSIGNED))
}

#[inline]
pub(super) fn assigned(value: Value) -> Option<Value> {
    (value.bits() != UNASSIGNED).then_some(value)
}

pub(in crate::script) struct Plan {
    /// What the slots hold before anything has run.
    pub(super) slots: Box<[Value]>,
    /// The slots that start with a text or a list.
    pub(super) constants: Vec<(Slot, Datum)>,
    /// Whether slots may hold texts, lists and references. An operation that wants a number gives up on them.
    pub(super) takes_texts: bool,
    /// The slot for `self`.
    pub(super) oneself: Option<Slot>,
    /// By `Part`.
    pub(super) routines: [Routine; 3],
    /// The globals that can be assigned.
    pub(super) variables: Vec<(String, Slot)>,
    pub(super) measures: usize,
    pub(super) parameters: usize,
}

impl Plan {
    pub fn constants(&self) -> impl Iterator<Item = &Datum> {
        self.constants.iter().map(|(_, datum)| datum)
    }
}

pub(super) struct Routine {
    pub ops: Box<[Op]>,
    /// What giving up has to restore: each slot, and the slot of its copy.
    pub saved: Box<[(Slot, Slot)]>,
}

#[derive(Clone, Copy)]
pub(super) struct Operands {
    pub to: Slot,
    pub a: Slot,
    pub b: Slot,
}

/// Jumps if comparing `a` with `b` gives `when`.
#[derive(Clone, Copy)]
pub(super) struct Test {
    pub a: Slot,
    pub b: Slot,
    pub when: bool,
    pub target: Target,
}

/// Consecutive slots.
#[derive(Clone, Copy)]
pub(super) struct Items {
    pub first: Slot,
    pub length: u16,
}

impl Items {
    /// A truth value is no index.
    #[inline]
    pub fn position(self, index: Value) -> Option<u16> {
        Some(index.raw() as u16).filter(|position| f64::from(*position) == index.raw() && *position < self.length)
    }
}

#[derive(Clone, Copy)]
pub(super) enum Request {
    Read { name: Slot },
    Ask { name: Slot },
    Write { name: Slot, from: Slot },
    Assign { site: u16, from: Slot },
    Get { agent: Slot, name: Slot },
    Put { agent: Slot, name: Slot, from: Slot },
}

#[derive(Clone, Copy)]
pub(super) enum Op {
    Move {
        to: Slot,
        from: Slot,
    },
    Add(Operands),
    Subtract(Operands),
    Multiply(Operands),
    Divide(Operands),
    Min(Operands),
    Max(Operands),
    Apply(Operands, fn(f64, f64) -> f64),
    Random {
        to: Slot,
    },
    Pure {
        to: Slot,
        arguments: Items,
        function: Pure,
    },
    /// Asks the environment. Gives up on an error, and on a text or a list unless the plan takes them.
    Call {
        to: Slot,
        site: u16,
        arguments: Items,
    },
    /// Like `Call`, for the entity, a Variable or an agent.
    Request {
        to: Slot,
        request: Request,
    },
    Pooled(Pooled),
    /// Gives `undefined` for an index that is not there.
    Load {
        to: Slot,
        items: Items,
        index: Slot,
    },
    /// Copies one of `rows.length` rows. Gives up on an index that is not there, as `Store` does.
    LoadRow {
        to: Items,
        rows: Items,
        index: Slot,
    },
    Store {
        items: Items,
        index: Slot,
        from: Slot,
    },
    Jump(Target),
    IfTruthy {
        a: Slot,
        when: bool,
        target: Target,
    },
    IfLess(Test),
    IfAtMost(Test),
    IfEqual(Test),
    IfIdentical(Test),
    /// Gives up if the slot is unassigned.
    Require(Slot),
    /// Counts a step where boa does, and gives up where boa would stop.
    Step,
}

impl Op {
    pub fn target_mut(&mut self) -> Option<&mut Target> {
        match self {
            Self::Jump(target) | Self::IfTruthy { target, .. } => Some(target),
            Self::IfLess(test) | Self::IfAtMost(test) | Self::IfEqual(test) | Self::IfIdentical(test) => {
                Some(&mut test.target)
            }
            _ => None,
        }
    }

    pub fn may_give_up(&self) -> bool {
        matches!(
            self,
            Self::Random { .. }
                | Self::Call { .. }
                | Self::Request { .. }
                | Self::Pooled(_)
                | Self::LoadRow { .. }
                | Self::Store { .. }
                | Self::Require(_)
                | Self::Step
        )
    }
}
