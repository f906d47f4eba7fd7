//! SVG as pixels, with the embedded fonts.

use quisim_assets::{BOLD_FONT, EMOJI_FONT, FALLBACK_FONT, MONO_FONT, REGULAR_FONT};
use quisim_core::base::diagnostic::Diagnostic;
use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg::{Font, FontData, FontFamily, FontKey, FontResolver, Options, Resolvers, Tree};

use crate::geometry::Point;

const MOST_PIXELS: f32 = 40e6;
const LONGEST_SIDE: f32 = 16_000.0;
const MOST_SVG_BYTES: usize = 16 << 20;
/// Any smaller, and text is lost.
const LEAST_SCALE: f32 = 0.5;

const REGULAR: FontKey = FontKey(0);
const BOLD: FontKey = FontKey(1);
const MONO: FontKey = FontKey(2);
const FALLBACK: FontKey = FontKey(3);
const EMOJI: FontKey = FontKey(4);

struct EmbeddedFonts;

impl FontResolver for EmbeddedFonts {
    fn select_font(&self, font: &Font) -> Option<FontKey> {
        let upright = if font.weight() > 400 { BOLD } else { REGULAR };
        Some(if font.families().contains(&FontFamily::Monospace) { MONO } else { upright })
    }

    fn select_fallback(&self, _: char, _: &Font, tried: &[FontKey]) -> Option<FontKey> {
        [FALLBACK, EMOJI].into_iter().find(|key| !tried.contains(key))
    }

    fn load(&self, key: FontKey) -> Option<FontData> {
        let file = match key {
            REGULAR => REGULAR_FONT,
            BOLD => BOLD_FONT,
            MONO => MONO_FONT,
            EMOJI => EMOJI_FONT,
            _ => FALLBACK_FONT,
        };
        Some(FontData::new(file, 0))
    }
}

pub(super) fn render(svg: &str, size: Point) -> Result<Vec<u8>, Diagnostic> {
    let refusal =
        |cause: String| Diagnostic::error(format!("cannot make a PNG: {cause}")).help("save the picture as SVG");
    let scale = (MOST_PIXELS / (size.x * size.y)).sqrt().min(LONGEST_SIDE / size.x.max(size.y)).min(2.0);
    if scale < LEAST_SCALE {
        let limit = format!("{} million pixels and {LONGEST_SIDE} on a side", MOST_PIXELS / 1e6);
        return Err(refusal(format!(
            "a picture of {:.0} by {:.0} cannot be read within the limit of {limit}",
            size.x, size.y
        )));
    }
    if svg.len() > MOST_SVG_BYTES {
        return Err(refusal(format!("the picture's shapes are past the limit of {} MB", MOST_SVG_BYTES >> 20)));
    }
    let resolvers = Resolvers { font: &EmbeddedFonts, ..Resolvers::default() };
    let tree = Tree::from_str(svg, &Options::default(), &resolvers).map_err(|error| refusal(error.to_string()))?;
    let pixels = Pixmap::new((tree.size().width() * scale) as u32, (tree.size().height() * scale) as u32);
    let mut pixels = pixels.ok_or_else(|| refusal("the picture is empty".to_owned()))?;
    resvg::render(&tree, Transform::from_scale(scale, scale), &mut pixels.as_mut());
    pixels.encode_png().map_err(|error| refusal(error.to_string()))
}
