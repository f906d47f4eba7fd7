//! SVG as pixels, with the embedded fonts.

use quisim_assets::{BOLD_FONT, EMOJI_FONT, FALLBACK_FONT, MONO_FONT, REGULAR_FONT};
use quisim_core::base::diagnostic::Diagnostic;
use resvg::tiny_skia::{self, FilterQuality, Pixmap, PixmapPaint, Transform};
use resvg::usvg::fontdb::{Database, ID, Source};
use resvg::usvg::{FontFamily, FontResolver, Options, Tree};
use std::fmt::Display;
use std::sync::{Arc, LazyLock};

use super::Drawing;
use crate::{Color, Rect, Shape};

const MOST_PIXELS: f32 = 40e6;
const LONGEST_SIDE: f32 = 16_000.0;
const MOST_SVG_BYTES: usize = 16 << 20;
/// Any smaller, and text is lost.
const LEAST_SCALE: f32 = 0.5;

/// They are read once, as a film asks for them in every frame.
static FONTS: LazyLock<(Arc<Database>, [ID; 5])> = LazyLock::new(|| {
    let mut fonts = Database::new();
    let ids = [REGULAR_FONT, BOLD_FONT, MONO_FONT, FALLBACK_FONT, EMOJI_FONT]
        .map(|file| fonts.load_font_source(Source::Binary(Arc::new(file)))[0]);
    (Arc::new(fonts), ids)
});

/// For reading SVG with the embedded fonts.
pub(crate) fn svg_options() -> Options<'static> {
    let (fontdb, [regular, bold, mono, fallback, emoji]) = FONTS.clone();
    let font_resolver = FontResolver {
        select_font: Box::new(move |font, _| {
            let upright = if font.weight() > 400 { bold } else { regular };
            Some(if font.families().contains(&FontFamily::Monospace) { mono } else { upright })
        }),
        select_fallback: Box::new(move |_, tried, _| [fallback, emoji].into_iter().find(|id| !tried.contains(id))),
    };
    Options { font_resolver, fontdb, ..Options::default() }
}

fn refusal(cause: impl Display) -> Diagnostic {
    Diagnostic::error(format!("cannot make a PNG: {cause}")).help("save the picture as SVG")
}

pub(super) fn encode(drawing: &Drawing) -> Result<Vec<u8>, Diagnostic> {
    let size = drawing.bounds.size();
    let scale = (MOST_PIXELS / (size.x * size.y)).sqrt().min(LONGEST_SIDE / size.x.max(size.y)).min(2.0);
    if scale < LEAST_SCALE {
        let limit = format!("{} million pixels and {LONGEST_SIDE} on a side", MOST_PIXELS / 1e6);
        return Err(refusal(format!(
            "a picture of {:.0} by {:.0} cannot be read within the limit of {limit}",
            size.x, size.y
        )));
    }
    render(drawing, scale)?.encode_png().map_err(refusal)
}

pub(crate) fn render(drawing: &Drawing, scale: f32) -> Result<Pixmap, Diagnostic> {
    let size = drawing.bounds.size();
    let pixels = Pixmap::new((size.x.ceil() * scale) as u32, (size.y.ceil() * scale) as u32);
    let (mut pixels, [red, green, blue, alpha]) =
        (pixels.ok_or_else(|| refusal("the picture is empty"))?, drawing.background.0);
    pixels.fill(tiny_skia::Color::from_rgba8(red, green, blue, alpha));
    paint(&mut pixels, drawing.bounds, &drawing.shapes, scale).map(|()| pixels)
}

/// Paints over what is there.
pub(crate) fn paint(pixels: &mut Pixmap, bounds: Rect, shapes: &[Shape], scale: f32) -> Result<(), Diagnostic> {
    let is_image = |shape: &Shape| matches!(shape, Shape::Image { .. });
    for run in shapes.chunk_by(|a, b| !is_image(a) && !is_image(b)) {
        let [Shape::Image { image, rect }] = run else {
            paint_vectors(pixels, bounds, run, scale)?;
            continue;
        };
        let (corner, [width, height]) = ((rect.min - bounds.min) * scale, image.size().map(|side| side as f32));
        let place = Transform::from_row(
            rect.width() * scale / width,
            0.0,
            0.0,
            rect.height() * scale / height,
            corner.x,
            corner.y,
        );
        let paint = PixmapPaint { quality: FilterQuality::Bilinear, ..PixmapPaint::default() };
        pixels.draw_pixmap(0, 0, image.pixels.as_ref(), &paint, place, None);
    }
    Ok(())
}

fn paint_vectors(pixels: &mut Pixmap, bounds: Rect, shapes: &[Shape], scale: f32) -> Result<(), Diagnostic> {
    let svg = super::svg::write(bounds, Color::NONE, shapes.iter());
    if svg.len() > MOST_SVG_BYTES {
        return Err(refusal(format!("the picture's shapes are past the limit of {} MB", MOST_SVG_BYTES >> 20)));
    }
    let tree = Tree::from_str(&svg, &svg_options()).map_err(refusal)?;
    resvg::render(&tree, Transform::from_scale(scale, scale), &mut pixels.as_mut());
    Ok(())
}
