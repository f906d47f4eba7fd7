//! A model reads only the files in its own folder, and those that its user allows.

use std::fs;

use quisim_core::Model;

use crate::program::{Folder, assert_has};

fn model(file: &str) -> String {
    let look = r#"Function { id: look; numParameters: 0; numMeasures: 1; code: 'M = [TABLE("t", 1)]' }"#;
    format!("Steering {{ duration: 1 }} Table {{ id: t; file: {file:?} }} {look}")
}

/// The models go into `own`. `own-data` begins like it, and is outside all the same.
fn disk() -> Folder {
    let disk = Folder::new();
    for folder in ["own/data", "own-data"] {
        fs::create_dir_all(disk.path(folder)).unwrap();
        disk.write(&format!("{folder}/marks.csv"), "1,4711\n2,4712\n");
    }
    disk
}

/// What a run says of the file, but for its name.
fn verdict(disk: &Folder, file: &str, flags: &str) -> (Option<i32>, String) {
    disk.write("own/m.qml", model(file));
    let outcome = disk.quisim(&format!("run own/m.qml --format json {flags}"));
    assert_eq!(outcome.stdout.contains("4711"), outcome.status == Some(0), "{outcome:?}");
    (outcome.status, outcome.stderr.lines().next().unwrap_or_default().replace(file, "FILE"))
}

#[test]
fn an_outside_file_is_refused_alike_whether_or_not_it_exists() {
    let disk = disk();
    let absolute = |name: &str| disk.path(name).display().to_string();
    let refusal = verdict(&disk, "../own-data/marks.csv", "");
    assert_has(&refusal.1, &["FILE leads outside the model's folder"]);
    let probes = ["../own-data/none.csv", ".."];
    for file in probes.map(String::from).into_iter().chain(["own-data/marks.csv", "none/x.csv"].map(absolute)) {
        assert_eq!(verdict(&disk, &file, ""), refusal, "{file}");
    }
    // Windows strikes `name/..` out of a path without looking at the disk, so there both detours stay inside.
    let after_detour = if cfg!(windows) { verdict(&disk, "data/marks.csv", "") } else { refusal };
    for file in ["../own-data/../own/data/marks.csv", "../none/../own/data/marks.csv"] {
        assert_eq!(verdict(&disk, file, ""), after_detour, "{file}");
    }
    for file in ["data/marks.csv", "data/../data/marks.csv", "../own/data/marks.csv", &absolute("own/data/marks.csv")] {
        assert_eq!(verdict(&disk, file, "").0, Some(0), "{file}");
    }
    assert_has(&verdict(&disk, "data/none.csv", "").1, &["cannot read"]);
}

#[cfg(unix)]
#[test]
fn a_link_counts_by_where_it_leads() {
    let disk = disk();
    let links = [
        ("own/out.csv", "../own-data/marks.csv"),
        ("own/dangling.csv", "../own-data/none.csv"),
        ("own/door", "../own-data"),
        ("own/ring.csv", "ring.csv"),
        ("own/in.csv", "data/marks.csv"),
        ("alias", "own-data"),
        ("home", "own"),
    ];
    links.iter().for_each(|(link, target)| std::os::unix::fs::symlink(target, disk.path(link)).unwrap());
    let refusal = verdict(&disk, "../own-data/marks.csv", "");
    for file in ["out.csv", "dangling.csv", "door/marks.csv", "door/none.csv", "ring.csv", "../alias/marks.csv"] {
        assert_eq!(verdict(&disk, file, ""), refusal, "{file}");
    }
    assert_eq!(verdict(&disk, "in.csv", "").0, Some(0));
    disk.quisim("run home/m.qml").succeeds();
    for file in ["out.csv", "door/marks.csv", "../alias/marks.csv"] {
        assert_eq!(verdict(&disk, file, "--allow-read alias").0, Some(0), "{file}");
    }
}

#[test]
fn every_command_that_loads_a_model_keeps_the_rule_and_takes_the_flag() {
    let disk = disk();
    let counted = " Statistics { id: s } Wire { from: look.measures[0]; to: s.parameters[0] }";
    disk.write("own/m.qml", model("../own-data/marks.csv") + counted);
    disk.write("own/inside.qml", model("data/marks.csv"));
    for line in [
        "check own/m.qml",
        "draw own/m.qml --out m.svg",
        "theory own/m.qml",
        "run own/m.qml",
        "run own/inside.qml own/m.qml",
        "run own/inside.qml --set t.file=../own-data/marks.csv",
        "sweep own/m.qml --vary t.period=5,6 --replications 2",
        "compare own/m.qml own/m.qml --replications 2",
    ] {
        disk.quisim(line).exits(1, &["marks.csv leads outside", "--allow-read"]);
        disk.quisim(&format!("{line} --allow-read own --allow-read own-data")).succeeds();
    }
    disk.quisim("check own/m.qml --allow-read none").exits(2, &["no such folder"]);
}

#[test]
fn the_library_reads_only_where_it_is_told_to() {
    let disk = disk();
    let (own, outside) = (disk.path("own"), disk.path("own-data"));
    let text = model(outside.join("marks.csv").to_str().unwrap());
    for refused in [Model::load(&text), Model::load_in(&text, &own)] {
        assert_has(&refused.err().unwrap()[0].message, &["leads outside"]);
    }
    assert!(Model::load_allowing(&text, &own, &[outside]).is_ok());
    assert_has(&Model::load(&model("Cargo.toml")).err().unwrap()[0].message, &["no folder"]);
}
