use super::parts::{Switch, whole};
use super::{BlockType, Check};
use crate::base::diagnostic::Diagnostic;
use crate::base::value::Value;
use crate::declaration::{Attribute, Declaration, Evaluation, Group, Kind, Look, Preset, Role, Socket};
use crate::dynamics::Dynamics;
use crate::engine::options::Options;
use crate::engine::{
    Behaviour, BlockId, Computer, Input, Listener, Measure, Parts, Phase, Plan, Sim, Stage, Stateful, facets,
};
use crate::graph::Attributes as _;
use crate::results::warmup::Cut;
use crate::script::library::Calendar;

const DURATION: f64 = 10_000.0;

const LOOK: Look = Look {
    size: [170, 90],
    lines: "M1.7 8A6.3 6.3 0 0 1 14.3 8A6.3 6.3 0 0 1 1.7 8Z M1.7 7.5H14.3 M8 8V14.3",
    dots: &[[8.0, 8.0, 2.2]],
};

pub(crate) static TYPE: BlockType = BlockType {
    declaration: Declaration {
        summary: "Says how long and how often the model runs.",
        help: "A replication repeats the run with other random numbers; it takes several to get a confidence interval. \
               An edition repeats all replications with the same random numbers, to compare settings that are wired \
               to EN or an Explorer. A model has one Steering block, or else these defaults.",
        keywords: &["settings", "run", "clock", "time", "replications", "seed", "warm-up"],
        attributes: &[
            Attribute::number(
                "duration",
                Kind::NonNegativeReal,
                DURATION,
                "When a run ends. Infinity: at its last event.",
            ),
            Attribute::number(
                "warmup",
                Kind::TimeOrAuto,
                0.0,
                "Nothing counts before this time, while the model fills up. auto finds it in pilot runs, for the long run.",
            )
            .evaluated(Evaluation::PerUse),
            Attribute::new(
                "until",
                Kind::Expression,
                Preset::Derived("never"),
                "A condition that ends the run once an event has made it true. duration then defaults to Infinity.",
            )
            .evaluated(Evaluation::Followed),
            Attribute::number("replications", Kind::PositiveInt, 1.0, "How many runs make an edition."),
            Attribute::number("editions", Kind::PositiveInt, 1.0, "How many editions make the experiment."),
            Attribute::new(
                "seed",
                Kind::PositiveInt,
                Preset::Derived("new each time"),
                "Fixes the random numbers of all blocks that have no seed of their own.",
            ),
            Attribute::new(
                "unit",
                Kind::OneOf(&["second", "minute", "hour", "day"], "\"second\", \"minute\", \"hour\" or \"day\""),
                Preset::Derived("none"),
                "What model time counts. With it, code has HOUR and the like, and a Table's keys may be times of day.",
            ),
            Attribute::new(
                "start",
                Kind::Text,
                Preset::Derived("Mon 00:00"),
                "What time 0 is called: \"08:00\", \"Mon 08:00\" or \"2026-04-03 08:00\".",
            ),
            Attribute::text(
                "groupBy",
                Kind::AttributeName,
                "",
                "An entity attribute. The overview has a row for each of its values, and entities take a colour by it.",
            ),
            Attribute::number(
                "servedWithin",
                Kind::NonNegativeFiniteReal,
                0.0,
                "The wait in a Queue that the overview counts as in time.",
            ),
            Attribute::number(
                "dt",
                Kind::PositiveFiniteReal,
                1.0,
                "The length of a step, in which Stocks and functions with memory move on. Halve it: results should stay.",
            ),
            Attribute::text(
                "integration",
                Kind::OneOf(&["euler", "rk4"], "\"euler\" or \"rk4\""),
                "euler",
                "euler holds each rate for a whole step. rk4 looks ahead four times, and is far more exact for smooth rates.",
            ),
            Attribute::number("speed", Kind::PositiveReal, 1.0, "Model time that the animation shows per millisecond.")
                .repaints(),
            Attribute::flag("active", true, "When it turns false, the run and the experiment end."),
        ],
        sockets: &[
            Socket::input("parameterDuration", "D", "duration"),
            Socket::input("parameterEditions", "E", "editions"),
            Socket::input("parameterReplications", "R", "replications"),
            Socket::input("parameterSeed", "S", "seed").on_request(),
            Socket::input("parameterSpeed", "V", "speed").on_request(),
            Socket::ACTIVE,
            Socket::measure("measureCurrentVirtualTime", "T", "time", "The time, sent whenever an event advances it.").time(),
            Socket::measure("measureFinished", "F", "finished", "0 as a run starts, 1 as it ends."),
            Socket::measure("measureEdition", "EN", "edition", "The edition, counted from 0."),
            Socket::measure("measureReplication", "RN", "replication", "The replication, counted from 0."),
        ],
        implied: |attribute, written| (attribute == "duration" && written("until").is_some()).then(|| f64::INFINITY.into()),
        ..Declaration::new("Steering", Group::Experiment, Role::Steering, LOOK)
    },
    check,
    build,
};

fn check(check: &mut Check) {
    let start = check.block.text("start");
    if !start.is_empty() && Calendar::read_start(&start).is_none() {
        let error = Diagnostic::error(format!("the start of {} is no time of day", check.block.id));
        check.report("start", error.help("write it like \"08:00\", \"Mon 08:00\" or \"2026-04-03 08:00\""));
    } else if !start.is_empty() && check.calendar.is_none() {
        let warning = Diagnostic::warning(format!("the start of {} means nothing without a unit", check.block.id));
        check.report("start", warning.help("say what model time counts, such as unit: \"minute\""));
    }
}

/// The plan of a model whose Steering block sets nothing.
pub(crate) fn default_plan(options: &Options) -> Plan {
    // The seed is short enough to copy by eye.
    let from_clock = || (crate::host::current().now().as_micros() % 999_999_999) as u64 + 1;
    Plan {
        duration: options.duration.map_or(DURATION, |duration| duration.max(0.0)),
        editions: options.editions.unwrap_or(1).max(1),
        replications: options.replications.unwrap_or(1).max(1),
        seed: options.seed.or(options.fallback_seed).unwrap_or_else(from_clock),
        warmup: 0.0,
        cut: Cut::default(),
    }
}

/// An input is `None` where an option wins over it.
#[derive(Clone)]
struct Steering {
    me: BlockId,
    duration: Option<Input>,
    editions: Option<Input>,
    replications: Option<Input>,
    seed: Option<Input>,
    /// Only a formula.
    warmup: Option<Input>,
    until: Option<Input>,
    active: Switch,
    time: Measure,
    finished: Measure,
    edition: Measure,
    replication: Measure,
}

fn build(parts: &mut Parts) -> Box<dyn Behaviour> {
    let options = parts.options;
    let unless = |is_overruled: bool, name| Some(parts.input(name)).filter(|_| !is_overruled);
    let duration = unless(options.duration.is_some(), "parameterDuration");
    let editions = unless(options.editions.is_some(), "parameterEditions");
    let replications = unless(options.replications.is_some(), "parameterReplications");
    let seed = unless(options.seed.is_some(), "parameterSeed");
    let warmup = parts.block.formula("warmup").filter(|_| options.warmup.is_none()).map(|_| parts.formula("warmup"));
    if [editions, replications, seed, warmup].iter().flatten().any(Input::is_wired) {
        parts.plan_is_wired();
    }
    Box::new(Steering {
        me: parts.me,
        duration,
        editions,
        replications,
        seed: seed.filter(|seed| seed.is_wired() || !seed.initial().is_undefined()),
        warmup,
        until: parts.formulas("until").pop(),
        active: Switch::new(parts),
        time: parts.clock(parts.measure("measureCurrentVirtualTime")),
        finished: parts.measure("measureFinished"),
        edition: parts.lasting(parts.measure("measureEdition")),
        replication: parts.measure("measureReplication"),
    })
}

impl Steering {
    fn plan(&self, sim: &Sim) {
        let read = |input: &Option<Input>, least: f64, wanted: &str| {
            let input = input.as_ref()?;
            let value = sim.read(input);
            let is_usable = whole(value) >= least && value.number().is_finite();
            if !is_usable {
                sim.reject(input, value, wanted);
            }
            is_usable.then_some(whole(value) as u64)
        };
        let plan = sim.plan.get();
        sim.plan.set(Plan {
            editions: read(&self.editions, 1.0, "a number from 1 up").unwrap_or(plan.editions),
            replications: read(&self.replications, 1.0, "a number from 1 up").unwrap_or(plan.replications),
            seed: read(&self.seed, 0.0, "a number from 0 up").unwrap_or(plan.seed),
            warmup: self.warmup.map_or(0.0, |input| {
                let value = sim.read(&input);
                if !(0.0..f64::INFINITY).contains(&value.number()) {
                    sim.reject(&input, value, "a finite number from 0 up");
                }
                value.number()
            }),
            ..plan
        });
    }

    fn follow_until(&self, sim: &Sim, until: &Input, value: Value) {
        if value.is_opaque() {
            sim.reject(until, value, "true or false");
        } else if sim.phase() <= Phase::Running {
            sim.set_fulfilled(!value.is_missing() && value.number() != 0.0);
        }
    }

    fn reset(&self, sim: &Sim) {
        self.active.reset();
        sim.set_initial(self.me, self.time, Value::ZERO);
        sim.set_initial(self.me, self.finished, Value::ZERO);
        sim.set_initial(self.me, self.edition, sim.value(self.edition));
        sim.set_initial(self.me, self.replication, Value::plain(sim.replication() as f64));
    }
}

facets!(Steering: Listener, Computer, Stateful);

impl Behaviour for Steering {
    fn stage(&self, sim: &Sim, stage: Stage) {
        match stage {
            Stage::BeginEdition => sim.store(self.edition, Value::plain(sim.edition() as f64)),
            Stage::Plan => self.plan(sim),
            Stage::Reset => self.reset(sim),
            Stage::ReadStart => {
                self.active.read(sim);
                self.until.iter().for_each(|until| self.follow_until(sim, until, sim.read(until)));
                self.duration.iter().for_each(|duration| sim.set_duration(sim.read_duration(duration)));
            }
            Stage::Schedule if !self.active.is_on() => sim.stop(),
            Stage::Finish => sim.emit(self.finished, Value::plain(1.0)),
            _ => {}
        }
    }
}

impl Listener for Steering {
    fn receive(&self, sim: &Sim, input: usize, value: Value) {
        self.store(sim, input, value);
    }

    fn store(&self, sim: &Sim, input: usize, value: Value) {
        if self.active.input.is(input) {
            self.active.set(value);
            // During start-up only the last word counts.
            if !self.active.is_on() && sim.phase() > Phase::Starting {
                sim.stop();
            }
        } else if let Some(until) = self.until.filter(|until| until.is(input)) {
            self.follow_until(sim, &until, value);
        } else if let Some(duration) =
            self.duration.filter(|duration| duration.is(input) && sim.phase() == Phase::Running)
        {
            match value.number() {
                number if number.is_nan() => sim.reject(&duration, value, "a number"),
                number => sim.set_duration(number.max(0.0)),
            }
        }
    }
}

impl Computer for Steering {
    fn answer(&self, _: &Sim, _: usize, _: u32) -> Option<Value> {
        None
    }

    fn preview(&self, sim: &Sim, measure: usize) -> Option<Value> {
        Dynamics::of(sim).filter(|_| measure == 0).map(|dynamics| dynamics.time(sim).into())
    }
}

impl Stateful for Steering {
    /// A stop ends the whole experiment, so later replications must not have begun.
    fn carries_state(&self) -> bool {
        self.active.input.is_wired()
    }

    fn is_cloneable(&self) -> bool {
        true
    }
}
