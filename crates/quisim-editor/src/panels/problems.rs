//! The Problems tab.

use egui::{Align, CursorIcon, Label, Layout, RichText, ScrollArea, Sense, Ui};
use quisim_core::base::diagnostic::Diagnostic;
use quisim_core::lang;

use crate::document::session::Session;
use crate::widgets;

const MOST_SHOWN: usize = 200;

/// Tells whether the user went to a problem that only the Code tab can show.
pub(crate) fn show(ui: &mut Ui, session: &mut Session, of_run: &[Diagnostic], remarks: &[String]) -> bool {
    let draft = session.document.draft().clone();
    let count = draft.diagnostics.len() + of_run.len();
    if count == 0 {
        ui.weak("No errors and no warnings.");
    }
    let mut needs_code = false;
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        let (errors, warnings): (Vec<_>, Vec<_>) = draft.diagnostics.iter().chain(of_run).partition(|it| it.is_error());
        for diagnostic in errors.into_iter().chain(warnings).take(MOST_SHOWN) {
            if row(ui, session, &draft.text, diagnostic) {
                let is_found =
                    diagnostic.span.as_ref().is_some_and(|span| session.go_to_text(span.start, &diagnostic.message));
                session.wanted_in_code = diagnostic.span.clone();
                needs_code = !is_found || draft.syntax.errors.contains(diagnostic);
            }
            ui.separator();
        }
        if count > MOST_SHOWN {
            ui.weak(format!("And {} more.", count - MOST_SHOWN));
        }
        remarks.iter().for_each(|remark| _ = ui.label(remark));
    });
    needs_code
}

/// Tells whether the message was clicked.
fn row(ui: &mut Ui, session: &mut Session, text: &str, diagnostic: &Diagnostic) -> bool {
    let row = ui.with_layout(Layout::right_to_left(Align::Min), |ui| {
        if let Some(span) = &diagnostic.span {
            let line = if ui.is_rect_visible(ui.cursor()) { lang::line_and_column(text, span.start).0 } else { 0 };
            ui.label(RichText::new(format!("line {line}")).small().weak());
        }
        fix_button(ui, session, diagnostic);
        ui.with_layout(Layout::left_to_right(Align::Min), |ui| {
            let kind = if diagnostic.is_error() { "Error" } else { "Warning" };
            ui.label(widgets::bold(kind).color(widgets::severity_color(ui, diagnostic)));
            ui.vertical(|ui| {
                ui.spacing_mut().item_spacing.y = 2.0;
                let message = ui.add(Label::new(&diagnostic.message).wrap().sense(Sense::click()));
                if let Some(help) = &diagnostic.help {
                    widgets::note(ui, help);
                }
                message.on_hover_cursor(CursorIcon::PointingHand).clicked()
            })
        })
    });
    row.inner.inner.inner
}

pub(crate) fn fix_button(ui: &mut Ui, session: &mut Session, diagnostic: &Diagnostic) {
    if let Some(fix) = diagnostic.fix.as_ref().filter(|fix| ui.button(&fix.title).clicked())
        // An edit earlier in this frame may have moved the text from under the fix.
        && session.document.draft().diagnostics.contains(diagnostic)
    {
        session.document.edit(&fix.splices);
    }
}
