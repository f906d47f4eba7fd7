//! A plot as shapes: legend, axes and lines.

use super::{Form, Plot, Scale, Series, Style};
use crate::geometry::{Point, Rect};
use crate::shape::{Anchor, Color, Font, Shape, Stroke};
use crate::text;
use crate::theme::Theme;

/// Of more runs than this, only every so many are drawn, which the legend says.
const MOST_SERIES: usize = 2000;

pub(super) struct Painter<'a> {
    pub plot: &'a Plot,
    pub theme: &'a Theme,
    /// Where the data go.
    pub frame: Rect,
    pub font_size: f32,
    pub shapes: &'a mut Vec<Shape>,
}

/// That of a small plot.
const SMALL_TYPE: f32 = 9.0;

impl Plot {
    /// Fills an area with no type below a size, as a smaller plot that is magnified.
    pub(crate) fn legible_shapes(&self, area: Rect, least_type: f32, theme: &Theme, shapes: &mut Vec<Shape>) {
        let (scale, mut small) = (1.0001 * least_type / SMALL_TYPE, Vec::new());
        if scale <= 1.0 {
            return self.shapes(area, theme, shapes);
        }
        self.shapes(Rect::at(Point::default(), area.size() * scale.recip()), theme, &mut small);
        shapes.extend(small.into_iter().map(|shape| shape.placed(scale, area.min)));
    }

    /// Fills an area. A small one gets smaller type and fewer words.
    pub fn shapes(&self, area: Rect, theme: &Theme, shapes: &mut Vec<Shape>) {
        self.paint(area, theme, shapes);
    }

    /// The spot that is nearest to a pointer within reach of it: its number and its place.
    pub fn spot_at(&self, area: Rect, pointer: Point) -> Option<(usize, Point)> {
        const REACH: f32 = 10.0;
        let (scale, mut shapes) = (self.inputs.first()?.scale, Vec::new());
        let painter = self.paint(area, &Theme::LIGHT, &mut shapes)?;
        let places =
            self.spots.iter().map(|&([x, y], number)| (number, Point::new(painter.x(x), painter.y(&scale, y))));
        let near = places.filter(|(_, place)| place.distance(pointer) <= REACH);
        near.min_by(|a, b| a.1.distance(pointer).total_cmp(&b.1.distance(pointer)))
    }

    fn paint<'a>(&'a self, area: Rect, theme: &'a Theme, shapes: &'a mut Vec<Shape>) -> Option<Painter<'a>> {
        if area.width() < 50.0 || area.height() < 40.0 {
            return None;
        }
        let is_large = area.height() >= 220.0;
        let font_size = if is_large { 12.0 } else { SMALL_TYPE };
        let mut painter = Painter { plot: self, theme, frame: area, font_size, shapes };
        if area.height() >= 80.0 {
            painter.legend();
        }
        painter.frame.min.y += 0.7 * font_size;
        let has_title = area.height() >= 110.0;
        painter.frame.max.y -= font_size * if has_title { 3.2 } else { 1.5 };
        match &self.form {
            Form::Series => {
                painter.y_axes();
                painter.x_axis(has_title);
                painter.series();
                painter.marks();
            }
            Form::HeatMap(map) => painter.heat_map(map, has_title),
            Form::Tornado(rows) => painter.tornado(rows, has_title),
        }
        Some(painter)
    }
}

impl Painter<'_> {
    pub fn label(&mut self, at: Point, anchor: Anchor, label: impl Into<String>, color: Color) {
        self.shapes.push(Shape::text(at, anchor, label, Font::Regular, self.font_size, color));
    }

    pub fn width(&self, label: &str) -> f32 {
        text::width(label, Font::Regular, self.font_size)
    }

    pub fn x(&self, value: f64) -> f32 {
        self.frame.min.x + self.frame.width() * self.plot.x.share(value).clamp(0.0, 1.0) as f32
    }

    fn y(&self, scale: &Scale, value: f64) -> f32 {
        self.frame.max.y - self.frame.height() * scale.share(value).clamp(0.0, 1.0) as f32
    }

    /// An input whose scale has no axis names its range.
    fn legend(&mut self) {
        let size = self.font_size;
        let mut entries = Vec::from_iter(self.plot.y_title.map(|title| (format!("↑ {title}"), None)));
        for (index, input) in self.plot.inputs.iter().enumerate() {
            let Scale { low, high, .. } = input.scale;
            let has_axis = index < 2 || self.plot.shares_scale();
            let range =
                if has_axis { String::new() } else { format!(" ({} to {})", text::number(low), text::number(high)) };
            entries.push((format!("{}{range}", input.name), Some(index)));
        }
        if self.stride() > 1 {
            entries.push((format!("1 in {} runs", self.stride()), None));
        }
        let lowest = self.frame.min.y + self.frame.height() / 4.0;
        let mut at = self.frame.min + Point::new(0.0, 0.6 * size);
        for (name, input) in entries {
            let name = text::elide(&name, Font::Regular, size, self.frame.width() - size);
            if at.x > self.frame.min.x && at.x + size + self.width(&name) > self.frame.max.x {
                if at.y + 1.4 * size > lowest {
                    break;
                }
                at = Point::new(self.frame.min.x, at.y + 1.4 * size);
            }
            self.shapes.extend(
                input.map(|input| Shape::dot(at + Point::new(0.35 * size, 0.0), 0.3 * size, self.theme.series(input))),
            );
            let advance = 2.0 * size + self.width(&name);
            self.label(at + Point::new(size, 0.0), Anchor::Left, name, self.theme.muted_text);
            at.x += advance;
        }
        self.frame.min.y = at.y + 0.8 * size;
    }

    /// With scales of their own, the first input's is on the left and the second's on the right, in their colours.
    fn y_axes(&mut self) {
        let shared = self.plot.shares_scale();
        let steps = (self.frame.height() / (2.4 * self.font_size)).clamp(2.0, 8.0) as usize;
        let axes: Vec<_> = (self.plot.inputs.iter().take(if shared { 1 } else { 2 }))
            .map(|input| (input.scale, input.scale.ticks(steps, if input.is_whole { 1.0 } else { 0.0 })))
            .collect();
        let margin = |axis: usize| {
            let widest =
                axes.get(axis).map(|(_, ticks)| ticks.iter().map(|(_, label)| self.width(label)).fold(0.0, f32::max));
            (widest.unwrap_or(0.0) + 5.0).min(self.frame.width() / 3.0)
        };
        (self.frame.min.x, self.frame.max.x) = (self.frame.min.x + margin(0), self.frame.max.x - margin(1));
        for (axis, (scale, ticks)) in axes.into_iter().enumerate() {
            let color = if shared { self.theme.muted_text } else { self.theme.series(axis) };
            for (value, label) in ticks {
                let [left, right] = [self.frame.min.x, self.frame.max.x].map(|x| Point::new(x, self.y(&scale, value)));
                if axis == 0 {
                    self.shapes.push(Shape::segment(left, right, Stroke::new(1.0, self.theme.plot_grid)));
                    self.label(left - Point::new(5.0, 0.0), Anchor::Right, label, color);
                } else {
                    self.label(right + Point::new(5.0, 0.0), Anchor::Left, label, color);
                }
            }
        }
    }

    pub fn x_axis(&mut self, has_title: bool) {
        let (bottom, size, ink) = (self.frame.max.y, self.font_size, self.theme.muted_text);
        let rule = Stroke::new(1.0, self.theme.block_border);
        self.shapes.push(Shape::segment(Point::new(self.frame.min.x, bottom), self.frame.max, rule));
        if self.frame.width() > 4.0 * self.plot.slots.len() as f32 {
            for slot in self.plot.slots.iter().skip(1) {
                let x = self.x(slot.start);
                self.shapes.push(Shape::segment(Point::new(x, self.frame.min.y), Point::new(x, bottom), rule));
            }
        }
        let mut free = f32::NEG_INFINITY;
        for (value, label) in self.plot.x_ticks((self.frame.width() / (5.0 * size)).clamp(2.0, 12.0) as usize) {
            let half = self.width(&label) / 2.0;
            let x = self.x(value).min(self.frame.max.x + 5.0 - half);
            if x - half >= free {
                self.label(Point::new(x, bottom + size), Anchor::Center, label, ink);
                free = x + half + 0.7 * size;
            }
        }
        if has_title {
            self.label(
                Point::new(self.frame.center().x, bottom + 2.5 * size),
                Anchor::Center,
                &*self.plot.x_title,
                ink,
            );
        }
    }

    fn stride(&self) -> usize {
        (self.plot.runs * self.plot.inputs.len()).div_ceil(MOST_SERIES).max(1)
    }

    fn series(&mut self) {
        let (overlaid, stride) = (self.plot.runs / self.plot.slots.len().max(1) / self.stride(), self.stride());
        let shown = self.plot.series.iter().filter(|series| series.run % stride == 0);
        shown.for_each(|series| match series.style {
            Style::Scatter | Style::Rings | Style::ErrorBars => self.loose_points(series),
            _ => self.one_series(series, overlaid),
        });
    }

    fn loose_points(&mut self, series: &Series) {
        let (color, scale) = (self.theme.series(series.input), self.plot.inputs[series.input].scale);
        let points: Vec<Point> =
            series.points().iter().map(|&[x, y]| Point::new(self.x(x), self.y(&scale, y))).collect();
        if series.style == Style::Scatter {
            let radius = if (1..60).contains(&self.plot.spots.len()) { 3.5 } else { 2.2 };
            return self.shapes.extend(points.into_iter().map(|point| Shape::dot(point, radius, color.faded(0.7))));
        }
        if series.style == Style::Rings {
            let ring =
                |center| Shape::Circle { center, radius: 7.0, fill: Color::NONE, stroke: Stroke::new(2.0, color) };
            return self.shapes.extend(points.into_iter().map(ring));
        }
        let (cap, stroke) = (Point::new(4.0, 0.0), Stroke::new(1.2, color));
        for &[low, high] in points.as_chunks().0 {
            let lines = [(low, high), (low - cap, low + cap), (high - cap, high + cap)];
            self.shapes.extend(lines.map(|(from, to)| Shape::segment(from, to, stroke)));
        }
    }

    fn one_series(&mut self, series: &Series, overlaid: usize) {
        let (color, scale) = (self.theme.series(series.input), self.plot.inputs[series.input].scale);
        let columns = self.frame.width() as usize / (overlaid / 50 + 1);
        let place = |[x, y]: [f64; 2]| Point::new(self.x(x), self.y(&scale, y));
        let mut points: Vec<Point> =
            series.line([self.plot.x.low, self.plot.x.high], columns).into_iter().map(place).collect();
        points.dedup();
        let width = self.font_size / 7.5;
        let stroke = match series.style {
            Style::Bars if (series.points().len() * self.plot.inputs.len()) as f32 <= self.frame.width() => {
                return self.bars(series);
            }
            Style::Underlay => Stroke::new(1.0, color.faded(0.3)),
            Style::Stairs if overlaid > 1 => Stroke::new(1.0, color.faded((1.2 / (overlaid as f32).sqrt()).max(0.2))),
            _ if points.len() > 2 * columns => Stroke::new(0.9, color),
            _ => Stroke::new(width, color),
        };
        if points.len() == 1 || (series.style == Style::Dots && points.len() * 5 < columns) {
            self.shapes.extend(points.iter().map(|&point| Shape::dot(point, 2.0 * width, color)));
        }
        if points.len() > 1 {
            self.shapes.push(Shape::Line { points, stroke });
        }
    }

    /// The inputs' bars stand side by side where they share their buckets, and shine through each other elsewhere.
    fn bars(&mut self, series: &Series) {
        let scale = self.plot.inputs[series.input].scale;
        let (inputs, place, opacity) = match self.plot.shares_buckets {
            true => (self.plot.inputs.len() as f32, series.input as f32, 0.85),
            false => (1.0, 0.0, 0.5),
        };
        for pair in series.points().windows(2).filter(|pair| pair[0][1] > 0.0) {
            let (left, right) = (self.x(pair[0][0]), self.x(pair[1][0]));
            let gap = ((right - left) * 0.06).min(2.0);
            let width = (right - left - 2.0 * gap) / inputs;
            let (left, top) = (left + gap + width * place, self.y(&scale, pair[0][1]));
            let bar = Rect::new(left, top.min(self.frame.max.y - 1.0), left + width, self.frame.max.y);
            self.shapes.push(Shape::filled(bar, 0.0, self.theme.series(series.input).faded(opacity)));
        }
    }

    fn marks(&mut self) {
        for (row, mark) in self.plot.marks.iter().enumerate().take(16) {
            let (x, color) = (self.x(mark.x), self.theme.series(mark.input));
            for top in (0..self.frame.height() as usize).step_by(8).map(|down| self.frame.min.y + down as f32) {
                let dash = [top, (top + 4.0).min(self.frame.max.y)].map(|y| Point::new(x, y));
                self.shapes.push(Shape::segment(dash[0], dash[1], Stroke::new(1.0, color)));
            }
            let y = self.frame.max.y - self.font_size * (0.9 + 1.3 * row as f32);
            let (offset, anchor) =
                if x < self.frame.center().x + 1.0 { (4.0, Anchor::Left) } else { (-4.0, Anchor::Right) };
            if y > self.frame.min.y && self.width(&mark.label) < self.frame.width() / 2.0 {
                self.label(Point::new(x + offset, y), anchor, &*mark.label, color);
            }
        }
    }
}
