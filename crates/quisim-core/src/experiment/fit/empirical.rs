//! The measurements themselves as a random block, with their own mean.

use std::f64::consts::PI;

use super::measurements::Measurements;
use super::{Proposal, is_whole, too_large};
use crate::base::diagnostic::Diagnostic;
use crate::base::value::Datum;
use crate::blocks::types;
use crate::math::random::{Bounds, Distribution, Pieces};
use crate::math::stats::Sum;

/// Of more different values than this, only some become edges.
const MOST_EDGES: usize = 500;
const MOST_OUTCOMES: usize = 20;

#[derive(Clone, Copy)]
pub(super) struct Mass {
    value: f64,
    ties: usize,
    /// The number of ties, and what censored values hand on to them.
    weight: f64,
}

/// Gives a mass for each different value. What censoring hides beyond the greatest value is put there.
pub(super) fn masses(data: &Measurements) -> Vec<Mass> {
    let mass = |value, ties, followed| Mass { value, ties, weight: ties as f64 / followed };
    let mut masses: Vec<Mass> = data.jumps().map(|jump| mass(jump.value, jump.ties, jump.followed)).collect();
    let unseen = data.jumps().last().map_or(0.0, |jump| 1.0 - jump.to) * data.count() as f64;
    match masses.last_mut() {
        Some(last) if last.value == data.greatest() => last.weight += unseen,
        _ => masses.push(Mass { value: data.greatest(), ties: 1, weight: unseen }),
    }
    masses
}

fn total(masses: &[Mass]) -> f64 {
    masses.iter().map(|mass| mass.weight).collect::<Sum>().total()
}

pub(super) fn mean(masses: &[Mass]) -> f64 {
    masses.iter().map(|mass| mass.value * mass.weight).collect::<Sum>().total() / total(masses)
}

impl Proposal {
    pub(super) fn empirical(masses: &[Mass], sorted: &[f64]) -> Result<Self, Diagnostic> {
        let list = |numbers: &[f64]| Datum::List(numbers.iter().map(|&number| number.into()).collect());
        let is_counted = is_whole(sorted) && masses.len() <= MOST_OUTCOMES && 2 * masses.len() <= sorted.len();
        let (block, attributes, pieces) = if is_counted {
            let (values, weights): (Vec<f64>, Vec<f64>) =
                masses.iter().map(|mass| (mass.value, shortened(mass.weight))).unzip();
            let attributes = vec![("values", list(&values)), ("probabilities", list(&weights))];
            (types::RANDOM_DISCRETE.name, attributes, Pieces::discrete(&weights, &values))
        } else {
            let (values, frequencies) = groups(&edges(masses));
            let attributes = vec![("values", list(&values)), ("frequencies", list(&frequencies))];
            (types::RANDOM_CONTINUOUS.name, attributes, Pieces::empirical(&values, &frequencies))
        };
        let distribution = pieces.and_then(|pieces| Distribution::listed(&pieces, Bounds::NONE));
        Ok(Self { block, attributes, distribution: distribution.map_err(|_| too_large())?, law: None })
    }
}

/// Whole numbers keep all their digits.
fn shortened(weight: f64) -> f64 {
    let decimals =
        4_usize.saturating_sub(weight.log10().max(0.0) as usize) + (-weight.log10()).clamp(0.0, 20.0) as usize;
    format!("{weight:.decimals$}").parse().unwrap_or(weight)
}

struct Edge {
    value: f64,
    /// The weight of the value's repetitions, which stays on it.
    kept: f64,
    /// The weight that goes into the gaps on either side.
    spread: f64,
}

/// The edges lie closest in the tails. A value between two edges shares its weight out to them so that its mean stays.
fn edges(masses: &[Mass]) -> Vec<Edge> {
    let (total, last) = (total(masses), masses.len() - 1);
    let stretch = |weight: f64| ((1.0 - 2.0 * weight / total).max(-1.0).acos() / PI * (MOST_EDGES - 2) as f64) as usize;
    let (mut edges, mut below, mut previous) = (Vec::<Edge>::new(), 0.0, 0);
    for (index, &Mass { value, ties, weight }) in masses.iter().enumerate() {
        let is_end = index == 0 || index == last;
        let is_edge = is_end || masses.len() <= MOST_EDGES || stretch(below) != stretch(below + weight);
        below += weight;
        if !is_edge {
            continue;
        }
        let spread = weight / ties as f64;
        let mut edge = Edge { value, kept: if ties > 1 { weight - spread } else { 0.0 }, spread };
        if let Some(left) = edges.last_mut() {
            for between in &masses[previous + 1..index] {
                let share = (between.value - left.value) / (value - left.value);
                left.spread += between.weight * (1.0 - share);
                edge.spread += between.weight * share;
            }
        }
        edges.push(edge);
        previous = index;
    }
    edges
}

/// The `values` and `frequencies` of a RandomContinuous. A group without width holds the weight that stays on an edge.
///
/// The wider of an edge's two gaps gets the smaller share of its weight, so that its mean stays. The two outermost
/// edges therefore keep all of theirs.
fn groups(edges: &[Edge]) -> (Vec<f64>, Vec<f64>) {
    let (mut values, mut frequencies, mut handed_on) = (Vec::new(), Vec::new(), 0.0);
    for (index, edge) in edges.iter().enumerate() {
        let (kept, leftwards, rightwards) = match (index.checked_sub(1), edges.get(index + 1)) {
            (Some(left), Some(right)) => {
                let share = (edge.value - edges[left].value) / (right.value - edges[left].value);
                (edge.kept, edge.spread * (1.0 - share), edge.spread * share)
            }
            _ => (edge.kept + edge.spread, 0.0, 0.0),
        };
        if index > 0 {
            frequencies.push(shortened(handed_on + leftwards));
        }
        values.push(edge.value);
        if kept > 0.0 {
            frequencies.push(shortened(kept));
            values.push(edge.value);
        }
        handed_on = rightwards;
    }
    (values, frequencies)
}
