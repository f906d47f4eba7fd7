//! "Fit to data…": from a file or pasted cells to a random block.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, TryRecvError};
use std::thread;

use egui::{Button, ComboBox, Context, Event, Grid, RichText, ScrollArea, Ui, ViewportCommand, vec2};
use quisim_core::Diagnostic;
use quisim_core::data::{Options, Query, Sheet};
use quisim_core::fit::{Fit, Fitting, Proposal};
use quisim_core::study::p_text;
use quisim_picture::plot::Plot;

use crate::chooser::Chooser;
use crate::document::{Key, Part};
use crate::picker::Outcome;
use crate::session::Session;
use crate::widgets;

const INVITATION: &str = "Open a CSV or xlsx file, or copy cells in a spreadsheet and paste them here. \
                          A column of timestamps is read as the seconds between them.";

pub(super) struct FitDialog {
    block: Key,
    chooser: Option<Chooser>,
    /// Reading and fitting take a while, so they have a thread.
    under_way: Option<Receiver<Data>>,
    data: Option<Data>,
    /// An index into the fits; the fallback follows them.
    chosen: usize,
}

enum Source {
    File(PathBuf),
    Pasted(String),
    /// Another of its columns.
    Sheet(Arc<Sheet>, usize),
}

struct Data {
    /// With the index of the column that is fitted.
    sheet: Option<(Arc<Sheet>, usize)>,
    fitted: Result<Fitted, Diagnostic>,
}

struct Fitted {
    fitting: Fitting,
    is_gaps: bool,
    warnings: Vec<Diagnostic>,
    /// The histogram and the Q-Q plot of each proposal.
    plots: Vec<[Plot; 2]>,
}

impl Data {
    /// A new sheet opens at the column that is named like the block, or else at the first with measurements.
    fn of(source: Source, id: &str) -> Self {
        let with_column = |sheet: Sheet| {
            let measured = sheet.measured();
            let namesake = measured.iter().find(|&&at| sheet.columns[at].name.to_lowercase() == id.to_lowercase());
            let column = namesake.or(measured.first()).copied().unwrap_or(0);
            (Arc::new(sheet), column)
        };
        let sheet = match source {
            Source::File(path) => Sheet::read(&path, &Options::default()).map(with_column),
            Source::Pasted(text) => Sheet::parse(&text, "the pasted cells", &Options::default()).map(with_column),
            Source::Sheet(sheet, column) => Ok((sheet, column)),
        };
        let sheet = sheet.map_err(|message| message.diagnostic);
        Self { fitted: sheet.clone().and_then(|(sheet, column)| Fitted::of(&sheet, column)), sheet: sheet.ok() }
    }
}

impl Fitted {
    fn of(sheet: &Sheet, column: usize) -> Result<Self, Diagnostic> {
        let sample = sheet.sample(&Query::of(column)).map_err(|message| message.diagnostic)?;
        let fitting = Fitting::new(&sample.values)?;
        let plots = |proposal| [Plot::of_fit(&fitting, proposal), Plot::of_quantiles(&fitting, proposal)];
        let read = sheet.warnings.iter().chain(&sample.warnings).map(|message| &message.diagnostic);
        let warnings = read.chain(&fitting.warnings).cloned().collect();
        Ok(Self { plots: fitting.proposals().map(plots).collect(), is_gaps: sample.is_gaps, warnings, fitting })
    }

    fn show(&self, ui: &mut Ui, chosen: &mut usize) {
        for warning in &self.warnings {
            ui.colored_label(ui.visuals().warn_fg_color, widgets::sentence(&warning.to_string()));
        }
        Grid::new("fits").spacing([22.0, 1.0]).striped(true).show(ui, |ui| {
            for title in ["Block", "AIC", "Kolmogorov-Smirnov", "Chi-square", ""] {
                ui.label(widgets::bold(title));
            }
            ui.end_row();
            for (index, fit) in self.fitting.fits.iter().enumerate() {
                ui.selectable_value(chosen, index, fit.proposal.text());
                figures(ui, fit);
                ui.end_row();
            }
            let fallback = format!("{}: the data itself", self.fitting.fallback.block);
            ui.selectable_value(chosen, self.fitting.fits.len(), fallback);
            ui.end_row();
        });
        let left_out = self.fitting.left_out.iter().map(|(block, why)| format!(" Not {block}, as {why}."));
        widgets::note(ui, &left_out.fold(self.fitting.advice(), |all, next| all + &next));
        let size = vec2((ui.available_width() - ui.spacing().item_spacing.x) / 2.0, 250.0);
        ui.horizontal(|ui| {
            for (plot, name) in self.plots[*chosen].iter().zip(["Histogram with density", "Q-Q plot"]) {
                super::show_plot(ui, plot, size, name);
            }
        });
    }
}

fn figures(ui: &mut Ui, fit: &Fit) {
    let distance = fit.kolmogorov_smirnov;
    ui.label(format!("{:.1}", fit.aic));
    ui.label(format!("{:.3}, p {}", distance.statistic, p_text(distance.p)));
    ui.label(fit.chi_square.map_or_else(
        || "too few values".to_owned(),
        |test| format!("{:.1} on {} df, p {}", test.statistic, test.freedom, p_text(test.p)),
    ));
    ui.label(RichText::new(if fit.is_rejected() { "rejected" } else { "" }).color(ui.visuals().warn_fg_color));
}

impl FitDialog {
    pub fn new(block: Key) -> Self {
        Self { block, chooser: None, under_way: None, data: None, chosen: 0 }
    }

    pub fn is_busy(&self) -> bool {
        self.under_way.is_some()
    }

    /// Tells whether it stays open.
    pub fn show(&mut self, ctx: &Context, session: &mut Session, folder: Option<&Path>) -> bool {
        let Some(block) = session.document.block(self.block) else { return false };
        let id = &session.document.graph().blocks[block].id;
        if let Some(chooser) = &mut self.chooser {
            match chooser.show(ctx) {
                Outcome::Open => return true,
                Outcome::Chosen(path) => self.load(ctx, Source::File(path), id),
                Outcome::Dismissed => {}
            }
            self.chooser = None;
            ctx.request_repaint();
            return true;
        }
        self.receive(ctx, id);
        let title = format!("Fit {id} to data");
        let response = widgets::dialog(ctx, &title, 860.0, |ui| self.contents(ui, folder, id));
        if let (true, Some(proposal)) = (response.inner, self.proposal()) {
            let text = proposal.put_into(session.document.draft(), block);
            session.document.replace_text(&text);
            session.select([Part::Block(block)]);
        }
        !response.inner && !response.should_close()
    }

    fn fitted(&self) -> Option<&Fitted> {
        self.data.as_ref()?.fitted.as_ref().ok()
    }

    fn proposal(&self) -> Option<&Proposal> {
        self.fitted()?.fitting.proposals().nth(self.chosen)
    }

    fn load(&mut self, ctx: &Context, source: Source, id: &str) {
        let (ctx, id, (sender, receiver)) = (ctx.clone(), id.to_owned(), mpsc::channel());
        self.under_way = Some(receiver);
        thread::spawn(move || sender.send(Data::of(source, &id)).is_ok().then(|| ctx.request_repaint()));
    }

    fn receive(&mut self, ctx: &Context, id: &str) {
        let offered = ctx.input(|input| {
            let pasted = |event: &Event| if let Event::Paste(text) = event { Some(text.clone()) } else { None };
            let dropped = input.raw.dropped_files.first().map(|file| Source::File(file.path().to_owned()));
            dropped.or_else(|| input.events.iter().find_map(pasted).map(Source::Pasted))
        });
        offered.into_iter().for_each(|source| self.load(ctx, source, id));
        match self.under_way.as_ref().map(Receiver::try_recv) {
            None | Some(Err(TryRecvError::Empty)) => return,
            Some(data) => (self.data, self.under_way) = (data.ok(), None),
        }
        let recommended = |Fitted { fitting, .. }: &Fitted| {
            fitting.proposals().position(|proposal| std::ptr::eq(proposal, fitting.recommended()))
        };
        self.chosen = self.fitted().and_then(recommended).unwrap_or(0);
    }

    /// Tells whether the choice is to go into the model.
    fn contents(&mut self, ui: &mut Ui, folder: Option<&Path>, id: &str) -> bool {
        ui.horizontal(|ui| self.sources(ui, folder, id));
        let height = (ui.ctx().content_rect().height() - 200.0).max(80.0);
        ScrollArea::vertical().max_height(height).min_scrolled_height(height).show(ui, |ui| {
            match self.data.as_ref().map(|data| &data.fitted) {
                None => _ = widgets::note(ui, INVITATION),
                Some(Err(error)) => {
                    _ = ui.colored_label(ui.visuals().error_fg_color, widgets::sentence(&error.to_string()))
                }
                Some(Ok(fitted)) => fitted.show(ui, &mut self.chosen),
            }
        });
        let choice = self.proposal().map(|proposal| format!("Use {}", proposal.block));
        let labels: Vec<&str> = choice.as_deref().into_iter().chain(["Cancel"]).collect();
        let answer = widgets::answers(ui, &labels);
        if answer == Some(labels.len() - 1) {
            ui.close();
        }
        choice.is_some() && answer == Some(0)
    }

    fn sources(&mut self, ui: &mut Ui, folder: Option<&Path>, id: &str) {
        if ui.add(Button::new("Open data…")).clicked() {
            self.chooser = Some(Chooser::open_any(folder, &["csv", "tsv", "txt", "xlsx"]));
        }
        if ui.add(Button::new("Paste cells")).clicked() {
            ui.ctx().send_viewport_cmd(ViewportCommand::RequestPaste);
        }
        if let Some((sheet, column)) = self.data.as_ref().and_then(|data| data.sheet.clone()) {
            let mut wanted = column;
            let choice =
                ComboBox::from_id_salt("column").selected_text(&sheet.columns[column].name).show_ui(ui, |ui| {
                    for (index, column) in sheet.columns.iter().enumerate() {
                        ui.selectable_value(&mut wanted, index, &column.name);
                    }
                });
            choice.response.accessible_name("Column");
            if wanted != column {
                self.load(ui.ctx(), Source::Sheet(sheet, wanted), id);
            }
        }
        match self.fitted() {
            _ if self.is_busy() => _ = widgets::note(ui, "Fitting…"),
            Some(fitted) => _ = widgets::note(ui, &fitted.fitting.summary(fitted.is_gaps)),
            None => {}
        }
    }
}
