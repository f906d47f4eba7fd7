use std::io::{self, Write};

use clap_complete::Shell;

use crate::failure::{Fallible, printed};

/// Print a script that makes a shell complete quisim's commands and options
#[derive(clap::Args)]
#[command(after_help = "Example, for ~/.bashrc:\n  source <(quisim completions bash)")]
pub struct Arguments {
    shell: Shell,
}

pub fn execute(arguments: &Arguments, mut program: clap::Command) -> Fallible {
    // Into memory first, since the generator panics on a closed pipe.
    let mut script = Vec::new();
    clap_complete::generate(arguments.shell, &mut program, "quisim", &mut script);
    printed(io::stdout().write_all(&script))
}
