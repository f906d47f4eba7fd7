//! What gestures do to the text. Knows no egui.

mod attributes;
mod blocks;
mod branches;
mod clipboard;
mod fit;
mod groups;
mod links;
mod meaning;
mod names;
mod packing;
#[cfg(test)]
mod packing_tests;
mod ports;
mod replay;
mod resources;
mod roster;
mod routes;
pub(crate) mod scenery;
mod seeds;
mod submodels;
#[cfg(test)]
mod tests;
mod unpacking;

pub(crate) use attributes::{set, set_numbers, set_unwired, write};
pub(crate) use blocks::{add_block, add_instance, delete, ensure_steering, lay_out, place, straighten};
pub(crate) use branches::{Rule, SELECTOR, remove_branch, set_rule};
pub(crate) use clipboard::{copy, paste};
pub(crate) use fit::put_fit;
pub(crate) use groups::{group, move_into};
pub(crate) use links::{
    Plug, Slot, best_slot, can_splice, growing_socket, lets_through, link, link_name, misfit, splice_in, swap,
};
pub(crate) use names::{capitalised, give_name, rename};
pub(crate) use packing::make_submodel;
pub(crate) use ports::{add_port, remove_port, rename_port};
pub(crate) use replay::{Replay, can_replay, replay};
pub(crate) use resources::{
    attach, attach_new, breakdowns, can_attach, change_needs, name_block, needs, with_breakdowns, with_companions,
};
pub(crate) use roster::{Roster, Round, add_roster};
pub(crate) use routes::{Visit, change_routes, routes};
pub(crate) use submodels::{
    instances, make_parameter, parameters, remove_parameter, remove_submodel, rename_submodel, submodels,
};
pub(crate) use unpacking::unpack;

/// Why an edit was not made, as a sentence for the user.
pub(crate) type Refusal = String;
