//! The file's cells, and how each column was understood.

use egui::{Align, Button, Label, Layout, RichText, ScrollArea, Ui};
use egui_extras::TableBuilder;
use quisim_core::io::data::{Column, Kind, Query, Sheet, Times};
use quisim_picture::{Font, text};

use crate::panels::study::data_origin::abridged;
use crate::widgets;

const ROW_HEIGHT: f32 = 19.0;
const SHOWN_ROWS: usize = 8;
/// Besides the chosen one.
const MOST_COLUMNS: usize = 60;

/// A click on a column's name chooses it. `is_gaps` says that the chosen one was read as timestamps.
pub(super) fn show(ui: &mut Ui, sheet: &Sheet, query: &mut Query, is_gaps: bool) {
    let (chosen, times) = (query.column, query.times);
    let kind = |index: usize| match sheet.columns[index].kind() {
        _ if index == chosen && is_gaps => Kind::Timestamps,
        Kind::Clock | Kind::Timestamps if index == chosen && times == Some(Times::Durations) => Kind::Durations,
        kind => kind,
    };
    let shown: Vec<usize> = (0..sheet.columns.len()).filter(|&index| index < MOST_COLUMNS || index == chosen).collect();
    let width = |&index: &usize| {
        let column = &sheet.columns[index];
        let cells = (0..sheet.rows().min(2 * SHOWN_ROWS)).map(|row| cell(column, row));
        let texts = cells.chain([abridged(&column.name), kind(index).to_string()]);
        texts.map(|cell| text::width(&cell, Font::Bold, 13.0)).fold(30.0, f32::max) + 10.0
    };
    let last_number = sheet.rows().checked_sub(1).map_or(0, |last| sheet.row_number(last));
    let numbers_width = text::width(&last_number.to_string(), Font::Regular, 13.0) + 4.0;
    widgets::well(ui).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        ui.spacing_mut().interact_size.y = ROW_HEIGHT;
        ui.spacing_mut().button_padding = [4.0, 1.0].into();
        ScrollArea::horizontal().id_salt("cells").auto_shrink([false, true]).show(ui, |ui| {
            let height = SHOWN_ROWS as f32 * ROW_HEIGHT;
            let builder = TableBuilder::new(ui).striped(true).cell_layout(Layout::right_to_left(Align::Center));
            let builder = builder.auto_shrink(false).min_scrolled_height(height).max_scroll_height(height);
            let widths = [numbers_width].into_iter().chain(shown.iter().map(width));
            let builder = widths.map(egui_extras::Column::exact).fold(builder, TableBuilder::column);
            let with_header = builder.header(2.0 * ROW_HEIGHT + 2.0, |mut row| {
                row.col(|_| {});
                for &index in &shown {
                    row.col(|ui| {
                        if heading(ui, &sheet.columns[index], kind(index), index == chosen) {
                            query.column = index;
                        }
                    });
                }
            });
            with_header.body(|body| {
                body.rows(ROW_HEIGHT, sheet.rows(), |mut row| {
                    let at = row.index();
                    row.col(|ui| _ = ui.label(RichText::new(sheet.row_number(at).to_string()).small().weak()));
                    for &index in &shown {
                        let text = cell(&sheet.columns[index], at);
                        let text = if index == chosen { widgets::bold(text) } else { text.into() };
                        row.col(|ui| _ = ui.add(Label::new(text).truncate()));
                    }
                });
            });
        });
    });
}

/// Tells whether it was clicked.
fn heading(ui: &mut Ui, column: &Column, kind: Kind, is_chosen: bool) -> bool {
    let heading = ui.with_layout(Layout::top_down(Align::Max), |ui| {
        let name = ui.add(Button::selectable(is_chosen, widgets::bold(abridged(&column.name))).truncate());
        ui.add(Label::new(RichText::new(kind.to_string()).small().weak()).truncate());
        name.on_hover_text(format!("Fit column {}", column.letter())).clicked()
    });
    heading.inner
}

fn cell(column: &Column, row: usize) -> String {
    abridged(&column.text(row))
}
