//! Results as tables and plots, with the settings that the report blocks have now.

use std::cell::LazyCell;
use std::collections::BTreeMap;
use std::sync::Arc;

use quisim_core::experiment::theory::{Expectation, Theory};
use quisim_core::graph::{Block, Diagram};
use quisim_core::io::table::ResultTable;
use quisim_core::results::View;
use quisim_core::results::overview::Overview;
use quisim_core::{Outcome, blocks};

use crate::plot::Plot;

/// All that a run has yielded so far, ready to be shown.
pub struct Results {
    pub orders_done: u64,
    pub diagram: Arc<Diagram>,
    pub outcome: Outcome,
    /// By block.
    pub sheets: BTreeMap<usize, Sheet>,
}

/// What one report block shows.
pub struct Sheet {
    /// Of the latest edition.
    pub view: View,
    pub table: ResultTable,
    pub plot: Option<Plot>,
    /// For each input of a Statistics block.
    pub theory: Vec<Option<Expectation>>,
    /// What it leaves out, or why it is not recalculated.
    pub caveat: Option<String>,
    /// It shows an earlier setting of its block, as the present one needs a new run.
    pub is_stale: bool,
}

impl Results {
    /// Out of date, they may have a block at another index, or not at all.
    pub fn sheet(&self, index: usize, block: &Block) -> Option<&Sheet> {
        let is_it = |index: usize| {
            self.diagram.blocks.get(index).is_some_and(|it| it.id == block.id && it.declaration == block.declaration)
        };
        self.sheets
            .get(&index)
            .filter(|_| is_it(index))
            .or_else(|| self.sheets.iter().find(|(index, _)| is_it(**index)).map(|(_, sheet)| sheet))
    }

    pub fn overview(&self) -> Option<&Overview> {
        self.outcome.editions.last()?.overview.as_ref()
    }

    /// With a column for the edition if there are several.
    pub fn overview_table(&self) -> Option<ResultTable> {
        match &self.outcome.editions[..] {
            [only] => Some(self.overview()?.table().marked(only.cut.is_unsettled, |_, _| true)),
            _ => self.outcome.overview_table().or_else(|| Some(self.overview()?.table())),
        }
    }

    pub fn new(orders_done: u64, diagram: &Arc<Diagram>, mut outcome: Outcome) -> Self {
        let mut refusals = BTreeMap::new();
        for edition in &mut outcome.editions {
            // A label can change without a new run.
            let overviewed = edition.overview.iter_mut().flat_map(|overview| &mut overview.blocks);
            overviewed
                .filter(|block| block.block < diagram.blocks.len())
                .for_each(|block| block.title = diagram.title(block.block));
            for (index, (result, block)) in edition.blocks.iter_mut().zip(&diagram.blocks).enumerate() {
                match result.view.as_ref().map(|view| blocks::recalculate(view, block)) {
                    Some(Ok(view)) => result.view = Some(view),
                    Some(Err(refusal)) => drop(refusals.insert(index, refusal)),
                    None => {}
                }
            }
        }
        let theory = LazyCell::new(|| Theory::of(diagram));
        let sheet = |index: usize| {
            let view = outcome.editions.last()?.blocks.get(index)?.view.clone()?;
            let omission = || Some(format!("{} {}", diagram.title(index), view.omission()?));
            let is_stale = refusals.contains_key(&index);
            let caveat = refusals.remove(&index).or_else(omission);
            let theory = theory.expectations(diagram, index);
            let table = outcome.table_with_names(index)?;
            Some((index, Sheet { theory, table, plot: Plot::of(&view), caveat, is_stale, view }))
        };
        let sheets = (0..diagram.blocks.len()).filter_map(sheet).collect();
        Self { orders_done, diagram: diagram.clone(), outcome, sheets }
    }
}
