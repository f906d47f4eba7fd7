//! What the commands share that run a study: the limit on its time, its files, and its answer as text.

use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

use quisim_core::experiment::study::Answer;
use quisim_core::io::files::stage;
use quisim_core::io::table::{CsvStyle, ResultTable};
use quisim_core::{Datum, Diagnostic, Model, Options};
use serde_json::Value;

use crate::columns::Align::{Left, Right};
use crate::columns::lay_out_any;
use crate::commands::run::overview::OverviewOptions;
use crate::csv::{self, CsvOptions};
use crate::failure::{Failure, Fallible, printed};
use crate::model_file::ModelFile;
use crate::options::RunOptions;
use crate::swept::Format;
use crate::{files, guard, json, options, progress, terminal};

#[derive(clap::Args)]
pub struct StudyOptions {
    /// Write the whole table to DIR, as a CSV file named after the command
    #[arg(long, value_name = "DIR", value_hint = clap::ValueHint::DirPath)]
    out: Option<PathBuf>,

    /// Write one web page with the question, the conclusion, the tables and plots, and the model
    #[arg(long, value_name = "FILE.html", value_hint = clap::ValueHint::FilePath)]
    report: Option<PathBuf>,

    /// Stop after this long, with what is known by then
    #[arg(long, value_name = "SECONDS", value_parser = options::seconds, allow_negative_numbers = true)]
    timeout: Option<Duration>,

    #[command(flatten)]
    csv: CsvOptions,
}

/// Reads a study's model, and gives it with the options for its runs. Ctrl+C is caught from then on.
pub fn open<'a>(
    path: &'a Path,
    (experiment, overview): (&RunOptions, &OverviewOptions),
    load: fn(&RunOptions, &mut ModelFile) -> Fallible<Model>,
) -> Fallible<(ModelFile<'a>, Model, Options)> {
    let mut source = ModelFile::read(path)?;
    progress::catch_interrupt();
    let model = load(experiment, &mut source)?;
    let mut options = experiment.options()?;
    options.overview = overview.asked_for(model.diagram());
    Ok((source, model, options))
}

impl StudyOptions {
    pub fn style(&self) -> CsvStyle {
        self.csv.style()
    }

    /// Finds out that a file cannot be written, and starts the clock. `table` is the name of the answer's.
    pub fn begin(&self, table: &str, models: &[(&ModelFile, &Model)]) -> Fallible {
        if let Some(path) = &self.report {
            files::prepare_file(path, "--report writes a web page", &["html", "htm"])?;
        }
        for (folder, (source, model)) in self.out.iter().flat_map(|folder| models.iter().map(move |it| (folder, it))) {
            files::prepare_tables(folder, &[files::csv_file(folder, table)], source, model.diagram())?;
        }
        self.timeout.into_iter().for_each(progress::stop_after);
        Ok(())
    }

    /// Shows the answer's warnings, saves its files, has it printed, and tells how the command ends.
    pub fn end(
        &self,
        models: &[(&ModelFile, &Model)],
        options: &Options,
        mut answer: Answer,
        print: impl FnOnce(&Answer) -> io::Result<()>,
    ) -> Fallible {
        let source = models[models.len() - 1].0;
        source.show(answer.warnings());
        let mut warnings: Vec<Diagnostic> = Vec::new();
        for warning in models.iter().flat_map(|(source, _)| source.warnings()) {
            warnings.extend(warnings.iter().all(|known| known.message != warning.message).then_some(warning));
        }
        *answer.warnings_mut() = warnings;
        let table = self.out.iter().map(|folder| {
            let table = answer.table();
            stage(&files::csv_file(folder, &table.name), |file| table.write_csv(file, self.style()))
        });
        let page = self
            .report
            .iter()
            .map(|path| stage(path, |file| file.write_all(page(models, options, &answer).as_bytes())));
        let saved = files::save(table.chain(page), answer.is_partial());
        printed(print(&answer))?;
        saved?;
        match self.timeout.filter(|_| !progress::is_interrupted()) {
            _ if !answer.is_partial() => Ok(()),
            Some(timeout) => Err(source.fail(&[guard::timed_out(timeout)])),
            None => {
                source.show(&[Diagnostic::warning(match answer {
                    Answer::Swept(_) => "the sweep was interrupted, so combinations are missing",
                    Answer::Compared(compared) if compared.alternatives.is_empty() => {
                        "the run was interrupted, so nothing is compared"
                    }
                    _ => "the study was interrupted, so results are missing",
                })]);
                Err(Failure::Interrupted)
            }
        }
    }

    /// `json` gives the keys that this kind of study has of its own.
    pub fn print(
        &self,
        answer: &Answer,
        format: Format,
        source: &ModelFile,
        json: impl FnOnce() -> Value,
    ) -> io::Result<()> {
        match format {
            Format::Text => terminal::print(&text(answer)),
            Format::Csv => csv::print(&answer.table(), self.style()),
            Format::Json => {
                let mut all = json();
                all["conclusion"] = answer.conclusion().join(" ").into();
                all["seed"] = answer.seed().into();
                all["partial"] = answer.is_partial().into();
                all["warnings"] = source.warnings_as_json().into();
                json::print(&all)
            }
        }
    }
}

fn page(models: &[(&ModelFile, &Model)], options: &Options, answer: &Answer) -> String {
    let arguments = std::env::args_os().skip(1).map(|word| word.to_string_lossy().into_owned());
    let command: Vec<String> = ["quisim".to_owned()].into_iter().chain(arguments).collect();
    // A file that is compared with itself is shown once.
    let mut files = models.to_vec();
    files.dedup_by_key(|(source, _)| source.path);
    let names: Vec<_> = files.iter().map(|(source, _)| source.name()).collect();
    let named: Vec<(&str, &Model)> = names.iter().zip(files).map(|(name, (_, model))| (&**name, model)).collect();
    quisim_picture::study_page(&named, options, answer, &command)
}

fn text(answer: &Answer) -> String {
    let lines = |sentences: Vec<String>| sentences.iter().map(|it| terminal::printable(it) + "\n").collect::<String>();
    let tables = answer.tables().into_iter().filter(|table| !table.is_empty()).map(|table| laid_out(&table));
    let parts = [lines(vec![answer.question()]), lines(answer.conclusion())].into_iter().chain(tables);
    parts.chain([lines(answer.method())]).collect::<Vec<_>>().join("\n")
}

/// A column that has words in it is set left.
fn laid_out(table: &ResultTable) -> String {
    let rows: Vec<Vec<String>> = table.rows().map(|row| row.iter().map(Datum::rounded).collect()).collect();
    let has_words =
        |column: usize| rows.iter().all(|row| row[column].is_empty() || row[column].starts_with(char::is_alphabetic));
    let columns =
        table.columns.iter().enumerate().map(|(index, title)| (&**title, if has_words(index) { Left } else { Right }));
    lay_out_any(&columns.collect::<Vec<_>>(), &rows)
}
