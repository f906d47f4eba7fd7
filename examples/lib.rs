//! The example models. Each begins with two comment lines: its title, and a sentence for the gallery.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Example {
    /// The file's name without `.qml`.
    pub name: &'static str,
    /// Its heading in the gallery.
    pub section: &'static str,
    pub text: &'static str,
}

impl Example {
    pub fn title(&self) -> &'static str {
        self.comment(0)
    }

    /// One sentence.
    pub fn summary(&self) -> &'static str {
        self.comment(1)
    }

    /// Whether its scene is what it is to be opened with.
    pub fn is_dressed(&self) -> bool {
        self.section == ALL[0].section
    }

    fn comment(&self, line: usize) -> &'static str {
        self.text.lines().nth(line).and_then(|line| line.strip_prefix("// ")).unwrap_or_default()
    }
}

macro_rules! examples {
    ($($section:literal: [$($name:literal,)*],)*) => {
        &[$($(Example { name: $name, section: $section, text: include_str!(concat!($name, ".qml")) },)*)*]
    };
}

/// The dressed ones, and then the others in teaching order.
pub const ALL: &[Example] = examples![
    "To watch": [
        "clinic",
        "bank",
        "factory",
        "oil-port",
        "logistics",
    ],
    "First steps": [
        "first-steps",
        "mm1",
        "mm1-theory",
        "gg1",
        "mm5",
    ],
    "Queues and priorities": [
        "lifo",
        "reneging",
        "shortest-job-first",
        "preemptive-priority",
        "preemption-by-capacity",
        "thinning",
        "call-center",
        "jockeying",
        "express-service",
    ],
    "Production and logistics": [
        "production-line",
        "production-line-faster",
        "production-line-twin",
        "production-line-extra",
        "packaging-machine",
        "pack-unpack",
        "flow-shop",
        "machine-states",
    ],
    "Real systems: industry": [
        "breakdowns",
        "machine-repair",
        "batch-oven",
        "tie-dye",
        "assembly-and-rework",
        "job-shop",
        "test-and-repair",
        "time-sharing",
    ],
    "Real systems: services": [
        "call-center-shifts",
        "replayed-day",
        "help-line",
        "emergency-department",
        "day-ward",
        "hospital",
    ],
    "Stocks and flows": [
        "reorder-policy",
        "filling-line",
        "inventory",
        "epidemic",
    ],
    "Agents and subscripts": [
        "schelling",
        "flock",
        "predators",
        "outbreak",
        "ageing",
    ],
    "Experiments": [
        "common-random-numbers",
        "warm-up",
        "explorer",
        "brent-optimize",
    ],
];

/// Each section's title and its examples.
pub fn sections() -> impl Iterator<Item = (&'static str, &'static [Example])> {
    ALL.chunk_by(|a, b| a.section == b.section).map(|examples| (examples[0].section, examples))
}

/// `name` may end in `.qml`.
pub fn find(name: &str) -> Option<&'static Example> {
    let name = name.strip_suffix(".qml").unwrap_or(name);
    ALL.iter().find(|example| example.name == name)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_model_in_this_folder_is_listed_once() {
        let entries = std::fs::read_dir(env!("CARGO_MANIFEST_DIR")).unwrap();
        let files = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap());
        let mut files: Vec<String> = files.filter(|file| file.ends_with(".qml")).collect();
        let mut listed: Vec<String> = ALL.iter().map(|example| format!("{}.qml", example.name)).collect();
        files.sort();
        listed.sort();
        assert_eq!(listed, files);
    }

    #[test]
    fn every_example_has_a_title_and_a_sentence() {
        for example in ALL {
            assert!(!example.title().is_empty() && example.summary().ends_with(['.', '?']), "{}", example.name);
        }
        assert_eq!(find("mm1.qml").map(Example::title), Some("One teller (M/M/1)"));
    }
}
