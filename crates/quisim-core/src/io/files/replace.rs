//! Replaces files so that a failure, or the end of the program, leaves the old ones whole and nothing else behind.
//!
//! New contents are first written to a file without a name, which vanishes with the process. A commit then does all
//! that takes room on the disk for every file, and only after that lets them take the old ones' places.

use std::fs::{self, File};
use std::io::{self, BufWriter, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError, TryLockError};

use tempfile::{NamedTempFile, TempPath};

use super::system;
use crate::base::diagnostic::Diagnostic;
use crate::host::require_file;

/// Held for as long as there are hidden files, or only some of a commit's files are new.
static COMMITTING: Mutex<()> = Mutex::new(());

/// New contents that wait for [`commit`].
pub struct Staged {
    /// Where the contents are to go.
    pub path: PathBuf,
    contents: File,
}

/// Creates or replaces one file.
pub fn replace(path: &Path, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<(), Diagnostic> {
    commit(vec![stage(path, |file| write(file))?])
}

/// Finds out, before the work of making the contents, whether they could be saved.
pub fn check_writable(path: &Path) -> Result<(), Diagnostic> {
    let _committing = COMMITTING.lock().unwrap_or_else(PoisonError::into_inner);
    // A file with a name would stay behind if the process were killed just now.
    let tried = open_old(path).and_then(|_| tempfile::tempfile_in(folder_of(path)));
    tried.map(drop).map_err(|error| unchanged(path, &error))
}

pub fn stage(path: &Path, write: impl FnOnce(&mut (dyn Write + Send)) -> io::Result<()>) -> Result<Staged, Diagnostic> {
    let stage = || {
        open_old(path)?;
        let mut file = BufWriter::new(tempfile::tempfile_in(folder_of(path))?);
        write(&mut file)?;
        let contents = file.into_inner()?;
        contents.sync_all()?;
        Ok(Staged { path: path.to_owned(), contents })
    };
    stage().map_err(|error| unchanged(path, &error))
}

/// Creates or replaces all the files, or none if the disk is full or one of them may not be written.
pub fn commit(files: Vec<Staged>) -> Result<(), Diagnostic> {
    let _committing = COMMITTING.lock().unwrap_or_else(PoisonError::into_inner);
    let prepare = |Staged { path, contents }| Ready::new(&path, contents).map_err(|error| unchanged(&path, &error));
    let ready: Vec<Ready> = files.into_iter().map(prepare).collect::<Result<_, _>>()?;
    ready.into_iter().map(Ready::finish).fold(Ok(()), Result::and)
}

/// Lets no commit start from now on, as the process is about to end. Gives `false`, and does nothing, during one.
pub fn forbid_commits() -> bool {
    let lock = COMMITTING.try_lock();
    let is_free = !matches!(lock, Err(TryLockError::WouldBlock));
    std::mem::forget(lock);
    is_free
}

/// Where the contents for `path` take up room.
pub fn folder_of(path: &Path) -> PathBuf {
    let target = target(path);
    target.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new(".")).to_owned()
}

/// The file behind a link is meant, not the link.
fn target(path: &Path) -> PathBuf {
    fs::canonicalize(path).unwrap_or_else(|_| path.to_owned())
}

fn unchanged(path: &Path, error: &io::Error) -> Diagnostic {
    Diagnostic::error(format!("cannot write {}: {error}", path.display()))
        .help("whatever was there is unchanged; check the disk's space and your rights, or choose another place")
}

fn open_old(path: &Path) -> io::Result<Option<File>> {
    let old = match fs::metadata(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(None),
        old => old?,
    };
    require_file(&old)?;
    if old.permissions().readonly() {
        return Err(io::Error::other("it is read-only"));
    }
    File::options().write(true).open(path).map(Some)
}

fn hidden_file(folder: &Path, make: impl FnMut(&Path) -> io::Result<File>) -> io::Result<NamedTempFile> {
    tempfile::Builder::new().prefix(".quisim-").make_in(folder, make)
}

fn create_private(path: &Path) -> io::Result<File> {
    let file = File::create_new(path)?;
    system::make_private(&file);
    Ok(file)
}

/// New contents under a hidden name beside their target.
struct Ready {
    target: PathBuf,
    hidden: TempPath,
    /// The old file, if it has other names or rights that a new one cannot be given.
    in_place: Option<Overwrite>,
}

impl Ready {
    fn new(path: &Path, mut contents: File) -> io::Result<Self> {
        let (old, folder) = (open_old(path)?, folder_of(path));
        if old.is_some() {
            system::make_private(&contents);
        }
        let linked =
            hidden_file(&folder, |name| system::give_name(&contents, name).and_then(|()| contents.try_clone()));
        let hidden = linked.or_else(|_| {
            let mut copy =
                hidden_file(&folder, |name| if old.is_some() { create_private(name) } else { File::create_new(name) })?;
            contents.rewind()?;
            io::copy(&mut contents, copy.as_file_mut())?;
            copy.as_file().sync_all().map(|()| copy)
        });
        let (new, hidden) = hidden?.into_parts();
        let irreplaceable = old.filter(|old| system::take_over_identity(old, &new).is_err());
        let in_place = irreplaceable.map(|old| Overwrite::reserve(old, new)).transpose()?;
        Ok(Self { target: target(path), hidden, in_place })
    }

    fn finish(self) -> Result<(), Diagnostic> {
        let Self { target, mut hidden, in_place } = self;
        let Some(overwrite) = in_place else {
            hidden.persist(&target).map_err(|failure| unchanged(&target, &failure.error))?;
            // Not every system can sync a folder, and the file is saved either way.
            let _ = File::open(folder_of(&target)).and_then(|folder| folder.sync_all());
            return Ok(());
        };
        overwrite.finish().map_err(|error| {
            hidden.disable_cleanup(true);
            Diagnostic::error(format!("cannot write all of {}: {error}", target.display()))
                .help(format!("its new contents are whole in {}", hidden.display()))
        })
    }
}

/// An old file that has grown to the length of the new contents. It shrinks back unless it is finished.
struct Overwrite {
    old: File,
    new: File,
    restored_length: Option<u64>,
}

impl Overwrite {
    fn reserve(old: File, new: File) -> io::Result<Self> {
        let length = old.metadata()?.len();
        let mut overwrite = Self { old, new, restored_length: Some(length) };
        overwrite.copy_from(length).map(|()| overwrite)
    }

    fn finish(mut self) -> io::Result<()> {
        self.restored_length = None;
        self.old.set_len(self.new.metadata()?.len())?;
        self.copy_from(0)
    }

    fn copy_from(&mut self, start: u64) -> io::Result<()> {
        self.old.seek(SeekFrom::Start(start))?;
        self.new.seek(SeekFrom::Start(start))?;
        io::copy(&mut self.new, &mut self.old)?;
        self.old.sync_all()
    }
}

impl Drop for Overwrite {
    fn drop(&mut self) {
        // The failure that led here is the one to report.
        let _ = self.restored_length.map(|length| self.old.set_len(length));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn write(path: &Path, text: &str) {
        replace(path, |file| file.write_all(text.as_bytes())).unwrap();
    }

    fn read(path: &Path) -> String {
        fs::read_to_string(path).unwrap()
    }

    #[test]
    fn a_failed_write_leaves_the_old_file_and_nothing_else() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("model.qml");
        write(&path, "old");
        let full_disk =
            |file: &mut dyn Write| file.write_all(&[0; 100_000]).and(Err(io::ErrorKind::StorageFull.into()));
        assert!(replace(&path, full_disk).unwrap_err().message.contains("model.qml"));
        assert_eq!(read(&path), "old");
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
    }

    #[cfg(target_os = "linux")]
    #[test]
    fn the_check_before_a_run_never_puts_a_name_into_the_folder() {
        let (folder, long_ago) = (tempfile::tempdir().unwrap(), std::time::SystemTime::UNIX_EPOCH);
        File::open(&folder).unwrap().set_modified(long_ago).unwrap();
        check_writable(&folder.path().join("waits.csv")).unwrap();
        assert_eq!(fs::metadata(&folder).unwrap().modified().unwrap(), long_ago);
    }

    #[test]
    fn a_commit_that_fails_for_one_file_changes_none() {
        let folder = tempfile::tempdir().unwrap();
        let paths = ["plain", "linked", "new", "blocked"].map(|name| folder.path().join(name));
        paths[..2].iter().for_each(|path| write(path, "old"));
        fs::hard_link(&paths[1], folder.path().join("twin")).unwrap();
        let staged = paths.iter().map(|path| stage(path, |file| file.write_all(b"new and longer")).unwrap()).collect();
        fs::create_dir(&paths[3]).unwrap();
        assert!(commit(staged).unwrap_err().message.contains("blocked"));
        assert_eq!([read(&paths[0]), read(&paths[1])], ["old", "old"]);
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 4);
    }

    #[test]
    fn every_name_of_a_file_gets_the_new_contents() {
        let folder = tempfile::tempdir().unwrap();
        let [path, twin] = ["model", "twin"].map(|name| folder.path().join(name));
        write(&path, "old");
        fs::hard_link(&path, &twin).unwrap();
        for text in ["longer than before", "short", ""] {
            write(&path, text);
            assert_eq!([read(&path), read(&twin)], [text, text]);
        }
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 2);
    }

    #[cfg(target_os = "linux")]
    #[test]
    fn a_file_keeps_its_owner_rights_and_acl_and_gains_none_from_its_folder() {
        use std::os::unix::fs::{MetadataExt, PermissionsExt, chown};

        use rustix::fs::{XattrFlags, getxattr, setxattr};

        let rights = |path: &Path| {
            let (metadata, mut acl) = (fs::metadata(path).unwrap(), [0; 100]);
            let acl = getxattr(path, "system.posix_acl_access", &mut acl[..]).map(|length| acl[..length].to_vec());
            (metadata.uid(), metadata.gid(), metadata.mode(), acl)
        };
        // As the kernel stores user::rw-, user:1234:rw-, group::---, mask::rw-, other::---.
        let mut acl = 2_u32.to_le_bytes().to_vec();
        for (tag, bits, id) in [(1_u16, 6_u16, !0_u32), (2, 6, 1234), (4, 0, !0), (0x10, 6, !0), (0x20, 0, !0)] {
            acl.extend([&tag.to_le_bytes()[..], &bits.to_le_bytes(), &id.to_le_bytes()].concat());
        }
        let folder = tempfile::tempdir().unwrap();
        let [shared, plain, new, usual] = ["shared", "plain", "new", "usual"].map(|name| folder.path().join(name));
        for path in [&shared, &plain] {
            fs::write(path, "old").unwrap();
            fs::set_permissions(path, fs::Permissions::from_mode(0o640)).unwrap();
        }
        // Only root can give a file away, and not every disk has ACLs. What could be set has to stay.
        let _ = chown(&shared, Some(4321), Some(4321));
        let _ = setxattr(&shared, "system.posix_acl_access", &acl, XattrFlags::empty());
        let _ = setxattr(folder.path(), "system.posix_acl_default", &acl, XattrFlags::empty());
        for path in [&shared, &plain] {
            let before = rights(path);
            write(path, "new");
            assert_eq!((rights(path), read(path)), (before, "new".to_owned()));
        }
        write(&new, "");
        fs::write(&usual, "").unwrap();
        assert_eq!(rights(&new), rights(&usual));
    }
}
