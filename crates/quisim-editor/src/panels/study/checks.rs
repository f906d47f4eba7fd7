//! The Study tab: each Statistics input beside theory, an observed value and a pinned run.

use std::collections::HashMap;
use std::sync::Arc;

use egui::{Button, Color32, RichText, ScrollArea, TextEdit, Ui};
use quisim_core::EditionResult;
use quisim_core::experiment::study::{self, Difference, TTest};
use quisim_core::experiment::theory::{Agreement, Theory};
use quisim_core::graph::Diagram;
use quisim_core::results::StatisticsView;
use quisim_core::results::precision::{LEAST_REPLICATIONS, MOST_REPLICATIONS};

use crate::document::session::Session;
use crate::run::Runner;
use crate::widgets;
use crate::widgets::paint::color;
use crate::widgets::style;

/// Inputs, and stations.
const MOST_LISTED: usize = 100;
const LABEL_WIDTH: f32 = 72.0;

#[derive(Default)]
pub(super) struct Checks {
    /// The theory, with the diagram that it is about.
    theory: (Arc<Diagram>, Arc<Theory>),
    typed_precision: String,
    /// The observed values as typed, by the block's id and the input.
    observed: HashMap<(String, usize), String>,
    pinned: Option<Pinned>,
}

struct Pinned {
    edition: EditionResult,
    random_numbers: (u64, u64),
}

impl Checks {
    pub fn theory(&mut self, session: &Session) -> Arc<Theory> {
        let draft = session.document.draft();
        if !Arc::ptr_eq(&self.theory.0, &draft.diagram) {
            let theory = if draft.has_errors() { Theory::default() } else { Theory::of(&draft.diagram) };
            self.theory = (draft.diagram.clone(), Arc::new(theory));
        }
        self.theory.1.clone()
    }

    pub fn show(&mut self, ui: &mut Ui, session: &mut Session, runner: &mut Runner) {
        runner.sync(session);
        ui.horizontal(|ui| {
            self.pin_buttons(ui, runner);
            ui.separator();
            self.precision(ui, session, runner);
        });
        let (diagram, theory) = (session.document.draft().diagram.clone(), self.theory(session));
        ScrollArea::vertical().auto_shrink(false).min_scrolled_height(0.0).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 2.0;
            for warning in theory.warnings.iter().take(MOST_LISTED) {
                ui.colored_label(ui.visuals().warn_fg_color, widgets::sentence(&warning.to_string()));
            }
            match runner.outcome().and_then(|outcome| outcome.editions.last()) {
                _ if !study::has_statistics(&diagram) => {
                    widgets::note(ui, "Add a Tally or a Result, or wire a measure to a Statistics block, to check and compare it here.");
                }
                Some(edition) => self.inputs(ui, edition, &diagram, runner.random_numbers_used()),
                None => _ = widgets::note(ui, "Run the model to check its results here."),
            }
            if self.pinned.is_some() {
                super::streams::note_sharing(ui, session.document.draft());
            }
            stations(ui, &diagram, &theory);
        });
    }

    fn pin_buttons(&mut self, ui: &mut Ui, runner: &mut Runner) {
        let finished =
            runner.outcome().filter(|outcome| !outcome.is_partial).and_then(|outcome| outcome.editions.last());
        let pin = ui.add_enabled(finished.is_some(), Button::new("Pin this run"));
        let help = "Keeps these results. Change the model and run it again to see what differs.";
        if pin.on_hover_text(help).on_disabled_hover_text("Run the model to its end first.").clicked() {
            let both = finished.cloned().zip(runner.random_numbers_used());
            self.pinned = both.map(|(edition, random_numbers)| Pinned { edition, random_numbers });
        }
        if ui.add_enabled(self.pinned.is_some(), Button::new("Unpin")).clicked() {
            self.pinned = None;
        }
        runner.keep_seed(self.pinned.as_ref().map(|pinned| pinned.random_numbers.0));
    }

    fn precision(&mut self, ui: &mut Ui, session: &mut Session, runner: &mut Runner) {
        ui.label("Precision");
        let field =
            widgets::field(TextEdit::singleline(&mut self.typed_precision).hint_text("off")).desired_width(60.0);
        let is_entered = ui.add(field).accessible_name("Precision").lost_focus();
        let typed = Some(self.typed_precision.trim()).filter(|typed| !typed.is_empty()).map(str::parse).transpose();
        if let (true, Ok(precision)) = (is_entered, typed) {
            runner.set_precision(ui.ctx(), session, precision);
        }
        let finished =
            runner.outcome().filter(|outcome| !outcome.is_partial).and_then(|outcome| outcome.editions.last());
        let theme = style::theme(ui.ctx());
        let (words, ink) = match (typed, runner.precision().zip(finished)) {
            (Err(refusal), _) => (widgets::sentence(refusal), theme.error),
            (_, Some((precision, edition))) if precision.is_reached(edition) => {
                let lengthened =
                    edition.cut.lengthened.map(|it| format!(", lengthened to {}", quisim_picture::text::number(it)));
                (
                    format!("Reached with {} replications{}.", edition.replications, lengthened.unwrap_or_default()),
                    theme.success,
                )
            }
            (_, Some((_, edition))) if edition.cut.is_unsettled => {
                ("Not reached: the runs do not settle, however long.".to_owned(), theme.warning)
            }
            (_, Some((_, edition))) => {
                (format!("Not reached in {} replications.", edition.replications), theme.warning)
            }
            _ => {
                let range = format!("{LEAST_REPLICATIONS} to {MOST_REPLICATIONS}");
                (
                    format!("Such as 1% or 0.5: runs {range} replications, until every interval is that narrow."),
                    theme.muted_text,
                )
            }
        };
        ui.add(egui::Label::new(RichText::new(words).size(12.0).color(color(ink))).truncate());
    }

    fn inputs(&mut self, ui: &mut Ui, edition: &EditionResult, diagram: &Diagram, random_numbers: Option<(u64, u64)>) {
        let differences = self.pinned.as_ref().map(|pinned| study::differences(&pinned.edition, edition));
        if self.pinned.as_ref().is_some_and(|pinned| Some(pinned.random_numbers) != random_numbers) {
            widgets::note(ui, "The pinned run has other random numbers, so the differences are less sharp.");
        }
        let inputs = study::statistics(edition)
            .flat_map(|(block, id, view)| (0..view.recording.inputs.len()).map(move |input| (block, id, view, input)));
        for (block, id, view, input) in inputs.take(MOST_LISTED) {
            let (theme, estimate) = (style::theme(ui.ctx()), view.estimate(input));
            ui.add_space(4.0);
            let observed = self.heading(ui, (id, diagram.title(block)), view, input);
            if let Some(expectation) = self.theory.1.expectation(diagram, block, input) {
                let ink = match expectation.agreement(&estimate) {
                    Agreement::Covered => theme.success,
                    Agreement::Missed => theme.warning,
                    Agreement::Open => theme.muted_text,
                };
                line(ui, "Theory", &expectation.sentence(&estimate), color(ink));
            }
            match observed {
                Some(Ok(value)) => {
                    let sentence = TTest::against(view, input, value).sentence("the model", "the observed value");
                    line(ui, "Observed", &sentence, color(theme.text));
                }
                Some(Err(refusal)) => line(ui, "Observed", refusal, color(theme.error)),
                None => {}
            }
            let is_its_own = |difference: &&Difference| difference.block == id && difference.input == Some(input);
            if let Some(difference) = differences.iter().flatten().find(is_its_own) {
                let sentence = difference.sentence("this run", "the pinned one");
                line(ui, "Pinned", &format!("{}. {sentence}", difference.first), color(theme.text));
                if let Some(caveat) = &difference.caveat {
                    line(ui, "", &format!("Note that {caveat}."), color(theme.warning));
                }
            }
        }
    }

    /// Gives the observed value, if one is typed in.
    fn heading(
        &mut self,
        ui: &mut Ui,
        (id, title): (&str, String),
        view: &StatisticsView,
        input: usize,
    ) -> Option<Result<f64, &'static str>> {
        let typed = self.observed.entry((id.to_owned(), input)).or_default();
        ui.horizontal(|ui| {
            ui.label(widgets::bold(format!("{title}[{input}]  {}", view.estimate(input))));
            ui.label(RichText::new(&view.recording.inputs[input]).weak());
            let field = TextEdit::singleline(typed).id_salt((id, input)).hint_text("observed value");
            let field =
                ui.add(widgets::field(field).desired_width(110.0)).accessible_name(format!("Observed {id}[{input}]"));
            field.on_hover_text("What was measured in the real system. A t-test tells whether the model agrees.");
        });
        let value = typed.trim().parse().ok().filter(|value: &f64| value.is_finite());
        (!typed.trim().is_empty()).then(|| value.ok_or("Write a number, such as 412.5."))
    }
}

fn line(ui: &mut Ui, label: &str, text: &str, ink: Color32) {
    ui.horizontal_top(|ui| {
        let start = ui.cursor().left();
        ui.label(RichText::new(label).weak());
        ui.add_space((start + LABEL_WIDTH - ui.cursor().left()).max(0.0));
        ui.add(egui::Label::new(RichText::new(text).color(ink)).wrap());
    });
}

fn stations(ui: &mut Ui, diagram: &Diagram, theory: &Theory) {
    if !theory.stations.is_empty() {
        widgets::section(ui, "Stations in theory");
    }
    for station in theory.stations.iter().take(MOST_LISTED) {
        let flaw = theory.flaw_of(station).map(|flaw| format!(". Not exact, as {flaw}")).unwrap_or_default();
        ui.label(format!("{}: {}{flaw}.", diagram.title(station.server), station.summary()));
    }
}
