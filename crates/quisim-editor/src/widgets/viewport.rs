//! Which part of the canvas or the scene is in sight.

use egui::{Event, MouseWheelUnit, Pos2, Response, Ui, Vec2, vec2};
use quisim_picture::{Detail, Picture, Point, Rect};

use crate::command::CanvasCommand;
use crate::widgets::paint::Transform;

const LEAST_ZOOM: f32 = 0.02;
const MOST_ZOOM: f32 = 4.0;
const MOST_ZOOM_TO_FIT: f32 = 1.25;
const ZOOM_PER_NOTCH: f32 = 1.12;
/// Below this, a block that has been searched for is zoomed to.
const CLOSE_UP: f32 = 0.8;
const MARGIN: f32 = 24.0;
/// With more in view, each has room for a letter or two, and drawing those would make the window sluggish.
const MOST_CARDS: usize = 600;
const ZOOM_STEP: f32 = 1.2;

#[derive(Clone)]
pub(crate) struct Viewport {
    pub area: egui::Rect,
    /// The point of the canvas at the area's top left corner.
    corner: Point,
    pub zoom: f32,
    /// The scale of the whole interface, which makes the canvas larger too.
    pub scale: f32,
    /// Until the user pans, zooms or edits, the model stays fitted while the window changes its size.
    pub is_fitted: bool,
    is_crowded: bool,
}

impl Default for Viewport {
    fn default() -> Self {
        Self {
            area: egui::Rect::ZERO,
            corner: Point::default(),
            zoom: 1.0,
            scale: 1.0,
            is_fitted: true,
            is_crowded: false,
        }
    }
}

impl Viewport {
    pub fn transform(&self) -> Transform {
        Transform::pinned(self.corner, self.area.min, self.zoom)
    }

    pub fn visible(&self) -> Rect {
        self.transform().rect_to_canvas(self.area)
    }

    pub fn detail(&self) -> Detail {
        match Detail::at_zoom(self.zoom * self.scale) {
            Detail::Cards if self.is_crowded => Detail::Patches,
            detail => detail,
        }
    }

    pub fn count_blocks(&mut self, picture: &Picture) {
        self.is_crowded = picture.blocks_in(self.visible()).nth(MOST_CARDS).is_some();
    }

    /// A distance on the screen, in canvas units.
    pub fn reach(&self, pixels: f32) -> f32 {
        pixels / self.zoom
    }

    fn adopt(&mut self, transform: Transform) {
        (self.corner, self.zoom, self.is_fitted) = (transform.to_canvas(self.area.min), transform.zoom, false);
    }

    pub fn fit(&mut self, content: Option<Rect>) {
        let area = self.area.shrink(MARGIN);
        match content {
            // A model that is just begun needs the room to its right and below.
            Some(content) if content.width() * 3.0 < area.width() && content.height() * 2.0 < area.height() => {
                self.adopt(Transform::pinned(content.min, area.min, 1.0));
            }
            Some(content) => self.adopt(Transform::fitting(content, area, LEAST_ZOOM..=MOST_ZOOM_TO_FIT)),
            None => self.adopt(Transform::pinned(Point::default(), area.min, 1.0)),
        }
        self.is_fitted = true;
    }

    /// Fills the area with the content, as a slide does.
    pub fn fill(&mut self, content: Option<Rect>, most_zoom: f32) {
        self.adopt(Transform::fitting(content.unwrap_or_default(), self.area, LEAST_ZOOM..=most_zoom));
        self.is_fitted = true;
    }

    /// Takes the commands for zooming, and ignores the others. Fitting is left to the owner, who knows the content.
    pub fn obey(&mut self, command: CanvasCommand) {
        match command {
            CanvasCommand::ZoomIn => self.zoom_about(self.area.center(), ZOOM_STEP),
            CanvasCommand::ZoomOut => self.zoom_about(self.area.center(), ZOOM_STEP.recip()),
            CanvasCommand::ActualSize => self.zoom_about(self.area.center(), self.zoom.recip()),
            CanvasCommand::Fit => self.is_fitted = true,
            _ => {}
        }
    }

    pub fn pan(&mut self, by: Vec2) {
        self.adopt(Transform { origin: self.transform().origin + by, zoom: self.zoom });
    }

    pub fn zoom_about(&mut self, place: Pos2, factor: f32) {
        let zoom = (self.zoom * factor).clamp(LEAST_ZOOM, MOST_ZOOM);
        self.adopt(Transform::pinned(self.transform().to_canvas(place), place, zoom));
    }

    /// Moves no further than it takes to show the rectangle, unless that is too large, far off or too small to read.
    pub fn reveal(&mut self, rect: Rect, is_close_up: bool) {
        let (area, shown) = (self.area, self.transform().rect_to_screen(rect).expand(MARGIN));
        let is_too_large = shown.width() > area.width() || shown.height() > area.height();
        if is_close_up && self.zoom < CLOSE_UP {
            self.adopt(Transform::fitting(rect, area.shrink(MARGIN), LEAST_ZOOM..=1.0));
        } else if is_too_large || self.detail() == Detail::Patches || !area.intersects(shown) {
            self.adopt(Transform::fitting(rect, area.shrink(MARGIN), LEAST_ZOOM..=self.zoom.max(0.6)));
        } else if !area.contains_rect(shown.shrink(MARGIN)) {
            self.pan((area.max - shown.max).min(Vec2::ZERO).max(area.min - shown.min));
        }
    }

    /// Pans by a drag that has taken hold of nothing. Two fingers do so in [`Self::steer`].
    pub fn pan_with(&mut self, ui: &Ui, response: &Response) {
        if response.dragged_by(egui::PointerButton::Primary) && ui.multi_touch().is_none() {
            self.pan(response.drag_delta());
        }
    }

    /// The wheel and a pinch zoom; a touchpad, two fingers and the other buttons pan.
    pub fn steer(&mut self, ui: &Ui, response: &Response) {
        if let Some(fingers) = ui.multi_touch() {
            if response.contains_pointer() || response.is_pointer_button_down_on() {
                self.pan(fingers.translation_delta);
                self.zoom_about(fingers.center_pos, fingers.zoom_delta);
            }
            return;
        }
        if response.dragged_by(egui::PointerButton::Secondary) || response.dragged_by(egui::PointerButton::Middle) {
            self.pan(response.drag_delta());
            ui.ctx().set_cursor_icon(egui::CursorIcon::Grabbing);
        }
        let Some(pointer) = ui.ctx().pointer_hover_pos().filter(|_| response.contains_pointer()) else { return };
        ui.input(|input| {
            for event in &input.events {
                match *event {
                    Event::Zoom(factor) => self.zoom_about(pointer, factor),
                    Event::MouseWheel { unit, delta, modifiers, .. } => {
                        let is_smooth = unit == MouseWheelUnit::Point;
                        let notches = if is_smooth { delta / 40.0 } else { delta };
                        if modifiers.shift {
                            self.pan(vec2(notches.x + notches.y, 0.0) * 40.0);
                        } else if modifiers.command || !is_smooth && delta.x == 0.0 {
                            self.zoom_about(pointer, ZOOM_PER_NOTCH.powf(notches.y));
                        } else {
                            self.pan(notches * 40.0);
                        }
                    }
                    _ => {}
                }
            }
        });
    }

    /// Slides the canvas while something is dragged past its edge.
    pub fn follow(&mut self, ui: &Ui, pointer: Pos2) {
        let beyond = self.area.clamp(pointer) - pointer;
        if beyond != Vec2::ZERO {
            self.pan(
                beyond.clamp(Vec2::splat(-60.0), Vec2::splat(60.0))
                    * 12.0
                    * ui.input(|input| input.stable_dt).min(0.05),
            );
            ui.ctx().request_repaint();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_is_revealed_is_wholly_in_sight_from_any_zoom() {
        let area = egui::Rect::from_min_size(Pos2::ZERO, vec2(800.0, 600.0));
        for (zoom, size) in [0.05, 0.2, 1.0, 4.0].into_iter().flat_map(|zoom| [(zoom, 100.0), (zoom, 2500.0)]) {
            let rect = Rect { min: Point::new(900.0, 0.0), max: Point::new(900.0 + size, size) };
            let mut viewport = Viewport { area, zoom, ..Viewport::default() };
            viewport.reveal(rect, false);
            assert!(area.contains_rect(viewport.transform().rect_to_screen(rect)), "{size} from {zoom}");
        }
    }
}
