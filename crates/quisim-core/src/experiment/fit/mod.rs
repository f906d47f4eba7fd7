//! Finds the random block that describes measurements best.

mod empirical;
mod estimate;
mod family;
mod goodness;
mod likelihood;
mod measurements;
mod plots;
mod rounding;
mod simplex;
#[cfg(test)]
mod tests;

use std::sync::Arc;

pub use goodness::{ChiSquare, KolmogorovSmirnov};
pub use plots::Bar;

use self::family::{FAMILIES, Family, Law};
use self::likelihood::Likelihood;
use self::measurements::{Jump, Measurements};
use self::rounding::Rounding;
use crate::base::diagnostic::{Diagnostic, Splice};
use crate::base::value::{Datum, rounded};
use crate::blocks::types;
use crate::host;
use crate::lang;
use crate::math::random::Distribution;
use crate::math::stats::{self, Estimate, Sample};
use crate::model::Draft;

/// A test rejects a fit whose p-value is below this.
pub const LEVEL: f64 = 0.05;
/// Fitting does not recurse, so its threads need no large stack.
const STACK_BYTES: usize = 2 << 20;
const FEW_VALUES: usize = 50;

#[derive(Clone, Debug)]
pub struct Fitting {
    /// The measurements in rising order, with the censored ones.
    pub sorted: Arc<[f64]>,
    /// How many of them are only lower bounds.
    pub censored: usize,
    /// The data's mean; with censored values, Kaplan and Meier's estimate up to the greatest value.
    pub mean: f64,
    deviation: f64,
    jumps: Vec<Jump>,
    /// Best first.
    pub fits: Vec<Fit>,
    /// The measurements themselves, for when no law fits.
    pub fallback: Proposal,
    /// Blocks that cannot describe such data, each with the reason.
    pub left_out: Vec<(&'static str, &'static str)>,
    pub warnings: Vec<Diagnostic>,
    rounding: Rounding,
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
    /// The test is `None` with too few values, or with censored ones.
    pub chi_square: Option<ChiSquare>,
}

impl Fitting {
    /// The values are finite, and in the order of their measurement.
    pub fn new(values: &[f64]) -> Result<Self, Diagnostic> {
        Self::with_censored(values, &[])
    }

    /// A value whose flag is set is only a lower bound. Those beyond the flags are complete.
    pub fn with_censored(values: &[f64], is_censored: &[bool]) -> Result<Self, Diagnostic> {
        let mut sorted = values.to_vec();
        sorted.sort_unstable_by(f64::total_cmp);
        let Estimate { mean, deviation, .. } = values.iter().copied().collect::<Sample>().estimate(LEVEL);
        check(&sorted, deviation)?;
        let flags = is_censored.iter().copied().chain(std::iter::repeat(false));
        let mut data = Measurements::new(values.iter().copied().zip(flags), Rounding::default());
        check_censoring(&data)?;
        data.rounding = Rounding::of(&data.complete, deviation);
        let threads = host::current().processors();
        let tried = host::map(&FAMILIES, threads, STACK_BYTES, |&family| (family, Fit::new(family, &data)));
        let left_out = tried.iter().filter_map(|(family, fit)| Some((family.block(), *fit.as_ref().err()?))).collect();
        let mut fits: Vec<Fit> = tried.into_iter().filter_map(|(_, fit)| fit.ok()).collect();
        fits.sort_by(|a, b| a.aic.total_cmp(&b.aic));
        let (jumps, masses): (Vec<_>, _) = (data.jumps().collect(), empirical::masses(&data));
        let fallback = Proposal::empirical(&masses, &sorted)?;
        let censored = data.censored.len();
        let mean = if censored == 0 { mean } else { empirical::mean(&masses) };
        let mut warnings = warnings(values, &sorted);
        warnings.extend(unseen_tail(&jumps, data.greatest()));
        let (sorted, rounding) = (sorted.into(), data.rounding);
        Ok(Self { sorted, censored, mean, deviation, jumps, fits, fallback, left_out, warnings, rounding })
    }

    /// The fits, and then the fallback.
    pub fn proposals(&self) -> impl Iterator<Item = &Proposal> {
        self.fits.iter().map(|fit| &fit.proposal).chain([&self.fallback])
    }

    /// A sentence on the data. `what` names the values, such as `gaps in seconds`.
    pub fn summary(&self, what: &str) -> String {
        let count = self.sorted.len();
        let [mean, deviation, least, most] =
            [self.mean, self.deviation, self.sorted[0], self.sorted[count - 1]].map(rounded);
        let range = format!("{count} {what} from {least} to {most}");
        match self.censored {
            0 => format!("{range}, with mean {mean} and standard deviation {deviation}."),
            censored => format!("{range}, {censored} of them lower bounds. Allowing for those, the mean is {mean}."),
        }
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
        if self.fallback.block == types::RANDOM_DISCRETE.name && best.proposal.block != Family::Poisson.block() {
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
    fn new(family: Family, data: &Measurements) -> Result<Self, &'static str> {
        let law = Law::estimate(family, data, None)?;
        let distribution = law.distribution().ok_or(estimate::OUT_OF_RANGE)?;
        let aic = 2.0 * (family.parameters().len() as f64 - Likelihood::new(data).of(law));
        if !aic.is_finite() {
            return Err(estimate::OUT_OF_RANGE);
        }
        let attributes = family.parameters().iter().zip(law.parameters).map(|(name, value)| (*name, value.into()));
        Ok(Self {
            aic,
            kolmogorov_smirnov: KolmogorovSmirnov::new(law, data),
            chi_square: ChiSquare::new(law, data),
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
    /// The mean of its draws.
    pub fn mean(&self) -> f64 {
        self.distribution.moments().mean
    }

    fn cdf(&self, x: f64) -> f64 {
        self.law.map_or_else(|| self.distribution.cdf(x), |law| law.cdf(x))
    }

    /// The attributes as they are written into a model, without the digits that the data cannot support.
    pub fn properties(&self) -> Vec<(&'static str, String)> {
        let moments = self.distribution.moments();
        let decimals = 4 + (moments.mean / moments.deviation).abs().log10().clamp(0.0, 12.0) as usize;
        let rounded = |number: f64, decimals: usize| format!("{number:.decimals$e}").parse().unwrap_or(number);
        // The ends of a uniform law are mostly measurements, which are quoted in full.
        let is_measured = |number: f64| self.block == Family::Uniform.block() && rounded(number, 11) == number;
        let shortened = |value: &Datum| match *value {
            Datum::Number(number) if !is_measured(number) => rounded(number, decimals).into(),
            _ => value.clone(),
        };
        self.attributes.iter().map(|(name, value)| (*name, lang::write_constant(&shortened(value)))).collect()
    }

    /// The block as a model's text, such as `RandomGamma { shape: 2.1; scale: 24.3 }`.
    pub fn text(&self) -> String {
        lang::write_item(self.block, &self.properties())
    }

    /// The model's text with this in place of one of its random blocks, which keeps its id, seed, look and readers.
    /// The old parameters and bounds go, with the wires that set them.
    pub fn put_into(&self, draft: &Draft, block: usize) -> String {
        let (old, diagram) = (&draft.diagram.blocks[block], &draft.diagram);
        let is_parameter = |name: &str| {
            !["seed", "active"].contains(&name) && old.declaration.attributes.iter().any(|own| own.answers_to(name))
        };
        let driving = (0..diagram.links.len()).filter(|&link| {
            diagram.links[link].to.block == block && diagram.target(link).1.socket.attribute.is_some_and(is_parameter)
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
        lang::apply(&text, &lang::remove_items(&text, driving.map(|link| &items[diagram.links[link].item])))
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

fn check_censoring(data: &Measurements) -> Result<(), Diagnostic> {
    if data.complete.first() != data.complete.last() {
        return Ok(());
    }
    let (censored, count) = (data.censored.len(), data.count());
    let message =
        format!("{censored} of the {count} values are lower bounds, which leaves fewer than two different ones");
    Err(Diagnostic::error(message).help("check that the marks are on the values that were cut short"))
}

fn unseen_tail(jumps: &[Jump], greatest: f64) -> Option<Diagnostic> {
    let unseen = Some(1.0 - jumps.last()?.to).filter(|share| *share >= 0.01)?;
    let message =
        format!("about {:.0}% of the true values lie beyond {}, the greatest seen", 100.0 * unseen, rounded(greatest));
    let help =
        "the data's mean and the data itself as a block stop there, so they are too low; a law's tail is a guess";
    Some(Diagnostic::warning(message).help(help))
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
