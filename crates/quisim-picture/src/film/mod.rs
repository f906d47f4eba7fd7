//! The animation without a display: as a still, a GIF or an MP4. One frame is in memory at a time.

mod camera;
mod gif;
mod mp4;
#[cfg(test)]
mod tests;

use std::io::{self, Write};
use std::ops::ControlFlow;
use std::path::Path;
use std::sync::Arc;

use quisim_core::experiment::State;
use quisim_core::graph::{Attributes, Level};
use quisim_core::model::Draft;
use quisim_core::results::warmup::Warmup;
use quisim_core::{Diagnostic, Options};
use quisim_runner::Worker;
use quisim_runner::message::Interest;
use resvg::tiny_skia::Pixmap;

use self::camera::Camera;
use crate::export::png;
use crate::live::Sight;
use crate::scene::{Lens, Plans, Scene};
use crate::slide::{self, Side, Slide, Tile};
use crate::{Cast, Drawing, Picture, Point, Rect, Shape, Theme};

pub const LONGEST_SECONDS: f64 = 600.0;
pub const USUAL_SECONDS: f64 = 10.0;
/// A small scene is magnified no further.
pub const MOST_ZOOM: f32 = 1.6;
/// The still of a report is from so many seconds into the animation, when the model has filled.
const SECONDS_BEFORE_A_STILL: f64 = 120.0;

/// Is told the share of the work that is done, and says whether to go on.
pub type Watch<'a> = dyn FnMut(f64) -> ControlFlow<()> + 'a;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum View {
    #[default]
    Scene,
    Canvas,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Gif,
    Mp4,
}

/// What a film shows of the first run.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Span {
    pub from: f64,
    /// Without it, as far as the normal speed gets.
    pub to: Option<f64>,
    /// The length of the film.
    pub seconds: f64,
}

/// A model, set up to be filmed.
pub struct Studio {
    draft: Arc<Draft>,
    level: Level,
    cast: Cast,
    scene: Scene,
    /// Only if the canvas is shown.
    picture: Option<Picture>,
    tiles: Vec<Tile>,
    title: String,
    theme: &'static Theme,
}

trait Encoder {
    fn add(&mut self, frame: &Pixmap) -> io::Result<()>;
    fn finish(self: Box<Self>) -> io::Result<()>;
}

impl Format {
    pub fn of(path: &Path) -> Option<Self> {
        [Self::Gif, Self::Mp4]
            .into_iter()
            .find(|format| path.extension().is_some_and(|it| it.eq_ignore_ascii_case(format.extension())))
    }

    pub fn extension(self) -> &'static str {
        ["gif", "mp4"][self as usize]
    }

    fn frames_a_second(self) -> u16 {
        [20, 30][self as usize]
    }
}

impl Studio {
    pub fn new(draft: &Arc<Draft>, file_name: &str, view: View, plans: &Plans, theme: &'static Theme) -> Self {
        let (level, cast) = (Level::of(&draft.diagram, None), Cast::of(&draft.diagram));
        Self {
            scene: Scene::new(&draft.diagram, &cast, plans),
            picture: (view == View::Canvas).then(|| Picture::of(&level.diagram)),
            tiles: Tile::all(&draft.diagram),
            title: slide::title(draft, file_name),
            draft: draft.clone(),
            level,
            cast,
            theme,
        }
    }

    pub fn has_places(&self) -> bool {
        !self.scene.places.is_empty()
    }

    fn camera(&self, worker: &Worker, options: Options) -> Result<Camera, Diagnostic> {
        let seats = self.scene.seats(self.scene.bounds().unwrap_or_default());
        let mut interest = Interest { wants_pace: true, ..Tile::interest(&self.tiles, &self.draft.diagram, seats) };
        if self.picture.is_some() {
            interest.blocks = (0..self.draft.diagram.blocks.len()).collect();
        }
        Camera::start(worker, &self.draft, options, interest)
    }

    /// Before any run.
    pub fn at_rest(&self) -> Drawing {
        self.drawing(None, &[])
    }

    pub async fn still(
        &self,
        worker: &Worker,
        options: Options,
        time: f64,
        watch: &mut Watch<'_>,
    ) -> Result<Drawing, Diagnostic> {
        let mut camera = self.camera(worker, options)?;
        self.begin_at(&mut camera, time, watch).await?;
        Ok(self.drawing(Some(&camera), &self.tiles))
    }

    /// Early in the first run, and without the tiles, whose figures would differ from those of a report.
    pub async fn early_still(
        &self,
        worker: &Worker,
        mut options: Options,
        watch: &mut Watch<'_>,
    ) -> Result<Drawing, Diagnostic> {
        options.warmup = Some(Warmup::NONE);
        let mut camera = self.camera(worker, options)?;
        let frame = camera.jump_to(0.0, watch).await?;
        let time = (SECONDS_BEFORE_A_STILL * frame.natural_pace.unwrap_or(0.0)).min(frame.progress.duration / 2.0);
        camera.jump_to(time, watch).await?;
        self.pass(&mut camera, f32::INFINITY);
        Ok(self.drawing(Some(&camera), &[]))
    }

    /// Gives the pace that the model has by itself.
    async fn begin_at(&self, camera: &mut Camera, time: f64, watch: &mut Watch<'_>) -> Result<f64, Diagnostic> {
        let frame = camera.jump_to(time, watch).await?;
        if frame.progress.state != State::Running && frame.clock < time {
            let error = Diagnostic::error(format!(
                "the run ends at {}, before {}",
                crate::text::number(frame.clock),
                crate::text::number(time)
            ));
            return Err(error.help("choose an earlier time, or a longer duration"));
        }
        let own = self
            .draft
            .diagram
            .steering()
            .and_then(|(_, steering)| steering.setting("speed"))
            .map(|speed| 1000.0 * speed.value.number());
        let pace = own.filter(|pace| pace.is_normal()).or(frame.natural_pace).unwrap_or(1.0);
        self.pass(camera, f32::INFINITY);
        Ok(pace)
    }

    fn pass(&self, camera: &mut Camera, seconds: f32) {
        camera.playback.pass(seconds.min(1e3), true);
        camera.frame.iter().for_each(|frame| camera.playback.crowd.follow(&self.scene, frame, seconds));
    }

    pub async fn record(
        &self,
        worker: &Worker,
        options: Options,
        (span, format): (Span, Format),
        out: &mut dyn Write,
        watch: &mut Watch<'_>,
    ) -> Result<(), Diagnostic> {
        let mut camera = self.camera(worker, options)?;
        let pace = self.begin_at(&mut camera, span.from, watch).await?;
        let end = camera.frame.as_ref().map_or(f64::INFINITY, |frame| frame.progress.duration);
        let (to, rate) = (span.to.unwrap_or(span.from + pace * span.seconds).min(end), format.frames_a_second());
        let frames = (span.seconds * f64::from(rate)).round().max(1.0);
        let unwritten = |error: io::Error| Diagnostic::error(format!("cannot write the film: {error}"));
        let mut encoder = match format {
            Format::Gif => gif::start(out, rate),
            Format::Mp4 => mp4::start(out, rate),
        }
        .map_err(unwritten)?;
        let mut backdrop: Option<(Vec<Shape>, Pixmap)> = None;
        for done in (0..frames as u32).map(|frame| f64::from(frame) / frames) {
            camera.pass_to(span.from + (to - span.from) * done, done, watch).await?;
            self.pass(&mut camera, f32::from(rate).recip());
            let mut drawing = self.drawing(Some(&camera), &self.tiles);
            // Floor plans take long to paint, and move only if the legend grows.
            let plans = drawing.shapes.iter().take_while(|shape| matches!(shape, Shape::Image { .. })).count();
            let images = drawing.shapes.drain(..plans).collect();
            let (images, pixels) = match backdrop.take().filter(|(earlier, _)| *earlier == images) {
                Some(backdrop) => backdrop,
                None => (Vec::clone(&images), png::render(&Drawing { shapes: images, ..drawing }, 1.0)?),
            };
            let mut frame = pixels.clone();
            png::paint(&mut frame, drawing.bounds, &drawing.shapes, 1.0)?;
            encoder.add(&frame).map_err(unwritten)?;
            backdrop = Some((images, pixels));
        }
        encoder.finish().map_err(unwritten)
    }

    fn drawing(&self, camera: Option<&Camera>, tiles: &[Tile]) -> Drawing {
        let sight = &Sight {
            draft: &self.draft,
            level: &self.level,
            cast: &self.cast,
            live: camera.and_then(|camera| Some((camera.frame.as_ref()?, &camera.playback))),
            results: camera.and_then(|camera| camera.results.as_ref()),
            is_stale: false,
        };
        let (area, theme) = (Rect::at(Point::default(), slide::SIZE), self.theme);
        let slide = Slide {
            sight,
            scene: &self.scene,
            theme,
            area,
            title: Some(&self.title),
            side: Side::Tiles(tiles),
            sentence: None,
        };
        let content =
            self.picture.as_ref().map_or(self.scene.bounds(), |picture| sight.poster_bounds(picture)).unwrap_or(area);
        let stage = slide.stage();
        let zoom = (stage.width() / content.width()).min(stage.height() / content.height()).min(MOST_ZOOM);
        let (least_type, mut shapes) = (slide::LEAST_TYPE / zoom, Vec::new());
        match &self.picture {
            Some(picture) => sight.poster_shapes(picture, least_type, theme, &mut shapes),
            None => shapes = self.scene.shapes(sight, Lens { theme, least_type, visible: content }),
        }
        let placed = shapes.into_iter().map(|shape| shape.placed(zoom, stage.center() - content.center() * zoom));
        Drawing { bounds: area, background: theme.canvas, shapes: placed.chain(slide.shapes()).collect() }
    }
}
