//! What stands out: breakpoints, the bottleneck, errors and deadlocks, and the sentence that says why the run stands.

use egui::Ui;
use quisim_core::experiment::State;
use quisim_core::results::overview::Figure;
use quisim_picture::Detail;
use quisim_picture::{BlockView, Color, Picture, Point, Shape, Stroke, Theme};

use crate::document::session::Session;
use crate::run::current::Mode;
use crate::run::{Runner, breakpoints};
use crate::widgets;
use crate::widgets::style;
use quisim_picture::live::pill;

impl Runner {
    pub(super) fn marks(
        &self,
        (picture, zoom): (&Picture, f32),
        session: &Session,
        theme: &Theme,
        shapes: &mut Vec<Shape>,
    ) {
        if let Some((run, frame)) = self.live() {
            let mut mark = |block: usize, label: &str, ink| {
                self.drawn_for(block, picture)
                    .into_iter()
                    .for_each(|view| outline(view, zoom, label, ink, theme, shapes));
            };
            // Until a replication has ended, the figures would make the mark flicker from block to block.
            let results = run
                .results
                .as_ref()
                .filter(|results| results.outcome.editions.last().is_some_and(|edition| edition.replications > 0));
            if let Some(bottleneck) = results.and_then(|results| results.overview()?.bottleneck())
                && let Some(block) = run.diagram().find(&bottleneck.id)
                && let Some(working) = bottleneck.reading(Figure::Working)
            {
                mark(block, &format!("bottleneck · {:.0} %", 100.0 * working.mean), theme.highlight);
            }
            frame
                .breakpoint
                .and_then(breakpoints::block_of)
                .into_iter()
                .for_each(|block| mark(block, "paused here", theme.accent));
            frame
                .deadlock
                .iter()
                .flat_map(|(blocks, _)| blocks)
                .for_each(|&block| mark(block, "deadlock", theme.error));
            frame.failure.iter().for_each(|failure| mark(failure.block, "error", theme.error));
        }
        let breakpoints = self.breakpoints.resolved(&session.document).into_iter().filter_map(breakpoints::block_of);
        for view in breakpoints.filter_map(|block| self.drawn_for(block, picture)) {
            let center = view.rect.min + Point::new(1.0, 1.0);
            shapes.push(Shape::Circle {
                center,
                radius: 5.5,
                fill: theme.error,
                stroke: Stroke::new(1.5, theme.canvas),
            });
        }
    }

    /// What stands on the canvas for a block of the whole diagram, if anything does.
    fn drawn_for<'a>(&self, block: usize, picture: &'a Picture) -> Option<&'a BlockView> {
        Some(&picture.blocks[picture.shown_as(self.level.stand_in(block)?)])
    }

    /// A sentence, its colours, and the block that it is about.
    pub(in crate::run) fn news(&self, theme: &Theme) -> Option<(String, [Color; 2], Option<usize>)> {
        let run = self.run.as_ref()?;
        let (bad, odd) = ([theme.error_fill, theme.error], [theme.warning_fill, theme.highlight]);
        if run.is_stale {
            return Some((
                "The model has changed, so the results are out of date. Run it again.".to_owned(),
                odd,
                None,
            ));
        } else if let Some(demise) = run.demise() {
            return Some((demise.to_owned(), bad, None));
        }
        let frame = run.frame.as_ref()?;
        if let Some(failure) = &frame.failure {
            Some((format!("Error {}", widgets::sentence(&failure.diagnostic.to_string())), bad, Some(failure.block)))
        } else if let Some((blocks, sentence)) = &frame.deadlock {
            Some((format!("Deadlock: {sentence}."), bad, blocks.first().copied()))
        } else if let Some(breakpoint) = frame.breakpoint.filter(|_| run.mode == Mode::Paused) {
            let sentence = format!("Paused: {}.", breakpoints::describe(run.diagram(), breakpoint));
            Some((sentence, [theme.accent_fill, theme.accent], breakpoints::block_of(breakpoint)))
        } else {
            let warning = frame.warnings.first().filter(|_| frame.progress.state == State::Finished)?;
            Some((format!("Warning: {}", widgets::sentence(&warning.message)), odd, None))
        }
    }

    /// Tells why the run stands, in a bar of its own.
    pub fn banner(&self, ui: &mut Ui, session: &mut Session) {
        let Some((sentence, colors, block)) = self.news(style::theme(ui.ctx())) else { return };
        if widgets::bar(ui, "banner", &sentence, colors).clicked() {
            block.into_iter().for_each(|block| session.go_to_whole(block));
        }
    }
}

fn outline(view: &BlockView, zoom: f32, label: &str, ink: Color, theme: &Theme, shapes: &mut Vec<Shape>) {
    let (rect, pixel) = (
        if Detail::at_zoom(zoom) == Detail::Full { view.rect.expand(3.5) } else { view.card(zoom) },
        zoom.recip().clamp(1.0, 4.0),
    );
    shapes.push(Shape::outline(rect, BlockView::CORNER_RADIUS + 3.5, Stroke::new(2.2 * pixel, ink)));
    let size = 10.0_f32.max(8.5 * pixel);
    pill(Point::new(rect.center().x, rect.min.y - 0.6 * size), label, size, ink, theme, shapes);
}
