use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::*;
use crate::testing::load;

/// Stations in a row, each with its mean service time and the cost of a server, fed at rate 1.
fn tandem(stations: &[(f64, u32)]) -> Model {
    let mut text = "Arrive { id: door; duration: 'EXPO(1)' } Leave { id: exit }
        Steering { id: steering; duration: 2100; warmup: 100 }"
        .to_owned();
    let (mut from, mut costs, mut waits) = ("door".to_owned(), Vec::new(), Vec::new());
    for (id, (mean, cost)) in ('a'..).zip(stations) {
        text += &format!(
            " Queue {{ id: {id}Line }} Perform {{ id: {id}; duration: 'EXPO({mean})' }}
            Pipe {{ from: {from}.outlet; to: {id}Line.inlet }} Pipe {{ from: {id}Line.outlet; to: {id}.inlet }}"
        );
        costs.push(format!("{cost} * {id}.capacity"));
        waits.push(format!("FIGURE(\"{id}Line.wait\")"));
        from = id.to_string();
    }
    let (cost, wait) = (costs.join(" + "), waits.join(" + "));
    load(&format!(
        "{text} Pipe {{ from: {from}.outlet; to: exit.inlet }}
        Result {{ id: cost; value: '{cost}' }} Result {{ id: wait; value: '{wait}' }}"
    ))
}

const THREE: [(f64, u32); 3] = [(2.0, 3), (3.5, 5), (5.0, 4)];

fn goal(varied: &[&str], objective: &str, constraints: &[&str]) -> Goal {
    Goal {
        variations: varied.iter().map(|text| text.parse().unwrap()).collect(),
        objective: objective.to_owned(),
        maximizes: false,
        constraints: constraints.iter().map(|text| text.parse().unwrap()).collect(),
        requirements: Vec::new(),
        budget: Goal::BUDGET,
        tolerance: Goal::TOLERANCE,
    }
}

fn staffing(stations: usize, objective: &str, constraints: &[&str]) -> Goal {
    let varied: Vec<String> = ('a'..).take(stations).map(|id| format!("{id}.capacity=1:10:1")).collect();
    goal(&varied.iter().map(String::as_str).collect::<Vec<_>>(), objective, constraints)
}

fn cheapest() -> Goal {
    staffing(3, "cost", &["wait<=1.5"])
}

fn quickest() -> Goal {
    Goal { requirements: vec!["a.capacity + b.capacity + c.capacity <= 17".to_owned()], ..staffing(3, "wait", &[]) }
}

fn optimize_with(model: &Model, goal: Goal, options: &Options) -> Optimized {
    Optimization::new(model, options, goal).unwrap().run(&|_, _| ControlFlow::Continue(())).unwrap()
}

fn optimize(model: &Model, goal: Goal, seed: u64) -> Optimized {
    optimize_with(model, goal, &Options { seed: Some(seed), ..Options::default() })
}

fn best(optimized: &Optimized) -> Vec<f64> {
    optimized.best().iter().flat_map(|best| &best.values).map(crate::Datum::number).collect()
}

/// Results of two Numbers, `x` and `y`, with no entities to slow a test down.
fn formulas(results: &[(&str, &str)]) -> Model {
    let results: String =
        results.iter().map(|(id, value)| format!("Result {{ id: {id}; value: '{value}' }} ")).collect();
    load(&format!("Number {{ id: x; value: 1 }} Number {{ id: y; value: 1 }} Steering {{ duration: 1 }} {results}"))
}

/// By Erlang's formula.
fn exact_wait(mean: f64, servers: f64) -> f64 {
    let loss = (1..=servers as u32).fold(1.0, |loss, count| mean * loss / (f64::from(count) + mean * loss));
    if servers <= mean { f64::INFINITY } else { loss / (1.0 - mean / servers * (1.0 - loss)) * mean / (servers - mean) }
}

#[test]
fn the_cheapest_staffing_that_keeps_the_wait_is_found() {
    let optimized = optimize(&tandem(&THREE), cheapest(), 1);
    assert_eq!((best(&optimized), optimized.ending), (vec![4.0, 5.0, 8.0], Ending::Decided));
    let winner = optimized.best().unwrap();
    assert!(
        winner.is_fresh && winner.objective.mean == 69.0 && winner.figures[0].interval().contains(&1.334),
        "{winner:?}"
    );
    assert_eq!((optimized.overloaded, optimized.candidates.len()), (720, 280));
}

#[test]
#[ignore = "takes minutes"]
fn slow_both_staffing_problems_are_solved_for_95_of_100_seeds() {
    let model = tandem(&THREE);
    for (goal, wanted) in [(cheapest(), [4.0, 5.0, 8.0]), (quickest(), [4.0, 6.0, 7.0])] {
        let results: Vec<Optimized> = (1..=100).map(|seed| optimize(&model, goal.clone(), seed)).collect();
        let found = results.iter().filter(|optimized| best(optimized) == wanted).count();
        println!(
            "{wanted:?} for {found} of 100 seeds, with {} runs on average",
            results.iter().map(|it| it.runs).sum::<u64>() / 100
        );
        assert!(found >= 95);
    }
}

#[test]
#[ignore = "takes a minute"]
fn slow_a_search_of_a_million_staffings_ends_near_the_best() {
    let stations = [(2.0, 3), (3.5, 5), (5.0, 4), (1.5, 6), (4.0, 2), (2.5, 7)];
    let cost =
        |servers: &[f64]| servers.iter().zip(stations).map(|(count, (_, cost))| count * f64::from(cost)).sum::<f64>();
    let wait =
        |servers: &[f64]| servers.iter().zip(stations).map(|(&count, (mean, _))| exact_wait(mean, count)).sum::<f64>();
    let all =
        (0..1_000_000).map(|number| [0, 1, 2, 3, 4, 5].map(|digit| f64::from(number / 10_u32.pow(digit) % 10 + 1)));
    let least = all.filter(|servers| wait(servers) <= 2.5).map(|servers| cost(&servers)).fold(f64::INFINITY, f64::min);
    let optimized = optimize(&tandem(&stations), staffing(6, "cost", &["wait<=2.5"]), 1);
    let found = best(&optimized);
    println!(
        "{found:?} costs {} against {least} and waits {}, after {} runs",
        cost(&found),
        wait(&found),
        optimized.runs
    );
    assert!(optimized.runs <= Goal::BUDGET && cost(&found) <= 1.02 * least && wait(&found) <= 2.5 * 1.01);
}

#[test]
fn a_search_of_a_million_designs_keeps_its_budget_and_follows_a_limit() {
    // On x y = 40000, x + 4 y is least at (400, 100).
    let model = formulas(&[("cost", "x + 4 * y + NORM(0, 5)"), ("output", "x * y + NORM(0, 500)")]);
    let goal = Goal { budget: 6000, ..goal(&["x.value=1:1000:1", "y.value=1:1000:1"], "cost", &["output>=40000"]) };
    let optimized = optimize(&model, goal, 1);
    let [x, y] = best(&optimized)[..] else { panic!("{:?}", optimized.conclusion()) };
    assert!(optimized.runs <= 6000 && x + 4.0 * y <= 816.0 && x * y >= 39_600.0, "{x} {y}");
    assert!(optimized.conclusion().concat().contains("Not every design was tried"));
}

#[test]
fn threads_change_nothing() {
    let goal = Goal {
        budget: 1500,
        ..goal(&["a.capacity=1:60:1", "b.capacity=1:30:1"], "cost", &["aLine.wait<=0.3", "wait<=1"])
    };
    let with = |threads| {
        let options = Options { seed: Some(3), threads: Some(threads), duration: Some(300.0), ..Options::default() };
        format!("{:?}", optimize_with(&tandem(&THREE[..2]), goal.clone(), &options))
    };
    assert_eq!(with(1), with(5));
}

#[test]
fn the_winner_of_equal_designs_is_not_flattered() {
    // Each design has noise of its own around 100, so the search's leader lies well below that.
    let model = formulas(&[("cost", "100 + 10 * Math.sin(1000 * x * RAND())")]);
    let goal = Goal { tolerance: Precision::Absolute(5.0), ..goal(&["x.value=1:60:1"], "cost", &[]) };
    let results: Vec<Optimized> = (1..=10).map(|seed| optimize(&model, goal.clone(), seed)).collect();
    let covered = results.iter().filter(|it| it.best().unwrap().objective.interval().contains(&100.0)).count();
    assert!(covered >= 7, "{covered}");
    assert!(results.iter().all(|it| it.conclusion().concat().contains("cannot be told apart")));
}

#[test]
fn a_constraint_on_a_rare_event_is_not_settled_by_a_lucky_few_runs() {
    let model = formulas(&[("cost", "x"), ("late", "RAND() < 0.4 / x ? 1 : 0")]);
    let goal = Goal { tolerance: Precision::Percent(10.0), ..goal(&["x.value=1,2,3,5,8"], "cost", &["late<=0.1"]) };
    let right = (1..=20).filter(|&seed| best(&optimize(&model, goal.clone(), seed)) == [5.0]).count();
    assert!(right >= 19, "{right}");
}

#[test]
fn no_design_and_too_small_a_budget_are_answers() {
    let model = formulas(&[("gain", "x + NORM(0, 1)"), ("risk", "x + NORM(0, 1)")]);
    let most = |limit: &str, budget| Goal { maximizes: true, budget, ..goal(&["x.value=1:5:1"], "gain", &[limit]) };
    let none = optimize(&model, most("risk<=-3", 5000), 1);
    assert!(
        none.best().is_none()
            && none.conclusion()[0] == "No design meets this."
            && none.conclusion()[1].contains("x.value=1")
    );
    assert_eq!(best(&optimize(&model, most("risk<=3.5", 5000), 1)), [3.0]);
    let short = optimize(&model, most("risk<=3.01", 200), 1);
    assert!(
        short.ending == Ending::BudgetSpent
            && short.runs <= 200
            && short.conclusion().concat().contains("budget ran out")
    );
}

#[test]
fn a_stopped_search_keeps_what_is_known() {
    let study = Optimization::new(
        &formulas(&[("cost", "x + NORM(0, 1)")]),
        &Options::default(),
        goal(&["x.value=1:600:1"], "cost", &[]),
    );
    let has_news = AtomicBool::new(false);
    let watch = |_, news: &str| {
        has_news.fetch_or(news.starts_with("Best so far: cost"), Relaxed);
        if has_news.load(Relaxed) { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    };
    let optimized = study.unwrap().run(&watch).unwrap();
    assert_eq!((optimized.ending, best(&optimized)), (Ending::Interrupted, vec![1.0]));
    assert!(optimized.conclusion()[0].contains("flatter"));
}

#[test]
fn requirements_rule_designs_out_and_faulty_ones_are_refused() {
    let model = formulas(&[("gain", "x * y")]);
    let with = |formula: &str| Goal {
        maximizes: true,
        requirements: vec![formula.to_owned()],
        ..goal(&["x.value=1:9:1", "y.value=1:9:1"], "gain", &[])
    };
    let optimized = optimize(&model, with("x + Math.max(y.value, 0) <= 10"), 1);
    assert_eq!((best(&optimized), optimized.forbidden), (vec![5.0, 5.0], 36));
    assert!(optimize(&model, with("x > 9"), 1).conclusion()[1].contains("rule out every design"));
    for (formula, words) in [
        ("x + y", "neither true nor false"),
        ("x.valeu < 3", "did you mean x.value"),
        ("x <", "x <"),
        ("z < 1", "z"),
        ("gain < 9", "not known before a run"),
    ] {
        let refusal = Optimization::new(&model, &Options::default(), with(formula)).err().unwrap().to_string();
        assert!(refusal.starts_with("in the requirement") && refusal.contains(words), "{refusal}");
    }
}

#[test]
fn failing_designs_are_ruled_out_and_overloaded_ones_count_only_if_all_are() {
    let optimized = optimize(&formulas(&[("cost", "x + EXPO(x)")]), goal(&["x.value=-1,1,9"], "cost", &[]), 1);
    assert!(best(&optimized) == [1.0] && optimized.warnings[0].message.starts_with("with x.value=-1: ruled out"));
    let swamped = optimize(&tandem(&THREE[2..]), goal(&["a.capacity=1,4"], "aLine.wait", &[]), 1);
    assert!(best(&swamped) == [4.0] && swamped.warnings.iter().any(|it| it.message.contains("grows without end")));
    assert!(swamped.conclusion()[1].starts_with("Every design has a line that grows"));
}

#[test]
fn a_leader_that_fails_on_fresh_seeds_leaves_the_field_to_the_next() {
    // Only the fresh batches are long enough to have a replication 19.
    let text = "Number { id: x; value: 1 } Steering { id: steering; duration: 1 }
        Result { id: cost; value: 'x + EXPO(x == 1 && steering.measureReplication == 19 ? -1 : 0.001)' }";
    let optimized = optimize(&load(text), goal(&["x.value=1,2,3"], "cost", &[]), 1);
    assert_eq!((best(&optimized), optimized.ending, optimized.failed), (vec![2.0], Ending::Decided, 1));
}

#[test]
fn an_objective_that_is_mostly_0_still_has_a_tolerance() {
    let model = formulas(&[("accidents", "RAND() < 0.05 * x ? 1 : 0")]);
    let optimized = optimize(&model, goal(&["x.value=1,9"], "accidents", &[]), 1);
    assert!(best(&optimized) == [1.0] && optimized.tolerance > 0.0, "{optimized:?}");
}

#[test]
fn a_limit_that_is_plainly_missed_is_settled_at_once() {
    let model = formulas(&[("cost", "x"), ("wait", "NORM(0.5, 0.1)")]);
    let optimized = optimize(&model, goal(&["x.value=1,2"], "cost", &["wait<=0.0001"]), 1);
    assert!(optimized.conclusion()[0] == "No design meets this." && optimized.runs < 200, "{}", optimized.runs);
}

#[test]
fn a_design_that_looked_better_than_the_best_is_not_called_worse_without_fresh_runs() {
    let optimized = optimize(
        &formulas(&[("cost", "NORM(9, 3)")]),
        Goal { budget: 100, ..goal(&["x.value=1:12:1"], "cost", &[]) },
        1,
    );
    let best = optimized.best().unwrap().objective.mean;
    let mut screened = optimized.candidates.iter().filter(|it| !it.is_fresh).peekable();
    assert!(
        screened.peek().is_some()
            && screened.all(|it| (it.standing == super::Standing::Worse) == (it.objective.mean > best))
    );
}
