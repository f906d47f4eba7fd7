//! Reads and fits as the user has chosen, away from the window's thread.

use std::sync::Arc;

use quisim_core::base::diagnostic::Diagnostic;
use quisim_core::io::data::{ColumnValues, Options, Query, Sheet, Unit};

use super::choices::Choices;
use super::results::Fitted;
use crate::panels::study::data_origin::DataOrigin;

/// A column with more different values is not offered for conditions.
const MOST_LISTED: usize = 2000;

pub(super) struct Read {
    options: Options,
    pub sheet: Sheet,
    /// The different ones of each column, or none if they are too many.
    pub values: Vec<Vec<String>>,
}

impl Read {
    fn of(source: &DataOrigin, options: &Options) -> Result<Self, Diagnostic> {
        let sheet = source.read(options)?;
        let values = sheet.columns.iter().map(|column| column.distinct(MOST_LISTED).unwrap_or_default()).collect();
        Ok(Self { options: options.clone(), sheet, values })
    }

    fn names(&self) -> impl Iterator<Item = &String> {
        self.sheet.columns.iter().map(|column| &column.name)
    }

    /// The column that is named like the block, or else the first with measurements.
    fn likeliest_column(&self, id: &str) -> usize {
        let measured = self.sheet.measured();
        let namesake = measured.iter().find(|&&at| self.sheet.columns[at].name.to_lowercase() == id.to_lowercase());
        namesake.or(measured.first()).copied().unwrap_or(0)
    }
}

#[derive(Default)]
pub(super) struct Data {
    /// A workbook's sheets. They stay on offer when one cannot be read.
    pub sheets: Vec<String>,
    pub read: Option<Arc<Read>>,
    /// The groups' names, each with its number of values.
    pub groups: Vec<(String, usize)>,
    /// An error comes first.
    pub messages: Vec<Diagnostic>,
    /// What times are turned into before the fit.
    pub unit: Option<Unit>,
    pub fitted: Option<Fitted>,
}

impl Data {
    /// What the next fit can start from.
    pub fn unfitted(&self) -> Self {
        Self { sheets: self.sheets.clone(), read: self.read.clone(), ..Self::default() }
    }

    /// Resets the choices that mean nothing in what is read now.
    pub fn update(&mut self, source: &DataOrigin, choices: &mut Choices, id: &str) {
        if let Err(error) = self.read(source, choices, id).and_then(|read| self.fit(&read.sheet, choices)) {
            self.messages.insert(0, error);
        }
    }

    fn read(&mut self, source: &DataOrigin, choices: &mut Choices, id: &str) -> Result<Arc<Read>, Diagnostic> {
        let earlier = self.read.take();
        let read = match &earlier {
            Some(earlier) if earlier.options == choices.options => earlier.clone(),
            _ => Arc::new(Read::of(source, &choices.options)?),
        };
        if earlier.is_none_or(|earlier| !earlier.names().eq(read.names())) {
            (choices.query, choices.by) = (Query::of(read.likeliest_column(id)), None);
        }
        (self.sheets, self.messages) = (read.sheet.names.clone(), read.sheet.warnings.clone());
        Ok(self.read.insert(read).clone())
    }

    fn fit(&mut self, sheet: &Sheet, choices: &mut Choices) -> Result<(), Diagnostic> {
        let mut sample = match choices.by {
            None => sheet.sample(&choices.query)?,
            Some(by) => self.group(sheet.groups(&choices.query, by)?, &mut choices.group),
        };
        if let Some(unit) = self.unit {
            sample.convert(unit);
        }
        self.messages.append(&mut sample.warnings);
        let fitted = self.fitted.insert(Fitted::of(&sample)?);
        self.messages.extend(fitted.fitting.warnings.iter().cloned());
        Ok(())
    }

    /// The `wanted` one, or else the first.
    fn group(&mut self, mut groups: Vec<(String, ColumnValues)>, wanted: &mut String) -> ColumnValues {
        self.groups = groups.iter().map(|(value, sample)| (value.clone(), sample.values.len())).collect();
        let index = groups.iter().position(|(value, _)| value == wanted).unwrap_or(0);
        let (value, sample) = groups.get_mut(index).map(std::mem::take).unwrap_or_default();
        *wanted = value;
        sample
    }
}
