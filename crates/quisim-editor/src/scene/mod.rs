//! The scene in the window, where the pointer dresses it.

mod gesture;
mod menu;
mod palette;
mod target;
mod tiles;

use std::sync::Arc;

use egui::{Id, Key, PointerButton, Response, Role, Sense, Ui, WidgetInfo};
use quisim_core::blocks::types;
use quisim_core::experiment::Activity;
use quisim_core::model::Draft;
use quisim_picture::Point;
use quisim_picture::film::MOST_ZOOM;
use quisim_picture::live::Sight;
use quisim_picture::scene::{Lens, Plans, Scene};
use quisim_picture::slide::{LEAST_TYPE, Side, Slide, Tile};

use self::gesture::Drag;
pub(crate) use self::menu::pin_menu;
use self::target::Target;
pub(crate) use self::tiles::surround;
use crate::command::CanvasCommand;
use crate::document::edit::scenery::{self, Subject};
use crate::document::session::Session;
use crate::run::Runner;
use crate::widgets::file_chooser::FileChooser;
use crate::widgets::paint::{Transform, color};
use crate::widgets::style;
use crate::widgets::viewport::Viewport;

/// Of the tiles, the legend and the smallest type, against those of a presentation.
const SCALE: f32 = 0.72;
/// A narrower view has no tiles.
const LEAST_WIDTH_FOR_TILES: f32 = 620.0;

#[derive(Default)]
pub(crate) struct SceneView {
    pub scene: Arc<Scene>,
    pub tiles: Arc<[Tile]>,
    /// It was clicked more lately than the canvas.
    pub has_focus: bool,
    /// What the scene was made from.
    source: (Arc<Draft>, Arc<Plans>),
    viewport: Viewport,
    drag: Option<Drag>,
    /// What the context menu is about.
    aim: Option<(Target, Point)>,
    /// For a floor plan.
    chooser: Option<FileChooser>,
}

/// The entity that is drawn at a point: the block that holds it, its number and what it is doing.
pub(crate) fn entity_at(sight: &Sight, point: Point) -> Option<(usize, u64, Activity)> {
    let figure = sight.live?.1.crowd.entity_at(point)?;
    figure.entity.as_ref().map(|(tag, activity)| (figure.block, tag.number, *activity))
}

fn selected_scenery(session: &Session) -> Option<usize> {
    session.sole_in_whole().filter(|&block| {
        session.document.draft().diagram.blocks[block].role() == quisim_core::declaration::Role::Scenery
    })
}

impl SceneView {
    pub fn id() -> Id {
        Id::unique("scene")
    }

    /// Only scenery can be deleted here, so that dressing never changes the model.
    pub fn can(command: CanvasCommand, session: &Session) -> bool {
        use CanvasCommand::*;
        matches!(command, ZoomIn | ZoomOut | ActualSize | Fit | LayOut)
            || command == Delete && selected_scenery(session).is_some()
    }

    pub fn perform(&mut self, command: CanvasCommand, session: &mut Session) {
        match (command, selected_scenery(session)) {
            (CanvasCommand::Delete, Some(item)) => scenery::undress(&mut session.document, Subject::Item(item), &[]),
            (CanvasCommand::LayOut, _) => {
                let splices = scenery::remove(&session.document, |item| {
                    item.is(types::SCENE_PLACE) || item.is(types::SCENE_WALK)
                });
                session.document.edit(&splices);
                self.viewport.is_fitted = true;
            }
            _ => self.viewport.obey(command),
        }
    }

    /// The runner has followed the session.
    pub fn sync(&mut self, session: &Session, runner: &Runner) {
        let (draft, plans) = (session.document.draft(), runner.plans());
        if !Arc::ptr_eq(&self.source.0, draft) || !Arc::ptr_eq(&self.source.1, plans) {
            // Both know blocks by their indices, which an edit by anybody else may have changed.
            self.aim = None;
            self.drag.take_if(|drag| !Arc::ptr_eq(&drag.draft, draft));
            self.source = (draft.clone(), plans.clone());
            self.scene = Arc::new(Scene::new(&draft.diagram, runner.sight().cast, plans));
            self.tiles = Tile::all(&draft.diagram).into();
        }
    }

    pub fn show(&mut self, ui: &mut Ui, session: &mut Session, runner: &mut Runner) {
        let theme = style::theme(ui.ctx());
        if let Some(hold_up) = runner.hold_up() {
            crate::widgets::bar(ui, "hold-up", &hold_up, [theme.warning_fill, theme.highlight]);
        }
        let area = ui.available_rect_before_wrap();
        ui.painter().rect_filled(area, 0.0, color(theme.canvas));
        self.sync(session, runner);
        self.surroundings(ui, area, session, runner);
        let response = ui.interact(self.viewport.area, Self::id(), Sense::click_and_drag());
        response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, "Scene"));
        self.has_focus |= response.is_pointer_button_down_on();
        self.viewport.steer(ui, &response);
        self.refresh(session, runner);
        self.drag(ui, &response, session);
        self.take_dropped(ui, &response, session);
        self.refresh(session, runner);
        let pointer =
            response.hover_pos().filter(|_| self.drag.is_none()).map(|at| self.viewport.transform().to_canvas(at));
        self.click(ui, &response, pointer, session, runner);
        if ui.multi_touch().is_none() {
            response.context_menu(|ui| self.context_menu(ui, session));
        }
        self.refresh(session, runner);
        if self.viewport.is_fitted {
            self.viewport.fill(self.scene.bounds(), MOST_ZOOM * SCALE);
        }
        runner.serve_scene(ui.ctx(), &self.tiles, Some((&self.scene, self.viewport.visible())));
        let lens =
            Lens { theme, least_type: self.viewport.reach(LEAST_TYPE * SCALE), visible: self.viewport.visible() };
        let mut shapes = self.scene.shapes(&runner.sight(), lens);
        self.handles(ui, session, pointer, &mut shapes);
        self.viewport.transform().paint(&ui.painter_at(self.viewport.area.expand(6.0)), &shapes);
        self.name_places(ui);
    }

    /// Has to follow every edit, as blocks are known by their indices.
    fn refresh(&mut self, session: &Session, runner: &mut Runner) {
        runner.sync(session);
        self.sync(session, runner);
    }

    /// The legend and the tiles. The viewport gets what they leave.
    fn surroundings(&mut self, ui: &mut Ui, area: egui::Rect, session: &mut Session, runner: &mut Runner) {
        let (transform, sight) = (Transform::pinned(Point::default(), area.min, SCALE), runner.sight());
        let side = Side::Tiles(if area.width() >= LEAST_WIDTH_FOR_TILES { &self.tiles } else { &[] });
        let (theme, area) = (style::theme(ui.ctx()), transform.rect_to_canvas(area));
        let slide = Slide { sight: &sight, scene: &self.scene, theme, area, title: None, side, sentence: None };
        self.viewport.area = transform.rect_to_screen(slide.stage());
        let turned =
            surround(ui, &slide, transform, &mut |tile, response| menu::tile(response, tile, &self.tiles, session));
        if self.scene.bounds().is_none() {
            let hint = "The scene shows the blocks that hold entities or agents, and Stocks.\nThis model has none.";
            let font = style::font(quisim_picture::Font::Regular, 14.0);
            ui.painter().text(
                self.viewport.area.center(),
                egui::Align2::CENTER_CENTER,
                hint,
                font,
                ui.visuals().weak_text_color(),
            );
        }
        turned.into_iter().for_each(|(block, value)| runner.set_number(ui.ctx(), session, block, value));
    }

    fn click(
        &mut self,
        ui: &Ui,
        response: &Response,
        pointer: Option<Point>,
        session: &mut Session,
        runner: &mut Runner,
    ) -> Option<()> {
        let (point, is_clicked) = (pointer?, response.clicked_by(PointerButton::Primary));
        let target = self.target(session, point);
        self.scene
            .agent_at(&runner.sight(), point)
            .into_iter()
            .for_each(|agent| runner.offer_to_pick(ui, agent, is_clicked));
        entity_at(&runner.sight(), point)
            .into_iter()
            .for_each(|entity| _ = runner.offer_to_follow(ui, entity, is_clicked));
        (is_clicked || response.secondary_clicked()).then(|| response.request_focus())?;
        self.aim = Some((target, point));
        match target {
            Target::Bend(subject, index) if response.double_clicked() => self.straighten(session, subject, index),
            _ => match target.block() {
                Some(block) => session.go_to_whole(block),
                None => session.select([]),
            },
        }
        Some(())
    }

    fn drag(&mut self, ui: &Ui, response: &Response, session: &mut Session) {
        let (origin, pointer, is_free) =
            ui.input(|input| (input.pointer.press_origin(), input.pointer.interact_pos(), input.modifiers.alt));
        if let Some(origin) = origin.filter(|_| response.drag_started_by(PointerButton::Primary)) {
            response.request_focus();
            let origin = self.viewport.transform().to_canvas(origin);
            self.drag = Drag::begin(self.target(session, origin), origin, &self.scene, session);
            self.viewport.is_fitted = false;
        }
        self.drag.take_if(|_| !response.dragged() && !response.drag_stopped());
        match self.drag.as_mut().zip(pointer) {
            Some((drag, pointer)) => {
                self.viewport.follow(ui, pointer);
                drag.update(self.viewport.transform().to_canvas(pointer), !is_free, session);
            }
            None => self.viewport.pan_with(ui, response),
        }
        let is_cancelled = ui.input(|input| input.key_pressed(Key::Escape) || input.multi_touch().is_some());
        if let Some(drag) = self.drag.take_if(|_| is_cancelled || !response.dragged()).filter(|_| is_cancelled) {
            session.document.cancel(drag.gesture);
        }
    }

    /// Gives each place in sight a node, if a screen reader is listening.
    fn name_places(&self, ui: &Ui) {
        if ui.ctx().has_accesskit_node(Self::id()) {
            for place in self.scene.places.iter().filter(|place| place.rect.intersects(self.viewport.visible())) {
                let block = &self.source.0.diagram.blocks[place.block];
                let response = ui.interact(
                    self.viewport.transform().rect_to_screen(place.rect),
                    Self::id().with(place.block),
                    Sense::hover(),
                );
                response
                    .widget_info(|| WidgetInfo::labeled(Role::GraphicsObject, true, format!("Place of {}", block.id)));
            }
        }
    }
}
