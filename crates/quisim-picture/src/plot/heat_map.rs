//! A figure over two varied attributes, as a grid of shaded cells.

use std::collections::HashMap;

use quisim_core::experiment::study::Point as SweepPoint;

use super::paint::Painter;
use super::{Form, Input, Plot, Scale};
use crate::geometry::{Point, Rect};
use crate::shape::{Anchor, Font, Shape};
use crate::text;

const MOST_CELLS: usize = 10_000;
/// Values that span more than this factor are shaded by their logarithms, or all but the largest would look alike.
const WIDE: f64 = 50.0;

#[derive(Clone, Debug)]
pub(super) struct HeatMap {
    /// From the bottom up.
    rows: Vec<String>,
    /// Column, row and mean.
    cells: Vec<(usize, usize, f64)>,
}

impl Plot {
    /// The first attribute runs across and the second upwards. `None` unless there are two, and some data.
    pub(super) fn heat_map(varied: &[String], points: &[&SweepPoint]) -> Option<Self> {
        let [across, upwards] = Some(varied).filter(|_| points.len() <= MOST_CELLS)? else { return None };
        let (mut labels, mut places) = ([Vec::new(), Vec::new()], [HashMap::new(), HashMap::new()]);
        let mut place = |axis: usize, point: &SweepPoint| {
            *places[axis].entry(point.values[axis].to_string()).or_insert_with(|| {
                labels[axis].push(point.values[axis].rounded());
                labels[axis].len() - 1
            })
        };
        let cells: Vec<_> = points.iter().map(|point| (place(0, point), place(1, point), point.mean)).collect();
        let means = || points.iter().map(|point| point.mean).filter(|mean| mean.is_finite());
        let (low, high) = (means().reduce(f64::min)?, means().reduce(f64::max)?);
        let is_log = low > 0.0 && high > WIDE * low;
        let scale = if is_log { Scale { low, high, is_log } } else { Scale::linear([low, high]) };
        let name = format!(
            "{} from {} (pale) to {} (strong), with {upwards} upwards",
            points[0].name(),
            text::number(low),
            text::number(high)
        );
        let [x_labels, rows] = labels;
        let plot = Self::new(
            across,
            [-0.5, x_labels.len() as f64 - 0.5],
            vec![Input { name, scale, is_whole: false }],
            Vec::new(),
        );
        Some(Self { x_labels, form: Form::HeatMap(HeatMap { rows, cells }), ..plot })
    }
}

impl Painter<'_> {
    pub fn heat_map(&mut self, HeatMap { rows, cells }: &HeatMap, has_title: bool) {
        let (theme, size) = (self.theme, self.font_size);
        let margin = rows.iter().map(|label| self.width(label)).fold(0.0, f32::max).min(self.frame.width() / 4.0);
        self.frame.min.x += margin + 6.0;
        let (frame, height) = (self.frame, self.frame.height() / rows.len() as f32);
        for (row, label) in rows.iter().enumerate().step_by((1.3 * size / height).ceil().max(1.0) as usize) {
            let at = Point::new(frame.min.x - 6.0, frame.max.y - height * (row as f32 + 0.5));
            self.label(at, Anchor::Right, text::elide(label, Font::Regular, size, margin + 1.0), theme.muted_text);
        }
        for &(column, row, mean) in cells.iter().filter(|(.., mean)| mean.is_finite()) {
            let ([left, right], bottom) =
                ([-0.5, 0.5].map(|side| self.x(column as f64 + side)), frame.max.y - height * row as f32);
            let cell = Rect::new(left, bottom - height, right, bottom);
            let strength = self.plot.inputs[0].scale.share(mean).clamp(0.0, 1.0) as f32;
            let fill = theme.series(0).faded(0.07 + 0.93 * strength).over(theme.block);
            self.shapes.push(Shape::filled(
                cell.expand(if cell.width().min(height) > 8.0 { -0.5 } else { 0.0 }),
                0.0,
                fill,
            ));
            let label = text::number(mean);
            if height > 1.2 * size && self.width(&label) + 4.0 < cell.width() {
                let ink =
                    if fill.contrast(theme.text) >= fill.contrast(theme.block) { theme.text } else { theme.block };
                self.label(cell.center(), Anchor::Center, label, ink);
            }
        }
        self.x_axis(has_title);
    }
}
