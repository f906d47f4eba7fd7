use std::cell::RefCell;
use std::hint::cold_path;

use crate::engine::Sim;
use crate::results::overview::Settings;

/// A block's part in the overview. It is empty, and costs one comparison, unless the run's options ask for one.
#[derive(Clone)]
pub(crate) struct Gauge<T>(Option<Box<RefCell<T>>>);

impl<T> Gauge<T> {
    pub fn new(settings: Option<Settings>, new: fn(Settings, f64) -> T) -> Self {
        Self(settings.map(|settings| Box::new(RefCell::new(new(settings, 0.0)))))
    }

    /// `new` is also given the warm-up.
    pub fn reset(&self, sim: &Sim, new: fn(Settings, f64) -> T) {
        if let (Some(gauge), Some(settings)) = (&self.0, sim.options.overview) {
            gauge.replace(new(settings, sim.plan.get().cut.time));
        }
    }

    #[inline(always)]
    pub fn with<R: Default>(&self, access: impl FnOnce(&mut T) -> R) -> R {
        let Some(gauge) = &self.0 else { return R::default() };
        cold_path();
        access(&mut gauge.borrow_mut())
    }
}
