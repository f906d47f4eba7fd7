//! Whether two runs of a model really meet common random numbers.

use egui::Ui;
use quisim_core::experiment::study;
use quisim_core::model::Draft;

use crate::widgets;

pub(super) fn note_sharing(ui: &mut Ui, draft: &Draft) {
    if let Some(warning) = study::shared_stream(draft) {
        widgets::note(ui, &format!("{warning}."));
    }
}
