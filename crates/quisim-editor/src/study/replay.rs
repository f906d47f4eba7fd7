//! "Replay data…": from a spreadsheet's columns to the blocks that feed an Arrive and a Perform.

use std::path::Path;

use egui::{ComboBox, Context, Event, Grid, Ui, ViewportCommand};
use quisim_core::data::{Message, Options, Query, Sheet};
use quisim_core::graph::Graph;
use quisim_picture::text;

use crate::chooser::Chooser;
use crate::document::Part;
use crate::edit::{self, Refusal, Replay};
use crate::picker::Outcome;
use crate::session::Session;
use crate::widgets;

const INVITATION: &str = "The model will run on your measurements in their order. Open a CSV or xlsx file, or paste \
                          cells, with a column of gaps, times or timestamps, or one of service times, or both.";
const UNITS: [(&str, f64); 4] = [("seconds", 1.0), ("minutes", 60.0), ("hours", 3600.0), ("days", 86_400.0)];
/// Each with the type of block that it feeds.
const ROLES: [(&str, &str); 2] = [("Arrivals", "Arrive"), ("Service times", "Perform")];

/// Lists go by [`ROLES`]. The dialog is modal, so blocks keep their indices.
pub(super) struct ReplayDialog {
    chooser: Option<Chooser>,
    sheet: Option<Result<Sheet, Message>>,
    /// The role of the selected block, which gets a lone column.
    first_role: usize,
    choice: Choice,
    /// For the present choice.
    reading: Option<Result<Reading, Refusal>>,
}

#[derive(Clone, Copy, Default, PartialEq)]
struct Choice {
    blocks: [Option<usize>; 2],
    columns: [Option<usize>; 2],
    /// The numbers for the arrivals are times, and not the gaps between them.
    are_times: bool,
    /// What timestamps are turned into.
    unit: usize,
}

struct Reading {
    replays: Vec<Replay>,
    warnings: Vec<Message>,
}

fn blocks_for(graph: &Graph, role: usize) -> impl Iterator<Item = usize> {
    (0..graph.blocks.len()).filter(move |&block| graph.blocks[block].is(ROLES[role].1))
}

fn rises(sheet: &Sheet, column: usize) -> bool {
    sheet.sample(&Query::of(column)).is_ok_and(|sample| {
        sample.values.len() > 2 && sample.values.is_sorted() && sample.values.first() < sample.values.last()
    })
}

impl Choice {
    /// Arrivals usually stand before service times.
    fn guess_columns(&mut self, sheet: &Sheet, first_role: usize) {
        let measured = sheet.measured();
        self.columns = match measured[..] {
            [only] => [0, 1].map(|role| (role == first_role).then_some(only)),
            _ => [0, 1].map(|role| measured.get(role).copied().filter(|_| self.blocks[role].is_some())),
        };
        self.guess_kind(sheet);
    }

    fn guess_kind(&mut self, sheet: &Sheet) {
        self.are_times = self.columns[0].is_some_and(|column| rises(sheet, column));
    }

    fn read(&self, sheet: &Sheet) -> Result<Reading, Refusal> {
        let mut reading = Reading { replays: Vec::new(), warnings: sheet.warnings.clone() };
        for (role, (block, column)) in self.blocks.into_iter().zip(self.columns).enumerate() {
            let (Some(block), Some(column)) = (block, column) else { continue };
            let mut sample =
                sheet.sample(&Query::of(column)).map_err(|error| widgets::sentence(&error.diagnostic.to_string()))?;
            let column = &sheet.columns[column];
            let name = &column.name;
            if column.holds_times() {
                sample.values.iter_mut().for_each(|seconds| *seconds /= UNITS[self.unit].1);
            }
            if sample.is_gaps && role == 1 {
                return Err(format!("{name} holds points in time. Choose a column of how long each service took."));
            } else if sample.is_gaps {
                sample.values.insert(0, 0.0);
            } else if role == 0 && self.are_times && !column.holds_times() {
                let earlier = std::iter::once(&0.0).chain(&sample.values);
                sample.values = sample.values.iter().zip(earlier).map(|(time, earlier)| time - earlier).collect();
            }
            if let Some(nth) = sample.values.iter().position(|&value| value < 0.0) {
                let fault = if role == 0 && self.are_times {
                    "goes back in time. Sort the rows"
                } else {
                    "is negative. Correct it"
                };
                return Err(format!("Value {} of {name} {fault}.", nth + 1));
            }
            reading.warnings.extend(sample.warnings);
            reading.replays.push(Replay::new(block, sample.values)?);
        }
        if reading.replays.is_empty() { Err("Choose a column.".into()) } else { Ok(reading) }
    }

    fn show(&mut self, ui: &mut Ui, sheet: &Sheet, graph: &Graph) {
        let arrivals = self.columns[0];
        let grid = Grid::new("replay").spacing([10.0, 8.0]).show(ui, |ui| {
            for (role, (title, _)) in
                ROLES.into_iter().enumerate().filter(|(role, _)| blocks_for(graph, *role).next().is_some())
            {
                ui.label(widgets::bold(title));
                let columns = sheet.columns.iter().enumerate().map(|(index, column)| (Some(index), &*column.name));
                pick(
                    ui,
                    &format!("Column of {}", title.to_lowercase()),
                    &mut self.columns[role],
                    [(None, "none")].into_iter().chain(columns),
                );
                ui.label("for");
                let blocks = blocks_for(graph, role).map(|block| (Some(block), &*graph.blocks[block].id));
                pick(ui, &format!("Block for {}", title.to_lowercase()), &mut self.blocks[role], blocks);
                if role == 0 && arrivals.is_some_and(|column| !sheet.columns[column].holds_times()) {
                    let kinds = [(false, "gaps between arrivals"), (true, "times of arrival")];
                    pick(ui, "The numbers are", &mut self.are_times, kinds.into_iter());
                }
                ui.end_row();
            }
            let has_timestamps = self.columns.into_iter().flatten().any(|column| sheet.columns[column].holds_times());
            if has_timestamps {
                ui.label(widgets::bold("Model time is in"));
                pick(ui, "Unit of time", &mut self.unit, UNITS.iter().map(|unit| unit.0).enumerate());
            }
            has_timestamps
        });
        if grid.inner {
            widgets::note(ui, "Timestamps are turned into that unit. Plain numbers must be in it already.");
        }
        if self.columns[0] != arrivals {
            self.guess_kind(sheet);
        }
    }
}

fn pick<'a, T: Copy + PartialEq>(ui: &mut Ui, name: &str, value: &mut T, options: impl Iterator<Item = (T, &'a str)>) {
    let options: Vec<_> = options.collect();
    let shown = options.iter().find(|option| option.0 == *value).map_or("", |option| option.1);
    let choice = ComboBox::from_id_salt(name).selected_text(shown).width(130.0).truncate();
    let choice = choice
        .show_ui(ui, |ui| options.iter().for_each(|&(option, text)| _ = ui.selectable_value(value, option, text)));
    choice.response.accessible_name(name);
}

impl Reading {
    fn show(&self, ui: &mut Ui, graph: &Graph) {
        for Replay { block, values } in &self.replays {
            let (block, total) = (&graph.blocks[*block], values.iter().sum::<f64>());
            ui.label(match block.declaration.name {
                "Arrive" => {
                    format!("{} gets {} arrivals, the last at {}.", block.id, values.len(), text::number(total))
                }
                _ => format!(
                    "{} gets {} service times, of {} on average.",
                    block.id,
                    values.len(),
                    text::number(total / values.len() as f64)
                ),
            });
        }
        widgets::note(ui, "Steering's duration is changed, where needed, to suit the data.");
        for warning in &self.warnings {
            ui.colored_label(ui.visuals().warn_fg_color, widgets::sentence(&warning.diagnostic.to_string()));
        }
    }
}

impl ReplayDialog {
    pub fn new(session: &Session) -> Self {
        let (graph, selected) = (session.document.graph(), session.sole_block());
        let chosen = |role| blocks_for(graph, role).find(|&block| Some(block) == selected);
        let blocks = [0, 1].map(|role| chosen(role).or(blocks_for(graph, role).next()));
        let first_role = usize::from(chosen(1).is_some() || blocks[0].is_none());
        Self { chooser: None, sheet: None, first_role, choice: Choice { blocks, ..Choice::default() }, reading: None }
    }

    /// Tells whether it stays open.
    pub fn show(&mut self, ctx: &Context, session: &mut Session, folder: Option<&Path>) -> bool {
        if let Some(chooser) = &mut self.chooser {
            match chooser.show(ctx) {
                Outcome::Open => return true,
                Outcome::Chosen(path) => self.take(Sheet::read(&path, &Options::default())),
                Outcome::Dismissed => {}
            }
            self.chooser = None;
            ctx.request_repaint();
            return true;
        }
        self.take_offered(ctx);
        let response =
            widgets::dialog(ctx, "Replay data", 640.0, |ui| self.contents(ui, session.document.graph(), folder));
        if let (true, Some(Ok(reading))) = (response.inner, &self.reading)
            && let Some(added) = session.attempt(|document| edit::replay(document, &reading.replays))
        {
            session.go_to_all(added.map(Part::Block));
        }
        !response.inner && !response.should_close()
    }

    fn take_offered(&mut self, ctx: &Context) {
        let pasted = |event: &Event| if let Event::Paste(text) = event { Some(text.clone()) } else { None };
        if let Some(path) = ctx.input(|input| input.raw.dropped_files.first().map(|file| file.path().to_owned())) {
            self.take(Sheet::read(&path, &Options::default()));
        } else if let Some(text) = ctx.input(|input| input.events.iter().find_map(pasted)) {
            self.take(Sheet::parse(&text, "the pasted cells", &Options::default()));
        }
    }

    fn take(&mut self, sheet: Result<Sheet, Message>) {
        sheet.iter().for_each(|sheet| self.choice.guess_columns(sheet, self.first_role));
        (self.sheet, self.reading) = (Some(sheet), None);
    }

    /// Tells whether the blocks are to be written.
    fn contents(&mut self, ui: &mut Ui, graph: &Graph, folder: Option<&Path>) -> bool {
        widgets::note(ui, INVITATION);
        ui.horizontal(|ui| {
            if ui.button("Open data…").clicked() {
                self.chooser = Some(Chooser::open_any(folder, &["csv", "tsv", "txt", "xlsx"]));
            }
            if ui.button("Paste cells").clicked() {
                ui.ctx().send_viewport_cmd(ViewportCommand::RequestPaste);
            }
        });
        match &self.sheet {
            Some(Ok(sheet)) => {
                let before = self.choice;
                self.choice.show(ui, sheet, graph);
                if self.reading.is_none() || self.choice != before {
                    self.reading = Some(self.choice.read(sheet));
                }
            }
            Some(Err(error)) => self.reading = Some(Err(widgets::sentence(&error.diagnostic.to_string()))),
            None => {}
        }
        match &self.reading {
            Some(Ok(reading)) => reading.show(ui, graph),
            Some(Err(refusal)) => _ = ui.colored_label(ui.visuals().error_fg_color, refusal),
            None => {}
        }
        let labels = &["Write the blocks", "Cancel"][usize::from(!matches!(self.reading, Some(Ok(_))))..];
        let answer = widgets::answers(ui, labels).map(|index| labels[index]);
        if answer == Some("Cancel") {
            ui.close();
        }
        answer.is_some_and(|answer| answer != "Cancel")
    }
}
