//! Data files and floor plans that the editor holds in memory: those from a link, and those given to a page.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use egui::Context;
use quisim_core::Diagnostic;
use quisim_core::io::folder::Folder;
use quisim_core::io::parcel::{PICTURE_EXTENSIONS, Parcel, has_extension, is_portable};
use quisim_core::io::{data, files};

use super::Editor;
use super::centre::Centre;
use super::dialog::Dialog;
use super::intent::Intent;
use crate::platform::{self, IS_BROWSER};

impl Editor {
    /// On the desktop a model finds its files by itself, so only a model is taken.
    pub(super) fn take_dropped(&mut self, ctx: &Context, paths: Vec<PathBuf>) {
        let kinds = [data::EXTENSIONS, PICTURE_EXTENSIONS].concat();
        let (belongings, models): (Vec<_>, Vec<_>) =
            paths.into_iter().partition(|path| IS_BROWSER && has_extension(&path.to_string_lossy(), &kinds));
        if let Some(model) = models.into_iter().next() {
            return self.request(ctx, Intent::OpenWith(model, belongings));
        }
        for path in belongings {
            if self.carry(&path) {
                self.put_to_use(&path.to_string_lossy());
            }
        }
    }

    /// Keeps a file that has been given to the page, and tells whether that has worked.
    pub(super) fn carry(&mut self, path: &Path) -> bool {
        let mut folder = Folder::default();
        folder.carried = self.files.carried.clone();
        let gathered = files::read(path, data::DATA_MEGABYTES).and_then(|bytes| {
            Arc::make_mut(&mut folder.carried).insert(path.to_string_lossy().into_owned(), bytes.into());
            // A file from a link is known by its folder too, and has to give way as well.
            let others =
                folder.carried.keys().filter(|name| Path::new(name) == path || !Path::new(name).ends_with(path));
            Parcel::gather("", &"".into(), (&folder, others.map(|name| name.as_str().into())))
        });
        match gathered {
            Ok(parcel) => {
                self.files.carried = parcel.files;
                self.read_data_files();
            }
            Err(error) => self.dialog = Some(Dialog::Failure("Not added", error)),
        }
        self.dialog.is_none()
    }

    fn put_to_use(&mut self, name: &str) {
        let is_named = self.session.document.draft().file_names().any(|own| Path::new(&*own).ends_with(name));
        self.session.notice = Some(if is_named {
            format!("The model now has {name}.")
        } else if has_extension(name, PICTURE_EXTENSIONS) {
            self.scene.sync(&self.session, &self.runner);
            self.scene.add_plan(&mut self.session, name);
            self.centre = if self.centre == Centre::Canvas { Centre::Scene } else { self.centre };
            format!("{name} is added as a floor plan.")
        } else {
            format!("{name} is added. A Table reads it once you give that name as its file.")
        });
    }

    /// Saves the files from a link that the model reads. None of the user's own is replaced.
    pub(super) fn save_carried_beside(&self, model: &Path) -> Result<(), Diagnostic> {
        let (draft, folder) = (self.session.document.draft(), model.parent().unwrap_or(model));
        let names = draft.file_names().filter(|name| self.files.owes_carried && is_portable(name));
        let mut missing = Vec::new();
        for (name, bytes) in draft.folder.carrying_only(names).carried.iter() {
            let path = folder.join(name);
            if fs::symlink_metadata(&path).is_err() {
                missing.push((path, bytes.clone()));
            } else if !files::read(&path, data::DATA_MEGABYTES).is_ok_and(|there| *there == **bytes) {
                let cause = format!("cannot save the model's {name}, since {} is another file", path.display());
                return Err(Diagnostic::error(cause).help("choose another folder"));
            }
        }
        missing.into_iter().try_for_each(|(path, bytes)| {
            // Without its folder the file cannot be written, and that says why.
            _ = path.parent().map(fs::create_dir_all);
            platform::write(if IS_BROWSER { path.file_name().unwrap_or_default().as_ref() } else { &path }, &bytes)
        })
    }
}
