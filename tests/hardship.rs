//! Files as people really have them, text that must stay text, and the guards. `limits.sh` has the slow cases.

use crate::program::{Folder, assert_has, finish};

const SHOP: &str = "// A shop
Arrive { id: door; duration: 10; label: \"Door\" }
Leave { id: exit }
Statistics { id: count }
Steering { duration: 50; seed: 1 }
Pipe { from: door.outlet; to: exit.inlet }
Wire { from: exit.measureNumPassed; to: count.parameters[0] }
";

fn with_code(code: &str) -> Folder {
    Folder::with_model(format!("\nFunction {{ id: hog; init: \"{code}\" }}"))
}

#[test]
fn a_model_means_the_same_however_it_was_saved() {
    let results = |text: &str| Folder::with_model(text).quisim("run model.qml").succeeds();
    for text in [
        SHOP.replace('\n', "\r\n"),
        SHOP.replace('\n', "\r"),
        format!("\u{feff}{SHOP}"),
        SHOP.replace(' ', "\t"),
        SHOP.replace(' ', "\u{a0}"),
        SHOP.trim_end().to_owned(),
        SHOP.replace("door", "入口_ד_é"),
    ] {
        assert_eq!(results(&text), results(SHOP), "{text:?}");
    }
}

#[test]
fn what_a_slide_or_another_encoding_did_to_a_model_is_named() {
    let check = |bytes: Vec<u8>, cause| Folder::with_model(bytes).quisim("check model.qml").exits(1, &[cause]);
    check(SHOP.replace("\"Door\"", "“Door”").into(), "typographic");
    check(format!("\u{feff}{SHOP}").encode_utf16().flat_map(u16::to_le_bytes).collect(), "UTF-8");
    check([b"// Caf\xe9\n", SHOP.as_bytes()].concat(), "UTF-8");
}

#[test]
fn an_empty_file_is_warned_of() {
    Folder::with_model("").quisim("run model.qml").exits(0, &["no blocks", "model.qml"]);
}

#[test]
fn paths_may_have_spaces_and_accents() {
    let (folder, model) = (Folder::new(), "Übung 1 é.qml");
    folder.write(model, SHOP);
    let table = finish(folder.command(&["run", model, "--format", "csv", "--out", "mes résultats"])).succeeds();
    assert_has(&table, &["Übung 1 é.qml,ok"]);
    assert_has(&folder.read("mes résultats/count.csv"), &["mean"]);
}

#[cfg(unix)]
#[test]
fn a_disk_that_takes_no_more_leaves_the_old_file_whole() {
    let untidy = SHOP.replace("Leave {", "Leave    {") + &"// A comment\n".repeat(1000);
    let folder = Folder::with_model(&untidy);
    let mut command = std::process::Command::new("sh");
    command.args(["-c", "trap '' XFSZ; ulimit -f 4; exec \"$0\" fmt \"$1\"", env!("CARGO_BIN_EXE_quisim")]);
    command.arg(folder.path("model.qml"));
    finish(command).exits(1, &["cannot write", "unchanged"]);
    assert_eq!(folder.read("model.qml"), untidy);
}

#[test]
fn labels_and_values_stay_text_in_every_output() {
    let folder = Folder::with_model(
        r#"Function { id: f; numMeasures: 2; label: "=1+1<b>\u001b[2J"; code: "M = ['@A1<b>\u009b', -2]" }
           Number { id: n; value: 1 } Wire { from: n.measureValue; to: f.parameters[0] }
           Report { id: log; numParameters: 2 } Statistics { id: mean; label: "</svg><script>" }
           Wire { from: f.measures[0]; to: log.parameters[0] }
           Wire { from: f.measures[1]; to: log.parameters[1] }
           Wire { from: f.measures[1]; to: mean.parameters[0] }"#,
    );
    let printed = folder.quisim("run model.qml --out . --report run.html");
    assert!(!(printed.stdout + &printed.stderr).contains(['\u{1b}', '\u{9b}']));
    assert_has(&folder.read("log.csv"), &[",'@A1", ",-2\n"]);
    assert_has(&folder.quisim("run model.qml --format csv").succeeds(), &[",-2,"]);
    folder.quisim("draw model.qml --out model.svg").succeeds();
    for markup in ["run.html", "model.svg"].map(|name| folder.read(name)) {
        assert!(markup.contains("&lt;b&gt;") && !markup.contains("<b>") && !markup.contains("<script"));
    }
}

#[test]
fn checking_and_drawing_run_no_code() {
    let folder = Folder::with_model("Function { context: 'throw 1'; init: 'throw 1'; code: 'throw 1' }");
    folder.quisim("check model.qml").succeeds();
    folder.quisim("draw model.qml --out model.svg").succeeds();
    folder.quisim("run model.qml").exits(1, &["threw 1"]);
}

#[test]
fn memory_is_capped_until_the_limit_is_raised() {
    let folder = with_code("new Float64Array(2e7)");
    folder.quisim("run model.qml --max-memory 100").exits(1, &["hog (line 2)", "100 MB", "--max-memory"]);
    folder.quisim("run model.qml --max-memory 200").succeeds();
}

#[test]
fn memory_that_was_given_back_does_not_count() {
    let folder = Folder::with_model(SHOP);
    folder.quisim("run model.qml --max-memory 10 --editions 300 --replications 3 --threads 3").succeeds();
}

#[test]
fn a_timeout_ends_code_that_cannot_be_interrupted() {
    with_code("/(a+)+b/.test('a'.repeat(99))").quisim("run model.qml --timeout 0.2").exits(1, &["0.2 seconds"]);
}

#[test]
fn a_panic_of_boa_is_an_error_of_the_block() {
    let outcome = with_code("class C { static #n = 1; x = C.#n++ } new C()").quisim("run model.qml");
    outcome.exits(1, &["hog", "engine failed"]);
    assert!(!outcome.stderr.contains("panicked"), "{}", outcome.stderr);
}

#[test]
fn code_that_overflows_the_stack_is_named() {
    let folder = with_code("const o = {}; Object.setPrototypeOf(o, new Proxy(o, {})); o.x");
    folder.quisim("run model.qml").exits(1, &["code of hog", "128 MB of stack", "model.qml:2"]);
    assert_has(&folder.quisim("run model.qml --format csv").stdout, &["model.qml,error,", "code of hog"]);
}

#[test]
fn a_pattern_with_too_many_alternatives_is_refused_on_loading() {
    with_code(&format!("/{}b/", "a|".repeat(3000))).quisim("check model.qml").exits(1, &["hog", "limit"]);
}
