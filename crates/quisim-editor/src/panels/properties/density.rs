//! The picture of what a random block draws, with its mean and spread.

use egui::{Align2, Color32, Mesh, Painter, Pos2, Rect, Role, Sense, TextStyle, Ui, WidgetInfo, pos2, vec2};
use quisim_core::blocks;
use quisim_core::declaration::Side;
use quisim_core::graph::Block;
use quisim_core::math::random::{Distribution, Moments, Outline};
use quisim_picture::text;

use crate::widgets;
use crate::widgets::paint::color;
use crate::widgets::style;

pub(super) fn show(ui: &mut Ui, block: &Block) {
    if block.settings.iter().any(|setting| block.formula(setting.attribute.name).is_some()) {
        widgets::note(ui, "Formulas decide the distribution while the model runs.");
        return;
    }
    let Some(distribution) = blocks::distribution(block) else {
        if block.ports(Side::Input).iter().any(|port| !port.links.is_empty()) {
            widgets::note(ui, "Wires decide the distribution while the model runs.");
        }
        return;
    };
    let Moments { mean, deviation } = distribution.moments();
    widgets::well(ui).inner_margin(8).show(ui, |ui| {
        let (_, area) = ui.allocate_space(vec2(ui.available_width(), 100.0));
        figure(ui, area, &distribution.outline(), mean);
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing.x = 18.0;
            ui.label(widgets::bold(format!("EV {}", text::number(mean)))).on_hover_text("The expected value");
            let spread = ui.label(widgets::bold(format!("ESD {}", text::number(deviation))));
            spread.on_hover_text("The expected standard deviation");
        });
    });
}

/// For a draw in a formula.
pub(super) fn small(ui: &mut Ui, distribution: &Distribution, unit: &str) {
    let Moments { mean, deviation } = distribution.moments();
    widgets::well(ui).inner_margin(6).show(ui, |ui| {
        let (area, response) = ui.allocate_exact_size(vec2(ui.available_width(), 54.0), Sense::hover());
        figure(ui, area, &distribution.outline(), mean);
        let words = format!("mean {}, std. dev. {} {unit}", text::number(mean), text::number(deviation));
        response.widget_info(|| WidgetInfo::labeled(Role::Image, true, format!("Density with {words}")));
        let font = TextStyle::Small.resolve(ui.style());
        ui.painter().text(area.center_bottom(), Align2::CENTER_BOTTOM, words, font, ui.visuals().text_color());
    });
}

fn figure(ui: &Ui, area: Rect, outline: &Outline, mean: f64) {
    let points = || outline.density.iter().chain(&outline.masses);
    let (low, high) = points().fold((f64::MAX, f64::MIN), |(low, high), [x, _]| (low.min(*x), high.max(*x)));
    if !(high - low).is_finite() {
        return;
    }
    // A density that starts close to zero is easier to read from zero.
    let low = if outline.masses.is_empty() && (0.0..0.1 * high).contains(&low) { 0.0 } else { low };
    let plot = area.with_max_y(area.bottom() - 16.0).shrink2(vec2(6.0, 2.0));
    let across = |x: f64| plot.left() + plot.width() * if high > low { ((x - low) / (high - low)) as f32 } else { 0.5 };
    let placed = |points: &[[f64; 2]]| -> Vec<Pos2> {
        let peak = points.iter().map(|[_, y]| *y).fold(f64::MIN_POSITIVE, f64::max);
        points.iter().map(|&[x, y]| pos2(across(x), plot.bottom() - plot.height() * (y / peak) as f32)).collect()
    };
    let (painter, theme) = (ui.painter(), style::theme(ui.ctx()));
    let (ink, muted) = (color(theme.accent), color(theme.muted_text));
    fill_below(painter, &placed(&outline.density), plot.bottom(), color(theme.accent_fill));
    painter.hline(area.x_range(), plot.bottom(), (1.0, color(theme.block_border)));
    painter.line(placed(&outline.density), (1.6, ink));
    let bar_width = (0.6 * plot.width() / outline.masses.len().max(1) as f32).clamp(1.0, 10.0);
    for top in placed(&outline.masses) {
        painter.vline(top.x, top.y..=plot.bottom(), (bar_width, ink));
    }
    if (low..=high).contains(&mean) {
        let ends = [pos2(across(mean), plot.bottom()), pos2(across(mean), plot.top())];
        painter.extend(egui::Shape::dashed_line(&ends, (1.0, muted), 3.0, 3.0));
    }
    let font = TextStyle::Small.resolve(ui.style());
    painter.text(area.left_bottom(), Align2::LEFT_BOTTOM, text::number(low), font.clone(), muted);
    painter.text(area.right_bottom(), Align2::RIGHT_BOTTOM, text::number(high), font, muted);
}

fn fill_below(painter: &Painter, line: &[Pos2], bottom: f32, fill: Color32) {
    let mut mesh = Mesh::default();
    for (index, &point) in (0..).zip(line) {
        mesh.colored_vertex(point, fill);
        mesh.colored_vertex(pos2(point.x, bottom), fill);
        if index > 0 {
            mesh.add_triangle(2 * index - 2, 2 * index - 1, 2 * index);
            mesh.add_triangle(2 * index - 1, 2 * index, 2 * index + 1);
        }
    }
    painter.add(mesh);
}
