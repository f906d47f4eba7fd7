//! The model being edited. Its text is the whole truth; everything else here is derived from it or remembers it.

pub(crate) mod edit;
pub(crate) mod formula;
mod history;
mod keys;
pub(crate) mod session;
pub(crate) mod storage;

use std::collections::HashMap;
use std::sync::Arc;

pub(crate) use history::{Gesture, difference};
use history::{History, Version};
pub(crate) use keys::Key;
use quisim_core::base::diagnostic::Splice;
use quisim_core::graph::{Attributes, Diagram};
use quisim_core::io::folder::Folder;
use quisim_core::lang::{self, Item};
use quisim_core::model::Draft;

/// A block or a link, by its index in the present diagram.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Part {
    Block(usize),
    Link(usize),
}

pub(crate) struct Document {
    draft: Arc<Draft>,
    /// A key for each item of the syntax tree.
    keys: Arc<[Key]>,
    parts: HashMap<Key, Part>,
    history: History,
}

impl Document {
    pub fn new(text: &str) -> Self {
        let mut document =
            Self { draft: Arc::default(), keys: [].into(), parts: HashMap::new(), history: History::default() };
        let draft = Draft::new(text);
        let keys = draft.syntax.items.iter().map(|_| Key::fresh()).collect();
        document.adopt(draft, keys);
        document
    }

    /// Says where the model's file is, and reads the files that it names again.
    pub fn set_folder(&mut self, folder: Folder) {
        let names_files = self.diagram().blocks.iter().any(|block| !block.text("file").is_empty());
        if names_files {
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

    pub fn diagram(&self) -> &Diagram {
        &self.draft.diagram
    }

    pub fn item(&self, part: Part) -> &Item {
        &self.draft.syntax.items[self.item_index(part)]
    }

    pub fn key(&self, part: Part) -> Key {
        self.keys[self.item_index(part)]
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

    pub fn parts(&self) -> impl Iterator<Item = Part> + use<> {
        let diagram = self.diagram();
        (0..diagram.blocks.len()).map(Part::Block).chain((0..diagram.links.len()).map(Part::Link))
    }

    pub fn part_at(&self, offset: usize) -> Option<Part> {
        self.part(self.keys[self.draft.syntax.item_at(offset)?])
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
        self.parts = self.parts().map(|part| (self.key(part), part)).collect();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn keys(document: &Document) -> Vec<Key> {
        document.parts().map(|part| document.key(part)).collect()
    }

    #[test]
    fn nameless_twins_keep_their_keys() {
        let mut document = Document::new("Queue {}\nQueue {}\n");
        let before = keys(&document);
        document.replace_text("Queue { x: 1 }\nQueue {}\n");
        assert_eq!(keys(&document), before);
        document.edit(&lang::remove_items(document.text(), [document.item(Part::Block(0))]));
        assert_eq!(keys(&document), before[1..]);
        document.undo();
        assert_eq!(keys(&document), before);
    }

    #[test]
    fn keys_follow_ids_through_a_rewrite() {
        let mut document = Document::new("Queue { id: a }\nLeave { id: b }");
        let before = keys(&document);
        document.replace_text("Leave { id: b; x: 1 }\nQueue { id: a; x: 2 }");
        assert_eq!(keys(&document), [before[1], before[0]]);
    }

    #[test]
    fn a_gesture_undoes_and_cancels_as_one() {
        let mut document = Document::new("// é");
        let typing = document.begin_gesture();
        document.replace_text("// è");
        document.begin_gesture();
        document.resume(typing);
        document.replace_text("// èa");
        document.undo();
        assert_eq!(document.text(), "// é");
        document.redo();
        assert_eq!(document.text(), "// èa");

        let regretted = document.begin_gesture();
        document.replace_text("");
        document.cancel(regretted);
        assert_eq!((document.text(), document.can_redo()), ("// èa", false));
    }
}
