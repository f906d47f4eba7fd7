//! The results as a person reads them.

use quisim_core::base::value::rounded;
use quisim_core::declaration::{Group, Role};
use quisim_core::graph::{Block, Diagram};
use quisim_core::io::table::{Row, is_blank};
use quisim_core::math::stats::Estimate;
use quisim_core::{BlockResult, Datum, EditionResult, Outcome};

use super::checks::Checks;
use super::overview;
use crate::columns::Align::{Left, Right};
use crate::columns::lay_out;

const PARTIAL: &str = "Partial results: the run was interrupted. Means cover only the replications that finished.\n";

pub fn summary(checks: &Checks, outcome: &Outcome) -> String {
    let (estimates, overview) = (estimates(checks, outcome), overview::text(outcome));
    let last_values = last_values(checks.diagram, outcome, estimates.is_some(), overview.is_some());
    let parts = [
        outcome.is_partial.then(|| PARTIAL.to_owned()),
        estimates,
        checks.notes(outcome),
        overview,
        last_values,
        Some(outcome.basis().iter().map(|sentence| sentence.clone() + "\n").collect())
            .filter(|all: &String| !all.is_empty()),
        Some(totals(checks.diagram, outcome)),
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
                rows.push([
                    edition,
                    checks.diagram.title(index),
                    input.to_owned(),
                    mean,
                    half_width,
                    interval,
                    level,
                    theory,
                ]);
                lacks_interval |= estimate.units == 1 && !outcome.is_stopped();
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
    let Some(view) = &block.view else { return Vec::new() };
    let with_alpha = |(input, estimate)| Some((input, estimate, view.confidence()?.alpha));
    view.estimates().into_iter().filter_map(with_alpha).collect()
}

/// Mean, half-width, interval and level.
fn figures(estimate: Estimate, alpha: f64) -> [String; 4] {
    let Estimate { mean, half_width, units, .. } = estimate;
    if !half_width.is_finite() {
        let mean = if units == 0 { estimate.lack().to_owned() } else { rounded(mean) };
        return [mean, estimate.mark().trim().to_owned(), String::new(), String::new()];
    }
    let show = |number| estimate.show(number);
    let interval = format!("{} to {}", show(mean - half_width), show(mean + half_width));
    [
        show(mean),
        format!("± {}{}", show(half_width), estimate.mark()),
        interval,
        format!("{}%", rounded(100.0 * (1.0 - alpha))),
    ]
}

/// The block's id, the measure and its value at the end of the edition, where nothing better is known of the block.
/// A block with dimensions has a row for each copy.
fn measures<'a>(
    diagram: &'a Diagram,
    edition: &'a EditionResult,
    has_estimates: bool,
    has_overview: bool,
) -> impl Iterator<Item = (String, &'a str, &'a Datum)> {
    let is_listed = move |block: &Block| match block.declaration.group {
        _ if block.role() == Role::Search => true,
        Group::Entity => !has_estimates && !has_overview,
        Group::Value | Group::Agent => !has_estimates,
        _ => false,
    };
    let blocks = edition.blocks.iter().enumerate().filter(move |&(index, _)| is_listed(&diagram.blocks[index]));
    let all = blocks.flat_map(|(index, block)| {
        let copies = diagram.copy_names(index, usize::MAX);
        let rows = move |(name, value): &'a (String, Datum)| match value {
            Datum::List(values) if copies != [""] => Vec::from_iter(
                copies.iter().zip(values.iter()).map(|(copy, value)| (format!("{}[{copy}]", block.id), &**name, value)),
            ),
            _ => vec![(block.id.to_string(), &**name, value)],
        };
        block.measures.iter().flat_map(rows)
    });
    all.filter(|(_, _, value)| !is_blank(value))
}

/// The summary's figures at full precision: edition, block, figure, value and half-width.
pub fn rows(diagram: &Diagram, outcome: &Outcome) -> Vec<Row> {
    let mut rows = Vec::new();
    for edition in &outcome.editions {
        let mut add = |id: &str, figure: &str, value: Datum, half_width: f64| {
            rows.push(vec![(edition.edition as f64).into(), id.into(), figure.into(), value, half_width.into()]);
        };
        let (mut has_estimates, mut has_overview) = (false, false);
        for block in &edition.blocks {
            for (input, estimate, _) in estimates_of(block) {
                add(&block.id, &format!("{input}{}", estimate.mark()), estimate.mean.into(), estimate.half_width);
                has_estimates = true;
            }
        }
        for block in edition.overview.iter().flat_map(|overview| &overview.blocks) {
            for (class, readings) in block.parts() {
                let group = class.map(|class| format!("[{class}]")).unwrap_or_default();
                for reading in readings {
                    let figure = format!("{}{group}{}", reading.figure.key(), reading.estimate().mark());
                    add(&block.id, &figure, reading.mean.into(), reading.half_width);
                    has_overview = true;
                }
            }
        }
        for (id, measure, value) in measures(diagram, edition, has_estimates, has_overview) {
            add(&id, measure, value.clone(), f64::NAN);
        }
    }
    rows
}

fn last_values(diagram: &Diagram, outcome: &Outcome, has_estimates: bool, has_overview: bool) -> Option<String> {
    let mut rows = Vec::new();
    for edition in &outcome.editions {
        for (id, measure, value) in measures(diagram, edition, has_estimates, has_overview) {
            let value = if let Datum::Number(number) = value { rounded(*number) } else { value.to_string() };
            rows.push([edition_cell(outcome, edition), id, measure.to_owned(), value]);
        }
    }
    let columns = [("Edition", Right), ("Block", Left), ("Measure", Left), ("Last value", Right)];
    (!rows.is_empty()).then(|| lay_out(columns, &rows))
}

fn totals(diagram: &Diagram, outcome: &Outcome) -> String {
    let total = |count: fn(&EditionResult) -> u64| outcome.editions.iter().map(count).sum::<u64>();
    let runs = total(|edition| edition.replications);
    let mut text = format!("Seed {}, {}", outcome.seed, counted(runs, "replication", "replications"));
    if outcome.editions.len() > 1 {
        text += &format!(" in {} editions", outcome.editions.len());
    }
    text += &format!(", {}.\n", counted(total(|edition| edition.events), "event", "events"));
    text.extend(diagram.unit().map(|unit| format!("Times are in {}.\n", unit.plural())));
    text.extend(outcome.remarks().into_iter().map(|remark| remark + "\n"));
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
        let show = |mean, half_width| figures(Estimate::new(mean, half_width, 5), 0.1).join("|");
        assert_eq!(show(392.4321, 21.678), "392.4|± 21.7|370.8 to 414.1|90%");
        assert_eq!(show(1e9 + 0.5, 0.125), "1000000000.500|± 0.125|1000000000.375 to 1000000000.625|90%");
        assert_eq!(show(1.0 / 3.0, 0.0), "0.333333|± 0|0.333333 to 0.333333|90%");
        assert_eq!(show(2.5, f64::NAN), "2.5|||");
    }
}
