//! The fast machine and boa must agree on everything that can be observed.

use std::cell::Cell;

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;

use super::{Rig, on_large_stack};
use crate::base::value::Datum;
use crate::script::Ids;
use crate::script::fast::Construct;
use crate::script::{Program, ScriptError};

const NUMBERS: [f64; 14] =
    [0.0, -0.0, 1.0, 1.0, 2.0, -1.0, 3.0, 0.5, -2.5, 1e21, -2147483648.0, 1e-7, f64::NAN, f64::INFINITY];
const LEAVES: &str = "0 1 1 2 3 10 0.5 2147483647 (-0) (-1) (-2.5) NaN Infinity undefined true false Math.PI \
    a a b b g h u P[0] P[0] P[1] P[2] M[0] M[1] T[1] T.length P.length";
const OPERATORS: &str = "+ + - - * * / / % ** < <= > >= == != === !== && || ?? & | ^ << >> >>> ,";
const METHODS: &str = "abs acos asin atan cbrt ceil cos cosh exp expm1 floor log log10 log1p log2 round sign sin sinh \
    sqrt tan tanh trunc";

struct Generator {
    random: Pcg64,
    /// Whether `f` and `k` of `context` may be called.
    calls: bool,
}

impl Generator {
    fn below(&mut self, end: usize) -> usize {
        self.random.random_range(0..end)
    }

    fn pick(&mut self, words: &'static str) -> &'static str {
        let words: Vec<&str> = words.split(' ').collect();
        words[self.below(words.len())]
    }

    /// Replaces each `#` by an expression, `@` by a statement and `$` by something assignable.
    fn fill(&mut self, pattern: &str, depth: usize) -> String {
        let mut text = String::new();
        for c in pattern.chars() {
            match c {
                '#' => text += &self.expression(depth),
                '@' => text += &self.statement(depth),
                '$' => text += self.pick("a a b g g h u M[0] M[1] M[a&1]"),
                _ => text.push(c),
            }
        }
        text
    }

    fn expression(&mut self, depth: usize) -> String {
        let Some(depth) = depth.checked_sub(1) else { return self.pick(LEAVES).into() };
        let pattern = match self.below(24) {
            0..=7 => format!("(# {} #)", self.pick(OPERATORS)),
            8 => format!("({}#)", self.pick("- + ! ~ !!")),
            9 => format!("Math.{}(#)", self.pick(METHODS)),
            10 => format!("Math.{}(#,#)", self.pick("min max pow atan2 hypot")),
            11 => self.pick("Math.min(#,#,#) Math.max(#,#,#) isNaN(#) isFinite(#) Math.random()").into(),
            12 | 13 => "(# ? # : #)".into(),
            14 | 15 => format!("($ {} #)", self.pick("= = = += -= *= /= %= **= &&= ||= ??= &= |= ^= <<= >>= >>>=")),
            16 => self.pick("($++) ($--) (++$) (--$) ($/=3) ($%=2)").into(),
            17 => self.pick("T[#] P[#] M[#] [#,7,#][#] R[#&1][#]").into(),
            18 if self.calls => self.pick("f(#,#) f(#) k(#)").into(),
            _ => self.pick(LEAVES).into(),
        };
        self.fill(&pattern, depth)
    }

    fn statement(&mut self, depth: usize) -> String {
        let Some(inner) = depth.checked_sub(1) else { return self.fill("$ = #;", 2) };
        let pattern = match self.below(20) {
            0 | 1 => "if (#) @",
            2 | 3 => "if (#) { @ @ } else @",
            4 => "for (let i = 0; i < 3; i++) { @ if (#) continue; b += i; @ }",
            5 => "{ let n = 0; while (n++ < 3) { @ if (#) break; @ } }",
            6 => "{ let n = 0; do { if (#) continue; @ } while (++n < 2) }",
            7 => "{ const c = #; { let a = c, L = [c, #]; @ b = L[#] } }",
            8 => "{ var v; $ = v; v = # }",
            9 => "if (#) return #;",
            10 if self.calls => "M = [#, #];",
            11 if self.calls => "M = [[1, #], [#, 4]][# & 1];",
            13 => self.pick("$&&=#; $||=#; $??=#;"),
            // These may make the machine give up halfway.
            12 if self.below(3) == 0 => self.pick("M[#]=#; $=R[#][0]; if(#)$=missing;"),
            _ => return self.fill("$ = #;", 3),
        };
        self.fill(pattern, inner)
    }

    fn input(&mut self) -> Datum {
        match self.below(40) {
            0 => self.pick("2 x").into(),
            1 => Datum::List([1.0.into()].into()),
            2..=4 => Datum::Undefined,
            5..=9 => Datum::Bool(self.below(2) == 0),
            _ => NUMBERS[self.below(NUMBERS.len())].into(),
        }
    }

    fn function(&mut self) -> [String; 3] {
        self.calls = false;
        let context = self.fill(
            "let g = 1; var h; const T = [4, -0, true], R = [[1, 2], [3, 1 / 3]];
             function f(a, b) { @ return # }\nconst k = a => { let b = 2; @ }\n{ let a = 1, b = 2; u = h = 1; a = #; g = b - # }",
            2,
        );
        self.calls = true;
        [
            context,
            self.fill("u = 0; let a = 1, b; @", 1),
            self.fill("let a = P[0], b = P[1]; @ @ @ M[1] = M[1] ?? #", 2),
        ]
    }
}

pub(super) fn rigs(build: impl Fn() -> Result<Program, ScriptError>) -> [Rig; 2] {
    let (fast, mut slow) = (build().unwrap(), build().unwrap());
    slow.plan = Err(Construct::RESULT);
    [fast, slow].map(Rig::new)
}

/// The outcome and the number of draws of each of two runs' evaluations, up to the first error.
pub(super) fn trace(rig: &mut Rig, inputs: &[[Datum; 2]]) -> Vec<(Result<String, ScriptError>, u32)> {
    let mut trace = vec![(rig.script.run_context(&rig.environment).map(|()| String::new()).map_err(|error| *error), 0)];
    for (index, [first, second]) in inputs.iter().enumerate() {
        let started =
            if index % 4 == 0 { rig.script.run_init(&rig.environment).map_err(|error| *error) } else { Ok(()) };
        let outcome = started.and_then(|()| rig.evaluate(first.clone(), second.clone()));
        trace.push((outcome.clone(), rig.environment.draws.get()));
        if outcome.is_err() {
            break;
        }
    }
    trace
}

#[test]
fn generated_functions_give_the_same_on_both() {
    const PROGRAMS: u64 = 150;
    let mut stayed_fast = 0;
    for seed in 0..PROGRAMS {
        let mut generator = Generator { random: Pcg64::seed_from_u64(seed), calls: false };
        let [context, init, code] = generator.function();
        let inputs: Vec<[Datum; 2]> = (0..8).map(|_| [generator.input(), generator.input()]).collect();
        let [mut fast, mut slow] = rigs(|| Program::function(&context, &init, &code, 2, 2, &Ids::default()));
        assert_eq!(
            trace(&mut fast, &inputs),
            trace(&mut slow, &inputs),
            "seed {seed}\n{context}\n{init}\n{code}\n{inputs:?}"
        );
        stayed_fast += u64::from(fast.script.try_clone().is_some());
    }
    assert!((PROGRAMS / 4..PROGRAMS * 3 / 4).contains(&stayed_fast), "{stayed_fast} never went to boa");
}

#[test]
fn every_operator_gives_the_same_on_all_pairs() {
    let values: Vec<Datum> =
        NUMBERS.map(Datum::from).into_iter().chain([Datum::Undefined, Datum::Bool(true), Datum::Bool(false)]).collect();
    let operators = OPERATORS
        .split(' ')
        .map(|operator| format!("M = [(P[0] {operator} P[1]), ((P[0] | 0) {operator} (P[1] | 0))]"));
    let methods = ["min", "max", "pow", "atan2", "hypot"].map(|method| format!("M[0] = Math.{method}(P[0], P[1])"));
    for code in operators.chain(methods) {
        let mut rigs = rigs(|| Program::function("", "", &code, 2, 2, &Ids::default()));
        for (a, b) in values.iter().flat_map(|a| values.iter().map(move |b| (a, b))) {
            let [fast, slow] = rigs.each_mut().map(|rig| rig.evaluate(a.clone(), b.clone()));
            assert_eq!(fast, slow, "{code} of {a} and {b}");
        }
        assert!(rigs[0].script.try_clone().is_some(), "{code} went to boa");
    }
}

#[test]
fn aggregates_give_the_same_on_both() {
    let mut generator = Generator { random: Pcg64::seed_from_u64(1), calls: false };
    for code in
        ["A = V ?? A", "A += V", "A = Math.max(A, V)", "if (V > 0) A++; else return", "A = V; if (V > 2) A = typo"]
    {
        assert!(Program::aggregate(code, &Ids::default()).unwrap().plan.is_ok(), "{code}");
        let mut rigs = rigs(|| Program::aggregate(code, &Ids::default()));
        for _ in 0..50 {
            let inputs = [generator.input(), generator.input()];
            let [fast, slow] = rigs.each_mut().map(|rig| {
                let [a, v] = rig.cells(inputs.clone()).map(Cell::into_inner);
                rig.script.aggregate(&rig.environment, a, v).map(|value| rig.environment.pool.datum(value))
            });
            assert_eq!(fast, slow, "{code} of {inputs:?}");
        }
    }
}

#[test]
fn both_stop_at_the_same_step() {
    let limit = f64::from(crate::script::limits::STEPS);
    for code in [
        "let i = 1; while (i < P[0]) i++",
        "let i = 0; do i++; while (i < P[0])",
        "for (let i = 1; i < P[0]; i += 2) f()",
    ] {
        let mut rigs = rigs(|| Program::function("function f() {}", "", code, 2, 2, &Ids::default()));
        for rig in &mut rigs {
            rig.start().unwrap();
            assert!(rig.evaluate(limit, 0.0).is_ok(), "{code}");
        }
        assert!(rigs[0].script.try_clone().is_some(), "{code}");
        let [fast, slow] = rigs.map(|mut rig| rig.evaluate(limit + 2.0, 0.0).unwrap_err());
        assert_eq!(fast, slow);
    }
}

#[test]
fn the_comparisons_of_a_sort_are_steps() {
    // Merging takes five comparisons for these, and the loop takes the rest of `P[0]` steps.
    let code = "const a = [3, 1, 4, 2]; a.sort((x, y) => x - y); let i = 6; while (i < P[0]) i++; M[0] = a[0]";
    let limit = f64::from(crate::script::limits::STEPS);
    let mut rigs = rigs(|| Program::function("", "", code, 2, 2, &Ids::default()));
    for rig in &mut rigs {
        rig.start().unwrap();
        assert!(rig.evaluate(limit, 0.0).is_ok());
    }
    assert!(rigs[0].script.try_clone().is_some());
    let [fast, slow] = rigs.map(|mut rig| rig.evaluate(limit + 1.0, 0.0).unwrap_err());
    assert_eq!(fast, slow);
}

#[test]
fn code_outside_the_subset_is_left_to_boa() {
    on_large_stack(|| {
        let doubling: String =
            (1..30).map(|n| format!("function f{n}() {{ return f{0}() + f{0}() }}", n - 1)).collect();
        for (context, code) in [
            ("function f(n) { return n && f(n - 1) }", "M[0] = f(3)"),
            (&format!("function f0() {{ return 1 }} {doubling}"), "M[0] = f29()"),
            ("", "try { M[0] = 1 } catch {}"),
            ("const T = [1, 2]", "M = T"),
            ("const T = [[1, 2]]", "M = T[0]"),
            ("", "M[0] = x; let x"),
            ("", "let Math = 1"),
            ("", "P[0] = 1"),
        ] {
            assert!(Program::function(context, "", code, 2, 2, &Ids::default()).unwrap().plan.is_err(), "{code}");
        }
    });
}

#[test]
fn a_clone_goes_its_own_way() {
    let mut rig = Rig::function("", "n = 0", "M[0] = ++n + 0 * P[0]").unwrap();
    rig.evaluate(0.0, 0.0).unwrap();
    let snapshot = rig.script.try_clone().unwrap();
    assert_eq!(rig.evaluate("1", 0.0).unwrap(), "2 _");
    assert!(rig.script.try_clone().is_none());
    rig.script = snapshot;
    assert_eq!(rig.evaluate(0.0, 0.0).unwrap(), "2 _");
}
