//! The overview as a card for each Queue, Perform and Leave.

use egui::{Align2, DragValue, Rect, Role, ScrollArea, Sense, StrokeKind, Ui, WidgetInfo, vec2};
use quisim_core::results::overview::{BlockOverview, Overview, Reading, Settings};
use quisim_picture::{Font, text};

use crate::widgets::paint::color;
use crate::widgets::style;

const LEAST_WIDTH: f32 = 226.0;
const LINE: f32 = 17.0;
const PADDING: f32 = 9.0;
const GAP: f32 = 6.0;

pub(super) fn settings(ui: &mut Ui, settings: &mut Settings) {
    let (name, help) = ("Served within", "The longest wait that still counts as served in time.");
    ui.label(name).on_hover_text(help);
    ui.add(DragValue::new(&mut settings.served_within).range(0.0..=f64::MAX).update_while_editing(false))
        .accessible_name(name)
        .on_hover_text(help);
    ui.add_space(4.0);
}

pub(super) fn show(ui: &mut Ui, overview: &Overview) {
    if overview.blocks.is_empty() {
        ui.weak("There is no Queue, Perform or Leave to measure.");
    }
    let lines = overview.blocks.iter().map(|block| block.readings.len() + 1).max().unwrap_or(0);
    let room = ui.available_width() - 8.0 + GAP;
    let columns = ((room / (LEAST_WIDTH + GAP)) as usize).max(1);
    let size = vec2((room / columns as f32 - GAP).min(320.0), LINE * lines as f32 + PADDING + 3.0);
    let bottleneck = overview.bottleneck().map(|block| block.block);
    ui.spacing_mut().item_spacing = vec2(GAP, GAP);
    let area = ScrollArea::vertical().auto_shrink(false).min_scrolled_height(0.0);
    area.show_rows(ui, size.y, overview.blocks.len().div_ceil(columns), |ui, rows| {
        for row in overview.blocks.chunks(columns).skip(rows.start).take(rows.len()) {
            ui.horizontal(|ui| {
                for block in row {
                    let (rect, response) = ui.allocate_exact_size(size, Sense::hover());
                    let lines: Vec<_> =
                        block.readings.iter().map(|it| (it.figure.label(&overview.settings), figure(it))).collect();
                    let spoken = || lines.iter().map(|(name, figure)| format!(", {name} {figure}")).collect::<String>();
                    response
                        .widget_info(|| WidgetInfo::labeled(Role::Group, true, format!("{}{}", block.id, spoken())));
                    card(ui, rect, block, &lines, bottleneck == Some(block.block));
                }
            });
        }
    });
}

fn figure(reading: &Reading) -> String {
    match reading.mean {
        mean if mean.is_nan() => "–".to_owned(),
        mean if reading.figure.is_share() && reading.half_width > 0.0 => {
            format!("{:.1} ± {:.1} %", 100.0 * mean, 100.0 * reading.half_width)
        }
        mean if reading.figure.is_share() => format!("{:.1} %", 100.0 * mean),
        mean => text::estimate(mean, reading.half_width),
    }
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
            style::font(Font::Regular, 12.0),
            color(figure_ink),
        );
        let name = text::elide(name, font, 12.0, width - taken.width() - 4.0);
        ui.painter().text(left, Align2::LEFT_CENTER, name, style::font(font, 12.0), color(ink));
    };
    let is_unsettled = block.readings.iter().any(|reading| reading.is_unsettled);
    let marks = [is_bottleneck.then_some("bottleneck"), is_unsettled.then_some("unsettled")];
    let marks = marks.into_iter().flatten().collect::<Vec<_>>().join(", ");
    line(0, (&block.id, Font::Bold, theme.text), (&marks, theme.warning));
    for (row, (name, figure)) in lines.iter().enumerate() {
        line(row + 1, (name, Font::Regular, theme.muted_text), (figure, theme.text));
    }
}
