//! From a block's view to its plot.

use std::collections::BTreeSet;

use quisim_core::results::{ChartView, EnsembleView, HistogramView, Raw, Run, SearchView, View};
use quisim_core::script::library::Unit;

use super::{Input, Mark, Plot, Scale, Series, Slot, Style};
use crate::text;

impl Plot {
    /// `None` for a view that is a table.
    pub fn of(view: &View) -> Option<Self> {
        match view {
            View::Chart(view) => Some(chart(view)),
            View::Histogram(view) => Some(histogram(view)),
            View::Ensemble(view) => Some(ensemble(view)),
            View::Search(view) => Some(search(view)),
            View::Statistics(_) | View::Summary(_) | View::Report(_) => None,
        }
    }

    pub(super) fn new(x_title: &str, x: [f64; 2], inputs: Vec<Input>, series: Vec<Series>) -> Self {
        let (slots, marks) = (Vec::new(), Vec::new());
        Self {
            x: Scale::linear(x),
            x_title: x_title.to_owned(),
            y_title: None,
            x_labels: Vec::new(),
            inputs,
            series,
            slots,
            marks,
            x_is_whole: false,
            runs: 1,
            shares_buckets: false,
            form: super::Form::Series,
            spots: Vec::new(),
        }
    }
}

fn join(a: Option<[f64; 2]>, b: Option<[f64; 2]>) -> Option<[f64; 2]> {
    a.into_iter().chain(b).reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])])
}

pub(super) fn x_range(series: &[Series]) -> Option<[f64; 2]> {
    series.iter().map(|series| Some([series.points().first()?[0], series.points().last()?[0]])).fold(None, join)
}

/// With scales that fit their series.
pub(super) fn inputs(names: &[String], series: &[Series], is_log: bool, is_shared: bool) -> Vec<Input> {
    let group = |input: usize| if is_shared { 0 } else { input };
    let mut extents = vec![(None, true); names.len()];
    for series in series {
        let (range, is_whole) = &mut extents[group(series.input)];
        let values = series.points().iter().map(|point| point[1]);
        *is_whole = *is_whole && values.clone().take(1000).all(|y| y.fract() == 0.0);
        let positive = || values.filter(|&y| y > 0.0).map(|y| Some([y, y])).fold(None, join);
        *range = join(*range, if is_log { positive() } else { series.y_range() });
    }
    let input = |(index, name): (usize, &String)| {
        let (range, is_whole) = extents[group(index)];
        let range = range.unwrap_or([1.0, 1.0]);
        Input {
            name: name.clone(),
            scale: if is_log { Scale::logarithmic(range) } else { Scale::around(range) },
            is_whole,
        }
    };
    names.iter().enumerate().map(input).collect()
}

fn chart(ChartView { settings, unit, recording, .. }: &ChartView) -> Plot {
    let window = |run: &Run| {
        let edition = if settings.overlays_editions { 0 } else { run.edition };
        (edition, if settings.overlays_replications { 0 } else { run.replication })
    };
    let windows = Vec::from_iter(recording.all().map(|run| window(run)).collect::<BTreeSet<_>>());
    let longest = |run: &Run| run.series.iter().map(|series| series.trace.len()).max().unwrap_or(0) as f64;
    let length = |run: &Run| if settings.has_time_axis { run.end } else { longest(run) };
    let width = Scale::linear([0.0, recording.all().map(|run| length(run)).fold(0.0, f64::max)]).high;
    let mut series = Vec::new();
    for (index, run) in recording.all().enumerate() {
        let start = width * windows.partition_point(|&other| other < window(run)) as f64;
        for (input, recorded) in run.series.iter().enumerate() {
            let end = if settings.has_time_axis { run.end } else { recorded.trace.len() as f64 };
            let x = |count: usize, time: f64| start + if settings.has_time_axis { time } else { count as f64 };
            let points =
                recorded.trace.iter().enumerate().map(|(count, record)| [x(count, record.time()), record.value]);
            // Where the record was cut short, the last value did not hold to the end.
            let end = if run.raw == Raw::Cut { f64::NAN } else { start + end };
            series.extend(
                stairs(points, end).into_iter().map(|points| Series::new(input, Style::Stairs, points).in_run(index)),
            );
        }
    }
    let quantity = if settings.has_time_axis { time_title(*unit) } else { "observation".to_owned() };
    let (x_title, slots) = slots(&windows, width, quantity);
    let inputs = inputs(&recording.inputs, &series, settings.log_scale, settings.same_scale);
    let plot = Plot::new(&x_title, [0.0, width * windows.len().max(1) as f64], inputs, series);
    Plot { slots, x_is_whole: !settings.has_time_axis, runs: recording.all().count(), ..plot }
}

/// The unbroken stretches of a stair-step line, each held to its end.
fn stairs(points: impl Iterator<Item = [f64; 2]>, end: f64) -> Vec<Vec<[f64; 2]>> {
    let (mut stretches, mut stretch) = (Vec::new(), Vec::<[f64; 2]>::new());
    for [x, y] in points.chain([[end, f64::NAN]]) {
        if y.is_finite() {
            stretch.push([x, y]);
        } else if let Some(&[last, held]) = stretch.last() {
            stretch.push([x.max(last), held]);
            stretches.push(std::mem::take(&mut stretch));
        }
    }
    stretches
}

/// With the title of the x axis. `windows` are editions and replications, in order.
fn slots(windows: &[(u64, u64)], width: f64, quantity: String) -> (String, Vec<Slot>) {
    let has_editions = windows.iter().any(|window| window.0 != windows[0].0);
    let has_replications = windows.iter().any(|window| window.1 != windows[0].1);
    let label = |&(edition, replication): &(u64, u64)| match (has_editions, has_replications) {
        (true, true) => format!("ed {edition} rep {replication}"),
        (true, false) => format!("ed {edition}"),
        (false, _) => format!("rep {replication}"),
    };
    let slots =
        windows.iter().enumerate().map(|(index, window)| Slot { start: width * index as f64, label: label(window) });
    if windows.len() > 1 { (quantity + ", run after run", slots.collect()) } else { (quantity, Vec::new()) }
}

fn time_title(unit: Option<Unit>) -> String {
    unit.map_or_else(|| "time".to_owned(), |unit| format!("time in {}", unit.plural()))
}

fn histogram(view: &HistogramView) -> Plot {
    let filled = || view.buckets.iter().filter(|buckets| !buckets.weights.is_empty());
    let bars = view.buckets.iter().enumerate().map(|(input, buckets)| {
        let shift = if buckets.is_whole { 0.5 } else { 0.0 };
        let weights = buckets.weights.iter().copied().chain([0.0]);
        Series::new(input, Style::Bars, buckets.edges.iter().zip(weights).map(|(edge, weight)| [edge - shift, weight]))
    });
    let series: Vec<Series> = bars.collect();
    let x_is_whole = filled().all(|buckets| buckets.is_whole);
    let shares_buckets = x_is_whole || filled().zip(filled().skip(1)).all(|(a, b)| a.edges == b.edges);
    let x_title = if let [only] = &view.recording.inputs[..] { only } else { "value" };
    let y_title = Some(if view.settings.by_time { "share of time" } else { "share of values" });
    let mut inputs = inputs(&view.recording.inputs, &series, false, true);
    inputs.iter_mut().for_each(|input| input.is_whole = false);
    Plot {
        x_is_whole,
        shares_buckets,
        y_title,
        ..Plot::new(x_title, x_range(&series).unwrap_or_default(), inputs, series)
    }
}

fn ensemble(view: &EnsembleView) -> Plot {
    let (settings, mut series, mut marks) = (&view.settings, Vec::new(), Vec::new());
    for input in 0..view.recording.inputs.len() {
        let curve = view.curve(input);
        let line = |style, values: &[f64]| Series::new(input, style, curve.x.iter().zip(values).map(|(&x, &y)| [x, y]));
        series.extend(settings.shows_raw.then(|| line(Style::Underlay, &curve.raw)));
        series.push(line(Style::Line, &curve.y));
        let mser = curve.mser.filter(|_| settings.shows_mser);
        marks.extend(mser.map(|x| Mark { x, input, label: format!("MSER {}", text::number(x)) }));
    }
    series.sort_by_key(|series| series.style != Style::Underlay);
    let end = view.recording.counted().map(|run| run.end).fold(x_range(&series).unwrap_or_default()[1], f64::max);
    let x_title = if settings.by_time || settings.has_time_axis {
        &time_title(view.unit)
    } else {
        "observations, spread evenly over the run"
    };
    let inputs = inputs(&view.recording.inputs, &series, settings.log_scale, settings.same_scale);
    Plot { marks, ..Plot::new(x_title, [0.0, end], inputs, series) }
}

fn search(view: &SearchView) -> Plot {
    let objectives =
        Series::new(0, Style::Dots, view.trials.iter().map(|trial| [trial.edition as f64, trial.objective]));
    let guesses = Series::new(1, Style::Dots, view.trials.iter().map(|trial| [trial.edition as f64, trial.guess]));
    let (names, series) = (["objective", "guess"].map(String::from), vec![guesses, objectives]);
    let mut inputs = inputs(&names, &series, false, false);
    inputs[0] = self::inputs(&names, &series, view.log_scale, false).swap_remove(0);
    let [first, last] = x_range(&series).unwrap_or_default();
    Plot { x_is_whole: true, ..Plot::new("edition", [first - 0.4, last + 0.4], inputs, series) }
}
