//! Finds the random block that describes measurements best.

mod family;
mod goodness;
mod likelihood;
mod plots;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use rayon::prelude::*;

pub use goodness::{ChiSquare, KolmogorovSmirnov};
pub use plots::Bar;

use self::family::{FAMILIES, Family, Law};
use crate::diagnostic::{Diagnostic, Splice};
use crate::lang;
use crate::model::Draft;
use crate::random::{Bounds, Distribution, Pieces};
use crate::stats::{self, Estimate, Sample};
use crate::value::{Datum, rounded};

/// A test rejects a fit whose p-value is below this.
pub const LEVEL: f64 = 0.05;
const FEW_VALUES: usize = 50;
/// More measurements than this enter an empirical block as so many quantiles.
const MOST_LISTED: usize = 1001;
const MOST_OUTCOMES: usize = 20;

#[derive(Clone, Debug)]
pub struct Fitting {
    /// The measurements in rising order.
    pub sorted: Arc<[f64]>,
    mean: f64,
    deviation: f64,
    /// Best first.
    pub fits: Vec<Fit>,
    /// The measurements themselves, for when no law fits.
    pub fallback: Proposal,
    /// Blocks that cannot describe such data, each with the reason.
    pub left_out: Vec<(&'static str, &'static str)>,
    pub warnings: Vec<Diagnostic>,
    step: f64,
}

/// A random block with its settings.
#[derive(Clone, Debug)]
pub struct Proposal {
    pub block: &'static str,
    pub attributes: Vec<(&'static str, Datum)>,
    pub(crate) distribution: Distribution,
    law: Option<Law>,
}

#[derive(Clone, Debug)]
pub struct Fit {
    pub proposal: Proposal,
    pub aic: f64,
    pub kolmogorov_smirnov: KolmogorovSmirnov,
    /// `None` with too few values.
    pub chi_square: Option<ChiSquare>,
}

impl Fitting {
    /// The values are finite, and in the order of their measurement.
    pub fn new(values: &[f64]) -> Result<Self, Diagnostic> {
        let mut sorted = values.to_vec();
        sorted.sort_unstable_by(f64::total_cmp);
        let Estimate { mean, deviation, .. } = values.iter().copied().collect::<Sample>().estimate(LEVEL);
        check(&sorted, deviation)?;
        let step = goodness::rounding_step(&sorted, deviation);
        let tried: Vec<_> = FAMILIES.par_iter().map(|&family| (family, Fit::new(family, &sorted, step))).collect();
        let left_out = tried.iter().filter_map(|(family, fit)| Some((family.block(), *fit.as_ref().err()?))).collect();
        let mut fits: Vec<Fit> = tried.into_iter().filter_map(|(_, fit)| fit.ok()).collect();
        fits.sort_by(|a, b| a.aic.total_cmp(&b.aic));
        let (fallback, warnings) = (Proposal::empirical(&sorted)?, warnings(values, &sorted));
        Ok(Self { sorted: sorted.into(), mean, deviation, fits, fallback, left_out, warnings, step })
    }

    /// The fits, and then the fallback.
    pub fn proposals(&self) -> impl Iterator<Item = &Proposal> {
        self.fits.iter().map(|fit| &fit.proposal).chain([&self.fallback])
    }

    /// A sentence on the data. `is_gaps` says that they come from timestamps.
    pub fn summary(&self, is_gaps: bool) -> String {
        let (count, what) = (self.sorted.len(), if is_gaps { "gaps in seconds" } else { "values" });
        let [mean, deviation, least, most] =
            [self.mean, self.deviation, self.sorted[0], self.sorted[count - 1]].map(rounded);
        format!("{count} {what} from {least} to {most}, with mean {mean} and standard deviation {deviation}.")
    }

    /// The best fit, or the fallback if the tests reject all.
    pub fn recommended(&self) -> &Proposal {
        if self.fits.iter().all(Fit::is_rejected) { &self.fallback } else { &self.fits[0].proposal }
    }

    /// A few sentences on what to take.
    pub fn advice(&self) -> String {
        let Some(accepted) = self.fits.iter().find(|fit| !fit.is_rejected()) else {
            return format!("The tests reject every law, so take the data itself: {}.", self.fallback.block);
        };
        let best = &self.fits[0];
        let mut advice = format!("{} has the lowest AIC.", best.proposal.block);
        let close = self.fits[1..].iter().filter(|fit| !fit.is_rejected() && fit.aic < best.aic + 2.0);
        let close: Vec<&str> = close.map(|fit| fit.proposal.block).collect();
        if best.is_rejected() {
            advice += &format!(" A test rejects it at 5%, though, and none rejects {}.", accepted.proposal.block);
        } else if !close.is_empty() {
            advice += &format!(" The data cannot tell it from {}.", close.join(" or "));
        }
        if self.fallback.block == "RandomDiscrete" && best.proposal.block != Family::Poisson.block() {
            advice += " It draws fractions too; if only these whole numbers can occur, take RandomDiscrete.";
        }
        let negative = best.proposal.cdf(-f64::MIN_POSITIVE);
        if self.sorted[0] >= 0.0 && negative >= 0.001 {
            advice += &format!(" {:.1}% of its draws are negative; lower: 0 prevents that.", 100.0 * negative);
        }
        advice
    }
}

impl Fit {
    fn new(family: Family, sorted: &[f64], step: f64) -> Result<Self, &'static str> {
        let law = Law::estimate(family, sorted)?;
        let distribution = law.distribution().ok_or(family::OUT_OF_RANGE)?;
        let aic = 2.0 * (family.parameters().len() as f64 - likelihood::total(law, sorted));
        if !aic.is_finite() {
            return Err(family::OUT_OF_RANGE);
        }
        let attributes = family.parameters().iter().zip(law.parameters).map(|(name, value)| (*name, value.into()));
        Ok(Self {
            aic,
            kolmogorov_smirnov: KolmogorovSmirnov::new(law, sorted, step),
            chi_square: ChiSquare::new(law, sorted, step),
            proposal: Proposal {
                block: family.block(),
                attributes: attributes.collect(),
                distribution,
                law: Some(law),
            },
        })
    }

    pub fn is_rejected(&self) -> bool {
        self.kolmogorov_smirnov.p < LEVEL || self.chi_square.is_some_and(|test| test.p < LEVEL)
    }
}

impl Proposal {
    fn empirical(sorted: &[f64]) -> Result<Self, Diagnostic> {
        let list = |numbers: &[f64]| Datum::List(numbers.iter().map(|&number| number.into()).collect());
        let ties = sorted.chunk_by(|a, b| a == b);
        let (outcomes, counts): (Vec<f64>, Vec<f64>) = ties.map(|tie| (tie[0], tie.len() as f64)).unzip();
        let is_counted = is_whole(sorted) && outcomes.len() <= MOST_OUTCOMES && 2 * outcomes.len() <= sorted.len();
        let (block, attributes, pieces) = if is_counted {
            let attributes = vec![("values", list(&outcomes)), ("probabilities", list(&counts))];
            ("RandomDiscrete", attributes, Pieces::discrete(&counts, &outcomes))
        } else {
            let gaps = sorted.len().min(MOST_LISTED) - 1;
            let values: Vec<f64> = (0..=gaps).map(|index| sorted[index * (sorted.len() - 1) / gaps]).collect();
            ("RandomContinuous", vec![("values", list(&values))], Pieces::empirical(&values, &[]))
        };
        let distribution = pieces.and_then(|pieces| Distribution::listed(&pieces, Bounds::NONE));
        Ok(Self { block, attributes, distribution: distribution.map_err(|_| too_large())?, law: None })
    }

    fn cdf(&self, x: f64) -> f64 {
        self.law.map_or_else(|| self.distribution.cdf(x), |law| law.cdf(x))
    }

    /// The attributes as they are written into a model, without the digits that the data cannot support.
    pub fn properties(&self) -> Vec<(&'static str, String)> {
        let moments = self.distribution.moments();
        let decimals = 4 + (moments.mean / moments.deviation).abs().log10().clamp(0.0, 12.0) as usize;
        let shortened = |value: &Datum| match value {
            Datum::Number(number) if self.block != Family::Uniform.block() => {
                format!("{number:.decimals$e}").parse().unwrap_or(*number).into()
            }
            _ => value.clone(),
        };
        self.attributes.iter().map(|(name, value)| (*name, lang::write_constant(&shortened(value)))).collect()
    }

    /// Such as `RandomGamma { shape: 2.1; scale: 24.3 }`.
    pub fn text(&self) -> String {
        lang::write_item(self.block, &self.properties())
    }

    /// The model's text with this in place of one of its random blocks, which keeps its id, seed, look and readers.
    /// The old parameters and bounds go, with the wires that set them.
    pub fn put_into(&self, draft: &Draft, block: usize) -> String {
        let (old, graph) = (&draft.graph.blocks[block], &draft.graph);
        let is_parameter = |name: &str| {
            !["seed", "active"].contains(&name) && old.declaration.attributes.iter().any(|own| own.answers_to(name))
        };
        let driving = (0..graph.links.len()).filter(|&link| {
            graph.links[link].to.block == block && graph.target(link).1.socket.attribute.is_some_and(is_parameter)
        });
        let item = &draft.syntax.items[old.item];
        let keys = item.properties.iter().map(|property| property.key.text.as_str());
        let properties = self.properties();
        let is_stale = |key: &&str| is_parameter(key) && properties.iter().all(|(name, _)| name != key);
        let mut splices = lang::remove_properties(&draft.text, item, &keys.filter(is_stale).collect::<Vec<_>>());
        splices.push(Splice { span: old.span.clone(), text: self.block.to_owned() });
        let text = lang::apply(&draft.text, &splices);
        let text = lang::apply(&text, &lang::set_properties(&text, &lang::parse(&text).items[old.item], &properties));
        let items = lang::parse(&text).items;
        lang::apply(&text, &lang::remove_items(&text, driving.map(|link| &items[graph.links[link].item])))
    }
}

fn is_whole(values: &[f64]) -> bool {
    values.iter().all(|value| value.fract() == 0.0 && value.abs() < 1e15)
}

fn too_large() -> Diagnostic {
    Diagnostic::error("the values are too large or too small to compute with").help("give them in another unit")
}

fn check(sorted: &[f64], deviation: f64) -> Result<(), Diagnostic> {
    match sorted {
        [] | [_] => Err(Diagnostic::error("too few values: no distribution can be fitted to fewer than two")
            .help("collect 100 or more")),
        [first, .., last] if first == last => {
            Err(Diagnostic::error(format!("all {} values are {first}, so nothing is random", sorted.len()))
                .help("use that number as a constant"))
        }
        _ if !deviation.is_normal() => Err(too_large()),
        _ => Ok(()),
    }
}

fn warnings(values: &[f64], sorted: &[f64]) -> Vec<Diagnostic> {
    /// Independent values exceed this many standard errors once in a hundred times.
    const CRITICAL: f64 = 2.576;
    let (count, mut warnings) = (values.len() as f64, Vec::new());
    if values.len() < FEW_VALUES {
        let warning = Diagnostic::warning(format!("{count} values are too few to tell the distributions apart"));
        warnings.push(warning.help("collect 100 or more"));
    }
    let correlation = rank_autocorrelation(values, sorted);
    let is_sorted = values.len() > 5 && values.is_sorted();
    if is_sorted || (correlation + 1.0 / count).abs() * count.sqrt() > CRITICAL {
        let message = format!("each value depends on the one before it (autocorrelation {correlation:.2})");
        warnings.push(Diagnostic::warning(message).help(if is_sorted {
            "they rise throughout: if they were sorted, that is all; if they are points in time, fit their differences"
        } else {
            "a random block draws independently, and the tests assume so too; fit periods apart, or replay the data"
        }));
    }
    warnings
}

/// Ranks keep a few very long values from hiding or feigning a dependence.
fn rank_autocorrelation(values: &[f64], sorted: &[f64]) -> f64 {
    let rank = |value: &f64| sorted.partition_point(|x| x < value) + sorted.partition_point(|x| x <= value);
    let ranks: Vec<f64> = values.iter().map(|value| rank(value) as f64).collect();
    let centre = stats::mean(ranks.iter().copied());
    let products: f64 = ranks.windows(2).map(|pair| (pair[0] - centre) * (pair[1] - centre)).sum();
    products / ranks.iter().map(|rank| (rank - centre).powi(2)).sum::<f64>()
}
