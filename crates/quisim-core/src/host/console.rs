//! What the model's code has printed with `console.log` and its like.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::base::limits::PRINTED_LINES;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Level {
    Log,
    Warning,
    Error,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Line {
    pub block: usize,
    pub edition: u64,
    pub replication: u64,
    pub time: f64,
    pub level: Level,
    /// The text as the code gave it, control characters included.
    pub text: Arc<str>,
}

impl Line {
    /// Names the run that printed it, such as ", replication 2". Empty for the first run.
    pub fn run(&self) -> String {
        let numbers = [("edition", self.edition), ("replication", self.replication)].into_iter();
        numbers.filter(|(_, number)| *number > 0).map(|(name, number)| format!(", {name} {number}")).collect()
    }

    /// The line's text, after its level where that matters.
    pub fn message(&self) -> String {
        let level = match self.level {
            Level::Log => "",
            Level::Warning => "warning: ",
            Level::Error => "error: ",
        };
        format!("{level}{}", self.text)
    }
}

/// The first lines of an experiment.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Console {
    pub lines: Vec<Line>,
    /// How many came after the limit.
    pub left_out: u64,
}

impl Console {
    pub(crate) fn add(&mut self, line: Line) {
        if self.lines.len() < PRINTED_LINES {
            self.lines.push(line);
        } else {
            self.left_out += 1;
        }
    }

    /// Says what is missing, if anything is.
    pub fn shortfall(&self) -> Option<String> {
        (self.left_out > 0).then(|| format!("… and {} more, past the limit of {PRINTED_LINES} lines", self.left_out))
    }
}
