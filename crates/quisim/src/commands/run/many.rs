//! `quisim run A.qml B.qml`: one table for many models. Each runs in a process of its own, so that none can take
//! the others down.

use std::io::{self, BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, ExitStatus, Stdio};
use std::sync::mpsc;
use std::thread;
use std::time::{Duration, Instant};

use quisim_core::base::value::rounded;
use quisim_core::host::program;
use quisim_core::io::table::{CsvStyle, ResultTable, Row, is_blank};
use quisim_core::results::Json;
use quisim_core::{Datum, Diagnostic};
use serde_json::{Value, json};

use crate::columns::Align::{Left, Right};
use crate::columns::lay_out;
use crate::failure::{Failure, Fallible, printed};
use crate::swept::Format;
use crate::{csv, diagnostics, guard, progress, terminal};

const COLUMNS: [&str; 9] = ["file", "status", "error", "warnings", "ed", "block", "figure", "value", "halfWidth"];
/// A process ends itself at the timeout. This much later it is killed.
const GRACE: Duration = Duration::from_secs(2);

/// A line from a model's process.
#[derive(serde::Serialize, serde::Deserialize)]
pub enum Message {
    Error(String),
    Warning(String),
    /// The last five columns.
    Results(Vec<Row>),
}

impl Message {
    pub fn of(diagnostic: &Diagnostic, line: Option<usize>) -> Self {
        let text = line.map(|line| format!("line {line}: ")).unwrap_or_default() + &diagnostic.message;
        if diagnostic.is_error() { Self::Error(text) } else { Self::Warning(text) }
    }

    /// RON, unlike JSON, keeps NaN and the infinities.
    pub fn send(&self) -> io::Result<()> {
        writeln!(io::stdout(), "{}", ron::to_string(self).map_err(io::Error::other)?)
    }
}

/// The first line from a model's process.
pub fn greet() -> io::Result<()> {
    writeln!(io::stdout(), "{}", program::GREETING)
}

#[derive(Default)]
struct Verdict {
    file: String,
    status: &'static str,
    errors: Vec<String>,
    warnings: Vec<String>,
    results: Vec<Row>,
}

pub fn execute(models: &[PathBuf], timeout: Option<Duration>, format: Format, style: CsvStyle) -> Fallible {
    progress::catch_interrupt();
    let verdicts: Vec<_> = models.iter().enumerate().map(|(index, path)| judge(index, path, timeout)).collect();
    printed(match format {
        Format::Csv => csv::print(&table(&verdicts), style),
        Format::Json => crate::json::print(&json!({ "models": verdicts.iter().map(json).collect::<Value>() })),
        Format::Text => terminal::print(&text(&verdicts)),
    })?;
    if progress::is_interrupted() {
        return Err(Failure::Interrupted);
    }
    if verdicts.iter().all(|verdict| verdict.status == "ok") { Ok(()) } else { Err(Failure::Reported) }
}

/// Gives the lines that a model's process has printed, and how it has ended.
fn run_apart(index: usize, timeout: Option<Duration>) -> io::Result<(Vec<String>, ExitStatus)> {
    let mut command = Command::new(program::path()?);
    command.args(["run", &format!("--only={index}")]).args(wild::args_os().skip(2));
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
    let _lifeline = child.stdin.take();
    let output = BufReader::new(child.stdout.take().ok_or(io::ErrorKind::BrokenPipe)?);
    let (sender, receiver) = mpsc::channel();
    thread::Builder::new().spawn(move || sender.send(output.lines().map_while(Result::ok).collect::<Vec<_>>()))?;
    let lines = match receiver.recv_timeout(timeout.unwrap_or(Duration::MAX).saturating_add(GRACE)) {
        Ok(lines) => lines,
        Err(_) => child.kill().map(|()| receiver.recv().unwrap_or_default())?,
    };
    let ending = child.wait()?;
    let is_understood = lines.first().map_or(!ending.success(), |line| line == program::GREETING);
    if is_understood { Ok((lines, ending)) } else { Err(io::Error::other(program::OTHER_VERSION)) }
}

fn judge(index: usize, path: &Path, timeout: Option<Duration>) -> Verdict {
    let mut verdict = Verdict { file: path.display().to_string(), status: "interrupted", ..Verdict::default() };
    if progress::is_interrupted() {
        return verdict;
    }
    let shown = |error: Diagnostic| {
        diagnostics::show(&error, Some((path, "")));
        error.message
    };
    let start = Instant::now();
    let (lines, ending) = match run_apart(index, timeout) {
        Ok(heard) => heard,
        Err(cause) => {
            let error = Diagnostic::error(format!("cannot run the model in a process of its own: {cause}"));
            return Verdict { status: "error", errors: vec![shown(error)], ..verdict };
        }
    };
    for message in lines.iter().filter_map(|line| ron::from_str(line).ok()) {
        match message {
            Message::Error(error) => verdict.errors.push(error),
            Message::Warning(warning) => verdict.warnings.push(warning),
            Message::Results(rows) => verdict.results = rows,
        }
    }
    let passed_timeout = timeout.filter(|timeout| start.elapsed() >= *timeout);
    verdict.status = match passed_timeout {
        _ if ending.success() => "ok",
        _ if progress::is_interrupted() => "interrupted",
        Some(_) => "timeout",
        None => "error",
    };
    if verdict.errors.is_empty() && matches!(verdict.status, "timeout" | "error") {
        verdict.errors.push(shown(passed_timeout.map_or_else(|| guard::ended_abruptly(ending), guard::timed_out)));
    }
    verdict
}

/// A row for each result, or one for a model without any.
fn table(verdicts: &[Verdict]) -> ResultTable {
    let mut rows = Vec::new();
    for Verdict { file, status, errors, warnings, results } in verdicts {
        let start = [file, *status, &errors.join(" | "), &warnings.join(" | ")].map(Datum::from);
        let nothing = results.is_empty().then(|| vec![Datum::Undefined; COLUMNS.len() - start.len()]);
        rows.extend(results.iter().chain(&nothing).map(|result| [&start[..], result].concat()));
    }
    ResultTable::new("models", COLUMNS, rows)
}

fn json(Verdict { file, status, errors, warnings, results }: &Verdict) -> Value {
    let result = |row: &Row| {
        let cells = ["edition", "block", "figure", "value", "halfWidth"].into_iter().zip(row);
        Value::Object(cells.map(|(key, cell)| (key.to_owned(), json!(Json(cell)))).collect())
    };
    let results: Value = results.iter().map(result).collect();
    json!({ "file": file, "status": status, "errors": errors, "warnings": warnings, "results": results })
}

/// The errors and warnings have been shown in full already.
fn text(verdicts: &[Verdict]) -> String {
    let show = |cell: &Datum| match cell {
        _ if is_blank(cell) => String::new(),
        Datum::Number(number) => rounded(*number),
        _ => cell.to_string(),
    };
    let has_editions = verdicts.iter().flat_map(|verdict| &verdict.results).any(|row| row[0] != Datum::Number(0.0));
    let mut rows = Vec::new();
    for verdict in verdicts {
        let mut start = [verdict.file.clone(), verdict.status.to_owned(), verdict.warnings.len().to_string()];
        for index in 0..verdict.results.len().max(1) {
            let [file, status, warnings] = std::mem::take(&mut start);
            let [edition, block, figure, value, half_width] = std::array::from_fn(|column| {
                verdict.results.get(index).map_or(String::new(), |row| show(&row[column]))
            });
            let edition = if has_editions { edition } else { String::new() };
            rows.push([file, status, warnings, edition, block, figure, value, half_width]);
        }
    }
    let columns = [
        ("File", Left),
        ("Status", Left),
        ("Warnings", Right),
        ("Edition", Right),
        ("Block", Left),
        ("Figure", Left),
        ("Value", Right),
        ("Half-width", Right),
    ];
    lay_out(columns, &rows)
}
