//! Where a run's time has gone.

use std::io::{IsTerminal, Write};

use quisim_core::Model;
use quisim_runner::profiling::{Timing, profiled};

use crate::columns::Align::{Left, Right};
use crate::columns::lay_out;

const MOST_LISTED: usize = 10;

/// Unasked, it speaks only to a person, and only of slow code in a slow run.
pub fn tell_after<T>(model: &Model, is_asked: bool, run: impl FnOnce() -> T) -> T {
    if !is_asked && !std::io::stderr().is_terminal() {
        return run();
    }
    let (outcome, timing) = profiled(model, run);
    let text = if is_asked {
        table(model, &timing)
    } else {
        timing.remarks(model).iter().skip(1).map(|it| format!("{it}\n")).collect()
    };
    let _ = write!(anstream::stderr(), "{text}");
    outcome
}

fn table(model: &Model, timing: &Timing) -> String {
    let listed = timing.costs.iter().enumerate().filter(|(rank, cost)| *rank < MOST_LISTED || cost.obstacle.is_some());
    let rows = Vec::from_iter(listed.map(|(_, cost)| {
        let block = &model.diagram().blocks[cost.block];
        [block.id.clone(), format!("{:.1}%", 100.0 * cost.share), cost.obstacle.clone().unwrap_or_default()]
    }));
    let columns = [("Block", Left), ("Share", Right), ("On the slow JavaScript engine because of", Left)];
    let table = if rows.is_empty() { String::new() } else { lay_out(columns, &rows) };
    format!("{table}The run took {:.3} s.\n\n", timing.elapsed.as_secs_f64())
}
