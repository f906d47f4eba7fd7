//! Colours for the model's text and for JavaScript.

use egui::text::LayoutJob;
use egui::{TextFormat, TextStyle, Ui};
use quisim_core::lang::{self, Token, TokenKind};
use quisim_picture::Color;

use crate::widgets::paint;
use crate::widgets::style;

const LINE_HEIGHT: f32 = 17.0;
const SCRIPT_KEYWORDS: &[&str] = &[
    "break", "case", "catch", "class", "const", "continue", "default", "do", "else", "for", "function", "if", "in",
    "let", "new", "null", "of", "return", "switch", "throw", "try", "typeof", "var", "while", "yield",
];

pub(crate) fn model(ui: &Ui, text: &str) -> LayoutJob {
    let colors = style::theme(ui.ctx()).code;
    job(ui, text, |token| match token.kind {
        TokenKind::Type => Some(colors.keyword),
        TokenKind::Key => Some(colors.attribute),
        _ => None,
    })
}

/// The model's lexer serves, as both languages write strings, numbers and comments alike.
pub(crate) fn script(ui: &Ui, text: &str) -> LayoutJob {
    let colors = style::theme(ui.ctx()).code;
    job(ui, text, |token| match &text[token.span.clone()] {
        "P" | "M" | "A" | "V" => Some(colors.attribute),
        word => SCRIPT_KEYWORDS.contains(&word).then_some(colors.keyword),
    })
}

fn job(ui: &Ui, text: &str, special: impl Fn(&Token) -> Option<Color>) -> LayoutJob {
    let colors = style::theme(ui.ctx()).code;
    let font = TextStyle::Monospace.resolve(ui.style());
    let format = |color| TextFormat {
        line_height: Some(LINE_HEIGHT),
        valign: egui::Align::Center,
        ..TextFormat::simple(font.clone(), color)
    };
    let plain = ui.visuals().text_color();
    let mut job = LayoutJob::default();
    let mut done = 0;
    for token in lang::tokens(text) {
        let color = special(&token).unwrap_or(match token.kind {
            TokenKind::Number | TokenKind::Keyword => colors.number,
            TokenKind::Text | TokenKind::UnclosedText => colors.string,
            TokenKind::Comment | TokenKind::UnclosedComment => colors.comment,
            TokenKind::Name | TokenKind::Key | TokenKind::Type => colors.id,
            _ => colors.punctuation,
        });
        job.append(&text[done..token.span.end], 0.0, format(paint::color(color)));
        done = token.span.end;
    }
    job.append(&text[done..], 0.0, format(plain));
    job
}
