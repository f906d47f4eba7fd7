//! Where an attribute stands among a block's properties, so that a beginner sees few.

use crate::document::edit::SELECTOR;
use quisim_core::blocks::types;
use quisim_core::declaration::{Attribute, Role};
use quisim_core::graph::{Attributes, Block};

use super::cells::FILE_OPTIONS;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Place {
    Main,
    /// Under "More settings", which starts open if one of them is set.
    More,
    /// It has no bearing on the block as that is set up, or another attribute's control sets it.
    Nowhere,
}

/// For one of the block's own attributes.
pub(super) fn of(block: &Block, attribute: &Attribute) -> Place {
    let is_set = |name| block.setting(name).is_some() || block.wire_into(name).is_some();
    let shown_if = |matters: bool| if matters || is_set(attribute.name) { Place::Main } else { Place::Nowhere };
    let resources = block.list("uses").len() + block.list("resources").len();
    match (block.role(), attribute.name) {
        (Role::Table, name) if FILE_OPTIONS.contains(&name) => shown_if(!block.text("file").is_empty()),
        (_, "amounts" | "chances" | "conditions" | "routes" | "times") => Place::Nowhere,
        (_, "numOutlets" | SELECTOR) if is_set("chances") || is_set("conditions") => shown_if(false),
        (_, "dimensions")
        | (Role::Population, "directed" | "seed")
        | (Role::Space, "radius" | "diagonals" | "seed") => Place::More,
        (Role::Population | Role::Space, "interval" | "update") => shown_if(is_set("step")),
        (Role::Population, "degree") => shown_if(&*block.text("network") != "none"),
        (Role::Population, "rewire") => shown_if(&*block.text("network") == "ring"),
        (Role::Space, "attributes" | "init" | "step") => shown_if(block.flag("grid")),
        (Role::Dimension, "size") => shown_if(!is_set("elements")),
        (_, "any") => shown_if(resources > 1),
        (_, "priority") => shown_if(resources > 0),
        (Role::Server, "criterion" | "ascending" | "haltExcess" | "preemptive") => Place::More,
        (
            Role::Observer,
            "ragged" | "ar1Correction" | "ignoreNaN" | "numBatches" | "batchWidth" | "batchDuration" | "warmupWidth"
            | "warmupDuration" | "warmupMSER",
        ) => Place::More,
        (Role::Function, "numRequested" | "numConsumed" | "context" | "deferredEvaluation") => Place::More,
        (Role::Steering, "until" | "editions" | "servedWithin" | "dt" | "integration" | "speed" | "active") => {
            Place::More
        }
        (Role::Line, "evictExcess" | "preemptive") => Place::More,
        (Role::Source, "duration" | "beginAtZero") if is_set("rate") => Place::Nowhere,
        (Role::Source, "rate") if is_set("rate") => Place::Main,
        (_, "rate" | "batchSize" | "limit" | "color" | "symbol") if block.is(types::ARRIVE) => Place::More,
        _ => Place::Main,
    }
}
