//! Entering a distribution by the mean and standard deviation of its values.

use egui::Ui;
use quisim_core::blocks::types;
use quisim_core::graph::{Attributes, Block};
use quisim_core::math::random::{Bounds, Distribution, Moments};

use super::field::{Field, Lines};
use super::form::Form;
use super::reading;
use crate::document::edit::{self, Refusal};
use crate::document::{Document, Part};

use crate::widgets;

/// A distribution whose two parameters are not its mean and standard deviation, but follow from them.
#[derive(Clone, Copy, Debug)]
enum Family {
    Lognormal,
    Gamma,
    Weibull,
}

impl Family {
    fn of(block: &Block) -> Option<Self> {
        let families = [
            (types::RANDOM_LOGNORMAL, Self::Lognormal),
            (types::RANDOM_GAMMA, Self::Gamma),
            (types::RANDOM_WEIBULL, Self::Weibull),
        ];
        families.into_iter().find(|(declaration, _)| block.is(declaration)).map(|(_, family)| family)
    }

    fn attributes(self) -> [&'static str; 2] {
        if matches!(self, Self::Lognormal) { ["mean", "stddev"] } else { ["shape", "scale"] }
    }

    /// Without bounds.
    fn moments(self, [first, second]: [f64; 2]) -> Option<Moments> {
        let make = match self {
            Self::Lognormal => Distribution::lognormal,
            Self::Gamma => Distribution::gamma,
            Self::Weibull => Distribution::weibull,
        };
        make(first, second, Bounds::NONE).ok().map(|distribution| distribution.moments())
    }

    fn parameters(self, mean: f64, deviation: f64) -> Option<[f64; 2]> {
        let spread = deviation / mean;
        let parameters = match self {
            Self::Lognormal => {
                let variance = spread.powi(2).ln_1p();
                [mean.ln() - variance / 2.0, variance.sqrt()]
            }
            Self::Gamma => [spread.powi(-2), deviation * spread],
            Self::Weibull => {
                // The relative spread falls as the shape rises.
                let (mut low, mut high) = (0.05_f64, 1e4);
                for _ in 0..60 {
                    let shape = (low * high).sqrt();
                    let moments = self.moments([shape, 1.0])?;
                    *(if moments.deviation / moments.mean > spread { &mut low } else { &mut high }) = shape;
                }
                [low, mean / self.moments([low, 1.0])?.mean]
            }
        };
        let parameters = parameters.map(|parameter| rounded(parameter, 10));
        let reached = self.moments(parameters)?;
        ((reached.deviation / deviation - 1.0).abs() < 1e-6 && (reached.mean / mean - 1.0).abs() < 1e-6)
            .then_some(parameters)
    }
}

fn rounded(number: f64, digits: usize) -> f64 {
    format!("{number:.*e}", digits - 1).parse().unwrap_or(number)
}

pub(super) fn show(ui: &mut Ui, form: &mut Form, index: usize) {
    let block = &form.session.document.diagram().blocks[index];
    let Some(family) = Family::of(block).filter(|it| it.attributes().iter().all(|name| !block.varies(name))) else {
        return;
    };
    widgets::section(ui, "Or by its real values");
    let current = |document: &Document| {
        let moments = family.moments(family.attributes().map(|name| document.diagram().blocks[index].number(name)));
        moments.map_or([1.0; 2], |moments| [moments.mean, moments.deviation].map(|moment| rounded(moment, 7)))
    };
    for (which, name) in ["real mean", "real std. dev."].into_iter().enumerate() {
        let value = current(&form.session.document)[which].to_string();
        let field = Field { id: form.field_id(name), name, value, hint: String::new(), lines: Lines::One };
        form.text_row(
            ui,
            field,
            "Of the values drawn, before any bounds. Typing it sets the two parameters.",
            |document, typed| {
                let mut wanted = current(document).map(|moment| if moment.is_normal() { moment } else { 1.0 });
                let typed = reading::number(typed).filter(|number| number.is_finite() && *number > 0.0);
                wanted[which] = typed.ok_or("This must be a finite number above 0.")?;
                set_moments(document, index, family, wanted)
            },
        );
    }
}

fn set_moments(
    document: &mut Document,
    block: usize,
    family: Family,
    [mean, deviation]: [f64; 2],
) -> Result<(), Refusal> {
    let parameters =
        family.parameters(mean, deviation).ok_or("The mean and the standard deviation are too far apart.")?;
    let mut settings = family.attributes().into_iter().zip(parameters);
    settings.try_for_each(|(name, value)| edit::set(document, Part::Block(block), name, Some(&value.into())))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn parameters_follow_from_the_real_mean_and_deviation() {
        assert_eq!(Family::Gamma.parameters(10.0, 5.0), Some([4.0, 2.5]));
        assert_eq!(Family::Weibull.parameters(3.0, 3.0).unwrap().map(|it| rounded(it, 7)), [1.0, 3.0]);
        assert_eq!(Family::Lognormal.parameters(10.0, 5.0).unwrap().map(|it| rounded(it, 5)), [2.1910, 0.47238]);
        assert_eq!(Family::Weibull.parameters(1e9, 1e-9), None);
    }
}
