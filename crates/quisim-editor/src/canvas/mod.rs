//! The canvas: the model as a picture that the pointer edits.

mod board;
mod commands;
mod describe;
mod draw;
mod feedback;
mod gesture;
mod levels;
mod minimap;
mod moving;
mod offer;
mod references;
mod target;

use quisim_core::declaration::Role as BlockRole;
use std::collections::HashMap;

use egui::{CursorIcon, EventFilter, Id, Key, PointerButton, Response, Role, Sense, Ui, WidgetInfo};
use quisim_core::blocks::types;
use quisim_picture::{Font, Picture, Point, Rect};

use self::board::Board;
use self::draw::Drawing;
use self::gesture::{Drag, Gesture};
pub(crate) use self::levels::breadcrumbs;
use self::offer::Offer;
use self::target::{Landing, Target};
use crate::document;
use crate::document::Part;
use crate::document::edit;
use crate::document::session::Session;
use crate::document::storage::Settings;
use crate::panels::palette::NewBlock;
use crate::run::{Runner, Stage};
use crate::widgets;
use crate::widgets::style;
use crate::widgets::viewport::Viewport;

#[derive(Default)]
pub(crate) struct Canvas {
    board: Board,
    viewport: Viewport,
    /// How the other levels were last seen, by the keys of their instances.
    viewports: HashMap<Option<document::Key>, Viewport>,
    level: Option<document::Key>,
    drag: Option<Drag>,
    offer: Option<Offer>,
    /// Where a command puts new blocks: at the pointer, or where it opened the context menu.
    aim: Option<Point>,
}

pub(crate) struct Shown {
    pub response: Response,
    /// The block that was double-clicked.
    pub opened: Option<usize>,
}

impl Canvas {
    pub fn id() -> Id {
        Id::unique("canvas")
    }

    /// Also while the canvas is not shown.
    pub fn picture(&mut self, session: &Session) -> &Picture {
        self.sync(session);
        &self.board.picture
    }

    pub fn is_asking(&self) -> bool {
        self.offer.is_some()
    }

    /// Adds a block at a free place in the middle of the view.
    pub fn add(&mut self, session: &mut Session, new: &NewBlock) {
        self.sync(session);
        offer::add(&self.board, session, new, self.viewport.visible().center(), false);
    }

    pub fn show(&mut self, ui: &mut Ui, session: &mut Session, runner: &mut Runner, settings: &Settings) -> Shown {
        self.board.hiding = [!settings.show_wires, !settings.show_unused_sockets];
        let area = ui.available_rect_before_wrap();
        // The rim belongs to the handles of the panels around it.
        let response = ui.interact(area.shrink(4.0), Self::id(), Sense::click_and_drag());
        response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, "Canvas"));
        let arrows = EventFilter { horizontal_arrows: true, vertical_arrows: true, ..Default::default() };
        ui.memory_mut(|memory| memory.set_focus_lock_filter(Self::id(), arrows));

        self.sync(session);
        self.viewport.scale = ui.ctx().zoom_factor();
        self.occupy(area);
        self.viewport.steer(ui, &response);
        let opened = self.click(ui, &response, session);
        self.sync(session);
        self.drag(ui, &response, session, settings.snap);
        self.sync(session);
        self.offer = self.offer.take().and_then(|offer| offer.show(ui.ctx(), &self.board, session));
        self.sync(session);

        self.reveal(session);
        self.viewport.count_blocks(&self.board.picture);

        runner.sync(session);
        self.paint(ui, &response, session, runner);
        describe::name_parts(ui, Self::id(), &self.board, &self.viewport, session);
        let (transform, zoom) = (self.viewport.transform(), self.viewport.zoom * self.viewport.scale);
        let stage = Stage {
            picture: &self.board.picture,
            transform,
            zoom,
            detail: self.viewport.detail(),
            response: &response,
        };
        runner.over_canvas(ui, &stage, session);
        if settings.show_minimap {
            minimap::show(ui, &self.board, &mut self.viewport);
        }
        Shown { response, opened }
    }

    /// Gestures and offers hold indices, so none outlives a change of the document.
    fn sync(&mut self, session: &Session) {
        if self.board.is_behind(session) {
            self.board.rebuild(session);
            (self.drag, self.offer) = (None, None);
            self.viewport.is_fitted &= !session.document.can_undo();
            self.follow_level(session);
        }
    }

    fn follow_level(&mut self, session: &Session) {
        let level = self.board.level.scope.map(|instance| session.document.whole_key(instance));
        if level != self.level {
            self.viewports.insert(std::mem::replace(&mut self.level, level), self.viewport.clone());
            match self.viewports.get(&level).filter(|earlier| !earlier.is_fitted) {
                Some(earlier) => self.viewport = earlier.clone(),
                None => self.viewport.fit(self.board.picture.bounds()),
            }
        }
    }

    /// Cancels the drag, if there is one.
    fn abandon(&mut self, session: &Session) {
        if self.drag.take().is_some() {
            self.board.rebuild(session);
        }
        self.sync(session);
    }

    fn occupy(&mut self, area: egui::Rect) {
        // A bar that comes or goes below the canvas must not move the model from under the pointer.
        let before = std::mem::replace(&mut self.viewport.area, area);
        let is_by_a_bar = (before.min, before.max.x) == (area.min, area.max.x)
            && (20.0..70.0).contains(&(before.max.y - area.max.y).abs());
        if before != area && !is_by_a_bar && self.viewport.is_fitted {
            self.viewport.fit(self.board.picture.bounds());
        }
    }

    fn reveal(&mut self, session: &mut Session) {
        let mut parts = Vec::from_iter(session.wanted_on_canvas.drain(..).filter_map(|key| session.document.part(key)));
        parts.retain(
            |part| !matches!(*part, Part::Block(block) if !session.document.diagram().blocks[block].is_on_canvas()),
        );
        if let [Part::Block(block)] = parts[..]
            && let group = self.board.picture.shown_as(block)
            && group != block
        {
            let name = session.document.diagram().blocks[block].name();
            session.notice = Some(format!("{name} is in this collapsed Group. A double-click opens it."));
            session.select([Part::Block(group)]);
        }
        if let Some(rect) = parts.into_iter().map(|part| self.board.bounds(part)).reduce(Rect::union) {
            self.viewport.reveal(rect, std::mem::take(&mut session.wants_close_up));
        }
    }

    fn target(&self, session: &Session, point: Point) -> Target {
        Target::at(&self.board, &self.viewport, session, point)
    }

    fn click(&mut self, ui: &Ui, response: &Response, session: &mut Session) -> Option<usize> {
        let transform = self.viewport.transform();
        if !response.context_menu_opened() {
            self.aim = response.hover_pos().map(|place| transform.to_canvas(place));
        }
        let is_secondary = response.secondary_clicked();
        let place =
            response.interact_pointer_pos().filter(|_| is_secondary || response.clicked_by(PointerButton::Primary));
        let point = transform.to_canvas(place.filter(|_| ui.multi_touch().is_none())?);
        response.request_focus();
        self.aim = Some(point);
        let target = self.target(session, point);
        let extends = ui.input(|input| input.modifiers.shift || input.modifiers.command);
        match target.part() {
            Some(part) if is_secondary && session.is_selected(part) => {}
            Some(part) if extends => session.toggle(part),
            None if extends => {}
            part => session.select(part),
        }
        match target.part().filter(|_| !extends) {
            _ if !response.double_clicked() && !response.triple_clicked() => {}
            Some(Part::Block(block)) => match self.board.diagram().blocks[block].role() {
                BlockRole::Instance => levels::enter(session),
                BlockRole::Frame => levels::toggle_collapsed(session),
                _ => return Some(block),
            },
            Some(Part::Link(link)) => edit::straighten(&mut session.document, [link]),
            None => self.offer = (!extends).then(|| Offer::to_add(&self.viewport, point, session)),
        }
        None
    }

    fn drag(&mut self, ui: &Ui, response: &Response, session: &mut Session, snaps: bool) {
        let (origin, pointer, modifiers) =
            ui.input(|input| (input.pointer.press_origin(), input.pointer.interact_pos(), input.modifiers));
        if ui.input(|input| input.key_pressed(Key::Escape) || input.multi_touch().is_some()) {
            return self.abandon(session);
        }
        if let Some(origin) = origin.filter(|_| response.drag_started_by(PointerButton::Primary)) {
            response.request_focus();
            let origin = self.viewport.transform().to_canvas(origin);
            self.drag = match self.target(session, origin) {
                Target::Nothing if ui.input(|input| input.any_touches()) => None,
                target => Some(Drag::begin(target, origin, modifiers, &self.board, session)),
            };
        }
        if self.drag.is_none() && ui.input(|input| input.any_touches()) {
            self.viewport.pan_with(ui, response);
        }
        if let Some((drag, pointer)) = self.drag.as_mut().zip(pointer) {
            self.viewport.follow(ui, pointer);
            drag.update(
                self.viewport.transform().to_canvas(pointer),
                snaps && !modifiers.alt,
                &mut self.board,
                &self.viewport,
            );
        }
        if let Some(drag) = self.drag.take_if(|_| !response.dragged()) {
            let offer = drag.finish(&self.board, &self.viewport, session);
            self.board.rebuild(session);
            self.viewport.is_fitted &= !session.document.can_undo();
            self.offer = offer;
        }
        if let Some((dragged, pointer)) = response.dnd_release_payload::<NewBlock>().zip(pointer) {
            response.request_focus();
            offer::add(&self.board, session, &dragged, self.viewport.transform().to_canvas(pointer), true);
        }
    }

    fn paint(&self, ui: &Ui, response: &Response, session: &Session, runner: &Runner) {
        let painter = &ui.painter_at(self.viewport.area);
        let drawing = Drawing {
            painter,
            theme: style::theme(ui.ctx()),
            board: &self.board,
            viewport: &self.viewport,
            session,
            runner,
        };
        let pointer = ui.ctx().pointer_hover_pos().filter(|_| response.contains_pointer());
        let pointer = pointer.map(|place| self.viewport.transform().to_canvas(place));
        let linking = self.drag.as_ref().and_then(|drag| match &drag.gesture {
            Gesture::Link { loosened, landing, .. } => Some((*loosened, landing)),
            _ => None,
        });
        drawing.model(linking.and_then(|(loosened, _)| loosened));
        if let Some((_, Landing::Refused(refusal))) = linking {
            widgets::tip_at_pointer(ui, refusal);
        }
        if let Some(drag) = &self.drag {
            drawing.drag(drag);
        } else if let Some((dragged, pointer)) = response.dnd_hover_payload::<NewBlock>().zip(pointer) {
            drawing.newcomer(dragged.declaration, pointer);
        } else if let Some((start, end)) = self.offer.as_ref().and_then(|offer| offer.loose_link) {
            drawing.loose_link(start, end);
        } else {
            let hovered = pointer.map_or(Target::Nothing, |pointer| self.target(session, pointer));
            drawing.handles(hovered, pointer);
            describe::tooltip(response, &self.board, runner, hovered);
            cursor(hovered).into_iter().for_each(|icon| ui.ctx().set_cursor_icon(icon));
            self.first_steps(ui);
        }
    }

    /// Tells a newcomer what to do next.
    fn first_steps(&self, ui: &Ui) {
        let (diagram, area) = (self.board.diagram(), self.viewport.area);
        let (place, hint) = match diagram
            .blocks
            .iter()
            .filter(|block| !block.is(types::STEERING) && block.is_on_canvas())
            .take(6)
            .count()
        {
            0 => (
                area.center(),
                "Drag a block here from the palette, or double-click and type.\nMost models begin with Arrive.",
            ),
            1..6 if diagram.links.is_empty() => (
                area.center_bottom() - egui::vec2(0.0, 28.0),
                "Drag from a socket to another, or to an empty place for a new block.",
            ),
            _ => return,
        };
        let mut job = egui::text::LayoutJob::simple(
            hint.into(),
            style::font(Font::Regular, 14.0),
            ui.visuals().weak_text_color(),
            area.width(),
        );
        job.halign = egui::Align::Center;
        ui.painter_at(area).galley(
            place - egui::vec2(0.0, 12.0),
            ui.painter().layout_job(job),
            ui.visuals().weak_text_color(),
        );
    }
}

fn cursor(target: Target) -> Option<CursorIcon> {
    match target {
        Target::Nothing | Target::Block(_) => None,
        Target::Corner(_) => Some(CursorIcon::ResizeNwSe),
        Target::Socket(_) => Some(CursorIcon::Crosshair),
        Target::Link(_) | Target::LinkEnd(..) => Some(CursorIcon::Grab),
    }
}
