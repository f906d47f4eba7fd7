use std::cell::Cell;

use crate::base::value::Value;
use crate::blocks::parts::{Capacity, Gauge};
use crate::blocks::{BlockType, Check};
use crate::declaration::{Attribute, Declaration, Group, Kind, Look, Role, Socket};
use crate::engine::{
    Behaviour, BlockId, Gauged, Listener, Measure, Parts, Phase, Rules, Server, Sim, Stage, Supplier, facets,
};
use crate::graph::Attributes;
use crate::names::Names;
use crate::results::overview::{Figure, Occupancy, ResourceGauge};

const LOOK: Look = Look { size: [140, 90], lines: "M2.5 14.5C2.5 7.5 13.5 7.5 13.5 14.5Z", dots: &[[8.0, 4.2, 2.8]] };

pub(crate) static TYPE: BlockType = BlockType {
    declaration: Declaration {
        summary: "Staff, beds or machines that several steps share.",
        help: "It needs no pipes: a Perform lists it in uses, or a Seize takes units until a Release. Units that come \
               free go to the claim with the lowest priority, and among equals to the one that has been ready longest.",
        keywords: &[
            "pool",
            "resource pool",
            "staff",
            "operator",
            "worker",
            "nurse",
            "bed",
            "shift",
            "schedule",
            "roster",
        ],
        attributes: &[
            Attribute::number("capacity", Kind::NonNegativeIntWithInfinity, 1.0, "How many units it has."),
            Attribute::flag(
                "haltExcess",
                false,
                "Halt the jobs that use it when its capacity falls. Otherwise they run to their end.",
            ),
            Attribute::flag(
                "preemptive",
                false,
                "A claim that finds too few units halts jobs with a higher priority number to get theirs.",
            ),
        ],
        sockets: &[
            Socket::input("parameterCapacity", "C", "capacity").on_request(),
            Socket::measure("measureLoad", "L", "load", "How many units are held.").level(),
            Socket::measure("measureAvailable", "A", "available", "Its capacity, less the units that are down.")
                .level()
                .on_request(),
        ],
        figures: &[Figure::Load, Figure::Working, Figure::Idle, Figure::Down, Figure::Wait],
        ..Declaration::new("Resource", Group::Entity, Role::Resource, LOOK)
    },
    check: Check::nothing,
    build,
};

#[derive(Clone)]
struct Resource {
    me: BlockId,
    halts_excess: bool,
    is_preemptive: bool,
    /// Nothing follows its measures in this run, so they are worked out on demand.
    is_unheeded: Cell<bool>,
    capacity: Capacity,
    load: Measure,
    available: Measure,
    gauge: Gauge<ResourceGauge>,
}

fn build(parts: &mut Parts) -> Box<dyn Behaviour> {
    Box::new(Resource {
        me: parts.me,
        halts_excess: parts.block.flag("haltExcess"),
        is_preemptive: parts.block.flag("preemptive"),
        is_unheeded: Cell::new(false),
        capacity: Capacity::new(parts.input("parameterCapacity")),
        load: parts.measure("measureLoad"),
        available: parts.measure("measureAvailable"),
        gauge: Gauge::new(parts.options.overview, ResourceGauge::new),
    })
}

facets!(Resource: Listener, Supplier, Server, Gauged);

impl Behaviour for Resource {
    fn stage(&self, sim: &Sim, stage: Stage) {
        match stage {
            Stage::Reset => {
                self.gauge.reset(sim, ResourceGauge::new);
                self.capacity.reset();
                sim.set_initial(self.me, self.load, Value::ZERO);
                sim.set_initial(self.me, self.available, self.capacity.input.initial());
                let is_wired = self.load.is_wired() || self.available.is_wired();
                let is_unheeded = !is_wired && sim.options.overview.is_none() && Names::of(sim).is_none();
                self.is_unheeded.set(is_unheeded);
                sim.set_rules(
                    self.me,
                    Rules { halts_excess: self.halts_excess, is_preemptive: self.is_preemptive, is_unheeded },
                );
                sim.set_units(self.me, self.capacity.known().unwrap_or(0));
            }
            Stage::ReadStart => {
                self.capacity.read(sim);
                sim.set_units(self.me, self.capacity.known().unwrap_or(0));
                self.supply_changed(sim, None);
            }
            // Until now, what it reads may still have been starting.
            Stage::Schedule => drop(self.capacity.get_exactly(sim)),
            Stage::Inspect if self.is_unheeded.get() => self.supply_changed(sim, None),
            _ => {}
        }
    }
}

impl Listener for Resource {
    fn receive(&self, sim: &Sim, input: usize, value: Value) {
        self.store(sim, input, value);
    }

    fn store(&self, sim: &Sim, _: usize, value: Value) {
        if self.capacity.set(value) {
            let is_running = sim.phase() == Phase::Running;
            sim.set_units(
                self.me,
                if is_running { self.capacity.get_exactly(sim) } else { self.capacity.known().unwrap_or(0) },
            );
        }
    }
}

impl Supplier for Resource {
    fn supply_changed(&self, sim: &Sim, wait: Option<f64>) {
        let units = sim.occupancy_of_units(self.me);
        self.gauge.with(|gauge| gauge.set(sim.now(), units, wait));
        sim.touch(self.me);
        let has_changed = |measure: Measure, level: f64| {
            let before = sim.value(measure).raw();
            sim.store(measure, Value::plain(level));
            before != level
        };
        let is_load_new = has_changed(self.load, (units.running + units.on_down) as i64 as f64);
        let is_available_new = has_changed(self.available, units.available());
        if is_load_new {
            sim.send(self.load);
        }
        if is_available_new {
            sim.send(self.available);
        }
    }
}

impl Server for Resource {
    fn occupancy(&self, sim: &Sim) -> Occupancy {
        sim.occupancy_of_units(self.me)
    }
}

impl Gauged for Resource {
    fn figures(&self, sim: &Sim) -> Vec<(Figure, f64)> {
        self.gauge.with(|gauge| gauge.figures(sim.now()))
    }
}
