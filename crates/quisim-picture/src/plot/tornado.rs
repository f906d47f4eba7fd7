//! Changes with their intervals, as bars that reach sideways from 0.

use quisim_core::Estimate;

use super::paint::Painter;
use super::{Form, Input, Plot, Scale};
use crate::geometry::{Point, Rect};
use crate::shape::{Anchor, Font, Shape, Stroke};
use crate::text;

const MOST_ROWS: usize = 16;
const TALLEST_ROW: f32 = 44.0;

#[derive(Clone, Debug)]
pub(super) struct Row {
    pub label: String,
    /// One for each entry of the legend.
    pub bars: Vec<Option<Estimate>>,
}

impl Plot {
    /// The rows go from the top down.
    pub(super) fn tornado(x_title: &str, legend: &[String], mut rows: Vec<Row>) -> Self {
        let cut =
            if rows.len() > MOST_ROWS { format!(" (the first {MOST_ROWS} of {})", rows.len()) } else { String::new() };
        rows.truncate(MOST_ROWS);
        let bars = rows.iter().flat_map(|row| row.bars.iter().flatten());
        let ends = bars
            .flat_map(|it| [it.mean, it.mean - it.half_width, it.mean + it.half_width])
            .filter(|end| end.is_finite());
        let [low, high] = ends.fold([0.0_f64; 2], |[low, high], end| [low.min(end), high.max(end)]);
        let margin = if high > low { (high - low) * 0.05 } else { 1.0 };
        let input = |name: &String| Input { name: name.clone(), scale: Scale::linear([0.0, 1.0]), is_whole: false };
        let plot = Self::new(
            &format!("{x_title}{cut}"),
            [low - margin, high + margin],
            legend.iter().map(input).collect(),
            Vec::new(),
        );
        Self { form: Form::Tornado(rows), ..plot }
    }

    /// The height that suits it on a page, if that is not the usual one.
    pub(crate) fn own_height(&self) -> Option<f32> {
        if let Form::Tornado(rows) = &self.form { Some((130.0 + 36.0 * rows.len() as f32).max(255.0)) } else { None }
    }
}

impl Painter<'_> {
    pub fn tornado(&mut self, rows: &[Row], has_title: bool) {
        let (theme, size) = (self.theme, self.font_size);
        // Rows too thin to be named are left out; the table has them.
        let rows = &rows[..rows.len().min((self.frame.height() / (1.1 * size)).max(1.0) as usize)];
        let margin = rows.iter().map(|row| self.width(&row.label)).fold(0.0, f32::max).min(self.frame.width() / 3.0);
        self.frame.min.x += margin + 8.0;
        let (frame, zero, pitch) = (self.frame, self.x(0.0), self.frame.height() / rows.len().max(1) as f32);
        for (index, Row { label, bars }) in rows.iter().enumerate() {
            let middle = frame.min.y + pitch * (index as f32 + 0.5);
            self.label(
                Point::new(frame.min.x - 8.0, middle),
                Anchor::Right,
                text::elide(label, Font::Regular, size, margin + 1.0),
                theme.text,
            );
            let thickness = 0.7 * pitch.min(TALLEST_ROW) / bars.len() as f32;
            for (lane, bar) in bars.iter().enumerate() {
                let Some(Estimate { mean, half_width, .. }) = bar.filter(|bar| bar.mean.is_finite()) else { continue };
                let y = middle + thickness * (lane as f32 - (bars.len() - 1) as f32 / 2.0);
                let area =
                    Rect::between(Point::new(zero, y - thickness / 2.0), Point::new(self.x(mean), y + thickness / 2.0));
                self.shapes.push(Shape::filled(area, 0.0, theme.series(lane).faded(0.8)));
                if half_width > 0.0 {
                    let [low, high] = [-1.0, 1.0].map(|side| Point::new(self.x(mean + side * half_width), y));
                    let (cap, stroke) = (Point::new(0.0, thickness / 4.0), Stroke::new(1.2, theme.text));
                    let lines = [(low, high), (low - cap, low + cap), (high - cap, high + cap)];
                    self.shapes.extend(lines.map(|(from, to)| Shape::segment(from, to, stroke)));
                }
            }
        }
        let [top, bottom] = [frame.min.y, frame.max.y].map(|y| Point::new(zero, y));
        self.shapes.push(Shape::segment(top, bottom, Stroke::new(1.0, theme.muted_text)));
        self.x_axis(has_title);
    }
}
