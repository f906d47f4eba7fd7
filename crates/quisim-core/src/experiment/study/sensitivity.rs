//! "What matters most?": moves one parameter at a time, and ranks the effects on a figure.

use serde::{Deserialize, Serialize};

use super::response::{self, Response};
use super::trial::{self, ItemWatch, Trial, Watch};
use super::{Factor, comparison_options, shown};
use crate::base::diagnostic::Diagnostic;
use crate::base::value::{Datum, rounded};
use crate::base::wording::listed;
use crate::engine::options::Options;
use crate::io::table::ResultTable;
use crate::lang;
use crate::math::stats::Estimate;
use crate::model::{Assignment, Model};

const MOST_FACTORS: usize = 200;
const ALPHA: f64 = 0.05;
/// The conclusion names so many parameters.
const MOST_TOLD: usize = 4;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sensitivity {
    pub figure: String,
    /// How far each parameter moves, above 0 and below 100.
    pub percent: f64,
    /// As `ID.ATTRIBUTE`. Without any, all are moved.
    pub parameters: Vec<String>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Ranked {
    pub figure: String,
    pub percent: f64,
    pub seed: u64,
    pub base: Estimate,
    /// The largest first.
    pub effects: Vec<Effect>,
    pub is_partial: bool,
    pub basis: Vec<String>,
    pub warnings: Vec<Diagnostic>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Effect {
    pub parameter: String,
    pub value: Datum,
    /// Down and up. `None` where the model takes no such value.
    pub moves: [Option<Move>; 2],
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Move {
    /// The parameter's new value, or for a formula the factor on it, such as `× 1.1`.
    pub value: Datum,
    /// Of the figure, replication by replication.
    pub change: Estimate,
}

/// A variant of the model: which factor moves which way, to what, and how that is shown.
struct Step {
    factor: usize,
    side: usize,
    assignment: Assignment,
    label: Datum,
}

impl Sensitivity {
    /// The figure, and the parameters that a share can move.
    pub fn check(&self, model: &Model) -> Result<(Response, Vec<Factor>), Diagnostic> {
        let diagram = model.diagram();
        let response = Response::named(diagram, &self.figure)?;
        if !(self.percent > 0.0 && self.percent < 100.0) {
            let error = Diagnostic::error(format!("parameters cannot move by {}%", self.percent));
            return Err(error.help("give a share above 0% and below 100%"));
        }
        let can_move = |factor: &Factor| factor.value.number().is_normal() || matches!(factor.value, Datum::Text(_));
        let mut factors =
            self.parameters.iter().map(|name| Factor::named(diagram, name)).collect::<Result<Vec<_>, _>>()?;
        if let Some(stuck) = factors.iter().find(|factor| !can_move(factor)) {
            let error = Diagnostic::error(format!("{} is {}, which no share can move", stuck.name(), stuck.value));
            return Err(error.help("sweep it over some values instead"));
        }
        if factors.is_empty() {
            factors.extend(Factor::all(diagram).into_iter().filter(can_move));
        }
        match factors.len() {
            0 => Err(Diagnostic::error("the model has no parameter to move").help("write a number into a block")),
            1..=MOST_FACTORS => Ok((response, factors)),
            count => Err(Diagnostic::error(format!("{count} parameters are past the limit of {MOST_FACTORS}"))
                .help("name the ones to move")),
        }
    }

    /// A whole number that takes no fraction moves by at least 1.
    fn step(&self, model: &Model, (index, factor): (usize, &Factor), side: usize) -> Option<Step> {
        let tidy = |number: f64| format!("{number:.11e}").parse().unwrap_or(number);
        let sign = [-1.0, 1.0][side];
        let scale = tidy(1.0 + sign * self.percent / 100.0);
        let offers: Vec<(Datum, Datum)> = match factor.value {
            Datum::Number(number) => {
                let step = (number.abs() * self.percent / 100.0).round().max(1.0);
                let whole = (number.fract() == 0.0).then(|| number + sign * step.copysign(number));
                [tidy(number * scale)].into_iter().chain(whole).map(|it| (it.into(), it.into())).collect()
            }
            ref formula => {
                let scaled = format!("{scale} * ({}\n)", formula.to_string().trim_end().trim_end_matches(';'));
                vec![(scaled.as_str().into(), format!("× {scale}").as_str().into())]
            }
        };
        offers.into_iter().find_map(|(value, label)| {
            let (id, attribute) = (factor.id.clone(), factor.attribute.clone());
            let assignment = Assignment { id, attribute, value: lang::write_constant(&value) };
            let fits = model.with_assignments(std::slice::from_ref(&assignment)).is_ok();
            fits.then_some(Step { factor: index, side, assignment, label })
        })
    }

    pub fn run(&self, model: &Model, options: &Options, watch: &Watch) -> Result<Ranked, Diagnostic> {
        let (response, factors) = self.check(model)?;
        let options = comparison_options(&[model.diagram()], options);
        let options = response::measuring(std::slice::from_ref(&response), model.diagram(), &options);
        let share = 1.0 / (2 * factors.len() + 1) as f64;
        let base = crate::host::stack::with_large_stack(|| {
            Trial::run(model, &options, None, &mut |done| watch(done * share, ""))
        })?;
        let before = base.values(&response);
        let estimate = |sample: crate::math::stats::Sample| Estimate {
            is_unsettled: base.cut().is_unsettled,
            ..sample.estimate(ALPHA)
        };
        let run = |&(factor, side): &(usize, usize), options: &Options, watch: &mut ItemWatch| {
            let step = self.step(model, (factor, &factors[factor]), side)?;
            let changed = model.with_assignments(std::slice::from_ref(&step.assignment));
            let trial = changed.and_then(|changed| Trial::run(&changed, options, None, watch));
            Some((step, trial.map(|it| (it.values(&response), trial::warnings_of(&it.outcome), it.outcome.is_partial))))
        };
        let moves: Vec<_> = (0..factors.len())
            .flat_map(|factor| [(factor, 0), (factor, 1)])
            .filter(|_| !base.outcome.is_partial)
            .collect();
        let results = trial::each(&moves, &options, &|done| watch(share + done * (1.0 - share), ""), run, |_| false);
        let mut is_partial = base.outcome.is_partial || results.iter().any(Option::is_none);
        let effect =
            |factor: &Factor| Effect { parameter: factor.name(), value: factor.value.clone(), moves: [None, None] };
        let mut effects: Vec<Effect> = factors.iter().map(effect).collect();
        let (mut warnings, mut found) = (trial::warnings_of(&base.outcome), Vec::new());
        for (Step { factor, side, label, .. }, result) in results.into_iter().flatten().flatten() {
            let name = format!("{} at {label}", effects[factor].parameter);
            match result {
                Ok((.., true)) => is_partial = true,
                Ok((after, own, _)) => {
                    effects[factor].moves[side] =
                        Some(Move { value: label, change: estimate(trial::paired(&before, &after)) });
                    let is_new = |it: &Diagnostic| warnings.iter().all(|known| known.message != it.message);
                    found.extend(own.into_iter().filter(is_new).map(|warning| (name.clone(), warning)));
                }
                Err(failure) => {
                    found.push((name, Diagnostic::warning(format!("the run fails, as {}", failure.message))))
                }
            }
        }
        warnings.extend(trial::gathered(found.iter().map(|(name, warning)| (name, warning)), String::clone));
        let (mut effects, stuck): (Vec<_>, Vec<_>) =
            effects.into_iter().partition(|it| it.moves.iter().any(Option::is_some));
        if !stuck.is_empty() && !is_partial {
            let names: Vec<&str> = stuck.iter().map(|effect| &*effect.parameter).collect();
            warnings.push(Diagnostic::warning(format!("{} could not be moved either way", listed(&names))));
        }
        effects.sort_by(|a, b| b.swing().total_cmp(&a.swing()));
        let (figure, percent, seed, basis) = (response.name, self.percent, base.outcome.seed, base.outcome.basis());
        Ok(Ranked {
            figure,
            percent,
            seed,
            base: estimate(trial::sample(&before)),
            effects,
            is_partial,
            basis,
            warnings,
        })
    }
}

impl Effect {
    /// The length of its bar, which reaches to no change at least.
    pub fn swing(&self) -> f64 {
        let changes = || self.moves.iter().flatten().map(|it| it.change.mean);
        changes().fold(0.0, f64::max) - changes().fold(0.0, f64::min)
    }

    fn is_clear(&self) -> bool {
        self.moves.iter().flatten().any(|it| it.change.mean.abs() > it.change.half_width)
    }
}

impl Ranked {
    pub(super) fn conclusion(&self) -> Vec<String> {
        let mut sentences =
            Vec::from_iter(self.is_partial.then(|| "The study was interrupted, so effects are missing.".to_owned()));
        let (clear, unclear): (Vec<_>, Vec<_>) = self.effects.iter().partition(|effect| effect.is_clear());
        let names = |effects: &[&Effect]| {
            let mut names: Vec<String> = effects.iter().take(MOST_TOLD).map(|it| it.parameter.clone()).collect();
            names.extend((effects.len() > MOST_TOLD).then(|| format!("{} more", effects.len() - MOST_TOLD)));
            listed(&names)
        };
        if let Some((first, others)) = clear.split_first() {
            let moves: Vec<String> =
                first.moves.iter().flatten().map(|it| format!("by {} at {}", shown(&it.change), it.value)).collect();
            sentences.push(format!("{} matters most for {}.", first.parameter, self.figure));
            sentences.push(format!("From {}, the figure changes {}.", shown(&self.base), listed(&moves)));
            sentences.extend((!others.is_empty()).then(|| format!("Next in order: {}.", names(others))));
        }
        sentences
            .extend((!unclear.is_empty()).then(|| format!("These runs show no clear effect of {}.", names(&unclear))));
        sentences
    }

    pub(super) fn ranking(&self) -> ResultTable {
        let row = |effect: &Effect| {
            let cells =
                |it: &Option<Move>| it.as_ref().map(|it| [it.value.rounded(), shown(&it.change)]).unwrap_or_default();
            let start = [effect.parameter.clone(), effect.value.rounded()];
            start.into_iter().chain(effect.moves.iter().flat_map(cells)).map(|cell| cell.as_str().into()).collect()
        };
        let name = format!("Changes of {} when a parameter moves by {}%", self.figure, rounded(self.percent));
        ResultTable::new(
            &name,
            ["Parameter", "Now", "Down", "Change", "Up", "Change"],
            self.effects.iter().map(row).collect(),
        )
    }

    pub(super) fn table(&self) -> ResultTable {
        let row = |effect: &Effect| {
            let cells = |it: &Option<Move>| {
                it.as_ref()
                    .map(|it| [it.value.clone(), it.change.mean.into(), it.change.half_width.into()])
                    .unwrap_or_default()
            };
            [effect.parameter.as_str().into(), effect.value.clone()]
                .into_iter()
                .chain(effect.moves.iter().flat_map(cells))
                .collect()
        };
        let columns = ["parameter", "value", "down", "downChange", "downHalfWidth", "up", "upChange", "upHalfWidth"];
        ResultTable::new("sensitivity", columns, self.effects.iter().map(row).collect())
    }
}
