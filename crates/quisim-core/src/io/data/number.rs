//! Numbers with either decimal mark, with their thousands grouped, and with a percent sign or a unit.

use super::{Decimal, Unit};

const CURRENCIES: [char; 7] = ['$', '€', '£', '¥', '₹', '₽', '₩'];
const UNITS: [&str; 48] = [
    "ms", "s", "sec", "secs", "sek", "second", "seconds", "m", "min", "mins", "minute", "minutes", "h", "hr", "hrs",
    "std", "hour", "hours", "d", "day", "days", "week", "weeks", "mm", "cm", "km", "mi", "ft", "mg", "g", "kg", "t",
    "lb", "ml", "l", "w", "kw", "kwh", "°c", "°f", "pcs", "kb", "mb", "eur", "usd", "gbp", "chf", "kr",
];

pub(super) fn parse(text: &str, decimal: Decimal) -> Option<f64> {
    if text.bytes().all(|byte| byte.is_ascii_digit() || byte == b'.' && decimal == Decimal::Point) {
        return text.parse().ok().filter(|number: &f64| number.is_finite());
    } else if !text.contains(char::is_numeric) {
        return None;
    }
    let text: String = without_unit(text).chars().filter(|it| !CURRENCIES.contains(it)).map(plain).collect();
    let text = text.trim();
    let owed = text.strip_prefix('(').and_then(|rest| rest.strip_suffix(')')).or_else(|| text.strip_suffix('-'));
    let (sign, text) = owed.filter(|rest| !rest.starts_with(['-', '+'])).map_or((1.0, text), |rest| (-1.0, rest));
    let number = match text.strip_suffix('%') {
        // Dividing would make 0.011000000000000001 of 1.1%.
        Some(percent) => format!("{}e-2", bare(percent.trim_end(), decimal)?).parse().ok()?,
        None => bare(text, decimal)?,
    };
    Some(sign * number)
}

fn bare(text: &str, decimal: Decimal) -> Option<f64> {
    let (mark, group) = if decimal == Decimal::Point { ('.', ',') } else { (',', '.') };
    let (whole, rest) = text.split_at(text.find([mark, 'e', 'E']).unwrap_or(text.len()));
    let groups: Vec<&str> = whole.split([group, ' ', '\u{a0}', '\u{2009}', '\u{202f}', '\'', '’']).collect();
    let leading = groups[0].trim_start_matches(['-', '+']);
    let is_grouped_by = |size: usize| {
        let [_, middle @ .., last] = &groups[..] else { return false };
        (1..=size).contains(&leading.len()) && middle.iter().all(|digits| digits.len() == size) && last.len() == 3
    };
    // India writes 1,23,456.
    let is_indian = || group == ',' && whole.matches(',').count() + 1 == groups.len() && is_grouped_by(2);
    let is_grouped = (is_grouped_by(3) || is_indian()) && !leading.starts_with('0') && !rest.starts_with(['e', 'E']);
    if (groups.len() > 1 && !is_grouped) || rest.contains(group) {
        return None;
    }
    (groups.concat() + &rest.replace(',', ".")).parse().ok().filter(|number: &f64| number.is_finite())
}

/// A word processor's minus, and the wide digits and signs of East Asian keyboards.
fn plain(letter: char) -> char {
    match letter {
        '−' | '–' => '-',
        '％'..='９' => char::from((u32::from(letter) - 0xfee0) as u8),
        _ => letter,
    }
}

pub(super) fn is_unit(word: &str) -> bool {
    UNITS.iter().any(|unit| unit.eq_ignore_ascii_case(word)) || word.strip_prefix(CURRENCIES) == Some("")
}

fn without_unit(text: &str) -> &str {
    let number = text.trim_end_matches(|letter: char| letter.is_alphabetic() || letter == '°');
    if is_unit(&text[number.len()..]) { number } else { text }
}

/// The unit or currency that is written with a number; empty if there is none.
pub(super) fn unit(text: &str) -> &str {
    text.matches(CURRENCIES).next().unwrap_or(&text[without_unit(text).len()..])
}

/// Finds the first number with another unit than those before it. A percent sign is a unit here, and 0 needs none.
pub(super) fn odd_unit<'a>(texts: impl Iterator<Item = &'a str>, numbers: &[f64]) -> Option<usize> {
    let measure = |text: &str| match unit(text) {
        _ if text.contains(['%', '％']) => "%".to_owned(),
        "weeks" => "week".to_owned(),
        unit => Unit::named(unit).map_or(unit, |unit| unit.plural()).to_lowercase(),
    };
    let mut measures = texts.map(measure).enumerate().filter(|(at, _)| numbers[*at] != 0.0);
    let (_, first) = measures.next()?;
    measures.find(|(_, measure)| *measure != first).map(|(at, _)| at)
}

/// Reads a text with whichever mark makes it a number.
pub(super) fn parse_any(text: &str) -> Option<f64> {
    parse(text, Decimal::Point).or_else(|| parse(text, Decimal::Comma))
}

/// Whether a number's mark may group thousands or begin the decimals, as in `1,234`.
pub(super) fn is_ambiguous(text: &str) -> bool {
    parse(text, Decimal::Point).zip(parse(text, Decimal::Comma)).is_some_and(|(one, other)| one != other)
}

/// The mark of most of the numbers that can be read in only one way.
pub(super) fn evident_decimal<'a>(texts: impl Iterator<Item = &'a str>) -> Option<Decimal> {
    let tell = |text: &str| match (parse(text, Decimal::Point), parse(text, Decimal::Comma)) {
        (Some(_), None) => Some(1),
        (None, Some(_)) => Some(-1),
        _ => None,
    };
    let lead: i32 = texts.filter(|text| text.contains(['.', ','])).filter_map(tell).take(1000).reduce(|a, b| a + b)?;
    Some(if lead < 0 { Decimal::Comma } else { Decimal::Point })
}
