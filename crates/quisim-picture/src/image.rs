//! A picture from a file, as pixels.

use std::io::Cursor;

use image::{DynamicImage, ImageDecoder, ImageReader};
use quisim_core::Diagnostic;
use quisim_core::base::limits;
use quisim_core::io::folder::Folder;
use resvg::tiny_skia::{ColorU8, Pixmap, Transform};
use resvg::usvg::{Group, ImageHrefResolver, Node, Options, Tree};

use crate::export::png::svg_options;

const MOST_PIXELS: u64 = 40_000_000;
/// Every graphics card takes a texture of this side. A larger picture is shrunk to it.
const LONGEST_SIDE: u32 = 2048;
const MOST_SVG_SHAPES: usize = 100_000;
/// Masks, clips and translucent groups each take a whole picture's work.
const MOST_SVG_LAYERS: usize = 100;
const MOST_SVG_COATS: f32 = 300.0;

#[derive(Debug, PartialEq)]
pub struct Image {
    pub(crate) pixels: Pixmap,
}

impl Image {
    /// Reads a PNG, JPEG or SVG file. An SVG's links, filters and embedded pictures are left out.
    pub fn read(folder: &Folder, name: &str) -> Result<Self, Diagnostic> {
        let bytes = folder.locate(name)?.read(limits::PICTURE_MEGABYTES)?;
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
    let image_href_resolver =
        ImageHrefResolver { resolve_data: Box::new(|_, _, _| None), resolve_string: Box::new(|_, _| None) };
    // A few bytes of filter can ask for hours of work.
    let options =
        Options { style_sheet: Some("* { filter: none !important }".into()), image_href_resolver, ..svg_options() };
    let tree = Tree::from_data(bytes, &options).map_err(|error| error.to_string())?;
    let mut work = Work::default();
    work.add(tree.root(), tree.size().width() * tree.size().height());
    if work.shapes > MOST_SVG_SHAPES || work.layers > MOST_SVG_LAYERS {
        return Err(format!(
            "it is past the limit of {MOST_SVG_SHAPES} shapes, or of {MOST_SVG_LAYERS} filters, masks and clips"
        ));
    } else if work.coats > MOST_SVG_COATS {
        return Err(format!("its filled shapes cover it more than the limit of {MOST_SVG_COATS} times"));
    }
    let scale = LONGEST_SIDE as f32 / tree.size().width().max(tree.size().height());
    let size = tree.size().scale_by(scale).ok_or("it is empty")?.to_int_size();
    let mut pixels = Pixmap::new(size.width(), size.height()).ok_or("it is empty")?;
    resvg::render(&tree, Transform::from_scale(scale, scale), &mut pixels.as_mut());
    Ok(pixels)
}

/// What painting an SVG takes.
#[derive(Default)]
struct Work {
    shapes: usize,
    layers: usize,
    /// How often the filled shapes cover the picture.
    coats: f32,
}

impl Work {
    /// Counts as far as the limit of shapes. `area` is that of the picture.
    fn add(&mut self, group: &Group, area: f32) {
        self.layers +=
            if group.filters().is_empty() { usize::from(group.should_isolate()) } else { MOST_SVG_LAYERS + 1 };
        for node in group.children() {
            self.shapes += 1;
            let share = |length: f32, breadth: f32| (length * breadth / area).min(1.0);
            let [width, height] = node.abs_stroke_bounding_box().map_or([0.0; 2], |it| [it.width(), it.height()]);
            match node {
                _ if self.shapes > MOST_SVG_SHAPES => return,
                Node::Group(inner) => self.add(inner, area),
                Node::Path(line) if line.fill().is_none() => {
                    let breadth = line.stroke().map_or(0.0, |it| it.width().get() * line.abs_transform().get_scale().0);
                    self.coats += share(width + height, breadth);
                }
                _ => self.coats += share(width, height),
            }
            node.subroots(|inner| self.add(inner, area));
        }
    }
}
