//! Whose JavaScript boa is running just now. boa cannot be interrupted, so the guards of a process watch it from outside.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};

/// A block with code.
pub struct Author {
    id: String,
    pub(crate) model_text: Arc<str>,
    offset: usize,
}

impl Author {
    /// `offset` is where the block starts in the model's text.
    pub(crate) fn new(id: &str, model_text: &Arc<str>, offset: usize) -> Arc<Self> {
        Arc::new(Self { id: id.to_owned(), model_text: model_text.clone(), offset })
    }

    /// Such as "the code of price (line 12)".
    pub fn describe(&self) -> String {
        format!("the code of {} (line {})", self.id, crate::lang::line_and_column(&self.model_text, self.offset).0)
    }
}

/// One entry into boa.
#[derive(Clone)]
pub struct Call {
    pub author: Arc<Author>,
    /// How long a watcher has seen it last.
    pub seconds: f64,
}

/// Nobody allocates while holding one, so it can be read while another thread is stuck in the allocator.
type Slot = Mutex<Option<Call>>;

static SLOTS: Mutex<Vec<Weak<Slot>>> = Mutex::new(Vec::new());

thread_local!(static SLOT: Arc<Slot> = new_slot());

fn new_slot() -> Arc<Slot> {
    let slot = Arc::default();
    let mut slots = lock(&SLOTS);
    slots.retain(|slot| slot.strong_count() > 0);
    slots.push(Arc::downgrade(&slot));
    slot
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

pub(crate) fn announce<T>(author: Option<&Arc<Author>>, work: impl FnOnce() -> T) -> T {
    crate::host::current().enter_boa();
    SLOT.with(|slot| {
        let call = author.map(|author| Call { author: author.clone(), seconds: 0.0 });
        let outer = std::mem::replace(&mut *lock(slot), call);
        let outcome = work();
        *lock(slot) = outer;
        outcome
    })
}

/// Whether this thread is inside boa.
pub fn is_inside() -> bool {
    SLOT.try_with(|slot| lock(slot).is_some()).unwrap_or(false)
}

/// Adds `seconds` to the calls under way on all threads, and returns them.
pub fn age_calls(seconds: f64) -> Vec<Call> {
    let Ok(slots) = SLOTS.try_lock() else { return Vec::new() };
    let age = |slot: Arc<Slot>| {
        let mut call = lock(&slot);
        call.as_mut()?.seconds += seconds;
        call.clone()
    };
    slots.iter().filter_map(Weak::upgrade).filter_map(age).collect()
}
