mod plots;

use std::path::PathBuf;

use quisim_core::data::{Message, Options, Query, Sheet};
use quisim_core::diagnostic::Diagnostic;
use quisim_core::fit::{Fit, Fitting, Proposal};
use quisim_core::results::Json;
use quisim_core::study::p_text;
use serde_json::{Map, Value, json};

use crate::columns::Align::{Left, Right};
use crate::columns::lay_out;
use crate::failure::{Fallible, printed};
use crate::json::Format;
use crate::{diagnostics, terminal};

const EXAMPLES: &str = "\
Examples:
  quisim fit service-times.csv
  quisim fit counter.xlsx --column arrival --format json

A column of timestamps is read as the seconds between them.";

/// Find the random block that describes measured data best
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// A CSV, TSV or xlsx file
    data: PathBuf,
    /// The column's header, letter or number, if there are several
    #[arg(long, value_name = "NAME")]
    column: Option<String>,
    /// How to print the results
    #[arg(long, value_enum, default_value_t = Format::Text)]
    format: Format,
}

pub fn execute(arguments: &Arguments) -> Fallible {
    let plain = |message: Message| message.diagnostic;
    let sheet = Sheet::read(&arguments.data, &Options::default()).map_err(plain)?;
    let index = sheet.column(arguments.column.as_deref()).map_err(|message| message.spelled(|_| "--column"))?;
    let (column, sample) = (&sheet.columns[index], sheet.sample(&Query::of(index)).map_err(plain)?);
    let show = |warnings: &[Diagnostic]| warnings.iter().for_each(|warning| diagnostics::show(warning, None));
    show(&sheet.warnings.iter().chain(&sample.warnings).cloned().map(plain).collect::<Vec<_>>());
    let fitting = Fitting::new(&sample.values)?;
    show(&fitting.warnings);
    printed(match arguments.format {
        Format::Text => {
            let summary = format!(
                "Column {}: {}
",
                column.name,
                fitting.summary(sample.is_gaps)
            );
            terminal::print(&text(&fitting, summary))
        }
        Format::Json => crate::json::print(&json(&fitting)),
    })
}

fn json(fitting: &Fitting) -> Value {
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
    json!({ "n": fitting.sorted.len(), "fits": fits, "fallback": block(&fitting.fallback) })
}

fn text(fitting: &Fitting, summary: String) -> String {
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
    let best = fitting.recommended();
    [
        summary,
        lay_out(columns, &fitting.fits.iter().map(row).collect::<Vec<_>>()) + &left_out,
        plots::histogram(fitting, best),
        plots::quantiles(fitting, best),
        format!("{}\n\n{}\n", fitting.advice(), best.text()),
    ]
    .join("\n")
}
