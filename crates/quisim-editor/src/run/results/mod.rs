//! Results in the window: on the report blocks, in the Results tab, and as a large panel.

mod overview;
mod plot;
mod table;
mod warmup;

use std::sync::Arc;

use egui::{Align, Context, Frame, Layout, Panel, ScrollArea, Sense, Ui, Window};
use quisim_core::graph::Diagram;
use quisim_core::io::table::ResultTable;
use quisim_core::results::View;
use quisim_core::results::overview::Settings;
use quisim_core::{Datum, lang};
use quisim_picture::plot::Plot;
use quisim_picture::{Drawing, Point, Theme, text};

pub(crate) use self::table::show as show_table;
use super::export::Exports;
use super::{Runner, words};
use crate::command::RunCommand;
use crate::document::Key;
use crate::document::session::Session;
use crate::widgets::{self, Row};
use quisim_picture::live::{Results, Sheet};

/// For the overview's settings beside its buttons.
const WIDTH_FOR_ONE_ROW: f32 = 620.0;
const SAVED_PLOT: Point = Point::new(900.0, 480.0);

#[derive(Clone, Copy, Debug, Default, PartialEq, Hash)]
enum Subject {
    #[default]
    Overview,
    Block(Key),
}

#[derive(Default)]
pub(super) struct ResultsPanels {
    in_tab: Subject,
    large: Option<Subject>,
    /// The selection that the tab has last followed.
    selected: Option<Key>,
    prefers_table: bool,
}

impl Runner {
    pub(super) fn results(&self) -> Option<&Arc<Results>> {
        self.run.as_ref()?.results.as_ref().filter(|results| !results.outcome.editions.is_empty())
    }

    fn is_stale(&self, sheet: Option<&Sheet>) -> bool {
        self.run.as_ref().is_some_and(|run| run.is_stale) || sheet.is_some_and(|sheet| sheet.is_stale)
    }

    pub(super) fn current_results(&self) -> Option<&Arc<Results>> {
        let is_current = |results: &&Arc<Results>| {
            Arc::ptr_eq(&results.diagram, &self.draft.diagram) && !results.sheets.values().any(|sheet| sheet.is_stale)
        };
        self.results().filter(is_current)
    }

    pub(super) fn sheet(&self, block: usize) -> Option<&Sheet> {
        self.sight().sheet(block)
    }

    /// Opens a block's results as a large panel, if it has any, or a Space during a run.
    pub fn enlarge(&mut self, session: &Session, block: usize) -> bool {
        self.sync(session);
        let subject = self.sheet(block).map(|_| Subject::Block(session.document.whole_key(block)));
        self.panels.large = subject.or(self.panels.large);
        subject.is_some() || self.enlarge_space(session, block)
    }

    /// The part of the canvas's menu for a selected block that has results.
    pub fn results_menu(&mut self, ui: &mut Ui, session: &Session) {
        let has_agents =
            |&block: &usize| self.live().and_then(|(_, frame)| frame.block(block)).is_some_and(|it| it.space.is_some());
        if let Some(space) = session
            .sole_in_whole()
            .filter(has_agents)
            .filter(|_| ui.button((widgets::tick(false), "Enlarge")).clicked())
        {
            self.enlarge_space(session, space);
        }
        let (Some(block), Some(results)) = (session.sole_in_whole(), self.results().cloned()) else { return };
        let Some(sheet) = results.sheet(block, &self.draft.diagram.blocks[block]) else { return };
        if ui.button((widgets::tick(false), "Enlarge")).clicked() {
            self.enlarge(session, block);
        }
        ui.menu_button((widgets::tick(false), "Export"), |ui| {
            save_entries(ui, &mut self.exports, &sheet.table, sheet.plot.as_ref())
        });
        ui.separator();
    }

    pub fn results_tab(&mut self, ui: &mut Ui, session: &mut Session) {
        self.sync(session);
        if self.results().is_none() {
            ui.add_space(6.0);
            widgets::note(
                ui,
                "Run the model to see how every Queue, Perform and Leave does, and what the report blocks record.",
            );
            return;
        }
        let key = |block| session.document.whole_key(block);
        let selected = session.sole_in_whole().filter(|&block| self.sheet(block).is_some()).map(key);
        if std::mem::replace(&mut self.panels.selected, selected) != selected {
            self.panels.in_tab = selected.map_or(self.panels.in_tab, Subject::Block);
        }
        let list = Panel::left("results list").default_size(150.0).frame(Frame::new().inner_margin(egui::Margin {
            right: 6,
            top: 2,
            ..Default::default()
        }));
        list.show(ui, |ui| self.subjects(ui, session));
        Frame::new().inner_margin(egui::Margin { left: 10, top: 2, bottom: 2, right: 0 }).show(ui, |ui| {
            self.subject(ui, session, self.panels.in_tab, false);
        });
    }

    fn subjects(&mut self, ui: &mut Ui, session: &Session) {
        let blocks: Vec<_> =
            (0..self.draft.diagram.blocks.len()).filter(|&block| self.sheet(block).is_some()).collect();
        ui.spacing_mut().item_spacing.y = 0.0;
        ScrollArea::vertical().auto_shrink(false).min_scrolled_height(0.0).show_rows(
            ui,
            widgets::ROW_HEIGHT,
            blocks.len() + 1,
            |ui, rows| {
                for index in rows.map(|row| row.checked_sub(1).map(|row| blocks[row])) {
                    let subject =
                        index.map_or(Subject::Overview, |index| Subject::Block(session.document.whole_key(index)));
                    let block = index.map(|index| &self.draft.diagram.blocks[index]);
                    let title = &index.map_or("Overview".to_owned(), |index| self.draft.diagram.title(index));
                    let icon = block.map(|block| block.declaration);
                    let row = Row { icon, title, detail: "", shortcut: "", is_current: subject == self.panels.in_tab };
                    if row.show(ui, Sense::click()).clicked() {
                        self.panels.in_tab = subject;
                    }
                }
            },
        );
    }

    pub fn large_panel(&mut self, ctx: &Context, session: &mut Session) {
        self.sync(session);
        let Some(subject) = self.panels.large.filter(|_| self.results().is_some()) else { return };
        let title = match subject {
            Subject::Overview => "Overview".to_owned(),
            Subject::Block(key) => {
                let Some(block) = session.document.whole_block(key) else { return };
                format!("{} {}", self.draft.diagram.blocks[block].declaration.name, self.draft.diagram.title(block))
            }
        };
        let (screen, mut is_open) = (ctx.content_rect(), true);
        let place = egui::Rect::from_min_size(
            screen.min + screen.size() * egui::vec2(0.06, 0.13),
            screen.size() * egui::vec2(0.68, 0.62),
        );
        let window = Window::new(widgets::bold(title))
            .id(egui::Id::unique("large results"))
            .collapsible(false)
            .default_rect(place);
        window.open(&mut is_open).show(ctx, |ui| {
            self.subject(ui, session, subject, true);
            ui.take_available_space();
        });
        let is_dismissed = ctx.input(|input| input.key_pressed(egui::Key::Escape))
            && ctx.memory(|memory| memory.top_modal_layer().is_none());
        self.panels.large.take_if(|_| !is_open || is_dismissed);
    }

    fn subject(&mut self, ui: &mut Ui, session: &mut Session, subject: Subject, is_large: bool) {
        let Some(results) = self.results().cloned() else { return };
        let block = match subject {
            Subject::Overview => None,
            Subject::Block(key) => session.document.whole_block(key),
        };
        let sheet = block.and_then(|block| results.sheet(block, &self.draft.diagram.blocks[block]));
        let Some(table) = sheet.map(|sheet| sheet.table.clone()).or_else(|| results.overview_table()) else { return };
        let has_one_row = sheet.is_some() || ui.available_width() >= WIDTH_FOR_ONE_ROW;
        ui.push_id((subject, is_large), |ui| {
            ui.allocate_ui_with_layout(
                egui::vec2(ui.available_width(), 24.0),
                Layout::right_to_left(Align::Center),
                |ui| {
                    ui.spacing_mut().item_spacing.x = 5.0;
                    if !is_large && ui.button("Enlarge").clicked() {
                        self.panels.large = Some(subject);
                    }
                    export_menus(ui, &mut self.exports, &table, sheet.and_then(|sheet| sheet.plot.as_ref()), "results");
                    if sheet.is_none_or(|sheet| sheet.plot.is_some()) {
                        ui.toggle_value(&mut self.panels.prefers_table, "Table");
                    }
                    if has_one_row {
                        ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                            self.heading(ui, session, &results, sheet)
                        });
                    }
                },
            );
            if !has_one_row {
                ui.horizontal(|ui| self.heading(ui, session, &results, sheet));
            }
            if let Some(caveat) = sheet.and_then(|sheet| sheet.caveat.as_ref()) {
                ui.colored_label(ui.visuals().warn_fg_color, widgets::sentence(caveat));
            }
            if let Some(block) = block.filter(|_| !self.is_stale(sheet))
                && let Some(excerpt) = results.outcome.excerpt(block)
            {
                self.offer_all_runs(ui, session, block, &excerpt);
            }
            if let Some(edition) = results.outcome.editions.last() {
                warmup::caveats(ui, edition, sheet);
            }
            let mut chosen = sheet.and_then(|sheet| warmup::offer(ui, sheet, &self.draft.diagram));
            ui.set_opacity(if self.is_stale(sheet) { 0.5 } else { 1.0 });
            match (sheet.map(|sheet| &sheet.plot), results.overview()) {
                (Some(Some(plot)), _) if !self.panels.prefers_table => {
                    let clicked = plot::show(ui, plot);
                    chosen = chosen.or(clicked.filter(|_| sheet.is_some_and(warmup::has_times)));
                }
                (None, Some(overview)) if !self.panels.prefers_table => overview::show(ui, overview),
                _ => table::show(ui, &table),
            }
            chosen.into_iter().for_each(|time| self.take_warmup(ui.ctx(), session, time));
        });
    }

    fn offer_all_runs(&mut self, ui: &mut Ui, session: &mut Session, block: usize, excerpt: &str) {
        ui.horizontal(|ui| {
            ui.colored_label(ui.visuals().warn_fg_color, format!("It holds {excerpt}."));
            if ui.button("Keep all runs").clicked() {
                let flags = [("clearBetweenReplications", "false"), ("clearBetweenEditions", "false")];
                let document = &mut session.document;
                document.edit(&lang::set_properties(
                    document.text(),
                    &self.draft.syntax.items[self.draft.diagram.blocks[block].item],
                    &flags,
                ));
                self.command(ui.ctx(), RunCommand::ToEnd, session);
            }
        });
    }

    fn heading(&mut self, ui: &mut Ui, session: &mut Session, results: &Results, sheet: Option<&Sheet>) {
        if self.is_stale(sheet) {
            ui.colored_label(ui.visuals().warn_fg_color, widgets::bold("Out of date"));
        }
        if sheet.is_none()
            && let Some(time) = overview::served_within(ui, Settings::of(&self.draft.diagram).served_within)
        {
            self.steer_and_run(ui.ctx(), session, "servedWithin", &Datum::Number(time));
        }
        let Some(edition) = results.outcome.editions.last() else { return };
        let mut parts: Vec<String> =
            sheet.into_iter().flat_map(|sheet| particulars(&results.diagram, &sheet.view, &sheet.table)).collect();
        let is_of_one_edition =
            sheet.is_none_or(|sheet| matches!(sheet.view, View::Statistics(_) | View::Summary(_) | View::Ensemble(_)));
        parts.extend((is_of_one_edition && edition.edition > 0).then(|| format!("edition {}", edition.edition)));
        parts.extend(is_of_one_edition.then(|| match edition.replications {
            0 => "the first replication".to_owned(),
            count => text::counted(count, "replication"),
        }));
        parts.extend(results.diagram.unit().map(|unit| format!("times in {}", unit.plural())));
        let cut = edition.cut;
        let is_warming = edition.replications == 0 && self.live().is_some_and(|(_, frame)| frame.clock < cut.time);
        let warmup = if is_warming { "no data until the end of the warm-up of" } else { "warm-up" };
        parts.extend(
            (sheet.is_none() && cut.time > 0.0).then(|| format!("{warmup} {}", results.diagram.span(cut.time))),
        );
        parts.extend(cut.lengthened.map(|duration| format!("lengthened to {}", results.diagram.span(duration))));
        parts.extend(results.outcome.is_partial.then(|| "so far".to_owned()));
        ui.add(egui::Label::new(egui::RichText::new(parts.join(" · ")).weak()).truncate());
    }
}

fn particulars(diagram: &Diagram, view: &View, table: &ResultTable) -> Vec<String> {
    let interval = |alpha: f64| format!("{} % interval", text::number(100.0 * (1.0 - alpha)));
    match view {
        View::Statistics(view) => {
            let estimates = view.estimates().take(3).map(|(_, estimate)| text::marked(&estimate));
            let by = if view.settings.finds_warmup { " by MSER-5" } else { "" };
            let warmup = (view.warmup > 0.0).then(|| format!("warm-up {}{by}", diagram.span(view.warmup)));
            let scaled = view.scaled_to().map(|duration| format!("scaled to a duration of {}", diagram.span(duration)));
            estimates.chain([interval(view.settings.confidence.alpha)]).chain(warmup).chain(scaled).collect()
        }
        View::Summary(view) => vec![interval(view.settings.confidence.alpha)],
        View::Report(_) => vec![text::counted(table.len() as u64, "row")],
        View::Chart(view) => match view.recording.all().count() {
            1 => view
                .recording
                .all()
                .map(|run| format!("edition {}, replication {}", run.edition, run.replication))
                .collect(),
            runs => vec![format!("{} runs", words::count(runs as u64))],
        },
        _ => Vec::new(),
    }
}

fn save_entries(ui: &mut Ui, exports: &mut Exports, table: &ResultTable, plot: Option<&Plot>) {
    if ui.button("Table as CSV…").clicked() {
        exports.save_csv(table);
    }
    if ui.button("Table as xlsx…").clicked() {
        exports.save_xlsx(&table.name, vec![table.clone()]);
    }
    let Some(plot) = plot else { return };
    if ui.button("Plot as SVG…").clicked() {
        exports.save_svg(&table.name, Drawing::of_plot(plot, SAVED_PLOT, &Theme::LIGHT));
    }
    if ui.button("Plot as PNG…").clicked() {
        exports.save_png(&table.name, Drawing::of_plot(plot, SAVED_PLOT, &Theme::LIGHT));
    }
}

/// From right to left. `what` completes the menus' accessible names.
pub(crate) fn export_menus(ui: &mut Ui, exports: &mut Exports, table: &ResultTable, plot: Option<&Plot>, what: &str) {
    let save = ui.menu_button("Save ▾", |ui| save_entries(ui, exports, table, plot));
    save.response.accessible_name(format!("Save {what}"));
    let copy = ui.menu_button("Copy ▾", |ui| {
        if ui.button("As TSV, for a spreadsheet").clicked() {
            exports.copy(ui.ctx(), table, ResultTable::tsv);
        }
        if ui.button("As CSV").clicked() {
            exports.copy(ui.ctx(), table, ResultTable::csv);
        }
    });
    copy.response.accessible_name(format!("Copy {what}"));
}
