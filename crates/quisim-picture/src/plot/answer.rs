//! The plots that go with a study's answer.

use quisim_core::experiment::study::optimize::{Candidate, Optimized, Standing};
use quisim_core::experiment::study::{Answer, Compared, Ranked, Swept};

use super::build::{inputs, x_range};
use super::tornado::Row;
use super::{Mark, Plot, Series, Style};
use crate::text;

pub struct Exhibit {
    pub title: String,
    pub plot: Plot,
    /// Which of the answer's tables it belongs to.
    pub table: usize,
}

impl Exhibit {
    pub fn all(answer: &Answer) -> Vec<Self> {
        let of_sole_table = |(title, plot)| Self { title, plot, table: 0 };
        match answer {
            Answer::Swept(swept) => sweep(swept),
            Answer::Compared(compared) => differences(compared).into_iter().map(of_sole_table).collect(),
            Answer::Ranked(ranked) => vec![of_sole_table((ranked.figure.clone(), effects(ranked)))],
            Answer::Optimized(optimized) => frontiers(optimized).into_iter().map(of_sole_table).collect(),
        }
    }
}

fn sweep(swept: &Swept) -> Vec<Exhibit> {
    let mut exhibits = Vec::new();
    for (table, points) in swept.by_input().iter().enumerate() {
        let (name, map) = (points[0].name(), Plot::heat_map(&swept.varied, points));
        let title = if map.is_some() { format!("{name}, as lines") } else { name.clone() };
        exhibits.extend(map.map(|plot| Exhibit { title: name, plot, table }));
        exhibits.push(Exhibit { title, plot: Plot::of_sweep(&swept.varied, points), table });
    }
    exhibits
}

fn differences(compared: &Compared) -> Vec<(String, Plot)> {
    let plot = |(title, alternatives): (String, Vec<(&str, &quisim_core::experiment::study::Difference)>)| {
        let rows = alternatives
            .iter()
            .map(|(name, it)| Row { label: (*name).to_owned(), bars: vec![Some(it.test.difference)] });
        let legend = [format!("{title}, which is {} in {}", text::marked(&alternatives[0].1.first), compared.base)];
        (title, Plot::tornado(&format!("difference from {}", compared.base), &legend, rows.collect()))
    };
    compared.by_figure().into_iter().map(plot).collect()
}

fn effects(ranked: &Ranked) -> Plot {
    let rows = ranked.effects.iter().map(|effect| Row {
        label: effect.parameter.clone(),
        bars: effect.moves.iter().map(|it| it.as_ref().map(|it| it.change)).collect(),
    });
    let legend = ["down", "up"].map(|way| format!("parameter {way}"));
    Plot::tornado(&format!("change of {} from {}", ranked.figure, text::marked(&ranked.base)), &legend, rows.collect())
}

/// The objective against each constraint, or without any against each attribute that is a number.
fn frontiers(optimized: &Optimized) -> Vec<(String, Plot)> {
    let goal = &optimized.goal;
    let against = |name: &str| format!("{} against {name}", goal.objective);
    if goal.constraints.is_empty() {
        let plot = |(index, name): (usize, String)| {
            Some((against(&name), frontier(optimized, &name, |it| it.values[index].number(), None)?))
        };
        return goal.names().enumerate().filter_map(plot).collect();
    }
    let plots = goal.constraints.iter().enumerate().filter_map(|(index, it)| {
        Some((
            against(&it.figure),
            frontier(optimized, &it.figure, |design| design.figures[index].mean, Some((it.limit, it.is_upper)))?,
        ))
    });
    plots.collect()
}

/// With a limit, the line joins the designs that no other beats on both axes; without, the best at each x.
fn frontier(
    optimized: &Optimized,
    x_title: &str,
    x: impl Fn(&Candidate) -> f64,
    limit: Option<(f64, bool)>,
) -> Option<Plot> {
    let (goal, candidates) = (&optimized.goal, &optimized.candidates);
    let spots = candidates.iter().enumerate().map(|(number, it)| ([x(it), it.objective.mean], number));
    let mut spots: Vec<([f64; 2], usize)> = spots.filter(|([x, y], _)| x.is_finite() && y.is_finite()).collect();
    let sign = if limit.is_some_and(|(_, is_upper)| !is_upper) { -1.0 } else { 1.0 };
    spots.sort_by(|a, b| {
        (sign * a.0[0]).total_cmp(&(sign * b.0[0])).then(goal.loss(a.0[1]).total_cmp(&goal.loss(b.0[1])))
    });
    if let Some((limit, _)) = limit {
        // A design that is nearly overloaded would squeeze all others into a corner.
        let reach = 2.0 * (limit - spots.first()?.0[0]).abs().max(limit.abs());
        spots.retain(|&([x, _], number)| sign * (x - limit) <= reach || candidates[number].is_fresh);
    }
    let mut line: Vec<[f64; 2]> = Vec::new();
    for &([x, y], _) in &spots {
        let is_new = |last: &[f64; 2]| if limit.is_some() { goal.loss(y) < goal.loss(last[1]) } else { x != last[0] };
        line.extend(line.last().is_none_or(is_new).then_some([x, y]));
    }
    line.sort_by(|a, b| a[0].total_cmp(&b[0]));
    spots.sort_by(|a, b| a.0[0].total_cmp(&b.0[0]));
    let dots = |test: fn(Standing) -> bool| {
        spots.iter().filter(move |spot| test(candidates[spot.1].standing)).map(|spot| spot.0)
    };
    let mut series = vec![
        Series::new(2, Style::Line, line),
        Series::new(0, Style::Scatter, dots(|it| it != Standing::Infeasible)),
        Series::new(2, Style::Rings, dots(|it| it == Standing::Best)),
    ];
    let mut names = vec![
        format!("{} of a design", goal.objective),
        "misses a limit".to_owned(),
        "frontier, with the best ringed".to_owned(),
    ];
    if limit.is_some() {
        series.insert(1, Series::new(1, Style::Scatter, dots(|it| it == Standing::Infeasible)));
    } else {
        names.remove(1);
        series.iter_mut().for_each(|series| series.input = series.input.min(1));
    }
    let [low, high] = x_range(&series)?;
    let [low, high] = limit.map_or([low, high], |(limit, _)| [low.min(limit), high.max(limit)]);
    let margin = if high > low { (high - low) * 0.04 } else { 0.5 };
    let mut inputs = inputs(&names, &series, false, true);
    inputs.iter_mut().for_each(|input| input.is_whole = spots.iter().all(|spot| spot.0[1].fract() == 0.0));
    let marks = Vec::from_iter(limit.map(|(x, _)| Mark { x, input: 1, label: format!("limit {}", text::number(x)) }));
    let x_is_whole = spots.iter().all(|spot| spot.0[0].fract() == 0.0);
    Some(Plot { marks, spots, x_is_whole, ..Plot::new(x_title, [low - margin, high + margin], inputs, series) })
}
