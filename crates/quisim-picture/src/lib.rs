//! How a model looks, as plain data: automatic layout, the geometry of blocks and links, the scene, the theme and the
//! plots. The editor paints these [`Shape`]s, and the same ones are written as SVG, PNG and films.

mod block;
mod cast;
mod curve;
mod export;
pub mod film;
mod frames;
mod geometry;
mod icon;
mod image;
pub mod layout;
pub mod live;
mod picture;
pub mod plot;
pub mod scene;
mod shape;
pub mod slide;
mod spatial;
mod symbol;
pub mod text;
mod theme;

pub use self::image::Image;
pub use block::size::default_size;
pub use block::{BlockView, SOCKET_RADIUS, SocketView};
pub use cast::Cast;
pub use curve::Curve;
pub use export::{Drawing, page, study_page};
pub use frames::Frames;
pub use geometry::{GRID, Point, Rect};
pub use icon::icon;
pub use picture::{Bends, Detail, Glance, Hit, LinkView, Picture, Showing, cross, link_preview};
pub use shape::{Anchor, Color, Font, Shape, Stroke, Text};
pub use symbol::{Pose, Sort, Symbol};
pub use theme::{CodeColors, GroupColors, Theme};

#[cfg(test)]
mod tests;
