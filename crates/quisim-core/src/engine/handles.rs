//! What blocks and their sockets are known by during a run.

use crate::base::value::Value;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct BlockId(u32);

impl BlockId {
    /// Stands for no block where an `Option` would cost a second comparison.
    pub(super) const NONE: Self = Self(u32::MAX);

    pub fn new(index: usize) -> Self {
        Self(index as u32)
    }

    #[inline]
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// A range of pipes, in priority order.
#[derive(Clone, Copy)]
pub(crate) struct Outlet {
    pub(super) start: u32,
    pub(super) end: u32,
    pub(super) port: u32,
    /// The receiver, if there is exactly one pipe and that leads to its first inlet. Moves then take a short cut.
    pub(super) only: BlockId,
}

impl Outlet {
    pub fn is_piped(self) -> bool {
        self.start < self.end
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Measure {
    pub(super) slot: u32,
    pub(super) is_wired: bool,
}

impl Measure {
    #[inline]
    pub fn is_wired(self) -> bool {
        self.is_wired
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Input {
    pub(super) block: BlockId,
    pub(super) port: u32,
    pub(super) feed: Feed,
}

#[derive(Clone, Copy)]
#[repr(u8)]
pub(super) enum Feed {
    Pulled(Tap),
    Constant(Value),
    /// The input remembers its value. It has no source to ask if its wire is `noPull`.
    Held {
        input: u32,
        source: Option<Tap>,
    },
}

/// The measure at the far end of a wire.
#[derive(Clone, Copy)]
pub(super) struct Tap {
    pub block: BlockId,
    pub port: u32,
    pub measure: u32,
    pub wire: u32,
}

impl Input {
    /// Whether this is the input that [`super::Listener::receive`] names.
    #[inline]
    pub fn is(&self, port: usize) -> bool {
        self.port as usize == port
    }

    #[inline]
    pub fn is_wired(&self) -> bool {
        !matches!(self.feed, Feed::Constant(_))
    }

    /// The block that a read asks.
    pub fn source(&self) -> Option<BlockId> {
        if let Feed::Pulled(tap) = self.feed { Some(tap.block) } else { None }
    }

    /// What it holds before a wire supplies anything: its constant, or `undefined` if it is wired.
    pub fn initial(&self) -> Value {
        match self.feed {
            Feed::Constant(value) => value,
            _ => Value::UNDEFINED,
        }
    }
}
