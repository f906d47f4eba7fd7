//! Pictures as files.

mod page;
pub(crate) mod png;
mod study_page;
mod svg;

use quisim_core::base::diagnostic::Diagnostic;
use quisim_core::blocks::types;
use quisim_core::experiment::theory::Theory;
use quisim_core::graph::Diagram;
use quisim_core::graph::Level;

pub use page::page;
use quisim_core::results::Outcome;
pub use study_page::study_page;

use crate::geometry::{Point, Rect};
use crate::picture::Picture;
use crate::plot::Plot;
use crate::shape::{Color, Shape};
use crate::theme::Theme;

const MARGIN: f32 = 16.0;

/// Shapes on a sheet.
#[derive(Clone, Debug)]
pub struct Drawing {
    pub(crate) bounds: Rect,
    pub(crate) background: Color,
    pub shapes: Vec<Shape>,
}

impl Drawing {
    /// A model at rest.
    pub fn of_model(diagram: &Diagram, picture: &Picture, theme: &Theme) -> Self {
        Self::with_bodies(diagram, picture, theme, |index, shapes| {
            picture.blocks[index].body_shapes(&diagram.blocks[index], theme, shapes)
        })
    }

    /// A model whose report blocks show the last edition of its `outcome`.
    pub fn of_results(level: &Level, picture: &Picture, outcome: &Outcome, theme: &Theme) -> Self {
        let (diagram, theory) = (&level.diagram, Theory::of(&level.whole));
        Self::with_bodies(diagram, picture, theme, |index, shapes| {
            let (block, place) = (&diagram.blocks[index], &picture.blocks[index]);
            match outcome.editions.last().and_then(|edition| edition.blocks.get(level.blocks[index])?.view.as_ref()) {
                Some(view) => place.result_shapes(
                    block,
                    view,
                    &theory.expectations(&level.whole, level.blocks[index]),
                    theme,
                    shapes,
                ),
                None if block.is(types::STEERING) => place.outcome_shapes(block, outcome, theme, shapes),
                None => place.body_shapes(block, theme, shapes),
            }
        })
    }

    fn with_bodies(
        diagram: &Diagram,
        picture: &Picture,
        theme: &Theme,
        body: impl FnMut(usize, &mut Vec<Shape>),
    ) -> Self {
        let bounds = picture.bounds().unwrap_or_default().expand(MARGIN);
        Self { bounds, background: theme.canvas, shapes: picture.shapes(diagram, theme, body) }
    }

    pub fn of_plot(plot: &Plot, size: Point, theme: &Theme) -> Self {
        let (bounds, mut shapes) = (Rect::at(Point::default(), size), Vec::new());
        plot.shapes(bounds.expand(-MARGIN), theme, &mut shapes);
        Self { bounds, background: theme.block, shapes }
    }

    pub fn svg(&self) -> String {
        svg::write(self.bounds, self.background, self.shapes.iter())
    }

    /// At two pixels to the unit, or fewer if the drawing is very large.
    pub fn png(&self) -> Result<Vec<u8>, Diagnostic> {
        png::encode(self)
    }
}
