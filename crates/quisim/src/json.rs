//! JSON as all commands print it: NaN and `undefined` are `null`, and the infinities are texts.

use std::io::{self, BufWriter, Write};

use quisim_core::Datum;
use serde::{Serialize, Serializer};

use crate::terminal::steers_terminal;

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    /// A table to read
    Text,
    /// Everything, at full precision
    Json,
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

pub struct Number(pub f64);

impl Serialize for Number {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.0 {
            number if number.is_infinite() => serializer.collect_str(&Datum::Number(number)),
            number if number.fract() == 0.0 && number.abs() < 1e15 => serializer.serialize_i64(number as i64),
            number => serializer.serialize_f64(number),
        }
    }
}

pub struct Value<'a>(pub &'a Datum);

impl Serialize for Value<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.0 {
            Datum::Undefined => serializer.serialize_none(),
            Datum::Bool(truth) => serializer.serialize_bool(*truth),
            Datum::Number(number) => Number(*number).serialize(serializer),
            Datum::Text(text) => serializer.serialize_str(text),
            Datum::List(items) => serializer.collect_seq(items.iter().map(Value)),
        }
    }
}

/// An array that is written as it is made, so that a long one takes no memory.
pub struct List<I>(pub I);

impl<I: Iterator<Item: Serialize> + Clone> Serialize for List<I> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.clone())
    }
}

/// Like [`List`], an object from pairs of key and value.
pub struct Object<I>(pub I);

impl<K: Serialize, V: Serialize, I: Iterator<Item = (K, V)> + Clone> Serialize for Object<I> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.clone())
    }
}
