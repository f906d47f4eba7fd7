//! A run as it is drawn, in the window and in a film alike.

pub(crate) mod agents;
mod body;
mod continuous;
mod copies;
mod flights;
mod playback;
mod poster;
mod raster;
mod results;
pub(crate) mod status;
mod summary;
pub(crate) mod token;
mod traffic;
pub mod words;

use quisim_core::blocks;
use quisim_core::declaration::Role;
use quisim_core::experiment::{Activity, EntityTag};
use quisim_core::graph::Level;
use quisim_core::model::Draft;
use quisim_runner::message::Frame;

use self::body::Body;
pub use self::playback::Playback;
pub use self::results::{Results, Sheet};
pub use self::token::{Token, pill};
use self::traffic::Traffic;
use crate::{BlockView, Cast, Picture, Point, Pose, Shape, Theme};

/// A model with all that is known of its run.
#[derive(Clone, Copy)]
pub struct Sight<'a> {
    pub draft: &'a Draft,
    /// What the canvas shows.
    pub level: &'a Level,
    pub cast: &'a Cast,
    /// `None` before a run, and once the text has come to mean something else.
    pub live: Option<(&'a Frame, &'a Playback)>,
    pub results: Option<&'a Results>,
    /// The results are those of an earlier text.
    pub is_stale: bool,
}

impl<'a> Sight<'a> {
    pub fn token(&self, tag: &'a EntityTag, center: Point, radius: f32) -> Token<'a> {
        Token {
            tag,
            symbol: self.cast.entity(tag),
            center,
            radius,
            pose: Pose::default(),
            is_followed: self.live.is_some_and(|(frame, _)| frame.followed() == Some(tag.number)),
            is_numbered: self.live.is_some_and(|(_, playback)| playback.spoken_of.contains(&tag.number)),
            type_size: (0.85 * radius).max(7.5),
        }
    }

    pub fn sheet(&self, block: usize) -> Option<&'a Sheet> {
        let declared = &self.draft.diagram.blocks[block];
        self.results.filter(|_| blocks::has_view(declared))?.sheet(block, declared)
    }

    /// What a block of the level shows inside: the run's state or results, or else its settings.
    pub fn body_shapes(&self, place: usize, picture: &Picture, theme: &Theme, shapes: &mut Vec<Shape>) {
        self.legible_body_shapes(place, picture, 0.0, theme, shapes);
    }

    /// The same from far away.
    pub fn card_shapes(&self, place: usize, picture: &Picture, zoom: f32, theme: &Theme, shapes: &mut Vec<Shape>) {
        let view = &picture.blocks[place];
        view.card_shapes(&self.level.diagram.blocks[place], &self.glance(place, picture, theme), theme, zoom, shapes);
        self.space_shapes(self.level.blocks[place], view.rect.expand(-2.0), theme, shapes);
    }

    /// Rows and plots are laid out for type of at least the given size.
    fn legible_body_shapes(
        &self,
        place: usize,
        picture: &Picture,
        least_type: f32,
        theme: &Theme,
        shapes: &mut Vec<Shape>,
    ) {
        let (index, view) = (self.level.blocks[place], &picture.blocks[place]);
        let block = &self.draft.diagram.blocks[index];
        let (body, ink) = (Body::new(self, index, view), theme.on(view.fill(block, theme)));
        if matches!(block.role(), Role::Instance | Role::Frame)
            && self.summary_shapes(place, picture, ink, shapes).is_some()
        {
            return;
        }
        if self.copy_shapes(index, view.body, crate::block::ROW_HEIGHT.max(1.4 * least_type), ink, shapes).is_none()
            && self.space_shapes(index, view.body, theme, shapes).is_none()
            && self.continuous_shapes(index, view, theme, shapes).is_none()
            && !self.result_shapes(index, view, least_type, theme, shapes)
            && !body.as_ref().is_some_and(|body| body.shapes(ink, shapes))
        {
            view.body_shapes(block, theme, shapes);
            body.into_iter().for_each(|body| body.tag(theme, shapes));
        }
    }

    /// Tells whether the block has results to show inside.
    fn result_shapes(
        &self,
        index: usize,
        view: &BlockView,
        least_type: f32,
        theme: &Theme,
        shapes: &mut Vec<Shape>,
    ) -> bool {
        let (block, Some(sheet)) = (&self.draft.diagram.blocks[index], self.sheet(index)) else { return false };
        let fill = view.fill(block, theme);
        match &sheet.plot {
            Some(plot) => plot.legible_shapes(view.body, least_type, theme.on(fill), shapes),
            None => view.result_shapes(block, &sheet.view, &sheet.theory, theme, shapes),
        }
        if self.is_stale || sheet.is_stale {
            shapes.push(Shape::filled(view.body.expand(3.0), 0.0, fill.faded(0.65)));
        }
        true
    }

    /// Entities on the pipes and values on the wires.
    pub fn traffic_shapes(&self, picture: &Picture, zoom: f32, theme: &Theme, shapes: &mut Vec<Shape>) {
        if let Some((frame, playback)) = self.live {
            Traffic { sight: self, flights: &playback.flights, frame, picture, zoom }.shapes(theme, shapes);
        }
    }

    /// The entity that the canvas draws at a point: the block that holds it, its number and what it is doing.
    pub fn entity_at(&self, picture: &Picture, point: Point) -> Option<(usize, u64, Activity)> {
        let block = picture.block_at(point).filter(|&block| picture.blocks[block].is_visible)?;
        let whole = self.level.blocks[block];
        match self.draft.diagram.blocks[whole].role() {
            Role::Instance | Role::Frame => self.summarised_at(block, picture, point),
            _ => Body::new(self, whole, &picture.blocks[block])?
                .entity_at(point)
                .map(|(number, activity)| (whole, number, activity)),
        }
    }
}
