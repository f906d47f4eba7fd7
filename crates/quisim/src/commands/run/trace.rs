//! `--trace FILE.csv`

use std::io;
use std::path::Path;

use quisim_core::declaration::Side;
use quisim_core::experiment::{Detail, Experiment, Happening, State, Watch};
use quisim_core::graph::Diagram;
use quisim_core::io::files;
use quisim_core::io::table::{BYTE_ORDER_MARK, CsvStyle, Row, write_csv};
use quisim_core::{Datum, Diagnostic};

use crate::files::Staging;

const COLUMNS: [&str; 6] = ["ed", "rep", "time", "entity", "from", "to"];

/// Runs the experiment, writing as it goes. The trace of a run that fails goes up to the failure.
pub fn run(path: &Path, style: CsvStyle, diagram: &Diagram, experiment: &mut Experiment, watch: &mut Watch) -> Staging {
    experiment.set_detail(Detail::Moves);
    let ids: Vec<Datum> = diagram.blocks.iter().map(|block| block.id.as_str().into()).collect();
    let mut overflow = None;
    let written = files::stage(path, |file| {
        let mut passed = diagram
            .blocks
            .iter()
            .filter(|block| [Side::Inlet, Side::Outlet].iter().any(|&side| !block.ports(side).is_empty()));
        if style == CsvStyle::Semicolon && passed.any(|block| !block.id.is_ascii()) {
            file.write_all(BYTE_ORDER_MARK)?;
        }
        let steps = std::iter::from_fn(|| {
            if matches!(experiment.state(), State::Finished | State::Failed) || watch(experiment).is_break() {
                return None;
            }
            experiment.step();
            rows(diagram, &ids, experiment).map_err(|error| overflow = Some(error)).ok()
        });
        write_csv(file, &COLUMNS, steps.flatten(), style)?;
        if overflow.is_some() { Err(io::ErrorKind::FileTooLarge.into()) } else { Ok(()) }
    });
    overflow.map_or(written, Err)
}

/// Those of the last step. A creation comes from nowhere, and an exit goes nowhere.
fn rows(diagram: &Diagram, ids: &[Datum], experiment: &Experiment) -> Result<Vec<Row>, Diagnostic> {
    let (progress, mut rows) = (experiment.progress(), Vec::new());
    for (time, happening) in experiment.take_journal() {
        let mut add = |entity: u64, ends: [Option<usize>; 2]| {
            let numbers = [progress.edition as f64, progress.replication as f64, time, entity as f64].map(Datum::from);
            let ends = ends.map(|block| block.map(|block| ids[block].clone()).unwrap_or_default());
            rows.push(numbers.into_iter().chain(ends).collect());
        };
        match happening {
            Happening::Created { entity, block } => add(entity.number, [None, Some(block)]),
            Happening::Left { entity, block } => add(entity.number, [Some(block), None]),
            Happening::Moved { entity, pipes } => {
                for pipe in pipes.iter().map(|&pipe| &diagram.links[pipe]) {
                    add(entity.number, [Some(pipe.from.block), Some(pipe.to.block)]);
                }
            }
            Happening::Overflow(_) => {
                let error =
                    Diagnostic::error(format!("at time {time}, one event has more moves than --trace can hold"));
                return Err(error.help("let fewer entities move at once, or run without --trace"));
            }
            _ => {}
        }
    }
    Ok(rows)
}
