//! Each tab has a record in the browser's database. The page has found the orphans among them before the editor starts.

use std::io;
use std::path::Path;

use quisim_browser::page::{self, LeftCopy};
use quisim_core::Diagnostic;

use super::Work;

pub(crate) struct Recovery {
    kept: Option<Work>,
}

impl Recovery {
    pub fn start(_: &Path, _: impl Fn()) -> io::Result<Self> {
        Ok(Self { kept: None })
    }

    /// Goes on with an orphan's copy, so that at no moment there is none.
    pub fn adopt(orphan: Orphan, _: impl Fn()) -> Self {
        orphan.copy.adopt();
        Self { kept: Some(orphan.work) }
    }

    /// Why the latest copy that failed, since the last call, could not be written.
    pub fn failure(&self) -> Option<Diagnostic> {
        page::take_copy_failure().map(Diagnostic::error)
    }

    /// `work` is `None` while nothing is unsaved.
    pub fn keep(&mut self, work: Option<Work>) {
        match &work {
            _ if work == self.kept => return,
            Some(work) => page::keep_copy(&work.text, work.new_belongings(self.kept.as_ref())),
            None => page::drop_copy(),
        }
        self.kept = work;
    }
}

pub(crate) struct Orphan {
    pub work: Work,
    copy: LeftCopy,
}

impl Orphan {
    pub fn find_all(_: &Path) -> Vec<Self> {
        let orphan = |copy: LeftCopy| Self { work: Work::restored(copy.text(), None, &copy.belongings()), copy };
        page::left_copies().into_iter().map(orphan).collect()
    }

    pub fn discard(self) {
        self.copy.discard();
    }
}
