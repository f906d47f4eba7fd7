//! Data files and floor plans that the editor holds in memory: those from a link, and those given to a page.

use std::collections::BTreeSet;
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
            if let Some(name) = self.carry(&path) {
                self.put_to_use(&name);
            }
        }
    }

    /// Keeps a file that has been given to the page. Gives the name under which it is kept, if that has worked.
    pub(super) fn carry(&mut self, path: &Path) -> Option<String> {
        let mut folder = Folder::default();
        folder.carried = self.files.carried.clone();
        let gathered = name_in_model(self.session.document.draft().file_names(), path).and_then(|name| {
            Arc::make_mut(&mut folder.carried).insert(name.clone(), files::read(path, data::DATA_MEGABYTES)?.into());
            Ok((name, Parcel::gather("", &"".into(), (&folder, folder.carried.keys().map(|it| it.as_str().into())))?))
        });
        let (name, parcel) = gathered.map_err(|error| self.dialog = Some(Dialog::Failure("Not added", error))).ok()?;
        self.files.carried = parcel.files;
        self.read_data_files();
        Some(name)
    }

    fn put_to_use(&mut self, name: &str) {
        let is_named = self.session.document.draft().file_names().any(|own| *own == *name);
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

    /// Saves the text, and beside it the files from a link that the model reads.
    pub(super) fn save_with_carried(&mut self, model: &Path, text: &str) -> Result<(), Diagnostic> {
        let (draft, folder) = (self.session.document.draft(), model.parent().unwrap_or(model));
        let owed = draft.folder.carrying_only(draft.file_names().filter(|_| self.files.owes_carried)).carried;
        let mut missing = Vec::new();
        for (name, bytes) in owed.iter() {
            if IS_BROWSER || needs_writing(folder, name, bytes)? {
                missing.push((name.as_str(), bytes));
            }
        }
        // A browser may hold back every download but the first.
        platform::write(model, text.as_bytes())?;
        for (name, bytes) in &missing {
            let path = if IS_BROWSER { bare(name).into() } else { folder.join(name) };
            // Without its folder the file cannot be written, and that says why.
            _ = path.parent().map(fs::create_dir_all);
            platform::write(&path, bytes)?;
        }
        if !missing.is_empty() {
            let names = Vec::from_iter(missing.iter().map(|(name, _)| *name));
            self.session.notice = Some(format!("Saved with {}.", super::sharing::named_or_counted(&names)));
        }
        Ok(())
    }
}

fn bare(name: &str) -> &str {
    name.rsplit(['/', '\\']).next().unwrap_or(name)
}

/// A dropped file has lost its folder, which the model's name for it may have.
fn name_in_model(names: impl Iterator<Item = Arc<str>>, dropped: &Path) -> Result<String, Diagnostic> {
    let dropped = dropped.to_string_lossy();
    let fitting = BTreeSet::from_iter(names.filter(|name| bare(name) == dropped && is_portable(name)));
    match Vec::from_iter(fitting).as_slice() {
        [] => Ok(dropped.into_owned()),
        [name] => Ok(name.to_string()),
        [one, other, ..] => Err(Diagnostic::error(format!("{dropped} could be the model's {one} or its {other}"))
            .help("give those files different names, on the disk and in the model")),
    }
}

/// A stranger has chosen the name, so it may neither replace a file nor lead into a folder that is already there.
fn needs_writing(folder: &Path, name: &str, bytes: &[u8]) -> Result<bool, Diagnostic> {
    let first = name.split(['/', '\\']).find(|part| *part != ".").unwrap_or(name);
    if fs::symlink_metadata(folder.join(first)).is_err() {
        Ok(true)
    } else if files::read(&folder.join(name), data::DATA_MEGABYTES).is_ok_and(|there| *there == *bytes) {
        Ok(false)
    } else {
        let cause = format!("cannot save the model's {name}, since {} is already there", folder.join(first).display());
        Err(Diagnostic::error(cause).help("choose another folder"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_dropped_file_takes_the_one_name_that_fits() {
        let name = |names: &[&str]| name_in_model(names.iter().map(|&name| name.into()), "rates.csv".as_ref()).ok();
        assert_eq!(name(&["other.csv", "../rates.csv"]).as_deref(), Some("rates.csv"));
        assert_eq!(name(&["data/rates.csv", "data/rates.csv"]).as_deref(), Some("data/rates.csv"));
        assert_eq!(name(&["2023/rates.csv", "2024/rates.csv"]), None);
    }

    #[test]
    fn a_link_puts_nothing_into_a_folder_of_the_user() {
        let home = tempfile::tempdir().unwrap();
        fs::create_dir(home.path().join("start")).unwrap();
        assert!(needs_writing(home.path(), "./start/macro.xlsm", b"").is_err());
        assert!(needs_writing(home.path(), "data/rates.csv", b"").unwrap());
    }
}
