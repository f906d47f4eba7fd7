use quisim_core::base::value::Datum;
use quisim_core::lang;

use super::{Draw, shares};

/// The number within an attribute's value that a sweep varies.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Piece {
    Whole,
    /// Of a [`Draw`].
    Parameter(usize),
    /// One of a list of chances. The others make up the difference.
    Chance(usize),
}

impl Piece {
    /// `None` if the value has no such piece.
    pub fn of(self, whole: &Datum) -> Option<Datum> {
        match self {
            Self::Whole => Some(whole.clone()),
            Self::Parameter(index) => {
                let argument = Draw::read(&whole.to_string())?.arguments.into_iter().nth(index)?;
                Some(argument.parse().map_or_else(|_| argument.as_str().into(), Datum::Number))
            }
            Self::Chance(index) => whole.leaves().get(index).map(|&chance| chance.clone()),
        }
    }

    /// The value with another piece in this one's place, or why there is none.
    pub fn replaced(self, whole: &Datum, piece: &Datum) -> Result<Datum, String> {
        const GONE: &str = "the model no longer has what was to be varied";
        match self {
            Self::Whole => Ok(piece.clone()),
            Self::Parameter(index) => {
                let mut draw = Draw::read(&whole.to_string()).ok_or(GONE)?;
                *draw.arguments.get_mut(index).ok_or(GONE)? = piece.to_string();
                match draw.numbers().is_some() && draw.distribution().is_none() {
                    true => Err(format!("{} cannot be drawn. {}", draw.formula(), draw.law.rule)),
                    false => Ok(draw.formula().as_str().into()),
                }
            }
            Self::Chance(_) if !(0.0..=1.0).contains(&piece.number()) => {
                Err(format!("a chance is a number from 0 to 1, not {}", lang::write_constant(piece)))
            }
            Self::Chance(index) => {
                let mut chances: Vec<f64> = whole.leaves().into_iter().map(Datum::number).collect();
                chances.get(index).ok_or(GONE)?;
                shares::set(&mut chances, index, piece.number());
                Ok(Datum::List(chances.into_iter().map(Datum::Number).collect()))
            }
        }
    }

    /// What follows the attribute's name.
    pub fn suffix(self, whole: &Datum) -> String {
        match self {
            Self::Whole => String::new(),
            Self::Parameter(index) => {
                let name = Draw::read(&whole.to_string()).and_then(|draw| draw.law.parameters.get(index));
                format!(" {}", name.unwrap_or(&"parameter"))
            }
            Self::Chance(index) => format!("[{index}]"),
        }
    }
}
