//! Prints the results of a sweep.

use std::io;

use quisim_core::experiment::study::{Point, Swept};
use quisim_core::io::table::CsvStyle;
use quisim_core::results::Json;
use serde_json::{Value, json};

use crate::columns::Align::{Left, Right};
use crate::columns::lay_out_any;
use crate::{csv, terminal};

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    /// A table to read
    Text,
    /// Everything, at full precision
    Json,
    /// A table for a spreadsheet, at full precision
    Csv,
}

pub fn print(swept: &Swept, format: Format, style: CsvStyle) -> io::Result<()> {
    match format {
        Format::Text => terminal::print(&text(swept)),
        Format::Json => crate::json::print(&json(swept)),
        Format::Csv => csv::print(&swept.table(), style),
    }
}

fn json(swept: &Swept) -> Value {
    let row = |point: &Point| {
        json!({
            "values": crate::json::named(swept.varied.clone(), &point.values),
            "block": point.block,
            "input": point.input,
            "figure": point.figure,
            "mean": Json(point.mean),
            "halfWidth": Json(point.half_width),
            "replications": point.replications,
            "unsettled": point.is_unsettled,
        })
    };
    json!({ "seed": swept.seed, "partial": swept.is_partial, "rows": swept.points.iter().map(row).collect::<Value>() })
}

/// Each input's rows stand together, so that its trend shows.
fn text(swept: &Swept) -> String {
    let row = |point: &&Point| {
        let estimate = point.estimate().to_string();
        let (mean, half_width) = estimate.split_at(estimate.find(" ±").unwrap_or(estimate.len()));
        let results =
            [mean.to_owned(), half_width.trim().to_owned(), point.replications.to_string(), point.figure.clone()];
        [point.name()].into_iter().chain(point.values.iter().map(ToString::to_string)).chain(results).collect()
    };
    let rows: Vec<Vec<String>> = swept.by_input().iter().flatten().map(row).collect();
    let varied = swept.varied.iter().map(|name| (name.as_str(), Right));
    let results = [("Mean", Right), ("", Left), ("Replications", Right), ("Figure", Left)];
    let columns: Vec<_> = [("Input", Left)].into_iter().chain(varied).chain(results).collect();
    let mut text = lay_out_any(&columns, &rows);
    if swept.is_stopped {
        text += "\nSteering's active ended the experiment, in one combination or more.\n";
    } else if swept.points.iter().any(|point| point.replications == 1 && point.half_width.is_nan()) {
        text += "\nAn interval needs at least two runs or batches: try --replications 10.\n";
    }
    if swept.is_partial {
        text += "\nThe sweep was interrupted. Only the combinations that had finished are shown.\n";
    }
    text + &swept.seed.map(|seed| format!("\nSeed {seed} for every combination.\n")).unwrap_or_default()
}
