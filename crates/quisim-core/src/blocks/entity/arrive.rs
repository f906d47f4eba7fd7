use std::cell::Cell;

use super::arrival_rate::ArrivalRate;
use crate::base::diagnostic::Diagnostic;
use crate::base::value::Value;
use crate::blocks::parts::{Headcount, Spawner};
use crate::blocks::{BlockType, Check};
use crate::declaration::{Attribute, Declaration, Evaluation, Group, Kind, Look, Preset, Role, Socket};
use crate::engine::{
    Activity, Behaviour, Entity, HoldUp, Input, Listener, Parts, Resumer, Sender, Sim, Stage, Timed, facets,
};
use crate::graph::Attributes;

const LOOK: Look = Look { size: [110, 80], lines: "M7 8H14.5 M11 4.5L14.5 8L11 11.5", dots: &[[3.2, 8.0, 2.4]] };

pub(crate) static TYPE: BlockType = BlockType {
    declaration: Declaration {
        summary: "Creates entities, one after each gap.",
        help: "Give it a gap, such as EXPO(10), or a rate, which may change with the hour. There is room for one entity \
               only: while that cannot go on, the next arrival is put off, and the gaps are no longer the ones you \
               asked for. A Queue behind it prevents that.",
        keywords: &["source", "create", "generator", "customers", "arrivals", "poisson", "rate", "arrival schedule"],
        attributes: &[
            Attribute::number("duration", Kind::NonNegativeReal, 1000.0, "The gap from one arrival to the next."),
            Attribute::flag("beginAtZero", true, "Start with an arrival. Otherwise start with a gap."),
            Attribute::new(
                "rate",
                Kind::NonNegativeFiniteReal,
                Preset::None,
                "Arrivals per unit of time, at random moments. It may change at any time, and takes the place of \
                 duration and beginAtZero.",
            ),
            Attribute::number("batchSize", Kind::NonNegativeInt, 1.0, "How many entities come at each arrival.")
                .evaluated(Evaluation::PerUse),
            Spawner::LIMIT,
            Spawner::COLOR,
            Spawner::SYMBOL,
        ],
        sockets: &[
            Socket::OUTLET,
            Socket::input("parameterDuration", "D", "duration").read_per_use(),
            Socket::input("parameterRate", "R", "rate").on_request(),
            Spawner::PASSED,
        ],
        ..Declaration::new("Arrive", Group::Entity, Role::Source, LOOK)
    },
    check: |check: &mut Check| Headcount::check(check, "batchSize"),
    build,
};

#[derive(Clone)]
struct Arrive {
    spawner: Spawner,
    gap: Input,
    begins_at_zero: bool,
    rate: Option<Box<ArrivalRate>>,
    batch_size: Headcount,
    /// Entities come one by one and without end, a duration apart.
    is_plain: bool,
    /// An arrival is due, but the last one is still here.
    is_late: Cell<bool>,
    /// The entities of the present arrival that have yet to be created.
    owed: Cell<usize>,
    /// It has read an infinite gap, and not warned of that.
    is_dry: Cell<bool>,
}

fn build(parts: &mut Parts) -> Box<dyn Behaviour> {
    let (block, rate) = (parts.block, ArrivalRate::new(parts).map(Box::new));
    Box::new(Arrive {
        spawner: Spawner::new(parts),
        gap: parts.input("parameterDuration"),
        begins_at_zero: block.flag("beginAtZero") && rate.is_none(),
        is_plain: rate.is_none() && block.number("batchSize") == 1.0 && block.number("limit") == f64::INFINITY,
        rate,
        batch_size: Headcount::new(parts, "batchSize"),
        is_late: Cell::new(false),
        owed: Cell::new(0),
        is_dry: Cell::new(false),
    })
}

impl Arrive {
    fn schedule_next(&self, sim: &Sim) {
        match &self.rate {
            _ if self.spawner.left() == 0.0 => {}
            Some(rate) => rate.begin_gap(sim),
            None => self.schedule_after_duration(sim),
        }
    }

    /// The general course of an arrival, of which [`Timed::event`] has a short cut.
    #[inline(never)]
    fn arrive(&self, sim: &Sim) {
        self.rate.iter().for_each(|rate| rate.end_gap());
        self.is_late.set(true);
        if self.spawner.entity().is_none() {
            self.offer(sim);
        }
    }

    /// Creates the next entity that is due, if there is one. The next gap follows an arrival's last.
    fn create_due(&self, sim: &Sim) {
        let begins = self.is_late.replace(false);
        if begins {
            self.owed.set(self.batch_size.read(sim).min(self.spawner.left() as usize));
        }
        let owed = self.owed.get();
        if owed > 0 {
            self.owed.set(owed - 1);
            self.spawner.create(sim);
        }
        if owed == 1 || begins && owed == 0 {
            sim.resume_when_settled(self.spawner.me);
        }
    }

    #[inline(always)]
    fn schedule_after_duration(&self, sim: &Sim) {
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
        let help = "a gap is read only at an arrival: give it a rate instead, which is followed and may be 0";
        sim.warn_in_run(Diagnostic::warning(message).at(block.span.clone()).help(help));
    }
}

facets!(Arrive: Listener, Timed, Resumer, Sender);

impl Behaviour for Arrive {
    fn stage(&self, sim: &Sim, stage: Stage) {
        match stage {
            Stage::Reset => {
                self.spawner.reset(sim);
                self.is_late.set(false);
                self.owed.set(0);
                self.is_dry.set(false);
                self.rate.iter().for_each(|rate| rate.reset());
            }
            Stage::ReadStart => self.rate.iter().for_each(|rate| rate.store(sim.read(&rate.input))),
            Stage::Schedule if self.begins_at_zero && self.spawner.left() > 0.0 => {
                sim.schedule(self.spawner.me, 0.0, 0)
            }
            Stage::Schedule => self.schedule_next(sim),
            Stage::Finish if self.is_dry.get() && sim.is_finite_by_now(&self.gap) => self.warn_of_lost_arrivals(sim),
            _ => {}
        }
    }
}

impl Listener for Arrive {
    fn receive(&self, sim: &Sim, input: usize, value: Value) {
        self.rate.iter().filter(|rate| rate.input.is(input)).for_each(|rate| rate.follow(sim, value));
    }

    fn store(&self, _: &Sim, input: usize, value: Value) {
        self.rate.iter().filter(|rate| rate.input.is(input)).for_each(|rate| rate.store(value));
    }
}

impl Timed for Arrive {
    fn event(&self, sim: &Sim, _: u32) {
        if !self.is_plain || self.spawner.entity().is_some() {
            return self.arrive(sim);
        }
        self.spawner.create_and_offer(sim);
        sim.settle();
        self.schedule_after_duration(sim);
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
        if self.spawner.entity().is_none() {
            self.create_due(sim);
        }
        match self.spawner.entity() {
            Some(_) => self.spawner.offer(sim, self.is_late.get() || self.owed.get() > 0),
            None => sim.set_waiting(self.spawner.me, false),
        }
    }

    fn held(&self, _: &Sim, _: usize) -> (usize, Vec<(Entity, Activity)>) {
        self.spawner.held(Activity::Blocked)
    }

    fn hold_up(&self, _: &Sim, _: Entity) -> HoldUp {
        self.spawner.hold_up()
    }
}
