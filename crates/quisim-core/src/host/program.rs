//! This program, as its own child process.

use std::path::PathBuf;
use std::{env, io};

/// What a child says first, so that its parent can tell whether they understand each other.
pub const GREETING: &str = concat!("quisim ", env!("CARGO_PKG_VERSION"));
/// What the parent makes of any other first words.
pub const OTHER_VERSION: &str = "the program has been replaced by another version since it was started; start it again";

/// What to start for a second process. On Linux that is the running program even after its file has been replaced.
pub fn path() -> io::Result<PathBuf> {
    let path = env::current_exe()?;
    Ok(if cfg!(target_os = "linux") && !path.exists() { "/proc/self/exe".into() } else { path })
}
