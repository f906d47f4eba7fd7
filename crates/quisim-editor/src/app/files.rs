//! Opening, saving and closing, without ever losing work.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use egui::{Context, Event, ViewportCommand};
use quisim_core::declaration::Role;
use quisim_core::io::files::read_model;
use quisim_core::io::folder::Carried;
use quisim_core::io::parcel::{Parcel, Shared};

use super::Editor;
use super::centre::Centre;
use super::dialog::Dialog;
use super::intent::Intent;
use crate::canvas::Canvas;
use crate::document::session::Session;
use crate::document::storage::{ModelFile, Orphan, Recovery, Work};
use crate::platform::{self, IS_BROWSER};
use crate::widgets::file_chooser::FileChooser;

const EXTENSION: &str = "qml";
const NEW_MODEL: &str =
    "Steering { id: steering; duration: 10000; warmup: \"auto\"; replications: 10; seed: 1; x: 20; y: 20 }\n";
const NEW_NAME: &str = "untitled.qml";

#[derive(Default)]
pub(super) struct Files {
    pub name: String,
    file: Option<ModelFile>,
    /// The text that nobody would miss: what is on disk, or an untouched example.
    pub saved: Arc<str>,
    /// Data files that have no folder to be in.
    pub carried: Carried,
    /// They have come in a link, so the user has no other copy.
    pub owes_carried: bool,
    recovery: Option<Recovery>,
    may_be_stale: bool,
    /// The file has been deleted, so the editor holds the only copy.
    is_gone: bool,
    is_quitting: bool,
}

impl Files {
    pub fn path(&self) -> Option<&Path> {
        self.file.as_ref().map(ModelFile::path)
    }

    pub fn stem(&self) -> String {
        Path::new(&self.name).file_stem().unwrap_or_default().to_string_lossy().into_owned()
    }

    pub fn is_unsaved(&self, session: &Session) -> bool {
        !self.is_quitting && (self.is_gone || session.document.text() != &*self.saved)
    }

    pub fn keep_unsaved(&mut self, session: &mut Session) {
        let unsaved = self.is_unsaved(session).then(|| Work {
            text: session.document.draft().text.clone(),
            origin: self.path().map(Path::to_owned),
            name: self.name.clone(),
            carried: self.carried.clone(),
        });
        if let Some(recovery) = &mut self.recovery {
            recovery.keep(unsaved);
            if session.notice.is_none() {
                session.notice = recovery
                    .failure()
                    .map(|failure| format!("Save often: the recovery copy is not up to date: {}.", failure.message));
            }
        }
    }

    /// The file's text, if someone else has changed it.
    fn changed_on_disk(&self) -> Option<String> {
        read_model(self.path()?).ok().filter(|text| **text != *self.saved)
    }

    fn attach(&mut self, ctx: &Context, path: &Path, saved: &str) {
        // A page cannot get back to a file.
        self.file = (!IS_BROWSER).then(|| ModelFile::watch(path, waker(ctx)));
        self.name = path.file_name().unwrap_or_default().display().to_string();
        (self.saved, self.is_gone) = (saved.into(), false);
    }
}

fn waker(ctx: &Context) -> impl Fn() + Send + 'static {
    let ctx = ctx.clone();
    move || ctx.request_repaint()
}

impl Editor {
    pub(super) fn start(&mut self, ctx: &Context, path: Option<PathBuf>) {
        let first_example = quisim_examples::ALL.iter().find(|example| example.name == "mm1");
        self.carry_out(ctx, first_example.filter(|_| path.is_none()).map_or(Intent::New, Intent::Example));
        path.into_iter().for_each(|path| self.carry_out(ctx, Intent::Open(path)));
        let orphans = Orphan::find_all(&self.folders.recovery);
        if !orphans.is_empty() {
            self.dialog = Some(Dialog::Recover(orphans));
        }
        match Recovery::start(&self.folders.recovery, waker(ctx)) {
            Ok(recovery) => self.files.recovery = Some(recovery),
            Err(error) => {
                let folder = self.folders.recovery.display();
                self.session.notice = Some(format!("Save often: no recovery copy can be kept in {folder}: {error}."));
            }
        }
    }

    /// Asks first if an export or unsaved work would be lost.
    pub(super) fn request(&mut self, ctx: &Context, intent: Intent) {
        if matches!(intent, Intent::Quit) && self.runner.unfinished_file().is_some() {
            self.dialog = Some(Dialog::Exporting);
        } else {
            self.request_despite_exports(ctx, intent);
        }
    }

    pub(super) fn request_despite_exports(&mut self, ctx: &Context, intent: Intent) {
        if self.files.is_unsaved(&self.session) {
            self.dialog = Some(Dialog::Unsaved(intent));
        } else {
            self.carry_out(ctx, intent);
        }
    }

    pub(super) fn carry_out(&mut self, ctx: &Context, intent: Intent) {
        match intent {
            Intent::New => {
                self.load(NEW_NAME, NEW_MODEL, Carried::default());
                self.centre = Centre::Canvas;
            }
            Intent::AskToOpen => self.dialog = Some(Dialog::Open(FileChooser::open(self.folder(), EXTENSION))),
            Intent::Open(path) => match read_model(&path) {
                Ok(text) => {
                    self.load("", &text, Carried::default());
                    self.attach(ctx, &path, &text);
                }
                Err(error) => {
                    self.settings.recent.retain(|recent| *recent != path);
                    self.dialog = Some(Dialog::Failure("Not opened", error));
                }
            },
            Intent::OpenWith(model, belongings) => {
                self.carry_out(ctx, Intent::Open(model));
                for path in belongings {
                    // A failure leaves its dialog, which a later one must not replace.
                    if self.dialog.is_none() {
                        self.carry(&path);
                    }
                }
            }
            Intent::Example(example) => {
                self.load(&format!("{}.{EXTENSION}", example.name), example.text, Carried::default());
                self.centre = if example.is_dressed() { Centre::Scene } else { self.centre };
            }
            Intent::Link(Shared { parcel, presents }) => {
                self.load(&parcel.name, &parcel.text, parcel.files);
                let is_dressed =
                    self.session.document.draft().diagram.blocks.iter().any(|it| it.role() == Role::Scenery);
                (self.centre, self.files.owes_carried) =
                    (if is_dressed { Centre::Scene } else { Centre::Canvas }, true);
                self.presentation = presents.then(Default::default);
            }
            Intent::Quit => {
                self.files.is_quitting = true;
                self.files.keep_unsaved(&mut self.session);
                ctx.send_viewport_cmd(ViewportCommand::Close);
            }
        }
    }

    fn load(&mut self, name: &str, text: &str, carried: Carried) {
        self.session = Session::new(text);
        self.canvas = Canvas::default();
        self.scene = Default::default();
        self.runner.clear();
        self.study = Default::default();
        self.files = Files {
            name: if name.is_empty() { NEW_NAME } else { name }.to_owned(),
            carried,
            saved: text.into(),
            recovery: self.files.recovery.take(),
            ..Files::default()
        };
        self.permissions.forget_answers();
        self.read_data_files();
    }

    fn attach(&mut self, ctx: &Context, path: &Path, saved: &str) {
        self.files.attach(ctx, path, saved);
        self.files.path().into_iter().for_each(|path| self.settings.remember(path));
        self.read_data_files();
    }

    pub(super) fn read_data_files(&mut self) {
        self.runner.read_plans_again();
        let mut folder = self.permissions.folder(self.files.path().and_then(Path::parent));
        folder.carried = self.files.carried.clone();
        self.session.document.set_folder(folder);
    }

    pub(super) fn folder(&self) -> Option<&Path> {
        let path = self.files.path().or(self.settings.recent.first().map(PathBuf::as_path));
        path?.parent().filter(|folder| folder.is_dir())
    }

    pub(super) fn show_study(&mut self, ctx: &Context) {
        let folder = self.folder().map(Path::to_owned);
        self.study.windows(ctx, &mut self.session, &mut self.runner, folder.as_deref(), &self.files.name);
    }

    pub(super) fn show_exports(&mut self, ctx: &Context) {
        let folder = self.folder().map(Path::to_owned);
        self.runner.exports.style = self.settings.csv_style;
        self.session.notice = self.runner.exports.show(ctx, folder.as_deref()).or(self.session.notice.take());
    }

    /// `then` follows only if the model does get saved.
    pub(super) fn save(&mut self, ctx: &Context, then: Option<Intent>) {
        match (self.files.path().map(Path::to_owned), self.files.changed_on_disk()) {
            (None, _) => self.ask_where_to_save(then),
            (Some(_), Some(theirs)) => self.dialog = Some(Dialog::Conflict { theirs, is_saving: true, then }),
            (Some(path), None) => self.save_as(ctx, &path, then),
        }
    }

    pub(super) fn ask_where_to_save(&mut self, then: Option<Intent>) {
        self.dialog = Some(Dialog::SaveAs(self.where_to_save(), then));
    }

    pub(super) fn where_to_save(&self) -> FileChooser {
        FileChooser::save(self.folder(), &self.files.stem(), EXTENSION)
    }

    pub(super) fn save_as(&mut self, ctx: &Context, path: &Path, then: Option<Intent>) {
        let text = self.session.document.draft().text.clone();
        match self.save_with_carried(path, &text) {
            Ok(()) => {
                self.files.owes_carried = false;
                if !IS_BROWSER {
                    self.files.carried = Carried::default();
                }
                self.attach(ctx, path, &text);
                platform::keep_last_save(&Parcel {
                    name: self.files.name.clone(),
                    text,
                    files: self.files.carried.clone(),
                });
                then.into_iter().for_each(|intent| self.carry_out(ctx, intent));
            }
            Err(error) => self.dialog = Some(Dialog::Failure("Not saved", error)),
        }
    }

    pub(super) fn reopen_last_save(&mut self, ctx: &Context) {
        if let Some(parcel) = platform::last_save() {
            self.open_link(ctx, parcel.map(|parcel| Shared { parcel, presents: false }));
        }
    }

    /// Takes note of what is on disk now and, if asked, puts it into the editor as a step that can be undone.
    pub(super) fn accept_disk(&mut self, theirs: &str, reloads: bool) {
        self.files.saved = theirs.into();
        if reloads {
            self.session.document.begin_gesture();
            self.session.document.replace_text(theirs);
            self.session.document.begin_gesture();
        }
    }

    pub(super) fn recover(&mut self, ctx: &Context, orphan: Orphan) {
        let Work { text, origin, name, carried } = &orphan.work;
        self.load(name, text, carried.clone());
        (self.files.saved, self.files.owes_carried, self.presentation) = ("".into(), true, None);
        if let Some(origin) = origin {
            self.attach(ctx, origin, &read_model(origin).unwrap_or_default());
        }
        self.files.recovery = Some(Recovery::adopt(orphan, waker(ctx)));
    }

    pub(super) fn watch_files(&mut self, ctx: &Context) {
        if let Some(file) = &self.files.file {
            file.watch_data(self.session.document.draft().file_names());
        }
        self.files.may_be_stale |= self.files.file.as_ref().is_some_and(ModelFile::take_touched)
            || ctx.input(|input| input.events.contains(&Event::WindowFocused(true)));
        if self.dialog.is_some() || self.study.is_asking() {
            return;
        }
        let dropped =
            ctx.input(|input| Vec::from_iter(input.raw.dropped_files.iter().map(|file| file.path().to_owned())));
        if !dropped.is_empty() {
            self.take_dropped(ctx, dropped);
        } else if std::mem::take(&mut self.files.may_be_stale) && !IS_BROWSER {
            self.follow_disk();
        }
    }

    fn follow_disk(&mut self) {
        self.read_data_files();
        self.files.is_gone = self.files.path().is_some_and(|path| !path.exists());
        let Some(theirs) = self.files.changed_on_disk() else { return };
        if self.files.is_unsaved(&self.session) && theirs != self.text() {
            self.dialog = Some(Dialog::Conflict { theirs, is_saving: false, then: None });
        } else {
            self.accept_disk(&theirs, true);
            self.session.notice = Some(format!("{} changed on disk and has been reloaded.", self.files.name));
        }
    }

    pub(super) fn guard_closing(&mut self, ctx: &Context) {
        let is_exporting = !self.files.is_quitting && self.runner.unfinished_file().is_some();
        if ctx.input(|input| input.viewport().close_requested())
            && (is_exporting || self.files.is_unsaved(&self.session))
        {
            ctx.send_viewport_cmd(ViewportCommand::CancelClose);
            ctx.send_viewport_cmd(ViewportCommand::Minimized(false));
            self.request(ctx, Intent::Quit);
        }
    }
}
