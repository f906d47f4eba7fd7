//! A user's hands. Things are found by their accessible names.

use std::fs;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use egui::{Event, Key, Modifiers, PointerButton, Pos2, Rect, Role, vec2};
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;
use quisim_editor::{Editor, Folders, Options, Worker};
use tempfile::TempDir;

pub const CTRL: Modifiers = Modifiers::COMMAND;
pub const NONE: Modifiers = Modifiers::NONE;

pub struct Window {
    pub harness: Harness<'static, Editor>,
    /// Holds the settings, the recovery copies and the models.
    pub home: Rc<TempDir>,
}

impl Window {
    /// Opens `model.qml` with this text.
    pub fn with(text: &str) -> Self {
        let home = Rc::new(tempfile::tempdir().unwrap());
        let path = home.path().join("model.qml");
        fs::write(&path, text).unwrap();
        Self::start(home, Some(&path))
    }

    pub fn new_model() -> Self {
        let mut window = Self::with("");
        window.key(CTRL, Key::N);
        window
    }

    pub fn start(home: Rc<TempDir>, path: Option<&Path>) -> Self {
        let options = Options {
            path: path.map(Path::to_owned),
            folders: Folders::under(home.path()),
            system_dialogs: false,
            worker: Worker::Thread,
        };
        let builder = Harness::builder().with_size([1920.0, 1200.0]).with_step_dt(0.2);
        // On a busy machine the worker's last messages wake the window a few times more.
        let builder = builder.with_max_steps(20);
        let mut window = Self { harness: builder.build_eframe(|start| Editor::new(&start.egui_ctx, options)), home };
        window.settle();
        window
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.home.path().join(name)
    }

    pub fn text(&self) -> String {
        self.harness.state().text().to_owned()
    }

    #[track_caller]
    pub fn assert_has(&self, part: &str) {
        assert!(self.text().contains(part), "no {part:?} in\n{}", self.text());
    }

    /// One frame with these events.
    pub fn send(&mut self, events: impl IntoIterator<Item = Event>) {
        self.harness.input_mut().events.extend(events);
        self.harness.step();
    }

    /// Waits for the run. Fails if the window then keeps redrawing.
    pub fn settle(&mut self) {
        while self.harness.state().is_busy() {
            std::thread::sleep(std::time::Duration::from_millis(2));
            self.harness.step();
        }
        self.harness.run();
    }

    pub fn shows(&self, words: &str) -> bool {
        self.harness.query_all_by_label_contains(words).next().is_some()
    }

    #[track_caller]
    pub fn rect(&self, name: &str) -> Rect {
        let node = self.harness.query_all_by_label(name).next_back();
        node.unwrap_or_else(|| panic!("nothing is called {name:?} with\n{}", self.text())).rect()
    }

    #[track_caller]
    pub fn at(&self, name: &str) -> Pos2 {
        self.rect(name).center()
    }

    /// A place on the canvas, from its top left corner.
    pub fn spot(&self, x: f32, y: f32) -> Pos2 {
        self.rect("Canvas").min + vec2(x, y)
    }

    pub fn click_at(&mut self, place: Pos2, modifiers: Modifiers) {
        self.send([Event::PointerMoved(place), Event::ModifiersChanged(modifiers), button(place, true)]);
        self.send([button(place, false)]);
        self.send([Event::ModifiersChanged(NONE)]);
    }

    #[track_caller]
    pub fn click(&mut self, name: &str) {
        self.click_at(self.at(name), NONE);
    }

    pub fn double_click(&mut self, place: Pos2) {
        self.send([Event::PointerMoved(place)]);
        self.send([true, false, true, false].map(|is_down| button(place, is_down)));
        self.settle();
    }

    /// Leaves the button down.
    pub fn pull(&mut self, from: Pos2, to: Pos2) {
        self.send([Event::PointerMoved(from), button(from, true)]);
        self.send([Event::PointerMoved(to)]);
    }

    pub fn release(&mut self, place: Pos2) {
        self.send([button(place, false)]);
        self.send([]);
    }

    pub fn drag(&mut self, from: Pos2, to: Pos2) {
        self.pull(from, to);
        self.release(to);
    }

    /// Searches first, as most types are folded away.
    pub fn drag_from_palette(&mut self, name: &str, to: Pos2) {
        self.click("Search blocks");
        self.write(name);
        self.settle();
        self.drag(self.harness.get_by_role_and_label(Role::Button, name).rect().center(), to);
    }

    #[track_caller]
    pub fn connect(&mut self, from: &str, to: &str) {
        self.drag(self.at(from), self.at(to));
    }

    pub fn key(&mut self, modifiers: Modifiers, key: Key) {
        self.send([true, false].map(|pressed| Event::Key {
            key,
            physical_key: None,
            pressed,
            repeat: false,
            modifiers,
        }));
        self.settle();
    }

    pub fn write(&mut self, text: &str) {
        self.send([Event::Text(text.to_owned())]);
    }

    /// Types into whatever has the focus, and presses Enter.
    pub fn enter(&mut self, text: &str) {
        self.write(text);
        self.key(NONE, Key::Enter);
    }

    #[track_caller]
    pub fn fill(&mut self, field: &str, text: &str) {
        self.click_at(self.harness.get_by_role_and_label(Role::TextInput, field).rect().center(), NONE);
        self.enter(text);
    }

    pub fn command(&mut self, name: &str) {
        self.key(CTRL, Key::K);
        self.enter(name);
    }
}

pub fn button(pos: Pos2, pressed: bool) -> Event {
    Event::PointerButton { pos, button: PointerButton::Primary, pressed, modifiers: NONE }
}
