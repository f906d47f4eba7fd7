//! Takes the window's requests and keeps it informed, between orders and during long ones.

use std::collections::VecDeque;
use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::mpsc::{RecvTimeoutError, TryRecvError};
use std::time::Duration;

use quisim_core::Model;
use quisim_core::experiment::{Experiment, State};
use quisim_core::graph::Diagram;
use web_time::Instant;

use super::observe;
use crate::delta::Sent;
use crate::message::{Frame, Interest, Motion, Order, Reply, Request};
use crate::timeline::{Breakpoint, Timeline};
use crate::transport::Line;

/// The time between two frames of a long order, and before the first.
const FRAME_PAUSE: Duration = Duration::from_millis(120);
const RESULTS_PAUSE: Duration = Duration::from_millis(40);
/// Showing how far a run has come takes at most one part in this many of its time.
const THRIFT: u32 = 8;

pub(crate) struct Mailbox {
    pub line: Box<dyn Line>,
    waiting: VecDeque<Request>,
    interest: Interest,
    diagram: Arc<Diagram>,
    sent: Sent,
    loaded_by: u64,
    orders_done: u64,
    looks_done: u64,
    next_frame: Instant,
    next_results: Instant,
    owes_results: bool,
    /// The order under way has been broken off for a request that the line holds up.
    pub has_made_way: bool,
    /// What the last order has paused at.
    pub breakpoint: Option<Breakpoint>,
    pub natural_pace: Option<f64>,
    pub timing: Vec<String>,
}

impl Mailbox {
    pub fn new(line: Box<dyn Line>) -> Self {
        Self {
            line,
            waiting: VecDeque::new(),
            interest: Interest::default(),
            diagram: Arc::default(),
            sent: Sent::default(),
            loaded_by: 0,
            orders_done: 0,
            looks_done: 0,
            next_frame: Instant::now(),
            next_results: Instant::now(),
            owes_results: false,
            has_made_way: false,
            breakpoint: None,
            natural_pace: None,
            timing: Vec::new(),
        }
    }

    pub fn adopt(&mut self, model: &Model) {
        (self.diagram, self.sent) = (model.draft().diagram.clone(), self.sent.afresh());
        self.loaded_by = self.orders_done + 1;
        self.timing.clear();
    }

    /// Serves all else until an order comes. `None` if the line has no more to give.
    pub fn next_order(&mut self, timeline: Option<&Timeline>) -> Option<Order> {
        loop {
            let request = match (self.waiting.pop_front(), timeline.filter(|_| self.owes_results)) {
                (Some(request), _) => request,
                (None, None) => self.line.receive(None).ok()?,
                (None, Some(timeline)) => match self.line.receive(Some(self.next_results - Instant::now())) {
                    Ok(request) => request,
                    Err(RecvTimeoutError::Disconnected) => return None,
                    Err(RecvTimeoutError::Timeout) => {
                        self.send_results(timeline.experiment());
                        continue;
                    }
                },
            };
            match request {
                Request::Order(order) => {
                    self.next_frame = Instant::now() + FRAME_PAUSE;
                    return Some(order);
                }
                Request::Look(interest) => self.look(interest),
            }
            self.send_full_frame(timeline?, Motion::Still);
        }
    }

    pub fn share_raw(&mut self) {
        self.sent.share_raw();
    }

    pub fn tell(&mut self, notice: String) {
        self.line.send(&Reply::Notice(notice));
    }

    /// Has the results follow the frame of the order under way.
    pub fn hurry_results(&mut self) {
        self.next_results = Instant::now();
    }

    pub fn finish_order(&mut self, timeline: &Timeline, motion: Motion) {
        self.orders_done += 1;
        self.owes_results = true;
        if !matches!(motion, Motion::Animation(_)) {
            self.next_results = self.next_results.min(Instant::now() + RESULTS_PAUSE);
        }
        self.sent.note(timeline.experiment());
        self.send_full_frame(timeline, motion);
        if Instant::now() >= self.next_results {
            self.send_results(timeline.experiment());
        }
    }

    /// Takes in the requests that have come, and tells whether they end a long order. Any order ends one that `yields`.
    pub fn is_called_off(&mut self, yields: bool) -> bool {
        loop {
            match self.line.try_receive() {
                Ok(Request::Look(interest)) if self.waiting.is_empty() => self.look(interest),
                Ok(request) => self.waiting.push_back(request),
                Err(TryRecvError::Empty) => break,
                Err(TryRecvError::Disconnected) => return true,
            }
        }
        self.waiting.iter().any(|request| request.is_urgent() || yields && matches!(request, Request::Order(_)))
    }

    /// Says whether a long order should go on.
    pub fn attend(&mut self, experiment: &Experiment, yields: bool) -> ControlFlow<()> {
        if self.is_called_off(yields) {
            return ControlFlow::Break(());
        } else if self.line.holds_up(!yields) {
            self.has_made_way = true;
            return ControlFlow::Break(());
        }
        let began = Instant::now();
        if began >= self.next_frame {
            self.send_frame(observe::frame(&self.diagram, experiment, &self.interest));
            self.next_frame = Instant::now() + (began.elapsed() * THRIFT).max(FRAME_PAUSE);
            // During a reload the window keeps the results that it has.
            if began >= self.next_results && self.loaded_by <= self.orders_done {
                self.send_results(experiment);
            }
        }
        ControlFlow::Continue(())
    }

    fn look(&mut self, interest: Interest) {
        self.interest = interest;
        self.looks_done += 1;
    }

    fn send_full_frame(&mut self, timeline: &Timeline, motion: Motion) {
        if timeline.experiment().state() == State::Fresh {
            let frame = observe::frame(&self.diagram, timeline.experiment(), &Interest::default());
            return self.send_frame(frame);
        }
        if self.interest.wants_pace {
            self.natural_pace.get_or_insert_with(|| timeline.natural_pace());
        }
        let frame = observe::full_frame(&self.diagram, timeline, &self.interest);
        self.send_frame(Frame { motion, breakpoint: self.breakpoint, ..frame });
    }

    fn send_frame(&mut self, frame: Frame) {
        self.line.send(&Reply::Frame(Box::new(Frame {
            loaded_by: self.loaded_by,
            orders_done: self.orders_done,
            looks_done: self.looks_done,
            natural_pace: self.natural_pace,
            timing: self.timing.clone(),
            ..frame
        })));
    }

    fn send_results(&mut self, experiment: &Experiment) {
        let began = Instant::now();
        let results = self.sent.catch_up(experiment);
        self.line.send(&Reply::Results(self.orders_done, Box::new(results)));
        self.next_results = Instant::now() + (began.elapsed() * THRIFT).clamp(RESULTS_PAUSE, Duration::from_secs(4));
        self.owes_results = false;
    }
}
