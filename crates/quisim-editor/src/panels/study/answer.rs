//! A study's answer in the window: its words, plots and tables.

use egui::{Align, ComboBox, CursorIcon, Grid, Layout, ScrollArea, Ui, Vec2, vec2};
use quisim_core::experiment::study::Answer;
use quisim_core::experiment::study::optimize::Optimized;
use quisim_core::io::table::ResultTable;
use quisim_core::model::{Assignment, Draft};
use quisim_picture::plot::Exhibit;
use quisim_runner::meaning::means_the_same;
use std::sync::Arc;

use crate::document::session::Session;
use crate::run::{self, Asked, Runner};
use crate::widgets::{self, paint::Transform};

const WARNINGS_SHOWN: usize = 2;

pub(super) struct Shown {
    asked: Asked,
    answer: Answer,
    conclusion: Vec<String>,
    /// What is saved and copied.
    data: ResultTable,
    tables: Vec<ResultTable>,
    exhibits: Vec<Exhibit>,
    chosen: usize,
    /// The model as the latest design was put into it, and that in words.
    used: Option<(Arc<Draft>, String)>,
}

impl Shown {
    pub fn new(asked: Asked, answer: Answer, earlier: Option<Self>) -> Self {
        let exhibits = Exhibit::all(&answer);
        let title = earlier.as_ref().and_then(|earlier| Some(&earlier.exhibits.get(earlier.chosen)?.title));
        let chosen = exhibits.iter().position(|exhibit| Some(&exhibit.title) == title).unwrap_or(0);
        Self {
            asked,
            conclusion: answer.conclusion(),
            data: answer.table(),
            tables: answer.tables(),
            answer,
            exhibits,
            chosen,
            used: None,
        }
    }

    /// The plot beside the table, as suits a sweep. `file` is the name of the model's.
    pub fn show_across(&mut self, ui: &mut Ui, session: &Session, runner: &mut Runner, file: &str) {
        self.toolbar(ui, session.document.draft(), runner, (file, "sweep"));
        self.answer.is_partial().then(|| self.conclusion.first().map(|words| widgets::note(ui, words)));
        self.warnings(ui);
        let (room, Some(Exhibit { plot, table, .. })) = (ui.available_size(), self.exhibits.get(self.chosen)) else {
            return;
        };
        ui.horizontal_top(|ui| {
            super::show_plot(ui, plot, vec2(room.x * 0.46, room.y), "Plot of the sweep");
            let size = vec2(ui.available_width(), room.y);
            ui.allocate_ui_with_layout(size, Layout::top_down(Align::Min), |ui| {
                run::show_table(ui, &self.tables[*table])
            });
        });
    }

    /// The conclusion above the plot and the table.
    pub fn show_down(&mut self, ui: &mut Ui, session: &mut Session, runner: &mut Runner, file: &str) {
        ScrollArea::vertical().id_salt("conclusion").max_height(ui.available_height() * 0.3).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 3.0;
            if let Some((first, others)) = self.conclusion.split_first() {
                ui.label(widgets::bold(first));
                (!others.is_empty()).then(|| ui.label(others.join(" ")));
            }
            self.warnings(ui);
        });
        self.toolbar(ui, session.document.draft(), runner, (file, "study"));
        let picked = self.plot(ui, vec2(ui.available_width(), ui.available_height() * 0.6));
        let Answer::Optimized(optimized) = &self.answer else { return run::show_table(ui, &self.tables[0]) };
        if let Some(design) = shortlist(ui, optimized, &self.tables[0]).or(picked) {
            let words = put_into_model(session, optimized, design);
            self.used = Some((session.document.draft().clone(), words));
        }
    }

    fn toolbar(&mut self, ui: &mut Ui, draft: &Draft, runner: &mut Runner, (file, noun): (&str, &str)) {
        ui.allocate_ui_with_layout(vec2(ui.available_width(), 24.0), Layout::right_to_left(Align::Center), |ui| {
            let exhibit = self.exhibits.get(self.chosen);
            run::export_menus(ui, &mut runner.exports, &self.data, exhibit.map(|exhibit| &exhibit.plot), noun);
            if ui.button("Report…").on_hover_text("One web page with the question, the answer and the model.").clicked()
            {
                runner.save_report(file, &self.asked, &self.answer);
            }
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                if let Some(exhibit) = exhibit {
                    let choice = ComboBox::from_id_salt("input").selected_text(&exhibit.title).show_ui(ui, |ui| {
                        for (index, exhibit) in self.exhibits.iter().enumerate() {
                            ui.selectable_value(&mut self.chosen, index, &exhibit.title);
                        }
                    });
                    choice.response.accessible_name("Plotted input");
                }
                if let Some((_, words)) = self.used.as_ref().filter(|(used, _)| std::ptr::eq(&**used, draft)) {
                    ui.add(egui::Label::new(widgets::bold(words)).truncate());
                    return;
                } else if !means_the_same(&self.asked.draft, draft) {
                    ui.colored_label(ui.visuals().warn_fg_color, widgets::bold("The model has changed since"));
                }
                if let Some(seed) = self.answer.seed() {
                    widgets::note(ui, &format!("seed {seed}"))
                        .on_hover_ui(|ui| _ = ui.label(self.answer.method().join(" ")));
                }
            });
        });
    }

    fn warnings(&self, ui: &mut Ui) {
        for warning in self.answer.warnings().iter().take(WARNINGS_SHOWN) {
            ui.colored_label(ui.visuals().warn_fg_color, widgets::sentence(&warning.to_string()));
        }
    }

    /// Gives the design whose dot was clicked.
    fn plot(&self, ui: &mut Ui, size: Vec2) -> Option<usize> {
        let plot = &self.exhibits.get(self.chosen)?.plot;
        let response = super::show_plot(ui, plot, size, "Plot of the study");
        let Answer::Optimized(optimized) = &self.answer else { return None };
        let canvas = Transform::IDENTITY;
        let (design, place) =
            plot.spot_at(canvas.rect_to_canvas(response.rect), canvas.to_canvas(response.hover_pos()?))?;
        ui.painter().circle_stroke(canvas.to_screen(place), 5.0, (1.5, ui.visuals().text_color()));
        ui.ctx().set_cursor_icon(CursorIcon::PointingHand);
        let candidate = &optimized.candidates[design];
        let words =
            format!("{}\n{}\nClick to put it into the model.", optimized.name(candidate), optimized.figures(candidate));
        widgets::tip_at_pointer(ui, &words);
        response.clicked().then_some(design)
    }
}

/// Gives the design whose button was clicked.
fn shortlist(ui: &mut Ui, optimized: &Optimized, table: &ResultTable) -> Option<usize> {
    let mut picked = None;
    ScrollArea::both().id_salt("shortlist").auto_shrink(false).min_scrolled_height(0.0).show(ui, |ui| {
        ui.spacing_mut().interact_size.y = 20.0;
        ui.spacing_mut().button_padding.y = 1.0;
        Grid::new("shortlist").spacing([14.0, 2.0]).striped(true).show(ui, |ui| {
            ui.label("");
            table.columns.iter().filter(|_| !table.is_empty()).for_each(|title| _ = ui.label(widgets::bold(title)));
            ui.end_row();
            for (design, (row, candidate)) in table.rows().zip(optimized.finalists()).enumerate() {
                let button = ui.button("Use").accessible_name(format!("Use {}", optimized.name(candidate)));
                picked =
                    picked.or(button.on_hover_text("Puts this design into the model.").clicked().then_some(design));
                row.iter().for_each(|cell| _ = ui.label(cell.rounded()));
                ui.end_row();
            }
        });
    });
    picked
}

/// Tells what has come of it.
fn put_into_model(session: &mut Session, optimized: &Optimized, design: usize) -> String {
    let candidate = &optimized.candidates[design];
    let changed =
        Assignment::apply_all(&candidate.assignments(&optimized.goal), Draft::clone(session.document.draft()));
    match changed {
        Ok(draft) => {
            session.document.replace_text(&draft.text);
            format!("The model now has {}.", optimized.name(candidate))
        }
        Err(refusal) => widgets::sentence(&refusal.to_string()),
    }
}
