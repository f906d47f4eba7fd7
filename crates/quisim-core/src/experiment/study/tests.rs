use std::ops::ControlFlow;

use super::*;
use crate::io::table::CsvStyle;
use crate::results::precision::{MOST_REPLICATIONS, Precision};
use crate::testing::load;
use crate::{Model, Options};

/// Five jobs in a row, of 10 on average: the last ends at 50 on average.
const JOBS: &str = "RandomExponential { id: time; mean: 10 } Provide { id: jobs } Meter { id: five; capacity: 5 }
    Perform { id: work } Meter { id: end } Leave { id: exit } Statistics { id: makespan; quantile: 1 }
    Steering { id: steering; duration: Infinity; replications: 10; seed: 1 }
    Pipe { from: jobs.outlet; to: five.inlet } Pipe { from: five.outlet; to: work.inlet }
    Pipe { from: work.outlet; to: end.inlet } Pipe { from: end.outlet; to: exit.inlet }
    Wire { from: time.measureRandomVariate; to: work.parameterDuration }
    Wire { from: end.measureLastTime; to: makespan.parameters[0] }";

fn edition(text: &str, options: &Options) -> EditionResult {
    load(text).run(options).unwrap().editions.remove(0)
}

fn sweep(text: &str, options: &Options, variations: &[&str]) -> Result<Sweep, Diagnostic> {
    Sweep::new(&load(text), options, variations.iter().map(|text| text.parse().unwrap()).collect())
}

fn run(sweep: &Sweep, shard: Shard) -> Swept {
    sweep.run(shard, &|_, _| ControlFlow::Continue(())).unwrap()
}

#[test]
fn values_are_listed_or_stepped() {
    let values =
        |text| Variation::new("a", "b", text).map(|variation| crate::Datum::List(variation.values.into()).to_string());
    for (text, wanted) in [
        ("120, 110,Infinity", "[120, 110, Infinity]"),
        ("0.1:0.35:0.1,1", "[0.1, 0.2, 0.3, 1]"),
        ("0.3:-0.1:0.1", "[0.3, 0.2, 0.1, 0, -0.1]"),
        ("3:1:-1", "[3, 2, 1]"),
        ("[1,2],\"a,b\",true,red", "[[1, 2], a,b, true, red]"),
    ] {
        assert_eq!(values(text).as_deref(), Ok(wanted));
    }
    for wrong in ["", "1,,2", "1:5", "1:5:0", "1:5:-1", "0:1e9:1", "1:Infinity:1", "1:NaN:1"] {
        assert!(values(wrong).is_err(), "{wrong}");
    }
}

#[test]
fn combinations_share_their_random_numbers_also_without_a_seed() {
    let sweep = sweep(&JOBS.replace("; seed: 1", ""), &Options::default(), &["time.mean=10,20"]).unwrap();
    let swept = run(&sweep, Shard::WHOLE);
    assert_eq!(2.0 * swept.points[0].mean, swept.points[1].mean);
    assert!(!sweep.has_fixed_seed());
}

#[test]
fn a_sweep_names_what_it_cannot_do() {
    let refusal = |variations: &[&str]| sweep(JOBS, &Options::default(), variations).err().unwrap().message;
    assert!(refusal(&["time.men=1"]).contains("no such attribute"));
    assert!(refusal(&["work.capacity=1,1.5"]).contains("1.5"));
    assert!(refusal(&["time.mean=1", "time.mean=2"]).contains("twice"));
    assert!(refusal(&["time.mean=1:999:1", "five.capacity=1:999:1"]).contains("at most"));
    let crossed = sweep(JOBS, &Options::default(), &["time.lower=1,5,6", "time.upper=4"]).unwrap();
    let failure = crossed.run(Shard::WHOLE, &|_, _| ControlFlow::Continue(())).unwrap_err();
    assert!(failure.message.starts_with("with time.lower=5 and time.upper=4: time"), "{failure}");
    assert!(
        sweep(JOBS, &Options::default(), &["work.duration=1,2"]).unwrap().warnings[0].message.contains("wire wins")
    );
}

#[test]
fn a_warning_of_many_combinations_is_given_once() {
    let sweep = sweep(JOBS, &Options { editions: Some(2), ..Options::default() }, &["time.mean=1,2,3"]).unwrap();
    let warnings = run(&sweep, Shard::WHOLE).warnings;
    assert!(
        warnings.len() == 1 && warnings[0].message.starts_with("with time.mean=1 (and 2 more): the model has several")
    );
}

#[test]
fn shards_merge_into_the_whole_table_and_nothing_else_does() {
    let variations = ["time.mean=0.1,7", "work.label==a,\"1.0\""];
    let shard_text = |seed, shard: &str| {
        let sweep = sweep(JOBS, &Options { seed: Some(seed), ..Options::default() }, &variations).unwrap();
        let shard = shard.parse().unwrap();
        sweep.shard_table(shard, &run(&sweep, shard)).csv(CsvStyle::Comma)
    };
    let merged = |texts: &[&String]| {
        let files = texts.iter().enumerate().map(|(index, text)| ShardFile::parse(&format!("file{index}"), text));
        let swept = files.collect::<Result<Vec<_>, _>>().and_then(|files| merge(&files));
        swept.map_or_else(|error| error.message, |swept| swept.table().csv(CsvStyle::Comma))
    };
    let whole = run(&sweep(JOBS, &Options::default(), &variations).unwrap(), Shard::WHOLE).table().csv(CsvStyle::Comma);
    assert!(
        whole.starts_with("time.mean,work.label,block,input,mean,halfWidth,replications,figure\n0.1,'=a,makespan,0,")
    );
    let [one, two, three] = ["1/3", "2/3", "3/3"].map(|shard| shard_text(1, shard));
    assert_eq!(merged(&[&three, &one, &format!("\u{feff}{}", two.replace('\n', "\r\n"))]), whole);
    assert_eq!(merged(&["1/5", "2/5", "3/5", "4/5", "5/5"].map(|shard| shard_text(1, shard)).each_ref()), whole);
    assert_eq!(merged(&[&one, &three]), "missing shard 2/3");
    assert!(
        merged(&[&shard_text(2, "1/3"), &two, &three]).starts_with("file0, shard 1/3, belongs to a different sweep")
    );
    assert!(merged(&[&one, &two, &three, &two]).contains("twice"));
    assert!(merged(&[&one[..one.len() - 9].to_owned(), &two, &three]).contains("file0 is cut off"));
    assert!(merged(&[&whole]).contains("not a shard"));
}

#[test]
fn shards_that_read_different_data_do_not_merge() {
    let folder = tempfile::tempdir().unwrap();
    let shard_file = |shard: &str, data: &str| {
        std::fs::write(folder.path().join("plan.csv"), data).unwrap();
        let model = Model::load_in(&format!("{JOBS} Table {{ id: plan; file: 'plan.csv' }}"), folder.path()).unwrap();
        let sweep = Sweep::new(&model, &Options::default(), vec!["time.mean=1,2".parse().unwrap()]).unwrap();
        let shard = shard.parse().unwrap();
        ShardFile::parse("file", &sweep.shard_table(shard, &run(&sweep, shard)).csv(CsvStyle::Comma)).unwrap()
    };
    let first = shard_file("1/2", "time,staff\n0,1\n5,2\n");
    assert!(merge(&[first.clone(), shard_file("2/2", "time;staff\r\n0;1\r\n5;2")]).is_ok());
    let refusal = merge(&[first, shard_file("2/2", "time,staff\n0,1\n5,3\n")]).unwrap_err();
    assert!(refusal.message.contains("different sweep"), "{refusal}");
}

#[test]
fn pairing_shows_a_difference_that_overlapping_intervals_hide() {
    let [first, second] =
        ["10", "11"].map(|mean| edition(&JOBS.replace("mean: 10", &format!("mean: {mean}")), &Options::default()));
    let Difference { first: a, second: b, test, .. } = differences(&first, &second).remove(0);
    assert!(b.mean - a.mean < a.half_width);
    assert!(
        (test.difference.mean - a.mean / 10.0).abs() + (test.difference.half_width - a.half_width / 10.0).abs() < 1e-9
    );
    assert!(test.sentence("B", "A").starts_with("Significant at 5%: B is higher than A by"));
    assert!(differences(&first, &first)[0].test.sentence("B", "A").starts_with("No difference"));
}

#[test]
fn a_difference_without_chance_and_an_endless_run_are_put_plainly() {
    let text = JOBS.replace("Wire { from: time.measureRandomVariate; to: work.parameterDuration }", "");
    let [first, second] = [("1", "Infinity"), ("3", "99")].map(|(each, duration)| {
        let text = text.replace("id: work", &format!("id: work; duration: {each}")).replace("Infinity", duration);
        edition(&text, &Options::default())
    });
    let difference = differences(&first, &second).remove(0);
    assert_eq!(difference.sentence("B", "A"), "In every run, B is higher than A by 10.");
    assert_eq!(difference.caveat.unwrap(), "runs of length 99 are compared with runs without a set length");
}

/// The replications give 0, 1, 2, 3 and 4. The reference is SciPy's `ttest_1samp`.
#[test]
fn an_observed_value_is_tested_with_students_t() {
    let text = "Steering { id: s; replications: 5 } Statistics { id: count } Wire { from: s.measureReplication; to: count.parameters[0] }";
    let observation: Observation = "count[0]=3.5".parse().unwrap();
    let test = observation.test(&edition(text, &Options::default())).unwrap();
    assert!((test.t + 2.121_320_343_6).abs() + (test.p - 0.101_191_507_2).abs() < 1e-8, "{test:?}");
    assert_eq!(test.is_significant(), Some(false));
    assert!(Observation { input: 1, ..observation }.check(load(text).diagram()).is_err());
}

#[test]
fn replications_are_added_until_the_precision_is_reached_on_any_number_of_threads() {
    let with = |precision: &str, threads| {
        let options = Options {
            precision: precision.parse().ok(),
            threads: Some(threads),
            editions: Some(2),
            ..Options::default()
        };
        load(JOBS).run(&options).unwrap()
    };
    let outcome = with("5%", 1);
    assert_eq!(format!("{outcome:?}"), format!("{:?}", with("5%", 3)));
    let estimate = statistics(&outcome.editions[0]).next().unwrap().2.estimate(0);
    assert!(
        (0.04..=0.05).contains(&(estimate.half_width / estimate.mean)) && outcome.warnings.is_empty(),
        "{estimate:?}"
    );
    assert_eq!(outcome.editions[0].replications, outcome.editions[1].replications);
    assert_eq!(with("100", 2).editions[0].replications, 10);
}

#[test]
fn a_precision_out_of_reach_is_reported() {
    let options = Options { precision: Some(Precision::Absolute(1e-6)), ..Options::default() };
    let outcome = load(JOBS).run(&options).unwrap();
    assert_eq!(outcome.editions[0].replications, MOST_REPLICATIONS);
    assert!(outcome.warnings[0].message.contains("not reached in 10000 replications: makespan[0]"));
}

#[test]
fn over_a_thousand_seeds_the_intervals_cover_the_true_value_as_often_as_they_claim() {
    // Seeds that lie closer than the number of replications would share runs.
    let sweep = sweep(JOBS, &Options { replications: Some(20), ..Options::default() }, &["steering.seed=1:19981:20"]);
    let points = run(&sweep.unwrap(), Shard::WHOLE).points;
    let covered = points.iter().filter(|point| (point.mean - 50.0).abs() <= point.half_width).count();
    assert!(points.len() == 1000 && (930..=970).contains(&covered), "{covered}");
}
