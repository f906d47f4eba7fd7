//! Looking into a run: the Events and Entities tabs, and the part below a block's properties.

pub(super) mod agents;
mod entities;
mod events;
mod now;

use egui::text::{LayoutJob, TextWrapping};
use egui::{Align, Layout, Rect, Response, Role, ScrollArea, Sense, TextStyle, Ui, UiBuilder, WidgetInfo, pos2, vec2};
use quisim_core::graph::Diagram;
use quisim_picture::{Color, Font, text};

use crate::document::session::Session;
use crate::widgets::paint::color;
use crate::widgets::style;

const ROW_HEIGHT: f32 = 19.0;
const GAP: f32 = 10.0;
/// A longer time, such as one in a later week, pushes only its own row aside.
const WIDEST_TIME: f32 = 90.0;

/// Divides what is left of a panel into columns of these shares, with lines between them.
fn columns<const N: usize>(ui: &mut Ui, shares: [f32; N]) -> [Ui; N] {
    let (area, mut left) = (ui.available_rect_before_wrap(), ui.available_rect_before_wrap().left());
    std::array::from_fn(|index| {
        if index > 0 {
            ui.painter().vline(left, area.y_range().expand(2.0), ui.visuals().window_stroke);
        }
        let (start, end) = (if index > 0 { left + GAP } else { left }, left + shares[index] * area.width());
        left = end;
        let rect =
            Rect::from_x_y_ranges(start..=(end - if index + 1 < N { GAP } else { 0.0 }).max(start), area.y_range());
        let mut column =
            ui.new_child(UiBuilder::new().id_salt(index).max_rect(rect).layout(Layout::top_down(Align::Min)));
        column.shrink_clip_rect(rect.expand2(vec2(4.0, 0.0)));
        column
    })
}

fn list(ui: &mut Ui, rows: usize, row: impl FnMut(&mut Ui, usize)) {
    list_in(ScrollArea::vertical(), ui, rows, row);
}

fn list_in(area: ScrollArea, ui: &mut Ui, rows: usize, mut row: impl FnMut(&mut Ui, usize)) {
    ui.spacing_mut().item_spacing.y = 0.0;
    let area = area.auto_shrink(false).min_scrolled_height(0.0);
    area.show_rows(ui, ROW_HEIGHT, rows, |ui, rows| rows.for_each(|index| row(ui, index)));
}

struct Cell<'a> {
    text: &'a str,
    ink: Color,
    /// The last cell takes what is left.
    width: f32,
    align: Align,
}

impl<'a> Cell<'a> {
    fn new(text: &'a str, ink: Color, width: f32) -> Self {
        Self { text, ink, width, align: Align::Min }
    }

    fn last(text: &'a str, ink: Color) -> Self {
        Self::new(text, ink, f32::INFINITY)
    }

    fn time(text: &'a str, ink: Color, width: f32) -> Self {
        let width = width.max(width_of_time(text));
        // Numbers line up on the right, and times of day on the left.
        Self { align: if text.contains(':') { Align::Min } else { Align::Max }, ..Self::new(text, ink, width) }
    }
}

fn width_of_time(time: &str) -> f32 {
    text::width(time, Font::Regular, 13.0) + 2.0
}

/// For a column of rising times. The first and the last few decide.
fn time_width(diagram: &Diagram, times: impl DoubleEndedIterator<Item = f64> + Clone, now: f64) -> f32 {
    let times = times.clone().take(20).chain(times.rev().take(20));
    times
        .map(|time| width_of_time(&diagram.moment(time, now)))
        .filter(|width| *width <= WIDEST_TIME)
        .fold(40.0, f32::max)
}

/// A line of a list that can be clicked. Text that does not fit is in its tooltip.
fn row(ui: &mut Ui, cells: &[Cell], is_marked: bool) -> Response {
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), ROW_HEIGHT), Sense::click());
    let whole = || cells.iter().map(|cell| cell.text).filter(|text| !text.is_empty()).collect::<Vec<_>>().join("  ");
    response.widget_info(|| WidgetInfo::labeled(Role::ListItem, true, whole()));
    let theme = style::theme(ui.ctx());
    if is_marked || response.hovered() || response.has_focus() {
        ui.painter().rect_filled(rect, style::RADIUS, color(if is_marked { theme.accent_fill } else { theme.hover }));
    }
    let (mut left, mut is_cut) = (rect.left() + 4.0, false);
    for cell in cells {
        let width = cell.width.min(rect.right() - 4.0 - left).max(0.0);
        let job = LayoutJob::simple_singleline(cell.text.into(), TextStyle::Body.resolve(ui.style()), color(cell.ink));
        let galley = ui.painter().layout_job(LayoutJob { wrap: TextWrapping::truncate_at_width(width), ..job });
        is_cut |= galley.elided;
        let x = left + cell.align.to_factor() * (width - galley.size().x);
        ui.painter().galley(pos2(x, rect.center().y - galley.size().y / 2.0), galley, color(cell.ink));
        left += width + GAP;
    }
    if is_cut { response.on_hover_text(whole()) } else { response }
}

fn show_block(session: &mut Session, block: Option<usize>) {
    block.into_iter().for_each(|block| session.go_to_whole(block));
}
