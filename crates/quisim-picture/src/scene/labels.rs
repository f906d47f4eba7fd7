//! The name and the state of each place, in type that can be read at any zoom.

use quisim_core::declaration::Role;

use super::draw::Painter;
use super::place::{HEADER, NAME_SIZE, PADDING, ROAD};
use super::{Place, Purpose, way};
use crate::live::status::Status;
use crate::live::words;
use crate::{Anchor, Font, Point, Rect, Shape, text};

/// Larger type than this, in scene units, does not fit inside a place's upper edge.
const LARGEST_INSIDE: f32 = 29.0;
/// Nor does larger than this fit between places.
const LARGEST: f32 = 60.0;

impl Painter<'_> {
    pub fn labels(&mut self, place: &Place) {
        let least = self.lens.least_type;
        let is_room = place.purpose == Purpose::Room;
        if place.is_open_track(&self.scene.diagram) {
            self.beside_track(place, self.status(place));
        } else if least <= LARGEST_INSIDE {
            let (size, ink) =
                ((NAME_SIZE + if is_room { 3.0 } else { 0.0 }).max(least), self.theme.on(self.fill(place)).text);
            let inset = if least > NAME_SIZE + 2.0 { PADDING / 2.0 } else { PADDING };
            let left = place.rect.min + Point::new(inset, HEADER / 2.0 + 2.0);
            self.heading(place, (left, place.rect.width() - 2.0 * inset), size, ink, self.status(place));
        } else if is_room && place.room.is_none() && place.rect.width() >= 4.0 * least {
            self.sign(place, self.status(place));
        } else if place.room.is_none() && least <= LARGEST {
            let overhang = 20.0;
            let left = place.rect.min - Point::new(overhang, 0.55 * least);
            self.heading(place, (left, place.rect.width() + 2.0 * overhang), least, self.theme.text, None);
        }
    }

    /// From far away a room is named in place of what is in it.
    fn sign(&mut self, room: &Place, status: Option<Status>) {
        let (size, count) =
            (self.lens.least_type, status.map(|status| format!(" · {}", status.brief)).unwrap_or_default());
        let name =
            text::elide(&room.name, Font::Bold, size, room.rect.width() - size - text::width(&count, Font::Bold, size));
        let (words, center) =
            (name + &count, Point::new(room.rect.center().x, room.rect.min.y + (0.3 * size).max(HEADER / 2.0)));
        let patch =
            Rect::around(center, Point::new(text::width(&words, Font::Bold, size) / 2.0 + 0.4 * size, 0.62 * size));
        self.shapes.push(Shape::filled(patch, 0.3 * size, self.theme.canvas.faded(0.92)));
        self.write(center, Anchor::Center, words, Font::Bold, size, self.theme.text);
    }

    /// The name comes first. The state has what room is left.
    fn heading(
        &mut self,
        place: &Place,
        (left, room): (Point, f32),
        size: f32,
        ink: crate::Color,
        status: Option<Status>,
    ) {
        let name = text::elide(&place.name, Font::Bold, size, room);
        let (rest, status_size) =
            (room - text::width(&name, Font::Bold, size) - 0.4 * size, (size - 2.0).max(self.lens.least_type));
        self.write(left, Anchor::Left, name, Font::Bold, size, ink);
        let Some(Status { words, brief, ink }) = status else { return };
        let ink = if ink == self.theme.text { self.theme.muted_text } else { ink };
        let fits = |words: &&String| text::width(words, Font::Regular, status_size) <= rest;
        let (at, words) = match [&words, &brief].into_iter().find(fits) {
            Some(words) => (left + Point::new(room, 0.0), words),
            None if place.purpose == Purpose::Gate => {
                (Point::new(left.x + room, place.rect.max.y - 0.8 * status_size), &brief)
            }
            None => return,
        };
        self.write(at, Anchor::Right, words.clone(), Font::Regular, status_size, ink);
    }

    /// Along its longest leg.
    fn beside_track(&mut self, place: &Place, status: Option<Status>) {
        let Some(leg) = place.path.windows(2).max_by(|a, b| way::length(a).total_cmp(&way::length(b))) else { return };
        let (size, middle) = (NAME_SIZE.max(self.lens.least_type), leg[0].lerp(leg[1], 0.5));
        let away = ROAD.max(0.45 * place.figure_size) + 6.0;
        let (at, anchor) = match (leg[0].x - leg[1].x).abs() >= (leg[0].y - leg[1].y).abs() {
            true => (middle + Point::new(0.0, away + 0.6 * size), Anchor::Center),
            false => (middle + Point::new(away + 4.0, 0.0), Anchor::Left),
        };
        let trouble = status.filter(|status| [self.theme.error, self.theme.warning].contains(&status.ink));
        let (words, ink) = trouble
            .map_or((place.name.clone(), self.theme.text), |it| (format!("{} · {}", place.name, it.brief), it.ink));
        self.write(at, anchor, text::elide(&words, Font::Bold, size, 20.0 * size), Font::Bold, size, ink);
    }

    fn status(&self, place: &Place) -> Option<Status> {
        let (block, (frame, _)) = (self.block(place.block), self.sight.live?);
        match place.purpose {
            Purpose::Tank | Purpose::Count | Purpose::Field => None,
            // The units that a home shows are the free ones.
            Purpose::Home if let Some(units) = self.state(place)?.units.as_ref().filter(|units| units.down == 0) => {
                let status = Status::of(block, self.state(place)?, &Default::default(), self.theme);
                let free = units
                    .capacity
                    .map(|all| format!("{} free", words::count(all.saturating_sub(units.working) as u64)));
                self.is_claimed(place.block).then(|| Status { brief: free.unwrap_or(status.brief), ..status })
            }
            Purpose::Room => {
                let inner = self.scene.contents(place);
                let holders =
                    inner.filter(|it| matches!(self.block(it.block).role(), Role::Line | Role::Store | Role::Server));
                let inside = holders
                    .filter_map(|it| frame.block(it.block))
                    .map(|state| state.holding.count as u64)
                    .reduce(|a, b| a + b)?;
                Some(Status {
                    words: format!("{} inside", words::count(inside)),
                    brief: words::count(inside),
                    ink: self.theme.text,
                })
            }
            _ => self.state(place).map(|state| Status::of(block, state, &state.holding, self.theme)),
        }
    }
}
