//! The files that a run or a study writes: what stands in their way, `--out DIR`, and saving all of them or none.

use std::collections::{HashMap, HashSet};
use std::fs;
use std::path::{Path, PathBuf};

use quisim_core::blocks::{self, types};
use quisim_core::graph::{Attributes as _, Diagram};
use quisim_core::io::files;
use quisim_core::io::files::Staged;
use quisim_core::io::table::CsvStyle;
use quisim_core::{Diagnostic, Outcome};

use crate::diagnostics;
use crate::failure::{Failure, Fallible};
use crate::model_file::ModelFile;

/// A file's contents that wait for [`save`], or why they could not be written.
pub type Staging = Result<Staged, Diagnostic>;

/// Finds out before the run that a file cannot be written, or would replace one of another kind.
pub fn prepare_file(path: &Path, purpose: &str, endings: &[&str]) -> Fallible {
    if !path.extension().is_some_and(|ending| endings.iter().any(|other| ending.eq_ignore_ascii_case(other))) {
        let problem = Diagnostic::error(format!("{purpose}, which {} is not", path.display()));
        return Err(Failure::usage(problem.help(format!("end the name with .{}", endings[0]))));
    }
    match path.parent().filter(|folder| !folder.as_os_str().is_empty() && !folder.is_dir()) {
        Some(folder) => {
            Err(Diagnostic::error(format!("there is no folder {}", folder.display())).help("create it first").into())
        }
        None => Ok(files::check_writable(path)?),
    }
}

/// Refuses to write over a file that the model reads.
pub fn spare_data(source: &ModelFile, diagram: &Diagram, written: impl IntoIterator<Item = PathBuf>) -> Fallible {
    let written = written.into_iter().flat_map(|path| [partial_name(&path), path]);
    let written: HashSet<PathBuf> = written.filter_map(|path| path.canonicalize().ok()).collect();
    for block in diagram.blocks.iter().filter(|block| block.is(types::TABLE)) {
        let file = block.text("file");
        if source.folder().join(&*file).canonicalize().is_ok_and(|path| written.contains(&path)) {
            let error =
                Diagnostic::error(format!("the results would replace {file}, which the Table {} reads", block.id));
            return Err(source.fail(&[error.at(block.span_of("file")).help("write them somewhere else")]));
        }
    }
    Ok(())
}

pub fn prepare_folder(folder: &Path, source: &ModelFile, diagram: &Diagram, has_overview: bool) -> Fallible {
    let mut ids = HashMap::new();
    let savers = diagram.blocks.iter().filter(|block| blocks::has_view(block));
    for block in savers {
        if let Some(twin) = ids.insert(block.id.to_lowercase(), &block.id) {
            let error = Diagnostic::error(format!("the ids {twin} and {} differ only in letter case", block.id));
            let help = "rename one: on many disks their CSV files would be one and the same";
            return Err(source.fail(&[error.at(block.span_of("id")).help(help)]));
        }
    }
    if ids.is_empty() && !has_overview {
        let warning = Diagnostic::warning("--out has nothing to write, as the model has no report block");
        source.show(&[warning.help("wire a measure to a Report, Statistics, Chart or Histogram")]);
    }
    let names = ids.values().map(|id| id.as_str()).chain(has_overview.then_some("overview"));
    let paths: Vec<PathBuf> = names.map(|name| csv_file(folder, name)).collect();
    prepare_tables(folder, &paths, source, diagram)
}

/// Creates the folder, and finds out before the run that a table in it cannot be written.
pub fn prepare_tables(folder: &Path, paths: &[PathBuf], source: &ModelFile, diagram: &Diagram) -> Fallible {
    spare_data(source, diagram, paths.to_vec())?;
    fs::create_dir_all(folder)
        .map_err(|error| Diagnostic::error(format!("cannot create the folder {}: {error}", folder.display())))?;
    Ok(paths.iter().try_for_each(|path| files::check_writable(path))?)
}

pub fn stage_tables(folder: &Path, outcome: &Outcome, style: CsvStyle) -> impl Iterator<Item = Staging> {
    let mut tables = outcome.tables();
    if let Some(mut overview) = outcome.overview_table() {
        // No id has a hyphen.
        if tables.iter().any(|table| table.name.eq_ignore_ascii_case(&overview.name)) {
            overview.name += "-of-model";
        }
        tables.push(overview);
    }
    tables
        .into_iter()
        .map(move |table| files::stage(&csv_file(folder, &table.name), |file| table.write_csv(file, style)))
}

/// Saves all of a run's files, or none. Half a run must not replace a whole one, so its files get other names.
pub fn save(staged: impl Iterator<Item = Staging>, is_partial: bool) -> Fallible {
    let unsaved =
        |error: Diagnostic| error.help("no file of this run is saved; check the disk's space and your rights");
    let mut staged: Vec<Staged> = staged.collect::<Result<_, _>>().map_err(unsaved)?;
    if is_partial {
        staged.iter_mut().for_each(|file| file.path = partial_name(&file.path));
    }
    let example = staged.first().filter(|_| is_partial).map(|file| file.path.clone());
    files::commit(staged)?;
    if let Some(example) = example {
        let note = format!("the partial results are saved under other names, such as {}", example.display());
        diagnostics::show(&Diagnostic::warning(note), None);
    }
    Ok(())
}

/// A block that has a file holds no others, so no id begins with its own and a dot.
fn partial_name(path: &Path) -> PathBuf {
    path.with_extension("partial").with_added_extension(path.extension().unwrap_or_default())
}

pub fn csv_file(folder: &Path, name: &str) -> PathBuf {
    folder.join(format!("{name}.csv"))
}
