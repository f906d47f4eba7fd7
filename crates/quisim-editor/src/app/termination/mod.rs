//! macOS ends a program without asking its window: at Cmd+Q, at Quit in the menu bar or the Dock, and at logging out.
//! Where work would be lost, that becomes a request to close the window, which asks first.

#[cfg(target_os = "macos")]
mod app_kit;

use egui::{Context, Id, ViewportCommand};

#[cfg(target_os = "macos")]
pub(super) use self::app_kit::intercept;
use super::Editor;

fn id() -> Id {
    Id::unique("work at stake")
}

impl Editor {
    /// The system wants its answer between frames, when the editor is out of reach.
    pub(super) fn prepare_for_termination(&self, ctx: &Context) {
        let is_at_stake = self.files.is_unsaved(&self.session) || self.runner.unfinished_file().is_some();
        ctx.data_mut(|data| data.insert_temp(id(), is_at_stake));
    }
}

/// Whether the program may end at once. Otherwise the window takes over, and a logout is called off.
fn request(ctx: &Context) -> bool {
    let is_at_stake = ctx.data(|data| data.get_temp(id())).unwrap_or(false);
    if is_at_stake {
        for command in [ViewportCommand::Minimized(false), ViewportCommand::Focus, ViewportCommand::Close] {
            ctx.send_viewport_cmd(command);
        }
    }
    !is_at_stake
}

#[cfg(test)]
mod tests {
    use egui::ViewportId;
    use egui_kittest::Harness;

    use super::*;
    use crate::{Folders, Options, Worker};

    #[test]
    fn the_system_may_end_the_program_only_while_nothing_is_unsaved() {
        let home = tempfile::tempdir().unwrap();
        let folders = Folders::under(home.path());
        let options = Options { path: None, folders, system_dialogs: false, worker: Worker::Thread };
        let mut window = Harness::builder().build_eframe(|start| Editor::new(&start.egui_ctx, options));
        assert!(request(&window.ctx));

        window.state_mut().session.document.replace_text("Queue {}");
        window.step();
        assert!(!request(&window.ctx));
        window.step();
        assert!(window.output().viewport_output[&ViewportId::ROOT].commands.contains(&ViewportCommand::Close));
    }
}
