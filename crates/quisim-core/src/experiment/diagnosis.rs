//! Warnings that take a run, or theory: lines that grow without end, and negative durations.

use std::collections::{BTreeMap, BTreeSet};

use crate::base::diagnostic::Diagnostic;
use crate::base::limits;
use crate::base::value::rounded;
use crate::base::wording::numbered;
use crate::engine::{Count, Sim, Symptoms};
use crate::experiment::theory::{self, Theory};
use crate::model::Model;
use crate::results::overview::Gathered;

/// In standard errors. A line that settles has a rise of about 0.
const CLEAR_RISE: f64 = 3.0;
const FEWEST_RISES: f64 = 5.0;
const SHORTEST_GROWING_LINE: f64 = 10.0;

/// Gathers the symptoms of an edition's runs.
#[derive(Clone, Default)]
pub(super) struct Diagnosis {
    /// By block.
    trends: BTreeMap<usize, Trend>,
    negative_durations: BTreeSet<(usize, usize)>,
    /// The lines that have been warned of, by theory or in an earlier edition.
    known: BTreeSet<usize>,
}

/// Of a line in the second half of the runs, when it has had time to settle. All are sums over the runs.
#[derive(Clone, Copy, Default)]
struct Trend {
    runs: f64,
    /// After half, three quarters and all of a run's events.
    lengths: [f64; 3],
    /// Of the rises from count to count: their number, their events, and their squares over their events.
    rises: f64,
    events: f64,
    squares: f64,
}

impl Trend {
    fn add(&mut self, counts: &[Count], line: usize) {
        let length = |count: &Count| f64::from(count.1[line]);
        let end = counts[counts.len() - 1].0;
        self.runs += 1.0;
        for (sum, quarters) in self.lengths.iter_mut().zip([2, 3, 4]) {
            *sum += length(&counts[counts.partition_point(|count| count.0 < end * quarters / 4)]);
        }
        for pair in counts.windows(2) {
            let (rise, events) = (length(&pair[1]) - length(&pair[0]), (pair[1].0 - pair[0].0) as f64);
            self.rises += 1.0;
            self.events += events;
            self.squares += rise * rise / events;
        }
    }

    /// It has to rise all along, unlike a line in a late rush or one that has filled up, and by more than chance would.
    fn grows(&self) -> bool {
        let [half, later, end] = self.lengths;
        let rise = end - half;
        let is_steady = half >= end / 8.0 && rise >= end / 5.0 && (later - half).min(end - later) >= rise / 5.0;
        let variance = (self.squares - rise * rise / self.events).max(0.0) / (self.rises - 1.0);
        let is_clear = self.rises >= FEWEST_RISES && rise > CLEAR_RISE * (variance * self.events).sqrt();
        is_steady && is_clear && end >= SHORTEST_GROWING_LINE * self.runs
    }
}

impl Diagnosis {
    /// Theory knows some overloads before a run could show them.
    pub fn begin(&mut self, model: &Model, sim: &Sim) {
        let theory = Theory::of(model.diagram());
        self.known = theory.stations.iter().filter_map(|station| station.endless_line).collect();
        theory.warnings.into_iter().for_each(|warning| sim.warn(warning));
    }

    pub fn knows_endless_line(&self) -> bool {
        !self.known.is_empty()
    }

    pub fn add(&mut self, Symptoms { lines, counts, negative_durations }: Symptoms) {
        for (line, &(block, _)) in lines.iter().enumerate() {
            self.trends.entry(block).or_default().add(&counts, line);
        }
        self.negative_durations.extend(negative_durations);
    }

    /// At an edition's end.
    pub fn conclude(&mut self, model: &Model, sim: &Sim) {
        for (line, trend) in std::mem::take(&mut self.trends) {
            if trend.grows() && self.known.insert(line) {
                let [half, _, end] = trend.lengths.map(|sum| rounded((sum / trend.runs).round()));
                let edition = (sim.plan.get().editions > 1).then(|| format!(" in edition {}", sim.edition()));
                let mean = if trend.runs > 1.0 { "on average " } else { "" };
                let evidence =
                    format!("{mean}{half} wait half-way and {end} at the end{}", edition.unwrap_or_default());
                let block = &sim.graph.blocks[line];
                sim.warn(theory::overload(block, theory::growth_of(&block.id), &evidence));
            }
        }
        let inputs = std::mem::take(&mut self.negative_durations);
        model.draft().negative_draws(inputs).into_iter().for_each(|warning| sim.warn(warning));
    }
}

/// For a run that Steering's `active` has ended. A stop at a run's very end is a rule for when there are enough.
pub(super) fn warn_of_lost_runs(sim: &Sim) {
    let plan = sim.plan.get();
    let has_lost_runs = sim.replication() + 1 < plan.replications || sim.edition() + 1 < plan.editions;
    if let Some((_, steering)) = sim.graph.steering().filter(|_| has_lost_runs && sim.now() < plan.duration) {
        let run = numbered("replication", sim.replication(), plan.replications);
        let message = format!("the active of {} ended the experiment in {run}", steering.id);
        let help = "to end only the run, write the condition into its until";
        sim.warn(Diagnostic::warning(message).at(steering.span.clone()).help(help));
    }
}

/// At an edition's end.
pub(super) fn warn_of_groups(model: &Model, sim: &Sim, figures: &Gathered) {
    let Some((attribute, (_, steering))) = sim.graph.group_by().zip(sim.graph.steering()) else { return };
    let warning = match figures.with_too_many_groups().map(|block| &sim.graph.blocks[block].id) {
        Some(id) => {
            let limit = limits::GROUPS;
            Diagnostic::warning(format!(
                "the overview does not split {id}, where {attribute} has more than {limit} values"
            ))
            .help("set groupBy to an attribute with a few values, such as a type")
        }
        // The text is warned of an attribute that nothing writes.
        None if figures.has_groups() || !model.draft().may_write(&attribute) => return,
        None => Diagnostic::warning(format!(
            "groupBy makes no groups, as no entity had {attribute} at a Queue, Tally or Leave"
        ))
        .help("check the name, and write the attribute with an Assign or a Set"),
    };
    sim.warn(warning.at(steering.span_of("groupBy")));
}
