use std::path::Path;

use crate::blocks::{BlockType, Check};
use crate::data::{self, Column, Options, Sheet, Width};
use crate::declaration::{Attribute, Declaration, Group, Kind};
use crate::diagnostic::Diagnostic;
use crate::engine::Behaviour;
use crate::graph::{Attributes, Block};
use crate::library::{Interpolation, Table};

const CONTENTS: [&str; 3] = ["keys", "values", "columns"];

pub(crate) static TYPE: BlockType = BlockType {
    declaration: Declaration {
        summary: "Values to look up, such as a shift plan or a measured curve.",
        help: "Code reads it by its id: TABLE(\"id\", key) by any key, and TS(\"id\") by the time. The keys are rising \
               numbers, or texts. With columns it has a value for each key and column.",
        keywords: &["lookup", "curve", "time series", "schedule", "profile", "data", "csv"],
        attributes: &[
            Attribute::text("keys", Kind::Keys, "", "What is looked up: rising numbers, or texts."),
            Attribute::text("values", Kind::Numbers, "", "One for each key; with columns, row by row."),
            Attribute::text("columns", Kind::Keys, "", "The second keys, if it has any."),
            Attribute::text(
                "file",
                Kind::Text,
                "",
                "A spreadsheet to take all three from, relative to the model: keys in the first column, columns in \
                 the header row.",
            ),
            Attribute::text(
                "interpolation",
                Kind::OneOf(&["linear", "step", "exact"], "\"linear\", \"step\" or \"exact\""),
                "linear",
                "Between two keys: linear draws a straight line, step keeps the earlier value, exact is an error.",
            ),
            Attribute::number("period", Kind::PositiveReal, f64::INFINITY, "TS starts over after this time."),
        ],
        ..Declaration::new("Table", Group::Value)
    },
    check,
    build: |_| Box::new(Passive),
};

#[derive(Clone)]
struct Passive;

impl Behaviour for Passive {}

/// Keys, columns and values.
type Contents = (Vec<String>, Vec<String>, Vec<f64>);

fn check(check: &mut Check) {
    let (block, file) = (check.block, check.block.text("file"));
    let attribute = if file.is_empty() { "values" } else { "file" };
    let mut warnings = Vec::new();
    let contents = match CONTENTS.into_iter().find(|name| !block.list(name).is_empty()) {
        _ if file.is_empty() => Ok(written(block)),
        Some(name) => Err(Diagnostic::error(format!("it has both a file and {name}")).help("remove one of them")),
        None => check.folder.locate(&file).and_then(|path| read(&path, &mut warnings)),
    };
    let interpolation = match &*block.text("interpolation") {
        "step" => Interpolation::Step,
        "exact" => Interpolation::Exact,
        _ => Interpolation::Linear,
    };
    let table = contents.and_then(|(keys, columns, values)| {
        Table::new(keys, columns, values, interpolation, block.number("period")).map_err(Diagnostic::error)
    });
    match table {
        Ok(table) => check.keep(table),
        Err(mut error) => {
            error.message = format!("the Table {} cannot be used: {}", block.id, error.message);
            check.report(attribute, error);
        }
    }
    warnings.into_iter().for_each(|warning| check.report(attribute, warning));
}

fn written(block: &Block) -> Contents {
    let texts = |name| block.list(name).iter().map(ToString::to_string).collect();
    (texts("keys"), texts("columns"), block.numbers("values"))
}

fn read(path: &Path, warnings: &mut Vec<Diagnostic>) -> Result<Contents, Diagnostic> {
    let options = Options { width: Width::SeveralColumns, ..Options::default() };
    let sheet = Sheet::read(path, &options).map_err(|message| message.diagnostic)?;
    warnings.extend(sheet.warnings.iter().map(|message| message.diagnostic.clone()));
    let [keys, columns @ ..] = &sheet.columns[..] else { return Ok(Contents::default()) };
    if columns.is_empty() {
        let error = Diagnostic::error(format!("{} has only one column", path.display()));
        return Err(error.help("put the keys in the first column, and the values beside them"));
    }
    let rows: Vec<usize> = (0..sheet.rows()).collect();
    let read = |column: &Column| column.numbers(&rows).map_err(|message| message.diagnostic);
    let keys: Vec<String> = match keys.kind() {
        data::Kind::Numbers => read(keys)?.iter().map(f64::to_string).collect(),
        _ => rows.iter().map(|&row| keys.text(row).into_owned()).collect(),
    };
    let numbers = columns.iter().map(read).collect::<Result<Vec<_>, _>>()?;
    let values = (0..keys.len()).flat_map(|row| numbers.iter().map(move |column| column[row])).collect();
    let names =
        columns.iter().filter(|column| column.has_header || columns.len() > 1).map(|column| column.name.clone());
    Ok((keys, names.collect(), values))
}
