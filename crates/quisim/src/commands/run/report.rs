//! `--report FILE.html`

use quisim_picture::Theme;
use quisim_runner::Worker;
use std::path::Path;

use quisim_core::io::files;
use quisim_core::{Model, Options, Outcome};
use quisim_picture::Picture;

use crate::files::Staging;
use crate::model_file::ModelFile;
use crate::studio::{self, View};

pub fn stage(path: &Path, source: &ModelFile, model: &Model, options: &Options, outcome: &Outcome) -> Staging {
    let title = source.name();
    let studio = studio::of(source, model, View::Scene, &Theme::LIGHT);
    let mut same_run = options.clone();
    same_run.fallback_seed = Some(outcome.seed);
    // A run that was stopped may have been stuck, and would be again.
    let scene = (studio.has_places() && !outcome.is_partial)
        .then(|| {
            pollster::block_on(
                studio.early_still(&Worker::Thread, same_run, &mut |_| std::ops::ControlFlow::Continue(())),
            )
            .ok()
        })
        .flatten();
    let page = quisim_picture::page(
        &title,
        model,
        (&Picture::of(&model.top_level().diagram), scene.as_ref()),
        outcome,
        options.duration,
    );
    files::stage(path, |file| file.write_all(page.as_bytes()))
}
