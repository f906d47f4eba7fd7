use std::path::PathBuf;

use quisim_core::experiment::study::{self, Alternative, Answer, Compared, Comparison, Difference, Trial, Variant};
use quisim_core::model::Assignment;
use quisim_core::results::Json;
use quisim_core::{Model, Options};
use serde_json::{Value, json};

use super::run::overview::OverviewOptions;
use crate::columns::Align::{Left, Right};
use crate::columns::lay_out;
use crate::failure::Fallible;
use crate::model_file::ModelFile;
use crate::options::RunOptions;
use crate::study::{StudyOptions, open};
use crate::swept::Format;
use crate::{csv, progress, terminal};

const EXAMPLES: &str = "\
Examples:
  quisim compare today.qml proposal.qml --replications 50 --format json
  quisim compare today.qml --set-b teller.capacity=2
  quisim compare today.qml --report scenarios.html

With neither B nor --set-b, the model is compared with each of its Scenario blocks.
All get the same global seed and, without --precision, the same number of replications.";

/// Run models or scenarios on common random numbers, and test whether their results differ
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// The .qml file to compare against
    a: PathBuf,

    /// The other .qml file; differences are B less A
    b: Option<PathBuf>,

    /// Change an attribute in B only, which is a copy of A if no file is given; may be repeated
    #[arg(long, value_name = "ID.ATTRIBUTE=VALUE")]
    set_b: Vec<Assignment>,

    /// How to print the results
    #[arg(long, value_enum, default_value_t = Format::Text)]
    format: Format,

    #[command(flatten)]
    study: StudyOptions,

    #[command(flatten)]
    experiment: RunOptions,

    #[command(flatten)]
    overview: OverviewOptions,
}

pub fn execute(arguments: &Arguments) -> Fallible {
    let (a, model, options) = open(&arguments.a, (&arguments.experiment, &arguments.overview), RunOptions::load)?;
    match arguments.b.as_ref().or((!arguments.set_b.is_empty()).then_some(&arguments.a)) {
        Some(path) => pair(arguments, (&a, &model), ModelFile::read(path)?, &options),
        None => scenarios(arguments, (&a, &model), &options),
    }
}

fn scenarios(arguments: &Arguments, (source, model): (&ModelFile, &Model), options: &Options) -> Fallible {
    let comparison = Comparison::of_scenarios(model, options).map_err(|failure| source.fail(&[failure]))?;
    source.show(study::shared_stream(model.draft()).as_slice());
    let (models, study) = ([(source, model)], &arguments.study);
    study.begin("compare", &models)?;
    let compared = progress::study(|watch| comparison.run(watch)).map_err(|failure| source.fail(&[failure]))?;
    let scenario = |it: &Alternative| json!({ "name": it.name, "changes": it.description, "differences": it.differences.iter().map(json).collect::<Value>() });
    let own = json!({ "scenarios": compared.alternatives.iter().map(scenario).collect::<Value>() });
    study.end(&models, options, Answer::Compared(compared), |answer| {
        study.print(answer, arguments.format, source, || own)
    })
}

/// The two run one after the other, so that each one's messages point into its own file.
fn pair(arguments: &Arguments, (a, first): (&ModelFile, &Model), mut b: ModelFile, options: &Options) -> Fallible {
    let second = arguments.experiment.load_with(&arguments.set_b, &mut b)?;
    let changes: Vec<String> = arguments.set_b.iter().map(ToString::to_string).collect();
    let changes = if changes.is_empty() { String::new() } else { format!(" with {}", changes.join(", ")) };
    let variants = vec![
        Variant { name: "A".to_owned(), description: a.path.display().to_string(), model: first.clone() },
        Variant { name: "B".to_owned(), description: format!("{}{changes}", b.path.display()), model: second.clone() },
    ];
    let comparison = Comparison::new(variants, options)?;
    let (models, study, mut trials) = ([(a, first), (&b, &second)], &arguments.study, Vec::new());
    study.begin("compare", &models)?;
    for (source, model) in models {
        source.show(study::shared_stream(model.draft()).as_slice());
        let outcome = progress::run_with(model, &comparison.options, |experiment, watch| {
            trials.push(Trial::of(experiment, watch));
            Ok(())
        });
        source.show(&outcome.map_err(|failure| source.fail(&[failure]))?.warnings);
    }
    let compared = comparison.conclude(&trials);
    study.end(&models, options, Answer::Compared(compared.clone()), |answer| {
        match (compared.alternatives.first(), arguments.format) {
            (None, _) => Ok(()),
            (Some(other), Format::Text) => terminal::print(&(text(&compared, other) + &compared.basis.join("\n"))),
            (Some(_), Format::Csv) => csv::print(&answer.table(), study.style()),
            (Some(other), Format::Json) => crate::json::print(&json!({
                "seed": compared.seed,
                "differences": other.differences.iter().map(json).collect::<Value>(),
                "warnings": { "a": a.warnings_as_json(), "b": b.warnings_as_json() },
            })),
        }
    })
}

fn json((edition, Difference { block, input, name, first, second, test, .. }): &(u64, Difference)) -> Value {
    json!({
        "edition": edition,
        "block": block,
        "input": input,
        "figure": name,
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

fn text(compared: &Compared, Alternative { description, differences, .. }: &Alternative) -> String {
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
    let (a, b, table) = (&compared.description, description, lay_out(columns, &rows));
    format!("A is {a}, B is {b}.\n\n{table}\n{sentences}\nSeed {}, pairs of replications: {pairs}.\n", compared.seed)
}
