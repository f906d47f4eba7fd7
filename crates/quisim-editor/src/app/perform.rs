//! What each command does, and when it can.

use egui::Context;
use quisim_core::io::table::CsvStyle;
use quisim_core::lang;

use super::Editor;
use super::centre::Centre;
use super::dialog::Dialog;
use super::intent::Intent;
use super::panels::{InspectorTab, MonitorTab};
use crate::canvas::Canvas;
use crate::command::{self, CanvasCommand, Command, RunCommand};
use crate::document::edit;
use crate::document::session::StudyRequest;
use crate::panels::gallery::Gallery;
use crate::platform;
use crate::scene::SceneView;
use crate::widgets::file_chooser::FileChooser;
use crate::widgets::quick_list::{Choice, QuickList};

const SCALE_STEP: f32 = 0.125;

impl Editor {
    pub(super) fn can(&self, command: Command) -> bool {
        match command {
            Command::ReopenLastSave => platform::has_last_save(),
            Command::Undo => self.session.document.can_undo(),
            Command::Redo => self.session.document.can_redo(),
            Command::Rename => self.session.sole_block().is_some(),
            Command::Canvas(command) if self.is_scene_in_charge() => SceneView::can(command, &self.session),
            Command::Canvas(command) => Canvas::can(command, &self.session),
            Command::Run(command) => self.runner.can(command, &self.session),
            Command::Export(command) => self.runner.can_export(command),
            Command::Replay => self.session.document.diagram().blocks.iter().any(edit::can_replay),
            Command::SaveRun => self.runner.can_save_run(),
            Command::ForgetRuns => self.runner.has_saved_runs(),
            _ => true,
        }
    }

    /// Whether a menu shows the command with a tick.
    pub(super) fn is_on(&self, command: Command) -> bool {
        match command {
            Command::Look(look) => self.settings.look == look,
            Command::ShowBoth => self.centre == Centre::Both,
            Command::ToggleSnap => self.settings.snap,
            Command::ToggleWires => self.settings.show_wires,
            Command::ToggleUnusedSockets => self.settings.show_unused_sockets,
            Command::ToggleMinimap => self.settings.show_minimap,
            Command::ToggleSemicolons => self.settings.csv_style == CsvStyle::Semicolon,
            Command::TogglePalette => self.settings.show_palette,
            Command::ToggleInspector => self.settings.show_inspector,
            Command::ToggleMonitor => self.settings.show_monitor,
            Command::Canvas(CanvasCommand::ToggleSockets) => self.session.shows_all_sockets(),
            _ => false,
        }
    }

    pub(super) fn perform(&mut self, ctx: &Context, command: Command) {
        if !self.can(command) {
            return;
        }
        ctx.request_repaint();
        self.session.document.begin_gesture();
        let (is_for_scene, settings) = (self.is_scene_in_charge(), &mut self.settings);
        match command {
            Command::New => self.request(ctx, Intent::New),
            Command::Open => self.request(ctx, Intent::AskToOpen),
            Command::ReopenLastSave => self.reopen_last_save(ctx),
            Command::Save => self.save(ctx, None),
            Command::SaveAs => self.dialog = Some(Dialog::SaveAs(self.where_to_save().asking_for_name(), None)),
            Command::CopyLink { presents } => self.copy_link(ctx, presents),
            Command::ChangeAddress => self.ask_for_address(None),
            Command::SinglePage => self.download_single_page(),
            Command::Quit => self.request(ctx, Intent::Quit),
            Command::Undo => self.session.document.undo(),
            Command::Redo => self.session.document.redo(),
            Command::Rename => {
                self.inspect(InspectorTab::Properties);
                self.properties.focus("name");
            }
            Command::FindText => {
                self.inspect(InspectorTab::Code);
                self.code.begin_search();
            }
            Command::FormatText => match lang::format(self.text()) {
                Ok(text) => self.session.document.replace_text(&text),
                Err(_) => self.session.notice = Some("Mend the errors in the code first. See Problems.".into()),
            },
            Command::ToggleScene => {
                self.centre = if self.centre == Centre::Scene { Centre::Canvas } else { Centre::Scene }
            }
            Command::ShowBoth => self.centre = if self.centre == Centre::Both { Centre::Canvas } else { Centre::Both },
            Command::Present => self.toggle_presenting(ctx),
            Command::ResetScene => self.scene.perform(CanvasCommand::LayOut, &mut self.session),
            Command::Canvas(command) if is_for_scene => self.scene.perform(command, &mut self.session),
            Command::Canvas(command) => self.canvas.perform(ctx, command, &mut self.session),
            Command::Run(command) => self.run(ctx, command),
            Command::Export(command) => {
                self.runner.export(command, &self.files.name, self.canvas.picture(&self.session))
            }
            Command::ToggleSemicolons if settings.csv_style == CsvStyle::Comma => {
                settings.csv_style = CsvStyle::Semicolon
            }
            Command::ToggleSemicolons => settings.csv_style = CsvStyle::Comma,
            Command::Replay => self.session.wanted_study = Some(StudyRequest::Replay),
            Command::SaveRun => {
                self.dialog =
                    Some(Dialog::SaveRun(FileChooser::save(self.folder(), "Baseline", "ron").asking_for_name()))
            }
            Command::LoadRun => self.dialog = Some(Dialog::LoadRun(FileChooser::open(self.folder(), "ron"))),
            Command::ForgetRuns => self.runner.forget_saved_runs(ctx, &mut self.session),
            Command::Look(look) => settings.look = look,
            Command::LargerInterface => settings.set_scale(settings.scale() + SCALE_STEP),
            Command::SmallerInterface => settings.set_scale(settings.scale() - SCALE_STEP),
            Command::NormalInterface => settings.set_scale(1.0),
            Command::ToggleSnap => settings.snap ^= true,
            Command::ToggleWires => settings.show_wires ^= true,
            Command::ToggleUnusedSockets => settings.show_unused_sockets ^= true,
            Command::ToggleMinimap => settings.show_minimap ^= true,
            Command::ShowParameters => self.inspect(InspectorTab::Parameters),
            Command::TogglePalette => settings.show_palette ^= true,
            Command::ToggleInspector => settings.show_inspector ^= true,
            Command::ToggleMonitor => settings.show_monitor ^= true,
            Command::ShowProperties => self.inspect(InspectorTab::Properties),
            Command::ShowInfo => self.inspect(InspectorTab::Info),
            Command::ShowCode => self.inspect(InspectorTab::Code),
            Command::ShowEvents => self.watch(MonitorTab::Events),
            Command::ShowEntities => self.watch(MonitorTab::Entities),
            Command::ShowResults => self.watch(MonitorTab::Results),
            Command::ShowStudy => self.watch(MonitorTab::Study),
            Command::ShowProblems => self.watch(MonitorTab::Problems),
            Command::Gallery => self.dialog = Some(Dialog::Gallery(Gallery::new())),
            Command::Read(page) => self.manual.open(page),
            Command::SearchCommands => self.dialog = Some(Dialog::Commands(self.command_list(ctx))),
            Command::About => self.dialog = Some(Dialog::About),
        }
    }

    fn run(&mut self, ctx: &Context, command: RunCommand) {
        self.runner.command(ctx, command, &mut self.session);
        let draft = self.session.document.draft();
        match (command, self.monitor_tab) {
            (RunCommand::Animate | RunCommand::Step | RunCommand::ToEnd, _) if draft.has_errors() => {
                self.watch(MonitorTab::Problems)
            }
            (RunCommand::Reset, MonitorTab::Results) => self.monitor_tab = MonitorTab::Events,
            (_, MonitorTab::Problems) if draft.diagnostics.is_empty() => self.monitor_tab = MonitorTab::Events,
            _ => {}
        }
    }

    fn watch(&mut self, tab: MonitorTab) {
        (self.settings.show_monitor, self.monitor_tab) = (true, tab);
    }

    pub(super) fn inspect(&mut self, tab: InspectorTab) {
        (self.settings.show_inspector, self.inspector_tab) = (true, tab);
    }

    fn command_list(&self, ctx: &Context) -> QuickList<Command> {
        let mut entries: Vec<_> = command::entries().collect();
        entries.sort_by_key(|entry| !self.can(entry.command));
        let choices = entries.into_iter().map(|entry| {
            let detail = if self.can(entry.command) { "" } else { "not possible now" };
            Choice::new(entry.command, entry.label, detail).shortcut(entry.shortcut_text(ctx))
        });
        QuickList::new("Search commands", None, choices)
    }
}
