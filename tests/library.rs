//! The function library's files: its manual, Tables' data and saved runs.

use std::{env, fs};

use crate::program::{Folder, assert_has, project_files};

#[test]
fn the_page_of_functions_is_up_to_date() {
    let (path, page) =
        (concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/functions.md"), quisim_core::script::library::manual());
    if env::var_os("UPDATE_DOCS").is_some() {
        fs::write(path, &page).unwrap();
    }
    let written = fs::read_to_string(path).unwrap().replace("\r\n", "\n");
    assert!(written == page, "docs/functions.md is stale: run the tests with UPDATE_DOCS=1");
}

#[test]
fn the_models_on_the_pages_of_recipes_stocks_and_formulas_run() {
    let pages = project_files("docs", "md")
        .into_iter()
        .filter(|it| ["recipes.md", "stocks.md", "formulas.md"].iter().any(|page| it.ends_with(page)));
    let texts: Vec<String> = pages.map(|page| fs::read_to_string(page).unwrap()).collect();
    let models: Vec<&str> =
        texts.iter().flat_map(|text| text.split("```qml").skip(1)).filter_map(|it| it.split("```").next()).collect();
    assert!(models.len() >= 5);
    for model in models {
        let folder = Folder::with_model(model);
        folder.write("minutes.csv", "product,Cut\nGadget,4\n");
        folder.quisim("run model.qml").succeeds();
    }
}

const READER: &str = r#"Steering { duration: 1 } Function { id: it; numParameters: 0; code: 'M[0] = CALL' }"#;

#[test]
fn a_table_reads_its_file_beside_the_model_as_spreadsheets_save_it() {
    let model = READER.replace("CALL", r#"TABLE("t", 15, "cut")"#) + "Table { id: t; file: 'é 1.csv' }";
    for data in [
        "key,Cut\n10,1.5\n20,3\n",
        "\u{feff}Minutes per size\r\n\r\nkey;CUT\r\n10;1,5\r\n\r\n20;3",
        "key\tCut\n10\t1.5\n20\t3",
    ] {
        let folder = Folder::new();
        fs::create_dir(folder.path("sub")).unwrap();
        folder.write("sub/model.qml", &model);
        folder.write("sub/é 1.csv", data);
        assert_has(&folder.quisim("run sub/model.qml --format json --set t.period=9").succeeds(), &["2.25"]);
    }
    let folder = Folder::with_model(&model);
    folder.write("é 1.csv", "key,Cut\n10,1.5\n20,3\n3O,4\n40,5");
    folder.quisim("run model.qml").exits(1, &["Table t", "row 4", "3O"]);
}

#[test]
fn a_run_without_steps_is_saved_and_read_by_another() {
    let counting = "Steering { duration: 10 } Arrive { id: door; duration: 2.5 } Leave { id: exit }
                    Pipe { from: door.outlet; to: exit.inlet }";
    let folder = Folder::with_model(counting);
    folder.quisim("run model.qml --save-run old.ron").succeeds();
    assert_has(&folder.read("old.ron"), &["version: 1", "exit.measureNumPassed"]);
    // At the times 0 to 10 the counts are 1, 1, 1, 2, 2, 3, 3, 3, 4, 4 and 4.
    folder.write("reader.qml", READER.replace("CALL", r#"RUNSUM("exit", "Old") + 0.125"#) + "Leave { id: exit }");
    assert_has(&folder.quisim("run reader.qml --with-run Old=old.ron --format json").succeeds(), &["28.125"]);

    folder.quisim("run reader.qml --with-run Odd=old.ron").exits(0, &["no saved run is named \"Old\""]);
    folder.write("renamed.qml", folder.read("reader.qml").replace("exit", "way"));
    folder.quisim("run renamed.qml --with-run Old=old.ron").exits(0, &["no samples of way.measureNumPassed"]);
    folder.quisim("run reader.qml --with-run Old=model.qml").exits(1, &["model.qml", "saved run"]);
    folder.quisim("run reader.qml --with-run old.ron").exits(2, &["NAME=FILE"]);
    folder.quisim("run model.qml --save-run model.qml").exits(2, &[".ron"]);
    assert_eq!(folder.read("model.qml"), counting);
}
