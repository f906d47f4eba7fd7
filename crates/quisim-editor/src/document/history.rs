//! Undo and redo. A step keeps only the stretch of text that its gesture changed.

use std::sync::Arc;

use quisim_core::base::diagnostic::Splice;
use quisim_core::lang;

use super::keys::Key;

/// Names the edits that undo together.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Gesture(u64);

pub(super) struct Version {
    pub text: String,
    pub keys: Arc<[Key]>,
}

/// The way from one version to its neighbour.
struct Step {
    /// The gesture is `None` once the step has been undone, so that nothing joins it any more.
    gesture: Option<Gesture>,
    splice: Splice,
    keys: Arc<[Key]>,
}

impl Step {
    fn take(self, text: &str) -> Version {
        Version { text: lang::apply(text, &[self.splice]), keys: self.keys }
    }
}

#[derive(Default)]
pub(super) struct History {
    past: Vec<Step>,
    future: Vec<Step>,
    gesture: Gesture,
    begun: u64,
}

impl History {
    pub fn begin(&mut self) -> Gesture {
        self.begun += 1;
        self.gesture = Gesture(self.begun);
        self.gesture
    }

    pub fn resume(&mut self, gesture: Gesture) {
        self.gesture = gesture;
    }

    pub fn record(&mut self, text: &str, keys: &Arc<[Key]>, edited: &str) {
        let start =
            self.cancel(self.gesture, text).unwrap_or_else(|| Version { text: text.into(), keys: keys.clone() });
        self.future.clear();
        self.past.push(Step { gesture: Some(self.gesture), splice: difference(edited, &start.text), keys: start.keys });
    }

    pub fn cancel(&mut self, gesture: Gesture, text: &str) -> Option<Version> {
        Some(self.past.pop_if(|step| step.gesture == Some(gesture))?.take(text))
    }

    pub fn can_undo(&self) -> bool {
        !self.past.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.future.is_empty()
    }

    pub fn undo(&mut self, text: &str, keys: &Arc<[Key]>) -> Option<Version> {
        travel(&mut self.past, &mut self.future, text, keys)
    }

    pub fn redo(&mut self, text: &str, keys: &Arc<[Key]>) -> Option<Version> {
        travel(&mut self.future, &mut self.past, text, keys)
    }
}

fn travel(from: &mut Vec<Step>, to: &mut Vec<Step>, text: &str, keys: &Arc<[Key]>) -> Option<Version> {
    let version = from.pop()?.take(text);
    to.push(Step { gesture: None, splice: difference(&version.text, text), keys: keys.clone() });
    Some(version)
}

/// The shortest single splice that turns `old` into `new`.
pub(crate) fn difference(old: &str, new: &str) -> Splice {
    let same = |(a, b): &(u8, u8)| a == b;
    let start = old.floor_char_boundary(old.bytes().zip(new.bytes()).take_while(same).count());
    let tail = old[start..].bytes().rev().zip(new[start..].bytes().rev()).take_while(same).count();
    let end = old.ceil_char_boundary(old.len() - tail);
    Splice { span: start..end, text: new[start..new.len() - (old.len() - end)].to_owned() }
}
