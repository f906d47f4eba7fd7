//! Paints a Space into pixels, which takes about as long for 100,000 agents as for a hundred.

use quisim_core::agents::SpaceView;
use quisim_core::graph::{Attributes, Block};
use resvg::tiny_skia::{IntSize, Pixmap};

use super::agents::size_of;
use crate::block::written_color;
use crate::geometry::Point;
use crate::{Color, Image, Theme};

const LONGEST_SIDE: f32 = 800.0;

/// The share of a Space without a grid that its agents cover, and the bounds of their radius in pixels.
const COVERED: f32 = 0.1;
const RADII: [f32; 2] = [0.6, 11.0];

struct Canvas {
    size: [usize; 2],
    pixels: Vec<[u8; 4]>,
}

impl Canvas {
    #[inline]
    fn blend(&mut self, [x, y]: [usize; 2], Color(color): Color, cover: f32) {
        let (pixel, share) = (&mut self.pixels[y * self.size[0] + x], (cover.clamp(0.0, 1.0) * 256.0) as u32);
        (0..3).for_each(|at| {
            pixel[at] = ((u32::from(color[at]) * share + u32::from(pixel[at]) * (256 - share)) >> 8) as u8
        });
    }

    /// `depth` tells how far inside the shape a pixel is, from its offset to the centre.
    #[inline]
    fn fill(&mut self, center: Point, reach: f32, color: Color, depth: impl Fn(Point) -> f32) {
        let span = |middle: f32, size: usize| (middle - reach) as usize..((middle + reach + 1.0) as usize).min(size);
        for y in span(center.y, self.size[1]) {
            for x in span(center.x, self.size[0]) {
                self.blend([x, y], color, depth(Point::new(x as f32 + 0.5, y as f32 + 0.5) - center) + 0.5);
            }
        }
    }

    fn line(&mut self, from: Point, to: Point, color: Color, cover: f32) {
        let steps = (to.x - from.x).abs().max((to.y - from.y).abs()) as usize;
        for point in (0..steps).map(|step| from.lerp(to, step as f32 / steps as f32)) {
            self.blend(
                [(point.x as usize).min(self.size[0] - 1), (point.y as usize).min(self.size[1] - 1)],
                color,
                cover,
            );
        }
    }

    fn shade(&mut self, view: &SpaceView, ground: Color, full: Color) {
        let palette: [[u8; 4]; 256] = std::array::from_fn(|shade| full.faded(shade as f32 / 255.0).over(ground).0);
        let ([width, height], rows) = (self.size, view.shades.len() / view.shades_across);
        let columns = Vec::from_iter((0..width).map(|x| x * view.shades_across / width));
        for (y, pixels) in self.pixels.chunks_mut(width).enumerate() {
            let shades = &view.shades[(height - 1 - y) * rows / height * view.shades_across..];
            pixels.iter_mut().zip(&columns).for_each(|(pixel, &column)| *pixel = palette[usize::from(shades[column])]);
        }
    }
}

/// `colors` has one for each kind of agent.
pub(super) fn paint(view: &SpaceView, space: &Block, colors: &[Color], theme: &Theme) -> Image {
    let (size, is_grid, ground) = (size_of(space), space.flag("grid"), theme.block);
    // Each cell of a grid gets the same number of pixels.
    let fitting = LONGEST_SIDE / size.x.max(size.y);
    let scale = if is_grid && fitting >= 1.0 { fitting.floor() } else { fitting };
    let [width, height] = [size.x, size.y].map(|side| ((side * scale) as usize).max(1));
    let mut canvas = Canvas { size: [width, height], pixels: vec![ground.0; width * height] };
    if !view.shades.is_empty() {
        canvas.shade(view, ground, written_color(space, "color").unwrap_or(theme.pipe).faded(0.45));
    }
    let shift = if is_grid { 0.5 } else { 0.0 };
    let point = |[x, y]: [f32; 2]| Point::new((x + shift) * scale, height as f32 - (y + shift) * scale);
    let crosses_edge = |[from, to]: &[[f32; 2]; 2]| {
        space.flag("wrap") && ((from[0] - to[0]).abs() > size.x / 2.0 || (from[1] - to[1]).abs() > size.y / 2.0)
    };
    let cover = (25.0 / (view.links.len() as f32).sqrt()).clamp(0.2, 0.9);
    view.links
        .iter()
        .filter(|link| !crosses_edge(link))
        .for_each(|link| canvas.line(point(link[0]), point(link[1]), theme.wire, cover));
    let spread = (COVERED * (width * height) as f32 / (std::f32::consts::PI * view.agents.len() as f32))
        .sqrt()
        .clamp(RADII[0], RADII[1]);
    let radius = if is_grid { (0.44 * scale).max(spread.min(2.0)) } else { spread };
    for dot in &view.agents {
        let color = colors.get(usize::from(dot.kind)).copied().unwrap_or(theme.entity);
        if view.has_headings && radius >= 2.0 {
            let (sine, cosine) = (f32::from(dot.heading) / 256.0 * std::f32::consts::TAU).sin_cos();
            let length = if is_grid { radius } else { 1.3 * radius };
            canvas.fill(point(dot.at), 1.4 * length, color, |offset| {
                let (ahead, aside) = (offset.x * cosine - offset.y * sine, (offset.x * sine + offset.y * cosine).abs());
                (0.36 * (length - ahead) - 0.93 * aside).min(ahead + 0.6 * length + 0.5 * aside)
            });
        } else {
            canvas.fill(point(dot.at), radius, color, |offset| radius - offset.dot(offset).sqrt());
        }
    }
    let pixels = IntSize::from_wh(width as u32, height as u32)
        .and_then(|size| Pixmap::from_vec(canvas.pixels.into_flattened(), size));
    Image { pixels: pixels.expect("the pixels fit their size, which is not empty") }
}
