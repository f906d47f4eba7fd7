//! What a reader has to know to read the figures rightly, in the words of the terminal, the window and the page.

use super::outcome::Outcome;
use super::view::View;
use crate::base::value::rounded;
use crate::base::wording::numbered;

impl Outcome {
    /// Whether Steering's `active` has ended the experiment, so that asking for more replications would bring none.
    #[doc(hidden)]
    pub fn is_stopped(&self) -> bool {
        self.editions.last().is_some_and(|edition| edition.stopped_at.is_some())
    }

    /// Sentences on how the runs ended.
    #[doc(hidden)]
    pub fn remarks(&self) -> Vec<String> {
        let stop = self.editions.last().and_then(|edition| edition.stopped_at).map(|time| {
            format!(
                "Steering's active ended the experiment at time {} of the last replication that ran.",
                rounded(time)
            )
        });
        let runs: u64 = self.editions.iter().map(|edition| edition.replications).sum();
        let count: u64 = self.editions.iter().map(|edition| edition.entities_inside).sum();
        let inside = (count > 0).then(|| {
            let noun = if count == 1 { "entity" } else { "entities" };
            let each = rounded((10.0 * count as f64 / runs as f64).round() / 10.0);
            let each = if runs > 1 { format!(" ({each} per run)") } else { String::new() };
            format!("Still inside at the end: {count} {noun}{each}. Unfinished waits and sojourns are not counted.")
        });
        stop.into_iter().chain(inside).collect()
    }

    /// Words such as "replication 9 of 0–9 only", for a Report that has cleared the rows of earlier runs.
    #[doc(hidden)]
    pub fn excerpt(&self, block: usize) -> Option<String> {
        let last = self.editions.last()?;
        let Some(View::Report(recording)) = &last.blocks.get(block)?.view else { return None };
        let first = recording.all().next()?;
        let parts = [
            (first.replication > 0).then(|| numbered("replication", first.replication, last.replications)),
            (first.edition > 0).then(|| numbered("edition", first.edition, self.editions.len() as u64)),
        ];
        let parts: Vec<String> = parts.into_iter().flatten().collect();
        (!parts.is_empty()).then(|| parts.join(" in ") + " only")
    }
}
