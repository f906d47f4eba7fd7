use std::path::Path;
use std::{fs, io, thread};

use quisim_core::Diagnostic;
use quisim_core::io::files;
use quisim_core::io::parcel::Parcel;

use super::Contents;

pub(super) fn start(work: impl AsyncFnOnce() + Send + 'static) {
    thread::spawn(move || pollster::block_on(work()));
}

pub(crate) async fn save(path: &Path, contents: Contents) -> Result<(), Diagnostic> {
    let scratch = files::folder_of(path);
    files::commit(vec![files::stage(path, |out| pollster::block_on(contents(out, Some(&scratch))))?])
}

pub(crate) fn write(path: &Path, bytes: &[u8]) -> Result<(), Diagnostic> {
    files::replace(path, |file| file.write_all(bytes))
}

/// A save that has succeeded here is on the disk, and needs no second copy.
pub(crate) fn keep_last_save(_: &Parcel) {}

pub(crate) fn has_last_save() -> bool {
    false
}

pub(crate) fn last_save() -> Option<Result<Parcel, Diagnostic>> {
    None
}

pub(crate) fn read_settings(path: &Path) -> Result<Option<String>, Diagnostic> {
    path.exists().then(|| files::read_text(path, 1)).transpose()
}

pub(crate) fn write_settings(path: &Path, text: &str) -> io::Result<()> {
    path.parent().map(fs::create_dir_all).transpose()?;
    write(path, text.as_bytes()).map_err(io::Error::other)
}

/// Where links lead unless the user says otherwise.
pub(crate) fn own_address() -> Option<String> {
    None
}
