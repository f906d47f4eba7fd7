use super::Interpolation::{Exact, Linear, Step};
use super::*;

fn table(keys: &[&str], values: &[f64], rules: Rules) -> Result<LookupTable, String> {
    let keys = keys.iter().map(|&key| key.to_owned()).collect();
    LookupTable::new(Contents { keys, values: values.into(), ..Contents::default() }, &rules)
}

fn hours_from(start: &str) -> Rules {
    Rules { calendar: Calendar::new("hour", start), ..Rules::default() }
}

fn at(table: &LookupTable, time: f64) -> f64 {
    table.look_up(Key::Number(time), None, Lookup::Clamped).unwrap()
}

/// In the first two days.
fn edges(table: &LookupTable) -> Vec<f64> {
    let next = |&time: &f64| Some(table.piece(time).unwrap().until).filter(|&time| time < 49.0);
    std::iter::successors(Some(0.0), next).skip(1).collect()
}

#[test]
fn a_series_has_edges_only_where_it_jumps_or_bends() {
    let edges = |values: [f64; 4], interpolation| {
        let rules = Rules { interpolation: Some(interpolation), period: Some(24.0), calendar: None };
        edges(&table(&["0", "6", "12", "18"], &values, rules).unwrap())
    };
    assert_eq!(edges([1.0, 3.0, 3.0, 1.0], Step), [6.0, 18.0, 30.0, 42.0]);
    assert_eq!(edges([1.0, 3.0, 3.0, 2.0], Step), [6.0, 18.0, 24.0, 30.0, 42.0, 48.0]);
    assert_eq!(edges([0.0, 1.0, 2.0, 2.0], Linear), [12.0, 24.0, 36.0, 48.0]);
    assert_eq!(edges([5.0; 4], Linear), [0.0; 0]);
}

#[test]
fn a_roster_steps_and_wraps_round_midnight() {
    let roster = |rules| table(&["22:00", "06:00", "14:00"], &[1.0, 3.0, 2.0], rules).unwrap();
    let daily = roster(hours_from("04:00"));
    assert_eq!(edges(&daily), [2.0, 10.0, 18.0, 26.0, 34.0, 42.0]);
    assert_eq!([0.0, 2.0, 23.0, 26.5].map(|time| at(&daily, time)), [1.0, 3.0, 1.0, 3.0]);
    assert_eq!(daily.look_up(Key::Text("15:30"), None, Lookup::Clamped), Ok(2.0));
    assert_eq!(at(&roster(Rules { interpolation: Some(Linear), ..hours_from("02:00") }), 0.0), 2.0);
    assert_eq!(at(&roster(Rules { interpolation: Some(Exact), ..hours_from("04:10") }), 26.0 - 1.0 / 6.0), 3.0);
    assert_eq!(edges(&roster(Rules { period: Some(f64::INFINITY), ..hours_from("08:00") })), [6.0, 14.0]);
    assert_eq!(
        edges(&table(&["0:00", "8:00", "24:00"], &[1.0, 2.0, 0.0], hours_from("")).unwrap()),
        [8.0, 24.0, 32.0, 48.0]
    );
}

#[test]
fn dated_keys_count_from_the_start_across_a_change_of_the_clocks() {
    let keys = ["2026-03-29 00:00+01:00", "2026-03-29 06:00+02:00"];
    assert_eq!(table(&keys, &[0.0, 1.0], hours_from("2026-03-29")).unwrap().numeric_keys().unwrap(), [0.0, 5.0]);
    assert!(table(&keys, &[0.0, 1.0], hours_from("08:00")).unwrap_err().contains("start"));
}

#[test]
fn without_a_unit_times_are_only_texts() {
    let dated = table(&["2026-01-01", "2026-01-02"], &[4.0, 5.0], Rules::default()).unwrap();
    assert_eq!(dated.look_up(Key::Text("2026-01-02"), None, Lookup::Clamped), Ok(5.0));
    assert!(dated.piece(0.0).is_err_and(|error| error.contains("unit")));
}

#[test]
fn an_empty_cell_is_left_out_or_else_an_error() {
    let holed = table(&["0", "1", "2"], &[0.0, 3.0, f64::NAN], Rules::default()).unwrap();
    assert_eq!((at(&holed, 2.0), holed.look_up(Key::Number(2.0), None, Lookup::Extrapolated)), (3.0, Ok(6.0)));
    let named = table(&["a", "b"], &[1.0, f64::NAN], Rules::default()).unwrap();
    assert!(named.look_up(Key::Text("b"), None, Lookup::Clamped).unwrap_err().contains("empty cell"));
}

#[test]
fn a_table_is_0_where_no_key_with_an_end_holds() {
    let check = |keys: [&str; 2], start, times: &[f64], wanted: &[f64]| {
        let shifts = table(&keys, &[2.0, 4.0], hours_from(start)).unwrap();
        let values: Vec<f64> = (0..shifts.keys().len()).map(|row| shifts.value(row, 0)).collect();
        let copy = table(&shifts.keys().iter().map(String::as_str).collect::<Vec<_>>(), &values, hours_from(start));
        for table in [shifts, copy.unwrap()] {
            assert_eq!(times.iter().map(|&time| at(&table, time)).collect::<Vec<_>>(), wanted, "{keys:?}");
        }
    };
    check(["8:00-12:00", "13:00-17:00"], "", &[3.0, 8.0, 12.5, 16.9, 17.0, 33.0], &[0.0, 2.0, 0.0, 4.0, 0.0, 2.0]);
    check(["22:00-05:59", "6:00-14:00"], "", &[3.0, 5.999, 6.0, 15.0], &[2.0, 2.0, 4.0, 0.0]);
    check(["Mon 8:00-16:00", "Sun 22:00-2:00"], "", &[1.0, 3.0, 9.0, 33.0], &[4.0, 0.0, 2.0, 0.0]);
    let dated = ["2026-04-01 08:00-12:00", "2026-04-02 08:00-12:00"];
    check(dated, "2026-04-01", &[3.0, 10.0, 20.0, 33.0, 57.0], &[0.0, 2.0, 0.0, 4.0, 0.0]);
    let days = ["2026-04-01 0:00 to 2026-04-02 0:00", "2026-04-03 0:00 to 2026-04-03 0:00"];
    check(days, "2026-04-01", &[47.0, 71.0, 73.0], &[2.0, 4.0, 0.0]);
    assert!(table(&["6:00-14:30", "14:00-22:00"], &[2.0, 4.0], hours_from("")).unwrap_err().contains("overlap"));
}
