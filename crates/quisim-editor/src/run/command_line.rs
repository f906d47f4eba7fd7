//! A study in the window as the command that repeats it, for its report.

use quisim_core::Options;
use quisim_core::experiment::study::{Question, Sensitivity, Variation};

use super::studying::Asked;

impl Asked {
    /// The words of the command that asks the same of the model's file.
    pub(super) fn command(&self, file: &str) -> Vec<String> {
        let Options { replications, precision, reseed, runs, overview, .. } = &self.options;
        let flags = [
            ("--replications", replications.map(|count| count.to_string())),
            ("--precision", precision.map(|precision| precision.to_string().replace('±', ""))),
            ("--reseed", (*reseed > 0).then(|| reseed.to_string())),
        ];
        let flags =
            flags.into_iter().chain(runs.iter().map(|(name, _)| ("--with-run", Some(format!("{name}={name}.ron")))));
        let file = if file.starts_with('-') { format!("./{file}") } else { file.to_owned() };
        let words = flags.filter_map(|(flag, value)| Some([flag.to_owned(), value?])).flatten();
        asking(&self.question, &file)
            .into_iter()
            .chain(words)
            .chain(overview.map(|_| "--overview".to_owned()))
            .collect()
    }
}

/// The command with the flags of its question.
fn asking(question: &Question, file: &str) -> Vec<String> {
    let varied =
        |variations: &[Variation]| -> Vec<_> { variations.iter().map(|it| ("--vary", it.written())).collect() };
    let (command, flags) = match question {
        Question::Sweep(variations) => ("sweep", varied(variations)),
        Question::Scenarios => ("compare", Vec::new()),
        Question::Sensitivity(Sensitivity { figure, percent, parameters }) => {
            let mut flags = vec![("--figure", figure.clone()), ("--by", format!("{percent}%"))];
            flags.extend(parameters.iter().map(|name| ("--parameter", name.clone())));
            ("sensitivity", flags)
        }
        Question::Best(goal) => {
            let mut flags = varied(&goal.variations);
            flags.push((if goal.maximizes { "--maximize" } else { "--minimize" }, goal.objective.clone()));
            flags.extend(goal.constraints.iter().map(|constraint| ("--subject-to", constraint.written())));
            flags.extend(goal.requirements.iter().map(|formula| ("--require", formula.clone())));
            flags.push(("--budget", goal.budget.to_string()));
            flags.push(("--tolerance", goal.tolerance.to_string().replace('±', "")));
            ("optimize", flags)
        }
    };
    let flags = flags.into_iter().flat_map(|(flag, value)| [flag.to_owned(), value]);
    ["quisim", command, file].map(String::from).into_iter().chain(flags).collect()
}
