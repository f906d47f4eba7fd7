//! Whether two runs of a model really meet common random numbers.

use egui::Ui;
use quisim_core::declaration::Group;
use quisim_core::graph::{Attributes, Block, Graph};

use crate::widgets;

/// Blocks on the global stream take its numbers in turn, so a change in timing deals them out anew.
pub(super) fn note_sharing(ui: &mut Ui, graph: &Graph) {
    let shares = |block: &&Block| {
        block.declaration.group == Group::Random && block.number("seed") == 0.0 && block.wire_into("seed").is_none()
    };
    let ids: Vec<&str> = graph.blocks.iter().filter(shares).map(|block| &*block.id).collect();
    let blocks = match ids[..] {
        [] | [_] => return,
        [first, second] => format!("{first} and {second}"),
        [first, ..] => format!("{first} and {} other blocks", ids.len() - 1),
    };
    let advice = "For a sharper comparison give each a seed of its own, such as 1000 and 2000.";
    widgets::note(ui, &format!("{blocks} share one stream, so a change can shuffle their random numbers. {advice}"));
}
