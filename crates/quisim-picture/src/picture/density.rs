//! A random block's distribution in miniature.

use quisim_core::graph::{Attributes, Block};
use quisim_core::math::random::Outline;

use super::body::Body;
use crate::geometry::{Point, Rect};
use crate::shape::{Anchor, Color, Font, Shape, Stroke};
use crate::text;

const TEXT_SIZE: f32 = 9.5;
const ROW: f32 = 13.0;

impl Body<'_> {
    /// Its outline and mean; only the icon if a wire shapes it.
    pub(super) fn distribution(&mut self, block: &Block) {
        let Some(distribution) = quisim_core::blocks::distribution(block) else {
            return self.emblem(block, &[]);
        };
        let color = self.theme.group(block.declaration.group).icon;
        let (labels, weights) = (block.list("labels"), block.list("probabilities"));
        if !labels.is_empty() && labels.len() == weights.len() {
            return self.outcomes(labels.iter().map(ToString::to_string), &block.numbers("probabilities"), color);
        }
        let Rect { min, max } = self.area;
        self.outline(&distribution.outline(), Rect::new(min.x + 2.0, min.y + 2.0, max.x - 2.0, max.y - ROW), color);
        let mean = text::number(distribution.moments().mean);
        let named = format!("mean {mean}");
        let fits = text::width(&named, Font::Regular, TEXT_SIZE) <= self.area.width();
        self.line(max.y - 5.0, if fits { &named } else { &mean }, Font::Regular, TEXT_SIZE, self.theme.text);
    }

    fn outline(&mut self, outline: &Outline, area: Rect, color: Color) {
        let xs = outline.density.iter().chain(&outline.masses).map(|point| point[0]);
        let (low, high) = (xs.clone().fold(f64::INFINITY, f64::min), xs.fold(f64::NEG_INFINITY, f64::max));
        let inner = Rect::new(area.min.x + 3.0, area.min.y, area.max.x - 3.0, area.max.y);
        let placed = |points: &[[f64; 2]]| -> Vec<Point> {
            let top = points.iter().map(|point| point[1]).fold(f64::MIN_POSITIVE, f64::max);
            let share =
                |x: f64| if high > low { ((x / 2.0 - low / 2.0) / (high / 2.0 - low / 2.0)) as f32 } else { 0.5 };
            let place = |&[x, y]: &[f64; 2]| {
                Point::new(inner.min.x + inner.width() * share(x), inner.max.y - inner.height() * (y / top) as f32)
            };
            let mut placed: Vec<Point> = points.iter().map(place).collect();
            placed.dedup_by(|a, b| a.distance(*b) < 1.5);
            placed
        };
        let foot = |point: Point| Point::new(point.x, area.max.y);
        self.shapes.push(Shape::segment(foot(area.min), area.max, Stroke::new(1.0, self.theme.block_border)));
        let mut points = placed(&outline.density);
        if let [first, .., last] = points[..] {
            // A density that is cut off drops to the axis.
            points.splice(..0, (first.y < area.max.y - 2.0).then_some(foot(first)));
            points.extend((last.y < area.max.y - 2.0).then_some(foot(last)));
            self.shapes.push(Shape::Line { points, stroke: Stroke::new(1.3, color) });
        }
        let masses = placed(&outline.masses);
        let stroke = Stroke::new((inner.width() / (2.0 * masses.len() as f32)).clamp(0.8, 3.0), color);
        self.shapes.extend(masses.into_iter().map(|top| Shape::segment(foot(top), top, stroke)));
    }

    /// A bar for each, under its label and its share.
    fn outcomes(&mut self, labels: impl Iterator<Item = String>, weights: &[f64], color: Color) {
        let room = (self.area.height() / ROW) as usize;
        let shown = if weights.len() > room { room.saturating_sub(1) } else { weights.len() };
        let top = self.area.center().y - ROW * weights.len().min(room) as f32 / 2.0;
        let (left, right, total) = (self.area.min.x, self.area.max.x, weights.iter().sum::<f64>());
        for (row, (label, weight)) in labels.zip(weights).take(shown).enumerate() {
            let (y, share) = (top + ROW * (row as f32 + 0.5), weight / total);
            let bar = Rect::new(left, y - 5.5, left + self.area.width() * share as f32, y + 5.5);
            let percent = format!("{:.0} %", 100.0 * share);
            let room = self.area.width() - text::width(&percent, Font::Regular, TEXT_SIZE) - 6.0;
            if room > 0.0 {
                let label = text::elide(&label, Font::Regular, TEXT_SIZE, room);
                self.shapes.extend([
                    Shape::filled(bar, 2.0, color.faded(0.2)),
                    Shape::text(
                        Point::new(left + 2.0, y),
                        Anchor::Left,
                        label,
                        Font::Regular,
                        TEXT_SIZE,
                        self.theme.text,
                    ),
                    Shape::text(
                        Point::new(right, y),
                        Anchor::Right,
                        percent,
                        Font::Regular,
                        TEXT_SIZE,
                        self.theme.muted_text,
                    ),
                ]);
            }
        }
        if shown < weights.len() {
            let more = format!("{} more", weights.len() - shown);
            self.line(top + ROW * (shown as f32 + 0.5), &more, Font::Regular, TEXT_SIZE, self.theme.muted_text);
        }
    }
}
