//! Measuring, shortening and wrapping text, and writing numbers for the eye.

use std::sync::LazyLock;

use quisim_core::results::overview::Reading;
use skrifa::instance::{LocationRef, Size};
use skrifa::{FontRef, MetadataProvider};

use crate::shape::Font;

/// The distance between lines, in ems.
pub(crate) const LINE_HEIGHT: f32 = 1.35;

/// Latin, Greek and Cyrillic are looked up in a table.
const TABULATED: u32 = 0x500;

static ADVANCES: LazyLock<[Vec<f32>; 3]> = LazyLock::new(|| {
    let letters: Vec<char> = (0..TABULATED).filter_map(char::from_u32).chain(['…']).collect();
    [Font::Regular, Font::Bold, Font::Mono].map(|font| measure(font, &letters))
});

/// In ems. A letter that no embedded font has counts as square.
fn measure(font: Font, letters: &[char]) -> Vec<f32> {
    let file = match font {
        Font::Regular => quisim_assets::REGULAR_FONT,
        Font::Bold => quisim_assets::BOLD_FONT,
        Font::Mono => quisim_assets::MONO_FONT,
    };
    let faces = [file, quisim_assets::FALLBACK_FONT, quisim_assets::EMOJI_FONT].map(|file| {
        let face = FontRef::new(file).expect("the embedded fonts are sound");
        (face.charmap(), face.glyph_metrics(Size::new(100.0), LocationRef::default()))
    });
    let advance = |letter: char| faces.iter().find_map(|(map, metrics)| metrics.advance_width(map.map(letter)?));
    letters.iter().map(|&letter| advance(letter).map_or(1.0, |advance| advance / 100.0)).collect()
}

fn advance(letter: char, font: Font) -> f32 {
    match u32::from(letter) {
        _ if letter == '…' => ADVANCES[font as usize][TABULATED as usize],
        code @ ..TABULATED => ADVANCES[font as usize][code as usize],
        _ => measure(font, &[letter])[0],
    }
}

/// Tabs, line breaks and other control characters show as spaces.
fn printable(letter: char) -> char {
    if letter.is_control() { ' ' } else { letter }
}

/// No line that is drawn has more letters, so measuring ends there.
const LONGEST_LINE: usize = 1000;

pub fn width(text: &str, font: Font, size: f32) -> f32 {
    size * text.chars().take(LONGEST_LINE).map(|letter| advance(printable(letter), font)).sum::<f32>()
}

/// The length in bytes of the longest start of the text that fits.
fn fitting(text: &str, font: Font, size: f32, room: f32) -> usize {
    let mut used = 0.0;
    let overflow = text.char_indices().enumerate().find(|&(count, (_, letter))| {
        used += size * advance(printable(letter), font);
        used > room + 0.01 || count == LONGEST_LINE
    });
    overflow.map_or(text.len(), |(_, (at, _))| at)
}

/// The text on one line, ending in an ellipsis if it is wider than `room`.
pub fn elide(text: &str, font: Font, size: f32, room: f32) -> String {
    if fitting(text, font, size, room) == text.len() {
        return text.chars().map(printable).collect();
    }
    cut_short(text, font, size, room)
}

fn cut_short(text: &str, font: Font, size: f32, room: f32) -> String {
    match text[..fitting(text, font, size, room - width("…", font, size))].trim_end() {
        "" => String::new(),
        start => start.chars().map(printable).chain(['…']).collect(),
    }
}

/// Breaks the text into at most `most` lines, the last with an ellipsis if more would follow.
pub(crate) fn wrap(text: &str, font: Font, size: f32, room: f32, most: usize) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for mut rest in text.trim_end().lines() {
        loop {
            if lines.len() == most {
                if let Some(last) = lines.last_mut() {
                    *last = cut_short(last, font, size, room);
                }
                return lines;
            }
            let (line, after) = rest.split_at(line_end(rest, fitting(rest, font, size, room), font));
            lines.push(line.trim_end().chars().map(printable).collect());
            rest = after.trim_start();
            if rest.is_empty() {
                break;
            }
        }
    }
    lines
}

/// Where to break a line of which `fits` bytes fit: between words, or in code after an operator.
fn line_end(text: &str, fits: usize, font: Font) -> usize {
    if fits == text.len() || text[fits..].starts_with(' ') {
        return fits;
    }
    let breaks = |letter: char| letter == ' ' || (font == Font::Mono && ";,?:+*/(".contains(letter));
    text[..fits].rfind(breaks).map_or(text.ceil_char_boundary(fits.max(1)), |at| at + 1)
}

/// Four significant digits, but all of a whole part, with its thousands set apart: `0.1235`, `12 346`, `∞`.
pub fn number(value: f64) -> String {
    match value.abs() {
        size if size.is_nan() => "NaN".to_owned(),
        f64::INFINITY => if value > 0.0 { "∞" } else { "−∞" }.to_owned(),
        0.0 => "0".to_owned(),
        size if (1e-4..1e12).contains(&size) => {
            let digits = fixed(value, (3.0 - size.log10().floor()).max(0.0) as usize);
            if digits.contains('.') { digits.trim_end_matches('0').trim_end_matches('.').to_owned() } else { digits }
        }
        _ => format!("{value:.3e}").replace(".000e", "e").replace('-', "−"),
    }
}

/// `1 row`, `12 346 rows`.
pub fn counted(count: u64, noun: &str) -> String {
    format!("{} {noun}{}", number(count as f64), if count == 1 { "" } else { "s" })
}

/// A mean with the half-width of its interval, both to the half-width's third digit: `392.4 ± 21.7`.
pub fn estimate(mean: f64, half_width: f64) -> String {
    match half_width {
        _ if mean.is_nan() => "no data".to_owned(),
        _ if half_width.is_nan() => number(mean),
        1e-6..1e9 if mean.abs() < 1e12 => {
            let decimals = (2.0 - half_width.log10().floor()).max(0.0) as usize;
            format!("{} ± {}", fixed(mean, decimals), fixed(half_width, decimals))
        }
        _ => format!("{} ± {}", number(mean), number(half_width)),
    }
}

/// An estimate with what a reader has to know of it.
pub fn marked(it: &quisim_core::math::stats::Estimate) -> String {
    if it.mean.is_nan() { it.lack().to_owned() } else { estimate(it.mean, it.half_width) + it.mark() }
}

/// With this many decimals, and the thousands set apart from 10 000 on.
pub fn fixed(value: f64, decimals: usize) -> String {
    let mut digits = format!("{:.decimals$}", value.abs());
    let whole = digits.find('.').unwrap_or(digits.len());
    if whole > 4 {
        (1..whole).rev().skip(2).step_by(3).for_each(|at| digits.insert(at, '\u{a0}'));
    }
    let is_negative = value < 0.0 && digits.contains(|digit| ('1'..='9').contains(&digit));
    if is_negative { format!("−{digits}") } else { digits }
}

/// A figure of the overview, with its interval.
pub fn reading(reading: &Reading) -> String {
    match reading.mean {
        mean if mean.is_nan() => "–".to_owned(),
        mean if reading.figure.is_share() && reading.half_width > 0.0 => {
            format!("{:.1} ± {:.1} %", 100.0 * mean, 100.0 * reading.half_width)
        }
        mean if reading.figure.is_share() => format!("{:.1} %", 100.0 * mean),
        mean => estimate(mean, reading.half_width),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_text_is_cut_to_fit() {
        let short = elide("a_very_long_identifier", Font::Regular, 10.0, 50.0);
        assert!(short.starts_with("a_ver") && short.ends_with('…') && width(&short, Font::Regular, 10.0) <= 50.0);
        assert_eq!(elide("two\nlines", Font::Regular, 10.0, 50.0), "two lines");
        assert_eq!(elide("none", Font::Regular, 10.0, -5.0), "");
    }

    #[test]
    fn lines_break_between_words() {
        let room = width("12345678", Font::Mono, 10.0);
        assert_eq!(wrap("one two three\r\n\r\nfour", Font::Mono, 10.0, room, 9), ["one two", "three", "", "four"]);
        assert_eq!(wrap("one two three four", Font::Mono, 10.0, room, 2), ["one two", "three…"]);
        assert_eq!(wrap("äö", Font::Mono, 10.0, 0.0, 9), ["ä", "ö"]);
    }

    #[test]
    fn numbers_are_short() {
        let written = [0.123456, 125.0, 9999.7, -1234567.8, 1e-9, f64::INFINITY].map(number);
        assert_eq!(written, ["0.1235", "125", "10\u{a0}000", "−1\u{a0}234\u{a0}568", "1e−9", "∞"]);
    }

    #[test]
    fn a_mean_is_as_precise_as_its_interval() {
        let written = [(392.44, 21.66), (0.79912, 0.00412), (3.0, f64::NAN)].map(|(mean, half)| estimate(mean, half));
        assert_eq!(written, ["392.4 ± 21.7", "0.79912 ± 0.00412", "3"]);
    }

    #[test]
    fn the_fonts_have_the_symbols_in_use() {
        let face = FontRef::new(quisim_assets::REGULAR_FONT).unwrap();
        for symbol in "→▶⚠∞µσθλ±−…·≤×".chars() {
            assert!(face.charmap().map(symbol).is_some(), "{symbol}");
        }
    }
}
