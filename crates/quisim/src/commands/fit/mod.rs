mod plots;
mod selection;

use std::path::PathBuf;

use quisim_core::base::diagnostic::{Diagnostic, Severity};
use quisim_core::experiment::fit::{Fit, Fitting, Proposal};
use quisim_core::experiment::study::p_text;
use quisim_core::io::data::{ColumnValues, Unit};
use quisim_core::results::Json;
use serde_json::{Map, Value, json};

use self::selection::{Samples, Selection};
use crate::columns::Align::{Left, Right};
use crate::columns::lay_out;
use crate::failure::{Fallible, printed};
use crate::json::Format;
use crate::terminal::printable;
use crate::{diagnostics, terminal};

const EXAMPLES: &str = "\
Examples:
  quisim fit service-times.csv
  quisim fit calls.xlsx --column arrived --where queue=sales --within-day
  quisim fit calls.xlsx --column handle --by queue --format json
  quisim fit calls.xlsx --column waited --censored served

A column of timestamps is read as the seconds between them.";

/// Find the random block that describes measured data best
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// A text file such as CSV, or a workbook: xlsx, xls or ods
    data: PathBuf,
    /// How to print the results
    #[arg(long, value_enum, default_value_t = Format::Text)]
    format: Format,
    #[command(flatten)]
    selection: Selection,
}

pub fn execute(Arguments { data, format, selection }: &Arguments) -> Fallible {
    let sheet = selection.read(data)?;
    sheet.warnings.iter().for_each(|warning| diagnostics::show(warning, None));
    let (column, samples) = selection.samples(&sheet)?;
    let title = format!("Column {column}");
    match samples {
        Samples::One(sample) => {
            let fitting = fit(&sample, "")?;
            printed(match format {
                Format::Text => terminal::print(&text(&title, &sample, &fitting, true)),
                Format::Json => crate::json::print(&json(&sample, &fitting)),
            })
        }
        Samples::Groups(by, groups) => print_groups(&format!("{title} where {by} is"), &groups, *format),
    }
}

/// Shows the warnings, each after `preamble`.
fn fit(sample: &ColumnValues, preamble: &str) -> Result<Fitting, Diagnostic> {
    sample.warnings.iter().for_each(|warning| warn(preamble, warning.clone()));
    let fitting = Fitting::with_censored(&sample.values, &sample.censored)?;
    fitting.warnings.iter().for_each(|warning| warn(preamble, warning.clone()));
    Ok(fitting)
}

fn warn(preamble: &str, mut diagnostic: Diagnostic) {
    diagnostic.message.insert_str(0, preamble);
    diagnostic.severity = Severity::Warning;
    diagnostics::show(&diagnostic, None);
}

/// A group that cannot be fitted, such as one of a single row, costs no other.
fn print_groups(title: &str, groups: &[(String, ColumnValues)], format: Format) -> Fallible {
    let mut fitted = Vec::new();
    for (value, sample) in groups {
        match fit(sample, &format!("in the group {value:?}, ")) {
            Ok(fitting) => fitted.push((value, sample, fitting)),
            Err(error) => warn(&format!("the group {value:?} is left out: "), error),
        }
    }
    if fitted.is_empty() {
        return Err(Diagnostic::error("no group can be fitted").help("group by a column with a few kinds").into());
    }
    printed(match format {
        Format::Text => {
            let texts = fitted
                .iter()
                .map(|(value, sample, fitting)| text(&format!("{title} {value:?}"), sample, fitting, false));
            terminal::print(&texts.collect::<Vec<_>>().join("\n"))
        }
        Format::Json => {
            let groups: Map<_, _> =
                fitted.iter().map(|(value, sample, fitting)| ((*value).clone(), json(sample, fitting))).collect();
            crate::json::print(&json!({ "groups": groups }))
        }
    })
}

fn json(sample: &ColumnValues, fitting: &Fitting) -> Value {
    let block = |proposal: &Proposal| {
        let attributes = proposal.attributes.iter().map(|(name, value)| ((*name).to_owned(), json!(Json(value))));
        json!({ "block": proposal.block, "attributes": attributes.collect::<Map<_, _>>() })
    };
    let fit = |Fit { proposal, aic, kolmogorov_smirnov: distance, chi_square }: &Fit| {
        let mut fit = block(proposal);
        fit["aic"] = json!(aic);
        fit["kolmogorovSmirnov"] = json!({ "statistic": distance.statistic, "p": distance.p });
        fit["chiSquare"] =
            json!(chi_square.map(|it| json!({ "statistic": it.statistic, "degreesOfFreedom": it.freedom, "p": it.p })));
        fit
    };
    let fits: Value = fitting.fits.iter().map(fit).collect();
    let mut fallback = block(&fitting.fallback);
    fallback["mean"] = json!(fitting.fallback.mean());
    let (count, censored) = (fitting.sorted.len(), fitting.censored);
    let unit = sample.unit.map(Unit::plural);
    json!({ "n": count, "censored": censored, "unit": unit, "mean": fitting.mean, "fits": fits, "fallback": fallback })
}

fn table(fitting: &Fitting) -> String {
    let row = |fit: &Fit| {
        let (distance, classes) = (fit.kolmogorov_smirnov, fit.chi_square);
        [
            fit.proposal.text(),
            format!("{:.1}", fit.aic),
            format!("{:.3}", distance.statistic),
            p_text(distance.p),
            classes.map(|test| format!("{:.1}", test.statistic)).unwrap_or_default(),
            classes.map(|test| test.freedom.to_string()).unwrap_or_default(),
            classes.map(|test| p_text(test.p)).unwrap_or_default(),
            if fit.is_rejected() { "rejected" } else { "" }.to_owned(),
        ]
    };
    let figures = ["AIC", "K-S", "p", "Chi-square", "df", "p"].map(|title| (title, Right));
    let columns = [("Block", Left), figures[0], figures[1], figures[2], figures[3], figures[4], figures[5], ("", Left)];
    let left_out: String = fitting.left_out.iter().map(|(block, why)| format!("Not {block}, as {why}.\n")).collect();
    lay_out(columns, &fitting.fits.iter().map(row).collect::<Vec<_>>()) + &left_out
}

fn text(title: &str, sample: &ColumnValues, fitting: &Fitting, with_plots: bool) -> String {
    let best = fitting.recommended();
    let mut parts = vec![format!("{}: {}\n", printable(title), fitting.summary(&sample.noun())), table(fitting)];
    if with_plots {
        parts.extend([plots::histogram(fitting, best), plots::quantiles(fitting, best)]);
    }
    let unit = sample.unit.map(|unit| format!(" The block's times are in {}.", unit.plural())).unwrap_or_default();
    parts.push(format!("{}{unit}\n\n{}\n", fitting.advice(), best.text()));
    parts.join("\n")
}
