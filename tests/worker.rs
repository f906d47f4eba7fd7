//! The editor with its simulation in a real second process.

use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;
use std::{fs, thread};

use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;
use quisim_editor::{Editor, Folders, Options, Worker};

const PROGRAM: &str = env!("CARGO_BIN_EXE_quisim");

fn press(window: &mut Harness<Editor>, button: &str) {
    window.get_by_label(button).click();
    window.run_steps(3);
}

fn wait(window: &mut Harness<Editor>) {
    while window.state().is_busy() {
        thread::sleep(Duration::from_millis(10));
        window.step();
    }
    window.run_steps(2);
}

fn with_code(home: &Path, code: &str) -> Harness<'static, Editor> {
    let arguments = vec!["worker".into(), "--max-memory=100".into()];
    with_worker(home, code, Worker::Process { program: PROGRAM.into(), arguments })
}

fn with_worker(home: &Path, code: &str, worker: Worker) -> Harness<'static, Editor> {
    let path = home.join("model.qml");
    fs::write(&path, format!(r#"Function {{ id: hog; context: "{code}" }}"#)).unwrap();
    let options = Options { path: Some(path), folders: Folders::under(home), system_dialogs: false, worker };
    Harness::builder().with_size([1400.0, 900.0]).build_eframe(|start| Editor::new(&start.egui_ctx, options))
}

#[test]
fn the_window_tells_which_limit_ended_its_worker() {
    let ring = "const o = {}; Object.setPrototypeOf(o, new Proxy(o, {})); o.x";
    for (code, cause) in [
        ("new Float64Array(2e7)", "hog (line 1) asks for memory past the limit of 100 MB"),
        (ring, "hog went past the limit of 128 MB of stack"),
    ] {
        let home = tempfile::tempdir().unwrap();
        let mut window = with_code(home.path(), code);
        press(&mut window, "Run to end");
        wait(&mut window);
        window.get_by_label_contains(cause);
    }
}

#[test]
fn opening_runs_no_code_and_stop_ends_code_that_never_returns() {
    let home = tempfile::tempdir().unwrap();
    let mut window = with_code(home.path(), "/(a*)*b/.test('a'.repeat(60))");
    assert!(!window.state().is_busy());
    press(&mut window, "Run to end");
    assert!(window.state().is_busy());
    press(&mut window, "Stop");
    wait(&mut window);
    window.get_by_label_contains("did not answer");
}

#[test]
fn a_worker_ends_with_its_window() {
    let mut worker = Command::new(PROGRAM).arg("worker").stdin(Stdio::piped()).stdout(Stdio::null()).spawn().unwrap();
    drop(worker.stdin.take());
    assert!(worker.wait().unwrap().success());
}

#[cfg(unix)]
#[test]
fn the_window_judges_its_worker_by_greeting_and_exit_status() {
    for (script, cause) in [
        (r"printf '\015\0\0\0\0\0\0\0\014quisim 0.0.1 and its results'", "replaced by another version"),
        ("ulimit -c 0; kill -s ABRT $$", "hog went past the limit of 128 MB of stack"),
        ("echo 'it has not overflowed its stack' >&2; exit 1", "it has not overflowed its stack"),
    ] {
        let home = tempfile::tempdir().unwrap();
        let worker = Worker::Process { program: "sh".into(), arguments: vec!["-c".into(), script.into()] };
        let mut window = with_worker(home.path(), "/x/", worker);
        press(&mut window, "Run to end");
        wait(&mut window);
        window.get_by_label_contains(cause);
    }
}
