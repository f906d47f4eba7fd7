//! Stocks, Flows, Tables and the function library.

use std::fs;

use egui::{Event, Key};

use crate::driver::{CTRL, NONE, Window};

const TANK: &str = r#"Stock { id: tank; lower: 0; upper: 10; x: 300; y: 0 }
    Flow { id: pump; rate: 'TS("plan") + LEVEL("tank") / 100'; x: 0; y: 0 }
    Table { id: plan; keys: [0, 5]; values: [1, 2]; x: 0; y: 200 }
    Statistics { id: level; timeAverage: true; x: 300; y: 200 }
    Steering { id: steering; duration: 20; seed: 1; x: 600; y: 0 }
    Pipe { from: pump.outlet; to: tank.inlet } Wire { from: tank.measureLevel; to: level.parameters[0] }"#;

impl Window {
    fn select(&mut self, id: &str) {
        self.key(CTRL, Key::F);
        self.enter(id);
    }
}

#[test]
fn names_in_code_follow_a_rename_and_cells_are_edited() {
    let mut window = Window::with(TANK);
    window.select("plan");
    window.fill("id", "tariff");
    window.assert_has(r#"TS("tariff")"#);
    window.fill("Value 1 of row 2", "2.5");
    window.press("Add a row");
    window.press("Remove row 1");
    window.assert_has("keys: [5, 10]; values: [2.5, 2.5]");
}

#[test]
fn functions_are_completed_in_a_formula_and_explained_in_info() {
    let mut window = Window::with(TANK);
    window.select("pump");
    window.click("rate");
    window.key(CTRL, Key::A);
    for (typed, accept) in [("LEV", Key::Tab), ("\"t", Key::Enter)] {
        window.write(typed);
        window.key(NONE, accept);
    }
    window.write("\")");
    window.assert_has(r#"rate: 'LEVEL("tank")'"#);
    window.key(CTRL, Key::Num2);
    window.assert_shows("LEVEL(stock)");
}

#[test]
fn steps_are_taken_listed_and_taken_back() {
    let mut window = Window::with(TANK);
    (0..4).for_each(|_| window.key(NONE, Key::Period));
    window.assert_shows("step 3 of length 1");
    (0..2).for_each(|_| window.key(NONE, Key::Comma));
    window.assert_shows("step 1 of length 1");
}

#[test]
fn a_saved_run_is_loaded_by_the_name_of_its_file_and_a_table_finds_its_own() {
    let reader = r#"Function { id: peak; numParameters: 0; code: 'M[0] = 1000 + RUNMAX("tank", "Old") + TABLE("extra", 1)' }
        Table { id: extra; file: "extra.csv" } Statistics { id: shown; timeAverage: true }
        Wire { from: peak.measures[0]; to: shown.parameters[0] }"#;
    let mut window = Window::with(&format!("{TANK}\n{reader}"));
    fs::write(window.path("extra.csv"), "key,value\n1,200\n2,300\n").unwrap();
    window.send([Event::WindowFocused(true)]);
    window.key(NONE, Key::F5);
    window.command("Save this run");
    assert!(String::from_utf8(window.saved("Old.ron")).unwrap().contains("tank.measureLevel"));
    window.command("Load a saved run");
    window.enter("Old.ron");
    window.command("Export a report as HTML");
    assert!(String::from_utf8(window.saved("report.html")).unwrap().contains("1210"));
}

#[test]
fn pasted_timestamps_and_service_times_are_replayed() {
    let mut window = Window::with(
        "Arrive { id: door } Queue { id: line } Perform { id: desk } Leave { id: exit }
         Pipe { from: door.outlet; to: line.inlet } Pipe { from: line.outlet; to: desk.inlet }
         Pipe { from: desk.outlet; to: exit.inlet }",
    );
    window.select("door");
    window.press("Kind of duration");
    window.press("replay data…");
    window.send([Event::Paste("came\ttook\n09:00:00\t50\n09:00:30\t20,5\n09:02:00\t35\n".into())]);
    window.settle();
    window.assert_shows("door gets 3 arrivals, the last at 120.");
    window.press("Write the blocks");
    for part in ["values: [0, 30, 90]", "values: [50, 20.5, 35]", "duration: Infinity", "to: desk.parameterDuration"] {
        window.assert_has(part);
    }
    for block in ["Table gaps", "Function nextGap", "Table times", "Function nextTime"] {
        assert!(window.rect("Canvas").contains_rect(window.rect(block)), "{block} is out of sight");
    }
    window.key(CTRL, Key::Z);
    assert!(!window.text().contains("Table") && !window.text().contains("Steering"));
}

#[test]
fn the_cells_of_a_long_table_stay_within_reach_and_a_new_row_comes_into_sight() {
    let list = format!("{:?}", (1..=400).collect::<Vec<_>>());
    let mut window = Window::with(&format!("Table {{ id: plan; keys: {list}; values: {list} }}"));
    window.select("plan");
    window.press("Add a row");
    window.fill("Value 1 of row 401", "7");
    window.assert_has("400, 7]");
}

#[test]
fn a_run_is_outdated_when_the_file_of_its_table_changes() {
    let mut window = Window::with(
        r#"Steering { duration: 60; unit: "minute"; start: "Tue 08:00" } Table { id: staff; file: "staff.csv" }
        Function { id: now; numParameters: 0; code: 'M[0] = TS("staff")' } Statistics { id: shown; timeAverage: true }
        Wire { from: now.measures[0]; to: shown.parameters[0] }"#,
    );
    for (later, mean) in [(3000, "2000"), (7444, "4222")] {
        fs::write(window.path("staff.csv"), format!("from,staff\n6:00,1000\n8:30,{later}\n")).unwrap();
        window.send([Event::WindowFocused(true)]);
        window.key(NONE, Key::F5);
        window.assert_shows("Tue 09:00 · t = 60.000 of 60 min");
        window.assert_shows("times in minutes");
        window.command("Export a report as HTML");
        assert!(String::from_utf8(window.saved(&format!("{mean}.html"))).unwrap().contains(mean));
    }
}

#[test]
fn a_replay_asks_what_is_ambiguous_and_keeps_each_service_with_its_arrival() {
    let mut window = Window::with(r#"Steering { unit: "minute" } Arrive { id: door } Perform { id: desk }"#);
    window.select("door");
    window.press("Kind of duration");
    window.press("replay data…");
    window.paste_cells("came\ttook\n4/3/2026 00:10\t0:03:00\n3/3/2026 23:50\t0:01:00\n4/3/2026 00:00\t0:02:00\n");
    window.assert_shows("may have the day or the month first");
    window.choose("Dates", "day first");
    window.press("Write the blocks");
    window.assert_has("values: [0, 10, 10]");
    window.assert_has("values: [1, 2, 3]");
}

#[test]
fn the_unit_and_the_start_are_chosen_in_setup() {
    let mut window = Window::with("Steering { duration: 5 }");
    window.click("Setup");
    window.click("Choose unit");
    window.settle();
    window.click("hour");
    window.fill("start", "Fri 22:00");
    window.assert_has(r#"unit: "hour""#);
    window.assert_shows("Fri 22:00 · t = 0.0000 of 5 h");
}
