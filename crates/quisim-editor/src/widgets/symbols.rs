//! The built-in pictures, to choose from.

use egui::{Response, Role, Sense, Ui, WidgetInfo, vec2};
use quisim_picture::{Pose, Sort, Symbol};

use super::paint::{Transform, color};
use super::style;

const BUTTON: f32 = 30.0;

/// Sort by sort. Gives the one that was clicked. One that is dragged becomes the payload.
pub(crate) fn grid(ui: &mut Ui) -> Option<&'static Symbol> {
    let mut chosen = None;
    for (sort, title) in Sort::ALL.into_iter().zip(["People", "Vehicles", "Goods", "Machines", "Furniture"]) {
        super::section(ui, title);
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing = vec2(0.0, 0.0);
            for symbol in Symbol::all().iter().filter(|symbol| symbol.sort == sort) {
                let response = button(ui, symbol);
                response.dnd_set_drag_payload(symbol);
                chosen = chosen.or(response.clicked().then_some(symbol));
            }
        });
    }
    chosen
}

fn button(ui: &mut Ui, symbol: &'static Symbol) -> Response {
    let (rect, response) = ui.allocate_exact_size(vec2(BUTTON, BUTTON), Sense::click_and_drag());
    response.widget_info(|| WidgetInfo::labeled(Role::Button, true, format!("Picture {}", symbol.name)));
    let theme = style::theme(ui.ctx());
    if response.hovered() || response.has_focus() {
        ui.painter().rect_filled(rect, style::RADIUS, color(theme.accent_fill));
    }
    let center = Transform::IDENTITY.to_canvas(rect.center());
    Transform::IDENTITY.paint(ui.painter(), &[symbol.shape(center, BUTTON - 6.0, theme.entity, Pose::default())]);
    response.on_hover_text(symbol.name)
}
