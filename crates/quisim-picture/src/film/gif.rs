//! Frames as a GIF that repeats. Each has only the pixels that have changed, in a palette of their own.

use std::collections::HashMap;
use std::io::{self, Write};

use color_quant::NeuQuant;
use gif::{DisposalMethod, Frame, Repeat};
use resvg::tiny_skia::Pixmap;

use super::Encoder;
use crate::slide;

/// The commonest colours are kept as they are, or a figure would leave a trail of nearly the floor's colour.
const EXACT_COLOURS: usize = 127;
const MIXED_COLOURS: usize = 128;
const UNCHANGED: u8 = u8::MAX;

struct Gif<'a> {
    file: gif::Encoder<&'a mut dyn Write>,
    /// In hundredths of a second.
    delay: u16,
    last: Vec<[u8; 4]>,
}

pub(super) fn start<'a>(out: &'a mut dyn Write, frames_a_second: u16) -> io::Result<Box<dyn Encoder + 'a>> {
    let mut file = gif::Encoder::new(out, slide::SIZE.x as u16, slide::SIZE.y as u16, &[]).map_err(io::Error::other)?;
    file.set_repeat(Repeat::Infinite).map_err(io::Error::other)?;
    let last = vec![[0; 4]; (slide::SIZE.x * slide::SIZE.y) as usize];
    Ok(Box::new(Gif { file, delay: 100 / frames_a_second, last }))
}

/// The palette, and the index in it of each colour.
fn palette(counts: HashMap<[u8; 4], usize>) -> (Vec<u8>, HashMap<[u8; 4], u8>) {
    let mut colours: Vec<_> = counts.into_iter().collect();
    colours.sort_unstable_by_key(|&(colour, count)| (std::cmp::Reverse(count), colour));
    let exact = if colours.len() <= EXACT_COLOURS + MIXED_COLOURS { colours.len() } else { EXACT_COLOURS };
    let mut palette: Vec<u8> =
        colours[..exact].iter().flat_map(|([red, green, blue, _], _)| [*red, *green, *blue]).collect();
    let mut indices: HashMap<[u8; 4], u8> =
        colours[..exact].iter().map(|(colour, _)| *colour).zip(0..=u8::MAX).collect();
    if exact < colours.len() {
        let rest = || colours[exact..].iter().map(|(colour, _)| *colour);
        // The network needs some thousand samples to settle.
        let samples: Vec<u8> = rest().cycle().take(rest().len().max(4000)).flatten().collect();
        let mixer = NeuQuant::new(1, MIXED_COLOURS, &samples);
        palette.extend(mixer.color_map_rgb());
        indices.extend(rest().map(|colour| (colour, (exact + mixer.index_of(&colour)) as u8)));
    }
    palette.resize(3 * 256, 0);
    (palette, indices)
}

impl Encoder for Gif<'_> {
    fn add(&mut self, frame: &Pixmap) -> io::Result<()> {
        let (pixels, width) = (frame.data().as_chunks::<4>().0, frame.width() as usize);
        let changed: Vec<usize> = (0..pixels.len()).filter(|&at| pixels[at] != self.last[at]).collect();
        let mut counts = HashMap::new();
        changed.iter().for_each(|&at| *counts.entry(pixels[at]).or_default() += 1);
        let (palette, indices) = palette(counts);
        let [top, bottom] = [changed.first(), changed.last()].map(|at| at.map_or(0, |at| at / width));
        let mut buffer = vec![UNCHANGED; (bottom + 1 - top) * width];
        for at in changed {
            (buffer[at - top * width], self.last[at]) = (indices[&pixels[at]], pixels[at]);
        }
        let frame = Frame {
            delay: self.delay,
            dispose: DisposalMethod::Keep,
            transparent: Some(UNCHANGED),
            top: top as u16,
            width: width as u16,
            height: (bottom + 1 - top) as u16,
            palette: Some(palette),
            buffer: buffer.into(),
            ..Frame::default()
        };
        self.file.write_frame(&frame).map_err(io::Error::other)
    }

    fn finish(self: Box<Self>) -> io::Result<()> {
        self.file.into_inner().map(drop).map_err(io::Error::other)
    }
}
