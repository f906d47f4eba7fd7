use std::cell::Cell;

use crate::base::diagnostic::Diagnostic;
use crate::blocks::parts::Spawner;
use crate::blocks::{BlockType, Check};
use crate::declaration::{Attribute, Declaration, Group, Kind, Look, Role, Socket};
use crate::engine::{Activity, Behaviour, Entity, HoldUp, Input, Parts, Resumer, Sender, Sim, Stage, Timed, facets};
use crate::graph::Attributes;

const LOOK: Look = Look { size: [110, 80], lines: "M7 8H14.5 M11 4.5L14.5 8L11 11.5", dots: &[[3.2, 8.0, 2.4]] };

pub(crate) static TYPE: BlockType = BlockType {
    declaration: Declaration {
        summary: "Creates entities, one after each gap.",
        help: "Wire a random block to D for random gaps. There is room for one entity only: while that cannot go on, \
               the next arrival is put off, and the gaps are no longer the ones you asked for. A Queue behind it \
               prevents that.",
        keywords: &["source", "create", "generator", "customers", "arrivals"],
        attributes: &[
            Attribute::number("duration", Kind::NonNegativeReal, 1000.0, "The gap from one arrival to the next."),
            Attribute::flag("beginAtZero", true, "Start with an arrival. Otherwise start with a gap."),
            Spawner::COLOR,
            Spawner::SYMBOL,
        ],
        sockets: &[Socket::OUTLET, Socket::input("parameterDuration", "D", "duration").read_per_use(), Spawner::PASSED],
        ..Declaration::new("Arrive", Group::Entity, Role::Source, LOOK)
    },
    check: Check::nothing,
    build,
};

#[derive(Clone)]
struct Arrive {
    spawner: Spawner,
    gap: Input,
    begins_at_zero: bool,
    /// An arrival is due, but the last one is still here.
    is_late: Cell<bool>,
    /// It has read an infinite gap, and not warned of that.
    is_dry: Cell<bool>,
}

fn build(parts: &mut Parts) -> Box<dyn Behaviour> {
    Box::new(Arrive {
        spawner: Spawner::new(parts),
        gap: parts.input("parameterDuration"),
        begins_at_zero: parts.block.flag("beginAtZero"),
        is_late: Cell::new(false),
        is_dry: Cell::new(false),
    })
}

impl Arrive {
    #[inline(always)]
    fn schedule_next(&self, sim: &Sim) {
        let gap = sim.read_duration(&self.gap);
        sim.schedule(self.spawner.me, gap, 0);
        if gap == f64::INFINITY {
            self.run_dry(sim);
        }
    }

    /// A gap that stays infinite is the usual way to end the arrivals.
    #[cold]
    fn run_dry(&self, sim: &Sim) {
        self.is_dry.set(true);
        if sim.turns_finite_in_time(&self.gap) {
            self.warn_of_lost_arrivals(sim);
        }
    }

    fn warn_of_lost_arrivals(&self, sim: &Sim) {
        self.is_dry.set(false);
        let block = &sim.graph.blocks[self.spawner.me.index()];
        let message =
            format!("{} reads an infinite gap and never another, so nobody comes when it is finite again", block.id);
        let help = "a gap is read only at an arrival: let entities come at the highest rate and send some away, as the \
                    thinning example does";
        sim.warn_in_run(Diagnostic::warning(message).at(block.span.clone()).help(help));
    }
}

facets!(Arrive: Timed, Resumer, Sender);

impl Behaviour for Arrive {
    fn stage(&self, sim: &Sim, stage: Stage) {
        match stage {
            Stage::Reset => {
                self.spawner.reset(sim);
                self.is_late.set(false);
                self.is_dry.set(false);
            }
            Stage::Schedule if self.begins_at_zero => sim.schedule(self.spawner.me, 0.0, 0),
            Stage::Schedule => self.schedule_next(sim),
            Stage::Finish if self.is_dry.get() && sim.is_finite_by_now(&self.gap) => self.warn_of_lost_arrivals(sim),
            _ => {}
        }
    }
}

impl Timed for Arrive {
    fn event(&self, sim: &Sim, _: u32) {
        if self.spawner.entity().is_some() {
            return self.is_late.set(true);
        }
        self.spawner.create_and_offer(sim);
        sim.settle();
        self.schedule_next(sim);
    }

    fn describe_event(&self, _: &Sim, _: u32) -> String {
        "next arrival".to_owned()
    }
}

impl Resumer for Arrive {
    fn resume(&self, sim: &Sim) {
        self.schedule_next(sim);
    }
}

impl Sender for Arrive {
    fn offer(&self, sim: &Sim) {
        if self.spawner.entity().is_none() && self.is_late.replace(false) {
            self.spawner.create(sim);
            sim.resume_when_settled(self.spawner.me);
        }
        self.spawner.offer(sim, self.is_late.get());
    }

    fn held(&self, _: &Sim, _: usize) -> (usize, Vec<(Entity, Activity)>) {
        self.spawner.held(Activity::Blocked)
    }

    fn hold_up(&self, _: &Sim, _: Entity) -> HoldUp {
        self.spawner.hold_up()
    }
}
