use std::cell::{Cell, RefCell};
use std::collections::VecDeque;
use std::hint::cold_path;

use super::eviction;
use super::jobs::Jobs;
use crate::base::value::{Value, rounded};
use crate::blocks::parts::{Capacity, Gauge};
use crate::blocks::{BlockType, Check};
use crate::declaration::{Attribute, Declaration, Group, Kind, Look, Role, Socket};
use crate::engine::{
    Activity, Behaviour, BlockId, Door, Entity, Entrance, Entry, Gauged, HoldUp, Input, Listener, Measure, Name, Next,
    Outlet, Parts, Receiver, Route, Sender, Server, Sim, Stage, Timed, Verdict, facets,
};
use crate::graph::Attributes;
use crate::results::overview::{Figure, Occupancy, ServerGauge};

const INTERRUPTERS: [&str; 2] = ["haltExcess", "preemptive"];

const LOOK: Look = Look { size: [130, 100], lines: "M8 1.8A6.2 6.2 0 1 1 2.2 5.8", dots: &[[8.0, 8.0, 2.7]] };

pub(crate) static TYPE: BlockType = BlockType {
    declaration: Declaration {
        summary: "Works on each entity for a while.",
        help: "Its capacity is the number of servers; with Infinity it is a plain delay. A finished job that cannot go \
               on keeps its place. An interrupted job leaves by E if it can, with its work left in the attribute \
               remainingDuration. If not, it pauses and goes on when a place is free.",
        keywords: &["server", "service", "process", "machine", "delay", "activity", "station", "resource"],
        attributes: &[
            Attribute::number("capacity", Kind::NonNegativeIntWithInfinity, 1.0, "How many jobs it has room for."),
            Attribute::number("duration", Kind::NonNegativeReal, 1000.0, "How long a job takes."),
            Attribute::text(
                "criterion",
                Kind::AttributeName,
                "remainingDuration",
                "What ranks the jobs; the last is interrupted first. An entity attribute, or remainingDuration for \
                 the work left, or lastEntryTime for the order of arrival.",
            ),
            Attribute::flag("ascending", true, "The lowest ranks first. Otherwise the highest."),
            Attribute::flag(
                "haltExcess",
                false,
                "Interrupt jobs when the capacity falls. Otherwise they run to their end.",
            ),
            Attribute::flag(
                "preemptive",
                false,
                "When it is full, a newcomer that ranks higher interrupts the last job.",
            ),
        ],
        sockets: &[
            Socket::INLET,
            Socket::OUTLET,
            Socket::outlet("outEvict", "E", "Jobs that were interrupted.").shown_with(&INTERRUPTERS),
            Socket::input("parameterCapacity", "C", "capacity"),
            Socket::input("parameterDuration", "D", "duration").read_per_use(),
            Socket::measure("measureLoad", "L", "load", "How many jobs it holds: running, halted or finished.").level(),
        ],
        ..Declaration::new("Perform", Group::Entity, Role::Server, LOOK)
    },
    check,
    build,
};

fn check(check: &mut Check) {
    eviction::warn_of_idle_outlet(check, INTERRUPTERS);
}

#[derive(Clone)]
struct Perform {
    me: BlockId,
    capacity: Capacity,
    /// The load below which it takes any entity without a look, and its door from there on.
    door: Cell<(usize, Door)>,
    duration: Input,
    outlet: Outlet,
    evict: Outlet,
    measure: Measure,
    load: Cell<usize>,
    finished: RefCell<VecDeque<Entity>>,
    /// Finished and halted jobs.
    idle: Cell<usize>,
    /// Only if jobs can be interrupted. Otherwise the event list knows all about the running ones.
    jobs: Option<Box<Jobs>>,
    halts_excess: bool,
    is_preemptive: bool,
    remaining: Name,
    gauge: Gauge<ServerGauge>,
    /// About the newcomer just accepted.
    admission: Cell<Admission>,
}

#[derive(Clone, Copy, Default)]
struct Admission {
    /// Known early if it was needed to rank the newcomer.
    duration: Option<f64>,
    preempts: bool,
}

fn build(parts: &mut Parts) -> Box<dyn Behaviour> {
    let [halts_excess, is_preemptive] = INTERRUPTERS.map(|name| parts.block.flag(name));
    Box::new(Perform {
        me: parts.me,
        capacity: Capacity::new(parts.input("parameterCapacity")),
        door: Cell::new((0, Door::Ask)),
        duration: parts.input("parameterDuration"),
        outlet: parts.outlet("outlet"),
        evict: parts.outlet("outEvict"),
        measure: parts.measure("measureLoad"),
        load: Cell::new(0),
        finished: RefCell::default(),
        idle: Cell::new(0),
        jobs: (halts_excess || is_preemptive).then(|| Box::new(Jobs::new(parts))),
        halts_excess,
        is_preemptive,
        remaining: parts.name("remainingDuration"),
        gauge: Gauge::new(parts.options.overview, ServerGauge::new),
        admission: Cell::default(),
    })
}

impl Perform {
    #[inline(always)]
    fn publish(&self, sim: &Sim) {
        let (open_below, otherwise) = self.door.get();
        let door = if self.load.get() < open_below { Door::Open } else { otherwise };
        // One that halts its excess has to look again after every move, even with nothing left to offer.
        sim.set_state(self.me, door, (self.idle.get() > 0) | self.halts_excess);
        self.gauge.with(|gauge| self.update(gauge, sim.now()));
    }

    #[inline(never)]
    fn update(&self, gauge: &mut ServerGauge, now: f64) {
        gauge.set(now, self.jobs_and_places());
    }

    fn follow_capacity(&self, sim: &Sim) {
        let reads_early = self.is_preemptive && self.jobs.as_ref().is_some_and(|jobs| jobs.ranks_by_work);
        let when_full = if self.is_preemptive { Door::Ask } else { Door::Closed };
        let places = self.capacity.known().filter(|_| !reads_early);
        self.door.set(places.map_or((0, Door::Ask), |places| (places, when_full)));
        self.count_idle(sim);
    }

    fn halted(&self) -> usize {
        self.jobs.as_ref().map_or(0, |jobs| jobs.halted())
    }

    #[inline]
    fn jobs_and_places(&self) -> Occupancy {
        let (idle, halted) = (self.idle.get(), self.halted());
        let capacity = Some(self.capacity.known().unwrap_or(0)).filter(|&places| places < Capacity::UNLIMITED);
        Occupancy { running: self.load.get() - idle, blocked: idle - halted, halted, capacity }
    }

    #[inline(always)]
    fn set_load(&self, sim: &Sim, load: usize) {
        self.load.set(load);
        self.publish(sim);
        sim.emit(self.measure, load.into());
    }

    #[inline(always)]
    fn release(&self, sim: &Sim, entity: Entity, route: Route) {
        self.set_load(sim, self.load.get() - 1);
        sim.deliver(self.me, route, entity);
    }

    fn count_idle(&self, sim: &Sim) {
        self.idle.set(self.finished.borrow().len() + self.halted());
        self.publish(sim);
    }

    fn has_room(&self, sim: &Sim) -> bool {
        self.load.get() < self.capacity.get(sim)
    }

    /// The duration is read at the first offer and stays with the entity until it moves.
    fn early_duration(&self, sim: &Sim, entity: Entity) -> f64 {
        if let Some((_, duration)) = sim.entities.kept(entity, self.me) {
            return duration.raw();
        }
        let duration = sim.read_duration(&self.duration);
        sim.entities.keep(entity, self.me, 0, Value::plain(duration));
        duration
    }

    #[inline(never)]
    fn start_ranked(&self, sim: &Sim, jobs: &Jobs, entity: Entity) -> Next {
        // Only an offer that had to ask leaves an admission behind, and it may have been one that came to nothing.
        let admission =
            Some(self.admission.take()).filter(|_| self.load.get() >= self.door.get().0).unwrap_or_default();
        let duration = admission.duration.unwrap_or_else(|| sim.read_duration(&self.duration));
        if admission.preempts {
            jobs.halt_last(sim);
        }
        jobs.start(sim, entity, duration);
        sim.entities.set(entity, Name::LAST_DURATION, Value::plain(duration));
        self.count_idle(sim);
        self.set_load(sim, self.load.get() + 1);
        let has_leavers = self.idle.get() > jobs.halted() || jobs.halted() > 0 && self.evict.is_piped();
        if has_leavers || self.halts_excess { Next::Offer } else { Next::Nothing }
    }

    #[inline(never)]
    fn finish(&self, sim: &Sim, entity: Entity) {
        if let Some(jobs) = &self.jobs {
            jobs.finish(sim, entity);
        }
        let is_first = self.idle.get() == 0 || self.finished.borrow().is_empty();
        self.idle.set(self.idle.get() + 1);
        if is_first && let Some(route) = sim.offer(self.outlet, entity) {
            self.idle.set(self.idle.get() - 1);
            return self.release(sim, entity, route);
        }
        self.finished.borrow_mut().push_back(entity);
        self.publish(sim);
    }

    /// Halts and resumes until the jobs fit the capacity, then offers the last halted one at E.
    fn balance(&self, sim: &Sim, jobs: &Jobs) {
        let places = self.capacity.get(sim);
        while self.halts_excess && jobs.running() > places {
            jobs.halt_last(sim);
        }
        while jobs.halted() > 0 && self.load.get() - jobs.halted() < places {
            jobs.resume_first(sim);
        }
        self.count_idle(sim);
        sim.touch(self.me);
        let Some(job) = jobs.last_halted().filter(|_| self.evict.is_piped()) else { return };
        let offer = || sim.offer(self.evict, job.entity);
        if let Some(route) = sim.with_tentative(job.entity, self.remaining, Value::plain(job.time), offer) {
            jobs.remove_last_halted();
            self.count_idle(sim);
            self.release(sim, job.entity, route);
        }
    }

    /// Such as "it finishes #36 at 5161.2".
    fn next_end(&self, sim: &Sim) -> Option<String> {
        let (time, token) = sim.events_of(self.me, 1).pop()?;
        let number = sim.entities.number(Entity(token));
        Some(match time.is_finite() {
            true => format!("it finishes #{number} at {}", rounded(time)),
            false => format!("it never finishes #{number}"),
        })
    }
}

facets!(Perform: Listener, Timed, Entrance, Receiver, Sender, Server, Gauged);

impl Behaviour for Perform {
    fn stage(&self, sim: &Sim, stage: Stage) {
        match stage {
            Stage::Reset => {
                self.capacity.reset();
                self.gauge.reset(sim, ServerGauge::new);
                self.load.set(0);
                self.finished.borrow_mut().clear();
                self.jobs.iter().for_each(|jobs| jobs.reset());
                sim.set_initial(self.me, self.measure, Value::ZERO);
            }
            Stage::ReadStart => {
                self.capacity.read(sim);
                sim.touch(self.me);
            }
            _ => return,
        }
        self.follow_capacity(sim);
    }
}

impl Listener for Perform {
    fn receive(&self, sim: &Sim, input: usize, value: Value) {
        if self.capacity.input.is(input) && self.capacity.set(value) {
            self.follow_capacity(sim);
            sim.touch(self.me);
            if self.jobs.is_some() {
                sim.wake(self.me);
            }
            sim.may_have_opened(self.me);
        }
    }

    fn store(&self, sim: &Sim, input: usize, value: Value) {
        if self.capacity.input.is(input) && self.capacity.set(value) {
            self.follow_capacity(sim);
            sim.touch(self.me);
        }
    }
}

impl Timed for Perform {
    fn event(&self, sim: &Sim, token: u32) {
        let entity = Entity(token);
        match sim.open_door(self.outlet) {
            Some(route) if self.jobs.is_none() && self.idle.get() == 0 => self.release(sim, entity, route),
            _ => self.finish(sim, entity),
        }
    }

    fn describe_event(&self, sim: &Sim, token: u32) -> String {
        format!("service of #{} ends", sim.entities.number(Entity(token)))
    }
}

impl Entrance for Perform {
    fn is_open(&self, sim: &Sim, _: usize) -> bool {
        self.has_room(sim) || self.is_preemptive && self.load.get() > self.idle.get() && self.capacity.get(sim) > 0
    }

    fn accept(&self, sim: &Sim, inlet: usize, entity: Entity) -> Verdict {
        if !self.is_open(sim, inlet) {
            return Verdict::Refuses;
        }
        let Some(jobs) = self.jobs.as_deref().filter(|_| self.is_preemptive) else { return Verdict::Takes };
        let duration = jobs.ranks_by_work.then(|| self.early_duration(sim, entity));
        let preempts = !self.has_room(sim);
        if preempts && !jobs.is_outranked_by(sim, entity, duration.unwrap_or(0.0)) {
            return Verdict::Refuses;
        }
        self.admission.set(Admission { duration, preempts });
        Verdict::Takes
    }

    fn entry(&self, sim: &Sim, _: usize, _: Entity) -> Entry {
        if Some(self.load.get()) < self.capacity.known() {
            return Entry::Open;
        }
        let mut text = self.capacity.explain_full(sim.id(self.me), self.load.get());
        if self.capacity.known() < Some(1) {
            return Entry::Closed(text);
        } else if self.is_preemptive && self.load.get() > self.idle.get() {
            text += ", and no running job ranks lower";
        }
        match (self.finished.borrow().front(), self.next_end(sim)) {
            (Some(&first), _) => {
                Entry::Occupied(format!("{text}; #{} is finished but cannot go on", sim.entities.number(first)), first)
            }
            (None, Some(next_end)) => Entry::Closed(format!("{text}; {next_end}")),
            (None, None) => Entry::Closed(text),
        }
    }
}

impl Receiver for Perform {
    fn take(&self, sim: &Sim, _: usize, entity: Entity) -> Next {
        if let Some(jobs) = &self.jobs {
            cold_path();
            return self.start_ranked(sim, jobs, entity);
        }
        let duration = sim.read_duration(&self.duration);
        sim.entities.set(entity, Name::LAST_DURATION, Value::plain(duration));
        sim.schedule(self.me, duration, entity.0);
        self.set_load(sim, self.load.get() + 1);
        if self.idle.get() > 0 { Next::Offer } else { Next::Nothing }
    }
}

impl Sender for Perform {
    fn offer(&self, sim: &Sim) {
        let first = self.finished.borrow().front().copied();
        if let Some(entity) = first
            && let Some(route) = sim.offer(self.outlet, entity)
        {
            self.finished.borrow_mut().pop_front();
            self.count_idle(sim);
            self.release(sim, entity, route);
        } else if let Some(jobs) = &self.jobs {
            self.balance(sim, jobs);
        }
    }

    fn held(&self, sim: &Sim, limit: usize) -> (usize, Vec<(Entity, Activity)>) {
        let duration = |entity| sim.entities.get(entity, Name::LAST_DURATION).raw();
        let finished = self.finished.borrow();
        let running = sim.events_of(self.me, limit).into_iter().map(|(ends, token)| (Entity(token), ends));
        let halted = self.jobs.iter().flat_map(|jobs| jobs.first_halted(limit));
        let held = (finished.iter().map(|&entity| (entity, Activity::Blocked)))
            .chain(running.map(|(entity, ends)| (entity, Activity::Running { duration: duration(entity), ends })))
            .chain(
                halted
                    .map(|job| (job.entity, Activity::Halted { duration: duration(job.entity), remaining: job.time })),
            );
        (self.load.get(), held.take(limit).collect())
    }

    fn hold_up(&self, sim: &Sim, entity: Entity) -> HoldUp {
        let (id, held) = (sim.id(self.me), self.held(sim, usize::MAX).1);
        match held.iter().find(|(other, _)| *other == entity).map(|(_, activity)| *activity) {
            Some(Activity::Running { ends, .. }) => {
                HoldUp::Because(format!("{id} works on it until {}", rounded(ends)))
            }
            Some(Activity::Halted { remaining, .. }) => {
                let full = self.capacity.explain_full(id, self.load.get() - self.halted());
                let text = format!("it is halted with {} of work left: {full}", rounded(remaining));
                match (self.next_end(sim), held[0]) {
                    (Some(next_end), _) => HoldUp::Because(format!("{text}; {next_end}")),
                    (None, (first, Activity::Blocked)) => HoldUp::Behind(text, first),
                    (None, _) => HoldUp::Because(text),
                }
            }
            _ if held[0].0 == entity => HoldUp::Outlets(vec![self.outlet]),
            _ => HoldUp::Behind(format!("#{} finished first in {id}", sim.entities.number(held[0].0)), held[0].0),
        }
    }
}

impl Server for Perform {
    fn occupancy(&self) -> Occupancy {
        self.jobs_and_places()
    }
}

impl Gauged for Perform {
    fn figures(&self, sim: &Sim) -> Vec<(Figure, f64)> {
        self.gauge.with(|gauge| gauge.figures(sim.now()))
    }
}
