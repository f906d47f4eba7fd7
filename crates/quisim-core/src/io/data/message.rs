//! Errors and warnings that a choice of the user settles. Each front end has its own name for that choice.

use crate::base::diagnostic::Diagnostic;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Setting {
    Sheet,
    Column,
    Decimal,
    Dates,
    Times,
    WithinDay,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Message {
    pub diagnostic: Diagnostic,
    pub setting: Option<Setting>,
}

impl Message {
    /// The help must read well with ", use …" after it.
    pub(super) fn settled_by(setting: Setting, diagnostic: Diagnostic) -> Self {
        Self { diagnostic, setting: Some(setting) }
    }

    /// Ends the help with the front end's name of the setting.
    pub fn spelled(self, spell: impl Fn(Setting) -> &'static str) -> Diagnostic {
        let Some(name) = self.setting.map(spell) else { return self.diagnostic };
        let help = format!("{}, use {name}", self.diagnostic.help.as_deref().unwrap_or("to settle that"));
        self.diagnostic.help(help)
    }
}

impl From<Diagnostic> for Message {
    fn from(diagnostic: Diagnostic) -> Self {
        Self { diagnostic, setting: None }
    }
}

/// The first few of them.
pub(super) fn list(items: impl Iterator<Item = String>) -> String {
    let mut items = items.fuse();
    let first = items.by_ref().take(12).collect::<Vec<_>>().join(", ");
    match items.count() {
        0 => first,
        more => format!("{first} and {more} more"),
    }
}

pub(super) fn list_rows(numbers: impl Iterator<Item = usize>) -> String {
    list(numbers.map(|number| format!("row {number}")))
}

/// A user's text, short and without control characters.
pub(super) fn quoted(text: &str) -> String {
    format!("{:?}", text.chars().take(40).collect::<String>())
}
