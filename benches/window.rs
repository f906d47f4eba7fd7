//! The editor, driven without a display. A frame's cost includes its tessellation and not its rasterising.

use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use egui::{Context, Event, Key, Modifiers, PointerButton, Pos2, RawInput, Rect, pos2, vec2};
use quisim_core::Model;
use quisim_core::host::stack::with_large_stack;
use quisim_editor::{Editor, Folders, Options, Worker};
use quisim_runner::timeline::{Moment, Timeline};
use tempfile::TempDir;

use crate::measure::{PROGRAM, file, median, report, run};

const FRAME: Duration = Duration::from_millis(16);
const FRAMES: usize = 120;

struct Window {
    context: Context,
    editor: Editor,
    opened: Instant,
    _home: TempDir,
}

impl Window {
    fn with(text: &str) -> Self {
        let (context, home) = (Context::default(), tempfile::tempdir().expect("there should be a temporary folder"));
        let path = home.path().join("model.qml");
        std::fs::write(&path, text).expect("the temporary folder should be writable");
        let worker = Worker::Process { program: PROGRAM.into(), arguments: vec!["worker".into()] };
        let options = Options { path: Some(path), folders: Folders::under(home.path()), system_dialogs: false, worker };
        let mut window = Self { editor: Editor::new(&context, options), context, opened: Instant::now(), _home: home };
        window.frames(5, |_| Vec::new());
        window
    }

    /// In milliseconds.
    fn frame(&mut self, events: Vec<Event>) -> f64 {
        let start = Instant::now();
        let screen_rect = Some(Rect::from_min_size(Pos2::ZERO, vec2(1920.0, 1080.0)));
        let input =
            RawInput { events, screen_rect, time: Some(self.opened.elapsed().as_secs_f64()), ..RawInput::default() };
        let mut output = self.context.run_ui(input, |ui| self.editor.frame(ui));
        output.textures_delta.clear();
        self.context.tessellate(output.shapes, output.pixels_per_point);
        start.elapsed().as_secs_f64() * 1e3
    }

    /// The mean cost of frames at a screen's pace.
    fn frames(&mut self, count: usize, events: impl Fn(usize) -> Vec<Event>) -> f64 {
        let paced = |nth| {
            std::thread::sleep(FRAME);
            self.frame(events(nth))
        };
        (0..count).map(paced).sum::<f64>() / count as f64
    }

    fn press(&mut self, key: Key) {
        let event =
            |pressed| Event::Key { key, physical_key: None, pressed, repeat: false, modifiers: Modifiers::NONE };
        self.frame(vec![event(true), event(false)]);
    }

    /// The cost of a frame during the drag, and of the frames until its edit shows. `None` if it changed nothing.
    fn drag(&mut self, from: Pos2, frames: usize) -> Option<(f64, f64)> {
        let button = |pos, pressed| Event::PointerButton {
            pos,
            button: PointerButton::Primary,
            pressed,
            modifiers: Modifiers::NONE,
        };
        let place = |nth: usize| from + vec2(10.0, 10.0) + vec2(0.5, 0.3) * nth as f32;
        let before = self.editor.text().to_owned();
        self.frame(vec![Event::PointerMoved(from)]);
        self.frame(vec![button(from, true)]);
        let dragging = self.frames(frames, |nth| vec![Event::PointerMoved(place(nth))]);
        let editing = self.frame(vec![button(place(frames), false)]) + self.frame(Vec::new());
        (self.editor.text() != before).then_some((dragging, editing))
    }
}

/// 400 lines of five blocks.
fn many_lines() -> String {
    let line = |n: usize| {
        let at = |column: usize| format!("x: {}; y: {}", n % 10 * 900 + column * 180, n / 10 * 130);
        format!(
            "RandomExponential {{ id: gap{n}; mean: 1000; {} }}\nArrive {{ id: door{n}; {} }}\nQueue {{ id: line{n}; {} }}\n\
             Perform {{ id: teller{n}; duration: 800; {} }}\nLeave {{ id: exit{n}; {} }}\n\
             Wire {{ from: gap{n}.measureRandomVariate; to: door{n}.parameterDuration }}\n\
             Pipe {{ from: door{n}.outlet; to: line{n}.inlet }}\nPipe {{ from: line{n}.outlet; to: teller{n}.inlet }}\n\
             Pipe {{ from: teller{n}.outlet; to: exit{n}.inlet }}\n",
            at(0),
            at(1),
            at(2),
            at(3),
            at(4)
        )
    };
    (0..400).map(line).collect()
}

/// 200 instances of ten blocks.
fn many_instances() -> String {
    let station = |n: usize| {
        format!(
            "Queue {{ id: line{n} }}\nPerform {{ id: desk{n}; duration: 'time' }}\n\
             Pipe {{ from: desk{}.outlet; to: line{n}.inlet }}\nPipe {{ from: line{n}.outlet; to: desk{n}.inlet }}\n",
            n - 1
        )
    };
    let instance =
        |n: usize| format!("Line {{ time: 'EXPO({})'; x: {}; y: {} }}\n", 700 + n, n % 20 * 200, n / 20 * 200);
    format!(
        "Submodel {{ id: Line\nParameter {{ id: time }}\nArrive {{ id: desk0; duration: 'EXPO(1000)' }}\n{}Leave {{ id: exit }}\n\
         Pipe {{ from: desk4.outlet; to: exit.inlet }}\n}}\n{}",
        (1..=4).map(station).collect::<String>(),
        (0..200).map(instance).collect::<String>()
    )
}

pub fn canvas() {
    for (what, text) in [("2,000 blocks", many_lines()), ("200 instances of ten blocks", many_instances())] {
        let mut window = Window::with(&text);
        window.press(Key::Space);
        window.frames(FRAMES / 2, |_| Vec::new());
        let animating = window.frames(FRAMES, |_| Vec::new());
        report(&format!("{what}, all in view: a frame while animating"), &format!("{animating:.1} ms"), "at most 8");

        let mut window = Window::with(&text);
        let mut places = (0..100).map(|nth| pos2(700.0 + 7.0 * nth as f32, 300.0 + 3.0 * nth as f32));
        let (dragging, editing) =
            places.find_map(|place| window.drag(place, FRAMES / 4)).expect("a drag should move something");
        report(&format!("{what}, all in view: a frame while dragging"), &format!("{dragging:.1} ms"), "at most 8");
        report(&format!("{what}: an edit shows after"), &format!("{editing:.0} ms"), "at most 50");
    }
}

/// A thousand entities on a winding journey, and ten more each second that walk on and off it.
pub fn scene() {
    let path: Vec<String> = (0..20)
        .flat_map(|corner| [1800 * ((corner + 1) / 2 % 2), 100 * (corner / 2)])
        .map(|it| it.to_string())
        .collect();
    let mut window = Window::with(&format!(
        "Arrive {{ id: door; duration: 1 }}\nPerform {{ id: trip; capacity: Infinity; duration: 1000 }}\nLeave {{ id: exit }}\n\
         Steering {{ duration: 1e9; speed: 0.01 }}\nScenePlace {{ of: 'trip'; path: [{}]; figureSize: 24 }}\n\
         Pipe {{ from: door.outlet; to: trip.inlet }}\nPipe {{ from: trip.outlet; to: exit.inlet }}\n",
        path.join(", ")
    ));
    window.press(Key::V);
    (0..6).for_each(|_| window.press(Key::CloseBracket));
    window.press(Key::Space);
    window.frames(FRAMES, |_| Vec::new());
    (0..6).for_each(|_| window.press(Key::OpenBracket));
    let animating = window.frames(FRAMES, |_| Vec::new());
    report("1,000 moving entities: a frame of the scene", &format!("{animating:.1} ms"), "at most 8");
}

pub fn running() {
    let text = std::fs::read_to_string(file("models/mm1.qml")).expect("the model should be there");
    for (duration, customers) in [("125000000", "10^6"), ("1250000000", "10^7")] {
        let share = median(|| {
            let (mut window, start) = (Window::with(&text.replace("1250000000", duration)), Instant::now());
            window.press(Key::F5);
            while window.editor.is_busy() {
                window.frames(1, |_| Vec::new());
            }
            let seconds = start.elapsed().as_secs_f64();
            run("mm1", &["--duration", duration]).wall_seconds / seconds
        });
        report(
            &format!("run to the end, {customers} customers"),
            &format!("{share:.2} of the command line's speed"),
            "at least 0.7",
        );
    }
    let example = quisim_examples::find("mm1").and_then(|example| Model::load(example.text).ok());
    let mut options = Timeline::options(1);
    (options.duration, options.overview) = (Some(1e9), Some(Default::default()));
    let milliseconds = with_large_stack(|| {
        let mut timeline = Timeline::new(&example.expect("the example should load"), &options);
        timeline.step();
        let start = timeline.moment().expect("the run should have begun");
        timeline.go_to(Moment { events: 1_000_000, ..start }, &mut |_| ControlFlow::Continue(()));
        assert_eq!(timeline.experiment().progress().events, 1_000_000);
        let step_back = |_| {
            let start = Instant::now();
            timeline.step_back(&mut |_| ControlFlow::Continue(()));
            start.elapsed().as_secs_f64() * 1e3
        };
        // One step back may leave a snapshot that serves the next ones, so a median would flatter.
        (0..20).map(step_back).fold(0.0, f64::max)
    });
    report("a step back at event 1,000,000 of the M/M/1 example", &format!("{milliseconds:.1} ms"), "under 100");
}

pub fn space() {
    let mut window = Window::with(
        "Space { id: sky; size: [1000, 1000]; grid: false; wrap: true }\nSteering { duration: 1e9; speed: 0.06 }\n\
         Population { count: 100000; space: 'sky'; step: 'self.x += 1' }\n",
    );
    window.press(Key::V);
    window.press(Key::Space);
    let animating = window.frames(FRAMES, |_| Vec::new());
    report("a Space of 100,000 agents: a frame of the scene", &format!("{animating:.1} ms"), "at most 16");
}
