//! Tables for the terminal.

use unicode_width::UnicodeWidthStr;

use crate::terminal::printable;

#[derive(Clone, Copy)]
pub enum Align {
    Left,
    Right,
}

/// A line for the titles and one for each row. A column with only empty cells is left out.
pub fn lay_out<const N: usize>(columns: [(&str, Align); N], rows: &[[String; N]]) -> String {
    lay_out_any(&columns, rows)
}

/// Each row has a cell for each column.
pub fn lay_out_any(columns: &[(&str, Align)], rows: &[impl AsRef<[String]>]) -> String {
    let titles = columns.iter().map(|(title, _)| printable(title)).collect();
    let cells = rows.iter().map(|row| row.as_ref().iter().map(|cell| printable(cell)).collect());
    let lines: Vec<Vec<String>> = [titles].into_iter().chain(cells).collect();
    let shown = (0..columns.len()).filter(|&column| lines[1..].iter().any(|row| !row[column].is_empty()));
    let widths: Vec<(usize, usize)> =
        shown.map(|column| (column, lines.iter().map(|line| line[column].width()).max().unwrap_or(0))).collect();
    let write_line = |line: &Vec<String>| {
        let cells = widths.iter().map(|&(column, width)| {
            let (cell, padding) = (&line[column], " ".repeat(width - line[column].width()));
            match columns[column].1 {
                Align::Left => format!("{cell}{padding}"),
                Align::Right => format!("{padding}{cell}"),
            }
        });
        format!("{}\n", cells.collect::<Vec<_>>().join("  ").trim_end())
    };
    lines.iter().map(write_line).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn wide_letters_line_up_and_empty_columns_go() {
        let rows = [["窓口", "", "1"], ["a\nb", "", "22"]].map(|row| row.map(String::from));
        let table = lay_out([("Id", Align::Left), ("None", Align::Left), ("N", Align::Right)], &rows);
        assert_eq!(table, "Id     N\n窓口   1\na b   22\n");
    }
}
