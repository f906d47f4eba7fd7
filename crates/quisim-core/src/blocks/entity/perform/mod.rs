mod explain;
mod interruption;
mod jobs;
mod staffing;

use std::cell::{Cell, RefCell};
use std::collections::VecDeque;
use std::hint::cold_path;

use self::interruption::Admission;
use self::jobs::Jobs;
use self::staffing::Staffing;
use super::eviction;
use crate::base::limits::UNLIMITED_PLACES;
use crate::base::value::Value;
use crate::blocks::parts::{Capacity, Claimant, Gauge, RESOURCES};
use crate::blocks::{BlockType, Check};
use crate::declaration::{Attribute, Declaration, Group, Kind, Look, Preset, Role, Socket, Writes};
use crate::engine::{
    Activity, Behaviour, BlockId, Door, Entity, Entrance, Entry, Gauged, HoldUp, Input, Listener, Measure, Name, Next,
    Outlet, Parts, Receiver, Sender, Server, Sim, Stage, Timed, Verdict, Way, facets,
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
        keywords: &["server", "service", "process", "machine", "delay", "activity", "station", "seize delay release"],
        attributes: &[
            Attribute::number(
                "capacity",
                Kind::NonNegativeIntWithInfinity,
                1.0,
                "How many jobs it has room for. With uses, the default is Infinity.",
            ),
            Attribute::number("duration", Kind::NonNegativeReal, 1000.0, "How long a job takes."),
            Attribute::new("uses", RESOURCES, Preset::None, "The Resources that each job needs while it is worked on."),
            Claimant::AMOUNTS,
            Claimant::ANY,
            Claimant::PRIORITY,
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
        implied: |attribute, written| {
            let has_uses = written("uses").is_some_and(|uses| !uses.leaves().is_empty());
            (attribute == "capacity" && has_uses).then(|| f64::INFINITY.into())
        },
        writes: &[Writes::Always("remainingDuration"), Writes::With("resource", "any")],
        figures: &[Figure::Load, Figure::Working, Figure::Blocked, Figure::Halted, Figure::Idle, Figure::Down],
        ..Declaration::new("Perform", Group::Entity, Role::Server, LOOK)
    },
    check,
    build,
};

fn check(check: &mut Check) {
    Claimant::check(check, "uses");
    let halts = |resource: usize| INTERRUPTERS.iter().any(|flag| check.graph.blocks[resource].flag(flag));
    if !check.block.named("uses").any(halts) {
        eviction::warn_of_idle_outlet(check, INTERRUPTERS);
    }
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
    /// Finished and interrupted jobs.
    idle: Cell<usize>,
    /// A job that has just finished is on offer, and not yet among the `finished`.
    is_finishing: Cell<bool>,
    /// Only if jobs can be interrupted. Otherwise the event list knows all about the running ones.
    jobs: Option<Box<Jobs>>,
    /// That of jobs which nothing can interrupt.
    steady_staffing: Option<Box<Staffing>>,
    /// It has neither of the two.
    is_plain: bool,
    /// The overview has a share for failed places.
    shows_down: bool,
    places_down: Cell<usize>,
    halts_excess: bool,
    is_preemptive: bool,
    remaining: Name,
    gauge: Gauge<ServerGauge>,
    /// About the newcomer just accepted.
    admission: Cell<Admission>,
}

fn build(parts: &mut Parts) -> Box<dyn Behaviour> {
    let [halts_excess, is_preemptive] = INTERRUPTERS.map(|name| parts.block.flag(name));
    let mut staffing = Staffing::new(parts);
    let interrupts = |block: usize| {
        parts.graph.can_fail(block) || INTERRUPTERS.iter().any(|flag| parts.graph.blocks[block].flag(flag))
    };
    let is_interrupted = parts.block.named("uses").chain([parts.me.index()]).any(interrupts);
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
        is_plain: !is_interrupted && staffing.is_none(),
        jobs: is_interrupted.then(|| Box::new(Jobs::new(parts, staffing.take()))),
        steady_staffing: staffing.map(Box::new),
        is_finishing: Cell::new(false),
        places_down: Cell::new(0),
        shows_down: parts.graph.has_downtime,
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
        self.gauge.with(|gauge| self.update(gauge, sim));
    }

    #[inline(never)]
    fn update(&self, gauge: &mut ServerGauge, sim: &Sim) {
        // Each arm is compiled by itself, and the first knows which counts are 0.
        if self.jobs.is_none() {
            gauge.set(sim.now(), self.own_occupancy(0, 0))
        } else {
            gauge.set(sim.now(), self.occupancy(sim))
        }
    }

    /// As if no place could fail.
    #[inline(always)]
    fn own_occupancy(&self, halted: usize, stopped: usize) -> Occupancy {
        let capacity = Some(self.capacity.known().unwrap_or(0)).filter(|&places| places < UNLIMITED_PLACES);
        let (running, blocked) =
            (self.load.get().saturating_sub(self.idle.get()), self.idle.get().saturating_sub(halted + stopped));
        Occupancy { running, blocked, halted, stopped, capacity, ..Occupancy::default() }
    }

    fn follow_capacity(&self, sim: &Sim) {
        let reads_early = self.is_preemptive && self.jobs.as_ref().is_some_and(|jobs| jobs.ranks_by_work);
        let when_full = if self.is_preemptive { Door::Ask } else { Door::Closed };
        let places = self.capacity.known().filter(|_| !reads_early && self.staffing().is_none());
        self.door.set(places.map_or((0, Door::Ask), |places| (places, when_full)));
        self.count_idle(sim);
        if self.staffing().is_some_and(|staffing| staffing.can_fail) {
            sim.set_units(self.me, self.capacity.known().unwrap_or(0));
        }
    }

    #[inline]
    fn staffing(&self) -> Option<&Staffing> {
        self.steady_staffing.as_deref().or_else(|| self.jobs.as_ref()?.staffing.as_ref())
    }

    fn stopped(&self) -> usize {
        self.jobs.as_ref().map_or(0, |jobs| jobs.stopped())
    }

    fn halted(&self) -> usize {
        self.jobs.as_ref().map_or(0, |jobs| jobs.halted())
    }

    #[inline(always)]
    fn set_load(&self, sim: &Sim, load: usize) {
        self.load.set(load);
        self.publish(sim);
        sim.emit(self.measure, load.into());
    }

    #[inline(always)]
    fn release(&self, sim: &Sim, entity: Entity, way: Way) {
        self.set_load(sim, self.load.get() - 1);
        sim.deliver(self.me, way, entity);
    }

    fn count_idle(&self, sim: &Sim) {
        let finished = self.finished.borrow().len() + usize::from(self.is_finishing.get());
        self.idle.set(finished + self.halted() + self.stopped());
        self.publish(sim);
    }

    #[inline(always)]
    fn has_room(&self, sim: &Sim) -> bool {
        self.load.get() < self.capacity.get(sim) && self.jobs.as_ref().is_none_or(|jobs| jobs.has_working_place(sim))
    }

    #[inline(always)]
    fn read_duration(&self, sim: &Sim, entity: Entity) -> f64 {
        sim.handling(entity, || sim.read_duration(&self.duration))
    }

    #[inline(never)]
    fn finish(&self, sim: &Sim, entity: Entity) {
        if let Some(jobs) = &self.jobs {
            jobs.finish(sim, entity);
        } else if self.steady_staffing.is_some() {
            sim.finish_and_end_job(entity);
        }
        sim.mark_ready(entity);
        let is_first = self.idle.get() == 0 || self.finished.borrow().is_empty();
        self.idle.set(self.idle.get() + 1);
        self.is_finishing.set(true);
        let way = if is_first { sim.offer(self.outlet, entity) } else { None };
        if let (Some(jobs), Some(_)) = (&self.jobs, way) {
            jobs.end(sim, entity);
        }
        self.is_finishing.set(false);
        if let Some(way) = way {
            self.idle.set(self.idle.get() - 1);
            return self.release(sim, entity, way);
        }
        self.finished.borrow_mut().push_back(entity);
        self.publish(sim);
    }
}

facets!(Perform: Supplier, Worker, Listener, Timed, Entrance, Receiver, Sender, Server, Gauged);

impl Behaviour for Perform {
    fn stage(&self, sim: &Sim, stage: Stage) {
        match stage {
            Stage::Reset => {
                self.capacity.reset();
                self.gauge.reset(sim, ServerGauge::new);
                self.load.set(0);
                self.places_down.set(0);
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
            if !self.is_plain {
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
            Some(way) if self.is_plain && self.idle.get() == 0 => self.release(sim, entity, way),
            _ => self.finish(sim, entity),
        }
    }

    fn describe_event(&self, sim: &Sim, token: u32) -> String {
        format!("service of #{} ends", sim.entities.number(Entity(token)))
    }
}

impl Entrance for Perform {
    /// With `uses` it has to see an entity that lacks room too, since that one's claim keeps others from overtaking it.
    fn is_open(&self, sim: &Sim, _: usize) -> bool {
        self.has_room(sim)
            || self.may_preempt(sim)
            || self.staffing().is_some_and(|staffing| staffing.claimant.is_some())
    }

    fn accept(&self, sim: &Sim, _: usize, entity: Entity) -> Verdict {
        let has_place = if self.jobs.is_none() { self.has_room(sim) } else { self.finds_place(sim, entity) };
        Verdict::takes_if(self.staffing().map_or(has_place, |staffing| staffing.admits(sim, entity, has_place)))
    }

    fn entry(&self, sim: &Sim, _: usize, entity: Entity) -> Entry {
        self.explain_entry(sim, entity)
    }
}

impl Receiver for Perform {
    fn take(&self, sim: &Sim, _: usize, entity: Entity) -> Next {
        if !self.is_plain {
            cold_path();
            match &self.jobs {
                Some(jobs) => return self.start_ranked(sim, jobs, entity),
                None => self.steady_staffing.iter().for_each(|staffing| staffing.equip(sim, entity)),
            }
        }
        let duration = self.read_duration(sim, entity);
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
            && let Some(way) = sim.offer(self.outlet, entity)
        {
            self.jobs.iter().for_each(|jobs| jobs.end(sim, entity));
            self.finished.borrow_mut().pop_front();
            self.count_idle(sim);
            self.release(sim, entity, way);
        } else if let Some(jobs) = &self.jobs {
            self.balance(sim, jobs);
        }
    }

    fn held(&self, sim: &Sim, limit: usize) -> (usize, Vec<(Entity, Activity)>) {
        let duration = |entity| sim.entities.get(entity, Name::LAST_DURATION).raw();
        let finished = self.finished.borrow();
        let running = sim.events_of(self.me, limit).into_iter().map(|(ends, token)| (Entity(token), ends));
        let halted = self.jobs.iter().flat_map(|jobs| jobs.first_interrupted(limit));
        let held = (finished.iter().map(|&entity| (entity, Activity::Blocked)))
            .chain(running.map(|(entity, ends)| (entity, Activity::Running { duration: duration(entity), ends })))
            .chain(
                halted
                    .map(|job| (job.entity, Activity::Halted { duration: duration(job.entity), remaining: job.time })),
            );
        (self.load.get(), held.take(limit).collect())
    }

    fn hold_up(&self, sim: &Sim, entity: Entity) -> HoldUp {
        self.explain_hold_up(sim, entity)
    }
}

impl Server for Perform {
    #[inline]
    fn occupancy(&self, sim: &Sim) -> Occupancy {
        let jobs = self.own_occupancy(self.halted(), self.stopped());
        if self.staffing().is_some_and(|staffing| staffing.can_fail) {
            sim.with_failed_places(self.me, jobs)
        } else {
            jobs
        }
    }
}

impl Gauged for Perform {
    fn figures(&self, sim: &Sim) -> Vec<(Figure, f64)> {
        self.gauge.with(|gauge| gauge.figures(sim.now(), self.shows_down))
    }
}
