use super::Estimator::*;
use super::*;

/// Starts at 0, then has a value at 0, 10, ..., 110.
fn digits() -> Trace {
    let values = [3.0, 1.0, 4.0, 1.0, 5.0, 9.0, 2.0, 6.0, 5.0, 3.0, 5.0, 8.0];
    let observations = (0..).zip(values).map(|(i, value)| Record::observation(f64::from(i * 10), value));
    [Record::level(0.0, 0.0)].into_iter().chain(observations).collect()
}

fn values(batching: Batching, trace: &Trace, duration: f64, end: f64) -> Vec<f64> {
    batching.replay(trace, duration, end).unwrap().iter().map(|batch| batch.value).collect()
}

fn of_digits(batching: Batching) -> Vec<f64> {
    values(batching, &digits(), 120.0, 120.0)
}

#[test]
fn batches_are_half_open() {
    let thirds = |estimator| of_digits(Batching { count: 3, ..Batching::whole(estimator) });
    assert_eq!(thirds(Mean), [2.25, 5.5, 5.25]);
    assert_eq!(thirds(TimeMean), [2.25, 5.5, 5.25]);
    assert_eq!(thirds(Increase), [1.0, 5.0, 2.0]);
    assert_eq!(thirds(Quantile(0.5)), [2.0, 5.5, 5.0]);
    assert_eq!(thirds(Quantile(0.0)), [1.0, 2.0, 3.0]);
    assert_eq!(thirds(TimeQuantile(0.5)), [1.0, 5.0, 5.0]);
    assert_eq!(thirds(TimeQuantile(1.0)), [4.0, 9.0, 8.0]);
}

#[test]
fn a_level_holds_across_the_warm_up() {
    let after = |warmup, estimator| of_digits(Batching { warmup, ..Batching::whole(estimator) });
    assert_eq!(after(30.0, Mean), [44.0 / 9.0]);
    assert_eq!(after(25.0, TimeMean), [460.0 / 95.0]);
    assert_eq!(after(25.0, Increase), [4.0]);
    assert!(after(120.0, TimeMean).is_empty());
    assert!(after(500.0, Mean).is_empty());
}

#[test]
fn an_incomplete_batch_counts_only_alone() {
    let wide = |width| of_digits(Batching { width: Some(width), count: 7, ..Batching::whole(Quantile(1.0)) });
    assert_eq!(wide(50.0), [5.0, 9.0]);
    assert_eq!(wide(500.0), [9.0]);
    let stopped_early = values(Batching { count: 4, ..Batching::whole(Quantile(1.0)) }, &digits(), 200.0, 120.0);
    assert_eq!(stopped_early, [5.0, 9.0]);
}

#[test]
fn rounding_loses_no_batch_and_adds_none() {
    let level: Trace = [Record::level(0.0, 1.0)].into_iter().collect();
    for count in 1..200 {
        let tenths = Batching { width: Some(0.1), ..Batching::whole(TimeMean) };
        assert_eq!(values(tenths, &level, count as f64 / 10.0, count as f64 / 10.0).len(), count);
        assert_eq!(values(Batching { count, warmup: 0.3, ..Batching::whole(TimeMean) }, &level, 1.0, 1.0).len(), count);
    }
}

#[test]
fn widths_can_count_observations() {
    let counted = Batching { by_time: false, ..Batching::whole(Mean) };
    assert_eq!(of_digits(Batching { warmup: 2.0, width: Some(5.0), count: 3, ..counted }), [4.2, 5.4]);
    assert_eq!(of_digits(Batching { count: 5, ..counted }), [2.0, 2.5, 7.0, 4.0, 4.0]);
    assert_eq!(of_digits(Batching { count: 50, ..counted }).len(), 12);
    assert_eq!(of_digits(Batching { warmup: 10.0, estimator: TimeMean, ..counted }), [6.5]);
    assert!(of_digits(Batching { warmup: 12.0, ..counted }).is_empty());
}

#[test]
fn an_endless_run_is_divided_in_hindsight() {
    assert_eq!(
        values(Batching { count: 3, ..Batching::whole(Mean) }, &digits(), f64::INFINITY, 120.0),
        [2.25, 5.5, 5.25]
    );
    assert_eq!(values(Batching::whole(Increase), &digits(), f64::INFINITY, 120.0), [8.0]);
}

#[test]
fn a_starting_level_is_an_observation_only_if_there_is_no_other() {
    let alone: Trace = [Record::level(0.0, 2.0), Record::level(0.0, 7.0)].into_iter().collect();
    assert_eq!(values(Batching { count: 3, ..Batching::whole(Mean) }, &alone, 9.0, 9.0), [7.0]);
    assert!(values(Batching::whole(TimeMean), &alone, 0.0, 0.0).is_empty());
    assert_eq!(values(Batching::whole(Increase), &alone, 0.0, 0.0), [0.0]);
    assert_eq!(of_digits(Batching::whole(Quantile(0.0))), [1.0]);
}

#[test]
fn a_pause_has_no_weight_and_adds_nothing() {
    let (level, observation) = (Record::level, Record::observation);
    let records =
        [level(0.0, 0.0), observation(1.0, 2.0), level(2.0, f64::NAN), level(8.0, 10.0), observation(9.0, 12.0)];
    let trace: Trace = records.into_iter().collect();
    assert_eq!(values(Batching::whole(TimeMean), &trace, 10.0, 10.0), [6.0]);
    assert_eq!(values(Batching { count: 5, ..Batching::whole(Increase) }, &trace, 10.0, 10.0), [2.0, 2.0]);
}

#[test]
fn values_near_a_billion_keep_their_small_spread() {
    let mut batcher = Batcher::new(&Batching::whole(TimeMean), 400_000.0);
    (0..400_000).for_each(|i| batcher.observe(f64::from(i), 1e9 + f64::from(i % 2) / 1024.0));
    assert_eq!(batcher.provisional(400_000.0)[0].value, 1e9 + 0.5 / 1024.0);
}

#[test]
fn too_many_batches_are_refused_at_once() {
    let fine = Batching { width: Some(1e-9), ..Batching::whole(Mean) };
    assert_eq!(fine.replay(&digits(), 120.0, 120.0), Err(Overflow::Batches));
}
