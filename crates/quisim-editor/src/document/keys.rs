//! Tells which item after an edit is which item before it.

use std::collections::HashMap;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use quisim_core::base::diagnostic::Splice;
use quisim_core::lang::Item;
use quisim_core::model::Draft;

/// Names a block or a link for as long as it exists, with or without an id.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Key(u64);

impl Key {
    pub(super) fn fresh() -> Self {
        static NEXT: AtomicU64 = AtomicU64::new(0);
        Self(NEXT.fetch_add(1, Ordering::Relaxed))
    }

    /// That of a Submodel's item in one instance.
    pub(super) fn within(self, instance: Self) -> Self {
        Self(BuildHasherDefault::<DefaultHasher>::new().hash_one([self.0, instance.0]))
    }
}

/// An item is known by where it starts or, if the edit overwrote its start, by its id or its text.
pub(super) fn carry_over(old: &Draft, keys: &Arc<[Key]>, splices: &[Splice], new: &Draft) -> Arc<[Key]> {
    let items = &new.syntax.items;
    let mut carried: Vec<Option<Key>> = vec![None; items.len()];
    let mut displaced = HashMap::new();
    let starts = moved(old.syntax.items.iter().map(|item| item.span.start), splices);
    for ((item, &key), start) in old.syntax.items.iter().zip(keys.iter()).zip(starts) {
        match start.and_then(|start| items.binary_search_by_key(&start, |item| item.span.start).ok()) {
            Some(index) => carried[index] = Some(key),
            None => _ = displaced.insert(identity(old, item), key),
        }
    }
    let carried: Arc<[Key]> = (carried.into_iter().zip(items))
        .map(|(key, item)| key.or_else(|| displaced.remove(identity(new, item))).unwrap_or_else(Key::fresh))
        .collect();
    // Most steps of the history can then share one list.
    if carried == *keys { keys.clone() } else { carried }
}

fn identity<'a>(draft: &'a Draft, item: &Item) -> &'a str {
    &draft.text[item.property("id").map_or(&item.span, |id| &id.value_span).clone()]
}

/// Where rising offsets are after the splices; `None` for one that they overwrite.
fn moved(offsets: impl Iterator<Item = usize>, splices: &[Splice]) -> impl Iterator<Item = Option<usize>> {
    let mut ordered: Vec<&Splice> = splices.iter().collect();
    ordered.sort_by_key(|splice| (splice.span.start, splice.span.end));
    let mut ahead = ordered.into_iter().peekable();
    let (mut added, mut removed) = (0, 0);
    offsets.map(move |offset| {
        while let Some(splice) = ahead.next_if(|splice| splice.span.end <= offset) {
            added += splice.text.len();
            removed += splice.span.len();
        }
        let is_overwritten = ahead.peek().is_some_and(|splice| splice.span.start <= offset);
        (offset + added).checked_sub(removed).filter(|_| !is_overwritten)
    })
}
