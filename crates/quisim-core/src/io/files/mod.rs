//! Reads and replaces users' files. The errors name the file.

mod replace;
mod system;

use std::fmt::Display;
use std::path::Path;

pub use self::replace::{Staged, check_writable, commit, folder_of, forbid_commits, replace, stage};
use crate::base::diagnostic::Diagnostic;
use crate::host;

pub(crate) const MODEL_MEGABYTES: u64 = 32;

/// Returns the text as it is, with its byte-order mark and line ends.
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
    let bytes = host::current().read(path, most_megabytes * 1_000_000 + 1).map_err(|error| unread(path, error))?;
    within_limit(path, bytes, most_megabytes)
}

pub(super) fn within_limit<B: AsRef<[u8]>>(path: &Path, bytes: B, most_megabytes: u64) -> Result<B, Diagnostic> {
    if bytes.as_ref().len() as u64 > most_megabytes * 1_000_000 {
        return Err(unread(path, format!("it is larger than the limit of {most_megabytes} MB")));
    }
    Ok(bytes)
}

fn unread(path: &Path, cause: impl Display) -> Diagnostic {
    Diagnostic::error(format!("cannot read {}: {cause}", path.display()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_may_be_as_large_as_the_limit() {
        let file = tempfile::NamedTempFile::new().unwrap();
        file.as_file().set_len(1_000_000).unwrap();
        assert_eq!(read(file.path(), 1).unwrap().len(), 1_000_000);
        file.as_file().set_len(1_000_001).unwrap();
        assert!(read(file.path(), 1).unwrap_err().message.contains("1 MB"));
    }
}
