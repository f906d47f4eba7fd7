//! Copying and saving results. A table may be long, so it is written on a thread of its own.

use std::io::{self, Write};
use std::path::Path;
use std::sync::mpsc::{self, Receiver, TryRecvError};
use std::thread;

use egui::Context;
use quisim_core::table::{self, CsvStyle, Table};
use quisim_core::{Model, files};
use quisim_picture::{Drawing, Picture, Theme};

use super::Runner;
use crate::chooser::Chooser;
use crate::command::ExportCommand;
use crate::picker::Outcome;
use crate::widgets;

type Contents = Box<dyn FnOnce(&mut dyn Write) -> io::Result<()> + Send>;

struct File {
    stem: String,
    extension: &'static str,
    contents: Contents,
}

struct Done {
    for_clipboard: Option<String>,
    notice: String,
}

#[derive(Default)]
pub(crate) struct Exports {
    pub style: CsvStyle,
    /// It waits for the user to say where it goes.
    wanted: Option<File>,
    chooser: Option<Chooser>,
    under_way: Vec<Receiver<Done>>,
}

impl Exports {
    pub(super) fn is_idle(&self) -> bool {
        self.under_way.is_empty()
    }

    fn start(&mut self, ctx: &Context, work: impl FnOnce() -> Done + Send + 'static) {
        let (ctx, (sender, receiver)) = (ctx.clone(), mpsc::channel());
        self.under_way.push(receiver);
        thread::spawn(move || sender.send(work()).map(|()| ctx.request_repaint()));
    }

    pub(super) fn copy(&mut self, ctx: &Context, table: &Table, text: fn(&Table, CsvStyle) -> String) {
        let (table, style) = (table.clone(), self.style);
        self.start(ctx, move || Done {
            for_clipboard: Some(text(&table, style)),
            notice: format!("The table of {} is copied.", table.name),
        });
    }

    fn save(
        &mut self,
        stem: &str,
        extension: &'static str,
        contents: impl FnOnce(&mut dyn Write) -> io::Result<()> + Send + 'static,
    ) {
        self.wanted = Some(File { stem: stem.to_owned(), extension, contents: Box::new(contents) });
    }

    pub(super) fn save_csv(&mut self, table: &Table) {
        let (rows, style) = (table.clone(), self.style);
        self.save(&table.name, "csv", move |out| rows.write_csv(out, style));
    }

    pub(super) fn save_xlsx(&mut self, stem: &str, tables: Vec<Table>) {
        self.save(stem, "xlsx", move |out| out.write_all(&table::xlsx(&tables)?));
    }

    pub(super) fn save_svg(&mut self, stem: &str, drawing: Drawing) {
        self.save(stem, "svg", move |out| out.write_all(drawing.svg().as_bytes()));
    }

    pub(super) fn save_png(&mut self, stem: &str, drawing: Drawing) {
        self.save(stem, "png", move |out| out.write_all(&drawing.png().map_err(io::Error::other)?));
    }

    /// Once each frame. Gives a sentence about an export that has ended.
    pub fn show(&mut self, ctx: &Context, folder: Option<&Path>) -> Option<String> {
        if let Some(file) = self.wanted.take() {
            let chooser = self.chooser.get_or_insert_with(|| Chooser::save(folder, &file.stem, file.extension));
            match chooser.show(ctx) {
                Outcome::Open => self.wanted = Some(file),
                Outcome::Dismissed => self.chooser = None,
                Outcome::Chosen(path) => {
                    self.chooser = None;
                    self.start(ctx, move || {
                        let notice = files::replace(&path, file.contents).map_or_else(
                            |error| format!("Not saved: {error}"),
                            |()| format!("Saved {}", path.display()),
                        );
                        Done { for_clipboard: None, notice: widgets::sentence(&notice) }
                    });
                }
            }
        }
        let mut notice = None;
        self.under_way.retain(|receiver| match receiver.try_recv() {
            Ok(done) => {
                done.for_clipboard.into_iter().for_each(|text| ctx.copy_text(text));
                notice = Some(done.notice);
                ctx.request_repaint();
                false
            }
            Err(error) => error == TryRecvError::Empty,
        });
        notice
    }
}

impl Runner {
    pub fn can_export(&self, command: ExportCommand) -> bool {
        matches!(command, ExportCommand::Svg | ExportCommand::Png) || self.current_results().is_some()
    }

    /// `name` is that of the model's file. What is saved is for paper, so it has the light theme.
    pub fn export(&mut self, command: ExportCommand, name: &str, picture: &Picture) {
        let stem = &Path::new(name).file_stem().unwrap_or_default().to_string_lossy();
        let (graph, results) = (&self.draft.graph, self.current_results().cloned());
        let drawing = || match &results {
            Some(results) => Drawing::of_results(graph, picture, &results.outcome, &Theme::LIGHT),
            None => Drawing::of_model(graph, picture, &Theme::LIGHT),
        };
        match (command, &results, Model::from_draft(self.draft.clone())) {
            (ExportCommand::Svg, ..) => self.exports.save_svg(stem, drawing()),
            (ExportCommand::Png, ..) => self.exports.save_png(stem, drawing()),
            (ExportCommand::Workbook, Some(results), _) => {
                let tables = results.overview_table().into_iter().chain(results.outcome.tables());
                self.exports.save_xlsx(stem, tables.collect());
            }
            (ExportCommand::Page, Some(results), Ok(model)) => {
                let reseed = (self.reseed > 0).then(|| format!(", reseed {}", self.reseed));
                let edits = self.run.as_ref().filter(|run| run.has_edits).map(|_| ", with live edits");
                let title = format!("{name}{}{}", reseed.unwrap_or_default(), edits.unwrap_or_default());
                let (picture, results) = (picture.clone(), results.clone());
                let page = move || quisim_picture::page(&title, &model, &picture, &results.outcome, None);
                self.exports.save(stem, "html", move |out| out.write_all(page().as_bytes()));
            }
            (ExportCommand::Workbook | ExportCommand::Page, ..) => {}
        }
    }
}
