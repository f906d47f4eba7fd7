//! Which files a model may read: those in its own folder or below, and what its user allows besides.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::base::diagnostic::Diagnostic;
use crate::host::{self, Refusal};

/// Where a model's files are. The default is for a model that has no folder, and reads nothing.
///
/// Paths are kept as `OsString`, which can be serialised even if it is not UTF-8.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Folder {
    own: Option<OsString>,
    /// The files and folders that may be read besides.
    allowed: Vec<OsString>,
    /// How the user can allow a file, in the front end's words.
    how_to_allow: Option<String>,
}

impl Folder {
    /// An empty path is the working directory.
    pub fn new(own: Option<&Path>, allowed: &[PathBuf], how_to_allow: &str) -> Self {
        let allowed = allowed.iter().map(OsString::from).collect();
        Self { own: own.map(OsString::from), allowed, how_to_allow: Some(how_to_allow.to_owned()) }
    }

    /// The file that a model means by `name`, if it exists and may be read. The error is the same for every file
    /// outside, so that a model cannot find out what is there.
    pub fn locate(&self, name: &str) -> Result<PathBuf, Diagnostic> {
        let Some(path) = self.path_of(name) else {
            let error = Diagnostic::error(format!("the model has no folder in which to look for {name}"));
            let is_library = self.how_to_allow.is_none();
            return Err(error.help(if is_library { "use Model::load_in" } else { "save the model beside that file" }));
        };
        match self.admit(&path) {
            Ok(()) => Ok(path),
            Err(Refusal::Unreadable(error)) => {
                Err(Diagnostic::error(format!("cannot read {}: {error}", path.display())))
            }
            Err(Refusal::Outside(_)) => {
                let other_way = self.how_to_allow.as_ref().map(|how| format!(", or {how}")).unwrap_or_default();
                let error = Diagnostic::error(format!("{name} leads outside the model's folder"));
                Err(error.help(format!("keep the file itself beside the model{other_way}")))
            }
        }
    }

    /// What the user would have to allow for `name` to be read, if that is the obstacle.
    pub fn forbidden(&self, name: &str) -> Option<PathBuf> {
        match self.admit(&self.path_of(name)?) {
            Err(Refusal::Outside(path)) => Some(path),
            _ => None,
        }
    }

    fn path_of(&self, name: &str) -> Option<PathBuf> {
        match &self.own {
            Some(own) => Some(Path::new(own).join(name)),
            None => Path::new(name).is_absolute().then(|| name.into()),
        }
    }

    fn admit(&self, path: &Path) -> Result<(), Refusal> {
        let roots: Vec<&Path> = self.own.iter().chain(&self.allowed).map(Path::new).collect();
        host::current().admit(path, &roots)
    }
}
