//! `--overview`

use quisim_core::base::value::rounded;
use quisim_core::blocks::types;
use quisim_core::graph::Diagram;
use quisim_core::results::overview::{BlockOverview, Grid, Overview, Reading, Settings};
use quisim_core::{Options, Outcome};

use crate::columns::Align::{Left, Right};
use crate::columns::{lay_out, lay_out_any};

#[derive(clap::Args)]
#[command(next_help_heading = "Overview")]
pub struct OverviewOptions {
    /// Give figures for every line, step, Resource and exit [default for a model without Statistics, except in JSON]
    #[arg(long)]
    overview: bool,
    /// The wait that counts as served in time in the overview [default: Steering's servedWithin]
    #[arg(long, value_name = "T", value_parser = time, allow_negative_numbers = true)]
    served_within: Option<f64>,
}

fn time(text: &str) -> Result<f64, &'static str> {
    text.parse().ok().filter(|time| (0.0..f64::INFINITY).contains(time)).ok_or("write a time from 0 up, such as 480.5")
}

impl OverviewOptions {
    /// For a study, which has the overview only if it is asked for or needed.
    pub fn asked_for(&self, diagram: &Diagram) -> Option<Settings> {
        self.served_within
            .map(|served_within| Settings { served_within })
            .or(self.overview.then(|| Settings::of(diagram)))
    }

    pub fn settings(&self, diagram: &Diagram, options: &Options, is_json: bool) -> Option<Settings> {
        let is_asked_for = self.overview || options.warmup.is_some() || self.served_within.is_some();
        let is_set_up = diagram.group_by().is_some() || Settings::of(diagram) != Settings::default();
        let is_default = !is_json && (is_set_up || !diagram.blocks.iter().any(|block| block.is(types::STATISTICS)));
        let settings = self.served_within.map_or(Settings::of(diagram), |served_within| Settings { served_within });
        (is_asked_for || is_default).then_some(settings)
    }
}

/// `None` if there is nothing to show.
pub fn text(outcome: &Outcome) -> Option<String> {
    let (mut rows, mut tables, mut notes) = (Vec::new(), Vec::new(), String::new());
    for edition in &outcome.editions {
        let overview = edition.overview.as_ref()?;
        let number = (outcome.editions.len() > 1).then(|| edition.edition.to_string());
        let place = number.as_ref().map(|number| format!(" in edition {number}")).unwrap_or_default();
        for block in &overview.blocks {
            for (index, reading) in block.shown().enumerate() {
                let (title, [mean, half_width]) = (overview.title(reading.figure), figures(reading));
                let id = if index == 0 { block.title.clone() } else { String::new() };
                rows.push([number.clone().unwrap_or_default(), id, title, mean, half_width]);
            }
            tables.extend((!block.groups.is_empty()).then(|| groups(overview, block, &place)));
        }
        notes.extend(overview.bottleneck_sentence(&place).map(|sentence| sentence + "\n"));
    }
    let last = outcome.editions.last()?;
    if last.replications == 1 && !outcome.is_stopped() {
        notes += "The overview's intervals need at least two runs: try --replications 10.\n";
    }
    let columns = [("Edition", Right), ("Block", Left), ("Figure", Left), ("Mean", Right), ("95% interval", Left)];
    tables.insert(0, lay_out(columns, &rows));
    tables.extend((!notes.is_empty()).then_some(notes));
    (!rows.is_empty()).then(|| tables.join("\n"))
}

fn groups(overview: &Overview, block: &BlockOverview, place: &str) -> String {
    let Grid { mut titles, rows } = overview.grid(block, |reading| figures(reading).join(" ").trim_end().to_owned());
    titles[0] += place;
    let columns = titles.iter().enumerate().map(|(index, title)| (&**title, if index == 0 { Left } else { Right }));
    lay_out_any(&columns.collect::<Vec<_>>(), &rows.into_iter().map(|(_, cells)| cells).collect::<Vec<_>>())
}

fn figures(reading: &Reading) -> [String; 2] {
    let (scale, unit) = if reading.figure.is_share() { (100.0, "%") } else { (1.0, "") };
    let (mean, half_width) = (scale * reading.mean, scale * reading.half_width);
    let estimate = Reading { mean, half_width, ..*reading }.estimate();
    match reading.replications {
        0 => ["no data".to_owned(), String::new()],
        1 => [rounded(mean) + unit, estimate.mark().trim().to_owned()],
        _ => [estimate.show(mean) + unit, format!("± {}{unit}{}", estimate.show(half_width), estimate.mark())],
    }
}
