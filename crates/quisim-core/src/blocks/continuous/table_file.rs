//! A Table's cells, from a data file.

use crate::base::diagnostic::Diagnostic;
use crate::base::setting::Setting;
use crate::graph::{Attributes, Block};
use crate::io::data::DATA_MEGABYTES;
use crate::io::data::{self, Column, Dates, Decimal, Kind, Options, Sheet, Unit, Width};
use crate::io::folder::Located;
use crate::script::library::{Calendar, Contents};

fn spelled(diagnostic: Diagnostic) -> Diagnostic {
    diagnostic.spelled(|setting| match setting {
        Setting::Sheet => Some("sheet: \"its name\""),
        Setting::Decimal => Some("decimal: \"point\" or \"comma\""),
        Setting::Dates => Some("dates: \"dmy\" or \"mdy\""),
        Setting::Column | Setting::Times | Setting::WithinDay => Some("keyColumn"),
        _ => None,
    })
}

pub(super) fn read(
    file: &Located,
    block: &Block,
    calendar: Option<Calendar>,
    warnings: &mut Vec<Diagnostic>,
) -> Result<Contents, Diagnostic> {
    let given = |name| Some(block.text(name).to_string()).filter(|text| !text.is_empty());
    let options = Options {
        sheet: given("sheet"),
        decimal: given("decimal").map(|mark| if mark == "comma" { Decimal::Comma } else { Decimal::Point }),
        dates: given("dates").map(|order| if order == "mdy" { Dates::MonthFirst } else { Dates::DayFirst }),
        width: Width::SeveralColumns,
    };
    let source = file.path.display().to_string();
    let sheet = Sheet::of_bytes(&file.read(DATA_MEGABYTES)?, &source, &options).map_err(spelled)?;
    warnings.extend(sheet.warnings.iter().cloned().map(spelled));
    if sheet.columns.len() < 2 {
        let error = Diagnostic::error(format!("{source} has only one column"));
        return Err(error.help("put the keys in the first column, and the values beside them"));
    }
    let first_key = match given("keyColumn") {
        Some(name) => sheet.column(Some(&name)).map_err(spelled)?,
        None => usual_key(&sheet, warnings),
    };
    let has_steps = !["linear", "exact"].contains(&&*block.text("interpolation"));
    let key = KeyColumns::new(&sheet, first_key, calendar, has_steps);
    let column = &sheet.columns[key.start];
    if calendar.is_some() && options.decimal.is_none() && column.may_be_dotted_clocks() {
        let fault = column.fault(column.filled()[0], "may be a time of day or a number");
        return Err(fault.help("write times of day with a colon, such as 8:00; for numbers, use decimal: \"point\""));
    }
    contents(&sheet, &key, calendar, options.decimal, warnings).map_err(spelled)
}

/// The first column, unless it is the only one that can hold values, and the file shows that the times are the keys.
fn usual_key(sheet: &Sheet, warnings: &mut Vec<Diagnostic>) -> usize {
    let [first, second] = &sheet.columns[..] else { return 0 };
    if first.kind() != Kind::Numbers || !matches!(second.kind(), Kind::Clock | Kind::Timestamps) || first.counts_rows()
    {
        return 0;
    }
    let repeats = first.distinct(sheet.rows() - 1).is_some();
    if !repeats && !second.is_named_moment() && !second.holds_days() {
        return 0;
    }
    let warning = Diagnostic::warning(format!("the keys are taken from the {}, not from the first", second.title()));
    warnings.push(warning.help("name the column of the keys with keyColumn"));
    1
}

/// The indices of the columns that make up the keys.
struct KeyColumns {
    start: usize,
    /// Its times end those of `start`.
    end: Option<usize>,
    /// Both of these, and their dates.
    all: Vec<usize>,
}

impl KeyColumns {
    fn new(sheet: &Sheet, first: usize, calendar: Option<Calendar>, has_steps: bool) -> Self {
        if calendar.is_none() || sheet.columns.len() <= 2 {
            return Self { start: first, end: None, all: vec![first] };
        }
        let start = sheet.clock_after(first).unwrap_or(first);
        let end = sheet.ends_of(start).filter(|_| has_steps);
        let with_dates = |at: usize| sheet.columns[at].date_columns().iter().copied().chain([at]);
        Self { start, end, all: [start].into_iter().chain(end).flat_map(with_dates).collect() }
    }

    fn read(&self, sheet: &Sheet, rows: &[usize], calendar: Option<Calendar>) -> Result<Vec<String>, Diagnostic> {
        let starts = keys(sheet, self.start, rows, calendar)?;
        let Some(end) = self.end else { return Ok(starts) };
        let ends = sheet.time_texts(end, rows)?;
        Ok(starts.iter().zip(ends).map(|(start, end)| format!("{start} to {end}")).collect())
    }
}

fn contents(
    sheet: &Sheet,
    key: &KeyColumns,
    calendar: Option<Calendar>,
    decimal: Option<Decimal>,
    warnings: &mut Vec<Diagnostic>,
) -> Result<Contents, Diagnostic> {
    let others = || sheet.columns.iter().enumerate().filter(|(at, _)| !key.all.contains(at)).map(|it| it.1);
    // Notes beside the values are no column that a lookup has to choose among.
    let has_headers = others().any(|column| column.has_header);
    let is_meant = |column: &&Column| {
        matches!(column.kind(), Kind::Numbers | Kind::Durations)
            && (column.has_header || !has_headers || column.filled().len() == sheet.rows())
    };
    let (mut columns, notes): (Vec<&Column>, Vec<&Column>) = others().partition(is_meant);
    if columns.iter().any(|column| column.kind() == Kind::Numbers) && calendar.is_none() {
        columns.retain(|column| column.kind() == Kind::Numbers);
    }
    let read: Vec<_> = columns.iter().map(|column| values(column, sheet.rows(), calendar)).collect();
    if read.iter().all(Result::is_err) {
        let fault = read.into_iter().find_map(Result::err);
        let fault = fault.or_else(|| Some(no_values(notes.first()?, sheet.rows(), calendar)));
        let lacking = Diagnostic::error("its file has only dates and times").help("add a column of values beside them");
        return Err(fault.unwrap_or(lacking));
    }
    let durations = columns.iter().filter(|column| column.kind() == Kind::Durations);
    warnings.extend(durations.filter_map(|column| column.hours_first_warning(&column.filled())));
    let value = |row: usize| read.iter().map(move |values| values.as_ref().map_or(f64::NAN, |values| values[row]));
    let rows: Vec<usize> = (0..sheet.rows()).filter(|&row| value(row).any(|it| !it.is_nan())).collect();
    let names = names(&columns, decimal);
    let faults =
        names.iter().zip(&read).filter_map(|(name, values)| Some((name.clone(), values.as_ref().err()?.clone())));
    let left_out = others().filter(|other| !columns.iter().any(|column| std::ptr::eq(*column, *other)));
    let unreadable =
        left_out.map(|column| (column.name.clone(), no_values(column, sheet.rows(), calendar))).chain(faults);
    Ok(Contents {
        keys: key.read(sheet, &rows, calendar)?,
        values: rows.iter().flat_map(|&row| value(row)).collect(),
        unreadable: unreadable.map(|(name, fault)| (name, in_one_line(spelled(fault)))).collect(),
        columns: if columns.len() > 1 || columns[0].has_header { names } else { Vec::new() },
    })
}

fn in_one_line(fault: Diagnostic) -> String {
    [Some(fault.message), fault.help].into_iter().flatten().collect::<Vec<_>>().join("; ")
}

fn keys(sheet: &Sheet, key: usize, rows: &[usize], calendar: Option<Calendar>) -> Result<Vec<String>, Diagnostic> {
    let column = &sheet.columns[key];
    if let Some(&row) = rows.iter().find(|&&row| column.text(row).is_empty()) {
        return Err(column
            .fault(row, "is empty")
            .help("give the row a key, or name the column of the keys with keyColumn"));
    }
    let texts = || rows.iter().map(|&row| column.text(row).into_owned()).collect();
    match column.kind() {
        // One mistyped number must not turn all keys into texts.
        Kind::Numbers => {
            let numbers = column.numbers(rows)?;
            let dates = calendar.and_then(|calendar| calendar.serial_dates(&numbers));
            Ok(dates.unwrap_or_else(|| numbers.iter().map(f64::to_string).collect()))
        }
        _ if column.holds_times() && calendar.is_some() => sheet.time_texts(key, rows),
        _ => Ok(texts()),
    }
}

/// Numbers lose the file's way of writing them.
fn names(columns: &[&Column], decimal: Option<Decimal>) -> Vec<String> {
    let names: Vec<&str> = columns.iter().map(|column| column.name.as_str()).collect();
    match data::numbers(&names, decimal) {
        Ok(numbers) => numbers.iter().map(f64::to_string).collect(),
        Err(_) => names.into_iter().map(String::from).collect(),
    }
}

/// One for each row, and NaN for an empty cell. Durations are in model time.
fn values(column: &Column, rows: usize, calendar: Option<Calendar>) -> Result<Vec<f64>, Diagnostic> {
    let filled = column.filled();
    let refuse = |complaint, help: &str| Err(column.fault(filled.first().copied().unwrap_or(0), complaint).help(help));
    let (mut numbers, unit) = match (column.kind(), calendar) {
        (Kind::Text | Kind::Numbers, _) => (column.numbers(&filled)?, column.time_unit(&filled)),
        (Kind::Durations, Some(_)) => (column.durations(&filled)?, Some(Unit::Second)),
        (Kind::Durations, None) => {
            return refuse("is a duration", "say in Steering what model time counts, such as unit: \"minute\"");
        }
        (Kind::Clock | Kind::Timestamps, _) => {
            let help = "for durations, put \"duration (h:mm)\" or \"duration (mm:ss)\" into the header; \
                        if these are the keys, name their column with keyColumn";
            return refuse("may be a point in time", help);
        }
    };
    if let Some((unit, calendar)) = unit.zip(calendar) {
        unit.convert(&mut numbers, calendar.unit);
    }
    let mut values = vec![f64::NAN; rows];
    filled.iter().zip(numbers).for_each(|(&row, number)| values[row] = number);
    Ok(values)
}

/// Why a column has been left out.
fn no_values(column: &Column, rows: usize, calendar: Option<Calendar>) -> Diagnostic {
    values(column, rows, calendar).err().unwrap_or_else(|| {
        let error = Diagnostic::error(format!("the column {} lacks a header, or values", column.name));
        error.help("give it both")
    })
}
