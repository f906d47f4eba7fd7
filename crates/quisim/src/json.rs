//! The choice of `--format`, and JSON on standard output.

use std::io::{self, BufWriter, Write};

use serde::Serialize;

use crate::terminal::steers_terminal;

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    /// A table to read
    Text,
    /// Everything, at full precision
    Json,
}

/// An object with each value under its name.
pub fn named(names: impl IntoIterator<Item = String>, values: &[quisim_core::Datum]) -> serde_json::Value {
    names.into_iter().zip(values.iter().map(|value| serde_json::json!(quisim_core::results::Json(value)))).collect()
}

/// On one line.
pub fn print(value: &impl Serialize) -> io::Result<()> {
    let mut stdout = BufWriter::new(io::stdout().lock());
    value.serialize(&mut serde_json::Serializer::with_formatter(&mut stdout, Inert))?;
    writeln!(stdout)?;
    stdout.flush()
}

/// Also escapes the control characters that JSON would allow.
struct Inert;

impl serde_json::ser::Formatter for Inert {
    fn write_string_fragment<W: ?Sized + Write>(&mut self, writer: &mut W, fragment: &str) -> io::Result<()> {
        fragment.chars().try_for_each(|letter| {
            if steers_terminal(letter) {
                write!(writer, "\\u{:04x}", u32::from(letter))
            } else {
                writer.write_all(letter.encode_utf8(&mut [0; 4]).as_bytes())
            }
        })
    }
}
