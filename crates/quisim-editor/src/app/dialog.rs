//! The questions that the window asks, one at a time.

use egui::Context;
use quisim_core::base::diagnostic::Diagnostic;

use super::Editor;
use super::intent::Intent;
use super::sharing::AddressForm;
use crate::command::Command;
use crate::document::edit::capitalised;
use crate::document::storage::{Orphan, Work};
use crate::panels::gallery::Gallery;
use crate::widgets;
use crate::widgets::file_chooser::FileChooser;
use crate::widgets::quick_list::{Outcome, QuickList};

pub(super) enum Dialog {
    Unsaved(Intent),
    /// The user wants to quit while a file is being written.
    Exporting,
    Open(FileChooser),
    SaveAs(FileChooser, Option<Intent>),
    SaveRun(FileChooser),
    LoadRun(FileChooser),
    /// Both the file and the editor's text have changed.
    Conflict {
        theirs: String,
        is_saving: bool,
        then: Option<Intent>,
    },
    Recover(Vec<Orphan>),
    Address(AddressForm),
    Failure(&'static str, Diagnostic),
    Gallery(Gallery),
    Commands(QuickList<Command>),
    About,
}

fn ask(ctx: &Context, title: &str, text: &str, answers: &[&str]) -> Outcome<usize> {
    let response = widgets::dialog(ctx, title, 420.0, |ui| {
        ui.label(text);
        widgets::answers(ui, answers)
    });
    if response.should_close() { Outcome::Dismissed } else { response.inner.map_or(Outcome::Open, Outcome::Chosen) }
}

/// Acts on a choice, and tells whether the dialog stays open.
fn settle<T>(outcome: Outcome<T>, act: impl FnOnce(T)) -> bool {
    match outcome {
        Outcome::Open => return true,
        Outcome::Dismissed => {}
        Outcome::Chosen(choice) => act(choice),
    }
    false
}

impl Editor {
    pub(super) fn show_dialog(&mut self, ctx: &Context) {
        let Some(mut dialog) = self.dialog.take().or_else(|| self.next_dialog.take()) else { return };
        let stays = match &mut dialog {
            Dialog::Unsaved(intent) => self.ask_about_unsaved(ctx, intent),
            Dialog::Exporting => self.ask_about_export(ctx),
            Dialog::Open(chooser) => settle(chooser.show(ctx), |path| self.carry_out(ctx, Intent::Open(path))),
            Dialog::SaveAs(chooser, then) => settle(chooser.show(ctx), |path| self.save_as(ctx, &path, then.take())),
            Dialog::SaveRun(chooser) => settle(chooser.show(ctx), |path| self.runner.save_run(&path)),
            Dialog::LoadRun(chooser) => settle(chooser.show(ctx), |path| {
                let loaded = self.runner.load_run(ctx, &mut self.session, &path);
                self.dialog = loaded.err().map(|error| Dialog::Failure("Not loaded", error));
            }),
            Dialog::Conflict { theirs, is_saving, then } => self.ask_about_conflict(ctx, theirs, *is_saving, then),
            Dialog::Recover(orphans) => self.offer_recovery(ctx, orphans),
            Dialog::Address(form) => self.show_address_form(ctx, form),
            Dialog::Failure(title, error) => {
                let text = error.to_string();
                let text = if text.starts_with("cannot ") { format!("Quisim {text}") } else { capitalised(&text) };
                settle(ask(ctx, title, &widgets::sentence(&text), &["OK"]), drop)
            }
            Dialog::Gallery(gallery) => {
                settle(gallery.show(ctx), |example| self.request(ctx, Intent::Example(example)))
            }
            Dialog::Commands(list) => settle(list.show(ctx), |command| self.perform(ctx, command)),
            Dialog::About => {
                let text =
                    "An editor for discrete-event simulation.\nFree software under the MIT or the Apache 2.0 licence.";
                settle(ask(ctx, concat!("Quisim ", env!("CARGO_PKG_VERSION")), text, &["OK"]), drop)
            }
        };
        if stays {
            self.dialog = Some(dialog);
        } else {
            ctx.request_repaint();
        }
    }

    fn ask_about_unsaved(&mut self, ctx: &Context, intent: &Intent) -> bool {
        let text = format!("{} has changes that are not saved.", self.files.name);
        settle(ask(ctx, "Save your changes?", &text, &["Save", "Cancel", "Don't save"]), |answer| match answer {
            0 => self.save(ctx, Some(intent.clone())),
            1 => {}
            _ => self.carry_out(ctx, intent.clone()),
        })
    }

    /// The question goes away when the export ends, so that the user sees how it went.
    fn ask_about_export(&mut self, ctx: &Context) -> bool {
        let Some(name) = self.runner.unfinished_file() else { return false };
        let text = format!("{name} is still being saved. If you quit now, the file stays as it was before.");
        settle(ask(ctx, "Quit during an export?", &text, &["Keep saving", "Quit anyway"]), |answer| {
            if answer == 1 {
                self.request_despite_exports(ctx, Intent::Quit);
            }
        })
    }

    fn ask_about_conflict(&mut self, ctx: &Context, theirs: &str, is_saving: bool, then: &mut Option<Intent>) -> bool {
        let text = format!(
            "Another program has changed {}. If you reload it, Undo brings your version back.",
            self.files.name
        );
        let keep = if is_saving { "Overwrite it" } else { "Keep mine" };
        settle(ask(ctx, "The file has changed", &text, &[keep, "Reload", "Save mine as…"]), |answer| match answer {
            0 | 1 => {
                self.accept_disk(theirs, answer == 1);
                if answer == 0 && is_saving {
                    self.save(ctx, then.take());
                }
            }
            _ => self.ask_where_to_save(then.take()),
        })
    }

    /// One model is recovered at a time; the others wait for the next start.
    fn offer_recovery(&mut self, ctx: &Context, orphans: &mut Vec<Orphan>) -> bool {
        let Some(orphan) = orphans.pop() else { return false };
        let what = match &orphan.work {
            Work { origin: Some(path), .. } => path.display().to_string(),
            Work { name, .. } if name.is_empty() => "a model that had no file yet".into(),
            Work { name, .. } => name.clone(),
        };
        let text = format!("Quisim ended with unsaved changes to {what}.");
        match ask(ctx, "Recover your work?", &text, &["Recover", "Later", "Discard"]) {
            Outcome::Open => orphans.push(orphan),
            Outcome::Chosen(0) => {
                self.recover(ctx, orphan);
                return false;
            }
            Outcome::Chosen(2) => orphan.discard(),
            Outcome::Chosen(_) | Outcome::Dismissed => {}
        }
        !orphans.is_empty()
    }
}

#[cfg(test)]
mod tests {
    use egui::{ViewportCommand, ViewportEvent, ViewportId};
    use egui_kittest::Harness;
    use egui_kittest::kittest::Queryable;

    use crate::{Editor, Folders, Options, Worker};

    fn commands(window: &Harness<Editor>) -> Vec<ViewportCommand> {
        window.output().viewport_output[&ViewportId::ROOT].commands.clone()
    }

    /// Tells whether the window objects.
    fn close(window: &mut Harness<Editor>) -> bool {
        window.input_mut().viewports.entry(ViewportId::ROOT).or_default().events.push(ViewportEvent::Close);
        window.step();
        let objects = commands(window).contains(&ViewportCommand::CancelClose);
        window.run_steps(3);
        objects
    }

    #[test]
    fn an_export_shows_its_progress_and_quitting_meanwhile_asks() {
        for answer in ["Keep saving", "Quit anyway"] {
            let home = tempfile::tempdir().unwrap();
            let (folders, path) = (Folders::under(home.path()), home.path().join("all.xlsx"));
            let options = Options { path: None, folders, system_dialogs: false, worker: Worker::Thread };
            let mut window = Harness::builder().build_eframe(|start| Editor::new(&start.egui_ctx, options));
            let ctx = window.ctx.clone();
            let hold = window.state_mut().runner.exports.save_slowly(&ctx, path.clone());
            window.run_steps(3);
            window.get_by_label("Saving all.xlsx");
            window.get_by_label("Row 4 of 10");
            assert!(close(&mut window));
            window.get_by_label_contains("all.xlsx is still being saved");
            window.get_by_label(answer).click();
            window.run_steps(3);
            assert_eq!(close(&mut window), answer == "Keep saving");
            assert!(!path.exists());

            drop(hold);
            while window.state().is_busy() {
                window.step();
            }
            window.run_steps(3);
            assert!(window.query_by_label_contains("still being saved").is_none());
            assert!(std::fs::read(path).unwrap().starts_with(b"PK") && !close(&mut window));
        }
    }
}
