//! `--out DIR`

use std::collections::HashMap;
use std::fs;
use std::path::Path;

use quisim_core::declaration::Group;
use quisim_core::graph::Graph;
use quisim_core::table::CsvStyle;
use quisim_core::{Diagnostic, Outcome, files};

use crate::failure::{Fallible, for_each};
use crate::source::Source;

/// Finds the obstacles before a long run rather than after it.
pub fn prepare(folder: &Path, source: &Source, graph: &Graph, has_overview: bool) -> Fallible {
    let mut ids = HashMap::new();
    let savers =
        graph.blocks.iter().filter(|block| block.declaration.group == Group::Report || block.is("BrentOptimize"));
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
    let cannot = |error| Diagnostic::error(format!("cannot create the folder {}: {error}", folder.display())).into();
    fs::create_dir_all(folder).map_err(cannot)
}

pub fn save(folder: &Path, outcome: &Outcome, style: CsvStyle) -> Fallible {
    let mut tables = outcome.tables();
    if let Some(mut overview) = outcome.overview_table() {
        // No id has a hyphen.
        if tables.iter().any(|table| table.name.eq_ignore_ascii_case(&overview.name)) {
            overview.name += "-of-model";
        }
        tables.push(overview);
    }
    for_each(&tables, |table| {
        let path = folder.join(format!("{}.csv", table.name));
        Ok(files::replace(&path, |file| table.write_csv(file, style))?)
    })
}
