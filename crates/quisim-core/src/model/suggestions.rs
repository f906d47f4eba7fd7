//! Errors that offer a way out.

use crate::base::diagnostic::{Diagnostic, Span, Splice};
use crate::lang::Name;

/// Points the error at `written` and offers `meant` in its place.
pub(super) fn suggest(error: Diagnostic, written: &Name, meant: Option<&str>) -> Diagnostic {
    let error = error.at(written.span.clone());
    match meant {
        Some(meant) => replace(error.guess(Some(meant)), written.span.clone(), meant),
        None => error,
    }
}

pub(super) fn replace(error: Diagnostic, span: Span, text: &str) -> Diagnostic {
    error.fix(format!("Change to {text}"), vec![Splice { span, text: text.to_owned() }])
}

pub(super) fn or_help(error: Diagnostic, help: impl FnOnce() -> String) -> Diagnostic {
    if error.help.is_some() { error } else { error.help(help()) }
}
