use rand::SeedableRng as _;
use rand::seq::IndexedRandom as _;
use rand_pcg::Pcg64;

use super::*;
use crate::table::{self, Table};

fn sample(text: &str, column: Option<&str>) -> Result<Sample, String> {
    let read = || Sheet::parse(text, "data", Width::Any)?.column(column)?.sample();
    read().map_err(|error| error.to_string())
}

#[track_caller]
fn assert_refused(text: &str, column: Option<&str>, words: &str) {
    let message = sample(text, column).unwrap_err();
    assert!(message.contains(words), "{text:?} gives: {message}");
}

#[test]
fn every_way_of_saving_a_column_gives_the_same_numbers() {
    for text in [
        "1.5\n20\n1234.25",
        "\u{feff}wait\r\n1.5\r\n\r\n20\r\n1234.25\r\n",
        "wait\r1,5\r20\r1234,25\r",
        "1,5\n20\n1.234,25\n",
        "Survey 2025, hall 3\n\nwait\n\"1,5\"\n20\n\"1 234,25\"\n",
        "sep=;\nTitle;\n;\nno;wait\n1;1,5\n2;20\n;\n3;1234,25\n",
        "Exported:;2025-01-05\nwho;wait\nAnn, B.;1,5\nBo;20\nCy;1234,25\n",
        "who\twait\nAnn\t 1.5\nBo\t2e1\nCy\t1,234.25\n",
        ",wait\n0,1.5\n1,20\n2,\"1,234.25\"\n",
        "１．５\n２０\n1234.25",
        "gadget,1.5\nwidget,20\ngizmo,1234.25",
        "wait,\n1.5,\n20,\n1234.25,\n",
    ] {
        assert_eq!(sample(text, None).map(|sample| sample.values), Ok(vec![1.5, 20.0, 1234.25]), "{text:?}");
    }
}

#[test]
fn a_column_is_found_by_name_letter_or_number() {
    for name in ["Service time", "service TIME", "b", "2"] {
        assert_eq!(sample("gap,Service time\n4,7\n2,9\n", Some(name)).unwrap().values, [7.0, 9.0]);
    }
    assert_refused("gap,service\n4,7\n2,9\n", None, "\"gap\", \"service\"");
    assert_refused("gap,service\n4,7\n2,9\n", Some("servise"), "did you mean \"service\"");
    assert_refused("t,t\n4,7\n2,9\n", Some("t"), "A or B");
    assert_refused("Details,Values\ngap,service\n4,7\n2,9\n", Some("gap"), "row 2 has that name");
}

#[test]
fn a_cell_that_is_no_number_is_named_by_its_row() {
    assert_refused("wait\n1.5\n\n\nabc\n2\nNaN\n", None, "row 5 of data, column wait: \"abc\"");
    assert_refused("wait\r\n1.5\r\n\r\nabc\r\n2\r\nNaN\r\n", None, "row 6 too");
    assert_refused("wait\nn/a\n1.5\n2\n", None, "row 2");
    assert_refused("wait\nabout 4\n1.5\n2\n", None, "row 2");
    assert_refused("about 4.5\n1.5\n2\n", None, "row 1");
    assert_refused("1O.5\n1.5\n2\n", None, "row 1");
    assert_refused("a;b\nmin;min\n1;2\n3;4\n", Some("a"), "row 2");
    assert_refused("who;wait\nAnn;1\nBo;2\nTotal;3\n", None, "row 4");
    assert_refused("who,wait\nAnn,1\nBo,2,5\n", None, "row 3");
    assert_refused("wait\n1.5\n2.5\n3,5\n", None, "row 4");
    let holed = sample("who,wait\nAnn,1\nBo,\nCy,3\n", None).unwrap();
    assert!(holed.values == [1.0, 3.0] && holed.warnings[0].message.contains("row 3"));
}

#[test]
fn what_can_be_read_in_two_ways_is_refused() {
    assert_refused("1,5\n2,25\n", None, "one number or two");
    assert_eq!(Sheet::parse("1,5\n2,25\n", "data", Width::SeveralColumns).unwrap().columns.len(), 2);
    assert_refused("wait\n987\n1.234\n", None, "thousands separator");
    assert_refused("01/02/2025 08:00\n01/03/2025 09:00\n", None, "day or the month");
    assert_refused("4:30\n1:10\n3:00\n2:20\n", None, "minutes and seconds");
}

#[test]
fn timestamps_become_the_seconds_between_them() {
    for text in [
        "at\n2024-02-29T23:59:00Z\n2024-03-01T01:00:30.5+01:00\n2024-03-01T00:02:00Z",
        "29.02.2024 23:59\n01.03.2024 00:00:30,5\n01.03.2024 00:02",
        "2/29/24 11:59 PM\n3/1/24 12:00:30.5 AM\n3/1/24 12:02 AM",
        "29-Feb-2024 23:59\n1 March 2024 0:00:30.5\n\"Mar 1, 2024 0:02\"",
        "23:59:00\n00:00:30.5\n00:02:00",
        "08:03:00\n08:01:30.5\n08:00:00",
    ] {
        let gaps = sample(text, None).map(|sample| (sample.values, sample.is_gaps));
        assert_eq!(gaps, Ok((vec![90.5, 89.5], true)), "{text:?}");
    }
    assert_refused("at\n08:00\n08:05\n08:03\n08:09\n", None, "row 4");
    assert_eq!(sample("0:04:30\n0:01:10\n0:03:00\n0:02:20", None).unwrap().values, [270.0, 70.0, 180.0, 140.0]);
}

#[test]
fn a_workbook_is_read_and_other_things_are_refused() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("data.xlsx");
    let rows = vec![vec!["Ann".into(), 1.234.into()], vec!["Bo".into(), 987.0.into()]];
    let bytes = table::xlsx(&[Table::new("waits", ["who", "wait"], rows)]).unwrap();
    std::fs::write(&path, &bytes).unwrap();
    let sheet = Sheet::read(&path, Width::Any).unwrap();
    assert_eq!(sheet.columns[0].texts().unwrap(), ["Ann", "Bo"]);
    assert_eq!(sheet.column(None).unwrap().numbers().unwrap(), [1.234, 987.0]);
    for (bytes, words) in [(&bytes[..200], "xlsx workbook"), (&[0; 999], "neither text"), (b"", "no numbers")] {
        std::fs::write(&path, bytes).unwrap();
        assert!(Sheet::read(&path, Width::Any).unwrap_err().message.contains(words));
    }
    assert!(Sheet::read(folder.path(), Width::Any).unwrap_err().message.contains("folder"));
    assert_refused(&format!("{}1\n{}", ";".repeat(3000), "1;2\n".repeat(2000)), None, "limit");
}

#[test]
fn nights_among_the_timestamps_are_pointed_out() {
    let day = |day| (0..20).map(move |minute| format!("2025-03-{day} 09:{:02}\n", 3 * minute));
    let mut lines: Vec<String> = (10..13).flat_map(day).collect();
    assert_eq!(sample(&lines[..20].concat(), None).unwrap().warnings, []);
    for _ in ["oldest first", "newest first"] {
        let warnings = sample(&lines.concat(), None).unwrap().warnings;
        assert!(warnings[0].message.ends_with("above row 21, row 41"), "{warnings:?}");
        lines.reverse();
    }
}

#[test]
fn any_jumble_of_cells_gives_finite_numbers_or_a_way_out() {
    let pieces = [
        "1",
        "05",
        "2.5",
        "1,234",
        "-",
        "wait",
        "a:",
        "é",
        "# ",
        "Total",
        "n/a",
        "sep=",
        "8:05",
        "8:05:30",
        "1/2/2025 ",
        ",",
        ",",
        ";",
        "\t",
        "|",
        "\"",
        " ",
        "\n",
        "\n",
        "\n",
        "\r\n",
        "\u{feff}",
    ];
    let random = &mut Pcg64::seed_from_u64(1);
    for round in 0..20_000 {
        let text: String = (0..=round % 16).map(|_| *pieces.choose(random).unwrap()).collect();
        let samples = match Sheet::parse(&text, "data", [Width::Any, Width::SeveralColumns][round / 16 % 2]) {
            Ok(sheet) => sheet.columns.iter().map(Ok).chain([sheet.column(None)]).map(|it| it?.sample()).collect(),
            Err(error) => vec![Err(error)],
        };
        for sample in samples {
            match sample {
                Ok(sample) => assert!(sample.values.iter().all(|value| value.is_finite()), "{text:?}"),
                Err(error) => assert!(error.help.is_some(), "{text:?} gives: {error}"),
            }
        }
    }
}
