//! Which files a model may read: those in its own folder or below, what its user allows besides, and those that it
//! carries along.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::files;
use crate::base::diagnostic::Diagnostic;
use crate::host::{self, Refusal};

/// A path in a form that can be serialised even if it is not UTF-8.
#[cfg(not(target_family = "wasm"))]
pub type SendablePath = std::ffi::OsString;
#[cfg(target_family = "wasm")]
pub type SendablePath = PathBuf;

/// Files that are in memory, by their names. They have come in a link, or have been dropped on a page.
pub type Carried = Arc<BTreeMap<String, Arc<[u8]>>>;

/// Where a model's files are. The default is for a model that has no folder, and reads nothing.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Folder {
    own: Option<SendablePath>,
    /// The files and folders that may be read besides.
    allowed: Vec<SendablePath>,
    /// How the user can allow a file, in the front end's words.
    how_to_allow: Option<String>,
    /// These hide files of the same name.
    pub carried: Carried,
}

/// A file that a model may read.
pub struct Located {
    pub path: PathBuf,
    carried: Option<Arc<[u8]>>,
}

impl Located {
    pub fn on_disk(&self) -> Option<&Path> {
        self.carried.is_none().then_some(&self.path)
    }

    pub fn read(&self, most_megabytes: u64) -> Result<Arc<[u8]>, Diagnostic> {
        match &self.carried {
            Some(bytes) => files::within_limit(&self.path, bytes.clone(), most_megabytes),
            None => files::read(&self.path, most_megabytes).map(Arc::from),
        }
    }
}

impl Folder {
    /// An empty path is the working directory.
    pub fn new(own: Option<&Path>, allowed: &[PathBuf], how_to_allow: &str) -> Self {
        let allowed = allowed.iter().map(SendablePath::from).collect();
        let (own, how_to_allow) = (own.map(SendablePath::from), Some(how_to_allow.to_owned()));
        Self { own, allowed, how_to_allow, carried: Carried::default() }
    }

    /// The file that a model means by `name`, if it exists and may be read. The error is the same for every file
    /// outside, so that a model cannot find out what is there.
    pub fn locate(&self, name: &str) -> Result<Located, Diagnostic> {
        if let Some(bytes) = self.carried.get(name) {
            return Ok(Located { path: name.into(), carried: Some(bytes.clone()) });
        } else if cfg!(target_family = "wasm") {
            return Err(
                Diagnostic::error(format!("the model lacks its file {name}")).help("drop that file on the page")
            );
        }
        let Some(path) = self.path_of(name) else {
            let error = Diagnostic::error(format!("the model has no folder in which to look for {name}"));
            let is_library = self.how_to_allow.is_none();
            return Err(error.help(if is_library { "use Model::load_in" } else { "save the model beside that file" }));
        };
        match self.admit(&path) {
            Ok(()) => Ok(Located { path, carried: None }),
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
        match self.admit(&self.path_of(name).filter(|_| !self.carried.contains_key(name))?) {
            Err(Refusal::Outside(path)) => Some(path),
            _ => None,
        }
    }

    /// The same folder, carrying only the files with these names.
    pub fn carrying_only(&self, names: impl Iterator<Item = Arc<str>>) -> Self {
        let carried = names.filter_map(|name| Some((name.to_string(), self.carried.get(&*name)?.clone())));
        Self { carried: Arc::new(carried.collect()), ..self.clone() }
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
