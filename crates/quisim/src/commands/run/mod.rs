mod checks;
mod many;
pub mod overview;
mod profile;
mod report;
mod summary;
mod trace;

use std::path::{Path, PathBuf};
use std::time::Duration;

use quisim_core::experiment::study::Observation;
use quisim_core::experiment::theory::Theory;
use quisim_core::graph::Diagram;
use quisim_core::{Diagnostic, Outcome};

use self::checks::Checks;
use self::many::Message;
use self::overview::OverviewOptions;
use crate::csv::CsvOptions;
use crate::failure::{Failure, Fallible, printed};
use crate::model_file::ModelFile;
use crate::options::RunOptions;
use crate::swept::Format;
use crate::{diagnostics, files, guard, json, progress, terminal};

const EXAMPLES: &str = "\
Examples:
  quisim run bank.qml --replications 30 --seed 7
  quisim run bank.qml --set teller.capacity=2 --set gap.mean=60
  quisim run bank.qml --precision 2% --observed 'wait[0]=380'
  quisim run bank.qml --overview --warmup 600 --served-within 60
  quisim run bank.qml --out results --trace trace.csv
  quisim run bank.qml --format json > results.json
  quisim run homework/*.qml --format csv --timeout 10 > marks.csv

Ctrl+C stops the run and prints what has finished.";

/// Run a model without a window and print its results
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// The .qml file, or several for one table of them all
    #[arg(required = true, value_name = "MODEL")]
    models: Vec<PathBuf>,
    /// How to print the results
    #[arg(long, value_enum, default_value_t = Format::Text)]
    format: Format,
    /// Write the table of each report block to DIR/ID.csv
    #[arg(long, value_name = "DIR", value_hint = clap::ValueHint::DirPath)]
    out: Option<PathBuf>,
    /// Write one web page with the picture, settings, tables and plots
    #[arg(long, value_name = "FILE.html", value_hint = clap::ValueHint::FilePath)]
    report: Option<PathBuf>,
    /// Write a row for each creation, move and exit of an entity
    #[arg(long, value_name = "FILE.csv", value_hint = clap::ValueHint::FilePath)]
    trace: Option<PathBuf>,
    #[command(flatten)]
    csv: CsvOptions,
    /// Give up on a model after this long
    #[arg(long, value_name = "SECONDS", value_parser = crate::options::seconds, allow_negative_numbers = true)]
    timeout: Option<Duration>,
    /// List the costliest blocks, and any code that needs the slow JavaScript engine, on standard error
    #[arg(long)]
    profile: bool,
    /// Runs the model at this position for the process that makes the table of them all
    #[arg(long, hide = true)]
    only: Option<usize>,
    /// Save every measure's samples of the last run, for --with-run
    #[arg(long, value_name = "FILE.ron", value_hint = clap::ValueHint::FilePath)]
    save_run: Option<PathBuf>,
    /// Test a Statistics input against the value seen in the real system; may be repeated
    #[arg(long, value_name = "ID[INPUT]=VALUE")]
    observed: Vec<Observation>,
    #[command(flatten)]
    experiment: RunOptions,
    #[command(flatten)]
    overview: OverviewOptions,
}

pub fn execute(arguments: &Arguments) -> Fallible {
    if let Some(path) = arguments.only.and_then(|index| arguments.models.get(index)) {
        guard::end_with_parent();
        printed(many::greet())?;
        diagnostics::copy_to(|diagnostic, line| drop(Message::of(diagnostic, line).send()));
        return run(path, arguments);
    }
    match (&arguments.models[..], arguments.format) {
        ([path], Format::Text | Format::Json) => run(path, arguments),
        (models, format) => {
            refuse_what_needs_one_model(arguments)?;
            many::execute(models, arguments.timeout, format, arguments.csv.style())
        }
    }
}

fn refuse_what_needs_one_model(arguments: &Arguments) -> Fallible {
    let is_one = arguments.models.len() == 1;
    let options = [
        ("--out", arguments.out.is_some() && !is_one),
        ("--report", arguments.report.is_some() && !is_one),
        ("--trace", arguments.trace.is_some() && !is_one),
        ("--save-run", arguments.save_run.is_some() && !is_one),
        ("--observed", !arguments.observed.is_empty()),
        ("--profile", arguments.profile && !is_one),
    ];
    let Some((option, _)) = options.iter().find(|(_, is_given)| *is_given) else { return Ok(()) };
    let error = Diagnostic::error(format!("{option} does not go with a table of models"));
    Err(Failure::usage(error.help("run each model by itself, with --format text or json")))
}

fn run(path: &Path, arguments: &Arguments) -> Fallible {
    let mut source = ModelFile::read(path)?;
    progress::catch_interrupt();
    let model = arguments.experiment.load(&mut source)?;
    arguments.timeout.into_iter().for_each(|timeout| guard::end_after(timeout, Duration::ZERO));
    let mut options = arguments.experiment.options()?;
    let (diagram, observations) = (model.diagram(), &arguments.observed);
    observations.iter().try_for_each(|observed| observed.check(diagram)).map_err(Failure::usage)?;
    let checks = Checks { diagram, theory: Theory::of(diagram), observations, precision: options.precision };
    source.show(&checks.theory.warnings);
    options.overview =
        arguments.overview.settings(diagram, &options, arguments.format == Format::Json && arguments.only.is_none());
    if let Some(folder) = &arguments.out {
        files::prepare_folder(folder, &source, diagram, options.overview.is_some())?;
        options.keep_charts = true;
    }
    if let Some(path) = &arguments.report {
        files::prepare_file(path, "--report writes a web page", &["html", "htm"])?;
        options.keep_charts = true;
    }
    let style = arguments.csv.style();
    if let Some(path) = &arguments.trace {
        files::prepare_file(path, "--trace writes a CSV file", &["csv"])?;
        files::spare_data(&source, diagram, [path.clone()])?;
    }
    if let Some(path) = &arguments.save_run {
        files::prepare_file(path, "--save-run writes a RON file", &["ron"])?;
        options.saves_run = true;
    }
    let (mut trace, mut last_run) = (None, None);
    let run = || {
        progress::run_with(&model, &options, |experiment, watch| {
            match &arguments.trace {
                Some(path) => trace = Some(trace::run(path, style, diagram, experiment, watch)?),
                None => experiment.run_to_end(watch),
            }
            last_run = experiment.saved_run();
            Ok(())
        })
    };
    let outcome = profile::tell_after(&model, arguments.profile, run);
    if outcome.is_err() {
        // The trace helps to find the cause.
        let _ = files::save(trace.take().into_iter().map(Ok), false).map_err(Failure::report);
    }
    let mut outcome = outcome.map_err(|failure| source.fail(&[failure]))?;
    source.show(&outcome.warnings);
    if arguments.out.is_some() || arguments.report.is_some() {
        source.show(&excerpts(diagram, &outcome));
    }
    outcome.warnings = source.warnings();
    let tables = arguments.out.iter().flat_map(|folder| files::stage_tables(folder, &outcome, style));
    let page = arguments.report.iter().map(|path| report::stage(path, &source, &model, &options, &outcome));
    // Later runs would take half a run for a whole one.
    let last_run = last_run.filter(|_| !outcome.is_partial);
    let samples = arguments.save_run.iter().zip(last_run).map(|(path, run)| run.stage(path));
    let saved = files::save(tables.chain(page).chain(samples).chain(trace.map(Ok)), outcome.is_partial);
    printed(match arguments.format {
        _ if arguments.only.is_some() => Message::Results(summary::rows(diagram, &outcome)).send(),
        Format::Text | Format::Csv => terminal::print(&summary::summary(&checks, &outcome)),
        Format::Json => json::print(&checks.json(&outcome, source.warnings_as_json())),
    })?;
    saved?;
    if outcome.is_partial { Err(Failure::Interrupted) } else { Ok(()) }
}

/// A file does not show that its block has cleared the earlier runs.
fn excerpts(diagram: &Diagram, outcome: &Outcome) -> Vec<Diagnostic> {
    let warnings = diagram.blocks.iter().enumerate().filter_map(|(index, block)| {
        let warning = Diagnostic::warning(format!("{} holds {}", block.id, outcome.excerpt(index)?));
        let help = "to keep all runs, set clearBetweenReplications and clearBetweenEditions to false";
        Some(warning.at(block.span.clone()).help(help))
    });
    warnings.collect()
}
