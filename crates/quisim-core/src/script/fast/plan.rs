//! Compiled code.

use super::builtins::Builtin;
use super::compiler::Construct;
use crate::base::value::{Datum, Value};
use crate::script::error::Part;
use crate::script::library::{Law, Pure};
use crate::script::program::Shortcut;

/// Every measure, parameter, variable, constant and intermediate result has a slot of its own. The measures come
/// first, then the parameters or an Aggregate's `A` and `V`.
pub(super) type Slot = u16;

/// An index into a routine's operations; while compiling, the number of a label.
pub(super) type Target = u16;

/// In an array's hole, and in the slot of a measure or of an undeclared global before its first assignment.
/// Like the other tags, a NaN.
const UNASSIGNED: u64 = 0x7ffc << 48;

#[inline]
pub(super) fn unassigned() -> Value {
    Value::plain(f64::from_bits(UNASSIGNED))
}

#[inline]
pub(in crate::script) fn assigned(value: Value) -> Option<Value> {
    (value.bits() != UNASSIGNED).then_some(value)
}

pub(in crate::script) struct Plan {
    /// What the slots hold before anything has run.
    pub(super) slots: Box<[Value]>,
    /// The slots that start with a text or a list.
    pub(super) constants: Vec<(Slot, Datum)>,
    /// By site: for a draw whose arguments are constants.
    pub laws: Box<[Option<Law>]>,
    /// Whether a list that comes in is copied to the heap. Code that neither changes nor keeps any can leave it in the pool.
    pub(super) copies_lists: bool,
    /// Whether a list that has been changed in place goes back to its attribute or Variable.
    pub(super) returns_loans: bool,
    /// The slot for `self`.
    pub(super) oneself: Option<Slot>,
    /// By `Part`.
    pub(super) routines: [Routine; 3],
    /// Each with whether it can be assigned.
    pub(super) globals: Vec<(String, Slot, bool)>,
    pub(super) measures: usize,
    pub(super) parameters: usize,
}

impl Plan {
    /// Without them it makes no array and no object.
    pub fn has_builtins(&self) -> bool {
        self.routines.iter().flat_map(|routine| &routine.ops).any(|op| matches!(op, Op::Builtin { .. }))
    }

    pub fn shortcut(&self) -> Option<Shortcut> {
        let op = match *self.routines[Part::Code as usize].ops {
            [op @ (Op::Call { to: 0, .. } | Op::Request { to: 0, .. })] => op,
            [op @ (Op::Call { to, .. } | Op::Request { to, .. }), Op::Move { to: 0, from }] if from == to => op,
            _ => return None,
        };
        match op {
            Op::Call { site, .. } => {
                Some(Shortcut::Draw { site: site.into(), law: self.laws[usize::from(site)].clone()? })
            }
            Op::Request { request: Request::Read { name }, .. } => self
                .constants
                .iter()
                .find(|(slot, _)| *slot == name)
                .map(|(_, name)| Shortcut::Attribute(name.to_string())),
            _ => None,
        }
    }

    pub fn constants(&self) -> impl Iterator<Item = &Datum> {
        self.constants.iter().map(|(_, datum)| datum)
    }
}

pub(super) struct Routine {
    pub ops: Box<[Op]>,
    /// What each of them was compiled from.
    pub origins: Box<[Construct]>,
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
    Read {
        name: Slot,
    },
    Ask {
        name: Slot,
    },
    Write {
        name: Slot,
        from: Slot,
    },
    Assign {
        site: u16,
        from: Slot,
    },
    /// One that may be assigned.
    Variable {
        site: u16,
    },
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
    /// Over the items of an array, or else over the one number.
    Fold {
        to: Slot,
        from: Slot,
        function: Pure,
    },
    Builtin {
        to: Slot,
        arguments: Items,
        function: Builtin,
    },
    /// Asks the environment. Gives up on an error.
    Call {
        to: Slot,
        site: u16,
        arguments: Items,
    },
    /// Like `Call`, for the entity or a Variable.
    Request {
        to: Slot,
        request: Request,
    },
    /// `a[b]`.
    Item(Operands),
    /// `a.b`, also of an agent.
    Member(Operands),
    /// The same where `b` is "length".
    Length(Operands),
    SetItem {
        holder: Slot,
        key: Slot,
        from: Slot,
    },
    SetMember {
        holder: Slot,
        name: Slot,
        from: Slot,
    },
    /// Copies the items of an array of just that length.
    Unpack {
        to: Items,
        from: Slot,
    },
    /// Gives `undefined` for an index that is not there.
    Load {
        to: Slot,
        items: Items,
        index: Slot,
    },
    /// Gives up on an index that is not there.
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
    IfNullish {
        a: Slot,
        when: bool,
        target: Target,
    },
    IfAssigned {
        a: Slot,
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
    /// As many of them as the slot says.
    Steps(Slot),
    GiveUp,
}

impl Op {
    pub fn target_mut(&mut self) -> Option<&mut Target> {
        match self {
            Self::Jump(target)
            | Self::IfTruthy { target, .. }
            | Self::IfNullish { target, .. }
            | Self::IfAssigned { target, .. } => Some(target),
            Self::IfLess(test) | Self::IfAtMost(test) | Self::IfEqual(test) | Self::IfIdentical(test) => {
                Some(&mut test.target)
            }
            _ => None,
        }
    }
}
