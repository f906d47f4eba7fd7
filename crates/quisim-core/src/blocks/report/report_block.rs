//! The Report block.

use std::cell::{Cell, RefCell};

use super::archive::{self, Archive, Clearing};
use super::shared;
use crate::base::diagnostic::Diagnostic;
use crate::base::value::Value;
use crate::blocks::parts::Switch;
use crate::blocks::{BlockType, Check};
use crate::declaration::{Declaration, Group, Look, Role, Socket};
use crate::engine::{Behaviour, Listener, Parts, Phase, Recorder, RunRecord, Sim, Stage, facets};
use crate::math::stats::Log;
use crate::results::{MOST_RECORDS, Raw, ReportRow, Run, View};

const LOOK: Look = Look {
    size: [220, 130],
    lines: "M5.5 3.5H14.5 M5.5 8H14.5 M5.5 12.5H14.5",
    dots: &[[2.3, 3.5, 1.2], [2.3, 8.0, 1.2], [2.3, 12.5, 1.2]],
};

pub(crate) static TYPE: BlockType = BlockType {
    declaration: Declaration {
        summary: "Lists every value in a table, for export.",
        help: "Each value sent to an input becomes a row with its edition, replication, input and time. It holds only the \
               latest run, unless the clearing is switched off, as it is in one that the editor adds.",
        keywords: &["table", "log", "csv", "export", "protocol", "rows"],
        attributes: &[
            shared::INPUT_COUNT,
            shared::clears_replications(true).added_as("false"),
            shared::clears_editions(true).added_as("false"),
            shared::ACTIVE,
        ],
        sockets: &[shared::INPUTS, Socket::ACTIVE],
        ..Declaration::new("Report", Group::Report, Role::Observer, LOOK)
    },
    check: Check::nothing,
    build,
};

#[derive(Clone)]
struct Report {
    active: Switch,
    archive: Archive,
    /// Of the run under way.
    rows: RefCell<Log<ReportRow>>,
    is_in_run: Cell<bool>,
}

fn build(parts: &mut Parts) -> Box<dyn Behaviour> {
    Box::new(Report {
        active: Switch::new(parts),
        archive: Archive::new(parts, Clearing::of(parts.block)),
        rows: RefCell::default(),
        is_in_run: Cell::new(false),
    })
}

impl Report {
    #[cold]
    fn refuse(&self, sim: &Sim) {
        let error = Diagnostic::error(format!("{} is past the limit of {MOST_RECORDS} rows", sim.id(self.archive.me)));
        sim.fail(
            self.archive.me,
            error.help("run less, set clearBetweenReplications, or record only part of the runs through active"),
        );
    }
}

facets!(Report: Listener, Recorder);

impl Behaviour for Report {
    fn stage(&self, sim: &Sim, stage: Stage) {
        match stage {
            Stage::BeginEdition => self.archive.begin_edition(),
            Stage::Reset => {
                self.active.reset();
                self.rows.borrow_mut().clear();
                self.is_in_run.set(sim.phase() == Phase::Starting);
            }
            Stage::ReadStart | Stage::Conclude if self.is_past_limit() => self.refuse(sim),
            Stage::ReadStart => drop(self.active.read(sim)),
            // Whether the initial values count is not settled until `active` has been read.
            Stage::Schedule if !self.active.is_on() => self.rows.borrow_mut().clear(),
            _ => {}
        }
    }
}

impl Listener for Report {
    fn receive(&self, sim: &Sim, input: usize, value: Value) {
        if self.active.input.is(input) || value.is_missing() {
            return self.store(sim, input, value);
        }
        let row = ReportRow { input, time: sim.now(), value: sim.pool.datum(value) };
        match sim.phase() {
            Phase::Planning => {}
            phase if phase > Phase::Starting && !self.active.is_on() => {}
            Phase::Closed => {
                self.archive.amend(|run| run.rows.push(row));
                if self.is_past_limit() {
                    self.refuse(sim);
                }
            }
            _ if self.rows.borrow().len() == MOST_RECORDS => self.refuse(sim),
            _ => self.rows.borrow_mut().push(row),
        }
    }

    fn store(&self, _: &Sim, input: usize, value: Value) {
        if self.active.input.is(input) {
            self.active.set(value);
        }
    }
}

impl Recorder for Report {
    fn take_record(&self, sim: &Sim) -> RunRecord {
        self.is_in_run.set(false);
        Box::new(Run { rows: self.rows.take(), ..archive::empty_run(sim, Raw::Whole) })
    }

    fn merge(&self, _: &Sim, _: u64, record: RunRecord) {
        self.archive.merge(archive::unpack(record));
    }

    fn is_past_limit(&self) -> bool {
        self.archive.is_past_limit()
    }

    fn view(&self, sim: &Sim) -> View {
        let current = self
            .is_in_run
            .get()
            .then(|| Run { rows: self.rows.borrow().clone(), ..archive::empty_run(sim, Raw::Whole) });
        View::Report(self.archive.with(current))
    }
}
