//! What all views of one document share: the selection, and what they ask of each other.

use quisim_core::graph::Block;
use std::collections::{BTreeSet, HashSet};

use quisim_core::base::diagnostic::Span;
use quisim_core::declaration::Attribute;

use crate::document::edit::Refusal;
use crate::document::formula::Piece;
use crate::document::{Document, Key, Part};

/// What the user asks of the Study tab about a block.
pub(crate) enum StudyRequest {
    /// By the name of an attribute, or of an instance's Parameter.
    Vary(Key, String, Piece),
    /// Fits a duration of the block, or else the random block itself.
    Fit(Key, Option<&'static Attribute>),
    /// Replays data for the selected block, if that can take it.
    Replay,
}

pub(crate) struct Session {
    pub document: Document,
    /// The selection may name what is gone, so that undo and a mended text bring it back selected.
    selection: BTreeSet<Key>,
    /// The blocks that show their seldom used sockets too.
    pub unfolded: HashSet<Key>,
    /// What the canvas should bring into sight.
    pub wanted_on_canvas: Vec<Key>,
    /// Whether that is to be shown large enough to edit.
    pub wants_close_up: bool,
    /// What the code view should bring into sight.
    pub wanted_in_code: Option<Span>,
    pub wanted_study: Option<StudyRequest>,
    /// A sentence for the user, until their next click or key.
    pub notice: Option<String>,
}

impl Session {
    pub fn new(text: &str) -> Self {
        Self {
            document: Document::new(text),
            selection: BTreeSet::new(),
            unfolded: HashSet::new(),
            wanted_on_canvas: Vec::new(),
            wants_close_up: false,
            wanted_in_code: None,
            wanted_study: None,
            notice: None,
        }
    }

    pub fn selected(&self) -> impl Iterator<Item = Part> {
        let is_drawn =
            |part: &Part| !matches!(*part, Part::Block(block) if self.document.diagram().blocks[block].is_outside);
        self.selection.iter().filter_map(|&key| self.document.part(key)).filter(is_drawn)
    }

    pub fn selected_blocks(&self) -> impl Iterator<Item = usize> {
        self.selected().filter_map(|part| if let Part::Block(block) = part { Some(block) } else { None })
    }

    /// The selection, if it is one thing.
    pub fn sole(&self) -> Option<Part> {
        let mut selected = self.selected();
        selected.next().filter(|_| selected.next().is_none())
    }

    pub fn sole_block(&self) -> Option<usize> {
        self.document.block(self.document.key(self.sole()?))
    }

    /// The same by its index in the whole diagram.
    pub fn sole_in_whole(&self) -> Option<usize> {
        Some(self.document.level().blocks[self.sole_block()?])
    }

    pub fn is_selected(&self, part: Part) -> bool {
        self.selection.contains(&self.document.key(part))
    }

    pub fn select(&mut self, parts: impl IntoIterator<Item = Part>) {
        self.selection = parts.into_iter().map(|part| self.document.key(part)).collect();
        self.wanted_in_code = self.sole().map(|part| self.document.item(part).span.clone());
    }

    pub fn toggle(&mut self, part: Part) {
        let key = self.document.key(part);
        if !self.selection.remove(&key) {
            self.selection.insert(key);
        }
    }

    pub fn shows_all_sockets(&self) -> bool {
        let mut keys = self.selected_blocks().map(|block| self.document.key(Part::Block(block))).peekable();
        keys.peek().is_some() && keys.all(|key| self.unfolded.contains(&key))
    }

    /// Shows or hides the seldom used sockets of the selected blocks.
    pub fn toggle_sockets(&mut self) {
        if self.shows_all_sockets() {
            self.unfolded.retain(|key| !self.selection.contains(key));
        } else {
            self.unfolded.extend(&self.selection);
        }
    }

    /// Selects it and brings it into sight.
    pub fn go_to(&mut self, part: Part) {
        match part {
            Part::Block(block) => self.go_to_whole(self.document.level().blocks[block]),
            link => self.go_to_all([link]),
        }
    }

    /// The same for a block of the whole diagram, at whichever level it is.
    pub fn go_to_whole(&mut self, block: usize) {
        let Some(scope) = self.document.draft().diagram.blocks.get(block).map(|block| block.scope) else { return };
        self.document.enter(scope);
        self.go_to_all(self.document.level().place(block).map(Part::Block));
    }

    /// Goes to the item at a place in the text, and tells whether that is a block or a link. Of a Submodel's instances
    /// it takes the one that `words` name, or else the present one, or else the first.
    pub fn go_to_text(&mut self, offset: usize, words: &str) -> bool {
        let draft = self.document.draft().clone();
        let Some(item) = draft.syntax.item_at(offset) else { return false };
        let (blocks, definition) = (&draft.diagram.blocks, draft.syntax.items[item].parent);
        let instances = definition.into_iter().flat_map(|definition| draft.diagram.instances_of(definition));
        let present = self.document.level().scope;
        let scope = instances.min_by_key(|&block| (!names_inside(words, &blocks[block]), Some(block) != present));
        self.document.enter(scope);
        self.document.part_at(offset).map(|part| self.go_to(part)).is_some()
    }

    pub fn go_to_all(&mut self, parts: impl IntoIterator<Item = Part> + Clone) {
        self.select(parts.clone());
        self.wanted_on_canvas = parts.into_iter().map(|part| self.document.key(part)).collect();
    }

    /// Makes an edit whole or not at all, and tells the user of a refusal.
    pub fn attempt<T>(&mut self, edit: impl FnOnce(&mut Document) -> Result<T, Refusal>) -> Option<T> {
        let gesture = self.document.begin_gesture();
        let outcome = edit(&mut self.document);
        if outcome.is_err() {
            self.document.cancel(gesture);
        }
        outcome.map_err(|refusal| self.notice = Some(refusal)).ok()
    }
}

/// Whether a message names a block inside an instance.
pub(crate) fn names_inside(message: &str, instance: &Block) -> bool {
    message.split([' ', '"']).any(|word| word.strip_prefix(&instance.id).is_some_and(|rest| rest.starts_with('.')))
}
