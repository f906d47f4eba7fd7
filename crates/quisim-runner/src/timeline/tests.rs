use std::ops::ControlFlow;

use quisim_core::host::stack::with_large_stack;
use quisim_core::io::table::CsvStyle;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;

use super::*;
use crate::delta::{Received, Sent};

fn go_on(_: &Experiment) -> ControlFlow<()> {
    ControlFlow::Continue(())
}

fn tables(outcome: &quisim_core::Outcome) -> String {
    let overviews = outcome.editions.iter().filter_map(|edition| Some(edition.overview.as_ref()?.table()));
    overviews.chain(outcome.tables()).map(|table| table.csv(CsvStyle::Comma)).collect()
}

/// All that can be seen of it.
fn state(timeline: &Timeline) -> String {
    let (experiment, outcome) = (timeline.experiment(), timeline.experiment().outcome());
    let held: Vec<_> =
        (0..timeline.model().diagram().blocks.len()).map(|block| experiment.entities(block, 99)).collect();
    let measures: Vec<_> =
        outcome.editions.iter().flat_map(|edition| &edition.blocks).map(|block| &block.measures).collect();
    format!("{:?}\n{:?}\n{held:?}\n{measures:?}\n{}", timeline.moment(), experiment.scheduled(99), tables(&outcome))
}

fn options() -> Options {
    let mut options = Timeline::options(7);
    (options.overview, options.threads) = (Some(Default::default()), Some(2));
    options
}

fn with_timeline(text: &str, test: impl FnOnce(&mut Timeline) + Send) {
    let model = Model::load(text).unwrap();
    with_large_stack(|| test(&mut Timeline::new(&model, &options())));
}

#[test]
fn stepping_animating_and_running_agree_for_every_example() {
    for example in quisim_examples::ALL {
        let (model, mut options) = (Model::load(example.text).unwrap(), options());
        with_large_stack(|| {
            let mut pilot = Timeline::new(&model, &options);
            (0..60).for_each(|_| pilot.step());
            let duration = pilot.clock().max(1.0);
            (options.duration, options.replications, options.editions) = (Some(duration), Some(3), Some(2));
            let [mut stepped, mut animated, mut run] = [(); 3].map(|()| Timeline::new(&model, &options));
            while !stepped.is_at_end() {
                stepped.step();
            }
            while !animated.is_at_end() {
                animated.pass_time(duration / 17.0, |_| Some(Detail::Moves));
            }
            run.run_to_end(&mut go_on);
            assert_eq!(run.experiment().state(), State::Finished, "{}", example.name);
            assert_eq!(state(&stepped), state(&run), "{}", example.name);
            assert_eq!(state(&animated), state(&run), "{}", example.name);
            assert_eq!(tables(&model.run(&options).unwrap()), tables(&run.experiment().outcome()), "{}", example.name);
        });
    }
}

const KNOB: usize = 0;
const LINE: usize = 3;
const SERVER: usize = 4;

/// `function` are the attributes of the Function that gives the service time.
fn bank(function: &str, steering: &str) -> String {
    format!(
        "NumberInput {{ id: knob; initValue: 10; lower: 5; upper: 20 }} RandomExponential {{ id: gap }}
        Arrive {{ id: door }} Queue {{ id: line }} Perform {{ id: server }} Leave {{ id: exit }}
        Function {{ id: work; numParameters: 0; {function} }}
        Report {{ id: waits; clearBetweenReplications: false }} Statistics {{ id: wait }} Steering {{ {steering} }}
        Pipe {{ from: door.outlet; to: line.inlet }} Pipe {{ from: line.outlet; to: server.inlet }}
        Pipe {{ from: server.outlet; to: exit.inlet }}
        Wire {{ from: knob.measureValue; to: gap.parameterMean }}
        Wire {{ from: gap.measureRandomVariate; to: door.parameterDuration }}
        Wire {{ from: work.measures[0]; to: server.parameterDuration }}
        Wire {{ from: line.measureWait; to: waits.parameters[0] }}
        Wire {{ from: line.measureWait; to: wait.parameters[0] }}"
    )
}

const PLAIN: &str = "code: 'M[0] = 9'";
const SHORT: &str = "duration: 70; replications: 3; editions: 2";

/// Without state; with state that each run resets; that carries over; and both again where it cannot be copied.
const FUNCTIONS: [&str; 7] = [
    PLAIN,
    "init: 'n = 0'; code: 'n++; M[0] = 4 + n % 7 + Math.random()'",
    "context: 'var n = 0'; code: 'n++; M[0] = 4 + n % 7'",
    "init: 'seen = new Set()'; code: 'seen.add(seen.size); M[0] = 4 + seen.size % 7'",
    "context: 'const seen = new Set()'; code: 'seen.add(seen.size); M[0] = 4 + seen.size % 7'",
    "init: 'seen = new (class { n = 0 })()'; code: 'M[0] = 4 + ++seen.n % 7'",
    "context: 'class Count { n = 0 }; const seen = new Count()'; code: 'M[0] = 4 + ++seen.n % 7'",
];

#[test]
fn n_steps_forward_and_k_back_are_n_minus_k_forward() {
    for (function, has_edits) in FUNCTIONS.into_iter().flat_map(|function| [(function, false), (function, true)]) {
        with_timeline(&bank(function, SHORT), |timeline| {
            let mut seen = Vec::new();
            while !timeline.is_at_end() {
                timeline.step();
                if has_edits && seen.len() % 23 == 5 && timeline.experiment().state() == State::Running {
                    timeline.edit(KNOB, seen.len() as f64 / 3.0);
                }
                seen.push(state(timeline));
            }
            assert_eq!(timeline.experiment().snapshot().is_none(), function.contains("class"));
            let (mut random, mut here) = (Pcg64::seed_from_u64(1), seen.len() - 1);
            for _ in 0..6 {
                let target = random.random_range(here.saturating_sub(25)..(here + 8).min(seen.len()));
                (target..here).for_each(|_| timeline.step_back(&mut go_on));
                (here..target).for_each(|_| timeline.step());
                here = target;
                assert_eq!(state(timeline), seen[here], "{function}, edits: {has_edits}, step {here}");
            }
            timeline.go_to(Moment::after((0, 0), 0), &mut go_on);
            timeline.run_to_end(&mut go_on);
            for earlier in seen.iter().rev().take(4) {
                assert_eq!(&state(timeline), earlier, "{function}, edits: {has_edits}");
                timeline.step_back(&mut go_on);
            }
        });
    }
}

#[test]
fn an_edit_stays_in_bounds_and_replaces_the_future() {
    with_timeline(&bank(PLAIN, SHORT), |timeline| {
        let knob = |timeline: &Timeline| timeline.experiment().measure(KNOB, 0).number();
        (0..4).for_each(|_| timeline.step());
        timeline.edit(KNOB, 99.0);
        assert_eq!(knob(timeline), 20.0);
        timeline.step_back(&mut go_on);
        assert_eq!(knob(timeline), 10.0);
        timeline.edit(KNOB, 6.0);
        timeline.run_to_end(&mut go_on);
        assert_eq!(knob(timeline), 6.0);
    });
}

#[test]
fn any_time_of_any_replication_can_be_revisited() {
    let text = bank(FUNCTIONS[1], "duration: 4000; replications: 4");
    with_timeline(&text, |timeline| {
        timeline.run_to_end(&mut go_on);
        for (replication, time) in [(3, 3000.5), (3, 12.0), (1, 3999.0), (1, 500.0), (1, 2500.0), (2, 0.0)] {
            if timeline.moment().unwrap().run != (0, replication) {
                timeline.go_to(Moment::after((0, replication), 0), &mut go_on);
            }
            timeline.go_to_time(time, &mut go_on);
            let mut straight = Timeline::new(timeline.model(), &options());
            straight.experiment.run_up_to((0, replication), &mut go_on);
            straight.experiment.advance(u64::MAX, time);
            assert_eq!((timeline.clock(), state(timeline)), (time, state(&straight)));
        }
    });
}

#[test]
fn breakpoints_pause_a_run_at_full_speed_and_an_animation_alike() {
    let long_line = Breakpoint::Measure { block: LINE, port: 0, comparison: Comparison::Above, limit: 3.0 };
    for breakpoint in [Breakpoint::Time(123.5), Breakpoint::Entry(SERVER), long_line] {
        with_timeline(&bank(PLAIN, "duration: 1000; replications: 3"), |run| {
            let mut animated = Timeline::new(run.model(), &options());
            for timeline in [&mut *run, &mut animated] {
                timeline.set_breakpoints(&[breakpoint]);
            }
            for turn in 0..3 {
                assert_eq!(run.run_to_end(&mut go_on), Some(breakpoint));
                while animated.pass_time(7.0, |_| Some(Detail::All)).is_none() {}
                assert_eq!((run.clock(), state(run)), (animated.clock(), state(&animated)));
                match breakpoint {
                    Breakpoint::Time(time) => assert_eq!((run.clock(), run.moment().unwrap().run), (time, (0, turn))),
                    Breakpoint::Entry(_) => assert_eq!(run.experiment().entities(SERVER, 1)[0].tag.number, turn + 1),
                    Breakpoint::Measure { .. } => assert_eq!(run.experiment().holding(LINE, 0).count, 4),
                }
            }
        });
    }
}

#[test]
fn a_level_pauses_the_run_at_a_step_that_can_be_taken_back() {
    let text =
        "Stock { id: tank } Flow { id: pump; rate: 'DELAYP(2, 1.5)' } Pipe { from: pump.outlet; to: tank.inlet }";
    with_timeline(text, |timeline| {
        let full = Breakpoint::Measure { block: 0, port: 0, comparison: Comparison::Above, limit: 4.0 };
        timeline.set_breakpoints(&[full]);
        assert_eq!(timeline.run_to_end(&mut go_on), Some(full));
        assert_eq!((timeline.clock(), timeline.experiment().measure(0, 0).number()), (4.0, 5.0));
        timeline.step_back(&mut go_on);
        assert_eq!((timeline.clock(), timeline.experiment().measure(0, 0).number()), (3.0, 3.0));
    });
}

#[test]
fn an_error_pauses_at_its_event_and_can_be_stepped_back_from() {
    let failing = "init: 'n = 0'; code: 'if (++n == 5) throw new Error(\"five\"); M[0] = 3'";
    with_timeline(&bank(failing, "duration: 1000; replications: 3"), |timeline| {
        timeline.run_to_end(&mut go_on);
        let (failure, failed_at) = (timeline.experiment().failure().unwrap(), timeline.moment().unwrap());
        assert_eq!(timeline.model().diagram().blocks[failure.block].id, "work");
        assert!(matches!(timeline.last_step()[0].1, Happening::Event(_)));
        timeline.step_back(&mut go_on);
        assert_eq!(timeline.moment(), Some(Moment::after((0, 0), failed_at.events - 1)));
        timeline.step();
        assert_eq!(timeline.experiment().failure(), Some(failure));
    });
}

#[test]
fn a_journey_reaches_back_to_the_creation_and_follows_the_clock() {
    with_timeline(&bank(PLAIN, "duration: 9000"), |timeline| {
        let times = |timeline: &Timeline| timeline.journey().unwrap().1.map(|leg| leg.0).collect::<Vec<_>>();
        timeline.go_to_time(4000.0, &mut go_on);
        let (entity, before) = (timeline.experiment().entities(SERVER, 1).remove(0), state(timeline));
        timeline.follow(entity.tag.number, entity.created, &mut go_on);
        assert_eq!((timeline.clock(), state(timeline)), (4000.0, before));
        let so_far = times(timeline);
        assert_eq!((so_far.len(), so_far[0], so_far[1]), (3, entity.created, entity.created));
        timeline.run_to_end(&mut go_on);
        assert_eq!(times(timeline)[3..], [so_far[2] + 9.0; 2]);
        timeline.go_to_time(4000.0, &mut go_on);
        assert_eq!(times(timeline), so_far);
    });
}

#[test]
fn the_way_to_a_time_goes_on_from_an_earlier_run() {
    with_timeline(&bank(PLAIN, "duration: 3000; replications: 3"), |timeline| {
        timeline.go_to(Moment::after((0, 2), 0), &mut go_on);
        timeline.go_to_time(500.0, &mut go_on);
        let there = (timeline.moment(), state(timeline));
        timeline.go_to(Moment::after((0, 0), 400), &mut go_on);
        timeline.go_to_time_in((0, 2), 500.0, &mut go_on);
        assert_eq!((timeline.moment(), state(timeline)), there);
    });
}

#[test]
fn the_windows_copy_of_the_results_follows_both_ways() {
    with_timeline(&bank(PLAIN, "duration: 3000; replications: 2; editions: 3"), |timeline| {
        let (mut sent, mut received) = (Sent::default(), Received::default());
        for (run, events) in [((0, 1), 500), ((2, 0), 30), ((1, 1), 550), ((1, 1), 560), ((0, 0), 3), ((2, 1), 100)] {
            timeline.go_to(Moment::after(run, events), &mut go_on);
            timeline.edit(KNOB, 5.0 + (events % 7) as f64);
            let bytes = postcard::to_stdvec(&sent.catch_up(timeline.experiment())).unwrap();
            received.apply(postcard::from_bytes(&bytes).unwrap());
            assert_eq!(tables(received.outcome.as_ref().unwrap()), tables(&timeline.experiment().outcome()));
        }
    });
}
