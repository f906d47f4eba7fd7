//! Who gets to offer next. The work list is a stack, so what a move causes settles depth first.
//!
//! Take an Arrive, a full Queue, a Perform and a Leave, as the Perform finishes a job.
//!
//! 1. The job moves to the Leave. [`Sim::after_move`] pushes an offer for the Perform's one sender, the Queue, since
//!    that is waiting. Neither the Perform nor the Leave has anything to offer.
//! 2. [`Sim::settle`] pops it, and the Queue's first entity moves to the Perform. That move pushes an offer for the
//!    Arrive, which was refused earlier. The Queue would get another above it, but the Perform is closed again.
//! 3. The Arrive's entity enters the Queue, and the stack is empty.
//!
//! A value that was sent on the way and opened a gate would not have been acted on at once: it leaves a [`Notice`],
//! whose task goes below those of the move.

use std::cell::{Cell, RefCell, RefMut};
use std::collections::VecDeque;
use std::hint::cold_path;

use super::node::Node;
use super::{BlockId, Next, Sim};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Task {
    Offer(BlockId),
    Resume(BlockId),
    /// The next round of a contest for units.
    Grant,
}

/// Raised while values are being sent; acted on when the sending is over.
#[derive(Clone, Copy)]
enum Notice {
    Woken(BlockId),
    Opened(BlockId),
    /// During the offer under way, whose path is not yet known in full.
    OpenedInOffer(BlockId),
    /// A sender that such an opening has reached.
    Reached(BlockId),
    Passed(BlockId),
    Watcher,
}

const NO_OFFER: u64 = u64::MAX;

#[derive(Clone, Default)]
pub(super) struct Agenda {
    /// The top of the stack, kept apart because there seldom is more.
    top: Cell<Option<Task>>,
    below: RefCell<Vec<Task>>,
    /// The blocks that resume when the stack is empty.
    resting: RefCell<VecDeque<BlockId>>,
    /// There may be tasks below the top, or resting blocks.
    has_more: Cell<bool>,
    notices: RefCell<Vec<Notice>>,
    has_notices: Cell<bool>,
    offer: Cell<u64>,
    path_length: Cell<u32>,
    search: Cell<u64>,
    is_searching: Cell<bool>,
}

impl Agenda {
    pub fn clear(&self) {
        self.top.set(None);
        self.below.borrow_mut().clear();
        self.resting.borrow_mut().clear();
        self.notices.borrow_mut().clear();
        self.has_notices.set(false);
    }

    /// Has the next look for a task go past the top of the stack.
    pub fn look_below(&self) {
        self.has_more.set(true);
    }

    /// Whether the offer under way has come through a block.
    #[inline]
    pub fn is_on_a_path(&self) -> bool {
        self.path_length.get() > 0
    }

    fn notice(&self, notice: Notice) {
        self.notices.borrow_mut().push(notice);
        self.has_notices.set(true);
    }

    #[inline(always)]
    fn push(&self, task: Task) {
        if self.top.get().is_some() {
            cold_path();
            self.sink_top();
        }
        self.top.set(Some(task));
    }

    #[inline(never)]
    fn sink_top(&self) {
        drop(self.whole());
    }

    fn whole(&self) -> RefMut<'_, Vec<Task>> {
        let mut tasks = self.below.borrow_mut();
        if let Some(top) = self.top.take() {
            tasks.push(top);
        }
        self.has_more.set(true);
        tasks
    }
}

impl Sim {
    /// Has the block offer once the values now being sent have arrived.
    pub fn wake(&self, block: BlockId) {
        self.agenda.notice(Notice::Woken(block));
    }

    /// Wakes the block's senders once the values now being sent have arrived.
    pub fn may_have_opened(&self, block: BlockId) {
        let is_in_offer = self.agenda.path_length.get() > 0;
        self.agenda.notice(if is_in_offer { Notice::OpenedInOffer(block) } else { Notice::Opened(block) });
    }

    /// Has the block resume as soon as the move under way is complete.
    pub fn resume_after_move(&self, block: BlockId) {
        self.agenda.notice(Notice::Passed(block));
    }

    /// Has the watcher catch up before the next entity moves.
    pub fn call_watcher(&self) {
        self.agenda.notice(Notice::Watcher);
    }

    /// Has the block resume when all that it does from now on has settled.
    pub fn resume_when_settled(&self, block: BlockId) {
        self.agenda.push(Task::Resume(block));
    }

    /// Has the block resume when nothing else moves at this instant.
    pub fn resume_at_rest(&self, block: BlockId) {
        self.agenda.resting.borrow_mut().push_back(block);
        self.agenda.has_more.set(true);
    }

    /// Wakes these senders before anything else, the first one first.
    pub fn wake_senders(&self, senders: &[BlockId]) {
        self.push_senders(&mut self.agenda.whole(), senders);
    }

    /// Whether a wake that reaches this holder goes on to its senders.
    pub fn set_relays(&self, block: BlockId, relays: bool) {
        self.node(block).relays.set(relays);
    }

    /// Runs `offer` with the block on the offer's path. `None` if it already is, or the path is too long.
    #[inline(always)]
    pub(super) fn on_path<T>(&self, (block, node): (BlockId, &Node), offer: impl FnOnce() -> T) -> Option<T> {
        let agenda = &self.agenda;
        if node.is_passing.get() || !self.spend(block, 1) {
            return None;
        }
        let length = agenda.path_length.get();
        agenda.offer.set(agenda.offer.get() + u64::from(length == 0));
        node.last_offer.set(agenda.offer.get());
        agenda.path_length.set(length + 1);
        node.is_passing.set(true);
        let outcome = self.nested(block, offer);
        node.is_passing.set(false);
        agenda.path_length.set(length);
        if length == 0 && agenda.has_notices.get() {
            self.spare_the_path();
        }
        outcome
    }

    /// A value sent during an offer wakes nobody along that offer's path. This is worked out as the offer ends, since
    /// the next offer marks a path of its own.
    #[inline(never)]
    fn spare_the_path(&self) {
        let (notices, offer) = (&mut *self.agenda.notices.borrow_mut(), self.agenda.offer.get());
        if !notices.iter().any(|notice| matches!(notice, Notice::OpenedInOffer(_))) {
            return;
        }
        for notice in std::mem::take(notices) {
            match notice {
                Notice::OpenedInOffer(block) if self.node(block).last_offer.get() == offer => {}
                Notice::OpenedInOffer(block) => self.search(|search| {
                    let reach = &mut |sender| notices.push(Notice::Reached(sender));
                    self.visit_senders(&self.node(block).senders, offer, search, reach);
                }),
                other => notices.push(other),
            }
        }
    }

    /// Gives `visit` the number of the search under way, or of a new one.
    #[inline]
    pub(super) fn search<T>(&self, visit: impl FnOnce(u64) -> T) -> T {
        let agenda = &self.agenda;
        let was_searching = agenda.is_searching.replace(true);
        agenda.search.set(agenda.search.get() + u64::from(!was_searching));
        let outcome = visit(agenda.search.get());
        agenda.is_searching.set(was_searching);
        outcome
    }

    /// The order is: the receiver, the sender, the sender's senders, then those whom a value woke.
    #[inline(always)]
    pub(super) fn after_move(&self, sender: BlockId, offers_again: bool, receiver: BlockId, next: Next) {
        let node = self.node(sender);
        let is_plain = match next {
            Next::Nothing => true,
            Next::Offer => node.only_sender != receiver,
            Next::Resume => false,
        };
        match self.nodes.get(node.only_sender.index()) {
            Some(feeder) if is_plain && !self.agenda.has_notices.get() && !feeder.relays.get() => {
                if feeder.is_waiting.get() {
                    self.agenda.push(Task::Offer(node.only_sender));
                }
            }
            _ if is_plain && !self.agenda.has_notices.get() && self.are_feeders_at_rest(node) => {}
            _ => {
                cold_path();
                return self.after_any_move(sender, offers_again, receiver, next);
            }
        }
        if offers_again {
            self.agenda.push(Task::Offer(sender));
        }
        if next == Next::Offer {
            self.agenda.push(Task::Offer(receiver));
        }
    }

    /// Whether a wake of the block's senders would surely reach nobody who is waiting.
    #[inline(always)]
    fn are_feeders_at_rest(&self, node: &Node) -> bool {
        let is_at_rest = |feeder: &Node| !(feeder.is_waiting.get() | feeder.relays.get());
        node.feeders.as_ref().is_some_and(|feeders| feeders.iter().all(|&feeder| is_at_rest(self.node(feeder))))
    }

    #[inline(never)]
    fn after_any_move(&self, sender: BlockId, offers_again: bool, receiver: BlockId, next: Next) {
        if next == Next::Resume {
            self.resume_at_rest(receiver);
        }
        if self.agenda.has_notices.get() {
            self.act_on_notices();
        }
        let tasks = &mut *self.agenda.whole();
        let (node, below) = (self.node(sender), tasks.len());
        self.push_senders(tasks, &node.senders);
        // A receiver that also feeds the sender waits for its turn among the senders.
        let offers_first = next == Next::Offer && !tasks[below..].contains(&Task::Offer(receiver));
        if offers_again {
            tasks.push(Task::Offer(sender));
        }
        if offers_first {
            tasks.push(Task::Offer(receiver));
        }
    }

    #[inline]
    fn push_senders(&self, tasks: &mut Vec<Task>, senders: &[BlockId]) {
        match *senders {
            [] => {}
            [only] if !self.node(only).relays.get() => self.push_if_waiting(tasks, only),
            _ => self.push_all_senders(tasks, senders),
        }
    }

    #[inline]
    fn push_if_waiting(&self, tasks: &mut Vec<Task>, block: BlockId) {
        if self.node(block).is_waiting.get() {
            tasks.push(Task::Offer(block));
        }
    }

    #[inline(never)]
    fn push_all_senders(&self, tasks: &mut Vec<Task>, senders: &[BlockId]) {
        let below = tasks.len();
        let push = &mut |sender| self.push_if_waiting(tasks, sender);
        self.search(|search| self.visit_senders(senders, NO_OFFER, search, push));
        tasks[below..].reverse();
    }

    /// Visits the senders in priority order, through every block that relays, and not through the path of `offer`.
    fn visit_senders(&self, senders: &[BlockId], offer: u64, search: u64, visit: &mut impl FnMut(BlockId)) {
        for &sender in senders {
            let node = self.node(sender);
            if node.last_offer.get() == offer || node.last_search.replace(search) == search {
                continue;
            }
            visit(sender);
            if node.relays.get() {
                self.nested(sender, || self.visit_senders(&node.senders, offer, search, visit));
            }
        }
    }

    #[inline(never)]
    fn act_on_notices(&self) {
        let notice_at = |index: usize| self.agenda.notices.borrow().get(index).copied();
        for notice in (0..).map_while(notice_at) {
            match notice {
                Notice::Passed(block) => self.node(block).resume(self),
                Notice::Watcher => self.with_watcher(|watcher| watcher.catch_up(self)),
                _ => {}
            }
        }
        let tasks = &mut *self.agenda.whole();
        for notice in self.agenda.notices.borrow_mut().drain(..).rev() {
            match notice {
                Notice::Woken(block) => tasks.push(Task::Offer(block)),
                Notice::Reached(block) => self.push_if_waiting(tasks, block),
                Notice::Opened(block) => self.push_senders(tasks, &self.node(block).senders),
                Notice::OpenedInOffer(_) | Notice::Passed(_) | Notice::Watcher => {}
            }
        }
        self.agenda.has_notices.set(false);
    }

    #[inline(always)]
    fn next_task(&self) -> Option<Task> {
        if let Some(top) = self.agenda.top.get() {
            self.agenda.top.set(None);
            if let Task::Offer(_) = top {
                return Some(top);
            }
            cold_path();
            self.agenda.whole().push(top);
        } else if !self.agenda.has_more.get() {
            return None;
        }
        cold_path();
        self.next_task_below()
    }

    #[inline(never)]
    fn next_task_below(&self) -> Option<Task> {
        let (below, resting) = (&mut *self.agenda.below.borrow_mut(), &mut *self.agenda.resting.borrow_mut());
        let is_contested = self.claims.is_contested.get();
        while let Some(task) = below.pop() {
            match task {
                // What the block has caused has not settled while units are contested, or another block rests.
                Task::Resume(block) if is_contested || !resting.is_empty() => resting.push_back(block),
                _ => {
                    self.agenda.has_more.set(is_contested || !below.is_empty() || !resting.is_empty());
                    return Some(task);
                }
            }
        }
        if is_contested {
            return Some(Task::Grant);
        }
        let is_next = |&block: &BlockId| resting.len() == 1 || !self.is_fed_by_any(block, resting);
        let next = resting.remove(resting.iter().position(is_next).unwrap_or(0));
        self.agenda.has_more.set(next.is_some());
        next.map(Task::Resume)
    }

    /// Whether an entity from one of the `others` could reach the block without a further event.
    fn is_fed_by_any(&self, block: BlockId, others: &VecDeque<BlockId>) -> bool {
        self.search(|search| {
            self.node(block).last_search.set(search);
            let mut open = self.node(block).senders.to_vec();
            while let Some(sender) = open.pop() {
                let node = self.node(sender);
                if node.last_search.replace(search) == search || node.behaviour.server().is_some() {
                    continue;
                } else if !node.senders.is_empty() && others.contains(&sender) {
                    return true;
                }
                open.extend(&node.senders);
            }
            false
        })
    }

    /// Works until nothing is left to move.
    #[inline(always)]
    pub fn settle(&self) {
        loop {
            if self.agenda.has_notices.get() {
                cold_path();
                self.act_on_notices();
            }
            let Some(task) = self.next_task() else { return };
            match task {
                Task::Offer(block) | Task::Resume(block) if !self.spend(block, 1) => return self.agenda.clear(),
                Task::Offer(block) => {
                    self.cursor.move_to(block);
                    self.node(block).behaviour.on_turn(self);
                }
                Task::Resume(block) => self.node(block).resume(self),
                Task::Grant if self.has_failed() => return self.agenda.clear(),
                Task::Grant => self.grant_next(|holder| self.agenda.push(Task::Offer(holder))),
            }
        }
    }
}
