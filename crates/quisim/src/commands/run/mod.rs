mod checks;
mod files;
mod report;
mod summary;

use std::path::PathBuf;

use quisim_core::study::Observation;
use quisim_core::theory::Theory;

use self::checks::Checks;
use crate::failure::{Failure, Fallible, printed};
use crate::json::{self, Format};
use crate::options::RunOptions;
use crate::source::Source;
use crate::{progress, terminal};

const EXAMPLES: &str = "\
Examples:
  quisim run bank.qml --replications 30 --seed 7
  quisim run bank.qml --set teller.capacity=2 --set gap.mean=60
  quisim run bank.qml --precision 2% --observed 'wait[0]=380'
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
    /// Write the table of each report block to DIR/ID.csv
    #[arg(long, value_name = "DIR", value_hint = clap::ValueHint::DirPath)]
    out: Option<PathBuf>,
    /// Write one web page with the picture, settings, tables and plots
    #[arg(long, value_name = "FILE.html", value_hint = clap::ValueHint::FilePath)]
    report: Option<PathBuf>,
    /// Test a Statistics input against the value seen in the real system; may be repeated
    #[arg(long, value_name = "ID[INPUT]=VALUE")]
    observed: Vec<Observation>,
    #[command(flatten)]
    experiment: RunOptions,
}

pub fn execute(arguments: &Arguments) -> Fallible {
    let mut source = Source::read(&arguments.model)?;
    progress::catch_interrupt();
    let model = arguments.experiment.load(&mut source)?;
    let mut options = arguments.experiment.options();
    let (graph, observations) = (model.graph(), &arguments.observed);
    observations.iter().try_for_each(|observed| observed.check(graph)).map_err(Failure::usage)?;
    let checks = Checks { graph, theory: Theory::of(graph), observations, precision: options.precision };
    source.show(&checks.theory.warnings);
    if let Some(folder) = &arguments.out {
        files::prepare(folder, &source, model.graph())?;
        options.keep_charts = true;
    }
    if let Some(path) = &arguments.report {
        report::prepare(path)?;
        options.keep_charts = true;
    }
    let outcome = progress::run(&model, &options).map_err(|failure| source.fail(&[failure]))?;
    source.show(&outcome.warnings);
    let saved = arguments.out.iter().try_for_each(|folder| files::save(folder, &outcome));
    let reported = arguments.report.iter().try_for_each(|path| report::save(path, &source, &model, &options, &outcome));
    printed(match arguments.format {
        Format::Text => terminal::print(&summary::summary(&checks, &outcome)),
        Format::Json => json::print(&checks.json(&outcome)),
    })?;
    saved.and(reported)?;
    if outcome.is_partial { Err(Failure::Interrupted) } else { Ok(()) }
}
