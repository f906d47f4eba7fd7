//! Ids.

use quisim_core::experiment::study::Scenario;
use quisim_core::lang::{Item, Reference};
use std::collections::{BTreeMap, HashMap, HashSet};

use quisim_core::base::diagnostic::{Span, Splice};
use quisim_core::lang::{self, Expression, Name};
use quisim_core::model::Draft;

use super::Refusal;
use super::meaning::{Meaning, own_part};
use super::set;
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

/// Every place where the text gives or names a block's id, in code too: each with the index of the block's item.
pub(super) fn places(draft: &Draft) -> BTreeMap<usize, (usize, Span)> {
    let items = &draft.syntax.items;
    let is_block = |kind: &str| !Item::NOT_BLOCKS.contains(&kind);
    let blocks = items.iter().enumerate().rev().filter(|(_, item)| is_block(&item.kind.text));
    let ids: HashMap<_, _> =
        blocks.filter_map(|(index, item)| Some(((item.parent, &*item.id()?.text), index))).collect();
    let written = items.iter().flat_map(|item| item.properties.iter().map(move |it| (item, it))).filter_map(
        |(item, property)| {
            let Expression::Reference(Reference { id, .. }) = &property.value else { return None };
            let named = ids.get(&(item.parent, &*id.text)).or(ids.get(&(None, &*id.text)))?;
            (property.key.text != "id" || is_block(&item.kind.text)).then(|| (*named, id.span.clone()))
        },
    );
    let in_code =
        draft.references().iter().filter_map(|it| Some((draft.diagram.blocks[it.used].item, it.span.clone()?)));
    let in_scenarios =
        Scenario::mentions(draft).into_iter().map(|(block, span)| (draft.diagram.blocks[block].item, span));
    // All instances of a Submodel share its places.
    written.chain(in_code).chain(in_scenarios).map(|(item, span)| (span.start, (item, span))).collect()
}

/// Whether a new block or Parameter of the level could have this id.
pub(super) fn is_free(document: &Document, id: &str) -> bool {
    let instance = document.level().instance();
    lang::is_id(id) && document.diagram().find(id).is_none() && instance.is_none_or(|it| it.parameter(id).is_none())
}

/// `like` if that is free, or else with the first number that makes it so.
pub(super) fn first_free(like: &str, is_free: impl Fn(&str) -> bool) -> String {
    let stem = like.trim_end_matches(|letter: char| letter.is_ascii_digit());
    let mut ids = [like.to_owned()].into_iter().chain((2..).map(|number| format!("{stem}{number}")));
    ids.find(|id| is_free(id)).expect("there is no end of numbers")
}

pub(super) const NO_ID: &str = "An id begins with a letter or _ and goes on with letters, digits or _.";

pub(crate) fn rename(document: &mut Document, block: usize, id: &str) -> Result<(), Refusal> {
    let (draft, diagram) = (document.draft(), document.diagram());
    if !lang::is_id(id) {
        return Err(NO_ID.into());
    } else if !is_free(document, id)
        && diagram.find(id).is_none_or(|other| other != block && diagram.blocks[other].has_id)
    {
        return Err(format!("Another block is called {id}."));
    }
    let old = &diagram.blocks[block];
    let splices: Vec<Splice> = if old.has_id {
        let places = places(draft).into_values().filter(|(item, _)| *item == old.item);
        places.map(|(_, span)| Splice { span, text: id.to_owned() }).collect()
    } else {
        lang::set_property(document.text(), document.item(Part::Block(block)), "id", id)
    };
    if old.has_id {
        let meant = Meaning::of(draft, |block| if block.item == old.item { Some(id) } else { own_part(block) });
        let renamed = Draft::in_folder(&lang::apply(document.text(), &splices), &draft.folder);
        let captured = |_| format!("Code reads {} or {id} by its id, and would then mean something else.", old.id);
        meant.is_kept_in(&Meaning::of(&renamed, own_part)).map_err(captured)?;
    }
    document.edit(&splices);
    Ok(())
}

/// A name such as "Bank teller" becomes the label, with `bankTeller` for the id. One that is an id already needs no label.
pub(crate) fn give_name(document: &mut Document, block: usize, name: &str) -> Result<(), Refusal> {
    let fitting = fitting_id(name);
    if name.is_empty() || lang::is_id(name) && !name.starts_with(char::is_uppercase) {
        if !name.is_empty() {
            rename(document, block, name)?;
        }
        return set(document, Part::Block(block), "label", None);
    }
    if lang::is_id(&fitting) {
        let own = document.diagram().blocks[block].id.clone();
        let id = first_free(&fitting, |id| id == own || is_free(document, id));
        // The label is what was asked for. The old id stays if code could not read the new one.
        rename(document, block, &id).unwrap_or_default();
    }
    set(document, Part::Block(block), "label", Some(&name.into()))
}

pub(super) fn fitting_id(name: &str) -> String {
    let words = name.split(|letter: char| !letter.is_alphanumeric() && letter != '\'').filter(|word| !word.is_empty());
    let cased = |(place, word): (usize, &str)| {
        let word = word.replace('\'', "").to_lowercase();
        if place == 0 { word } else { capitalised(&word) }
    };
    words.take(6).enumerate().map(cased).collect()
}

pub(crate) fn capitalised(word: &str) -> String {
    word.chars().take(1).flat_map(char::to_uppercase).chain(word.chars().skip(1)).collect()
}

/// Writes down the made-up id of a block that a link is about to name.
pub(super) fn ensure_id(document: &mut Document, block: usize) -> Result<(), Refusal> {
    let named = &document.diagram().blocks[block];
    if named.has_id { Ok(()) } else { rename(document, block, &named.id.clone()) }
}
