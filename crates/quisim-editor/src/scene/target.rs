//! What the pointer is on in the scene, and the handles that show it.

use egui::{CursorIcon, Ui};
use quisim_core::blocks::types;
use quisim_picture::scene::{Purpose, Scene, way};
use quisim_picture::{Point, Rect, Shape, Stroke};

use super::SceneView;
use crate::document::edit::scenery::Subject;
use crate::document::session::Session;
use crate::widgets::style;

/// A room is taken by this much of its top, so that what it encloses is ordinary floor.
const ROOM_HANDLE: f32 = 40.0;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Target {
    Nothing,
    /// A place, a room, a caption or a floor plan.
    Area(Subject),
    /// The handle that resizes one.
    Corner(Subject),
    /// A walkway or a path, with the index of its leg.
    Leg(Subject, usize),
    /// The same with the index of one of its points.
    Bend(Subject, usize),
}

impl Target {
    pub fn subject(self) -> Option<Subject> {
        match self {
            Self::Nothing => None,
            Self::Area(subject) | Self::Corner(subject) | Self::Leg(subject, _) | Self::Bend(subject, _) => {
                Some(subject)
            }
        }
    }

    /// What a click on it selects.
    pub fn block(self) -> Option<usize> {
        match self.subject()? {
            Subject::Place(block) | Subject::Item(block) => Some(block),
            Subject::Walkway(_) => None,
        }
    }
}

pub(super) fn rect(scene: &Scene, subject: Subject) -> Option<Rect> {
    match subject {
        Subject::Place(block) => scene.place(block).map(|place| place.rect),
        Subject::Item(item) => scene.props.iter().find(|prop| prop.item == item).map(|prop| prop.rect),
        Subject::Walkway(_) => None,
    }
}

/// The points of a walkway or a path.
pub(super) fn line(scene: &Scene, subject: Subject) -> &[Point] {
    match subject {
        Subject::Place(block) => scene.place(block).map_or(&[], |place| &place.path),
        Subject::Walkway(ends) => scene.walkway(ends).map_or(&[], |walkway| &walkway.corners),
        Subject::Item(_) => &[],
    }
}

impl SceneView {
    /// The selected place or prop, if it can be resized.
    fn resizable(&self, session: &Session) -> Option<(Subject, Rect)> {
        let (block, diagram) = (session.sole_in_whole()?, &self.source.0.diagram);
        let subject = match self.scene.place(block) {
            Some(place) => Some(Subject::Place(block)).filter(|_| !place.is_open_track(diagram))?,
            None => Subject::Item(block),
        };
        Some((subject, rect(&self.scene, subject)?))
    }

    pub(super) fn target(&self, session: &Session, point: Point) -> Target {
        let (scene, blocks, reach) = (&self.scene, &self.source.0.diagram.blocks, self.viewport.reach(8.0).max(8.0));
        let on_line = |subject: Subject| {
            let points = line(scene, subject);
            let ends = usize::from(matches!(subject, Subject::Walkway(_)));
            let bend = (ends..points.len() - ends).find(|&index| points[index].distance(point) <= 1.5 * reach);
            bend.map_or(Target::Leg(subject, way::nearest(points, point).1), |index| Target::Bend(subject, index))
        };
        let prop = |is_it: &dyn Fn(usize, Rect) -> bool| {
            scene.props.iter().rfind(|it| is_it(it.item, it.rect)).map(|it| Target::Area(Subject::Item(it.item)))
        };
        let on_wall = |rect: Rect| {
            rect.expand(reach).contains(point)
                && (!rect.expand(-reach).contains(point) || point.y <= rect.min.y + ROOM_HANDLE)
        };
        let corner = self
            .resizable(session)
            .filter(|(_, rect)| rect.max.distance(point) <= 1.3 * reach)
            .map(|(subject, _)| Target::Corner(subject));
        let place = || {
            let place = scene.place_at(point)?;
            let subject = Subject::Place(place.block);
            Some(if place.is_open_track(&self.source.0.diagram) { on_line(subject) } else { Target::Area(subject) })
        };
        let walkway = || {
            scene
                .walkways
                .iter()
                .rfind(|it| way::nearest(&it.corners, point).0 <= reach)
                .map(|it| on_line(Subject::Walkway(it.ends)))
        };
        let room = || {
            scene
                .places
                .iter()
                .rfind(|it| it.purpose == Purpose::Room && on_wall(it.rect))
                .map(|it| Target::Area(Subject::Place(it.block)))
        };
        corner
            .or_else(|| prop(&|item, rect| blocks[item].is(types::SCENE_CAPTION) && rect.contains(point)))
            .or_else(place)
            .or_else(walkway)
            .or_else(room)
            .or_else(|| prop(&|item, rect| blocks[item].is(types::SCENE_ROOM) && on_wall(rect)))
            .or_else(|| prop(&|item, rect| blocks[item].is(types::SCENE_PLAN) && rect.contains(point)))
            .unwrap_or(Target::Nothing)
    }

    /// Those of the selection, and of what the pointer is on.
    pub(super) fn handles(&self, ui: &Ui, session: &Session, pointer: Option<Point>, shapes: &mut Vec<Shape>) {
        let theme = style::theme(ui.ctx());
        let (stroke, half) = (Stroke::new(self.viewport.reach(2.0), theme.accent), self.viewport.reach(4.5));
        if let Some((_, rect)) = self.resizable(session) {
            shapes.push(Shape::outline(rect.expand(stroke.width), 12.0, stroke));
            shapes.push(Shape::Rect {
                rect: Rect::around(rect.max, Point::new(half, half)),
                radii: [1.5; 4],
                fill: theme.block,
                stroke,
            });
        }
        let hovered = pointer.map_or(Target::Nothing, |pointer| self.target(session, pointer));
        match hovered {
            Target::Corner(_) => ui.ctx().set_cursor_icon(CursorIcon::ResizeNwSe),
            Target::Leg(subject, _) | Target::Bend(subject, _) => {
                ui.ctx().set_cursor_icon(CursorIcon::Grab);
                let (points, ends) = (line(&self.scene, subject), usize::from(matches!(subject, Subject::Walkway(_))));
                shapes.push(Shape::Line {
                    points: points.to_vec(),
                    stroke: Stroke { color: theme.accent.faded(0.4), ..stroke },
                });
                let bends = points[ends..points.len() - ends].iter();
                shapes.extend(bends.map(|&center| Shape::Circle { center, radius: half, fill: theme.block, stroke }));
            }
            Target::Area(_) | Target::Nothing => {}
        }
    }
}
