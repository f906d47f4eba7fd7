use std::path::PathBuf;

use quisim_core::Diagnostic;
use quisim_core::experiment::study::{Shard, Sweep, Variation};
use quisim_core::io::table::CsvStyle;

use crate::csv::{self, CsvOptions};
use crate::failure::{Failure, Fallible, printed};
use crate::model_file::ModelFile;
use crate::options::RunOptions;
use crate::progress;
use crate::swept::{self, Format};

const EXAMPLES: &str = "\
Examples:
  quisim sweep bank.qml --vary teller.capacity=1,2,3
  quisim sweep bank.qml --vary teller.capacity=1:4:1 --vary gap.mean=60,90 --format csv > sweep.csv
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
    #[arg(long, value_name = "K/N", conflicts_with = "csv_style")]
    shard: Option<Shard>,
    /// How to print the results [default: text, or csv with --shard]
    #[arg(long, value_enum)]
    format: Option<Format>,
    #[command(flatten)]
    csv: CsvOptions,
    #[command(flatten)]
    experiment: RunOptions,
}

pub fn execute(arguments: &Arguments) -> Fallible {
    let mut source = ModelFile::read(&arguments.model)?;
    progress::catch_interrupt();
    let model = arguments.experiment.load(&mut source)?;
    let sweep = Sweep::new(&model, &arguments.experiment.options()?, arguments.vary.clone()).map_err(Failure::usage)?;
    if arguments.shard.is_some() && !sweep.has_fixed_seed() {
        let error = Diagnostic::error("--shard needs a fixed seed, so that all shards use the same random numbers");
        return Err(Failure::usage(error.help("add --seed 1, or set the seed of the Steering block")));
    }
    source.show(&sweep.warnings);
    for name in arguments.vary.iter().filter(|varied| arguments.experiment.sets(varied)).map(Variation::name) {
        source.show(&[Diagnostic::warning(format!("setting {name} changes nothing, as --vary wins"))]);
    }
    let swept = progress::sweep(&sweep, arguments.shard.unwrap_or(Shard::WHOLE));
    let swept = swept.map_err(|failure| source.fail(&[failure]))?;
    source.show(&swept.warnings);
    printed(match (arguments.shard, arguments.format) {
        // Half a shard must not pass for a whole one.
        (Some(_), _) if swept.is_partial => Ok(()),
        (Some(shard), None | Some(Format::Csv)) => csv::print(&sweep.shard_table(shard, &swept), CsvStyle::Comma),
        (_, format) => swept::print(&swept, format.unwrap_or(Format::Text), arguments.csv.style()),
    })?;
    if swept.is_partial {
        source.show(&[Diagnostic::warning("the sweep was interrupted, so combinations are missing")]);
        return Err(Failure::Interrupted);
    }
    Ok(())
}
