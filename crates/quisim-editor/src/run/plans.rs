//! Reads the model's floor plans aside, as a large one takes a second.

use std::sync::Arc;
use std::sync::mpsc::{Receiver, TryRecvError};
use std::time::SystemTime;

use egui::Context;
use quisim_core::io::folder::Folder;
use quisim_core::model::Draft;
use quisim_picture::scene::Plans;

use crate::platform;

#[derive(Default)]
pub(super) struct PlanFiles {
    pub plans: Arc<Plans>,
    /// What has been read, or is being read. `None` if that is to be done again.
    source: Option<(Folder, Vec<Arc<str>>)>,
    /// When each of those files had last been changed.
    stamps: Vec<Option<SystemTime>>,
    loading: Option<Receiver<Plans>>,
}

impl PlanFiles {
    pub fn is_loading(&self) -> bool {
        self.loading.is_some()
    }

    pub fn check_files(&mut self) {
        if self.stamps != self.stamps_now() {
            self.source = None;
        }
    }

    fn stamps_now(&self) -> Vec<Option<SystemTime>> {
        let stamp = |folder: &Folder, name: &str| folder.locate(name).ok()?.on_disk()?.metadata().ok()?.modified().ok();
        self.source.iter().flat_map(|(folder, names)| names.iter().map(move |name| stamp(folder, name))).collect()
    }

    pub fn update(&mut self, ctx: &Context, draft: &Arc<Draft>) {
        match self.loading.as_ref().map(Receiver::try_recv) {
            Some(Err(TryRecvError::Empty)) => return,
            Some(loaded) => (self.plans, self.loading) = (Arc::new(loaded.unwrap_or_default()), None),
            None => {}
        }
        let (folder, names) = (draft.folder.clone(), Plans::names(&draft.diagram));
        let has_any = !names.is_empty();
        if self.source.replace((folder, names)) != self.source && has_any {
            let draft = draft.clone();
            let loading = platform::spawn(ctx, async move || Plans::read(&draft));
            (self.loading, self.stamps) = (Some(loading), self.stamps_now());
        }
    }
}
