use statrs::distribution::{self as reference, ContinuousCDF, DiscreteCDF};

use super::*;
use crate::testing::assert_close;

const INF: f64 = f64::INFINITY;
const ALL: Bounds = Bounds::NONE;

type Made = Result<Distribution, ParameterError>;

fn draws(distribution: &Distribution, count: usize) -> Vec<f64> {
    let mut stream = Stream::own(1, 0, 0);
    (0..count).map(|_| distribution.sample(&mut stream)).collect()
}

/// Checks the variates (Kolmogorov-Smirnov at the 0.1% level), their moments and our own distribution function.
#[track_caller]
fn assert_fits(made: Made, cdf: impl Fn(f64) -> f64) {
    const COUNT: usize = 10_000;
    let (distribution, n) = (made.unwrap(), COUNT as f64);
    let mut sample = draws(&distribution, COUNT);
    sample.sort_by(f64::total_cmp);
    let mut seen = 0;
    for ties in sample.chunk_by(|a, b| a == b) {
        let before = (cdf(ties[0] - 1e-13 * ties[0].abs() - 1e-300) - seen as f64 / n).abs();
        seen += ties.len();
        let after = (cdf(ties[0]) - seen as f64 / n).abs();
        assert!(before.max(after) < 1.95 / n.sqrt(), "{distribution:?} is off by {before} and {after} at {}", ties[0]);
    }
    for x in sample.iter().step_by(COUNT / 7) {
        assert!((distribution.cdf(*x) - cdf(*x)).abs() < 1e-7, "{distribution:?} at {x}: {}", distribution.cdf(*x));
    }
    let Moments { mean, deviation } = distribution.moments();
    let error = sample.iter().map(|x| x - mean).sum::<f64>() / n;
    assert!(error.abs() < 4.0 * deviation / n.sqrt(), "{distribution:?} misses its mean by {error}");
    assert_close((sample.iter().map(|x| (x - mean).powi(2)).sum::<f64>() / n).sqrt(), deviation, 0.07);
}

/// The distribution function between bounds, from the survival function without them.
fn conditioned(survival: impl Fn(f64) -> f64, bounds: Bounds) -> impl Fn(f64) -> f64 {
    let at = move |x: f64| if x.is_finite() { survival(x) } else { f64::from(x < 0.0) };
    move |x| (at(bounds.lower) - at(bounds.nearest(x))) / (at(bounds.lower) - at(bounds.upper))
}

#[track_caller]
fn assert_fits_within(make: impl Fn(Bounds) -> Made, law: impl ContinuousCDF<f64, f64>, cuts: &[(f64, f64)]) {
    for bounds in cuts.iter().map(|(lower, upper)| Bounds::new(*lower, *upper)).chain([ALL]) {
        assert_fits(make(bounds), conditioned(|x| law.sf(x), bounds));
    }
}

#[test]
fn uniform_fits() {
    assert_fits(Distribution::uniform(Bounds::new(-2.0, 10.0), false), |x| (x + 2.0) / 12.0);
    assert_fits(Distribution::uniform(Bounds::new(0.5, 4.25), true), |x| ((x.floor() + 0.5) / 3.75).clamp(0.0, 1.0));
}

#[test]
fn exponential_fits() {
    let law = reference::Exp::new(0.1).unwrap();
    assert_fits_within(|b| Distribution::exponential(10.0, b, false), law, &[(5.0, 20.0), (400.0, INF), (0.0, 0.1)]);
    for bounds in [Bounds::new(0.0, INF), Bounds::new(2.5, 17.25)] {
        let cdf = conditioned(|x| law.sf(x), bounds);
        assert_fits(Distribution::exponential(10.0, bounds, true), |x| cdf(x.floor() + 1.0));
    }
}

#[test]
fn normal_fits() {
    let cuts = [(0.0, 12.0), (34.0, INF), (4.1, 4.2), (-INF, -6.0), (100.0, 100.1)];
    assert_fits_within(|b| Distribution::normal(4.0, 5.0, b), reference::Normal::new(4.0, 5.0).unwrap(), &cuts);
}

#[test]
fn normal_fits_forty_deviations_out() {
    // Mills' series for the tail, whose probability is too small for a double.
    let mills = |x: f64| (1.0 - x.powi(-2) + 3.0 * x.powi(-4) - 15.0 * x.powi(-6)) / x;
    let survival = |x: f64| (0.5 * (1600.0 - x * x)).exp() * mills(x) / mills(40.0);
    assert_fits(Distribution::normal(0.0, 1.0, Bounds::new(40.0, INF)), |x| 1.0 - survival(x));
    assert_fits(Distribution::normal(0.0, 1.0, Bounds::new(-INF, -40.0)), |x| survival(-x));
}

#[test]
fn lognormal_fits() {
    let law = reference::LogNormal::new(2.0, 0.5).unwrap();
    assert_fits_within(|b| Distribution::lognormal(2.0, 0.5, b), law, &[(5.0, 12.0), (1000.0, INF), (0.0, 2.0)]);
}

#[test]
fn gamma_fits() {
    for shape in [0.4, 1.0, 2.0, 12.0] {
        let law = reference::Gamma::new(shape, 0.2).unwrap();
        assert_fits_within(|b| Distribution::gamma(shape, 5.0, b), law, &[(0.0, 15.0), (500.0, INF)]);
    }
}

#[test]
fn weibull_fits() {
    for shape in [0.8, 1.5] {
        let law = reference::Weibull::new(shape, 100.0).unwrap();
        assert_fits_within(
            |b| Distribution::weibull(shape, 100.0, b),
            law,
            &[(50.0, 150.0), (2000.0, INF), (0.0, 1.0)],
        );
    }
}

#[test]
fn poisson_fits() {
    let cases = [
        (4.0, 0.0, INF),
        (4.0, 2.0, 5.0),
        (0.3, 20.0, INF),
        (1000.0, 0.0, INF),
        (5000.0, 5400.0, INF),
        (50.0, 0.0, 30.0),
    ];
    for (mean, lower, upper) in cases {
        let law = reference::Poisson::new(mean).unwrap();
        let survival = |x: f64| if x < 0.0 { 1.0 } else { law.sf(x as u64) };
        assert_fits(
            Distribution::poisson(mean, Bounds::new(lower, upper)),
            conditioned(survival, Bounds::new(lower - 1.0, upper)),
        );
    }
}

#[test]
fn a_huge_poisson_mean_gives_a_normal_shape() {
    let half = Distribution::poisson(1e14, Bounds::new(1e14, INF)).unwrap();
    let excess = 1e7 * (2.0 / std::f64::consts::PI).sqrt();
    assert_close(half.moments().mean - 1e14, excess, 1e-6);
    assert_close(draws(&half, 4000).iter().map(|x| x - 1e14).sum::<f64>() / 4000.0, excess, 0.05);
}

#[test]
fn triangles_fit_also_with_the_mode_at_an_end() {
    let range = Bounds::new(0.0, 4.0);
    let skewed = |x: f64| if x < 1.0 { x * x / 4.0 } else { 1.0 - (4.0 - x).powi(2) / 12.0 };
    assert_fits(Distribution::triangular(range, Some(1.0)), skewed);
    assert_fits(Distribution::triangular(range, Some(0.0)), |x| 1.0 - (1.0 - x / 4.0).powi(2));
    assert_fits(Distribution::triangular(range, Some(4.0)), |x| (x / 4.0).powi(2));
}

#[test]
fn pert_fits() {
    let range = Bounds::new(10.0, 30.0);
    // Beta(2, 4), Beta(3, 3) and Beta(1, 1) have polynomial distribution functions.
    let stretched = |cdf: fn(f64) -> f64| move |x: f64| cdf((x - 10.0) / 20.0);
    assert_fits(Distribution::pert(range, Some(15.0), 4.0), stretched(|t| 1.0 - (1.0 - t).powi(4) * (1.0 + 4.0 * t)));
    assert_fits(Distribution::pert(range, None, 4.0), stretched(|t| t.powi(3) * (10.0 - 15.0 * t + 6.0 * t * t)));
    assert_fits(Distribution::pert(range, Some(10.0), 0.0), stretched(|t| t));
}

#[test]
fn listed_distributions_fit() {
    let ramp = |x: f64, from: f64, to: f64| ((x - from) / (to - from)).clamp(0.0, 1.0);
    let sizes = Pieces::discrete(&[15.0, 40.0, 0.0, 25.0], &[5.0, 1.0, 3.0, 2.0]).unwrap();
    let step = |x: f64, at: f64| f64::from(x >= at);
    assert_fits(Distribution::listed(&sizes, ALL), |x| {
        (40.0 * step(x, 1.0) + 25.0 * step(x, 2.0) + 15.0 * step(x, 5.0)) / 80.0
    });

    let raw = Pieces::empirical(&[8.0, 3.0, 5.0, 5.0, 4.0], &[]).unwrap();
    let raw_cdf = |x| (ramp(x, 3.0, 5.0) * 2.0 + step(x, 5.0) + ramp(x, 5.0, 8.0)) / 4.0;
    assert_fits(Distribution::listed(&raw, ALL), raw_cdf);
    assert_fits(Distribution::listed(&raw, Bounds::new(5.0, 6.5)), |x| (step(x, 5.0) + 0.5 * ramp(x, 5.0, 6.5)) / 1.5);

    let table = Pieces::empirical(&[0.0, 5.0, 7.0, 10.0, 20.0], &[12.0, 0.0, 30.0, 8.0]).unwrap();
    let survival = |x| 1.0 - (12.0 * ramp(x, 0.0, 5.0) + 30.0 * ramp(x, 7.0, 10.0) + 8.0 * ramp(x, 10.0, 20.0)) / 50.0;
    for bounds in [ALL, Bounds::new(2.0, 15.0), Bounds::new(8.0, 9.0)] {
        assert_fits(Distribution::listed(&table, bounds), conditioned(survival, bounds));
    }

    let triangle = Pieces::linear(&[2.0, 3.0, 10.0], &[0.0, 1.0, 0.0]).unwrap();
    let law = reference::Triangular::new(2.0, 10.0, 3.0).unwrap();
    assert_fits_within(|b| Distribution::listed(&triangle, b), law, &[(2.5, 7.0), (9.9, INF)]);
}

#[test]
fn moments_match_their_closed_forms() {
    let pi = std::f64::consts::PI;
    let geometric = 1.0 / 0.1_f64.exp_m1();
    let lognormal = 12.5_f64.exp();
    let cases = [
        (Distribution::normal(0.0, 1.0, Bounds::new(0.0, INF)), (2.0 / pi).sqrt(), (1.0 - 2.0 / pi).sqrt()),
        (Distribution::normal(0.0, 1.0, Bounds::new(1e8, INF)), 1e8, 1e-8),
        (Distribution::weibull(1.0, 3.0, Bounds::new(3000.0, INF)), 3003.0, 3.0),
        (Distribution::weibull(2.0, 1.0, ALL), pi.sqrt() / 2.0, (1.0 - pi / 4.0).sqrt()),
        (Distribution::weibull(0.5, 1.0, ALL), 2.0, 20_f64.sqrt()),
        (Distribution::weibull(0.25, 1.0, Bounds::new(0.0, 1e30)), 24.0, (40320_f64 - 576.0).sqrt()),
        (Distribution::gamma(0.001, 2.0, Bounds::new(0.0, 1e9)), 0.002, 2.0 * 0.001_f64.sqrt()),
        (Distribution::lognormal(0.0, 5.0, Bounds::new(0.0, 1e200)), lognormal, lognormal * 25_f64.exp_m1().sqrt()),
        (Distribution::poisson(30.0, Bounds::new(0.0, 1e6)), 30.0, 30_f64.sqrt()),
        (Distribution::poisson(3e4, Bounds::new(1.0, INF)), 3e4, 3e4_f64.sqrt()),
        (Distribution::exponential(10.0, ALL, true), geometric, (geometric * (1.0 + geometric)).sqrt()),
        (Distribution::uniform(Bounds::new(1.0, 7.0), true), 3.5, (35.0_f64 / 12.0).sqrt()),
        (Distribution::uniform(Bounds::new(1.5, 2.5), true), 1.5, 0.5),
        (Distribution::uniform(Bounds::new(1.5, 1.75), true), 1.0, 0.0),
    ];
    for (made, mean, deviation) in cases {
        let moments = made.unwrap().moments();
        assert_close(moments.mean, mean, 1e-9);
        assert_close(moments.deviation, deviation, 1e-9);
    }
}

fn one_of_each() -> [Distribution; 13] {
    let listed = |pieces: Result<_, _>| Distribution::listed(&pieces.unwrap(), ALL);
    [
        Distribution::uniform(Bounds::new(2.0, 5.0), false),
        Distribution::exponential(10.0, ALL, false),
        Distribution::poisson(40.0, ALL),
        listed(Pieces::discrete(&[1.0; 10], &[])),
        listed(Pieces::empirical(&[1.0, 2.0, 4.0], &[])),
        listed(Pieces::linear(&[1.0, 2.0, 4.0], &[0.0, 1.0, 0.0])),
        Distribution::gamma(2.0, 3.0, ALL),
        Distribution::weibull(2.0, 3.0, ALL),
        Distribution::normal(2.0, 3.0, ALL),
        Distribution::lognormal(1.0, 0.5, ALL),
        Distribution::pert(Bounds::new(1.0, 9.0), Some(3.0), 4.0),
        Distribution::triangular(Bounds::new(1.0, 9.0), Some(3.0)),
        Distribution::normal(0.0, 1.0, Bounds::new(6.0, INF)),
    ]
    .map(Result::unwrap)
}

/// A model and a seed give the same results in every release.
#[test]
fn the_first_variates_never_change() {
    let pinned: [[f64; 3]; 13] = [
        [3.8135588369839994, 3.63601858525748, 2.6624952145524245],
        [8.65033284710763, 4.297961896642298, 0.6415779340221329],
        [41.0, 40.0, 38.0],
        [6.0, 5.0, 2.0],
        [2.418078449311999, 2.18135811367664, 1.441663476368283],
        [2.4595837166428027, 2.348345426705378, 1.8139380901225992],
        [6.222277150618582, 3.9394171103287445, 5.365472983831321],
        [2.7902149670584286, 1.9667652902616695, 0.7598816622474316],
        [2.878651289205362, 2.2662577830717328, 1.1123961462067444],
        [3.1469756531774897, 2.8416256409037235, 2.3444856161152865],
        [4.189136857233985, 4.661531771751225, 4.384720254590455],
        [4.64304480075179, 4.328415404182397, 2.87970950174389],
        [6.074217865218881, 6.06074266468318, 6.403768357761528],
    ];
    for (distribution, expected) in one_of_each().iter().zip(pinned) {
        for (variate, expected) in draws(distribution, 3).into_iter().zip(expected) {
            // Platforms differ in the last digits of exp and ln.
            assert_close(variate, expected, 1e-13);
        }
    }
    assert_eq!(Stream::global(1, 0, 0).uniform(), 0.40109664790734934);
}

#[test]
fn outlines_hold_nearly_all_the_probability() {
    for distribution in one_of_each().into_iter().chain(Distribution::exponential(3.0, ALL, true)) {
        let Outline { density, masses } = distribution.outline();
        let area: f64 = density.windows(2).map(|p| (p[1][0] - p[0][0]) * p[0][1].midpoint(p[1][1])).sum();
        assert_close(area + masses.iter().map(|[_, mass]| mass).sum::<f64>(), 1.0, 0.02);
    }
}

#[test]
fn degenerate_parameters_give_one_value() {
    let cases = [
        (Distribution::exponential(0.0, ALL, false), 0.0),
        (Distribution::exponential(INF, ALL, true), INF),
        (Distribution::uniform(Bounds::new(2.5, 2.5), true), 2.0),
        (Distribution::poisson(0.0, ALL), 0.0),
        (Distribution::poisson(3.0, Bounds::new(1.5, 2.5)), 2.0),
        (Distribution::gamma(0.0, 2.0, ALL), 0.0),
        (Distribution::weibull(INF, 2.0, ALL), 2.0),
        (Distribution::normal(3.0, 0.0, ALL), 3.0),
        (Distribution::lognormal(0.0, 0.0, ALL), 1.0),
        (Distribution::pert(Bounds::new(4.0, 4.0), None, 4.0), 4.0),
        (Distribution::listed(&Pieces::empirical(&[7.0], &[]).unwrap(), ALL), 7.0),
    ];
    for (made, value) in cases {
        let distribution = made.unwrap();
        assert_eq!(draws(&distribution, 2), [value; 2]);
        assert_eq!(distribution.moments(), Moments { mean: value, deviation: 0.0 });
    }
}

#[test]
fn errors_name_the_parameter() {
    let gap = Pieces::empirical(&[0.0, 1.0, 2.0, 3.0], &[1.0, 0.0, 1.0]).unwrap();
    let cases = [
        (Distribution::exponential(-1.0, ALL, false).err(), "mean is -1, but must be 0 or more"),
        (Distribution::normal(0.0, f64::NAN, ALL).err(), "stddev is not a number"),
        (
            Distribution::normal(1.0, 0.0, Bounds::new(2.0, 3.0)).err(),
            "lower is 2, but the distribution has no value above 1",
        ),
        (Distribution::uniform(Bounds::new(2.0, 1.0), false).err(), "lower is 2, but must not be above upper (1)"),
        (Distribution::pert(Bounds::new(0.0, 1.0), Some(2.0), 4.0).err(), "mode is 2, but must lie between"),
        (Distribution::poisson(1.0, Bounds::new(1.2, 1.8)).err(), "lower (1.2) and upper (1.8) have no possible value"),
        (Distribution::listed(&gap, Bounds::new(1.0, 2.0)).err(), "lower (1) and upper (2) have no possible value"),
        (Pieces::discrete(&[1.0, 1.0], &[1.0]).err(), "values has length 1, but needs length 2"),
        (Pieces::discrete(&[], &[]).err(), "probabilities needs at least one item above 0"),
        (Pieces::empirical(&[], &[]).err(), "values needs at least two items"),
        (Pieces::empirical(&[2.0, 1.0], &[1.0]).err(), "values must not decrease, but 1 follows 2"),
        (Pieces::linear(&[1.0, 1.0], &[1.0, 1.0]).err(), "densities must enclose an area"),
    ];
    for (error, start) in cases {
        let message = error.unwrap().to_string();
        assert!(message.starts_with(start), "{message}");
    }
}

#[test]
fn extreme_parameters_give_an_error_or_variates_within_the_bounds() {
    const ODD: [f64; 12] = [f64::NAN, -INF, -1e308, -1.0, 0.0, 5e-324, 1e-200, 0.5, 3.0, 1e17, 1e308, INF];
    let mut stream = Stream::own(2, 0, 0);
    let table = Pieces::linear(&[0.0, 1.0, 1.0, 1e20], &[0.0, 1e-300, 1e300, 0.0]).unwrap();
    for _ in 0..1500 {
        let [a, b, lower, upper] = [(); 4].map(|()| ODD[(stream.uniform() * 12.0) as usize]);
        let bounds = Bounds::new(lower, upper);
        let made = [
            Distribution::uniform(bounds, false),
            Distribution::exponential(a, bounds, false),
            Distribution::poisson(a, bounds),
            Distribution::gamma(a, b, bounds),
            Distribution::weibull(a, b, bounds),
            Distribution::normal(a, b, bounds),
            Distribution::lognormal(a, b, bounds),
            Distribution::pert(bounds, Some(a), b),
            Distribution::triangular(bounds, Some(a)),
            Distribution::listed(&table, bounds),
        ];
        for distribution in made.into_iter().flatten() {
            let variate = distribution.sample(&mut stream);
            assert!(bounds.contains(variate), "{distribution:?} gave {variate}");
            let deviation = distribution.moments().deviation;
            assert!(deviation.is_nan() || deviation >= 0.0, "{distribution:?} has the deviation {deviation}");
            assert!(distribution.outline().masses.iter().all(|[x, _]| x.is_finite()));
        }
    }
}
