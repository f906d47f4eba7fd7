//! Everything that the editor keeps, on disk or in the browser.

mod model_file;
mod recovery;
mod settings;

use std::path::{Path, PathBuf};

pub(crate) use model_file::ModelFile;
pub(crate) use recovery::{Orphan, Recovery, Work};
pub(crate) use settings::{Look, Settings};

/// Where settings and recovery copies go.
#[derive(Clone, Debug)]
pub struct Folders {
    pub(crate) settings: PathBuf,
    pub(crate) recovery: PathBuf,
}

impl Folders {
    pub fn under(folder: &Path) -> Self {
        Self { settings: folder.to_owned(), recovery: folder.join("recovery") }
    }

    /// The user's own, unless `QUISIM_HOME` names another.
    #[cfg(not(target_family = "wasm"))]
    pub(crate) fn of_user() -> Self {
        match (std::env::var_os("QUISIM_HOME"), directories::ProjectDirs::from("", "", "Quisim")) {
            (Some(folder), _) => Self::under(folder.as_ref()),
            (None, Some(user)) => {
                Self { settings: user.config_dir().to_owned(), recovery: user.data_local_dir().join("recovery") }
            }
            (None, None) => Self::under(&std::env::temp_dir().join("quisim")),
        }
    }
}
