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
    assert_eq!(page.matches("<svg").count(), 2);
    assert!(["<script", "src=", "href="].iter().all(|outside| !page.contains(outside)));
}
