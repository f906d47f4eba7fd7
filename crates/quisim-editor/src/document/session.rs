//! What all views of one document share: the selection, and what they ask of each other.

use std::collections::{BTreeSet, HashSet};

use quisim_core::base::diagnostic::Span;
use quisim_core::declaration::Attribute;

use crate::document::edit::Refusal;
use crate::document::formula::Piece;
use crate::document::{Document, Key, Part};

/// What the user asks of the Study tab about a block.
pub(crate) enum StudyRequest {
    Vary(Key, &'static Attribute, Piece),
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
            wanted_in_code: None,
            wanted_study: None,
            notice: None,
        }
    }

    pub fn selected(&self) -> impl Iterator<Item = Part> {
        self.selection.iter().filter_map(|&key| self.document.part(key))
    }

    pub fn selected_blocks(&self) -> impl Iterator<Item = usize> {
        self.selection.iter().filter_map(|&key| self.document.block(key))
    }

    /// The selection, if it is one thing.
    pub fn sole(&self) -> Option<Part> {
        let mut selected = self.selected();
        selected.next().filter(|_| selected.next().is_none())
    }

    pub fn sole_block(&self) -> Option<usize> {
        self.document.block(self.document.key(self.sole()?))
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
        self.go_to_all([part]);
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
