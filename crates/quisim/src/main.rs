//! The `quisim` program: opens the editor, or runs a command.

mod access;
mod columns;
mod commands;
mod console;
mod csv;
mod diagnostics;
mod failure;
mod files;
mod guard;
mod json;
mod model_file;
mod options;
mod progress;
mod studio;
mod study;
mod swept;
mod terminal;
#[cfg(all(windows, feature = "editor"))]
mod windows_console;

use std::env;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand, ValueHint, value_parser};
use quisim_core::Diagnostic;
use quisim_core::base::diagnostic::nearest;
use quisim_core::base::limits;

use crate::access::Access;
use crate::commands::{
    check, compare, completions, draw, examples, fit, fmt, link, merge, open, optimize, record, run, sensitivity,
    sweep, theory,
};
use crate::failure::Failure;

const EXAMPLES: &str = "\
Examples:
  quisim                                 Open the editor with an example
  quisim bank.qml                        Open a model in the editor
  quisim examples mm1 > bank.qml         Start a model from an example
  quisim run bank.qml --replications 30  Print means and confidence intervals
  quisim check *.qml                     Find mistakes without running";

/// Build, animate and run discrete-event simulation models
#[derive(Parser)]
#[command(name = "quisim", version, after_help = EXAMPLES, args_conflicts_with_subcommands = true)]
struct Arguments {
    /// The model to open in the editor
    #[arg(value_hint = ValueHint::FilePath)]
    model: Option<PathBuf>,
    #[command(flatten)]
    access: Access,
    /// Stop with an error when a model takes more memory than this
    #[arg(long, global = true, value_name = "MB", default_value_t = limits::MEMORY_MEGABYTES, display_order = 100)]
    #[arg(value_parser = value_parser!(u32).range(10..))]
    max_memory: u32,
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    Run(run::Arguments),
    Theory(theory::Arguments),
    Sweep(sweep::Arguments),
    Merge(merge::Arguments),
    Compare(compare::Arguments),
    Sensitivity(sensitivity::Arguments),
    Optimize(optimize::Arguments),
    Fit(fit::Arguments),
    Check(check::Arguments),
    Draw(draw::Arguments),
    Record(record::Arguments),
    Link(link::Arguments),
    Fmt(fmt::Arguments),
    Examples(examples::Arguments),
    Completions(completions::Arguments),
    /// Runs simulations for the editor that started it
    #[cfg(feature = "editor")]
    #[command(hide = true)]
    Worker,
}

impl Command {
    fn reporter(&self) -> fn(&Diagnostic) {
        match self {
            // The window shows the worker's last words as they are.
            #[cfg(feature = "editor")]
            Self::Worker => |error| eprintln!("Cause: {error}."),
            _ => |error| diagnostics::show(error, None),
        }
    }
}

/// clap would take a mistyped command for a model, and find fault with what follows it.
fn mistyped_command() -> Option<Diagnostic> {
    let word =
        env::args_os().nth(1)?.into_string().ok().filter(|word| !word.starts_with('-') && !word.contains('.'))?;
    let program = Arguments::command();
    let commands = program.get_subcommands().filter(|command| !command.is_hide_set()).map(clap::Command::get_name);
    let meant = nearest(&word, commands).filter(|meant| *meant != word && !Path::new(&word).is_file())?;
    Some(Diagnostic::error(format!("there is no command `{word}`")).help(format!("did you mean `quisim {meant}`?")))
}

fn main() -> ExitCode {
    if let Some(error) = mistyped_command() {
        return Failure::usage(error).report();
    }
    // The shells of Windows leave `*.qml` to the program.
    let Arguments { model, access, max_memory, command } = Arguments::parse_from(wild::args_os());
    // The window's process holds unsaved work and runs no code. Its worker is guarded instead.
    if let Some(command) = &command {
        guard::start(max_memory, command.reporter());
    }
    guard::allow_many_files();
    let outcome = match command {
        None => open::execute(model, access, max_memory),
        Some(Command::Run(arguments)) => run::execute(&arguments),
        Some(Command::Theory(arguments)) => theory::execute(&arguments),
        Some(Command::Sweep(arguments)) => sweep::execute(&arguments),
        Some(Command::Merge(arguments)) => merge::execute(&arguments),
        Some(Command::Compare(arguments)) => compare::execute(&arguments),
        Some(Command::Sensitivity(arguments)) => sensitivity::execute(&arguments),
        Some(Command::Optimize(arguments)) => optimize::execute(&arguments),
        Some(Command::Fit(arguments)) => fit::execute(&arguments),
        Some(Command::Check(arguments)) => check::execute(&arguments),
        Some(Command::Draw(arguments)) => draw::execute(&arguments),
        Some(Command::Record(arguments)) => record::execute(&arguments),
        Some(Command::Link(arguments)) => link::execute(&arguments),
        Some(Command::Fmt(arguments)) => fmt::execute(&arguments),
        Some(Command::Examples(arguments)) => examples::execute(&arguments),
        Some(Command::Completions(arguments)) => completions::execute(&arguments, Arguments::command()),
        #[cfg(feature = "editor")]
        Some(Command::Worker) => {
            quisim_editor::serve_worker();
            Ok(())
        }
    };
    let status = outcome.map_or_else(Failure::report, |()| ExitCode::SUCCESS);
    guard::finish_saving();
    status
}
