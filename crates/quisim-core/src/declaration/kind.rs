use super::Role;
use crate::base::value::Datum;

/// The type of an attribute.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    PositiveInt,
    NonNegativeInt,
    Int,
    NonNegativeIntWithInfinity,
    PositiveIntWithInfinity,
    Real01,
    Real01Closed,
    Real,
    FiniteReal,
    PositiveReal,
    NonNegativeReal,
    NonNegativeFiniteReal,
    PositiveFiniteReal,
    /// A finite number from 0 up, or `"auto"`.
    TimeOrAuto,
    Bool,
    Variant,
    /// A list of finite numbers.
    Numbers,
    /// A list of texts.
    Labels,
    /// A list of finite numbers or texts.
    Keys,
    Color,
    Text,
    MultiLineText,
    Symbol,
    AttributeName,
    Code,
    /// A finite number, or JavaScript that gives one. On a block with dimensions also a list, with one for each copy.
    Expression,
    /// A list of numbers or formulas.
    Formulas,
    /// A list of such lists.
    FormulaRows,
    /// A list of lists of whole numbers from 0 up.
    IndexRows,
    /// The id of a block with one of these roles, and the same as a phrase.
    Block(&'static [Role], &'static str),
    /// A list of such ids.
    Blocks(&'static [Role], &'static str),
    /// A list of the ids of any blocks, which means nothing to a run.
    Members,
    /// The words that fit, and the same as a phrase.
    OneOf(&'static [&'static str], &'static str),
}

/// Past this, a double no longer tells neighbouring whole numbers apart.
const LARGEST_WHOLE: f64 = (1u64 << 53) as f64;

impl Kind {
    /// The word that [`Kind::TimeOrAuto`] takes in place of a time.
    pub(crate) const AUTO: &str = "auto";

    pub fn is_number(self) -> bool {
        self.fits(0.5).is_some()
    }

    /// Also if it takes other things.
    pub fn takes_numbers(self) -> bool {
        self.is_number() || matches!(self, Self::Expression | Self::TimeOrAuto)
    }

    pub fn names_blocks(self) -> bool {
        matches!(self, Self::Block(..) | Self::Blocks(..) | Self::Members)
    }

    pub fn is_text(self) -> bool {
        matches!(
            self,
            Self::Color
                | Self::Text
                | Self::MultiLineText
                | Self::Symbol
                | Self::AttributeName
                | Self::Code
                | Self::Block(..)
                | Self::OneOf(..)
        )
    }

    /// `None` for a kind that is no number.
    fn fits(self, number: f64) -> Option<bool> {
        let whole = number.fract() == 0.0 && number.abs() <= LARGEST_WHOLE;
        Some(match self {
            Self::PositiveInt => whole && number >= 1.0,
            Self::NonNegativeInt => whole && number >= 0.0,
            Self::Int => whole,
            Self::NonNegativeIntWithInfinity => number >= 0.0 && number.floor() == number,
            Self::PositiveIntWithInfinity => number >= 1.0 && number.floor() == number,
            Self::Real01 => number > 0.0 && number < 1.0,
            Self::Real01Closed => (0.0..=1.0).contains(&number),
            Self::Real => !number.is_nan(),
            Self::FiniteReal => number.is_finite(),
            Self::PositiveReal => number > 0.0,
            Self::NonNegativeReal => number >= 0.0,
            Self::NonNegativeFiniteReal => number >= 0.0 && number.is_finite(),
            Self::PositiveFiniteReal => number > 0.0 && number.is_finite(),
            _ => return None,
        })
    }

    /// What fits, in words that follow "must be".
    pub fn wanted(self) -> &'static str {
        match self {
            Self::PositiveInt => "a whole number from 1 up",
            Self::NonNegativeInt => "a whole number from 0 up",
            Self::Int => "a whole number",
            Self::NonNegativeIntWithInfinity => "a whole number from 0 up, or Infinity",
            Self::PositiveIntWithInfinity => "a whole number from 1 up, or Infinity",
            Self::Real01 => "a number above 0 and below 1",
            Self::Real01Closed => "a number from 0 to 1",
            Self::Real => "a number",
            Self::FiniteReal => "a finite number",
            Self::PositiveReal => "a number above 0",
            Self::NonNegativeReal => "a number from 0 up",
            Self::NonNegativeFiniteReal => "a finite number from 0 up",
            Self::PositiveFiniteReal => "a finite number above 0",
            Self::TimeOrAuto => "a finite number from 0 up, a formula in quotes, or \"auto\"",
            Self::Bool => "true or false",
            Self::Variant => "a number, true, false, a text or a list",
            Self::Numbers => "a list of finite numbers, such as [1, 2.5]",
            Self::Labels => "a list of texts, such as [\"small\", \"large\"]",
            Self::Keys => "a list of finite numbers or texts, such as [0, 480]",
            Self::Color => "a colour such as \"red\", \"#f80\", \"#ff8800\" or, with opacity first, \"#80ff8800\"",
            Self::Text | Self::MultiLineText => "a text in quotes",
            Self::Symbol => "the name of a picture, a letter or an emoji, in quotes",
            Self::AttributeName => "the name of an entity attribute, in quotes",
            Self::Code => "JavaScript in quotes",
            Self::Expression => "a finite number, or a formula in quotes",
            Self::Formulas => "a list of numbers or of formulas in quotes, such as [1, \"entity.size\"]",
            Self::FormulaRows => "a list of lists of numbers or of formulas in quotes, such as [[5, \"EXPO(2)\"], [3]]",
            Self::IndexRows => "a list of lists of whole numbers from 0 up, such as [[0, 1], [1, 2, 0]]",
            Self::Members => "a list of ids, such as [\"line\", \"desk\"]",
            Self::OneOf(_, phrase) | Self::Block(_, phrase) | Self::Blocks(_, phrase) => phrase,
        }
    }

    pub(super) fn accept(self, value: &Datum) -> Option<Datum> {
        let fits = match (self, value) {
            (Self::Variant, _) | (Self::Bool, Datum::Bool(_)) => true,
            (Self::Numbers | Self::Labels | Self::Keys, _) => return self.accept_list(value),
            (Self::Blocks(..) | Self::Members, _) => return Self::Labels.accept_list(value),
            (Self::Formulas, Datum::List(items)) => items.iter().all(Self::is_one_formula),
            (Self::Expression, Datum::List(items)) => items.iter().all(|item| self.accept(item).is_some()),
            (Self::Formulas, _) => return Some(Datum::List([Self::Expression.accept(value)?].into())),
            (Self::FormulaRows | Self::IndexRows, Datum::List(rows)) => {
                let kind = if self == Self::IndexRows { Self::NonNegativeInt } else { Self::Expression };
                let fits = |item| Self::is_one_formula(item) && kind.accept(item).is_some();
                rows.iter().all(|row| matches!(row, Datum::List(items) if items.iter().all(fits)))
            }
            (Self::Color, Datum::Text(text)) => parse_color(text).is_some(),
            (Self::Expression, Datum::Number(number)) => number.is_finite(),
            (Self::Expression, Datum::Text(text)) => !text.trim().is_empty(),
            (Self::TimeOrAuto, Datum::Number(_)) => return Self::NonNegativeFiniteReal.accept(value),
            (Self::TimeOrAuto, Datum::Text(_)) => return Self::OneOf(&[Self::AUTO], "").accept(value),
            (Self::OneOf(words, _), Datum::Text(text)) => {
                return words.iter().find(|word| word.eq_ignore_ascii_case(text)).map(|&word| word.into());
            }
            (_, Datum::Text(_)) => self.is_text(),
            (_, Datum::Number(number)) => self.fits(*number)?,
            _ => false,
        };
        fits.then(|| value.clone())
    }

    fn is_one_formula(value: &Datum) -> bool {
        !matches!(value, Datum::List(_)) && Self::Expression.accept(value).is_some()
    }

    fn accept_list(self, value: &Datum) -> Option<Datum> {
        let item = |item: &Datum| match (self, item) {
            (Self::Labels, Datum::Text(_) | Datum::Number(_)) => Some(item.to_string().as_str().into()),
            (Self::Keys, Datum::Text(text)) => Some(key(text)),
            (_, Datum::Number(number)) if number.is_finite() => Some(item.clone()),
            _ => None,
        };
        let written = |word: &str| match self {
            Self::Labels => Some(word.trim().into()),
            Self::Keys => Some(key(word)),
            _ => item(&Datum::Number(word.trim().parse().ok()?)),
        };
        let items: Option<_> = match value {
            Datum::List(items) => items.iter().map(item).collect(),
            Datum::Text(text) if text.trim().is_empty() => Some([].into()),
            Datum::Text(text) => text.split(',').map(written).collect(),
            _ => None,
        };
        items.map(Datum::List)
    }
}

fn key(text: &str) -> Datum {
    text.trim().parse().ok().filter(|number: &f64| number.is_finite()).map_or_else(|| text.trim().into(), Datum::Number)
}

/// Red, green, blue and opacity of a colour name, `#rgb`, `#rrggbb` or `#aarrggbb`.
pub fn parse_color(text: &str) -> Option<[u8; 4]> {
    let is_name = text.chars().all(|letter| letter.is_ascii_alphabetic());
    let is_code = text.starts_with('#') && matches!(text.len(), 4 | 7 | 9);
    let mut channels = csscolorparser::parse(text).ok().filter(|_| is_name || is_code)?.to_rgba8();
    if is_code && text.len() == 9 {
        // The language puts opacity first, CSS last.
        channels.rotate_left(1);
    }
    Some(channels)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn opacity_comes_first_in_a_colour() {
        assert_eq!(parse_color("#80ff8800"), Some([0xff, 0x88, 0, 0x80]));
        assert_eq!(parse_color("#f80"), Some([0xff, 0x88, 0, 0xff]));
        assert_eq!(parse_color("Red"), Some([0xff, 0, 0, 0xff]));
        assert_eq!(parse_color("rgb(1,2,3)"), None);
    }

    #[test]
    fn a_list_may_be_written_as_text() {
        let list = Datum::List([1.0.into(), 2.5.into()].into());
        assert_eq!(Kind::Numbers.accept(&"1, 2.5".into()), Some(list));
        assert_eq!(Kind::Numbers.accept(&"1, inf".into()), None);
    }
}
