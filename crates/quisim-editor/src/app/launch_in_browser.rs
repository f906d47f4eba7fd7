//! Puts the editor on a page, and does for it what eframe leaves undone there.

use std::path::Path;
use std::sync::Arc;
use std::sync::mpsc::Receiver;

use eframe::web_sys::HtmlCanvasElement;
use egui::{Context, DroppedFile, Event, FullOutput, Key, OutputCommand, RawInput, Ui, ViewportCommand};
use quisim_browser::page;
use quisim_core::io::parcel::Shared;
use quisim_runner::Worker;

use super::{Editor, Options};
use crate::command;
use crate::document::storage::Folders;
use crate::platform;

/// The failure is the browser's reason.
pub async fn open(canvas: HtmlCanvasElement) -> Result<(), String> {
    let start = |ctx: &Context| {
        ctx.add_plugin(Requests);
        page::on_news({
            let ctx = ctx.clone();
            move || ctx.request_repaint()
        });
        let shortcuts = command::entries().flat_map(|entry| entry.shortcuts);
        shortcuts.filter(|it| !is_for_clipboard(it.logical_key, it.modifiers.command)).for_each(|shortcut| {
            let (key, modifiers) = (shortcut.logical_key, shortcut.modifiers);
            page::claim_key(key.symbol_or_name(), modifiers.command, modifiers.shift);
        });
        let options =
            Options { path: None, folders: Folders::under(Path::new("")), system_dialogs: true, worker: Worker };
        Tab { editor: Editor::new(ctx, options), linked: None, arriving: Vec::new() }
    };
    let creator: eframe::AppCreator = Box::new(move |made| Ok(Box::new(start(&made.egui_ctx))));
    let started = eframe::WebRunner::new().start(canvas, eframe::WebOptions::default(), creator).await;
    started.map_err(|error| error.as_string().unwrap_or_else(|| format!("{error:?}")))
}

/// These reach egui as events of the clipboard too.
fn is_for_clipboard(key: Key, has_command: bool) -> bool {
    has_command && matches!(key, Key::C | Key::V | Key::X)
}

struct Tab {
    editor: Editor,
    /// The text in the page's address, until the editor has another in its place.
    linked: Option<Arc<str>>,
    /// Dropped files, while the browser reads them.
    arriving: Vec<Receiver<Vec<Arc<dyn DroppedFile + Send + Sync>>>>,
}

impl eframe::App for Tab {
    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        let link = page::take_address_link().and_then(|link| Shared::of_link(&link));
        if let Some(link) =
            page::take_own_model().map(|fragment| Shared::of_fragment(&fragment)).filter(|_| link.is_none()).or(link)
        {
            self.editor.open_link(ui.ctx(), link);
            self.linked = Some(self.editor.files.saved.clone());
        }
        self.editor.session.notice = page::take_notice().or(self.editor.session.notice.take());
        self.editor.frame(ui);
        if self.linked.take_if(|linked| !Arc::ptr_eq(linked, &self.editor.files.saved)).is_some() {
            page::forget_address_link();
        }
    }

    fn clear_color(&self, visuals: &egui::Visuals) -> [f32; 4] {
        self.editor.clear_color(visuals)
    }

    fn raw_input_hook(&mut self, ctx: &Context, input: &mut RawInput) {
        input.events.retain(
            |event| !matches!(*event, Event::Key { key, modifiers, .. } if is_for_clipboard(key, modifiers.command)),
        );
        input.events.extend(page::take_pasted().map(Event::Paste));
        let dropped = std::mem::take(&mut input.dropped_files);
        if !dropped.is_empty() {
            self.arriving.push(platform::spawn(ctx, async move || {
                for file in dropped.iter().filter_map(|file| file.web_file()) {
                    page::take_in(file).await;
                }
                dropped
            }));
        }
        self.arriving.retain(|files| files.try_recv().map(|files| input.dropped_files.extend(files)).is_err());
        self.editor.raw_input_hook(ctx, input);
    }
}

/// Hands the editor's requests of its window to the page.
struct Requests;

impl egui::Plugin for Requests {
    fn debug_name(&self) -> &'static str {
        "requests of the page"
    }

    fn output_hook(&mut self, _: &Context, output: &mut FullOutput) {
        for command in output.viewport_output.values_mut().flat_map(|viewport| viewport.commands.drain(..)) {
            match command {
                ViewportCommand::Title(title) => page::set_title(&title),
                ViewportCommand::Fullscreen(is_on) => page::set_full_screen(is_on),
                ViewportCommand::RequestPaste => page::request_paste(),
                _ => {}
            }
        }
        for command in std::mem::take(&mut output.platform_output.commands) {
            if let OutputCommand::CopyText(text) = command {
                page::copy(&text);
            }
        }
    }
}
