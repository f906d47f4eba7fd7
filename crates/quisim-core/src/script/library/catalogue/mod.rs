//! Every function's declaration.

mod numbers;
mod past;
mod present;

use std::collections::HashMap;
use std::sync::LazyLock;

pub(crate) use present::{BARE_AUX, BARE_VAR, MENTION};

use super::function::Function;

/// The functions of agent populations, which other tools have.
pub(crate) const RESERVED: [&str; 22] = [
    "AGENT",
    "ALIVE",
    "CELL_COUNT",
    "COUNT",
    "DISTANCE",
    "IS_LINKED",
    "KNN_MEAN",
    "KNN_SUM",
    "LINKED",
    "LINK_MEAN",
    "LINK_SUM",
    "NEAR",
    "NEAREST",
    "NEAR_HEADING",
    "NEAR_MAX",
    "NEAR_MEAN",
    "NEAR_MIN",
    "NEAR_SUM",
    "NEIGHBOURS",
    "NEIGHBOUR_MEAN",
    "NEIGHBOUR_SUM",
    "PATCH",
];

/// Follows a function's name.
pub(crate) const NO_POPULATIONS: &str =
    "works on a population of agents, and populations are not available; model its members as entities or as a Stock";

/// In the order of the manual.
pub fn functions() -> impl Iterator<Item = &'static Function> {
    let (clock, arithmetic, chance) = (present::CLOCK, numbers::ARITHMETIC, numbers::CHANCE);
    [clock, arithmetic, chance, present::ENTITY, present::PATTERNS, present::MODEL, past::MEMORY, past::HISTORY]
        .into_iter()
        .flatten()
}

/// By its name or an alias.
pub fn find(name: &str) -> Option<&'static Function> {
    static BY_NAME: LazyLock<HashMap<&str, &Function>> =
        LazyLock::new(|| functions().flat_map(|function| function.names().map(move |name| (name, function))).collect());
    BY_NAME.get(name).copied()
}

pub(crate) fn is_reserved(name: &str) -> bool {
    RESERVED.contains(&name)
}
