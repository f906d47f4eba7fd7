//! The `// expect`, `// error`, `// warning` and `// args` comments, which README.md here describes.

use serde_json::Value;

use crate::program::Outcome;

#[derive(Default)]
pub struct Expectations<'a> {
    pub arguments: Vec<&'a str>,
    results: Vec<&'a str>,
    words: Vec<&'a str>,
    fails: bool,
}

fn directive(line: &str) -> Option<(&str, &str)> {
    let (kind, rest) = line.split_once("// ")?.1.split_once(' ')?;
    ["expect", "error", "warning", "args"].contains(&kind).then_some((kind, rest.trim()))
}

impl<'a> Expectations<'a> {
    pub fn read(text: &'a str) -> Self {
        let mut read = Self::default();
        for (kind, rest) in text.lines().filter_map(directive) {
            match kind {
                "expect" => read.results.push(rest),
                "args" => read.arguments.extend(rest.split_whitespace()),
                _ => read.words.extend(rest.split_whitespace()),
            }
            read.fails |= kind == "error";
        }
        read
    }

    /// `path` is the model's, whose name must not pass for a word of the message.
    pub fn faults(&self, outcome: &Outcome, path: &str) -> Vec<String> {
        if self.results.is_empty() && self.words.is_empty() {
            return vec!["expects nothing".into()];
        }
        if outcome.status != Some(self.fails.into()) {
            return vec![format!("exit status {:?}: {}", outcome.status, outcome.stderr)];
        }
        let message = outcome.stderr.replace(path, "");
        let is_said = |word: &str| message.lines().any(|line| directive(line).is_none() && line.contains(word));
        let unsaid = self.words.iter().filter(|word| !is_said(word));
        let output = serde_json::from_str(&outcome.stdout).unwrap_or_default();
        let unmet = self.results.iter().filter_map(|line| Some(format!("{line}: {}", check(&output, line).err()?)));
        unsaid.map(|word| format!("standard error lacks {word:?}")).chain(unmet).collect()
    }
}

/// `[@EDITION] PATH = JSON or PATH [+- TOLERANCE]`
fn check(output: &Value, line: &str) -> Result<(), String> {
    const UNREADABLE: &str = "unreadable";
    let (edition, line) = match line.strip_prefix('@').and_then(|line| line.split_once(' ')) {
        Some((edition, line)) => (edition.parse().map_err(|_| UNREADABLE)?, line),
        None => (-1, line),
    };
    let (path, wanted) = line.split_once(" = ").ok_or(UNREADABLE)?;
    let (wanted, tolerance) = wanted.rsplit_once(" +- ").unwrap_or((wanted, "0"));
    let got = look_up(output, edition, path).ok_or("not in the output")?;
    let other_result = || look_up(output, edition, wanted).filter(|value| !value.is_null());
    let wanted = serde_json::from_str(wanted).ok().or_else(other_result).ok_or("the right side has no value")?;
    if agrees(&got, &wanted, tolerance.parse().map_err(|_| UNREADABLE)?) {
        Ok(())
    } else {
        Err(format!("got {:.200}", got.to_string()))
    }
}

fn look_up(output: &Value, edition: isize, path: &str) -> Option<Value> {
    let editions = output.get("editions")?;
    let edition = element(editions, edition)?;
    match path.split_once('.') {
        None if path == "editions" => key(editions, "length"),
        None => edition.get(path).cloned(),
        Some(("overview", rest)) => descend(edition.get("overview")?, rest),
        Some(_) => descend(&edition["blocks"], path),
    }
}

/// A key may have dots, as the id of a block inside an instance does. The longest wins.
fn descend(value: &Value, path: &str) -> Option<Value> {
    if let Some(measure) = value.get("measures").and_then(|measures| measures.get(path)) {
        return Some(measure.clone());
    } else if let Some((inner, dot)) =
        path.rmatch_indices('.').find_map(|(dot, _)| Some((value.get(&path[..dot])?, dot)))
    {
        return descend(inner, &path[dot + 1..]);
    }
    path.split(['.', '[']).try_fold(value.clone(), |value, step| match step.strip_suffix(']') {
        Some(index) => element(&value, index.parse().ok()?).cloned(),
        None => key(&value, step),
    })
}

/// A negative index counts from the end.
fn element(list: &Value, index: isize) -> Option<&Value> {
    let start = if index < 0 { list.as_array()?.len() } else { 0 };
    list.get(start.checked_add_signed(index)?)
}

fn key(value: &Value, name: &str) -> Option<Value> {
    match value {
        Value::Array(items) if name == "length" => Some(items.len().into()),
        Value::Array(items) => items.iter().map(|item| item.get(name).cloned()).collect(),
        _ => value.get(name).cloned(),
    }
}

fn agrees(got: &Value, wanted: &Value, tolerance: f64) -> bool {
    if let (Value::Array(got), Value::Array(wanted)) = (got, wanted) {
        return got.len() == wanted.len() && got.iter().zip(wanted).all(|(got, wanted)| agrees(got, wanted, tolerance));
    }
    let number = |value: &Value| value.as_f64().or(value.as_bool().map(f64::from));
    match (number(got), number(wanted)) {
        (Some(got), Some(wanted)) => (got - wanted).abs() <= tolerance.max(1e-12).max(1e-9 * wanted.abs()),
        _ => got == wanted,
    }
}

#[test]
fn expectations_tell_right_from_wrong() {
    let block = serde_json::json!({ "measures": { "m[0]": 2, "none": null }, "rows": [{ "v": 1 }, { "v": 2 }] });
    let output = serde_json::json!({ "editions": [{ "replications": 3 }, { "blocks": { "a": block } }] });
    for right in ["editions = 2", "@0 replications = 3", "a.rows.v = [1, 2.4] +- 0.5", "a.m[0] = a.rows[-1].v"] {
        assert_eq!(check(&output, right), Ok(()), "{right}");
    }
    for wrong in ["@0 a.m[0] = 2", "a.m[0] = 2.001", "a.rows.v = [1]", "a.x = null", "a.none = a.none", "a.m[0]"] {
        assert!(check(&output, wrong).is_err(), "{wrong}");
    }
}
