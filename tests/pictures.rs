//! `quisim draw` and `quisim run --report`.

use std::fs;

use crate::program::{Folder, assert_has};

const MODEL: &str = "
    Arrive { id: door; duration: 10; label: '<script>' } Leave { id: exit } Steering { duration: 100 }
    Statistics { id: count; cumulative: true; label: 'a<b' } Chart { id: curve } Report { id: log }
    Pipe { from: door.outlet; to: exit.inlet }
    Wire { from: exit.measureNumPassed; to: count.parameters[0] }
    Wire { from: exit.measureNumPassed; to: curve.parameters[0] }
    Wire { from: exit.measureNumPassed; to: log.parameters[0] }";

#[test]
fn a_model_is_drawn_in_the_format_that_the_name_says() {
    let folder = Folder::with_model(MODEL);
    folder.quisim("draw model.qml --out model.SVG").succeeds();
    assert_has(&folder.read("model.SVG"), &["<svg", ">&lt;script&gt;</text>", ">every 10</text>"]);
    folder.quisim("draw model.qml --out model.png").succeeds();
    assert!(fs::read(folder.path("model.png")).unwrap().starts_with(b"\x89PNG"));
}

#[test]
fn the_model_is_never_written_over() {
    let folder = Folder::with_model(MODEL);
    folder.quisim("draw model.qml --out model.qml").exits(2, &[".svg or .png"]);
    folder.quisim("run model.qml --report model.qml").exits(2, &[".html"]);
    folder.quisim("run model.qml --report absent/page.html").exits(1, &["no folder absent"]);
    assert_eq!(folder.read("model.qml"), MODEL);
}

#[test]
fn the_page_holds_the_run_and_needs_no_other_file() {
    let folder = Folder::with_model(MODEL);
    folder.quisim("run model.qml --seed 77 --replications 2 --duration 3000 --report page.html").succeeds();
    let page = folder.read("page.html");
    assert_has(
        &page,
        &["<td>77</td>", ">3000</td>", "<h2>a&lt;b ", "300 ± 0", "duration: 10", "first 200 of 301 rows"],
    );
    assert_eq!(page.matches("<svg").count(), 3);
    assert_has(&page, &["<h2>The scene</h2>"]);
    assert!(["<script", "src=", "href="].iter().all(|outside| !page.contains(outside)));
}

#[test]
fn a_still_shows_the_scene_at_a_time() {
    let folder = Folder::with_model(MODEL);
    folder.quisim("draw model.qml --view scene --at 45 --out still.svg").succeeds();
    assert_has(&folder.read("still.svg"), &[">t = 45.00</text>", ">&lt;script&gt;</text>", ">5</text>"]);
    folder.quisim("draw model.qml --view scene --at 101 --out late.svg").exits(1, &["the run ends at 100, before 101"]);
}

#[test]
fn a_film_is_made_in_the_format_that_the_name_says_and_the_same_each_time() {
    let folder = Folder::with_model(MODEL);
    let film = |name: &str, view: &str| {
        folder
            .quisim(&format!("record model.qml --out {name} --from 9 --to 11 --seconds 0.1 --view {view}"))
            .succeeds();
        fs::read(folder.path(name)).unwrap()
    };
    assert!(film("a.gif", "scene").starts_with(b"GIF89a") && film("a.gif", "canvas") == film("b.GIF", "canvas"));
    assert_eq!(&film("a.mp4", "scene")[4..8], b"ftyp");
    folder.quisim("record model.qml --out model.qml").exits(2, &[".gif or .mp4"]);
    folder.quisim("record model.qml --out a.gif --from 5 --to 5").exits(2, &["--to is not after --from"]);
    folder.quisim("record model.qml --out a.gif --seconds 601").exits(2, &["limit of 600"]);
}

#[test]
fn a_run_that_fails_leaves_no_film() {
    let folder = Folder::with_model(MODEL.replace("duration: 10;", "duration: 'TIME > 15 ? -1 : 10';"));
    folder.quisim("record model.qml --out a.gif --from 19 --to 25 --seconds 0.2").exits(1, &["duration"]);
    assert!(!folder.path("a.gif").exists());
}

#[test]
fn a_damaged_floor_plan_is_a_warning() {
    let folder = Folder::with_model(format!("{MODEL} ScenePlan {{ file: 'plan.svg' }}"));
    fs::write(folder.path("plan.svg"), "<svg").unwrap();
    for command in ["check model.qml", "draw model.qml --view scene --out a.svg", "run model.qml --report a.html"] {
        folder.quisim(command).exits(0, &["the floor plan is left out: cannot read plan.svg"]);
    }
    fs::write(
        folder.path("plan.svg"),
        "<svg xmlns='http://www.w3.org/2000/svg' width='9' height='9'><script>evil()</script></svg>",
    )
    .unwrap();
    folder.quisim("draw model.qml --view scene --out a.svg").succeeds();
    assert!(folder.read("a.svg").contains("data:image/png") && !folder.read("a.svg").contains("evil"));
    let coats = "<rect width='9' height='9' fill-opacity='0.5'/>".repeat(400);
    fs::write(
        folder.path("plan.svg"),
        format!("<svg xmlns='http://www.w3.org/2000/svg' width='9' height='9'>{coats}</svg>"),
    )
    .unwrap();
    folder.quisim("check model.qml").exits(0, &["more than the limit of 300 times"]);
}
