//! Several models side by side, each against the first: two files, or a model and its scenarios.

use serde::{Deserialize, Serialize};

use super::response::{Response, Source};
use super::trial::{self, ItemWatch, Trial, Watch};
use super::{Difference, Scenario, TTest, comparison_options, differences, has_statistics, require_figures, shown};
use crate::base::diagnostic::Diagnostic;
use crate::base::value::Datum;
use crate::blocks;
use crate::declaration::Figure;
use crate::engine::options::Options;
use crate::io::table::ResultTable;
use crate::math::stats::Estimate;
use crate::model::Model;
use crate::results::overview::{Reading, Settings};

const ALPHA: f64 = 0.05;
const MOST_SCENARIOS: usize = 100;
/// The conclusion speaks of so many figures for each alternative.
const MOST_TOLD: usize = 4;
/// Of the overview, these come first in the conclusion.
const TELLING: [Figure; 5] = [Figure::Wait, Figure::ServedWithin, Figure::GaveUp, Figure::Sojourn, Figure::Throughput];

/// A model with its name, and with words for what sets it apart.
pub struct Variant {
    pub name: String,
    pub description: String,
    pub model: Model,
}

pub struct Comparison {
    /// The first is the base, and at least one follows.
    pub variants: Vec<Variant>,
    /// The same for all of them.
    pub options: Options,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Compared {
    pub seed: u64,
    pub base: String,
    pub description: String,
    /// Those that have run to their end.
    pub alternatives: Vec<Alternative>,
    pub is_partial: bool,
    pub basis: Vec<String>,
    pub warnings: Vec<Diagnostic>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Alternative {
    pub name: String,
    pub description: String,
    /// From the base, each with its edition.
    pub differences: Vec<(u64, Difference)>,
}

impl Comparison {
    /// Models without Statistics are compared by their overviews, whether the options ask for that or not.
    pub fn new(variants: Vec<Variant>, options: &Options) -> Result<Self, Diagnostic> {
        let diagrams: Vec<_> = variants.iter().map(|variant| variant.model.diagram()).collect();
        let lacks_statistics = !diagrams.iter().any(|diagram| has_statistics(diagram));
        let overview = options.overview.or_else(|| lacks_statistics.then(|| Settings::of(diagrams[0])));
        let is_common = |id: &str| {
            diagrams.iter().all(|it| it.find(id).is_some_and(|block| blocks::estimate_count(&it.blocks[block]) > 0))
        };
        if overview.is_none() && !diagrams[0].blocks.iter().any(|block| is_common(&block.id)) {
            return Err(Diagnostic::error(
                "the models have no Statistics block in common, so there is nothing to compare",
            )
            .help("give the Statistics blocks that belong together the same id"));
        }
        require_figures(diagrams[0], "compare")?;
        let options = Options { overview, ..comparison_options(&diagrams, options) };
        Ok(Self { variants, options })
    }

    /// The model as it stands, and each of its active Scenarios.
    pub fn of_scenarios(model: &Model, options: &Options) -> Result<Self, Diagnostic> {
        let description = "the model as it stands".to_owned();
        let mut variants = vec![Variant { name: "base".to_owned(), description, model: model.clone() }];
        let scenarios: Vec<Scenario> = Scenario::all(model.diagram()).filter(|scenario| scenario.is_active).collect();
        if scenarios.len() > MOST_SCENARIOS {
            return Err(Diagnostic::error(format!("the model is past the limit of {MOST_SCENARIOS} active Scenarios"))
                .help("switch some off, or sweep"));
        }
        for scenario in scenarios {
            let changes = scenario.assignments()?;
            let changed = model.with_assignments(&changes).map_err(|failure| scenario.placed(failure))?;
            let description = changes.iter().map(ToString::to_string).collect::<Vec<_>>().join(", ");
            variants.push(Variant { name: scenario.name, description, model: changed });
        }
        if variants.len() == 1 {
            return Err(Diagnostic::error("the model has no Scenario, so there is nothing to compare it with")
                .help("add one, such as Scenario { id: twoClerks; changes: \"desk.capacity = 2\" }"));
        }
        Self::new(variants, options)
    }

    pub fn run(&self, watch: &Watch) -> Result<Compared, Diagnostic> {
        let run = |variant: &Variant, options: &Options, watch: &mut ItemWatch| {
            Trial::run(&variant.model, options, None, watch).map_err(|failure| trial::placed(failure, &variant.name))
        };
        let trials = trial::each(&self.variants, &self.options, &|done| watch(done, ""), run, Result::is_err);
        let trials = trials.into_iter().map_while(|trial| trial).collect::<Result<Vec<_>, _>>()?;
        let mut compared = self.conclude(&trials);
        let named = self.variants.iter().zip(&trials);
        let warnings = named.flat_map(|(variant, trial)| trial.outcome.warnings.iter().map(move |it| (variant, it)));
        compared.warnings.extend(trial::gathered(warnings, |variant| variant.name.clone()));
        Ok(compared)
    }

    /// `trials` are those of the first variants. The warnings are only those of the comparison itself.
    pub fn conclude(&self, trials: &[Trial]) -> Compared {
        let Variant { name, description, .. } = &self.variants[0];
        let mut compared = Compared { base: name.clone(), description: description.clone(), ..Compared::default() };
        let finished: Vec<_> = self.variants.iter().zip(trials).take_while(|(_, it)| !it.outcome.is_partial).collect();
        compared.is_partial = finished.len() < self.variants.len();
        for (variant, trial) in &finished {
            compared.basis.extend(trial.outcome.basis().iter().map(|words| format!("{}. {words}", variant.name)));
        }
        let Some(((_, base), others)) = finished.split_first() else { return compared };
        compared.seed = base.outcome.seed;
        for (Variant { name, description, .. }, trial) in others {
            let differences = all_differences(base, trial);
            for (_, difference) in differences.iter().filter(|(edition, _)| *edition == 0) {
                let caveat = difference.caveat.iter().map(|caveat| format!("in {}, {caveat}", difference.figure()));
                compared.warnings.extend(caveat.map(Diagnostic::warning));
            }
            compared.alternatives.push(Alternative {
                name: name.clone(),
                description: description.clone(),
                differences,
            });
        }
        compared
    }
}

/// The Statistics inputs of every edition, and the overview of the last.
fn all_differences(first: &Trial, second: &Trial) -> Vec<(u64, Difference)> {
    let editions = first.outcome.editions.iter().zip(&second.outcome.editions);
    let mut all: Vec<_> = editions.flat_map(|(a, b)| differences(a, b).into_iter().map(|it| (a.edition, it))).collect();
    let Some(last) = second.outcome.editions.last() else { return all };
    for block in last.overview.iter().flat_map(|overview| &overview.blocks) {
        for Reading { figure, .. } in block.shown() {
            let response = Response { name: String::new(), block: block.id.clone(), source: Source::Overview(*figure) };
            let [before, after] = [first, second].map(|trial| trial.values(&response));
            let is_unsettled = first.cut().is_unsettled || second.cut().is_unsettled;
            let [first, second, difference] =
                [trial::sample(&before), trial::sample(&after), trial::paired(&before, &after)]
                    .map(|sample| Estimate { is_unsettled, ..sample.estimate(ALPHA) });
            let (block, name, test) = (response.block, figure.key().to_owned(), TTest::new(difference, ALPHA));
            let difference = Difference { block, input: None, name, first, second, test, caveat: None };
            all.extend((!before.is_empty()).then_some((last.edition, difference)));
        }
    }
    all
}

impl Compared {
    fn rows(&self) -> impl Iterator<Item = (&Alternative, u64, &Difference)> {
        self.alternatives
            .iter()
            .flat_map(|it| it.differences.iter().map(move |(edition, difference)| (it, *edition, difference)))
    }

    fn title(&self, edition: u64, difference: &Difference) -> String {
        let has_editions = self.alternatives.iter().any(|it| it.differences.last().is_some_and(|last| last.0 > 0));
        if has_editions { format!("{}, edition {edition}", difference.figure()) } else { difference.figure() }
    }

    /// For each figure, by its title: the alternatives that have it. Those of the overview that are always 0 are left out.
    pub fn by_figure(&self) -> Vec<(String, Vec<(&str, &Difference)>)> {
        let (mut figures, mut places) = (Vec::<(String, Vec<_>)>::new(), std::collections::HashMap::new());
        for (alternative, edition, difference) in self.rows() {
            let title = self.title(edition, difference);
            let place = *places.entry(title.clone()).or_insert(figures.len());
            figures.extend((place == figures.len()).then(|| (title, Vec::new())));
            figures[place].1.push((alternative.name.as_str(), difference));
        }
        let is_moot = |it: &Difference| it.input.is_none() && it.first.mean == 0.0 && it.second.mean == 0.0;
        figures.retain(|(_, alternatives)| !alternatives.iter().all(|(_, it)| is_moot(it)));
        figures
    }

    pub(super) fn conclusion(&self) -> Vec<String> {
        let mut sentences =
            Vec::from_iter(self.is_partial.then(|| "The comparison was interrupted, so it is not whole.".to_owned()));
        for Alternative { name, differences, .. } in &self.alternatives {
            let mut clear: Vec<_> =
                differences.iter().filter(|(_, it)| it.test.is_significant() == Some(true)).collect();
            let rank =
                |it: &Difference| TELLING.iter().position(|figure| figure.key() == it.name).unwrap_or(TELLING.len());
            clear.sort_by_key(|(_, it)| it.input.is_none().then(|| rank(it)));
            let change = |(edition, it): &&(u64, Difference)| {
                let by = shown(&Estimate { mean: it.test.difference.mean.abs(), ..it.test.difference });
                format!(
                    "{} is {} by {by}",
                    self.title(*edition, it),
                    if it.test.difference.mean < 0.0 { "lower" } else { "higher" }
                )
            };
            let mut changes: Vec<String> = clear.iter().take(MOST_TOLD).map(change).collect();
            changes
                .extend((clear.len() > MOST_TOLD).then(|| format!("the table has {} more", clear.len() - MOST_TOLD)));
            sentences.push(match changes.is_empty() {
                true => format!("These runs cannot tell {name} from {}.", self.base),
                false => format!("With {name}, against {}: {}.", self.base, changes.join("; ")),
            });
        }
        sentences
    }

    /// For each figure the base, and below it the alternatives with their differences.
    pub(super) fn side_by_side(&self) -> ResultTable {
        let mut rows = Vec::new();
        for (title, alternatives) in self.by_figure() {
            rows.push([title, self.base.clone(), shown(&alternatives[0].1.first), String::new(), String::new()]);
            for (name, Difference { second, test, .. }) in alternatives {
                let verdict = test.is_significant().map_or("", |is_clear| if is_clear { "yes" } else { "no" });
                rows.push([String::new(), name.to_owned(), shown(second), shown(&test.difference), verdict.to_owned()]);
            }
        }
        let rows = rows.iter().map(|row| row.iter().map(|cell| cell.as_str().into()).collect()).collect();
        ResultTable::new("Side by side", ["Figure", "Scenario", "Mean", "Difference", "Significant"], rows)
    }

    pub(super) fn table(&self) -> ResultTable {
        let row = |(alternative, edition, it): (&Alternative, u64, &Difference)| {
            let (test, names) = (&it.test, [&*alternative.name, &it.figure()].map(Datum::from));
            let Estimate { mean, half_width, units, .. } = test.difference;
            let numbers = [edition as f64, it.first.mean, it.second.mean, mean, half_width, units as f64, test.p];
            names.into_iter().chain(numbers.map(Datum::from)).collect()
        };
        let columns = ["scenario", "figure", "ed", "base", "mean", "difference", "halfWidth", "replications", "p"];
        ResultTable::new("compare", columns, self.rows().map(row).collect())
    }
}
