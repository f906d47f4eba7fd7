//! Attributes that name blocks: the Resources that a step uses, and what breaks down.

use std::collections::BTreeSet;

use quisim_core::base::diagnostic::Splice;
use quisim_core::base::value::{Datum, rounded};
use quisim_core::blocks::types;
use quisim_core::declaration::{Declaration, Kind, Role};
use quisim_core::graph::{Attributes, Block, Diagram};
use quisim_core::lang;

use super::Refusal;
use super::Roster;
use super::attributes::set;
use super::blocks::add_below;
use super::names::ensure_id;
use crate::document::{Document, Part};

/// One entry of a list of Resources.
#[derive(Clone)]
pub(crate) struct Need {
    /// As written, so that one that names no block can be removed.
    pub id: String,
    pub amount: Datum,
}

/// The attribute in which a type lists Resources, or Dimensions.
fn list_of(declaration: &Declaration) -> Option<&'static str> {
    declaration.attributes.iter().find(|attribute| matches!(attribute.kind, Kind::Blocks(..))).map(|it| it.name)
}

pub(crate) fn needs(block: &Block) -> Vec<Need> {
    let (ids, amounts) = (block.list(list_of(block.declaration).unwrap_or_default()), block.list("amounts"));
    let need = |(index, id): (usize, &Datum)| Need {
        id: id.to_string(),
        amount: amounts.get(index).cloned().unwrap_or(1.0.into()),
    };
    ids.iter().enumerate().map(need).collect()
}

/// The list and its amounts. `None` stands for the default.
fn settings(block: &Block, needs: &[Need]) -> Vec<(&'static str, Option<Datum>)> {
    let ids = (!needs.is_empty()).then(|| Datum::List(needs.iter().map(|need| need.id.as_str().into()).collect()));
    let has_amounts = needs.iter().any(|need| need.amount != 1.0.into());
    let amounts = has_amounts.then(|| Datum::List(needs.iter().map(|need| need.amount.clone()).collect()));
    let amounts = block.attribute("amounts").map(|attribute| (attribute.name, amounts));
    list_of(block.declaration).map(|name| (name, ids)).into_iter().chain(amounts).collect()
}

pub(crate) fn change_needs(
    document: &mut Document,
    block: usize,
    change: impl FnOnce(&mut Vec<Need>),
) -> Result<(), Refusal> {
    let mut needs = needs(&document.diagram().blocks[block]);
    change(&mut needs);
    let settings = settings(&document.diagram().blocks[block], &needs);
    settings.into_iter().try_for_each(|(name, value)| set(document, Part::Block(block), name, value.as_ref()))
}

/// Sets an attribute to the id of a block.
pub(crate) fn name_block(document: &mut Document, block: usize, attribute: &str, named: usize) -> Result<(), Refusal> {
    ensure_id(document, named)?;
    let id = document.diagram().blocks[named].id.as_str().into();
    set(document, Part::Block(block), attribute, Some(&id))
}

/// Whether a block of this type is put to use by dropping it on `onto`.
pub(crate) fn can_attach(dropped: &Declaration, onto: &Block) -> bool {
    match dropped.role {
        Role::Resource => list_of(onto.declaration).is_some_and(|list| list != "dimensions"),
        Role::Downtime => matches!(onto.role(), Role::Resource | Role::Server),
        _ => false,
    }
}

/// Has a block use a Resource, or break down as a Downtime says.
pub(crate) fn attach(document: &mut Document, attached: usize, onto: usize) -> Result<(), Refusal> {
    if document.diagram().blocks[attached].role() == Role::Downtime {
        return name_block(document, attached, "target", onto);
    }
    ensure_id(document, attached)?;
    let (id, user) = (document.diagram().blocks[attached].id.clone(), &document.diagram().blocks[onto]);
    if needs(user).iter().any(|need| need.id == id) {
        Err(format!("{} has {id} in its list already. How many it takes is set in its properties.", user.id))
    } else {
        change_needs(document, onto, |needs| needs.push(Need { id, amount: 1.0.into() }))
    }
}

/// Adds a Resource or a Downtime below a block, and attaches it. Gives its index.
pub(crate) fn attach_new(document: &mut Document, declaration: &Declaration, onto: usize) -> Result<usize, Refusal> {
    let block = &document.diagram().blocks[onto];
    let (mut like, mut settings) = (format!("{}1", declaration.name.to_lowercase()), Vec::new());
    if declaration == types::DOWNTIME {
        like = format!("{}Fails", block.id);
        let hour = document.diagram().unit().map_or(100.0, |unit| 3600.0 / unit.seconds());
        let draw = |hours: f64| Datum::from(format!("EXPO({})", rounded(hours * hour)).as_str());
        settings.extend([("uptime", draw(12.0)), ("downtime", draw(0.6))]);
        // Units can only fail one by one if their number is fixed.
        if block.varies("capacity") || block.number("capacity").is_infinite() {
            settings.push(("together", Datum::Bool(true)));
        }
    }
    let added = add_below(document, onto, (declaration, &like), &settings)?;
    attach(document, added, onto).map(|()| added)
}

/// The Downtimes whose target a block is.
pub(crate) fn breakdowns(diagram: &Diagram, block: usize) -> impl Iterator<Item = usize> {
    let users: BTreeSet<usize> = diagram.blocks[block].named_by.iter().copied().collect();
    users.into_iter().filter(move |&user| {
        !diagram.blocks[user].is_outside && diagram.blocks[user].named("target").any(|target| target == block)
    })
}

pub(crate) fn with_breakdowns(diagram: &Diagram, blocks: impl Iterator<Item = usize>) -> BTreeSet<usize> {
    blocks.flat_map(|block| breakdowns(diagram, block).chain([block])).collect()
}

/// With their breakdowns and their rosters, which a copy needs of its own.
pub(crate) fn with_companions(diagram: &Diagram, blocks: Vec<usize>) -> BTreeSet<usize> {
    let rosters = blocks
        .iter()
        .flat_map(|&block| ["capacity", "rate"].map(|attribute| Roster::of(diagram, block, attribute)))
        .flatten();
    let tables = rosters.map(|roster| roster.table).filter(|&table| !diagram.blocks[table].is_outside);
    with_breakdowns(diagram, blocks.iter().copied().chain(tables))
}

/// Takes blocks that are about to go out of the lists of those that stay.
pub(super) fn forget(document: &Document, gone: &BTreeSet<usize>) -> Vec<Splice> {
    let diagram = document.diagram();
    let users: BTreeSet<usize> = gone.iter().flat_map(|&block| &diagram.blocks[block].named_by).copied().collect();
    let mut splices = Vec::new();
    for &user in users.difference(gone).filter(|&&user| !diagram.blocks[user].is_outside) {
        let (block, item) = (&diagram.blocks[user], document.item(Part::Block(user)));
        let mut needs = needs(block);
        needs.retain(|need| diagram.find(&need.id).is_none_or(|named| !gone.contains(&named)));
        // Without a list it would free everything. The name stays, and is reported.
        if needs.is_empty() && block.is(types::RELEASE) {
            continue;
        }
        let (kept, dropped): (Vec<_>, Vec<_>) = settings(block, &needs).into_iter().partition(|(_, it)| it.is_some());
        let kept: Vec<_> = kept.into_iter().filter_map(|(name, it)| Some((name, lang::write_constant(&it?)))).collect();
        let dropped: Vec<_> = dropped.into_iter().map(|(name, _)| name).collect();
        splices.extend(lang::set_properties(document.text(), item, &kept));
        splices.extend(lang::remove_properties(document.text(), item, &dropped));
    }
    splices
}
