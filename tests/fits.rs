//! `quisim fit` on files as people keep them.

use std::fs;

use serde_json::{Map, Value};

use crate::program::{Folder, assert_has, finish, project_files};

fn numbers(list: &Value) -> Vec<f64> {
    list.as_array().unwrap().iter().map(|number| number.as_f64().unwrap()).collect()
}

fn mean_of_draws(attributes: &Value) -> f64 {
    let values = numbers(&attributes["values"]);
    let (middles, weights) = match attributes.get("probabilities") {
        Some(weights) => (values, numbers(weights)),
        None => {
            (values.windows(2).map(|ends| ends[0].midpoint(ends[1])).collect(), numbers(&attributes["frequencies"]))
        }
    };
    middles.iter().zip(&weights).map(|(middle, weight)| middle * weight).sum::<f64>() / weights.iter().sum::<f64>()
}

/// Adds the names that the cases use.
fn add_names(result: &mut Value) {
    if let Some(groups) = result.get_mut("groups") {
        return groups.as_object_mut().unwrap().values_mut().for_each(add_names);
    }
    result["fallback"]["meanOfDraws"] = mean_of_draws(&result["fallback"]["attributes"]).into();
    result["best"] = result["fits"][0].clone();
    for fit in result["fits"].as_array().unwrap().clone() {
        result[fit["block"].as_str().unwrap()] = fit.clone();
    }
}

fn unmet(found: &Value, wanted: &Value, path: &str) -> Vec<String> {
    let is_met = match (found.as_f64(), wanted) {
        (_, Value::Object(all)) if !path.ends_with(".groups") || found.as_object().map(Map::len) == Some(all.len()) => {
            return all.iter().flat_map(|(key, wanted)| unmet(&found[key], wanted, &format!("{path}.{key}"))).collect();
        }
        (Some(found), Value::Array(_)) => (numbers(wanted)[0]..=numbers(wanted)[1]).contains(&found),
        (Some(found), Value::Number(wanted)) => (found - wanted.as_f64().unwrap()).abs() <= 1e-6 * found.abs(),
        _ => found == wanted,
    };
    if is_met { Vec::new() } else { vec![format!("{path} is {found}, not {wanted}")] }
}

#[test]
fn data_files_give_the_expected_fits() {
    let list = project_files("tests/data", "json").remove(0);
    let cases: Map<String, Value> = serde_json::from_str(&fs::read_to_string(&list).unwrap()).unwrap();
    let mut faults = Vec::new();
    for (name, case) in &cases {
        let texts = |key: &str| case[key].as_array().into_iter().flatten().map(|text| text.as_str().unwrap());
        let mut command = Folder::new().command(&["fit", case["file"].as_str().unwrap(), "--format", "json"]);
        command.args(texts("args")).current_dir(list.parent().unwrap());
        let outcome = finish(command);
        let words: Vec<&str> =
            outcome.stderr.split(|letter: char| !letter.is_alphanumeric() && letter != '-').collect();
        let lacks_words = texts("error").chain(texts("stderr")).any(|word| !words.contains(&word));
        if lacks_words || outcome.status != Some(case.get("error").is_some().into()) {
            faults.push(format!("{name}: status {:?}: {}", outcome.status, outcome.stderr));
        } else if let Some(wanted) = case.get("expect") {
            let mut found = serde_json::from_str(&outcome.stdout).unwrap();
            add_names(&mut found);
            faults.extend(unmet(&found, wanted, name));
        }
    }
    assert!(!cases.is_empty() && faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn a_group_that_cannot_be_fitted_is_named_and_costs_no_other() {
    let folder = Folder::new();
    folder.write("log.csv", "desk,seconds\n1,4.5\n2,7\n1,2.5\n1,8\n");
    let outcome = folder.quisim("fit log.csv --by desk");
    outcome.exits(0, &["the group \"2\" is left out", "in the group \"1\", 3 values are too few"]);
    assert_has(&outcome.stdout, &["Column seconds where desk is \"1\": 3 values"]);
    folder.quisim("fit log.csv --by desk --where desk=2").exits(1, &["no group"]);
    folder.quisim("fit log.csv --where desk").exits(2, &["COLUMN=VALUE"]);
    folder.quisim("fit log.csv --where room=1").exits(1, &["room", "desk"]);
}

#[test]
fn a_fit_to_times_names_its_unit() {
    let folder = Folder::new();
    folder.write("talk.csv", "talk (mm:ss)\n4:30\n1:10\n2:00\n");
    assert_has(&folder.quisim("fit talk.csv").stdout, &["3 values in seconds", "times are in seconds"]);
    let result: Value = serde_json::from_str(&folder.quisim("fit talk.csv --format json").stdout).unwrap();
    assert_eq!(result["unit"], "seconds");
}
