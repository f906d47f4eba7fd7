//! What honest code does.

use super::{Rig, result};
use crate::base::value::{Datum, Value};
use crate::script::Ids;
use crate::script::{Part, Program, limits};

#[test]
fn code_is_javascript() {
    for (code, expected) in [
        ("", "_ _"),
        ("M[1] = P[0] + P[1] // sum", "_ 7"),
        ("M = [P[0] < P[1], undefined]", "true undefined"),
        ("M = [null, 5n]", "undefined 5"),
        ("M = ['a' + P[0], [1, ['b', true]]]", "'a3' [1, [b, true]]"),
        ("M[0] = 1; if (P[0]) return; M[1] = 2", "1 _"),
        ("M = [Math.random(), Math.random()]", "0.25 0.5"),
        ("M = [Date.now(), new Date(0).getHours()]", "0 0"),
        ("M = [typeof require + typeof fetch, typeof process]", "'undefinedundefined' 'undefined'"),
        ("M = [0 / (1 - 6), 2 * 9 / 3 ** 2 % 1.5e+1 ** 1]", "-0 2"),
        ("M = [(1 << 31) % (0 - 1), 7n / 2n]", "-0 3"),
        ("let A = [10, 15, 30]; M[0] = A.findIndex(n => n > 20)", "2 _"),
    ] {
        assert_eq!(result("", code).as_deref(), Ok(expected), "{code}");
    }
}

#[test]
fn counting_steps_changes_no_meaning() {
    for (code, expected) in [
        ("let n = 0; if (P[0]) for (;;) { if (++n > 2) break } else n = 9; M[0] = n", "3"),
        ("let n = 0; a: for (const i of [1, 2]) for (;;) { n += i; continue a }; M[0] = n", "3"),
        ("let n = 0; do n++; while (n < 3)\nM[0] = n", "3"),
        (
            "M[0] = 'while (x) =>' + `for (;;) ${[1].map(x => `${x})`)} {` + /[(]=>/.source",
            "'while (x) =>for (;;) 1) {[(]=>'",
        ),
        ("M[0] = (function () { 'use strict'; return this === undefined })()", "true"),
        ("class A extends (Object) { f() { return 2 } }; M[0] = new A().f()", "2"),
        ("switch (P[0]) { case 3: M[0] = Symbol.for('a').description }", "'a'"),
        ("M[0] = (x => y => ({ z: x / y / 2 }))(8)(2).z /* ) */", "2"),
        ("M[0] = ({ for(x) { return x }, while(x) { return 2 } }).while(1)", "2"),
    ] {
        assert_eq!(result("", code), Ok(format!("{expected} _")), "{code}");
    }
}

#[test]
fn globals_last_and_locals_do_not() {
    let context = "var total = 0; let step = 1; const two = 2; function twice(x) { return two * x }";
    let mut rig =
        Rig::function(context, "n = 0", "let k = step; var v; v ??= k; total += v; M = [++n, twice(total)]").unwrap();
    assert_eq!(rig.evaluate(0.0, 0.0).unwrap(), "1 2");
    assert_eq!(rig.evaluate(0.0, 0.0).unwrap(), "2 4");
    rig.script.run_init(&rig.environment).unwrap();
    assert_eq!(rig.measures(), "_ _");
    assert_eq!(rig.evaluate(0.0, 0.0).unwrap(), "1 6");
    rig.start().unwrap();
    assert_eq!(rig.evaluate(0.0, 0.0).unwrap(), "1 2");
}

#[test]
fn measures_persist_between_evaluations() {
    let mut rig = Rig::function("", "M[1] = 10", "if (P[0]) M[0] = P[1]; M[1]++").unwrap();
    assert_eq!(rig.evaluate(0.0, 5.0).unwrap(), "_ 11");
    assert_eq!(rig.evaluate(1.0, 6.0).unwrap(), "6 12");
    assert_eq!(rig.evaluate(0.0, "x").unwrap(), "6 13");
    assert_eq!(rig.evaluate(1.0, "y").unwrap(), "'y' 14");
}

#[test]
fn errors_point_at_their_place() {
    for (context, code, part, place, cause) in [
        ("", "M[0] = (P[0] +", Part::Code, "", "ends too early"),
        ("", "let é = 1\r\nM[0] = é 2", Part::Code, "2", "found `2`"),
        ("", "M[0] = “a”", Part::Code, "“a”", "typographic"),
        ("let a = ;", "", Part::Context, ";", "not expected"),
        ("", "M[0] = 1 })(); (function () {", Part::Code, "})(); (function () {", "closes nothing"),
        ("", "for (;;) { let s = 1\n let t = s + typo }", Part::Code, "typo }", "typo is not defined"),
        ("", "while (1) { [1].map(x => x.a.b) }", Part::Code, "b) }", "TypeError"),
        ("function f() {\n throw 'no' }", "f()", Part::Context, "'no' }", "threw \"no\""),
        ("const c = 1", "let d\nc = 2", Part::Code, "c = 2", "TypeError"),
    ] {
        let error = result(context, code).unwrap_err();
        let source = if part == Part::Code { code } else { context };
        assert_eq!((error.part, error.offset.map(|offset| &source[offset..])), (part, Some(place)), "{error:?}");
        assert!(error.message.contains(cause), "{error:?}");
    }
}

#[test]
fn early_errors_are_found_without_running() {
    for code in ["let a; let a", "break", "continue x", "1 = 2", "M[0] = 'a", "/* open", "x = `a${"] {
        assert!(Program::function("", "", code, 1, 1, &Ids::default()).is_err(), "{code}");
    }
    assert!(Program::function("throw 1", "throw 2", "throw 3", 1, 1, &Ids::default()).is_ok());
}

#[test]
fn an_aggregate_combines_values_of_any_kind() {
    let mut rig = Rig::new(Program::aggregate("A += V", &Ids::default()).unwrap());
    let sum = rig.script.aggregate(&rig.environment, 1.5.into(), Value::TRUE).unwrap();
    let text = rig.script.aggregate(&rig.environment, sum, rig.environment.pool.value(&"x".into())).unwrap();
    assert_eq!(rig.environment.pool.datum(text), Datum::from("2.5x"));
}

#[test]
fn an_explorer_runs_from_yield_to_yield() {
    let mut rig = Rig::new(
        Program::explorer("M[0] = 1; while (yield) M[0] += P[0]; M[1] = 'end'", 2, 2, &Ids::default()).unwrap(),
    );
    let parameters = rig.cells([10.0.into(), 0.0.into()]);
    for (more, goes_on, measures) in [(true, true, "1 _"), (true, true, "11 _"), (false, false, "11 'end'")] {
        assert_eq!(rig.script.resume(&rig.environment, &parameters, more), Ok(goes_on));
        assert_eq!(rig.measures(), measures);
    }
}

#[test]
fn an_explorer_gets_new_steps_at_each_yield() {
    let code =
        format!("for (let e = 0; e < 3; e++) {{ for (let i = 0; i < {}; i++); yield }} for (;;);", limits::STEPS / 2);
    let mut rig = Rig::new(Program::explorer(&code, 0, 0, &Ids::default()).unwrap());
    for _ in 0..3 {
        assert_eq!(rig.script.resume(&rig.environment, &[], true), Ok(true));
    }
    assert!(rig.script.resume(&rig.environment, &[], true).unwrap_err().message.contains("limit"));
}
