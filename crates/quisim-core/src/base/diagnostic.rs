//! What is wrong with a model, and where. The command line and the editor show the same diagnostics.

use std::fmt;
use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::setting::Setting;

/// Byte offsets into the model's text.
pub type Span = Range<usize>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Severity {
    Error,
    Warning,
}

/// Replaces `span` with `text`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Splice {
    pub span: Span,
    pub text: String,
}

/// A change of the model's text that mends a problem. Its splices do not overlap.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Fix {
    pub title: String,
    pub splices: Vec<Splice>,
}

/// An error or a warning about a model or its run.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Diagnostic {
    pub severity: Severity,
    /// The cause. It names the block, where there is one.
    pub message: String,
    /// The place in the model's text.
    pub span: Option<Span>,
    /// A way out.
    pub help: Option<String>,
    #[doc(hidden)]
    pub fix: Option<Box<Fix>>,
    /// The settings that it mentions in plain words; see [`Diagnostic::spelled`].
    #[doc(hidden)]
    pub settings: Vec<Setting>,
}

impl Diagnostic {
    #[doc(hidden)]
    pub fn error(message: impl Into<String>) -> Self {
        Self {
            severity: Severity::Error,
            message: message.into(),
            span: None,
            help: None,
            fix: None,
            settings: Vec::new(),
        }
    }

    #[doc(hidden)]
    pub fn warning(message: impl Into<String>) -> Self {
        Self { severity: Severity::Warning, ..Self::error(message) }
    }

    #[doc(hidden)]
    pub fn at(self, span: Span) -> Self {
        Self { span: Some(span), ..self }
    }

    #[doc(hidden)]
    pub fn help(self, help: impl Into<String>) -> Self {
        Self { help: Some(help.into()), ..self }
    }

    /// Offers what was probably meant, if anything was, as the way out.
    pub(crate) fn guess(self, meant: Option<&str>) -> Self {
        match meant {
            Some(meant) => self.help(format!("did you mean {meant}?")),
            None => self,
        }
    }

    pub(crate) fn fix(self, title: impl Into<String>, splices: Vec<Splice>) -> Self {
        Self { fix: Some(Box::new(Fix { title: title.into(), splices })), ..self }
    }

    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.help {
            Some(help) => write!(f, "{}; {help}", self.message),
            None => f.write_str(&self.message),
        }
    }
}

impl std::error::Error for Diagnostic {}

/// The candidate that `written` is most likely a misspelling of.
pub fn nearest<'a>(written: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    const LONGEST_COMPARED: usize = 64;
    if written.len() > LONGEST_COMPARED {
        return None;
    }
    let written = written.to_lowercase();
    let tolerated = written.chars().count().div_ceil(3);
    let distance = |candidate: &str| {
        let candidate = candidate.to_lowercase();
        let edits = strsim::osa_distance(&written, &candidate);
        let is_part = written.len() > 3 && candidate.contains(&written);
        if is_part { edits.min(tolerated) } else { edits }
    };
    candidates
        .into_iter()
        .filter(|candidate| candidate.len() <= LONGEST_COMPARED)
        .map(|candidate| (distance(candidate), candidate))
        .filter(|(edits, _)| *edits <= tolerated)
        .min_by_key(|(edits, _)| *edits)
        .map(|(_, candidate)| candidate)
}
