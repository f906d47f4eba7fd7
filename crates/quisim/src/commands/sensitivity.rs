use std::path::PathBuf;

use quisim_core::experiment::study::{self, Answer, Effect, Move, Ranked, Sensitivity};
use quisim_core::results::Json;
use serde_json::{Value, json};

use super::run::overview::OverviewOptions;
use crate::failure::{Failure, Fallible};
use crate::options::RunOptions;
use crate::progress;
use crate::study::{StudyOptions, open};
use crate::swept::Format;

const EXAMPLES: &str = "\
Examples:
  quisim sensitivity bank.qml --figure line.wait
  quisim sensitivity bank.qml --figure cost --by 20% --parameter gap.mean --parameter teller.capacity --report tornado.html";

/// Find what matters most: move each parameter down and up, and rank the effects on a figure
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// The .qml file
    model: PathBuf,

    /// A Result, a Tally, a Statistics input such as wait[0], or a figure of the overview such as line.wait
    #[arg(long, value_name = "FIGURE")]
    figure: String,

    /// How far each parameter moves
    #[arg(long, value_name = "PERCENT%", default_value = "10%", value_parser = percent)]
    by: f64,

    /// Move only this; may be repeated [default: every number, drawn time and rate of the top level]
    #[arg(long, value_name = "ID.ATTRIBUTE")]
    parameter: Vec<String>,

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

fn percent(text: &str) -> Result<f64, &'static str> {
    text.strip_suffix('%').and_then(|number| number.trim().parse().ok()).ok_or("write a share such as 10%")
}

pub fn execute(arguments: &Arguments) -> Fallible {
    let (source, model, options) =
        open(&arguments.model, (&arguments.experiment, &arguments.overview), RunOptions::load)?;
    let sensitivity = Sensitivity {
        figure: arguments.figure.clone(),
        percent: arguments.by,
        parameters: arguments.parameter.clone(),
    };
    sensitivity.check(&model).map_err(Failure::usage)?;
    source.show(study::shared_stream(model.draft()).as_slice());
    let (models, study) = ([(&source, &model)], &arguments.study);
    study.begin("sensitivity", &models)?;
    let ranked =
        progress::study(|watch| sensitivity.run(&model, &options, watch)).map_err(|failure| source.fail(&[failure]))?;
    let own = json(&ranked);
    study
        .end(&models, &options, Answer::Ranked(ranked), |answer| study.print(answer, arguments.format, &source, || own))
}

fn json(ranked: &Ranked) -> Value {
    let moved = |it: &Move| json!({ "value": Json(&it.value), "change": Json(it.change) });
    let effect = |Effect { parameter, value, moves: [down, up] }: &Effect| json!({ "parameter": parameter, "value": Json(value), "down": down.as_ref().map(moved), "up": up.as_ref().map(moved) });
    json!({
        "figure": ranked.figure,
        "base": Json(ranked.base),
        "percent": Json(ranked.percent),
        "replications": ranked.base.units,
        "effects": ranked.effects.iter().map(effect).collect::<Value>(),
    })
}
