//! What surrounds the scene or the canvas for an audience: title, legend, clock, tiles, and a step in words.
//!
//! A slide is laid out in units that are pixels at 1280 by 720, and magnified as a whole.

mod events;
mod legend;
mod tile;

use quisim_core::model::Draft;

pub use self::tile::{Dial, Tile};
use crate::live::{Sight, words};
use crate::scene::Scene;
use crate::text::LINE_HEIGHT;
use crate::{Anchor, Font, Point, Rect, Shape, Theme, text};

pub const SIZE: Point = Point::new(1280.0, 720.0);
/// No type on a slide is smaller.
pub const LEAST_TYPE: f32 = 16.0;
const MARGIN: f32 = 24.0;
const GAP: f32 = 14.0;
const HEADING: f32 = 52.0;
const TILES: f32 = 250.0;
const EVENTS: f32 = 360.0;
const SENTENCE_TYPE: f32 = 22.0;

/// What stands to the right of the stage.
#[derive(Clone, Copy)]
pub enum Side<'a> {
    Tiles(&'a [Tile]),
    Events,
}

pub struct Slide<'a> {
    pub sight: &'a Sight<'a>,
    pub scene: &'a Scene,
    pub theme: &'a Theme,
    pub area: Rect,
    /// With a title there is a clock too, and a margin.
    pub title: Option<&'a str>,
    pub side: Side<'a>,
    /// It has room for two lines, also while it is empty.
    pub sentence: Option<&'a str>,
}

/// The comment in a model's first line, as the examples have, or else the name of its file.
pub fn title(draft: &Draft, file_name: &str) -> String {
    let comment = draft
        .text
        .lines()
        .next()
        .and_then(|line| line.trim_start_matches('\u{feff}').strip_prefix("//"))
        .map(str::trim);
    comment
        .filter(|comment| (1..=60).contains(&comment.chars().count()))
        .unwrap_or(file_name.trim_end_matches(".qml"))
        .to_owned()
}

impl Slide<'_> {
    fn inside(&self) -> Rect {
        match self.title {
            Some(_) => {
                Rect { min: self.area.min + Point::new(MARGIN, 10.0), max: self.area.max - Point::new(MARGIN, 12.0) }
            }
            None => self.area.expand(-10.0),
        }
    }

    /// The stage and the side together.
    fn middle(&self) -> Rect {
        let heading = if self.title.is_some() { HEADING } else { 0.0 } + self.legend_rows().len() as f32 * legend::ROW;
        let sentence = self.sentence.map_or(0.0, |_| 2.0 * LINE_HEIGHT * SENTENCE_TYPE);
        Rect { min: self.inside().min + Point::new(0.0, heading), max: self.inside().max - Point::new(0.0, sentence) }
    }

    fn side_rect(&self) -> Rect {
        let (middle, width) = (
            self.middle(),
            match self.side {
                Side::Tiles([]) => -GAP,
                Side::Tiles(_) if self.scene.places.is_empty() && self.scene.props.is_empty() => {
                    self.middle().width() / 2.0
                }
                Side::Tiles(_) => TILES,
                Side::Events => EVENTS,
            },
        );
        Rect { min: Point::new(middle.max.x - width.min(middle.width() / 2.0), middle.min.y), ..middle }
    }

    /// Where the scene or the canvas goes.
    pub fn stage(&self) -> Rect {
        Rect { max: Point::new(self.side_rect().min.x - GAP, self.middle().max.y), ..self.middle() }
    }

    /// As many as there is room for.
    pub fn tiles(&self) -> Vec<(&Tile, Rect)> {
        let Side::Tiles(tiles) = self.side else { return Vec::new() };
        tiles.iter().zip(tile::stack(tiles, self.side_rect())).collect()
    }

    /// All but the stage.
    pub fn shapes(&self) -> Vec<Shape> {
        let (mut shapes, inside) = (Vec::new(), self.inside());
        if let Some(title) = self.title {
            let (middle, clock) = (inside.min.y + HEADING / 2.0 - 2.0, self.clock());
            let title =
                text::elide(title, Font::Bold, 28.0, inside.width() - text::width(&clock, Font::Bold, 36.0) - 40.0);
            shapes.push(Shape::text(
                Point::new(inside.min.x, middle),
                Anchor::Left,
                title,
                Font::Bold,
                28.0,
                self.theme.text,
            ));
            // The clock begins at a fixed place, as its digits differ in width.
            let left =
                inside.max.x - text::width(&clock.replace(|it: char| it.is_ascii_digit(), "0"), Font::Bold, 36.0);
            shapes.push(Shape::text(Point::new(left, middle), Anchor::Left, clock, Font::Bold, 36.0, self.theme.text));
        }
        self.legend(&mut shapes);
        match self.side {
            Side::Tiles(_) => {
                self.tiles().into_iter().for_each(|(tile, rect)| tile.shapes(self.sight, rect, self.theme, &mut shapes))
            }
            Side::Events => events::shapes(self.sight, self.side_rect(), self.theme, &mut shapes),
        }
        if let Some(sentence) = self.sentence {
            // A long one is set smaller, in three lines.
            let is_long = text::width(sentence, Font::Regular, SENTENCE_TYPE) > 1.85 * inside.width();
            let (size, pitch, most) =
                if is_long { (LEAST_TYPE, 19.0, 3) } else { (SENTENCE_TYPE, 1.2 * SENTENCE_TYPE, 2) };
            let lines = text::wrap(sentence, Font::Regular, size, inside.width(), most);
            let top = self.middle().max.y.midpoint(inside.max.y) + 6.0 - pitch * lines.len() as f32 / 2.0;
            let line = |(row, line)| {
                Shape::text(
                    Point::new(inside.min.x, top + pitch * (row as f32 + 0.5)),
                    Anchor::Left,
                    line,
                    Font::Regular,
                    size,
                    self.theme.text,
                )
            };
            shapes.extend(lines.into_iter().enumerate().map(line));
        }
        shapes
    }

    fn clock(&self) -> String {
        let (time, duration) = self.sight.live.map_or((0.0, 1e4), |(frame, _)| (frame.clock, frame.progress.duration));
        let named = self.sight.draft.diagram.calendar().and_then(|calendar| calendar.name(time));
        named.unwrap_or_else(|| format!("t = {}", words::clock(time, duration)))
    }
}
