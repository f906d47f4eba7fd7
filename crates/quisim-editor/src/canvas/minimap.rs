//! The whole level in small, while only a part of it is in sight.

use egui::{Rect, Role, Sense, StrokeKind, Ui, WidgetInfo, vec2};

use super::board::Board;
use crate::widgets::paint::{Transform, color};
use crate::widgets::style;
use crate::widgets::viewport::Viewport;

const LARGEST: egui::Vec2 = vec2(170.0, 110.0);
/// It shows once the model reaches this far past the view, as a share of the view's size.
const OVERHANG: f32 = 0.25;

pub(super) fn show(ui: &Ui, board: &Board, viewport: &mut Viewport) {
    let visible = viewport.visible();
    let near = visible.expand(OVERHANG * visible.width().min(visible.height()));
    let Some(bounds) = board.picture.bounds().filter(|bounds| near.union(*bounds) != near) else { return };
    let zoom = (LARGEST.x / bounds.width()).min(LARGEST.y / bounds.height());
    let size = (vec2(bounds.width(), bounds.height()) * zoom).max(vec2(60.0, 36.0)) + vec2(12.0, 12.0);
    let area = Rect::from_min_size(viewport.area.right_bottom() - size - vec2(10.0, 10.0), size);
    let response = ui.interact(area, egui::Id::unique("minimap"), Sense::CLICK | Sense::DRAG);
    response.widget_info(|| WidgetInfo::labeled(Role::Image, true, "Minimap"));

    let (theme, painter, transform) =
        (style::theme(ui.ctx()), ui.painter_at(area), Transform::pinned(bounds.center(), area.center(), zoom));
    painter.rect(area, style::RADIUS, color(theme.panel.faded(0.92)), (1.0, color(theme.border)), StrokeKind::Inside);
    let blocks = board.picture.blocks_in(bounds).filter(|&block| board.picture.blocks[block].is_visible);
    transform.paint(
        &painter,
        &Vec::from_iter(blocks.map(|block| board.picture.blocks[block].patch(&board.diagram().blocks[block], theme))),
    );
    let seen = transform.rect_to_screen(visible).intersect(area);
    painter.rect(seen, 2.0, color(theme.accent.faded(0.1)), (1.5, color(theme.accent)), StrokeKind::Inside);
    if let Some(pointer) = response.interact_pointer_pos() {
        let aim = transform.to_canvas(area.clamp(pointer));
        viewport.pan(viewport.area.center() - viewport.transform().to_screen(aim));
        ui.ctx().request_repaint();
    }
}
