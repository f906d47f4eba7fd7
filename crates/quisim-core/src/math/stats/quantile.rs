//! Sample quantiles. Both functions reorder their input and give NaN for an empty one.

use super::sum::Sum;

/// Type 7 of Hyndman and Fan: linear between the order statistics.
pub(crate) fn quantile(values: &mut [f64], share: f64) -> f64 {
    let Some(last) = values.len().checked_sub(1) else { return f64::NAN };
    let position = share.clamp(0.0, 1.0) * last as f64;
    let (_, &mut below, rest) = values.select_nth_unstable_by(position as usize, f64::total_cmp);
    let above = rest.iter().copied().fold(f64::INFINITY, f64::min);
    if position.fract() == 0.0 || below.is_infinite() { below } else { below + position.fract() * (above - below) }
}

/// The least value among `[value, weight]` pairs that has at least `share` of the weight at or below it.
pub(crate) fn weighted_quantile(pairs: &mut [[f64; 2]], share: f64) -> f64 {
    pairs.sort_unstable_by(|a, b| a[0].total_cmp(&b[0]));
    // The allowance keeps the rounding of a share such as 0.7 from tipping an exact tie.
    let wanted = pairs.iter().map(|[_, weight]| *weight).collect::<Sum>().total() * share * (1.0 - 2.0 * f64::EPSILON);
    let mut reached = Sum::default();
    let found = pairs.iter().find(|[_, weight]| {
        reached.add(*weight);
        reached.total() >= wanted
    });
    found.or(pairs.last()).map_or(f64::NAN, |[value, _]| *value)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn type_seven_interpolates() {
        let at = |share| quantile(&mut [7.0, 1.0, 4.0, 9.0, 2.0], share);
        assert_eq!([0.0, 0.125, 0.5, 0.875, 1.0].map(at), [1.0, 1.5, 4.0, 8.0, 9.0]);
        assert_eq!(quantile(&mut [f64::INFINITY, 1.0, f64::INFINITY], 0.75), f64::INFINITY);
        assert!(quantile(&mut [], 0.5).is_nan());
    }

    #[test]
    fn weights_count() {
        let at = |share| weighted_quantile(&mut [[5.0, 93.0], [1.0, 7.0]], share);
        assert_eq!([0.0, 0.07, 0.071, 1.0].map(at), [1.0, 1.0, 5.0, 5.0]);
    }
}
