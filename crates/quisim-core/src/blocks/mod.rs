//! The block types. Each has one file, with its declaration beside its behaviour, and one line in [`types`].

mod agents;
mod block_type;
mod bystander;
mod continuous;
mod entity;
mod formula;
mod group;
mod inactive;
mod instance;
mod parts;
mod programs;
mod random;
mod report;
mod resource;
pub(crate) mod scenario;
mod scene;
mod steering;
#[cfg(feature = "test-block")]
mod turnstile;
pub mod types;
mod value;

use std::sync::Arc;

pub(crate) use block_type::{BlockType, Check, Prepared};
pub(crate) use programs::Programs;
pub use report::{estimate_count, has_view, recalculate};
pub(crate) use steering::default_plan;

use crate::declaration::{Declaration, Group};
use crate::engine::{Behaviour, Parts};
use crate::graph::{Attributes, Block, Structure};
use crate::math::random::Distribution;
use crate::script::library::LookupTable;

pub fn declarations() -> impl Iterator<Item = &'static Declaration> + Clone {
    types::LISTED.iter().map(|block_type| &block_type.declaration)
}

pub fn declaration(name: &str) -> Option<&'static Declaration> {
    find(name).map(|(_, declaration)| declaration)
}

fn all_types() -> impl Iterator<Item = &'static BlockType> {
    types::LISTED.iter().chain(types::UNLISTED).copied()
}

/// The type of this name, after its number.
pub(crate) fn find(name: &str) -> Option<(usize, &'static Declaration)> {
    let mut numbered = all_types().map(|block_type| &block_type.declaration).enumerate();
    numbered.find(|(_, declaration)| declaration.name == name || declaration.other_name == Some(name))
}

pub(crate) fn formula_type() -> (usize, &'static Declaration) {
    find(formula::TYPE.declaration.name).expect("it is among the unlisted types")
}

pub(crate) fn instance_type() -> (usize, &'static Declaration) {
    find(types::INSTANCE.name).expect("it is among the unlisted types")
}

/// The number of a type that checks nothing and takes no part in a run.
pub(crate) fn bystander_type() -> usize {
    instance_type().0
}

pub(crate) fn type_of(block: &Block) -> &'static BlockType {
    all_types().nth(block.type_number).expect("a block has the number that its type was found by")
}

/// What the check of a block keeps, for one that names no file.
fn prepare(block: &Block) -> Option<Prepared> {
    let (text, folder, programs) = (&"".into(), &Default::default(), &mut Programs::new(&[]));
    let mut check = Check {
        text,
        folder,
        calendar: None,
        block,
        graph: &Structure::default(),
        programs,
        diagnostics: &mut Vec::new(),
        prepared: None,
    };
    (type_of(block).check)(&mut check);
    check.prepared
}

/// What a random block draws from, unless its parameters are wired or give no distribution.
pub fn distribution(block: &Block) -> Option<Distribution> {
    let prepared = (block.declaration.group == Group::Random).then(|| prepare(block))??;
    prepared.downcast_ref::<random::Recipe>()?.fixed.clone()
}

/// What a Table block holds, unless that is in a file or has an error.
pub fn table(block: &Block) -> Option<Arc<LookupTable>> {
    (block.is(types::TABLE) && block.text("file").is_empty()).then(|| prepare(block))??.downcast().ok()
}

pub(crate) fn build(parts: &mut Parts) -> Box<dyn Behaviour> {
    let block = parts.block;
    let behaviour = (type_of(block).build)(parts);
    let minds_active = block.declaration.input_for("active").is_some();
    if minds_active || block.flag("active") { behaviour } else { inactive::wrap(parts, behaviour) }
}
