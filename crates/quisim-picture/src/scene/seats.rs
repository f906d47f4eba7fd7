//! Where the figures in a place stand.

use quisim_core::experiment::Activity;

use super::place::{Place, Purpose};
use super::way;
use crate::Point;

/// Figures shrink to these shares of their size before the rest of them are only counted.
const SHRINKING: [f32; 4] = [1.0, 0.8, 0.62, 0.48];
// In figures' heights.
pub(super) const RING: f32 = 1.5;
pub(super) const FURNITURE: f32 = 1.15;
pub(super) const STAFF: f32 = 0.62;
const MOST_ON_A_TRACK: usize = 2000;

/// Seats in rows.
#[derive(Clone, Copy)]
pub(super) struct Seats {
    /// The middle of the first seat, and the way to the next in each direction.
    first: Point,
    pitch: Point,
    columns: usize,
    pub count: usize,
    /// Every other row runs backwards, as a line that winds does.
    winds: bool,
    /// The height of a figure.
    pub size: f32,
}

/// The room for one seat, in figures' heights.
pub(super) fn cell(place: &Place) -> Point {
    match place.purpose {
        Purpose::Stations => {
            let furniture = if place.symbol.is_some() { FURNITURE } else { 0.0 };
            Point::new(RING + furniture + STAFF * place.staff as f32 + 0.1, RING + 0.06)
        }
        Purpose::Home if place.symbol.is_some_and(|it| it.sort == crate::Sort::Person) => Point::new(0.7, 1.15),
        Purpose::Home => Point::new(1.15, 1.15),
        _ => Point::new(place.figure_aspect, 1.15),
    }
}

impl Seats {
    pub fn center(&self, seat: usize) -> Point {
        let (row, column) = (seat / self.columns, seat % self.columns);
        let column = if self.winds && row % 2 == 1 { self.columns - 1 - column } else { column };
        self.first + Point::new(self.pitch.x * column as f32, self.pitch.y * row as f32)
    }
}

impl Place {
    /// 1 if entities move to the right, else -1.
    pub(super) fn direction(&self) -> f32 {
        if self.faces_left { -1.0 } else { 1.0 }
    }

    /// As large as they can be for so many, or else as many as there is room for.
    pub(super) fn seats(&self, wanted: usize) -> Seats {
        let (floor, cell) = (self.floor(), cell(self));
        let largest = self.figure_size.min(floor.width() / cell.x).min(floor.height() / cell.y);
        let room = |size: f32| {
            [floor.width() / cell.x, floor.height() / cell.y].map(|side| ((side / size + 0.01) as usize).clamp(1, 1000))
        };
        let sizes = SHRINKING.map(|share| share * largest);
        let size = sizes.into_iter().find(|&size| room(size).iter().product::<usize>() >= wanted).unwrap_or(sizes[3]);
        let ([mut columns, mut rows], mut pitch) = (room(size), cell * size);
        let is_line = self.purpose == Purpose::Line && !(self.holds_one && wanted <= 1);
        let count = if is_line { columns * rows } else { wanted.clamp(1, columns * rows) };
        if !is_line {
            rows = count.div_ceil(columns).max(1);
            columns = count.div_ceil(rows).max(1);
            pitch.x = (floor.width() / columns as f32).min(1.4 * pitch.x);
        }
        pitch.y = (floor.height() / rows as f32).min(1.2 * pitch.y);
        // A line has its head at the way out.
        pitch.x *= if is_line { -self.direction() } else { 1.0 };
        let first = floor.center() - Point::new(pitch.x * (columns - 1) as f32, pitch.y * (rows - 1) as f32) * 0.5;
        Seats { first, pitch, columns, count, winds: is_line, size }
    }

    pub(super) fn most_figures(&self) -> usize {
        match self.purpose {
            Purpose::Track => MOST_ON_A_TRACK,
            Purpose::Line | Purpose::Stations | Purpose::Gate => self.seats(usize::MAX).count,
            _ => 0,
        }
    }

    /// Along a station from the side where entities come in: `offset` figures' heights from that edge.
    pub(super) fn in_station(&self, seats: &Seats, seat: usize, offset: f32) -> Point {
        seats.center(seat) + Point::new(self.direction() * seats.size * (offset + 0.05 - cell(self).x / 2.0), 0.0)
    }

    /// Where the `nth` of those who work on a job stands, seen from the entity.
    pub(super) fn beside(&self, nth: usize, size: f32) -> Point {
        let furniture = if self.symbol.is_some() { FURNITURE } else { 0.0 };
        match self.purpose {
            Purpose::Stations if nth < self.staff => {
                Point::new(self.direction() * (RING / 2.0 + furniture + STAFF * (nth as f32 + 0.5)), 0.0) * size
            }
            Purpose::Track => Point::new(self.direction() * (0.9 + STAFF * nth as f32), 0.0) * size,
            _ => Point::new(-self.direction() * (0.35 + 0.3 * nth as f32), 0.25) * size,
        }
    }

    /// Where an entity is on a track, and whether it heads left.
    pub(super) fn on_track(&self, activity: Activity, now: f64) -> (Point, bool) {
        let share = progress(activity, now);
        let [behind, ahead] = [share - 0.01, share + 0.01].map(|share| way::along(&self.path, share));
        (way::along(&self.path, share), ahead.x < behind.x)
    }
}

/// From 0 to 1.
fn progress(activity: Activity, now: f64) -> f32 {
    let share = match activity {
        Activity::Running { duration, ends } => 1.0 - (ends - now) / duration,
        Activity::Halted { duration, remaining } => 1.0 - remaining / duration,
        Activity::Blocked | Activity::Overdue { .. } => 1.0,
        Activity::Waiting { .. } | Activity::Standing => 0.0,
    };
    if share.is_nan() { 0.0 } else { share.clamp(0.0, 1.0) as f32 }
}
