use std::cell::Cell;

use crate::base::value::{Survivors, Value};
use crate::blocks::continuous::dimension::DIMENSIONS;
use crate::blocks::parts::{Code, SEED, Switch};
use crate::blocks::{BlockType, Check};
use crate::declaration::{ACTIVE, Attribute, Declaration, Group, Kind, Look, Role, Socket};
use crate::dynamics::Dynamics;
use crate::engine::{
    Behaviour, BlockId, Computer, Input, Keeper, Listener, Measure, Parts, Reactive, Sim, Stage, Stateful, Timed,
    facets,
};
use crate::graph::Attributes;
use crate::names::Names;
use crate::script::Program;

const PARAMETER_COUNTS: [&str; 3] = ["numParameters", "numRequested", "numConsumed"];

const fn parameters(count: &'static str, help: &'static str) -> Socket {
    Socket::wire_input("parameters", "P", "parameter", help).counted_by(count)
}

const LOOK: Look =
    Look { size: [130, 60], lines: "M13 2.4C9 .8 8.7 4 8 8C7.3 12 7 15.2 3 13.6 M4.5 6.8H12", dots: &[] };

pub(crate) static TYPE: BlockType = BlockType {
    declaration: Declaration {
        summary: "Computes values with JavaScript.",
        help: "The code finds its inputs in the array P and puts its results in the array M. It runs when a value \
               arrives at a triggering input, and when a block reads one of its results. The inputs are numbered \
               through: first the triggering ones, then the requested, then the consumed. The code can use the \
               function library, whose patterns and names make it run without any wire.",
        keywords: &["formula", "script", "javascript", "expression", "calculate", "equation"],
        attributes: &[
            Attribute::text("code", Kind::Code, "M[0]=P[0]", "Runs at each evaluation."),
            Attribute::text("init", Kind::Code, "", "Runs as each run starts: the place to reset variables."),
            Attribute::text(
                "context",
                Kind::Code,
                "",
                "Runs once for the experiment: the place for tables and helpers.",
            ),
            Attribute::number("numParameters", Kind::NonNegativeInt, 1.0, "How many inputs trigger an evaluation."),
            Attribute::number(
                "numRequested",
                Kind::NonNegativeInt,
                0.0,
                "How many more are only read at an evaluation.",
            ),
            Attribute::number(
                "numConsumed",
                Kind::NonNegativeInt,
                0.0,
                "How many more just keep what is sent to them.",
            ),
            Attribute::number("numMeasures", Kind::NonNegativeInt, 1.0, "How many results it has."),
            Attribute::flag(
                "deferredEvaluation",
                false,
                "Evaluate once, in an event of its own, for all that happens at an instant.",
            ),
            DIMENSIONS,
            SEED,
            ACTIVE,
        ],
        sockets: &[
            parameters(PARAMETER_COUNTS[0], "Triggers an evaluation, and is read when something else does."),
            parameters(PARAMETER_COUNTS[1], "Is read at each evaluation, and triggers none."),
            parameters(PARAMETER_COUNTS[2], "Keeps the last value sent to it; it is not read and triggers nothing."),
            Socket::ACTIVE,
            Socket::measure("measures", "M", "result", "Silent until the code first assigns it.")
                .counted_by("numMeasures"),
        ],
        ..Declaration::new("Function", Group::Value, Role::Function, LOOK)
    },
    check,
    build,
};

fn check(check: &mut Check) {
    Code::check(check, |block, ids| {
        let [context, init, code] = ["context", "init", "code"].map(|part| block.text(part));
        let parameters = PARAMETER_COUNTS.iter().map(|count| block.count(count)).sum();
        Program::function(&context, &init, &code, parameters, block.count("numMeasures"), ids)
    });
}

#[derive(Clone)]
struct Function {
    me: BlockId,
    code: Code,
    active: Switch,
    values: Box<[Cell<Value>]>,
    /// The triggering inputs, then the requested ones.
    sources: Box<[Parameter]>,
    triggering: usize,
    outputs: Box<[Output]>,
    state: Cell<State>,
    needs_init: Cell<bool>,
    deferral: Option<Deferral>,
}

#[derive(Clone)]
struct Parameter {
    input: Input,
    /// Its send is why the code is about to run, so it is not read.
    has_triggered: Cell<bool>,
}

#[derive(Clone)]
struct Output {
    measure: Measure,
    only_wire: Option<u32>,
    is_due: Cell<bool>,
    /// From the last silent evaluation.
    preview: Cell<Value>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum State {
    Idle,
    /// It has the answers for the inputs before this one.
    Reading(u32),
    Sending,
    /// A changed value has come back while it was sending.
    Outdated,
}

#[derive(Clone, Default)]
struct Deferral {
    is_pending: Cell<bool>,
    evaluated_at: Cell<Option<f64>>,
}

fn build(parts: &mut Parts) -> Box<dyn Behaviour> {
    let [triggering, requested, _] = PARAMETER_COUNTS.map(|count| parts.block.count(count));
    let inputs = parts.inputs("parameters");
    let source = |&input: &Input| Parameter { input, has_triggered: Cell::new(false) };
    Box::new(Function {
        me: parts.me,
        code: Code::new(parts),
        active: Switch::new(parts),
        values: inputs.iter().map(|_| Cell::new(Value::UNDEFINED)).collect(),
        sources: inputs[..triggering + requested].iter().map(source).collect(),
        triggering,
        outputs: parts
            .measures("measures")
            .into_iter()
            .map(|measure| Output {
                measure,
                only_wire: parts.only_wire(measure),
                is_due: Cell::new(false),
                preview: Cell::new(Value::UNDEFINED),
            })
            .collect(),
        state: Cell::new(State::Idle),
        needs_init: Cell::new(true),
        deferral: parts.block.flag("deferredEvaluation").then(Deferral::default),
    })
}

impl Function {
    fn reset(&self, sim: &Sim) {
        self.active.reset();
        self.values.iter().for_each(|value| value.set(Value::UNDEFINED));
        self.sources.iter().for_each(|source| source.has_triggered.set(false));
        for output in &self.outputs {
            sim.store(output.measure, Value::UNDEFINED);
            output.preview.set(Value::UNDEFINED);
        }
        self.code.reset();
        self.needs_init.set(true);
        if let Some(deferral) = &self.deferral {
            deferral.is_pending.set(false);
            deferral.evaluated_at.set(None);
        }
    }

    #[inline(always)]
    fn init(&self, sim: &Sim) {
        if self.needs_init.get() {
            self.run_init(sim);
        }
    }

    #[cold]
    fn run_init(&self, sim: &Sim) {
        self.needs_init.set(false);
        self.while_busy(|| self.code.run(sim, |script, environment| script.run_init(environment)));
    }

    /// Its code may read a block that reads it in turn, and must not be entered again.
    fn while_busy<T>(&self, work: impl FnOnce() -> T) {
        let before = self.state.replace(State::Reading(0));
        work();
        self.state.set(before);
    }

    /// Evaluates without sending, and leaves its inputs and measures as they are.
    fn try_out(&self, sim: &Sim, dynamics: &Dynamics) {
        self.init(sim);
        self.while_busy(|| {
            let values = self.values.clone();
            for (source, value) in self.sources.iter().zip(&values) {
                value.set(dynamics.read(sim, &source.input, value.get()));
            }
            if self.code.evaluate(sim, &values) {
                for (index, output) in self.outputs.iter().enumerate() {
                    output.preview.set(self.code.script().measure(index).unwrap_or(Value::UNDEFINED));
                }
            }
        });
    }

    fn defer(&self, sim: &Sim, deferral: &Deferral) {
        if !deferral.is_pending.replace(true) {
            sim.defer(self.me);
        }
    }

    /// `reader` is the wire of the block that asked, if one did.
    fn evaluate(&self, sim: &Sim, reader: Option<u32>) {
        self.evaluate_inline(sim, reader);
    }

    #[inline(always)]
    fn evaluate_inline(&self, sim: &Sim, reader: Option<u32>) {
        self.init(sim);
        sim.nested(
            self.me,
            #[inline(always)]
            || while self.compute(sim, reader) && self.state.get() == State::Outdated && self.active.is_on() {},
        );
        self.state.set(State::Idle);
    }

    /// `false` if the run has failed.
    #[inline(always)]
    fn compute(&self, sim: &Sim, reader: Option<u32>) -> bool {
        let draws = sim.draws();
        for (index, (source, value)) in self.sources.iter().zip(&self.values).enumerate() {
            if !source.has_triggered.take() {
                self.state.set(State::Reading(index as u32));
                value.set(sim.read(&source.input));
            }
        }
        self.state.set(State::Sending);
        if !self.code.evaluate(sim, &self.values) {
            return false;
        }
        let is_drawn = sim.draws() != draws;
        let (mut has_news, mut is_any_due) = (false, false);
        let script = self.code.script();
        for (index, output) in self.outputs.iter().enumerate() {
            let Some(value) = script.measure(index) else { continue };
            let is_news = reader.is_none() || is_drawn || !sim.value(output.measure).same(value);
            sim.store(output.measure, value);
            has_news |= is_news;
            if is_news && output.measure.is_wired() && (reader.is_none() || reader != output.only_wire) {
                output.is_due.set(true);
                is_any_due = true;
            }
        }
        drop(script);
        if let Some(names) = Names::of(sim).filter(|_| has_news) {
            names.note_sending(self.me);
        }
        if is_any_due {
            self.send_results(sim, reader, is_drawn);
        }
        true
    }

    #[inline(never)]
    fn send_results(&self, sim: &Sim, reader: Option<u32>, is_drawn: bool) {
        for output in self.outputs.iter().filter(|output| output.is_due.take()) {
            match reader {
                Some(wire) => sim.send_aside(output.measure, wire, is_drawn),
                None => sim.send(output.measure),
            }
        }
    }
}

facets!(Function: Listener, Computer, Reactive, Stateful, Timed, Keeper);

impl Behaviour for Function {
    fn stage(&self, sim: &Sim, stage: Stage) {
        match stage {
            Stage::Experiment => self
                .while_busy(|| self.code.run_outside_runs(sim, |script, environment| script.run_context(environment))),
            Stage::Reset => self.reset(sim),
            Stage::Init => self.init(sim),
            Stage::ReadStart => drop(self.active.read(sim)),
            _ => {}
        }
    }
}

impl Listener for Function {
    fn receive(&self, sim: &Sim, input: usize, value: Value) {
        if input >= self.triggering || !self.active.is_on() {
            return self.store(sim, input, value);
        }
        match self.state.get() {
            State::Reading(_) => self.store(sim, input, value),
            State::Sending | State::Outdated if self.values[input].get().same(value) => {}
            state => {
                self.values[input].set(value);
                self.sources[input].has_triggered.set(true);
                match &self.deferral {
                    Some(deferral) => self.defer(sim, deferral),
                    None if state == State::Idle => self.evaluate(sim, None),
                    None => self.state.set(State::Outdated),
                }
            }
        }
    }

    fn store(&self, sim: &Sim, input: usize, value: Value) {
        match (self.values.get(input), self.state.get()) {
            (None, _) if self.active.set(value) && self.active.is_on() => {
                // It has slept through its wakes.
                Names::of(sim).iter().for_each(|names| names.wake_if_it_wakes(sim, self.me.index()));
            }
            (None, _) => {}
            // An input keeps the answer it was given.
            (Some(_), State::Reading(next)) if input < next as usize => {}
            (Some(stored), _) => stored.set(value),
        }
    }
}

impl Computer for Function {
    fn answer(&self, sim: &Sim, measure: usize, wire: u32) -> Option<Value> {
        match &self.deferral {
            _ if self.state.get() != State::Idle || !self.active.is_on() => {}
            None if let Some(names) = Names::of(sim) => {
                Dynamics::of(sim).iter().for_each(|dynamics| dynamics.wake_if_due(sim, self.me.index()));
                names.answer(self.me, || self.evaluate(sim, Some(wire)));
            }
            None => self.evaluate_inline(sim, Some(wire)),
            // Or else two of them that feed a third would have each other evaluated for ever.
            Some(deferral) if deferral.evaluated_at.get() == Some(sim.now()) => {}
            Some(deferral) => self.defer(sim, deferral),
        }
        Some(sim.value(self.outputs[measure].measure))
    }

    fn preview(&self, sim: &Sim, measure: usize) -> Option<Value> {
        let dynamics = Dynamics::of(sim).filter(|_| self.active.is_on())?;
        match self.state.get() {
            State::Idle => dynamics.preview(sim, self.me, || self.try_out(sim, dynamics)),
            _ => dynamics.note_loop(self.me),
        }
        Some(self.outputs.get(measure)?.preview.get())
    }
}

impl Reactive for Function {
    fn wake_up(&self, sim: &Sim) {
        match &self.deferral {
            _ if !self.active.is_on() => {}
            Some(deferral) => self.defer(sim, deferral),
            None => self.evaluate(sim, None),
        }
    }
}

impl Stateful for Function {
    fn carries_state(&self) -> bool {
        self.code.carries_state()
    }

    fn is_cloneable(&self) -> bool {
        self.code.is_cloneable()
    }
}

impl Timed for Function {
    fn event(&self, sim: &Sim, _: u32) {
        if let Some(deferral) = &self.deferral {
            deferral.is_pending.set(false);
            deferral.evaluated_at.set(Some(sim.now()));
        }
        if self.active.is_on() {
            self.evaluate(sim, None);
        }
    }

    fn describe_event(&self, _: &Sim, _: u32) -> String {
        "deferred evaluation".to_owned()
    }
}

impl Keeper for Function {
    fn keep_values(&self, survivors: &mut Survivors) {
        survivors.keep_cells(&self.values);
        self.outputs.iter().for_each(|output| survivors.keep(output.preview.get()));
        self.code.script().keep_values(survivors);
    }
}
