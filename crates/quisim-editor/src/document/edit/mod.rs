//! What gestures do to the text. Knows no egui.

mod attributes;
mod blocks;
mod clipboard;
mod links;
mod names;
mod replay;
#[cfg(test)]
mod tests;

pub(crate) use attributes::{set, set_numbers};
pub(crate) use blocks::{add_block, delete, lay_out, place, straighten};
pub(crate) use clipboard::{copy, paste};
pub(crate) use links::{Plug, Slot, best_slot, can_splice, growing_socket, link, link_name, misfit, splice_in, swap};
pub(crate) use names::rename;
pub(crate) use replay::{Replay, can_replay, replay};

/// Why an edit was not made, as a sentence for the user.
pub(crate) type Refusal = String;
