//! Models in the Web Worker of `target/web`, in Chromium. These tests need that folder, so they run only on request.

use std::path::Path;
use std::{env, fs};

use quisim_core::experiment::study::Scenario;
use quisim_core::io::folder::Folder as ModelFolder;
use quisim_core::model::{Assignment, Draft};
use quisim_core::results::overview::Settings;
use quisim_core::{Diagnostic, Options};
use serde_json::Value;

use crate::expectation::Expectations;
use crate::program::{Folder, Outcome, finish, project_files};
use crate::web_worker::Browser;

/// What `quisim run MODEL --format json` would give with these arguments.
fn run(browser: &Browser, model: &Path, arguments: &[&str]) -> Outcome {
    let (draft, options) = prepare(model, arguments);
    let (json, said) = browser.run(&draft, options);
    let (status, stdout) = (i32::from(json.is_none()), json.map(|json| json.to_string()).unwrap_or_default());
    // The command line quotes the place, in which a case may expect a word.
    let place = |said: &Diagnostic| said.span.clone().and_then(|span| draft.text.get(span)).unwrap_or_default();
    let stderr = Vec::from_iter(said.iter().map(|said| format!("{said} {}", place(said)))).join("\n");
    Outcome { status: Some(status), stdout, stderr }
}

/// The model as a link would bring it.
fn prepare(model: &Path, arguments: &[&str]) -> (Draft, Options) {
    let text = fs::read_to_string(model).unwrap();
    let mut folder = ModelFolder::default();
    let on_disk = Draft::in_folder(&text, &ModelFolder::new(model.parent(), &[], ""));
    folder.carried = on_disk.parcel("").map(|parcel| parcel.files).unwrap_or_default();
    let (draft, mut options, mut changes) = (Draft::in_folder(&text, &folder), Options::default(), Vec::new());
    for pair in Vec::from_iter(arguments.iter().filter(|&&word| word != "--overview")).chunks(2) {
        match (*pair[0], *pair[1]) {
            ("--replications", count) => options.replications = count.parse().ok(),
            ("--editions", count) => options.editions = count.parse().ok(),
            ("--duration", time) => options.duration = time.parse().ok(),
            ("--seed", seed) => options.seed = seed.parse().ok(),
            ("--set", change) => changes.push(change.parse().unwrap()),
            ("--scenario", id) => changes.extend(Scenario::named(&draft.diagram, id).unwrap().assignments().unwrap()),
            (flag, _) => panic!("{flag} has no counterpart here"),
        }
    }
    options.overview = arguments.contains(&"--overview").then(|| Settings::of(&draft.diagram));
    options.fallback_seed = Some(1);
    (Assignment::apply_all(&changes, draft).unwrap(), options)
}

/// The first place at which they differ in nine digits. The command line has more to say than the outcome.
fn difference(browser: &Value, desktop: &Value) -> Option<String> {
    match (browser, desktop) {
        (Value::Object(own), _) => {
            own.iter().find_map(|(key, own)| Some(format!(".{key}{}", difference(own, &desktop[key])?)))
        }
        (Value::Array(own), Value::Array(other)) if own.len() == other.len() => own
            .iter()
            .zip(other)
            .enumerate()
            .find_map(|(index, (own, other))| Some(format!("[{index}]{}", difference(own, other)?))),
        _ => {
            let is_near = |(own, other): (f64, f64)| (own - other).abs() <= 1e-9 * own.abs().max(other.abs()) + 1e-12;
            let agrees = browser == desktop || browser.as_f64().zip(desktop.as_f64()).is_some_and(is_near);
            (!agrees)
                .then(|| format!(" is {:.80}, but {:.80} on the desktop", browser.to_string(), desktop.to_string()))
        }
    }
}

fn assert_no_faults(folder: &str, faults: impl Fn(&Browser, &Path) -> Vec<String>) {
    let (browser, only) = (Browser::start(), env::var("QUISIM_CASES").unwrap_or_default());
    let models = project_files(folder, "qml").into_iter().filter(|model| model.to_string_lossy().contains(&only));
    let named = |model: &Path| {
        Vec::from_iter(
            faults(&browser, model).iter().map(|fault| format!("{}: {fault}", model.file_name().unwrap().display())),
        )
    };
    let faults = Vec::from_iter(models.flat_map(|model| named(&model)));
    assert!(faults.is_empty(), "{} unmet:\n{}", faults.len(), faults.join("\n"));
}

#[test]
#[ignore = "needs target/web and Chromium"]
fn examples_give_the_results_of_the_desktop() {
    assert_no_faults("examples", |browser, model| {
        let arguments = ["--overview", "--seed", "7"];
        let folder = Folder::new();
        let mut command = folder.command(&["run", model.to_str().unwrap(), "--format", "json"]);
        command.args(arguments);
        let outcomes = [run(browser, model, &arguments), finish(command)];
        match outcomes
            .each_ref()
            .map(|outcome| serde_json::from_str(&outcome.stdout).ok().filter(|_| outcome.status == Some(0)))
        {
            [Some(own), Some(other)] => Vec::from_iter(difference(&own, &other)),
            _ => outcomes.map(|outcome| outcome.stderr).to_vec(),
        }
    });
}

#[test]
#[ignore = "needs target/web and Chromium"]
fn cases_meet_their_expectations() {
    assert_no_faults("tests/cases", |browser, model| {
        let text = fs::read_to_string(model).unwrap();
        let expectations = Expectations::read(&text);
        expectations.faults(&run(browser, model, &expectations.arguments), model.to_str().unwrap())
    });
}
