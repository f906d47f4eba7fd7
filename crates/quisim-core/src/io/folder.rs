//! Which files a model may read: those in its own folder or below, and what its user allows besides.

use std::ffi::OsString;
use std::path::{self, Component, Path, PathBuf};
use std::{fs, io};

use serde::{Deserialize, Serialize};

use crate::base::diagnostic::Diagnostic;

/// As on Linux.
const MOST_LINKS: usize = 40;

/// Where a model's files are. The default is for a model that has no folder, and reads nothing.
///
/// Paths are kept as `OsString`, which can be serialised even if it is not UTF-8.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Folder {
    own: Option<OsString>,
    /// Files and folders.
    allowed: Vec<OsString>,
    /// In the front end's words.
    how_to_allow: Option<String>,
}

enum Refusal {
    /// With where the name leads, as far as that can be told without looking outside.
    Outside(PathBuf),
    Unreadable(io::Error),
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

    /// Follows the path part by part, and stops at the first that is neither inside a root nor on the way to one.
    fn admit(&self, path: &Path) -> Result<(), Refusal> {
        let given = self.own.iter().chain(&self.allowed).flat_map(|root| path::absolute(Path::new(".").join(root)));
        let given: Vec<PathBuf> = given.collect();
        let with_real = |path: &Path| path.canonicalize().into_iter().chain([path.to_owned()]);
        let roots: Vec<PathBuf> = given.iter().flat_map(|root| with_real(root)).collect();
        let ways: Vec<PathBuf> = given.iter().flat_map(|root| root.ancestors()).flat_map(with_real).collect();
        let is_inside = |place: &Path| roots.iter().any(|root| place.starts_with(root));
        let is_known = |place: &Path| is_inside(place) || ways.iter().any(|way| way.starts_with(place));
        let mut rest = path::absolute(path).map_err(Refusal::Unreadable)?;
        let (mut place, mut links) = (PathBuf::new(), 0);
        loop {
            let mut parts = rest.components();
            let Some(part) = parts.next() else { break };
            let mut beyond = parts.as_path().to_owned();
            match part {
                Component::CurDir => {}
                Component::ParentDir => _ = place.pop(),
                // A drive or a server is not even asked about unless a root is on it.
                Component::Prefix(_) if !ways.iter().any(|way| way.components().next() == Some(part)) => {
                    return Err(Refusal::Outside(rest));
                }
                Component::Prefix(_) | Component::RootDir => {
                    let anchor: PathBuf = rest.components().take_while(is_anchor).collect();
                    beyond = rest.components().skip_while(is_anchor).collect();
                    place.push(anchor);
                }
                Component::Normal(name) => {
                    let next = place.join(name);
                    let outside = || Refusal::Outside(next.components().chain(beyond.components()).collect());
                    match fs::read_link(&next) {
                        // A link out here is the user's, and may well lead back in.
                        Ok(_) if !is_inside(&place) => {
                            place = next.canonicalize().ok().filter(|real| is_known(real)).ok_or_else(outside)?;
                        }
                        Ok(target) if links < MOST_LINKS => (beyond, links) = (target.join(beyond), links + 1),
                        Err(_) if is_known(&next) => {
                            fs::symlink_metadata(&next).map_err(Refusal::Unreadable)?;
                            place = next;
                        }
                        _ => return Err(outside()),
                    }
                }
            }
            rest = beyond;
        }
        if !is_inside(&place) {
            return Err(Refusal::Outside(place));
        }
        // The system has the last word on where the path leads.
        let real = path.canonicalize().map_err(Refusal::Unreadable)?;
        if is_inside(&real) { Ok(()) } else { Err(Refusal::Outside(real)) }
    }
}

fn is_anchor(part: &Component) -> bool {
    matches!(part, Component::Prefix(_) | Component::RootDir)
}
