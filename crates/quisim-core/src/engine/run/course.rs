//! The course of one run: start-up and end.

use super::{DEFERRED, Phase};
use crate::base::value::Value;
use crate::engine::{Driver, Stage};
use crate::math::random::Stream;

impl Driver {
    fn run_deferred(&self) {
        let next = || {
            self.with_watcher(|watcher| watcher.catch_up(self));
            self.clock.deferred.borrow_mut().pop_front()
        };
        while let Some(block) = next() {
            self.node(block).behaviour.on_event(self, DEFERRED);
        }
    }

    /// A stage outside the run proper, with the deferred evaluations that it causes.
    pub fn stage_and_settle(&self, stage: Stage) {
        if !self.has_failed() {
            self.renew_work();
            self.stage(stage);
            self.run_deferred();
        }
    }

    fn enter(&self, phase: Phase) {
        self.clock.phase.set(phase);
        self.update_care();
    }

    pub fn set_edition(&self, edition: u64) {
        self.clock.edition.set(edition);
    }

    pub fn plan_edition(&self) {
        self.enter(Phase::Planning);
        self.stage_and_settle(Stage::BeginEdition);
        if self.clock.is_plan_wired {
            self.reset(0);
            self.send_lasting_initials();
            self.run_deferred();
        }
        self.stage_and_settle(Stage::Plan);
    }

    fn reset(&self, replication: u64) {
        let clock = &self.clock;
        clock.replication.set(replication);
        clock.now.set(0.0);
        clock.ticked.set(0.0);
        clock.events.set(0);
        clock.is_fulfilled.set(false);
        clock.marks.borrow_mut().clear();
        clock.has_deferred_events.set(false);
        self.update_horizon();
        if !self.has_failed() {
            self.renew_work();
        }
        self.stream.replace(Stream::global(self.plan.get().seed, replication, self.options.reseed));
        self.events.clear();
        self.agenda.clear();
        clock.examination.reset(&self.graph);
        self.claims.reset(self.nodes.len(), self.pipes.len());
        self.entities.reset();
        self.board.reset();
        self.with_watcher(|watcher| watcher.reset());
        self.with_stepper(|stepper| stepper.reset());
        self.populace().into_iter().for_each(|populace| populace.reset());
        self.shared_streams.borrow_mut().clear();
        self.stage(Stage::Reset);
        self.store_initials();
    }

    pub fn start_run(&self, replication: u64) {
        self.free_unused_values();
        self.enter(Phase::Starting);
        self.reset(replication);
        self.stage(Stage::Init);
        if let Some(populace) = self.populace() {
            populace.populate(self);
            self.store_initials();
        }
        self.with_stepper(|stepper| {
            stepper.start(self);
            self.store_initials();
        });
        self.send_initials();
        self.stage(Stage::ReadStart);
        self.run_deferred();
        for node in self.nodes.iter().rev() {
            node.behaviour.stage(self, Stage::Schedule);
        }
        self.with_stepper(|stepper| stepper.end_start_up(self));
        self.with_watcher(|watcher| watcher.end_start_up(self));
        self.run_deferred();
        self.populace().into_iter().for_each(|populace| populace.end_start_up(self));
        // Entities are first offered in an event.
        self.agenda.clear();
        self.enter(Phase::Running);
    }

    pub fn finish_run(&self) {
        self.enter(Phase::Ending);
        if self.clock.has_deferred_events.get() {
            let pending = self.events.first(&self.entities, usize::MAX, |event| event.token == DEFERRED);
            self.clock.deferred.borrow_mut().extend(pending.iter().map(|event| event.block));
            self.run_deferred();
        }
        let duration = self.plan.get().duration;
        let end =
            if self.is_cut_short() || duration == f64::INFINITY { self.now() } else { duration.max(self.now()).abs() };
        if let (true, Some(measure)) = (self.tick(end), self.clock.measure) {
            self.emit(measure, Value::plain(end));
        }
        self.with_stepper(|stepper| {
            stepper.last_step(self);
            self.run_deferred();
            while stepper.conclude(self) {
                self.run_deferred();
            }
        });
        self.with_watcher(|_| self.run_deferred());
        self.stage_and_settle(Stage::Finish);
        self.close();
        self.enter(Phase::Closed);
    }

    /// Lets a block read what others work out as they close. `order` has each block after those that it depends on.
    pub fn close_in_order(&mut self, order: &[usize]) {
        self.0.clock.closing_order = Some(order.into());
    }

    fn close(&self) {
        let Some(order) = &self.clock.closing_order else { return self.stage_and_settle(Stage::Close) };
        self.renew_work();
        for &block in order.iter().take_while(|_| !self.has_failed()) {
            self.behaviour(block).stage(self, Stage::Close);
            self.run_deferred();
        }
    }

    /// Has a block take a value that the user typed during the run, and settles what that causes.
    pub fn edit(&self, block: usize, value: f64) {
        self.behaviour(block).editable().into_iter().for_each(|editable| editable.edit(self, value));
        if self.phase() == Phase::Running {
            self.settle();
        }
        self.run_deferred();
    }
}
