//! Turns the values that reach a report block during one run into records.

use std::cell::{Cell, RefCell};

use super::archive;
use crate::base::value::Value;
use crate::blocks::parts::Switch;
use crate::declaration::Side;
use crate::engine::{BulkReceiver, Parts, Phase, Sim, Stage};
use crate::math::stats::{Record, Sink, Trace};
use crate::results::{MOST_RECORDS, Raw, Run, Series};

/// Watches the inputs before a block's last one, which is `active`.
#[derive(Clone)]
pub(super) struct Probe<S> {
    channels: Box<[RefCell<Channel<S>>]>,
    active: Switch,
    state: Cell<State>,
    raw: Cell<Raw>,
    room: Cell<usize>,
    /// What becomes of `raw` when there is no more room.
    when_full: Cell<Raw>,
    duration: Cell<f64>,
}

#[derive(Clone)]
struct Channel<S> {
    /// The last number sent, also while the block was off.
    level: f64,
    sink: S,
    trace: Trace,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum State {
    NoRun,
    /// The run's duration is not known yet, so there are no sinks, and records wait in the traces.
    Early,
    Open,
}

/// How many of a run's records to keep.
#[derive(Clone, Copy)]
pub(super) enum Keep {
    Nothing,
    /// The block's result rests on them.
    Needed(usize),
    /// Only a recalculation would read them.
    Spare(usize),
}

impl Keep {
    pub fn new(sim: &Sim, is_needed: bool) -> Self {
        let (plan, share) = (sim.plan.get(), sim.options.budget.spare);
        // Many threads fill runs at once, so each run gets its part of the share: twice the mean, as runs differ.
        let part = share.saturating_mul(2) as u64 / plan.editions.saturating_mul(plan.replications).max(2);
        match (is_needed, sim.options.keep_raw) {
            (true, _) => Self::Needed(MOST_RECORDS),
            (false, true) => Self::Spare(part as usize),
            (false, false) => Self::Nothing,
        }
    }
}

impl<S: Sink + Clone> Probe<S> {
    pub fn new(parts: &Parts, sink: S) -> Self {
        let channel = RefCell::new(Channel { level: f64::NAN, sink, trace: Trace::default() });
        Self {
            channels: vec![channel; parts.block.ports(Side::Input).len() - 1].into(),
            active: Switch::new(parts),
            state: Cell::new(State::NoRun),
            raw: Cell::new(Raw::None),
            room: Cell::new(0),
            when_full: Cell::new(Raw::Cut),
            duration: Cell::new(0.0),
        }
    }

    pub fn stage(&self, sim: &Sim, stage: Stage) {
        match stage {
            Stage::Reset => {
                self.active.reset();
                self.state.set(if sim.phase() == Phase::Starting { State::Early } else { State::NoRun });
                self.raw.set(Raw::Whole);
                self.room.set(MOST_RECORDS);
                for mut channel in self.channels.iter().map(RefCell::borrow_mut) {
                    channel.level = f64::NAN;
                    channel.trace.clear();
                }
            }
            Stage::ReadStart if self.active.read(sim) => self.switched(sim),
            _ => {}
        }
    }

    /// In [`Stage::Schedule`]: gives each input a copy of `sink`.
    pub fn open(&self, sim: &Sim, sink: &S, keep: Keep) {
        let (most, when_full) = match keep {
            Keep::Nothing => (0, Raw::None),
            Keep::Needed(most) => (most, Raw::Cut),
            Keep::Spare(most) => (most, Raw::None),
        };
        self.room.update(|room| most.saturating_sub(MOST_RECORDS - room));
        self.when_full.set(when_full);
        self.state.set(State::Open);
        self.duration.set(sim.plan.get().duration);
        for channel in &self.channels {
            let Channel { sink: own, trace, .. } = &mut *channel.borrow_mut();
            own.clone_from(sink);
            trace.iter().for_each(|record| own.record(*record));
            if matches!(keep, Keep::Nothing) {
                trace.clear();
                self.raw.set(Raw::None);
            }
        }
    }

    /// Values may come late as long as nothing switches the recording on or off meanwhile.
    pub fn in_bulk(&self) -> Option<&dyn BulkReceiver> {
        (!self.active.input.is_wired()).then_some(self)
    }

    pub fn receive(&self, sim: &Sim, input: usize, value: Value) {
        let Some(channel) = self.channels.get(input) else { return self.store(sim, input, value) };
        let (mut channel, number) = (channel.borrow_mut(), value.number());
        if number.is_nan() || self.state.get() == State::NoRun {
            return;
        }
        channel.level = number;
        if self.active.is_on() {
            let has_started = sim.phase() > Phase::Starting;
            // A variate is an observation even if it was drawn during start-up.
            let record = if has_started || sim.is_echo() { Record::observation } else { Record::level };
            self.record(&mut channel, record(sim.now(), number));
        }
    }

    fn record(&self, channel: &mut Channel<S>, record: Record) {
        if self.state.get() == State::Open {
            channel.sink.record(record);
        }
        match channel.trace.last_mut() {
            _ if self.raw.get() != Raw::Whole => {}
            Some(last) if !last.is_observation() && !record.is_observation() && last.time() == record.time() => {
                *last = record
            }
            _ if self.room.get() == 0 => self.raw.set(self.when_full.get()),
            _ => {
                self.room.set(self.room.get() - 1);
                channel.trace.push(record);
            }
        }
    }

    /// Only `active` follows a value that is not sent.
    pub fn store(&self, sim: &Sim, input: usize, value: Value) {
        if self.active.input.is(input) && self.active.set(value) {
            self.switched(sim);
        }
    }

    fn switched(&self, sim: &Sim) {
        for mut channel in self.channels.iter().map(RefCell::borrow_mut) {
            if !channel.level.is_nan() && self.state.get() != State::NoRun {
                let level = if self.active.is_on() { channel.level } else { f64::NAN };
                self.record(&mut channel, Record::level(sim.now(), level));
            }
        }
    }

    /// The observation in a value that arrives at an edition's end, when the run's record has been taken.
    #[inline]
    pub fn late(&self, sim: &Sim, input: usize, value: Value) -> Option<Record> {
        let counts = sim.phase() == Phase::Closed && input < self.channels.len() && self.active.is_on();
        (counts && !value.number().is_nan()).then(|| Record::observation(sim.now(), value.number()))
    }

    pub fn is_cut(&self) -> bool {
        self.raw.get() == Raw::Cut
    }

    pub fn inputs(&self) -> usize {
        self.channels.len()
    }

    /// `work` must not send anything.
    pub fn with_sink<T>(&self, input: usize, work: impl FnOnce(&mut S) -> T) -> T {
        work(&mut self.channels[input].borrow_mut().sink)
    }

    /// The run so far. `series` is given each input's sink and trace.
    pub fn current(&self, sim: &Sim, mut series: impl FnMut(&S, Trace) -> Series) -> Option<Run> {
        let channels = self.channels.iter().map(RefCell::borrow);
        (self.state.get() == State::Open).then(|| Run {
            duration: self.duration.get(),
            series: channels.map(|channel| series(&channel.sink, channel.trace.clone())).collect(),
            ..archive::empty_run(sim, self.raw.get())
        })
    }

    /// Like [`Probe::current`], and records nothing more.
    pub fn close(&self, sim: &Sim, series: impl FnMut(&S, Trace) -> Series) -> Run {
        let run = self.current(sim, series).expect("a run is closed once, after it has started");
        self.state.set(State::NoRun);
        self.channels.iter().for_each(|channel| channel.borrow_mut().trace.clear());
        run
    }
}

impl<S: Sink + Clone> BulkReceiver for Probe<S> {
    fn receive_all(&self, input: usize, records: &[Cell<Record>]) {
        let channel = &mut *self.channels[input].borrow_mut();
        channel.level = records.last().map_or(channel.level, |record| record.get().value);
        if !self.active.is_on() {
            return;
        }
        channel.sink.observe_all(records);
        if self.raw.get() == Raw::Whole {
            let kept = records.len().min(self.room.get());
            channel.trace.extend_from_cells(&records[..kept]);
            self.room.set(self.room.get() - kept);
            if kept < records.len() {
                self.raw.set(self.when_full.get());
            }
        }
    }
}

/// For [`Probe::current`], where the trace is all there is to a series.
pub(super) fn trace_only<S>(_: &S, trace: Trace) -> Series {
    Series { trace, ..Series::default() }
}
