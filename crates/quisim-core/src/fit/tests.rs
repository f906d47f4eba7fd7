use super::*;
use crate::random::Stream;
use crate::testing::assert_close;

/// Made-up draws from a gamma distribution.
const TIMES: [f64; 40] = [
    21.89, 35.4, 91.07, 27.44, 52.36, 18.82, 49.82, 40.28, 25.64, 23.77, 40.92, 57.57, 8.73, 18.41, 13.3, 41.72, 17.2,
    16.45, 50.61, 92.91, 5.33, 16.27, 44.35, 35.82, 82.1, 71.45, 33.09, 108.78, 179.11, 76.41, 26.17, 102.98, 49.32,
    65.77, 38.19, 46.34, 78.85, 14.65, 82.35, 18.58,
];

fn draws(law: Law, count: usize, stream: &mut Stream) -> Vec<f64> {
    let distribution = law.distribution().unwrap();
    let mut values: Vec<f64> = (0..count).map(|_| distribution.sample(stream)).collect();
    values.sort_unstable_by(f64::total_cmp);
    values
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
    assert_eq!(fitting.fits.len(), references.len());
    for (fit, (block, parameters, aic, ks, chi)) in fitting.fits.iter().zip(references) {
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
    assert_close(fitting.quantile_pairs(&fitting.fits[3].proposal)[39][0], 48.0055 * 80_f64.ln(), 1e-9);
}

/// From SciPy: the Poisson law's `logpmf`, and the normal law's probability of each value ± 0.5.
#[test]
fn counts_are_ranked_by_probabilities_alone() {
    let counts =
        [3, 9, 14, 13, 10, 6, 3, 2].into_iter().zip(0..).flat_map(|(times, value)| vec![f64::from(value); times]);
    let fitting = Fitting::new(&counts.collect::<Vec<_>>()).unwrap();
    assert_eq!([fitting.fits[0].proposal.block, fitting.fits[1].proposal.block], ["RandomPoisson", "RandomNormal"]);
    assert_close(fitting.fits[0].aic, 231.452_717_7, 1e-8);
    assert_close(fitting.fits[1].aic, 236.759_697_4, 1e-8);
    assert_eq!(fitting.left_out[0], ("RandomGamma", "some values are 0"));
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
    let parameters = [[7.0, 0.0], [0.4, 30.0], [2.5, 9.0], [1.5, 0.6], [-4.0, 2.0], [3.0, 8.0], [6.5, 0.0]];
    for (family, parameters) in FAMILIES.into_iter().zip(parameters) {
        let values = draws(Law { family, parameters }, 10_000, &mut Stream::own(3, 0, 0));
        let aic = |law: Law| {
            let likelihood = likelihood::total(law, &values);
            law.family.parameters().len() as f64 - likelihood
        };
        let laws = FAMILIES.into_iter().filter_map(|family| Law::estimate(family, &values).ok());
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
            let mut values = draws(Law { family, parameters }, 50, &mut stream);
            values.iter_mut().filter(|_| step > 0.0).for_each(|value| *value = value.round());
            let fitted = Law::estimate(family, &values).unwrap();
            by_distance += usize::from(KolmogorovSmirnov::simulated(fitted, &values, step, 19).p <= 0.25);
            by_classes += usize::from(ChiSquare::new(fitted, &values, step).unwrap().p <= 0.25);
        }
        assert!([by_distance, by_classes].iter().all(|count| (20..=80).contains(count)), "{by_distance} {by_classes}");
    }
}

#[test]
fn a_fit_replaces_the_parameters_and_keeps_the_rest() {
    let text = "Number { id: n }\nRandomExponential { id: gap; mean: 3; upper: 9; seed: 4; x: 20 } // mine\nArrive { id: a }\n\
                Wire { from: n.measureValue; to: gap.parameterMean }\n\
                Wire { from: gap.measureRandomVariate; to: a.parameterDuration }\n";
    let law = Law { family: Family::Gamma, parameters: [2.0, 25.0] };
    let attributes = vec![("shape", 2.0.into()), ("scale", 25.0.into())];
    let proposal =
        Proposal { block: "RandomGamma", attributes, distribution: law.distribution().unwrap(), law: Some(law) };
    let wanted = "Number { id: n }\nRandomGamma { id: gap; seed: 4; x: 20; shape: 2; scale: 25 } // mine\nArrive { id: a }\n\
                  Wire { from: gap.measureRandomVariate; to: a.parameterDuration }\n";
    assert_eq!(proposal.put_into(&Draft::new(text), 1), wanted);
}
