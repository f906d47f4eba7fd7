//! `--report FILE.html`

use std::path::Path;

use quisim_core::{Diagnostic, Model, Options, Outcome, files};
use quisim_picture::Picture;

use crate::failure::{Failure, Fallible};
use crate::source::Source;

/// Finds the obstacles before a long run rather than after it.
pub fn prepare(path: &Path) -> Fallible {
    if !path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("html") || ending.eq_ignore_ascii_case("htm"))
    {
        let problem = Diagnostic::error(format!("--report writes a web page, which {} is not", path.display()));
        return Err(Failure::usage(problem.help("end the name with .html")));
    }
    match path.parent().filter(|folder| !folder.as_os_str().is_empty() && !folder.is_dir()) {
        Some(folder) => {
            Err(Diagnostic::error(format!("there is no folder {}", folder.display())).help("create it first").into())
        }
        None => Ok(()),
    }
}

pub fn save(path: &Path, source: &Source, model: &Model, options: &Options, outcome: &Outcome) -> Fallible {
    let title = source.path.file_name().unwrap_or_default().to_string_lossy();
    let page = quisim_picture::page(&title, model, &Picture::of(model.graph()), outcome, options.duration);
    Ok(files::replace(path, |file| file.write_all(page.as_bytes()))?)
}
