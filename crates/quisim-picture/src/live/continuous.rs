//! What Stocks, Flows and Tables show inside.

use crate::{BlockView, Shape, Theme};
use quisim_core::declaration::Role;

use super::Sight;

impl Sight<'_> {
    /// `None` for other blocks, and for those that show their settings just now.
    pub(super) fn continuous_shapes(
        &self,
        index: usize,
        view: &BlockView,
        theme: &Theme,
        shapes: &mut Vec<Shape>,
    ) -> Option<()> {
        let block = &self.draft.diagram.blocks[index];
        if let Some(table) = self.draft.table(index) {
            view.table_shapes(block, table, theme, shapes);
            return Some(());
        }
        let (frame, playback) = self.live?;
        let measure = |port: usize| Some(frame.block(index)?.measures.get(port)?.number());
        match block.role() {
            Role::Stock => view.stock_shapes(block, [measure(0)?, *playback.peaks.get(&index)?], theme, shapes),
            Role::Flow => {
                let has_rate = self.draft.functions_of(index).all(|function| function.name != "EVENTFLOW");
                view.flow_shapes(block, measure(0).filter(|_| has_rate), measure(1)?, theme, shapes);
            }
            _ => return None,
        }
        Some(())
    }
}
