//! Ids.

use std::collections::{HashMap, HashSet};

use quisim_core::base::diagnostic::{Span, Splice};
use quisim_core::lang::{self, Expression, Name};
use quisim_core::model::Draft;

use super::Refusal;
use crate::document::{Document, Part};

/// The ids that a text has or refers to.
pub(super) struct Names {
    taken: HashSet<String>,
    last_numbers: HashMap<String, usize>,
}

impl Names {
    pub fn of(draft: &Draft) -> Self {
        let mut names = Self { taken: HashSet::new(), last_numbers: HashMap::new() };
        names.reserve(draft);
        names
    }

    pub fn reserve(&mut self, draft: &Draft) {
        self.taken.extend(mentions(draft).map(|name| name.text.clone()));
        self.taken.extend(draft.diagram.blocks.iter().map(|block| block.id.clone()));
    }

    pub fn has(&self, id: &str) -> bool {
        self.taken.contains(id)
    }

    /// `like` with a free number in place of any that it ends in.
    pub fn fresh(&mut self, like: &str) -> String {
        let stem = like.trim_end_matches(|letter: char| letter.is_ascii_digit());
        let stem = if lang::is_id(&format!("{stem}1")) { stem } else { "block" };
        let number = self.last_numbers.entry(stem.to_owned()).or_default();
        loop {
            *number += 1;
            let id = format!("{stem}{number}");
            if self.taken.insert(id.clone()) {
                return id;
            }
        }
    }
}

/// Every place where the text gives an id or refers to one.
fn mentions(draft: &Draft) -> impl Iterator<Item = &Name> {
    draft.syntax.items.iter().flat_map(|item| &item.properties).filter_map(|property| match &property.value {
        Expression::Reference(reference) => Some(&reference.id),
        _ => None,
    })
}

/// The same with the names in code, quoted or bare: each id with where it stands.
pub(super) fn places(draft: &Draft) -> impl Iterator<Item = (&str, Span)> {
    let quoted =
        draft.references().iter().filter_map(|it| Some((&*draft.diagram.blocks[it.used].id, it.span.clone()?)));
    mentions(draft).map(|name| (&*name.text, name.span.clone())).chain(quoted)
}

pub(crate) fn rename(document: &mut Document, block: usize, id: &str) -> Result<(), Refusal> {
    let draft = document.draft();
    if !lang::is_id(id) {
        return Err("An id begins with a letter or _ and goes on with letters, digits or _.".into());
    }
    if draft.diagram.find(id).is_some_and(|other| other != block && draft.diagram.blocks[other].has_id) {
        return Err(format!("Another block is called {id}."));
    }
    let old = &draft.diagram.blocks[block];
    let splices: Vec<Splice> = if old.has_id {
        let places = places(draft).filter(|(name, _)| *name == old.id);
        places.map(|(_, span)| Splice { span, text: id.to_owned() }).collect()
    } else {
        lang::set_property(document.text(), document.item(Part::Block(block)), "id", id)
    };
    let uses = |draft: &Draft| draft.references().iter().filter(|reference| reference.used == block).count();
    if uses(draft) > 0 && uses(&Draft::in_folder(&lang::apply(document.text(), &splices), &draft.folder)) < uses(draft)
    {
        return Err(format!("Code reads {} by its id, and {id} means something else there.", old.id));
    }
    document.edit(&splices);
    Ok(())
}

/// Writes down the made-up id of a block that a link is about to name.
pub(super) fn ensure_id(document: &mut Document, block: usize) -> Result<(), Refusal> {
    let named = &document.diagram().blocks[block];
    if named.has_id { Ok(()) } else { rename(document, block, &named.id.clone()) }
}
