//! Gives one instance a Submodel of its own, so that an override inside it leaves the others as they are.

use crate::base::diagnostic::Splice;
use crate::lang::{self, Item};
use crate::model::Draft;

/// The edit that copies the outermost Submodel around a block that has other instances too. `None` if there is none.
pub(in crate::model) fn own_definition(draft: &Draft, block: usize) -> Option<Vec<Splice>> {
    let (blocks, items) = (&draft.diagram.blocks, &draft.syntax.items);
    let definition = |block: usize| Some(blocks[block].instance.as_ref()?.definition);
    let is_shared =
        |&around: &usize| definition(around).is_some_and(|it| draft.diagram.instances_of(it).nth(1).is_some());
    let around = std::iter::successors(blocks[block].scope, |&around| blocks[around].scope).filter(is_shared).last()?;
    let (submodel, kind) = (&items[definition(around)?], &items[blocks[around].item].kind);
    let is_free = |id: &String| {
        items.iter().filter(|item| item.kind.text == Item::SUBMODEL).filter_map(Item::id).all(|it| it.text != *id)
    };
    let id = (2..).map(|number| format!("{}_{number}", kind.text)).find(is_free)?;
    let old = &submodel.id()?.span;
    let copy = [&draft.text[submodel.span.start..old.start], &id, &draft.text[old.end..submodel.span.end]].concat();
    let mut splices = vec![Splice { span: kind.span.clone(), text: id }, lang::insert_after(&draft.text, None, &copy)];
    // A made-up id follows from the type.
    if !blocks[around].has_id {
        splices.extend(lang::set_property(&draft.text, &items[blocks[around].item], "id", blocks[around].own_id()));
    }
    Some(splices)
}
