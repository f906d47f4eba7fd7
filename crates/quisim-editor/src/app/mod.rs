//! The window as a whole: it owns the parts and hands each frame to them.

mod carried;
mod centre;
mod dialog;
mod files;
mod intent;
#[cfg_attr(target_family = "wasm", path = "launch_in_browser.rs")]
pub(crate) mod launch;
mod menu;
mod pacing;
mod panels;
mod perform;
mod permission;
mod presenting;
mod sharing;
#[cfg(any(target_os = "macos", test))]
mod termination;

use std::path::PathBuf;

use egui::{Context, Event, ThemePreference, Ui, Vec2, ViewportCommand, vec2};
use quisim_runner::Worker;

use self::centre::Centre;
use self::dialog::Dialog;
use self::files::Files;
use self::pacing::Pacing;
use self::panels::{InspectorTab, MonitorTab};
use self::permission::Permissions;
use self::presenting::Presentation;
use crate::canvas::Canvas;
use crate::command::{self, CanvasCommand, Command};
use crate::document::session::Session;
use crate::document::storage::{Folders, Look, Settings};
use crate::panels::code::CodeView;
use crate::panels::manual::Manual;
use crate::panels::palette::Palette;
use crate::panels::properties::Properties;
use crate::panels::study::Study;
use crate::run::Runner;
use crate::scene::SceneView;
use crate::widgets::file_chooser;
use crate::widgets::style;

pub(crate) const WINDOW_SIZE: Vec2 = vec2(1440.0, 900.0);
/// Room for a title bar and a task bar.
const DESKTOP_BARS: Vec2 = vec2(0.0, 80.0);

pub struct Options {
    /// The model to open. Without one, the M/M/1 example opens.
    pub path: Option<PathBuf>,
    pub folders: Folders,
    /// Whether files are asked for with the system's dialog, where there is one.
    pub system_dialogs: bool,
    pub worker: Worker,
}

pub struct Editor {
    session: Session,
    files: Files,
    permissions: Permissions,
    settings: Settings,
    stored_settings: Settings,
    folders: Folders,
    canvas: Canvas,
    scene: SceneView,
    centre: Centre,
    presentation: Option<Presentation>,
    palette: Palette,
    properties: Properties,
    code: CodeView,
    manual: Manual,
    runner: Runner,
    study: Study,
    inspector_tab: InspectorTab,
    monitor_tab: MonitorTab,
    dialog: Option<Dialog>,
    /// What has had to make way for a link, which may bring a dialog of its own.
    next_dialog: Option<Dialog>,
    /// What menus and keys have asked for in this frame.
    commands: Vec<Command>,
    /// egui takes the focus away as soon as Escape comes, before we can see whom the key was for.
    control_had_focus: bool,
    pacing: Pacing,
    title: String,
    knows_screen: bool,
}

impl Editor {
    pub fn new(ctx: &Context, options: Options) -> Self {
        style::install(ctx);
        file_chooser::allow_system_dialogs(ctx, options.system_dialogs);
        let loaded = Settings::load(&options.folders.settings);
        let settings = loaded.clone().unwrap_or_default();
        apply(ctx, &settings, false);
        let mut editor = Self {
            session: Session::new(""),
            files: Files::default(),
            permissions: Permissions::default(),
            stored_settings: settings.clone(),
            settings,
            folders: options.folders,
            canvas: Canvas::default(),
            scene: SceneView::default(),
            centre: Centre::Canvas,
            presentation: None,
            palette: Palette::new(),
            properties: Properties::default(),
            code: CodeView::default(),
            manual: Manual::default(),
            runner: Runner::new(options.worker),
            study: Study::default(),
            inspector_tab: InspectorTab::Properties,
            monitor_tab: MonitorTab::Events,
            dialog: None,
            next_dialog: None,
            commands: Vec::new(),
            control_had_focus: false,
            pacing: Pacing::default(),
            title: String::new(),
            knows_screen: false,
        };
        editor.start(ctx, options.path);
        editor.session.notice = editor.session.notice.take().or(loaded.err());
        editor
    }

    /// The model as it would be saved.
    pub fn text(&self) -> &str {
        self.session.document.text()
    }

    /// Whether a run or an export is still going to change what the window shows.
    pub fn is_busy(&self) -> bool {
        !self.runner.is_settled() || self.study.is_busy()
    }

    pub fn frame(&mut self, ui: &mut Ui) {
        let ctx = &ui.ctx().clone();
        let before = self.session.document.draft().clone();
        self.session.document.begin_gesture();
        self.take_input(ctx);
        self.watch_files(ctx);
        if self.runner.update(ctx, &self.session) && self.monitor_tab == MonitorTab::Events {
            self.monitor_tab = MonitorTab::Results;
        }
        self.session.notice = self.runner.take_notice().or(self.session.notice.take());
        if self.presentation.is_some() {
            self.present(ui);
        } else {
            self.panels(ui);
            self.manual.show(ctx);
        }
        for command in std::mem::take(&mut self.commands) {
            self.perform(ctx, command);
        }
        self.show_dialog(ctx);
        self.show_study(ctx);
        self.runner.recording_dialog(ctx);
        self.show_exports(ctx);
        self.runner.brief(&self.session);
        if !std::sync::Arc::ptr_eq(&before, self.session.document.draft()) {
            ctx.request_repaint();
        }
        self.files.keep_unsaved(&mut self.session);
        apply(ctx, &self.settings, self.presentation.is_some());
        self.store_settings();
        self.set_title(ctx);
        self.fit_screen(ctx);
        #[cfg(any(target_os = "macos", test))]
        self.prepare_for_termination(ctx);
        self.control_had_focus = self.is_asking() || control_has_focus(ctx);
    }

    /// Once: on a small screen the window's lower edge would be out of sight.
    fn fit_screen(&mut self, ctx: &Context) {
        let Some(screen) = ctx.input(|input| input.viewport().monitor_size) else { return };
        if !std::mem::replace(&mut self.knows_screen, true) && (screen - WINDOW_SIZE - DESKTOP_BARS).min_elem() < 0.0 {
            ctx.send_viewport_cmd(ViewportCommand::Maximized(true));
        }
    }

    fn is_asking(&self) -> bool {
        self.dialog.is_some() || self.canvas.is_asking() && self.centre != Centre::Scene || self.study.is_asking()
    }

    fn take_input(&mut self, ctx: &Context) {
        let is_press = |event: &Event| {
            matches!(event, Event::Key { pressed: true, .. } | Event::PointerButton { pressed: true, .. })
        };
        if ctx.input(|input| input.events.iter().any(is_press)) {
            self.session.notice = None;
        }
        if self.is_asking() || ctx.memory(|memory| memory.top_modal_layer().is_some()) {
            return;
        }
        if self.presentation.is_some() {
            return self
                .commands
                .extend(self.presentation.iter_mut().flat_map(|presentation| presentation.take_keys(ctx)));
        }
        self.take_pasted_link(ctx);
        let control_has_focus = self.control_had_focus || control_has_focus(ctx);
        let is_in_code = self.settings.show_inspector
            && self.inspector_tab == InspectorTab::Code
            && !ctx.memory(|memory| memory.has_focus(Canvas::id()));
        self.commands.extend(command::take_pressed(ctx, control_has_focus).into_iter().map(|command| match command {
            Command::Canvas(CanvasCommand::FindBlock) if is_in_code => Command::FindText,
            other => other,
        }));
        // What a menu has asked for arrives while that menu still counts as open.
        let is_pasted = ctx.input(|input| input.events.iter().any(|event| matches!(event, Event::Paste(_))));
        if (!control_has_focus || is_pasted && !ctx.text_edit_focused()) && !self.is_scene_in_charge() {
            self.canvas.take_keys(ctx, &mut self.session);
        }
    }

    fn store_settings(&mut self) {
        if self.settings != self.stored_settings {
            self.stored_settings = self.settings.clone();
            if let Err(error) = self.settings.save(&self.folders.settings) {
                self.session.notice = Some(format!("The settings cannot be kept: {error}."));
            }
        }
    }

    fn set_title(&mut self, ctx: &Context) {
        let mark = if self.files.is_unsaved(&self.session) { "*" } else { "" };
        let title = format!("{mark}{} - Quisim", self.files.name);
        if title != self.title {
            ctx.send_viewport_cmd(ViewportCommand::Title(title.clone()));
            self.title = title;
        }
    }
}

impl eframe::App for Editor {
    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        self.frame(ui);
    }

    /// It shows between the panels at a fractional scale.
    fn clear_color(&self, visuals: &egui::Visuals) -> [f32; 4] {
        visuals.window_stroke.color.to_normalized_gamma_f32()
    }

    fn raw_input_hook(&mut self, ctx: &Context, input: &mut egui::RawInput) {
        if self.pacing.pace(&mut input.events) {
            ctx.request_repaint();
        }
    }

    /// Runs for a minimised window too.
    fn logic(&mut self, ctx: &Context, _: &mut eframe::Frame) {
        self.guard_closing(ctx);
    }
}

fn control_has_focus(ctx: &Context) -> bool {
    ctx.any_popup_open()
        || ctx.memory(|memory| memory.focused().is_some_and(|id| id != Canvas::id() && id != SceneView::id()))
}

fn apply(ctx: &Context, settings: &Settings, is_presenting: bool) {
    ctx.set_zoom_factor(if is_presenting { presenting::scale(ctx) } else { settings.scale() });
    ctx.set_theme(match settings.look {
        Look::System => ThemePreference::System,
        Look::Light => ThemePreference::Light,
        Look::Dark => ThemePreference::Dark,
    });
    ctx.options_mut(|options| options.fallback_theme = egui::Theme::Light);
}
