//! The user's choices that messages mention. The core has plain words for each, and a front end puts in its own: a flag,
//! the label of a field, an attribute.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::diagnostic::Diagnostic;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Setting {
    Sheet,
    Column,
    Decimal,
    Dates,
    Times,
    WithinDay,
    Seed,
    Reseed,
    MaxEntities,
    SavedRuns,
    Variations,
    Shard,
    /// The way to get a file that can be merged.
    ShardOutput,
}

impl fmt::Display for Setting {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Sheet => "the sheet option",
            Self::Column => "the column option",
            Self::Decimal => "the decimal option",
            Self::Dates => "the dates option",
            Self::Times => "the times option",
            Self::WithinDay => "the within-day option",
            Self::Seed => "the run's seed",
            Self::Reseed => "the run's reseed option",
            Self::MaxEntities => "the run's option for the most entities",
            Self::SavedRuns => "the run's options",
            Self::Variations => "variations",
            Self::Shard => "shard",
            Self::ShardOutput => "a sweep of one shard",
        })
    }
}

impl Diagnostic {
    /// Notes that the help, or else the message, has a setting's plain words in it.
    pub(crate) fn naming(mut self, setting: Setting) -> Self {
        self.settings.push(setting);
        self
    }

    /// Ends the help with ", use" and the setting.
    pub(crate) fn settled_by(self, setting: Setting) -> Self {
        let help = format!("{}, use {setting}", self.help.as_deref().unwrap_or("to settle that"));
        self.help(help).naming(setting)
    }

    /// Replaces the plain words of each setting for which the front end has a `name`.
    #[doc(hidden)]
    pub fn spelled(mut self, name: impl Fn(Setting) -> Option<&'static str>) -> Self {
        for setting in std::mem::take(&mut self.settings) {
            let (words, mut texts) = (setting.to_string(), self.help.iter_mut().chain([&mut self.message]));
            // The user's own words, which may be anything, come before the setting's.
            let place = texts.find_map(|text| Some((text.rfind(&words)?, text)));
            if let Some(((start, text), name)) = place.zip(name(setting)) {
                text.replace_range(start..start + words.len(), name);
            }
        }
        self
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_front_end_names_the_setting_and_leaves_the_users_words_alone() {
        let error = Diagnostic::error("the sheet option is empty").help("to read the sheet option");
        let error = error.settled_by(Setting::Sheet);
        assert_eq!(error.clone().spelled(|_| None).to_string(), error.to_string());
        let spelled = error.spelled(|_| Some("“Sheet”")).spelled(|_| Some("again"));
        assert_eq!(spelled.to_string(), "the sheet option is empty; to read the sheet option, use “Sheet”");
    }
}
