use super::table_file;
use crate::base::diagnostic::Diagnostic;
use crate::blocks::{BlockType, Check};
use crate::declaration::{Attribute, Declaration, Group, Kind, Look, Preset, Role};
use crate::engine::{Behaviour, Sim, Stage, facets};
use crate::graph::{Attributes, Block};
use crate::script::library::{Contents, Interpolation, LookupTable, Rules};

const CONTENTS: [&str; 3] = ["keys", "values", "columns"];

const LOOK: Look =
    Look { size: [140, 100], lines: "M1.5 2.5H14.5V13.5H1.5Z M1.5 6.2H14.5 M1.5 9.8H14.5 M6.2 2.5V13.5", dots: &[] };

pub(crate) static TYPE: BlockType = BlockType {
    declaration: Declaration {
        summary: "Values to look up, such as a shift plan or a measured curve.",
        help: "Code reads it by its id: TABLE(\"id\", key) by any key, and TS(\"id\") by the time. The keys are numbers \
               or texts. Once Steering has a unit, they may be times such as \"8:00\", \"Mon 08:00\" or \
               \"2026-04-03 12:00\", and may have an end, as in \"8:00-12:00\". With columns it has a value for each key and column.",
        keywords: &["lookup", "curve", "time series", "schedule", "profile", "data", "csv", "roster"],
        attributes: &[
            Attribute::text("keys", Kind::Keys, "", "What is looked up: numbers, times or texts, in any order."),
            Attribute::text("values", Kind::Numbers, "", "One for each key; with columns, row by row."),
            Attribute::text("columns", Kind::Keys, "", "The second keys, if it has any."),
            Attribute::text(
                "file",
                Kind::Text,
                "",
                "A spreadsheet to take all three from, relative to the model: keys in the first column, columns in \
                 the header row.",
            ),
            Attribute::new(
                "interpolation",
                Kind::OneOf(&["linear", "step", "exact"], "\"linear\", \"step\" or \"exact\""),
                Preset::Derived("by the keys"),
                "Between two keys: linear draws a straight line, step keeps the earlier value, exact is an error. \
                 Unless set, it is step for times of day, weekdays and times with an end, and else linear.",
            ),
            Attribute::new(
                "period",
                Kind::PositiveReal,
                Preset::Derived("by the keys"),
                "TS starts over after this time. Unless set, times of day repeat daily, weekdays weekly, and others never.",
            ),
            Attribute::text("sheet", Kind::Text, "", "The sheet of the file, if it has several."),
            Attribute::text(
                "keyColumn",
                Kind::Text,
                "",
                "The header or letter of the file's keys, if they do not come first.",
            ),
            Attribute::new(
                "decimal",
                Kind::OneOf(&["point", "comma"], "\"point\" or \"comma\""),
                Preset::Derived("by the file"),
                "The mark before the file's decimals, where 2.500 could mean two things.",
            ),
            Attribute::new(
                "dates",
                Kind::OneOf(&["dmy", "mdy"], "\"dmy\" or \"mdy\""),
                Preset::Derived("by the file"),
                "Whether the file's 3/4/2026 has the day or the month first.",
            ),
        ],
        ..Declaration::new("Table", Group::Value, Role::Table, LOOK)
    },
    check,
    build: |_| Box::new(Passive),
};

#[derive(Clone)]
struct Passive;

facets!(Passive);

impl Behaviour for Passive {
    fn stage(&self, _: &Sim, _: Stage) {}
}

fn check(check: &mut Check) {
    let (block, file) = (check.block, check.block.text("file"));
    let attribute = if file.is_empty() { "values" } else { "file" };
    let mut warnings = Vec::new();
    let contents = match CONTENTS.into_iter().find(|name| !block.list(name).is_empty()) {
        _ if file.is_empty() => Ok(written(block)),
        Some(name) => Err(Diagnostic::error(format!("it has both a file and {name}")).help("remove one of them")),
        None => {
            check.folder.locate(&file).and_then(|file| table_file::read(&file, block, check.calendar, &mut warnings))
        }
    };
    let interpolation = match &*block.text("interpolation") {
        "linear" => Some(Interpolation::Linear),
        "step" => Some(Interpolation::Step),
        "exact" => Some(Interpolation::Exact),
        _ => None,
    };
    let period = Some(block.number("period")).filter(|period| !period.is_nan());
    let rules = Rules { interpolation, period, calendar: check.calendar };
    let table = contents.and_then(|contents| LookupTable::new(contents, &rules).map_err(Diagnostic::error));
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
    Contents { keys: texts("keys"), columns: texts("columns"), values: block.numbers("values"), unreadable: Vec::new() }
}
