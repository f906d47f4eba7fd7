//! Reproducible streams of random numbers.

use rand::RngExt;
use rand_distr::{Distribution, Exp1};
use rand_pcg::Pcg64Mcg;

/// A stream that has given this many exponential variates in a row draws as many ahead, which is quicker in one loop.
/// A draw of another kind takes back what is left of them, so the numbers are the same as without.
const AHEAD: usize = 64;

/// A sequence of random numbers. It depends only on its seed, its replication and `reseed`, where 0 means none.
#[derive(Clone, Debug)]
pub struct Stream {
    generator: Pcg64Mcg,
    /// The generator as it was before it drew `ahead`.
    before: Pcg64Mcg,
    ahead: [f64; AHEAD],
    /// How many of `ahead` are gone.
    taken: usize,
    /// Exponential variates in a row.
    streak: usize,
}

const GLOBAL_FAMILY: u64 = 1;
const OWN_FAMILY: u64 = 2;
const KEYED_FAMILY: u64 = 3;

impl Stream {
    /// The stream shared by everything without a seed of its own.
    pub(crate) fn global(seed: u64, replication: u64, reseed: u64) -> Self {
        Self::new(GLOBAL_FAMILY, seed, replication, reseed)
    }

    /// The stream of a block with its own seed. It differs from the global stream of the same seed.
    pub(crate) fn own(seed: u64, replication: u64, reseed: u64) -> Self {
        Self::new(OWN_FAMILY, seed, replication, reseed)
    }

    /// One of many streams that Steering's seed sets, told apart by a [`Stream::key`].
    pub(crate) fn keyed(seed: u64, replication: u64, reseed: u64, key: u64) -> Self {
        Self::new(mix(KEYED_FAMILY) ^ key, seed, replication, reseed)
    }

    /// The same in every release, which the standard library's hashers do not promise.
    pub(crate) fn key(name: &str) -> u64 {
        name.bytes().fold(0, |key, byte| mix(key ^ u64::from(byte)))
    }

    // States of a multiplicative generator that are close, or multiples of each other, give related sequences, so
    // every bit of the state depends on every bit of the key.
    #[inline]
    fn start(family: u64, seed: u64, replication: u64, reseed: u64) -> Pcg64Mcg {
        let salt = mix(mix(family) ^ reseed) ^ mix(replication) ^ mix(0);
        let high = mix(mix(seed) ^ salt);
        let low = mix(mix(high) ^ mix(salt));
        Pcg64Mcg::new(u128::from(high) << 64 | u128::from(low))
    }

    /// What [`Stream::own`] draws from in replication 0, for a single variate.
    #[inline]
    pub(crate) fn own_generator(seed: u64) -> Pcg64Mcg {
        Self::start(OWN_FAMILY, seed, 0, 0)
    }

    fn new(family: u64, seed: u64, replication: u64, reseed: u64) -> Self {
        let generator = Self::start(family, seed, replication, reseed);
        Self { before: generator.clone(), generator, ahead: [0.0; AHEAD], taken: AHEAD, streak: 0 }
    }

    #[inline]
    pub(super) fn generator(&mut self) -> &mut Pcg64Mcg {
        if self.taken < AHEAD {
            self.take_back();
        }
        self.streak = 0;
        &mut self.generator
    }

    #[cold]
    fn take_back(&mut self) {
        self.generator = self.before.clone();
        self.ahead[..self.taken].fill_with(|| Exp1.sample(&mut self.generator));
        self.taken = AHEAD;
    }

    /// The next exponential variate of mean 1, if it is already drawn.
    #[inline(always)]
    pub(crate) fn ready_exponential(&mut self) -> Option<f64> {
        self.ahead.get(self.taken).copied().inspect(|_| self.taken += 1)
    }

    /// An exponential variate with mean 1.
    #[inline(never)]
    pub(super) fn exponential(&mut self) -> f64 {
        if let Some(variate) = self.ready_exponential() {
            return variate;
        } else if self.streak < AHEAD {
            self.streak += 1;
            return Exp1.sample(&mut self.generator);
        }
        self.draw_ahead()
    }

    /// Gives the first of them.
    #[inline(never)]
    fn draw_ahead(&mut self) -> f64 {
        let mut generator = self.generator.clone();
        self.ahead.fill_with(|| Exp1.sample(&mut generator));
        (self.before, self.taken) = (std::mem::replace(&mut self.generator, generator), 1);
        self.ahead[0]
    }

    /// A number in `[0, 1)`.
    #[inline]
    pub(crate) fn uniform(&mut self) -> f64 {
        self.generator().random()
    }
}

/// SplitMix64: a stream in eight bytes, of which there can be one for each of millions of agents.
#[derive(Clone, Copy, Default)]
pub(crate) struct SmallStream(u64);

impl SmallStream {
    pub fn from(mut stream: Stream) -> Self {
        Self(stream.generator().random())
    }

    /// One of many that are unrelated to each other.
    #[inline]
    pub fn child(self, number: u64) -> Self {
        Self(mix(self.0 ^ mix(number)))
    }

    #[inline]
    fn bits(&mut self) -> u64 {
        let before = self.0;
        self.0 = before.wrapping_add(GOLDEN_GAMMA);
        mix(before)
    }

    /// A number in `[0, 1)`.
    #[inline]
    pub fn uniform(&mut self) -> f64 {
        (self.bits() >> 11) as i64 as f64 / (1_u64 << 53) as f64
    }

    #[inline]
    pub fn below(&mut self, count: usize) -> usize {
        ((u128::from(self.bits()) * count as u128) >> 64) as usize
    }

    /// With mean 1.
    #[inline]
    pub fn exponential(&mut self) -> f64 {
        -(1.0 - self.uniform()).ln()
    }
}

const GOLDEN_GAMMA: u64 = 0x9e37_79b9_7f4a_7c15;

/// One step of SplitMix64: a bijection in which each input bit flips half the output bits.
fn mix(key: u64) -> u64 {
    let key = key.wrapping_add(GOLDEN_GAMMA);
    let key = (key ^ (key >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let key = (key ^ (key >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    key ^ (key >> 31)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn drawing_ahead_changes_no_number() {
        let mut stream = Stream::own(3, 0, 0);
        let mut plain = stream.generator.clone();
        for in_a_row in 0..4 * AHEAD {
            for _ in 0..in_a_row {
                assert_eq!(stream.exponential(), Distribution::<f64>::sample(&Exp1, &mut plain));
            }
            assert_eq!(stream.uniform(), plain.random::<f64>());
        }
    }

    #[test]
    fn families_seeds_replications_and_reseeds_all_differ() {
        let mut seen = std::collections::HashSet::new();
        for seed in 0..50 {
            for (replication, reseed) in (0..400).map(|pair| (pair / 20, pair % 20)) {
                assert!(seen.insert(Stream::own(seed, replication, reseed).uniform().to_bits()));
                assert!(seen.insert(Stream::global(seed, replication, reseed).uniform().to_bits()));
            }
        }
    }

    #[test]
    fn neighbouring_seeds_are_independent() {
        const PAIRS: u64 = 20_000;
        let mut cells = [0.0; 100];
        for pair in 0..PAIRS {
            let tenth = |seed| (Stream::own(seed, 0, 0).uniform() * 10.0) as usize;
            cells[tenth(2 * pair) * 10 + tenth(2 * pair + 1)] += 1.0;
        }
        let expected = PAIRS as f64 / 100.0;
        let chi_square: f64 = cells.iter().map(|count: &f64| (count - expected).powi(2) / expected).sum();
        assert!(chi_square < 148.2, "{chi_square} is above the 99.9% point for 99 degrees of freedom");
    }
}
