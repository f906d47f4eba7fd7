//! Sends a measure's value to its wires.

use std::hint::cold_path;

use super::{NO_WIRE, Slot, Wire};
use crate::base::value::Value;
use crate::declaration::Side;
use crate::engine::{BlockId, Detail, Measure, Phase, Sim};

impl Sim {
    /// Sends a measure's stored value.
    #[inline(always)]
    pub fn send(&self, measure: Measure) {
        if measure.is_wired {
            let slot = self.board.slot(measure);
            self.send_slot(slot, slot.value.get());
        }
    }

    /// Stores two measures, then sends them.
    #[inline(always)]
    pub fn emit_both(&self, first: (Measure, Value), second: (Measure, Value)) {
        let slots = (self.board.slot(first.0), self.board.slot(second.0));
        slots.0.value.set(first.1);
        slots.1.value.set(second.1);
        if first.0.is_wired {
            self.send_slot(slots.0, first.1);
        }
        if second.0.is_wired {
            self.send_slot(slots.1, second.1);
        }
    }

    /// Stores and sends.
    #[inline(always)]
    pub fn emit(&self, measure: Measure, value: Value) {
        let slot = self.board.slot(measure);
        slot.value.set(value);
        if measure.is_wired {
            self.send_slot(slot, value);
        }
    }

    #[inline(always)]
    fn send_slot(&self, slot: &Slot, value: Value) {
        if value.raw().is_nan() || !slot.buffer.push(self.now(), value.raw()) {
            cold_path();
            self.send_now(slot);
        }
    }

    #[inline(always)]
    fn hand_over(&self, slot: &Slot) {
        if slot.buffer.has_records() {
            self.drain_buffer(slot);
        }
    }

    #[inline(never)]
    fn drain_buffer(&self, slot: &Slot) {
        let records = slot.buffer.drain();
        for wire in &slot.wires {
            if let Some(receiver) = self.node(wire.block).behaviour.buffered().and_then(|it| it.bulk_receiver()) {
                self.cursor.during(wire.block, || receiver.receive_all(wire.port as usize, records));
            }
        }
    }

    /// Hands over what the buffers hold, and says whether they are used from now on.
    pub(in crate::engine) fn set_buffering(&self, is_on: bool) {
        for slot in self.board.buffered.iter().map(|&slot| &self.board.measures[slot]) {
            self.hand_over(slot);
            slot.buffer.switch(is_on && !self.board.is_careful.get());
        }
    }

    #[inline(never)]
    fn send_now(&self, slot: &Slot) {
        if !slot.is_plain || self.board.is_careful.get() {
            return self.send_carefully(slot, NO_WIRE);
        }
        self.hand_over(slot);
        let value = slot.value.get();
        for wire in &slot.wires {
            self.node(wire.block).behaviour.on_receive(self, wire.port as usize, value);
        }
    }

    #[inline(never)]
    fn send_carefully(&self, slot: &Slot, except: u32) {
        self.hand_over(slot);
        slot.watched.into_iter().for_each(|block| self.touch(block));
        let value = slot.value.get();
        for wire in slot.wires.iter().filter(|wire| wire.link != except) {
            let input = self.board.input(wire);
            if self.is_outranked(wire) || wire.no_repeats && input.get().same(value) {
                continue;
            }
            input.set(value);
            self.note(Detail::All, |sim| sim.describe_send(wire.link as usize, value));
            let receiver = self.node(wire.block);
            if wire.no_push {
                receiver.store(self, wire.port as usize, value);
            } else {
                receiver.behaviour.on_receive(self, wire.port as usize, value);
            }
        }
    }

    /// Of the initial values for one input, the priority wire's wins.
    pub(super) fn is_outranked(&self, wire: &Wire) -> bool {
        self.phase() <= Phase::Starting && {
            let rivals = &self.graph.blocks[wire.block.index()].ports(Side::Input)[wire.port as usize].links;
            let mut ahead = rivals.iter().take_while(|&&link| link as u32 != wire.link);
            ahead.any(|&link| {
                let from = self.graph.links[link].from;
                !self.value(self.board.measure(BlockId::new(from.block), from.port)).is_missing()
            })
        }
    }

    pub(in crate::engine) fn update_care(&self) {
        self.board.is_careful.set(self.phase() <= Phase::Starting || self.detail() == Detail::All);
        self.are_moves_watched.set(self.detail() > Detail::Nothing || self.does_stepper_watch_moves);
    }

    /// Sends what a read over `wire` has produced to everybody but the reader.
    #[inline(always)]
    pub fn send_aside(&self, measure: Measure, wire: u32, is_drawn: bool) {
        let slot = self.board.slot(measure);
        if !matches!(&*slot.wires, [only] if only.link == wire && slot.is_plain) {
            self.send_to_others(slot, wire, is_drawn);
        }
    }

    #[inline(never)]
    fn send_to_others(&self, slot: &Slot, reader: u32, is_drawn: bool) {
        let was_echo = self.board.is_echo.replace(is_drawn || self.is_echo());
        self.send_carefully(slot, reader);
        self.board.is_echo.set(was_echo);
    }

    /// Whether the value now arriving stems from a draw made for another reader.
    pub fn is_echo(&self) -> bool {
        self.board.is_echo.get()
    }
}
