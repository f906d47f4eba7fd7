use std::path::PathBuf;

use quisim_core::Diagnostic;
use quisim_core::experiment::study::{Answer, Shard, Sweep, Variation};
use quisim_core::io::table::CsvStyle;

use super::run::overview::OverviewOptions;
use crate::failure::{Failure, Fallible};
use crate::options::RunOptions;
use crate::study::{StudyOptions, open};
use crate::swept::{self, Format};
use crate::{csv, progress};

const EXAMPLES: &str = "\
Examples:
  quisim sweep bank.qml --vary teller.capacity=1,2,3
  quisim sweep bank.qml --vary teller.capacity=1:4:1 --vary gap.mean=60,90 --format csv > sweep.csv
  quisim sweep bank.qml --vary teller.capacity=1:4:1 --overview --warmup 600 --report sweep.html
  parallel 'quisim sweep bank.qml --vary gap.mean=60:120:5 --seed 1 --shard {}/4 > part{}.csv' ::: 1 2 3 4
  quisim merge part*.csv > sweep.csv";

/// Run a model for every combination of some attributes' values, on common random numbers
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// The .qml file
    model: PathBuf,
    /// The values of an attribute, as A,B,C or FROM:TO:STEP; may be repeated
    #[arg(long, value_name = "ID.ATTRIBUTE=VALUES", required = true)]
    vary: Vec<Variation>,
    /// Run only the Kth of N shares of the combinations, for `quisim merge`; needs a fixed seed
    #[arg(long, value_name = "K/N", conflicts_with_all = ["csv_style", "out", "report"])]
    shard: Option<Shard>,
    /// How to print the results [default: text, or csv with --shard]
    #[arg(long, value_enum)]
    format: Option<Format>,
    #[command(flatten)]
    study: StudyOptions,
    #[command(flatten)]
    experiment: RunOptions,

    #[command(flatten)]
    overview: OverviewOptions,
}

pub fn execute(arguments: &Arguments) -> Fallible {
    let (source, model, options) =
        open(&arguments.model, (&arguments.experiment, &arguments.overview), RunOptions::load)?;
    let sweep = Sweep::new(&model, &options, arguments.vary.clone()).map_err(Failure::usage)?;
    if arguments.shard.is_some() && !sweep.has_fixed_seed() {
        let error = Diagnostic::error("--shard needs a fixed seed, so that all shards use the same random numbers");
        return Err(Failure::usage(error.help("add --seed 1, or set the seed of the Steering block")));
    }
    source.show(&sweep.warnings);
    source.show(&arguments.experiment.overruled_by(&arguments.vary));
    let (models, study) = ([(&source, &model)], &arguments.study);
    study.begin("sweep", &models)?;
    let swept = progress::study(|watch| sweep.run(arguments.shard.unwrap_or(Shard::WHOLE), watch));
    let swept = swept.map_err(|failure| source.fail(&[failure]))?;
    study.end(&models, &options, Answer::Swept(swept.clone()), |_| match (arguments.shard, arguments.format) {
        // Half a shard must not pass for a whole one.
        (Some(_), _) if swept.is_partial => Ok(()),
        (Some(shard), None | Some(Format::Csv)) => csv::print(&sweep.shard_table(shard, &swept), CsvStyle::Comma),
        (_, format) => swept::print(&swept, format.unwrap_or(Format::Text), study.style()),
    })
}
