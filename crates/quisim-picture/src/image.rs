//! A picture from a file, as pixels.

use std::io::Cursor;

use image::{DynamicImage, ImageDecoder, ImageReader};
use quisim_core::Diagnostic;
use quisim_core::base::limits;
use quisim_core::io::{files, folder::Folder};
use resvg::tiny_skia::{ColorU8, Pixmap, Transform};
use resvg::usvg::{Group, ImageHrefResolver, Node, Options, Resolvers, Tree};

use crate::export::png::EmbeddedFonts;

const MOST_PIXELS: u64 = 40_000_000;
/// Every graphics card takes a texture of this side. A larger picture is shrunk to it.
const LONGEST_SIDE: u32 = 2048;
const MOST_SVG_SHAPES: usize = 100_000;
/// Masks, clips and translucent groups each take a whole picture's work.
const MOST_SVG_LAYERS: usize = 100;

#[derive(Debug, PartialEq)]
pub struct Image {
    pub(crate) pixels: Pixmap,
}

impl Image {
    /// Reads a PNG, JPEG or SVG file. An SVG's links, filters and embedded pictures are left out.
    pub fn read(folder: &Folder, name: &str) -> Result<Self, Diagnostic> {
        let bytes = files::read(&folder.locate(name)?, limits::PICTURE_MEGABYTES)?;
        let pixels = match image::guess_format(&bytes) {
            Ok(_) => decode(&bytes),
            Err(_) if name.to_lowercase().ends_with(".svg") => {
                quisim_core::host::stack::with_large_stack(|| render(&bytes))
            }
            Err(_) => Err("it is no picture".to_owned()),
        };
        let unreadable =
            |cause| Diagnostic::error(format!("cannot read {name}: {cause}")).help("save it again as PNG, JPEG or SVG");
        pixels.map(|pixels| Self { pixels }).map_err(unreadable)
    }

    pub fn size(&self) -> [usize; 2] {
        [self.pixels.width(), self.pixels.height()].map(|side| side as usize)
    }

    /// Red, green, blue and opacity, premultiplied.
    pub fn bytes(&self) -> &[u8] {
        self.pixels.data()
    }
}

fn decode(bytes: &[u8]) -> Result<Pixmap, String> {
    let reader = ImageReader::new(Cursor::new(bytes)).with_guessed_format().map_err(|error| error.to_string())?;
    let mut decoder = reader.into_decoder().map_err(|error| error.to_string())?;
    let (width, height) = decoder.dimensions();
    if u64::from(width) * u64::from(height) > MOST_PIXELS {
        return Err(format!("{width} by {height} is past the limit of {} million pixels", MOST_PIXELS / 1_000_000));
    }
    let orientation = decoder.orientation().map_err(|error| error.to_string())?;
    let mut image = DynamicImage::from_decoder(decoder).map_err(|error| error.to_string())?;
    if width.max(height) > LONGEST_SIDE {
        image = image.thumbnail(LONGEST_SIDE, LONGEST_SIDE);
    }
    image.apply_orientation(orientation);
    let mut pixels = Pixmap::new(image.width(), image.height()).ok_or("it is empty")?;
    for (pixel, &image::Rgba([red, green, blue, alpha])) in
        pixels.pixels_mut().iter_mut().zip(image.into_rgba8().pixels())
    {
        *pixel = ColorU8::from_rgba(red, green, blue, alpha).premultiply();
    }
    Ok(pixels)
}

fn render(bytes: &[u8]) -> Result<Pixmap, String> {
    let image_href =
        ImageHrefResolver { resolve_data: Box::new(|_, _, _, _| None), resolve_string: Box::new(|_, _, _| None) };
    let resolvers = Resolvers { image_href, font: &EmbeddedFonts };
    // A few bytes of filter can ask for hours of work.
    let options = Options { style_sheet: Some("* { filter: none !important }".into()), ..Options::default() };
    let tree = Tree::from_data(bytes, &options, &resolvers).map_err(|error| error.to_string())?;
    let mut work = [0, 0];
    weigh(tree.root(), &mut work);
    if work[0] > MOST_SVG_SHAPES || work[1] > MOST_SVG_LAYERS {
        return Err(format!(
            "it is past the limit of {MOST_SVG_SHAPES} shapes, or of {MOST_SVG_LAYERS} filters, masks and clips"
        ));
    }
    let scale = LONGEST_SIDE as f32 / tree.size().width().max(tree.size().height());
    let size = tree.size().scale_by(scale).ok_or("it is empty")?.to_int_size();
    let mut pixels = Pixmap::new(size.width(), size.height()).ok_or("it is empty")?;
    resvg::render(&tree, Transform::from_scale(scale, scale), &mut pixels.as_mut());
    Ok(pixels)
}

/// Counts shapes and layers, as far as their limits.
fn weigh(group: &Group, work: &mut [usize; 2]) {
    work[1] += if group.filters().is_empty() { usize::from(group.should_isolate()) } else { MOST_SVG_LAYERS + 1 };
    for node in group.children() {
        work[0] += 1;
        if work[0] > MOST_SVG_SHAPES {
            return;
        } else if let Node::Group(inner) = node {
            weigh(inner, work);
        }
        node.subroots(|inner| weigh(inner, work));
    }
}
