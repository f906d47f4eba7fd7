//! Holds the core's source to what docs/architecture.md says of it.

use std::fs;
use std::path::{Path, PathBuf};

const PROJECT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../..");

/// A source file, without its comments and tests.
struct Code {
    /// From the folder `crates`, with forward slashes.
    path: String,
    text: String,
}

impl Code {
    fn in_core(&self) -> Option<&str> {
        self.path.strip_prefix("quisim-core/src/")
    }

    fn lines_with<'a>(&'a self, words: &'a [impl AsRef<str>]) -> impl Iterator<Item = String> {
        let lines = self.text.lines().filter(|line| words.iter().any(|word| line.contains(word.as_ref())));
        lines.map(|line| format!("{}: {}", self.path, line.trim()))
    }
}

fn files_below(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths.flat_map(|path| if path.is_dir() { files_below(&path) } else { vec![path] }).collect()
}

fn code() -> Vec<Code> {
    let crates = Path::new(PROJECT).join("crates");
    let files = files_below(&crates).into_iter().filter(|file| file.extension().is_some_and(|it| it == "rs"));
    let code = files.map(|file| {
        let text = fs::read_to_string(&file).unwrap();
        let lines = text.lines().take_while(|line| *line != "mod tests {");
        Code {
            path: file.strip_prefix(&crates).unwrap().to_str().unwrap().replace('\\', "/"),
            text: lines.filter(|line| !line.trim_start().starts_with("//")).collect::<Vec<_>>().join("\n"),
        }
    });
    code.filter(|code| !["/tests/", "tests.rs", "/testing.rs"].iter().any(|it| code.path.contains(it))).collect()
}

fn first_word(text: &str) -> &str {
    text.split(|letter: char| !letter.is_alphanumeric() && letter != '_').next().unwrap_or_default()
}

#[test]
fn no_module_of_the_core_uses_one_below_it_in_the_table() {
    let page = fs::read_to_string(Path::new(PROJECT).join("docs/architecture.md")).unwrap();
    let section = page.split("\n## ").find(|section| section.starts_with("Inside quisim-core")).unwrap();
    let layers: Vec<&str> = section.lines().filter_map(|line| line.strip_prefix("| `")).map(first_word).collect();
    let row = |module: &str| layers.iter().position(|layer| *layer == module);
    let mut faults = Vec::new();
    for code in code() {
        let Some(path) = code.in_core().filter(|path| *path != "lib.rs") else { continue };
        let own = row(first_word(path)).unwrap_or_else(|| panic!("the table has no row for {path}"));
        let used = code.text.split("crate::").skip(1).map(first_word);
        let forbidden = used.filter(|module| row(module).is_none_or(|row| row > own));
        faults.extend(forbidden.map(|module| format!("{path} uses crate::{module}")));
        // As many steps up as the file is deep would lead to the crate's root by another way.
        let depth = path.trim_end_matches("/mod.rs").split('/').count();
        faults.extend(code.lines_with(&["super::".repeat(depth)]));
    }
    assert!(faults.is_empty(), "{faults:#?}");
}

#[test]
fn the_core_asks_the_host_for_files_clock_and_threads() {
    // Front ends call on these to save files. No load or run does.
    const SAVING: [&str; 2] = ["io/files/replace.rs", "io/files/system.rs"];
    let words = ["std::fs", " fs::", "(fs::", "canonicalize", "thread::", "rayon", "SystemTime", "Instant::", "env::"];
    let is_bound = |path: &str| !path.starts_with("host/") && !SAVING.contains(&path);
    let code = code();
    let bound = code.iter().filter(|code| code.in_core().is_some_and(is_bound));
    let faults: Vec<String> = bound.flat_map(|code| code.lines_with(&words)).collect();
    assert!(faults.is_empty(), "{faults:#?}");
}

#[test]
fn the_core_names_no_flags() {
    let flags: Vec<String> = ('a'..='z').flat_map(|it| [format!(" --{it}"), format!("\"--{it}")]).collect();
    let code = code();
    let core = code.iter().filter(|code| code.in_core().is_some());
    let faults: Vec<String> = core.flat_map(|code| code.lines_with(&flags)).collect();
    assert!(faults.is_empty(), "{faults:#?}");
}

#[test]
fn block_types_are_seldom_named_by_strings() {
    // Some are left, as a label on a button may be the same word as a type.
    const MOST: usize = 25;
    let names: Vec<String> = quisim_core::blocks::declarations().map(|it| format!("\"{}\"", it.name)).collect();
    let code = code();
    let outside = code.iter().filter(|code| !code.path.starts_with("quisim-core/src/blocks/"));
    let lines: Vec<String> = outside.flat_map(|code| code.lines_with(&names)).collect();
    assert!(lines.len() <= MOST, "ask for the role, or use a constant of blocks::types: {lines:#?}");
}
