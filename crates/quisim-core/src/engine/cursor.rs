//! Which block each run is working for just now, for a thread that looks in now and then to see where the time goes.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};

use super::BlockId;
use crate::graph::Graph;

/// It has a cache line to itself, since each thread writes its own all the time.
#[repr(align(128))]
struct Mark {
    block: AtomicU32,
    graph: Weak<Graph>,
}

static MARKS: Mutex<Vec<Weak<Mark>>> = Mutex::new(Vec::new());

fn marks() -> MutexGuard<'static, Vec<Weak<Mark>>> {
    MARKS.lock().unwrap_or_else(PoisonError::into_inner)
}

pub(crate) struct Cursor(Arc<Mark>);

impl Cursor {
    pub(super) fn new(graph: Weak<Graph>) -> Self {
        let mark = Arc::new(Mark { block: AtomicU32::new(BlockId::NONE.index() as u32), graph });
        let mut marks = marks();
        marks.retain(|mark| mark.strong_count() > 0);
        marks.push(Arc::downgrade(&mark));
        Self(mark)
    }

    #[inline(always)]
    pub fn move_to(&self, block: BlockId) {
        self.0.block.store(block.index() as u32, Relaxed);
    }

    #[inline(always)]
    pub fn during<T>(&self, block: BlockId, work: impl FnOnce() -> T) -> T {
        let before = self.0.block.load(Relaxed);
        self.move_to(block);
        let outcome = work();
        self.0.block.store(before, Relaxed);
        outcome
    }

    /// For each run of a graph that is at work, on any thread: the block.
    pub fn all_in(graph: &Arc<Graph>) -> Vec<usize> {
        let marks = Vec::from_iter(marks().iter().filter_map(Weak::upgrade));
        let own = marks.iter().filter(|mark| mark.graph.as_ptr() == Arc::as_ptr(graph));
        own.map(|mark| mark.block.load(Relaxed) as usize).filter(|&block| block < graph.blocks.len()).collect()
    }
}

impl Clone for Cursor {
    fn clone(&self) -> Self {
        Self::new(self.0.graph.clone())
    }
}
