//! The overview: a table for each block that has groups, and a card for each of the others.

use egui::{Align2, DragValue, Id, Pos2, Rect, Role, ScrollArea, Sense, StrokeKind, Ui, WidgetInfo, vec2};
use quisim_core::results::overview::{BlockOverview, Figure, Grid, Overview};
use quisim_picture::{Font, text};

use crate::widgets::paint::color;
use crate::widgets::style;

const LEAST_WIDTH: f32 = 240.0;
const LINE: f32 = 17.0;
const PADDING: f32 = 9.0;
const GAP: f32 = 6.0;
const SIZE: f32 = 12.0;
const COLUMN_GAP: f32 = 16.0;
const DOT_ROOM: f32 = 14.0;
const WIDEST_NAME: f32 = 180.0;

/// Gives a new time once it has been typed, or dragged and let go.
pub(super) fn served_within(ui: &mut Ui, set: f64) -> Option<f64> {
    let (name, help) = ("Served within", "The longest wait that still counts as served in time. Steering keeps it.");
    let dragged = Id::unique("served within, as dragged");
    let mut time = ui.data(|data| data.get_temp(dragged)).unwrap_or(set);
    ui.label(name).on_hover_text(help);
    let field = DragValue::new(&mut time).range(0.0..=f64::MAX).update_while_editing(false);
    let is_dragged = ui.add(field).accessible_name(name).on_hover_text(help).dragged();
    ui.data_mut(|data| if is_dragged { _ = data.insert_temp(dragged, time) } else { data.remove::<f64>(dragged) });
    ui.add_space(4.0);
    (!is_dragged && time != set).then_some(time)
}

fn height(lines: usize) -> f32 {
    LINE * lines as f32 + PADDING + 3.0
}

pub(super) fn show(ui: &mut Ui, overview: &Overview) {
    if overview.blocks.is_empty() {
        ui.weak("There is no Queue, Perform or Leave to measure.");
    }
    let (mut grouped, plain): (Vec<_>, Vec<_>) = overview.blocks.iter().partition(|block| !block.groups.is_empty());
    // Few tables are in sight, and the time in the system is what classes are most often compared by.
    grouped.sort_by_key(|block| block.reading(Figure::Sojourn).is_none());
    let room = ui.available_width() - 8.0 + GAP;
    let columns = ((room / (LEAST_WIDTH + GAP)) as usize).max(1);
    let width = (room / columns as f32 - GAP).min(320.0);
    let bottleneck = overview.bottleneck().map(|block| block.block);
    let area = ScrollArea::both().auto_shrink(false).min_scrolled_height(0.0);
    area.show_viewport(ui, |ui, viewport| {
        let (origin, mut extent) = (ui.cursor().min, vec2(0.0, 0.0));
        // Gives the corner of the next row, if that is in sight.
        let mut next_row = |lines: usize| {
            let top = extent.y;
            extent.y += height(lines) + GAP;
            (top < viewport.max.y && extent.y > viewport.min.y).then(|| origin + vec2(0.0, top))
        };
        let mut widest: f32 = 0.0;
        for block in grouped {
            if let Some(corner) = next_row(block.groups.len() + 2) {
                widest = widest.max(table(ui, corner, block, &overview.grid(block, text::reading)));
            }
        }
        for row in plain.chunks(columns) {
            let lines = row.iter().map(|block| block.shown().count() + 1).max().unwrap_or(0);
            let Some(corner) = next_row(lines) else { continue };
            for (column, block) in row.iter().enumerate() {
                let rect =
                    Rect::from_min_size(corner + vec2((width + GAP) * column as f32, 0.0), vec2(width, height(lines)));
                let lines: Vec<_> = block.shown().map(|it| (overview.title(it.figure), text::reading(it))).collect();
                let spoken = || lines.iter().map(|(name, figure)| format!(", {name} {figure}")).collect::<String>();
                let response = name_area(ui, rect, (block.block, 0), || format!("{}{}", block.title, spoken()));
                let is_bottleneck = bottleneck == Some(block.block);
                if let Some(sentence) = is_bottleneck.then(|| overview.bottleneck_sentence("")).flatten() {
                    response.on_hover_text(sentence);
                }
                card(ui, rect, block, &lines, is_bottleneck);
            }
        }
        ui.allocate_space(vec2(widest, (extent.y - GAP).max(0.0)));
    });
}

/// Tells a screen reader what is painted there.
fn name_area(ui: &Ui, rect: Rect, (block, row): (usize, usize), words: impl Fn() -> String) -> egui::Response {
    let response = ui.interact(rect, ui.scope_id().with((block, row)), Sense::hover());
    response.widget_info(|| WidgetInfo::labeled(Role::Group, true, words()));
    response
}

/// Gives its width.
fn table(ui: &Ui, corner: Pos2, block: &BlockOverview, grid: &Grid) -> f32 {
    let theme = style::theme(ui.ctx());
    let lines = || [(None, &grid.titles)].into_iter().chain(grid.rows.iter().map(|(colour, cells)| (*colour, cells)));
    let widest = |column: usize| {
        lines()
            .map(|(_, cells)| text::width(&cells[column], if column == 0 { Font::Bold } else { Font::Regular }, SIZE))
            .fold(0.0, f32::max)
    };
    let mut widths: Vec<f32> = (0..grid.titles.len()).map(|column| widest(column) + COLUMN_GAP).collect();
    widths[0] = widths[0].clamp(80.0, WIDEST_NAME) + DOT_ROOM;
    let size = vec2(widths.iter().sum::<f32>() + 2.0 * PADDING, height(grid.rows.len() + 1));
    let rect = Rect::from_min_size(corner, size);
    ui.painter().rect(rect, style::RADIUS, color(theme.field), (1.0, color(theme.border)), StrokeKind::Inside);
    for (row, (colour, cells)) in lines().enumerate() {
        let left = rect.min + vec2(PADDING, PADDING / 2.0 + 1.0 + LINE * (row as f32 + 0.5));
        let (font, ink) = if row == 0 { (Font::Bold, theme.muted_text) } else { (Font::Regular, theme.text) };
        let indent = colour.map_or(0.0, |colour| {
            ui.painter().circle_filled(left + vec2(4.5, 0.0), 4.5, color(theme.series(colour)));
            DOT_ROOM
        });
        let name = text::elide(&cells[0].replace(char::is_control, " "), font, SIZE, widths[0] - indent);
        ui.painter().text(
            left + vec2(indent, 0.0),
            Align2::LEFT_CENTER,
            name,
            style::font(font, SIZE),
            color(theme.text),
        );
        let mut right = left + vec2(widths[0], 0.0);
        for (cell, width) in cells.iter().zip(&widths).skip(1) {
            right.x += width;
            ui.painter().text(right, Align2::RIGHT_CENTER, cell, style::font(Font::Regular, SIZE), color(ink));
        }
        if row > 0 {
            let figures = || grid.titles.iter().zip(cells).skip(1).filter(|(_, cell)| !cell.is_empty());
            let spoken = || figures().map(|(title, cell)| format!(", {title} {cell}")).collect::<String>();
            let area = Rect::from_min_size(left - vec2(0.0, LINE / 2.0), vec2(size.x - 2.0 * PADDING, LINE));
            name_area(ui, area, (block.block, row), || format!("{}, {}{}", block.title, cells[0], spoken()));
        }
    }
    size.x
}

fn card(ui: &Ui, rect: Rect, block: &BlockOverview, lines: &[(String, String)], is_bottleneck: bool) {
    let theme = style::theme(ui.ctx());
    let edge = if is_bottleneck { (1.5, color(theme.highlight)) } else { (1.0, color(theme.border)) };
    ui.painter().rect(rect, style::RADIUS, color(theme.field), edge, StrokeKind::Inside);
    let width = rect.width() - 2.0 * PADDING;
    let line = |row: usize, (name, font, ink): (&str, _, _), (figure, figure_ink): (&str, _)| {
        let left = rect.min + vec2(PADDING, PADDING / 2.0 + 1.0 + LINE * (row as f32 + 0.5));
        let taken = ui.painter().text(
            left + vec2(width, 0.0),
            Align2::RIGHT_CENTER,
            figure,
            style::font(Font::Regular, SIZE),
            color(figure_ink),
        );
        let name = text::elide(name, font, SIZE, width - taken.width() - 4.0);
        ui.painter().text(left, Align2::LEFT_CENTER, name, style::font(font, SIZE), color(ink));
    };
    let is_unsettled = block.readings.iter().any(|reading| reading.is_unsettled);
    let marks = [is_bottleneck.then_some("bottleneck"), is_unsettled.then_some("unsettled")];
    let marks = marks.into_iter().flatten().collect::<Vec<_>>().join(", ");
    line(0, (&block.title, Font::Bold, theme.text), (&marks, theme.warning));
    for (row, (name, figure)) in lines.iter().enumerate() {
        line(row + 1, (name, Font::Regular, theme.muted_text), (figure, theme.text));
    }
}
