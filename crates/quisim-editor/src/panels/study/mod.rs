//! From data to a decision: fitting, theory, sweeps, comparisons and the search for the best design.

mod answer;
mod checks;
mod data_origin;
mod fitting;
mod inquiry;
mod questions;
mod replay;
mod streams;
mod vary;

use std::path::Path;

use egui::{Context, Sense, Ui, Vec2};
use quisim_core::graph::Attributes;
use quisim_core::results::precision::LEAST_REPLICATIONS;
use quisim_picture::plot::Plot;

use self::checks::Checks;
use self::fitting::FitDialog;
use self::questions::QuestionWindow;
use self::replay::ReplayDialog;
use self::vary::VaryWindow;
use crate::document::session::{Session, StudyRequest};
use crate::run::Runner;
use crate::widgets;
use crate::widgets::paint::Transform;
use crate::widgets::style;

#[derive(Default)]
pub(crate) struct Study {
    checks: Checks,
    vary: VaryWindow,
    questions: QuestionWindow,
    fit: Option<FitDialog>,
    replay: Option<ReplayDialog>,
}

impl Study {
    pub fn is_busy(&self) -> bool {
        self.vary.is_busy() || self.questions.is_busy() || self.fit.as_ref().is_some_and(FitDialog::is_busy)
    }

    /// Its dialog takes all input, pasted cells and dropped files too.
    pub fn is_asking(&self) -> bool {
        self.fit.is_some() || self.replay.is_some()
    }

    pub fn tab_title(&mut self, session: &Session) -> &'static str {
        // Working out the theory of a very large model after every edit would be felt.
        const MOST_BLOCKS_UNASKED: usize = 500;
        let is_large = session.document.draft().diagram.blocks.len() > MOST_BLOCKS_UNASKED;
        if is_large || self.checks.theory(session).warnings.is_empty() { "Study" } else { "Study ⚠" }
    }

    pub fn tab(&mut self, ui: &mut Ui, session: &mut Session, runner: &mut Runner) {
        ui.horizontal(|ui| self.questions.buttons(ui));
        self.checks.show(ui, session, runner);
    }

    /// Shows the study's windows, once each frame. `folder` and `name` are those of the model's file.
    pub fn windows(
        &mut self,
        ctx: &Context,
        session: &mut Session,
        runner: &mut Runner,
        folder: Option<&Path>,
        name: &str,
    ) {
        match session.wanted_study.take() {
            Some(StudyRequest::Vary(block, attribute, piece)) => {
                self.vary.add(&session.document, block, attribute, piece)
            }
            Some(StudyRequest::Fit(block, duration)) => self.fit = Some(FitDialog::new(block, duration)),
            Some(StudyRequest::Replay) => self.replay = Some(ReplayDialog::new(session)),
            None => {}
        }
        self.vary.show(ctx, session, runner, name);
        self.questions.show(ctx, session, runner, name);
        self.fit.take_if(|dialog| !dialog.show(ctx, session, folder));
        self.replay.take_if(|dialog| !dialog.show(ctx, session, folder));
    }
}

/// Steering's, unless that is too few for an interval.
fn usual_replications(diagram: &quisim_core::graph::Diagram) -> u64 {
    let planned = diagram.steering().map(|(_, block)| block.count("replications"));
    planned.filter(|count| *count > 1).map_or(LEAST_REPLICATIONS, |count| count as u64)
}

/// Shows a plot just as it is saved.
fn show_plot(ui: &mut Ui, plot: &Plot, size: Vec2, name: &str) -> egui::Response {
    let shown = widgets::well(ui).inner_margin(8).show(ui, |ui| {
        let (rect, response) = ui.allocate_exact_size((size - Vec2::splat(18.0)).max(Vec2::ZERO), Sense::CLICK);
        response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Image, true, name));
        let mut shapes = Vec::new();
        plot.shapes(Transform::IDENTITY.rect_to_canvas(rect), style::theme(ui.ctx()), &mut shapes);
        Transform::IDENTITY.paint(ui.painter(), &shapes);
        response
    });
    shown.inner
}
