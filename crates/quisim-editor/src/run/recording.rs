//! Films and stills from the window. A worker of their own repeats the first run, without the live edits.

use std::path::Path;

use egui::{Context, DragValue, Grid, Ui};
use quisim_picture::Theme;
use quisim_picture::film::{self, Format, Span, Studio, View};
use quisim_runner::pace::Speed;

use super::Runner;
use crate::widgets::{self, style};

pub(super) struct Form {
    file_name: String,
    view: View,
    format: Format,
    span: Span,
}

impl Runner {
    pub(super) fn studio(&self, file_name: &str, view: View, theme: &'static Theme) -> Studio {
        Studio::new(&self.draft, file_name, view, self.plans(), theme)
    }

    /// The time that is shown, if the first run is under way.
    fn time_in_first_run(&self) -> Option<f64> {
        let frame = self.live()?.1;
        let progress = frame.progress;
        (progress.edition + progress.replication == 0 && frame.clock < progress.duration).then_some(frame.clock)
    }

    pub(super) fn save_still(&mut self, file_name: &str, stem: &str) {
        let (studio, worker, options) =
            (self.studio(file_name, View::Scene, &Theme::LIGHT), self.worker.clone(), self.same_options());
        let time = self.time_in_first_run();
        self.exports.save_watched(stem, "png", async move |out, watch| {
            let drawing = match time {
                Some(time) => studio.still(&worker, options, time, watch).await?,
                None => studio.at_rest(),
            };
            out.write_all(&drawing.png()?).map_err(|error| quisim_core::Diagnostic::error(error.to_string()))
        });
    }

    /// Proposes to go on from the present moment, at the present speed.
    pub(super) fn begin_recording(&mut self, file_name: &str) {
        let (from, seconds) = (self.time_in_first_run().unwrap_or(0.0).floor(), film::USUAL_SECONDS);
        let pace = Speed { normal: self.normal_pace(), steps: self.speed }.pace(self.draft.diagram.unit(), || None);
        let span = Span { from, to: pace.map(|pace| from + pace * seconds), seconds };
        self.recording = Some(Form { file_name: file_name.to_owned(), view: View::Scene, format: Format::Gif, span });
    }

    pub fn recording_dialog(&mut self, ctx: &Context) {
        let Some(mut form) = self.recording.take() else { return };
        let response = widgets::dialog(ctx, "Record the animation", 360.0, |ui| {
            Grid::new("recording").spacing([14.0, 8.0]).show(ui, |ui| form.show(ui));
            widgets::note(ui, "The film shows the first run, at 1280 by 720 and in the present theme.");
            widgets::answers(ui, &["Record…", "Cancel"])
        });
        match response.inner {
            Some(0) => {
                let (studio, worker, options) = (
                    self.studio(&form.file_name, form.view, style::theme(ctx)),
                    self.worker.clone(),
                    self.same_options(),
                );
                let stem = Path::new(&form.file_name).file_stem().unwrap_or_default().to_string_lossy();
                let film = (form.span, form.format);
                self.exports.save_watched(&stem, form.format.extension(), async move |out, watch| {
                    studio.record(&worker, options, film, out, watch).await
                });
            }
            None if !response.should_close() => self.recording = Some(form),
            _ => {}
        }
    }
}

impl Form {
    fn show(&mut self, ui: &mut Ui) {
        let mut row = |name: &str, contents: &mut dyn FnMut(&mut Ui)| {
            ui.label(name);
            ui.horizontal(contents);
            ui.end_row();
        };
        let Span { from, to, seconds } = &mut self.span;
        row("View", &mut |ui| {
            _ = [(View::Scene, "the scene"), (View::Canvas, "the canvas")]
                .map(|(view, name)| ui.radio_value(&mut self.view, view, name))
        });
        row("From", &mut |ui| {
            _ = ui.add(DragValue::new(from).range(0.0..=f64::MAX)).accessible_name("From model time")
        });
        row("To", &mut |ui| match to {
            Some(to) => {
                _ = ui.add(DragValue::new(to).range(from.next_up()..=f64::MAX)).accessible_name("To model time")
            }
            None => {
                ui.weak("as far as it gets");
                *to = ui.button("Set").accessible_name("Set the end").clicked().then_some(*from + 100.0);
            }
        });
        row("Length", &mut |ui| {
            _ = ui
                .add(DragValue::new(seconds).range(0.1..=film::LONGEST_SECONDS).suffix(" s"))
                .accessible_name("Seconds of film")
        });
        row("Format", &mut |ui| {
            _ = [(Format::Gif, "GIF"), (Format::Mp4, "MP4")]
                .map(|(format, name)| ui.radio_value(&mut self.format, format, name))
        });
    }
}
