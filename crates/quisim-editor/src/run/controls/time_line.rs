//! Where the experiment stands: the time line, or a long run's progress, and the choice of a replication.

use std::time::Duration;

use egui::containers::menu::{MenuButton, MenuConfig};
use egui::{Align, Button, DragValue, Id, Layout, PopupCloseBehavior, ProgressBar, RichText, Slider, Ui, vec2};
use quisim_core::base::wording::numbered;
use quisim_core::experiment::{Progress, State};
use quisim_picture::{Font, text};
use quisim_runner::message::Order;

use crate::document::session::Session;
use crate::run::current::{Mode, Run};
use crate::run::{Runner, words};
use crate::widgets;
use crate::widgets::paint::color;
use crate::widgets::style;

const USUAL_DURATION: f64 = 10_000.0;
/// What a run without end soon reaches.
const FAR_TIME: f64 = 1e7;
const LEAST_SLIDER: f32 = 120.0;
/// Around the slider, the clock and the choice of a run.
const GAPS: f32 = 60.0;

impl Runner {
    /// Fills a row from the right.
    pub(super) fn time_line(&mut self, ui: &mut Ui, session: &mut Session) {
        let progress = self.live().map(|(_, frame)| frame.progress);
        self.run_choice(ui, session, progress);
        ui.add_space(6.0);
        match (&self.run, progress) {
            (Some(Run { mode: Mode::Rushing(began, from), .. }), _) => {
                progress_bar(ui, began.elapsed(), *from, progress.map_or(0.0, |progress| progress.fraction));
            }
            _ => self.slider(ui, session, true),
        }
    }

    pub(super) fn planned(&self, attribute: &str) -> Option<f64> {
        let (_, steering) = self.draft.diagram.steering()?;
        self.draft.diagram.fixed(steering, attribute).filter(|number| !number.is_nan())
    }

    /// Infinite if only a run can tell it.
    fn planned_duration(&self) -> f64 {
        let varies = self.draft.diagram.steering().is_some_and(|(_, steering)| steering.varies("duration"));
        self.planned("duration").unwrap_or(if varies { f64::INFINITY } else { USUAL_DURATION })
    }

    /// With less room the time line gets a row of its own. It goes by the text alone, so that a run moves nothing.
    pub(super) fn least_time_line_width(&self) -> f32 {
        let count = |name| self.planned(name).unwrap_or(1.0) as u64;
        let runs = [("edition", count("editions")), ("replication", count("replications"))];
        let runs = runs.iter().filter(|(_, all)| *all > 1).map(|(name, all)| numbered(name, all - 1, *all) + " · ");
        let choice = format!("{}seed {} ▾", runs.collect::<String>(), self.planned("seed").unwrap_or(999_999.0));
        let duration = self.planned_duration();
        let end = if duration.is_finite() { duration } else { FAR_TIME };
        LEAST_SLIDER + GAPS + self.clock_width(end, duration) + text::width(&choice, Font::Regular, 13.0)
    }

    fn clock_caption(&self, time: f64, duration: f64) -> String {
        let calendar = self.draft.diagram.calendar();
        let unit = calendar.map(|calendar| format!(" {}", calendar.unit.symbol())).unwrap_or_default();
        let name = calendar.and_then(|calendar| calendar.name(time)).map(|name| format!("{name} · "));
        let end = if duration.is_finite() { format!(" of {}", text::number(duration)) } else { String::new() };
        format!("{}t = {}{end}{unit}", name.unwrap_or_default(), words::clock(time, duration))
    }

    /// For the widest digit and weekday, so that the slider stays where it is.
    fn clock_width(&self, end: f64, duration: f64) -> f32 {
        let widest = self.clock_caption(end, duration).replace(|letter: char| letter.is_ascii_digit(), "0");
        let widest =
            ["Mon", "Tue", "Thu", "Fri", "Sat", "Sun"].iter().fold(widest, |text, day| text.replace(day, "Wed"));
        text::width(&widest, Font::Bold, 13.0)
    }

    pub(super) fn slider(&mut self, ui: &mut Ui, session: &mut Session, has_clock: bool) {
        let progress = self.live().map(|(_, frame)| frame.progress);
        let duration = progress.map_or_else(|| self.planned_duration(), |progress| progress.duration);
        let (clock, horizon) = self.live().map_or((0.0, 0.0), |(run, frame)| (frame.clock, run.horizon));
        let end = if duration.is_finite() { duration } else { horizon };
        if has_clock {
            fixed_label(ui, self.clock_width(end, duration), &self.clock_caption(clock, duration));
            ui.add_space(6.0);
        }

        let dragged = Id::unique("time being dragged to");
        let mut time = ui.data(|data| data.get_temp(dragged)).unwrap_or(clock);
        ui.spacing_mut().slider_width = (ui.available_width() - 4.0).max(30.0);
        let slider = Slider::new(&mut time, 0.0..=end.max(f64::MIN_POSITIVE)).show_value(false);
        let response = super::add_slider(ui, slider.clamping(egui::SliderClamping::Edits), style::theme(ui.ctx()).pipe)
            .accessible_name("Time line");
        ui.data_mut(|data| {
            if response.is_pointer_button_down_on() {
                data.insert_temp(dragged, time);
            } else {
                data.remove::<f64>(dragged)
            }
        });
        if response.changed() {
            self.revisit(ui.ctx(), session, |run| run.wanted_time = Some(time));
        }
    }

    /// Like going on, but a run at its end is kept.
    fn revisit(&mut self, ctx: &egui::Context, session: &mut Session, how: impl FnOnce(&mut Run)) {
        ctx.request_repaint();
        match self.usable() {
            Some(run) => {
                run.pause();
                how(run);
            }
            None => self.go(ctx, session, how),
        }
    }

    fn run_choice(&mut self, ui: &mut Ui, session: &mut Session, progress: Option<Progress>) {
        let planned = |name| self.planned(name).unwrap_or(1.0) as u64;
        let (editions, replications) = progress
            .map_or_else(|| (planned("editions"), planned("replications")), |it| (it.editions, it.replications));
        let mut parts = match &progress {
            Some(progress) if progress.state == State::Finished && editions > 1 => {
                vec![format!("{editions} editions done")]
            }
            Some(progress) => words::run(progress),
            None => (replications > 1).then(|| format!("{replications} replications")).into_iter().collect(),
        };
        parts.extend(
            progress
                .map(|it| it.seed)
                .or(self.planned("seed").map(|seed| seed as u64))
                .map(|seed| format!("seed {seed}")),
        );
        parts.extend((self.reseed > 0).then(|| format!("reseed {}", self.reseed)));
        let caption = parts.join(" · ");
        if (editions, replications) == (1, 1) {
            return drop(ui.weak(caption));
        }
        let button = Button::new(RichText::new(format!("{caption} ▾")).weak()).frame_when_inactive(false);
        let config =
            MenuConfig::new().close_behavior(PopupCloseBehavior::CloseOnClickOutside).style(|_: &mut egui::Style| {});
        let (response, _) = MenuButton::from_button(button).config(config).ui(ui, |ui| {
            if let Some(run) = choose_run(ui, editions, replications) {
                self.revisit(ui.ctx(), session, |current| current.order(Order::ToRun(run)));
                ui.close();
            }
        });
        response.accessible_name(format!("Replay a replication: {caption}")).on_hover_text("Replay a replication");
    }
}

fn choose_run(ui: &mut Ui, editions: u64, replications: u64) -> Option<(u64, u64)> {
    let id = Id::unique("run to replay");
    let mut run: (u64, u64) = ui.data(|data| data.get_temp(id)).unwrap_or_default();
    let row = ui.horizontal(|ui| {
        for (name, number, all) in [("edition", &mut run.0, editions), ("replication", &mut run.1, replications)] {
            *number = (*number).min(all - 1);
            if all > 1 {
                ui.label(name);
                ui.add(DragValue::new(number).range(0..=all - 1).speed(0.1)).accessible_name(name);
                ui.weak(format!("of 0–{}", all - 1));
            }
        }
        ui.add(widgets::main_button(ui.ctx(), "Go to its start")).clicked()
    });
    ui.data_mut(|data| data.insert_temp(id, run));
    row.inner.then_some(run)
}

fn fixed_label(ui: &mut Ui, width: f32, caption: &str) {
    ui.allocate_ui_with_layout(vec2(width + 4.0, super::HEIGHT), Layout::left_to_right(Align::Center), |ui| {
        ui.set_min_width(width + 4.0);
        ui.add(egui::Label::new(widgets::bold(caption)).extend());
    });
}

fn progress_bar(ui: &mut Ui, elapsed: Duration, from: f64, fraction: f64) {
    let left = match elapsed.as_secs_f64() * (1.0 - fraction) / (fraction - from) {
        seconds if elapsed.as_secs_f64() < 0.5 || !(0.0..1e7).contains(&seconds) => String::new(),
        seconds @ ..100.0 => format!(" · {:.0} s left", seconds.ceil()),
        seconds @ ..6000.0 => format!(" · {:.0} min left", seconds / 60.0),
        seconds => format!(" · {:.1} h left", seconds / 3600.0),
    };
    fixed_label(ui, 130.0, &format!("{:.0} %{left}", (100.0 * fraction).floor()));
    ui.visuals_mut().selection.bg_fill = color(style::theme(ui.ctx()).pipe);
    ui.visuals_mut().extreme_bg_color = color(style::theme(ui.ctx()).border);
    ui.add(ProgressBar::new(fraction as f32).desired_width(ui.available_width() - 4.0).desired_height(8.0));
}
