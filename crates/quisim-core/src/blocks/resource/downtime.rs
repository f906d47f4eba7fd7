use std::cell::{Cell, RefCell};

use crate::base::diagnostic::Diagnostic;
use crate::base::limits;
use crate::base::value::Value;
use crate::blocks::parts::{RESOURCES, whole};
use crate::blocks::{BlockType, Check};
use crate::declaration::{Attribute, Declaration, Evaluation, Group, Kind, Look, Preset, Role, Socket};
use crate::engine::Needs;
use crate::engine::{
    Behaviour, BlockId, Claim, Entity, Hold, Input, Measure, Need, Parts, Sim, Stage, Tender, Timed, UnitChange, Units,
    Usage, facets,
};
use crate::graph::Attributes;

const LOOK: Look = Look { size: [150, 80], lines: "M9.5 1L3 9H7.5L6.5 15L13 7H8.5Z", dots: &[] };

pub(crate) static TYPE: BlockType = BlockType {
    declaration: Declaration {
        summary: "Takes units of a Resource, or places of a Perform, out of service.",
        help: "Each unit is up for an uptime, then down until its repair has got what it uses and has taken the \
               downtime. A job on a failed unit stays there and goes on afterwards. A seized unit is released first. \
               Several Downtimes can share a target: a unit is down while any of them has it down.",
        keywords: &["failure", "breakdown", "repair", "maintenance", "mtbf", "mttr", "break", "outage"],
        attributes: &[
            Attribute::new(
                "target",
                Kind::Block(&[Role::Resource, Role::Server], "the id of a Resource or a Perform, in quotes"),
                Preset::None,
                "The Resource or the Perform that fails.",
            ),
            Attribute::number("uptime", Kind::NonNegativeReal, f64::INFINITY, "How long a unit is up, by the clock."),
            Attribute::number("downtime", Kind::NonNegativeReal, 0.0, "How long a repair takes."),
            Attribute::text(
                "clock",
                Kind::OneOf(&["calendar", "busy", "jobs"], "\"calendar\", \"busy\" or \"jobs\""),
                "calendar",
                "What the uptime counts: all time, the time at work, or finished jobs.",
            ),
            Attribute::text(
                "rule",
                Kind::OneOf(&["halt", "finish"], "\"halt\" or \"finish\""),
                "halt",
                "Whether a failure halts the job on the unit, or lets it finish first.",
            ),
            Attribute::flag("together", false, "All units fail as one, and have one repair."),
            Attribute::new("uses", RESOURCES, Preset::None, "The Resources that a repair needs one unit of each."),
            Attribute::number(
                "priority",
                Kind::Real,
                0.0,
                "Of the claims that wait for a Resource, the lowest goes first.",
            )
            .evaluated(Evaluation::PerUse),
        ],
        sockets: &[
            Socket::input("parameterUptime", "U", "uptime").read_per_use().on_request(),
            Socket::input("parameterDowntime", "D", "downtime").read_per_use().on_request(),
            Socket::measure("measureDown", "DN", "down", "How many units it has out of service.").level(),
        ],
        ..Declaration::new("Downtime", Group::Entity, Role::Downtime, LOOK)
    },
    check,
    build,
};

/// A sum of spells of work may miss the uptime by this share of the time, through rounding alone.
const TOLERANCE: f64 = 1e-12;

fn check(check: &mut Check) {
    let (block, graph) = (check.block, check.graph);
    let Some(target) = block.named("target").next().map(|target| &graph.blocks[target]) else {
        if block.setting("target").is_none() {
            let warning = Diagnostic::warning(format!("{} has no target, so nothing fails", block.id));
            check.report("target", warning.help("set target to the id of a Resource or a Perform"));
        }
        return;
    };
    let (capacity, limit) = (target.number("capacity"), limits::UNITS_THAT_FAIL);
    let fault = match () {
        () if block.flag("together") => return,
        () if target.varies("capacity") => "can change".to_owned(),
        () if capacity.is_infinite() => "is Infinity".to_owned(),
        () if capacity > limit as f64 => format!("is past the limit of {limit} units that fail one by one"),
        () => return,
    };
    let message = format!("{} has each unit of {} fail on its own, but its capacity {fault}", block.id, target.id);
    let help = format!("give {} a constant, finite capacity, or set together: true", target.id);
    check.report("target", Diagnostic::error(message).help(help));
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Clock {
    Calendar,
    Busy,
    Jobs,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum State {
    #[default]
    Up,
    /// Its uptime is over, but it has to finish or be released first.
    Due,
    Down,
}

/// The round of failure and repair of one unit, or of all together.
#[derive(Clone, Default)]
struct Cycle {
    state: Cell<State>,
    /// The work or the jobs that are left of the uptime, as of `since`.
    left: Cell<f64>,
    since: Cell<f64>,
    units_at_work: Cell<usize>,
    /// When the pending event looks at the busy clock. Work that stops cannot cancel it, so it may find nothing due.
    next_look: Cell<Option<f64>>,
    halted: RefCell<Vec<Entity>>,
    crew: RefCell<Vec<Hold>>,
}

#[derive(Clone)]
struct Downtime {
    me: BlockId,
    /// `None` without a target that takes part.
    target: Option<BlockId>,
    uptime: Input,
    downtime: Input,
    priority: Input,
    clock: Clock,
    halts: bool,
    is_together: bool,
    uses: Box<[BlockId]>,
    cycles: Box<[Cycle]>,
    cycles_down: Cell<usize>,
    down: Measure,
}

fn build(parts: &mut Parts) -> Box<dyn Behaviour> {
    let block = parts.block;
    let target = block.named("target").find(|&target| parts.graph.blocks[target].flag("active"));
    let is_together = block.flag("together");
    let cycles = target.map_or(0, |target| if is_together { 1 } else { parts.graph.blocks[target].count("capacity") });
    Box::new(Downtime {
        me: parts.me,
        target: target.map(BlockId::new),
        uptime: parts.input("parameterUptime"),
        downtime: parts.input("parameterDowntime"),
        priority: parts.formula("priority"),
        clock: match &*block.text("clock") {
            "busy" => Clock::Busy,
            "jobs" => Clock::Jobs,
            _ => Clock::Calendar,
        },
        halts: &*block.text("rule") == "halt",
        is_together,
        uses: block.named("uses").map(BlockId::new).collect(),
        cycles: vec![Cycle::default(); cycles].into(),
        cycles_down: Cell::new(0),
        down: parts.measure("measureDown"),
    })
}

/// An event's token is its cycle's number, doubled, and 1 more for the end of a repair.
const REPAIRED: u32 = 1;

impl Downtime {
    fn units(&self, number: u32) -> Units {
        let supply = self.target.expect("without a target there are no cycles");
        Units { supply, one: (!self.is_together).then_some(number) }
    }

    fn begin_uptime(&self, sim: &Sim, number: u32) {
        let (cycle, uptime) = (&self.cycles[number as usize], sim.read_duration(&self.uptime));
        cycle.state.set(State::Up);
        cycle.since.set(sim.now());
        cycle.left.set(if self.clock == Clock::Jobs { whole(uptime.into()).max(1.0) } else { uptime });
        match self.clock {
            Clock::Calendar if uptime.is_finite() => sim.schedule(self.me, uptime, 2 * number),
            Clock::Busy => self.plan_look(sim, number),
            _ => {}
        }
    }

    fn plan_look(&self, sim: &Sim, number: u32) {
        let cycle = &self.cycles[number as usize];
        let due = sim.now() + cycle.left.get();
        if cycle.units_at_work.get() > 0 && due < cycle.next_look.get().unwrap_or(f64::INFINITY) {
            cycle.next_look.set(Some(due));
            sim.schedule(self.me, cycle.left.get(), 2 * number);
        }
    }

    /// Takes the work since the last count off the uptime, and tells whether that has used it up.
    fn count_work(&self, sim: &Sim, cycle: &Cycle) -> bool {
        let spell = sim.now() - cycle.since.replace(sim.now());
        let was_at_work = cycle.state.get() == State::Up && cycle.units_at_work.get() > 0;
        if was_at_work {
            cycle.left.set(cycle.left.get() - spell);
        }
        was_at_work && cycle.left.get() <= TOLERANCE * sim.now()
    }

    fn fall_due(&self, sim: &Sim, number: u32) {
        let (cycle, units) = (&self.cycles[number as usize], self.units(number));
        let must_wait = sim.must_finish_first(units, self.halts);
        let was_waiting = cycle.state.replace(if must_wait { State::Due } else { State::Down }) == State::Due;
        if !must_wait {
            self.fail(sim, number);
        }
        if self.is_together && must_wait != was_waiting {
            sim.set_closing(units.supply, must_wait);
        }
    }

    fn fail(&self, sim: &Sim, number: u32) {
        sim.say(self.me, || format!("takes {} down", self.subject(sim, number)));
        let halted = sim.take_down(self.units(number));
        self.count_down(sim, self.cycles_down.get() + 1);
        let is_borrowed = |supply: BlockId| halted.iter().any(|&job| sim.can_lend(job, supply));
        let needs: Needs = self
            .uses
            .iter()
            .filter(|&&supply| !is_borrowed(supply))
            .map(|&supply| Need { supply, amount: 1 })
            .collect();
        self.cycles[number as usize].halted.replace(halted);
        if needs.is_empty() {
            return self.start_repair(sim, number, Vec::new());
        }
        let priority = sim.read_number(&self.priority);
        sim.claim_for_repair(number, Claim { at: self.me, needs, is_any: false, priority, ready: sim.now() });
    }

    fn count_down(&self, sim: &Sim, cycles: usize) {
        self.cycles_down.set(cycles);
        let all = || self.target.and_then(|target| sim.occupancy(target.index())?.capacity).unwrap_or(1);
        sim.emit(self.down, if self.is_together { cycles * all() } else { cycles }.into());
    }

    fn subject(&self, sim: &Sim, number: u32) -> String {
        let Units { supply, one } = self.units(number);
        match one.filter(|_| self.cycles.len() > 1) {
            Some(unit) => format!("unit {unit} of {}", sim.title(supply)),
            None => sim.title(supply),
        }
    }
}

facets!(Downtime: Timed, Tender);

impl Behaviour for Downtime {
    fn stage(&self, sim: &Sim, stage: Stage) {
        match stage {
            Stage::Reset => {
                for cycle in &self.cycles {
                    cycle.units_at_work.take();
                    cycle.next_look.take();
                }
                self.cycles_down.take();
                sim.set_initial(self.me, self.down, Value::ZERO);
                self.target.into_iter().for_each(|target| sim.tend(target, self.me));
            }
            Stage::Schedule => (0..self.cycles.len() as u32).for_each(|number| self.begin_uptime(sim, number)),
            _ => {}
        }
    }
}

impl Timed for Downtime {
    fn event(&self, sim: &Sim, token: u32) {
        let (number, cycle) = (token / 2, &self.cycles[token as usize / 2]);
        if token & REPAIRED != 0 {
            sim.say(self.me, || format!("puts {} back in service", self.subject(sim, number)));
            self.begin_uptime(sim, number);
            sim.bring_up(self.units(number), &cycle.halted.take(), &cycle.crew.take());
            return self.count_down(sim, self.cycles_down.get() - 1);
        }
        cycle.next_look.set(cycle.next_look.get().filter(|&time| time > sim.now()));
        if self.clock == Clock::Calendar || self.count_work(sim, cycle) {
            self.fall_due(sim, number);
        } else if cycle.state.get() == State::Up {
            self.plan_look(sim, number);
        }
    }

    fn describe_event(&self, sim: &Sim, token: u32) -> String {
        let subject = self.subject(sim, token / 2);
        match self.clock {
            _ if token & REPAIRED != 0 => format!("repair of {subject} ends"),
            Clock::Busy => format!("{subject} fails if it has worked until then"),
            _ => format!("{subject} fails"),
        }
    }
}

impl Tender for Downtime {
    fn unit_changed(&self, sim: &Sim, UnitChange { unit, from, to, has_served }: UnitChange) {
        let number = if self.is_together { 0 } else { unit };
        let Some(cycle) = self.cycles.get(number as usize) else { return };
        let is_worn = match self.clock {
            Clock::Calendar => false,
            Clock::Busy => self.count_work(sim, cycle),
            Clock::Jobs => has_served && cycle.left.replace(cycle.left.get() - 1.0) <= 1.0,
        };
        let at_work = |usage| usize::from(matches!(usage, Usage::Working | Usage::Seized));
        cycle.units_at_work.set(cycle.units_at_work.get() + at_work(to) - at_work(from));
        match cycle.state.get() {
            State::Up if is_worn => self.fall_due(sim, number),
            State::Up if self.clock == Clock::Busy => self.plan_look(sim, number),
            State::Due => self.fall_due(sim, number),
            _ => {}
        }
    }

    fn capacity_changed(&self, sim: &Sim) {
        if self.is_together && self.cycles_down.get() > 0 {
            self.count_down(sim, self.cycles_down.get());
        }
    }

    fn start_repair(&self, sim: &Sim, number: u32, crew: Vec<Hold>) {
        self.cycles[number as usize].crew.replace(crew);
        sim.schedule(self.me, sim.read_duration(&self.downtime), 2 * number + REPAIRED);
    }
}
