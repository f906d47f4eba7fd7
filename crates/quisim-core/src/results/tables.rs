//! Every view as a table.

use std::sync::Arc;

use super::outcome::Outcome;
use super::plots::{EnsembleView, HistogramView, SearchView};
use super::recording::{Recording, Run};
use super::statistics::{StatisticsView, SummaryView};
use super::view::View;
use crate::base::value::Datum;
use crate::io::table::{ResultTable, Row};

impl Outcome {
    /// A table for each report block, named by its id.
    #[doc(hidden)]
    pub fn tables(&self) -> Vec<ResultTable> {
        (0..self.editions.last().map_or(0, |edition| edition.blocks.len()))
            .filter_map(|block| self.table(block))
            .collect()
    }

    #[doc(hidden)]
    pub fn tables_with_names(&self) -> impl Iterator<Item = ResultTable> {
        let blocks = self.editions.last().map_or(0, |edition| edition.blocks.len());
        (0..blocks).filter_map(|block| self.table_with_names(block))
    }

    /// The overview of every edition. `None` unless the options asked for an overview and it has a figure.
    #[doc(hidden)]
    pub fn overview_table(&self) -> Option<ResultTable> {
        let (mut columns, mut rows) = (Vec::new(), Vec::new());
        for edition in &self.editions {
            let table = edition.overview.as_ref()?.table();
            rows.extend(table.rows().map(|row| [vec![whole(edition.edition)], row].concat()));
            columns = table.columns;
        }
        (!rows.is_empty())
            .then(|| self.marked(ResultTable::new("overview", ["ed".to_owned()].into_iter().chain(columns), rows)))
    }

    /// Marks the unsettled editions in a table whose first column is the edition.
    fn marked(&self, table: ResultTable) -> ResultTable {
        let unsettled: Vec<bool> = self.editions.iter().map(|edition| edition.cut.is_unsettled).collect();
        table.marked(unsettled.contains(&true), move |_, row| unsettled.get(row[0].number() as usize) == Some(&true))
    }

    /// Covers every edition, except for what the block itself has cleared.
    #[doc(hidden)]
    pub fn table(&self, block: usize) -> Option<ResultTable> {
        let id = &self.editions.last()?.blocks.get(block)?.id;
        let views = self.editions.iter().filter_map(|edition| edition.blocks[block].view.as_ref());
        let has_estimates = views.clone().any(|view| view.confidence().is_some());
        View::table_of_editions(id, views).map(|table| if has_estimates { self.marked(table) } else { table })
    }

    /// Where its rows give the input by number, a further last column has that input's name.
    #[doc(hidden)]
    pub fn table_with_names(&self, block: usize) -> Option<ResultTable> {
        let table = self.table(block)?;
        let recording = self.editions.last()?.blocks[block].view.as_ref()?.recording();
        let Some((recording, column)) = recording.zip(table.columns.iter().position(|column| column == "p")) else {
            return Some(table);
        };
        let names: Vec<Datum> = recording.inputs.iter().map(|name| name.as_str().into()).collect();
        let (name, columns) = (table.name.clone(), [&table.columns[..], &["input".to_owned()]].concat());
        Some(ResultTable::lazy(&name, columns, table.len(), move |index| {
            let mut row = table.row(index);
            row.push(names.get(row[column].number() as usize).cloned().unwrap_or_default());
            row
        }))
    }
}

impl View {
    pub fn table(&self, name: &str) -> ResultTable {
        match self {
            Self::Statistics(view) => statistics(name, view),
            Self::Summary(view) => summary(name, view),
            Self::Chart(view) => chart(name, &view.recording),
            Self::Histogram(view) => histogram(name, view),
            Self::Report(recording) => report(name, recording),
            Self::Ensemble(view) => ensemble(name, view),
            Self::Search(view) => search(name, view),
        }
    }

    /// Makes a table from one block's views, in the order of the editions.
    pub(crate) fn table_of_editions<'a>(
        name: &str,
        views: impl Iterator<Item = &'a Self> + Clone,
    ) -> Option<ResultTable> {
        match views.clone().last()? {
            Self::Statistics(_) | Self::Summary(_) | Self::Ensemble(_) => {
                let parts: Vec<ResultTable> = views.map(|view| view.table(name)).collect();
                Some(ResultTable::joined(name, parts[0].columns.clone(), parts))
            }
            last => Some(last.table(name)),
        }
    }
}

const VALUE_COLUMNS: [&str; 5] = ["ed", "rep", "p", "time", "v"];

fn whole(number: u64) -> Datum {
    Datum::Number(number as f64)
}

fn edition(recording: &Recording) -> Datum {
    recording.all().next().map_or(Datum::Undefined, |run| whole(run.edition))
}

fn value_row(run: &Run, input: usize, time: f64, value: Datum) -> Row {
    vec![whole(run.edition), whole(run.replication), whole(input as u64), time.into(), value]
}

/// A part of a table, which takes its name and columns from the whole.
fn part(len: usize, row: impl Fn(usize) -> Row + Send + Sync + 'static) -> ResultTable {
    ResultTable::lazy("", [""; 0], len, row)
}

fn report(name: &str, recording: &Recording) -> ResultTable {
    let parts = recording.all().cloned().map(|run| {
        part(run.rows.len(), move |index| {
            let row = &run.rows[index];
            value_row(&run, row.input, row.time, row.value.clone())
        })
    });
    ResultTable::joined(name, VALUE_COLUMNS, parts.collect())
}

fn chart(name: &str, recording: &Recording) -> ResultTable {
    let lines = recording.all().flat_map(|run| (0..run.series.len()).map(|input| (run.clone(), input)));
    let parts = lines.map(|(run, input)| {
        part(run.series[input].trace.len(), move |index| {
            let record = run.series[input].trace[index];
            value_row(&run, input, record.time(), record.value.into())
        })
    });
    ResultTable::joined(name, VALUE_COLUMNS, parts.collect())
}

/// Each input has two columns. The second is empty but for the last row.
fn statistics(name: &str, view: &StatisticsView) -> ResultTable {
    let titles = view.recording.inputs.iter().flat_map(|input| [input.clone(), format!("{input} halfWidth")]);
    let mut last = vec![edition(&view.recording), "mean".into(), Datum::Undefined];
    last.extend(view.estimates().flat_map(|(_, estimate)| [estimate.mean.into(), estimate.half_width.into()]));
    let parts = view.recording.counted().cloned().map(batches).chain([part(1, move |_| last.clone())]);
    ResultTable::joined(name, ["ed", "rep", "batch"].map(String::from).into_iter().chain(titles), parts.collect())
}

fn batches(run: Arc<Run>) -> ResultTable {
    let last = run.series.iter().filter_map(|series| series.batches.last()).map(|batch| batch.index).max();
    part(last.unwrap_or(0) + 1, move |index| {
        let mut row = vec![whole(run.edition), whole(run.replication), whole(index as u64)];
        for series in &run.series {
            let batch = series.batches.get(series.batches.partition_point(|batch| batch.index < index));
            row.extend([
                batch.filter(|batch| batch.index == index).map_or(f64::NAN, |batch| batch.value).into(),
                Datum::Undefined,
            ]);
        }
        row
    })
}

fn summary(name: &str, view: &SummaryView) -> ResultTable {
    let row = [edition(&view.recording)].into_iter().chain(view.summary().figures().map(Datum::Number)).collect();
    ResultTable::new(name, ["ed", "mean", "halfWidth", "lower", "upper", "sd", "n", "quantile"], vec![row])
}

fn histogram(name: &str, view: &HistogramView) -> ResultTable {
    let mut rows = Vec::new();
    for (input, buckets) in (0..).zip(&view.buckets) {
        let bars = buckets.edges.windows(2).zip(&buckets.weights);
        rows.extend(bars.map(|(edges, share)| vec![whole(input), edges[0].into(), edges[1].into(), (*share).into()]));
    }
    ResultTable::new(name, ["p", "from", "to", "weight"], rows)
}

fn ensemble(name: &str, view: &EnsembleView) -> ResultTable {
    let parts = (0..view.recording.inputs.len()).map(|input| {
        let (edition, curve) = (edition(&view.recording), view.curve(input));
        part(curve.x.len(), move |index| {
            vec![
                edition.clone(),
                whole(input as u64),
                curve.x[index].into(),
                curve.raw[index].into(),
                curve.y[index].into(),
            ]
        })
    });
    ResultTable::joined(name, ["ed", "p", "x", "raw", "y"], parts.collect())
}

fn search(name: &str, view: &SearchView) -> ResultTable {
    let trials = view.trials.clone();
    ResultTable::lazy(name, ["ed", "guess", "objective", "best"], trials.len(), move |index| {
        let trial = trials[index];
        vec![whole(trial.edition), trial.guess.into(), trial.objective.into(), trial.best.into()]
    })
}
