//! Code that must end in an error, not in a crash or a hang.

use super::{on_large_stack, result};
use crate::script::Ids;
use crate::script::Program;

fn assert_fails(code: &str, cause: &str) {
    let error = result("", code).unwrap_err();
    assert!(error.message.contains(cause), "{code}: {error:?}");
}

#[test]
fn endless_work_is_stopped() {
    on_large_stack(|| {
        for code in [
            "while (true) {}",
            "do {} while (1)",
            "for (;;) try { for (;;); } catch {}",
            "const a = [1]; for (const x of a) a.push(x)",
            "function f() { f() } f()",
            "const f = () => [1].map(f); f()",
            "const f = n => n && f(n - 1) + f(n - 1); f(99)",
            "function f(n) { if (n) [1, 2].forEach(() => { f(n - 1) }) } f(99)",
            "({ get a() { return this.a } }).a",
        ] {
            assert_fails(code, "limit");
        }
    });
}

#[test]
fn values_that_no_wire_can_carry_are_refused() {
    assert_fails("M[1] = {}", "M[1] holds a value of type object");
    assert_fails("M[0] = [Math.sin]", "type function");
    assert_fails("M[0] = M", "holds itself");
    assert_fails("M[0] = new Array(4e9)", "more than");
    assert_fails("M = 5", "must stay an array");
    assert_fails("eval('1')", "cannot be run");
    assert_fails("new Function('1')", "cannot be run");
}

#[test]
fn built_ins_refuse_data_that_is_too_deep() {
    for usage in ["'' + a", "a.toLocaleString()", "a.flat(Infinity)", "JSON.stringify({ a })"] {
        assert_fails(&format!("const a = []; a.push(a); {usage}"), "holds itself");
        assert_fails(&format!("let a = []; for (let i = 0; i < 999; i++) a = [a]; {usage}"), "deep");
    }
    let shallow = result("", "const a = [1, [2]]; M = [a.join('-') + a.flat().length, JSON.stringify({ a })]");
    assert_eq!(shallow.unwrap(), r#"'1-22' '{"a":[1,[2]]}'"#);
}

/// What comes before and after the core, any number of times.
const NESTINGS: [(&str, &str, &str); 22] = [
    ("(", "1", ")"),
    ("[", "1", "]"),
    ("{", "", "}"),
    ("`${", "1", "}`"),
    ("x => ", "1", ""),
    ("(function () {", "", "})"),
    ("!", "1", ""),
    ("typeof\n", "1", ""),
    ("new ", "Object", ""),
    ("x = ", "1", ""),
    ("1 ** ", "1", ""),
    ("P[0] **= ", "1", ""),
    ("P[0] /= ", "1", ""),
    ("P &&= ", "1", ""),
    ("0 ? 1 : ", "1", ""),
    ("", "1", "\n+ 1"),
    ("", "1", ", 1"),
    ("", "Math", ".a"),
    ("", "String", "``"),
    ("if (0) x;\nelse ", "1", ""),
    ("while (0)\n", "1", ""),
    ("do\n", ";", "while (0);"),
];

#[test]
fn the_deepest_code_that_is_accepted_fits_the_stack() {
    on_large_stack(|| {
        for (before, core, after) in NESTINGS {
            let nest = |depth: usize| format!("{}{core}{}", before.repeat(depth), after.repeat(depth));
            let is_shallow =
                |depth: &usize| crate::script::nesting::check(&crate::script::tokens::tokens(&nest(*depth))).is_ok();
            let depths: Vec<usize> = (1..10_000).collect();
            let deepest = depths.partition_point(is_shallow);
            assert!((40..=2000).contains(&deepest), "{before}{core}{after}: {deepest}");
            assert_fails(&nest(deepest + 1), "nest");
            if let Err(error) = result("", &nest(deepest)) {
                assert!(error.message.starts_with("TypeError"), "{before}{core}{after}: {error:?}");
            }
        }
    });
}

#[test]
fn long_flat_code_is_not_deep() {
    for code in [
        format!("x = [{}]", "-1.5, ".repeat(3000)),
        format!("x = {{ a: {{ {} }} }}", "b: 1, ".repeat(3000)),
        "x = 1\n".repeat(3000),
        "if (x) { x = 1 } ".repeat(1500),
    ] {
        assert!(Program::function("", "", &code, 1, 1, &Ids::default()).is_ok(), "{}", &code[..20]);
    }
}
