//! The normal quantile by Wichura's algorithm AS 241 (Applied Statistics 37, 1988), to about 16 digits.
//!
//! That of statrs takes the system's logarithm, whose last digit differs in a browser; see `trigonometry`.

/// Two polynomials, with the highest power first.
type Ratio = [[f64; 8]; 2];

#[rustfmt::skip]
const MIDDLE: Ratio = [
    [2509.0809287301227, 33430.57558358813, 67265.7709270087, 45921.95393154987,
     13731.69376550946, 1971.5909503065513, 133.14166789178438, 3.3871328727963665],
    [5226.495278852854, 28729.085735721943, 39307.89580009271, 21213.794301586597,
     5394.196021424751, 687.1870074920579, 42.31333070160091, 1.0],
];
#[rustfmt::skip]
const TAIL: Ratio = [
    [0.0007745450142783414, 0.022723844989269184, 0.2417807251774506, 1.2704582524523684,
     3.6478483247632045, 5.769497221460691, 4.630337846156546, 1.4234371107496835],
    [1.0507500716444169e-09, 0.0005475938084995345, 0.015198666563616457, 0.14810397642748008,
     0.6897673349851, 1.6763848301838038, 2.053191626637759, 1.0],
];
#[rustfmt::skip]
const FAR_TAIL: Ratio = [
    [2.0103343992922881e-07, 2.7115555687434876e-05, 0.0012426609473880784, 0.026532189526576124,
     0.29656057182850487, 1.7848265399172913, 5.463784911164114, 6.657904643501103],
    [2.0442631033899397e-15, 1.421511758316446e-07, 1.8463183175100548e-05, 0.0007868691311456133,
     0.014875361290850615, 0.1369298809227358, 0.599832206555888, 1.0],
];

fn evaluate(ratio: &Ratio, at: f64) -> f64 {
    let [above, below] = ratio.map(|terms| terms[1..].iter().fold(terms[0], |sum, term| sum * at + term));
    above / below
}

/// The standard normal variate for a number in `[0, 1)`.
pub(super) fn standard_normal(uniform: f64) -> f64 {
    let offset = uniform - 0.5;
    if offset.abs() <= 0.425 {
        return offset * evaluate(&MIDDLE, 0.180625 - offset * offset);
    }
    let depth = (-libm::log(uniform.min(1.0 - uniform).max(f64::EPSILON / 4.0))).sqrt();
    (if depth <= 5.0 { evaluate(&TAIL, depth - 1.6) } else { evaluate(&FAR_TAIL, depth - 5.0) }).copysign(offset)
}

#[cfg(test)]
mod tests {
    use statrs::distribution::{ContinuousCDF, Normal};

    use super::*;

    #[test]
    fn it_agrees_with_statrs_out_to_the_far_tails() {
        let tails = (1..54).map(|power| 0.5_f64.powi(power)).flat_map(|tail| [tail, 1.0 - tail]);
        for uniform in (1..1000).map(|step| f64::from(step) / 1000.0).chain(tails) {
            assert!((standard_normal(uniform) - Normal::standard().inverse_cdf(uniform)).abs() < 1e-13, "{uniform}");
        }
        assert!(standard_normal(0.0).is_finite());
    }
}
