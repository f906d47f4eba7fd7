//! Where everything stands in the window.

use egui::{CentralPanel, Frame, Margin, Panel, ScrollArea, Ui};

use super::Editor;
use super::centre::Centre;
use crate::command::{Axis, Command};
use crate::panels::info;
use crate::panels::problems;
use crate::platform::IS_BROWSER;
use crate::widgets;
use crate::widgets::paint::color;
use crate::widgets::style;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum InspectorTab {
    Properties,
    Parameters,
    Info,
    Code,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum MonitorTab {
    Events,
    Entities,
    Results,
    Study,
    Problems,
}

const INSET: Margin = Margin::symmetric(14, 8);
/// Below this width, as on a tablet, the bottom panel spans the window. Upright, Properties goes below the canvas.
const NARROW: f32 = 1100.0;

impl Editor {
    pub(super) fn panels(&mut self, ui: &mut Ui) {
        let theme = style::theme(ui.ctx());
        let frame = Frame::new().fill(color(theme.panel));
        let room = ui.available_size();
        Panel::top("top").frame(frame.inner_margin(Margin::symmetric(8, 4))).show(ui, |ui| {
            self.menu_bar(ui);
            self.commands.extend(self.runner.toolbar(ui, &mut self.session).map(Command::Run));
        });
        self.ask_for_permission(ui);
        let is_narrow = room.x < NARROW;
        if is_narrow {
            self.monitor_panel(ui, frame, room.y);
        }
        if self.settings.show_palette {
            let panel =
                Panel::left("palette").size_range(120.0..=(room.x * 0.25).max(120.0)).frame(frame.inner_margin(10));
            self.resizable(ui, panel, ("palette", Axis::Across, 176.0), Self::palette);
        }
        if self.settings.show_inspector && is_narrow && room.y > room.x {
            let panel = Panel::bottom("below").size_range(120.0..=(room.y * 0.5).max(120.0)).frame(frame);
            self.resizable(ui, panel, ("below", Axis::Down, room.y * 0.27), Self::inspector);
        } else if self.settings.show_inspector {
            // Code wants more room than a form, so each keeps a width of its own.
            let (name, width) =
                if self.inspector_tab == InspectorTab::Code { ("code", room.x * 0.38) } else { ("inspector", 300.0) };
            let panel = Panel::right(name).size_range(220.0..=(room.x * 0.6).max(220.0)).frame(frame);
            self.resizable(ui, panel, (name, Axis::Across, width), Self::inspector);
        }
        if !is_narrow {
            self.monitor_panel(ui, frame, room.y);
        }
        CentralPanel::no_frame().show(ui, |ui| self.centre(ui));
        self.runner.large_panel(ui.ctx(), &mut self.session);
        self.runner.space_panel(ui.ctx(), &mut self.session);
    }

    fn monitor_panel(&mut self, ui: &mut Ui, frame: Frame, height: f32) {
        if self.settings.show_monitor {
            let panel = Panel::bottom("monitor").size_range(70.0..=(height * 0.7).max(70.0)).frame(frame);
            self.resizable(ui, panel, ("monitor", Axis::Down, 210.0), Self::monitor);
        }
    }

    /// The size that the user drags a panel to is a setting.
    fn resizable(
        &mut self,
        ui: &mut Ui,
        panel: Panel,
        (name, axis, usual): (&str, Axis, f32),
        contents: fn(&mut Self, &mut Ui),
    ) {
        let start = self.settings.panel_sizes.get(name).map_or(usual, |&size| size.into());
        let rect = panel.resizable(true).default_size(start).show(ui, |ui| contents(self, ui)).response.rect;
        let size = if axis == Axis::Across { rect.width() } else { rect.height() };
        if ui.ctx().drag_stopped_id().is_some() && (size - start).abs() > 2.0 {
            self.settings.panel_sizes.insert(name.to_owned(), size as u16);
        }
    }

    fn palette(&mut self, ui: &mut Ui) {
        if self.centre == Centre::Scene {
            let folder = self.files.path().and_then(std::path::Path::parent);
            if let Some(plan) = self.scene.palette(ui, &mut self.session, folder).filter(|_| IS_BROWSER) {
                self.carry(&plan);
            }
        } else if let Some(new) = self.palette.show(ui, &mut self.session.document) {
            self.canvas.add(&mut self.session, &new);
        }
    }

    fn inspector(&mut self, ui: &mut Ui) {
        const TABS: [InspectorTab; 4] =
            [InspectorTab::Properties, InspectorTab::Parameters, InspectorTab::Info, InspectorTab::Code];
        let spacing = std::mem::take(&mut ui.spacing_mut().item_spacing);
        if let Some(tab) = widgets::tabs(ui, &["Properties", "Parameters", "Info", "Code"], self.inspector_tab as usize)
        {
            self.inspector_tab = TABS[tab];
            ui.ctx().request_discard("the panel's width depends on its tab");
            return ui.take_available_space();
        }
        ui.spacing_mut().item_spacing = spacing;
        if self.inspector_tab == InspectorTab::Code {
            ui.painter().rect_filled(
                ui.available_rect_before_wrap().with_min_y(ui.cursor().top() + 0.5),
                0.0,
                ui.visuals().extreme_bg_color,
            );
            return self.code.show(ui, &mut self.session);
        }
        let subject = (self.inspector_tab as usize, self.session.sole().map(|part| self.session.document.key(part)));
        let margin = Margin { right: 8, top: 12, ..INSET };
        if self.inspector_tab == InspectorTab::Properties && self.runner.has_now(&self.session) {
            let (frame, height) = (Frame::new().inner_margin(Margin { top: 0, ..INSET }), 0.5 * ui.available_height());
            Panel::bottom("now").frame(frame).resizable(false).show(ui, |ui| {
                let area = ScrollArea::vertical().min_scrolled_height(height).max_height(height);
                area.show(ui, |ui| self.runner.now(ui, &mut self.session));
            });
        }
        ScrollArea::vertical().id_salt(subject).auto_shrink(false).content_margin(margin).show(ui, |ui| {
            let has_nothing = self.session.selected().next().is_none() && self.session.document.level().scope.is_none();
            match self.inspector_tab {
                InspectorTab::Info => info::show(ui, &self.session),
                InspectorTab::Parameters => self.properties.parameters(ui, &mut self.session),
                _ if has_nothing => {
                    ui.heading("Setup");
                    self.runner.setup_form(ui, &mut self.session);
                }
                _ => {
                    self.properties.show(ui, &mut self.session);
                    self.arrange_buttons(ui);
                }
            }
        });
    }

    fn monitor(&mut self, ui: &mut Ui) {
        const TABS: [MonitorTab; 5] =
            [MonitorTab::Events, MonitorTab::Entities, MonitorTab::Results, MonitorTab::Study, MonitorTab::Problems];
        self.runner.sync(&self.session);
        let of_run = self.runner.problems();
        let problems = match self.session.document.draft().diagnostics.len() + of_run.len() {
            0 => "Problems".to_owned(),
            count => format!("Problems ({count})"),
        };
        if let Some(tab) = widgets::tabs(
            ui,
            &["Events", "Entities", "Results", self.study.tab_title(&self.session), &problems],
            self.monitor_tab as usize,
        ) {
            self.monitor_tab = TABS[tab];
        }
        Frame::new().inner_margin(Margin { top: 2, bottom: 0, ..INSET }).show(ui, |ui| {
            match self.monitor_tab {
                MonitorTab::Events => self.runner.events_tab(ui, &mut self.session),
                MonitorTab::Entities => self.runner.entities_tab(ui, &mut self.session),
                MonitorTab::Results => self.runner.results_tab(ui, &mut self.session),
                MonitorTab::Study => self.study.tab(ui, &mut self.session, &mut self.runner),
                MonitorTab::Problems => {
                    if problems::show(ui, &mut self.session, &of_run, &self.runner.remarks()) {
                        self.inspect(InspectorTab::Code);
                    }
                }
            }
            ui.take_available_space();
        });
    }
}
