use std::path::{Path, PathBuf};

use quisim_core::Model;
use quisim_core::graph::Attributes;
use serde_json::{Value, json};

use crate::access::Access;
use crate::diagnostics;
use crate::failure::{Failure, Fallible, printed};
use crate::json::Format;
use crate::model_file::ModelFile;

/// Print the errors and warnings of models without running them
#[derive(clap::Args)]
pub struct Arguments {
    /// The .qml files
    #[arg(required = true, value_name = "MODEL")]
    models: Vec<PathBuf>,
    /// With json, also print what was found, and the files that each model reads
    #[arg(long, value_enum, default_value_t = Format::Text)]
    format: Format,

    #[command(flatten)]
    access: Access,
}

pub fn execute(arguments: &Arguments) -> Fallible {
    let verdicts: Vec<Value> = arguments.models.iter().map(|path| check(path, &arguments.access)).collect();
    if matches!(arguments.format, Format::Json) {
        printed(crate::json::print(&json!({ "models": verdicts })))?;
    }
    if verdicts.iter().all(|verdict| verdict["status"] == "ok") { Ok(()) } else { Err(Failure::Reported) }
}

/// Shows the errors and warnings, and gives them as JSON.
fn check(path: &Path, access: &Access) -> Value {
    let (errors, warnings, files) = match ModelFile::read(path) {
        Ok(source) => {
            let model = source.load(access).ok();
            model.iter().for_each(|model| drop(crate::studio::plans(&source, model)));
            (source.errors_as_json(), source.warnings_as_json(), model.as_ref().map(files).unwrap_or_default())
        }
        Err(error) => {
            diagnostics::show(&error, None);
            (vec![diagnostics::json(&error, "")], Vec::new(), Vec::new())
        }
    };
    let status = if errors.is_empty() { "ok" } else { "error" };
    json!({ "file": path.to_string_lossy(), "status": status, "errors": errors, "warnings": warnings, "files": files })
}

/// As the model names them, each once.
fn files(model: &Model) -> Vec<String> {
    let names = model.diagram().blocks.iter().map(|block| block.text("file").to_string());
    names.filter(|name| !name.is_empty()).collect::<std::collections::BTreeSet<_>>().into_iter().collect()
}
