//! No result is lost on its way out of the command line: to a signal, a full disk or an update of the program.

use std::collections::BTreeMap;
use std::fs;
use std::io::{BufRead, BufReader, Read};
use std::os::unix::process::CommandExt;
use std::process::{Command, Stdio};

use crate::program::{Folder, Outcome, assert_has, finish, wait};
use crate::run::BANK;

const PROGRAM: &str = env!("CARGO_BIN_EXE_quisim");
const INTO_FILES: &str = "run model.qml --out out --report out/run.html --trace out/trace.csv";

/// Its model has a warning.
fn bank() -> Folder {
    Folder::with_model(format!("{BANK} Queue {{ evictExcess: true }}"))
}

/// Each name in the folder `out`, also a hidden one, with the file's text.
fn saved(folder: &Folder) -> BTreeMap<String, String> {
    let entries = fs::read_dir(folder.path("out")).unwrap().map(Result::unwrap);
    entries.map(|entry| (entry.file_name().into_string().unwrap(), fs::read_to_string(entry.path()).unwrap())).collect()
}

fn with_finished_files() -> (Folder, BTreeMap<String, String>) {
    let folder = bank();
    folder.quisim(INTO_FILES).succeeds();
    let finished = saved(&folder);
    assert_eq!(finished.len(), 4);
    (folder, finished)
}

/// In the script, `$0` is the program.
fn shell(folder: &Folder, script: &str, program: impl AsRef<std::ffi::OsStr>) -> Outcome {
    let mut command = Command::new("sh");
    command.args(["-c", script]).arg(program).current_dir(folder.path(""));
    finish(command)
}

/// Sends `signal` to a run without end, or to all its processes as a terminal does. Returns once they are all gone.
fn signalled(folder: &Folder, line: &str, signal: &str, to_all: bool) -> Outcome {
    let mut command = folder.command(&line.split(' ').chain(["--replications", "1000000000000"]).collect::<Vec<_>>());
    let stdout = fs::File::create(folder.path("stdout")).unwrap();
    let mut child = command.process_group(0).stdout(stdout).stderr(Stdio::piped()).spawn().unwrap();
    let (mut pipe, mut stderr) = (BufReader::new(child.stderr.take().unwrap()), String::new());
    // The model's warning shows that the program is listening for Ctrl+C.
    pipe.read_line(&mut stderr).unwrap();
    let target = format!("{}{}", if to_all { "-" } else { "" }, child.id());
    assert!(Command::new("sh").args(["-c", &format!("kill -s {signal} -- {target}")]).status().unwrap().success());
    let status = wait(child);
    pipe.read_to_string(&mut stderr).unwrap();
    Outcome { status, stdout: folder.read("stdout"), stderr }
}

#[test]
fn an_interrupted_command_prints_what_has_finished_and_says_so() {
    for (line, in_stdout, in_stderr) in [
        ("run model.qml", "Partial results", "warning"),
        ("run model.qml later.qml --format csv", "later.qml,interrupted", "warning"),
        ("sweep model.qml --vary teller.duration=1,2 --format csv", "halfWidth", "combinations are missing"),
        ("compare model.qml model.qml", "", "nothing is compared"),
    ] {
        let outcome = signalled(&bank(), line, "INT", true);
        outcome.exits(130, &[in_stderr]);
        assert_has(&outcome.stdout, &[in_stdout]);
    }
}

#[test]
fn a_killed_table_of_models_leaves_no_process_behind() {
    // One that lived on would meet its timeout.
    let outcome = signalled(&bank(), "run model.qml model.qml --timeout 60", "KILL", false);
    assert!(outcome.status.is_none() && !outcome.stderr.contains("60 seconds"), "{outcome:?}");
}

#[test]
fn partial_results_get_other_names() {
    let (folder, finished) = with_finished_files();
    signalled(&folder, INTO_FILES, "INT", true).exits(130, &["other names", ".partial."]);
    let (partial, whole): (BTreeMap<_, _>, _) = saved(&folder).into_iter().partition(|file| file.0.contains("partial"));
    assert_eq!(whole, finished);
    assert!(partial.contains_key("run.partial.html") && partial.contains_key("trace.partial.csv"), "{partial:?}");
}

#[test]
fn a_timeout_or_a_signal_leaves_the_old_files_and_no_hidden_ones() {
    let (folder, finished) = with_finished_files();
    folder.quisim(&format!("{INTO_FILES} --replications 1000000000000 --timeout 0.3")).exits(1, &["0.3 seconds"]);
    assert_eq!(saved(&folder), finished);
    for signal in ["TERM", "KILL"] {
        assert_eq!(signalled(&folder, INTO_FILES, signal, false).status, None);
        assert_eq!(saved(&folder), finished);
    }
}

#[test]
fn a_full_disk_leaves_no_mix_of_old_and_new() {
    let (folder, finished) = with_finished_files();
    // The table of the Statistics block fits, and that of the Report after it does not.
    let script = "trap '' XFSZ; ulimit -f 4; exec \"$0\" run model.qml --out out --duration 20000";
    let outcome = shell(&folder, script, PROGRAM);
    outcome.exits(1, &["cannot write out/waits.csv", "no file of this run"]);
    assert_has(&outcome.stdout, &["line wait"]);
    assert_eq!(saved(&folder), finished);
}

#[test]
fn what_cannot_be_written_is_refused_before_the_run() {
    use std::os::unix::fs::PermissionsExt;

    let folder = Folder::with_model(format!("{BANK} Function {{ init: 'throw 1' }}"));
    let refuses = |option: &str| {
        let outcome = folder.quisim(&format!("run model.qml {option}"));
        outcome.exits(1, &["cannot write"]);
        assert!(!outcome.stderr.contains("threw"), "{}", outcome.stderr);
    };
    fs::create_dir_all(folder.path("taken/waits.csv")).unwrap();
    refuses("--out taken");
    fs::create_dir(folder.path("locked")).unwrap();
    fs::set_permissions(folder.path("locked"), fs::Permissions::from_mode(0o555)).unwrap();
    // Rights do not stop root, but nobody can create a file in /proc.
    let locked = if fs::write(folder.path("locked/probe"), "").is_ok() { "/proc" } else { "locked" };
    for option in ["--out %", "--report %/run.html", "--trace %/trace.csv", "--save-run %/run.ron"] {
        refuses(&option.replace('%', locked));
    }
}

#[test]
fn only_the_semicolon_style_marks_text_beyond_ascii() {
    let folder = Folder::with_model(BANK.replace("line", "tür"));
    for (style, is_marked) in [("semicolon", true), ("comma", false)] {
        let printed = folder.quisim(&format!("{INTO_FILES} --format csv --csv-style {style}")).succeeds();
        for text in [printed, folder.read("out/wait.csv"), folder.read("out/trace.csv")] {
            assert_eq!(text.starts_with('\u{feff}'), is_marked, "{text}");
        }
        assert!(folder.read("out/waits.csv").starts_with("ed"));
    }
}

/// Runs two models with a program whose file is gone by the time it starts them. `update` is shell code for meanwhile.
#[cfg(target_os = "linux")]
fn during_update(update: &str) -> Outcome {
    let installation = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let program = installation.path().join("quisim");
    fs::hard_link(PROGRAM, &program).unwrap();
    let script = format!("exec 3<\"$0\"; rm \"$0\"; {update}; /proc/self/fd/3 run model.qml model.qml --format csv");
    shell(&bank(), &script, program)
}

#[cfg(target_os = "linux")]
#[test]
fn a_table_of_models_outlives_its_program_file() {
    let table = during_update("echo 'half an update' >\"$0\"").succeeds();
    assert_eq!(table.lines().filter(|row| row.starts_with("model.qml,ok") && row.contains("line wait")).count(), 2);
}

#[cfg(target_os = "linux")]
#[test]
fn a_process_that_cannot_start_or_is_of_another_version_costs_only_its_row() {
    // Linux reports the program's path with this ending, so a file there is started as a new version is on other systems.
    let successor = "printf '#!/bin/sh\\necho quisim 0.0.1' >\"$0 (deleted)\"";
    for (rights, cause) in [("+x", "another version"), ("-x", "denied")] {
        let outcome = during_update(&format!("{successor}; chmod {rights} \"$0 (deleted)\""));
        outcome.exits(1, &[cause]);
        assert_eq!(outcome.stdout.matches("model.qml,error,").count(), 2, "{}", outcome.stdout);
    }
}
