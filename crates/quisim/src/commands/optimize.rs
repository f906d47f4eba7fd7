use std::path::PathBuf;

use quisim_core::experiment::study::optimize::{Candidate, Constraint, Ending, Goal, Optimization, Optimized};
use quisim_core::experiment::study::{Answer, Variation};
use quisim_core::results::Json;
use quisim_core::results::precision::Precision;
use serde_json::{Value, json};

use super::run::overview::OverviewOptions;
use crate::failure::{Failure, Fallible};
use crate::options::RunOptions;
use crate::progress;
use crate::study::{StudyOptions, open};
use crate::swept::Format;

const EXAMPLES: &str = "\
Examples:
  quisim optimize bank.qml --vary teller.capacity=1:10:1 --minimize cost --subject-to 'line.wait<=120'
  quisim optimize line.qml --vary a.capacity=1:10:1 --vary b.capacity=1:10:1 --maximize exit.throughput \\
      --require 'a.capacity + b.capacity <= 12' --report best.html

A FIGURE is a Result, a Tally, a Statistics input such as wait[0], or a figure of the overview such as line.wait.
--replications and --precision say how well the best design's figures have to be known.
Ctrl+C stops the search and prints what is known.";

/// Find the best design, and check it on fresh random numbers
#[derive(clap::Args)]
#[command(after_help = EXAMPLES, group = clap::ArgGroup::new("objective").required(true))]
pub struct Arguments {
    /// The .qml file
    model: PathBuf,

    /// The values that an attribute may take, as A,B,C or FROM:TO:STEP; may be repeated
    #[arg(long, value_name = "ID.ATTRIBUTE=VALUES", required = true)]
    vary: Vec<Variation>,

    /// The figure whose mean is to be lowest
    #[arg(long, value_name = "FIGURE", group = "objective")]
    minimize: Option<String>,

    /// The figure whose mean is to be highest
    #[arg(long, value_name = "FIGURE", group = "objective")]
    maximize: Option<String>,

    /// A limit on a figure's mean, with <= or >=; may be repeated
    #[arg(long, value_name = "FIGURE<=VALUE")]
    subject_to: Vec<Constraint>,

    /// Run only the designs whose attributes make this true; may be repeated
    #[arg(long, value_name = "FORMULA", allow_hyphen_values = true)]
    require: Vec<String>,

    /// The most replications, of all designs together
    #[arg(long, value_name = "RUNS", default_value_t = Goal::BUDGET)]
    budget: u64,

    /// A difference in the objective that is too small to matter
    #[arg(long, value_name = "PERCENT%|DIFFERENCE", default_value_t = Goal::TOLERANCE)]
    tolerance: Precision,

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
    let (source, model, options) =
        open(&arguments.model, (&arguments.experiment, &arguments.overview), |experiment, source| {
            experiment.load_with(&[], source)
        })?;
    let goal = Goal {
        variations: arguments.vary.clone(),
        objective: arguments.minimize.clone().or(arguments.maximize.clone()).unwrap_or_default(),
        maximizes: arguments.maximize.is_some(),
        constraints: arguments.subject_to.clone(),
        requirements: arguments.require.clone(),
        budget: arguments.budget,
        tolerance: arguments.tolerance,
    };
    let optimization = Optimization::new(&model, &options, goal).map_err(Failure::usage)?;
    source.show(&arguments.experiment.overruled_by(&arguments.vary));
    let (models, study) = ([(&source, &model)], &arguments.study);
    study.begin("optimize", &models)?;
    let optimized = progress::study(|watch| optimization.run(watch)).map_err(|failure| source.fail(&[failure]))?;
    let own = json(&optimized);
    study.end(&models, &options, Answer::Optimized(optimized.into()), |answer| {
        study.print(answer, arguments.format, &source, || own)
    })
}

fn json(optimized: &Optimized) -> Value {
    let goal = &optimized.goal;
    let design = |it: &Candidate| {
        let constraints = goal.constraints.iter().zip(&it.figures).map(|(constraint, figure)| {
            json!({
                "figure": constraint.figure,
                "relation": if constraint.is_upper { "<=" } else { ">=" },
                "limit": Json(constraint.limit),
                "mean": Json(figure.mean),
                "halfWidth": Json(figure.half_width),
            })
        });
        json!({
            "values": crate::json::named(goal.names(), &it.values),
            "objective": Json(it.objective),
            "constraints": constraints.collect::<Value>(),
            "replications": it.objective.units,
            "fresh": it.is_fresh,
            "standing": it.standing.word(),
            "difference": it.difference.map(Json),
        })
    };
    let others = &optimized.finalists()[usize::from(optimized.best().is_some())..];
    json!({
        "best": optimized.best().map(design),
        "runnersUp": others.iter().map(design).collect::<Value>(),
        "decided": optimized.ending == Ending::Decided,
        "exhaustive": optimized.is_exhaustive,
        "tolerance": Json(optimized.tolerance),
        "designs": {
            "possible": Json(goal.space()),
            "run": optimized.candidates.len(),
            "forbidden": optimized.forbidden,
            "overloaded": optimized.overloaded,
            "failed": optimized.failed,
        },
        "runs": optimized.runs,
        "budget": goal.budget,
    })
}
