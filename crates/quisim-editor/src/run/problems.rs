//! What the run adds to the Problems tab.

use quisim_core::Diagnostic;

use super::Runner;

impl Runner {
    /// The run's error and warnings, while it belongs to the model as it is shown, and the damaged floor plans.
    pub fn problems(&self) -> Vec<Diagnostic> {
        [self.problems_of_run(), self.plans().warnings(&self.draft.diagram)].concat()
    }

    fn problems_of_run(&self) -> Vec<Diagnostic> {
        let Some((run, frame)) = self.live() else { return Vec::new() };
        // Blocks may have been moved since, which shifts their places in the text but keeps their order.
        let placed = |diagnostic: &Diagnostic| {
            let mut diagnostic = diagnostic.clone();
            if run.loaded.text != self.draft.text {
                let item = diagnostic.span.as_ref().and_then(|span| run.loaded.syntax.item_at(span.start));
                let block = run.loaded.diagram.blocks.iter().position(|block| Some(block.item) == item);
                diagnostic.span = block.and_then(|block| Some(self.draft.diagram.blocks.get(block)?.span.clone()));
                diagnostic.fix = None;
            }
            diagnostic
        };
        let failure = frame.failure.iter().map(|failure| &failure.diagnostic);
        failure.chain(&frame.warnings).map(placed).collect()
    }

    /// Sentences on how its replications ended.
    pub fn remarks(&self) -> Vec<String> {
        let Some((_, frame)) = self.live() else { return Vec::new() };
        self.outcome().iter().flat_map(|outcome| outcome.remarks()).chain(frame.timing.iter().cloned()).collect()
    }
}
