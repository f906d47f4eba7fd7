//! Which code may run its replications in parallel.

use crate::script::Ids;
use crate::script::Program;

fn check(expected: bool, cases: &[(&str, &str, &str)]) {
    for (context, init, code) in cases {
        let program = Program::function(context, init, code, 1, 1, &Ids::default()).unwrap();
        assert_eq!(program.carries_state(), expected, "{context} | {init} | {code}");
    }
}

#[test]
fn ordinary_code_carries_nothing() {
    check(
        false,
        &[
            ("", "", "let s = 100 * P[0]; M[0] = s > 0 ? Math.min(s, 1e6) : Math.random()"),
            ("", "", "M[0] = (M[0] ?? 0) + 1"),
            ("", "", "M = [[120, 0], [70, 0]][P[0]]"),
            ("", "n = 0", "M[0] = ++n"),
            ("let n = 5, k", "n = k = 0", "M[0] = n++ + k--"),
            ("", "", "if (P[0]) x = 1; else { x = 2 } for (i = 0; i < 3; i++) x += i; M[0] = x"),
            ("const T = [1, 2]; function f(x) { let y = x; y *= 2; return T[y] }", "", "M[0] = f(P[0])"),
            ("const t = []; for (let i = 0; i < 9; i++) t.push(i * i)", "", "M[0] = t.findIndex(x => x > P[0])"),
            ("const next = () => ++n + Math.random(), START = 3", "n = START", "M[0] = next()"),
            ("var seen", "seen = {}", "seen[P[0]] = true; M[0] = Object.keys(seen).length"),
            ("", "last = new Array(3).fill(0)", "last.push(P[0]); M[0] = last.shift()"),
            ("", "", "const a = [3, 1]; a.sort(); for (const x of a) M[0] = x"),
        ],
    );
    assert!(!Program::aggregate("A += V", &Ids::default()).unwrap().carries_state());
}

#[test]
fn whatever_may_outlive_a_run_is_noticed() {
    check(
        true,
        &[
            ("var total = 0", "n = 0", "M[0] = total++"),
            ("var run = 0", "run += 1", "M[0] = run"),
            ("var A = 0", "", "M[0] = A++"),
            ("var n = 0", "if (Math.random() < 0.5) n = 0", "M[0] = n++"),
            ("var n = 0", "if (Math.random() < 0.5) return; n = 0", "M[0] = n++"),
            ("var n = 0", "let n; n = 0", "M[0] = n++"),
            ("var n = 0", "try { f(); n = 0 } catch {}", "M[0] = n++"),
            ("var n = 0; function f() { return n }", "k = f(); n = 0", "M[0] = k + n++"),
            ("var x = 0", "", "M[0] = f(); x = P[0]; function f() { return x }"),
            ("var x = 0", "", "if (P[0]) x = 1; M[0] = { x }.x"),
            ("const r = Math.random()", "", "M[0] = r"),
            ("const draw = () => Math.random(); const r = draw()", "", "M[0] = r"),
            ("const { random } = Math; const r = random()", "", "M[0] = r"),
            ("const t = [0]", "", "M[0] = t[0]++"),
            ("const t = [0]", "u = t", "M[0] = u.push(1)"),
            ("const t = [0]", "M = t", "M[0]++"),
            ("const t = [0]", "u = [t]", "M[0] = u[0][0]++"),
            ("const t = [0]; function bump(a) { return a[0]++ }", "", "M[0] = bump(t)"),
            ("const t = {}", "", "M[0] = t.a; Object.assign(t, { a: 1 })"),
            ("const next = (() => { let n = 0; return () => n++ })()", "", "M[0] = next()"),
            ("const all = [1, 2].values()", "", "for (const x of all) M[0] = x"),
            ("", "", "M[0] = Math.n = (Math.n ?? 0) + 1"),
            ("", "", "M[0] = this.n = (this.n ?? 0) + 1"),
            ("var a = 0, b = 1", "", "[a, b] = [b, a]; M[0] = a"),
        ],
    );
    assert!(
        Program::aggregate("n = typeof n == 'number' ? n + 1 : 0; A = n", &Ids::default()).unwrap().carries_state()
    );
}
