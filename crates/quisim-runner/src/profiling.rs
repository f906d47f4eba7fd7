//! Watches a model run from a second thread, and tells where the time has gone.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use quisim_core::Model;
use quisim_core::model::profile::{Cost, Profile};
use web_time::Instant;

const BETWEEN_SAMPLES: Duration = Duration::from_millis(2);
/// After a shorter run nobody wonders.
const SLOW: Duration = Duration::from_secs(3);
const MOST_NAMED: usize = 3;
const LEAST_SHARE_NAMED: f64 = 0.05;

pub struct Timing {
    pub elapsed: Duration,
    pub costs: Vec<Cost>,
}

/// Without a second thread it has no shares to tell.
pub fn profiled<T>(model: &Model, run: impl FnOnce() -> T) -> (T, Timing) {
    let (began, mut profile) = (Instant::now(), Profile::default());
    let outcome = std::thread::scope(|scope| {
        let (_while_running, end) = mpsc::channel::<()>();
        let profile = &mut profile;
        let _ = std::thread::Builder::new().stack_size(1 << 17).spawn_scoped(scope, move || {
            while end.recv_timeout(BETWEEN_SAMPLES) == Err(RecvTimeoutError::Timeout) {
                profile.sample(model);
            }
        });
        run()
    });
    (outcome, Timing { elapsed: began.elapsed(), costs: profile.costs(model) })
}

impl Timing {
    /// Nothing unless the run was slow.
    pub fn remarks(&self, model: &Model) -> Vec<String> {
        let costly =
            self.costs.iter().take(MOST_NAMED).filter(|cost| cost.share >= LEAST_SHARE_NAMED && self.elapsed >= SLOW);
        let name = |cost: &Cost| model.diagram().title(cost.block);
        let shares = Vec::from_iter(costly.clone().map(|cost| format!("{} {:.0}%", name(cost), 100.0 * cost.share)));
        let whole = format!(
            "The run took {:.0} seconds. The costliest blocks: {}.",
            self.elapsed.as_secs_f64(),
            shares.join(", ")
        );
        let slow_code = costly.filter_map(|cost| {
            Some(format!(
                "The code of {} runs on the slow JavaScript engine, because of {}.",
                name(cost),
                cost.obstacle.as_ref()?
            ))
        });
        (!shares.is_empty()).then_some(whole).into_iter().chain(slow_code).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_slow_run_gets_remarks_and_they_quote_the_code() {
        let model = Model::load("Number { id: n }\nFunction { id: price; code: 'M[0] = P[0].toFixed(2)' }").unwrap();
        let ((), mut timing) = profiled(&model, || ());
        timing.costs[0].share = 0.8;
        timing.elapsed = SLOW / 2;
        assert!(timing.remarks(&model).is_empty());
        timing.elapsed = 2 * SLOW;
        assert_eq!(
            timing.remarks(&model),
            [
                "The run took 6 seconds. The costliest blocks: price 80%.",
                "The code of price runs on the slow JavaScript engine, because of `P[0].toFixed(2)`."
            ]
        );
    }
}
