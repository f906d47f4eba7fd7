//! The window's words for the settings that a run's messages mention.

use quisim_core::Diagnostic;
use quisim_core::base::setting::Setting;

/// The window points to the command line for these, as it cannot raise the limit and runs may be loaded either way.
pub(super) fn spelled(diagnostic: Diagnostic) -> Diagnostic {
    diagnostic.spelled(|setting| match setting {
        Setting::MaxEntities => Some("--max-entities"),
        Setting::SavedRuns => Some("--with-run NAME=FILE"),
        _ => None,
    })
}
