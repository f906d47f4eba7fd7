use std::path::PathBuf;

use quisim_core::experiment::study::{self, ShardFile};
use quisim_core::io::files;

use crate::csv::CsvOptions;
use crate::failure::{Fallible, printed};
use crate::swept::{self, Format};

const SHARD_MEGABYTES: u64 = 200;

/// Join the shards of a sweep into the table that the whole sweep gives
#[derive(clap::Args)]
#[command(after_help = "Example:\n  quisim merge part*.csv > sweep.csv")]
pub struct Arguments {
    /// The output of each `quisim sweep --shard K/N`, in any order
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// How to print the results
    #[arg(long, value_enum, default_value_t = Format::Csv)]
    format: Format,
    #[command(flatten)]
    csv: CsvOptions,
}

pub fn execute(arguments: &Arguments) -> Fallible {
    let read =
        |path: &PathBuf| ShardFile::parse(&path.display().to_string(), &files::read_text(path, SHARD_MEGABYTES)?);
    let shards = arguments.files.iter().map(read).collect::<Result<Vec<_>, _>>()?;
    printed(swept::print(&study::merge(&shards)?, arguments.format, arguments.csv.style()))
}
