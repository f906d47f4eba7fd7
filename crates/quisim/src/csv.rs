//! The choice of `--csv-style`, and CSV on standard output.

use std::io::{self, IsTerminal};

use quisim_core::io::table::{CsvStyle, ResultTable};

use crate::terminal;

#[derive(Clone, Copy, clap::ValueEnum)]
enum Style {
    /// Commas between cells, and decimal points
    Comma,
    /// Semicolons between cells, and decimal commas
    Semicolon,
}

#[derive(clap::Args)]
pub struct CsvOptions {
    /// How to write CSV
    #[arg(long, value_enum, value_name = "STYLE", default_value_t = Style::Comma)]
    csv_style: Style,
}

impl CsvOptions {
    pub fn style(&self) -> CsvStyle {
        match self.csv_style {
            Style::Comma => CsvStyle::Comma,
            Style::Semicolon => CsvStyle::Semicolon,
        }
    }
}

/// Exactly as in a file, unless it goes to a terminal.
pub fn print(table: &ResultTable, style: CsvStyle) -> io::Result<()> {
    if io::stdout().is_terminal() {
        return terminal::print(&table.csv(style));
    }
    table.write_csv(io::stdout().lock(), style)
}
