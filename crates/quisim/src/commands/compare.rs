use std::path::PathBuf;

use quisim_core::base::diagnostic::Diagnostic;
use quisim_core::blocks;
use quisim_core::experiment::study::{self, Difference};
use quisim_core::results::Json;
use quisim_core::{Model, Outcome};
use serde_json::{Value, json};

use crate::columns::Align::{Left, Right};
use crate::columns::lay_out;
use crate::failure::{Failure, Fallible, printed};
use crate::json::Format;
use crate::model_file::ModelFile;
use crate::options::RunOptions;
use crate::{progress, terminal};

const EXAMPLES: &str = "\
Examples:
  quisim compare today.qml proposal.qml
  quisim compare today.qml proposal.qml --replications 50 --format json

Both models get the same global seed and, without --precision, the same number of replications.";

/// Run two models on common random numbers, and test whether their results differ
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// The .qml file to compare against
    a: PathBuf,
    /// The other .qml file; differences are B less A
    b: PathBuf,
    /// How to print the results
    #[arg(long, value_enum, default_value_t = Format::Text)]
    format: Format,
    #[command(flatten)]
    experiment: RunOptions,
}

pub fn execute(arguments: &Arguments) -> Fallible {
    let (mut a, mut b) = (ModelFile::read(&arguments.a)?, ModelFile::read(&arguments.b)?);
    progress::catch_interrupt();
    let models = [arguments.experiment.load(&mut a)?, arguments.experiment.load(&mut b)?];
    require_common_statistics(&models)?;
    let options = study::comparison_options(models.each_ref().map(Model::diagram), &arguments.experiment.options()?);
    let run = |source: &ModelFile, model: &Model| {
        source.show(study::shared_stream(model.draft()).as_slice());
        let outcome = progress::run(model, &options).map_err(|failure| source.fail(&[failure]))?;
        source.show(&outcome.warnings);
        if outcome.is_partial {
            source.show(&[Diagnostic::warning("the run was interrupted, so nothing is compared")]);
            return Err(Failure::Interrupted);
        }
        Ok(outcome)
    };
    let (first, second) = (run(&a, &models[0])?, run(&b, &models[1])?);
    let editions = first.editions.iter().zip(&second.editions);
    let of_edition = |(a, b)| study::differences(a, b).into_iter().map(move |difference| (a.edition, difference));
    let differences: Vec<(u64, Difference)> = editions.flat_map(of_edition).collect();
    for (_, Difference { block, input, caveat, .. }) in differences.iter().filter(|(edition, _)| *edition == 0) {
        b.show(caveat.as_ref().map(|caveat| Diagnostic::warning(format!("in {block}[{input}], {caveat}"))).as_slice());
    }
    printed(match arguments.format {
        Format::Text => terminal::print(&(text(arguments, &first, &differences) + &basis([&first, &second]))),
        Format::Json => crate::json::print(&json!({
            "seed": first.seed,
            "differences": differences.iter().map(json).collect::<Value>(),
            "warnings": { "a": a.warnings_as_json(), "b": b.warnings_as_json() },
        })),
    })
}

fn basis(outcomes: [&Outcome; 2]) -> String {
    let lines =
        |(name, outcome): (char, &Outcome)| outcome.basis().into_iter().map(move |it| format!("{name}. {it}\n"));
    ['A', 'B'].into_iter().zip(outcomes).flat_map(lines).collect()
}

fn require_common_statistics([a, b]: &[Model; 2]) -> Result<(), Diagnostic> {
    let ids = |model: &Model| -> Vec<String> {
        model
            .diagram()
            .blocks
            .iter()
            .filter(|block| blocks::estimate_count(block) > 0)
            .map(|block| block.id.clone())
            .collect()
    };
    let theirs = ids(b);
    if ids(a).iter().any(|id| theirs.contains(id)) {
        return Ok(());
    }
    Err(Diagnostic::error("the models have no Statistics block in common, so there is nothing to compare")
        .help("give the Statistics blocks that belong together the same id"))
}

fn json((edition, Difference { block, input, first, second, test, .. }): &(u64, Difference)) -> Value {
    json!({
        "edition": edition,
        "block": block,
        "input": input,
        "a": Json(*first),
        "b": Json(*second),
        "difference": Json(test.difference.mean),
        "halfWidth": Json(test.difference.half_width),
        "replications": test.difference.units,
        "t": Json(test.t),
        "p": Json(test.p),
        "significant": test.is_significant(),
    })
}

fn text(arguments: &Arguments, first: &Outcome, differences: &[(u64, Difference)]) -> String {
    let has_editions = differences.iter().any(|(edition, _)| *edition > 0);
    let (mut rows, mut sentences) = (Vec::new(), String::new());
    for (edition, whole @ Difference { block, name, first, second, test, .. }) in differences {
        let edition = if has_editions { edition.to_string() } else { String::new() };
        let place = if has_editions { format!(", edition {edition}") } else { String::new() };
        sentences += &format!("{block} ({name}){place}. {}\n", whole.sentence("B", "A"));
        let [a, b, difference] = [first, second, &test.difference].map(ToString::to_string);
        rows.push([edition, block.clone(), name.clone(), a, b, difference]);
    }
    let columns = [("Edition", Right), ("Block", Left), ("Input", Left), ("A", Right), ("B", Right), ("B - A", Right)];
    let pairs = differences.iter().map(|(_, difference)| difference.test.difference.units).max().unwrap_or(0);
    let (a, b, table) = (arguments.a.display(), arguments.b.display(), lay_out(columns, &rows));
    format!("A is {a}, B is {b}.\n\n{table}\n{sentences}\nSeed {}, pairs of replications: {pairs}.\n", first.seed)
}
