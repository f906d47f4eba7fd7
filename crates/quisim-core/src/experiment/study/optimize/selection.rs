//! Chooses among the shortlist on fresh seeds: Kim and Nelson's fully sequential procedure, with the constraints checked
//! alongside it as Andradóttir and Kim do.
//!
//! Each question (is this mean within its limit? is this design better than that?) is a sum of differences. It is
//! answered once the sum leaves a triangle, whose size follows from the variance of the first stage and the tolerance.
//! A design is out when it is infeasible, or worse than one that is known to be feasible.

use super::designs::{Attempt, Designs, Round, Runs};
use crate::experiment::study::trial;
use crate::math::stats::Sample;
use crate::results::precision::Precision;

/// The chance of a wrong choice, which all questions share.
pub(super) const ALPHA: f64 = 0.05;
pub(super) const FIRST_STAGE: u64 = 20;
const SMALLEST_BATCH: u64 = 10;
/// So many standard errors settle a question however small its tolerance is. Chance gives them once in 10^9 looks.
const OBVIOUS: f64 = 12.0;

pub(super) struct Contender {
    pub design: usize,
    pub runs: Runs,
    /// For each constraint, once it is known.
    keeps: Vec<Option<bool>>,
    /// For each contender, once it is known.
    is_worse_than: Vec<Option<bool>>,
    pub is_out: bool,
}

pub(super) struct Selection {
    pub contenders: Vec<Contender>,
    /// The indifference zone, in the objective's unit.
    pub tolerance: f64,
    /// No question that matters is open.
    pub is_decided: bool,
}

impl Contender {
    pub fn is_feasible(&self) -> Option<bool> {
        if self.keeps.contains(&Some(false)) { Some(false) } else { (!self.keeps.contains(&None)).then_some(true) }
    }
}

/// The continuation region of every question.
struct Triangle {
    /// The chance of a wrong answer that each question may have.
    error: f64,
}

impl Triangle {
    /// Whether the mean of `values` lies above 0, once that is known. `spare_deviation` stands in if the first stage
    /// shows none.
    fn is_positive(&self, values: &[f64], tolerance: f64, spare_deviation: f64) -> Option<bool> {
        let (mut first, all) =
            (trial::sample(&values[..values.len().min(FIRST_STAGE as usize)]), trial::sample(values));
        if first.count() < 2 {
            first = Some(all).filter(|all| all.count() >= FIRST_STAGE)?;
        }
        let (count, freedom) = (all.count() as f64, first.count() as f64 - 1.0);
        let deviation = if first.deviation() > 0.0 { first.deviation() } else { spare_deviation };
        // A share of a limit of 0 would never end the procedure.
        let tolerance = if tolerance > 0.0 { tolerance } else { deviation / 10.0 };
        let h_squared = freedom * ((2.0 * self.error).powf(-2.0 / freedom) - 1.0);
        let width = (h_squared * deviation * deviation / (2.0 * tolerance) - tolerance * count / 2.0).max(0.0);
        let sum = all.mean()? * count;
        let is_obvious =
            count >= FIRST_STAGE as f64 && sum.abs() > OBVIOUS * deviation.max(all.deviation()) * count.sqrt();
        (sum.abs() >= width || is_obvious).then_some(sum > 0.0)
    }
}

/// A design whose run fails may have beaten others, so the selection then begins again without it.
pub(super) fn select(designs: &mut Designs, mut shortlist: Vec<usize>) -> Selection {
    loop {
        let selection = select_among(designs, &shortlist);
        shortlist.retain(|&design| designs.is_usable(design));
        if shortlist.len() == selection.contenders.len() {
            return selection;
        }
    }
}

fn select_among(designs: &mut Designs, shortlist: &[usize]) -> Selection {
    let goal = designs.goal;
    let contender = |&design: &usize| Contender {
        design,
        runs: Runs::default(),
        keeps: vec![None; goal.constraints.len()],
        is_worse_than: vec![None; shortlist.len()],
        is_out: false,
    };
    let mut selection =
        Selection { contenders: shortlist.iter().map(contender).collect(), tolerance: 0.0, is_decided: false };
    // The best may fail any of its constraints, and each rival may wrongly pass for feasible or for better.
    let triangle =
        Triangle { error: ALPHA / (shortlist.len() + goal.constraints.len()).saturating_sub(1).max(1) as f64 };
    let mut due: Vec<usize> = (0..shortlist.len()).collect();
    while !due.is_empty() && selection.add_batch(designs, &due) {
        if selection.tolerance == 0.0 {
            selection.tolerance = selection.indifference(designs);
        }
        selection.judge(designs, &due, &triangle);
        due.retain(|&contender| selection.has_open_question(contender));
    }
    selection.is_decided = due.is_empty() && !designs.is_interrupted;
    if let Some(best) = selection.best(designs).filter(|_| selection.is_decided) {
        while !is_precise(designs, &selection.contenders[best].runs) && selection.add_batch(designs, &[best]) {}
    }
    selection
}

/// Whether the runs are as many, and their intervals as narrow, as the options ask.
pub(super) fn is_precise(designs: &Designs, runs: &Runs) -> bool {
    let study = designs.study;
    let is_narrow = |precision: Precision| {
        (0..study.responses.len()).all(|response| precision.excess(&runs.sample(response).estimate(ALPHA)) <= 1.0)
    };
    runs.count() >= study.replications && study.precision.is_none_or(is_narrow)
}

impl Selection {
    fn remaining(&self) -> impl Iterator<Item = (usize, &Contender)> {
        self.contenders.iter().enumerate().filter(|(_, contender)| !contender.is_out)
    }

    /// A share is taken of the screening's leader or, if its objective was 0, of the smallest fresh one that is not.
    fn indifference(&self, designs: &Designs) -> f64 {
        let percent = match designs.goal.tolerance {
            Precision::Percent(percent) => percent,
            Precision::Absolute(difference) => return difference,
        };
        let mut screened = self.contenders.iter().map(|it| designs.runs(it.design));
        let leader = screened.clone().find(|runs| runs.excess(designs.goal) <= 0.0).or(screened.next());
        let fresh = self.contenders.iter().map(|it| it.runs.mean(0).abs()).filter(|size| *size > 0.0);
        let size = leader.map(|runs| runs.mean(0).abs()).filter(|size| *size > 0.0).or(fresh.reduce(f64::min));
        size.unwrap_or(0.0) * percent / 100.0
    }

    fn has_open_question(&self, index: usize) -> bool {
        let contender = &self.contenders[index];
        let has_rival = self.remaining().any(|(other, _)| other != index && contender.is_worse_than[other].is_none());
        !contender.is_out && (contender.is_feasible().is_none() || has_rival)
    }

    /// The contenders have had the same batches. Tells whether all have had another, which the budget, the user or a failure can prevent.
    fn add_batch(&mut self, designs: &mut Designs, due: &[usize]) -> bool {
        let Runs { batches, .. } = self.contenders[due[0]].runs;
        let size =
            if batches == 0 { FIRST_STAGE } else { (self.contenders[due[0]].runs.count() / 4).max(SMALLEST_BATCH) };
        if designs.left(1.0) < size * due.len() as u64 {
            return false;
        }
        let lot: Vec<_> =
            due.iter().map(|&index| (self.contenders[index].design, self.contenders[index].runs.cut)).collect();
        let mut have_run = true;
        for (&index, attempt) in due.iter().zip(designs.run(&lot, Round { is_fresh: true, batch: batches, size })) {
            let contender = &mut self.contenders[index];
            match attempt {
                Attempt::Ran(batch) => contender.runs.add(batch),
                Attempt::Failed(failure) => (designs.all[contender.design].failure, have_run) = (Some(failure), false),
                Attempt::Overloaded(_) | Attempt::Interrupted => have_run = false,
            }
        }
        if let Some(best) = self.best(designs).map(|best| &self.contenders[best]) {
            designs.tell("Best so far, on fresh seeds", best.design, best.runs.mean(0));
        }
        have_run
    }

    fn judge(&mut self, designs: &Designs, due: &[usize], triangle: &Triangle) {
        let goal = designs.goal;
        for &index in due {
            let Contender { design, runs, keeps, .. } = &mut self.contenders[index];
            for ((response, constraint), keeps) in
                (1..).zip(&goal.constraints).zip(keeps).filter(|(_, keeps)| keeps.is_none())
            {
                let excesses: Vec<f64> = runs.of(response).iter().map(|&value| constraint.excess(value)).collect();
                let tolerance = constraint.limit.abs() * goal.limit_percent() / 100.0;
                let in_screening = designs.runs(*design).sample(response).deviation();
                *keeps = triangle.is_positive(&excesses, tolerance, in_screening).map(|is_beyond| !is_beyond);
            }
            // In a dead heat the earlier one wins, which has more room to its limits.
            for &later in due.iter().filter(|&&later| later > index) {
                if self.contenders[index].is_worse_than[later].is_none() {
                    let [own, other] = [index, later].map(|it| self.contenders[it].runs.of(0));
                    let losses: Vec<f64> = own.iter().zip(other).map(|(own, other)| goal.loss(own - other)).collect();
                    let is_worse = triangle.is_positive(&losses, self.tolerance, 0.0);
                    self.contenders[index].is_worse_than[later] = is_worse;
                    self.contenders[later].is_worse_than[index] = is_worse.map(|is_worse| !is_worse);
                }
            }
        }
        for index in (0..self.contenders.len()).rev() {
            let own = &self.contenders[index];
            let is_beaten = self
                .remaining()
                .any(|(other, it)| own.is_worse_than[other] == Some(true) && it.is_feasible() == Some(true));
            self.contenders[index].is_out |= is_beaten || own.is_feasible() == Some(false);
        }
    }

    /// The best that is left. While questions are open, one whose intervals keep the limits goes before one whose means
    /// merely do.
    pub fn best(&self, designs: &Designs) -> Option<usize> {
        let goal = designs.goal;
        let is_safe = |contender: &Contender| {
            let samples = (1..).map(|response| contender.runs.sample(response)).zip(&goal.constraints);
            let mut margins = samples.map(|(sample, constraint): (Sample, _)| {
                let estimate = sample.estimate(ALPHA);
                constraint.excess(estimate.mean) + estimate.half_width
            });
            contender.is_feasible() == Some(true) || margins.all(|margin| margin <= 0.0)
        };
        let has_data = |contender: &Contender| !contender.runs.mean(0).is_nan();
        let possible = self.remaining().filter(|(_, it)| has_data(it) && (is_safe(it) || it.runs.excess(goal) <= 0.0));
        let keyed = possible.map(|(index, it)| (index, !is_safe(it), it.runs.loss(goal)));
        keyed.min_by(|a, b| a.1.cmp(&b.1).then(a.2.total_cmp(&b.2))).map(|(index, ..)| index)
    }
}
