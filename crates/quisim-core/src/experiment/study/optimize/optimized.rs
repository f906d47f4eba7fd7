//! What an optimisation has found, and that in words.

use std::collections::HashMap;

use serde::{Deserialize, Serialize};

use super::Goal;
use super::designs::{Designs, Runs};
use super::search::Exploration;
use super::selection::{self, ALPHA, Contender, Selection};
use crate::base::diagnostic::Diagnostic;
use crate::base::value::{Datum, rounded};
use crate::base::wording::listed;
use crate::experiment::study::{settings, shown, trial};
use crate::io::table::ResultTable;
use crate::math::stats::{Estimate, student_t};
use crate::model::Assignment;

/// Without fresh runs, the table shows so many of the screened designs.
const MOST_SHOWN: usize = 8;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Optimized {
    pub goal: Goal,
    pub seed: u64,
    /// Every design that was run: the best, the rest of the shortlist, and then the others.
    pub candidates: Vec<Candidate>,
    pub ending: Ending,
    pub is_exhaustive: bool,
    /// The designs that were ruled out, by a requirement, a line without end and a failure.
    pub forbidden: usize,
    pub overloaded: usize,
    pub failed: usize,
    pub are_all_overloaded: bool,
    /// Those that were not hopeless, but found no room on the shortlist.
    pub left_out: usize,
    pub runs: u64,
    /// In the objective's unit.
    pub tolerance: f64,
    pub basis: Vec<String>,
    pub warnings: Vec<Diagnostic>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Ending {
    Decided,
    BudgetSpent,
    Interrupted,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Candidate {
    pub values: Vec<Datum>,
    pub objective: Estimate,
    /// One for each constraint.
    pub figures: Vec<Estimate>,
    pub standing: Standing,
    /// Its figures are from fresh seeds, and not from the search.
    pub is_fresh: bool,
    /// Its objective less the best one's, on the fresh seeds that both have had.
    pub difference: Option<Estimate>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Standing {
    Best,
    /// It cannot be told apart from the best.
    Tied,
    /// It may be better, but is not known to be feasible, or has had no fresh runs.
    Undecided,
    Worse,
    Infeasible,
}

impl Standing {
    pub fn word(self) -> &'static str {
        ["best", "tied", "undecided", "worse", "infeasible"][self as usize]
    }
}

fn standing(contender: &Contender, difference: Option<Estimate>, goal: &Goal) -> Standing {
    let seems_feasible = contender.is_feasible().unwrap_or(contender.runs.excess(goal) <= 0.0);
    match difference.map(|it| (goal.loss(it.mean), it.half_width)) {
        _ if contender.is_out && !seems_feasible => Standing::Infeasible,
        Some((loss, half_width)) if loss > half_width => Standing::Worse,
        Some((loss, half_width)) if seems_feasible && (contender.is_out || loss >= -half_width) => Standing::Tied,
        _ => Standing::Undecided,
    }
}

fn candidates(designs: &Designs, selection: &Selection) -> Vec<Candidate> {
    let (goal, mut quantiles) = (designs.goal, HashMap::new());
    let mut candidate = |design: usize, runs: &Runs, standing, difference, is_fresh| {
        let mut estimates = (0..=goal.constraints.len())
            .map(|response| {
                let sample = runs.sample(response);
                let estimate = sample.estimate_by(|freedom| {
                    *quantiles.entry(sample.count()).or_insert_with(|| student_t(ALPHA, freedom))
                });
                Estimate { is_unsettled: runs.cut.is_some_and(|cut| cut.is_unsettled), ..estimate }
            })
            .collect::<Vec<_>>();
        Candidate {
            values: designs.values(design),
            objective: estimates.remove(0),
            figures: estimates,
            standing,
            is_fresh,
            difference,
        }
    };
    let best = selection.best(designs).map(|best| &selection.contenders[best]);
    let confirmed: Vec<_> =
        selection.contenders.iter().filter(|it| it.runs.batches > 0 && designs.is_usable(it.design)).collect();
    let mut all = Vec::new();
    for &contender in &confirmed {
        let is_best = best.is_some_and(|best| best.design == contender.design);
        let difference =
            best.filter(|_| !is_best).map(|best| trial::paired(best.runs.of(0), contender.runs.of(0)).estimate(ALPHA));
        let standing = if is_best { Standing::Best } else { standing(contender, difference, goal) };
        all.push(candidate(contender.design, &contender.runs, standing, difference, true));
    }
    for design in designs.usable().filter(|&design| confirmed.iter().all(|it| it.design != design)) {
        let runs = designs.runs(design);
        let standing = match best {
            _ if runs.excess(goal) > 0.0 => Standing::Infeasible,
            Some(best) if runs.loss(goal) <= best.runs.loss(goal) => Standing::Undecided,
            _ => Standing::Worse,
        };
        all.push(candidate(design, runs, standing, None, false));
    }
    let key = |it: &Candidate| {
        if it.standing == Standing::Infeasible { it.excess(goal) } else { goal.loss(it.objective.mean) }
    };
    all.sort_by(|a, b| (!a.is_fresh, a.standing).cmp(&(!b.is_fresh, b.standing)).then(key(a).total_cmp(&key(b))));
    // Stopped before the shortlist was whole, the search's own leader is all that is known.
    if best.is_none()
        && designs.is_interrupted
        && let Some(leader) = all.iter().position(|it| it.standing == Standing::Worse)
    {
        all[..=leader].rotate_right(1);
        all[0].standing = Standing::Best;
    }
    all
}

fn warnings(designs: &Designs, best: Option<&Contender>) -> Vec<Diagnostic> {
    let mut warnings = designs.study.warnings.clone();
    let ruled_out = |it: &Diagnostic| Diagnostic {
        help: it.help.clone(),
        ..Diagnostic::warning(format!("ruled out, as {}", it.message))
    };
    let failures: Vec<_> = designs
        .all
        .iter()
        .enumerate()
        .filter_map(|(index, it)| Some((index, ruled_out(it.failure.as_ref()?))))
        .collect();
    warnings.extend(trial::gathered(failures.iter().map(|(design, it)| (*design, it)), |design| designs.name(design)));
    if let Some(Contender { design, runs, .. }) = best {
        warnings.extend(runs.warnings.iter().map(|warning| trial::placed(warning.clone(), &designs.name(*design))));
        if !designs.is_interrupted && !selection::is_precise(designs, runs) {
            let warning =
                Diagnostic::warning("the best design has not had the replications or reached the precision asked for");
            warnings.push(warning.help("raise the budget"));
        }
    }
    warnings
}

impl Candidate {
    fn excess(&self, goal: &Goal) -> f64 {
        let excesses = goal.constraints.iter().zip(&self.figures).map(|(it, figure)| it.relative_excess(figure.mean));
        excesses.fold(f64::NEG_INFINITY, f64::max)
    }

    /// What puts it into the model.
    pub fn assignments(&self, goal: &Goal) -> Vec<Assignment> {
        goal.variations.iter().zip(&self.values).map(|(variation, value)| variation.assignment(value)).collect()
    }
}

impl Optimized {
    pub(super) fn new(designs: &Designs, exploration: &Exploration, selection: &Selection) -> Self {
        let best = selection.best(designs).map(|best| &selection.contenders[best]);
        let count = |test: fn(&super::designs::Design) -> bool| designs.all.iter().filter(|it| test(it)).count();
        let is_listed = |design: &&usize| selection.contenders.iter().any(|it| it.design == **design);
        Self {
            goal: designs.goal.clone(),
            seed: designs.seed,
            candidates: candidates(designs, selection),
            ending: match selection.is_decided {
                _ if designs.is_interrupted => Ending::Interrupted,
                true => Ending::Decided,
                false => Ending::BudgetSpent,
            },
            is_exhaustive: exploration.is_exhaustive,
            forbidden: count(|it| it.is_forbidden),
            overloaded: if designs.allows_overload { 0 } else { count(|it| it.overload > 0.0 && it.failure.is_none()) },
            failed: count(|it| it.failure.is_some()),
            are_all_overloaded: designs.allows_overload,
            left_out: exploration.pool.left_out + exploration.pool.designs.iter().filter(|it| !is_listed(it)).count(),
            runs: designs.spent,
            tolerance: selection.tolerance,
            basis: best.map(|best| best.runs.basis.clone()).unwrap_or_default(),
            warnings: warnings(designs, best),
        }
    }

    pub fn best(&self) -> Option<&Candidate> {
        self.candidates.first().filter(|first| first.standing == Standing::Best)
    }

    pub fn is_partial(&self) -> bool {
        self.ending == Ending::Interrupted
    }

    /// The shortlist, or the best-looking if that has not been run.
    pub fn finalists(&self) -> &[Candidate] {
        let fresh = self.candidates.iter().rposition(|candidate| candidate.is_fresh);
        &self.candidates[..fresh.map_or(self.candidates.len().min(MOST_SHOWN), |last| last + 1)]
    }

    pub fn name(&self, candidate: &Candidate) -> String {
        settings(self.goal.names(), &candidate.values)
    }

    /// Such as `cost is 69 and wait is 1.33 ± 0.02`.
    pub fn figures(&self, candidate: &Candidate) -> String {
        let figures = self.goal.constraints.iter().map(|it| &it.figure).zip(&candidate.figures);
        let mut words: Vec<String> = Vec::new();
        for (name, estimate) in [(&self.goal.objective, &candidate.objective)].into_iter().chain(figures) {
            let phrase = format!("{name} is {}", shown(estimate));
            words.extend((!words.contains(&phrase)).then_some(phrase));
        }
        listed(&words)
    }

    fn first(&self, standing: Standing) -> Option<&Candidate> {
        self.finalists().iter().find(|candidate| candidate.standing == standing)
    }

    pub(in crate::experiment::study) fn conclusion(&self) -> Vec<String> {
        let Some(best) = self.best() else { return self.without_best() };
        let lead = if self.ending == Ending::Decided && self.is_exhaustive {
            "The best design is"
        } else {
            "The best design found is"
        };
        let source = match best.is_fresh {
            true => format!("In {} fresh runs", best.objective.units),
            false => "In the search's own runs, which flatter it,".to_owned(),
        };
        let mut sentences = vec![format!("{lead} {}. {source} {}.", self.name(best), self.figures(best))];
        if self.are_all_overloaded {
            sentences.push(
                "Every design has a line that grows without end, this one too. Unless that is meant, widen the ranges."
                    .to_owned(),
            );
        }
        let tied: Vec<_> = self.finalists().iter().filter(|it| it.standing == Standing::Tied).collect();
        let about = |it: &Candidate| format!("{}, where {}", self.name(it), self.figures(it));
        match (&tied[..], self.first(Standing::Worse)) {
            ([other], _) => sentences.push(format!("It cannot be told apart from {}.", about(other))),
            ([other, more @ ..], _) => {
                sentences.push(format!("It cannot be told apart from {}, nor from {} more.", about(other), more.len()))
            }
            ([], Some(next)) => sentences.push(format!("The runner-up is {}.", about(next))),
            ([], None) => {}
        }
        sentences.extend(
            self.first(Standing::Undecided)
                .map(|it| format!("Still open is {}: it may be better, but may miss a limit.", about(it))),
        );
        for (constraint, figure) in self.goal.constraints.iter().zip(&best.figures) {
            if constraint.excess(figure.mean) + figure.half_width > 0.0 {
                sentences.push(format!("The best design is too close to the limit to be sure of {constraint}."));
            }
        }
        sentences.push(self.assurance());
        sentences
    }

    fn without_best(&self) -> Vec<String> {
        let verdict = match self.ending {
            Ending::Decided if self.is_exhaustive && self.left_out == 0 => "No design meets this.",
            Ending::Decided => "No design that meets this was found, but not all were checked to the end.",
            Ending::BudgetSpent => "No design is known to meet this. The budget ran out before that was settled.",
            Ending::Interrupted => "The search was stopped before it had found a design that meets this.",
        };
        let nearest = match self.finalists().iter().min_by(|a, b| a.excess(&self.goal).total_cmp(&b.excess(&self.goal)))
        {
            Some(it) => Some(format!(
                "The nearest is {}, where {}. Widen the ranges, or ease a limit.",
                self.name(it),
                self.figures(it)
            )),
            None => (self.forbidden > 0 && !self.is_partial())
                .then(|| "The requirements rule out every design that was looked at.".to_owned()),
        };
        let dropped = (self.overloaded > 0).then(|| {
            format!("Designs with a line that grows without end do not count: there were {}.", self.overloaded)
        });
        [verdict.to_owned()].into_iter().chain(nearest).chain(dropped).collect()
    }

    /// How sure the choice is.
    fn assurance(&self) -> String {
        let mut words = match self.ending {
            Ending::Interrupted => return "The search was stopped, so the choice is not confirmed.".to_owned(),
            Ending::BudgetSpent => {
                "The budget ran out before the choice was confirmed. Raise it, or the tolerance.".to_owned()
            }
            Ending::Decided => {
                let tolerance = format!("{:.1e}", self.tolerance).parse().map_or_else(|_| String::new(), rounded);
                let limits = match self.goal.constraints.is_empty() {
                    true => String::new(),
                    false => format!(", and it keeps each limit to within {}%", self.goal.limit_percent()),
                };
                let level = rounded(100.0 * (1.0 - ALPHA));
                format!(
                    "With {level}% confidence, no feasible design on the shortlist is better by more than {tolerance}{limits}."
                )
            }
        };
        if !self.is_exhaustive {
            words += " Not every design was tried, so a better one may exist.";
        } else if self.left_out > 0 {
            words += &format!(
                " The shortlist had no room for {} less promising designs that were not ruled out.",
                self.left_out
            );
        }
        words
    }

    pub(in crate::experiment::study) fn method(&self) -> String {
        let counts =
            [(self.forbidden, "broke a requirement"), (self.overloaded, "overloaded a line"), (self.failed, "failed")];
        let mut parts: Vec<String> =
            counts.iter().filter(|(count, _)| *count > 0).map(|(count, what)| format!("{count} {what}")).collect();
        parts.push(format!("{} ran on common random numbers", self.candidates.len()));
        let (space, fresh) = (rounded(self.goal.space()), self.candidates.iter().filter(|it| it.is_fresh).count());
        format!(
            "Of {space} possible designs, {}; {fresh} went on to fresh seeds. That took {} of the budget's {} runs. Intervals are at 95%.",
            listed(&parts),
            self.runs,
            self.goal.budget,
        )
    }

    pub(in crate::experiment::study) fn shortlist(&self) -> ResultTable {
        let row = |it: &Candidate| {
            let cell =
                |it: &Estimate| if it.half_width == 0.0 { it.mean.into() } else { Datum::from(&*it.to_string()) };
            let texts = [&it.objective]
                .into_iter()
                .chain(&it.figures)
                .map(cell)
                .chain([it.difference.as_ref().map_or("".into(), cell)]);
            let cells = [it.standing.word().into()].into_iter().chain(it.values.clone()).chain(texts);
            cells.chain([(it.objective.units as f64).into()]).collect()
        };
        let figures =
            [self.goal.objective.clone()].into_iter().chain(self.goal.constraints.iter().map(ToString::to_string));
        let columns = ["Design".to_owned()].into_iter().chain(self.goal.names()).chain(figures);
        let columns = columns.chain(["Against the best", "Runs"].map(String::from));
        ResultTable::new("The shortlist", columns, self.finalists().iter().map(row).collect())
    }

    pub(in crate::experiment::study) fn table(&self) -> ResultTable {
        let row = |it: &Candidate| {
            let numbers =
                [&it.objective].into_iter().chain(&it.figures).flat_map(|it| [it.mean, it.half_width]).map(Datum::from);
            let rest = [(it.objective.units as f64).into(), Datum::Bool(it.is_fresh), it.standing.word().into()];
            it.values.iter().cloned().chain(numbers).chain(rest).collect()
        };
        let figures = [&self.goal.objective].into_iter().chain(self.goal.constraints.iter().map(|it| &it.figure));
        let columns = self.goal.names().chain(figures.flat_map(|name| [name.clone(), format!("{name} halfWidth")]));
        let columns = columns.chain(["replications", "fresh", "standing"].map(String::from));
        ResultTable::new("optimize", columns, self.candidates.iter().map(row).collect())
    }
}
