//! A Table's cells, one field each.

use egui::style::ScrollAnimation;
use egui::{Rect, ScrollArea, Sense, Ui, vec2};
use quisim_core::base::value::Datum;
use quisim_core::graph::{Attributes, Block};
use quisim_core::script::library::LookupTable;

use super::field::{Field, Lines};
use super::form::Form;
use super::reading;
use crate::document::edit::{self, Refusal};
use crate::document::{Document, Part};
use crate::widgets;

const ROW_HEIGHT: f32 = 24.0;
const GAP: f32 = 3.0;
const MOST_COLUMNS: usize = 24;
/// The attributes that only say how to read a file.
pub(super) const FILE_OPTIONS: [&str; 4] = ["sheet", "keyColumn", "decimal", "dates"];

/// As the text has them, so that they can be mended while they are no valid table.
struct Cells {
    keys: Vec<Datum>,
    values: Vec<Datum>,
    width: usize,
}

impl Cells {
    fn of(block: &Block) -> Self {
        let (mut keys, mut values) = (block.list("keys").to_vec(), block.list("values").to_vec());
        let width = block.list("columns").len().max(1);
        keys.resize(keys.len().max(values.len().div_ceil(width)), "".into());
        values.resize(keys.len() * width, 0.0.into());
        Self { keys, values, width }
    }

    /// Goes on in the keys' last stride, with the last values.
    fn add_row(&mut self) {
        let key = match self.keys[..] {
            [] => 0.0.into(),
            [.., Datum::Number(before), Datum::Number(last)] => (last + (last - before)).into(),
            [.., Datum::Number(last)] => (last + 1.0).into(),
            _ => format!("key {}", self.keys.len() + 1).as_str().into(),
        };
        match self.keys.len() {
            0 => self.values.resize(self.width, 0.0.into()),
            rows => self.values.extend_from_within((rows - 1) * self.width..),
        }
        self.keys.push(key);
    }

    fn remove_row(&mut self, row: usize) {
        self.keys.remove(row);
        self.values.drain(row * self.width..(row + 1) * self.width);
    }

    /// Column 0 is the key.
    fn at(&mut self, row: usize, column: usize) -> &mut Datum {
        match column {
            0 => &mut self.keys[row],
            _ => &mut self.values[row * self.width + column - 1],
        }
    }
}

fn change(document: &mut Document, block: usize, alter: impl FnOnce(&mut Cells)) -> Result<(), Refusal> {
    let mut cells = Cells::of(&document.diagram().blocks[block]);
    alter(&mut cells);
    edit::set(document, Part::Block(block), "keys", Some(&Datum::List(cells.keys.into())))?;
    edit::set(document, Part::Block(block), "values", Some(&Datum::List(cells.values.into())))
}

/// Puts what a Table has read from its file in place of the file's name.
fn take_in(document: &mut Document, block: usize, table: &LookupTable) -> Result<(), Refusal> {
    let texts = |texts: &[String]| texts.iter().map(|text| Datum::from(&**text)).collect::<Vec<_>>();
    let values =
        (0..table.keys().len()).flat_map(|row| (0..table.width()).map(move |column| table.value(row, column).into()));
    for name in ["file"].iter().chain(&FILE_OPTIONS) {
        edit::set(document, Part::Block(block), name, None)?;
    }
    edit::set(document, Part::Block(block), "columns", Some(&Datum::List(texts(table.columns()).into())))?;
    change(document, block, |cells| (cells.keys, cells.values) = (texts(table.keys()), values.collect()))
}

pub(super) fn show(ui: &mut Ui, form: &mut Form, block: usize) {
    let level = form.session.document.level().clone();
    widgets::section(ui, "Cells");
    if !level.diagram.blocks[block].text("file").is_empty() {
        let Some(table) = form.session.document.draft().table(level.blocks[block]).cloned() else { return };
        if table.has_empty_cells() {
            widgets::note(
                ui,
                &format!("The file has {} rows, with cells that hold no number. Edit them there.", table.keys().len()),
            );
            return;
        }
        widgets::note(ui, &format!("The file has {} rows. Edit them there, or here in a copy.", table.keys().len()));
        if ui.button("Copy the cells into the model").clicked() {
            form.session.attempt(|document| take_in(document, block, &table));
        }
        return;
    }
    let (mut cells, columns) = (Cells::of(&level.diagram.blocks[block]), level.diagram.blocks[block].list("columns"));
    let shown = 1 + cells.width.min(MOST_COLUMNS);
    let size = vec2(((ui.available_width() - 40.0) / shown as f32 - GAP).max(56.0), ROW_HEIGHT);
    let (mut fields, added) = (Vec::new(), form.field_id("a row was added"));
    let shows_end = ui.data_mut(|data| data.remove_temp::<bool>(added)).is_some();
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing = vec2(GAP, GAP);
        ScrollArea::horizontal().id_salt("columns").show(ui, |ui| {
            ui.horizontal(|ui| {
                let names = columns.iter().map(ToString::to_string).chain(["value".to_owned()]);
                for name in ["key".to_owned()].into_iter().chain(names).take(shown) {
                    ui.add_sized(vec2(size.x, 16.0), egui::Label::new(widgets::bold(name)).truncate());
                }
            });
            let height = (ROW_HEIGHT + GAP) * cells.keys.len().min(10) as f32;
            let list = ScrollArea::vertical().id_salt("rows").min_scrolled_height(height).max_height(height);
            list.show_rows(ui, ROW_HEIGHT, cells.keys.len(), |ui, rows| {
                if shows_end {
                    let below = (ROW_HEIGHT + GAP) * cells.keys.len().saturating_sub(rows.start + 1) as f32;
                    let last = Rect::from_min_size(ui.cursor().min + vec2(0.0, below), size);
                    ui.scroll_to_rect_animation(last, None, ScrollAnimation::none());
                }
                for row in rows {
                    ui.horizontal(|ui| {
                        fields.extend(
                            (0..shown).map(|column| cell(ui, form, (block, row, column), cells.at(row, column), size)),
                        );
                        if widgets::symbol_button(ui, "✕", &format!("Remove row {}", row + 1), Sense::CLICK).clicked()
                        {
                            form.session.attempt(|document| change(document, block, |cells| cells.remove_row(row)));
                        }
                    });
                }
            });
        });
    });
    fields.into_iter().for_each(|field| form.refusal(ui, &field));
    if ui.button("Add a row").clicked() {
        form.session.attempt(|document| change(document, block, Cells::add_row));
        ui.data_mut(|data| data.insert_temp(added, true));
    }
}

fn cell(
    ui: &mut Ui,
    form: &mut Form,
    (block, row, column): (usize, usize, usize),
    value: &Datum,
    size: egui::Vec2,
) -> String {
    let name = if column == 0 { format!("Key {}", row + 1) } else { format!("Value {column} of row {}", row + 1) };
    let id = form.field_id(&name);
    let field = Field { id, name: &name, value: value.to_string(), hint: String::new(), lines: Lines::One };
    ui.allocate_ui(size, |ui| {
        form.fields.show(ui, &mut form.session.document, field, |document, typed| {
            let number = reading::number(typed).filter(|number| number.is_finite()).map(Datum::Number);
            let value = number
                .or((column == 0).then(|| typed.into()))
                .ok_or("This must be a finite number, with a point for decimals.")?;
            change(document, block, |cells| *cells.at(row, column) = value)
        });
    });
    name
}
