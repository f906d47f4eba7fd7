//! Groups and their members.

use std::collections::BTreeSet;

use quisim_core::base::diagnostic::Splice;
use quisim_core::base::value::Datum;
use quisim_core::blocks::types;
use quisim_core::graph::Attributes;
use quisim_core::lang;
use quisim_picture::Frames;

use super::blocks::{MEND_FIRST, append_block};
use super::names::{Names, ensure_id};
use super::{Refusal, set};
use crate::document::{Document, Part};

/// Frames the blocks, and gives the new Group. It takes their place in a Group that they were in.
pub(crate) fn group(document: &mut Document, blocks: &[usize]) -> Result<usize, Refusal> {
    let frames = Frames::of(document.diagram());
    let inner = frames.with_contents(blocks.iter().flat_map(|&block| frames.members(block)).copied());
    let members: BTreeSet<usize> = &BTreeSet::from_iter(blocks.iter().copied()) - &BTreeSet::from_iter(inner);
    members.iter().try_for_each(|&member| ensure_id(document, member))?;
    let (id, index) = (Names::of(document.draft()).fresh("group"), document.diagram().blocks.len());
    let ids = list(members.iter().map(|&member| &*document.diagram().blocks[member].id));
    document.edit(&replace_members(document, &members, std::slice::from_ref(&id)));
    append_block(
        document,
        &lang::write_item(types::GROUP.name, &[("id", id), ("members", lang::write_constant(&ids))]),
    );
    if document.diagram().blocks.len() > index { Ok(index) } else { Err(MEND_FIRST.into()) }
}

/// Takes a block out of any Group, and puts it into this one.
pub(crate) fn move_into(document: &mut Document, block: usize, group: Option<usize>) -> Result<(), Refusal> {
    ensure_id(document, block)?;
    document.edit(&replace_members(document, &[block].into(), &[]));
    let Some(group) = group else { return Ok(()) };
    let blocks = &document.diagram().blocks;
    let members = blocks[group].list("members").iter().cloned().chain([blocks[block].id.as_str().into()]).collect();
    set(document, Part::Block(group), "members", Some(&Datum::List(members)))
}

fn list<'a>(ids: impl Iterator<Item = &'a str>) -> Datum {
    Datum::List(ids.map(Datum::from).collect())
}

/// Takes blocks out of the other Groups. The first that had any gets the `heirs` instead.
pub(super) fn replace_members(document: &Document, gone: &BTreeSet<usize>, mut heirs: &[String]) -> Vec<Splice> {
    let (blocks, mut splices) = (&document.diagram().blocks, Vec::new());
    let groups = blocks.iter().enumerate().filter(|(index, block)| !gone.contains(index) && !block.is_outside);
    for (index, group) in groups.filter(|(_, group)| group.named("members").any(|member| gone.contains(&member))) {
        let kept = group.named("members").filter(|member| !gone.contains(member)).map(|member| &*blocks[member].id);
        let members = list(kept.chain(std::mem::take(&mut heirs).iter().map(String::as_str)));
        splices.extend(lang::set_property(
            document.text(),
            document.item(Part::Block(index)),
            "members",
            &lang::write_constant(&members),
        ));
    }
    splices
}
