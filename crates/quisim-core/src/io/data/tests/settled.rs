//! What a header, a neighbouring column or the place in a line settles.

use super::*;

#[test]
fn an_empty_cell_between_spaces_is_known_by_its_place() {
    for text in [
        "k  a   b\n1  10  100\n2      200\n3  30  300\n4  40\n",
        " k    a    b\n 1   10  100\n 2       200\n 3   30  300\n 4   40\n",
        "# k  a   b\n  1  10  100\n  2      200\n  3  30  300\n  4  40\n",
        "who      a   b\nAnn Lee  10  100\nJörg         200\nCy       30  300\nDi       40\n",
        "1  10  100\n2      200\n3  30  300\n4  40\n",
    ] {
        assert_values(text, Some("2"), &[10.0, 30.0, 40.0]);
        assert_values(text, Some("3"), &[100.0, 200.0, 300.0]);
    }
    assert_refused("k a b\n1 10 100\n2 200\n3 30 300\n", Some("a"), "row 3 of data lacks a cell");
    assert_values("who wait note\nAnn 1.5 slow\nBo 20\nCy 3 ok\n", Some("wait"), &[1.5, 20.0, 3.0]);
}

#[test]
fn a_header_can_say_that_times_are_durations() {
    let hours = [7.0, 8.0, 11.5].map(|hours| hours * 3600.0);
    for header in ["shift duration", "Schichtdauer", "lead_time", "Durée"] {
        let sample = sample(&format!("{header}\n07:00:00\n08:00:00\n11:30:00\n"), None).unwrap();
        assert_eq!((&sample.values[..], sample.warnings.len()), (&hours[..], 0), "{header}");
    }
    assert_warns(&sample("Dauer\n7:00\n8:00\n11:30\n", None).unwrap(), "hours and minutes");
    assert_values("downtime start\n07:00:00\n08:00:00\n11:30:00\n", None, &[3600.0, 12_600.0]);
    assert_values("Uhrzeit\n7.00\n8.00\n11.30\n", None, &[3600.0, 12_600.0]);
}

#[test]
fn times_know_their_unit_and_plain_numbers_have_none() {
    for (text, before, values) in [
        ("length (min:sec)\n1:30\n0:30\n", "values in seconds", [1.5, 0.5]),
        ("at\n9:00:00\n9:01:30\n9:02:00\n", "gaps in seconds", [1.5, 0.5]),
        ("took\n2 h\n1 hour\n", "values in hours", [120.0, 60.0]),
        ("way\n2 m\n1 m\n", "values", [2.0, 1.0]),
    ] {
        let mut sample = sample(text, None).unwrap();
        assert_eq!(sample.noun(), before);
        sample.convert(Unit::Minute);
        assert_eq!(sample.values, values);
    }
}

#[test]
fn percentages_do_not_mix_with_plain_numbers() {
    assert_refused("p\n5.5\n15.8%\n", None, "row 3");
    assert_refused("p\n5%\n10\n", None, "another unit");
    assert_values("p\n0\n5%\n", None, &[0.0, 0.05]);
    assert!(numbers(&["5%", "10"], None).is_err());
}

#[test]
fn a_header_or_an_id_may_start_with_a_hash() {
    for header in ["#,secs", "Survey\n#,secs", "#id,secs", "# of call,secs", "# by hand\n#,secs"] {
        assert_values(&format!("{header}\n0,55\n1,158\n2,93\n"), Some("secs"), &[55.0, 158.0, 93.0]);
    }
    assert_values("ticket,secs\nT0,55\n#101,158\nT2,93\n", None, &[55.0, 158.0, 93.0]);
    assert_values("id,secs\n0,55\n#1,158\n2,93\n", Some("secs"), &[55.0, 93.0]);
}

#[test]
fn year_month_and_day_are_joined_to_the_time() {
    for text in [
        "year,month,day,time\n2025,3,30,09:00\n2025,3,30,10:00\n2025,4,1,11:00\n",
        "Tag;Monat;Jahr;Zeit\n30;März;25;09:00\n;;;10:00\n1;April;;11:00\n",
        "time,month,day\n09:00,3,30\n10:00,3,30\n11:00,4,1\n",
        "2025\t3\t30\t09:00\n2025\t3\t30\t10:00\n2025\t4\t1\t11:00\n",
    ] {
        assert_values(text, None, &[3600.0, 49.0 * 3600.0]);
    }
}

#[test]
fn digits_may_be_grouped_as_in_india() {
    assert_values("cost\n1,23,456\n45,678\n12,34,56,789.5\n", None, &[123_456.0, 45_678.0, 123_456_789.5]);
    assert_refused("who;cost\nA;1,23,456\nB;123,45,678\nC;5\n", None, "row 3");
}

#[test]
fn an_end_is_told_from_a_zone() {
    let read = |text| timestamp::parse(text, None).map(|stamp| stamp.to_string());
    for (text, plain) in [
        ("8:00-12:00", "08:00 to 12:00"),
        ("22:00 – 6:00", "22:00 to 06:00"),
        ("1:00-5:00 PM", "13:00 to 17:00"),
        ("Fri 22:00 - Mon 6:00", "Fri 22:00 to Mon 06:00"),
        ("2026-04-03 08:00-12:00", "2026-04-03 08:00 to 2026-04-03 12:00"),
        ("2026-04-03T08:00-05:00", "2026-04-03 08:00:00-05:00"),
        ("08:00:00-05:00", "08:00:00-05:00"),
    ] {
        assert_eq!((read(text).as_deref(), read(plain).as_deref()), (Some(plain), Some(plain)));
    }
}
