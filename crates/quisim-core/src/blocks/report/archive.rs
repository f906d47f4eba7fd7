//! The runs that a report block has merged.

use std::cell::{Cell, Ref, RefCell};
use std::sync::Arc;

use crate::base::diagnostic::Diagnostic;
use crate::declaration::Side;
use crate::engine::{BlockId, Parts, Recorder, RunRecord, Sim};
use crate::graph::{Attributes, Block};
use crate::math::stats::Log;
use crate::results::{MOST_RECORDS, Raw, Recording, Run};

/// When a block drops its earlier runs. An edition's first replication obeys only `editions`.
#[derive(Clone, Copy)]
pub(super) struct Clearing {
    pub replications: bool,
    pub editions: bool,
}

impl Clearing {
    pub const EACH_EDITION: Self = Self { replications: false, editions: true };

    pub fn of(block: &Block) -> Self {
        Self { replications: block.flag("clearBetweenReplications"), editions: block.flag("clearBetweenEditions") }
    }

    fn precedes(self, run: &Run) -> bool {
        if run.replication == 0 { self.editions } else { self.replications }
    }
}

#[derive(Clone)]
pub(super) struct Archive {
    pub me: BlockId,
    clearing: Clearing,
    recording: RefCell<Recording>,
    /// The records in `recording`, and the limit on them.
    kept: Cell<usize>,
    most: usize,
    /// What is left of the block's share of the budget. It spans all editions, as each holds on to its own records.
    spare_room: Cell<usize>,
}

pub(super) fn empty_run(sim: &Sim, raw: Raw) -> Run {
    Run {
        edition: sim.edition(),
        replication: sim.replication(),
        duration: sim.plan.get().duration,
        end: sim.now(),
        cut: sim.plan.get().cut,
        raw,
        series: Vec::new(),
        rows: Log::default(),
    }
}

/// Unpacks what the same block's [`Recorder::take_record`] has packed.
pub(super) fn unpack<T: 'static>(record: RunRecord) -> T {
    *record.downcast().expect("a block merges its own records")
}

impl Archive {
    pub fn new(parts: &Parts, clearing: Clearing) -> Self {
        let ports = parts.block.ports(Side::Input);
        let names =
            ports[..ports.len() - 1].iter().map(|port| parts.graph.input_name(port).unwrap_or_else(|| port.label()));
        Self::named(parts, clearing, names.collect())
    }

    pub fn named(parts: &Parts, clearing: Clearing, inputs: Arc<[String]>) -> Self {
        let recording = RefCell::new(Recording { inputs, ..Recording::default() });
        let spare_room = Cell::new(parts.options.budget.spare);
        Self { me: parts.me, clearing, recording, kept: Cell::new(0), most: MOST_RECORDS, spare_room }
    }

    pub fn limited_to(self, most: usize) -> Self {
        Self { most, ..self }
    }

    pub fn begin_edition(&self) {
        if self.clearing.editions {
            self.clear();
        }
    }

    fn clear(&self) {
        self.recording.borrow_mut().runs.clear();
        self.kept.set(0);
    }

    pub fn is_past_limit(&self) -> bool {
        self.kept.get() > self.most
    }

    pub fn merge(&self, mut run: Run) {
        if self.clearing.precedes(&run) {
            self.clear();
        }
        self.kept.set(self.kept.get() + run.records());
        if self.is_past_limit() && run.raw != Raw::None {
            run.drop_records(Raw::Cut);
        }
        self.recording.borrow_mut().runs.push(Arc::new(run));
    }

    /// Leaves a run its records, which no result needs, only if they are whole and the budget has room for them.
    pub fn spare(&self, sim: &Sim, run: &mut Run) {
        match self.spare_room.get().checked_sub(run.records()) {
            Some(room) if sim.options.keep_raw && run.raw == Raw::Whole => self.spare_room.set(room),
            _ => run.drop_records(Raw::None),
        }
    }

    /// Adds one record to the last run, for a value that is sent at an edition's end.
    pub fn amend(&self, add: impl FnOnce(&mut Run)) {
        if let Some(run) = self.recording.borrow_mut().runs.last_mut().filter(|run| run.raw == Raw::Whole) {
            self.kept.set(self.kept.get() + 1);
            let run = Arc::make_mut(run);
            if self.is_past_limit() { run.raw = Raw::Cut } else { add(run) }
        }
    }

    pub fn merged(&self) -> Ref<'_, Recording> {
        self.recording.borrow()
    }

    pub fn with(&self, current: Option<Run>) -> Recording {
        let merged = self.merged();
        let starts_afresh = current.as_ref().is_some_and(|run| self.clearing.precedes(run));
        let runs = if starts_afresh { Log::default() } else { merged.runs.clone() };
        Recording { inputs: merged.inputs.clone(), runs, current: current.map(Arc::new) }
    }

    pub fn warn(&self, sim: &Sim, what: &str, help: &str) {
        let block = &sim.graph.blocks[self.me.index()];
        sim.warn(Diagnostic::warning(format!("{} {what}", block.id)).at(block.span.clone()).help(help));
    }

    /// At an edition's end.
    pub fn warn_of_omission(&self, sim: &Sim, recorder: &impl Recorder, help: &str) {
        if let Some(omission) = recorder.view(sim).omission() {
            self.warn(sim, &omission, help);
        }
    }

    /// At an edition's end, for a block that estimates a mean.
    pub fn warn_of_empty_runs(&self, sim: &Sim, help: &str) {
        let (block, merged) = (&sim.graph.blocks[self.me.index()], self.merged());
        if !block.flag("active") && block.wire_into("active").is_none() {
            return;
        }
        for (input, name) in merged.inputs.iter().enumerate() {
            let is_unwired = block.ports(Side::Input).get(input).is_some_and(|port| port.links.is_empty());
            let empty = merged.runs.iter().filter(|run| run.series[input].sample.count() == 0).count();
            let what = match merged.runs.len() {
                _ if empty == 0 || is_unwired => continue,
                all if all == empty => format!("has no observations of {name}"),
                all => {
                    format!("has no observations of {name} in {empty} of {all} replications, which its mean leaves out")
                }
            };
            self.warn(sim, &what, help);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::math::stats::{Record, Trace};
    use crate::results::{Series, View};

    #[test]
    fn runs_past_the_limit_lose_their_records_and_the_view_says_so() {
        let trace: Trace = std::iter::repeat_n(Record::observation(0.0, 1.0), MOST_RECORDS / 100).collect();
        let series = vec![Series { trace, ..Series::default() }; 50];
        let run = |replication| {
            let (series, rows) = (series.clone(), Log::default());
            Run {
                edition: 0,
                replication,
                duration: 1.0,
                end: 1.0,
                cut: Default::default(),
                raw: Raw::Whole,
                series,
                rows,
            }
        };
        let (me, clearing) = (BlockId::new(0), Clearing::EACH_EDITION);
        let (recording, kept, spare_room) = Default::default();
        let archive = Archive { me, clearing, recording, kept, most: MOST_RECORDS, spare_room };
        let omission = || View::Report(archive.with(None)).omission();
        archive.merge(run(0));
        archive.merge(run(1));
        assert_eq!(omission(), None);
        archive.merge(run(2));
        assert_eq!(archive.merged().all().map(|run| run.records()).sum::<usize>(), MOST_RECORDS);
        assert_eq!(omission().unwrap(), "keeps at most 10000000 values, and lacks the later ones");
        archive.merge(run(0));
        assert_eq!(omission(), None);
    }
}
