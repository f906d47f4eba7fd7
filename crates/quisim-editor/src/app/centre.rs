//! The middle of the window: the canvas, the scene, or both.

use egui::Id;
use egui::{Align, Layout, Panel, Ui};

use super::Editor;
use super::panels::InspectorTab;
use crate::canvas;
use crate::command::CanvasCommand;
use crate::command::Command;
use crate::widgets::{self, style};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Centre {
    Canvas,
    Scene,
    Both,
}

impl Editor {
    /// Whether the commands for zooming and deleting mean the scene.
    pub(super) fn is_scene_in_charge(&self) -> bool {
        self.centre == Centre::Scene || self.centre == Centre::Both && self.scene.has_focus
    }

    /// At the right end of the menu bar.
    pub(super) fn view_buttons(&mut self, ui: &mut Ui) {
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            if ui.button("Present").on_hover_text("Fills the screen.    F11").clicked() {
                self.commands.push(Command::Present);
            }
            ui.add_space(8.0);
            for (centre, name) in [(Centre::Both, "Both"), (Centre::Scene, "Scene"), (Centre::Canvas, "Canvas")] {
                ui.selectable_value(&mut self.centre, centre, name).accessible_name(format!("View: {name}"));
            }
        });
    }

    pub(super) fn centre(&mut self, ui: &mut Ui) {
        let (selected, scope) = (self.session.sole(), self.session.document.level().scope);
        let (theme, told) = (style::theme(ui.ctx()), self.session.notice.clone());
        told.iter().for_each(|notice| _ = widgets::bar(ui, "notice", notice, [theme.warning_fill, theme.highlight]));
        self.runner.sync(&self.session);
        self.runner.banner(ui, &mut self.session);
        match self.centre {
            Centre::Canvas => self.runner.serve_scene(ui.ctx(), &[], None),
            Centre::Scene => self.scene.show(ui, &mut self.session, &mut self.runner),
            Centre::Both => {
                let width = ui.available_width();
                let panel = Panel::right("scene")
                    .frame(egui::Frame::NONE)
                    .default_size(width / 2.0)
                    .size_range(0.2 * width..=0.8 * width);
                panel.resizable(true).show(ui, |ui| {
                    self.scene.show(ui, &mut self.session, &mut self.runner);
                    ui.take_available_space();
                });
            }
        }
        if self.centre != Centre::Scene {
            self.canvas(ui);
        }
        let was_shared = ui.data_mut(|data| {
            std::mem::replace(data.get_temp_mut_or_default(Id::unique("both")), self.centre == Centre::Both)
        });
        if self.centre == Centre::Both && !was_shared {
            self.canvas.perform(ui.ctx(), CanvasCommand::Fit, &mut self.session);
            ui.ctx().request_repaint();
        }
        if selected != self.session.sole()
            || told != self.session.notice
            || scope != self.session.document.level().scope
        {
            ui.ctx().request_repaint();
        }
    }

    fn canvas(&mut self, ui: &mut Ui) {
        canvas::breadcrumbs(ui, &mut self.session);
        let shown = self.canvas.show(ui, &mut self.session, &mut self.runner, &self.settings);
        self.scene.has_focus &= !shown.response.is_pointer_button_down_on();
        // A slow pinch would count as a long press.
        if ui.multi_touch().is_none() {
            shown.response.context_menu(|ui| self.context_menu(ui));
        }
        if let Some(block) = shown
            .opened
            .filter(|&block| !self.runner.enlarge(&self.session, self.session.document.level().blocks[block]))
        {
            self.inspect(InspectorTab::Properties);
            self.properties.focus_main_attribute(&self.session.document.diagram().blocks[block]);
            ui.ctx().request_repaint();
        }
    }
}
