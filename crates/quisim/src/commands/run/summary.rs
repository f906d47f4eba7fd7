//! The results as a person reads them.

use quisim_core::declaration::Group;
use quisim_core::graph::{Block, Graph};
use quisim_core::results::View;
use quisim_core::stats::Estimate;
use quisim_core::table::is_blank;
use quisim_core::value::rounded;
use quisim_core::{BlockResult, Datum, EditionResult, Outcome};

use super::checks::Checks;
use crate::columns::Align::{Left, Right};
use crate::columns::lay_out;

const PARTIAL: &str = "Partial results: the run was interrupted. Means cover only the replications that finished.\n";

pub fn summary(checks: &Checks, outcome: &Outcome) -> String {
    let (graph, estimates) = (checks.graph, estimates(checks, outcome));
    let is_listed = |block: &Block| {
        let is_all_there_is = matches!(block.declaration.group, Group::Entity | Group::Value) && estimates.is_none();
        is_all_there_is || block.is("Explorer") || block.is("BrentOptimize")
    };
    let last_values = last_values(graph, outcome, is_listed);
    let parts = [
        outcome.is_partial.then(|| PARTIAL.to_owned()),
        estimates,
        checks.notes(outcome),
        last_values,
        Some(totals(outcome)),
    ];
    parts.into_iter().flatten().collect::<Vec<_>>().join("\n")
}

/// Empty where there is only one, which drops the column.
fn edition_cell(outcome: &Outcome, edition: &EditionResult) -> String {
    if outcome.editions.len() > 1 { edition.edition.to_string() } else { String::new() }
}

fn estimates(checks: &Checks, outcome: &Outcome) -> Option<String> {
    let mut rows = Vec::new();
    let mut lacks_interval = false;
    for edition in &outcome.editions {
        for (index, block) in edition.blocks.iter().enumerate() {
            for (number, (input, estimate, alpha)) in estimates_of(block).into_iter().enumerate() {
                let theory = checks.theory_cell(index, number, &estimate);
                let [mean, half_width, interval, level] = figures(estimate, alpha);
                let edition = edition_cell(outcome, edition);
                rows.push([edition, block.id.clone(), input.to_owned(), mean, half_width, interval, level, theory]);
                lacks_interval |= estimate.units == 1;
            }
        }
    }
    let columns = [
        ("Edition", Right),
        ("Block", Left),
        ("Input", Left),
        ("Mean", Right),
        ("", Left),
        ("Interval", Left),
        ("Confidence", Right),
        ("Theory", Left),
    ];
    let hint =
        if lacks_interval { "\nAn interval needs at least two runs or batches: try --replications 10.\n" } else { "" };
    (!rows.is_empty()).then(|| lay_out(columns, &rows) + hint)
}

/// For each input: its name, its estimate and the interval's alpha.
fn estimates_of(block: &BlockResult) -> Vec<(&str, Estimate, f64)> {
    match &block.view {
        Some(View::Statistics(view)) => {
            view.estimates().map(|(input, estimate)| (input, estimate, view.settings.confidence.alpha)).collect()
        }
        Some(View::Summary(view)) => {
            let input = view.recording.inputs.first().map_or("", String::as_str);
            vec![(input, view.summary().estimate, view.settings.confidence.alpha)]
        }
        _ => Vec::new(),
    }
}

/// Mean, half-width, interval and level.
fn figures(estimate: Estimate, alpha: f64) -> [String; 4] {
    let Estimate { mean, half_width, units, .. } = estimate;
    if !half_width.is_finite() {
        let mean = if units == 0 { "no data".to_owned() } else { rounded(mean) };
        return [mean, String::new(), String::new(), String::new()];
    }
    let show = |number| estimate.show(number);
    let interval = format!("{} to {}", show(mean - half_width), show(mean + half_width));
    [show(mean), format!("± {}", show(half_width)), interval, format!("{}%", rounded(100.0 * (1.0 - alpha)))]
}

/// The measures at the end of each edition.
fn last_values(graph: &Graph, outcome: &Outcome, is_listed: impl Fn(&Block) -> bool) -> Option<String> {
    let mut rows = Vec::new();
    for edition in &outcome.editions {
        for (_, block) in graph.blocks.iter().zip(&edition.blocks).filter(|(block, _)| is_listed(block)) {
            for (measure, value) in block.measures.iter().filter(|(_, value)| !is_blank(value)) {
                let value = if let Datum::Number(number) = value { rounded(*number) } else { value.to_string() };
                rows.push([edition_cell(outcome, edition), block.id.clone(), measure.clone(), value]);
            }
        }
    }
    let columns = [("Edition", Right), ("Block", Left), ("Measure", Left), ("Last value", Right)];
    (!rows.is_empty()).then(|| lay_out(columns, &rows))
}

fn totals(outcome: &Outcome) -> String {
    let total = |count: fn(&EditionResult) -> u64| outcome.editions.iter().map(count).sum::<u64>();
    let (runs, inside) = (total(|edition| edition.replications), total(|edition| edition.entities_inside));
    let mut text = format!("Seed {}, {}", outcome.seed, counted(runs, "replication", "replications"));
    if outcome.editions.len() > 1 {
        text += &format!(" in {} editions", outcome.editions.len());
    }
    text += &format!(", {}.\n", counted(total(|edition| edition.events), "event", "events"));
    if inside > 0 {
        text += &format!("Still inside at the end: {}", counted(inside, "entity", "entities"));
        if runs > 1 {
            text += &format!(" ({} per run)", rounded((10.0 * inside as f64 / runs as f64).round() / 10.0));
        }
        text += ". Unfinished waits and sojourns are not counted.\n";
    }
    text
}

fn counted(count: u64, one: &str, many: &str) -> String {
    format!("{count} {}", if count == 1 { one } else { many })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_half_width_decides_how_many_digits_are_shown() {
        let show = |mean, half_width| figures(Estimate { mean, half_width, deviation: 1.0, units: 5 }, 0.1).join("|");
        assert_eq!(show(392.4321, 21.678), "392.4|± 21.7|370.8 to 414.1|90%");
        assert_eq!(show(1e9 + 0.5, 0.125), "1000000000.500|± 0.125|1000000000.375 to 1000000000.625|90%");
        assert_eq!(show(1.0 / 3.0, 0.0), "0.333333|± 0|0.333333 to 0.333333|90%");
        assert_eq!(show(2.5, f64::NAN), "2.5|||");
    }
}
