use std::path::PathBuf;

use quisim_core::base::diagnostic::Diagnostic;
use quisim_core::base::value::rounded;
use quisim_core::experiment::theory::{MOST_BLOCKS, Prediction, StationTheory, Theory};
use quisim_core::graph::Diagram;
use quisim_core::model::Assignment;
use quisim_core::results::Json;
use serde_json::{Map, Value, json};

use crate::access::Access;
use crate::columns::Align::{Left, Right};
use crate::columns::lay_out;
use crate::failure::{Fallible, printed};
use crate::json::Format;
use crate::model_file::ModelFile;
use crate::{options, terminal};

const EXAMPLES: &str = "\
Examples:
  quisim theory bank.qml
  quisim theory bank.qml --set teller.capacity=2 --format json";

/// Print the long-run means that queueing theory gives for a model, without running it
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// The .qml file
    model: PathBuf,
    /// How to print the values; JSON has only the exact ones
    #[arg(long, value_enum, default_value_t = Format::Text)]
    format: Format,
    /// Change an attribute first; may be repeated
    #[arg(long, value_name = "ID.ATTRIBUTE=VALUE")]
    set: Vec<Assignment>,
    #[command(flatten)]
    access: Access,
}

pub fn execute(arguments: &Arguments) -> Fallible {
    let mut source = ModelFile::read(&arguments.model)?;
    let model = options::load(&arguments.set, &arguments.access, &mut source)?;
    let theory = Theory::of(model.diagram());
    if theory.is_too_large {
        return Err(Diagnostic::error(format!("theory has a limit of {MOST_BLOCKS} entity blocks")).into());
    }
    source.show(&theory.warnings);
    printed(match arguments.format {
        Format::Text => terminal::print(&text(model.diagram(), &theory)),
        Format::Json => crate::json::print(&exact_values(model.diagram(), &theory)),
    })
}

fn exact_values(diagram: &Diagram, theory: &Theory) -> Value {
    let mut blocks = Map::new();
    for (&(block, measure), prediction) in &theory.predictions {
        if let Prediction::Exact(value) = prediction {
            blocks.entry(&diagram.blocks[block].id).or_insert(Value::Null)[measure] = json!(Json(tidy(*value)));
        }
    }
    json!({ "blocks": blocks })
}

/// The last two digits are only the arithmetic's noise.
fn tidy(number: f64) -> f64 {
    format!("{number:.13e}").parse().unwrap_or(number)
}

fn text(diagram: &Diagram, theory: &Theory) -> String {
    let mut rows = Vec::new();
    let mut flaws: Vec<&str> = Vec::new();
    for (&(block, measure), prediction) in &theory.predictions {
        let remark = if let Prediction::Exact(_) = prediction { "exact" } else { "approximation (Allen-Cunneen)" };
        let row = |value| [diagram.title(block), measure.to_owned(), rounded(value), remark.to_owned()];
        rows.extend(prediction.value().map(row));
        flaws.extend(prediction.flaw().filter(|flaw| !flaws.contains(flaw)));
    }
    let station = |station: &StationTheory| format!("{}: {}\n", diagram.title(station.server), station.summary());
    let columns = [("Block", Left), ("Measure", Left), ("Long-run mean", Right), ("", Left)];
    let parts = [
        theory.stations.iter().map(station).collect(),
        if rows.is_empty() { "Theory has no values for this model.\n".to_owned() } else { lay_out(columns, &rows) },
        flaws.iter().map(|flaw| format!("Not exact, as {flaw}.\n")).collect(),
    ];
    parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join("\n")
}
