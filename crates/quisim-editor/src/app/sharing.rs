//! Links to a model, and the model as one page.

use egui::{Context, Event};
use quisim_core::Diagnostic;
use quisim_core::base::wording::listed;
use quisim_core::io::parcel::{Address, Shared};

use super::Editor;
use super::dialog::Dialog;
use super::intent::Intent;
use crate::document::edit::capitalised;
use crate::widgets::quick_list::Outcome;
use crate::{platform, widgets};

/// Some mail programs and course systems cut a longer link.
const LONG_LINK: usize = 2_000;
const MOST_FILES_NAMED: usize = 4;

pub(super) struct AddressForm {
    text: String,
    problem: Option<String>,
    /// Whether the link that is waiting for the address, if one is, presents.
    then_link: Option<bool>,
}

impl Editor {
    fn shared(&self, presents: bool) -> Result<Shared, Diagnostic> {
        Ok(Shared { parcel: self.session.document.draft().parcel(&self.files.name)?, presents })
    }

    pub(super) fn copy_link(&mut self, ctx: &Context, presents: bool) {
        let Ok(address) = platform::own_address().unwrap_or_else(|| self.settings.link_address.clone()).parse() else {
            return self.ask_for_address(Some(presents));
        };
        match self.shared(presents).and_then(|shared| Ok((shared.link(&address)?, shared))) {
            Ok((link, shared)) => {
                self.session.notice = Some(copied(&shared, link.len()));
                ctx.copy_text(link);
            }
            Err(error) => self.dialog = Some(Dialog::Failure("No link", error)),
        }
    }

    pub(super) fn ask_for_address(&mut self, then_link: Option<bool>) {
        let text = self.settings.link_address.clone();
        self.dialog = Some(Dialog::Address(AddressForm { text, problem: None, then_link }));
    }

    /// Tells whether it stays open.
    pub(super) fn show_address_form(&mut self, ctx: &Context, form: &mut AddressForm) -> bool {
        let explanation = "A link opens the model in Quisim for the browser. Where is that published? \
                           The model travels in the link itself, and is sent to no server.";
        let verb = if form.then_link.is_some() { "Copy link" } else { "OK" };
        let texts = ["Address for links", explanation, "https://example.org/quisim/", verb];
        match widgets::ask_for_text(ctx, texts, &mut form.text, form.problem.as_deref()) {
            Outcome::Open => return true,
            Outcome::Dismissed => return false,
            Outcome::Chosen(()) => {}
        }
        match form.text.parse::<Address>() {
            Ok(address) => {
                self.settings.link_address = address.as_str().to_owned();
                form.then_link.into_iter().for_each(|presents| self.copy_link(ctx, presents));
                false
            }
            Err(error) => {
                form.problem = Some(widgets::sentence(&capitalised(&error.to_string())));
                true
            }
        }
    }

    pub(super) fn download_single_page(&mut self) {
        match self.shared(false) {
            #[cfg(target_family = "wasm")]
            Ok(shared) => {
                let name = format!("{}.html", self.files.stem());
                quisim_browser::page::download_single_page(&name, &shared.fragment());
                self.session.notice =
                    Some(format!("Saved {name}, which has the editor and the model and works offline."));
            }
            #[cfg(not(target_family = "wasm"))]
            Ok(_) => {}
            Err(error) => self.dialog = Some(Dialog::Failure("Not saved", error)),
        }
    }

    /// A field keeps what is pasted into it.
    pub(super) fn take_pasted_link(&mut self, ctx: &Context) {
        let (is_typing, mut link) = (ctx.text_edit_focused(), None);
        ctx.input_mut(|input| {
            input.events.retain(|event| match event {
                Event::Paste(text) if !is_typing && link.is_none() => {
                    link = Shared::of_link(text);
                    link.is_none()
                }
                _ => true,
            });
        });
        link.into_iter().for_each(|link| self.open_link(ctx, link));
    }

    pub(super) fn open_link(&mut self, ctx: &Context, link: Result<Shared, Diagnostic>) {
        self.next_dialog = self.dialog.take().or(self.next_dialog.take());
        match link {
            Ok(shared) => self.request(ctx, Intent::Link(shared)),
            Err(error) => self.dialog = Some(Dialog::Failure("Not opened", error)),
        }
    }
}

/// It names the files, as they go along whole.
fn copied(shared: &Shared, length: usize) -> String {
    let files = &shared.parcel.files;
    let names = Vec::from_iter(files.keys().map(String::as_str));
    let names = if names.is_empty() { String::new() } else { format!(", with all of {}", named_or_counted(&names)) };
    let caution = if length > LONG_LINK { " Some mail and chat programs cut a link this long." } else { "" };
    format!("The link is copied{names}.{caution}")
}

pub(super) fn named_or_counted(files: &[&str]) -> String {
    if files.len() > MOST_FILES_NAMED { format!("the model's {} files", files.len()) } else { listed(files) }
}
