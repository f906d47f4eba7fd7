//! The rule by which a file manager on Linux tells a model from a file of Qt's.

use std::fs;

use crate::program::{assert_has, project_files};

const RULE: &str = include_str!("../assets/quisim-model.xml");
/// All that GNOME's file manager reads, in older versions.
const SNIFFED_BYTES: usize = 4096;

fn values(attribute: &str) -> Vec<&'static str> {
    RULE.split(&format!(" {attribute}=\"")).skip(1).filter_map(|rest| rest.split('"').next()).collect()
}

#[test]
fn every_example_shows_early_that_it_is_a_model() {
    for path in project_files("examples", "qml") {
        let text = fs::read_to_string(&path).unwrap();
        let start = &text[..text.floor_char_boundary(SNIFFED_BYTES)];
        assert!(values("value").iter().any(|sign| start.contains(sign)), "{path:?}");
    }
}

#[test]
fn qt_comes_first_in_case_of_doubt() {
    for attribute in ["weight", "priority"] {
        assert!(values(attribute)[0].parse::<u8>().unwrap() < 50, "{attribute}");
    }
}

#[test]
fn the_desktop_entry_asks_for_models_alone() {
    assert_has(include_str!("../assets/quisim.desktop"), &[&format!("\nMimeType={};\n", values("type")[0])]);
}
