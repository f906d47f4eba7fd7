//! Tables as a workbook.

use std::collections::HashSet;
use std::io::{self, Write};
use std::ops::Range;
use std::panic::{self, AssertUnwindSafe};
use std::path::Path;

use rust_xlsxwriter::{Format, Workbook, Worksheet, XlsxError};

use super::{ResultTable, is_blank};
use crate::base::value::Datum;

/// The rows that fit below the header.
const ROWS_ON_A_SHEET: usize = (1 << 20) - 1;
/// Without a folder for scratch files, all cells are in memory at once.
const CELLS_IN_MEMORY: usize = 2_000_000;

/// Writes a sheet for each table. A table that is too long for one sheet continues on the next. Memory does not grow with
/// the rows, which wait in nameless files in the folder `scratch` until they are packed.
pub fn write_xlsx(out: impl Write + Send, tables: &[ResultTable], scratch: Option<&Path>) -> io::Result<()> {
    let cells =
        tables.iter().map(|table| table.len().saturating_mul(table.columns.len())).fold(0, usize::saturating_add);
    if scratch.is_none() && cells > CELLS_IN_MEMORY {
        return Err(io::Error::other("a workbook holds at most 2,000,000 cells here; save its tables as CSV"));
    }
    let write = || {
        let (mut workbook, mut taken) = (Workbook::new(), HashSet::new());
        if let Some(scratch) = scratch {
            workbook.set_tempdir(scratch).map_err(io::Error::other)?;
        }
        for table in tables {
            for start in (0..table.len().max(1)).step_by(ROWS_ON_A_SHEET) {
                let rows = start..table.len().min(start + ROWS_ON_A_SHEET);
                let sheet = match scratch {
                    Some(_) => workbook.add_worksheet_with_constant_memory().map_err(io::Error::other)?,
                    None => workbook.add_worksheet(),
                };
                let named = sheet.set_name(sheet_name(&table.name, &mut taken));
                named.and_then(|sheet| fill(sheet, table, rows)).map_err(|error| {
                    io::Error::other(format!("{} does not fit into a workbook ({error}); save it as CSV", table.name))
                })?;
            }
        }
        workbook.save_to_writer(out).map_err(io::Error::other)
    };
    // rust_xlsxwriter panics when one of its scratch files takes no more.
    panic::catch_unwind(AssertUnwindSafe(write)).unwrap_or_else(|_| {
        Err(io::Error::other("there is no room for the rows, which take about 200 bytes each until they are packed"))
    })
}

/// Sheets' names are short, lack most punctuation, and differ in more than letter case.
fn sheet_name(wanted: &str, taken: &mut HashSet<String>) -> String {
    let stem: String = wanted.chars().map(|c| if c.is_alphanumeric() || c == ' ' { c } else { '_' }).take(25).collect();
    let mut names = (1..).map(|number| if number == 1 { stem.clone() } else { format!("{stem} {number}") });
    let is_allowed = |name: &str| !name.trim().is_empty() && !name.eq_ignore_ascii_case("history");
    names.find(|name| is_allowed(name) && taken.insert(name.to_lowercase())).unwrap_or_default()
}

fn fill(sheet: &mut Worksheet, table: &ResultTable, rows: Range<usize>) -> Result<(), XlsxError> {
    let bold = Format::new().set_bold();
    sheet.set_freeze_panes(1, 0)?;
    for (column, title) in (0..).zip(&table.columns) {
        sheet.write_string_with_format(0, column, title, &bold)?;
        sheet.set_column_width(column, (title.chars().count() + 2).clamp(12, 40) as f64)?;
    }
    for (row, index) in (1..).zip(rows) {
        for (column, cell) in (0..).zip(table.row(index)) {
            match cell {
                _ if is_blank(&cell) => continue,
                Datum::Number(number) if number.is_finite() => sheet.write_number(row, column, number),
                Datum::Bool(truth) => sheet.write_boolean(row, column, truth),
                _ => sheet.write_string(row, column, cell.to_string()),
            }?;
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use calamine::{Data, Reader as _, Xlsx};

    use super::*;
    use crate::io::table::tests::mixed;

    fn xlsx(tables: &[ResultTable]) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        write_xlsx(&mut bytes, tables, Some(&std::env::temp_dir())).map(|()| bytes)
    }

    #[cfg(target_os = "linux")]
    #[test]
    fn rows_wait_on_the_disk_and_not_in_memory() {
        use std::fs;
        use std::sync::atomic::AtomicU64;
        use std::sync::atomic::Ordering::Relaxed;

        const ROWS: usize = 5_000;
        static BYTES_ON_DISK: AtomicU64 = AtomicU64::new(0);
        let scratch = tempfile::tempdir().unwrap();
        let folder = scratch.path().canonicalize().unwrap();
        let table = ResultTable::lazy("t", ["v"], ROWS, move |index| {
            if index + 1 == ROWS {
                let open = fs::read_dir("/proc/self/fd").unwrap().flatten().map(|entry| entry.path());
                let ours = open.filter(|link| fs::read_link(link).is_ok_and(|file| file.starts_with(&folder)));
                BYTES_ON_DISK.store(ours.map(|link| fs::metadata(link).unwrap().len()).sum(), Relaxed);
            }
            vec![(index as f64).into()]
        });
        write_xlsx(io::sink(), &[table], Some(scratch.path())).unwrap();
        assert!(BYTES_ON_DISK.load(Relaxed) > 30 * ROWS as u64);
        assert_eq!(fs::read_dir(&scratch).unwrap().count(), 0);
    }

    #[test]
    fn a_workbook_reads_back_with_the_same_cells() {
        let bytes = xlsx(&[mixed("wait"), mixed("Wait"), mixed("history"), mixed(&"a/b".repeat(20))]).unwrap();
        let mut workbook = Xlsx::new(io::Cursor::new(bytes)).unwrap();
        assert_eq!(workbook.sheet_names()[..3], ["wait", "Wait 2", "history 2"]);
        assert!(workbook.worksheet_formula("wait").unwrap().is_empty());
        let sheet = workbook.worksheet_range("wait").unwrap();
        assert_eq!(sheet[1], [Data::Float(-1.5), Data::String("=1+1".into()), Data::Bool(true)]);
        assert_eq!([&sheet[2][0], &sheet[3][0]], [&Data::Float(0.1 + 0.2), &Data::Float(1.25e-300)]);
        assert_eq!([&sheet[2][2], &sheet[3][2]], [&Data::Empty, &Data::String("Infinity".into())]);
    }
}
