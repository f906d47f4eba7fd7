//! Asks for a file: with the system's dialog or, where there is none, with a small one of our own.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use egui::{Context, Id, Key, ScrollArea, Sense, TextEdit, Ui};

use crate::picker::Outcome;
use crate::widgets::{self, Row};

/// rfd answers a missing dialog like Cancel, only faster than a person can.
const QUICKEST_CANCEL: Duration = Duration::from_millis(700);

pub(crate) struct Chooser {
    is_saving: bool,
    /// The first is added to a name that has none.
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

impl Chooser {
    pub fn open(folder: Option<&Path>, extension: &'static str) -> Self {
        Self::open_any(folder, &[extension])
    }

    pub fn open_any(folder: Option<&Path>, extensions: &[&'static str]) -> Self {
        let folder = folder.map(Path::to_owned).or_else(|| std::env::current_dir().ok()).unwrap_or_default();
        let (name, listing) = Default::default();
        Self {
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

    /// Call it every frame while the outcome is [`Outcome::Open`].
    pub fn show(&mut self, ctx: &Context) -> Outcome<PathBuf> {
        if self.is_new {
            if let Some(outcome) = self.ask_system(ctx) {
                return outcome;
            }
            self.enter(self.folder.clone());
        }
        let title = if self.is_saving { "Save as" } else { "Open a file" };
        let response = widgets::dialog(ctx, title, 520.0, |ui| self.contents(ui));
        if response.should_close() { Outcome::Dismissed } else { response.inner.map_or(Outcome::Open, Outcome::Chosen) }
    }

    fn ask_system(&self, ctx: &Context) -> Option<Outcome<PathBuf>> {
        ctx.data(|data| data.get_temp(Id::unique("system dialogs"))).filter(|&is_allowed: &bool| is_allowed)?;
        let filter = format!(".{} files", self.extensions.join(", ."));
        let dialog = rfd::FileDialog::new().set_directory(&self.folder).add_filter(filter, &self.extensions);
        let asked = Instant::now();
        match if self.is_saving { dialog.set_file_name(&self.name).save_file() } else { dialog.pick_file() } {
            Some(path) => {
                // The dialog has asked about replacing only the name as it was typed.
                let whole = self.with_extension(path.clone());
                Some(Outcome::Chosen(if self.is_saving && !whole.exists() { whole } else { path }))
            }
            None => (asked.elapsed() > QUICKEST_CANCEL).then_some(Outcome::Dismissed),
        }
    }

    fn with_extension(&self, path: PathBuf) -> PathBuf {
        if path.extension().is_some() { path } else { path.with_extension(self.extensions[0]) }
    }

    fn enter(&mut self, folder: PathBuf) {
        let entries = match fs::read_dir(&folder) {
            Ok(entries) => entries,
            Err(error) => return self.problem = Some(format!("Cannot look into {}: {error}.", folder.display())),
        };
        let is_wanted = |path: &PathBuf| {
            path.is_dir()
                || path
                    .extension()
                    .is_some_and(|extension| self.extensions.iter().any(|it| extension.eq_ignore_ascii_case(it)))
        };
        let paths = entries.flatten().map(|entry| entry.path()).filter(is_wanted);
        let named = paths.filter_map(|path| Some((path.file_name()?.to_str()?.to_owned(), path.is_dir())));
        self.listing = named.filter(|(name, _)| !name.starts_with('.')).collect();
        self.listing.sort_by_cached_key(|(name, is_folder)| (!is_folder, name.to_lowercase()));
        (self.folder, self.problem, self.doomed) = (folder, None, None);
    }

    fn contents(&mut self, ui: &mut Ui) -> Option<PathBuf> {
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
