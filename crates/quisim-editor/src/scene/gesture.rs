//! Drags in the scene. Each edits the text as it goes, so that walkways and figures follow, and undoes as one step.

use quisim_core::base::limits;
use quisim_core::graph::Attributes;
use quisim_core::model::Draft;
use quisim_picture::scene::SMALLEST;
use quisim_picture::scene::{Place, Scene};
use quisim_picture::{Point, Rect};
use std::sync::Arc;

use super::SceneView;
use super::target::{self, Target};
use crate::document::Gesture;
use crate::document::edit::scenery::{self, Properties, Subject};
use crate::document::session::Session;

pub(super) struct Drag {
    pub gesture: Gesture,
    /// The model as the drag has left it.
    pub draft: Arc<Draft>,
    origin: Point,
    motion: Motion,
}

enum Motion {
    /// Each with its corner, or else its path.
    Move(Vec<(Subject, Point, Vec<Point>)>),
    Resize(Subject, Rect),
    /// The points of a walkway or a path, and the index of the one that moves.
    Bend(Subject, Vec<Point>, usize),
}

/// A walkway's ends follow from its bends.
fn bent(subject: Subject, points: &[Point]) -> (Subject, Properties) {
    match subject {
        Subject::Walkway(_) => (subject, vec![("via", scenery::points(&points[1..points.len() - 1]))]),
        _ => (subject, vec![("path", scenery::points(points))]),
    }
}

impl Drag {
    /// `None` on the empty floor.
    pub fn begin(target: Target, origin: Point, scene: &Scene, session: &mut Session) -> Option<Self> {
        let diagram = session.document.draft().diagram.clone();
        let motion = match target {
            Target::Nothing => return None,
            Target::Area(subject) => {
                // What the text has put into a room does not follow it by itself.
                let room = if let Subject::Place(block) = subject { scene.place(block) } else { None };
                let is_put = |place: &&Place| {
                    place.is_open_track(&diagram)
                        || place.item.is_some_and(|item| diagram.blocks[item].setting("x").is_some())
                };
                let carried = |place: &Place| {
                    (
                        Subject::Place(place.block),
                        place.rect.min,
                        if place.is_open_track(&diagram) { place.path.clone() } else { Vec::new() },
                    )
                };
                let inner: Vec<_> =
                    room.into_iter().flat_map(|room| scene.contents(room)).filter(is_put).map(carried).collect();
                let wraps_them = !inner.is_empty() && room.is_some_and(|room| !is_put(&room));
                match room.filter(|_| wraps_them) {
                    Some(room) => Motion::Move(
                        scene
                            .contents(room)
                            .filter(|it| it.purpose != quisim_picture::scene::Purpose::Room)
                            .map(carried)
                            .collect(),
                    ),
                    None => Motion::Move(
                        [(subject, target::rect(scene, subject)?.min, Vec::new())].into_iter().chain(inner).collect(),
                    ),
                }
            }
            Target::Corner(subject) => Motion::Resize(subject, target::rect(scene, subject)?),
            Target::Bend(subject, index) => Motion::Bend(subject, target::line(scene, subject).to_vec(), index),
            Target::Leg(subject, leg) => {
                let mut points = Some(target::line(scene, subject).to_vec())
                    .filter(|points| points.len() < limits::POINTS_OF_A_PATH)?;
                points.insert(leg + 1, origin);
                Motion::Bend(subject, points, leg + 1)
            }
        };
        target.block().into_iter().for_each(|block| session.go_to_whole(block));
        Some(Self {
            gesture: session.document.begin_gesture(),
            draft: session.document.draft().clone(),
            origin,
            motion,
        })
    }

    pub fn update(&mut self, pointer: Point, snaps: bool, session: &mut Session) {
        let snap = |point: Point| if snaps { point.snapped() } else { point };
        let offset = pointer - self.origin;
        let changes = match &mut self.motion {
            Motion::Move(moved) => {
                let offset = moved.first().map_or(offset, |(_, corner, _)| snap(*corner + offset) - *corner);
                let change = |(subject, corner, path): &(Subject, Point, Vec<Point>)| match path.len() {
                    0 => (*subject, scenery::position(*corner + offset)),
                    _ => bent(*subject, &Vec::from_iter(path.iter().map(|&point| point + offset))),
                };
                moved.iter().map(change).collect()
            }
            Motion::Resize(subject, rect) => {
                let size = snap(rect.max + offset) - rect.min;
                vec![(
                    *subject,
                    scenery::area(Rect::at(rect.min, Point::new(size.x.max(SMALLEST.x), size.y.max(SMALLEST.y)))),
                )]
            }
            Motion::Bend(subject, points, index) => {
                points[*index] = snap(pointer);
                vec![bent(*subject, points)]
            }
        };
        session.document.resume(self.gesture);
        scenery::dress(&mut session.document, &changes);
        self.draft = session.document.draft().clone();
    }
}

impl SceneView {
    /// Takes one point out of a walkway or a path.
    pub(super) fn straighten(&self, session: &mut Session, subject: Subject, index: usize) {
        let mut points = target::line(&self.scene, subject).to_vec();
        points.remove(index);
        match (subject, points.len()) {
            (Subject::Walkway(_), 2) => scenery::undress(&mut session.document, subject, &["via"]),
            (_, 2..) => scenery::dress(&mut session.document, &[bent(subject, &points)]),
            _ => {}
        }
    }
}
