//! What can be told of a formula without running it: that it is a constant, or one draw with constant parameters.

use crate::blocks::types;
use crate::graph::{Attributes, Block, Diagram};
use crate::math::random::{Bounds, Distribution, Pieces};
use crate::script::library::{self, Action, Function};

/// A formula such as `TRIA(10, 15, 30)`.
#[derive(Clone)]
pub struct SoleDraw {
    pub function: &'static Function,
    pub arguments: Vec<f64>,
}

impl SoleDraw {
    /// Reads a formula whose parameters are numbers, or arithmetic on them without brackets.
    pub fn read(formula: &str) -> Option<Self> {
        Self::read_with(formula, |_| None)
    }

    /// `value_of` gives the names that stand for constants.
    fn read_with(formula: &str, value_of: impl Fn(&str) -> Option<f64>) -> Option<Self> {
        let (name, arguments) = formula.trim().trim_end_matches(';').strip_suffix(')')?.split_once('(')?;
        let function = library::find(name.trim()).filter(|function| matches!(function.action, Action::Draw(_)))?;
        let arguments = arguments.split(',').filter(|_| !arguments.trim().is_empty());
        let arguments: Vec<f64> = arguments.map(|argument| sum(argument, &value_of)).collect::<Option<_>>()?;
        function.check_count(arguments.len()).ok().map(|()| Self { function, arguments })
    }

    /// `None` for parameters that the draw would refuse.
    pub fn distribution(&self) -> Option<Distribution> {
        let free = Bounds::NONE;
        let made = match (self.function.name, &self.arguments[..]) {
            ("RAND", []) => Distribution::uniform(Bounds::new(0.0, 1.0), false),
            ("UNIF", &[low, high]) => Distribution::uniform(Bounds::new(low, high), false),
            ("EXPO", &[mean]) => Distribution::exponential(mean, free, false),
            ("NORM", &[mean, deviation]) => Distribution::normal(mean, deviation, free),
            ("TRIA", &[low, mode, high]) => Distribution::triangular(Bounds::new(low, high), Some(mode)),
            ("PERT", &[low, mode, high]) => Distribution::pert(Bounds::new(low, high), Some(mode), 4.0),
            ("WEIB", &[shape, scale]) => Distribution::weibull(shape, scale, free),
            ("GAMM", &[shape, scale]) => Distribution::gamma(shape, scale, free),
            ("ERLA", &[phases, mean]) if phases >= 1.0 && phases.fract() == 0.0 => {
                Distribution::gamma(phases, mean / phases, free)
            }
            ("POIS", &[mean]) => Distribution::poisson(mean, free),
            ("LOGN", &[mean, deviation]) if mean > 0.0 && deviation >= 0.0 => {
                let variance = (deviation / mean).powi(2).ln_1p();
                Distribution::lognormal(mean.ln() - variance / 2.0, variance.sqrt(), free)
            }
            ("DISC", pairs) => {
                let (values, chances): (Vec<f64>, Vec<f64>) = pairs.chunks_exact(2).map(|it| (it[0], it[1])).unzip();
                Pieces::discrete(&chances, &values).and_then(|pieces| Distribution::listed(&pieces, free))
            }
            _ => return None,
        };
        made.ok()
    }

    pub fn is_exponential(&self) -> bool {
        matches!((self.function.name, &self.arguments[..]), ("EXPO", _) | ("WEIB" | "GAMM" | "ERLA", [1.0, _]))
    }
}

/// The value of a text such as `2 * HOUR - 5`.
fn sum(text: &str, value_of: &impl Fn(&str) -> Option<f64>) -> Option<f64> {
    let is_operator = |&(at, _): &(usize, &str)| {
        let is_in_exponent = matches!(text.as_bytes()[..at], [.., b'0'..=b'9' | b'.', b'e' | b'E']);
        !is_in_exponent && text[..at].trim_end().ends_with(|last: char| last.is_alphanumeric() || last == '.')
    };
    let (mut total, mut sign, mut start) = (0.0, 1.0, 0);
    for (at, operator) in text.match_indices(['+', '-']).filter(is_operator).chain([(text.len(), "")]) {
        total += sign * product(&text[start..at], value_of)?;
        (sign, start) = (if operator == "-" { -1.0 } else { 1.0 }, at + 1);
    }
    Some(total)
}

/// The value of a text such as `2 * HOUR / 3`.
fn product(text: &str, value_of: &impl Fn(&str) -> Option<f64>) -> Option<f64> {
    let operators = text.matches(['*', '/']);
    let factor = |word: &str| match word.trim() {
        name if name.starts_with(char::is_alphabetic) && name != "Infinity" => value_of(name),
        number => decimal(number),
    };
    let mut factors = text.split(['*', '/']).map(factor);
    let first = factors.next()?;
    operators.zip(factors).try_fold(first?, |so_far, (operator, factor)| {
        Some(if operator == "*" { so_far * factor? } else { so_far / factor? })
    })
}

/// The value of a literal that Rust and JavaScript read alike. In JavaScript `010` is octal, and `-inf` holds a name.
fn decimal(literal: &str) -> Option<f64> {
    match literal.trim_start_matches(['+', '-']).as_bytes() {
        [b'0', b'0'..=b'9', ..] => None,
        [b'0'..=b'9' | b'.', ..] | b"Infinity" => literal.parse().ok(),
        _ => None,
    }
}

impl Diagram {
    /// An attribute's number, unless a wire or a formula can change it.
    pub fn fixed(&self, block: &Block, attribute: &str) -> Option<f64> {
        match block.formula(attribute) {
            Some(formula) => self.constant(formula),
            None => block.wire_into(attribute).is_none().then(|| block.number(attribute)),
        }
    }

    /// The draw that an attribute's formula is. Its parameters may name Numbers and spans of time.
    pub fn sole_draw(&self, block: &Block, attribute: &str) -> Option<SoleDraw> {
        SoleDraw::read_with(block.formula(attribute)?, |name| self.named_constant(name))
    }

    /// The value of a piece of code that is arithmetic on constants, without brackets.
    pub(super) fn constant(&self, code: &str) -> Option<f64> {
        sum(code, &|name| self.named_constant(name))
    }

    fn named_constant(&self, name: &str) -> Option<f64> {
        match library::find(name).map(|function| function.action) {
            Some(Action::Span(seconds)) => Some(f64::from(seconds) / self.unit()?.seconds()),
            Some(_) => None,
            None => {
                let block = &self.blocks[self.find(name)?];
                let is_constant = block.is(types::NUMBER) && block.flag("active") && !block.varies("value");
                is_constant.then(|| block.number("value"))
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_literal_that_javascript_reads_otherwise_is_not_plain() {
        let mean = |text: &str| SoleDraw::read(&format!("EXPO({text})")).map(|draw| draw.arguments[0]);
        assert_eq!(["010", "-010", "2 * 007", "0x10", "-inf", "+nan"].map(mean), [None; 6]);
        assert_eq!(["10", "0", "0.5", "-.5", "1e02"].map(mean), [10.0, 0.0, 0.5, -0.5, 100.0].map(Some));
        assert_eq!(["10-20", "1e-1 + 2 * 3", "1 - -2", "8 / -2 - 1"].map(mean), [-10.0, 6.1, 3.0, -5.0].map(Some));
    }
}
