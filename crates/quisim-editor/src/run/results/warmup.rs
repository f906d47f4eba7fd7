//! The warm-up beside the results: what there is to know of it, and taking it from an EnsemblePlot.

use egui::{Context, Ui};
use quisim_core::graph::Diagram;
use quisim_core::results::View;
use quisim_core::results::warmup::{Finding, Warmup};
use quisim_core::{Datum, EditionResult};
use quisim_picture::text;

use crate::command::RunCommand;
use crate::document::session::Session;
use crate::run::{Runner, controls};
use crate::widgets;
use quisim_picture::live::Sheet;

/// Above a block's results or, without a sheet, the overview.
pub(super) fn caveats(ui: &mut Ui, edition: &EditionResult, sheet: Option<&Sheet>) {
    let view = sheet.map(|sheet| &sheet.view);
    if !matches!(view, None | Some(View::Statistics(_) | View::Summary(_) | View::Histogram(_))) {
        return;
    }
    match &edition.finding {
        Some(Finding::Unsettled(measure)) => {
            let words = format!("Unsettled: the runs are too short for {measure}. Raise the duration in Setup.");
            ui.colored_label(ui.visuals().warn_fg_color, words);
        }
        Some(Finding::NoLongRun(reason)) => {
            ui.weak(format!("No warm-up is cut, as {reason}: these figures describe one period from empty."));
        }
        _ => {}
    }
    for (name, estimate) in view.into_iter().flat_map(View::estimates).take(3) {
        estimate.pooling().into_iter().for_each(|words| _ = ui.weak(widgets::sentence(&format!("{name} {words}"))));
    }
}

/// Whether the sheet's plot marks times at which a warm-up could end.
pub(super) fn has_times(sheet: &Sheet) -> bool {
    matches!(&sheet.view, View::Ensemble(view) if view.settings.by_time || view.settings.has_time_axis)
}

/// A button for the latest MSER line. Gives its time when it is clicked.
pub(super) fn offer(ui: &mut Ui, sheet: &Sheet, diagram: &Diagram) -> Option<f64> {
    let marks = &sheet.plot.as_ref().filter(|_| has_times(sheet))?.marks;
    let time = marks.iter().map(|mark| mark.x).reduce(f64::max)?;
    let is_taken = Warmup::of(diagram) == Warmup::Time(as_labelled(time));
    let button = egui::Button::new(format!("Use {} as the model's warm-up", text::number(time)));
    ui.add_enabled(!is_taken, button).on_hover_text("Sets Steering's warmup, and runs again.").clicked().then_some(time)
}

/// Without the digits that the line's label does not show.
fn as_labelled(time: f64) -> f64 {
    text::number(time).replace(char::is_whitespace, "").parse().unwrap_or(time)
}

impl Runner {
    pub(super) fn take_warmup(&mut self, ctx: &Context, session: &mut Session, time: f64) {
        self.steer_and_run(ctx, session, "warmup", &Datum::Number(as_labelled(time)));
    }

    /// Sets an attribute of Steering from beside the results, and brings those up to date.
    pub(super) fn steer_and_run(&mut self, ctx: &Context, session: &mut Session, attribute: &str, value: &Datum) {
        if controls::steer(session, attribute, Some(value)).is_some() {
            self.command(ctx, RunCommand::ToEnd, session);
        }
    }
}
