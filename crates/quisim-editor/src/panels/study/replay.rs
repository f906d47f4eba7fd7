//! "Replay data…": from a spreadsheet's columns to the blocks that feed an Arrive and a Perform.

use std::path::Path;

use egui::{CollapsingHeader, Context, Grid, Ui, ViewportCommand};
use quisim_core::Diagnostic;
use quisim_core::base::setting::Setting;
use quisim_core::blocks::types;
use quisim_core::declaration::{Declaration, Role};
use quisim_core::graph::Diagram;
use quisim_core::io::data::{ColumnValues, EXTENSIONS, Kind, Options, Query, Sheet, Times};
use quisim_core::script::library::Unit;
use quisim_picture::text;

use super::data_origin::{self, DataOrigin};
use crate::document::Part;
use crate::document::edit::{self, Replay};
use crate::document::session::Session;
use crate::widgets;
use crate::widgets::file_chooser::FileChooser;
use crate::widgets::quick_list::Outcome;

const INVITATION: &str = "The model will run on your measurements in their order. Open a data file, or paste \
                          cells, with a column of gaps, times or timestamps, or one of service times, or both.";
/// What can be replayed, each with the type of block that it feeds.
static ROLES: [(&str, &Declaration); 2] = [("Arrivals", types::ARRIVE), ("Service times", types::PERFORM)];

/// Lists go by [`ROLES`]. The dialog is modal, so blocks keep their indices.
pub(super) struct ReplayDialog {
    chooser: Option<FileChooser>,
    source: Option<DataOrigin>,
    options: Options,
    /// A workbook's sheets. They stay on offer when one cannot be read.
    names: Vec<String>,
    sheet: Option<Result<Sheet, Diagnostic>>,
    shows_more_choices: bool,
    /// The role of the selected block, which gets a lone column.
    first_role: usize,
    choice: Choice,
    /// What the file gives for the present choice.
    reading: Option<Result<Reading, Diagnostic>>,
}

#[derive(Clone, Copy, Default, PartialEq)]
struct Choice {
    blocks: [Option<usize>; 2],
    columns: [Option<usize>; 2],
    /// The numbers for the arrivals are times, and not the gaps between them.
    are_times: bool,
    /// What the user says that the arrivals' cells are.
    times: Option<Times>,
    /// What timestamps and durations are turned into, as an index into [`Unit::ALL`].
    unit: usize,
}

struct Reading {
    replays: Vec<Replay>,
    warnings: Vec<Diagnostic>,
    /// Some values have been turned into the unit.
    has_times: bool,
}

fn blocks_for(diagram: &Diagram, role: usize) -> impl Iterator<Item = usize> {
    (0..diagram.blocks.len()).filter(move |&block| diagram.blocks[block].is(ROLES[role].1))
}

fn rises(sheet: &Sheet, column: usize) -> bool {
    sheet.sample(&Query::of(column)).is_ok_and(|sample| {
        sample.values.len() > 2 && sample.values.is_sorted() && sample.values.first() < sample.values.last()
    })
}

fn refusal(sentence: String) -> Diagnostic {
    Diagnostic::error(sentence.trim_end_matches('.'))
}

fn sentence(message: &Diagnostic) -> String {
    widgets::sentence(&message.clone().spelled(data_origin::name).to_string())
}

/// Timestamps are sorted, and each service time has to stay with its arrival.
fn in_order_of(rows: &[usize], sample: &ColumnValues, all_rows: usize) -> Vec<f64> {
    let mut ranks = vec![usize::MAX; all_rows];
    rows.iter().enumerate().for_each(|(rank, &row)| ranks[row] = rank);
    let mut values: Vec<(&usize, &f64)> = sample.rows.iter().zip(&sample.values).collect();
    values.sort_by_key(|(row, _)| ranks[**row]);
    values.into_iter().map(|(_, value)| *value).collect()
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

    fn read(&self, sheet: &Sheet) -> Result<Reading, Diagnostic> {
        let mut reading = Reading { replays: Vec::new(), warnings: sheet.warnings.clone(), has_times: false };
        let mut arrival_rows = Vec::new();
        for (role, (block, column)) in self.blocks.into_iter().zip(self.columns).enumerate() {
            let (Some(block), Some(index)) = (block, column) else { continue };
            let (column, name) = (&sheet.columns[index], &sheet.columns[index].name);
            if role == 1 && column.kind() == Kind::Timestamps {
                return Err(refusal(format!(
                    "{name} holds points in time. Choose a column of how long each service took"
                )));
            }
            let times = if role == 0 { self.times } else { Some(Times::Durations) };
            let mut sample = sheet.sample(&Query { times, ..Query::of(index) })?;
            sample.convert(Unit::ALL[self.unit]);
            if sample.is_gaps {
                sample.values.insert(0, 0.0);
                arrival_rows.clone_from(&sample.rows);
            } else if role == 1 {
                sample.values = in_order_of(&arrival_rows, &sample, sheet.rows());
            } else if self.are_times && !column.holds_times() {
                let earlier = std::iter::once(&0.0).chain(&sample.values);
                sample.values = sample.values.iter().zip(earlier).map(|(time, earlier)| time - earlier).collect();
            }
            if let Some(nth) = sample.values.iter().position(|&value| value < 0.0) {
                let fault = if role == 0 && self.are_times {
                    "goes back in time. Sort the rows"
                } else {
                    "is negative. Correct it"
                };
                return Err(refusal(format!("Value {} of {name} {fault}", nth + 1)));
            }
            reading.has_times |= sample.unit.is_some();
            reading
                .warnings
                .extend(sample.warnings.into_iter().filter(|it| !it.settings.contains(&Setting::WithinDay)));
            reading.replays.push(Replay::new(block, sample.values).map_err(refusal)?);
        }
        if reading.replays.is_empty() { Err(refusal("Choose a column".into())) } else { Ok(reading) }
    }

    fn show(&mut self, ui: &mut Ui, sheet: &Sheet, diagram: &Diagram, has_times: bool) {
        let arrivals = self.columns[0];
        Grid::new("replay").spacing([10.0, 8.0]).show(ui, |ui| {
            for (role, (title, _)) in
                ROLES.into_iter().enumerate().filter(|(role, _)| blocks_for(diagram, *role).next().is_some())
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
                let blocks = blocks_for(diagram, role).map(|block| (Some(block), &*diagram.blocks[block].id));
                pick(ui, &format!("Block for {}", title.to_lowercase()), &mut self.blocks[role], blocks);
                if role == 0 && arrivals.is_some_and(|column| !sheet.columns[column].holds_times()) {
                    let kinds = [(false, "gaps between arrivals"), (true, "times of arrival")];
                    pick(ui, "The numbers are", &mut self.are_times, kinds.into_iter());
                }
                ui.end_row();
            }
            if has_times && diagram.unit().is_none() {
                ui.label(widgets::bold("Model time is in"));
                pick(ui, "Unit of time", &mut self.unit, Unit::ALL.map(Unit::plural).into_iter().enumerate());
            }
        });
        if has_times {
            let unit = Unit::ALL[self.unit].plural();
            widgets::note(ui, &format!("Times are turned into {unit}. Plain numbers must be in {unit} already."));
        }
        if self.columns[0] != arrivals {
            self.guess_kind(sheet);
        }
    }
}

fn pick<'a, T: Copy + PartialEq>(ui: &mut Ui, name: &str, value: &mut T, options: impl Iterator<Item = (T, &'a str)>) {
    data_origin::drop_down(ui, name, 130.0, value, options);
}

impl Reading {
    fn show(&self, ui: &mut Ui, diagram: &Diagram) {
        for Replay { block, values } in &self.replays {
            let (block, total) = (&diagram.blocks[*block], values.iter().sum::<f64>());
            ui.label(match block.role() {
                Role::Source => {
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
            ui.colored_label(ui.visuals().warn_fg_color, sentence(warning));
        }
    }
}

impl ReplayDialog {
    pub fn new(session: &Session) -> Self {
        let (diagram, selected) = (session.document.diagram(), session.sole_block());
        let chosen = |role| blocks_for(diagram, role).find(|&block| Some(block) == selected);
        let blocks = [0, 1].map(|role| chosen(role).or(blocks_for(diagram, role).next()));
        let first_role = usize::from(chosen(1).is_some() || blocks[0].is_none());
        let choice = Choice { blocks, unit: diagram.unit().map_or(0, |unit| unit as usize), ..Choice::default() };
        let (chooser, source, options, names, sheet, shows_more_choices, reading) = Default::default();
        Self { chooser, source, options, names, sheet, shows_more_choices, first_role, choice, reading }
    }

    /// Tells whether it stays open.
    pub fn show(&mut self, ctx: &Context, session: &mut Session, folder: Option<&Path>) -> bool {
        if let Some(chooser) = &mut self.chooser {
            match chooser.show(ctx) {
                Outcome::Open => return true,
                Outcome::Chosen(path) => self.open(DataOrigin::File(path)),
                Outcome::Dismissed => {}
            }
            self.chooser = None;
            ctx.request_repaint();
            return true;
        }
        DataOrigin::offered(ctx).into_iter().for_each(|source| self.open(source));
        let response =
            widgets::dialog(ctx, "Replay data", 640.0, |ui| self.contents(ui, session.document.diagram(), folder));
        if let (true, Some(Ok(reading))) = (response.inner, &self.reading)
            && let Some(added) = session.attempt(|document| edit::replay(document, &reading.replays))
        {
            session.go_to_all(added.map(Part::Block));
        }
        !response.inner && !response.should_close()
    }

    fn open(&mut self, source: DataOrigin) {
        (self.options, self.choice.times, self.names, self.sheet) = Default::default();
        self.source = Some(source);
        self.read();
    }

    fn read(&mut self) {
        let before = self.sheet.take().and_then(Result::ok);
        (self.sheet, self.reading) = (self.source.as_ref().map(|source| source.read(&self.options)), None);
        if let Some(Ok(sheet)) = &self.sheet {
            self.names.clone_from(&sheet.names);
            if before.is_none_or(|before| (&before.name, before.columns.len()) != (&sheet.name, sheet.columns.len())) {
                self.choice.guess_columns(sheet, self.first_role);
            }
        }
    }

    fn choices(&mut self, ui: &mut Ui, diagram: &Diagram) {
        let Some(sheet) = &self.sheet else { return };
        let (options, choice) = (self.options.clone(), self.choice);
        data_origin::sheets(
            ui,
            &mut self.options,
            &self.names,
            sheet.as_ref().ok().and_then(|sheet| sheet.name.as_ref()),
        );
        let has_times = matches!(&self.reading, Some(Ok(reading)) if reading.has_times);
        sheet.iter().for_each(|sheet| self.choice.show(ui, sheet, diagram, has_times));
        let more = CollapsingHeader::new("More choices").open(Some(self.shows_more_choices));
        let more =
            more.show_unindented(ui, |ui| data_origin::conventions(ui, &mut self.options, &mut self.choice.times));
        self.shows_more_choices ^= more.header_response.clicked();
        if self.options != options {
            self.read();
        }
        if let Some(sheet) = self.sheet.as_ref().filter(|_| self.reading.is_none() || self.choice != choice) {
            let reading = sheet.as_ref().map_err(Diagnostic::clone).and_then(|sheet| self.choice.read(sheet));
            self.shows_more_choices |= reading.as_ref().is_err_and(|error| !error.settings.is_empty());
            self.reading = Some(reading);
            ui.ctx().request_repaint();
        }
    }

    /// Tells whether the blocks are to be written.
    fn contents(&mut self, ui: &mut Ui, diagram: &Diagram, folder: Option<&Path>) -> bool {
        widgets::note(ui, INVITATION);
        ui.horizontal(|ui| {
            if ui.button("Open data…").clicked() {
                self.chooser = Some(FileChooser::open_any(folder, EXTENSIONS));
            }
            if ui.button("Paste cells").clicked() {
                ui.ctx().send_viewport_cmd(ViewportCommand::RequestPaste);
            }
        });
        self.choices(ui, diagram);
        match &self.reading {
            Some(Ok(reading)) => reading.show(ui, diagram),
            Some(Err(error)) => _ = ui.colored_label(ui.visuals().error_fg_color, sentence(error)),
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
