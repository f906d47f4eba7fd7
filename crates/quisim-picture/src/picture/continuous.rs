//! A Stock's filling, a Flow's direction and a Table's curve.

use quisim_core::declaration::Group;
use quisim_core::graph::{Attributes, Block};
use quisim_core::script::library::{Interpolation, LookupTable};

use super::body::Body;
use crate::block::BlockView;
use crate::geometry::{Point, Rect};
use crate::shape::{Color, Font, Shape, Stroke};
use crate::text;
use crate::theme::Theme;

const TEXT_SIZE: f32 = 9.5;
const ROW: f32 = 13.0;
const MOST_CURVES: usize = 4;
/// A longer Table is drawn from some of its rows.
const MOST_POINTS: usize = 400;

impl BlockView {
    pub(super) fn inside<'a>(&self, block: &Block, theme: &'a Theme, shapes: &'a mut Vec<Shape>) -> Body<'a> {
        Body { area: self.body, theme: theme.on(self.fill(block, theme)), shapes }
    }

    /// A Stock without bounds is scaled to the `peak` of its level's size.
    pub fn stock_shapes(&self, block: &Block, [level, peak]: [f64; 2], theme: &Theme, shapes: &mut Vec<Shape>) {
        self.inside(block, theme, shapes).tank(block, level, peak);
    }

    /// `rate` is `None` for a Flow that moves amounts at events.
    pub fn flow_shapes(&self, block: &Block, rate: Option<f64>, total: f64, theme: &Theme, shapes: &mut Vec<Shape>) {
        let caption =
            if rate.is_some() { format!("{} moved", text::number(total)) } else { "moved at events".to_owned() };
        self.inside(block, theme, shapes).stream(rate.unwrap_or(total), &caption);
    }

    pub fn table_shapes(&self, block: &Block, table: &LookupTable, theme: &Theme, shapes: &mut Vec<Shape>) {
        self.inside(block, theme, shapes).curve(table, block);
    }
}

/// How full a Stock is drawn, from 0 to 1.
pub(crate) fn filling(block: &Block, level: f64, peak: f64) -> f32 {
    let (lower, upper, scale) = (block.number("lower"), block.number("upper"), round_scale(1.1 * peak));
    let low = if lower.is_finite() {
        lower
    } else if level < 0.0 {
        -scale
    } else {
        0.0
    };
    if level.is_nan() { 0.0 } else { share(level, [low, if upper.is_finite() { upper } else { scale }]) }
}

/// The least of 1, 2, 5, 10, 20 and so on that is at least `size`.
fn round_scale(size: f64) -> f64 {
    let power = 10f64.powf(size.max(f64::MIN_POSITIVE).log10().floor());
    [1.0, 2.0, 5.0].map(|step| step * power).into_iter().find(|&scale| scale >= size).unwrap_or(10.0 * power)
}

fn share(value: f64, [low, high]: [f64; 2]) -> f32 {
    if high > low { ((value / 2.0 - low / 2.0) / (high / 2.0 - low / 2.0)).clamp(0.0, 1.0) as f32 } else { 0.5 }
}

fn range(values: impl Iterator<Item = f64>) -> [f64; 2] {
    values.fold([f64::INFINITY, f64::NEG_INFINITY], |[low, high], value| [low.min(value), high.max(value)])
}

impl Body<'_> {
    fn ink(&self) -> Color {
        self.theme.group(Group::Value).icon
    }

    /// `level` is NaN where only the run will tell.
    pub(super) fn tank(&mut self, block: &Block, level: f64, peak: f64) {
        let (upper, vessel) = (block.number("upper"), self.area.expand(-1.0));
        let height = vessel.height() * filling(block, level, peak);
        if vessel.width() < 4.0 || vessel.height() < 4.0 {
            return;
        } else if height > 0.0 {
            let (rect, radius) =
                (Rect::new(vessel.min.x, vessel.max.y - height, vessel.max.x, vessel.max.y), height.min(4.0));
            let fill = self.theme.accent.faded(0.28);
            self.shapes.push(Shape::Rect { rect, radii: [0.0, 0.0, radius, radius], fill, stroke: Stroke::NONE });
        }
        self.shapes.push(Shape::outline(vessel, 4.0, Stroke::new(1.2, self.theme.block_border)));
        let figure = if level.is_nan() { "–".to_owned() } else { text::number(level) };
        self.figure(&figure, upper.is_finite().then(|| format!("of {}", text::number(upper))).as_slice());
    }

    /// An arrow in the direction of the number's sign, below its size.
    pub(super) fn stream(&mut self, number: f64, caption: &str) {
        let (center, half) = (self.area.center(), (self.area.width() / 2.0 - 2.0).clamp(0.0, 34.0));
        let along = |x: f32, y: f32| center + Point::new(if number < 0.0 { -x } else { x }, y + 2.0);
        if number == 0.0 {
            self.shapes.push(Shape::segment(
                along(-half, 0.0),
                along(half, 0.0),
                Stroke::new(1.5, self.theme.block_border),
            ));
        } else if half > 9.0 {
            self.shapes.extend([
                Shape::segment(along(-half, 0.0), along(half - 8.0, 0.0), Stroke::new(3.5, self.theme.accent)),
                Shape::Polygon {
                    points: vec![along(half, 0.0), along(half - 9.0, 5.0), along(half - 9.0, -5.0)],
                    fill: self.theme.accent,
                },
            ]);
        }
        self.line(center.y - 12.0, &text::number(number), Font::Bold, 13.0, self.theme.text);
        self.line(center.y + 15.0, caption, Font::Regular, TEXT_SIZE, self.theme.muted_text);
    }

    pub(super) fn curve(&mut self, table: &LookupTable, block: &Block) {
        let (rows, Rect { min, max }) = (table.keys().len(), self.area);
        if rows == 0 || self.area.height() < 2.0 * ROW {
            return self.emblem(block, &[]);
        }
        let plot = Rect::new(min.x + 2.0, min.y + 3.0, max.x - 2.0, max.y - ROW - 1.0);
        let (columns, keys) = (0..table.width().min(MOST_CURVES), table.numeric_keys());
        let shown = || (0..rows).step_by(rows.div_ceil(MOST_POINTS));
        let values = range(
            shown()
                .flat_map(|row| columns.clone().map(move |column| table.value(row, column)))
                .filter(|value| !value.is_nan()),
        );
        let key = |row: usize| keys.map_or(row as f64, |keys| keys[row]);
        let period = Some(table.period).filter(|period| period.is_finite() && table.is_curve());
        let (across, up) =
            (range(shown().map(key).chain(period).chain(period.map(|_| 0.0))), range(values.into_iter().chain([0.0])));
        let place = |key: f64, value: f64| {
            Point::new(plot.min.x + plot.width() * share(key, across), plot.max.y - plot.height() * share(value, up))
        };
        let axis = [plot.min.x, plot.max.x].map(|x| Point::new(x, place(0.0, 0.0).y));
        self.shapes.push(Shape::segment(axis[0], axis[1], Stroke::new(1.0, self.theme.block_border)));
        for column in columns.clone() {
            let color = if table.width() == 1 { self.ink() } else { self.theme.series(column) };
            let filled = shown().map(|row| (key(row), table.value(row, column))).filter(|(_, value)| !value.is_nan());
            let edge = |key: f64| Some((key, table.at(key)?));
            let first = period.filter(|_| key(0) > 0.0).and_then(|_| edge(0.0));
            let points =
                first.into_iter().chain(filled).chain(period.and_then(edge)).map(|(key, value)| place(key, value));
            self.trace(
                points.collect(),
                if keys.is_some() { table.interpolation } else { Interpolation::Exact },
                color,
            );
        }
        let caption = format!("{} to {}", text::number(values[0]), text::number(values[1]));
        self.line(max.y - 5.0, &caption, Font::Regular, TEXT_SIZE, self.theme.muted_text);
    }

    fn trace(&mut self, mut points: Vec<Point>, interpolation: Interpolation, color: Color) {
        if interpolation == Interpolation::Exact || points.len() < 2 {
            return self.shapes.extend(points.into_iter().map(|point| Shape::dot(point, 1.8, color)));
        } else if interpolation == Interpolation::Step {
            let stairs = points.windows(2).flat_map(|pair| [Point::new(pair[1].x, pair[0].y), pair[1]]);
            points = points[..1].iter().copied().chain(stairs).collect();
        }
        points.dedup_by(|a, b| a.distance(*b) < 0.3);
        self.shapes.push(Shape::Line { points, stroke: Stroke::new(1.3, color) });
    }
}
