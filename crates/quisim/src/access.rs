//! Which files a model may read.

use std::path::PathBuf;

use clap::ValueHint;
use clap::builder::{PathBufValueParser, TypedValueParser};
use quisim_core::io::folder::Folder;
use quisim_core::model::Draft;

use crate::model_file::ModelFile;

#[derive(clap::Args)]
pub struct Access {
    /// Let the model read files in this folder as well as in its own; may be repeated
    #[arg(long, value_name = "DIR", value_hint = ValueHint::DirPath)]
    #[arg(value_parser = PathBufValueParser::new().try_map(existing_folder))]
    pub allow_read: Vec<PathBuf>,
}

fn existing_folder(path: PathBuf) -> Result<PathBuf, &'static str> {
    if path.is_dir() { Ok(path) } else { Err("there is no such folder") }
}

impl Access {
    pub fn draft(&self, source: &ModelFile) -> Draft {
        let folder = Folder::new(Some(source.folder()), &self.allow_read, "allow its folder with --allow-read DIR");
        Draft::in_folder(&source.text, &folder)
    }
}
