//! Any text gives diagnostics that point into it, or a model that can take its first steps and show their results.
#![no_main]

use std::sync::Arc;

use quisim_core::experiment::Experiment;
use quisim_core::model::Draft;
use quisim_core::host::stack;
use quisim_core::{Model, Options, lang};

const STEPS: usize = 60;

// libFuzzer's own hook would also abort on the panics of boa, which Quisim catches.
libfuzzer_sys::fuzz_target!(init: drop(std::panic::take_hook()), |text: &str| {
    let draft = Draft::new(text);
    for diagnostic in &draft.diagnostics {
        assert!(diagnostic.span.clone().is_none_or(|span| text.get(span).is_some()));
        if let Some(fix) = &diagnostic.fix {
            let is_sound = lang::parse(&lang::apply(text, &fix.splices)).errors.is_empty();
            assert!(is_sound || !draft.syntax.errors.is_empty(), "{} breaks the text", fix.title);
        }
    }
    if let Ok(model) = Model::from_draft(Arc::new(draft)) {
        stack::with_large_stack(|| start(&model));
    }
});

fn start(model: &Model) {
    let mut options = Options::default();
    (options.fallback_seed, options.max_entities, options.keep_charts) = (Some(1), 1000, true);
    options.overview = Some(Default::default());
    let mut experiment = Experiment::new(model, &options);
    (0..STEPS).for_each(|_| experiment.step());
    for table in experiment.outcome().tables() {
        assert!(table.rows().take(STEPS).all(|row| row.len() == table.columns.len()));
    }
}
