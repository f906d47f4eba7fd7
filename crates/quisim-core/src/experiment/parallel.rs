//! Runs the replications of an edition on several threads, and merges them in their order.

use std::collections::BTreeMap;
use std::ops::{ControlFlow, Range};
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::Duration;

use super::replication::{self, Replication};
use super::{Experiment, SLICE, State, Watch};
use crate::base::value::Datum;
use crate::engine::options::Options;
use crate::engine::{Detail, Pause, Plan, Stage};
use crate::host::{self, stack::STACK_BYTES};
use crate::model::Model;

const MOST_THREADS: usize = 256;
/// Short runs are handed out in lots, so that the threads seldom have to talk.
const LARGEST_LOT: u64 = 256;
/// Longer lots would keep finished replications from the progress and from a partial result.
const SHORT_LOT: Duration = Duration::from_millis(5);
const WATCH_INTERVAL: Duration = Duration::from_millis(30);
/// A whole replication, in the unit of [`Order::work_done`].
const WHOLE: f64 = 1e6;

/// All that the other threads need to know.
struct Order {
    model: Model,
    options: Options,
    plan: Plan,
    edition: u64,
    lasting_values: Vec<Datum>,
    next: AtomicU64,
    end: u64,
    largest_lot: u64,
    work_done: AtomicU64,
    is_cancelled: AtomicBool,
}

enum Message {
    /// Replications from this number on. `None` is one that failed.
    Lot(u64, Vec<Option<Replication>>),
    NothingLeft,
}

impl Order {
    fn claim(&self, lot: u64) -> Option<Range<u64>> {
        let start = self.next.fetch_add(lot, Relaxed);
        (start < self.end && !self.is_cancelled.load(Relaxed)).then(|| start..self.end.min(start + lot))
    }

    fn work(&self, results: &Sender<Message>) {
        let (mut sim, mut size) = (None, 1);
        while let Some(lot) = self.claim(size) {
            let start = host::current().now();
            let sim = sim.get_or_insert_with(|| {
                let sim = replication::new_sim(&self.model, &self.options, self.plan);
                sim.stage_and_settle(Stage::Experiment);
                sim.set_edition(self.edition);
                sim.set_lasting_values(&self.lasting_values);
                sim
            });
            let run = |replication| {
                sim.start_run(replication);
                let mut reported = 0;
                while sim.advance(SLICE, f64::INFINITY) == Pause::AsAsked {
                    let done = (sim.now() / sim.plan.get().duration * WHOLE) as u64;
                    self.work_done.fetch_add(done.saturating_sub(reported), Relaxed);
                    reported = reported.max(done);
                    if self.is_cancelled.load(Relaxed) {
                        return None;
                    }
                }
                if reported > 0 {
                    self.work_done.fetch_sub(reported, Relaxed);
                }
                Replication::finish(sim)
            };
            // The receiver is only gone when nobody wants the results any more.
            let _ = results.send(Message::Lot(lot.start, lot.map(run).collect()));
            let is_short = host::current().now().saturating_sub(start) < SHORT_LOT;
            size = if is_short { size * 2 } else { size / 2 }.clamp(1, self.largest_lot);
        }
        let _ = results.send(Message::NothingLeft);
    }
}

/// Why not all replications were merged.
enum Interruption {
    Watch,
    Failure,
    /// In a run on the experiment's own state, which stays as it is. It breaks if the watch did.
    Here(ControlFlow<()>),
}

impl Experiment {
    pub(super) fn threads_for(&self, replications: u64) -> usize {
        let sim = &self.sim;
        if replications < 2 || sim.detail() != Detail::Nothing || sim.carries_state() {
            return 1;
        }
        let threads = sim.options.threads.unwrap_or_else(|| host::current().processors());
        threads.clamp(1, MOST_THREADS).min(replications.try_into().unwrap_or(usize::MAX))
    }

    /// Merges the replications before `last`, and leaves `last` under way here: an edition's end goes on from its state.
    pub(super) fn run_in_parallel(&mut self, last: u64, threads: usize, watch: &mut Watch) -> ControlFlow<()> {
        let begins_here = self.sim.options.shows_first_run && self.merged() == 0;
        let order = Order {
            model: self.model.clone(),
            options: self.sim.options.clone(),
            plan: self.sim.plan.get(),
            edition: self.sim.edition(),
            lasting_values: self.sim.lasting_values(),
            next: AtomicU64::new(self.merged() + u64::from(begins_here)),
            end: last,
            largest_lot: ((last - self.merged()) / (threads as u64 * 64)).clamp(1, LARGEST_LOT),
            work_done: AtomicU64::new(0),
            is_cancelled: AtomicBool::new(false),
        };
        let (sender, receiver) = mpsc::channel();
        let (order, mut flow) = (&order, ControlFlow::Continue(()));
        let spread = host::current().spread(threads, STACK_BYTES, Box::new(move || order.work(&sender)), &mut || {
            flow = if begins_here { self.run_here(watch) } else { ControlFlow::Continue(()) };
            if flow.is_continue() {
                flow = self.gather(order, &receiver, watch);
            }
            order.is_cancelled.store(true, Relaxed);
        });
        if spread.is_err() {
            self.sim.options_mut().threads = Some(1);
            return ControlFlow::Continue(());
        }
        self.work_elsewhere = None;
        let ControlFlow::Break(interruption) = flow else {
            self.start_next_run();
            return ControlFlow::Continue(());
        };
        if let Interruption::Here(flow) = interruption {
            return flow;
        }
        // A failed replication is run again here, where it fails alike and can be looked at.
        self.sim.forget_failure();
        self.sim.start_run(self.merged());
        self.state = State::Running;
        match interruption {
            Interruption::Watch => ControlFlow::Break(()),
            _ => ControlFlow::Continue(()),
        }
    }

    /// Runs the next replication on the experiment's own state, which is therefore kept if it is broken off.
    fn run_here(&mut self, watch: &mut Watch) -> ControlFlow<Interruption> {
        self.start_next_run();
        while self.state() == State::Running {
            self.advance(SLICE, f64::INFINITY);
            watch(self).map_break(|()| Interruption::Here(ControlFlow::Break(())))?;
        }
        match self.state() == State::BetweenRuns && self.totals.is_some() {
            true => ControlFlow::Continue(()),
            false => ControlFlow::Break(Interruption::Here(ControlFlow::Continue(()))),
        }
    }

    fn gather(&mut self, order: &Order, messages: &Receiver<Message>, watch: &mut Watch) -> ControlFlow<Interruption> {
        let mut early = BTreeMap::new();
        let mut is_busy = false;
        while self.merged() < order.end {
            match messages.recv_timeout(if is_busy { Duration::ZERO } else { WATCH_INTERVAL }) {
                Ok(Message::Lot(start, lot)) => drop(early.insert(start, lot)),
                // A thread has become free, so this one takes its place.
                Ok(Message::NothingLeft) if self.state != State::Running => {
                    self.sim.start_run(order.end);
                    (self.state, is_busy) = (State::Running, true);
                }
                Err(mpsc::RecvTimeoutError::Disconnected) => return ControlFlow::Break(Interruption::Failure),
                Ok(Message::NothingLeft) | Err(mpsc::RecvTimeoutError::Timeout) => {}
            }
            while let Some(lot) = early.remove(&self.merged()) {
                for replication in lot {
                    let Some(replication) = replication else { return ControlFlow::Break(Interruption::Failure) };
                    self.merge(replication);
                    if self.sim.behaviours().filter_map(|block| block.recorder()).any(|it| it.is_past_limit()) {
                        return ControlFlow::Break(Interruption::Failure);
                    }
                }
            }
            is_busy = is_busy && self.sim.advance(SLICE, f64::INFINITY) == Pause::AsAsked;
            self.work_elsewhere = Some(order.work_done.load(Relaxed) as f64 / WHOLE);
            watch(self).map_break(|()| Interruption::Watch)?;
        }
        ControlFlow::Continue(())
    }
}
