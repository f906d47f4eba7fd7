//! A table of any length. Only the rows in sight are made.

use egui::{Align, Label, Layout, ScrollArea, Ui};
use egui_extras::{Column, TableBuilder};
use quisim_core::Datum;
use quisim_core::io::table::{ResultTable, is_blank};
use quisim_picture::{Font, text};

use crate::run::words;
use crate::widgets;

const ROW_HEIGHT: f32 = 19.0;
/// Columns are as wide as this many rows at either end need.
const SAMPLED_ROWS: usize = 12;

fn shown(cell: &Datum) -> String {
    if is_blank(cell) { String::new() } else { words::value(cell) }
}

pub(crate) fn show(ui: &mut Ui, table: &ResultTable) {
    let ends = (0..table.len()).take(SAMPLED_ROWS).chain((0..table.len()).rev().take(SAMPLED_ROWS));
    let sample: Vec<_> = ends.map(|index| table.row(index)).collect();
    let width = |(column, title): (usize, &String)| {
        let cells = sample.iter().filter_map(|row| row.get(column)).map(shown).chain([title.clone()]);
        cells.map(|cell| text::width(&cell, Font::Bold, 13.0)).fold(30.0, f32::max) + 22.0
    };
    ui.spacing_mut().item_spacing.y = 0.0;
    ui.spacing_mut().interact_size.y = ROW_HEIGHT;
    ScrollArea::horizontal().auto_shrink(false).show(ui, |ui| {
        let builder = TableBuilder::new(ui).striped(true).cell_layout(Layout::right_to_left(Align::Center));
        let builder = builder.auto_shrink(false).min_scrolled_height(0.0).max_scroll_height(f32::INFINITY);
        let builder =
            table.columns.iter().enumerate().map(width).map(Column::exact).fold(builder, TableBuilder::column);
        let with_header = builder.header(ROW_HEIGHT + 3.0, |mut row| {
            table
                .columns
                .iter()
                .for_each(|title| _ = row.col(|ui| _ = ui.add(Label::new(widgets::bold(title)).truncate())));
        });
        with_header.body(|body| {
            body.rows(ROW_HEIGHT, table.len(), |mut row| {
                let cells = table.row(row.index());
                let is_total = cells.contains(&"mean".into());
                for cell in cells.iter().take(table.columns.len()) {
                    let text = if is_total { widgets::bold(shown(cell)) } else { shown(cell).into() };
                    row.col(|ui| _ = ui.add(Label::new(text).truncate()));
                }
            });
        });
    });
}
