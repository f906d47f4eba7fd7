mod json;
mod summary;

use std::path::PathBuf;

use crate::failure::{Failure, Fallible, printed};
use crate::json::Format;
use crate::options::RunOptions;
use crate::source::Source;
use crate::{progress, terminal};

const EXAMPLES: &str = "\
Examples:
  quisim run bank.qml --replications 30 --seed 7
  quisim run bank.qml --set teller.capacity=2 --set gap.mean=60
  quisim run bank.qml --out results
  quisim run bank.qml --format json > results.json

Ctrl+C stops the run and prints what has finished.";

/// Run a model without a window and print its results
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// The .qml file
    model: PathBuf,
    /// How to print the results
    #[arg(long, value_enum, default_value_t = Format::Text)]
    format: Format,
    #[command(flatten)]
    experiment: RunOptions,
}

pub fn execute(arguments: &Arguments) -> Fallible {
    let mut source = Source::read(&arguments.model)?;
    let model = arguments.experiment.load(&mut source)?;
    let options = arguments.experiment.options();
    let outcome = progress::run(&model, &options).map_err(|failure| source.fail(&[failure]))?;
    source.show(&outcome.warnings);
    printed(match arguments.format {
        Format::Text => terminal::print(&summary::summary(model.graph(), &outcome)),
        Format::Json => crate::json::print(&json::outcome(&outcome)),
    })?;
    if outcome.is_partial { Err(Failure::Interrupted) } else { Ok(()) }
}
