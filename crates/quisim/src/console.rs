//! Writes what the model's code prints to standard error.

use std::io::{Write, stderr};

use quisim_core::base::value::rounded;
use quisim_core::experiment::Experiment;
use quisim_core::graph::Diagram;

use crate::terminal::printable;

pub struct Printer<'a> {
    diagram: &'a Diagram,
    written: usize,
}

impl<'a> Printer<'a> {
    pub fn new(diagram: &'a Diagram) -> Self {
        Self { diagram, written: 0 }
    }

    pub fn is_behind(&self, experiment: &Experiment) -> bool {
        self.written < experiment.console().lines.len()
    }

    pub fn catch_up(&mut self, experiment: &Experiment) {
        let console = experiment.console();
        for line in &console.lines[self.written..] {
            let id = &self.diagram.blocks[line.block].id;
            write(&format!("[{id} at {}{}] {}", rounded(line.time), line.run(), line.message()));
        }
        self.written = console.lines.len();
    }

    pub fn finish(mut self, experiment: &Experiment) {
        self.catch_up(experiment);
        experiment.console().shortfall().iter().for_each(|note| write(note));
    }
}

fn write(line: &str) {
    // With standard error gone there is nobody left to tell.
    let _ = writeln!(stderr(), "{}", printable(line));
}
