//! The ways a command ends badly, and their exit statuses.

use std::io;
use std::process::ExitCode;

use quisim_core::base::diagnostic::Diagnostic;

use crate::diagnostics;

/// The exit status that shells give for Ctrl+C.
pub const INTERRUPTED: u8 = 130;

pub type Fallible<T = ()> = Result<T, Failure>;

pub enum Failure {
    /// The user has been told.
    Reported,
    Error(Box<Diagnostic>),
    /// The arguments are wrong.
    Usage(Box<Diagnostic>),
    /// By Ctrl+C.
    Interrupted,
}

impl Failure {
    pub fn usage(diagnostic: Diagnostic) -> Self {
        Self::Usage(diagnostic.into())
    }

    pub fn report(self) -> ExitCode {
        if let Self::Error(diagnostic) | Self::Usage(diagnostic) = &self {
            diagnostics::show(diagnostic, None);
        }
        ExitCode::from(match self {
            Self::Reported | Self::Error(_) => 1,
            Self::Usage(_) => 2,
            Self::Interrupted => INTERRUPTED,
        })
    }
}

impl From<Diagnostic> for Failure {
    fn from(diagnostic: Diagnostic) -> Self {
        Self::Error(diagnostic.into())
    }
}

/// The outcome of writing to standard output. A reader that has had enough, like `head`, is no failure.
pub fn printed(written: io::Result<()>) -> Fallible {
    match written {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(Diagnostic::error(format!("cannot write the output: {error}")).into())
        }
        _ => Ok(()),
    }
}

/// Goes on past an item that fails.
pub fn for_each<T>(items: &[T], work: impl Fn(&T) -> Fallible) -> Fallible {
    let failures = items.iter().filter_map(|item| work(item).err()).map(Failure::report).count();
    if failures == 0 { Ok(()) } else { Err(Failure::Reported) }
}
