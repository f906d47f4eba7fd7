//! The block types. Each has one file, with its declaration beside its behaviour, and one line in [`TYPES`].

mod block_type;
mod continuous;
mod entity;
mod inactive;
mod parts;
mod programs;
mod random;
mod report;
mod steering;
mod value;

use std::sync::Arc;

pub(crate) use block_type::{BlockType, Check, Prepared};
pub(crate) use programs::Programs;
pub use report::recalculate;
pub(crate) use steering::default_plan;

use crate::declaration::{Declaration, Group};
use crate::engine::{Behaviour, Parts};
use crate::graph::{Attributes, Block};
use crate::library::Table;
use crate::random::Distribution;

/// In the order of the palette.
static TYPES: &[&BlockType] = &[
    &entity::arrive::TYPE,
    &entity::provide::TYPE,
    &entity::queue::TYPE,
    &entity::perform::TYPE,
    &entity::decide::TYPE,
    &entity::select::TYPE,
    &entity::meter::TYPE,
    &entity::set::TYPE,
    &entity::get::TYPE,
    &entity::pack::TYPE,
    &entity::unpack::TYPE,
    &entity::lineup::TYPE,
    &entity::leave::TYPE,
    &value::number::TYPE,
    &value::number_input::TYPE,
    &value::function::TYPE,
    &value::aggregate::TYPE,
    &continuous::stock::TYPE,
    &continuous::flow::TYPE,
    &continuous::table::TYPE,
    &value::note::TYPE,
    &random::exponential::TYPE,
    &random::uniform::TYPE,
    &random::normal::TYPE,
    &random::discrete::TYPE,
    &random::lognormal::TYPE,
    &random::gamma::TYPE,
    &random::weibull::TYPE,
    &random::triangular::TYPE,
    &random::pert::TYPE,
    &random::piecewise_linear::TYPE,
    &random::continuous::TYPE,
    &random::poisson::TYPE,
    &report::statistics::TYPE,
    &report::chart::TYPE,
    &report::histogram::TYPE,
    &report::protocol::TYPE,
    &report::summary_statistics::TYPE,
    &report::ensemble_plot::TYPE,
    &steering::TYPE,
    &value::explorer::TYPE,
    &value::brent_optimize::TYPE,
];

pub fn declarations() -> impl Iterator<Item = &'static Declaration> + Clone {
    TYPES.iter().map(|block_type| &block_type.declaration)
}

pub fn declaration(name: &str) -> Option<&'static Declaration> {
    declarations().find(|declaration| declaration.name == name || declaration.other_name == Some(name))
}

pub(crate) fn type_of(block: &Block) -> &'static BlockType {
    let is_its_type = |block_type: &&&BlockType| std::ptr::eq(&block_type.declaration, block.declaration);
    TYPES.iter().find(is_its_type).expect("blocks are made from the listed types")
}

/// What the check of a block keeps, for one that names no file.
fn prepare(block: &Block) -> Option<Prepared> {
    let (text, folder, programs) = (&"".into(), &Default::default(), &mut Programs::default());
    let mut check =
        Check { text, folder, calendar: None, block, programs, diagnostics: &mut Vec::new(), prepared: None };
    (type_of(block).check)(&mut check);
    check.prepared
}

/// What a random block draws from, unless its parameters are wired or give no distribution.
pub fn distribution(block: &Block) -> Option<Distribution> {
    let prepared = (block.declaration.group == Group::Random).then(|| prepare(block))??;
    prepared.downcast_ref::<random::Recipe>()?.fixed.clone()
}

/// What a Table block holds, unless that is in a file or has an error.
pub fn table(block: &Block) -> Option<Arc<Table>> {
    (block.is("Table") && block.text("file").is_empty()).then(|| prepare(block))??.downcast().ok()
}

pub(crate) fn build(parts: &mut Parts) -> Box<dyn Behaviour> {
    let block = parts.block;
    let behaviour = (type_of(block).build)(parts);
    let minds_active = block.declaration.input_for("active").is_some();
    if minds_active || block.flag("active") { behaviour } else { inactive::wrap(parts, behaviour) }
}
