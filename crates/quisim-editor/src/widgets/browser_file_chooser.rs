//! Asks for a file in a browser. It opens with the browser's dialog, and what is saved becomes a download.

use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, TryRecvError};

use egui::Context;
use quisim_browser::page;
use quisim_core::io::parcel::has_extension;

use crate::widgets::quick_list::Outcome;
use crate::{platform, widgets};

pub(crate) enum FileChooser {
    Open { accepted: String, answer: Option<Receiver<Option<String>>> },
    Save { name: String, extension: &'static str, asks: bool },
}

pub(crate) fn allow_system_dialogs(_: &Context, _: bool) {}

impl FileChooser {
    pub fn open(folder: Option<&Path>, extension: &'static str) -> Self {
        Self::open_any(folder, &[extension])
    }

    pub fn open_any(_: Option<&Path>, extensions: &[&'static str]) -> Self {
        Self::Open { accepted: format!(".{}", extensions.join(",.")), answer: None }
    }

    pub fn save(_: Option<&Path>, stem: &str, extension: &'static str) -> Self {
        Self::Save { name: format!("{stem}.{extension}"), extension, asks: false }
    }

    pub fn asking_for_name(mut self) -> Self {
        if let Self::Save { asks, .. } = &mut self {
            *asks = true;
        }
        self
    }

    /// Call it every frame while the outcome is [`Outcome::Open`].
    pub fn show(&mut self, ctx: &Context) -> Outcome<PathBuf> {
        match self {
            Self::Open { accepted, answer } => {
                let accepted = accepted.clone();
                let ask = || platform::spawn(ctx, async move || page::choose_file(&accepted).await);
                match answer.get_or_insert_with(ask).try_recv() {
                    Ok(Some(name)) => Outcome::Chosen(name.into()),
                    Err(TryRecvError::Empty) => wait(ctx),
                    Ok(None) | Err(TryRecvError::Disconnected) => Outcome::Dismissed,
                }
            }
            Self::Save { name, asks: false, .. } => Outcome::Chosen(name.as_str().into()),
            Self::Save { name, extension, .. } => {
                let texts = ["Save as", "The browser puts the file among its downloads.", "File name", "Download"];
                match widgets::ask_for_text(ctx, texts, name, None) {
                    Outcome::Chosen(()) if name.trim().is_empty() => Outcome::Open,
                    Outcome::Chosen(()) if has_extension(name, &[extension]) => Outcome::Chosen(name.trim().into()),
                    Outcome::Chosen(()) => Outcome::Chosen(format!("{}.{extension}", name.trim()).into()),
                    Outcome::Dismissed => Outcome::Dismissed,
                    Outcome::Open => Outcome::Open,
                }
            }
        }
    }
}

/// Offers a way out, as a browser may keep its dialog from appearing.
fn wait(ctx: &Context) -> Outcome<PathBuf> {
    let response = widgets::dialog(ctx, "Choose a file", 420.0, |ui| {
        ui.label("Choose it in the browser's dialog. If that does not appear, cancel and try again.");
        widgets::answers(ui, &["Cancel"])
    });
    if response.should_close() || response.inner.is_some() { Outcome::Dismissed } else { Outcome::Open }
}
