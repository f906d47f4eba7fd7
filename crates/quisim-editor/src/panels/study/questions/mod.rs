//! The window for the Study tab's three questions: a form on the left, and the answer beside it.

mod best;
mod scenarios;

use std::sync::Arc;

use egui::{Align, Context, DragValue, Layout, ScrollArea, Ui, Window, vec2};
use quisim_core::experiment::study::{Factor, Question, Response, Sensitivity};
use quisim_core::graph::Diagram;

use self::best::BestForm;
use self::scenarios::ScenarioForm;
use super::data_origin::drop_down;
use super::inquiry::{self, Inquiry};
use crate::document::session::Session;
use crate::run::{Runner, Scope};
use crate::widgets;

const FORM_WIDTH: f32 = 330.0;
/// A list offers so many figures or parameters.
const MOST_OFFERED: usize = 1000;

#[derive(Clone, Copy, PartialEq)]
enum Topic {
    Best,
    Sensitivity,
    Scenarios,
}

/// For each [`Topic`]: its title, what it does, and the button that starts it.
const WORDS: [[&str; 3]; 3] = [
    ["Find the best", "Tries designs, and checks the most promising on fresh random numbers.", "Search"],
    [
        "What matters most?",
        "Moves each parameter down and up, and ranks the effects on a figure.",
        "Rank the parameters",
    ],
    ["Scenarios", "Runs named sets of changes beside the model as it stands.", "Compare them"],
];

/// What the lists offer, with the diagram that it is about.
#[derive(Default)]
struct Offers {
    diagram: Arc<Diagram>,
    figures: Vec<String>,
    factors: Vec<Factor>,
}

/// Each topic keeps its form and its answer while another is shown.
#[derive(Default)]
pub(super) struct QuestionWindow {
    topic: Option<Topic>,
    offers: Offers,
    inquiries: [Inquiry; 3],
    best: BestForm,
    scenarios: ScenarioForm,
    /// For "What matters most?".
    figure: String,
    percent: Option<f64>,
    replications: Option<u64>,
}

impl Offers {
    fn of(diagram: &Arc<Diagram>) -> Self {
        let figures = Response::all(diagram).into_iter().take(MOST_OFFERED).map(|response| response.name).collect();
        Self {
            diagram: diagram.clone(),
            figures,
            factors: Factor::all(diagram).into_iter().take(MOST_OFFERED).collect(),
        }
    }

    /// Falls back on the first figure while the chosen one does not exist.
    fn pick_figure(&self, ui: &mut Ui, name: &str, width: f32, figure: &mut String) {
        if !self.figures.contains(figure) {
            *figure = self.figures.first().cloned().unwrap_or_default();
        }
        drop_down(ui, name, width, figure, self.figures.iter().map(|figure| (figure.clone(), &**figure)));
    }
}

impl QuestionWindow {
    pub fn is_busy(&self) -> bool {
        self.inquiries.iter().any(Inquiry::is_busy)
    }

    pub fn buttons(&mut self, ui: &mut Ui) {
        for (topic, label) in [
            (Topic::Best, "Find the best…"),
            (Topic::Sensitivity, "What matters most?"),
            (Topic::Scenarios, "Scenarios…"),
        ] {
            if ui.button(label).on_hover_text(WORDS[topic as usize][1]).clicked() {
                self.topic = Some(topic);
            }
        }
    }

    /// `file` is the name of the model's.
    pub fn show(&mut self, ctx: &Context, session: &mut Session, runner: &mut Runner, file: &str) {
        self.inquiries.iter_mut().for_each(|inquiry| inquiry.receive(|_| {}));
        let Some(topic) = self.topic else { return };
        let draft = session.document.draft();
        if !Arc::ptr_eq(&self.offers.diagram, &draft.diagram) && !draft.has_errors() {
            self.offers = Offers::of(&draft.diagram);
        }
        let (screen, mut is_open, [title, summary, _]) = (ctx.content_rect(), true, WORDS[topic as usize]);
        let size = (screen.size() * vec2(0.9, 0.82)).min(vec2(1300.0, 760.0));
        let place = egui::Rect::from_center_size(screen.center(), size);
        // The window is only as large as its form until there is an answer, and keeps its corner.
        let has_answer = self.inquiries[topic as usize].shown.is_some();
        let window =
            Window::new(widgets::bold(title)).id(egui::Id::unique(("questions", has_answer))).collapsible(false);
        let window = match has_answer {
            true => window.default_rect(place),
            false => window.default_pos(place.min).default_size(vec2(FORM_WIDTH, size.y)).resizable(false),
        };
        window.open(&mut is_open).show(ctx, |ui| {
            let (height, column) = (ui.available_height(), Layout::top_down(Align::Min));
            if !has_answer {
                ui.set_width(FORM_WIDTH);
                widgets::note(ui, summary);
                let area = ScrollArea::vertical().max_height(size.y - 60.0).min_scrolled_height(size.y - 60.0);
                area.show(ui, |ui| self.form(ui, topic, session, runner));
                return;
            }
            ui.horizontal_top(|ui| {
                ui.allocate_ui_with_layout(vec2(FORM_WIDTH, height), column, |ui| {
                    ScrollArea::vertical()
                        .id_salt("form")
                        .auto_shrink(false)
                        .show(ui, |ui| self.form(ui, topic, session, runner));
                });
                ui.add_space(8.0);
                ui.allocate_ui_with_layout(vec2(ui.available_width(), height), column, |ui| {
                    self.inquiries[topic as usize]
                        .shown
                        .iter_mut()
                        .for_each(|shown| shown.show_down(ui, session, runner, file));
                    ui.take_available_space();
                });
            });
        });
        if !is_open {
            self.topic = None;
            self.inquiries
                .iter_mut()
                .filter(|inquiry| inquiry.is_busy())
                .for_each(|inquiry| *inquiry = Inquiry::default());
        }
    }

    fn form(&mut self, ui: &mut Ui, topic: Topic, session: &mut Session, runner: &mut Runner) {
        match topic {
            Topic::Best => self.best.show(ui, &self.offers),
            Topic::Sensitivity => {
                widgets::section(ui, "For the figure");
                self.offers.pick_figure(ui, "Figure", 220.0, &mut self.figure);
                ui.horizontal(|ui| {
                    ui.label("Move each parameter by");
                    ui.add(DragValue::new(self.percent.get_or_insert(10.0)).range(1.0..=99.0).suffix("%"))
                        .accessible_name("Share");
                });
            }
            Topic::Scenarios => self.scenarios.show(ui, session, &self.offers.factors),
        }
        ui.add_space(8.0);
        let replications = (topic != Topic::Best).then(|| self.replications(ui));
        if topic == Topic::Scenarios {
            inquiry::overview_choice(ui, &self.offers.diagram, &mut self.scenarios.has_overview);
        }
        let inquiry = &mut self.inquiries[topic as usize];
        if ui.horizontal(|ui| inquiry.button(ui, WORDS[topic as usize][2], "Stop the study")).inner {
            let question = match topic {
                Topic::Best => self.best.goal().map(Question::Best),
                Topic::Sensitivity => {
                    let (figure, percent) = (self.figure.clone(), self.percent.unwrap_or_default());
                    Ok(Question::Sensitivity(Sensitivity { figure, percent, parameters: Vec::new() }))
                }
                Topic::Scenarios => Ok(Question::Scenarios),
            };
            let has_overview = topic == Topic::Scenarios && self.scenarios.has_overview;
            inquiry.start(ui.ctx(), (session, runner), question, Scope { replications, has_overview });
        }
        inquiry.status(ui);
        if topic != Topic::Best {
            super::streams::note_sharing(ui, session.document.draft());
        }
    }

    /// Follows Steering until the user sets another number.
    fn replications(&mut self, ui: &mut Ui) -> u64 {
        let mut count = self.replications.unwrap_or_else(|| super::usual_replications(&self.offers.diagram));
        ui.horizontal(|ui| {
            if ui
                .add(DragValue::new(&mut count).range(2..=1_000_000))
                .accessible_name("Replications of the study")
                .changed()
            {
                self.replications = Some(count);
            }
            ui.label("replications each");
        });
        count
    }
}
