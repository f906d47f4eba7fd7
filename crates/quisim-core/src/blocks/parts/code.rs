//! A block's JavaScript, tied to the model's text and to the run.

use std::cell::{Cell, Ref, RefCell};
use std::sync::Arc;

use crate::base::value::{Datum, Pool, Value};
use crate::blocks::Check;
use crate::blocks::types;
use crate::declaration::{Attribute, Kind};
use crate::dynamics::Dynamics;
use crate::engine::{BlockId, Parts, Sim};
use crate::graph::{Attributes, Block};
use crate::host::console::Level;
use crate::math::random::Stream;
use crate::names::{Call, Compiled, Names, diagnose};
use crate::script::library::Action;
use crate::script::watchdog::Author;
use crate::script::{Host, Program, Script, ScriptError};

/// How many steps of the engine one call counts as, towards the limit on work at one instant.
const WORK: i32 = 8;

pub(crate) const SEED: Attribute = Attribute::number(
    "seed",
    Kind::NonNegativeInt,
    0.0,
    "Gives EXPO and the other functions of chance in this block a stream of their own. With 0 they use the global one.",
);

pub(crate) struct Code {
    me: BlockId,
    compiled: Arc<Compiled>,
    script: RefCell<Script>,
    /// The seed and the stream, if it has its own.
    stream: Option<(u64, RefCell<Stream>)>,
    is_outside_runs: Cell<bool>,
    /// Stands in for the global stream outside the runs, from the first draw there on.
    lasting_stream: RefCell<Option<Box<Stream>>>,
}

impl Code {
    pub fn check(check: &mut Check, compile: impl FnOnce(&Block) -> Result<Program, ScriptError>) {
        match check.programs.get_or_compile(check.block, compile) {
            Ok(program) => check.keep(Compiled { program, author: Author::of(check.block, check.text) }),
            Err(error) => {
                let fault = if error.is_misuse { "cannot run" } else { "is not valid JavaScript" };
                check.diagnostics.push(diagnose(check.text, check.block, &error, fault));
            }
        }
    }

    pub fn new(parts: &Parts) -> Self {
        let (compiled, seed) = (parts.prepared::<Compiled>(), parts.block.number("seed") as u64);
        let stream = (seed > 0).then(|| (seed, Stream::own(seed, 0, parts.options.reseed).into()));
        Self {
            me: parts.me,
            script: RefCell::new(Script::new(compiled.program.clone())),
            compiled,
            stream,
            is_outside_runs: Cell::new(false),
            lasting_stream: RefCell::default(),
        }
    }

    /// Like [`Code::run`], for `context` and for an Explorer, whose draws belong to no replication.
    pub fn run_outside_runs<T>(
        &self,
        sim: &Sim,
        call: impl FnOnce(&mut Script, &dyn Host) -> Result<T, Box<ScriptError>>,
    ) -> Option<T> {
        self.is_outside_runs.set(true);
        let outcome = self.run(sim, call);
        self.is_outside_runs.set(false);
        outcome
    }

    #[cold]
    fn draw_outside_runs(&self, sim: &Sim) -> f64 {
        // The seed matters to this model, as to one that draws from the global stream.
        sim.global_stream();
        let start = || {
            let earlier = sim.graph.blocks[..self.me.index()]
                .iter()
                .filter(|it| it.is(types::FUNCTION) || it.is(types::EXPLORER));
            // No experiment has so many replications, so each block gets a stream that no run has.
            Box::new(Stream::global(experiment_seed(sim), u64::MAX - earlier.count() as u64, sim.options.reseed))
        };
        self.lasting_stream.borrow_mut().get_or_insert_with(start).uniform()
    }

    /// Starts its stream for a run.
    pub fn reset(&self, sim: &Sim) {
        if let Some((seed, stream)) = &self.stream {
            stream.replace(Stream::own(*seed, sim.replication(), sim.options.reseed));
        }
    }

    /// `None` if the run has failed, in this call or before it.
    #[inline(always)]
    pub fn run<T>(
        &self,
        sim: &Sim,
        call: impl FnOnce(&mut Script, &dyn Host) -> Result<T, Box<ScriptError>>,
    ) -> Option<T> {
        if !sim.spend(self.me, WORK) || sim.has_failed() {
            return None;
        }
        let outcome = call(&mut self.script.borrow_mut(), &SimHost { sim, code: self });
        sim.watch_pool();
        outcome.map_err(|error| self.fail(sim, &error)).ok()
    }

    /// Runs the code proper. `false` if the run has failed.
    #[inline(always)]
    pub fn evaluate(&self, sim: &Sim, parameters: &[Cell<Value>]) -> bool {
        match Names::of(sim) {
            Some(names) => self.evaluate_under(names, sim, parameters),
            None => self.run_code(sim, parameters),
        }
    }

    #[inline(never)]
    fn evaluate_under(&self, names: &Names, sim: &Sim, parameters: &[Cell<Value>]) -> bool {
        let run = || names.evaluate(self.me, || self.run_code(sim, parameters));
        Dynamics::of(sim).map_or_else(run, |dynamics| dynamics.evaluate(sim, self.me, run))
    }

    #[inline(always)]
    fn run_code(&self, sim: &Sim, parameters: &[Cell<Value>]) -> bool {
        self.run(sim, |script, host| script.evaluate(host, parameters)).is_some()
    }

    #[cold]
    fn fail(&self, sim: &Sim, error: &ScriptError) {
        sim.fail(
            self.me,
            diagnose(&self.compiled.author.model_text, &sim.graph.blocks[self.me.index()], error, "fails"),
        );
    }

    #[inline]
    pub fn script(&self) -> Ref<'_, Script> {
        self.script.borrow()
    }

    pub fn carries_state(&self) -> bool {
        self.compiled.program.carries_state()
    }

    pub fn is_cloneable(&self) -> bool {
        self.script().try_clone().is_some()
    }
}

/// Starts afresh unless [`Code::is_cloneable`].
impl Clone for Code {
    fn clone(&self) -> Self {
        let script = self.script().try_clone().unwrap_or_else(|| Script::new(self.compiled.program.clone()));
        Self {
            me: self.me,
            compiled: self.compiled.clone(),
            script: RefCell::new(script),
            stream: self.stream.clone(),
            is_outside_runs: self.is_outside_runs.clone(),
            lasting_stream: self.lasting_stream.clone(),
        }
    }
}

/// The seed as far as it is known before the first edition is planned. One that code works out is not, and counts as 0.
fn experiment_seed(sim: &Sim) -> u64 {
    let Some((_, steering)) = sim.graph.steering().filter(|_| sim.options.seed.is_none()) else {
        return sim.plan.get().seed;
    };
    match steering.wire_into("seed").map(|wire| sim.graph.source(wire).0) {
        Some(source) if source.is(types::NUMBER) => source.number("value") as u64,
        Some(source) if source.is(types::NUMBER_INPUT) => source.number("initValue") as u64,
        Some(_) => 0,
        None if steering.constant("seed") == Datum::Undefined => sim.plan.get().seed,
        None => steering.number("seed") as u64,
    }
}

struct SimHost<'a> {
    sim: &'a Sim,
    code: &'a Code,
}

impl SimHost<'_> {
    fn draw_from(&self, own: Option<&RefCell<Stream>>) -> f64 {
        self.sim.count_draw();
        match own {
            Some(stream) => stream.borrow_mut().uniform(),
            None if self.code.is_outside_runs.get() => self.code.draw_outside_runs(self.sim),
            None => self.sim.with_global_stream(Stream::uniform),
        }
    }

    /// A number that Runge-Kutta's stages get again.
    fn draw(&self, own: Option<&RefCell<Stream>>) -> f64 {
        match Dynamics::of(self.sim) {
            Some(dynamics) => dynamics.draw(self.code.me, || self.draw_from(own)),
            None => self.draw_from(own),
        }
    }
}

impl Host for SimHost<'_> {
    fn random(&self) -> f64 {
        self.draw(None)
    }

    fn call(&self, number: usize, arguments: &[Value]) -> Result<Value, String> {
        let (sim, site) = (self.sim, &self.code.compiled.program.sites()[number]);
        let own = self.code.stream.as_ref().map(|(_, stream)| stream);
        let call = &Call { sim, block: self.code.me.index(), number, site, arguments };
        let result = match (site.function.action, site.function.subject) {
            (Action::Draw(chance), _) => chance.variate(arguments, self.draw(own)),
            (Action::Time, _) => Ok(Dynamics::of(sim).map_or(sim.now(), |dynamics| dynamics.time(sim)).into()),
            (Action::Span(seconds), _) => Ok(Names::expect(sim).span(seconds).into()),
            (_, Some(subject)) if !site.function.needs_dynamics() => Names::expect(sim).call(call, subject),
            _ => Dynamics::expect(sim).call(Names::expect(sim), call, &|| self.draw_from(own)),
        };
        result.map_err(|complaint| format!("{} {complaint}", site.function.name))
    }

    fn print(&self, level: Level, text: &str) {
        self.sim.print(self.code.me, level, text);
    }

    fn pool(&self) -> &Pool {
        &self.sim.pool
    }

    fn author(&self) -> Option<&Arc<Author>> {
        Some(&self.code.compiled.author)
    }
}
