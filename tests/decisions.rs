//! Optimisation, scenarios, sensitivity and the reports of studies, on the command line.

use serde_json::{Value, json};

use crate::program::{Folder, Outcome, assert_has, finish};

/// M/M/c with an offered load of 4: five clerks give a wait of 2.22, six of 0.57 and seven of 0.18.
const DESK: &str = "Arrive { id: door; duration: 'EXPO(1)' } Queue { id: line }
    Perform { id: desk; capacity: 5; duration: 'EXPO(4)' } Leave { id: exit }
    Steering { id: steering; duration: 1100; warmup: 100; replications: 20; seed: 1 }
    Pipe { from: door.outlet; to: line.inlet } Pipe { from: line.outlet; to: desk.inlet }
    Pipe { from: desk.outlet; to: exit.inlet }";
const COST: &str = "Result { id: cost; value: 'desk.capacity + FIGURE(\"line.length\")' }";

fn desk(more: &str) -> Folder {
    Folder::with_model(format!("{DESK}\n{more}"))
}

fn json_of(folder: &Folder, line: &str) -> Value {
    serde_json::from_str(&folder.quisim(&format!("{line} --format json")).succeeds()).unwrap()
}

#[track_caller]
fn assert_near(estimate: &Value, exact: f64) {
    let [mean, half_width] = ["mean", "halfWidth"].map(|key| estimate[key].as_f64().unwrap());
    assert!((mean - exact).abs() <= 1.5 * half_width + 1e-9, "{estimate} is not near {exact}");
}

#[test]
fn the_best_design_is_given_with_fresh_figures_on_any_number_of_threads() {
    let (folder, line) = (desk(COST), "optimize model.qml --vary desk.capacity=1:10:1 --minimize cost");
    let found = json_of(&folder, &format!("{line} --threads 1"));
    assert_eq!(found, json_of(&folder, &format!("{line} --threads 3")));
    assert_eq!(
        [&found["best"]["values"], &found["designs"]["overloaded"]],
        [&json!({ "desk.capacity": 6 }), &json!(4)]
    );
    assert_near(&found["best"]["objective"], 6.5695);
    let text = folder.quisim(&format!("{line} --subject-to line.wait<=0.3 --out tables")).succeeds();
    assert_has(
        &text,
        &["The best design is desk.capacity=7.", "The runner-up is desk.capacity=8", "With 95% confidence"],
    );
    assert!(folder.read("tables/optimize.csv").starts_with("desk.capacity,cost,cost halfWidth,line.wait,"));
    let precise = json_of(&folder, &format!("{line} --precision 0.02"));
    assert!(precise["best"]["objective"]["halfWidth"].as_f64().unwrap() <= 0.02);
}

#[test]
fn an_overview_figure_is_maximised_and_no_design_is_an_answer() {
    let (folder, line) = (desk(""), "optimize model.qml --vary desk.capacity=5:9:1 --served-within 1 --warmup auto");
    let found = json_of(&folder, &format!("{line} --maximize desk.working --subject-to line.servedWithin>=90%"));
    assert_eq!(found["best"]["values"]["desk.capacity"], 7);
    let none = json_of(&folder, &format!("{line} --minimize line.wait --subject-to desk.working>=0.95"));
    assert!(
        none["best"].is_null() && none["conclusion"].as_str().unwrap().starts_with("No design meets this."),
        "{none}"
    );
}

#[test]
fn a_faulty_question_is_refused_before_any_run() {
    let folder = desk(COST);
    for (options, words) in [
        ("--minimize cots", "did you mean cost"),
        ("--minimize line.wiat", "line has line.length"),
        ("--minimize cost --maximize cost", "cannot be used with"),
        ("", "--minimize"),
        ("--minimize cost --subject-to line.wait<1", "FIGURE<=VALUE"),
        ("--minimize cost --require desk.capcity<3", "did you mean desk.capacity"),
        ("--minimize cost --require line.wait<3", "not known before a run"),
        ("--minimize cost --budget 5", "allow 100 to"),
        ("--minimize cost --report best.pdf", "end the name with .html"),
    ] {
        folder.quisim(&format!("optimize model.qml --vary desk.capacity=5,6 {options}")).exits(2, &[words]);
    }
    folder.quisim("sensitivity model.qml --figure cost --by 150%").exits(2, &["below 100%"]);
    folder.quisim("compare model.qml").exits(1, &["no Scenario"]);
    desk(&"Scenario { changes: 'desk.capacity = 6' }".repeat(101))
        .quisim("compare model.qml")
        .exits(1, &["limit of 100"]);
    folder.quisim("run model.qml --scenario none").exits(2, &["no Scenario none"]);
}

#[test]
fn a_study_past_its_timeout_keeps_what_has_finished() {
    let folder = desk("");
    let outcome =
        folder.quisim("sweep model.qml --vary steering.duration=200,1e15 --threads 1 --timeout 2 --out tables");
    outcome.exits(1, &["longer than the limit of 2 seconds"]);
    assert_has(&folder.read("tables/sweep.partial.csv"), &["200,line,,"]);
    assert!(!folder.path("tables/sweep.csv").exists());
}

#[test]
fn a_model_without_statistics_is_swept_by_its_overview_also_in_shards() {
    let (folder, line) = (desk(""), "sweep model.qml --vary desk.capacity=6,7");
    let rows = json_of(&folder, line)["rows"].as_array().unwrap().clone();
    let wait = rows.iter().find(|row| row["block"] == "line" && row["figure"] == "wait").unwrap();
    assert_near(wait, 0.5695);
    let whole = folder.quisim(&format!("{line} --format csv")).succeeds();
    assert!(whole.starts_with("desk.capacity,block,input,mean,halfWidth,replications,figure\n"));
    for number in 1..=2 {
        folder.write(&format!("{number}.csv"), folder.quisim(&format!("{line} --shard {number}/2")).succeeds());
    }
    assert_eq!(folder.quisim("merge 1.csv 2.csv").succeeds(), whole);
    let count = |options: &str| json_of(&desk(COST), &format!("{line} {options}"))["rows"].as_array().unwrap().len();
    assert_eq!([count("--warmup 50"), count("--overview")], [2, 2 + rows.len()]);
}

#[test]
fn shards_without_the_column_of_figures_still_merge() {
    let folder = Folder::new();
    folder.write(
        "1.csv",
        "a.b,block,input,mean,halfWidth,replications,shard 1/1 sweep 00ff rows 1\n2,wait,0,1.5,0.25,10,1\n",
    );
    assert_has(&folder.quisim("merge 1.csv").succeeds(), &["replications,figure\n2,wait,0,1.5,0.25,10,\n"]);
}

#[test]
fn scenarios_and_a_changed_copy_give_the_same_paired_differences() {
    let scenarios = "Scenario { id: six; label: 'Six clerks'; changes: 'desk.capacity = 6' }
        Scenario { id: same; changes: 'desk.capacity = 5' } Scenario { id: off; active: false; changes: 'desk.capacity = 9' }";
    let folder = desk(&format!("{COST} {scenarios}"));
    let all = json_of(&folder, "compare model.qml --overview");
    assert_eq!(all["scenarios"].as_array().unwrap().len(), 2);
    let pair = json_of(&folder, "compare model.qml --overview --set-b desk.capacity=6");
    assert_eq!(all["scenarios"][0]["differences"], pair["differences"]);
    let wait = pair["differences"].as_array().unwrap().iter().find(|it| it["figure"] == "wait").unwrap();
    assert_near(&json!({ "mean": wait["difference"], "halfWidth": wait["halfWidth"] }), 0.5695 - 2.2165);
    assert_has(
        &folder.quisim("compare model.qml").succeeds(),
        &["With Six clerks, against base: cost[0] is lower", "cannot tell same from base"],
    );
    desk("Scenario { id: odd; changes: 'desk.capacity = -1' }")
        .quisim("compare model.qml")
        .exits(1, &["in the Scenario odd"]);
}

#[test]
fn parameters_are_ranked_by_their_paired_effects() {
    let folder = Folder::with_model(
        "Number { id: small; value: 10 } Number { id: large; value: 10 } Number { id: idle; value: 10 }
        Result { id: sum; value: 'small - 3 * large + NORM(0, 100)' } Steering { duration: 1 }",
    );
    let effects = json_of(&folder, "sensitivity model.qml --figure sum --by 20%")["effects"].clone();
    assert_eq!([0, 1, 2].map(|rank| &effects[rank]["parameter"]), ["large.value", "small.value", "idle.value"]);
    assert_eq!(effects[0]["up"]["value"], 12);
    assert_near(&effects[0]["up"]["change"], -6.0);
    assert!(effects[0]["up"]["change"]["halfWidth"].as_f64().unwrap() < 1e-9);
    let text = desk("").quisim("sensitivity model.qml --figure desk.load --set desk.capacity=9").succeeds();
    assert_has(&text, &["door.duration matters most", "× 0.9", "desk.capacity"]);
}

#[test]
fn a_population_is_swept_and_optimised() {
    let folder = Folder::with_model(
        "Population { id: people; count: 5 } Result { id: size; value: 'people + 0 * RAND()' }
        Result { id: miss; value: '(size - 30) ** 2' } Steering { duration: 1; seed: 1 }",
    );
    assert_eq!(json_of(&folder, "sweep model.qml --vary people.count=10,20")["rows"][2]["mean"], 20);
    let found = json_of(&folder, "optimize model.qml --vary people.count=10:50:10 --minimize miss");
    assert_eq!(found["best"]["values"]["people.count"], 30);
}

fn unescaped(html: &str) -> String {
    html.replace("&lt;", "<").replace("&gt;", ">").replace("&quot;", "\"").replace("&amp;", "&")
}

#[test]
fn each_report_has_its_parts_keeps_text_as_text_and_is_repeated_by_its_command() {
    let hostile = "Scenario { id: six; label: '<script>'; changes: 'desk.capacity = 6' }";
    let folder = Folder::with_model(format!("{} {COST} {hostile}", DESK.replace("; seed: 1", "")));
    let studies: [(&[&str], &str); 5] = [
        (
            &["optimize", "--vary", "desk.capacity=5:8:1", "--minimize", "cost", "--subject-to", "line.wait<=1"],
            "frontier",
        ),
        (&["sweep", "--vary", "desk.capacity=5,6", "--vary", "exit.label=a'; touch x #,$(b)<script>"], "(pale)"),
        (&["compare"], "difference from base"),
        (&["compare", "--set-b", "desk.capacity=7"], "difference from A"),
        (&["sensitivity", "--figure", "cost"], "parameter down"),
    ];
    for (words, in_plot) in studies {
        finish(folder.command(&[&[words[0], "model.qml", "--report", "page.html"], &words[1..]].concat())).succeeds();
        let page = folder.read("page.html");
        assert_has(
            &page,
            &["class=\"question\"", "Conclusion", "<svg", "Assumptions", "capacity: 5", "--seed", in_plot],
        );
        assert!(!page.contains("<script"));
        let command =
            unescaped(page.split("<pre class=\"command\">quisim").nth(1).unwrap().split("</pre>").next().unwrap());
        if cfg!(unix) {
            let mut shell = std::process::Command::new("sh");
            shell.args(["-c", &format!("\"$0\"{command}"), env!("CARGO_BIN_EXE_quisim")]).current_dir(folder.path(""));
            std::fs::remove_file(folder.path("page.html")).unwrap();
            finish(shell).succeeds();
            assert!(folder.read("page.html") == page && !folder.path("x").exists(), "{command}");
        }
    }
}

#[test]
fn checks_and_many_models_give_json() {
    let folder = desk("Table { id: plan; file: 'plan.csv' }");
    folder.write("plan.csv", "time,staff\n0,1\n5,2\n");
    folder.write("bad.qml", "\nQueue { capacity: -1 }");
    let parsed = |outcome: Outcome| {
        assert_eq!(outcome.status, Some(1));
        serde_json::from_str::<Value>(&outcome.stdout).unwrap()["models"].clone()
    };
    let checked = parsed(folder.quisim("check model.qml bad.qml none.qml --format json"));
    assert_eq!([0, 1, 2].map(|index| &checked[index]["status"]), ["ok", "error", "error"]);
    assert_eq!([&checked[0]["files"], &checked[1]["errors"][0]["line"]], [&json!(["plan.csv"]), &json!(2)]);
    let run = parsed(folder.quisim("run model.qml bad.qml --format json"));
    assert!(run[1]["errors"][0].as_str().unwrap().starts_with("line 2"));
    assert!(
        run[0]["results"]
            .as_array()
            .unwrap()
            .iter()
            .any(|it| it["figure"] == "wait" && it["value"].as_f64() > Some(1.0))
    );
}
