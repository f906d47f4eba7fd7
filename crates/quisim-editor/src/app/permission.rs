//! Asks the user before a model reads a file outside its folder.

use std::path::{Component, Path, PathBuf, Prefix};
use std::sync::{Arc, Weak};

use egui::{Frame, Label, Margin, Panel, Ui};
use quisim_core::io::folder::Folder;
use quisim_core::model::Draft;

use super::Editor;
use crate::widgets::paint::color;
use crate::widgets::style;

const HOW_TO_ALLOW: &str = "allow it when the window asks, as it does whenever the model is opened";

#[derive(Default)]
pub(super) struct Permissions {
    /// The folders that the command line allows for every model.
    standing: Vec<PathBuf>,
    /// The answers hold until another model is opened.
    allowed: Vec<PathBuf>,
    denied: Vec<PathBuf>,
    /// What this draft wants to read and may not.
    wanted: (Weak<Draft>, Vec<PathBuf>),
}

impl Permissions {
    pub fn forget_answers(&mut self) {
        (self.allowed, self.denied) = (Vec::new(), Vec::new());
    }

    pub fn folder(&self, own: Option<&Path>) -> Folder {
        Folder::new(own, &[&self.standing[..], &self.allowed].concat(), HOW_TO_ALLOW)
    }

    fn question(&mut self, draft: &Arc<Draft>) -> Option<PathBuf> {
        if self.wanted.0.as_ptr() != Arc::as_ptr(draft) {
            // A yes to a folder that poses as a file would open all that is in it.
            let files = draft.forbidden_files().into_iter().filter(|file| is_on_server(file) || !file.is_dir());
            self.wanted = (Arc::downgrade(draft), files.collect());
        }
        self.wanted.1.iter().find(|file| !self.denied.contains(file) && !self.allowed.contains(file)).cloned()
    }
}

/// Windows sends the user's login to any server that a path names, so none is looked at before a yes.
fn is_on_server(path: &Path) -> bool {
    matches!(path.components().next(), Some(Component::Prefix(prefix))
        if !matches!(prefix.kind(), Prefix::Disk(_) | Prefix::VerbatimDisk(_)))
}

/// Without the prefix that Windows gives a real path.
fn shown(real: &Path) -> String {
    let text = real.display().to_string();
    let on_server = text.strip_prefix(r"\\?\UNC\").map(|rest| format!(r"\\{rest}"));
    on_server.unwrap_or_else(|| text.trim_start_matches(r"\\?\").to_owned())
}

impl Editor {
    /// Lets every model read the files in these folders.
    pub fn allow_reading(&mut self, folders: Vec<PathBuf>) {
        self.permissions.standing = folders;
        self.read_data_files();
    }

    /// A bar, since a dialog would interrupt the typing of a path, and take a stray Enter for a yes.
    pub(super) fn ask_for_permission(&mut self, ui: &mut Ui) {
        let Some(file) = self.permissions.question(self.session.document.draft()) else { return };
        // A link or `..` must not disguise the file.
        let real =
            if is_on_server(&file) { file.clone() } else { file.canonicalize().unwrap_or_else(|_| file.clone()) };
        let frame = Frame::new().fill(color(style::theme(ui.ctx()).accent_fill)).inner_margin(Margin::symmetric(14, 8));
        Panel::top("permission").frame(frame).resizable(false).show(ui, |ui| {
            let question = format!(
                "May this model read {}? That is outside its folder, and the model could show what it finds there.",
                shown(&real)
            );
            ui.add(Label::new(question).wrap());
            ui.horizontal(|ui| {
                let mut granted = ui.button("Allow this file").clicked().then(|| vec![file.clone()]);
                if let Some(folder) = real.parent()
                    && ui.button("Allow its whole folder").on_hover_text(shown(folder)).clicked()
                {
                    // On Windows the real path has a prefix that the model's paths lack.
                    let as_written = file.parent().filter(|it| it.canonicalize().is_ok_and(|it| it == folder));
                    granted = Some([&file, folder].into_iter().chain(as_written).map(Path::to_owned).collect());
                }
                if ui.button("Don't allow").clicked() || granted.is_some() && file.is_dir() {
                    self.permissions.denied.push(file);
                } else if let Some(granted) = granted {
                    self.permissions.allowed.extend(granted);
                    self.read_data_files();
                }
            });
        });
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn paths_of_windows_are_shown_plainly_and_servers_are_known() {
        assert_eq!(shown(Path::new(r"\\?\C:\data")), r"C:\data");
        assert_eq!(shown(Path::new(r"\\?\UNC\server\data")), r"\\server\data");
        assert_eq!(is_on_server(Path::new("//server/data/a.csv")), cfg!(windows));
        assert!(!is_on_server(Path::new(r"\\?\C:\data")) && !is_on_server(Path::new(r"C:\data")));
    }
}
