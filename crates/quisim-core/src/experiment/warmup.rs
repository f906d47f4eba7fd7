//! Gives each edition its warm-up.

use std::ops::ControlFlow;

use super::{Experiment, State, Watch, pilot};
use crate::base::diagnostic::Diagnostic;
use crate::base::value::rounded;
use crate::results::precision::LEAST_LONG_RUNS;
use crate::results::warmup::{Cut, Finding, Warmup};

impl Experiment {
    /// Before each run of an edition that is planned. Pilot runs that `watch` breaks off start again the next time.
    pub(super) fn choose_warmup(&mut self, watch: &mut Watch) -> ControlFlow<()> {
        match self.warmup {
            Warmup::Time(time) => self.sim.set_cut(Cut { time, ..Cut::default() }),
            Warmup::Formula => self.sim.set_cut(Cut { time: self.sim.plan.get().warmup, ..Cut::default() }),
            Warmup::Auto if self.finding.is_some() => {}
            Warmup::Auto if let Some(cut) = self.known_cut => self.sim.set_cut(cut),
            Warmup::Auto => {
                self.work_elsewhere = Some(0.0);
                let found = pilot::find(&self.model, &self.sim, &mut || watch(self));
                self.work_elsewhere = None;
                let Some((cut, finding)) = found else { return ControlFlow::Break(()) };
                self.sim.set_cut(cut);
                if self.sim.options.precision.is_some() && finding == Finding::Settled {
                    self.plan_replications(self.sim.plan.get().replications.max(LEAST_LONG_RUNS));
                }
                self.finding = Some(finding);
            }
        }
        ControlFlow::Continue(())
    }

    /// Whether the first pilot runs are under way or were broken off, so that there is no run to show yet.
    pub(super) fn awaits_first_pilot(&self) -> bool {
        let is_first = self.state() == State::BetweenRuns && self.finished.is_empty();
        is_first && self.warmup == Warmup::Auto && self.finding.is_none()
    }

    /// At an edition's end.
    pub(super) fn warn_of_warmup(&self) {
        let (sim, cut) = (&self.sim, self.sim.plan.get().cut);
        let warning = match &self.finding {
            Some(Finding::Unsettled(measure)) => {
                let edition = (sim.plan.get().editions > 1).then(|| format!(" of edition {}", sim.edition()));
                let message = format!(
                    "the runs{} are too short to settle: {measure} has not forgotten the empty start",
                    edition.unwrap_or_default()
                );
                Diagnostic::warning(message).help(match cut.lengthened {
                    Some(_) => "it may never settle; if you ask about one period from empty, set warmup to 0",
                    None if sim.options.precision.is_some() => "raise the duration",
                    None => "raise the duration, or ask for a precision, which lengthens the runs",
                })
            }
            None if cut.time > 0.0 && cut.time >= sim.now() => {
                Diagnostic::warning(format!("the run has no data after the warm-up of {}", rounded(cut.time)))
                    .help("shorten the warm-up, or lengthen the run")
            }
            _ => return,
        };
        let place = sim.graph.steering().map(|(_, steering)| steering.span_of("warmup"));
        sim.warn(Diagnostic { span: place, ..warning });
    }
}
