//! "Vary…": a sweep over some properties, with its table and plot.

use egui::{Context, DragValue, Key, Sense, TextEdit, Ui, Window, vec2};
use quisim_core::Datum;
use quisim_core::declaration::Kind;
use quisim_core::experiment::study::{Answer, Question, Variation};
use quisim_core::graph::{Attributes, Block, Parameter};
use quisim_core::lang;

use super::inquiry::{self, Inquiry};
use crate::document::formula::Piece;
use crate::document::session::Session;
use crate::document::{self, Document};
use crate::run::{Runner, Scope};
use crate::widgets;

#[derive(Default)]
pub(super) struct VaryWindow {
    /// The window is open while there are any.
    rows: Vec<Row>,
    replications: u64,
    has_overview: bool,
    inquiry: Inquiry,
    /// The name and the piece of each row, as the latest sweep began.
    varied: Vec<Varied>,
}

struct Row {
    block: document::Key,
    /// Or a Parameter.
    attribute: String,
    piece: Piece,
    values: String,
    wants_focus: bool,
}

type Varied = (String, Piece);

impl VaryWindow {
    pub fn is_busy(&self) -> bool {
        self.inquiry.is_busy()
    }

    pub fn add(&mut self, document: &Document, key: document::Key, attribute: String, piece: Piece) {
        let (diagram, Some(block)) = (&document.draft().diagram, document.whole_block(key)) else { return };
        if self.rows.is_empty() {
            self.replications = super::usual_replications(diagram);
        }
        // A sweep sets each attribute once, so one piece of it takes the place of another.
        let is_same = |row: &Row| (row.block, &row.attribute) == (key, &attribute);
        self.rows.retain(|row| !is_same(row) || row.piece == piece);
        if !self.rows.iter().any(is_same) {
            let values = suggestion(&diagram.blocks[block], &attribute, piece);
            self.rows.push(Row { block: key, attribute, piece, values, wants_focus: true });
        }
    }

    pub fn show(&mut self, ctx: &Context, session: &Session, runner: &mut Runner, file: &str) {
        self.inquiry.receive(|answer| name_by_pieces(answer, &self.varied));
        if !session.document.draft().has_errors() {
            self.rows.retain(|row| session.document.whole_block(row.block).is_some());
        }
        let (screen, mut is_open) = (ctx.content_rect(), !self.rows.is_empty());
        let place =
            egui::Rect::from_min_size(screen.min + screen.size() * vec2(0.04, 0.12), screen.size() * vec2(0.72, 0.72));
        let window = Window::new(widgets::bold("Vary")).collapsible(false).default_rect(place);
        window.open(&mut is_open).show(ctx, |ui| {
            let is_entered = self.value_rows(ui, &session.document);
            ui.horizontal(|ui| self.controls(ui, session, runner, is_entered));
            super::streams::note_sharing(ui, session.document.draft());
            self.inquiry.status(ui);
            ui.separator();
            match &mut self.inquiry.shown {
                Some(shown) => shown.show_across(ui, session, runner, file),
                None => _ = widgets::note(ui, "To vary a second property as well, click Vary beside it."),
            }
            ui.take_available_space();
        });
        if !is_open {
            *self = Self::default();
        }
    }

    /// Tells whether Enter was pressed in one.
    fn value_rows(&mut self, ui: &mut Ui, document: &Document) -> bool {
        let mut is_entered = false;
        self.rows.retain_mut(|row| {
            let name = row.name(document);
            let contents = |ui: &mut Ui| {
                let is_removed =
                    widgets::symbol_button(ui, "×", &format!("Do not vary {name}"), Sense::click()).clicked();
                let field = widgets::field(TextEdit::singleline(&mut row.values).id_salt(&name)).desired_width(240.0);
                let field = ui.add(field).accessible_name(format!("Values of {name}"));
                if !ui.is_sizing_pass() && std::mem::take(&mut row.wants_focus) {
                    field.request_focus();
                    widgets::select_all(ui.ctx(), field.id, &row.values);
                }
                is_entered |= field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
                ui.label(widgets::bold(&name));
                widgets::note(ui, "a list such as 1, 2, 4, or FROM:TO:STEP");
                !is_removed
            };
            ui.horizontal(contents).inner
        });
        is_entered
    }

    fn controls(&mut self, ui: &mut Ui, session: &Session, runner: &mut Runner, is_entered: bool) {
        if self.inquiry.button(ui, "Run the sweep", "Stop the sweep") || is_entered && !self.is_busy() {
            self.start(ui.ctx(), session, runner);
        }
        if self.is_busy() {
            return;
        }
        ui.add(DragValue::new(&mut self.replications).range(1..=1_000_000))
            .accessible_name("Replications of the sweep");
        ui.label(match runner.precision() {
            Some(precision) => format!("replications each, and more until the precision is {precision}"),
            None => "replications each, on common random numbers".to_owned(),
        });
        inquiry::overview_choice(ui, &session.document.draft().diagram, &mut self.has_overview);
    }

    fn start(&mut self, ctx: &Context, session: &Session, runner: &mut Runner) {
        let document = &session.document;
        let variations = self.rows.iter().map(|row| row.variation(document)).collect::<Result<_, _>>();
        let varies_them = self.rows.iter().any(|row| row.attribute == "replications");
        self.varied = self.rows.iter().map(|row| (row.name(document), row.piece)).collect();
        let scope =
            Scope { replications: (!varies_them).then_some(self.replications), has_overview: self.has_overview };
        self.inquiry.start(ctx, (session, runner), variations.map(Question::Sweep), scope);
    }
}

impl Row {
    fn block<'a>(&self, document: &'a Document) -> Option<&'a Block> {
        Some(&document.draft().diagram.blocks[document.whole_block(self.block)?])
    }

    fn id<'a>(&self, document: &'a Document) -> &'a str {
        self.block(document).map_or("", |block| &block.id)
    }

    fn present(&self, document: &Document) -> Datum {
        self.block(document).map(|block| value_of(block, &self.attribute)).unwrap_or_default()
    }

    fn name(&self, document: &Document) -> String {
        format!("{}.{}{}", self.id(document), self.attribute, self.piece.suffix(&self.present(document)))
    }

    fn variation(&self, document: &Document) -> Result<Variation, String> {
        let (mut variation, whole) =
            (Variation::new(self.id(document), &self.attribute, &self.values)?, self.present(document));
        variation.values =
            variation.values.iter().map(|it| self.piece.replaced(&whole, it)).collect::<Result<_, _>>()?;
        Ok(variation)
    }
}

/// Names each point by the numbers that were typed, rather than by the formulas that they went into.
fn name_by_pieces(answer: &mut Answer, varied: &[Varied]) {
    let Answer::Swept(swept) = answer else { return };
    swept.varied = varied.iter().map(|(name, _)| name.clone()).collect();
    for (value, (_, piece)) in swept.points.iter_mut().flat_map(|point| point.values.iter_mut().zip(varied)) {
        *value = piece.of(value).unwrap_or_default();
    }
}

fn value_of(block: &Block, attribute: &str) -> Datum {
    let parameter = block.instance.as_ref().and_then(|instance| instance.parameter(attribute));
    parameter.map_or_else(|| block.constant(attribute), Parameter::present)
}

/// A few values around the present one that the attribute accepts.
fn suggestion(block: &Block, name: &str, piece: Piece) -> String {
    let (attribute, whole) = (block.attribute(name).filter(|_| block.instance.is_none()), &value_of(block, name));
    let present = match piece.of(whole).unwrap_or_default() {
        Datum::Text(formula) if attribute.is_none_or(|it| it.kind != Kind::TimeOrAuto) => {
            return lang::write_constant(&Datum::Text(formula));
        }
        other => other.number(),
    };
    let takes = |value: &f64| match piece {
        // A Parameter that is a whole number is likely to count something.
        Piece::Whole => attribute
            .map_or(value.fract() == 0.0 || present.fract() != 0.0, |it| it.accept(&Datum::Number(*value)).is_ok()),
        _ => piece.replaced(whole, &Datum::Number(*value)).is_ok(),
    };
    let values = match present {
        _ if !present.is_normal() => [1.0, 2.0, 3.0, 4.0, 5.0],
        _ if takes(&0.5) || takes(&(present + 0.001)) || takes(&(present - 0.001)) => {
            [0.8, 0.9, 1.0, 1.1, 1.2].map(|factor| factor * present)
        }
        _ if present < 3.0 => [1.0, 2.0, 3.0, 4.0, 5.0],
        _ => [-2.0, -1.0, 0.0, 1.0, 2.0].map(|steps| present + steps * (present / 10.0).ceil()),
    };
    values.into_iter().filter(takes).map(quisim_core::base::value::rounded).collect::<Vec<_>>().join(", ")
}
