//! The question before a model reads a file outside its folder.

use std::fs;

use egui::Key;

use crate::driver::{CTRL, Window};

#[test]
fn an_outside_file_is_read_only_after_a_yes_which_holds_for_one_model() {
    let elsewhere = tempfile::tempdir().unwrap();
    let file = elsewhere.path().join("marks.csv");
    fs::write(&file, "1,4711\n2,4712\n").unwrap();
    let mut window = Window::with(&format!(
        "Steering {{ duration: 1; x: 0; y: 0 }} Table {{ id: t; file: {:?}; x: 200; y: 0 }}
         Function {{ id: look; numParameters: 0; numMeasures: 1; code: 'M = [TABLE(\"t\", 1)]'; x: 0; y: 200 }}
         Statistics {{ id: seen; x: 300; y: 200 }} Wire {{ from: look.measures[0]; to: seen.parameters[0] }}",
        file.to_str().unwrap()
    ));
    let reopen = |window: &mut Window| {
        window.key(CTRL, Key::O);
        window.enter("model.qml");
        window.assert_shows("May this model read");
    };
    window.press("Don't allow");
    assert!(!window.shows("May this model read"));
    window.press("Table t");
    window.assert_shows("leads outside");
    reopen(&mut window);
    window.press("Allow this file");
    window.press("Table t");
    window.assert_shows("The file has 2 rows");
    window.press("Run to end");
    assert!(!window.shows("leads outside") && !window.shows("May this model read"));
    window.assert_shows("seen");
    reopen(&mut window);
}

#[test]
fn a_yes_to_the_folder_holds_for_its_other_files() {
    let elsewhere = tempfile::tempdir().unwrap();
    let [first, second] = ["first.csv", "second.csv"].map(|name| elsewhere.path().join(name));
    [&first, &second].into_iter().for_each(|file| fs::write(file, "1,4711\n2,4712\n").unwrap());
    let mut window = Window::with(&format!(
        "Table {{ id: a; file: {first:?}; x: 0; y: 0 }} Table {{ id: b; file: {second:?}; x: 200; y: 0 }}"
    ));
    assert!(window.shows("May this model read") && !window.shows(r"\\?\"));
    window.press("Allow its whole folder");
    assert!(!window.shows("May this model read"));
}
