//! A plot that can be zoomed and hovered over. Each input has its own scale, so y runs from 0 to 1 for all of them.

use egui::{Color32, Ui};
use egui_plot::{
    AxisHints, Bar, BarChart, GridInput, GridMark, HPlacement, Legend, Line, LineStyle, PlotUi, Points, VLine,
};
use quisim_picture::plot::{Plot, Scale, Series, Style};
use quisim_picture::{Theme, text};

use crate::run::words;
use crate::widgets;
use crate::widgets::paint::color;
use crate::widgets::style;

/// Of more runs than this in sight, only every so many are drawn.
const MOST_LINES: usize = 400;
const HOVERED_VALUES: usize = 8;
/// How near to a mark a click has to be, in points.
const MARK_REACH: f32 = 4.0;

/// Gives the x of the mark that was clicked.
pub(super) fn show(ui: &mut Ui, plot: &Plot) -> Option<f64> {
    let first = plot.inputs.first()?;
    let (theme, is_large) = (style::theme(ui.ctx()), ui.available_height() > 220.0);
    let axes = plot.inputs.iter().take(if plot.shares_scale() { 1 } else { 2 }).enumerate().map(|(index, input)| {
        let ink = if plot.shares_scale() { theme.muted_text } else { theme.series(index) };
        let axis = AxisHints::new_y()
            .formatter(move |mark, _| {
                tick(&input.scale, mark.value, if index == 0 { words::time } else { text::number })
            })
            .tick_label_color(color(ink))
            .label_spacing(8.0..=9.0);
        let axis = axis.label(egui::RichText::new(plot.y_title.filter(|_| index == 0).unwrap_or_default()).small());
        axis.min_thickness(44.0).placement(if index == 0 { HPlacement::Left } else { HPlacement::Right })
    });
    let title = if is_large { x_title(plot).into() } else { egui::RichText::new(&plot.x_title).small() };
    let x_axis = AxisHints::new_x().label(title).label_spacing(20.0..=21.0);
    let x_axis = x_axis.tick_label_color(color(theme.muted_text)).formatter(|mark, _| match plot.locate(mark.value) {
        (Some(slot), within) if within.abs() < 1e-6 * mark.step_size => slot.label.clone(),
        (_, within) => words::time(within),
    });
    let (steps, columns) = ((ui.available_height() / 45.0) as usize, ui.available_width() as usize);
    let shown = egui_plot::Plot::new("plot")
        .legend(Legend::default().follow_insertion_order(true))
        .custom_y_axes(axes.collect())
        .custom_x_axes(vec![x_axis])
        .y_grid_spacer(|input| y_marks(&first.scale, &input, steps))
        .x_grid_spacer(|input| x_marks(plot, &input, columns / 110))
        .grid_color(color(theme.block_border))
        .include_x(plot.x.low)
        .include_x(plot.x.high)
        .include_y(0.0)
        .include_y(1.0)
        .set_margin_fraction(egui::vec2(0.03, 0.04))
        .show_x(false)
        .show_y(false)
        .show(ui, |ui| contents(ui, plot, theme, columns));
    let (pointer, stride) = shown.inner;
    if stride > 1 {
        let (corner, font) =
            (shown.transform.frame().left_top() + egui::vec2(6.0, 4.0), egui::TextStyle::Small.resolve(ui.style()));
        ui.painter().text(
            corner,
            egui::Align2::LEFT_TOP,
            format!("1 in {stride} runs; zoom in for more"),
            font,
            color(theme.muted_text),
        );
    }
    if let Some(x) = pointer.filter(|_| shown.response.hovered() && !shown.response.dragged()) {
        let place = shown.transform.position_from_point_x(x);
        ui.painter().vline(place, shown.transform.frame().y_range(), (1.0, color(theme.muted_text)));
        widgets::tip_at_pointer(ui, &values_at(plot, x));
        let is_near = |x: &f64| (shown.transform.position_from_point_x(*x) - place).abs() <= MARK_REACH;
        let mark = plot.marks.iter().map(|mark| mark.x).find(is_near)?;
        ui.ctx().set_cursor_icon(egui::CursorIcon::PointingHand);
        return shown.response.clicked().then_some(mark);
    }
    None
}

fn x_title(plot: &Plot) -> String {
    format!("{}      (drag to pan, Ctrl+wheel to zoom, double-click to see all)", plot.x_title)
}

/// The marks are round only for the first input, so the second wants fewer digits.
fn tick(scale: &Scale, share: f64, write: fn(f64) -> String) -> String {
    let value = scale.value(share);
    if !scale.is_log && value.abs() < 1e-9 * (scale.high - scale.low) { "0".to_owned() } else { write(value) }
}

fn marks(values: Vec<f64>, input: &GridInput) -> Vec<GridMark> {
    let step_size = (input.bounds.1 - input.bounds.0) / values.len().max(1) as f64;
    values.into_iter().map(|value| GridMark { value, step_size }).collect()
}

/// At the round values of the first input's scale.
fn y_marks(scale: &Scale, input: &GridInput, steps: usize) -> Vec<GridMark> {
    let seen = Scale { low: scale.value(input.bounds.0), high: scale.value(input.bounds.1), ..*scale };
    let is_sound = seen.low.is_finite() && seen.high.is_finite() && (seen.low > 0.0 || !seen.is_log);
    let ticks = if is_sound { seen.ticks(steps.max(3), 0.0) } else { Vec::new() };
    marks(ticks.into_iter().map(|(value, _)| scale.share(value)).collect(), input)
}

/// At the starts of runs that stand side by side, and at round values within them if few are in sight.
fn x_marks(plot: &Plot, input: &GridInput, steps: usize) -> Vec<GridMark> {
    let ((low, high), steps) = (input.bounds, steps.max(2));
    let round = |start: f64, end: f64, steps| {
        let ticks = Scale { low: low.max(start) - start, high: high.min(end) - start, is_log: false }.ticks(steps, 0.0);
        ticks.into_iter().map(move |(value, _)| start + value).filter(move |value| *value < end)
    };
    let [_, second, ..] = &plot.slots[..] else {
        return marks(
            Scale { low, high, is_log: false }.ticks(steps, 0.0).into_iter().map(|tick| tick.0).collect(),
            input,
        );
    };
    let starts: Vec<f64> =
        plot.slots.iter().map(|slot| slot.start).filter(|start| start + second.start > low && *start < high).collect();
    if 2 * starts.len() > steps {
        return marks(starts.iter().copied().step_by(starts.len().div_ceil(steps + 4)).collect(), input);
    }
    let share = |start: f64| (high.min(start + second.start) - low.max(start)) / (high - low);
    marks(
        starts
            .iter()
            .flat_map(|&start| round(start, start + second.start, (steps as f64 * share(start)) as usize))
            .collect(),
        input,
    )
}

/// Gives the pointer's x, and one in how many runs is drawn.
fn contents(ui: &mut PlotUi, plot: &Plot, theme: &Theme, columns: usize) -> (Option<f64>, usize) {
    let bounds = ui.plot_bounds();
    let range = if ui.auto_bounds().x { [plot.x.low, plot.x.high] } else { [bounds.min()[0], bounds.max()[0]] };
    let reaches_in = |series: &&Series| {
        series
            .points()
            .first()
            .zip(series.points().last())
            .is_some_and(|(first, last)| first[0] <= range[1] && last[0] >= range[0])
    };
    let in_sight: Vec<_> = plot.series.iter().filter(reaches_in).collect();
    let stride = in_sight.len().div_ceil(MOST_LINES.max(2 * plot.inputs.len())).max(1);
    let overlaid = (in_sight.len() / stride / (plot.inputs.len() * plot.slots.len().max(1))).max(1);
    for series in in_sight.into_iter().filter(|series| series.run % stride == 0) {
        let opacity = match series.style {
            Style::Underlay => 0.3,
            _ => (1.2 / (overlaid as f32).sqrt()).clamp(0.2, 1.0),
        };
        let ink = color(theme.series(series.input).faded(opacity));
        draw(ui, plot, series, ink, &series.line(range, columns / (overlaid / 20 + 1)));
    }
    for mark in &plot.marks {
        let ink = color(theme.series(mark.input));
        ui.vline(VLine::new(&mark.label, mark.x).color(ink).style(LineStyle::dashed_loose()));
    }
    (ui.pointer_coordinate().map(|point| point.x), stride)
}

/// Without an axis of its own, an input names its range.
fn legend(plot: &Plot, input: usize) -> String {
    let (name, scale) = (&plot.inputs[input].name, plot.inputs[input].scale);
    match input < 2 || plot.shares_scale() {
        true => name.clone(),
        false => format!("{name} ({} to {})", text::number(scale.low), text::number(scale.high)),
    }
}

fn draw(ui: &mut PlotUi, plot: &Plot, series: &Series, ink: Color32, line: &[[f64; 2]]) {
    let (name, scale) = (legend(plot, series.input), plot.inputs[series.input].scale);
    if series.style == Style::Bars && series.points().len() <= 1000 {
        let (lanes, lane) =
            if plot.shares_buckets { (plot.inputs.len() as f64, series.input as f64) } else { (1.0, 0.0) };
        let bar = |pair: &[[f64; 2]]| {
            let (bucket, height) = (pair[1][0] - pair[0][0], scale.share(pair[0][1]));
            let bar = Bar::new(pair[0][0] + bucket * (0.04 + 0.92 * (lane + 0.5) / lanes), height)
                .width(0.92 * bucket / lanes);
            bar.fill(ink.gamma_multiply(if plot.shares_buckets { 0.8 } else { 0.5 })).stroke((0.5, ink))
        };
        return ui.bar_chart(BarChart::new(name, series.points().windows(2).map(bar).collect()).color(ink));
    }
    let points: Vec<_> = line.iter().map(|&[x, y]| [x, scale.share(y)]).collect();
    if series.style == Style::Dots || points.len() == 1 {
        ui.points(Points::new(&name, points.clone()).color(ink).radius(3.0));
    }
    let (name, width) = if series.style == Style::Underlay { (format!("{name}, raw"), 1.0) } else { (name, 1.4) };
    ui.line(Line::new(name, points).color(ink).width(width).allow_band(false));
}

fn values_at(plot: &Plot, x: f64) -> String {
    let (slot, within) = plot.locate(x);
    let place = format!(
        "{}{}",
        slot.map(|slot| format!("{}, at ", slot.label)).unwrap_or("at ".to_owned()),
        words::time(within)
    );
    let values = plot.series.iter().rev().filter(|series| series.style != Style::Underlay).filter_map(|series| {
        let ([at, y], name) = (series.point_at(x)?, &plot.inputs[series.input].name);
        let next = series.points().get(series.points().partition_point(|point| point[0] <= at));
        Some(match next.filter(|_| series.style == Style::Bars) {
            Some(next) => format!("{name}, from {} to {}: {}", words::time(at), words::time(next[0]), words::time(y)),
            None => format!("{name}: {}", words::time(y)),
        })
    });
    let mut lines: Vec<_> = values.take(HOVERED_VALUES).chain([place]).collect();
    lines.reverse();
    lines.join("\n")
}
