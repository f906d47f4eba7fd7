//! What a block shows inside while the model runs.

use crate::{Anchor, BlockView, Color, Font, Point, Rect, Shape, Stroke, Theme, cross, text};
use quisim_core::Datum;
use quisim_core::blocks::types;
use quisim_core::declaration::{Group, Role};
use quisim_core::experiment::{Activity, Holding};
use quisim_core::graph::{Attributes, Block};
use quisim_runner::message::{BlockState, Frame};

use super::status::{self, Status};
use super::token::ValueTag;
use super::{Playback, Sight, words};

const CAPTION_SIZE: f32 = 10.5;
const CAPTION_HEIGHT: f32 = 14.0;
const RADIUS: f32 = 9.0;

pub(super) struct Body<'a> {
    sight: &'a Sight<'a>,
    index: usize,
    block: &'a Block,
    view: &'a BlockView,
    state: &'a BlockState,
    frame: &'a Frame,
    /// As far as the playback has come.
    holding: Holding,
    on_their_way: usize,
}

/// Places for entities, in their order.
struct Seats {
    centers: Vec<Point>,
    radius: f32,
}

impl<'a> Body<'a> {
    pub fn new(sight: &'a Sight<'a>, index: usize, view: &'a BlockView) -> Option<Self> {
        let (block, (frame, Playback { flights, .. })) = (&sight.draft.diagram.blocks[index], sight.live?);
        let state = frame.block(index)?;
        let mut holding = flights.shown(index, &state.holding);
        if block.role() == Role::Server {
            // A job keeps its place while others overtake it.
            holding.entities.sort_by_key(|(tag, _)| tag.number);
        }
        if let (true, [(packet, _)]) = (block.is(types::PACK), &mut holding.entities[..]) {
            packet.inner = packet.inner.saturating_sub(flights.bound_for(index));
        }
        Some(Self { sight, index, block, view, state, frame, holding, on_their_way: flights.bound_for(index) })
    }

    /// The number of the entity that is drawn at a point.
    pub fn entity_at(&self, point: Point) -> Option<(u64, Activity)> {
        let seats = self.seats();
        let mut seated = seats.centers.iter().zip(&self.holding.entities);
        seated
            .find(|(center, _)| center.distance(point) <= seats.radius + 2.0)
            .map(|(_, (tag, activity))| (tag.number, *activity))
    }

    /// Tells whether they take the place of what the block shows at rest.
    pub fn shapes(&self, theme: &Theme, shapes: &mut Vec<Shape>) -> bool {
        let count = |name| self.measure(name).number();
        match self.block.role() {
            Role::Line | Role::Store | Role::Server => self.entities(theme, shapes),
            Role::Source if self.holding.count > 0 => self.entities(theme, shapes),
            Role::Source => self.figure(&text::number(count("measureNumPassed")), &["sent on".into()], theme, shapes),
            Role::Passage if self.block.port("measureNumPassed").is_some() => {
                self.figure(&text::number(count("measureNumPassed")), &["passed".into()], theme, shapes)
            }
            Role::Sink => {
                let gone = (count("measureNumPassed") - self.on_their_way as f64).max(0.0);
                self.figure(&text::number(gone), &["have left".into()], theme, shapes);
            }
            Role::Relay | Role::Constant => {
                self.figure(&words::value(&self.measure("measureValue")), &[], theme, shapes)
            }
            Role::Resource => match &self.state.units {
                Some(units) => self.view.unit_shapes(self.block, units, theme, shapes),
                None => return false,
            },
            Role::Downtime => {
                let down = format!("{} down", text::number(count("measureDown")));
                self.figure(&down, &[format!("of {}", self.block.text("target"))], theme, shapes);
            }
            Role::Population => self.figure(&text::number(count("measureCount")), &["alive".into()], theme, shapes),
            Role::Transition => self.figure(&text::number(count("measureNumPassed")), &["times".into()], theme, shapes),
            Role::State => {
                let (area, waiting) =
                    (self.view.body, (self.holding.count > 0).then(|| format!("{} at E", self.holding.count)));
                self.figure(&text::number(count("measureCount")), &[waiting.unwrap_or_default()], theme, shapes);
                let bar = Rect::new(area.min.x, area.max.y - 9.0, area.max.x, area.max.y - 3.0);
                self.sight.share_shapes(self.index, bar, theme, shapes);
            }
            Role::Steering => {
                let progress = &self.frame.progress;
                let (calendar, clock) = (self.block.calendar(), self.frame.clock);
                let run = [format!("edition {}", progress.edition), format!("replication {}", progress.replication)];
                let details: Vec<String> =
                    calendar.and_then(|calendar| calendar.name(clock)).into_iter().chain(run).collect();
                let unit = calendar.map(|calendar| format!(" {}", calendar.unit.symbol())).unwrap_or_default();
                self.figure(&format!("t = {}{unit}", words::clock(clock, progress.duration)), &details, theme, shapes);
            }
            _ => return false,
        }
        true
    }

    /// The latest value of a block that keeps showing its settings, on its lower edge.
    pub fn tag(&self, theme: &Theme, shapes: &mut Vec<Shape>) {
        let is_telling =
            matches!(self.block.declaration.group, Group::Value | Group::Random) || self.block.is(types::GET);
        let value = self.state.measures.first().filter(|value| is_telling && !quisim_core::io::table::is_blank(value));
        if let Some(value) = value {
            let center = Point::new(self.view.rect.center().x, self.view.rect.max.y + 8.0);
            ValueTag::of(value).shapes(center, theme.block_border, theme, shapes);
        }
    }

    fn measure(&self, name: &str) -> Datum {
        self.block.port(name).and_then(|(port, _)| self.state.measures.get(port)).cloned().unwrap_or_default()
    }

    fn capacity(&self) -> f64 {
        status::capacity(self.block, self.state)
    }

    fn line(&self, middle: f32, line: &str, (font, size): (Font, f32), ink: Color, shapes: &mut Vec<Shape>) {
        let area = self.view.body;
        let size = (area.width() / text::width(line, font, 1.0)).clamp(0.7 * size, size);
        let line = text::elide(line, font, size, area.width() + 0.5);
        shapes.push(Shape::text(Point::new(area.center().x, middle), Anchor::Center, line, font, size, ink));
    }

    fn figure(&self, figure: &str, captions: &[String], theme: &Theme, shapes: &mut Vec<Shape>) {
        let area = self.view.body;
        let captions = &captions[..captions.len().min(((area.height() - 20.0) / CAPTION_HEIGHT) as usize)];
        let top = area.center().y - CAPTION_HEIGHT * captions.len() as f32 / 2.0;
        self.line(top, figure, (Font::Bold, 16.0), theme.text, shapes);
        for (row, caption) in captions.iter().enumerate() {
            self.line(
                top + 17.0 + CAPTION_HEIGHT * row as f32,
                caption,
                (Font::Regular, CAPTION_SIZE),
                theme.muted_text,
                shapes,
            );
        }
    }

    fn is_stranded(&self, number: u64) -> bool {
        self.state.units.as_ref().is_some_and(|units| units.stranded.contains(&number))
    }

    fn seats(&self) -> Seats {
        let area = Rect { max: self.view.body.max - Point::new(0.0, CAPTION_HEIGHT), ..self.view.body };
        let count = self.holding.count;
        match self.block.role() {
            Role::Line => line_seats(area, count),
            Role::Store if self.block.is(types::UNPACK) => line_seats(area, count),
            Role::Server if self.capacity() <= 12.0 => grid_seats(area, count.max(self.capacity() as usize)),
            _ => grid_seats(area, count + status::empty_failed_places(self.state)),
        }
    }

    fn entities(&self, theme: &Theme, shapes: &mut Vec<Shape>) {
        let Seats { centers, radius } = self.seats();
        let drawn = centers.len().min(self.holding.entities.len());
        // The last place says how many more there are.
        let drawn = if self.holding.count > drawn { drawn.saturating_sub(1) } else { drawn };
        for (place, &center) in centers.iter().enumerate() {
            if let Some((tag, activity)) = self.holding.entities[..drawn].get(place) {
                let token = self.sight.token(tag, center, radius);
                if self.is_stranded(tag.number) {
                    shapes.push(Shape::filled(around(center, radius * 1.57), 3.0, theme.error.faded(0.3)));
                }
                token.shapes(theme, shapes);
                token.ring(*activity, self.frame.clock, theme, shapes);
            } else if place == drawn && self.holding.count > drawn {
                shapes.push(Shape::text(center, Anchor::Center, "…", Font::Bold, 11.0, theme.muted_text));
            } else if place >= self.holding.count && centers.len() - place <= status::empty_failed_places(self.state) {
                let stroke = Stroke::new(1.5, theme.error);
                shapes.push(Shape::Circle { center, radius: radius * 1.36, fill: theme.error_fill, stroke });
                cross(around(center, radius * 0.6), theme, shapes);
            } else if place >= self.holding.count {
                shapes.push(Shape::Circle {
                    center,
                    radius: radius * 1.36,
                    fill: Color::NONE,
                    stroke: Stroke::new(1.5, theme.block_border),
                });
            }
        }
        for (&center, (tag, _)) in centers.iter().zip(&self.holding.entities[..drawn]) {
            self.sight.token(tag, center, radius).number(theme, shapes);
        }
        let Status { words: caption, ink, .. } = Status::of(self.block, self.state, &self.holding, theme);
        self.line(self.view.body.max.y - 6.0, &caption, (Font::Regular, CAPTION_SIZE), ink, shapes);
    }
}

fn around(center: Point, radius: f32) -> Rect {
    Rect::between(center, center).expand(radius)
}

/// The head stands at the outlet. The line winds back and forth if it is long.
fn line_seats(area: Rect, count: usize) -> Seats {
    let room = |radius: f32| [area.width(), area.height()].map(|side| (side / (2.0 * radius + 1.5)) as usize);
    let radius = if count <= room(RADIUS).iter().product() { RADIUS } else { 5.0 };
    let ([columns, rows], pitch) = (room(radius), 2.0 * radius + 1.5);
    let center = |place: usize| {
        let (row, column) = (place / columns, place % columns);
        let column = if row % 2 == 0 { column } else { columns - 1 - column };
        Point::new(area.max.x - pitch * (column as f32 + 0.5), area.min.y + pitch * (row as f32 + 0.5) + 2.0)
    };
    Seats { centers: (0..count.min(columns * rows)).map(center).collect(), radius }
}

/// Around the middle, as large as they fit with their rings.
fn grid_seats(area: Rect, count: usize) -> Seats {
    let room = |radius: f32| [area.width(), area.height()].map(|side| (side / (3.15 * radius)) as usize);
    let radius =
        [10.0, RADIUS, 7.0, 5.0].into_iter().find(|&radius| count <= room(radius).iter().product()).unwrap_or(4.0);
    let ([columns, rows], pitch) = (room(radius), 3.15 * radius);
    let count = count.min(columns * rows);
    let center = |place: usize| {
        let (columns, rows) = (columns.min(count), count.div_ceil(columns));
        let offset = |index: usize, all: usize| pitch * (index as f32 - (all - 1) as f32 / 2.0);
        area.center() + Point::new(offset(place % columns, columns), offset(place / columns, rows))
    };
    Seats { centers: (0..count).map(center).collect(), radius }
}
