//! Where boa by itself does not give the language's result. The expected values are Node's.

use super::Rig;
use crate::script::Ids;
use crate::script::Program;

/// With 3 and 4 as `P`, on the fast machine if that can run it, and on boa.
#[track_caller]
fn assert_gives(code: &str, expected: &str) {
    for is_forced in [false, true] {
        let mut program = Program::function("", "", code, 2, 2, &Ids::default()).unwrap();
        if is_forced {
            program.plan = Err(crate::script::fast::Construct::RESULT);
        }
        let mut rig = Rig::new(program);
        rig.start().unwrap();
        assert_eq!(rig.evaluate(3.0, 4.0).as_deref(), Ok(expected), "{code}");
    }
}

#[test]
fn a_left_operand_is_read_first() {
    assert_gives("let x = 5; M = [x + x++, x & (x = 1)]", "10 0");
    assert_gives("var x = 1, y = 1; if (x < ++x) M[0] = 1; M[1] = y - ([y] = [5]).length", "1 0");
    assert_gives("let x = 1, y = 2\nx < ++x && (y = 7)\nM = [x, y]", "2 7");
}

#[test]
fn a_logical_assignment_leaves_the_one_around_it_alone() {
    assert_gives("b = 1; a = (b ??= 3) * 2; M = [a, b]", "2 1");
    assert_gives("b = 0; a = ((b) &&= 3) + 2; c = b ||= 5; M = [a, b + c]", "2 10");
    assert_gives("var a, b = 1; (() => a = 1 + (b ||= 3))(); M = [a, b]", "2 1");
    assert_gives("M[0] = 7; M[1] = (M[0] ||= 3) + 1", "7 8");
}

#[test]
fn an_update_gives_a_number() {
    assert_gives("let s = '5', t = true; M = [s++ + 1, t--]", "6 1");
    assert_gives("let n = 5n, s = '2'\ns++ ** 2\nconst old = s++\n[M[0], M[1]] = [typeof n++, old]", "'bigint' 3");
}

#[test]
fn powers_and_quotients_have_no_short_cuts() {
    assert_gives("let x = 1; x **= NaN; M = [(P[0] - 2) ** NaN, x]", "NaN NaN");
    assert_gives(
        "const a = [1, 2], o = { p: 1 }; let i = 0; a[a[1] **= 2, i++] **= NaN; o.p **= NaN; M = [a, [o.p, i]]",
        "[NaN, 4] [NaN, 1]",
    );
    assert_gives("let x = 0, y = 1 << 31; x /= -1; y %= 0 - 1; M = [x, y]", "-0 -0");
    assert_gives("M = [`${P[0]}` ** P[P[0] - 2] ** .5, P[0]?.5**2:1]", "9 0.25");
    assert_gives("M = [IF(P[0],PI()**0,0), String(2n ** 64n)]", "1 '18446744073709551616'");
}

#[test]
fn a_target_may_be_in_brackets() {
    assert_gives("let a = 1, b = 3; b /= (a) = 0.5; M = [b, (a)++ ** 2]", "6 0.25");
}

#[test]
fn a_shortened_list_loses_its_items() {
    assert_gives(
        "const a = []; for (let i = 0; i < 3; i++) { a.push(7); a.length = 0 } M = [a[0], 0 in a]",
        "undefined false",
    );
    assert_gives(
        "const a = [1, 2, 3, 4]; while (a.length > 1) a.length--; M = [a[1], Object.keys(a).length]",
        "undefined 1",
    );
    assert_gives(
        "const a = [1, 2, 3, 4]; for (const n of [1, 2]) a\n. length -= n; M = [a[1], a.length]",
        "undefined 1",
    );
}

#[test]
fn an_exception_outlasts_one_that_finally_catches() {
    for catch in ["catch", "catch (first)"] {
        let inner =
            format!("try {{ throw 1 }} {catch} {{ throw 2 }} finally {{ try {{ throw 3 }} catch {{ M[1] = 3 }} }}");
        assert_gives(&format!("try {{ {inner} }} catch (error) {{ M[0] = error }}"), "2 3");
    }
}

#[test]
fn a_prototype_may_lose_a_property() {
    let code =
        "const p = { a: 1, b: 2, c: 3 }, o = Object.create(p), f = () => o.b; f(); delete p.a; M = [f(), o.c ** 2]";
    assert_gives(code, "2 9");
}

#[test]
fn a_function_in_a_block_is_known_after_it() {
    assert_gives(
        "if (P[0]) { M[1] = f(); function f() { return 1 } } else { function f() { return 2 } } M[0] = f()",
        "1 1",
    );
    assert_gives(
        "const g = f => { { function f() {} } return f }; let h = 2; { function h() {} } M = [g(1), h]",
        "1 2",
    );
    assert_gives(
        "function g() {switch (1) { case 1: function f() {} } return typeof f } M = [g(), typeof f]",
        "'function' 'undefined'",
    );
    assert_gives("'use strict'; { function f() {} } M[0] = typeof f", "'undefined' _");
}

#[test]
fn a_field_may_count_in_its_class() {
    let code = "class Job { static count = 1; id = Job.count++ } class Rush extends Job {} new Job(); Rush.count = 9";
    assert_gives(&format!("{code}; M = [new Rush().id, Job.count + Rush.count]"), "2 12");
}

#[test]
fn a_parameter_in_a_case_declares_nothing() {
    assert_gives("let a = 1; switch (a) { case [1].find(a => a): M[0] = a }", "1 _");
}

#[test]
fn numbers_and_texts_are_worded_and_ordered_as_in_a_browser() {
    assert_gives(
        "M = [2.5.toExponential(0) + (-1.25).toExponential(1), 3.5.toExponential(0) + 1.005.toExponential(2)]",
        "'3e+0-1.3e+0' '4e+01.00e+0'",
    );
    let sorted = |options| {
        format!("'b A é a10 a9 B a f _ e'.split(' ').sort((a, b) => a.localeCompare(b, 'en', {options})).join('')")
    };
    assert_gives(
        &format!("M = [{}, {}]", sorted("{}"), sorted("{ numeric: true }")),
        "'_aAa10a9bBeéf' '_aAa9a10bBeéf'",
    );
    assert_gives("try { RegExp.$1 } catch (error) { M[0] = error.message.includes('match') }", "true _");
}

#[test]
fn any_comparator_sorts() {
    for list in ["Array.from", "Float64Array.from"] {
        for method in ["sort", "toSorted"] {
            let shuffled = format!("{list}({{ length: 100 }}, (_, i) => i).{method}(() => ++n * n % 7 - 2)");
            assert_gives(&format!("let n = 0; const a = {shuffled}; M = [a.length, new Set(a).size]"), "100 100");
        }
    }
    assert_gives(
        "const a = [21, undefined, , 12, 11, 2]; M = [a.sort((x, y) => x % 10 - y % 10).join(), 5 in a]",
        "'21,11,12,2,,' false",
    );
    assert_gives("const a = [2, 1]; try { a.sort(() => { throw 7 }) } catch (e) { M = [a, e] }", "[2, 1] 7");
}

#[test]
fn the_old_built_ins_are_there() {
    assert_gives(
        "M = ['abcdef'.substr(-4, 2) + 'abc'.substr(1) + 'abc'.substr(9), ' a '.trimLeft() + ' a '.trimRight()]",
        "'cdbc' 'a  a'",
    );
    assert_gives("M = [escape('a é€'), unescape('%41%u20ac%4') + new Date(0).getYear()]", "'a%20%E9%u20AC' 'A€%470'");
    assert_gives("let n = 0; for (const key in 'a') n++; M[0] = n", "1 _");
}

#[test]
fn the_console_words_any_value_once() {
    for (arguments, expected) in [
        ("'a', 1.5, -0, null, undefined, true, 2n", "a 1.5 -0 null undefined true 2n"),
        ("'%s has %d%% of %i', 'x', 5, 2.5, '%s'", "x has 5% of 2 %s"),
        (
            "{ a: [1, 'b'], f() {}, get g() { throw 1 } }, [], {}",
            "{ a: [ 1, 'b' ], f: [Function], g: '[Getter]' } [] {}",
        ),
        ("new Set([1]), new Map([[1, 2]]), new RangeError('far')", "Set { 1 } Map { 1: 2 } RangeError: far"),
        ("(a => (a.push(a), a))([])", "[ [ [ … ] ] ]"),
    ] {
        let mut rig = Rig::function("", "", &format!("console.log({arguments}); M[0] = P[0] + 1")).unwrap();
        rig.evaluate("text", 0.0).unwrap();
        assert_eq!(rig.environment.printed.take(), [expected]);
    }
}
