//! Formulas and Assigns give the same on the fast machine and on boa.

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;

use super::{Rig, on_large_stack};
use crate::base::value::Datum;
use crate::blocks::types;
use crate::script::{Ids, Named, Program, ScriptError, can_be_bare};

type Compile = fn(&str, &Ids) -> Result<Program, ScriptError>;

fn ids() -> Ids {
    let blocks = [("stock", types::VARIABLE), ("line", types::QUEUE), ("f", types::FUNCTION)];
    blocks
        .into_iter()
        .map(|(id, declaration)| (id.to_owned(), Named { has_dimensions: false, declaration, is_fresh: false }))
        .collect()
}

/// The result or the error with all writes, and whether the fast machine got through.
fn outcome(program: Program) -> (String, bool) {
    let mut rig = Rig::new(program);
    let list = |items: &[Datum]| Datum::List(items.into());
    let attributes = [
        ("n", 1.0.into()),
        ("kind", "gold".into()),
        ("digit", "1".into()),
        ("empty", "".into()),
        ("times", list(&[4.0.into(), 9.0.into(), 0.0.into()])),
        ("ways", list(&["a".into(), list(&[2.0.into()])])),
    ];
    rig.environment.attributes.replace(attributes.map(|(name, value)| (name.to_owned(), value)).into());
    let result = match rig.script.evaluate(&rig.environment, &[]) {
        Ok(()) => {
            rig.script.measure(0).map(|value| format!("{:?}", rig.environment.pool.datum(value))).unwrap_or_default()
        }
        Err(error) => error.message,
    };
    (result + &rig.environment.written.borrow().join("; "), rig.script.try_clone().is_some())
}

fn on_both(compile: Compile, code: &str) -> (String, bool) {
    let program = || compile(code, &ids()).unwrap_or_else(|error| panic!("{code}: {}", error.message));
    let mut on_boa = program();
    on_boa.plan = Err(crate::script::fast::Construct::RESULT);
    let fast = outcome(program());
    assert_eq!(fast.0, outcome(on_boa).0, "{code}");
    fast
}

#[test]
fn attributes_texts_and_lists_stay_on_the_fast_machine() {
    on_large_stack(|| {
        for (formula, result) in [
            ("entity.n + entity['n']", "Number(2.0)"),
            ("'kind' in entity && !('age' in entity)", "Bool(true)"),
            ("entity.kind == 'gold' ? 'fast' : 'slow'", r#"Text("fast")"#),
            ("entity.kind !== 'silver' && entity.kind !== 1", "Bool(true)"),
            ("entity.empty || entity.kind", r#"Text("gold")"#),
            ("entity.times[entity.n] + entity.times.length + MAX(entity.times)", "Number(21.0)"),
            ("[[1], [2, 3]][entity.n][1] + [5, entity.n][1]", "Number(4.0)"),
            ("['tin', 'gold'].indexOf(entity.kind) + entity.times.includes(9)", "Number(2.0)"),
            ("entity.times[7]", "Undefined"),
            ("line + line.load + f.measures[1]", "Number(301.5)"),
        ] {
            assert_eq!(on_both(Program::formula, formula), (result.to_owned(), true), "{formula}");
        }
        let code = "const way = [entity.n++, 'x']; entity.way = way; entity.kind &&= 'tin'; stock = entity.n; stock++";
        let written = concat!(
            r#"n = Number(2.0); way = List([Number(1.0), Text("x")]); kind = Text("tin"); "#,
            "variable = Number(2.0); variable = Number("
        );
        let (outcome, is_fast) = outcome(Program::assign(code, &ids()).unwrap());
        assert!(outcome.starts_with(written) && is_fast, "{outcome}");
    });
}

#[test]
fn boa_takes_over_without_writing_twice() {
    on_large_stack(|| {
        for (code, written) in [
            ("entity.n += 1; entity.kind += [entity.n]", r#"n = Number(2.0); kind = Text("gold2")"#),
            ("entity.n = 5; entity.n = entity.age", "Error: no agen = Number(5.0)"),
            ("entity.times.pop(); entity.times[0] = +'1'", "times = List([Number(1.0), Number(9.0)])"),
            (
                "[entity.a, stock] = [1, 2]; entity['b' + entity.n] = 3",
                "a = Number(1.0); variable = Number(2.0); b1 = Number(3.0)",
            ),
        ] {
            assert_eq!(on_both(Program::assign, code), (written.to_owned(), false), "{code}");
        }
    });
}

fn expression(random: &mut Pcg64Mcg, depth: usize) -> String {
    const LEAVES: &str = "0 1 -1 0.5 NaN true undefined 'gold' '1' '' [] [1] ['gold',0] entity.n entity.kind \
        entity.digit entity.empty entity.times entity.ways line.load Math.random()";
    const FORMS: &str = "(@+@) (@*@) (@==@) (@!=@) (@===@) (@<@) (@&&@) (@||@) (@??@) (!@) (+@) (@?@:@) [@,@] \
        [@,@][@] (@)[@] entity.ways[@] (@).length (@).indexOf(@) entity.times.includes(@) MAX(@) min(@,@) \
        Math.abs(@) isNaN(@) (entity.n=@) (entity.kind||=@) (entity.n+=@)";
    let is_leaf = depth == 0 || random.random_bool(0.2);
    let choices: Vec<&str> = if is_leaf { LEAVES } else { FORMS }.split(' ').collect();
    let pieces = choices.choose(random).unwrap().split('@').map(str::to_owned);
    pieces.reduce(|text, piece| text + &expression(random, depth - 1) + &piece).unwrap()
}

#[test]
fn random_code_gives_the_same_on_both() {
    on_large_stack(|| {
        let random = &mut Pcg64Mcg::seed_from_u64(15);
        let is_fast =
            |round: &usize| on_both(Program::assign, &format!("entity.r = {}", expression(random, 1 + round % 3))).1;
        assert!((0..400).filter(is_fast).count() > 100);
    });
}

#[test]
fn no_global_of_javascript_is_taken_for_an_id() {
    on_large_stack(|| {
        let code = "M[0] = [globalThis, Object.prototype].flatMap(Object.getOwnPropertyNames).join(' ')";
        let names = super::result("", code).unwrap();
        let names = names.trim_end_matches(" _").trim_matches('\'').split(' ').filter(|name| !name.contains('$'));
        assert_eq!(names.filter(|name| can_be_bare(name)).collect::<Vec<_>>(), [""; 0]);
    });
}
