//! Nelder and Mead's search for the maximum of a function without derivatives.

const MOST_STEPS: usize = 1000;

/// Ends when the heights of the simplex's corners differ by less than `tolerance`. NaN counts as lowest.
pub(super) fn climb(height: impl Fn(&[f64]) -> f64, start: &[f64], size: f64, tolerance: f64) -> Vec<f64> {
    let corner = |point: Vec<f64>| (height(&point).max(f64::NEG_INFINITY), point);
    let shifted = |axis| start.iter().enumerate().map(|(at, x)| if at == axis { x + size } else { *x }).collect();
    let between = |from: &[f64], to: &[f64], share: f64| {
        corner(from.iter().zip(to).map(|(from, to)| from + share * (to - from)).collect())
    };
    let last = start.len();
    let mut corners: Vec<_> = (0..=last).map(|axis| corner(shifted(axis))).collect();
    let mut was_level = false;
    for _ in 0..MOST_STEPS {
        corners.sort_by(|a, b| b.0.total_cmp(&a.0));
        // Corners on either side of the top may be level by chance, but hardly twice running.
        let is_level = corners[0].0 - corners[last].0 < tolerance;
        if is_level && was_level || corners[0].0 == f64::NEG_INFINITY {
            break;
        }
        was_level = is_level;
        let mean = |axis: usize| corners[..last].iter().map(|(_, point)| point[axis]).sum::<f64>() / last as f64;
        let centre: Vec<f64> = (0..last).map(mean).collect();
        let towards_worst = |share| between(&centre, &corners[last].1, share);
        let reflected = towards_worst(-1.0);
        let better = if reflected.0 > corners[0].0 {
            Some(towards_worst(-2.0)).filter(|expanded| expanded.0 > reflected.0).or(Some(reflected))
        } else if reflected.0 > corners[last - 1].0 {
            Some(reflected)
        } else {
            let contracted = towards_worst(if reflected.0 > corners[last].0 { -0.5 } else { 0.5 });
            (contracted.0 > reflected.0.max(corners[last].0)).then_some(contracted)
        };
        match better {
            Some(better) => corners[last] = better,
            None => (1..=last).for_each(|index| corners[index] = between(&corners[0].1, &corners[index].1, 0.5)),
        }
    }
    corners.sort_by(|a, b| b.0.total_cmp(&a.0));
    corners.swap_remove(0).1
}
