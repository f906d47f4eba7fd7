//! Parts of boa recurse without a limit, and a process cannot outlive the overflow of its stack. So a model that needs
//! boa runs in a second process, and the first tells what became of it.

use std::io::{self, Read};
use std::process::{self, Command, ExitStatus, Stdio};
use std::{env, thread};

use quisim_core::Diagnostic;
use quisim_core::host::program;
use quisim_core::host::stack;

use crate::diagnostics;
use crate::failure::INTERRUPTED;

const MARK: &str = "QUISIM_SUPERVISED";

/// Repeats the whole command in a second process and ends as that does, or with `explain` if its stack overflows.
/// Returns only in the second process, or if there can be none.
pub fn supervise(explain: impl FnOnce()) {
    if env::var_os(MARK).is_some() {
        return end_with_parent();
    }
    let start =
        || Command::new(program::path()?).args(wild::args_os().skip(1)).env(MARK, "1").stdin(Stdio::piped()).spawn();
    let Ok(mut child) = start() else { return };
    let _lifeline = child.stdin.take();
    let Ok(ending) = child.wait() else { process::exit(1) };
    super::exit::obey_term();
    match ending.code() {
        Some(status) if (0..=INTERRUPTED.into()).contains(&status) => process::exit(status),
        _ if stack::has_overflowed(ending) => explain(),
        _ => diagnostics::show(&ended_abruptly(ending), None),
    }
    process::exit(1)
}

pub fn ended_abruptly(ending: ExitStatus) -> Diagnostic {
    Diagnostic::error(format!("the run ended abruptly ({ending})"))
}

/// The parent holds a pipe to this process's input, which closes however the parent ends.
pub fn end_with_parent() {
    let _ = thread::Builder::new().spawn(|| {
        let _ = io::stdin().read(&mut [0]);
        super::exit(1)
    });
}
