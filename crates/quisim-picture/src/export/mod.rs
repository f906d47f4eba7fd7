//! Pictures as files.

mod png;
mod svg;

use quisim_core::diagnostic::Diagnostic;
use quisim_core::graph::Graph;

use crate::geometry::Rect;
use crate::picture::Picture;
use crate::shape::{Color, Shape};
use crate::theme::Theme;

const MARGIN: f32 = 16.0;

/// Shapes on a sheet.
#[derive(Clone, Debug)]
pub struct Drawing {
    pub bounds: Rect,
    pub background: Color,
    pub shapes: Vec<Shape>,
}

impl Drawing {
    /// A model at rest.
    pub fn of_model(graph: &Graph, picture: &Picture, theme: &Theme) -> Self {
        let body = |block: usize, shapes: &mut Vec<Shape>| {
            picture.blocks[block].body_shapes(&graph.blocks[block], theme, shapes)
        };
        let bounds = picture.bounds().unwrap_or_default().expand(MARGIN);
        Self { bounds, background: theme.canvas, shapes: picture.shapes(graph, theme, body) }
    }

    pub fn svg(&self) -> String {
        svg::write(self)
    }

    /// At two pixels to the unit, or fewer if the drawing is very large.
    pub fn png(&self) -> Result<Vec<u8>, Diagnostic> {
        png::render(&self.svg(), self.bounds.size())
    }
}
