//! The model being edited. Its text is the whole truth; everything else here is derived from it or remembers it.

pub(crate) mod edit;
pub(crate) mod formula;
mod history;
mod keys;
pub(crate) mod session;
pub(crate) mod storage;

use quisim_core::graph::Level;
use std::collections::HashMap;
use std::sync::Arc;

pub(crate) use history::{Gesture, difference};
use history::{History, Version};
pub(crate) use keys::Key;
use quisim_core::base::diagnostic::Splice;
use quisim_core::graph::Diagram;
use quisim_core::io::folder::Folder;
use quisim_core::lang::{self, Item};
use quisim_core::model::Draft;

/// A block or a link, by its index in the diagram of the level that is shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Part {
    Block(usize),
    Link(usize),
}

pub(crate) struct Document {
    draft: Arc<Draft>,
    /// A key for each item of the syntax tree.
    keys: Arc<[Key]>,
    /// One for each block of the whole diagram.
    block_keys: Vec<Key>,
    blocks: HashMap<Key, usize>,
    /// The instance that the user has entered. While an error hides it, the top level is shown.
    entered: Option<Key>,
    level: Arc<Level>,
    parts: HashMap<Key, Part>,
    history: History,
}

impl Document {
    pub fn new(text: &str) -> Self {
        let (draft, keys, block_keys, blocks, entered, level, parts, history) = Default::default();
        let mut document = Self { draft, keys, block_keys, blocks, entered, level, parts, history };
        let draft = Draft::new(text);
        let keys = draft.syntax.items.iter().map(|_| Key::fresh()).collect();
        document.adopt(draft, keys);
        document
    }

    /// Says where the model's file is, and reads the files that it names again.
    pub fn set_folder(&mut self, folder: Folder) {
        if self.draft.file_names().next().is_some() {
            self.adopt(Draft::in_folder(self.text(), &folder), self.keys.clone());
        } else if self.draft.folder != folder {
            Arc::make_mut(&mut self.draft).folder = folder;
        }
    }

    /// A new `Arc` after every change.
    pub fn draft(&self) -> &Arc<Draft> {
        &self.draft
    }

    pub fn text(&self) -> &str {
        &self.draft.text
    }

    /// A new `Arc` after every change, and for another level.
    pub fn level(&self) -> &Arc<Level> {
        &self.level
    }

    /// That of the level. Runs and their results refer to the whole diagram, which is the draft's.
    pub fn diagram(&self) -> &Diagram {
        &self.level.diagram
    }

    /// Shows the inside of an instance of the whole diagram, or the top level.
    pub fn enter(&mut self, instance: Option<usize>) {
        self.entered = instance.map(|instance| self.block_keys[instance]);
        if instance != self.level.scope {
            self.show_level();
        }
    }

    pub fn whole_key(&self, block: usize) -> Key {
        self.block_keys[block]
    }

    pub fn whole_block(&self, key: Key) -> Option<usize> {
        self.blocks.get(&key).copied()
    }

    pub fn item(&self, part: Part) -> &Item {
        &self.draft.syntax.items[self.item_index(part)]
    }

    pub fn key(&self, part: Part) -> Key {
        match part {
            Part::Block(block) => self.block_keys[self.level.blocks[block]],
            Part::Link(_) => self.key_in(self.level.scope, self.item_index(part)),
        }
    }

    fn key_in(&self, scope: Option<usize>, item: usize) -> Key {
        scope.map_or(self.keys[item], |scope| self.keys[item].within(self.block_keys[scope]))
    }

    pub fn part(&self, key: Key) -> Option<Part> {
        self.parts.get(&key).copied()
    }

    pub fn block(&self, key: Key) -> Option<usize> {
        match self.part(key)? {
            Part::Block(block) => Some(block),
            Part::Link(_) => None,
        }
    }

    /// Those that the canvas draws.
    pub fn parts(&self) -> impl Iterator<Item = Part> + use<> {
        let diagram = self.level.diagram.clone();
        let links = (0..diagram.links.len()).map(Part::Link);
        (0..diagram.blocks.len())
            .filter(move |&block| diagram.blocks[block].is_on_canvas())
            .map(Part::Block)
            .chain(links)
    }

    /// `None` for a place in an item of another level.
    pub fn part_at(&self, offset: usize) -> Option<Part> {
        let item = self
            .draft
            .syntax
            .item_at(offset)
            .filter(|&item| self.draft.syntax.items[item].parent == self.level.definition())?;
        self.part(self.key_in(self.level.scope, item))
    }

    /// The edit that adds items at the end of the level.
    pub fn appending(&self, items: &str) -> Splice {
        lang::insert_into(self.text(), &self.draft.syntax, self.level.definition(), items)
    }

    fn item_index(&self, part: Part) -> usize {
        match part {
            Part::Block(block) => self.diagram().blocks[block].item,
            Part::Link(link) => self.diagram().links[link].item,
        }
    }

    /// The edits from here to the next call undo as one.
    pub fn begin_gesture(&mut self) -> Gesture {
        self.history.begin()
    }

    /// Lets further edits join a gesture that takes several frames, such as typing.
    pub fn resume(&mut self, gesture: Gesture) {
        self.history.resume(gesture);
    }

    /// Takes back a gesture for good, if nothing has been done since.
    pub fn cancel(&mut self, gesture: Gesture) {
        let earlier = self.history.cancel(gesture, &self.draft.text);
        self.restore(earlier);
    }

    pub fn edit(&mut self, splices: &[Splice]) {
        let text = lang::apply(self.text(), splices);
        if text != self.text() {
            self.history.record(&self.draft.text, &self.keys, &text);
            let draft = Draft::in_folder(&text, &self.draft.folder);
            let keys = keys::carry_over(&self.draft, &self.keys, splices, &draft);
            self.adopt(draft, keys);
        }
    }

    pub fn replace_text(&mut self, text: &str) {
        self.edit(&[difference(self.text(), text)]);
    }

    pub fn can_undo(&self) -> bool {
        self.history.can_undo()
    }

    pub fn can_redo(&self) -> bool {
        self.history.can_redo()
    }

    pub fn undo(&mut self) {
        let earlier = self.history.undo(&self.draft.text, &self.keys);
        self.restore(earlier);
    }

    pub fn redo(&mut self) {
        let later = self.history.redo(&self.draft.text, &self.keys);
        self.restore(later);
    }

    fn restore(&mut self, version: Option<Version>) {
        if let Some(Version { text, keys }) = version {
            self.adopt(Draft::in_folder(&text, &self.draft.folder), keys);
        }
    }

    fn adopt(&mut self, draft: Draft, keys: Arc<[Key]>) {
        self.draft = Arc::new(draft);
        self.keys = keys;
        self.block_keys.clear();
        for block in &self.draft.diagram.blocks {
            let key = self.key_in(block.scope, block.item);
            self.block_keys.push(key);
        }
        self.blocks = self.block_keys.iter().enumerate().map(|(block, &key)| (key, block)).collect();
        self.show_level();
    }

    fn show_level(&mut self) {
        let whole = &self.draft.diagram;
        let scope =
            self.entered.and_then(|key| self.whole_block(key)).filter(|&block| whole.blocks[block].instance.is_some());
        self.level = Arc::new(Level::of(whole, scope));
        let blocks = (0..self.diagram().blocks.len()).map(Part::Block);
        self.parts = blocks.chain(self.parts()).map(|part| (self.key(part), part)).collect();
    }
}
