use super::*;
use crate::math::random::Stream;
use crate::testing::assert_close;

/// Made-up draws from a gamma distribution.
const TIMES: [f64; 40] = [
    21.89, 35.4, 91.07, 27.44, 52.36, 18.82, 49.82, 40.28, 25.64, 23.77, 40.92, 57.57, 8.73, 18.41, 13.3, 41.72, 17.2,
    16.45, 50.61, 92.91, 5.33, 16.27, 44.35, 35.82, 82.1, 71.45, 33.09, 108.78, 179.11, 76.41, 26.17, 102.98, 49.32,
    65.77, 38.19, 46.34, 78.85, 14.65, 82.35, 18.58,
];

/// In the order of [`FAMILIES`].
const PARAMETERS: [&[f64]; 8] =
    [&[7.0], &[0.4, 30.0], &[2.5, 9.0], &[1.5, 0.6], &[-4.0, 2.0], &[3.0, 8.0], &[4.0, 6.0, 12.0], &[6.5]];

fn draws(law: Law, count: usize, stream: &mut Stream) -> Vec<f64> {
    let distribution = law.distribution().unwrap();
    let mut values: Vec<f64> = (0..count).map(|_| distribution.sample(stream)).collect();
    values.sort_unstable_by(f64::total_cmp);
    values
}

fn measured(values: &[f64], step: f64) -> Measurements {
    Measurements::new(values.iter().map(|value| (*value, false)), Rounding { step, offset: 0.0 })
}

fn parameters(fitting: &Fitting, family: Family) -> [f64; 3] {
    let laws = fitting.fits.iter().filter_map(|fit| fit.proposal.law);
    laws.into_iter().find(|law| law.family == family).unwrap_or_else(|| panic!("{:?}", fitting.left_out)).parameters
}

/// Draws of the law, each cut short by an exponential time with the mean `limit`.
fn cut_short(law: Law, limit: f64, count: usize, stream: &mut Stream) -> Vec<(f64, bool)> {
    let distribution = law.distribution().unwrap();
    let observe = |_| {
        let (value, limit) = (distribution.sample(stream), -limit * (-stream.uniform()).ln_1p());
        (value.min(limit), limit < value)
    };
    (0..count).map(observe).collect()
}

/// The references are from SciPy: `fit` with the location fixed at 0, `logpdf`, `kstest`, `goodness_of_fit` with 2,000
/// or more samples, and `chisquare` over eight classes of equal probability.
#[test]
fn fits_agree_with_reference_values() {
    let references = [
        ("RandomGamma", &[2.125569, 22.58478][..], 382.98211, [0.0757733, 0.828], [5.6, 0.347105]),
        ("RandomLognormal", &[3.618013, 0.7434246], 383.23705, [0.0724925, 0.867], [2.4, 0.791474]),
        ("RandomWeibull", &[1.490932, 53.44656], 384.50763, [0.0791431, 0.757], [5.6, 0.347105]),
        ("RandomExponential", &[48.0055], 391.70525, [0.1919846, 0.017], [10.4, 0.108787]),
        ("RandomNormal", &[48.0055, 34.47827], 400.74142, [0.1497484, 0.019], [14.0, 0.0156094]),
        ("RandomUniform", &[5.33, 179.11], 416.62321, [0.4317959, 0.001], [35.6, 8.6241e-6]),
    ];
    let fitting = Fitting::new(&TIMES).unwrap();
    let fits: Vec<_> = fitting.fits.iter().filter(|fit| fit.proposal.block != "RandomTriangular").collect();
    assert_eq!(fits.len(), references.len());
    for (fit, (block, parameters, aic, ks, chi)) in fits.iter().zip(references) {
        assert_eq!(fit.proposal.block, block);
        let chi_square = fit.chi_square.unwrap();
        let found = fit.proposal.attributes.iter().map(|(_, value)| value.number());
        let found = found.chain([fit.aic, fit.kolmogorov_smirnov.statistic, chi_square.statistic, chi_square.p]);
        let wanted = parameters.iter().copied().chain([aic, ks[0], chi[0], chi[1]]);
        found.zip(wanted).for_each(|(found, wanted)| assert_close(found, wanted, 5e-5));
        let tolerated = 3.0 * (ks[1] * (1.0 - ks[1]) / 250.0_f64).sqrt();
        assert!((fit.kolmogorov_smirnov.p - ks[1]).abs() < tolerated, "{fit:?}");
    }
    assert_eq!(fitting.recommended().text(), "RandomGamma { shape: 2.1256; scale: 22.585 }");
    assert!(fitting.warnings.len() == 1 && fitting.warnings[0].message.contains("too few"));
    let bars = fitting.histogram(fitting.recommended());
    assert_eq!(bars.iter().map(|bar| bar.count).sum::<usize>(), TIMES.len());
    assert_close(fitting.quantile_pairs(&fits[3].proposal)[39][0], 48.0055 * 80_f64.ln(), 1e-9);
}

/// From SciPy: the Poisson law's `logpmf`, and the normal law's probability of each value ± 0.5.
#[test]
fn counts_are_ranked_by_probabilities_alone() {
    let counts =
        [3, 9, 14, 13, 10, 6, 3, 2].into_iter().zip(0..).flat_map(|(times, value)| vec![f64::from(value); times]);
    let fitting = Fitting::new(&counts.collect::<Vec<_>>()).unwrap();
    let normal = fitting.fits.iter().find(|fit| fit.proposal.block == "RandomNormal").unwrap();
    assert_eq!(fitting.fits[0].proposal.block, "RandomPoisson");
    assert_close(fitting.fits[0].aic, 231.452_717_7, 1e-8);
    assert_close(normal.aic, 236.759_697_4, 1e-8);
    assert_eq!(fitting.left_out, []);
    assert!(fitting.fallback.text().starts_with("RandomDiscrete { values: [0, 1, 2,"));
    assert!(fitting.warnings[0].message.contains("autocorrelation"));
}

#[test]
fn a_sample_that_no_law_fits_gets_the_fallback() {
    let two_humps: Vec<f64> = TIMES.iter().flat_map(|time| [*time, 1000.0 + time]).collect();
    assert_eq!(Fitting::new(&two_humps).unwrap().recommended().block, "RandomContinuous");
    assert!(Fitting::new(&[0.0, 1.0, 1.0, 0.0, 0.0, 1.0]).unwrap().advice().contains("RandomDiscrete"));
    for hopeless in [&[][..], &[3.0], &[3.0; 9], &[-1e308, 1e308], &[0.0, 5e-324]] {
        assert!(Fitting::new(hopeless).is_err());
    }
}

#[test]
fn the_parameters_of_our_own_blocks_are_recovered() {
    for (family, parameters) in FAMILIES.into_iter().zip(PARAMETERS) {
        let values = draws(Law::new(family, parameters), 10_000, &mut Stream::own(3, 0, 0));
        let data = measured(&values, 0.0);
        let aic = |law: Law| law.family.parameters().len() as f64 - Likelihood::new(&data).of(law);
        let laws = FAMILIES.into_iter().filter_map(|family| Law::estimate(family, &data, None).ok());
        let best = laws.min_by(|a, b| aic(*a).total_cmp(&aic(*b))).unwrap();
        assert_eq!(best.family, family);
        assert_close(best.cdf(values[3000]), best.distribution().unwrap().cdf(values[3000]), 1e-8);
        (0..family.parameters().len()).for_each(|index| assert_close(best.parameters[index], parameters[index], 0.04));
    }
}

#[test]
fn a_true_law_is_rejected_as_often_as_the_level_says_also_after_rounding() {
    let mut stream = Stream::own(9, 0, 0);
    for (family, parameters, step) in
        [(Family::Normal, [9.0, 2.0], 0.0), (Family::Normal, [9.0, 2.0], 1.0), (Family::Poisson, [6.0, 0.0], 1.0)]
    {
        let (mut by_distance, mut by_classes) = (0, 0);
        for _ in 0..200 {
            let mut values = draws(Law::new(family, &parameters), 50, &mut stream);
            values.iter_mut().filter(|_| step > 0.0).for_each(|value| *value = value.round());
            let data = measured(&values, step);
            let fitted = Law::estimate(family, &data, None).unwrap();
            by_distance += usize::from(KolmogorovSmirnov::simulated(fitted, &data, 19).p <= 0.25);
            by_classes += usize::from(ChiSquare::new(fitted, &data).unwrap().p <= 0.25);
        }
        assert!([by_distance, by_classes].iter().all(|count| (20..=80).contains(count)), "{by_distance} {by_classes}");
    }
}

#[test]
fn a_fit_replaces_the_parameters_and_keeps_the_rest() {
    let text = "Number { id: n }\nRandomExponential { id: gap; mean: 3; upper: 9; seed: 4; x: 20 } // mine\nArrive { id: a }\n\
                Wire { from: n.measureValue; to: gap.parameterMean }\n\
                Wire { from: gap.measureRandomVariate; to: a.parameterDuration }\n";
    let law = Law::new(Family::Gamma, &[2.0, 25.0]);
    let attributes = vec![("shape", 2.0.into()), ("scale", 25.0.into())];
    let proposal =
        Proposal { block: "RandomGamma", attributes, distribution: law.distribution().unwrap(), law: Some(law) };
    let wanted = "Number { id: n }\nRandomGamma { id: gap; seed: 4; x: 20; shape: 2; scale: 25 } // mine\nArrive { id: a }\n\
                  Wire { from: gap.measureRandomVariate; to: a.parameterDuration }\n";
    assert_eq!(proposal.put_into(&Draft::new(text), 1), wanted);
}

#[test]
fn a_triangle_is_the_likeliest_of_a_fine_grid_and_draws_no_negative_times() {
    let data = measured(&TIMES, 0.0);
    let (law, likelihood) = (Law::estimate(Family::Triangular, &data, None).unwrap(), Likelihood::new(&data));
    assert!(law.parameters[0] >= 0.0, "{law:?}");
    for (lower, upper) in (0..=10).flat_map(|lower| (180..210).map(move |upper| (0.533 * f64::from(lower), upper))) {
        for mode in TIMES {
            let other = Law::new(Family::Triangular, &[lower, mode, f64::from(upper)]);
            assert!(likelihood.of(other) <= likelihood.of(law), "{other:?} beats {law:?}");
        }
    }
}

#[test]
fn rounding_does_not_widen_a_triangle() {
    let wanted = [4.8, 6.4, 10.2];
    let values = draws(Law::new(Family::Triangular, &wanted), 20_000, &mut Stream::own(8, 0, 0));
    let data = measured(&values.iter().map(|value| value.round()).collect::<Vec<_>>(), 1.0);
    let found = Law::estimate(Family::Triangular, &data, None).unwrap().parameters;
    found.into_iter().zip(wanted).for_each(|(found, wanted)| assert_close(found, wanted, 0.01));
    assert!(Law::estimate(Family::Triangular, &measured(&[1.0, 1.0, 2.0, 2.0, 2.0, 3.0], 1.0), None).is_err());
}

#[test]
fn censoring_biases_no_law() {
    for (family, wanted) in FAMILIES.into_iter().zip(PARAMETERS).filter(|(family, _)| *family != Family::Normal) {
        let observed = cut_short(Law::new(family, wanted), 10.0, 20_000, &mut Stream::own(4, 0, 0));
        let law = Law::estimate(family, &Measurements::new(observed.into_iter(), Rounding::default()), None).unwrap();
        wanted.iter().zip(law.parameters).for_each(|(wanted, found)| assert_close(found, *wanted, 0.06));
    }
}

/// Gehan's remission times, whose estimates are in the textbooks and in R's `survreg` and `survfit`.
#[test]
fn censored_fits_agree_with_reference_values() {
    let weeks = [6, 6, 6, 7, 10, 13, 16, 22, 23, 6, 9, 10, 11, 17, 19, 20, 25, 32, 32, 34, 35].map(f64::from);
    let fitting = Fitting::with_censored(&weeks, &std::array::from_fn::<_, 21, _>(|index| index >= 9)).unwrap();
    assert_close(parameters(&fitting, Family::Exponential)[0], 359.0 / 9.0, 1e-12);
    let [shape, scale, _] = parameters(&fitting, Family::Weibull);
    assert_close(shape, 1.354, 0.005);
    assert_close(scale, 33.77, 0.005);
    assert_close(fitting.mean, 23.2874, 1e-5);
    assert_close(fitting.fallback.mean(), 23.2874, 1e-4);
    assert!(fitting.warnings.iter().any(|warning| warning.message.contains("45% of the true values lie beyond 35")));
    assert_eq!(fitting.histogram(&fitting.fallback).iter().map(|bar| bar.count).sum::<usize>(), 12);
    assert_eq!(fitting.quantile_pairs(&fitting.fits[0].proposal).last().unwrap()[1], 23.0);
    assert!(fitting.fits.iter().all(|fit| fit.chi_square.is_none()));
    assert!(Fitting::with_censored(&weeks, &[true; 21]).unwrap_err().message.contains("21 of the 21"));
}

#[test]
fn under_censoring_a_true_law_is_rejected_as_often_as_the_level_says_and_a_false_one_mostly() {
    let mut stream = Stream::own(5, 0, 0);
    let mut rejections = |law: Law| {
        let is_rejected = |_: &usize| {
            let data = Measurements::new(cut_short(law, 8.0, 80, &mut stream).into_iter(), Rounding::default());
            let fitted = Law::estimate(Family::Exponential, &data, None).unwrap();
            KolmogorovSmirnov::simulated(fitted, &data, 19).p <= 0.25
        };
        (0..200).filter(is_rejected).count()
    };
    assert!((30..=70).contains(&rejections(Law::new(Family::Exponential, &[10.0]))));
    assert!(rejections(Law::new(Family::Gamma, &[3.0, 3.0])) > 180);
}

#[test]
fn rounding_is_found_with_its_offset_and_in_a_converted_unit() {
    let found = |value: fn(f64) -> f64| {
        let Rounding { step, offset } =
            Rounding::of(&(0..60).map(|n| value(f64::from(n / 3))).collect::<Vec<_>>(), 1.0);
        [step, offset].map(|number| (number * 1e4).round() / 1e4)
    };
    assert_eq!(found(|n| 5.0 + 10.0 * n), [10.0, 5.0]);
    assert_eq!(found(|n| 4.5 + 10.0 * n), [10.0, 4.5]);
    assert_eq!(found(|n| 0.25 + 0.5 * n), [0.5, 0.25]);
    assert_eq!(found(|n| n / 1000.0), [0.001, 0.0]);
    assert_eq!(found(|n| n / 60.0), [0.0167, 0.0]);
    assert_eq!(found(f64::sqrt), [0.0, 0.0]);
}

#[test]
fn a_zero_rules_laws_out_only_among_unrounded_values() {
    let tight = draws(Law::new(Family::Normal, &[500.0, 5.0]), 30, &mut Stream::own(6, 0, 0));
    let with_zero = |round: fn(f64) -> f64| tight.iter().map(|value| round(*value)).chain([0.0]).collect::<Vec<_>>();
    assert_eq!(Fitting::new(&with_zero(f64::round)).unwrap().left_out, []);
    assert_eq!(Fitting::new(&with_zero(|value| value)).unwrap().left_out[0].0, "RandomGamma");
}

#[test]
fn the_fallback_keeps_the_mean_and_the_range_whatever_the_tail() {
    for (count, deviation, step) in [(2, 1.0, 0.0), (30, 3.0, 0.0), (3000, 1.0, 1.0), (50_000, 4.0, 0.0)] {
        let mut values = draws(Law::new(Family::Lognormal, &[2.0, deviation]), count, &mut Stream::own(7, 0, 0));
        values.iter_mut().for_each(|value| *value = Rounding { step, offset: 0.0 }.round(*value));
        let fallback = Proposal::empirical(&empirical::masses(&measured(&values, step)), &values).unwrap();
        assert_close(fallback.mean(), stats::mean(values.iter().copied()), 1e-4);
        assert_eq!([fallback.cdf(values[0].next_down()), fallback.cdf(values[count - 1]).round()], [0.0, 1.0]);
        assert!(fallback.text().len() < 30_000 && !Draft::new(&fallback.text()).has_errors());
    }
}
