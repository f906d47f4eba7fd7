//! "Fit to data…": from a file or pasted cells to a random block.

mod choices;
mod grid;
mod results;
mod work;

use std::path::Path;
use std::sync::mpsc::{Receiver, TryRecvError};

use egui::{Context, ScrollArea, Ui, ViewportCommand, vec2};
use quisim_core::Diagnostic;
use quisim_core::declaration::Attribute;
use quisim_core::experiment::fit::Proposal;
use quisim_core::io::data::{EXTENSIONS, Unit};

use self::choices::Choices;
use self::results::Fitted;
use self::work::Data;
use super::data_origin::{self, DataOrigin};
use crate::document::formula::Draw;
use crate::document::session::Session;
use crate::document::{Key, Part, edit};
use crate::widgets::file_chooser::FileChooser;
use crate::widgets::quick_list::Outcome;
use crate::{platform, widgets};

const INVITATION: &str = "Open a spreadsheet or a CSV file, or copy cells in a spreadsheet and paste them here. \
                          A column of timestamps is read as the time between them.";
const DATA_WIDTH: f32 = 440.0;
const RESULTS_WIDTH: f32 = 700.0;

pub(super) struct FitDialog {
    block: Key,
    /// What is fitted, unless that is the block itself.
    duration: Option<&'static Attribute>,
    chooser: Option<FileChooser>,
    source: Option<DataOrigin>,
    choices: Choices,
    shows_more_choices: bool,
    /// The model's, which times are turned into.
    unit: Option<Unit>,
    /// Reading and fitting take a while, so they have a thread.
    under_way: Option<Receiver<(Choices, Data)>>,
    data: Option<Data>,
    /// An index into the fits; the fallback follows them.
    chosen: usize,
}

impl FitDialog {
    pub fn new(block: Key, duration: Option<&'static Attribute>) -> Self {
        let (choices, shows_more_choices, unit) = Default::default();
        Self {
            block,
            duration,
            chooser: None,
            source: None,
            choices,
            shows_more_choices,
            unit,
            under_way: None,
            data: None,
            chosen: 0,
        }
    }

    pub fn is_busy(&self) -> bool {
        self.under_way.is_some()
    }

    /// Tells whether it stays open.
    pub fn show(&mut self, ctx: &Context, session: &mut Session, folder: Option<&Path>) -> bool {
        let Some(block) = session.document.block(self.block) else { return false };
        let id = &session.document.diagram().blocks[block].id;
        self.unit = session.document.diagram().unit();
        if let Some(chooser) = &mut self.chooser {
            match chooser.show(ctx) {
                Outcome::Open => return true,
                Outcome::Chosen(path) => self.open(ctx, DataOrigin::File(path), id),
                Outcome::Dismissed => {}
            }
            self.chooser = None;
            ctx.request_repaint();
            return true;
        }
        self.receive(ctx, id);
        let suffix = self.duration.map(|duration| format!(".{}", duration.name)).unwrap_or_default();
        let (title, before) = (format!("Fit {id}{suffix} to data"), self.choices.clone());
        let width = if self.source.is_some() { DATA_WIDTH + RESULTS_WIDTH + 40.0 } else { DATA_WIDTH };
        let response = widgets::dialog(ctx, &title, width, |ui| self.contents(ui, folder));
        if self.choices != before {
            self.start(ctx, id);
        }
        if let (true, Some(proposal)) = (response.inner, self.proposal()) {
            match self.duration {
                Some(duration) => {
                    _ = session.attempt(|document| edit::put_fit(document, block, duration.name, proposal))
                }
                None => session
                    .document
                    .replace_text(&proposal.put_into(session.document.draft(), session.document.level().blocks[block])),
            }
            session.select([Part::Block(block)]);
        }
        !response.inner && !response.should_close()
    }

    fn fitted(&self) -> Option<&Fitted> {
        self.data.as_ref()?.fitted.as_ref()
    }

    fn proposal(&self) -> Option<&Proposal> {
        self.fitted()?.fitting.proposals().nth(self.chosen)
    }

    fn open(&mut self, ctx: &Context, source: DataOrigin, id: &str) {
        (self.source, self.choices, self.data) = (Some(source), Choices::default(), None);
        self.start(ctx, id);
    }

    fn start(&mut self, ctx: &Context, id: &str) {
        let Some(source) = self.source.clone() else { return };
        let id = id.to_owned();
        let (mut choices, mut data) =
            (self.choices.clone(), self.data.as_ref().map(Data::unfitted).unwrap_or_default());
        data.unit = self.unit;
        self.under_way = Some(platform::spawn(ctx, async move || {
            data.update(&source, &mut choices, &id);
            (choices, data)
        }));
    }

    fn receive(&mut self, ctx: &Context, id: &str) {
        DataOrigin::offered(ctx).into_iter().for_each(|source| self.open(ctx, source, id));
        let data = match self.under_way.as_ref().map(Receiver::try_recv) {
            None | Some(Err(TryRecvError::Empty)) => return,
            Some(Err(TryRecvError::Disconnected)) => {
                let fault = Diagnostic::error("the fit broke off because of a fault in Quisim");
                Data { messages: vec![fault], ..Data::default() }
            }
            Some(Ok((choices, data))) => {
                self.choices = choices;
                data
            }
        };
        self.shows_more_choices |=
            data.messages.iter().flat_map(|message| &message.settings).copied().any(choices::is_folded);
        self.chosen = data.fitted.as_ref().map_or(0, Fitted::recommended);
        (self.data, self.under_way) = (Some(data), None);
    }

    /// Tells whether the choice is to go into the model.
    fn contents(&mut self, ui: &mut Ui, folder: Option<&Path>) -> bool {
        ui.horizontal(|ui| self.sources(ui, folder));
        if self.source.is_some() {
            self.panes(ui);
        } else {
            widgets::note(ui, INVITATION);
        }
        let choice = self.proposal().map(|proposal| match self.duration.and_then(|_| Draw::of_fit(proposal)) {
            Some(draw) => format!("Use {}", draw.formula()),
            None => format!("Use {}", proposal.block),
        });
        let labels: Vec<&str> = choice.as_deref().into_iter().chain(["Cancel"]).collect();
        let answer = widgets::answers(ui, &labels);
        if answer == Some(labels.len() - 1) {
            ui.close();
        }
        // Meanwhile the fit that is shown belongs to earlier choices.
        choice.is_some() && answer == Some(0) && !self.is_busy()
    }

    fn sources(&mut self, ui: &mut Ui, folder: Option<&Path>) {
        if ui.button("Open data…").clicked() {
            self.chooser = Some(FileChooser::open_any(folder, EXTENSIONS));
        }
        if ui.button("Paste cells").clicked() {
            ui.ctx().send_viewport_cmd(ViewportCommand::RequestPaste);
        }
        if let Some(source) = &self.source {
            widgets::note(ui, &if self.is_busy() { "Fitting…".to_owned() } else { source.name() });
        }
    }

    /// The data beside the results, or above them in a narrow window.
    fn panes(&mut self, ui: &mut Ui) {
        let height = (ui.ctx().content_rect().height() - 180.0).clamp(80.0, 620.0);
        let area = |name: &str| ScrollArea::vertical().id_salt(name).max_height(height).min_scrolled_height(height);
        let data_width = (ui.available_width() - RESULTS_WIDTH - 24.0).min(DATA_WIDTH);
        if data_width < 0.75 * DATA_WIDTH {
            area("both").auto_shrink(false).show(ui, |ui| {
                self.messages(ui);
                self.data_pane(ui);
                self.fits(ui);
            });
            return;
        }
        ui.horizontal_top(|ui| {
            ui.allocate_ui(vec2(data_width, height), |ui| {
                ui.vertical(|ui| area("data").auto_shrink(false).show(ui, |ui| self.data_pane(ui)))
            });
            ui.add_space(8.0);
            ui.vertical(|ui| {
                area("results").auto_shrink(false).show(ui, |ui| {
                    self.messages(ui);
                    self.fits(ui);
                })
            });
        });
    }

    fn data_pane(&mut self, ui: &mut Ui) {
        let Some(data) = &self.data else { return };
        if let Some(read) = &data.read {
            let is_gaps = data.fitted.as_ref().is_some_and(|fitted| fitted.is_gaps);
            // Each sheet keeps a scroll position of its own.
            let id = (self.source.as_ref().map(DataOrigin::name), &read.sheet.name, read.sheet.rows());
            ui.push_id(id, |ui| grid::show(ui, &read.sheet, &mut self.choices.query, is_gaps));
        }
        self.choices.show(ui, data, &mut self.shows_more_choices);
    }

    fn messages(&self, ui: &mut Ui) {
        let Some(data) = &self.data else { return };
        if let Some(fitted) = &data.fitted {
            ui.label(fitted.fitting.summary(&fitted.noun));
            if let Some(note) = fitted.unit_note(self.unit) {
                widgets::note(ui, &note);
            }
        }
        for message in &data.messages {
            let diagnostic = message.clone().spelled(data_origin::name);
            ui.colored_label(widgets::severity_color(ui, &diagnostic), widgets::sentence(&diagnostic.to_string()));
        }
    }

    fn fits(&mut self, ui: &mut Ui) {
        if let Some(Data { fitted: Some(fitted), .. }) = &self.data {
            ui.add_enabled_ui(!self.is_busy(), |ui| fitted.show(ui, &mut self.chosen));
        }
    }
}
