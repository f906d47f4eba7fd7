//! The slim bar below a presentation.

use egui::{Align, Button, Layout, RichText, Ui, vec2};
use quisim_picture::Font;

use crate::command::RunCommand;
use crate::document::session::Session;
use crate::run::Runner;
use crate::widgets::paint::color;
use crate::widgets::style;

impl Runner {
    /// In type of a given size. `at_end` adds buttons at the right end. Gives the command whose button was clicked.
    pub fn presenter_bar(
        &mut self,
        ui: &mut Ui,
        session: &mut Session,
        size: f32,
        at_end: impl FnOnce(&mut Ui),
    ) -> Option<RunCommand> {
        self.sync(session);
        let (theme, height) = (style::theme(ui.ctx()), ui.available_height());
        let (symbol, name) = if self.is_animating() { ("❚❚", "Pause") } else { ("▶", "Animate") };
        let main = Button::new(RichText::new(symbol).font(style::font(Font::Bold, size)).color(color(theme.on_accent)));
        let mut clicked = self.button(
            ui,
            session,
            RunCommand::Animate,
            name,
            main.fill(color(theme.accent)).min_size(vec2(48.0, height)),
        );
        for (command, name) in [(RunCommand::Back, "Back"), (RunCommand::Step, "Step"), (RunCommand::SkipIdle, "Skip")]
        {
            clicked = clicked.or(self.button(ui, session, command, name, Button::new(name)));
        }
        ui.add_space(8.0);
        clicked = clicked.or(self.speed_control(ui, session, size));
        ui.add_space(8.0);
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            at_end(ui);
            ui.add_space(8.0);
            self.slider(ui, session, false);
        });
        clicked
    }
}
