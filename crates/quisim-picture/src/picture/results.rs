//! What a report block shows inside after a run.

use quisim_core::base::value::Datum;
use quisim_core::experiment::theory::{Agreement, Expectation};
use quisim_core::graph::Block;
use quisim_core::math::stats::Estimate;
use quisim_core::results::{Outcome, Recording, View};

use super::body::Body;
use crate::block::BlockView;
use crate::geometry::{Point, Rect};
use crate::plot::Plot;
use crate::shape::{Anchor, Color, Font, Shape};
use crate::text;
use crate::theme::Theme;

const ESTIMATE_HEIGHT: f32 = 32.0;
const ROW: f32 = 13.0;
const SMALL: f32 = 9.5;

impl BlockView {
    /// For Steering, whose own settings the run's options may have overruled.
    pub(crate) fn outcome_shapes(&self, block: &Block, outcome: &Outcome, theme: &Theme, shapes: &mut Vec<Shape>) {
        let runs: u64 = outcome.editions.iter().map(|edition| edition.replications).sum();
        let runs = text::counted(runs, "run");
        let mut body = Body { area: self.body, theme: theme.on(self.fill(block, theme)), shapes };
        body.figure(&runs, &[format!("seed {}", outcome.seed)]);
    }

    /// Its estimates, its last rows or its plot. To draw a plot again and again, keep a [`Plot`] instead.
    pub fn result_shapes(
        &self,
        block: &Block,
        view: &View,
        theory: &[Option<Expectation>],
        theme: &Theme,
        shapes: &mut Vec<Shape>,
    ) {
        let mut body = Body { area: self.body, theme: theme.on(self.fill(block, theme)), shapes };
        match view {
            View::Statistics(view) => body.estimates(view.estimates(), theory),
            View::Summary(_) => body.estimates(view.estimates().into_iter(), &[]),
            View::Report(recording) => body.last_rows(recording),
            _ => Plot::of(view).iter().for_each(|plot| plot.shapes(self.body, body.theme, body.shapes)),
        }
    }
}

/// What theory says of an estimate, or what is wrong with it, in short.
struct Verdict {
    words: String,
    fill: Color,
    ink: Color,
}

impl Verdict {
    fn of_flaw(estimate: &Estimate, theme: &Theme) -> Option<Self> {
        let words = match estimate.pooled_from {
            _ if !estimate.mark().is_empty() => "unsettled",
            Some(_) if estimate.half_width.is_nan() => "too correlated",
            _ => return None,
        };
        Some(Self { words: words.to_owned(), fill: theme.warning_fill, ink: theme.warning })
    }

    fn new(expectation: &Expectation, estimate: &Estimate, theme: &Theme) -> Option<Self> {
        let value = text::number(expectation.prediction.value()?);
        let (words, fill, ink) = match expectation.agreement(estimate) {
            Agreement::Covered => (format!("theory {value}: inside"), theme.success_fill, theme.success),
            Agreement::Missed => (format!("theory {value}: outside"), theme.warning_fill, theme.warning),
            Agreement::Open if expectation.prediction.flaw().is_none() => {
                (format!("theory {value}"), theme.hover, theme.text)
            }
            Agreement::Open => (format!("approximation {value}"), theme.hover, theme.text),
        };
        Some(Self { words, fill, ink })
    }
}

impl Body<'_> {
    fn estimates<'a>(&mut self, estimates: impl Iterator<Item = (&'a str, Estimate)>, theory: &[Option<Expectation>]) {
        let estimates: Vec<_> = estimates.take((self.area.height() / ESTIMATE_HEIGHT) as usize).collect();
        let is_roomy = estimates.len() == 1 && self.area.height() >= 50.0;
        let pitch = (self.area.height() / estimates.len() as f32).min(40.0);
        let first = self.area.center().y - pitch * (estimates.len() as f32 - 1.0) / 2.0;
        for (row, (name, estimate)) in estimates.into_iter().enumerate() {
            let middle = first + pitch * row as f32;
            let figure = match estimate.mean.is_nan() {
                true => estimate.lack().to_owned(),
                false => text::estimate(estimate.mean, estimate.half_width),
            };
            let size = (self.area.width() / text::width(&figure, Font::Bold, 1.0)).clamp(10.0, 16.0);
            let expected = || Verdict::new(theory.get(row)?.as_ref()?, &estimate, self.theme);
            let verdict = Verdict::of_flaw(&estimate, self.theme).or_else(expected);
            let has_own_line = verdict.is_some() && is_roomy;
            let middle = if has_own_line { middle - 9.0 } else { middle };
            self.line(middle - 6.0, &figure, Font::Bold, size, self.theme.text);
            if verdict.is_none() || has_own_line {
                self.line(middle + 10.0, name, Font::Regular, SMALL, self.theme.muted_text);
            }
            verdict.iter().for_each(|verdict| self.pill(middle + if has_own_line { 26.0 } else { 11.0 }, verdict));
        }
    }

    fn pill(&mut self, middle: f32, verdict: &Verdict) {
        let width = (text::width(&verdict.words, Font::Bold, SMALL) + 16.0).min(self.area.width() + 8.0);
        let (center, half) = (Point::new(self.area.center().x, middle), Point::new(width / 2.0, 7.5));
        self.shapes.push(Shape::filled(Rect::between(center - half, center + half), half.y, verdict.fill));
        self.line(middle, &verdict.words, Font::Bold, SMALL, verdict.ink);
    }

    fn last_rows(&mut self, recording: &Recording) {
        let room = ((self.area.height() / ROW) as usize).saturating_sub(2);
        let mut rows: Vec<_> = recording.all().rev().flat_map(|run| run.rows.iter().rev()).take(room).collect();
        rows.reverse();
        let largest = rows.iter().map(|row| row.value.number().abs()).fold(0.0, f64::max);
        let has_fractions = rows.iter().any(|row| row.value.number().fract().abs() > 0.0);
        let cells = rows.into_iter().map(|row| {
            let value = match row.value {
                Datum::Number(number) if number.abs() < 1e9 && largest >= 1.0 && has_fractions => {
                    text::fixed(number, 2)
                }
                Datum::Number(number) => text::number(number),
                _ => row.value.to_string(),
            };
            ([text::fixed(row.time, 1), row.input.to_string(), value], self.theme.text)
        });
        let titles = (["time", "p", "v"].map(String::from), self.theme.muted_text);
        for (row, (cells, color)) in [titles].into_iter().chain(cells).enumerate() {
            for (cell, [left, right]) in cells.into_iter().zip([[0.0, 0.42], [0.42, 0.58], [0.58, 0.95]]) {
                let at = self.area.min + Point::new(self.area.width() * right, ROW * (row as f32 + 0.5));
                let cell = text::elide(&cell, Font::Regular, SMALL, self.area.width() * (right - left) - 3.0);
                self.shapes.push(Shape::text(at, Anchor::Right, cell, Font::Regular, SMALL, color));
            }
        }
        let count = recording.all().map(|run| run.rows.len()).sum::<usize>();
        let count = text::counted(count as u64, "row");
        self.line(self.area.max.y - ROW / 2.0, &count, Font::Regular, SMALL, self.theme.muted_text);
    }
}
