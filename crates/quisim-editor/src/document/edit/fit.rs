//! Puts a distribution that was fitted to data into a duration.

use quisim_core::blocks::types;
use quisim_core::declaration::Side;
use quisim_core::experiment::fit::Proposal;

use super::Refusal;
use super::attributes::set_unwired;
use super::blocks::add_below;
use super::links::{Plug, Slot, connect};
use crate::document::Document;
use crate::document::formula::Draw;

/// As a formula if there is one for it. Otherwise a random block is added and wired.
pub(crate) fn put_fit(
    document: &mut Document,
    block: usize,
    attribute: &str,
    proposal: &Proposal,
) -> Result<(), Refusal> {
    if let Some(draw) = Draw::of_fit(proposal) {
        return set_unwired(document, block, attribute, Some(&draw.formula().as_str().into()));
    }
    let input = document.diagram().blocks[block].input_for(attribute).map(|(port, _)| port);
    let input =
        input.ok_or_else(|| format!("{attribute} has no socket for a {}. Choose another fit.", proposal.block))?;
    set_unwired(document, block, attribute, None)?;
    let like = format!("{}Times", document.diagram().blocks[block].id);
    let random = add_below(document, block, (types::RANDOM_EXPONENTIAL, &like), &[])?;
    document.replace_text(&proposal.put_into(document.draft(), document.level().blocks[random]));
    let variate = Plug { block: random, side: Side::Measure, slot: Slot::Port(0) };
    connect(document, variate, Plug { block, side: Side::Input, slot: Slot::Port(input) }).map(drop)
}
