//! Which designs get tried: all of them, or those that a pattern search from several starts comes by.

use super::designs::{Designs, Place, SCREENING_BATCHES};
use super::screening::{self, Pool};
use crate::base::diagnostic::Diagnostic;
use crate::math::random::{SmallStream, Stream};

/// Up to so many designs that the requirements allow, all are tried.
const MOST_TRIED: usize = 1_200;
/// Up to so many designs, all are held against the requirements.
const MOST_LISTED: f64 = 20_000.0;
const STARTS: usize = 8;
/// The share of the budget after which the descents end.
const DESCENT_SHARE: f64 = 0.35;
/// The weights of a missed constraint. A descent under a light one finds the designs that buy the most for their cost,
/// and heavier ones then lead along these to the limit. A hard wall from the start would stop it wherever it first hit.
const PENALTIES: [f64; 5] = [0.1, 1.0, 10.0, 100.0, 1e9];
/// How often, and around how many of the leaders, untried neighbours join the screening.
const POLISHES: usize = 5;
const POLISHED: usize = 3;

pub(super) struct Exploration {
    pub pool: Pool,
    /// Every design has been looked at.
    pub is_exhaustive: bool,
}

pub(super) fn explore(designs: &mut Designs) -> Result<Exploration, Diagnostic> {
    let listed = list(designs)?;
    let affordable = (designs.left(0.5) / SCREENING_BATCHES[0]) as usize;
    if let Some(all) = listed.as_ref().filter(|all| all.len() <= affordable) {
        designs.screen(all, 1, screening::SHARE);
        let is_exhaustive = !designs.is_interrupted;
        return Ok(Exploration { pool: screening::race(designs, all.clone()), is_exhaustive });
    }
    for (number, start) in starts(designs, listed)?.into_iter().enumerate() {
        let (scale, mut design) = (designs.runs(start).mean(0).abs(), start);
        let scale = if scale.is_normal() { scale } else { 1.0 };
        let first = if designs.goal.constraints.is_empty() { PENALTIES.len() - 1 } else { number % PENALTIES.len() };
        for (stage, penalty) in PENALTIES[first..].iter().enumerate() {
            design = descend(designs, design, penalty * scale, if stage == 0 { 4 } else { 16 })?;
        }
    }
    let mut pool = screening::race(designs, designs.usable().collect());
    for _ in 0..POLISHES {
        let mut untried = Vec::new();
        for &leader in pool.designs.iter().take(POLISHED) {
            for is_paired in [false, true] {
                untried.extend(neighbours(designs, leader, usize::MAX, is_paired)?);
            }
        }
        untried.retain(|&design| designs.is_open(design) && !designs.is_usable(design));
        designs.screen(&untried, 1, screening::SHARE);
        if !untried.iter().any(|&design| designs.is_usable(design)) {
            break;
        }
        pool = screening::race(designs, [pool.designs, untried].concat());
    }
    Ok(Exploration { pool, is_exhaustive: false })
}

fn lengths(designs: &Designs) -> Vec<usize> {
    designs.goal.variations.iter().map(|variation| variation.values.len()).collect()
}

/// The designs that the requirements allow, unless there are too many to look at or to try.
fn list(designs: &mut Designs) -> Result<Option<Vec<usize>>, Diagnostic> {
    let (space, lengths) = (designs.goal.space(), lengths(designs));
    if space > if designs.goal.requirements.is_empty() { MOST_TRIED as f64 } else { MOST_LISTED } {
        return Ok(None);
    }
    let mut allowed = Vec::new();
    for mut number in 0..space as usize {
        let mut place = vec![0; lengths.len()];
        for (index, length) in place.iter_mut().zip(&lengths).rev() {
            (*index, number) = (number % length, number / length);
        }
        let design = designs.at(place)?;
        allowed.extend((!designs.all[design].is_forbidden).then_some(design));
        if allowed.len() > MOST_TRIED {
            return Ok(None);
        } else if designs.is_interrupted {
            break;
        }
    }
    Ok(Some(allowed))
}

/// The most promising of the middle, the two extreme corners and some designs at random.
fn starts(designs: &mut Designs, listed: Option<Vec<usize>>) -> Result<Vec<usize>, Diagnostic> {
    let lengths = lengths(designs);
    let options = &designs.study.options;
    let mut dice = SmallStream::from(Stream::keyed(designs.seed, 0, options.reseed, Stream::key("starts of a search")));
    let wanted = (STARTS * (lengths.len() + 2))
        .min(designs.left(DESCENT_SHARE / 4.0) as usize / SCREENING_BATCHES[0] as usize)
        .max(2);
    let mut found = Vec::new();
    for attempt in 0..MOST_LISTED as usize {
        let design = match (attempt, &listed) {
            (0..3, _) => designs.at(lengths.iter().map(|length| (length - 1) * [1, 2, 0][attempt] / 2).collect())?,
            (_, Some(listed)) if !listed.is_empty() => listed[dice.below(listed.len())],
            _ => designs.at(lengths.iter().map(|&length| dice.below(length)).collect())?,
        };
        found.extend((!designs.all[design].is_forbidden && !found.contains(&design)).then_some(design));
        if found.len() == wanted || designs.is_interrupted {
            break;
        }
    }
    designs.screen(&found, 1, screening::SHARE);
    found.sort_by(|&a, &b| order(merit(designs, a, PENALTIES[4]), merit(designs, b, PENALTIES[4])));
    found.truncate(STARTS);
    Ok(found)
}

/// Lower is better: first the overload, so that a descent finds its way out of that, then the penalised objective.
fn merit(designs: &Designs, design: usize, penalty: f64) -> [f64; 2] {
    let (goal, runs, overload) = (designs.goal, designs.runs(design), designs.all[design].overload);
    let excesses = (1..).zip(&goal.constraints).map(|(response, it)| it.relative_excess(runs.mean(response)).max(0.0));
    let value = runs.loss(goal) + penalty * excesses.map(|excess| excess * excess).sum::<f64>();
    match designs.is_usable(design) {
        true => [0.0, value],
        false if overload > 0.0 => [overload, if value.is_nan() { f64::INFINITY } else { value }],
        false => [f64::INFINITY; 2],
    }
}

fn order(a: [f64; 2], b: [f64; 2]) -> std::cmp::Ordering {
    a[0].total_cmp(&b[0]).then(a[1].total_cmp(&b[1]))
}

/// Moves to the best neighbour while that is better. A stride is at first one part in `parts` of each range, and halves
/// whenever neither one attribute nor two together can improve.
fn descend(designs: &mut Designs, mut here: usize, penalty: f64, mut parts: usize) -> Result<usize, Diagnostic> {
    let longest = lengths(designs).into_iter().max().unwrap_or(1);
    // Designs that are ruled out cost no runs, so the budget alone would not end the search.
    let most_met = designs.goal.budget as usize + 2 * MOST_LISTED as usize;
    'moving: while designs.left(DESCENT_SHARE) >= SCREENING_BATCHES[0] && designs.all.len() < most_met {
        let is_finest = longest / parts <= 1;
        // A requirement can leave no way but to trade one attribute for another, whatever the stride.
        let trades = is_finest || !designs.goal.requirements.is_empty();
        for is_paired in [false, true].into_iter().take(1 + usize::from(trades)) {
            let around = neighbours(designs, here, parts, is_paired)?;
            designs.screen(&around, 1, DESCENT_SHARE);
            let merits = [here].into_iter().chain(around).map(|design| (design, merit(designs, design, penalty)));
            if let Some((best, _)) = merits.min_by(|a, b| order(a.1, b.1)).filter(|(best, _)| *best != here) {
                here = best;
                continue 'moving;
            }
        }
        if is_finest {
            break;
        }
        parts *= 2;
    }
    Ok(here)
}

/// The designs a stride away in one attribute or, if `is_paired`, in two.
fn neighbours(designs: &mut Designs, design: usize, parts: usize, is_paired: bool) -> Result<Vec<usize>, Diagnostic> {
    let lengths = lengths(designs);
    let moves = |from: &Place, first: usize| {
        let mut moved = Vec::new();
        for (axis, &length) in lengths.iter().enumerate().skip(first) {
            let stride = (length / parts).max(1);
            for index in [from[axis].saturating_sub(stride), (from[axis] + stride).min(length - 1)] {
                let mut place = from.clone();
                place[axis] = index;
                moved.extend((place != *from).then_some((axis, place)));
            }
        }
        moved
    };
    let mut places = moves(&designs.all[design].place, 0);
    if is_paired {
        places = places.iter().flat_map(|(axis, place)| moves(place, axis + 1)).collect();
    }
    places.into_iter().map(|(_, place)| designs.at(place)).collect()
}
