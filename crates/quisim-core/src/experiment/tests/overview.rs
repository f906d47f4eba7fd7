use super::*;
use crate::results::overview::{Figure, Overview, Settings};
use crate::results::warmup::Warmup;

fn overview_of(blocks: &str, chains: &[&str], (warmup, served_within): (f64, f64)) -> Overview {
    let options = Options {
        overview: Some(Settings { served_within }),
        warmup: Some(Warmup::Time(warmup)),
        ..Options::default()
    };
    let outcome = load(&format!("{blocks}\n{}", pipes(chains))).run(&options).unwrap();
    outcome.editions[0].overview.clone().unwrap()
}

/// The exact value is within twice the half-width, which itself is narrow enough to mean something.
fn assert_covers(overview: &Overview, id: &str, figure: Figure, exact: f64) {
    let reading = overview.blocks.iter().find(|block| block.id == id).unwrap().reading(figure).unwrap();
    let error = (reading.mean - exact).abs();
    let half_width = if reading.replications == 1 { 0.0 } else { reading.half_width };
    assert!(error <= 2.0 * half_width + 1e-12 && half_width <= 0.08 * exact, "{id}: {reading:?}, not {exact}");
}

fn exponential(mean: f64, input: &str) -> String {
    let id = input.replace('.', "_");
    format!("RandomExponential {{ id: {id}; mean: {mean} }} Wire {{ from: {id}.measureRandomVariate; to: {input} }}\n")
}

#[test]
fn a_line_with_impatient_customers_matches_erlang_a() {
    let (arrivals, servers, abandonment) = (2.0, 2, 0.5);
    let mut weights = vec![1.0];
    for inside in 1..100_usize {
        let departures = inside.min(servers) as f64 + abandonment * inside.saturating_sub(servers) as f64;
        weights.push(weights[inside - 1] * arrivals / departures);
    }
    let expected = |of: &dyn Fn(usize) -> usize| {
        weights.iter().enumerate().map(|(inside, weight)| of(inside) as f64 * weight).sum::<f64>()
            / weights.iter().sum::<f64>()
    };
    let (length, busy) = (expected(&|inside| inside.saturating_sub(servers)), expected(&|inside| inside.min(servers)));

    let blocks = "Arrive { id: door } Queue { id: line } Perform { id: agents; capacity: 2 } Leave { id: served }
                  Leave { id: lost } Steering { duration: 2000; replications: 20; seed: 1 }"
        .to_owned()
        + &exponential(0.5, "door.parameterDuration")
        + &exponential(1.0, "agents.parameterDuration")
        + &exponential(2.0, "line.parameterRenegeDuration");
    let settings = (50.0, 0.0);
    let overview = overview_of(&blocks, &["door > line > agents > served", "line.outRenege > lost"], settings);
    assert_covers(&overview, "line", Figure::Length, length);
    assert_covers(&overview, "line", Figure::Wait, length / arrivals);
    assert_covers(&overview, "line", Figure::GaveUp, abandonment * length / arrivals);
    assert_covers(&overview, "line", Figure::ServedWithin, expected(&|inside| usize::from(inside < servers)));
    assert_covers(&overview, "agents", Figure::Working, busy / 2.0);
    assert_covers(&overview, "served", Figure::Throughput, busy);
}

#[test]
fn two_machines_without_a_buffer_match_their_markov_chain() {
    // The first has rate 1 and the second 1/2. Second idle, both working and first blocked weigh 1, 2 and 4.
    let blocks = "Provide { id: parts } Perform { id: saw } Perform { id: drill } Leave { id: exit }
                  Steering { duration: 3000; replications: 20; seed: 1 }"
        .to_owned()
        + &exponential(1.0, "saw.parameterDuration")
        + &exponential(2.0, "drill.parameterDuration");
    let overview = overview_of(&blocks, &["parts > saw > drill > exit"], (0.0, 0.0));
    assert_covers(&overview, "saw", Figure::Working, 3.0 / 7.0);
    assert_covers(&overview, "saw", Figure::Blocked, 4.0 / 7.0);
    assert_covers(&overview, "drill", Figure::Idle, 1.0 / 7.0);
    assert_covers(&overview, "exit", Figure::Throughput, 3.0 / 7.0);
    assert_eq!(overview.bottleneck().unwrap().id, "drill");
}

#[test]
fn shares_allow_for_a_changing_capacity() {
    // One job from 0 to 25 but for a stop from 10 to 20. There are 2 places before the stop, and 1 after it until 40.
    let blocks = "Arrive { id: door } Perform { id: machine; duration: 15; haltExcess: true } Leave { id: exit }
                  Arrive { id: clock; duration: 10; beginAtZero: false } Steering { duration: 40 }
                  Function { id: shift; code: 'M[0] = [2, 0, 1, 1][P[0]]' }
                  Wire { from: clock.measureNumPassed; to: shift.parameters[0] }
                  Wire { from: shift.measures[0]; to: machine.parameterCapacity }";
    let overview = overview_of(blocks, &["door > machine > exit", "clock > exit"], (0.0, 0.0));
    for (figure, exact) in [(Figure::Working, 0.3), (Figure::Halted, 0.2), (Figure::Idle, 0.5), (Figure::Load, 0.625)] {
        assert_covers(&overview, "machine", figure, exact);
    }
}

#[test]
fn the_warm_up_is_left_out() {
    // Services start at 0, 13, 26, 39 and 52, after waits of 0, 3, 6, 9 and 12.
    let blocks = "Arrive { id: door; duration: 10 } Queue { id: line } Perform { id: teller; duration: 13 }
                  Leave { id: exit } Steering { duration: 60 }";
    let overview = overview_of(blocks, &["door > line > teller > exit"], (25.0, 9.0));
    assert_covers(&overview, "line", Figure::Wait, 9.0);
    assert_covers(&overview, "line", Figure::Wait90, 11.4);
    assert_covers(&overview, "line", Figure::ServedWithin, 2.0 / 3.0);
    assert_covers(&overview, "line", Figure::Length, 32.0 / 35.0);
}

#[test]
fn entities_have_the_colours_of_their_groups() {
    let model = load(
        "Steering { duration: 3.5; groupBy: 'type' } Arrive { id: door; duration: 1 } Leave { id: exit }
        Assign { id: sort; code: 'if (entity.number < 4) entity.type = [\"x\", \"y\", 5][entity.number - 1]' }
        Pipe { from: door.outlet; to: sort.inlet } Pipe { from: sort.outlet; to: exit.inlet }",
    );
    let options = Options { overview: Some(Settings::default()), ..Options::default() };
    let mut experiment = Experiment::new(&model, &options);
    experiment.sim.set_detail(Detail::Moves);
    experiment.run_to_end(&mut |_| ControlFlow::Continue(()));
    let gone = experiment.sim.take_journal().into_iter().filter_map(|(_, happening)| match happening {
        Happening::Left { entity, .. } => Some(entity.group),
        _ => None,
    });
    assert_eq!(gone.collect::<Vec<_>>(), [Some(0), Some(1), Some(5), None]);
    let overview = experiment.overview().unwrap();
    let groups = overview.blocks[0].groups.iter().map(|group| format!("{} {}", group.class, group.colour));
    assert_eq!(groups.collect::<Vec<_>>(), ["5 5", "x 0", "y 1"]);
}
