//! The commands other than `run`, and what all have in common.

use std::fs::{self, File};

use crate::program::{Folder, assert_has, finish, wait};

#[test]
fn help_version_and_completions_are_printed() {
    let folder = Folder::new();
    assert_eq!(folder.quisim("--version").succeeds(), format!("quisim {}\n", env!("CARGO_PKG_VERSION")));
    assert_has(&folder.quisim("--help").succeeds(), &["Examples:", "quisim run", "check", "fmt"]);
    assert_has(&folder.quisim("completions bash").succeeds(), &["--replications"]);
    folder.quisim("check").exits(2, &["MODEL"]);
}

#[test]
fn examples_are_listed_and_printed() {
    let folder = Folder::new();
    assert_has(&folder.quisim("examples").succeeds(), &["first-steps", "call-center"]);
    assert_eq!(folder.quisim("examples mm1").succeeds(), include_str!("../examples/mm1.qml"));
    folder.quisim("examples call-centre").exits(2, &["`call-center`"]);
}

/// Elsewhere there is always a display.
#[cfg(all(unix, not(target_os = "macos")))]
#[test]
fn without_a_display_the_way_out_is_named() {
    Folder::new().quisim("").exits(1, &["window", "quisim run"]);
}

#[test]
fn a_misspelt_command_opens_no_window() {
    let folder = Folder::new();
    folder.quisim("exampels").exits(2, &["did you mean `quisim examples`"]);
    folder.quisim("rn bank.qml --seed 1").exits(2, &["did you mean `quisim run`"]);
    folder.quisim("simulate").exits(1, &["no file or command `simulate`", "--help"]);
    assert_has(&folder.quisim("help run").succeeds(), &["--seed"]);
}

#[test]
fn check_shows_every_error_of_every_file_in_its_place() {
    let folder = Folder::with_model("\u{feff}// µ\r\nQueue { id: ä; capacty: 5 }\r\nLeav { id: exit }\r\n");
    folder.write("good model é.qml", "Steering { seed: 1 }");
    let outcome = finish(folder.command(&["check", "absent.qml", "model.qml", "good model é.qml"]));
    outcome.exits(1, &["absent.qml", "model.qml:2:16", "Queue { id: ä; capacty: 5 }", "capacity", "model.qml:3:1"]);
    assert!(!outcome.stderr.contains("good model"));
}

#[cfg(windows)]
#[test]
fn a_pattern_that_the_shell_leaves_alone_is_expanded() {
    let folder = Folder::with_model("Steering { seed: 1 }");
    folder.write("other.qml", "Steering { seed: 2 }");
    folder.quisim("check *.qml").succeeds();
    assert_has(&folder.quisim("run *.qml --format csv").succeeds(), &["model.qml,ok", "other.qml,ok"]);
}

#[test]
fn check_passes_a_model_with_only_warnings() {
    Folder::with_model("Queue { id: line; evictExcess: true }").quisim("check model.qml").exits(0, &["warning"]);
}

#[test]
fn a_huge_line_is_clipped_and_keeps_its_column() {
    let padding = "x".repeat(100_000);
    let folder = Folder::with_model(format!("Note {{ text: '{padding}'; x: 1,5; label: '{padding}' }}"));
    let outcome = folder.quisim("check model.qml");
    outcome.exits(1, &["model.qml:1:100021", "x: 1,5", "^^^"]);
    assert!(outcome.stderr.len() < 1000);
}

#[test]
fn control_characters_do_not_reach_the_terminal() {
    let folder = Folder::with_model("Queue { id: q; color: '\u{1b}[2J\u{9b}1m\u{7}\u{202e}' }");
    let mut command = folder.command(&["check", "model.qml", "\u{1b}[2J.qml"]);
    command.env("CLICOLOR_FORCE", "1").env_remove("NO_COLOR");
    let outcome = finish(command);
    outcome.exits(1, &["color"]);
    assert!(!outcome.stderr.contains("\u{1b}[2J") && !outcome.stderr.contains(['\u{9b}', '\u{7}', '\u{202e}']));
}

#[test]
fn what_is_no_model_file_is_refused_with_the_cause() {
    let folder = Folder::new();
    fs::create_dir(folder.path("folder")).unwrap();
    folder.write("latin1.qml", b"// ok\n// caf\xe9\n");
    folder.write("binary.qml", b"PK\x03\x04\0\0");
    File::create(folder.path("huge.qml")).unwrap().set_len(100 << 20).unwrap();
    let mut causes =
        vec![("folder", "is a folder"), ("latin1.qml", "UTF-8"), ("binary.qml", "NUL"), ("huge.qml", "MB")];
    if cfg!(unix) {
        causes.push(("/dev/zero", "device"));
    }
    for command in ["check", "fmt", "run"] {
        for (file, cause) in &causes {
            folder.quisim(&format!("{command} {file}")).exits(1, &[file, cause]);
        }
    }
}

#[test]
fn a_closed_pipe_is_no_failure() {
    let folder = Folder::with_model("Steering { seed: 1 }");
    for arguments in [&["examples"][..], &["completions", "zsh"], &["run", "model.qml", "--format", "json"]] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        assert_eq!(wait(folder.command(arguments).stdout(writer).spawn().unwrap()), Some(0));
    }
}

#[test]
fn fmt_rewrites_in_place_and_check_only_tells() {
    let untidy = "Queue{id:line} // keep\r\n";
    let folder = Folder::with_model(untidy);
    let outcome = folder.quisim("fmt --check model.qml");
    assert_eq!((outcome.status, folder.read("model.qml").as_str()), (Some(1), untidy));
    assert_has(&outcome.stdout, &["model.qml"]);

    folder.write("broken.qml", "Queue{id:");
    folder.quisim("fmt broken.qml model.qml").exits(1, &["broken.qml:1:"]);
    assert_eq!(folder.read("broken.qml"), "Queue{id:");
    assert_eq!(folder.read("model.qml"), "Queue { id: line } // keep\r\n");
    assert_eq!(folder.quisim("fmt --check model.qml").succeeds(), "");
}

#[cfg(unix)]
#[test]
fn fmt_writes_through_a_link_and_respects_a_read_only_file() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let folder = Folder::with_model("Leave{}");
    symlink("model.qml", folder.path("link.qml")).unwrap();
    folder.quisim("fmt link.qml").succeeds();
    assert!(folder.path("link.qml").is_symlink());
    assert_eq!(folder.read("model.qml"), "Leave {}\n");

    folder.write("locked.qml", "Leave{}");
    fs::set_permissions(folder.path("locked.qml"), fs::Permissions::from_mode(0o444)).unwrap();
    folder.quisim("fmt locked.qml").exits(1, &["locked.qml", "read-only"]);
    assert_eq!(folder.read("locked.qml"), "Leave{}");
}

#[test]
fn a_link_holds_the_model_with_its_files_and_nothing_from_outside() {
    let folder = Folder::with_model("Table { id: rates; file: 'rates.csv' }");
    let link = |more: &str| folder.quisim(&format!("link model.qml --base https://example.org/q/ {more}"));
    assert!(link("").stderr.contains("rates.csv") && link("").status == Some(1));
    folder.write("rates.csv", "0,1\n1,2\n");
    let shared = quisim_core::io::parcel::Shared::of_link(&link("--present").stdout).unwrap().unwrap();
    assert!(
        shared.presents && shared.parcel.name == "model.qml" && *shared.parcel.files["rates.csv"] == *b"0,1\n1,2\n"
    );
    assert_eq!(folder.quisim("link model.qml --base example.org").status, Some(2));
    folder.write("model.qml", "Table { id: rates; file: '../secret.csv' }");
    assert!(link("--allow-read ..").stderr.contains("cannot travel"));
}
