//! The menu bar and the canvas's context menu.

use egui::{Align2, Button, MenuBar, RichText, ScrollArea, TextStyle, Ui};

use super::Editor;
use super::centre::Centre;
use super::intent::Intent;
use crate::command::{self, CanvasCommand, Command, Entry, MENUS, RunCommand};
use crate::platform::IS_BROWSER;
use crate::widgets::tick;

impl Editor {
    pub(super) fn menu_bar(&mut self, ui: &mut Ui) {
        MenuBar::new().ui(ui, |ui| {
            ui.spacing_mut().button_padding.x = 8.0;
            ui.spacing_mut().item_spacing.x = 2.0;
            for menu in MENUS {
                ui.menu_button(menu.title, |ui| {
                    let height = ui.ctx().content_rect().height() - 56.0;
                    let list = ScrollArea::vertical().min_scrolled_height(height).max_height(height);
                    list.show(ui, |ui| self.sections(ui, menu.sections));
                });
            }
            let mark = if self.files.is_unsaved(&self.session) { "  •  not saved" } else { "" };
            let (font, ink) = (TextStyle::Body.resolve(ui.style()), ui.visuals().weak_text_color());
            let name = ui.painter().layout_no_wrap(format!("{}{mark}", self.files.name), font, ink);
            let centred = Align2::CENTER_CENTER.anchor_size(ui.max_rect().center(), name.size());
            ui.painter().galley(centred.min.max(egui::pos2(ui.cursor().left() + 20.0, 0.0)), name, ink);
            self.view_buttons(ui);
        });
    }

    fn sections(&mut self, ui: &mut Ui, sections: &[&[Entry]]) {
        ui.spacing_mut().item_spacing.y = 1.0;
        ui.set_min_width(230.0);
        for (index, section) in sections.iter().filter(|section| section.iter().any(Entry::is_offered)).enumerate() {
            if index > 0 {
                ui.separator();
            }
            for entry in section.iter().filter(|entry| entry.is_offered()) {
                self.item(ui, entry);
                match entry.command {
                    Command::Open if !IS_BROWSER => self.recent_files(ui),
                    Command::Gallery => self.examples(ui),
                    _ => {}
                }
            }
        }
    }

    fn item(&mut self, ui: &mut Ui, entry: &Entry) {
        let button =
            Button::new((tick(self.is_on(entry.command)), entry.label)).shortcut_text(entry.shortcut_text(ui.ctx()));
        if ui.add_enabled(self.can(entry.command), button).accessible_name(entry.label).clicked() {
            self.commands.push(entry.command);
        }
    }

    fn recent_files(&mut self, ui: &mut Ui) {
        ui.add_enabled_ui(!self.settings.recent.is_empty(), |ui| {
            ui.menu_button((tick(false), "Open recent"), |ui| {
                for path in self.settings.recent.clone() {
                    let name = path.file_name().unwrap_or_default().display().to_string();
                    let folder = RichText::new(path.parent().unwrap_or(&path).display().to_string()).small().weak();
                    if ui.add(Button::new(&name).right_text(folder)).accessible_name(name).clicked() {
                        self.request(ui.ctx(), Intent::Open(path));
                    }
                }
            })
            .response
            .accessible_name("Open recent");
        });
    }

    fn examples(&mut self, ui: &mut Ui) {
        ui.separator();
        for (section, examples) in quisim_examples::sections() {
            let menu = ui.menu_button((tick(false), section), |ui| {
                ui.spacing_mut().item_spacing.y = 1.0;
                for example in examples {
                    if ui.button(example.title()).on_hover_text(example.summary()).clicked() {
                        self.request(ui.ctx(), Intent::Example(example));
                    }
                }
            });
            menu.response.accessible_name(section);
        }
    }

    pub(super) fn context_menu(&mut self, ui: &mut Ui) {
        use CanvasCommand::*;
        ui.spacing_mut().item_spacing.y = 1.0;
        ui.set_min_width(210.0);
        let has_selection = self.session.selected().next().is_some();
        let belongs = |command| match command {
            Command::Canvas(AddBlock | Paste | SelectAll | LayOut | Fit | Leave) => !has_selection,
            Command::Canvas(MakeSubmodel | Enter | Unpack | MakeGroup | ToggleCollapsed) => true,
            Command::Canvas(Cut | Copy | Duplicate | Delete | Connect | ToggleSockets | Align(_) | Distribute(_)) => {
                true
            }
            _ => matches!(command, Command::Rename | Command::Run(RunCommand::ToggleBreakpoint)),
        };
        let entries: Vec<_> =
            command::entries().filter(|entry| belongs(entry.command) && self.can(entry.command)).collect();
        self.runner.results_menu(ui, &self.session);
        entries.into_iter().for_each(|entry| self.item(ui, entry));
        if crate::scene::pin_menu(ui, &mut self.session) && self.centre == Centre::Canvas {
            self.session.notice = Some("It is pinned beside the scene. V shows that, and F11 presents.".to_owned());
        }
    }

    /// The arranging commands as buttons, for an instance or a selection of several blocks.
    pub(super) fn arrange_buttons(&mut self, ui: &mut Ui) {
        use CanvasCommand::*;
        let has_several = self.session.sole().is_none();
        let arranges = |command| match command {
            Command::Canvas(Align(_) | Distribute(_) | MakeSubmodel | MakeGroup) => has_several,
            _ => matches!(command, Command::Canvas(Enter | Unpack)),
        };
        ui.horizontal_wrapped(|ui| {
            for entry in command::entries().filter(|entry| arranges(entry.command)) {
                if self.can(entry.command) && ui.button(entry.label).clicked() {
                    self.commands.push(entry.command);
                }
            }
        });
    }
}
