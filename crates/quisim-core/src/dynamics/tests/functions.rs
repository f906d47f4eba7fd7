//! Walks the names of the two libraries that ours follows: each works.

use std::f64::consts::{E, FRAC_PI_2, FRAC_PI_3, FRAC_PI_4, FRAC_PI_6, PI};

use super::*;
use crate::experiment::Experiment;
use crate::script::library;

const RUN_FUNCTIONS: &str = "EVENTFLOW RESOURCECAPACITY STEP PULSE PULSETRAIN PULSE_TRAIN RAMP TIMETOTARGET HISTORY \
    RUNCUM RUNSUM RUNMAX RUNMEAN RUNMIN TIME STARTTIME DT NAN MIN SECOND MINUTE HOUR DAY WEEK";

const DRAWS: &str = "LOGN WEIB GAMM ERLA PERT POIS";

const FUNCTION_TABLE: &str = "ACOS ACTIVE_INITIAL AGENT ALIVE ASIN ATAN ATAN2 AUX AVAILABLE CELL_COUNT CONV COS COSH \
    COUNT DEG DELAY DELAY1 DELAY3 DELAYN DELAYP DISC DISTANCE EXPO FLOW FLOWSUM FORECAST FRACTION IDLE IF INITIAL \
    IS_LINKED KNN_MEAN KNN_SUM LEVEL LINKED LINK_MEAN LINK_SUM MEAN MODULO MR NEAR NEAREST NEAR_HEADING NEAR_MAX \
    NEAR_MEAN NEAR_MIN NEAR_SUM NEIGHBOURS NEIGHBOUR_MEAN NEIGHBOUR_SUM NOISE_NORMAL NORM NPV NQ NR NS PATCH PI PROD \
    PULSE RAD RAMP RAND SAMPLE_IF_TRUE SIN SINH SMOOTH SMOOTH3 SQRT STEP SUM TABLE TABLE_EXTRAPOLATE TAN TANH TREND \
    TRIA TS UNIF VAR VMAX VMIN XIDZ ZIDZ abs ceil exp float floor int log log10 max min round sqrt TNOW MAX";

/// At time 4 of [`everything`]. Memories are traced over their four Euler steps.
#[rustfmt::skip]
const VALUES: &[(&str, f64)] = &[
    ("TIME", 4.0), ("TNOW", 4.0), ("STARTTIME", 0.0), ("DT", 1.0), ("NAN", f64::NAN),
    ("SECOND", 1.0 / 60.0), ("MINUTE", 1.0), ("HOUR", 60.0), ("DAY", 1440.0), ("WEEK", 10_080.0),
    ("SIN(PI() / 6)", 0.5), ("COS(PI())", -1.0), ("TAN(PI() / 4)", 1.0), ("ASIN(0.5)", FRAC_PI_6),
    ("ACOS(0.5)", FRAC_PI_3), ("ATAN(1)", FRAC_PI_4), ("ATAN2(3, 0)", FRAC_PI_2), ("SINH(log(2))", 0.75),
    ("COSH(log(2))", 1.25), ("TANH(log(2))", 0.6), ("PI()", PI), ("DEG(PI())", 180.0), ("RAD(90)", FRAC_PI_2),
    ("SQRT(9)", 3.0), ("sqrt(16)", 4.0), ("abs(-2)", 2.0), ("ceil(1.1)", 2.0), ("floor(-1.1)", -2.0), ("exp(1)", E),
    ("log(81, 3)", 4.0), ("log10(0.01)", -2.0), ("int(-1.9)", -1.0), ("float(true)", 1.0), ("round(1250, -2)", 1200.0),
    ("min(4, 2, 3)", 2.0), ("MIN([4, 1])", 1.0), ("max(4, 9)", 9.0), ("MAX(P)", 1.0), ("SUM([1, 2, 4])", 7.0),
    ("MEAN([1, 2, 6])", 3.0), ("PROD([2, 5])", 10.0), ("VMIN([3, -1])", -1.0), ("VMAX([3, -1])", 3.0),
    ("MODULO(-7, 4)", -3.0), ("XIDZ(1, 0, 6)", 6.0), ("ZIDZ(1, 4)", 0.25), ("IF(TIME > 3, 5, 6)", 5.0),
    ("STEP(3, 4)", 3.0), ("PULSE(4)", 1.0), ("PULSETRAIN(0, 1, 2, 9)", 1.0), ("PULSE_TRAIN(0, 1, 3, 9)", 0.0),
    ("RAMP(2, 1, 3.5)", 5.0), ("TS(\"plan\")", 40.0), ("TS(\"plan\", TIME + 1)", 50.0),
    ("VAR(\"pump.measureTotal\")", 8.0), ("AUX(\"demand\")", 7.5), ("LEVEL(\"tank\")", 28.0), ("FLOW(\"pump\")", 2.0),
    ("FLOWSUM(\"use\")", 2.0), ("FRACTION(\"tank\", \"salt\")", 10.0 / 28.0), ("TABLE(\"plan\", 12)", 100.0),
    ("TABLE_EXTRAPOLATE(\"plan\", 12)", 120.0), ("MR(\"desk\")", 2.0), ("AVAILABLE(\"desk\")", 2.0),
    ("RESOURCECAPACITY(\"desk\")", 2.0), ("NR(\"desk\")", 2.0), ("IDLE(\"desk\")", 0.0), ("NQ(\"desk\")", 2.0),
    ("NS(\"line\")", 2.0), ("EVENTFLOW(\"door\", 3)", 12.0),
    ("SMOOTH(8, 2, 0)", 7.5), ("SMOOTH3(8, 6, 0)", 2.5), ("DELAY1(8, 2, 0)", 7.5), ("DELAY3(8, 6, 0)", 2.5),
    ("DELAYN(8, 4, 2, 0)", 5.5), ("DELAYP(TIME, 3)", 1.0), ("DELAY(\"demand\")", 7.5), ("TREND(TIME + 1, 2)", 0.3),
    ("FORECAST(TIME + 1, 2, 3)", 9.5), ("NPV(10, 1, 0, 1)", 19.375), ("SAMPLE_IF_TRUE(TIME < 3, TIME, 9)", 2.0),
    ("CONV(\"pump\")", 80.0), ("INITIAL(LEVEL(\"tank\"))", 20.0), ("ACTIVE_INITIAL(TIME, 9)", 4.0),
    ("HISTORY(\"tank\", 2.5)", 24.0), ("RUNSUM(\"tank\")", 120.0), ("RUNMEAN(\"tank\", 3)", 27.0),
    ("RUNMIN(\"tank\", 1, 2)", 22.0), ("RUNMAX(\"tank\")", 28.0), ("RUNCUM(\"tank\")", 96.0),
    ("TIMETOTARGET(\"tank\", 25, \"pump\")", 2.5),
];

const OF_POPULATIONS: &str =
    "self parent payload WITHIN LINKS PICK FORWARD JUMP LINK UNLINK SPAWN REMOVE SEND INDEX ELEMENT";

/// See [`value_for_an_agent`].
#[rustfmt::skip]
const FOR_AN_AGENT: &[(&str, f64)] = &[
    (r#"COUNT("people") + 10 * COUNT("people", "sick") + 100 * COUNT("people", "age", 20)"#, 125.0),
    (r#"SUM("people", "age", "sick") + MEAN("people", "age")"#, 90.0),
    (r#"AGENT("people", 4).age + ALIVE(AGENT("people", 5)) + (AGENT("people", 2) == self)"#, 51.0),
    (r#"DISTANCE(self, AGENT("people", 0)) + DISTANCE(self, [5, 4])"#, 7.0),
    (r#"NEAR("people", 1) + 10 * NEAR("people", 2, "well")"#, 22.0),
    (r#"WITHIN("people", 2)[3].age + PICK(WITHIN("people", 1)).dx ** 2"#, 51.0),
    (r#"NEAR_SUM("people", "age", 1) + NEAR_MEAN("people", "x", 2)"#, 62.0),
    (r#"NEAR_MAX("people", "age", 2) - NEAR_MIN("people", "dx", 2)"#, 52.0),
    (r#"NEAR_HEADING("people", 9) + NEAREST("people", "well")"#, 92.0),
    (r#"KNN_SUM("people", "age", 3) + KNN_MEAN("people", "age", 1)"#, 90.0),
    (r#"NEIGHBOURS("people") + NEIGHBOUR_SUM("town", "rent") + NEIGHBOUR_MEAN("people", "age")"#, 57.0),
    (r#"CELL_COUNT("people", 1) + PATCH("rent", 0, 1) + self.cell.rent"#, 10.0),
    (r#"LINKED("people", "sick") + LINK_SUM("age") + LINK_MEAN("index") + LINKS()[1].index"#, 67.0),
    (r#"LINK(AGENT("people", 0)), UNLINK(AGENT("people", 1)), IS_LINKED(AGENT("people", 0)) + LINK_SUM("age")"#, 51.0),
    (r#"FORWARD(2), self.y"#, 2.0),
    (r#"JUMP(), self.y > 0"#, 1.0),
    (r#"SPAWN("people") == AGENT("people", 5)"#, 1.0),
    (r#"REMOVE(self), 7"#, 0.0),
    (r#"SEND(self, "hello"), parent === undefined && payload === undefined"#, 1.0),
    (r#"SUM(INDEX("Region*") * (ELEMENT("Region") == "south" ? 10 : 1))"#, 21.0),
];

/// Means over 4,000 draws, which have a standard deviation of at most 1.
#[rustfmt::skip]
const MEANS: &[(&str, f64)] = &[
    ("RAND()", 0.5), ("UNIF(1, 4)", 2.5), ("EXPO(0.8)", 0.8), ("NORM(3, 1)", 3.0), ("TRIA(0, 1, 3.5)", 1.5),
    ("DISC(1, 0.75, 3, 0.25)", 1.5), ("NOISE_NORMAL(2, 1, -9, 9)", 2.0), ("LOGN(2, 1)", 2.0), ("WEIB(2, 2)", 1.7725),
    ("GAMM(3, 0.5)", 1.5), ("ERLA(4, 2)", 2.0), ("PERT(0, 1, 5)", 1.5), ("POIS(0.9)", 0.9),
];

/// A text is outside the fast subset.
const ON_BOA: &str = "/./; ";

/// What only an entity's formula or a Result can use is tested with those.
fn of_a_function() -> impl Iterator<Item = &'static library::Function> {
    library::functions().filter(|function| is_for_all_code(function))
}

fn is_for_all_code(function: &library::Function) -> bool {
    use library::Section::*;
    !matches!(function.section, Entity | Agents | Neighbours | Subscripts) && function.name != "FIGURE"
}

fn model_with(code: &str, is_rate: bool) -> String {
    let block = match is_rate {
        true => format!("Flow {{ id: it; rate: '{code}' }}"),
        false => format!(
            "Function {{ id: it; code: '{code}' }} Wire {{ from: steering.measureFinished; to: it.parameters[0] }}"
        ),
    };
    everything() + &block
}

fn value_of(expression: &str, prefix: &str) -> f64 {
    match expression.starts_with("EVENTFLOW") {
        true => measure(&run(&model_with(expression, true)), "it", 1),
        false => measure(&run(&model_with(&format!("{prefix}M[0] = {expression}"), false)), "it", 0),
    }
}

#[test]
fn each_listed_name_has_a_tested_value() {
    let listed: Vec<&str> =
        [RUN_FUNCTIONS, FUNCTION_TABLE, DRAWS, OF_POPULATIONS].iter().flat_map(|list| list.split(' ')).collect();
    let is_tested = |name: &str| {
        VALUES.iter().chain(MEANS).any(|(expression, _)| expression.split('(').next() == Some(name))
            || FOR_AN_AGENT.iter().any(|(expression, _)| expression.contains(name))
    };
    assert_eq!(listed.iter().filter(|name| !is_tested(name)).collect::<Vec<_>>(), [&""; 0]);
    let declared = library::functions().filter(|it| it.section != library::Section::Entity && it.name != "FIGURE");
    assert_eq!(
        declared.flat_map(library::Function::names).filter(|name| !listed.contains(name)).collect::<Vec<_>>(),
        [""; 0]
    );
}

/// Five people stand in a row at x = 0 to 4, linked in a ring, aged 10 to 50. The odd ones are sick. At time 1 the one in the
/// middle works the expression out. Tells whether that stayed on the fast path.
fn value_for_an_agent(expression: &str, prefix: &str) -> (f64, bool) {
    let text = format!(
        r#"Steering {{ duration: 1; seed: 1 }} Dimension {{ id: Region; elements: ["north", "south"] }}
        Space {{ id: town; size: [5, 3]; attributes: ["rent"]; init: 'self.rent = self.index' }}
        Population {{ id: people; count: 5; space: "town"; network: "ring"; degree: 2; attributes: ["age", "v"]
          init: 'self.x = self.index % 5; self.y = 0; self.heading = 90; self.age = 10 + 10 * self.index; if (self.index % 2) self.state = "sick"'
          step: '{prefix}if (self.index == 2) self.v = ({expression})' }}
        State {{ id: sick }} State {{ id: well }} Function {{ id: it; numParameters: 0; code: 'M[0] = SUM("people", "v")' }}
        Pipe {{ from: people.outlet; to: sick.inlet }} Pipe {{ from: people.outlet; to: well.inlet }}"#
    );
    let mut experiment = Experiment::new(&load(&text), &Options::default());
    experiment.run_to_end(&mut |_| std::ops::ControlFlow::Continue(()));
    assert_eq!(experiment.failure(), None, "{expression}");
    (measure(&experiment.outcome(), "it", 0), experiment.snapshot().is_some())
}

#[test]
fn functions_of_agents_have_their_values_on_both_paths() {
    for &(expression, expected) in FOR_AN_AGENT {
        assert_eq!(value_for_an_agent(expression, ""), (expected, true), "{expression}");
        assert_eq!(value_for_an_agent(expression, ON_BOA), (expected, false), "{expression}");
    }
    for function in library::functions().filter(|it| !is_for_all_code(it) && it.agent_call().is_some()) {
        assert!(value_for_an_agent(&format!("{}, 1", function.example), "").1, "{}", function.example);
        assert!(function.example.contains(function.name) && function.help.ends_with('.'), "{}", function.name);
    }
}

fn check_values(prefix: &str) {
    for &(expression, expected) in VALUES {
        let value = value_of(expression, prefix);
        assert!((value - expected).abs() < 1e-9 || value.is_nan() && expected.is_nan(), "{expression} is {value}");
    }
}

#[test]
fn functions_have_their_values_on_the_fast_path() {
    check_values("");
}

#[test]
fn functions_have_their_values_on_boa() {
    check_values(ON_BOA);
}

#[test]
fn variates_have_their_means() {
    for (expression, mean) in MEANS {
        let code = format!("let sum = 0; for (let i = 0; i < 4000; i++) sum += {expression}; M[0] = sum / 4000");
        let value = measure(&run(&model_with(&code, false)), "it", 0);
        assert!((value - mean).abs() < 0.07, "{expression} has the mean {value}");
    }
}

#[test]
fn each_example_runs_and_stays_on_the_fast_path() {
    for function in of_a_function() {
        let is_rate = function.name == "EVENTFLOW";
        let code = if is_rate { function.example.to_owned() } else { format!("M[0] = {}", function.example) };
        let mut experiment = Experiment::new(&load(&model_with(&code, is_rate)), &Options::default());
        experiment.run_to_end(&mut |_| std::ops::ControlFlow::Continue(()));
        assert_eq!(experiment.failure(), None);
        assert!(function.example.contains(function.name) && function.help.ends_with('.'), "{}", function.name);
        // Only what the fast machine runs can be copied.
        assert_eq!(experiment.snapshot().is_some(), function.name != "float", "{}", function.example);
    }
}

#[test]
fn names_are_the_users_where_the_user_has_bound_them() {
    for (code, expected) in [
        ("max = 3; M[0] = max + min(1, 2)", 4.0),
        ("var TIME; M[0] = TIME === undefined", 1.0),
        ("{ let TIME = 1 } M[0] = TIME", 4.0),
        ("const f = (STEP) => STEP * 2; M[0] = f(1) + STEP(5, 0)", 7.0),
        ("[DT, NAN] = [5, 6]; M[0] = DT + NAN", 11.0),
        ("try { throw 2 } catch (TIME) { M[0] = TIME }", 2.0),
        ("let n = 0; for (const PI of [1, 2]) n += PI; M[0] = n + floor(PI())", 6.0),
        ("const COUNT = (x) => x; M[0] = COUNT(3) + { TIME }.TIME + { SUM: 1 }.SUM", 8.0),
        ("M[0] = SUM([4, 9].map(sqrt)) + max(...[1, 2])", 7.0),
        ("/./; M[0] = IF(TIME,TIME,DT) + IF(0,TIME,DT)", 5.0),
        ("let n = 0; M[0] = IF(/* é, */ n, n += 1, IF(`${n}`, (n, 7), 8),) + n", 7.0),
        ("let s = 0;\\r\\nfor (const id of [\"tank\", \"line\"])\\n s += VAR(id); M[0] = s", 30.0),
    ] {
        assert_eq!(measure(&run(&model_with(code, false)), "it", 0), expected, "{code}");
    }
}

#[test]
fn an_evaluation_that_boa_takes_over_repeats_no_effect() {
    // M[1] does not exist, so the fast machine gives up after the calls.
    let calls = "M[0] = SMOOTH(8, 2, 0) + EXPO(1); M[TIME == 2 ? 1 : 0] = M[0]";
    let [handed_over, on_boa] =
        ["", ON_BOA].map(|prefix| measure(&run(&model_with(&format!("{prefix}{calls}"), false)), "it", 0));
    assert_eq!(handed_over, on_boa);
}
