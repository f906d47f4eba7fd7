//! Runs programs and takes their time and memory.

use std::io::Read;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

use serde_json::Value;
use wait4::Wait4;

pub const PROGRAM: &str = env!("CARGO_BIN_EXE_quisim");
const ROUNDS: usize = 5;

pub struct Cost {
    pub cpu_seconds: f64,
    pub wall_seconds: f64,
    pub peak_megabytes: f64,
    pub output: String,
}

impl Cost {
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.output).expect("the output should be JSON")
    }

    pub fn nanoseconds_per_event(&self) -> f64 {
        self.cpu_seconds * 1e9 / self.json()["editions"][0]["events"].as_f64().expect("events should be counted")
    }
}

pub fn report(what: &str, figure: &str, target: &str) {
    println!("{what:<52} {figure:<40} {target}");
}

pub fn file(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../benches").join(name)
}

pub fn scratch(name: &str) -> PathBuf {
    Path::new(env!("CARGO_TARGET_TMPDIR")).join(name)
}

pub fn quisim() -> Command {
    Command::new(PROGRAM)
}

/// `None` if the program is missing or fails.
pub fn try_cost(command: &mut Command) -> Option<Cost> {
    let start = Instant::now();
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().ok()?;
    let mut output = String::new();
    child.stdout.take()?.read_to_string(&mut output).ok()?;
    let usage = child.wait4().ok().filter(|usage| usage.status.success())?.rusage;
    Some(Cost {
        cpu_seconds: (usage.utime + usage.stime).as_secs_f64(),
        wall_seconds: start.elapsed().as_secs_f64(),
        peak_megabytes: usage.maxrss as f64 / 1e6,
        output,
    })
}

pub fn cost(command: &mut Command) -> Cost {
    try_cost(command).unwrap_or_else(|| panic!("{command:?} failed"))
}

/// Runs one of the benchmark's models, on one thread unless the options say otherwise.
pub fn run(model: &str, options: &[&str]) -> Cost {
    let threads: &[&str] = if options.contains(&"--threads") { &[] } else { &["--threads", "1"] };
    cost(
        quisim()
            .arg("run")
            .arg(file(&format!("models/{model}.qml")))
            .args(["--format", "json"])
            .args(threads)
            .args(options),
    )
}

/// Both sides of a ratio belong in one `figure`, so that they meet the same load on the machine.
pub fn median(mut figure: impl FnMut() -> f64) -> f64 {
    let mut figures: Vec<f64> = (0..ROUNDS).map(|_| figure()).collect();
    figures.sort_by(f64::total_cmp);
    figures[ROUNDS / 2]
}
