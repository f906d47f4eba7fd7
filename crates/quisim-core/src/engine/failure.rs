//! How a run fails, and the guards against runs that would never end.

use std::cell::{Cell, RefCell};
use std::collections::BTreeSet;

use super::{BlockId, Driver, Input, Sim};
use crate::base::diagnostic::Diagnostic;
use crate::base::limits;
use crate::base::setting::Setting;
use crate::base::value::{Datum, Value, rounded};
use crate::declaration::Side;
use crate::graph::{Block, Port};

/// Past the limit, a stalled run goes on for this much work to see which blocks take part.
const WATCHED_WORK: i32 = 20_000;
const NAMED_BLOCKS: usize = 12;

#[derive(Clone, Default)]
pub(super) struct Trouble {
    failure: RefCell<Option<(BlockId, Diagnostic)>>,
    has_failed: Cell<bool>,
    work_left: Cell<i32>,
    depth: Cell<u32>,
    suspects: RefCell<BTreeSet<usize>>,
}

impl Sim {
    /// Stops the run. The message gains the time; without a place of its own it points at the block.
    #[cold]
    pub fn fail(&self, block: BlockId, mut error: Diagnostic) {
        if self.trouble.has_failed.replace(true) {
            return;
        }
        let plan = self.plan.get();
        let mut when = format!("at time {}", rounded(self.now()));
        if plan.replications > 1 {
            when += &format!(" of replication {}", self.replication());
        }
        if plan.editions > 1 {
            when += &format!(" in edition {}", self.edition());
        }
        error.message = format!("{when}, {}", error.message);
        error.span.get_or_insert_with(|| self.graph.blocks[block.index()].span.clone());
        self.trouble.failure.replace(Some((BlockId::new(self.graph.owner(block.index())), error)));
        self.trouble.work_left.set(-1);
        self.stop();
    }

    #[inline]
    pub fn has_failed(&self) -> bool {
        self.trouble.has_failed.get()
    }

    /// Calls `look`, during which nothing stops the run.
    pub fn without_failing<T>(&self, look: impl FnOnce() -> T) -> T {
        let had_failed = self.trouble.has_failed.replace(true);
        let seen = look();
        self.trouble.has_failed.set(had_failed);
        seen
    }

    /// Stops the run because an input holds something that is not `wanted`.
    #[cold]
    pub fn reject(&self, input: &Input, value: Value, wanted: &str) {
        let block = &self.graph.blocks[input.block.index()];
        // A value that is held only for this message may have been freed.
        let found = match (!self.pool.has_freed(value)).then(|| self.pool.datum(value)) {
            Some(agent) if value.as_agent().is_some() => format!("the agent {agent}"),
            Some(Datum::Text(text)) => format!("the text \"{}\"", text.chars().take(40).collect::<String>()),
            Some(Datum::List(_)) => "a list".to_owned(),
            Some(other) => other.to_string(),
            None => "a text or a list".to_owned(),
        };
        let port = block.ports(Side::Input).get(input.port as usize);
        let wire =
            port.and_then(|port| port.links.first()).map(|&wire| (&self.graph.links[wire], self.graph.source(wire).0));
        let fault = |subject: String| Diagnostic::error(format!("{subject} is {found}, not {wanted}"));
        let by_socket = |port: &Port| fault(format!("the {} of {} ({})", port.socket.meaning, block.id, port.name()));
        let error = match (port, wire) {
            (_, Some((wire, Block { origin: Some(origin), .. }))) => {
                fault(format!("the {} of {}", origin.attribute, block.id))
                    .at(wire.span.clone())
                    .help(format!("make sure that its formula gives {wanted} by then"))
            }
            (Some(port), Some((wire, source))) => by_socket(port)
                .at(wire.span.clone())
                .help(format!("make sure that {} supplies {wanted} by then", source.id)),
            (Some(port), None) => by_socket(port).at(block.span_of(port.socket.meaning)),
            (None, _) => fault(format!("a constant of {}", block.id)),
        };
        self.fail(input.block, error);
    }

    #[cold]
    pub(super) fn number_or_fail(&self, input: &Input, value: Value) -> f64 {
        if value.number().is_nan() {
            self.reject(input, value, "a number");
        }
        value.number()
    }

    #[inline(always)]
    pub(super) fn renew_work(&self) {
        self.trouble.work_left.set(limits::WORK_AT_ONE_INSTANT);
    }

    /// Counts work done at this instant. `false` if the run has failed, for this or any other reason.
    #[inline(always)]
    pub fn spend(&self, block: BlockId, work: i32) -> bool {
        let left = self.trouble.work_left.get() - work;
        self.trouble.work_left.set(left);
        left >= 0 || self.watch_stall(block, left)
    }

    #[cold]
    fn watch_stall(&self, block: BlockId, left: i32) -> bool {
        if self.has_failed() {
            self.trouble.work_left.set(-1);
            return false;
        }
        let mut suspects = self.trouble.suspects.borrow_mut();
        suspects.insert(self.graph.owner(block.index()));
        if left > -WATCHED_WORK {
            return true;
        }
        let mut names: Vec<&str> =
            suspects.iter().take(NAMED_BLOCKS).map(|&index| &*self.graph.blocks[index].id).collect();
        if suspects.len() > NAMED_BLOCKS {
            names.push("others");
        }
        let limit = limits::WORK_AT_ONE_INSTANT;
        let message =
            format!("the clock stands still while {} work on, past the limit of {limit} steps", names.join(", "));
        let message = if names.len() == 1 { message.replace(" work on", " works on") } else { message };
        let help = "put a duration above 0 into the loop, or limit the supply with a capacity";
        self.fail(block, Diagnostic::error(message).help(help));
        false
    }

    /// Goes one block deeper into a chain of calls. `None` if that is too deep.
    #[inline(always)]
    pub fn nested<T>(&self, block: BlockId, work: impl FnOnce() -> T) -> Option<T> {
        let depth = self.trouble.depth.get();
        if depth >= limits::CHAIN {
            self.refuse_chain(block);
            return None;
        }
        self.trouble.depth.set(depth + 1);
        let outcome = work();
        self.trouble.depth.set(depth);
        Some(outcome)
    }

    #[cold]
    fn refuse_chain(&self, block: BlockId) {
        let message = format!("{} is past the limit of {} blocks in one chain", self.id(block), limits::CHAIN);
        let help = "merge blocks, or break the chain with a Perform of duration 0 or a deferred Function";
        self.fail(block, Diagnostic::error(message).help(help));
    }

    #[inline(never)]
    pub(super) fn check_population(&self, block: BlockId) {
        let limit = self.options.max_entities;
        if self.entities.live() + self.agent_count() > limit {
            let message = format!("{} creates an entity past the limit of {limit} inside the model", self.id(block));
            let help =
                format!("look for a line that grows without end, or raise the limit with {}", Setting::MaxEntities);
            self.fail(block, Diagnostic::error(message).help(help).naming(Setting::MaxEntities));
        }
    }
}

impl Driver {
    /// Forgets the failure of a run that was begun ahead of its turn and is now given up.
    pub fn forget_failure(&self) {
        if self.trouble.has_failed.take() {
            self.trouble.failure.take();
            self.trouble.suspects.take();
            self.go_on();
        }
    }

    pub fn failure(&self) -> Option<(BlockId, Diagnostic)> {
        self.trouble.failure.borrow().clone()
    }
}
