//! Drops the hopeless designs, doubles the runs of the others, and draws up the shortlist.

use super::designs::{Designs, SCREENING_BATCHES};
use crate::experiment::study::trial;
use crate::math::stats::{Sample, student_t};

/// The share of the budget after which screening ends.
pub(super) const SHARE: f64 = 0.6;
/// Twice the chance that one look at one design takes it for hopeless, or for surely feasible, when it is not.
const ALPHA: f64 = 0.002;
/// So few need no further screening.
const FEW: usize = 5;
const LONGEST_SHORTLIST: usize = 16;
/// A design's promise is measured against so many rivals.
const RIVALS: usize = 30;
/// The answer shows so many feasible designs, and so many better ones that miss a constraint, hopeless or not.
const RUNNERS_UP: usize = 4;
const NEAR_MISSES: usize = 2;

/// The designs that may still be the best, the most promising first.
pub(super) struct Pool {
    pub designs: Vec<usize>,
    /// The best of those that are surely feasible.
    anchor: Option<usize>,
    /// How many were left out for lack of room or budget, although they were not hopeless.
    pub left_out: usize,
}

/// A mean in standard errors. Without any error, it is infinitely far from 0 unless it is 0.
fn standardised(mean: f64, deviation: f64, count: u64) -> f64 {
    let t = mean / deviation * (count as f64).sqrt();
    if count < 2 || t.is_nan() { 0.0 } else { t }
}

/// How clearly a design is worse than another.
fn inferiority(designs: &Designs, design: usize, other: usize) -> f64 {
    let differences = trial::paired(designs.runs(other).of(0), designs.runs(design).of(0));
    standardised(designs.goal.loss(differences.mean().unwrap_or(0.0)), differences.deviation(), differences.count())
}

/// How clearly each design misses the constraint that it is furthest from keeping.
fn infeasibilities(designs: &Designs, pool: &[usize]) -> Vec<f64> {
    let mut worst = vec![f64::NEG_INFINITY; pool.len()];
    for (response, constraint) in (1..).zip(&designs.goal.constraints) {
        let samples: Vec<Sample> = pool.iter().map(|&design| designs.runs(design).sample(response)).collect();
        // A few runs of a figure such as "was anybody late?" are often all alike by chance.
        let mut spreads: Vec<f64> =
            samples.iter().map(Sample::deviation).filter(|deviation| *deviation > 0.0).collect();
        spreads.sort_by(f64::total_cmp);
        let usual = spreads.get(spreads.len() / 2).copied().unwrap_or(0.0);
        for (worst, sample) in worst.iter_mut().zip(&samples) {
            let deviation = if sample.deviation() > 0.0 { sample.deviation() } else { usual };
            let excess = constraint.excess(sample.mean().unwrap_or(f64::NAN));
            let is_certain = deviation == 0.0 && excess <= 0.0;
            *worst =
                worst.max(if is_certain { f64::NEG_INFINITY } else { standardised(excess, deviation, sample.count()) });
        }
    }
    worst
}

/// Better designs first, and of equal ones that with more room to its limits.
fn sort(designs: &Designs, pool: &mut Vec<usize>) {
    let keyed =
        |&design: &usize| (designs.runs(design).loss(designs.goal), designs.runs(design).excess(designs.goal), design);
    let mut keys: Vec<_> = pool.iter().map(keyed).collect();
    keys.sort_by(|a, b| a.0.total_cmp(&b.0).then(a.1.total_cmp(&b.1)).then(a.2.cmp(&b.2)));
    *pool = keys.into_iter().map(|(.., design)| design).collect();
    pool.dedup();
}

/// Roughly the chance that a normal variate lies below `t`.
fn below(t: f64) -> f64 {
    1.0 / (1.0 + (-1.7 * t).exp())
}

/// Those that are neither surely infeasible nor surely worse than a surely feasible one, after so many `runs` each.
fn survivors(designs: &Designs, mut pool: Vec<usize>, runs: u64) -> (Vec<usize>, Option<usize>) {
    pool.retain(|&design| designs.is_usable(design));
    sort(designs, &mut pool);
    let sure = student_t(ALPHA, runs as f64 - 1.0);
    let mut judged: Vec<(usize, f64)> = pool.iter().copied().zip(infeasibilities(designs, &pool)).collect();
    let anchor = judged.iter().find(|(_, infeasibility)| *infeasibility < -sure).map(|(design, _)| *design);
    judged.retain(|&(design, infeasibility)| {
        infeasibility <= sure && anchor.is_none_or(|anchor| inferiority(designs, design, anchor) <= sure)
    });
    let rivals: Vec<_> = judged.iter().filter(|(_, infeasibility)| *infeasibility < 1.0).take(RIVALS).collect();
    // The chance that a design is feasible and that no feasible rival beats it, as if these were independent.
    let promise = |&(design, infeasibility): &(usize, f64)| {
        let others = rivals.iter().filter(|(rival, _)| *rival != design);
        let survivals = others.map(|&&(rival, its)| 1.0 - below(-its) * below(inferiority(designs, design, rival)));
        (design, below(-infeasibility) * survivals.product::<f64>())
    };
    let mut promising: Vec<(usize, f64)> = judged.iter().map(promise).collect();
    promising.sort_by(|a, b| b.1.total_cmp(&a.1));
    (promising.into_iter().map(|(design, _)| design).collect(), anchor)
}

/// The designs have had their first batch.
pub(super) fn race(designs: &mut Designs, entrants: Vec<usize>) -> Pool {
    let (mut pool, mut runs) = (Pool { designs: entrants, anchor: None, left_out: 0 }, 0);
    for (batch, size) in SCREENING_BATCHES.into_iter().enumerate() {
        if batch > 0 {
            let affordable = (designs.left(SHARE) / size) as usize;
            if pool.designs.len() <= FEW || affordable < pool.designs.len().min(LONGEST_SHORTLIST) {
                break;
            }
            pool.keep((affordable / 2).max(LONGEST_SHORTLIST));
            designs.screen(&pool.designs, batch + 1, SHARE);
            if designs.is_interrupted {
                break;
            }
        }
        runs += size;
        (pool.designs, pool.anchor) = survivors(designs, pool.designs, runs);
    }
    pool.keep(LONGEST_SHORTLIST);
    pool
}

impl Pool {
    /// The anchor always stays, as the answer if all the bolder designs fail.
    fn keep(&mut self, count: usize) {
        if let Some(place) = self.designs.iter().skip(count).position(|&design| Some(design) == self.anchor) {
            self.designs.swap(count - 1, count + place);
        }
        self.left_out += self.designs.len().saturating_sub(count);
        self.designs.truncate(count);
    }
}

/// The pool and what a reader will ask about, as far as the budget has room. The best-looking come first.
pub(super) fn shortlist(designs: &Designs, pool: &Pool) -> Vec<usize> {
    let excess = |design: usize| designs.runs(design).excess(designs.goal);
    let mut all: Vec<usize> = designs.usable().collect();
    sort(designs, &mut all);
    let mut misses: Vec<usize> = all.iter().copied().take_while(|&design| excess(design) > 0.0).collect();
    misses.sort_by(|&a, &b| excess(a).total_cmp(&excess(b)));
    let runners_up = all.iter().filter(|&&design| excess(design) <= 0.0).take(RUNNERS_UP);
    let (first, others) = pool.designs.split_at(pool.designs.len().min(1));
    let mut shortlist = Vec::new();
    for &design in
        first.iter().chain(&pool.anchor).chain(others).chain(runners_up).chain(misses.iter().take(NEAR_MISSES))
    {
        shortlist.extend((designs.is_usable(design) && !shortlist.contains(&design)).then_some(design));
    }
    shortlist.truncate((designs.left(1.0) / super::selection::FIRST_STAGE) as usize);
    sort(designs, &mut shortlist);
    shortlist
}
