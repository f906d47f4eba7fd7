//! Gathers the runs of an edition in constant memory.

use std::collections::{BTreeMap, HashMap};

use super::{BlockOverview, Class, Colours, Figure, GroupOverview, Overview, Reading, Settings};
use crate::base::limits;
use crate::graph::Diagram;
use crate::math::stats::{Sample, student_t};

const ALPHA: f64 = 0.05;

/// The figures of the groups that a block has met in one run, in the order of their classes.
pub(crate) type GroupFigures = Vec<(Class, Vec<(Figure, f64)>)>;

/// A block's part in one run. The figures come in the same order in every run, with NaN for those without data.
pub(crate) struct BlockFigures {
    pub block: usize,
    pub figures: Vec<(Figure, f64)>,
    pub groups: GroupFigures,
}

#[derive(Clone, Default)]
struct Runs(Vec<(Figure, Sample)>);

#[derive(Clone, Default)]
struct BlockRuns {
    all: Runs,
    groups: BTreeMap<Class, Runs>,
    /// It has met more groups than the limit, and keeps none.
    has_too_many: bool,
}

/// By block.
#[derive(Clone, Default)]
pub(crate) struct Gathered(BTreeMap<usize, BlockRuns>);

impl Runs {
    fn add(&mut self, figures: &[(Figure, f64)]) {
        if self.0.is_empty() {
            self.0.extend(figures.iter().map(|&(figure, _)| (figure, Sample::default())));
        }
        for ((_, runs), &(_, value)) in self.0.iter_mut().zip(figures).filter(|(_, figure)| !figure.1.is_nan()) {
            runs.add(value);
        }
    }

    /// A group has none if its entities were all refused, or went in the warm-up.
    fn has_data(&self) -> bool {
        self.0.iter().any(|(figure, runs)| *figure != Figure::Throughput && runs.count() > 0)
    }

    fn throughput(&mut self) -> Option<&mut Sample> {
        self.0.iter_mut().find(|(figure, _)| *figure == Figure::Throughput).map(|(_, runs)| runs)
    }
}

impl BlockRuns {
    fn add(&mut self, run: &BlockFigures) {
        self.all.add(&run.figures);
        for (class, figures) in run.groups.iter().filter(|_| !self.has_too_many) {
            self.groups.entry(class.clone()).or_default().add(figures);
        }
        if self.groups.len() > limits::GROUPS {
            (self.groups, self.has_too_many) = (BTreeMap::new(), true);
        }
        // A run in which none of a group has left has a throughput all the same.
        let count = self.all.throughput().map_or(0, |runs| runs.count());
        for runs in self.groups.values_mut().filter_map(Runs::throughput) {
            (runs.count()..count).for_each(|_| runs.add(0.0));
        }
    }
}

impl Gathered {
    pub fn add(&mut self, run: &[BlockFigures]) {
        run.iter().for_each(|figures| self.0.entry(figures.block).or_default().add(figures));
    }

    pub fn has_groups(&self) -> bool {
        self.0.values().any(|runs| !runs.groups.is_empty())
    }

    /// The first block that has met more groups than the limit.
    pub fn with_too_many_groups(&self) -> Option<usize> {
        self.0.iter().find(|(_, runs)| runs.has_too_many).map(|(&block, _)| block)
    }

    pub fn overview(&self, diagram: &Diagram, settings: Settings, is_unsettled: bool) -> Overview {
        // Student's t is slow to work out, and nearly all figures need the same.
        let mut quantiles = HashMap::new();
        let mut reading = |&(figure, runs): &(Figure, Sample)| {
            let estimate =
                runs.estimate_by(|freedom| *quantiles.entry(runs.count()).or_insert_with(|| student_t(ALPHA, freedom)));
            Reading {
                figure,
                mean: estimate.mean,
                half_width: estimate.half_width,
                replications: estimate.units,
                is_unsettled,
            }
        };
        let mut readings = |runs: &Runs| runs.0.iter().map(&mut reading).collect();
        let colours = Colours::of(diagram);
        let blocks = self.0.iter().map(|(&block, runs)| BlockOverview {
            block,
            id: diagram.blocks[block].id.clone(),
            title: diagram.title(block),
            readings: readings(&runs.all),
            groups: (runs.groups.iter())
                .filter(|(_, runs)| runs.has_data())
                .map(|(class, runs)| GroupOverview {
                    class: class.clone(),
                    colour: colours.of_class(class),
                    readings: readings(runs),
                })
                .collect(),
        });
        Overview { settings, group_by: diagram.group_by(), unit: diagram.unit(), blocks: blocks.collect() }
    }
}
