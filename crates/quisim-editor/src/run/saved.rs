//! Saving the run, and loading saved ones for the history functions to read.

use std::path::Path;
use std::sync::Arc;

use egui::Context;
use quisim_core::Diagnostic;
use quisim_core::experiment::State;
use quisim_core::results::saved_run::SavedRun;
use quisim_runner::message::Order;

use super::Runner;
use crate::document::session::Session;

impl Runner {
    pub fn can_save_run(&self) -> bool {
        self.run
            .as_ref()
            .is_some_and(|run| run.is_usable() && matches!(run.state(), State::Finished | State::BetweenRuns))
    }

    pub fn save_run(&mut self, path: &Path) {
        self.order(Order::SaveRun(path.into()));
    }

    /// What would not get saved if the program ended now.
    pub fn unfinished_file(&self) -> Option<&str> {
        self.exports.unfinished().or_else(|| self.run.as_ref()?.unfinished_file())
    }

    /// What the worker has to say to the user.
    pub fn take_notice(&mut self) -> Option<String> {
        self.run.as_mut()?.notice.take()
    }

    pub fn has_saved_runs(&self) -> bool {
        !self.saved_runs.is_empty()
    }

    /// The run gets the name of its file. Results that were there are made again.
    pub fn load_run(&mut self, ctx: &Context, session: &mut Session, path: &Path) -> Result<(), Diagnostic> {
        let (name, run) = (path.file_stem().unwrap_or_default().to_string_lossy(), SavedRun::read(path)?);
        self.saved_runs.retain(|(other, _)| *other != name);
        self.saved_runs.push((name.to_string(), Arc::new(run)));
        self.set_reseed(ctx, session, self.reseed);
        let names: Vec<String> = self.saved_runs.iter().map(|(name, _)| format!("{name:?}")).collect();
        session.notice =
            Some(format!("Code can now read {}, as in HISTORY(\"id\", TIME, {name:?}).", names.join(", ")));
        Ok(())
    }

    pub fn forget_saved_runs(&mut self, ctx: &Context, session: &mut Session) {
        self.saved_runs.clear();
        self.set_reseed(ctx, session, self.reseed);
    }
}
