use std::io::{self, BufWriter, Write};
use std::path::Path;

use quisim_browser::page::{self, Download};
use quisim_core::Diagnostic;
use quisim_core::io::parcel::Parcel;

use super::Contents;

/// The browser keeps the pieces of a download outside the module's memory.
const PIECE_BYTES: usize = 1 << 20;

pub(super) fn start(work: impl AsyncFnOnce() + 'static) {
    wasm_bindgen_futures::spawn_local(async move {
        // The frame that has asked for the work gets shown first.
        page::pause().await;
        work().await;
    });
}

pub(crate) async fn save(path: &Path, contents: Contents) -> Result<(), Diagnostic> {
    let mut out = BufWriter::with_capacity(PIECE_BYTES, Download::begin());
    let written = contents(&mut out, None).await.and_then(|()| Ok(out.into_inner()?));
    written.map_err(|error| Diagnostic::error(error.to_string()))?.finish(&path.to_string_lossy());
    Ok(())
}

pub(crate) fn write(path: &Path, bytes: &[u8]) -> Result<(), Diagnostic> {
    let mut download = Download::begin();
    download.write_all(bytes).map_err(|error| Diagnostic::error(error.to_string()))?;
    download.finish(&path.to_string_lossy());
    Ok(())
}

/// A page never learns whether its download was cancelled or blocked, so it keeps what it has handed over.
pub(crate) fn keep_last_save(model: &Parcel) {
    page::keep_last_save(model.pack());
}

pub(crate) fn has_last_save() -> bool {
    page::has_last_save()
}

pub(crate) fn last_save() -> Option<Result<Parcel, Diagnostic>> {
    page::last_save().map(|packed| Parcel::unpack(&packed))
}

pub(crate) fn read_settings(_: &Path) -> Result<Option<String>, Diagnostic> {
    Ok(page::read_settings())
}

pub(crate) fn write_settings(_: &Path, text: &str) -> io::Result<()> {
    page::write_settings(text).map_err(|_| io::Error::other("the browser lets this page store nothing"))
}

pub(crate) fn own_address() -> Option<String> {
    Some(page::address())
}
