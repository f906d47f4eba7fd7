//! The values that a run starts with.

use crate::base::value::{Datum, Value};
use crate::engine::{BlockId, Driver, Measure, Sim, Stage};

impl Sim {
    /// Stores, in [`Stage::Reset`], a value that is sent at the block's turn during start-up.
    pub fn set_initial(&self, block: BlockId, measure: Measure, value: Value) {
        self.store(measure, value);
        if measure.is_wired {
            self.board.initials.borrow_mut().push((block, measure));
        }
    }

    pub(in crate::engine) fn store_initials(&self) {
        for &(_, measure) in self.board.initials.borrow().iter() {
            let slot = self.board.slot(measure);
            for wire in slot.wires.iter().filter(|wire| !self.is_outranked(wire)) {
                // Or else the initial send would look like a repeat.
                if !wire.no_repeats {
                    self.board.input(wire).set(slot.value.get());
                }
                self.node(wire.block).store(self, wire.port as usize, slot.value.get());
            }
        }
    }

    pub(in crate::engine) fn send_initials(&self) {
        let initials = self.board.initials.borrow();
        let mut initials = initials.iter().peekable();
        for (index, node) in self.nodes.iter().enumerate() {
            while let Some(&(_, measure)) = initials.next_if(|(block, _)| block.index() == index) {
                self.send(measure);
            }
            node.behaviour.stage(self, Stage::Announce);
        }
    }

    /// The initial values that are known before an edition has been planned.
    pub(in crate::engine) fn send_lasting_initials(&self) {
        for &(_, measure) in self.board.initials.borrow().iter() {
            if self.board.slot(measure).is_lasting {
                self.send(measure);
            }
        }
    }
}

impl Driver {
    pub fn lasting_values(&self) -> Vec<Datum> {
        let lasting = self.board.measures.iter().filter(|slot| slot.is_lasting);
        lasting.map(|slot| self.pool.datum(slot.value.get())).collect()
    }

    pub fn set_lasting_values(&self, values: &[Datum]) {
        for (slot, value) in self.board.measures.iter().filter(|slot| slot.is_lasting).zip(values) {
            slot.value.set(self.pool.value(value));
        }
    }
}
