//! Copying and saving results. A table may be long, so it is written aside from the window.

use quisim_core::Diagnostic;
use quisim_picture::film::{View, Watch};
use std::io::{self, Write};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc::{Receiver, TryRecvError};
use std::time::Duration;

use egui::{Align2, Area, Context, Frame, Id, Order, ProgressBar, Ui, vec2};
use quisim_core::Model;
use quisim_core::io::table::{self, CsvStyle, ResultTable};
use quisim_picture::{Drawing, Picture, Theme};

use super::{Runner, words};
use crate::command::ExportCommand;
use crate::platform::{self, Contents, contents};
use crate::widgets;
use crate::widgets::file_chooser::FileChooser;
use crate::widgets::quick_list::Outcome;

const BETWEEN_LOOKS: Duration = Duration::from_millis(100);

struct File {
    stem: String,
    extension: &'static str,
    progress: Progress,
    contents: Contents,
}

/// How far a file has been written: the rows of its tables, or the thousandths of a film.
#[derive(Clone, Default)]
struct Progress {
    all: usize,
    done: Arc<AtomicUsize>,
    /// Only a film has one, and can be given up.
    is_unwanted: Option<Arc<AtomicBool>>,
}

impl Progress {
    /// The same table, but each row that is asked for counts as done.
    fn watch(&mut self, table: &ResultTable) -> ResultTable {
        self.all += table.len();
        let (rows, done) = (table.clone(), self.done.clone());
        ResultTable::lazy(&table.name, &table.columns, table.len(), move |index| {
            done.fetch_add(1, Relaxed);
            rows.row(index)
        })
    }

    fn show(&self, ui: &mut Ui, name: &str) {
        let done = self.done.load(Relaxed);
        ui.set_width(300.0);
        ui.add(egui::Label::new(format!("Saving {name}")).truncate());
        if let Some(is_unwanted) = &self.is_unwanted {
            ui.add(ProgressBar::new(done as f32 / self.all as f32).desired_height(6.0));
            is_unwanted.fetch_or(ui.button("Cancel").clicked(), Relaxed);
        } else if done < self.all {
            ui.add(ProgressBar::new(done as f32 / self.all as f32).desired_height(6.0));
            ui.label(format!("Row {} of {}", words::count(done as u64), words::count(self.all as u64)));
        } else {
            ui.horizontal(|ui| (ui.spinner(), ui.label("Finishing the file")));
        }
    }
}

struct Job {
    /// The file's name and progress; `None` for the clipboard.
    file: Option<(String, Progress)>,
    done: Receiver<Done>,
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
    chooser: Option<FileChooser>,
    under_way: Vec<Job>,
}

impl Exports {
    pub(super) fn is_idle(&self) -> bool {
        self.under_way.is_empty()
    }

    /// The name of a file that is still being written.
    pub fn unfinished(&self) -> Option<&str> {
        self.under_way.iter().find_map(|job| Some(job.file.as_ref()?.0.as_str()))
    }

    fn start(
        &mut self,
        ctx: &Context,
        file: Option<(String, Progress)>,
        work: impl AsyncFnOnce() -> Done + Send + 'static,
    ) {
        self.under_way.push(Job { file, done: platform::spawn(ctx, work) });
    }

    fn write(&mut self, ctx: &Context, path: PathBuf, File { progress, contents, .. }: File) {
        let name = path.file_name().unwrap_or_default().display().to_string();
        self.start(ctx, Some((name, progress)), async move || {
            let saved = platform::save(&path, contents).await;
            let notice =
                saved.map_or_else(|error| format!("Not saved: {error}"), |()| format!("Saved {}", path.display()));
            Done { for_clipboard: None, notice: widgets::sentence(&notice) }
        });
    }

    pub(super) fn copy(&mut self, ctx: &Context, table: &ResultTable, text: fn(&ResultTable, CsvStyle) -> String) {
        let (table, style) = (table.clone(), self.style);
        self.start(ctx, None, async move || Done {
            for_clipboard: Some(text(&table, style)),
            notice: format!("The table of {} is copied.", table.name),
        });
    }

    pub(super) fn save(
        &mut self,
        stem: &str,
        extension: &'static str,
        write: impl FnOnce(&mut dyn Write) -> io::Result<()> + Send + 'static,
    ) {
        self.save_rows(stem, extension, Progress::default(), contents(async |out, _| write(out)));
    }

    fn save_rows(&mut self, stem: &str, extension: &'static str, progress: Progress, contents: Contents) {
        self.wanted = Some(File { stem: stem.to_owned(), extension, progress, contents });
    }

    /// What the window saves is for a spreadsheet, so either style may have a byte-order mark.
    pub(super) fn save_csv(&mut self, table: &ResultTable) {
        let mut rows = Progress::default();
        let (unwatched, watched, style) = (table.clone(), rows.watch(table), self.style);
        let contents = contents(async move |out, _| {
            out.write_all(unwatched.byte_order_mark())?;
            table::write_csv(out, &watched.columns, watched.rows(), style)
        });
        self.save_rows(&table.name, "csv", rows, contents);
    }

    pub(super) fn save_xlsx(&mut self, stem: &str, tables: Vec<ResultTable>) {
        let mut rows = Progress::default();
        let tables: Vec<ResultTable> = tables.into_iter().map(|table| rows.watch(&table)).collect();
        self.save_rows(
            stem,
            "xlsx",
            rows,
            contents(async move |out, scratch| table::write_xlsx(out, &tables, scratch)),
        );
    }

    pub(super) fn save_svg(&mut self, stem: &str, drawing: Drawing) {
        self.save(stem, "svg", move |out| out.write_all(drawing.svg().as_bytes()));
    }

    pub(super) fn save_png(&mut self, stem: &str, drawing: Drawing) {
        self.save(stem, "png", move |out| out.write_all(&drawing.png().map_err(io::Error::other)?));
    }

    /// For work in a worker of its own, which tells how far it has come.
    pub(super) fn save_watched(
        &mut self,
        stem: &str,
        extension: &'static str,
        write: impl AsyncFnOnce(&mut dyn Write, &mut Watch) -> Result<(), Diagnostic> + Send + 'static,
    ) {
        const STEPS: usize = 1000;
        let (done, is_unwanted) = (Arc::<AtomicUsize>::default(), Arc::<AtomicBool>::default());
        let progress = Progress { all: STEPS, done: done.clone(), is_unwanted: Some(is_unwanted.clone()) };
        let mut watch = move |share: f64| {
            done.store((share * STEPS as f64) as usize, Relaxed);
            if is_unwanted.load(Relaxed) { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        };
        self.save_rows(
            stem,
            extension,
            progress,
            contents(async move |out, _| write(out, &mut watch).await.map_err(io::Error::other)),
        );
    }

    /// Once each frame. Gives a sentence about an export that has ended.
    pub fn show(&mut self, ctx: &Context, folder: Option<&Path>) -> Option<String> {
        if let Some(file) = self.wanted.take() {
            let chooser = self.chooser.get_or_insert_with(|| FileChooser::save(folder, &file.stem, file.extension));
            match chooser.show(ctx) {
                Outcome::Open => self.wanted = Some(file),
                Outcome::Dismissed => self.chooser = None,
                Outcome::Chosen(path) => {
                    self.chooser = None;
                    self.write(ctx, path, file);
                }
            }
        }
        let mut notice = None;
        self.under_way.retain(|job| match job.done.try_recv() {
            Ok(done) => {
                done.for_clipboard.into_iter().for_each(|text| ctx.copy_text(text));
                notice = Some(done.notice);
                ctx.request_repaint();
                false
            }
            Err(error) => error == TryRecvError::Empty,
        });
        self.show_progress(ctx);
        notice
    }

    fn show_progress(&self, ctx: &Context) {
        if self.unfinished().is_none() {
            return;
        }
        let area = Area::new(Id::unique("exports")).order(Order::Foreground);
        area.anchor(Align2::CENTER_BOTTOM, vec2(0.0, -16.0)).show(ctx, |ui| {
            for (name, rows) in self.under_way.iter().filter_map(|job| job.file.as_ref()) {
                Frame::popup(ui.style()).inner_margin(12).show(ui, |ui| rows.show(ui, name));
            }
        });
        ctx.request_repaint_after(BETWEEN_LOOKS);
    }
}

impl Runner {
    pub fn can_export(&self, command: ExportCommand) -> bool {
        match command {
            ExportCommand::Svg | ExportCommand::Png => true,
            ExportCommand::Still | ExportCommand::Film => !self.draft.has_errors(),
            ExportCommand::Workbook | ExportCommand::Page => self.current_results().is_some(),
        }
    }

    /// `name` is that of the model's file. What is saved is for paper, so it has the light theme.
    pub fn export(&mut self, command: ExportCommand, name: &str, picture: &Picture) {
        let stem = &Path::new(name).file_stem().unwrap_or_default().to_string_lossy();
        let (diagram, results) = (&self.level.diagram, self.current_results().cloned());
        let drawing = || match &results {
            Some(results) => Drawing::of_results(&self.level, picture, &results.outcome, &Theme::LIGHT),
            None => Drawing::of_model(diagram, picture, &Theme::LIGHT),
        };
        match (command, &results, Model::from_draft(self.draft.clone())) {
            (ExportCommand::Svg, ..) => self.exports.save_svg(stem, drawing()),
            (ExportCommand::Png, ..) => self.exports.save_png(stem, drawing()),
            (ExportCommand::Still, ..) => self.save_still(name, stem),
            (ExportCommand::Film, ..) => self.begin_recording(name),
            (ExportCommand::Workbook, Some(results), _) => {
                let tables = results.overview_table().into_iter().chain(results.outcome.tables_with_names());
                self.exports.save_xlsx(stem, tables.collect());
            }
            (ExportCommand::Page, Some(results), Ok(model)) => {
                let reseed = (self.reseed > 0).then(|| format!(", reseed {}", self.reseed));
                let edits = self.run.as_ref().filter(|run| run.has_edits).map(|_| ", with live edits");
                let title = format!("{name}{}{}", reseed.unwrap_or_default(), edits.unwrap_or_default());
                let of_top = || Picture::of(&model.top_level().diagram);
                let (picture, results) =
                    (if self.level.scope.is_none() { picture.clone() } else { of_top() }, results.clone());
                let (studio, worker, options) =
                    (self.studio(name, View::Scene, &Theme::LIGHT), self.worker.clone(), self.same_options());
                self.exports.save_watched(stem, "html", async move |out, watch| {
                    let scene =
                        if studio.has_places() { studio.early_still(&worker, options, watch).await.ok() } else { None };
                    let page = quisim_picture::page(&title, &model, (&picture, scene.as_ref()), &results.outcome, None);
                    out.write_all(page.as_bytes()).map_err(|error| Diagnostic::error(error.to_string()))
                });
            }
            (ExportCommand::Workbook | ExportCommand::Page, ..) => {}
        }
    }
}

#[cfg(test)]
impl Exports {
    /// Saves a workbook of ten rows, which stays at the fourth until the result is dropped.
    pub fn save_slowly(&mut self, ctx: &Context, path: PathBuf) -> impl Sized + use<> {
        let (arrive, arrived) = std::sync::mpsc::sync_channel(0);
        let slow = ResultTable::lazy("t", ["v"], 10, move |index| {
            if index == 3 {
                let _ = (arrive.send(()), arrive.send(()));
            }
            vec![1.0.into()]
        });
        self.save_xlsx("t", vec![slow]);
        let file = self.wanted.take().unwrap();
        self.write(ctx, path, file);
        arrived.recv().unwrap();
        arrived
    }
}
