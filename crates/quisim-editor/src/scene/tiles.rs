//! Paints what surrounds the stage, and lets the pointer work the tiles.

use egui::{Id, Key, Response, Role, Sense, Ui, WidgetInfo};
use quisim_picture::slide::{Dial, Slide, Tile};

use crate::widgets::paint::Transform;

/// `on_tile` may give each tile a menu. Gives the NumberInput whose slider was moved, and its new value.
pub(crate) fn surround(
    ui: &Ui,
    slide: &Slide,
    transform: Transform,
    on_tile: &mut dyn FnMut(&Tile, &Response),
) -> Option<(usize, f64)> {
    transform.paint(ui.painter(), &slide.shapes());
    let mut turned = None;
    for (nth, (tile, rect)) in slide.tiles().into_iter().enumerate() {
        let response = ui.interact(transform.rect_to_screen(rect), Id::unique(("tile", nth)), Sense::CLICK);
        let spoken = || {
            tile.reading(slide.sight, slide.theme)
                .map_or(String::new(), |(figure, detail)| format!(": {figure} {detail}"))
        };
        response.widget_info(|| WidgetInfo::labeled(Role::Group, true, format!("Tile {}{}", tile.title, spoken())));
        on_tile(tile, &response);
        if let Some((block, dial)) = tile.block.zip(tile.dial(slide.sight, rect)) {
            turned = turned.or(slider(ui, (nth, tile), &dial, transform).map(|value| (block, value)));
        }
    }
    turned
}

fn slider(
    ui: &Ui,
    (nth, tile): (usize, &Tile),
    &Dial { rail, range: [low, high], value, step }: &Dial,
    transform: Transform,
) -> Option<f64> {
    let id = Id::unique(("tile slider", nth));
    let response = ui.interact(transform.rect_to_screen(rail.expand(14.0)), id, Sense::click_and_drag());
    response.widget_info(|| WidgetInfo::slider(true, value, &tile.title));
    let presses = |key| if response.has_focus() { ui.input(|input| input.num_presses(key)) as f64 } else { 0.0 };
    let pointed = response
        .interact_pointer_pos()
        .map(|at| low + (high - low) * f64::from((transform.to_canvas(at).x - rail.min.x) / rail.width()));
    let nudge = presses(Key::ArrowRight) - presses(Key::ArrowLeft);
    let wanted = pointed.or((nudge != 0.0).then_some(value + nudge * step))?;
    // Dividing gives 0.3 where multiplying would give 0.30000000000000004.
    let steps = (wanted / step).round();
    let wanted = if step < 1.0 { steps / step.recip().round() } else { steps * step }.max(low).min(high);
    // The run answers a frame or two later, and must not get the same edit meanwhile.
    let asked = ui.data_mut(|data| std::mem::replace(data.get_temp_mut_or(id, (f64::NAN, f64::NAN)), (value, wanted)));
    (wanted != value && asked != (value, wanted)).then_some(wanted)
}
