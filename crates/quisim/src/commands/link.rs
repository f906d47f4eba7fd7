use std::io::Write;
use std::path::PathBuf;

use clap::{Args, ValueHint};
use quisim_core::io::parcel::{Address, Shared};

use crate::access::Access;
use crate::failure::{Fallible, printed};
use crate::model_file::ModelFile;

/// Print a link that opens a model in the browser, with its data files
#[derive(Args)]
#[command(after_help = "Examples:\n  quisim link bank.qml --base https://example.org/quisim/")]
pub struct Arguments {
    /// The .qml file
    model: PathBuf,
    /// The address of Quisim's web folder
    #[arg(long, value_name = "URL", value_hint = ValueHint::Url)]
    base: Address,
    /// Open straight into presenting
    #[arg(long)]
    present: bool,
    #[command(flatten)]
    access: Access,
}

/// A model with errors may be an exercise, so it gets its link too, unless a file is missing.
pub fn execute(Arguments { model, base, present, access }: &Arguments) -> Fallible {
    let source = ModelFile::read(model)?;
    let parcel = access.draft(&source).parcel(&source.name())?;
    let link = Shared { parcel, presents: *present }.link(base)?;
    printed(writeln!(std::io::stdout(), "{link}"))
}
