//! The samples of a finished run, for later runs to compare themselves with.

use std::collections::BTreeMap;
use std::path::Path;

use serde::{Deserialize, Serialize};

use crate::base::diagnostic::Diagnostic;
use crate::io::files;

const VERSION: u32 = 1;
const MEGABYTES: u64 = 250;

/// Each measure has a sample at every multiple of `dt` before `end`, and one at `end`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SavedRun {
    version: u32,
    pub(crate) dt: f64,
    pub(crate) end: f64,
    /// The samples, by `id.measure`.
    pub(crate) measures: BTreeMap<String, Series>,
}

/// Pairs of a time and a value.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Series {
    /// The samples that differ from the one before.
    pub changes: Vec<(f64, f64)>,
    /// An EVENTFLOW's further samples.
    #[serde(default)]
    pub transfers: Vec<(f64, f64)>,
}

impl SavedRun {
    pub(crate) fn new(dt: f64, end: f64, measures: BTreeMap<String, Series>) -> Self {
        Self { version: VERSION, dt, end, measures }
    }

    pub fn read(path: &Path) -> Result<Self, Diagnostic> {
        Self::parse(&files::read_text(path, MEGABYTES)?).map_err(|(cause, help)| {
            Diagnostic::error(format!("cannot use {} as a saved run: {cause}", path.display())).help(help)
        })
    }

    fn parse(text: &str) -> Result<Self, (String, &'static str)> {
        #[derive(Deserialize)]
        struct Heading {
            version: u32,
        }
        const SAVE_AGAIN: &str = "choose a file that Quisim has saved a run to, or save the run again";
        let text = text.trim_start_matches('\u{feff}');
        let parsed = ron::from_str::<Self>(text);
        let version =
            parsed.as_ref().map(|run| run.version).or_else(|_| ron::from_str::<Heading>(text).map(|it| it.version));
        if let Some(version) = version.ok().filter(|&version| version > VERSION) {
            return Err((format!("its format, version {version}, is newer than this program"), "update Quisim"));
        }
        let run = parsed.map_err(|error| (format!("line {}: {}", error.span.start.line, error.code), SAVE_AGAIN))?;
        if !(run.dt > 0.0 && run.dt.is_finite() && (0.0..f64::INFINITY).contains(&run.end)) {
            return Err(("its dt or end is out of range".to_owned(), SAVE_AGAIN));
        }
        let is_in_order = |samples: &[(f64, f64)]| samples.is_sorted_by_key(|sample| sample.0);
        match run.measures.iter().find(|(_, series)| !is_in_order(&series.changes) || !is_in_order(&series.transfers)) {
            Some((name, _)) => Err((format!("the times of {name:?} are out of order"), SAVE_AGAIN)),
            None => Ok(run),
        }
    }

    pub fn write(&self, path: &Path) -> Result<(), Diagnostic> {
        files::commit(vec![self.stage(path)?])
    }

    pub fn stage(&self, path: &Path) -> Result<files::Staged, Diagnostic> {
        files::stage(path, |file| file.write_all(self.text()?.as_bytes()))
    }

    /// What its file holds.
    #[doc(hidden)]
    pub fn text(&self) -> std::io::Result<String> {
        let text = ron::ser::to_string_pretty(self, ron::ser::PrettyConfig::new().depth_limit(2));
        Ok(text.map_err(std::io::Error::other)? + "\n")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_as_an_editor_saves_it_is_read_and_a_broken_one_explained() {
        let text = "\u{feff}(\r\nversion: 1, dt: 1, end: 2, measures: {\"a.b\": (changes: [(0, NaN), (1, inf)])})";
        assert_eq!(SavedRun::parse(text).unwrap().measures["a.b"].changes[1], (1.0, f64::INFINITY));
        let cause = |text: &str| SavedRun::parse(text).unwrap_err().0;
        assert!(cause("(version: 2, samples: [])").contains("version 2"));
        assert!(cause(&text.replace("dt: 1", "dt: 0")).contains("dt"));
        assert!(cause(&text.replace("(1, inf)", "(-1, 0)")).contains("a.b"));
        assert!(cause(&text[..30]).contains("line 2"));
    }
}
