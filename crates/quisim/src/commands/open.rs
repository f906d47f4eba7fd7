//! `quisim [MODEL]`

use std::path::PathBuf;

use quisim_core::base::diagnostic::Diagnostic;
#[cfg(feature = "editor")]
use quisim_editor::open;

use crate::access::Access;
use crate::failure::Fallible;

pub fn execute(model: Option<PathBuf>, access: Access, max_memory: u32) -> Fallible {
    if let Some(path) = model.as_ref().filter(|path| !path.exists()) {
        let error = Diagnostic::error(format!("there is no file or command `{}`", path.display()));
        return Err(error.help("`quisim --help` lists the commands").into());
    }
    #[cfg(all(windows, feature = "editor"))]
    crate::windows_console::close_if_own();
    let worker_arguments = vec!["worker".to_owned(), format!("--max-memory={max_memory}")];
    open(model, access.allow_read, worker_arguments).map_err(|sentence| Diagnostic::error(sentence).into())
}

#[cfg(not(feature = "editor"))]
fn open(_: Option<PathBuf>, _: Vec<PathBuf>, _: Vec<String>) -> Result<(), String> {
    Err("this build of Quisim has no editor, so no window; `quisim run MODEL` runs a model without one".into())
}
