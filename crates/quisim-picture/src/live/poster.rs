//! The canvas for the back of a room: no type is smaller than a given size, and what then has no room is left out.

use quisim_core::blocks::types;
use quisim_core::declaration::Side;
use quisim_core::graph::LinkKind;

use super::Sight;
use crate::{Detail, Font, Picture, Rect, Shape, Theme, text};

/// The smallest type on a card, in pixels.
const CARD_TYPE: f32 = 8.5;
/// Larger type does not fit into a block's title bar.
const LARGEST_TITLE: f32 = 21.0;

impl Sight<'_> {
    /// The blocks worth the room. Notes are too small to read, and the clock says what an unlinked Steering would.
    fn on_poster(&self, picture: &Picture) -> impl Iterator<Item = usize> {
        (0..picture.blocks.len()).filter(|&index| {
            let (view, block) = (&picture.blocks[index], &self.level.diagram.blocks[index]);
            let is_linked = || Side::ALL.iter().flat_map(|&side| block.ports(side)).any(|port| !port.links.is_empty());
            view.is_visible && !view.is_note && (!block.is(types::STEERING) || is_linked())
        })
    }

    pub fn poster_bounds(&self, picture: &Picture) -> Option<Rect> {
        let blocks = self.on_poster(picture).map(|block| picture.blocks[block].rect.expand(14.0));
        blocks.chain(picture.links.iter().filter(|link| link.is_visible).map(|link| link.bounds)).reduce(Rect::union)
    }

    /// `least` is the smallest size of type, in canvas units.
    pub fn poster_shapes(&self, picture: &Picture, least: f32, theme: &Theme, shapes: &mut Vec<Shape>) {
        let (is_full, card_zoom) = (least <= LARGEST_TITLE, CARD_TYPE / least);
        let add_blocks = |frames: bool, shapes: &mut Vec<Shape>| {
            for index in self.on_poster(picture).filter(|&index| picture.blocks[index].is_frame == frames) {
                let (view, block, mut own) = (&picture.blocks[index], &self.level.diagram.blocks[index], Vec::new());
                if is_full {
                    view.bare_shapes(block, least, theme, &mut own);
                    self.legible_body_shapes(index, picture, least, theme, &mut own);
                } else {
                    self.card_shapes(index, picture, card_zoom, theme, &mut own);
                }
                shapes.extend(enlarged(own, view.rect.expand(if is_full { 2.0 } else { 16.0 }), least));
            }
        };
        add_blocks(true, shapes);
        let links = picture.links.iter().filter(|link| link.is_visible && (is_full || link.kind == LinkKind::Pipe));
        links.for_each(|link| link.shapes(theme, Detail::Full, shapes));
        add_blocks(false, shapes);
        let mut traffic = Vec::new();
        self.traffic_shapes(picture, if is_full { 1.0 } else { card_zoom.min(0.5) }, theme, &mut traffic);
        shapes.extend(enlarged(traffic, Rect::default(), least));
    }
}

/// Small type grows, and takes the patch behind it along. It goes if it then leaves the room or meets earlier type.
fn enlarged(shapes: Vec<Shape>, room: Rect, least: f32) -> Vec<Shape> {
    let (mut kept, mut taken) = (Vec::with_capacity(shapes.len()), Vec::<Rect>::new());
    for shape in shapes {
        let Shape::Text(mut line) = shape else {
            kept.push(shape);
            continue;
        };
        let (before, growth) = (line.bounds(), (least / line.size).max(1.0));
        let is_patch = |rect: &Rect| {
            rect.contains(line.at) && rect.height() < 2.0 * line.size && rect.width() < before.width() + 3.0 * line.size
        };
        let patch = kept.pop_if(|last| matches!(last, Shape::Rect { rect, .. } if is_patch(rect)));
        line.size *= growth;
        if line.font != Font::Mono && patch.is_none() && text::width(&line.text, line.font, line.size) > room.width() {
            line.text = line
                .text
                .split([' ', ','])
                .next()
                .filter(|first| first.parse::<f64>().is_ok())
                .unwrap_or(&line.text)
                .to_owned();
        }
        let bounds = line.bounds();
        // Code goes whole, since some of its lines would mislead.
        let fits = patch.is_some() || growth == 1.0 || line.font != Font::Mono && room.union(bounds) == room;
        if fits && taken.iter().all(|other| !other.intersects(bounds)) {
            taken.push(bounds);
            kept.extend(patch.map(|patch| patch.placed(growth, line.at - line.at * growth)));
            kept.push(Shape::Text(line));
        }
    }
    kept
}
