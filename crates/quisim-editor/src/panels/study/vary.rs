//! "Vary…": a sweep over some properties, with its table and plot.

use quisim_core::graph::{Block, Parameter};
use std::sync::Arc;

use egui::{Align, Button, ComboBox, Context, DragValue, Key, Layout, ProgressBar, Sense, TextEdit, Ui, Window, vec2};
use quisim_core::Datum;
use quisim_core::declaration::Kind;
use quisim_core::experiment::study::{Point, Swept, Variation};
use quisim_core::graph::Attributes;
use quisim_core::io::table::ResultTable;
use quisim_core::lang;
use quisim_core::model::Draft;
use quisim_core::results::precision::LEAST_REPLICATIONS;
use quisim_picture::plot::Plot;
use quisim_runner::meaning::means_the_same;

use crate::document::formula::Piece;
use crate::document::session::Session;
use crate::document::{self, Document};
use crate::run::{self, Runner, Sweeping};
use crate::widgets;

const WARNINGS_SHOWN: usize = 2;

#[derive(Default)]
pub(super) struct VaryWindow {
    /// The window is open while there are any.
    rows: Vec<Row>,
    replications: u64,
    /// The sweep, with the draft that it began on, and the name and the piece of each row.
    under_way: Option<(Sweeping, Arc<Draft>, Vec<Varied>)>,
    shown: Option<Shown>,
    problem: Option<String>,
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

struct Shown {
    draft: Arc<Draft>,
    swept: Swept,
    table: ResultTable,
    /// A plot for each Statistics input. Its table is named after it.
    plots: Vec<(ResultTable, Plot)>,
    chosen: usize,
}

impl VaryWindow {
    pub fn is_busy(&self) -> bool {
        self.under_way.is_some()
    }

    pub fn add(&mut self, document: &Document, key: document::Key, attribute: String, piece: Piece) {
        let (diagram, Some(block)) = (&document.draft().diagram, document.whole_block(key)) else { return };
        if self.rows.is_empty() {
            let planned = diagram.steering().map(|(_, block)| block.count("replications"));
            self.replications = planned.filter(|count| *count > 1).map_or(LEAST_REPLICATIONS, |count| count as u64);
        }
        // A sweep sets each attribute once, so one piece of it takes the place of another.
        let is_same = |row: &Row| (row.block, &row.attribute) == (key, &attribute);
        self.rows.retain(|row| !is_same(row) || row.piece == piece);
        if !self.rows.iter().any(is_same) {
            let values = suggestion(&diagram.blocks[block], &attribute, piece);
            self.rows.push(Row { block: key, attribute, piece, values, wants_focus: true });
        }
    }

    pub fn show(&mut self, ctx: &Context, session: &Session, runner: &mut Runner) {
        self.receive();
        if !session.document.draft().has_errors() {
            self.rows.retain(|row| session.document.whole_block(row.block).is_some());
        }
        let (screen, mut is_open) = (ctx.content_rect(), !self.rows.is_empty());
        let place =
            egui::Rect::from_min_size(screen.min + screen.size() * vec2(0.04, 0.12), screen.size() * vec2(0.72, 0.6));
        let window = Window::new(widgets::bold("Vary")).collapsible(false).default_rect(place);
        window.open(&mut is_open).show(ctx, |ui| {
            let is_entered = self.value_rows(ui, &session.document);
            ui.horizontal(|ui| self.controls(ui, session, runner, is_entered));
            super::streams::note_sharing(ui, session.document.draft());
            if let Some(problem) = &self.problem {
                ui.colored_label(ui.visuals().error_fg_color, widgets::sentence(problem));
            }
            ui.separator();
            match &mut self.shown {
                Some(shown) => shown.show(ui, session.document.draft(), runner),
                None => _ = widgets::note(ui, "To vary a second property as well, click Vary beside it."),
            }
            ui.take_available_space();
        });
        if !is_open {
            *self = Self::default();
        }
    }

    fn receive(&mut self) {
        let Some((sweeping, draft, varied)) = &mut self.under_way else { return };
        match sweeping.outcome() {
            None => return,
            Some(Ok(swept)) => {
                self.shown = Some(Shown::new(draft.clone(), by_pieces(swept, varied), self.shown.take()))
            }
            Some(Err(problem)) => self.problem = Some(problem),
        }
        self.under_way = None;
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
        if let Some((sweeping, ..)) = &self.under_way {
            let bar = ProgressBar::new(sweeping.fraction as f32).desired_width(240.0).desired_height(8.0);
            if ui.add(Button::new("Stop the sweep")).clicked() {
                self.under_way = None;
            }
            ui.add(bar);
            return;
        }
        if ui.add(widgets::main_button(ui.ctx(), "Run the sweep")).clicked() || is_entered {
            self.problem = self.start(ui.ctx(), session, runner).err();
        }
        ui.add(DragValue::new(&mut self.replications).range(1..=1_000_000))
            .accessible_name("Replications of the sweep");
        ui.label(match runner.precision() {
            Some(precision) => format!("replications each, and more until the precision is {precision}"),
            None => "replications each, on common random numbers".to_owned(),
        });
    }

    fn start(&mut self, ctx: &Context, session: &Session, runner: &mut Runner) -> Result<(), String> {
        let document = &session.document;
        if document.draft().has_errors() {
            return Err("The model cannot run until its errors are mended. See Problems".to_owned());
        }
        let variations = self.rows.iter().map(|row| row.variation(document)).collect::<Result<_, _>>()?;
        let varies_them = self.rows.iter().any(|row| row.attribute == "replications");
        runner.sync(session);
        let sweeping = runner.sweep(ctx, variations, (!varies_them).then_some(self.replications));
        let sweeping = sweeping.map_err(|error| format!("The sweep cannot be started: {error}"))?;
        let varied = self.rows.iter().map(|row| (row.name(document), row.piece)).collect();
        self.under_way = Some((sweeping, document.draft().clone(), varied));
        Ok(())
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
fn by_pieces(mut swept: Swept, varied: &[Varied]) -> Swept {
    swept.varied = varied.iter().map(|(name, _)| name.clone()).collect();
    for (value, (_, piece)) in swept.points.iter_mut().flat_map(|point| point.values.iter_mut().zip(varied)) {
        *value = piece.of(value).unwrap_or_default();
    }
    swept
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

impl Shown {
    fn new(draft: Arc<Draft>, swept: Swept, earlier: Option<Self>) -> Self {
        let plot = |points: Vec<&Point>| (swept.table_of(&points), Plot::of_sweep(&swept.varied, &points));
        let plots: Vec<_> = swept.by_input().into_iter().map(plot).collect();
        let chosen = earlier.map(|earlier| earlier.chosen).filter(|chosen| *chosen < plots.len()).unwrap_or(0);
        Self { draft, table: swept.table(), swept, plots, chosen }
    }

    fn show(&mut self, ui: &mut Ui, draft: &Draft, runner: &mut Runner) {
        let Some((table, plot)) = self.plots.get(self.chosen) else { return };
        ui.allocate_ui_with_layout(vec2(ui.available_width(), 24.0), Layout::right_to_left(Align::Center), |ui| {
            run::export_menus(ui, &mut runner.exports, &self.table, Some(plot), "sweep");
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                let choice = ComboBox::from_id_salt("input").selected_text(&table.name).show_ui(ui, |ui| {
                    for (index, (table, _)) in self.plots.iter().enumerate() {
                        ui.selectable_value(&mut self.chosen, index, &table.name);
                    }
                });
                choice.response.accessible_name("Plotted input");
                if !means_the_same(&self.draft, draft) {
                    ui.colored_label(ui.visuals().warn_fg_color, widgets::bold("The model has changed since"));
                }
                self.swept.seed.iter().for_each(|seed| _ = widgets::note(ui, &format!("seed {seed}")));
            });
        });
        for warning in self.swept.warnings.iter().take(WARNINGS_SHOWN) {
            ui.colored_label(ui.visuals().warn_fg_color, widgets::sentence(&warning.to_string()));
        }
        let room = ui.available_size();
        ui.horizontal_top(|ui| {
            super::show_plot(ui, plot, vec2(room.x * 0.46, room.y), "Plot of the sweep");
            ui.allocate_ui_with_layout(vec2(ui.available_width(), room.y), Layout::top_down(Align::Min), |ui| {
                run::show_table(ui, table);
            });
        });
    }
}
