use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use egui::{Event, Key, ViewportCommand, ViewportEvent, ViewportId};

use crate::driver::{CTRL, NONE, Window};

const MODEL: &str = "Queue { id: line; x: 0; y: 0 }\n";
const EDITED: &str = "Queue { id: line; x: 10; y: 0 }\n";

fn edited() -> Window {
    let mut window = Window::with(MODEL);
    window.click("Queue line");
    window.key(NONE, Key::ArrowRight);
    window
}

fn on_disk(window: &Window) -> String {
    fs::read_to_string(window.path("model.qml")).unwrap()
}

fn change_on_disk(window: &mut Window, text: &str) {
    fs::write(window.path("model.qml"), text).unwrap();
    window.send([Event::WindowFocused(true)]);
    window.settle();
}

/// Ends the program without any question being answered, and starts it again.
fn restart(window: Window) -> Window {
    let home = window.home.clone();
    drop(window);
    Window::start(home, None)
}

#[test]
fn closing_with_unsaved_work_asks() {
    let mut window = edited();
    window.harness.input_mut().viewports.entry(ViewportId::ROOT).or_default().events.push(ViewportEvent::Close);
    window.send([]);
    assert!(
        window.harness.output().viewport_output[&ViewportId::ROOT].commands.contains(&ViewportCommand::CancelClose)
    );
    window.settle();
    window.click("Cancel");
    assert_eq!(on_disk(&window), MODEL);
    window.key(CTRL, Key::Q);
    window.click("Save");
    assert_eq!(on_disk(&window), EDITED);
    assert!(!restart(window).shows("Recover"));
}

#[test]
fn unsaved_work_is_offered_again_until_it_is_saved() {
    let mut window = restart(edited());
    window.click("Recover");
    let mut window = restart(window);
    window.click("Recover");
    assert_eq!((window.text().as_str(), on_disk(&window).as_str()), (EDITED, MODEL));
    window.key(CTRL, Key::S);
    assert_eq!(on_disk(&window), EDITED);
    assert!(!restart(window).shows("Recover"));
}

#[test]
fn the_work_of_a_living_window_is_not_offered() {
    let first = edited();
    assert!(!Window::start(first.home.clone(), None).shows("Recover"));
}

#[test]
fn a_file_changed_on_disk_is_reloaded_or_asked_about() {
    let mut window = Window::with("");
    change_on_disk(&mut window, MODEL);
    assert_eq!(window.text(), MODEL);

    let mut window = edited();
    change_on_disk(&mut window, "Leave {}");
    assert_eq!(window.text(), EDITED);
    window.click("Reload");
    assert_eq!(window.text(), "Leave {}");
    window.key(CTRL, Key::Z);
    assert_eq!(window.text(), EDITED);
}

#[test]
fn the_chooser_asks_before_replacing_and_a_failed_save_says_so() {
    let mut window = edited();
    window.key(CTRL | egui::Modifiers::SHIFT, Key::S);
    window.enter("missing/copy");
    assert!(window.shows("cannot write"));
    window.click("OK");
    window.key(CTRL | egui::Modifiers::SHIFT, Key::S);
    window.enter("model");
    assert_eq!(on_disk(&window), MODEL);
    window.click("Replace");
    assert_eq!(on_disk(&window), EDITED);
}

#[test]
fn a_model_whose_file_was_deleted_counts_as_unsaved() {
    let mut window = Window::with(MODEL);
    fs::remove_file(window.path("model.qml")).unwrap();
    window.send([Event::WindowFocused(true)]);
    window.key(CTRL, Key::N);
    window.click("Save");
    assert_eq!(on_disk(&window), MODEL);
}

#[derive(Debug)]
struct Dropped(PathBuf);

impl egui::DroppedFile for Dropped {
    fn path(&self) -> &Path {
        &self.0
    }

    fn bytes(&self) -> Result<Vec<u8>, String> {
        fs::read(&self.0).map_err(|error| error.to_string())
    }
}

#[test]
fn files_open_by_chooser_by_drop_and_from_the_recent_list() {
    let mut window = Window::with(MODEL);
    let other = window.path("größer als.qml");
    fs::write(&other, EDITED).unwrap();
    window.harness.input_mut().dropped_files.push(Arc::new(Dropped(other)));
    window.settle();
    assert_eq!(window.text(), EDITED);

    window.key(CTRL, Key::O);
    window.click("model.qml");
    window.click("Open");
    assert_eq!(window.text(), MODEL);

    let mut window = restart(window);
    for item in ["File", "Open recent", "größer als.qml"] {
        window.click(item);
        window.settle();
    }
    assert_eq!(window.text(), EDITED);
}

#[test]
fn settings_are_kept_and_broken_ones_do_no_harm() {
    let mut window = Window::with(MODEL);
    let canvas = window.rect("Canvas");
    let edge = canvas.left_center() - egui::vec2(4.0, 0.0);
    window.drag(edge, edge + egui::vec2(60.0, 0.0));
    assert_eq!(Window::start(window.home.clone(), None).rect("Canvas").left(), canvas.left() + 60.0);
    window.command("light theme");
    window.key(CTRL, Key::Plus);
    let window = restart(window);
    assert_eq!((window.harness.ctx.theme(), window.harness.ctx.zoom_factor()), (egui::Theme::Light, 1.125));
    fs::write(window.path("settings.ron"), "(scale: ").unwrap();
    assert!(restart(window).shows("settings.ron are not used"));
}

#[test]
fn a_recovery_copy_that_cannot_be_written_is_reported() {
    let mut window = Window::with(MODEL);
    fs::remove_dir_all(window.path("recovery")).unwrap();
    fs::write(window.path("recovery"), "no folder").unwrap();
    window.click("Queue line");
    window.key(NONE, Key::ArrowRight);
    let is_told = (0..500).any(|_| {
        std::thread::sleep(std::time::Duration::from_millis(10));
        window.send([]);
        window.shows("Save often")
    });
    assert!(is_told);
}
