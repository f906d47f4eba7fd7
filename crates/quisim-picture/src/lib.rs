//! How a model looks, as plain data: automatic layout, the geometry of blocks and links, the theme and the plots.
//! The editor paints these [`Shape`]s, and the same ones are written as SVG and PNG.

mod block;
mod curve;
mod export;
mod frames;
mod geometry;
mod icon;
pub mod layout;
mod picture;
pub mod plot;
mod shape;
mod spatial;
pub mod text;
mod theme;

pub use block::size::default_size;
pub use block::{BlockView, SOCKET_RADIUS, SocketView};
pub use curve::Curve;
pub use export::{Drawing, page};
pub use frames::Frames;
pub use geometry::{GRID, Point, Rect};
pub use icon::icon;
pub use picture::{Bends, Detail, Glance, Hit, LinkView, Picture, Showing, cross, link_preview};
pub use shape::{Anchor, Color, Font, Shape, Stroke, Text};
pub use theme::{CodeColors, GroupColors, Theme};

#[cfg(test)]
mod tests;
