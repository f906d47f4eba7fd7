//! Shows errors and warnings on standard error, with the line they are about.

use std::io::Write;
use std::path::Path;
use std::sync::OnceLock;

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};
use quisim_core::base::diagnostic::{Diagnostic, Span};
use quisim_core::base::setting::Setting;
use quisim_core::lang::{line_and_column, line_around};

use crate::terminal::printable;

/// In bytes, of a long line: before the place, at it, and after it.
const SHOWN: usize = 60;

/// Gets the number of the line too, if there is one.
type Listener = fn(&Diagnostic, Option<usize>);

static LISTENER: OnceLock<Listener> = OnceLock::new();

/// From now on `listener` hears of everything that is shown.
pub fn copy_to(listener: Listener) {
    LISTENER.get_or_init(|| listener);
}

/// Puts the flags in place of the core's words for them.
pub fn with_flags(diagnostic: &Diagnostic) -> Diagnostic {
    diagnostic.clone().spelled(|setting| {
        Some(match setting {
            Setting::Sheet => "--sheet NAME",
            Setting::Column => "--column NAME",
            Setting::Decimal => "--decimal point|comma",
            Setting::Dates => "--dates dmy|mdy",
            Setting::Times => "--as durations|timestamps",
            Setting::WithinDay => "--within-day",
            Setting::Seed => "--seed",
            Setting::Reseed => "--reseed N",
            Setting::MaxEntities => "--max-entities",
            Setting::SavedRuns => "--with-run NAME=FILE",
            Setting::Variations => "--vary",
            Setting::Shard => "--shard",
            Setting::ShardOutput => "quisim sweep --shard K/N --format csv",
        })
    })
}

/// `file` is the path and the text of the model that `diagnostic` is about.
pub fn show(diagnostic: &Diagnostic, file: Option<(&Path, &str)>) {
    let diagnostic = &with_flags(diagnostic);
    if let Some(listener) = LISTENER.get() {
        let place = file.zip(diagnostic.span.as_ref());
        listener(diagnostic, place.map(|((_, text), span)| line_and_column(text, span.start).0));
    }
    // With standard error gone there is nobody left to tell.
    let _ = writeln!(anstream::stderr(), "{}\n", render(diagnostic, file));
}

/// `text` is that of the model.
pub fn json(diagnostic: &Diagnostic, text: &str) -> serde_json::Value {
    let line = diagnostic.span.as_ref().map(|span| line_and_column(text, span.start).0);
    serde_json::json!({ "message": diagnostic.message, "help": diagnostic.help, "line": line })
}

fn render(diagnostic: &Diagnostic, file: Option<(&Path, &str)>) -> String {
    let level = if diagnostic.is_error() { Level::ERROR } else { Level::WARNING };
    let title = Group::with_title(level.primary_title(printable(&diagnostic.message)));
    let with_help = |group: Group| {
        let help = diagnostic.help.iter().map(|help| Level::HELP.message(printable(help)));
        Renderer::styled().term_width(4 * SHOWN).render(&[group.elements(help)])
    };
    let Some((path, text)) = file else { return with_help(title) };
    let path = printable(&path.to_string_lossy());
    let Some(span) = &diagnostic.span else { return with_help(title.element(Origin::path(path))) };

    let (line, column) = line_and_column(text, span.start);
    let (excerpt, mark) = excerpt(text, span);
    // The renderer counts the column in the excerpt, which may lack the start of the line.
    let counted = format!("{path}:{line}:{}", excerpt[..mark.start].chars().count() + 1);
    let snippet = Snippet::source(excerpt).path(&path).line_start(line).annotation(AnnotationKind::Primary.span(mark));
    with_help(title.element(snippet)).replacen(&counted, &format!("{path}:{line}:{column}"), 1)
}

/// The first line of `span`, clipped, and where `span` is in that.
fn excerpt(text: &str, span: &Span) -> (String, Span) {
    let line = line_around(text, span.start);
    let within_line = |offset: usize| text.floor_char_boundary(offset.clamp(line.start, line.end));
    let start = within_line(span.start);
    let end = within_line(span.end.clamp(start, start + SHOWN));
    let shown = within_line(start.saturating_sub(SHOWN))..within_line(end + SHOWN);
    let ellipsis = |is_clipped| if is_clipped { "..." } else { "" };

    let mut excerpt = format!("{}{}", ellipsis(shown.start > line.start), printable(&text[shown.start..start]));
    let mark_start = excerpt.len();
    excerpt += &printable(&text[start..end]);
    let mark = mark_start..excerpt.len();
    (excerpt + &printable(&text[end..shown.end]) + ellipsis(shown.end < line.end), mark)
}
