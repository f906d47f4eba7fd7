//! Tally, Result and the overview's groups, wherever results are shown.

use serde_json::Value;

use crate::program::{Folder, assert_has};

/// Every second patient is urgent. Both kinds share one nurse, who has work for three quarters of the time.
const WARD: &str = r#"
Steering { id: run; duration: 400; replications: 6; seed: 1; unit: "minute"; groupBy: "type"; servedWithin: 5 }
Resource { id: nurses }
Arrive { id: door; duration: "EXPO(4)" }
Assign { id: triage; code: 'entity.type = entity.number % 2 ? "urgent" : "=walk<in"' }
Queue { id: line }
Perform { id: treat; uses: ["nurses"]; duration: 3 }
Tally { id: stay }
Leave { id: home }
Result { id: cost; value: '20 * nurses.capacity + FIGURE("line.wait", "urgent")' }
Pipe { from: door.outlet; to: triage.inlet } Pipe { from: triage.outlet; to: line.inlet }
Pipe { from: line.outlet; to: treat.inlet } Pipe { from: treat.outlet; to: stay.inlet }
Pipe { from: stay.outlet; to: home.inlet }
"#;

fn json_of(folder: &Folder, line: &str) -> Value {
    serde_json::from_str(&folder.quisim(&format!("{line} --format json")).succeeds()).unwrap()
}

#[test]
fn the_terminal_the_tables_and_the_page_have_a_row_for_each_group() {
    let folder = Folder::with_model(WARD);
    let text = folder.quisim("run model.qml --out out --report page.html").succeeds();
    assert_has(&text, &["time in the model (min)", "wait (min)", "served within 5 min", "\ntype urgent "]);
    assert_has(&text, &["The bottleneck is nurses. It is the scarcest Resource"]);
    assert!(!text.contains("no data"), "{text}");
    let overview = folder.read("out/overview.csv");
    assert_has(&overview, &["replications,group", "stay,90th percentile,", ",6,urgent"]);
    assert!(!overview.contains(",=walk"), "{overview}");
    assert_eq!(["stay", "cost"].map(|id| folder.read(&format!("out/{id}.csv")).lines().count()), [8, 8]);
    assert_has(
        &folder.read("page.html"),
        &["</span> type urgent", "type =walk&lt;in", "<small>Tally", "<small>Result"],
    );
    assert_has(&folder.quisim("run model.qml --format csv").succeeds(), &["home,sojourn[urgent],"]);
}

#[test]
fn neither_threads_nor_the_overview_change_a_result() {
    let folder = Folder::with_model(WARD);
    let alone = json_of(&folder, "run model.qml --threads 1 --overview");
    assert_eq!(alone, json_of(&folder, "run model.qml --threads 3 --overview"));
    let (edition, plain) = (&alone["editions"][0], &json_of(&folder, "run model.qml")["editions"][0]);
    assert_eq!((&plain["blocks"], &plain["overview"]), (&edition["blocks"], &Value::Null));
    let mean = |figure: &Value| figure["mean"].as_f64().unwrap();
    let wait = mean(&edition["overview"]["groups"]["line"]["urgent"]["wait"]);
    assert!((mean(&edition["blocks"]["cost"]["inputs"][0]) - 20.0 - wait).abs() < 1e-9);
    let at_once = json_of(&folder, "run model.qml --served-within 0");
    let share = |edition: &Value| mean(&edition["overview"]["blocks"]["line"]["servedWithin"]);
    assert!(share(&at_once["editions"][0]) < share(edition));
}

#[test]
fn studies_take_them_for_statistics() {
    let folder = Folder::with_model(WARD);
    assert_has(&folder.quisim("sweep model.qml --vary nurses.capacity=1,2").succeeds(), &["stay", "cost"]);
    folder.write("more.qml", WARD.replace("id: nurses", "id: nurses; capacity: 2"));
    let differences = &json_of(&folder, "compare model.qml more.qml")["differences"];
    assert_eq!([0, 1].map(|index| differences[index]["block"].as_str().unwrap()), ["stay", "cost"]);
    assert_eq!(json_of(&folder, "run model.qml --observed stay=100")["observed"][0]["significant"], true);
    let stay = &json_of(&folder, "run model.qml --precision 0.5")["editions"][0]["blocks"]["stay"]["inputs"][0];
    assert!(stay["halfWidth"].as_f64().unwrap() <= 0.5 && stay["replicationMeans"].as_array().unwrap().len() > 10);
}

#[test]
fn the_automatic_warm_up_follows_a_tally_and_a_time_average() {
    let model = "Steering { duration: 2000; seed: 1; warmup: 'auto' }
        Arrive { id: door; duration: 1 } Assign { id: cool; code: 'entity.sent = TIME; entity.heat = 100 * 0.98 ** entity.number' }
        Tally { id: warmth; value: 'entity.heat + TIME - entity.sent + RAND()' } Leave { id: exit }
        Pipe { from: door.outlet; to: cool.inlet } Pipe { from: cool.outlet; to: warmth.inlet }
        Pipe { from: warmth.outlet; to: exit.inlet }"
.to_owned();
    let averaged =
        model.replace("entity.heat + ", "") + "Result { value: '100 * 0.98 ** exit.numPassed'; timeAverage: true }";
    for model in [model, averaged] {
        let edition = &json_of(&Folder::with_model(&model), "run model.qml")["editions"][0];
        assert!(edition["warmup"].as_f64().unwrap() > 100.0, "{model}: {}", edition["noWarmupBecause"]);
    }
}

#[test]
fn mistakes_are_named() {
    for (addition, status, words) in [
        ("Result { id: r; value: 'line.wait' }", 0, ["r reads line.wait", "FIGURE(\"line.wait\")"]),
        ("Result { id: r; value: '2 * stay' }", 0, ["r reads stay.value", "FIGURE(\"stay.mean\")"]),
        ("Result { id: r; value: 'FIGURE(\"line.wiat\")' }", 1, ["cannot find wiat in line", "length, wait"]),
        ("Result { id: r; value: 'FIGURE(\"door.wait\")' }", 1, ["FIGURE needs", "Arrive door"]),
        ("Result { id: r; value: 'FIGURE(\"nurses.wait\", 1)' }", 1, ["no groups for nurses.wait", "Tally"]),
        ("Result { id: r; value: 'FIGURE(\"line.wait\")'; timeAverage: true }", 1, ["as a run ends", "timeAverage"]),
        ("Result { id: r; value: 's' } Result { id: s; value: 'r' }", 1, ["r → s → r", "rest on itself"]),
        ("Result { id: r; value: '\"high\"' }", 1, ["value of r", "not a number"]),
    ] {
        Folder::with_model(format!("{WARD}{addition}")).quisim("run model.qml").exits(status, &words);
    }
    let folder = Folder::with_model(WARD.replace(", \"urgent\")", ")"));
    folder.quisim("run model.qml --set run.groupBy=kind").exits(0, &["groupBy names kind, which nothing"]);
    folder.quisim("run model.qml --set run.groupBy=number").exits(0, &["number has more than 100 values"]);
    folder.quisim("run model.qml --set run.warmup=-HOUR").exits(1, &["warmup of run", "from 0 up"]);
}
