//! Reads and replaces users' files. The errors name the file.

use std::fs::{self, File, Metadata};
use std::io::{self, BufWriter, Read, Write};
use std::path::Path;

use atomic_write_file::AtomicWriteFile;

use crate::diagnostic::Diagnostic;

pub(crate) const MODEL_MEGABYTES: u64 = 32;

/// The text as it is, with its byte-order mark and line ends.
pub fn read_model(path: &Path) -> Result<String, Diagnostic> {
    read_text(path, MODEL_MEGABYTES)
}

pub fn read_text(path: &Path, most_megabytes: u64) -> Result<String, Diagnostic> {
    let bytes = read(path, most_megabytes)?;
    String::from_utf8(bytes).map_err(|error| {
        let valid = &error.as_bytes()[..error.utf8_error().valid_up_to()];
        let line = 1 + valid.iter().filter(|&&byte| byte == b'\n').count();
        Diagnostic::error(format!("cannot read {}: line {line} is not text in UTF-8", path.display()))
            .help("if this is the right file, open it in a text editor and save it with the encoding UTF-8")
    })
}

/// Refuses what could take forever: a device, a pipe or a huge file.
pub fn read(path: &Path, most_megabytes: u64) -> Result<Vec<u8>, Diagnostic> {
    let most_bytes = most_megabytes * 1_000_000;
    let read = || {
        require_file(&fs::metadata(path)?)?;
        let mut bytes = Vec::new();
        File::open(path)?.take(most_bytes + 1).read_to_end(&mut bytes)?;
        if bytes.len() as u64 > most_bytes {
            return Err(io::Error::other(format!("it is larger than the limit of {most_megabytes} MB")));
        }
        Ok(bytes)
    };
    read().map_err(|error| Diagnostic::error(format!("cannot read {}: {error}", path.display())))
}

/// Creates or replaces the file in one step: after a failure the old one is whole.
pub fn replace(path: &Path, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<(), Diagnostic> {
    let replace = || {
        // The file behind a link is meant, not the link.
        let target = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
        if let Ok(old) = fs::metadata(&target) {
            require_file(&old)?;
            if old.permissions().readonly() {
                return Err(io::Error::other("it is read-only"));
            }
        }
        let mut file = BufWriter::new(AtomicWriteFile::open(target)?);
        write(&mut file)?;
        file.into_inner()?.commit()
    };
    replace().map_err(|error| {
        Diagnostic::error(format!("cannot write {}: {error}", path.display()))
            .help("whatever was there is unchanged; check the disk's space and your rights, or choose another place")
    })
}

fn require_file(metadata: &Metadata) -> io::Result<()> {
    match metadata.file_type() {
        kind if kind.is_file() => Ok(()),
        kind if kind.is_dir() => Err(io::Error::other("it is a folder, not a file")),
        _ => Err(io::Error::other("it is a device or a pipe, not a file")),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_failed_write_leaves_the_old_file_and_nothing_else() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("model.qml");
        replace(&path, |file| file.write_all(b"old")).unwrap();
        let full_disk =
            |file: &mut dyn Write| file.write_all(&[0; 100_000]).and(Err(io::ErrorKind::StorageFull.into()));
        assert!(replace(&path, full_disk).unwrap_err().message.contains("model.qml"));
        assert_eq!(read_model(&path).unwrap(), "old");
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
    }

    #[test]
    fn a_file_may_be_as_large_as_the_limit() {
        let file = tempfile::NamedTempFile::new().unwrap();
        file.as_file().set_len(1_000_000).unwrap();
        assert_eq!(read(file.path(), 1).unwrap().len(), 1_000_000);
        file.as_file().set_len(1_000_001).unwrap();
        assert!(read(file.path(), 1).unwrap_err().message.contains("1 MB"));
    }
}
