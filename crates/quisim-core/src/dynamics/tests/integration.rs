//! Integration against closed forms, and what closed systems conserve.

use std::fmt::Write;

use super::*;
use crate::experiment::{Experiment, State};
use crate::math::random::Stream;

/// Each has the block `x`, with the exact value of its first measure at time 2.
fn problems() -> [(String, f64); 5] {
    let (e, filled) = (2f64.exp(), pipes("f > x"));
    let logistic = "Stock { id: x; init: 0.1 } Flow { id: f; rate: 'LEVEL(\"x\") * (1 - LEVEL(\"x\"))' }";
    let spring = "Stock { id: x } Stock { id: v; init: 1 } Flow { id: f } Flow { id: g; rate: 'AUX(\"force\")' }
        Function { id: force; code: 'M[0] = -P[0]' } Number { id: shown }
        Wire { from: x.measureLevel; to: shown.parameterValue } Wire { from: shown.measureValue; to: force.parameters[0] }
        Wire { from: v.measureLevel; to: f.parameterRate }";
    let goal = "Function { id: x; numParameters: 0; code: 'M[0] = SMOOTH(AUX(\"twice\"), 1, 1)' }
        Function { id: twice; numParameters: 0; code: 'M[0] = 2 * VAR(\"x\")' }";
    let mixing =
        "Stock { id: s; init: 1 } Flow { id: f; rate: 1; components: ['a']; shares: [1] } Flow { id: g; rate: 1 }
        Function { id: x; numParameters: 0; code: 'M[0] = FRACTION(\"s\", \"a\")' }";
    [
        (format!("{logistic}{filled}"), e / (9.0 + e)),
        (format!("{spring}{filled}{}", pipes("g > v")), 2f64.sin()),
        ("Function { id: x; numParameters: 0; code: 'M[0] = DELAY3(1, 1.5, 0)' }".to_owned(), 1.0 - 13.0 / e / e),
        (goal.to_owned(), e),
        (format!("{mixing}{}", pipes("f > s > g")), 1.0 - 1.0 / e),
    ]
}

fn check_order(integration: &str, dt: f64, order: f64) {
    for (blocks, exact) in problems() {
        let [coarse, fine] = [dt, dt / 2.0].map(|dt| {
            let text = format!("Steering {{ duration: 2; dt: {dt}; integration: '{integration}' }} {blocks}");
            (measure(&run(&text), "x", 0) - exact).abs()
        });
        assert!(((coarse / fine).log2() - order).abs() < 0.15, "errors {coarse} and {fine} in {blocks}");
    }
}

#[test]
fn euler_converges_at_first_order() {
    check_order("euler", 0.02, 1.0);
}

#[test]
fn rk4_converges_at_fourth_order() {
    check_order("rk4", 0.05, 4.0);
}

/// Up to six Stocks with tight bounds, and Flows between them alone.
fn closed_system(seed: u64) -> (String, usize) {
    let mut stream = Stream::own(seed, 0, 0);
    let mut below = |count: usize| (stream.uniform() * count as f64) as usize;
    let (stocks, integration) = (2 + below(5), ["euler", "rk4"][below(2)]);
    let mut text = String::new();
    for stock in 0..stocks {
        let (upper, share) = (below(4) * 3, below(2));
        let init = [0, upper, upper / 3][below(3)];
        let _ = writeln!(
            text,
            "Stock {{ id: s{stock}; init: {init}; lower: 0; upper: {upper}; components: ['a']; shares: [{share}] }}"
        );
    }
    for flow in 0..2 + below(9) {
        let (from, to, size) = (below(stocks), below(stocks), 1 + below(9));
        let rate = match below(7) {
            0 => format!("{size}"),
            1 => format!("{size} * SIN(TIME * 1.7 + {flow})"),
            2 => format!("LEVEL(\"s{from}\") * {size} / 3"),
            3 => format!("{size} * PULSETRAIN(0.13, 0.4, 1.1, 9)"),
            4 => format!("EVENTFLOW(\"door\", UNIF(-2, {size}))"),
            5 if flow > 0 => "FLOW(\"f0\") / 4 + 1".to_owned(),
            _ => format!("NORM(0, {size})"),
        };
        let _ =
            writeln!(text, "Flow {{ id: f{flow}; rate: '{rate}' }} {}", pipes(&format!("s{from} > f{flow} > s{to}")));
    }
    let _ = writeln!(text, "Arrive {{ id: door; duration: 0.77 }} Leave {{ id: exit }} {}", pipes("door > exit"));
    (text + &format!("Steering {{ duration: 6; dt: 0.3; integration: '{integration}'; seed: {seed} }}"), stocks)
}

#[test]
fn closed_systems_keep_their_total_and_their_bounds() {
    let mut steps_at_a_bound = 0;
    for seed in 1..=150 {
        let (text, stocks) = closed_system(seed);
        let model = load(&text);
        let mut experiment = Experiment::new(&model, &Options::default());
        let mut first_total = None;
        while experiment.state() != State::Finished {
            experiment.step();
            assert_eq!(experiment.failure(), None, "{text}");
            let levels = (0..stocks).map(|stock| experiment.measure(stock, 0).number());
            let total: f64 = levels.clone().sum();
            assert!(
                (total - *first_total.get_or_insert(total)).abs() < 1e-8,
                "{total} at {:?} in\n{text}",
                experiment.progress()
            );
            for (level, block) in levels.zip(&model.diagram().blocks) {
                let upper = crate::graph::Attributes::number(block, "upper");
                assert!((0.0..=upper).contains(&level), "{} is at {level} in\n{text}", block.id);
                steps_at_a_bound += usize::from(upper > 0.0 && (level == 0.0 || level == upper));
            }
            assert!(experiment.progress().events < 5_000, "{text}");
        }
    }
    assert!(steps_at_a_bound > 1000);
}
