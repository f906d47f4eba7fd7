use std::path::{Path, PathBuf};

use quisim_core::io::files;
use quisim_core::lang;

use crate::failure::{Failure, Fallible, for_each, printed};
use crate::model_file::ModelFile;
use crate::terminal::print;

/// Tidy the text of models in place, keeping comments and order
#[derive(clap::Args)]
pub struct Arguments {
    /// The .qml files
    #[arg(required = true, value_name = "MODEL")]
    models: Vec<PathBuf>,
    /// Change nothing: list the files that would change, and fail if there are any
    #[arg(long)]
    check: bool,
}

pub fn execute(arguments: &Arguments) -> Fallible {
    for_each(&arguments.models, |path| format(path, arguments.check))
}

fn format(path: &Path, only_checks: bool) -> Fallible {
    let source = ModelFile::read(path)?;
    let formatted = lang::format(&source.text).map_err(|errors| source.fail(&errors))?;
    if formatted == source.text {
        Ok(())
    } else if only_checks {
        printed(print(&format!("{} is not formatted", path.display()))).and(Err(Failure::Reported))
    } else {
        Ok(files::replace(path, |file| file.write_all(formatted.as_bytes()))?)
    }
}
