//! `--report FILE.html`

use std::path::Path;

use quisim_core::io::files;
use quisim_core::{Model, Options, Outcome};
use quisim_picture::Picture;

use super::files::Staging;
use crate::model_file::ModelFile;

pub fn stage(path: &Path, source: &ModelFile, model: &Model, options: &Options, outcome: &Outcome) -> Staging {
    let title = source.path.file_name().unwrap_or_default().to_string_lossy();
    let page = quisim_picture::page(&title, model, &Picture::of(&model.top_level().diagram), outcome, options.duration);
    files::stage(path, |file| file.write_all(page.as_bytes()))
}
