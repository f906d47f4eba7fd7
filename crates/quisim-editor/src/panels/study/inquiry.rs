//! A study from its start to its answer: the controls that all kinds have in common.

use egui::{Context, ProgressBar, Ui};
use quisim_core::experiment::study::{self, Answer, Question};
use quisim_core::graph::Diagram;

use super::answer::Shown;
use crate::document::session::Session;
use crate::run::{Runner, Scope, Studying};
use crate::widgets;

#[derive(Default)]
pub(super) struct Inquiry {
    under_way: Option<Studying>,
    pub shown: Option<Shown>,
    problem: Option<String>,
}

/// A model without Statistics is studied by its overview anyway, and so has no such choice.
pub(super) fn overview_choice(ui: &mut Ui, diagram: &Diagram, has_overview: &mut bool) {
    if study::has_statistics(diagram) {
        ui.checkbox(has_overview, "with the overview")
            .on_hover_text("Adds the figures of every line, step, Resource and exit.");
    }
}

impl Inquiry {
    pub fn is_busy(&self) -> bool {
        self.under_way.is_some()
    }

    /// `question` may be the reason why the form has none.
    pub fn start(
        &mut self,
        ctx: &Context,
        (session, runner): (&Session, &mut Runner),
        question: Result<Question, String>,
        scope: Scope,
    ) {
        runner.sync(session);
        let started = match session.document.draft().has_errors() {
            true => Err("The model cannot run until its errors are mended. See Problems".to_owned()),
            false => question.and_then(|question| {
                runner.study(ctx, question, scope).map_err(|error| format!("The study cannot be started: {error}"))
            }),
        };
        self.problem = started.map(|studying| self.under_way = Some(studying)).err();
    }

    /// Once each frame. `reword` may change an answer that has just come.
    pub fn receive(&mut self, reword: impl FnOnce(&mut Answer)) {
        let Some(outcome) = self.under_way.as_mut().and_then(Studying::outcome) else { return };
        match (outcome, self.under_way.take()) {
            (Ok(mut answer), Some(Studying { asked, .. })) => {
                reword(&mut answer);
                self.shown = Some(Shown::new(asked, answer, self.shown.take()));
            }
            (outcome, _) => self.problem = outcome.err(),
        }
    }

    /// The button that starts, or the one that stops with the progress beside it. Tells whether to start.
    pub fn button(&mut self, ui: &mut Ui, start: &str, stop: &str) -> bool {
        let Some(studying) = &mut self.under_way else {
            return ui.add(widgets::main_button(ui.ctx(), start)).clicked();
        };
        // Code that never returns does not notice the first click.
        let is_clicked = ui.button(if studying.is_stopping { "Give up" } else { stop }).clicked();
        ui.label(format!("{:.0}%", 100.0 * studying.fraction));
        ui.add(
            ProgressBar::new(studying.fraction as f32)
                .desired_width(ui.available_width().min(240.0))
                .desired_height(8.0),
        );
        match is_clicked {
            true if studying.is_stopping => self.under_way = None,
            true => studying.stop(),
            false => {}
        }
        false
    }

    /// What is known while the study runs, or why it could not.
    pub fn status(&self, ui: &mut Ui) {
        if let Some(studying) = self.under_way.as_ref().filter(|studying| !studying.news.is_empty()) {
            widgets::note(ui, &widgets::sentence(&studying.news));
        }
        if let Some(problem) = &self.problem {
            ui.colored_label(ui.visuals().error_fg_color, widgets::sentence(problem));
        }
    }
}
