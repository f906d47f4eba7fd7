//! The flags that say how to read a file, and which of its values to fit.

use std::path::Path;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use quisim_core::base::diagnostic::Diagnostic;
use quisim_core::io::data::{ColumnValues, Dates, Decimal, Options, Query, Sheet, Times};

#[derive(clap::Args)]
#[command(next_help_heading = "Data")]
pub struct Selection {
    /// The column's header, letter or number, if there are several
    #[arg(long, value_name = "NAME")]
    column: Option<String>,
    /// The workbook's sheet [default: the first with data]
    #[arg(long, value_name = "NAME")]
    sheet: Option<String>,
    /// Take only the rows whose whole cell in this column is this value; may be repeated
    #[arg(long = "where", value_name = "COLUMN=VALUE", value_parser = condition)]
    conditions: Vec<(String, String)>,
    /// Fit the rows of each value in this column apart
    #[arg(long, value_name = "COLUMN")]
    by: Option<String>,
    /// Leave out the gaps from one day's last timestamp to the next day's first
    #[arg(long)]
    within_day: bool,
    /// A 1, true or yes in this column marks a value as only a lower bound
    #[arg(long, value_name = "COLUMN")]
    censored: Option<String>,
    /// The mark before the decimals, if the file does not tell
    #[arg(long, value_name = "MARK", value_parser = either([("point", Decimal::Point), ("comma", Decimal::Comma)]))]
    decimal: Option<Decimal>,
    /// Whether 03/04/2025 has the day or the month first, if the file does not tell
    #[arg(long, value_name = "ORDER", value_parser = either([("dmy", Dates::DayFirst), ("mdy", Dates::MonthFirst)]))]
    dates: Option<Dates>,
    /// Whether to fit the values themselves, or the gaps between them
    #[arg(long = "as", value_name = "KIND")]
    #[arg(value_parser = either([("durations", Times::Durations), ("timestamps", Times::Timestamps)]))]
    times: Option<Times>,
}

fn either<T: Copy + Send + Sync + 'static>(offers: [(&'static str, T); 2]) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(offers.map(|(word, _)| word)).map(move |word| offers[usize::from(word == offers[1].0)].1)
}

fn condition(text: &str) -> Result<(String, String), &'static str> {
    let parts = text.split_once('=').filter(|(column, _)| !column.is_empty());
    parts.map(|(column, value)| (column.into(), value.into())).ok_or("write COLUMN=VALUE, such as kind=sales")
}

pub enum Samples {
    One(ColumnValues),
    /// With the name of the column that parts them.
    Groups(String, Vec<(String, ColumnValues)>),
}

impl Selection {
    pub fn read(&self, path: &Path) -> Result<Sheet, Diagnostic> {
        let (sheet, decimal, dates) = (self.sheet.clone(), self.decimal, self.dates);
        Sheet::read(path, &Options { sheet, decimal, dates, ..Options::default() })
    }

    /// With the name of their column.
    pub fn samples(&self, sheet: &Sheet) -> Result<(String, Samples), Diagnostic> {
        let index = |name: &String| sheet.column(Some(name));
        let filter = |(name, value): &(String, String)| index(name).map(|column| (column, value.clone()));
        let filters = self.conditions.iter().map(filter).collect::<Result<Vec<_>, _>>()?;
        let (by, censored) = (self.by.as_ref().map(index).transpose()?, self.censored.as_ref().map(index).transpose()?);
        let others: Vec<usize> = filters.iter().map(|(column, _)| *column).chain(by).chain(censored).collect();
        let column = self.column.as_ref().map_or_else(|| sheet.only_measured(&others), index)?;
        let query = Query { column, times: self.times, filters, within_day: self.within_day, censored };
        let samples = match by {
            None => Samples::One(sheet.sample(&query)?),
            Some(by) => Samples::Groups(sheet.columns[by].name.clone(), sheet.groups(&query, by)?),
        };
        Ok((sheet.columns[column].name.clone(), samples))
    }
}
