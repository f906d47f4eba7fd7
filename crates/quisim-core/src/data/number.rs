//! Numbers with either decimal mark, and with their thousands grouped.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Mark {
    Point,
    Comma,
}

pub(super) fn parse(text: &str, mark: Mark) -> Option<f64> {
    let (decimal, group) = if mark == Mark::Point { ('.', ',') } else { (',', '.') };
    let text: String = text.chars().map(plain).collect();
    let (whole, rest) = text.split_at(text.find([decimal, 'e', 'E']).unwrap_or(text.len()));
    let groups: Vec<&str> = whole.split([group, ' ', '\u{a0}', '\u{202f}', '\'', '’']).collect();
    let leading = groups[0].trim_start_matches(['-', '+']);
    let is_grouped = (1..=3).contains(&leading.len())
        && !leading.starts_with('0')
        && groups[1..].iter().all(|digits| digits.len() == 3)
        && !rest.starts_with(['e', 'E']);
    if (groups.len() > 1 && !is_grouped) || rest.contains(group) {
        return None;
    }
    (groups.concat() + &rest.replace(',', ".")).parse().ok().filter(|number: &f64| number.is_finite())
}

/// A word processor's minus, and the wide digits and signs of East Asian keyboards.
fn plain(letter: char) -> char {
    match letter {
        '−' => '-',
        '＋'..='９' => char::from((u32::from(letter) - 0xfee0) as u8),
        _ => letter,
    }
}

pub(super) fn is_number(text: &str) -> bool {
    parse(text, Mark::Point).or_else(|| parse(text, Mark::Comma)).is_some()
}

/// Such as `1,234`.
pub(super) fn is_ambiguous(text: &str) -> bool {
    parse(text, Mark::Point).zip(parse(text, Mark::Comma)).is_some_and(|(one, other)| one != other)
}

/// The mark of most of the numbers that can be read in only one way.
pub(super) fn evident_mark<'a>(texts: impl Iterator<Item = &'a str>) -> Option<Mark> {
    let (mut points, mut commas) = (0, 0);
    for text in texts.filter(|text| text.contains(['.', ','])) {
        match (parse(text, Mark::Point), parse(text, Mark::Comma)) {
            (Some(_), None) => points += 1,
            (None, Some(_)) => commas += 1,
            _ => {}
        }
    }
    (points + commas > 0).then_some(if commas > points { Mark::Comma } else { Mark::Point })
}
