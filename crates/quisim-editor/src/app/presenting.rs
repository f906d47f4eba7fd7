//! The whole screen for the scene or the canvas. Nothing here edits the model.

use egui::{
    Button, CentralPanel, Context, Frame, Key, Margin, Modifiers, Panel, Sense, TextStyle, Ui, ViewportCommand,
};
use quisim_picture::film::MOST_ZOOM;
use quisim_picture::slide::{self, LEAST_TYPE, Side, Slide};
use quisim_picture::{Font, Point};

use super::Editor;
use super::centre::Centre;
use crate::command::{self, Command, RunCommand};
use crate::widgets::paint::{Transform, color};
use crate::widgets::style;
use crate::widgets::viewport::Viewport;

const BAR_HEIGHT: f32 = 50.0;
const BAR_TYPE: f32 = LEAST_TYPE + 1.0;

#[derive(Default)]
pub(super) struct Presentation {
    viewport: Viewport,
    shows_events: bool,
}

/// The scale of the interface at which the window holds a slide of its usual size.
pub(super) fn scale(ctx: &Context) -> f32 {
    let window = ctx.content_rect().size() * ctx.zoom_factor();
    // Rounding keeps the scale from following its own errors.
    ((window.x.round() / slide::SIZE.x).min(window.y.round() / slide::SIZE.y) * 32.0 + 0.1).floor().max(8.0) / 32.0
}

impl Presentation {
    /// A presenter's buttons send the page keys, and some an F5 that must not rush the run.
    pub fn take_keys(&mut self, ctx: &Context) -> Vec<Command> {
        let pressed = |key| ctx.input_mut(|input| input.count_and_consume_key(Modifiers::NONE, key));
        self.shows_events ^= pressed(Key::E) > 0;
        let (step, back) = (Command::Run(RunCommand::Step), Command::Run(RunCommand::Back));
        let own = [
            (Key::PageDown, step),
            (Key::ArrowRight, step),
            (Key::PageUp, back),
            (Key::ArrowLeft, back),
            (Key::Escape, Command::Present),
        ];
        let mut commands: Vec<Command> =
            own.into_iter().flat_map(|(key, command)| std::iter::repeat_n(command, pressed(key))).collect();
        for command in command::take_pressed(ctx, false) {
            match command {
                Command::Canvas(command) => self.viewport.obey(command),
                Command::Run(RunCommand::ToEnd | RunCommand::ToggleBreakpoint) => {}
                Command::Run(_) | Command::Present | Command::ToggleScene | Command::Save | Command::Quit => {
                    commands.push(command)
                }
                _ => {}
            }
        }
        commands
    }
}

impl Editor {
    pub(super) fn toggle_presenting(&mut self, ctx: &Context) {
        self.presentation = self.presentation.is_none().then(Presentation::default);
        ctx.send_viewport_cmd(ViewportCommand::Fullscreen(self.presentation.is_some()));
    }

    pub(super) fn present(&mut self, ui: &mut Ui) {
        let Some(mut presentation) = self.presentation.take() else { return };
        let frame = Frame::new().fill(color(style::theme(ui.ctx()).canvas));
        let bar = Panel::bottom("presenter").exact_size(BAR_HEIGHT).resizable(false).show_separator_line(false);
        bar.frame(frame.inner_margin(Margin { left: 24, right: 24, top: 2, bottom: 14 })).show(ui, |ui| {
            ui.horizontal_centered(|ui| self.presenter_bar(ui, &mut presentation));
        });
        CentralPanel::default().frame(frame).show(ui, |ui| self.slide(ui, &mut presentation));
        self.presentation = Some(presentation);
    }

    fn presenter_bar(&mut self, ui: &mut Ui, presentation: &mut Presentation) {
        ui.style_mut().text_styles.insert(TextStyle::Button, style::font(Font::Regular, BAR_TYPE));
        ui.spacing_mut().interact_size.y = ui.available_height();
        ui.spacing_mut().item_spacing.x = 6.0;
        let (commands, other) = (&mut self.commands, if self.centre == Centre::Canvas { "Scene" } else { "Canvas" });
        let clicked = self.runner.presenter_bar(ui, &mut self.session, BAR_TYPE, |ui| {
            commands.extend(ui.button("Exit").accessible_name("Stop presenting").clicked().then_some(Command::Present));
            commands.extend(ui.button(other).clicked().then_some(Command::ToggleScene));
            presentation.shows_events ^= ui.add(Button::new("Events").selected(presentation.shows_events)).clicked();
        });
        commands.extend(clicked.map(Command::Run));
    }

    fn slide(&mut self, ui: &mut Ui, Presentation { viewport, shows_events }: &mut Presentation) {
        self.runner.sync(&self.session);
        self.scene.sync(&self.session, &self.runner);
        let (theme, area) = (style::theme(ui.ctx()), Transform::IDENTITY.rect_to_canvas(ui.max_rect()));
        let (title, sentence) = (
            slide::title(self.session.document.draft(), &self.files.name),
            self.runner.sentence((self.centre != Centre::Canvas).then_some(&self.scene.scene), theme),
        );
        let (scene, tiles, sight) = (self.scene.scene.clone(), self.scene.tiles.clone(), self.runner.sight());
        let side = if *shows_events { Side::Events } else { Side::Tiles(&tiles) };
        let slide =
            Slide { sight: &sight, scene: &scene, theme, area, title: Some(&title), side, sentence: Some(&sentence) };
        viewport.area = Transform::IDENTITY.rect_to_screen(slide.stage());
        let turned = crate::scene::surround(ui, &slide, Transform::IDENTITY, &mut |_, _| {});
        let response = ui.interact(viewport.area, egui::Id::unique("stage"), Sense::CLICK | Sense::DRAG);
        response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Image, true, &sentence));
        let picture = (self.centre == Centre::Canvas).then(|| self.canvas.picture(&self.session));
        if viewport.is_fitted {
            viewport.fill(picture.map_or(scene.bounds(), |picture| sight.poster_bounds(picture)), MOST_ZOOM);
        }
        viewport.steer(ui, &response);
        viewport.pan_with(ui, &response);
        let clicked: Option<Point> =
            response.interact_pointer_pos().filter(|_| response.clicked()).map(|at| viewport.transform().to_canvas(at));
        self.runner.serve_scene(ui.ctx(), &tiles, picture.is_none().then(|| (&*scene, viewport.visible())));
        self.runner.ask_for_pace();
        // Sizes of type are rounded to a quarter on the screen.
        let (sight, least_type, mut shapes) = (self.runner.sight(), (LEAST_TYPE + 0.13) / viewport.zoom, Vec::new());
        let agent = clicked.and_then(|point| {
            picture.map_or_else(|| scene.agent_at(&sight, point), |it| sight.agent_on_canvas(it, point))
        });
        let picked = match picture {
            Some(picture) => {
                sight.poster_shapes(picture, least_type, theme, &mut shapes);
                let picked = clicked.and_then(|point| sight.entity_at(picture, point));
                self.runner.watch_blocks(
                    picture.blocks_in(viewport.visible()).flat_map(|block| sight.shown_on(block, picture)).collect(),
                );
                picked
            }
            None => {
                shapes = scene
                    .shapes(&sight, quisim_picture::scene::Lens { theme, least_type, visible: viewport.visible() });
                clicked.and_then(|point| crate::scene::entity_at(&sight, point))
            }
        };
        viewport.transform().paint(&ui.painter_at(viewport.area.expand(8.0)), &shapes);
        agent.into_iter().for_each(|agent| self.runner.pick(agent));
        picked.into_iter().for_each(|(block, number, _)| self.runner.toggle_following(block, number));
        turned.into_iter().for_each(|(block, value)| self.runner.set_number(ui.ctx(), &mut self.session, block, value));
    }
}
