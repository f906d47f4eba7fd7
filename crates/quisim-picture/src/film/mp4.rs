//! Frames as H.264 in a fragmented MP4, which is written as it goes.

use std::io::{self, Write};

use muxide::codec::h264::{annexb_to_avcc, extract_avc_config, is_h264_keyframe};
use muxide::fragmented::{FragmentConfig, FragmentedMuxer};
use resvg::tiny_skia::Pixmap;
use rusty_h264_common::YuvFrame;
use rusty_h264_encoder::EncoderConfig;

use super::Encoder;
use crate::slide;

const TICKS_A_SECOND: u32 = 90_000;
/// Low, so that type stays sharp.
const QUANTISER: u8 = 20;
/// The least that allows 1280 by 720 at 30 frames a second.
const LEVEL: u8 = 31;

struct Mp4<'a> {
    out: &'a mut dyn Write,
    encoder: rusty_h264_encoder::Encoder,
    /// It needs the parameters that come with the first frame.
    muxer: Option<FragmentedMuxer>,
    ticks_a_frame: u64,
    frames: u64,
}

pub(super) fn start<'a>(out: &'a mut dyn Write, frames_a_second: u16) -> io::Result<Box<dyn Encoder + 'a>> {
    let mut config = EncoderConfig::baseline(slide::SIZE.x as usize, slide::SIZE.y as usize);
    (config.qp, config.level_idc, config.framerate) = (QUANTISER, LEVEL, frames_a_second.into());
    config.gop_size = 3 * u32::from(frames_a_second);
    let encoder = rusty_h264_encoder::Encoder::new(config).map_err(io::Error::other)?;
    let ticks_a_frame = u64::from(TICKS_A_SECOND) / u64::from(frames_a_second);
    Ok(Box::new(Mp4 { out, encoder, muxer: None, ticks_a_frame, frames: 0 }))
}

/// By BT.709 in its limited range, which players assume at this size.
fn yuv(frame: &Pixmap) -> YuvFrame {
    let (pixels, width, height) = (frame.data().as_chunks::<4>().0, frame.width() as usize, frame.height() as usize);
    let mix = |at: usize, [red, green, blue]: [i32; 3]| {
        red * i32::from(pixels[at][0]) + green * i32::from(pixels[at][1]) + blue * i32::from(pixels[at][2])
    };
    let chroma = |weights| {
        let corners = (0..height / 2).flat_map(|row| (0..width / 2).map(move |column| 2 * (row * width + column)));
        corners
            .map(|at| {
                (128 + (([at, at + 1, at + width, at + width + 1].iter().map(|&at| mix(at, weights)).sum::<i32>()
                    + 512)
                    >> 10)) as u8
            })
            .collect()
    };
    let y = (0..pixels.len()).map(|at| (16 + ((mix(at, [47, 157, 16]) + 128) >> 8)) as u8).collect();
    YuvFrame { width, height, y, u: chroma([-26, -86, 112]), v: chroma([112, -102, -10]) }
}

impl Mp4<'_> {
    fn flush(&mut self) -> io::Result<()> {
        self.out.write_all(&self.muxer.as_mut().and_then(FragmentedMuxer::flush_segment).unwrap_or_default())
    }
}

impl Encoder for Mp4<'_> {
    fn add(&mut self, frame: &Pixmap) -> io::Result<()> {
        let coded = self.encoder.try_encode(&yuv(frame)).map_err(io::Error::other)?;
        let is_key = is_h264_keyframe(&coded);
        if is_key {
            self.flush()?;
        }
        let muxer = match &mut self.muxer {
            Some(muxer) => muxer,
            None => {
                let parameters =
                    extract_avc_config(&coded).ok_or_else(|| io::Error::other("the first frame has no parameters"))?;
                let mut config = FragmentConfig::new(frame.width(), frame.height(), TICKS_A_SECOND);
                (config.sps, config.pps) = (parameters.sps, parameters.pps);
                let muxer = self.muxer.insert(FragmentedMuxer::new(config).map_err(io::Error::other)?);
                self.out.write_all(&muxer.init_segment())?;
                muxer
            }
        };
        let time = self.frames * self.ticks_a_frame;
        self.frames += 1;
        muxer.write_video(time, time, &annexb_to_avcc(&coded), is_key).map_err(io::Error::other)
    }

    fn finish(mut self: Box<Self>) -> io::Result<()> {
        self.flush()
    }
}
