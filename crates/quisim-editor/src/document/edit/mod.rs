//! What gestures do to the text. Knows no egui.

mod attributes;
mod blocks;
mod branches;
mod clipboard;
mod fit;
mod links;
mod names;
mod replay;
mod resources;
mod roster;
mod routes;
#[cfg(test)]
mod tests;

pub(crate) use attributes::{set, set_numbers, set_unwired};
pub(crate) use blocks::{add_block, delete, ensure_steering, lay_out, place, straighten};
pub(crate) use branches::{Rule, SELECTOR, remove_branch, set_rule};
pub(crate) use clipboard::{copy, paste};
pub(crate) use fit::put_fit;
pub(crate) use links::{Plug, Slot, best_slot, can_splice, growing_socket, link, link_name, misfit, splice_in, swap};
pub(crate) use names::rename;
pub(crate) use replay::{Replay, can_replay, replay};
pub(crate) use resources::{attach, attach_new, breakdowns, can_attach, change_needs, needs, with_breakdowns};
pub(crate) use roster::{Roster, Round, add_roster};
pub(crate) use routes::{Visit, change_routes, routes};

/// Why an edit was not made, as a sentence for the user.
pub(crate) type Refusal = String;
