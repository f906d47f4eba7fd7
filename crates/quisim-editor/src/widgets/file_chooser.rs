//! Asks for a file: with the system's dialog or with a small one of our own.
//!
//! On Linux a system dialog that is missing or fails answers just as one that was cancelled. So whenever it gives no
//! file, ours follows.

use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, TryRecvError};
use std::{fs, thread};

use egui::{Context, Id, Key, ScrollArea, Sense, TextEdit, Ui};

use crate::widgets::quick_list::Outcome;
use crate::widgets::{self, Row};

/// These systems always have a dialog, so there no file means Cancel.
const IS_CANCEL_CERTAIN: bool = cfg!(any(windows, target_os = "macos"));

enum Step {
    Unopened,
    /// The system's dialog is open on a thread of its own.
    System(Receiver<Option<PathBuf>>),
    Own,
    /// Ours, after the system's has failed or was cancelled.
    Fallback,
}

pub(crate) struct FileChooser {
    step: Step,
    is_saving: bool,
    /// The first is added to a name that ends in none of them.
    extensions: Vec<&'static str>,
    folder: PathBuf,
    name: String,
    /// Names in the folder, each with whether it is a folder itself.
    listing: Vec<(String, bool)>,
    problem: Option<String>,
    /// The existing file that a second confirmation replaces.
    doomed: Option<PathBuf>,
    is_new: bool,
}

/// Whether choosers try the system's dialog first.
pub(crate) fn allow_system_dialogs(ctx: &Context, is_allowed: bool) {
    ctx.data_mut(|data| data.insert_temp(Id::unique("system dialogs"), is_allowed));
}

impl FileChooser {
    pub fn open(folder: Option<&Path>, extension: &'static str) -> Self {
        Self::open_any(folder, &[extension])
    }

    pub fn open_any(folder: Option<&Path>, extensions: &[&'static str]) -> Self {
        let folder = folder.map(Path::to_owned).or_else(|| std::env::current_dir().ok()).unwrap_or_default();
        let (name, listing) = Default::default();
        Self {
            step: Step::Unopened,
            is_saving: false,
            extensions: extensions.to_vec(),
            folder,
            name,
            listing,
            problem: None,
            doomed: None,
            is_new: true,
        }
    }

    /// `stem` is the proposed name without its extension.
    pub fn save(folder: Option<&Path>, stem: &str, extension: &'static str) -> Self {
        Self { is_saving: true, name: format!("{stem}.{extension}"), ..Self::open(folder, extension) }
    }

    /// For a file whose name matters, which a browser would not ask for.
    pub fn asking_for_name(self) -> Self {
        self
    }

    /// Call it every frame while the outcome is [`Outcome::Open`].
    pub fn show(&mut self, ctx: &Context) -> Outcome<PathBuf> {
        if matches!(self.step, Step::Unopened) {
            match self.open_system_dialog(ctx) {
                Some(answer) => self.step = Step::System(answer),
                None => self.open_own_dialog(Step::Own),
            }
        }
        if let Step::System(answer) = &self.step {
            match answer.try_recv() {
                Err(TryRecvError::Empty) => return self.wait_for_system(ctx),
                Ok(None) if IS_CANCEL_CERTAIN => return Outcome::Dismissed,
                Ok(None) | Err(TryRecvError::Disconnected) => self.open_own_dialog(Step::Fallback),
                Ok(Some(path)) => {
                    if let Some(path) = self.accept_from_system(path) {
                        return Outcome::Chosen(path);
                    }
                }
            }
        }
        let title = if self.is_saving { "Save as" } else { "Open a file" };
        let response = widgets::dialog(ctx, title, 520.0, |ui| self.contents(ui));
        if response.should_close() { Outcome::Dismissed } else { response.inner.map_or(Outcome::Open, Outcome::Chosen) }
    }

    fn open_system_dialog(&self, ctx: &Context) -> Option<Receiver<Option<PathBuf>>> {
        ctx.data(|data| data.get_temp(Id::unique("system dialogs"))).filter(|&is_allowed: &bool| is_allowed)?;
        let filter = format!(".{} files", self.extensions.join(", ."));
        let dialog = rfd::FileDialog::new().set_directory(&self.folder).add_filter(filter, &self.extensions);
        let (ctx, name, (sender, answer)) = (ctx.clone(), self.is_saving.then(|| self.name.clone()), mpsc::channel());
        let ask = move || {
            let path = match name {
                Some(name) => dialog.set_file_name(name).save_file(),
                None => dialog.pick_file(),
            };
            sender.send(path).map(|()| ctx.request_repaint())
        };
        thread::Builder::new().spawn(ask).ok().map(|_| answer)
    }

    fn open_own_dialog(&mut self, step: Step) {
        self.step = step;
        self.enter(self.folder.clone());
    }

    /// Offers a way out, as the system's dialog may never appear.
    fn wait_for_system(&mut self, ctx: &Context) -> Outcome<PathBuf> {
        let response = widgets::dialog(ctx, "Choose a file", 420.0, |ui| {
            ui.label("Choose it in your system's dialog, or here if that does not appear.");
            widgets::answers(ui, &["Choose here", "Cancel"])
        });
        if response.inner == Some(0) {
            self.open_own_dialog(Step::Own);
            ctx.request_repaint();
        }
        if response.should_close() || response.inner == Some(1) { Outcome::Dismissed } else { Outcome::Open }
    }

    /// The system has asked about replacing only the name as it was typed, so ours may have to ask again.
    fn accept_from_system(&mut self, typed: PathBuf) -> Option<PathBuf> {
        if !self.is_saving || self.is_wanted(&typed) {
            return Some(typed);
        }
        let path = self.with_extension(typed);
        if !path.exists() {
            return Some(path);
        }
        self.folder = path.parent().unwrap_or(&self.folder).to_owned();
        self.name = path.file_name().unwrap_or_default().display().to_string();
        self.open_own_dialog(Step::Own);
        self.confirm()
    }

    fn is_wanted(&self, path: &Path) -> bool {
        path.extension().is_some_and(|extension| self.extensions.iter().any(|it| extension.eq_ignore_ascii_case(it)))
    }

    /// What follows a dot need not be an extension, as in "load 0.8".
    fn with_extension(&self, path: PathBuf) -> PathBuf {
        if self.is_wanted(&path) { path } else { path.with_added_extension(self.extensions[0]) }
    }

    fn enter(&mut self, folder: PathBuf) {
        let entries = match fs::read_dir(&folder) {
            Ok(entries) => entries,
            Err(error) => return self.problem = Some(format!("Cannot look into {}: {error}.", folder.display())),
        };
        let paths = entries.flatten().map(|entry| entry.path()).filter(|path| path.is_dir() || self.is_wanted(path));
        let named = paths.filter_map(|path| Some((path.file_name()?.to_str()?.to_owned(), path.is_dir())));
        self.listing = named.filter(|(name, _)| !name.starts_with('.')).collect();
        self.listing.sort_by_cached_key(|(name, is_folder)| (!is_folder, name.to_lowercase()));
        (self.folder, self.problem, self.doomed) = (folder, None, None);
    }

    fn contents(&mut self, ui: &mut Ui) -> Option<PathBuf> {
        if matches!(self.step, Step::Fallback) {
            widgets::note(ui, "No file came from a system dialog. Choose one here, or cancel.");
        }
        ui.horizontal(|ui| {
            let parent = self.folder.parent().map(Path::to_owned);
            if ui.add_enabled(parent.is_some(), egui::Button::new("Up")).clicked() {
                self.enter(parent.unwrap_or_default());
            }
            ui.add(egui::Label::new(self.folder.display().to_string()).truncate());
        });
        let mut is_confirmed = self.list(ui);
        let name = TextEdit::singleline(&mut self.name).hint_text("A file name or a whole path");
        let field = ui.add(widgets::field(name)).accessible_name("File name");
        is_confirmed |= field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
        if field.changed() {
            (self.problem, self.doomed) = (None, None);
        }
        if !ui.is_sizing_pass() && std::mem::take(&mut self.is_new) || is_confirmed {
            field.request_focus();
            widgets::select_all(ui.ctx(), field.id, &self.name);
        }
        if let Some(problem) = &self.problem {
            ui.colored_label(ui.visuals().error_fg_color, problem);
        }
        let verb = match (self.is_saving, &self.doomed) {
            (false, _) => "Open",
            (true, None) => "Save",
            (true, Some(_)) => "Replace",
        };
        match widgets::answers(ui, &[verb, "Cancel"]) {
            Some(0) => is_confirmed = true,
            Some(_) => ui.close(),
            None => {}
        }
        if is_confirmed { self.confirm() } else { None }
    }

    /// Tells whether a file was double-clicked.
    fn list(&mut self, ui: &mut Ui) -> bool {
        let mut clicked = None;
        widgets::well(ui).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            let height = (ui.ctx().content_rect().height() - 260.0).clamp(60.0, 280.0);
            let list = ScrollArea::vertical().auto_shrink(false).min_scrolled_height(height).max_height(height);
            list.show_rows(ui, widgets::ROW_HEIGHT, self.listing.len(), |ui, rows| {
                for (name, is_folder) in &self.listing[rows] {
                    let shortcut = if *is_folder { "folder" } else { "" };
                    let row = Row { icon: None, title: name, detail: "", shortcut, is_current: *name == self.name };
                    let response = row.show(ui, Sense::click());
                    if response.clicked() {
                        clicked = Some((name.clone(), *is_folder, response.double_clicked()));
                    }
                }
            });
        });
        match clicked {
            Some((name, true, false)) => self.enter(self.folder.join(name)),
            Some((name, false, is_double)) => {
                let is_confirmed = is_double && name == self.name;
                (self.name, self.problem, self.doomed) = (name, None, None);
                return is_confirmed;
            }
            _ => {}
        }
        false
    }

    fn confirm(&mut self) -> Option<PathBuf> {
        let typed = self.folder.join(self.name.trim());
        if typed.is_dir() {
            self.name.clear();
            self.enter(typed);
            return None;
        }
        let path = if !self.is_saving && typed.exists() { typed } else { self.with_extension(typed) };
        self.problem = match (self.is_saving, path.exists()) {
            (false, false) => Some(format!("There is no file {}.", path.display())),
            (true, true) if self.doomed.replace(path.clone()).as_ref() != Some(&path) => {
                Some(format!("{} exists already. Replace it?", path.display()))
            }
            _ => return Some(path),
        };
        None
    }
}

#[cfg(test)]
mod tests {
    use std::sync::mpsc::Sender;

    use egui_kittest::Harness;
    use egui_kittest::kittest::Queryable;

    use super::*;

    type Window = Harness<'static, (FileChooser, Option<PathBuf>)>;

    /// A window that saves `model.qml`, and the way for the system's dialog to answer it.
    fn waiting(folder: &Path) -> (Window, Sender<Option<PathBuf>>) {
        let (system, answer) = mpsc::channel();
        let chooser = FileChooser { step: Step::System(answer), ..FileChooser::save(Some(folder), "model", "qml") };
        let show = |ui: &mut Ui, (chooser, chosen): &mut (FileChooser, Option<PathBuf>)| {
            // Fonts take effect from the next frame on.
            if ui.ctx().cumulative_pass_nr() == 0 {
                crate::widgets::style::install(ui.ctx());
            } else if chosen.is_none() {
                match chooser.show(ui.ctx()) {
                    Outcome::Chosen(path) => *chosen = Some(path),
                    Outcome::Dismissed => panic!("nobody has cancelled"),
                    Outcome::Open => {}
                }
            }
        };
        (Harness::new_ui_state(show, (chooser, None)), system)
    }

    fn click(window: &mut Window, button: &str) -> Option<PathBuf> {
        window.run_steps(3);
        window.get_by_label(button).click();
        window.run_steps(3);
        window.state().1.clone()
    }

    #[test]
    fn saving_is_possible_while_the_system_does_not_answer() {
        let folder = tempfile::tempdir().unwrap();
        let (mut window, _system) = waiting(folder.path());
        assert_eq!(click(&mut window, "Choose here"), None);
        assert_eq!(click(&mut window, "Save"), Some(folder.path().join("model.qml")));
    }

    #[cfg(target_os = "linux")]
    #[test]
    fn a_system_dialog_that_gives_nothing_is_followed_by_our_own() {
        let folder = tempfile::tempdir().unwrap();
        let (mut window, system) = waiting(folder.path());
        window.run_steps(100);
        system.send(None).unwrap();
        assert_eq!(click(&mut window, "Save"), Some(folder.path().join("model.qml")));
    }

    #[test]
    fn a_name_from_the_system_gets_its_extension_and_replaces_nothing_unasked() {
        let folder = tempfile::tempdir().unwrap();
        let answered = |name: &str| {
            let (mut window, system) = waiting(folder.path());
            system.send(Some(folder.path().join(name))).unwrap();
            window.run_steps(1);
            window
        };
        let whole = folder.path().join("load 0.8.qml");
        assert_eq!(answered("load 0.8").state().1, Some(whole.clone()));
        assert_eq!(answered("a.QML").state().1, Some(folder.path().join("a.QML")));
        fs::write(&whole, "").unwrap();
        assert_eq!(answered("load 0.8.qml").state().1, Some(whole.clone()));
        assert_eq!(click(&mut answered("load 0.8"), "Replace"), Some(whole));
    }
}
