//! Whether two runs really meet common random numbers.

use crate::base::diagnostic::Diagnostic;
use crate::base::wording::listed;
use crate::declaration::Group;
use crate::graph::{Attributes, Block};
use crate::model::Draft;
use crate::names::Compiled;

const MOST_NAMED: usize = 8;

/// Blocks on the global stream take its numbers in turn, so a change in timing deals them out anew.
pub fn shared_stream(draft: &Draft) -> Option<Diagnostic> {
    let shares = |&(index, block): &(usize, &Block)| {
        let code = draft.prepared[index].as_ref().and_then(|prepared| prepared.downcast_ref::<Compiled>());
        let draws = block.declaration.group == Group::Random || code.is_some_and(|code| code.program.may_draw());
        draws && block.number("seed") == 0.0 && block.wire_into("seed").is_none()
    };
    let blocks: Vec<&Block> = draft.diagram.blocks.iter().enumerate().filter(shares).map(|(_, block)| block).collect();
    let mut names: Vec<String> = blocks.iter().take(MOST_NAMED).map(|block| block.id.clone()).collect();
    names.extend((blocks.len() > MOST_NAMED).then(|| format!("{} more", blocks.len() - MOST_NAMED)));
    if names.len() < 2 {
        return None;
    }
    let message = format!("{} share one stream, so a change can shuffle their random numbers", listed(&names));
    let help = "for a sharper comparison give each a seed of its own, such as 1 and 2";
    Some(Diagnostic::warning(message).at(blocks[0].span.clone()).help(help))
}
