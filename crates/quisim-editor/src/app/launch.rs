//! Opens the real window.

use std::io::{IsTerminal, stderr};
use std::panic::{self, AssertUnwindSafe};
use std::path::PathBuf;

use quisim_core::io::files;
use quisim_runner::Worker;

use crate::app::{Editor, Options};
use crate::document::storage::{Folders, Orphan};

/// Shows a model, or else the M/M/1 example, until the user quits. The failure is a sentence for the terminal.
/// Every model may read the `readable` folders. With `worker_arguments` this same program must call [`crate::serve_worker`].
pub fn open(path: Option<PathBuf>, readable: Vec<PathBuf>, worker_arguments: Vec<String>) -> Result<(), String> {
    // After a start from a file manager nobody would see the failure, so there a window tells it.
    let has_terminal = stderr().is_terminal();
    if let Some(path) = path.as_ref().filter(|_| has_terminal) {
        files::read_model(path).map_err(|error| error.to_string())?;
    }
    let folders = Folders::of_user();
    let worker = Worker::ThisProgram { arguments: worker_arguments };
    let options = Options { path, folders: folders.clone(), system_dialogs: true, worker };
    let viewport = egui::ViewportBuilder::default()
        .with_app_id("quisim")
        .with_inner_size(crate::app::WINDOW_SIZE)
        .with_min_inner_size([720.0, 480.0])
        .with_icon(eframe::icon_data::from_png_bytes(quisim_assets::ICON_PNG).unwrap_or_default());
    let window = eframe::NativeOptions { viewport, ..Default::default() };
    let start = |ctx: &egui::Context| {
        #[cfg(target_os = "macos")]
        super::termination::intercept(ctx);
        let mut editor = Editor::new(ctx, options);
        editor.allow_reading(readable);
        editor
    };
    let run = || eframe::run_native("Quisim", window, Box::new(|made| Ok(Box::new(start(&made.egui_ctx)))));
    match panic::catch_unwind(AssertUnwindSafe(run)) {
        Ok(Ok(())) => Ok(()),
        Ok(Err(eframe::Error::WinitEventLoop(_))) => {
            Err("there is no display to open a window on; `quisim run MODEL` runs a model without one".into())
        }
        Ok(Err(error)) => {
            let message = format!("cannot open a window: {error}; `quisim run MODEL` runs a model without one");
            if !has_terminal {
                alert(&format!("Quisim {message}."));
            }
            Err(message)
        }
        Err(_) => {
            let message = last_words(&folders);
            alert(&message);
            Err(message)
        }
    }
}

fn alert(message: &str) {
    rfd::MessageDialog::new().set_level(rfd::MessageLevel::Error).set_title("Quisim").set_description(message).show();
}

fn last_words(folders: &Folders) -> String {
    let copies: Vec<_> =
        Orphan::find_all(&folders.recovery).iter().map(|orphan| orphan.path().display().to_string()).collect();
    match copies.as_slice() {
        [] => "Quisim has stopped because of a fault of its own.".into(),
        _ => format!(
            "Quisim has stopped because of a fault of its own. Your unsaved work is in {} and is offered at the next start.",
            copies.join(" and ")
        ),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::document::storage::{Recovery, Work};

    #[test]
    fn after_a_panic_the_user_learns_where_the_work_is() {
        let home = tempfile::tempdir().unwrap();
        let folders = Folders::under(home.path());
        let crash = panic::catch_unwind(|| {
            let mut recovery = Recovery::start(&folders.recovery, || ()).unwrap();
            recovery.keep(Some(Work { text: "Queue {}".into(), ..Work::default() }));
            assert!(Orphan::find_all(&folders.recovery).is_empty());
            panic::resume_unwind(Box::new("fault"));
        });
        assert!(crash.unwrap_err().is::<&str>());
        let path = Orphan::find_all(&folders.recovery)[0].path();
        assert_eq!(std::fs::read_to_string(&path).unwrap(), "Queue {}");
        assert!(last_words(&folders).contains(path.to_str().unwrap()));
    }
}
