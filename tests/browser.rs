//! Models in the Web Worker of `target/web`, in Chromium. These tests need that folder, so they run only on request.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::{env, fs};

use quisim_core::experiment::study::Scenario;
use quisim_core::io::folder::Folder as ModelFolder;
use quisim_core::model::{Assignment, Draft};
use quisim_core::results::overview::Settings;
use quisim_core::{Diagnostic, Options};
use quisim_runner::delta::Received;
use quisim_runner::message::{ModelText, Order, Reply, Request};
use serde_json::Value;

use crate::expectation::Expectations;
use crate::program::{Folder, Outcome, finish, project_files};

struct Browser {
    bridge: Child,
    port: u16,
}

impl Browser {
    fn start() -> Self {
        let script = concat!(env!("CARGO_MANIFEST_DIR"), "/../../web/tests/bridge.js");
        let mut bridge = Command::new("node").arg(script).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let port =
            BufReader::new(bridge.stdout.take().unwrap()).lines().next().expect("run web/build and npm ci first");
        Self { bridge, port: port.unwrap().parse().unwrap() }
    }

    /// What `quisim run MODEL --format json` would give with these arguments.
    fn run(&self, model: &Path, arguments: &[&str]) -> Outcome {
        let (draft, options) = prepare(model, arguments);
        let mut line = TcpStream::connect(("127.0.0.1", self.port)).unwrap();
        for order in [Order::Load(ModelText::of(&draft), Box::new(options)), Order::ToEnd] {
            let bytes = postcard::to_stdvec(&Request::Order(order)).unwrap();
            line.write_all(&[&(bytes.len() as u64).to_le_bytes(), &bytes[..]].concat()).unwrap();
        }
        let (mut received, mut said) = (Received::default(), draft.diagnostics.clone());
        let status = loop {
            let bytes = read_message(&mut line);
            if bytes.is_empty() {
                said.push(Diagnostic::error(String::from_utf8(read_message(&mut line)).unwrap()));
                break 1;
            }
            match postcard::from_bytes(&bytes).unwrap() {
                Reply::Notice(_) => break 1,
                Reply::Frame(frame) if frame.orders_done == 2 => {
                    said.extend(frame.warnings);
                    if let Some(failure) = frame.failure {
                        said.push(failure.diagnostic);
                        break 1;
                    }
                }
                Reply::Results(orders_done, delta) => {
                    received.apply(*delta);
                    if orders_done == 2 {
                        break 0;
                    }
                }
                Reply::Frame(_) | Reply::Study(_) => {}
            }
        };
        let stdout =
            received.outcome.map(|outcome| serde_json::to_string(&outcome.json()).unwrap()).unwrap_or_default();
        // The command line quotes the place, in which a case may expect a word.
        let place = |said: &Diagnostic| said.span.clone().and_then(|span| draft.text.get(span)).unwrap_or_default();
        let stderr = Vec::from_iter(said.iter().map(|said| format!("{said} {}", place(said)))).join("\n");
        Outcome { status: Some(status), stdout, stderr }
    }
}

impl Drop for Browser {
    fn drop(&mut self) {
        // Waiting closes its input.
        let _ = self.bridge.wait();
    }
}

fn read_message(line: &mut TcpStream) -> Vec<u8> {
    let mut length = [0; 8];
    line.read_exact(&mut length).unwrap();
    let mut bytes = vec![0; u64::from_le_bytes(length) as usize];
    line.read_exact(&mut bytes).unwrap();
    bytes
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
        let outcomes = [browser.run(model, &arguments), finish(command)];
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
        expectations.faults(&browser.run(model, &expectations.arguments), model.to_str().unwrap())
    });
}
