//! `--report FILE.html`

use std::path::Path;

use quisim_core::{Model, Options, Outcome, files};
use quisim_picture::Picture;

use crate::failure::Fallible;
use crate::source::Source;

pub fn save(path: &Path, source: &Source, model: &Model, options: &Options, outcome: &Outcome) -> Fallible {
    let title = source.path.file_name().unwrap_or_default().to_string_lossy();
    let page = quisim_picture::page(&title, model, &Picture::of(model.graph()), outcome, options.duration);
    Ok(files::replace(path, |file| file.write_all(page.as_bytes()))?)
}
