//! Every function's declaration.

mod agents;
mod numbers;
mod past;
mod present;

use std::collections::HashMap;
use std::sync::LazyLock;

pub(crate) use present::{BARE_AUX, BARE_VAR, MENTION};

use super::Section;
use super::function::Function;

/// In the order of the manual.
pub fn functions() -> impl Iterator<Item = &'static Function> {
    let (clock, arithmetic, chance) = (present::CLOCK, numbers::ARITHMETIC, numbers::CHANCE);
    [clock, arithmetic, chance, present::ENTITY, present::PATTERNS, present::MODEL, past::MEMORY, past::HISTORY]
        .into_iter()
        .chain([agents::AGENTS, agents::NEIGHBOURS, agents::SUBSCRIPTS])
        .flatten()
}

/// By its name or an alias. Of two with one name, the first.
pub fn find(name: &str) -> Option<&'static Function> {
    static BY_NAME: LazyLock<HashMap<&str, &Function>> = LazyLock::new(|| {
        let named = functions().flat_map(|function| function.names().map(move |name| (name, function)));
        Vec::from_iter(named).into_iter().rev().collect()
    });
    BY_NAME.get(name).copied()
}

impl Function {
    /// What `SUM` and `MEAN` are when they are given a text. Any other function stays as it is.
    pub(crate) fn given_a_text(&'static self) -> &'static Self {
        agents::AGENTS.iter().find(|other| other.name == self.name).unwrap_or(self)
    }
}

/// Whether a block with this id cannot be named without quotes. The later functions hide no id but where they are called.
pub(crate) fn hides_id(name: &str) -> bool {
    find(name).is_some_and(|function| {
        !matches!(function.section, Section::Agents | Section::Neighbours | Section::Subscripts)
    })
}
