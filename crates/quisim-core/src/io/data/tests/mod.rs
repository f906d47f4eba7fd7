mod settled;

use rand::SeedableRng as _;
use rand::seq::IndexedRandom as _;
use rand_pcg::Pcg64;

use super::*;

fn parse(text: &str) -> Result<Sheet, Diagnostic> {
    Sheet::parse(text, "data", &Options::default())
}

/// With the name of the setting that settles it.
fn words(message: Diagnostic) -> String {
    format!("{message} {:?}", message.settings.first())
}

/// The sheet's warnings come first.
fn sample_of(sheet: Result<Sheet, Diagnostic>, column: Option<&str>) -> Result<ColumnValues, String> {
    let sheet = sheet.map_err(words)?;
    let sample = sheet.column(column).and_then(|column| sheet.sample(&Query::of(column))).map_err(words)?;
    Ok(ColumnValues { warnings: [sheet.warnings, sample.warnings].concat(), ..sample })
}

fn sample(text: &str, column: Option<&str>) -> Result<ColumnValues, String> {
    sample_of(parse(text), column)
}

#[track_caller]
fn assert_values(text: &str, column: Option<&str>, values: &[f64]) {
    assert_eq!(sample(text, column).map(|sample| sample.values).as_deref(), Ok(values), "{text:?}");
}

#[track_caller]
fn assert_warns(sample: &ColumnValues, part: &str) {
    assert!(sample.warnings.iter().any(|it| it.message.contains(part)), "{:?}", sample.warnings);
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
        "# taken on Monday, 9:00\nwho  wait\nAnn   1.5\n# lunch\nBo     20\nCy 1234.25\n",
        "wait\n1.5\n20 # by hand\n:\n1234.25\n",
        "who wait\nAnn 1.5\nBo 20 # 2 tries\nCy 1234.25\n",
        "\"who\" \"wait\"\n\"1\" \"Ann\" 1.5\n\"2\" \"Bo\" 20\n\"3\" \"Cy\" 1234.25\n",
        "wait\n150%\n2000 %\n123425%\n",
        "wait\n1,5\n20\n1\u{202f}234,25\n",
        "who;wait\n;min\nAnn;1.5\nBo;20\nCy;1'234.25\n",
        "wait,part\n1.5,\"\n20,3\" nail\n1234.25,\"\n",
        "wait,part\n1.5,\"two\nlines\"\n20,\"open\n1234.25,nut\n",
    ] {
        assert_values(text, None, &[1.5, 20.0, 1234.25]);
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
    assert_values("Details,Values\ngap,service\n4,7\n2,9\n", Some("gap"), &[4.0, 2.0]);
    assert_values("day,2023,2024\n1,22,26\n2,17,18\n", Some("2024"), &[26.0, 18.0]);
    assert_values("2023,2024\n22,26\n17,18\n", Some("2023"), &[22.0, 17.0]);
    assert_values("2010;2015;2020\n1800;26;3\n17;18;4\n", Some("2010"), &[1800.0, 17.0]);
    assert_values("2023;2024\n22;26\n17;18\n", Some("2023"), &[22.0, 17.0]);
}

#[test]
fn a_cell_that_is_no_number_is_named_by_its_row() {
    assert_refused("wait\n1.5\n\n\nabc\n2\nx\n3\n", None, "row 5 of data, column wait: \"abc\"");
    assert_refused("wait\r\n1.5\r\n\r\nabc\r\n2\r\nx\r\n3\r\n", None, "row 6 too");
    assert_refused("wait\nabout 4\n1.5\n2\n", None, "row 2");
    assert_refused("about 4.5\n1.5\n2\n", None, "row 1");
    assert_refused("1O.5\n1.5\n2\n", None, "row 1");
    assert_refused("who,wait\nAnn,1\nBo,2,5\n", None, "row 3");
    assert_refused("wait\n1.5\n2.5\n3,5\n", None, "row 4");
    let holed = sample("who,wait\nAnn,1\nBo,\nCy,n/a\nDi,3\n", None).unwrap();
    assert_eq!(holed.values, [1.0, 3.0]);
    assert_warns(&holed, "row 3, row 4");
}

#[test]
fn a_row_that_sums_up_the_others_is_left_out_and_named() {
    let rows = "who;wait\nA;12\nB;7\nC;30\nD;9\nE;14\nF;21\n";
    for last in ["Total;93", "Yhteensä;93", ";93", "Mean;15,5"] {
        let sample = sample(&format!("{rows}{last}"), None).unwrap();
        assert_eq!(sample.values.len(), 6, "{last}");
        assert_warns(&sample, "row 8");
    }
    let grouped = "A;12\nB;7\nC;30\nD;9\nVälisumma;58\n".repeat(3);
    assert_eq!(sample(&grouped, None).unwrap().values.len(), 12);
    let stale = format!("{}{}", "12\n7\n30\n".repeat(10), 490 + 18);
    assert_eq!(sample(&stale, None).unwrap().values.len(), 30);
    assert_eq!(sample(&format!("{rows}G;95"), None).unwrap().values.len(), 7);
}

#[test]
fn bytes_of_any_encoding_become_text() {
    let text = "Schalter;Gesprächsdauer\nSüd;1,5\nNord;20\n";
    let utf_16 = "\u{feff}".encode_utf16().chain(text.encode_utf16()).flat_map(u16::to_le_bytes).collect();
    let decomposed = text.replace('ä', "a\u{308}").into_bytes();
    for bytes in [text.as_bytes().to_vec(), decomposed, encoding_rs::WINDOWS_1252.encode(text).0.into_owned(), utf_16] {
        let sheet = Sheet::of_bytes(&bytes, "data", &Options::default());
        assert_eq!(sample_of(sheet, Some("Gesprächsdauer")).unwrap().values, [1.5, 20.0]);
    }
}

#[test]
fn what_can_be_read_in_two_ways_is_refused() {
    assert_refused("1,5\n2,25\n", None, "one number or two");
    let several = Options { width: Width::SeveralColumns, ..Options::default() };
    assert_eq!(Sheet::parse("1,5\n2,25\n", "data", &several).unwrap().columns.len(), 2);
    assert_refused("wait\n987\n1.234\n", None, "Decimal");
    assert_refused("who;wait\nAnn;60\nBo;2.500\n", None, "Decimal");
    assert_refused("who;wait\nAnn;60\nBo;2,500\n", None, "Decimal");
    assert_refused("00:18\n01:10\n03:00\n23:20\n", None, "Times");
    assert_refused("01/02/2025 08:00\n01/03/2025 09:00\n", None, "Dates");
    assert_refused("4:30\n1:10\n3:00\n2:20\n", None, "Times");
    assert_refused("0:44:55\n1:02:46\n4:07:21\n8:14:16\n", None, "Times");
}

#[test]
fn the_file_or_the_user_settles_what_is_ambiguous() {
    assert_values("wait;cost\n60;1,5\n2.500;7\n", Some("wait"), &[60.0, 2500.0]);
    assert_values("wait\n0.75\n2.500\n", None, &[0.75, 2.5]);
    assert_values("4.3.2026 8.15.00\n4.3.2026 8.16.30\n", None, &[90.0]);
    assert_values("12/03/2025 08:00\n13/03/2025 08:00\n", None, &[86_400.0]);
    let with = |text, decimal, dates| {
        sample_of(Sheet::parse(text, "data", &Options { decimal, dates, ..Options::default() }), None).unwrap().values
    };
    assert_eq!(with("wait\n987\n1.234\n", Some(Decimal::Comma), None), [987.0, 1234.0]);
    assert_eq!(with("01/02/2025\n01/03/2025\n", None, Some(Dates::MonthFirst)), [86_400.0]);
    let sheet = parse("0:40:00\n1:00:00\n8:00:00\n").unwrap();
    let read_as = |times| sheet.sample(&Query { times: Some(times), ..Query::of(0) }).unwrap().values;
    assert_eq!(read_as(Times::Durations), [2400.0, 3600.0, 28_800.0]);
    assert_eq!(read_as(Times::Timestamps), [1200.0, 25_200.0]);
}

#[test]
fn filters_apply_before_gaps_are_taken() {
    let sheet = parse(
        "at,kind,wait,served\n2026-03-02 09:00,sales,5,yes\n2026-03-02 09:01,aftersales,6,0\n\
         2026-03-02 09:04,Sales,7,\n2026-03-03 09:04,sales,8,1\n",
    )
    .unwrap();
    let sales = Query { filters: vec![(1, "sales".into())], ..Query::of(0) };
    assert_eq!(sheet.sample(&sales).unwrap().values, [240.0, 86_400.0]);
    assert_eq!(sheet.sample(&Query { within_day: true, ..sales }).unwrap().values, [240.0]);
    let groups = sheet.groups(&Query { censored: Some(3), ..Query::of(2) }, 1).unwrap();
    let groups: Vec<_> = groups.iter().map(|(name, it)| (&**name, &it.values[..], &it.censored[..])).collect();
    assert_eq!(groups, [("aftersales", &[6.0][..], &[false][..]), ("sales", &[5.0, 7.0, 8.0], &[true, false, true])]);
    let error = sheet.sample(&Query { filters: vec![(1, "sale".into())], ..Query::of(0) }).unwrap_err();
    assert!(words(error).contains("\"aftersales\", \"sales\""));
    let kinds: Vec<Kind> = sheet.columns.iter().map(Column::kind).collect();
    assert_eq!(kinds[..3], [Kind::Timestamps, Kind::Text, Kind::Numbers]);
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
        "date\ttime\n991231\t23:59:00\n000101\t0:00:30.5\n000101\t0:02:00",
        "2024-03-01 08:03:00\n2024-03-01 08:00:00\n2024-03-01 08:01:30.5",
        "date,time\n2024-02-29,23:59:00\n2024-03-01,00:00:30.5\n2024-03-01,00:02:00",
    ] {
        let gaps = sample(text, None).map(|sample| (sample.values, sample.is_gaps));
        assert_eq!(gaps, Ok((vec![90.5, 89.5], true)), "{text:?}");
    }
}

#[test]
fn dates_that_lost_their_format_are_joined_but_order_numbers_are_not() {
    let log =
        |days: [u32; 4]| days.iter().zip(9..).map(|(day, hour)| format!("{day},{hour}:00:00\n")).collect::<String>();
    assert_values(&log([45_783, 45_783, 45_784, 45_784]), Some("B"), &[3600.0, 90_000.0, 3600.0]);
    assert_values(&log([45_783, 45_784, 45_785, 45_786]), Some("B"), &[3600.0; 3]);
}

/// The files are made up: a filter hides the second of three values.
#[test]
fn old_and_open_workbooks_are_read_without_their_hidden_rows() {
    for bytes in [&include_bytes!("../fixtures/filtered.xls")[..], include_bytes!("../fixtures/filtered.ods")] {
        let sample = sample_of(Sheet::of_bytes(bytes, "data", &Options::default()), Some("wait")).unwrap();
        assert_eq!(sample.values, [1.5, 1234.25]);
        assert_warns(&sample, "1 of 3");
    }
}

#[test]
fn durations_are_seconds_whether_sorted_or_not() {
    assert_values("0:04:30\n0:01:10\n0:03:00\n0:02:20", None, &[270.0, 70.0, 180.0, 140.0]);
    assert_values("00:01:10\n00:02:20\n00:03:25", None, &[70.0, 140.0, 205.0]);
    assert_values("9:00:00\n20:00:00\n30:00:00", None, &[32_400.0, 72_000.0, 108_000.0]);
    assert_values("date,talk\n2025-03-10,00:01:10\n2025-03-10,00:02:20", Some("talk"), &[70.0, 140.0]);
    assert_values("talk (mm:ss)\n4:30\n1:10", None, &[270.0, 70.0]);
}

#[test]
fn a_workbook_is_read_without_its_cover_and_its_hidden_rows() {
    let mut workbook = rust_xlsxwriter::Workbook::new();
    let cover = workbook.add_worksheet().set_name("Cover").unwrap();
    cover.write_column(0, 0, ["Hall", "Observers"]).unwrap().write_column(0, 1, [3, 2]).unwrap();
    let stops = workbook.add_worksheet().set_name("Stops").unwrap();
    let length = rust_xlsxwriter::Format::new().set_num_format("[h]:mm:ss");
    stops.write(0, 0, "stop").unwrap().write_column_with_format(1, 0, [0.25, 0.3, 0.5, 1.5], &length).unwrap();
    stops.set_row_hidden(2).unwrap();
    let bytes = workbook.save_to_buffer().unwrap();
    let read = |sheet: Option<&str>| {
        let options = Options { sheet: sheet.map(String::from), ..Options::default() };
        sample_of(Sheet::of_bytes(&bytes, "data", &options), None)
    };
    let stops = read(None).unwrap();
    assert_eq!(stops.values, [21_600.0, 43_200.0, 129_600.0]);
    assert_warns(&stops, "1 of 4");
    assert_eq!(read(Some("cover")).unwrap().values, [3.0, 2.0]);
    assert!(read(Some("Starts")).unwrap_err().contains("\"Cover\", \"Stops\""));
    for (bytes, part) in [(&bytes[..200], "workbook"), (&[0; 999], "neither text"), (b"", "no numbers")] {
        assert!(words(Sheet::of_bytes(bytes, "data", &Options::default()).unwrap_err()).contains(part));
    }
}

#[test]
fn a_folder_and_too_many_cells_are_refused() {
    assert!(words(Sheet::read(Path::new("."), &Options::default()).unwrap_err()).contains("folder"));
    assert_refused(&format!("{}1;2{}1", "1;2\n".repeat(2000), ";".repeat(3000)), None, "limit");
}

#[test]
fn nights_among_the_timestamps_are_pointed_out() {
    let day = |day| (0..20).map(move |minute| format!("2025-03-{day} 09:{:02}\n", 3 * minute));
    let mut lines: Vec<String> = (10..13).flat_map(day).collect();
    assert_eq!(sample(&lines[..20].concat(), None).unwrap().warnings, []);
    for rows in ["before row 21, row 41", "before row 40, row 20"] {
        assert_warns(&sample(&lines.concat(), None).unwrap(), rows);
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
        let options = Options { width: [Width::Any, Width::SeveralColumns][round / 16 % 2], ..Options::default() };
        let samples = match Sheet::parse(&text, "data", &options) {
            Ok(sheet) => {
                let columns = (0..sheet.columns.len()).map(Ok).chain([sheet.column(None)]);
                columns.map(|column| sheet.sample(&Query::of(column?))).collect()
            }
            Err(error) => vec![Err(error)],
        };
        for sample in samples {
            match sample {
                Ok(sample) => assert!(sample.values.iter().all(|value| value.is_finite()), "{text:?}"),
                Err(error) => assert!(error.help.is_some(), "{text:?} gives: {error:?}"),
            }
        }
    }
}
