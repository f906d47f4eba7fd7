use quisim_core::base::diagnostic::{Diagnostic, nearest};
use quisim_examples::{ALL, find};

use crate::failure::{Failure, Fallible, printed};
use crate::terminal::print;

/// List the example models, or print one
#[derive(clap::Args)]
pub struct Arguments {
    /// The example to print
    name: Option<String>,
}

pub fn execute(arguments: &Arguments) -> Fallible {
    printed(match &arguments.name {
        Some(name) => print(find(name).ok_or_else(|| unknown(name))?.text),
        None => print(&list()),
    })
}

fn list() -> String {
    let width = ALL.iter().map(|example| example.name.len()).max().unwrap_or_default();
    ALL.iter().map(|example| format!("{:width$}  {}\n", example.name, example.summary())).collect()
}

fn unknown(name: &str) -> Failure {
    let guess = nearest(name, ALL.iter().map(|example| example.name));
    let guess = guess.map(|guess| format!("did you mean `{guess}`? ")).unwrap_or_default();
    let error = Diagnostic::error(format!("there is no example `{name}`"));
    Failure::usage(error.help(format!("{guess}`quisim examples` lists them")))
}
