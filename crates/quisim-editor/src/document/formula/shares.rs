//! Chances that keep summing to 1 while one of them is changed.

/// The last of the others makes up the difference, and those before it what it cannot.
pub(crate) fn set(shares: &mut [f64], index: usize, share: f64) {
    shares[index] = tidy(share);
    let mut excess = shares.iter().sum::<f64>() - 1.0;
    for (_, other) in shares.iter_mut().enumerate().rev().filter(|(other, _)| *other != index) {
        let taken = excess.min(*other);
        (*other, excess) = (tidy(*other - taken), excess - taken);
    }
}

/// The newcomer gets half of the last one's.
pub(crate) fn add(shares: &mut Vec<f64>) {
    let half = shares.last().map_or(1.0, |last| last / 2.0);
    shares.push(0.0);
    let last = shares.len() - 1;
    set(shares, last, half);
}

pub(crate) fn remove(shares: &mut Vec<f64>, index: usize) {
    set(shares, index, 0.0);
    shares.remove(index);
}

/// Takes off the noise that subtraction leaves.
fn tidy(share: f64) -> f64 {
    (share * 1e12).round() / 1e12 + 0.0
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn shares_typed_from_the_top_stay_as_typed() {
        let mut shares = vec![0.5, 0.5];
        add(&mut shares);
        assert_eq!(shares, [0.5, 0.25, 0.25]);
        [0.9, 0.07, 0.03].into_iter().enumerate().for_each(|(index, share)| set(&mut shares, index, share));
        assert_eq!(shares, [0.9, 0.07, 0.03]);
        remove(&mut shares, 1);
        assert_eq!(shares, [0.9, 0.1]);
    }
}
