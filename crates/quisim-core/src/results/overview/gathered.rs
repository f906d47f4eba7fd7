//! Gathers the runs of an edition in constant memory.

use std::collections::HashMap;

use super::{BlockOverview, Figure, Overview, Reading, Settings};
use crate::graph::Diagram;
use crate::math::stats::{self, student_t};

const ALPHA: f64 = 0.05;

/// One run's figures, by block. They come in the same order in every run, with NaN for those without data.
pub(crate) type RunFigures = Vec<(usize, Figure, f64)>;

#[derive(Clone, Default)]
pub(crate) struct Gathered(Vec<(usize, Figure, stats::Sample)>);

impl Gathered {
    pub fn add(&mut self, sample: &RunFigures) {
        if self.0.is_empty() {
            self.0.extend(sample.iter().map(|&(block, figure, _)| (block, figure, stats::Sample::default())));
        }
        for ((.., runs), &(.., value)) in self.0.iter_mut().zip(sample).filter(|(_, sample)| !sample.2.is_nan()) {
            runs.add(value);
        }
    }

    pub fn overview(&self, diagram: &Diagram, settings: Settings, is_unsettled: bool) -> Overview {
        // Student's t is slow to work out, and nearly all figures need the same.
        let mut quantiles = HashMap::new();
        let mut reading = |&(_, figure, runs): &(usize, Figure, stats::Sample)| {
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
        let blocks = self.0.chunk_by(|a, b| a.0 == b.0).map(|figures| {
            let (block, ..) = figures[0];
            BlockOverview {
                block,
                id: diagram.blocks[block].id.clone(),
                readings: figures.iter().map(&mut reading).collect(),
            }
        });
        Overview { settings, blocks: blocks.collect() }
    }
}
