//! The samples that history functions read and that a saved run stores.

use std::collections::HashMap;
use std::sync::Arc;

use super::Dynamics;
use super::grid::{GRID_TOLERANCE, Grid};
use super::plan::StepPlan;
use super::silent::Mode;
use crate::base::diagnostic::Diagnostic;
use crate::base::limits;
use crate::base::setting::Setting;
use crate::declaration::Side;
use crate::engine::options::Options;
use crate::engine::{BlockId, Phase, Sim};
use crate::graph::{End, Graph};
use crate::names::{Names, Probe};
use crate::results::saved_run::{SavedRun, Series};
use crate::script::library::{Reading, Samples, Statistic};

#[derive(Clone)]
pub(super) struct History {
    /// The measures' samples, by the numbers that the plan gives them.
    tracks: Vec<(End, Samples)>,
    /// Every measure, if the run is to be saved.
    recording: Option<Vec<(End, Series)>>,
    /// The first grid point that has not been sampled.
    next_point: f64,
    /// The numbers of samples in the tracks, and in the recording.
    counts: [usize; 2],
    /// Measures of saved runs, once they have been read, by the run's number.
    saved: HashMap<(usize, End), Option<Arc<Samples>>>,
}

fn full_name(graph: &Graph, end: End) -> String {
    let block = &graph.blocks[end.block];
    format!("{}.{}", block.id, block.ports(Side::Measure)[end.port].name())
}

fn stored(sim: &Sim, end: End) -> f64 {
    sim.value(sim.measure(end.block, end.port)).number()
}

/// Whether it differs from the sample before.
fn record(series: &mut Series, time: f64, value: f64) -> bool {
    let last = series.changes.last().map_or(f64::NAN, |sample| sample.1);
    let has_changed = last != value && !(last.is_nan() && value.is_nan());
    series.changes.extend(has_changed.then_some((time, value)));
    has_changed
}

/// Every sample that a saved series stands for.
fn unfold(run: &SavedRun, series: &Series) -> Result<Samples, String> {
    if run.end / run.dt > limits::SAMPLES as f64 {
        return Err(format!(
            "cannot read a saved run of more than {} samples; save it with a larger dt",
            limits::SAMPLES
        ));
    }
    let tolerance = GRID_TOLERANCE * run.dt;
    let grid = Grid::new(run.dt);
    let grid = (0..).map(|point| grid.time(f64::from(point))).take_while(|&time| time < run.end - tolerance);
    let (mut changes, mut transfers) = (series.changes.iter().peekable(), series.transfers.iter().peekable());
    let (mut samples, mut value) = (Samples::default(), f64::NAN);
    for time in grid.chain([run.end]) {
        while let Some(&(at, amount)) = transfers.next_if(|transfer| transfer.0 <= time + tolerance) {
            samples.push(at.min(time), amount);
        }
        while let Some(change) = changes.next_if(|change| change.0 <= time + tolerance) {
            value = change.1;
        }
        samples.push(time, value);
    }
    Ok(samples)
}

impl History {
    pub fn new(graph: &Graph, plan: &StepPlan, options: &Options) -> Self {
        let mut tracks: Vec<_> = plan.tracks.keys().map(|&end| (end, Samples::default())).collect();
        tracks.sort_by_key(|(end, _)| plan.tracks[end]);
        let ports =
            |block: usize| (0..graph.blocks[block].ports(Side::Measure).len()).map(move |port| End { block, port });
        let is_saved = |&index: &usize| {
            let block = &graph.blocks[index];
            block.origin.is_none()
                && block.copies.is_none()
                && (block.original.is_none() || !graph.positions(index).is_empty())
        };
        let every_measure =
            || (0..graph.blocks.len()).filter(is_saved).flat_map(ports).map(|end| (end, Series::default())).collect();
        Self {
            tracks,
            recording: options.saves_run.then(every_measure),
            next_point: 0.0,
            counts: [0; 2],
            saved: HashMap::new(),
        }
    }

    pub fn reset(&mut self) {
        self.tracks.iter_mut().for_each(|(_, samples)| *samples = Samples::default());
        self.recording.iter_mut().flatten().for_each(|(_, series)| *series = Series::default());
        (self.next_point, self.counts) = (0.0, [0; 2]);
    }

    fn check_size(&self, sim: &Sim, leader: usize) {
        let (block, message) = match self.counts {
            [samples, _] if samples > limits::SAMPLES => {
                let end = self.tracks[0].0;
                (
                    end.block,
                    format!(
                        "the history of {} is past the limit of {} samples",
                        full_name(&sim.graph, end),
                        limits::SAMPLES
                    ),
                )
            }
            [_, changes] if changes > limits::SAVED_CHANGES => {
                (leader, format!("the run to be saved is past the limit of {} changes", limits::SAVED_CHANGES))
            }
            _ => return,
        };
        sim.fail(BlockId::new(block), Diagnostic::error(message).help("raise Steering's dt, or shorten the run"));
    }
}

impl Dynamics {
    /// A grid point is sampled as the clock leaves it behind, so that it has the last word of its instant.
    #[inline]
    pub(super) fn take_samples(&self, sim: &Sim, until: f64) {
        let dt = self.plan.grid.dt;
        let (time, is_saving) = {
            let history = self.history.borrow();
            if history.tracks.is_empty() && history.recording.is_none() {
                return;
            }
            (self.plan.grid.time(history.next_point), history.recording.is_some())
        };
        let until = until - GRID_TOLERANCE * dt;
        if time >= until {
            return;
        } else if is_saving {
            sim.inspect();
        }
        let history = &mut *self.history.borrow_mut();
        history.next_point = (history.next_point + 1.0).max((until / dt).ceil());
        history.tracks.iter_mut().for_each(|(end, samples)| samples.push(time, stored(sim, *end)));
        history.counts[0] += history.tracks.len();
        for (end, series) in history.recording.iter_mut().flatten() {
            history.counts[1] += usize::from(record(series, time, stored(sim, *end)));
        }
        history.check_size(sim, self.plan.leader);
    }

    pub(super) fn sample_transfer(&self, sim: &Sim, block: usize, amount: f64) {
        let (history, rate) = (&mut *self.history.borrow_mut(), End { block, port: 0 });
        let time = sim.now().min(self.plan.grid.time(history.next_point));
        if let Some(&track) = self.plan.tracks.get(&rate) {
            history.tracks[track].1.push(time, amount);
            history.counts[0] += 1;
        }
        if let Some(recording) = &mut history.recording {
            let index = recording.partition_point(|(end, _)| end.block < block);
            recording[index].1.transfers.push((time, amount));
            history.counts[1] += 1;
        }
        history.check_size(sim, self.plan.leader);
    }

    /// The run up to now, if the options asked for it to be recorded.
    pub fn saved_run(&self, sim: &Sim) -> Option<SavedRun> {
        sim.inspect();
        let named = self.history.borrow().recording.clone()?.into_iter().filter_map(|(end, mut series)| {
            record(&mut series, sim.now(), stored(sim, end));
            (series != Series::default()).then(|| (full_name(&sim.graph, end), series))
        });
        Some(SavedRun::new(self.plan.grid.dt, sim.now(), named.collect()))
    }

    /// The sample of this instant, if it has one and that is no later than `to`. `reader` is woken when it changes.
    fn newest(&self, sim: &Sim, end: End, to: f64, reader: Option<usize>) -> Option<(f64, f64)> {
        let grid = self.plan.grid.time(self.history.borrow().next_point);
        let is_on_grid = grid <= sim.now() + self.plan.tolerance;
        let time = if is_on_grid { Some(grid) } else { (sim.phase() >= Phase::Ending).then(|| sim.now()) };
        let time = time.filter(|&time| time <= to)?;
        let value = match (self.mode.get(), reader) {
            (Mode::Stage { .. }, _) => stored(sim, end),
            (_, Some(reader)) => Names::expect(sim).watch(sim, reader, Reading::Current, end).number(),
            (_, None) => Names::expect(sim).probe(sim, Probe::new(Reading::Current, end)).number(),
        };
        (!value.is_nan()).then_some((time, value))
    }

    fn saved(&self, sim: &Sim, name: &str, end: End) -> Result<Option<Arc<Samples>>, String> {
        let Some(number) = sim.options.runs.iter().rposition(|(other, _)| other == name) else {
            let warning = Diagnostic::warning(format!("no saved run is named \"{name}\", so it has no samples"));
            let help = format!("load it with {}, or from the editor's Run menu", Setting::SavedRuns);
            sim.warn_in_run(warning.help(help).naming(Setting::SavedRuns));
            return Ok(None);
        };
        let (saved, run) = (&mut self.history.borrow_mut().saved, &sim.options.runs[number].1);
        if let Some(samples) = saved.get(&(number, end)) {
            return Ok(samples.clone());
        }
        let measure = full_name(&sim.graph, end);
        let samples = run.measures.get(&measure).map(|series| unfold(run, series)).transpose()?;
        if samples.is_none() {
            let warning = Diagnostic::warning(format!("the saved run \"{name}\" has no samples of {measure}"));
            sim.warn_in_run(warning.help("save it from a model whose block has the same id"));
        }
        Ok(saved.entry((number, end)).or_insert(samples.map(Arc::new)).clone())
    }

    pub(super) fn sample(&self, sim: &Sim, end: End, time: f64, run: Option<&str>) -> Result<f64, String> {
        let until = time + self.plan.tolerance;
        let sample = match run {
            Some(run) => self.saved(sim, run, end)?.and_then(|samples| samples.at(until, None)),
            None if time > self.time(sim) + self.plan.tolerance => None,
            None => {
                let newest = self.newest(sim, end, until, None);
                self.history.borrow().tracks[self.plan.tracks[&end]].1.at(until, newest)
            }
        };
        Ok(sample.unwrap_or(0.0))
    }

    /// A bound that is NaN is none.
    pub(super) fn statistic(
        &self,
        sim: &Sim,
        (reader, end): (usize, End),
        statistic: Statistic,
        [from, to]: [f64; 2],
        run: Option<&str>,
    ) -> Result<f64, String> {
        let tolerance = self.plan.tolerance;
        let is_future = to > self.time(sim) + tolerance;
        let (from, to) = ((from - tolerance).max(f64::NEG_INFINITY), (to + tolerance).min(f64::INFINITY));
        Ok(match run {
            Some(run) => {
                self.saved(sim, run, end)?.map_or(f64::NAN, |samples| samples.statistic(statistic, from, to, None))
            }
            None if is_future => f64::NAN,
            None => {
                let newest = self.newest(sim, end, to, Some(reader));
                self.history.borrow().tracks[self.plan.tracks[&end]].1.statistic(statistic, from, to, newest)
            }
        })
    }
}
