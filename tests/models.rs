//! Runs every case and every example against its expectations.

use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::{env, fs, thread};

use crate::expectation::Expectations;
use crate::program::{Folder, finish, project_files};

struct Case {
    model: PathBuf,
    expectations: PathBuf,
}

impl Case {
    fn faults(&self) -> Vec<String> {
        let text = fs::read_to_string(&self.expectations).unwrap();
        let expectations = Expectations::read(&text);
        let path = self.model.to_str().unwrap();
        let folder = Folder::new();
        let mut command = folder.command(&["run", path, "--format", "json"]);
        command.args(&expectations.arguments);
        let faults = expectations.faults(&finish(command), path);
        faults.iter().map(|fault| format!("{}: {fault}", name(&self.expectations))).collect()
    }
}

fn name(path: &Path) -> &str {
    path.file_name().unwrap().to_str().unwrap()
}

fn check_all(cases: impl Iterator<Item = Case> + Send) {
    let only = env::var("QUISIM_CASES").unwrap_or_default();
    let cases = Mutex::new(cases.filter(|case| name(&case.expectations).contains(&only)));
    let work = || std::iter::from_fn(|| cases.lock().unwrap().next()).flat_map(|case| case.faults()).collect();
    let mut faults: Vec<String> = thread::scope(|scope| {
        let workers: Vec<_> = (0..thread::available_parallelism().unwrap().get()).map(|_| scope.spawn(work)).collect();
        workers.into_iter().flat_map(|worker| -> Vec<String> { worker.join().unwrap() }).collect()
    });
    faults.sort();
    assert!(faults.is_empty(), "{} unmet:\n{}", faults.len(), faults.join("\n"));
}

#[test]
fn cases_meet_their_expectations() {
    let models = project_files("tests/cases", "qml");
    assert!(!models.is_empty());
    check_all(models.into_iter().map(|model| Case { expectations: model.clone(), model }));
}

#[test]
fn examples_meet_their_expectations() {
    let (models, expectations) = (project_files("examples", "qml"), project_files("tests/examples", "expect"));
    for model in &models {
        assert!(expectations.iter().any(|it| it.file_stem() == model.file_stem()), "{model:?} expects nothing");
    }
    check_all(expectations.into_iter().map(|expectations| {
        let model = models.iter().find(|model| model.file_prefix() == expectations.file_prefix());
        Case { model: model.unwrap_or_else(|| panic!("{expectations:?} has no model")).clone(), expectations }
    }));
}

#[test]
fn examples_are_formatted_and_give_no_warning() {
    for subcommand in [&["check"][..], &["fmt", "--check"]] {
        let folder = Folder::new();
        let mut command = folder.command(subcommand);
        command.args(project_files("examples", "qml"));
        let outcome = finish(command);
        assert_eq!((outcome.status, outcome.stderr.as_str()), (Some(0), ""), "{}", outcome.stdout);
    }
}
