//! What an experiment yields, as plain data. Cloning any of it is cheap, since long lists are shared.

mod basis;
mod budget;
mod json;
mod outcome;
pub mod overview;
mod plots;
pub mod precision;
mod recording;
mod remarks;
pub mod saved_run;
mod statistics;
mod tables;
mod update;
mod view;
pub mod warmup;

pub use budget::Budget;
pub use json::Json;
pub use outcome::{BlockResult, EditionResult, Outcome};
pub use plots::{
    ChartSettings, ChartView, EnsembleSettings, EnsembleView, HistogramSettings, HistogramView, SearchView, Trial,
};
pub(crate) use recording::MOST_RECORDS;
pub use recording::{Raw, Recording, ReportRow, Run, Series};
pub use statistics::{Confidence, StatisticsSettings, StatisticsView, Summary, SummarySettings, SummaryView};
pub use update::Update;
pub use view::View;
