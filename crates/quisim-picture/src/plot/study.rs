//! The plots of a sweep and of a fit.

use quisim_core::Datum;
use quisim_core::experiment::fit::{Fitting, Proposal};
use quisim_core::experiment::study::Point;

use super::build::{inputs, x_range};
use super::{Plot, Series, Style};

/// More could not be told apart.
const MOST_LINES: usize = 8;

impl Plot {
    /// One input's means and intervals over the first varied attribute, with a line for each combination of the others.
    pub fn of_sweep(varied: &[String], points: &[&Point]) -> Self {
        let is_numeric = points.iter().all(|point| matches!(point.values[0], Datum::Number(x) if x.is_finite()));
        let mut steps: Vec<&Datum> = points.iter().map(|point| &point.values[0]).collect();
        steps.dedup();
        let x = |point: &Point| match is_numeric {
            true => point.values[0].number(),
            false => steps.iter().position(|step| **step == point.values[0]).unwrap_or(0) as f64,
        };
        let first_step = points.iter().take_while(|point| point.values[0] == points[0].values[0]);
        let cut = if first_step.clone().count() > MOST_LINES { " (the other lines are left out)" } else { "" };
        let (mut names, mut series) = (Vec::new(), Vec::new());
        for (line, leader) in first_step.take(MOST_LINES).enumerate() {
            let settings = varied.iter().zip(&leader.values).skip(1).map(|(name, value)| format!("{name} = {value}"));
            let name = leader.name();
            names.push(if varied.len() > 1 { settings.collect::<Vec<_>>().join(", ") } else { name });
            let mut own: Vec<_> = points.iter().filter(|point| point.values[1..] == leader.values[1..]).collect();
            own.sort_by(|a, b| x(a).total_cmp(&x(b)));
            let ends =
                own.iter().flat_map(|point| [-1.0, 1.0].map(|side| [x(point), point.mean + side * point.half_width]));
            series.push(Series::new(line, Style::ErrorBars, ends));
            series.push(Series::new(line, Style::Dots, own.iter().map(|point| [x(point), point.mean])));
        }
        let [low, high] = x_range(&series).unwrap_or([0.0, 1.0]);
        let margin = if high > low { (high - low) * 0.05 } else { 0.5 };
        let plot = Self::new(
            &format!("{}{cut}", varied[0]),
            [low - margin, high + margin],
            inputs(&names, &series, false, true),
            series,
        );
        Self {
            x_is_whole: steps.iter().all(|step| step.number().fract() == 0.0),
            x_labels: steps.iter().filter(|_| !is_numeric).map(ToString::to_string).collect(),
            ..plot
        }
    }

    /// The data's histogram, and the proposal's density scaled to it.
    pub fn of_fit(fitting: &Fitting, proposal: &Proposal) -> Self {
        let bars = fitting.histogram(proposal);
        let (from, to) = (bars[0].from, bars[bars.len() - 1].to);
        let counts = bars.iter().map(|bar| [bar.from, bar.count as f64]).chain([[to, 0.0]]);
        let series =
            vec![Series::new(0, Style::Bars, counts), Series::new(1, Style::Line, fitting.density(proposal, &bars))];
        let names = ["count".to_owned(), format!("density of {}", proposal.block)];
        Self::new("value", [from, to], inputs(&names, &series, false, true), series)
    }

    pub fn of_quantiles(fitting: &Fitting, proposal: &Proposal) -> Self {
        let dots = Series::new(0, Style::Scatter, fitting.quantile_pairs(proposal));
        let [low, high] = x_range(std::slice::from_ref(&dots)).unwrap_or([0.0, 1.0]);
        let series = vec![Series::new(1, Style::Line, [[low, low], [high, high]]), dots];
        let (names, margin) = (["quantiles of the data", "perfect fit"].map(String::from), (high - low) * 0.03);
        let title = format!("quantiles of {}", proposal.block);
        Self::new(&title, [low - margin, high + margin], inputs(&names, &series, false, true), series)
    }
}
