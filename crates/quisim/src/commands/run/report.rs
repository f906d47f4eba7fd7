//! `--report FILE.html`

use std::path::Path;

use quisim_core::{Model, Options, Outcome, files};
use quisim_picture::Picture;

use super::files::Staging;
use crate::source::Source;

pub fn stage(path: &Path, source: &Source, model: &Model, options: &Options, outcome: &Outcome) -> Staging {
    let title = source.path.file_name().unwrap_or_default().to_string_lossy();
    let page = quisim_picture::page(&title, model, &Picture::of(model.graph()), outcome, options.duration);
    files::stage(path, |file| file.write_all(page.as_bytes()))
}
