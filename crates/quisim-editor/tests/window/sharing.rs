//! Links, and fingers.

use std::fs;

use egui::{Event, Key, OutputCommand, Pos2, TouchDeviceId, TouchId, TouchPhase, vec2};
use egui_kittest::kittest::Queryable;
use quisim_core::io::parcel::Shared;

use crate::driver::{CTRL, Window, button};

const MODEL: &str = "Table { id: rates; file: \"data/rates.csv\" }\n";
const RATES: &str = "hour,rate\n0,1\n1,2\n";

/// Presses Enter, and gives what that has copied.
fn copied_on_enter(window: &mut Window) -> Option<String> {
    let modifiers = egui::Modifiers::NONE;
    window.send([true, false].map(|pressed| Event::Key {
        key: Key::Enter,
        physical_key: None,
        pressed,
        repeat: false,
        modifiers,
    }));
    let copied = window.harness.output().platform_output.commands.iter().find_map(|command| match command {
        OutputCommand::CopyText(text) => Some(text.clone()),
        _ => None,
    });
    window.settle();
    copied
}

fn lecturer() -> (Window, String) {
    let mut window = Window::with(MODEL);
    fs::create_dir(window.path("data")).unwrap();
    fs::write(window.path("data/rates.csv"), RATES).unwrap();
    window.command("Copy link");
    window.enter("example.org");
    assert!(window.shows("no web address"));
    window.write("https://example.org/quisim/");
    let link = copied_on_enter(&mut window).unwrap();
    (window, link)
}

fn student(link: &str) -> Window {
    let mut window = Window::new_model();
    window.send([Event::Paste(link.to_owned())]);
    window.settle();
    window
}

#[test]
fn the_address_is_asked_for_once_and_the_link_has_the_data() {
    let (window, link) = lecturer();
    assert!(link.starts_with("https://example.org/quisim/#quisim=1&model=") && window.shows("data/rates.csv."));
    let parcel = Shared::of_link(&link).unwrap().unwrap().parcel;
    assert_eq!((&*parcel.name, &*parcel.text), ("model.qml", MODEL));
    assert_eq!(*parcel.files["data/rates.csv"], *RATES.as_bytes());

    let mut later = Window::start(window.home.clone(), None);
    later.key(CTRL, Key::K);
    later.write("Copy link for presenting");
    assert!(copied_on_enter(&mut later).unwrap().starts_with("https://example.org/quisim/#quisim=1&present&model="));
}

#[test]
fn a_pasted_link_opens_and_its_data_is_saved_beside_it_but_over_nothing() {
    let mut window = student(&lecturer().1);
    assert_eq!(window.text(), MODEL);
    window.key(CTRL, Key::Num4);
    assert!(!window.shows("no folder"));
    let (taken, free) = (window.path("taken"), window.path("free"));
    fs::create_dir_all(taken.join("data")).unwrap();
    fs::write(taken.join("data/rates.csv"), "mine").unwrap();
    window.key(CTRL, Key::S);
    window.enter(taken.join("copy").to_str().unwrap());
    assert!(window.shows("choose another folder") && !taken.join("copy.qml").exists());
    assert_eq!(fs::read_to_string(taken.join("data/rates.csv")).unwrap(), "mine");

    window.click("OK");
    fs::create_dir(&free).unwrap();
    window.key(CTRL, Key::S);
    window.enter(free.join("copy").to_str().unwrap());
    assert_eq!(fs::read_to_string(free.join("data/rates.csv")).unwrap(), RATES);
    assert_eq!(fs::read_to_string(free.join("copy.qml")).unwrap(), MODEL);
}

#[test]
fn the_data_of_a_link_is_recovered_with_the_work() {
    let mut window = student(&lecturer().1);
    window.drag_from_palette("Queue", window.spot(0.7, 0.7));
    let home = window.home.clone();
    drop(window);
    let mut window = Window::start(home, None);
    assert!(window.shows("unsaved changes to model.qml"));
    window.click("Recover");
    window.key(CTRL, Key::S);
    window.enter(window.path("copy").to_str().unwrap());
    assert_eq!(fs::read_to_string(window.path("data/rates.csv")).unwrap(), RATES);
}

#[test]
fn a_link_takes_no_unsaved_work_and_one_that_is_cut_off_says_so() {
    let link = lecturer().1;
    let mut window = student(&link[..link.len() - 9]);
    assert!(window.shows("The link is cut off"));
    window.click("OK");
    window.drag_from_palette("Queue", window.spot(0.7, 0.7));
    window.send([Event::Paste(link)]);
    window.settle();
    assert!(window.shows("Save your changes?"));
    window.assert_has("Queue");
}

fn finger(id: u64, phase: TouchPhase, pos: Pos2) -> Event {
    Event::Touch { device_id: TouchDeviceId(0), id: TouchId(id), phase, pos, force: None }
}

#[test]
fn one_finger_pans_and_two_zoom() {
    let mut window = Window::with("Queue { id: line; x: 100; y: 100 }");
    let (before, text, start) = (window.rect("Queue line"), window.text(), window.spot(0.6, 0.6));
    window.send([Event::PointerMoved(start), button(start, true), finger(0, TouchPhase::Start, start)]);
    let end = start + vec2(60.0, 0.0);
    for at in [start + vec2(30.0, 0.0), end] {
        window.send([Event::PointerMoved(at), finger(0, TouchPhase::Move, at)]);
    }
    window.send([]);
    assert_eq!(window.rect("Queue line"), before.translate(end - start));

    window.send([finger(1, TouchPhase::Start, end + vec2(100.0, 0.0))]);
    window.send([]);
    window.send([finger(1, TouchPhase::Move, end + vec2(80.0, 0.0))]);
    window.send([]);
    assert!((window.rect("Queue line").width() / before.width() - 0.8).abs() < 0.01);
    assert_eq!(window.text(), text);
}

#[test]
fn a_slow_pinch_is_no_long_press() {
    let mut window = Window::with("Queue { id: line; x: 100; y: 100 }");
    let start = window.spot(0.6, 0.6);
    window.send([Event::PointerMoved(start), button(start, true), finger(0, TouchPhase::Start, start)]);
    window.send([finger(1, TouchPhase::Start, start + vec2(100.0, 0.0))]);
    (0..90).for_each(|_| window.send([]));
    assert!(!window.shows("Select all"));
}

#[test]
fn an_upright_tablet_has_its_panels_below_the_canvas() {
    let mut window = Window::new_model();
    window.harness.set_size(vec2(768.0, 1024.0));
    window.settle();
    assert!(window.at("Properties").y > 400.0 && window.at("Events").x < 100.0 && window.at("Problems").x < 768.0);
}

#[test]
fn the_menu_pastes_what_arrives_a_frame_later() {
    let mut window = Window::new_model();
    window.click("Edit");
    let place = window.harness.get_by_label_contains("Paste").rect().center();
    for event in [Event::PointerMoved(place), button(place, true), button(place, false)] {
        window.send([event]);
    }
    window.send([Event::Paste("Queue { id: pasted }".into())]);
    window.settle();
    window.assert_has("id: pasted");
}
