//! All that code can reach outside itself.

use crate::value::Pool;

pub(crate) trait Host {
    /// `Math.random()`.
    fn random(&self) -> f64;

    /// Holds the texts and lists that go in and out.
    fn pool(&self) -> &Pool;
}
