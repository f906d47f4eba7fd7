//! The choices in "Fit to data…".

use std::fs;
use std::path::Path;

use egui::Event;

use crate::driver::Window;

fn dialog() -> Window {
    let mut window = Window::with("RandomExponential { id: time }");
    window.press("RandomExponential time");
    window.press("Fit to data…");
    window
}

impl Window {
    pub fn paste_cells(&mut self, cells: &str) {
        self.send([Event::Paste(cells.into())]);
        self.settle();
    }

    #[track_caller]
    pub fn choose(&mut self, list: &str, item: &str) {
        self.press(list);
        self.press(item);
    }
}

#[test]
fn a_log_is_filtered_grouped_and_censored() {
    let mut window = dialog();
    window.paste_cells(
        "came,kind,waited,served\n2026-03-02 09:00:00,sales,10,no\n2026-03-02 09:00:30,help,99,no\n\
         2026-03-02 09:01:00,sales,20,yes\n2026-03-02 09:03:00,sales,30,no\n2026-03-03 09:00:00,sales,60,no\n\
         2026-03-03 09:00:10,help,77,yes\n",
    );
    ["timestamps", "text", "numbers", "2026-03-02 09:00:30", "5 gaps"].iter().for_each(|it| window.assert_shows(it));
    window.assert_shows("to leave out the nights, use “Within each day”");
    window.choose("Only rows where", "kind");
    window.choose("kind is", "sales");
    window.assert_shows("3 gaps in seconds from 60 to 86220");
    window.press("Within each day");
    window.assert_shows("2 gaps in seconds from 60 to 120");
    window.press("Within each day");
    window.press("Remove the condition that kind is sales");
    window.press("waited");
    window.assert_shows("6 values from 10 to 99");
    window.choose("Group by", "kind");
    window.assert_shows("2 values from 77 to 99");
    window.choose("Group", "sales (4)");
    window.choose("Censored by", "served");
    window.assert_shows("1 of them lower bounds");
    window.press("RandomExponential { mean: 40 }");
    window.press("Use RandomExponential");
    window.assert_has("mean: 40");
}

#[test]
fn what_is_ambiguous_names_its_choice_and_brings_it_into_sight() {
    for (cells, list, item, summary) in [
        ("size\n2.500\n1.250\n3.125", "Decimal mark", "comma: 1.234,5", "from 1250 to 3125"),
        ("came\n3/4/2026 9:00\n4/4/2026 9:00\n6/4/2026 9:00", "Dates", "day first", "from 86400 to 172800"),
        ("stop\n00:40:00\n02:00:00\n03:00:00\n08:00:00", "Times are", "durations", "from 2400 to 28800"),
    ] {
        let mut window = dialog();
        window.paste_cells(cells);
        window.assert_shows(&format!("use “{list}”"));
        window.choose(list, item);
        window.assert_shows(summary);
    }
}

#[test]
fn times_are_fitted_in_the_models_unit() {
    let mut window = Window::with(r#"Steering { unit: "minute" } RandomExponential { id: time }"#);
    window.press("RandomExponential time");
    window.press("Fit to data…");
    window.paste_cells("length (min:sec)\n0:30\n6:00\n2:30\n");
    window.assert_shows("3 values in minutes from 0.5 to 6");
    window.press("RandomExponential { mean: 3 }");
    window.press("Use RandomExponential");
    window.assert_has("mean: 3");
}

#[test]
fn another_sheet_is_chosen() {
    let mut window = dialog();
    let workbook = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/data/two-weeks.xlsx");
    fs::copy(workbook, window.path("weeks.xlsx")).unwrap();
    window.press("Open data…");
    window.enter("weeks.xlsx");
    assert!(!window.shows("55 values"));
    window.choose("Sheet", "Week 2");
    window.assert_shows("55 values");
}
