use std::path::PathBuf;

use crate::access::Access;
use crate::failure::{Fallible, for_each};
use crate::model_file::ModelFile;

/// Print the errors and warnings of models without running them
#[derive(clap::Args)]
pub struct Arguments {
    /// The .qml files
    #[arg(required = true, value_name = "MODEL")]
    models: Vec<PathBuf>,
    #[command(flatten)]
    access: Access,
}

pub fn execute(arguments: &Arguments) -> Fallible {
    for_each(&arguments.models, |path| {
        let source = ModelFile::read(path)?;
        source.load(&arguments.access).map(|model| drop(crate::studio::plans(&source, &model)))
    })
}
